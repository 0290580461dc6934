"""Gathers the facts of a narrative: of a finding, or of a cell that somebody asks about.

A fact's words are translated with their placeholders unfilled. `BriefBuilder` fills them, and masks what a model sees.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from bythebook.checks.variance import TRACED, VARIANCE_RULES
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
from bythebook.core.regime import FULL_STOP
from bythebook.filing.diagnosis.differences import difference
from bythebook.filing.diagnosis.movements import MovementKind
from bythebook.filing.diagnosis.naming import Namer
from bythebook.filing.diagnosis.records import Diagnosis, slice_text
from bythebook.filing.editions.history import History
from bythebook.filing.masking import Viewer
from bythebook.filing.priors import FiledForm
from bythebook.filing.records import DefinitionsInForce
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.trace.addends import Sums
from bythebook.filing.trace.drilldown import drilling, headings_of, rule_of
from bythebook.filing.trace.movement import latest_run, movement_of, run_for
from bythebook.harness.access import Clearance
from bythebook.llm.briefs import Brief, BriefBuilder, Language, MaskedFigure
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellKind
from bythebook.rulebook.project import Project

MOST_NAMED = 3
"""A narrative names so many cells, and so many rows."""
WHAT = tr_as("briefing", "What")

_PARTS = {
    MovementKind.NEW: tr("new rows"),
    MovementKind.REPAID: tr("repaid rows"),
    MovementKind.CHANGED: tr("changes in continuing rows"),
    MovementKind.RECLASSIFIED: tr("reclassifications"),
    MovementKind.EXCHANGE_RATE: tr("exchange rates"),
    MovementKind.ADJUSTED: tr("adjustments"),
}


def brief_of(
    finding: Finding, diagnosis: Diagnosis | None, forms: Mapping[str, Form], namer: Namer, builder: BriefBuilder
) -> Brief | None:
    """A finding that has no figures to tell gets no brief."""
    if finding.rule in VARIANCE_RULES and finding.rows:
        _variance(finding, diagnosis, forms, builder)
    elif finding.severity is not Severity.NOTE and finding.actual is not None and finding.expected is not None:
        _failure(finding, finding.actual, finding.expected, builder)
    else:
        return None
    if diagnosis:
        _place(diagnosis, namer, builder)
    return builder.brief


def _variance(finding: Finding, diagnosis: Diagnosis | None, forms: Mapping[str, Form], builder: BriefBuilder) -> None:
    builder.section("what", WHAT)
    for row in finding.rows[:MOST_NAMED]:
        cell = Cell.parse(row["cell"])
        _movement(forms[cell.form], cell, Decimal(row["now"]), Decimal(row["earlier"]), row["in"], builder)
    # A cause may quote the values of a column, which are not for a model to see.
    said, lead = builder.language.of(finding.message), Cell.parse(finding.cells[0])
    why = said if finding.rule == TRACED else MaskedFigure(said)
    builder.fact(tr("the query on {place} is that {why}"), [finding.id], None, place=MaskedFigure(str(lead)), why=why)
    if diagnosis and diagnosis.parts and str(lead) in diagnosis.layer.en:
        parts = {MovementKind(part): Fraction(amount) for part, amount in diagnosis.parts.items()}
        _parts(forms[lead.form], lead, parts, builder)


def _failure(finding: Finding, actual: Decimal, expected: Decimal, builder: BriefBuilder) -> None:
    if actual > expected:
        words = tr("the actual {actual} is above the expected {expected}, a gap of {by} {unit}")
    elif actual < expected:
        words = tr("the actual {actual} is below the expected {expected}, a gap of {by} {unit}")
    else:
        words = tr("the actual {actual} is at the expected {expected}, a gap of {by} {unit}")
    rule, unit = finding.rule, f"({builder.language.of(finding.unit)})" if finding.unit else ""
    builder.section("what", WHAT)
    builder.fact(tr("the check {rule} fails at {place}"), [finding.id], rule=MaskedFigure(rule), place=finding.place)
    builder.fact(words, finding.cells, None, unit=MaskedFigure(unit), **_amounts(actual=actual, expected=expected))


def _place(diagnosis: Diagnosis, namer: Namer, builder: BriefBuilder) -> None:
    said = builder.language.of
    builder.section("where", tr_as("briefing", "Where"))
    builder.fact(tr("the diagnosis places it {layer}"), layer=said(namer.in_own_words(diagnosis.layer)))
    if part := next(filter(None, map(slice_text, diagnosis.slices)), None):
        builder.fact(tr("the slice that it points to is {part}"), part=said(namer.in_own_words(Text.same(part))))
    if rows := diagnosis.rows[:MOST_NAMED]:
        keys = [f"{row['table']} {row['key']}" for row in rows]
        named = (f"{said(namer.subject(row['table']))} {row['key']}" for row in rows)
        builder.fact(tr("the rows to look at first are {keys}"), keys, keys=builder.language.listed(named))


def explanation(viewer: Viewer, cell: Cell, language: Language) -> Brief:
    """The brief of a cell: its figure, what it rests on, and what has moved it since the period before."""
    run, builder = viewer.run, BriefBuilder(language, Clearance.model(viewer.run.project))
    rule, form, filed = rule_of(run, cell), run.forms[cell.form], run.filed[cell]
    period = run.plan.periods[cell.form]
    definition = run.record(Step.DEFINITIONS, DefinitionsInForce).definitions[rule.definition]
    builder.section("what", WHAT)
    stands, blank = tr("the figure {cell} for {period} is {filed} {unit}"), tr("the cell {cell} is blank for {period}")
    values = _shown(period=period, filed="" if filed is None else grouped(filed)) | _cell_and_unit(form, cell, builder)
    if cell in run.figures.texts():
        # A brief may go to a model, so it never quotes a name.
        blank = tr("the cell {cell} holds a text for {period}, which the report shows")
    builder.fact(blank if filed is None else stands, [str(cell)], None, **values)
    is_comparable = rule.kind.is_number and cell.row not in form.ranked_rows
    earlier = run.series.get(cell, {}).get(period.previous()) if is_comparable else None
    if filed is not None and earlier is not None:
        _movement(form, cell, filed, earlier, str(period.previous()), builder)
    builder.section("how", tr_as("period facts", "How"))
    words, meaning = (
        tr("it rests on {ref} ({citation}): {meaning}"),
        language.of(definition.meaning).rstrip(f".{FULL_STOP}"),
    )
    builder.fact(words, [definition.ref], ref=definition.ref, citation=definition.citation, meaning=meaning)
    if not rule.unsourced:
        builder.fact(tr("its rule is {rule}"), rule=str(rule))
    before = run_for(run, cell.form, period.previous())
    forms = {cell.form, *(part.form for part in Sums.of(run).addends(cell).cells)}
    tables = {table for name in forms for table in run.computes[name].manifest.allow.tables}
    if before and is_comparable and all(map(viewer.reader.sees, forms)) and not viewer.hides_rows(tables):
        with suppress(Refused), drilling(run.project) as drill:
            _parts(form, cell, movement_of(drill, run, before, cell).parts, builder)
    return builder.brief


def _movement(form: Form, cell: Cell, now: Decimal, earlier: Decimal, period: str, builder: BriefBuilder) -> None:
    if now > earlier:
        words = tr("the figure {cell} rose by {by} {unit} since {period}, from {earlier} to {now}")
    elif now < earlier:
        words = tr("the figure {cell} fell by {by} {unit} since {period}, from {earlier} to {now}")
    else:
        words = tr("the figure {cell} is {now} {unit}, as in {period}")
    values = _amounts(earlier=earlier, now=now) | _cell_and_unit(form, cell, builder)
    builder.fact(words, [str(cell)], None, period=MaskedFigure(period), **values)


def _parts(form: Form, cell: Cell, parts: Mapping[MovementKind, Fraction], builder: BriefBuilder) -> None:
    places, unit = (2, builder.language.of(form.unit.base)) if form.cells[cell].kind is CellKind.AMOUNT else (0, "")
    raised, lowered = tr("{part} raised {cell} by {by} {unit}"), tr("{part} lowered {cell} by {by} {unit}")
    builder.section("why", tr_as("briefing", "Why"))
    for kind, amount in parts.items():
        if amount:
            part, by = builder.language.of(_PARTS[kind]), grouped(half_up(abs(amount), places))
            values = _shown(part=part, cell=cell, by=by, unit=unit)
            builder.fact(raised if amount > 0 else lowered, [str(cell)], None, **values)


def _cell_and_unit(form: Form, cell: Cell, builder: BriefBuilder) -> dict[str, MaskedFigure]:
    row, column = headings_of(form, cell)
    label, kind = f"{builder.language.of(row)} / {builder.language.of(column)}", form.cells[cell].kind
    unit = {CellKind.AMOUNT: builder.language.of(form.unit), CellKind.PERCENT: "%"}.get(kind, "")
    is_scaled = kind is CellKind.AMOUNT and unit[:1].isdigit()
    return {"cell": MaskedFigure(f"{cell} ({label})"), "unit": MaskedFigure(f"× {unit}" if is_scaled else unit)}


def _amounts(**pair: Decimal) -> dict[str, MaskedFigure]:
    """Two amounts by name, and as `by` the gap between them."""
    one, other = pair.values()
    amounts = pair | {"by": total([one, other.copy_negate()]).copy_abs()}
    return {name: MaskedFigure(grouped(amount)) for name, amount in amounts.items()}


def _shown(**values: object) -> dict[str, MaskedFigure]:
    """A model may see these values, since none is anybody's own words."""
    return {name: MaskedFigure(str(value)) for name, value in values.items()}


