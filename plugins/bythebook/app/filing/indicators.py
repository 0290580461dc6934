"""Where an entity's indicators stand, and how they got there."""

from dataclasses import dataclass

from bythebook.app.actors import Actor
from bythebook.app.filing import reports
from bythebook.core import Cell, Refused, Text
from bythebook.filing.run import Run
from bythebook.filing.trace.figures import in_force_of
from bythebook.filing.trace.formula_words import in_words
from bythebook.filing.trace.trends import IndicatorTrend, Trends
from bythebook.harness.journal import one_reading
from bythebook.notation.sheets import Place
from bythebook.notation.syntax import bound
from bythebook.rulebook.grid.captions import CellCaption


@dataclass(frozen=True)
class IndicatorDetail:
    standing: IndicatorTrend
    entity: str
    formula: Text
    """It has each cell's name in place of its address."""
    cells: list[tuple[CellCaption, Text]]
    """Each comes with its figure."""


@one_reading()
def standing(actor: Actor, entity: str | None = None) -> list[IndicatorTrend]:
    """The latest value of each indicator that the reader's roles cover, with its trend. Breaches come first."""
    return Trends(actor.reader, actor.project.entity(entity).id).latest()


@one_reading()
def detail(actor: Actor, id_: str, entity: str | None = None, run_id: str | None = None) -> IndicatorDetail:
    """One indicator in that run, or else in the latest that has it."""
    run_id = run_id or next((one.run for one in standing(actor, entity) if one.line.id == id_), None)
    if run_id is None:
        raise Refused("No run that you may see has the indicator {id}.", id=id_)
    run = Run.find(actor.project, run_id)
    in_force = in_force_of(run, id_)
    indicator = in_force.indicator
    actor.reader.require_forms(indicator.forms, f"indicators {run.id}")
    line = next(line for line in reports.indicators(actor, run.id) if line.id == id_)
    cells = list(map(Cell.parse, line.cells)) or indicator.cells(indicator.rows(run.forms)[0])
    captions = [CellCaption(run.forms[cell.form], cell) for cell in cells]
    return IndicatorDetail(
        standing=Trends(actor.reader, run.request.entity).of_indicator(run, line),
        entity=run.request.entity,
        formula=in_words(bound(indicator.expression, in_force.values), run.forms, Place(*cells[0])),
        cells=[(caption, caption.filed(run.filed[caption.cell])) for caption in captions],
    )
