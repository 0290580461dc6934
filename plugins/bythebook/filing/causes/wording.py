"""Says a cause in words that an analyst can answer. Keys and slices stand in its diagnosis, which is masked whole."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from bythebook.checks.variance import ODDITY_NAMES, Oddity, Outlier
from bythebook.core import Refused, Text, half_up, joined, listed, shortest, tr
from bythebook.core.regime import FULL_STOP
from bythebook.engine.engine import literal
from bythebook.filing.causes.drivers import MINOR, Driver, DriverKind
from bythebook.filing.causes.evidence import Dossier
from bythebook.filing.causes.row_events import LEAP
from bythebook.filing.causes.rule_changes import described, revised_since
from bythebook.filing.diagnosis.movements import MovementKind, few_holding, telling_slices
from bythebook.filing.diagnosis.records import MAX_LISTED, NO_SLICE, Diagnosis, Slice, slice_text
from bythebook.filing.diagnosis.sides import FEW, money
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.trace.addends import Sums
from bythebook.filing.trace.drilldown import rule_of
from bythebook.filing.trace.movement import as_numbered_in
from bythebook.rulebook.grid.captions import CellCaption
from bythebook.rulebook.grid.cell_rules import Accrual

_PARTS = {
    DriverKind.NEW: MovementKind.NEW,
    DriverKind.GONE: MovementKind.REPAID,
    DriverKind.REVALUED: MovementKind.EXCHANGE_RATE,
    **dict.fromkeys((DriverKind.ROSE, DriverKind.FELL, DriverKind.LEAPT), MovementKind.CHANGED),
    **dict.fromkeys((DriverKind.RECLASSIFIED, DriverKind.ENTERED, DriverKind.LEFT), MovementKind.RECLASSIFIED),
}


class Account(NamedTuple):
    message: Text
    diagnosis: Diagnosis


def of_figures(run: FilingRecords, lead: Outlier, obstacle: Text | None) -> Account:
    caption, places = _caption(run, lead), run.forms[lead.cell.form].places(lead.cell)
    why = ODDITY_NAMES[lead.oddity]
    if revised := revised_since(run, lead.cell, lead.against):
        why = tr(
            "{why}, and the definition of {names} has changed since", why=why, names=listed(one.name for one in revised)
        )
    elif lead.oddity is Oddity.JUMP:
        why = tr("{why}; is the unit right?", why=why)
    elif lead.oddity in (Oddity.BAND, Oddity.INDICATOR) and rule_of(run, lead.cell).accrues is Accrual.YEAR:
        why = tr("the year's pace so far would give {figure}", figure=caption.filed(half_up(lead.expected, places)))
    now = run.filed[lead.cell] or half_up(lead.now, places)
    figures = {"earlier": caption.filed(half_up(lead.earlier, places)), "now": caption.filed(now)}
    message = tr(
        "{cell} went from {earlier} in {period} to {now}: {why}",
        cell=caption.title,
        period=lead.against,
        why=why,
        **figures,
    )
    reason = obstacle or tr("no rows, rule or adjustment that can be traced account for it")
    summary = tr(
        "The movement cannot be split: {reason}.", reason=Text(zh=reason.zh.rstrip(FULL_STOP), en=reason.en.rstrip("."))
    )
    return Account(message, Diagnosis(findings=(), layer=tr("since {period}", period=lead.against), summary=summary))


def of_rules(run: FilingRecords, earlier: FilingRecords, driver: Driver, lead: Outlier, share: Fraction) -> Account:
    if driver.kind is DriverKind.RULE:
        what, layer = described(run, earlier, driver), tr("in the rules")
        summary = tr("That is the difference between the old rules and the new, both applied to this period's data.")
    else:
        made, ended = (
            tr("{ids} adjusted the figures", ids=driver.subject),
            tr("{ids} no longer applies", ids=driver.subject),
        )
        what, layer = ended if driver.direction else made, tr("in the adjustments")
        summary = tr("That is the difference between this period's adjustments and the earlier period's.")
    return Account(_message(run, what, lead, share), Diagnosis(findings=(), layer=layer, summary=summary))


def of_rows(
    dossier: Dossier, earlier: FilingRecords, driver: Driver, lines: str, lead: Outlier, share: Fraction
) -> Account:
    """`lines` are the driver's own moves. A row is listed with its move in the lead cell, if it is in that one."""
    run, session, part = dossier.run, dossier.session, _PARTS[driver.kind].value
    in_lead = f"cell = {literal(str(lead.cell))}"
    by_cell = f"select source_key, {in_lead} as is_lead, sum(moved) as moved from {lines} group by source_key, cell"
    moves = session.keep(
        "select source_key, first(moved order by is_lead desc, abs(moved) desc, moved) as moved "
        f"from ({by_cell}) group by 1"
    )
    top = session.rows(f"select * from {moves} order by abs(moved) desc, 1 limit {MAX_LISTED}")
    [(count, gross)] = session.rows(f"select count(*), sum(abs(moved)) from {moves}")
    keys = few_holding([(key, abs(Fraction(moved))) for key, moved in top], Fraction(gross))
    sizes = f"(select source_key, abs(moved) as moved from {moves})"
    slices = _slices(dossier, earlier, driver, lead, sizes) if count > FEW else []
    most = ", ".join(keys) or next(map(slice_text, slices), "")
    diagnosis = Diagnosis(
        findings=(),
        layer=tr("in {cell}, since {period}", cell=lead.cell, period=lead.against),
        summary=tr("Most of it is {most}.", most=most) if most else NO_SLICE,
        slices=tuple(slices),
        rows=tuple({"table": driver.subject, "key": key, "part": part, "amount": money(by)} for key, by in top),
        count=count,
        parts={part: shortest(_exact(run, lead, share), 2)},
        owners={driver.subject: ""},
        next_step=tr("Confirm these rows with their owner. Then explain, or correct."),
    )
    table = run.snapshot.tables[driver.subject].contract.title
    what = tr("{table}: {what}", table=table, what=_event(dossier, driver, lines, count))
    if driver.mark == MINOR:
        about = {"what": what, "cell": _caption(run, lead).title, "period": lead.against}
        return Account(
            tr("{what} since {period}, in amounts that show only in small cells such as {cell}", **about), diagnosis
        )
    return Account(_message(run, what, lead, share), diagnosis)


