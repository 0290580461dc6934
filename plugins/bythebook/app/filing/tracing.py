"""Following figures to their sources, and sources to their figures."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import Any

from bythebook.app.actors import Actor
from bythebook.app.filing.deliveries import RowListing
from bythebook.app.filing.runs import viewer_of
from bythebook.core import Cell, Period, Refused, Text, exactly, half_up, plain
from bythebook.filing.masking import Viewer
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.trace import chain as tracing, impact as reaching
from bythebook.filing.trace.addends import Sums
from bythebook.filing.trace.breakdown import Share as Share, Slicing as Slicing
from bythebook.filing.trace.chain_text import trace_text
from bythebook.filing.trace.drilldown import drilling, rule_of
from bythebook.filing.trace.figures import (
    Target as Target,
    TracedFigure as TracedFigure,
    forms_of,
    target_of as target_of,
)
from bythebook.filing.trace.holdings import holding
from bythebook.filing.trace.movement import as_numbered_in, movement_of
from bythebook.filing.trace.row_names import SourceNames, keys_of
from bythebook.filing.trace.row_viewer import RowViewer, SourceRow as SourceRow, side_by_side as side_by_side
from bythebook.filing.trace.slicing import SlicedFigure as SlicedFigure, Slicer, earlier_runs, run_since, viewers_of
from bythebook.filing.trace.trends import Trends
from bythebook.harness.journal import one_reading
from bythebook.lineage import upstream
from bythebook.lineage.feeds import feed_of
from bythebook.lineage.graph import Dataset
from bythebook.pages.charts import Trend
from bythebook.rulebook.grid.captions import CellCaption
from bythebook.rulebook.grid.cell_rules import CellKind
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


@dataclass(frozen=True)
class RowInFull:
    figure: TracedFigure
    key: str
    rows: list[SourceRow]
    names: SourceNames

    @property
    def groups(self) -> list[list[SourceRow]]:
        """Each table's rows side by side. Those that bear the key come before those that they refer to."""
        return sorted(side_by_side(self.rows), key=lambda group: self.key not in group[-1].values.values())


@dataclass(frozen=True)
class Holding:
    """What some rows add to one cell of an edition. They add nothing to a ratio, though they lie behind it."""

    period: str
    edition: str
    run: str
    caption: CellCaption
    contribution: Text
    filed: Text


def is_trial(actor: Actor, run_id: str, target: Target) -> bool:
    """Whether the figure is of a stopped run, and so must not be filed."""
    return _viewer(actor, run_id, target).run.is_stopped


def figure(actor: Actor, run_id: str, target: Target) -> TracedFigure:
    return RowViewer(_viewer(actor, run_id, target), target).figure


@one_reading()
def figure_since(actor: Actor, run_id: str, target: Target, since: str) -> TracedFigure:
    """The figure as it was in the run that its movement starts from."""
    viewer = _viewer(actor, run_id, target)
    return viewers_of(viewer, target, run_since(viewer.run, target, since))[0].figure


def chain(actor: Actor, run_id: str, cell: Cell) -> tuple[Mapping[str, Any], str]:
    """The cell's chain from its provision to its source files, as data and as text."""
    viewer = _viewer(actor, run_id, cell)
    found = tracing.trace(viewer, cell)
    return {"run": viewer.run.id, **asdict(found)}, trace_text(found)


@contextmanager
def rows(
    actor: Actor, run_id: str, target: Target, by: Sequence[str] = (), only: int | None = None
) -> Iterator[tuple[Sequence[str], Iterator[Sequence[str]]]]:
    """The header, and the rows or groups of all its sums, or of `only` one. They are read as they are taken."""
    viewer = _viewer(actor, run_id, target)
    with drilling(actor.project) as drill:
        yield RowViewer(viewer, target).lines(drill, by, only)


@one_reading()
def largest_rows(actor: Actor, run_id: str, target: Target, size: int) -> list[SlicedFigure]:
    """The first few rows of each of the figure's sums."""
    viewer = _viewer(actor, run_id, target)
    with drilling(actor.project) as drill:
        slicer = Slicer(drill, viewer, target)
        return [slicer.make_up(place, Slicing(size=size)) for place in range(len(slicer.figure.sums))]


