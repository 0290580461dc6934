"""Raises one query for each cause, with the cells that it has moved beneath it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from bythebook.checks.variance import ODDITY_NAMES, TRACED, VARIANCE, Oddity, Outlier
from bythebook.core import MAX_ROWS, Cell, Finding, Refused, Severity, Text, digest, half_up, tr
from bythebook.filing.causes.drivers import Driver, DriverKind
from bythebook.filing.causes.evidence import CellEvidence, Dossier
from bythebook.filing.causes.grouping import Claims
from bythebook.filing.causes.untraced import Untraced, by_row
from bythebook.filing.causes.wording import Account, of_figures, of_rows, of_rules
from bythebook.filing.context import FilingContext
from bythebook.filing.diagnosis.records import Diagnosis
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.trace.drilldown import Drill, rule_of
from bythebook.rulebook.grid.cell_rules import CellKind

MAX_TRACED = 400
"""So many cells are split into rows, the largest first, since each costs a few passes over its fact."""

Shares = dict[Cell, Fraction | None]
"""A driver's cells, each with what it moved them by in the filed unit, where that is known."""


def queries_by_cause(
    context: FilingContext, outliers: Sequence[Outlier], others: Sequence[Finding]
) -> tuple[list[Finding], tuple[Diagnosis, ...]]:
    """An indicator's query, among the `others`, shares the diagnosis of the one cause that has moved it."""
    if not outliers:
        return [], ()
    with context.session(locally=True) as session:
        inquiry = Inquiry(Dossier(Drill(session), context.run), outliers)
        found = [pair for driver, shares in inquiry.groups().items() for pair in inquiry.queries(driver, shares)]
    found.sort(key=lambda pair: -len(pair[0].cells))
    watched = {str(one.cell) for one in outliers if one.oddity is Oddity.INDICATOR}
    causes = {query.id: cause for query, cause in found}
    for other in (other for other in others if other.rule == "indicator-move"):
        behind = [query.id for query, _ in found if watched.intersection(other.cells, query.cells)]
        if len(behind) == 1:
            cause = causes[behind[0]]
            causes[behind[0]] = cause.model_copy(update={"findings": (*cause.findings, other.id)})
    return [query for query, _ in found], tuple(causes.values())


def queries_by_row(outliers: Sequence[Outlier]) -> list[Finding]:
    """The bare queries that the skill's first version raised."""
    groups = defaultdict(list)
    for cell, driver in by_row(outliers, lambda _: True).items():
        groups[driver].append(cell)
    return [_query(driver, ODDITY_NAMES[Oddity(driver.detail)], cells) for driver, cells in groups.items()]


