"""What an event says of its datasets besides their hashes: column lineage, and data quality."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import attrs
from openlineage.client.facet_v2 import (
    RunFacet,
    column_lineage_dataset as columns,
    data_quality_assertions_dataset as assertions,
    data_quality_metrics_input_dataset as metrics,
)

from bythebook import __version__
from bythebook.lineage.graph import ColumnRef, Dataset
from bythebook.lineage.locations import Location

PRODUCER = f"urn:bythebook:{__version__}"
FACET = "bythebook_filing"


@dataclass(frozen=True)
class DatasetFacets:
    """Facets, by the datasets' names in events. A dataset that the step did not name is added to its own."""

    made: Mapping[str, Dataset] = field(default_factory=dict)
    checked: Mapping[str, Mapping[str, bool]] = field(default_factory=dict)
    rows: Mapping[str, int] = field(default_factory=dict)
    sources: Mapping[str, Sequence[Location]] = field(default_factory=dict)
    """Where each dataset lay, outside the store."""

    def read_from(self, sources: Mapping[str, Sequence[Location]]) -> Self:
        return replace(self, sources=sources)

    def output_facets(self, name: str, namespace: str) -> dict[str, Any]:
        def inputs(refs: Iterable[ColumnRef], kind: str, subtype: str) -> list[columns.InputField]:
            how = [columns.Transformation(kind, subtype)]
            return [columns.InputField(*dataset, ref.column, how) for ref in refs for dataset in names(ref.dataset)]

        def names(dataset: str) -> list[tuple[str, str]]:
            outside = [(one.namespace, one.name) for one in self.sources.get(dataset, ()) if one.is_verbatim]
            return [(namespace, dataset), *outside]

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
    """Ties an event to our record. FilingRunFacet.json, beside this file, is its schema."""

    run: str
    entity: str | None = None
    period: str | None = None
    outcome: str | None = None

    @staticmethod
    def _get_schema() -> str:
        return "urn:bythebook:facets:1-0-0:FilingRunFacet.json#/$defs/FilingRunFacet"
