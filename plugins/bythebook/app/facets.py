"""The lineage facet that names a run. Airflow gives a task ten seconds for its lineage, so this loads nothing else."""

from bythebook.lineage.facets import PRODUCER, FilingRunFacet


def run_facet(run_id: str, outcome: str | None) -> FilingRunFacet:
    return FilingRunFacet(run=run_id, outcome=outcome, producer=PRODUCER)
