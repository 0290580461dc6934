"""Whether a delivery is still what a run found: where the run read it, and as later runs have read it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bythebook.core import Refused, Unavailable, red_lines, sentences, tr
from bythebook.filing.states import Step
from bythebook.filing.tables.deliveries import WAREHOUSE, DeliveryReader, Listing
from bythebook.filing.tables.records import IntakeRecords
from bythebook.filing.tables.run import IntakeRun
from bythebook.filing.tables.uploads import UPLOAD
from bythebook.harness.approval import STALE, UNREACHABLE, Obstacle
from bythebook.intake.files.listing import Delivery, FileFingerprint, listing, some
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.snapshot import Snapshot
from bythebook.rulebook.project import SETTINGS
from bythebook.store.places import is_url


def delivery_obstacles(run: IntakeRun) -> Iterator[Obstacle]:
    try:
        require_unchanged(run)
    except Unavailable as outage:
        yield Obstacle(UNREACHABLE, outage.text, can_be_cleared=True)
    except Refused as refusal:
        yield Obstacle(STALE, refusal.text)


def require_unchanged(run: IntakeRun) -> None:
    """Refuses a run if its delivery now holds anything that the run did not find there.

    What has been cleared away has not changed, since the store has the copy that was read. A place that cannot be
    reached may hold anything, so that raises `Unavailable`.
    """
    place, reader = run.request.data, DeliveryReader(run)
    if place.startswith(UPLOAD):
        return
    if place == WAREHOUSE:
        with reader.listed_now() as listed:
            if tables := ", ".join(Path(name).stem for name, _ in _differences(run, reader, reader.catalog(listed))):
                raise Refused(
                    "{tables} in the warehouse has changed since {run} read it. Run again.", tables=tables, run=run.id
                )
    elif is_url(place):
        there = listing(remote := run.project.place(place))
        if not there and not remote.is_surely_gone():
            raise _out_of_reach(run)
        _require_same(run, reader, there, place)
    else:
        for folder in _folders(run):
            try:
                _require_same(run, reader, reader.in_folder(folder), str(folder))
            except OSError as error:
                raise Unavailable(
                    "{filename} cannot be read: {strerror}. See that it can, then try again.",
                    filename=error.filename,
                    strerror=error.strerror,
                ) from None


def is_as_read(run: IntakeRun) -> bool:
    """Whether a new snapshot would surely find just what the run's found, with nothing changed, added or gone."""
    snapshot = run.maybe(Step.SNAPSHOT, Snapshot)
    if snapshot is None or snapshot.delivery is None:
        return False
    if run.request.data.startswith(UPLOAD):
        return True
    reader, found = DeliveryReader(run), snapshot.delivery.tables | snapshot.delivery.unread
    with suppress(Refused, OSError), reader.listed_now() as listed:
        catalog = reader.catalog(listed)
        names = {*reader.tables(catalog), *reader.unread(catalog)}
        return names == found.keys() and not any(_differences(run, reader, catalog))
    return False


def newer_tables(later: IntakeRecords, run: IntakeRecords) -> list[str]:
    """The run's tables that the later run read otherwise, or could not read. Finding no file at all is no news."""
    theirs, ours = later.snapshot.delivered, run.snapshot.delivered
    refused_a_file = could_not_read(later)

    def is_newer(name: str) -> bool:
        if name in theirs:
            return name not in ours or theirs[name].delivered != ours[name].delivered
        return refused_a_file and name in ours and name in later.contracts

    return [name for name in run.contracts if is_newer(name)]


def could_not_read(run: IntakeRecords) -> bool:
    """Whether the snapshot met a table's file and refused it or its values. Finding no file is not that."""
    lines = red_lines(run.findings_in(run.steps.get(Step.SNAPSHOT)))
    return any(line.rule == "several-files" or line.place not in (Step.SNAPSHOT, *run.contracts) for line in lines)


def _differences(run: IntakeRun, reader: DeliveryReader, catalog: Catalog) -> Iterator[tuple[str, bool]]:
    """Each file that the run did not find as it is now, and whether the run found one of that name."""
    snapshot, listed = run.record(Step.SNAPSHOT, Snapshot), catalog.listed
    delivery = snapshot.delivery or Delivery(project="")
    read = {name: hashed for table in snapshot.tables.values() for name, hashed in table.files.items()}
    found = delivery.unread | delivery.tables
    found |= {name: found.get(name, FileFingerprint()).model_copy(update={"sha256": read[name]}) for name in read}
    tables = reader.tables(catalog)
    for name in sorted({*tables, *reader.unread(catalog), *read} & listed.keys()):
        seen, table = found.get(name), snapshot.tables.get(tables.get(name, ""))
        if not seen and table and not table.sources and table.file not in listed:
            seen = FileFingerprint(sha256=table.delivered)  # The table's one file may have been renamed.
        if seen is None or not listed[name].is_as(seen):
            yield name, name in found


def _lost_parts(run: IntakeRun, listed: Listing) -> list[str]:
    """A table may be cleared away as a whole. If only some of its files have gone, it is another table now."""
    tables = run.record(Step.SNAPSHOT, Snapshot).tables.values()
    begun = (table for table in tables if (table.sources.keys() - {flag.file for flag in table.flags}) & listed.keys())
    return [name for table in begun for name in table.sources if name not in listed]


def _require_same(run: IntakeRun, reader: DeliveryReader, listed: Listing, place: str) -> None:
    differences, facts = dict(_differences(run, reader, reader.catalog(listed))), []
    if lost := some(_lost_parts(run, listed)):
        facts.append(tr("{place} no longer holds {files}, which {run} read.", files=lost, place=place, run=run.id))
    if changed := some([name for name, was_there in differences.items() if was_there]):
        facts.append(tr("{files} in {place} has changed since {run} read it.", files=changed, place=place, run=run.id))
    if new := some([name for name, was_there in differences.items() if not was_there]):
        facts.append(tr("{place} now holds {files}, which {run} did not read.", files=new, place=place, run=run.id))
    if facts:
        advice = tr("Run again; or, if the new file is no part of this period's delivery, move it elsewhere.")
        raise Refused(sentences([*facts, advice]))


def _folders(run: IntakeRun) -> list[Path]:
    """Where the run's folder is now: where it was, and the same place from a project that has moved."""
    folder, root = Path(run.request.data), run.project.root
    delivery = run.record(Step.SNAPSHOT, Snapshot).delivery
    old_root = Path(delivery.project) if delivery else _project_above(folder, root)
    moved = Path(os.path.normpath(root / os.path.relpath(folder, old_root)))
    if not (folder.is_relative_to(old_root) or os.path.isdir(moved) or os.path.isdir(folder.parent)):  # noqa: PTH112
        raise _out_of_reach(run)
    return list(dict.fromkeys([moved, folder]))


def _project_above(folder: Path, root: Path) -> Path:
    """Where the project was, for a run that did not record it."""
    for above in (folder, *folder.parents):
        if above == root or os.path.isfile(above / SETTINGS):  # noqa: PTH113
            return above
    if os.path.isdir(folder):  # noqa: PTH112
        return root
    return next((above for above in reversed(folder.parents) if (root / folder.relative_to(above)).is_dir()), root)


def _out_of_reach(run: IntakeRun) -> Unavailable:
    return Unavailable(
        "Neither {data} nor the folder above it is there, so nobody can tell whether it has changed since {run} read "
        "it. Mount it, then try again. If the delivery was archived, make that folder again, empty, or run again on "
        "the archive.",
        data=run.request.data,
        run=run.id,
    )