@one_reading()
def make_up(actor: Actor, run_id: str, target: Target, place: int, slicing: Slicing) -> SlicedFigure:
    """One of the figure's sums, by slice and by row."""
    viewer = _viewer(actor, run_id, target)
    with drilling(actor.project) as drill:
        slicer = Slicer(drill, viewer, target)
        return slicer.make_up(place, slicer.sliced(slicing))


@one_reading()
def movement(actor: Actor, run_id: str, target: Target, since: str, slicing: Slicing) -> SlicedFigure:
    """The figure's movement by slice and by row. `since` is a run's id, or `previous`."""
    viewer = _viewer(actor, run_id, target)
    with drilling(actor.project) as drill:
        slicer = Slicer(drill, viewer, target, run_since(viewer.run, target, since))
        return slicer.movement(slicer.sliced(slicing))


@one_reading()
def runs_before(actor: Actor, run_id: str, target: Target) -> dict[Period, str]:
    """The runs that the figure's movement can start from, latest first."""
    return earlier_runs(_viewer(actor, run_id, target).run, target)


@one_reading()
def source_rows(actor: Actor, run_id: str, target: Target, key: str, since: str | None = None) -> RowInFull:
    """One of the figure's rows, in each table and at each date that it was read from. With `since`, then as well."""
    viewer = _viewer(actor, run_id, target)
    viewers = viewers_of(viewer, target, None if since is None else run_since(viewer.run, target, since))
    with drilling(actor.project) as drill:
        held = [one.rows_of(drill, key) for one in viewers]
        tables = {row.table for own in held for row in own}
        if not tables:
            raise Refused("{cell} has no row {key}. `--rows` lists those that it has.", cell=target, key=key)
        found = [row for one, own in zip(viewers, held, strict=True) for row in own or one.outside(drill, key, tables)]
    return RowInFull(viewers[-1].figure, key, found, SourceNames(actor.project, viewer.run))


@one_reading()
def trend(actor: Actor, run_id: str, cell: Cell) -> tuple[CellCaption, Trend]:
    """The cell's filed figures, ending with this run's own figure."""
    run = _viewer(actor, run_id, cell).run
    rule_of(run, cell)
    return CellCaption(run.forms[cell.form], cell), Trends(actor.reader, run.request.entity).of_cell(run, cell)


def split(actor: Actor, run_id: str, cell: Cell, since: str) -> CellMovement:
    """A sum's movement by its kinds. `since` is a run's id, or `previous`."""
    viewer = _viewer(actor, run_id, cell)
    run = viewer.run
    rule_of(run, cell)
    earlier = run_since(run, cell, since)
    for form in dict.fromkeys((cell.form, *(part.form for part in Sums.of(run).addends(cell).cells))):
        for one in (viewer, Viewer(earlier, actor.reader)):
            one.require_rows(form, f"trace {run.id} {cell}")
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


@one_reading()
def named_holdings(actor: Actor, column: str, value: str, entity: str) -> list[Holding]:
    """The same with names and units, latest first. Where no edition holds such a row, there are none."""
    run_of, found = cache(partial(Run.find, actor.project)), []
    for line in holding(actor.reader, actor.project.entity(entity).id, column, value):
        run, cell = run_of(line["run"]), Cell.parse(line["cell"])
        caption = CellCaption(run.forms[cell.form], cell)
        places = 0 if caption.kind is CellKind.COUNT else 2
        amount = half_up(Fraction(line["contribution"]), places) if line["contribution"] else None
        found.append(
            Holding(
                line["period"], line["edition"], run.id, caption, caption.exact(amount), caption.filed(run.filed[cell])
            )
        )
    return sorted(found, key=lambda one: (Period.parse(one.period).end, one.run), reverse=True)


def key_columns(actor: Actor) -> dict[str, Text]:
    """The ids by which a row can be looked for, each with its name."""
    return keys_of(actor.project, actor.reader)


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


def _viewer(actor: Actor, run_id: str, target: Target) -> Viewer:
    viewer = viewer_of(actor, run_id)
    viewer.reader.require_forms(forms_of(viewer.run, target), f"trace {viewer.run.id} {target}")
    return viewer