class Inquiry:
    def __init__(self, dossier: Dossier, outliers: Sequence[Outlier]) -> None:
        self._dossier, self._run = dossier, dossier.run
        # A large cell claims its rows first, so that the small ones within it find their cause already named.
        ranked = sorted(outliers, key=lambda one: (one.is_slight, *self._rank(one.cell, one.excess)))
        self._odd = {one.cell: one for one in ranked}
        self._evidence: dict[Cell, CellEvidence] = {}
        self._obstacles: dict[Cell, Text] = {}
        for one in ranked[:MAX_TRACED]:
            try:
                self._evidence[one.cell] = dossier.add(one)
            except Refused as refusal:
                self._obstacles[one.cell] = refusal.text
        self._claims = Claims(dossier, _material(self._run))

    def groups(self) -> dict[Driver, Shares]:
        found: dict[Driver, Shares] = defaultdict(dict)
        traced = {}
        for cell, evidence in self._evidence.items():
            outlier = self._odd[cell]
            drivers = self._claims.drivers_of(outlier, evidence.amounts)
            for driver, share in drivers.items():
                found[driver][cell] = share
            if drivers and outlier.is_explained_by(sum(drivers.values(), Fraction(0))):
                traced[cell] = list(drivers)
        untraced = Untraced(self._run, list(self._odd.values()), traced)
        for cell in (cell for cell in self._odd if cell not in traced):
            for driver in untraced.drivers_of(cell):
                found[driver].setdefault(cell, None)
        return found

    def queries(self, driver: Driver, shares: Shares) -> Iterator[tuple[Finding, Diagnosis]]:
        """Each team is asked about its own forms. The driver's place may name another's, so it is then hashed."""
        by_team = defaultdict(list)
        for cell in sorted(shares, key=lambda cell: self._precedence(driver, cell, shares[cell])):
            by_team[self._run.plan.teams.get(cell.form)].append(cell)
        for cells in by_team.values():
            account = self._account(driver, cells, shares[cells[0]])
            rows = [_row(self._run, self._odd[cell], shares[cell]) for cell in cells[:MAX_ROWS]]
            query = _query(driver, account.message, cells, rows)
            if len(by_team) > 1:
                place = f"{min(cell.form for cell in cells)}/{digest(driver.place)[:8]}"
                query = query.model_copy(update={"place": place})
            yield query, account.diagnosis.model_copy(update={"findings": (query.id,)})

    def _account(self, driver: Driver, cells: Sequence[Cell], share: Fraction | None) -> Account:
        lead = self._odd[cells[0]]
        if share is None:
            return of_figures(self._run, lead, self._obstacles.get(lead.cell))
        earlier = self._evidence[lead.cell].earlier
        if driver.kind in (DriverKind.RULE, DriverKind.ADJUSTED):
            return of_rules(self._run, earlier, driver, lead, share)
        alike = [cell for cell in cells if rule_of(self._run, cell).kind is rule_of(self._run, lead.cell).kind]
        return of_rows(self._dossier, earlier, driver, self._claims.lines_of(driver, alike), lead, share)

    def _precedence(self, driver: Driver, cell: Cell, share: Fraction | None) -> tuple[object, ...]:
        """The lead is an indicator's cell if the driver has moved one, or else the cell that it moved most."""
        outlier = self._odd[cell]
        is_own = (
            driver.subject == f"{cell.form}[{cell.row}]" if driver.kind is DriverKind.UNTRACED else share is not None
        )
        return not is_own, outlier.oddity is not Oddity.INDICATOR, self._rank(cell, share or outlier.excess)

    def _rank(self, cell: Cell, amount: Fraction) -> tuple[bool, Fraction]:
        """Amounts of money come before counts, and the largest first."""
        form = self._run.forms[cell.form]
        return rule_of(self._run, cell).kind is not CellKind.AMOUNT, -abs(amount) / form.in_filed_unit(
            cell, Fraction(1)
        )


def _material(run: FilingRecords) -> Fraction:
    """The policy's share of the run's largest balance, which is its total assets where it files them."""
    _, call = run.invocations(Step.COMPARE, VARIANCE)[0]
    rules = ((rule_of(run, cell), exact) for cell, exact in run.figures.exact().items() if exact)
    balances = (abs(Fraction(exact)) for rule, exact in rules if rule.kind is CellKind.AMOUNT and not rule.accrues)
    return max(balances, default=Fraction(0)) * Fraction(call.bands.materiality)


def _query(driver: Driver, message: Text, cells: Sequence[Cell], rows: Sequence[Mapping[str, str]] = ()) -> Finding:
    return Finding(
        severity=Severity.QUERY,
        rule=driver.detail if driver.kind is DriverKind.UNTRACED else TRACED,
        place=driver.place,
        message=message,
        next_step=_NEXT_STEPS.get(driver.kind, _CORRECT_OR_EXPLAIN),
        cells=tuple(map(str, cells)),
        rows=tuple(map(dict, rows)),
        count=len(cells),
    )


_CORRECT_OR_EXPLAIN = tr("If the data is wrong, correct it. Otherwise give the reason with `bythebook explain`.")
_NEXT_STEPS = dict.fromkeys(
    (DriverKind.RULE, DriverKind.ADJUSTED), tr("Give the reason with `bythebook explain` before sign-off.")
)


def _row(run: FilingRecords, outlier: Outlier, share: Fraction | None) -> dict[str, str]:
    def written(figure: Fraction) -> str:
        return f"{half_up(figure, places):f}"

    places, filed = run.forms[outlier.cell.form].places(outlier.cell), run.filed[outlier.cell]
    now, earlier = Fraction(filed or outlier.now), Fraction(outlier.earlier)
    has_band = outlier.oddity in (Oddity.BAND, Oddity.INDICATOR)
    return {
        "cell": str(outlier.cell),
        "now": written(now),
        "earlier": written(earlier),
        "in": str(outlier.against),
        "change": written(now - earlier),
        "share": "" if share is None else written(share),
        "band": f"{written(Fraction(outlier.low))} to {written(Fraction(outlier.high))}" if has_band else "",
        "why": outlier.oddity.value,
    }
