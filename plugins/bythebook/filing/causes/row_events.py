"""What happened to each source row that moved a measured cell.

Both periods are read under the earlier one's rules, so that a changed rule is never put down to a row.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from bythebook.core import Cell
from bythebook.engine.engine import literal
from bythebook.filing.causes.drivers import DriverKind
from bythebook.filing.diagnosis.sides import Term
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.trace.drilldown import Drill, rule_of
from bythebook.filing.trace.graphs import origins
from bythebook.lineage.models import models_of
from bythebook.rulebook.grid.cell_rules import CellRule

LEAP = 50
"""A row whose amount has changed so many times over may be in the wrong unit, though it has also been paid down."""


class RowEvents:
    BLANK = (
        "''::varchar as source, ''::varchar as source_key, ''::varchar as kind, ''::varchar as detail, "
        "''::varchar as direction, ''::varchar as was, ''::varchar as now, 0::decimal(38, 10) as moved"
    )
    """These are the columns of a table of events. `was` and `now` are the values that reclassified the row."""

    def __init__(self, drill: Drill, run: FilingRecords) -> None:
        self._drill, self._run, self._tables = drill, run, run.snapshot.tables
        self._kept: dict[tuple[str, Cell], str] = {}
        self.origins: dict[tuple[str, str], list[tuple[str, str]]] = {}
        """By table and tested column, these are the source columns that it is made from."""
        self.coded: set[tuple[str, str]] = set()
        """These tested columns are a table's own codes."""

    def restated(self, earlier: FilingRecords, cell: Cell, otherwise: Fraction) -> Fraction:
        """What today's rows give for a cell of the earlier run, if it was measured then."""
        if (rule := rule_of(earlier, cell)).measure is None:
            return otherwise
        facts = self._drill.facts(self._run, cell.form, rules_of=earlier)
        facts.store(rule.measure.fact)
        return Fraction(facts.values([rule])[0] or 0)

    def of(self, earlier: FilingRecords, cell: Cell) -> str:
        """Returns the name of a table of events. The cell is as the earlier run numbered it."""
        if (key := (earlier.id, cell)) not in self._kept:
            queries = (self._query(earlier, *terms) for terms in self.terms(earlier, cell))
            self._kept[key] = self._drill.session.keep(" union all ".join(queries))
        return self._kept[key]

    def terms(self, earlier: FilingRecords, cell: Cell) -> Iterator[tuple[Term, Term, Term]]:
        """For each table beneath the cell: today's rows, the earlier ones, and those at today's exchange rates."""
        rule, drill, run = rule_of(earlier, cell), self._drill, self._run
        assert rule.measure
        now, then = drill.facts(run, cell.form, rules_of=earlier), drill.facts(earlier, cell.form)
        revalued = drill.facts(earlier, cell.form, rates_of=run)
        for facts in (now, then, revalued):
            facts.store(rule.measure.fact)
        tables = sorted({*now.tables_in(rule), *then.tables_in(rule)})
        for own in [now.narrowed(rule, table) for table in tables] or [rule]:
            yield Term(Fraction(1), now, own), Term(Fraction(1), then, own), Term(Fraction(1), revalued, own)

    def _query(self, earlier: FilingRecords, now: Term, then: Term, revalued: Term) -> str:
        rule, table = now.rule, now.facts.table_of(now.rule).table
        assert rule.measure
        summed = replace(rule, measure=replace(rule.measure, function="sum"))
        cases = "".join(self._reclassifications(earlier, rule, table))
        return f"""(
            with moves as materialized ({_of_counts(now, then) if now.counts else _of_sums(now, then, revalued)}),
            told as (
                select source_key, moved, case
                    when is_by_rate then {_event(DriverKind.REVALUED)}
                    when known_then.source_key is null then {_event(DriverKind.NEW)}
                    when known_now.source_key is null then {_event(DriverKind.GONE)}
                    when fact_then.source_key is null then {_event(DriverKind.ENTERED)}
                    when fact_now.source_key is null then {_event(DriverKind.LEFT)}
                    {cases}
                    when closing = 0 then {_event(DriverKind.GONE)}
                    when opening = 0 then {_event(DriverKind.ROSE)}
                    when sign(closing) <> sign(opening) or abs(closing) >= abs(opening) * {LEAP}
                        or abs(opening) >= abs(closing) * {LEAP} then {_event(DriverKind.LEAPT)}
                    when abs(closing) > abs(opening) then {_event(DriverKind.ROSE)}
                    else {_event(DriverKind.FELL)}
                end as event
                from moves
                left join ({now.facts.known(summed)}) as known_now using (source_key)
                left join ({then.facts.known(summed)}) as known_then using (source_key)
                left join ({now.facts.tested(rule)}) as fact_now using (source_key)
                left join ({then.facts.tested(rule)}) as fact_then using (source_key)
            )
            select
                {literal(table)} as source, source_key, event[1] as kind, event[2] as detail, event[3] as direction,
                event[4] as was, event[5] as now, moved
            from told
        )"""

    def _reclassifications(self, earlier: FilingRecords, rule: CellRule, table: str) -> Iterator[str]:
        """A case for each test that a row may have begun or ceased to pass. Codes run in their contract's order."""
        assert rule.measure
        models = models_of(earlier.computes[rule.cell.form])
        types = models.models[models.facts[rule.measure.fact].relation].types
        for n, test in enumerate(rule.row_filter + rule.column_filter):
            kind, was, now = types[test.column], f"fact_then.value_{n}", f"fact_now.value_{n}"
            if kind.startswith("decimal") and test.values == ("0",):
                # That a row has any amount at all is no class of it.
                continue
            ends = (end.partition(".") for end in sorted(origins(models, rule, test.column)))
            made_from = [(name, column) for name, _, column in ends if name in self._tables]
            own = [(name, column) for name, column in made_from if column == test.column]
            self.origins[table, test.column] = own[:1] or made_from
            codes = self._tables[own[0][0]].contract.columns[test.column].codes if own else ()
            if codes:
                self.coded.add((table, test.column))
            if codes or kind == "boolean":
                order = f"[{', '.join(map(literal, codes or ('false', 'true')))}]"
                direction = _direction(f"list_position({order}, {now}) > list_position({order}, {was})")
            elif kind.startswith("decimal") or "int" in kind:
                direction, was, now = _direction(f"{now}::{kind} > {was}::{kind}"), "''", "''"
            else:
                direction = "''"
            event = f"['{DriverKind.RECLASSIFIED}', {literal(test.column)}, {direction}, {was}, {now}]"
            yield f" when fact_now.passes_{n} is distinct from fact_then.passes_{n} then {event}"


