"""Following figures to their sources, and sources to their figures."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from bythebook.app.actors import Actor
from bythebook.app.filing.deliveries import RowListing
from bythebook.app.filing.runs import viewer_of
from bythebook.core import Cell, Period, Refused, exactly, plain
from bythebook.filing.masking import Viewer
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.trace import chain as tracing, impact as reaching
from bythebook.filing.trace.addends import Sums
from bythebook.filing.trace.chain_text import trace_text
from bythebook.filing.trace.drilldown import drilling, rule_of
from bythebook.filing.trace.holdings import holding
from bythebook.filing.trace.movement import as_numbered_in, movement_of, run_for
from bythebook.filing.trace.row_viewer import RowViewer, SourceRow as SourceRow, side_by_side as side_by_side
from bythebook.harness.access import MASK as MASK
from bythebook.lineage import upstream
from bythebook.lineage.feeds import feed_of
from bythebook.lineage.graph import Dataset
from bythebook.rulebook.sources import load_sources
from bythebook.store.durable import reading
from bythebook.store.files import hash_of


@dataclass(frozen=True)
class CellMovement:
    """A cell's movement since an earlier run."""

    since: str
    opening: str
    parts: Mapping[str, str]
    closing: str
    slices: Sequence[Mapping[str, str]]
    rows: Sequence[Mapping[str, str]]


def is_trial(actor: Actor, run_id: str, cell: Cell) -> bool:
    """Whether the cell is of a stopped run, and so must not be filed."""
    return _viewer(actor, run_id, cell).run.is_stopped


def chain(actor: Actor, run_id: str, cell: Cell) -> tuple[Mapping[str, Any], str]:
    """The cell's chain from its provision to its source files, as data and as text."""
    viewer = _viewer(actor, run_id, cell)
    found = tracing.trace(viewer, cell)
    return {"run": viewer.run.id, **asdict(found)}, trace_text(found)


@contextmanager
def rows(
    actor: Actor, run_id: str, cell: Cell, by: Sequence[str] = ()
) -> Iterator[tuple[Sequence[str], Iterator[Sequence[str]]]]:
    """The header, and the source rows or their groups, which add up to the cell. They are read as they are taken."""
    viewer = _viewer(actor, run_id, cell)
    with drilling(actor.project) as drill:
        yield RowViewer(viewer, cell).lines(drill, by)


def source_rows(actor: Actor, run_id: str, cell: Cell, key: str) -> list[SourceRow]:
    """One of the cell's rows in full, in each table and at each date that it was read from."""
    viewer = _viewer(actor, run_id, cell)
    with drilling(actor.project) as drill:
        return RowViewer(viewer, cell).rows_of(drill, key)


def trend(actor: Actor, run_id: str, cell: Cell, periods: int) -> dict[Period, Decimal]:
    """The cell's filed figures, ending with this run's own figure."""
    run = _viewer(actor, run_id, cell).run
    rule_of(run, cell)
    earlier = sorted(run.series.get(cell, {}).items(), key=lambda item: item[0].end)[1 - periods :]
    filed = run.filed[cell]
    return dict(earlier) | ({} if filed is None else {run.plan.periods[cell.form]: filed})


def split(actor: Actor, run_id: str, cell: Cell, since: str) -> CellMovement:
    """`since` is a run's id, or `previous`."""
    viewer = _viewer(actor, run_id, cell)
    run = viewer.run
    rule_of(run, cell)
    for form in dict.fromkeys((cell.form, *(part.form for part in Sums.of(run).addends(cell).cells))):
        viewer.require_rows(form, f"trace {run.id} {cell}")
    previous = run.plan.periods[cell.form].previous()
    earlier = run_for(run, cell.form, previous) if since == "previous" else Run.find(run.project, since)
    if earlier is None:
        raise Refused("No run has computed {form} for {previous}.", form=cell.form, previous=previous)
    with drilling(run.project) as drill:
        moved = movement_of(drill, run, earlier, cell)
    return CellMovement(
        since=earlier.id,
        opening=plain(earlier.figures.exact()[as_numbered_in(earlier, run, cell)]),
        parts={part.value: plain(exactly(amount, 2)) for part, amount in moved.parts.items()},
        closing=plain(run.figures.exact()[cell]),
        slices=moved.slices,
        rows=moved.rows,
    )


def impact(actor: Actor, target: str, period: Period, entity: str | None = None) -> reaching.Impact:
    return reaching.impact(Rules(actor.project, actor.project.entity(entity), period), target)


def holdings(actor: Actor, column: str, value: str, entity: str | None = None) -> RowListing:
    """Every cell of every edition that holds a row with that value."""
    found = list(holding(actor.reader, actor.project.entity(entity).id, column, value))
    if not found:
        raise Refused("No edition holds a row whose {column} is {value}.", column=column, value=value)
    return RowListing(list(found[0]), found)


def import_lineage(actor: Actor, files: Sequence[Path]) -> tuple[str, dict[str, bool]]:
    """Returns the import's id, and whether each dataset is known by column."""
    name, stored, datasets = actor.acting(), dict[str, str](), dict[str, Dataset]()
    for path in files:
        with reading(path):
            datasets |= upstream.read_lineage(path)
            stored[f"{len(stored) + 1}/{path.name}"] = hash_of(path)
    journal = upstream.keep(actor.project.store, upstream.UpstreamLineage(files=stored, datasets=datasets), name)
    return journal.run, {name.removeprefix(upstream.PREFIX): bool(one.columns) for name, one in datasets.items()}


def feeds(actor: Actor) -> dict[str, tuple[str, bool]]:
    """For each table that has a `query` or a `dataset`, the dataset above it, and whether any import tells of that."""
    above, sources = upstream.upstream_graph(actor.project.store), load_sources(actor.project.root)
    found = {table: feed for table, source in sources.items() if (feed := feed_of(source, above))}
    return {table: (feed.dataset.removeprefix(upstream.PREFIX), feed.is_imported) for table, feed in found.items()}


def _viewer(actor: Actor, run_id: str, cell: Cell) -> Viewer:
    viewer = viewer_of(actor, run_id)
    viewer.reader.require_forms([cell.form], f"trace {viewer.run.id} {cell}")
    return viewer
