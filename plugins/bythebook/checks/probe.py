"""GX's `UnexpectedRowsExpectation` runs its query twice, the second time to count. A screen needs no count."""

from collections.abc import Mapping
from typing import Any, ClassVar

from great_expectations.expectations.core.unexpected_rows_expectation import UnexpectedRowsExpectation

_ROWS = "unexpected_rows_query.table"


class ExpectNoRow(UnexpectedRowsExpectation):
    metric_dependencies: ClassVar[tuple[str, ...]] = (_ROWS,)

    def _validate(self, metrics: Mapping[str, Any], *_: Any, **__: Any) -> dict[str, Any]:
        return {"success": len(metrics[_ROWS]) == 0}
