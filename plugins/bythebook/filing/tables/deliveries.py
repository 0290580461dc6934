"""Where a period's tables come from: a folder, a URL, files that somebody uploaded, or the warehouse."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from bythebook.checks.controls import CONTROLS
from bythebook.core import Period, Refused
from bythebook.core.paths import require_usable
from bythebook.filing.records import Request
from bythebook.filing.states import Step
from bythebook.filing.tables.reuse import reading_of
from bythebook.filing.tables.run import IntakeRun
from bythebook.filing.tables.steps import catalog_of, read_delivery, share_delivery
from bythebook.filing.tables.uploads import UPLOAD, Upload
from bythebook.filing.tables.usual_places import delivered_place, usual_places
from bythebook.harness.workflows.steps import Work
from bythebook.intake.files.listing import DeliveredFile, Delivery, FileFingerprint, listing
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.parts.names import is_archive
from bythebook.intake.snapshot import READ, Snapshot, unreadable_file
from bythebook.intake.warehouse import Warehouse, warehouse
from bythebook.rulebook import documents
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.project import SETTINGS, Project
from bythebook.rulebook.sources import SOURCES, load_sources
from bythebook.store.places import OwnFolder, is_url

WAREHOUSE = "warehouse"
_PROJECT_FILES = (SETTINGS, "dags", "dbt_project", "expectations", "rulebook", "seals")

Listing = Mapping[str, DeliveredFile]
"""A delivery's files, by their paths within it."""


def take_snapshot(run: IntakeRun) -> Work:
    """The step `snapshot`. It reaches outside the store for the delivery, and records what it found there."""
    with DeliveryReader(run).received() as (catalog, delivery):
        return read_delivery(run.context.run, catalog, delivery)


def share_snapshot(run: IntakeRun, reader: IntakeRun) -> Work:
    """The same step, where another entity's run has just read the place. It is read again only if that will not do."""
    read = reader.maybe(Step.SNAPSHOT, Snapshot)
    if read and read.delivery and _is_read_alike(run, reader, read):
        return share_delivery(run.context.run, read.tables, DeliveryReader(run).own_part(read))
    return take_snapshot(run)


def _is_read_alike(run: IntakeRun, reader: IntakeRun, read: Snapshot) -> bool:
    """Whether the reader has read each of its files, and among them all that the run needs, as the run would."""
    assert read.delivery
    calls = [call for _, call in run.invocations(Step.SNAPSHOT, READ)]
    queries = warehouse_queries(run.project, [call.table for call in calls]) if run.request.data == WAREHOUSE else {}
    own = {name for call in calls if call.table in read.tables for name in read.tables[call.table].files}
    return (
        (run.request.data, run.request.period) == (reader.request.data, reader.request.period)
        and all(reading_of(run, call.table) == reading_of(reader, call.table) for call in calls)
        and read.delivery.tables.keys() == {name for table in read.tables.values() for name in table.files}
        and not any(map(is_archive, read.delivery.tables.keys() - own))
        and all(call.if_delivered or call.table in read.tables for call in calls)
        and all(run.contracts[call.table] == reader.contracts[call.table] for call in calls)
        and not any(":entity" in query for query in queries.values())
    )


def place_of(
    project: Project,
    entity: Entity,
    period: Period,
    named: str | None,
    start: Path | None = None,
    *,
    spans_period: bool = False,
) -> str:
    """The place that is named, or else the entity's own. A named path is from `start`, any other from the project."""
    place = named or delivered_place(project, period, usual_places(entity, period, spans_period=spans_period))
    if not place:
        raise Refused("Say where the period's tables are, or give {entity} a `data` in the settings.", entity=entity.id)
    if is_url(place):
        project.place(place)  # No run is opened on a URL that holds a password, or has no driver.
    if not _is_folder(place):
        return place
    base = start if named and start else project.root
    require_usable(folder := Path(os.path.realpath(base / place)))
    return str(folder)


def files_in(project: Project, place: str) -> Listing:
    """What a folder or a URL holds now."""
    if is_url(place):
        return listing(project.place(place))
    return listing(OwnFolder.at(Path(place)), _PROJECT_FILES if Path(place) == project.root else ())


def table_names(project: Project) -> set[str]:
    return {Path(name).stem for name in documents.names_in(project.root, "rulebook/tables")}


