"""Where a period's tables come from: a folder, a URL, files that somebody uploaded, or the warehouse."""

import os
import shutil
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from fsspec.implementations.local import LocalFileSystem

from bythebook.checks.controls import CONTROLS
from bythebook.checks.inputs import CHECK_INPUTS, table_of
from bythebook.core.errors import Refused, Unavailable
from bythebook.core.finding import red_lines
from bythebook.core.period import Period
from bythebook.core.record import Sha256, Stored
from bythebook.filing.opening.form_selection import Selection, linked
from bythebook.filing.opening.sources import Inputs
from bythebook.filing.records import Request
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.steps import findings_of
from bythebook.intake.files.listing import DeliveredFile, Delivery, Seen, listing, some
from bythebook.intake.naming import Naming, is_called
from bythebook.intake.snapshot import READ, Snapshot, unreadable_file
from bythebook.intake.warehouse import Warehouse, warehouse
from bythebook.rulebook import documents
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.project import SETTINGS, Project
from bythebook.rulebook.sources import SOURCES, load_sources
from bythebook.rulebook.tables import Table
from bythebook.store.files import Files
from bythebook.store.shared import is_url, reaching

WAREHOUSE = "warehouse"
UPLOAD = "upload:"
_PROJECT_FILES = (SETTINGS, "dags", "dbt_project", "expectations", "rulebook", "seals")


class Upload(Stored):
    files: dict[str, Sha256]
    account: Delivery | None = None
    """For a replay: what the run found besides those files, none of which was stored."""


def place_of(project: Project, entity: Entity, period: Period, named: str | None, start: Path | None = None) -> str:
    """The one that is named, or else the entity's own. A path is from `start`, or from the project."""
    place = named or (entity.data or "").replace("{period}", str(period))
    if not place:
        raise Refused("Say where the period's tables are, or give {entity} a `data` in the settings.", entity=entity.id)
    return place if not is_folder(place) else str((((named and start) or project.root) / place).resolve())


def is_folder(place: str) -> bool:
    return place != WAREHOUSE and not place.startswith(UPLOAD) and not is_url(place)


def uploaded(project: Project, files: Mapping[str, str]) -> str:
    """The place of those stored files, by name."""
    return UPLOAD + project.store.files.put_record(Upload(files=dict(files)))


def as_read(run: Run, files: Files) -> str:
    """The place, among those stored files, of the run's delivery as it found it."""
    read = {table.file: table.delivered for table in run.snapshot.delivered.values()}
    return UPLOAD + files.put_record(Upload(files=read, account=run.snapshot.delivery))


def contracts_of(run: Run) -> dict[str, Table]:
    calls = run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)
    return {call.table: table_of(skill) for skill, call in calls} | {CONTROLS.table: CONTROLS}


@contextmanager
def received(run: Run) -> Iterator[tuple[Path, Delivery]]:
    """A folder that holds the files of the run's tables, and an account of the rest of the delivery."""
    place, namings = run.request.data, _namings(run)
    if is_folder(place):
        try:
            delivery = _account(run, namings, _in_folder(Path(place), run.project) or {})
        except OSError as error:
            raise unreadable_file(Step.SNAPSHOT, error) from None
        yield Path(place), delivery
        return
    with run.files.scratch() as folder:
        if place == WAREHOUSE:
            _unload(run, namings, folder)
            delivery = _account(run, namings, listing(LocalFileSystem(), str(folder)))
        elif place.startswith(UPLOAD):
            upload = run.files.record(place.removeprefix(UPLOAD), Upload)
            _lay_out(upload, run.files, folder)
            delivery = upload.account or _account(run, namings, listing(LocalFileSystem(), str(folder)))
        else:
            with reaching(place) as (system, path):
                listed = listing(system, path)
                delivery = _account(run, namings, listed)
                for name in (name for name in listed if _table_of(name, namings)):
                    system.get_file(listed[name].info["name"], str(folder / name))
        yield folder, delivery


def require_unchanged(run: Run) -> None:
    """Refuses a run if its delivery now holds anything that the run did not find there.

    What has been cleared away has not changed, since the store has the copy that was read. A place that cannot be
    reached may hold anything, so that raises `Unavailable`.
    """
    place, namings = run.request.data, _namings(run)
    if place.startswith(UPLOAD):
        return
    if place == WAREHOUSE:
        with _as_it_stands(run, namings) as listed:
            if tables := [Path(name).stem for name, _ in _differences(run, namings, listed)]:
                raise Refused(
                    "{tables} in the warehouse has changed since {run} read it. Run again.",
                    tables=", ".join(tables),
                    run=run.id,
                )
    elif is_url(place):
        with reaching(place) as (system, path):
            there = _listing_if_there(system, path)
            if there is None and _listing_if_there(system, path.rpartition("/")[0]) is None:
                raise _out_of_reach(run)
            _require_same(run, namings, there or {}, place)
    else:
        for folder in _folders(run):
            try:
                _require_same(run, namings, _in_folder(folder, run.project) or {}, str(folder))
            except OSError as error:
                raise _unreadable(error) from None