def _message(run: FilingRecords, what: Text, lead: Outlier, share: Fraction) -> Text:
    caption = _caption(run, lead)
    by = caption.rounded(_exact(run, lead, share), is_change=True)
    return tr(
        "{what}, which moved {cell} by {by} since {period}", what=what, cell=caption.title, by=by, period=lead.against
    )


def _event(dossier: Dossier, driver: Driver, lines: str, count: int) -> Text:
    rows = tr("one row") if count == 1 else tr("{count:,} rows", count=count)
    if driver.kind is DriverKind.RECLASSIFIED:
        return _reclassification(dossier, driver, lines, rows)
    return {
        DriverKind.NEW: tr("{rows} came in", rows=rows),
        DriverKind.GONE: tr("{rows} went or fell to zero", rows=rows),
        DriverKind.ROSE: tr("the amount rose in {rows}", rows=rows),
        DriverKind.FELL: tr("the amount fell in {rows}", rows=rows),
        DriverKind.LEAPT: tr("the amount changed {leap}-fold or more, or in sign, in {rows}", leap=LEAP, rows=rows),
        DriverKind.ENTERED: tr("{rows} came into the form's scope", rows=rows),
        DriverKind.LEFT: tr("{rows} left the form's scope", rows=rows),
        DriverKind.REVALUED: tr("the exchange rates revalued {rows}", rows=rows),
    }[driver.kind]


def _reclassification(dossier: Dossier, driver: Driver, lines: str, rows: Text) -> Text:
    """Chinese has the names that the bank's own files use. A column that is worked out is named by its sources."""
    names, sources = dossier.run.plan.names, dossier.events.origins[driver.subject, driver.detail]

    def named(code: str) -> Text | None:
        known = [name for source in sources for name in names.of_code(*source, code)[1:]]
        is_own = (driver.subject, driver.detail) in dossier.events.coded
        return Text(zh=(*known, code)[0], en=code.replace("_", " ")) if known or is_own or code.isdigit() else None

    headers = listed(names.of_column(*source)[:2][-1] for source in sources[:FEW])
    column = Text(zh=headers.zh or driver.detail, en=driver.detail.replace("_", " "))
    changes = dossier.session.rows(
        f"select was, now from {lines} where detail = {literal(driver.detail)} and was <> now "
        f"group by all order by sum(abs(moved)) desc, 1, 2 limit {FEW + 1}"
    )
    pairs = [(named(was), named(now)) for was, now in changes]
    said = [joined(pair, " → ") for pair in pairs if all(pair)]
    about = {"column": column, "rows": rows}
    if said:
        more = ["…"] if len(changes) > len(said[:FEW]) else []
        return tr("{column} changed in {rows} ({changes})", changes=listed([*said[:FEW], *more]), **about)
    if changes or not driver.direction:
        return tr("{column} changed in {rows}", **about)
    return (
        tr("{column} rose in {rows}", **about) if driver.direction == "up" else tr("{column} fell in {rows}", **about)
    )


def _slices(dossier: Dossier, earlier: FilingRecords, driver: Driver, lead: Outlier, moves: str) -> list[Slice]:
    """A formula's rows are sliced by the first of its parts that holds rows of that table."""
    with suppress(Refused):
        for part in Sums.of(earlier).addends(as_numbered_in(earlier, dossier.run, lead.cell)).cells:
            for now, then, _ in dossier.events.terms(earlier, part) if rule_of(earlier, part).measure else ():
                if now.facts.table_of(now.rule).table == driver.subject:
                    return [one for one in telling_slices(now, then, moves) if driver.detail not in one]
    return []


def _caption(run: FilingRecords, outlier: Outlier) -> CellCaption:
    return CellCaption(run.forms[outlier.cell.form], outlier.cell)


def _exact(run: FilingRecords, outlier: Outlier, filed: Fraction) -> Fraction:
    return filed / run.forms[outlier.cell.form].in_filed_unit(outlier.cell, Fraction(1))
