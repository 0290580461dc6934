"""The facts of a narrative: of a figure that moved oddly, a check whose sides differ, or a cell that is asked about."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from bythebook.checks.variance import Oddity
from bythebook.core import (
    Cell,
    Exact,
    Finding,
    Period,
    Record,
    Refused,
    Severity,
    Text,
    grouped,
    half_up,
    total,
    tr,
    tr_as,
)
from bythebook.filing.diagnosis.movements import MovementKind
from bythebook.filing.diagnosis.records import Diagnosis, told
from bythebook.filing.editions.history import History
from bythebook.filing.masking import Viewer
from bythebook.filing.priors import FiledForm
from bythebook.filing.records import DefinitionsInForce
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.trace.drilldown import drilling, rule_of
from bythebook.filing.trace.movement import latest_run, movement_of, run_for
from bythebook.harness.access import Clearance
from bythebook.llm.briefs import Brief, BriefBuilder, Language, MaskedFigure
from bythebook.rulebook.forms import CellKind, Form
from bythebook.rulebook.project import Project

TOLD = 3
"""Of cells, and of rows."""
WHAT = tr_as("briefing", "What")
WHY = tr_as("briefing", "Why")
WHERE = tr_as("briefing", "Where")

_PARTS = {
    MovementKind.NEW: tr("new rows"),
    MovementKind.REPAID: tr("repaid rows"),
    MovementKind.CHANGED: tr("changes in continuing rows"),
    MovementKind.RECLASSIFIED: tr("reclassifications"),
    MovementKind.EXCHANGE_RATE: tr("exchange rates"),
    MovementKind.ADJUSTED: tr("adjustments"),
}


def brief_of(
    finding: Finding, diagnosis: Diagnosis | None, forms: Mapping[str, Form], draft: BriefBuilder
) -> Brief | None:
    """None for a finding that has no figures to tell."""
    if finding.rule in tuple(Oddity) and finding.rows:
        _variance(finding, diagnosis, forms, draft)
    elif finding.severity is not Severity.NOTE and finding.actual is not None and finding.expected is not None:
        _failure(finding, finding.actual, finding.expected, draft)
    else:
        return None
    if diagnosis:
        _place(diagnosis, draft)
    return draft.brief


def named(form: Form, cell: Cell, draft: BriefBuilder) -> dict[str, str | MaskedFigure]:
    """The values `cell` and `unit`."""
    row, column = next(r for r in form.rows if r.id == cell.row), next(c for c in form.columns if c.id == cell.column)
    label, kind = f"{draft.language.of(row)} / {draft.language.of(column)}", form.cells[cell].kind
    unit = {CellKind.AMOUNT: draft.language.of(form.unit), CellKind.COUNT: "", CellKind.PERCENT: "%"}[kind]
    is_scaled = kind is CellKind.AMOUNT and unit[:1].isdigit()
    return {"cell": MaskedFigure(f"{cell} ({label})"), "unit": MaskedFigure(f"× {unit}" if is_scaled else unit)}


def tell_movement(form: Form, cell: Cell, now: Decimal, earlier: Decimal, period: str, draft: BriefBuilder) -> None:
    zh, en = ("增加", "rose") if now > earlier else ("减少", "fell")
    words = Text(
        zh=f"{{cell}} 较 {{period}} {zh} {{by}} {{unit}}，由 {{earlier}} 变为 {{now}}",
        en=f"the figure {{cell}} {en} by {{by}} {{unit}} since {{period}}, from {{earlier}} to {{now}}",
    )
    if now == earlier:
        words = Text(
            zh="{cell} 与 {period} 相同，为 {now} {unit}", en="the figure {cell} is {now} {unit}, as in {period}"
        )
    amounts = {"by": total([now, earlier.copy_negate()]).copy_abs(), "earlier": earlier, "now": now}
    figures = {name: MaskedFigure(grouped(amount)) for name, amount in amounts.items()}
    draft.fact(words, [str(cell)], None, period=MaskedFigure(period), **figures, **named(form, cell, draft))


def tell_parts(form: Form, cell: Cell, parts: Iterable[tuple[MovementKind, Fraction]], draft: BriefBuilder) -> None:
    is_amount = form.cells[cell].kind is CellKind.AMOUNT
    draft.section("why", WHY)
    for part, amount in parts:
        name, (zh, en) = _PARTS[part], ("增加", "raised") if amount > 0 else ("减少", "lowered")
        if amount:
            draft.fact(
                Text(zh=f"{name.zh}使 {{cell}} {zh} {{by}} {{unit}}", en=f"{name.en} {en} {{cell}} by {{by}} {{unit}}"),
                [str(cell)],
                cell=MaskedFigure(str(cell)),
                by=MaskedFigure(grouped(half_up(abs(amount), 2 * is_amount))),
                unit=MaskedFigure(draft.language.of(form.unit.base) * is_amount),
            )


def _variance(finding: Finding, diagnosis: Diagnosis | None, forms: Mapping[str, Form], draft: BriefBuilder) -> None:
    rows = sorted(finding.rows, key=lambda row: -abs(Fraction(row["now"]) - Fraction(row["earlier"])))
    draft.section("what", WHAT)
    for row in rows[:TOLD]:
        cell = Cell.parse(row["cell"])
        tell_movement(forms[cell.form], cell, Decimal(row["now"]), Decimal(row["earlier"]), row["in"], draft)
    draft.fact(
        Text(zh="{place} 受到质询，原因是{why}", en="the query on {place} is that {why}"),
        [finding.id],
        place=MaskedFigure(finding.place),
        why=MaskedFigure(draft.language.of(finding.message)),
    )
    # Findings with one cause share the diagnosis of one of them, whose parts are of its own cell.
    largest = Cell.parse(rows[0]["cell"])
    if diagnosis and str(largest) in diagnosis.layer.en:
        tell_parts(
            forms[largest.form], largest, ((MovementKind(p), Fraction(a)) for p, a in diagnosis.parts.items()), draft
        )


def _failure(finding: Finding, actual: Decimal, expected: Decimal, draft: BriefBuilder) -> None:
    zh, en = ("高于", "above") if actual > expected else ("低于", "below") if actual < expected else ("等于", "at")
    draft.section("what", WHAT)
    where: dict[str, str | MaskedFigure] = {"rule": MaskedFigure(finding.rule), "place": finding.place}
    draft.fact(
        Text(zh="校验 {rule} 在 {place} 不成立", en="the check {rule} fails at {place}"), [finding.id], None, **where
    )
    draft.fact(
        Text(
            zh=f"实际值 {{actual}} {zh}应有值 {{expected}}，相差 {{by}} {{unit}}",
            en=f"the actual {{actual}} is {en} the expected {{expected}}, a gap of {{by}} {{unit}}",
        ),
        finding.cells,
        actual=MaskedFigure(grouped(actual)),
        expected=MaskedFigure(grouped(expected)),
        by=MaskedFigure(grouped(total([actual, expected.copy_negate()]).copy_abs())),
        unit=MaskedFigure(f"({draft.language.of(finding.unit)})" if finding.unit else ""),
    )


def _place(diagnosis: Diagnosis, draft: BriefBuilder) -> None:
    draft.section("where", WHERE)
    draft.fact(
        Text(zh="诊断定位：{layer}", en="the diagnosis places it {layer}"), layer=draft.language.of(diagnosis.layer)
    )
    if part := next(filter(None, map(told, diagnosis.slices)), None):
        draft.fact(Text(zh="诊断指向的部分是 {part}", en="the slice that it points to is {part}"), part=part)
    if keys := [f"{row['table']} {row['key']}" for row in diagnosis.rows[:TOLD]]:
        words = Text(zh="最相关的记录是 {keys}", en="the rows to look at first are {keys}")
        draft.fact(words, keys, keys=draft.language.listed(keys))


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
    run, draft = viewer.run, BriefBuilder(language, Clearance.model(viewer.run.project))
    rule, form, filed = rule_of(run, cell), run.forms[cell.form], run.filed[cell]
    period, definition = (
        run.plan.periods[cell.form],
        run.record(Step.DEFINITIONS, DefinitionsInForce).definitions[rule.definition],
    )
    draft.section("what", WHAT)
    stands = Text(zh="{cell} 在 {period} 为 {filed} {unit}", en="the figure {cell} for {period} is {filed} {unit}")
    blank = Text(zh="{cell} 在 {period} 为空", en="the cell {cell} is blank for {period}")
    values = {"period": MaskedFigure(str(period)), "filed": MaskedFigure("" if filed is None else grouped(filed))}
    draft.fact(blank if filed is None else stands, [str(cell)], None, **values, **named(form, cell, draft))
    earlier = run.series.get(cell, {}).get(period.previous())
    if filed is not None and earlier is not None:
        tell_movement(form, cell, filed, earlier, str(period.previous()), draft)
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
            tell_parts(form, cell, movement_of(drill, run, before, cell).parts.items(), draft)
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