def is_as_read(run: Run) -> bool:
    """Whether a new snapshot would surely find just what the run's found, with nothing changed, added or gone."""
    snapshot = run.maybe(Step.SNAPSHOT, Snapshot)
    if snapshot is None or snapshot.delivery is None:
        return False
    if run.request.data.startswith(UPLOAD):
        return True
    namings, found = _namings(run), snapshot.delivery.tables | snapshot.delivery.unread
    with suppress(Refused, OSError), _as_it_stands(run, namings) as listed:
        names = {*(name for name in listed if _table_of(name, namings)), *_unread(run, namings, listed)}
        return names == found.keys() and not any(_differences(run, namings, listed))
    return False


def could_not_read(run: Run) -> bool:
    """Whether the snapshot met a table's file and refused it or its values. Finding no file is not that."""
    entry = run.steps.get(Step.SNAPSHOT)
    lines = red_lines(findings_of(run.journal, [entry])) if entry else []
    return any(line.rule == "several-files" or line.place not in (Step.SNAPSHOT, *contracts_of(run)) for line in lines)


def awaited(project: Project, request: Request, quiet_seconds: float) -> list[str]:
    """The tables that have not come. A file that was written in the last `quiet_seconds` may still be coming."""
    rules = Rules(project, project.entity(request.entity), request.period)
    selection = Selection.of(rules)
    links = {form: rules.checks(form).named_forms() for form in selection.computes}
    wanted = linked((form for form in selection.due if form in (request.forms or selection.due)), links)
    inputs = Inputs.of(rules, (selection.computes[form] for form in wanted))
    tables = [table_of(inputs.suites[name]) for name in inputs.delivered]
    if any(source.controls for name, source in load_sources(project.root).items() if name in inputs.delivered):
        tables.append(CONTROLS)
    namings = [Naming(table, project.settings.names) for table in tables]
    if request.data.startswith(UPLOAD):
        return []
    if request.data == WAREHOUSE:
        queries = _queries(project, namings)
        with _warehouse(project, request) as source:
            return [
                t.table
                for t in tables
                if t.table in queries and not t.may_be_empty and not source.has_rows(queries[t.table])
            ]
    with reaching(request.data) as (system, path):
        found = system.ls(path, detail=False) if system.exists(path) else ()
        found = [own for own in found if _table_of(Path(own).name, namings)]
        settled = [Path(own).name for own in found if time.time() - system.modified(own).timestamp() >= quiet_seconds]
    return [naming.table.table for naming in namings if not any(map(naming.is_called, settled))]


def _namings(run: Run) -> list[Naming]:
    contracts = contracts_of(run)
    return [Naming(contracts[call.table], run.plan.names) for _, call in run.invocations(Step.SNAPSHOT, READ)]


@contextmanager
def _as_it_stands(run: Run, namings: Sequence[Naming]) -> Iterator[dict[str, DeliveredFile]]:
    place = run.request.data
    if place == WAREHOUSE:
        with run.files.scratch() as folder:
            _unload(run, namings, folder)
            yield listing(LocalFileSystem(), str(folder))
    elif is_url(place):
        with reaching(place) as (system, path):
            yield listing(system, path)
    else:
        yield _in_folder(Path(place), run.project) or {}


def _table_of(name: str, namings: Sequence[Naming]) -> str | None:
    """No table is read from a subfolder."""
    return next((naming.table.table for naming in namings if "/" not in name and naming.is_called(name)), None)


def _account(run: Run, namings: Sequence[Naming], listed: Mapping[str, DeliveredFile]) -> Delivery:
    return Delivery(
        project=str(run.project.root),
        tables={name: file.seen(is_table=True) for name, file in listed.items() if _table_of(name, namings)},
        unread={name: listed[name].seen() for name in _unread(run, namings, listed)},
        spare=_spare(run),
    )


def _unread(run: Run, namings: Sequence[Naming], listed: Mapping[str, DeliveredFile]) -> list[str]:
    """The files that are neither read, nor a table of the rulebook that this run has no use for."""
    if not (others := [name for name in listed if not _table_of(name, namings)]):
        return []
    spare, names = _spare(run), run.plan.names
    return [name for name in others if "/" in name or not any(is_called(table, name, names) for table in spare)]


def _spare(run: Run) -> tuple[str, ...]:
    known = {Path(name).stem for name in documents.names_in(run.project.root, "rulebook/tables")}
    return tuple(sorted(known - contracts_of(run).keys()))


