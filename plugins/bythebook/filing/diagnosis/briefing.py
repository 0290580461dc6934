"""The facts of an anomaly: a figure that moved oddly, or a check whose two sides differ."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction

from bythebook.checks.variance import Oddity
from bythebook.core.amount import grouped, half_up, total
from bythebook.core.cell import Cell
from bythebook.core.finding import Finding, Severity
from bythebook.core.messages import tr, tr_as
from bythebook.core.record import Text
from bythebook.filing.diagnosis.movements import MovementKind
from bythebook.filing.diagnosis.records import Diagnosis, told
from bythebook.llm.briefs import Brief, Drafter, MaskedFigure
from bythebook.rulebook.forms import CellKind, Form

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


def brief_of(finding: Finding, diagnosis: Diagnosis | None, forms: Mapping[str, Form], draft: Drafter) -> Brief | None:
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


def named(form: Form, cell: Cell, draft: Drafter) -> dict[str, str | MaskedFigure]:
    """The values `cell` and `unit`."""
    row, column = next(r for r in form.rows if r.id == cell.row), next(c for c in form.columns if c.id == cell.column)
    label, kind = f"{draft.language.of(row)} / {draft.language.of(column)}", form.cells[cell].kind
    unit = {CellKind.AMOUNT: draft.language.of(form.unit), CellKind.COUNT: "", CellKind.PERCENT: "%"}[kind]
    is_scaled = kind is CellKind.AMOUNT and unit[:1].isdigit()
    return {"cell": MaskedFigure(f"{cell} ({label})"), "unit": MaskedFigure(f"× {unit}" if is_scaled else unit)}


def tell_movement(form: Form, cell: Cell, now: Decimal, earlier: Decimal, period: str, draft: Drafter) -> None:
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


def tell_parts(form: Form, cell: Cell, parts: Iterable[tuple[MovementKind, Fraction]], draft: Drafter) -> None:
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


def _variance(finding: Finding, diagnosis: Diagnosis | None, forms: Mapping[str, Form], draft: Drafter) -> None:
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


def _failure(finding: Finding, actual: Decimal, expected: Decimal, draft: Drafter) -> None:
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


def _place(diagnosis: Diagnosis, draft: Drafter) -> None:
    draft.section("where", WHERE)
    draft.fact(
        Text(zh="诊断定位：{layer}", en="the diagnosis places it {layer}"), layer=draft.language.of(diagnosis.layer)
    )
    if part := next(filter(None, map(told, diagnosis.slices)), None):
        draft.fact(Text(zh="诊断指向的部分是 {part}", en="the slice that it points to is {part}"), part=part)
    if keys := [f"{row['table']} {row['key']}" for row in diagnosis.rows[:TOLD]]:
        words = Text(zh="最相关的记录是 {keys}", en="the rows to look at first are {keys}")
        draft.fact(words, keys, keys=draft.language.listed(keys))
