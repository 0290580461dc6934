"""What the lineage events of any run that takes in tables say of it, and of where its delivery lay."""

from collections.abc import Callable

from bythebook.filing.states import Step
from bythebook.filing.tables.deliveries import WAREHOUSE
from bythebook.filing.tables.run import IntakeRun
from bythebook.filing.tables.uploads import UPLOAD
from bythebook.lineage.events import Emitter, Reporting
from bythebook.lineage.facets import DatasetFacets
from bythebook.lineage.locations import Location, of_file, of_query


def intake_emitter(run: IntakeRun, describe: Callable[[str], DatasetFacets] = lambda _: DatasetFacets()) -> Emitter:
    def located(step: str) -> DatasetFacets:
        described = describe(step)
        return described.read_from(_sources(run)) if step == Step.SNAPSHOT else described

    request = run.request
    zones = (entity.timezone for entity in run.project.settings.entities if entity.id == request.entity)
    return Emitter(run, Reporting(request.entity, request.period, next(zones, "UTC")), located)


def _sources(run: IntakeRun) -> dict[str, list[Location]]:
    """Where each delivered file came from. An upload lay nowhere that a catalogue knows."""
    place, tables, connection = run.request.data, run.snapshot.delivered, run.project.settings.warehouse
    if place.startswith(UPLOAD):
        return {}
    if place == WAREHOUSE and connection:
        url, queries = run.project.url_of(connection), {name: one.query for name, one in run.plan.sources.items()}
        return {f"delivered/{table.file}": of_query(url, queries.get(name) or "") for name, table in tables.items()}
    return {f"delivered/{table.file}": [of_file(place, name) for name in table.files] for table in tables.values()}