def _differences(
    run: Run, namings: Sequence[Naming], listed: Mapping[str, DeliveredFile]
) -> Iterator[tuple[str, bool]]:
    """Each file that the run did not find as it is now, and whether the run found one of that name."""
    snapshot = run.record(Step.SNAPSHOT, Snapshot)
    delivery = snapshot.delivery or Delivery(project="")
    for name, file in listed.items():
        if table := _table_of(name, namings):
            read, seen = snapshot.tables.get(table), delivery.tables.get(name)
            if read:
                seen = Seen(sha256=read.delivered, stamp=seen.stamp if seen else None)
            if seen is None or not file.is_as(seen):
                yield name, name in delivery.tables or (read is not None and read.file == name)
    for name in _unread(run, namings, listed):
        if name not in delivery.unread or not listed[name].is_as(delivery.unread[name]):
            yield name, name in delivery.unread


def _require_same(run: Run, namings: Sequence[Naming], listed: Mapping[str, DeliveredFile], place: str) -> None:
    differences, said = dict(_differences(run, namings, listed)), []
    if changed := [name for name, was_there in differences.items() if was_there]:
        said.append(f"{some(changed)} in {place} has changed since {run.id} read it.")
    if new := [name for name, was_there in differences.items() if not was_there]:
        said.append(f"{place} now holds {some(new)}, which {run.id} did not read.")
    if said:
        raise Refused(
            "{said} Run again; or, if the new file is no part of this period's delivery, move it elsewhere.",
            said=" ".join(said),
        )


def _folders(run: Run) -> list[Path]:
    """Where the run's folder is now: where it was, and the same place from a project that has moved."""
    folder, root = Path(run.request.data), run.project.root
    delivery = run.record(Step.SNAPSHOT, Snapshot).delivery
    then = Path(delivery.project) if delivery else _project_above(folder, root)
    moved = Path(os.path.normpath(root / os.path.relpath(folder, then)))
    folders = list(dict.fromkeys([moved, folder]))
    if not folder.is_relative_to(then) and not os.path.isdir(moved) and not os.path.isdir(folder.parent):  # noqa: PTH112
        raise _out_of_reach(run)
    return folders


def _project_above(folder: Path, root: Path) -> Path:
    """Where the project was, for a run that did not record it."""
    for above in (folder, *folder.parents):
        if above == root or os.path.isfile(above / SETTINGS):  # noqa: PTH113
            return above
    if os.path.isdir(folder):  # noqa: PTH112
        return root
    return next((above for above in reversed(folder.parents) if (root / folder.relative_to(above)).is_dir()), root)


def _in_folder(folder: Path, project: Project) -> dict[str, DeliveredFile] | None:
    return _listing_if_there(LocalFileSystem(), str(folder), _PROJECT_FILES if folder == project.root else ())


def _listing_if_there(system: Any, path: str, aside: Collection[str] = ()) -> dict[str, DeliveredFile] | None:
    try:
        return listing(system, path, aside)
    except (FileNotFoundError, NotADirectoryError):
        return None


def _unreadable(error: OSError) -> Unavailable:
    return Unavailable(
        "{filename} cannot be read: {strerror}. See that it can, then try again.",
        filename=error.filename,
        strerror=error.strerror,
    )


def _out_of_reach(run: Run) -> Unavailable:
    return Unavailable(
        "Neither {data} nor the folder above it is there, so nobody can tell whether it has changed since {run} read "
        "it. Mount it, then try again. If the delivery was archived, make that folder again, empty, or run again on "
        "the archive.",
        data=run.request.data,
        run=run.id,
    )


def _lay_out(upload: Upload, files: Files, folder: Path) -> None:
    for name, stored in upload.files.items():
        if (target := folder / Path(name).name).exists():
            raise Refused(
                "Two of the uploaded files are called {target}. Upload one file for each table.", target=target.name
            )
        shutil.copyfile(files.path(stored), target)


def _unload(run: Run, namings: Sequence[Naming], folder: Path) -> None:
    queries = _queries(run.project, namings)
    with _warehouse(run.project, run.request) as source:
        for table, query in queries.items():
            source.unload(query, folder / f"{table}.csv")


def _queries(project: Project, namings: Sequence[Naming]) -> dict[str, str]:
    known = {name: source.query for name, source in load_sources(project.root).items() if source.query}
    tables = [naming.table.table for naming in namings]
    if lacking := [name for name in tables if name not in known and name != CONTROLS.table]:
        raise Refused("{sources} gives no `query` for {lacking}.", sources=SOURCES, lacking=", ".join(lacking))
    return {name: known[name] for name in tables if name in known}


def _warehouse(project: Project, request: Request) -> AbstractContextManager[Warehouse]:
    if project.settings.warehouse is None:
        raise Refused("The settings name no `warehouse` connection.")
    return warehouse(project.url_of(project.settings.warehouse), request.entity, request.period)