class DeliveryReader:
    """Sorts the files of a run's delivery into its tables, the rulebook's other tables, and the unread rest."""

    def __init__(self, run: IntakeRun) -> None:
        self._run = run
        self._place = run.request.data
        calls = run.invocations(Step.SNAPSHOT, READ)
        self._namings = [run.naming(call.table) for _, call in calls]

    @contextmanager
    def received(self) -> Iterator[tuple[Catalog, Delivery]]:
        """The delivery's files, sorted into tables, and an account of them."""
        place, files = self._place, self._run.files
        if place.startswith(UPLOAD):
            upload = files.record(place.removeprefix(UPLOAD), Upload)
            catalog = self.catalog(upload.listed(files))
            yield catalog, upload.account or self._account(catalog)
            return
        with ExitStack() as stack:
            try:
                if _is_folder(place):
                    os.scandir(place).close()  # A listing takes a folder that is missing for an empty one.
                catalog = self.catalog(stack.enter_context(self.listed_now()))
                delivery = self._account(catalog)
            except OSError as error:
                raise unreadable_file(Step.SNAPSHOT, error) from None
            yield catalog, delivery

    @contextmanager
    def listed_now(self) -> Iterator[Listing]:
        if self._place == WAREHOUSE:
            with self._run.files.scratch() as folder:
                yield self._unloaded(folder)
        else:
            yield files_in(self._run.project, self._place)

    def in_folder(self, folder: Path) -> Listing:
        return files_in(self._run.project, str(folder))

    def catalog(self, listed: Listing) -> Catalog:
        return catalog_of(self._run, listed, self._spare)

    def tables(self, catalog: Catalog) -> dict[str, str]:
        """Each delivered file that is read or refused, with one of the tables that it holds."""
        return {name: naming.table.table for naming in self._namings for name in catalog.delivered_for(naming)}

    def unread(self, catalog: Catalog) -> list[str]:
        """What is neither read, nor a table of the rulebook that this run has no use for."""
        return catalog.unread(self._namings)

    def own_part(self, read: Snapshot) -> Delivery:
        """The account of a run that has read these tables and perhaps more, as this run would have given it."""
        assert read.delivery
        tables = (read.tables.get(naming.table.table) for naming in self._namings)
        own = {name: read.delivery.tables[name] for table in tables if table for name in table.files}
        others = catalog_of(self._run, {}, self._spare)
        unread = {name: seen for name, seen in read.delivery.unread.items() if others.table_of(name) not in self._spare}
        return read.delivery.model_copy(
            update={"tables": dict(sorted(own.items())), "unread": unread, "spare": self._spare}
        )

    @cached_property
    def _spare(self) -> tuple[str, ...]:
        return tuple(sorted(table_names(self._run.project) - self._run.contracts.keys()))

    def _account(self, catalog: Catalog) -> Delivery:
        """A member of an archive needs no fingerprint of its own."""
        listed = catalog.listed
        return Delivery(
            project=str(self._run.project.root),
            tables={name: listed[name].seen(is_table=True) for name in sorted(self.tables(catalog))},
            unread={
                name: listed[name].seen() if name in listed else FileFingerprint() for name in self.unread(catalog)
            },
            spare=self._spare,
        )

    def _unloaded(self, folder: Path) -> Listing:
        project = self._run.project
        queries = warehouse_queries(project, [naming.table.table for naming in self._namings])
        with open_warehouse(project, self._run.request) as source:
            for table, query in queries.items():
                source.unload(query, folder / f"{table}.csv")
        return self.in_folder(folder)


def warehouse_queries(project: Project, tables: Sequence[str]) -> dict[str, str]:
    """The query that gives each of those tables. Only the control totals may lack one."""
    known = {name: source.query for name, source in load_sources(project.root).items() if source.query}
    if lacking := [name for name in tables if name not in known and name != CONTROLS.table]:
        raise Refused("{sources} gives no `query` for {lacking}.", sources=SOURCES, lacking=", ".join(lacking))
    return {name: known[name] for name in tables if name in known}


def open_warehouse(project: Project, request: Request) -> AbstractContextManager[Warehouse]:
    if project.settings.warehouse is None:
        raise Refused("The settings name no `warehouse` connection.")
    return warehouse(project.url_of(project.settings.warehouse), request.entity, request.period)


def _is_folder(place: str) -> bool:
    return place != WAREHOUSE and not place.startswith(UPLOAD) and not is_url(place)
