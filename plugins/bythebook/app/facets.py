"""The lineage facet that names a run. Airflow gives a task ten seconds for its lineage, so this loads nothing else."""

from bythebook.lineage.facets import FACET as FACET, PRODUCER, FilingRunFacet


def run_facet(run_id: str) -> FilingRunFacet:
    return FilingRunFacet(run=run_id, producer=PRODUCER)