class CellChange(Record):
    """The figures are in the filed unit. None is a blank, or a cell that the form did not have."""

    cell: str
    earlier: Exact | None
    later: Exact | None
    change: Exact | None


def changes(run: Run, cells: Sequence[Cell], against: Period) -> Iterator[CellChange]:
    """Sets cells of one form against another period."""
    form = run.forms[cells[0].form]
    then = form.carried(_filed(run, form.form, against), against)
    for cell in cells:
        if not rule_of(run, cell).kind.is_number and len(cells) == 1:
            raise Refused("{cell} holds a text, and only figures are set against another period.", cell=cell)
        old, new = then.get(cell), run.filed[cell]
        yield CellChange(cell=str(cell), earlier=old, later=new, change=difference(new, old))


def _filed(run: Run, form: str, period: Period) -> Mapping[Cell, Decimal | None]:
    """What was filed comes before a run that was not."""
    for prior in History(run.project, run.request.entity).of(form):
        if prior.period == period:
            return dict(run.files.record(prior.figures, FiledForm).values)
    return run_of(run.project, run.request.entity, form, period).filed


def run_of(project: Project, entity: str, form: str, period: Period) -> Run:
    if run := latest_run(project, entity, form, period):
        return run
    raise Refused("No whole run has computed {form} for {period}.", form=form, period=period)