def _of_sums(now: Term, then: Term, revalued: Term) -> str:
    """A row that has stayed moves twice: with the exchange rate, and then by itself."""

    def keyed(term: Term) -> str:
        return f"(select source_key, sum(measured) as amount from ({term.facts.lines(term.rule)}) group by 1)"

    amounts = f"""
        select
            source_key,
            coalesce(now.amount, 0) as closing,
            coalesce(was.amount, 0) as first,
            coalesce(case when now.amount <> 0 and was.amount <> 0 then again.amount end, was.amount, 0) as opening
        from {keyed(now)} as now
        full join {keyed(then)} as was using (source_key)
        left join {keyed(revalued)} as again using (source_key)
    """
    return f"""
        select source_key, closing, opening, is_by_rate, if(is_by_rate, opening - first, closing - opening) as moved
        from ({amounts}) cross join (values (true), (false)) as steps (is_by_rate)
        where moved <> 0
    """


def _of_counts(now: Term, then: Term) -> str:
    """What has come into a count, or left it, is put down to one of its rows."""

    def keyed(term: Term) -> str:
        return f"(select measured, min(source_key) as own from ({term.facts.lines(term.rule)}) group by 1)"

    return f"""
        select
            coalesce(now.own, was.own) as source_key,
            (now.own is not null)::integer as closing,
            1 - closing as opening,
            false as is_by_rate,
            closing - opening as moved
        from {keyed(now)} as now full join {keyed(then)} as was using (measured)
        where now.own is null or was.own is null
    """


def _event(kind: DriverKind) -> str:
    return f"['{kind}', '', '', '', '']"


def _direction(has_risen: str) -> str:
    return f"case when {has_risen} then 'up' else 'down' end"
