"""What an event says of its datasets besides their hashes: column lineage, and data quality."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import attrs
from openlineage.client.facet_v2 import (
    RunFacet,
    column_lineage_dataset as columns,
    data_quality_assertions_dataset as assertions,
    data_quality_metrics_input_dataset as metrics,
)

from bythebook import __version__
from bythebook.lineage.graph import ColumnRef, Dataset

PRODUCER = f"urn:bythebook:{__version__}"


@dataclass(frozen=True)
class DatasetFacets:
    """Facets, by the datasets' names in events. A dataset that the step did not name is added to its own."""

    made: Mapping[str, Dataset] = field(default_factory=dict)
    checked: Mapping[str, Mapping[str, bool]] = field(default_factory=dict)
    rows: Mapping[str, int] = field(default_factory=dict)

    def output_facets(self, name: str, namespace: str) -> dict[str, Any]:
        def inputs(refs: Iterable[ColumnRef], kind: str, subtype: str) -> list[columns.InputField]:
            how = [columns.Transformation(kind, subtype)]
            return [columns.InputField(namespace, ref.dataset, ref.column, how) for ref in refs]

        if name not in self.made:
            return {}
        fields = {
            column: columns.Fields(inputs(one.reads, "DIRECT", "IDENTITY" if one.is_copy else "TRANSFORMATION"))
            for column, one in self.made[name].columns.items()
        }
        indirect = inputs(self.made[name].selects_by, "INDIRECT", "FILTER")
        return {"columnLineage": columns.ColumnLineageDatasetFacet(fields, indirect, producer=PRODUCER)}

    def input_facets(self, name: str) -> dict[str, Any]:
        facets: dict[str, Any] = {}
        if name in self.checked:
            found = [assertions.Assertion(check, passed) for check, passed in self.checked[name].items()]
            facets["dataQualityAssertions"] = assertions.DataQualityAssertionsDatasetFacet(found, producer=PRODUCER)
        if name in self.rows:
            facets["dataQualityMetrics"] = metrics.DataQualityMetricsInputDatasetFacet(
                columnMetrics={}, rowCount=self.rows[name], producer=PRODUCER
            )
        return facets


@attrs.define
class FilingRunFacet(RunFacet):
    """Ties a scheduler's own event to our record."""

    run: str
    outcome: str | None = None
