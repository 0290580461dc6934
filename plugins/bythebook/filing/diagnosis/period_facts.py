"""What a period's records say of a cell or a form, for someone who names the period and no run."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from bythebook.core.amount import Exact, grouped, total
from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.core.messages import tr_as
from bythebook.core.period import Period
from bythebook.core.record import Record, Text
from bythebook.filing.diagnosis import briefing
from bythebook.filing.editions.history import History
from bythebook.filing.masking import Viewer
from bythebook.filing.priors import FiledForm
from bythebook.filing.records import InForce
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.trace.drilldown import drilling, rule_of
from bythebook.filing.trace.movement import latest_run, movement_of, run_for
from bythebook.harness.access import Clearance
from bythebook.llm.briefs import Brief, Drafter, Language, MaskedFigure
from bythebook.rulebook.project import Project


class CellChange(Record):
    """In the filed unit. None is a blank, or a cell that the form did not have."""

    cell: str
    earlier: Exact | None
    later: Exact | None
    change: Exact | None


def run_of(project: Project, entity: str, form: str, period: Period) -> Run:
    if run := latest_run(project, entity, form, period):
        return run
    raise Refused("No whole run has computed {form} for {period}.", form=form, period=period)


def explanation(viewer: Viewer, cell: Cell, language: Language) -> Brief:
    run, draft = viewer.run, Drafter(language, Clearance.model(viewer.run.project))
    rule, form, filed = rule_of(run, cell), run.forms[cell.form], run.filed[cell]
    period, definition = run.plan.periods[cell.form], run.record(Step.DEFINITIONS, InForce).definitions[rule.definition]
    draft.section("what", briefing.WHAT)
    stands = Text(zh="{cell} 在 {period} 为 {filed} {unit}", en="the figure {cell} for {period} is {filed} {unit}")
    blank = Text(zh="{cell} 在 {period} 为空", en="the cell {cell} is blank for {period}")
    values = {"period": MaskedFigure(str(period)), "filed": MaskedFigure("" if filed is None else grouped(filed))}
    draft.fact(blank if filed is None else stands, [str(cell)], None, **values, **briefing.named(form, cell, draft))
    earlier = run.series.get(cell, {}).get(period.previous())
    if filed is not None and earlier is not None:
        briefing.tell_movement(form, cell, filed, earlier, str(period.previous()), draft)
    draft.section("how", tr_as("period facts", "How"))
    draft.fact(
        Text(zh="其口径是 {ref}（{citation}）：{meaning}", en="it rests on {ref} ({citation}): {meaning}"),
        [definition.ref],
        ref=definition.ref,
        citation=definition.citation,
        meaning=language.of(definition.meaning).rstrip(".。"),
    )
    if not rule.unsourced:
        draft.fact(Text(zh="取数规则是 {rule}", en="its rule is {rule}"), rule=str(rule))
    before = run_for(run, cell.form, period.previous())
    if before and not viewer.hides_rows(run.computes[cell.form].manifest.allow.tables):
        with suppress(Refused), drilling(run.project) as drill:
            briefing.tell_parts(form, cell, movement_of(drill, run, before, cell).parts.items(), draft)
    return draft.brief


def changes(run: Run, cells: Sequence[Cell], against: Period) -> Iterator[CellChange]:
    """Of cells of one form."""
    form = run.forms[cells[0].form]
    then = form.carried(_filed(run, form.form, against), against)
    for cell in cells:
        rule_of(run, cell)
        old, new = then.get(cell), run.filed[cell]
        change = None if old is None or new is None else total([new, old.copy_negate()])
        yield CellChange(cell=str(cell), earlier=old, later=new, change=change)


def _filed(run: Run, form: str, period: Period) -> Mapping[Cell, Decimal | None]:
    """What was filed comes before a run that was not."""
    for prior in History(run.project, run.request.entity).of(form):
        if prior.period == period:
            return dict(run.files.record(prior.figures, FiledForm).values)
    return run_of(run.project, run.request.entity, form, period).filed
