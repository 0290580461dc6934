"""How a form's rows and columns were numbered before a change of layout."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field

from bythebook.core.cell import Cell
from bythebook.core.record import Record
from bythebook.rulebook.definitions import Day

Earlier = Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
"""These earlier ids are summed into a row or a column. If there are none, it is new."""


class Renumbering(Record):
    on: Day
    rows: dict[str, Earlier] = Field(default_factory=dict)
    columns: dict[str, Earlier] = Field(default_factory=dict)

    def earlier(self, cell: Cell) -> list[Cell]:
        rows, columns = _earlier(cell.row, self.rows), _earlier(cell.column, self.columns)
        return [Cell(cell.form, row, column) for row in rows for column in columns]


def _earlier(id_: str, mapping: Mapping[str, Sequence[str]]) -> Sequence[str]:
    """If old row 11 becomes row 16, the new row 11 has no history unless it is mapped too."""
    if id_ in mapping:
        return mapping[id_]
    return () if any(id_ in ids for ids in mapping.values()) else (id_,)
