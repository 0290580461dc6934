"""Lists the source rows behind a cell, through its formulas and into other forms."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from bythebook.compute.figures import Figures, Origin
from bythebook.core import Cell, Number, Refused, exactly, plain
from bythebook.engine.engine import identifier, literal
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.tables.branch_rows import codes_in
from bythebook.filing.trace.addends import Addends
from bythebook.filing.trace.drilldown import Drill, corrected_keys, rule_of
from bythebook.lineage.rows import FactRows
from bythebook.rulebook.grid.cell_rules import CellRule

ADJUSTMENT, FORMULA, EARLIER, CONSTANT = NO_ROW = ("(adjustment)", "(formula)", "(earlier figure)", "(constant)")
"""A line that is no source row has one of these in place of a key."""
ACROSS = "(across branches)"
"""In place of a branch, this marks what a cell has beyond the branches' own figures, as where they are netted."""
_OFTEN = 3
"""A fact that so many cells read is stored, since its models are costly to run."""

Line = tuple[str, ...]


class Rows:
    """The lines behind a cell: one for each source row, or for each group. `part` is the cell that a line is in."""

    def __init__(
        self, drill: Drill, run: FilingRecords, cell: Cell, sums: Mapping[Cell, Addends], by: Sequence[str]
    ) -> None:
        """`sums` are the cell itself, or those behind it if it is no sum. Each line then says which it `adds_to`."""
        self._drill, self._run, self._sums, self._by = drill, run, sums, list(by)
        self._is_one_sum = list(sums) == [cell]
        by_row = "source_key", "contribution", "part", "table", "corrected_by"
        header = (*by, "rows", "contribution", "part") if by else by_row
        self.header = header if self._is_one_sum else (*header, "adds_to")
        self._computed, self._adjusted = run.record(Step.COMPUTE, Figures).by_cell(), run.figures.exact()
        self._moves = {move.cell: move for move in run.figures.moves}
        self._corrected = {name: corrected_keys(run, name) for name, one in run.snapshot.tables.items() if one.fates}
        rules = measured_parts(run, sums)
        self._require_columns(rules)
        filled = cells_with_rows(run)
        rules = [rule for rule in rules if rule.cell in filled]
        store_shared_facts(drill, run, rules)
        self._queries = {rule.cell: self._verified(rule) for rule in rules}

    def __iter__(self) -> Iterator[Line]:
        for total, addends in self._sums.items():
            suffix = () if self._is_one_sum else (str(total),)
            yield from (line + suffix for line in self._of_sum(total, addends))

    def _of_sum(self, total: Cell, addends: Addends) -> Iterator[Line]:
        for part, weight in addends.cells.items():
            if rule_of(self._run, part).formula:
                yield self._no_row(FORMULA, self._adjusted[part], weight, part)
                continue
            yield from self._of_part(part, weight)
            if (move := self._moves.get(part)) and move.adjustment:
                yield self._no_row(ADJUSTMENT, move.adjustment, weight, part, " ".join(move.proposals))
        for earlier, weight in addends.earlier.items():
            yield self._no_row(EARLIER, self._run.formulas.earlier[earlier], weight, earlier)
        if addends.constant:
            yield self._no_row(CONSTANT, addends.constant, Fraction(1), total)

    def _no_row(self, key: str, amount: Number | None, weight: Fraction, part: object, proposals: str = "") -> Line:
        if self._by:
            return *(key for _ in self._by), "", _times(amount, weight), str(part)
        return key, _times(amount, weight), str(part), "", proposals

    def _of_part(self, part: Cell, weight: Fraction) -> Iterator[Line]:
        if part not in self._queries:
            return
        name, is_number = str(part), rule_of(self._run, part).kind.is_number
        for *keys, amount in self._drill.session.stream(self._queries[part]):
            contribution = _times(amount if is_number else None, weight)
            if self._by:
                yield *("" if key is None else str(key) for key in keys), contribution, name
            else:
                table, key = keys
                yield key, contribution, name, table, self._corrected.get(table, {}).get(key, "")

    def _require_columns(self, rules: Sequence[CellRule]) -> None:
        """The parts may be of several tables. One that lacks a column is blank in it, but some part must have it."""
        for name in self._by if rules else ():
            tables = ((self._facts(rule), own) for rule in rules for own in self._facts(rule).by_table(rule))
            if not any(facts.has(own, name) or self._summed_by(own) == name for facts, own in tables):
                raise self._facts(rules[0]).no_column(rules[0], name)

    def _verified(self, rule: CellRule) -> str:
        """The rows come by another way than the figure did, so they are shown only if they add up to it."""
        facts, session, computed = self._facts(rule), self._drill.session, self._computed[rule.cell]
        query = " union all ".join(self._listing(own) for own in facts.by_table(rule))
        if self._by:
            names = ", ".join(map(identifier, self._by))
            fields = f"{names}, count(*) as rows, sum(contribution) as contribution"
            query = f"select {fields} from ({query}) group by {names}"
        table = session.keep(query)
        [(total,)] = session.rows(f"select coalesce(sum(contribution), 0) from {table}")
        expected = computed.exact if rule.kind.is_number else computed.source_rows
        if total != expected:
            about = {"part": rule.cell, "total": total, "run": self._run.id, "computed": expected}
            raise Refused("The rows of {part} add up to {total}, but {run} computed {computed}.", **about)
        return f"select * from {table} order by all"

    def _listing(self, rule: CellRule) -> str:
        """A summed table's facts know no branch, so they are made once for each, and what is left over is shown."""
        whole, column = self._facts(rule).listing(rule, self._by), self._summed_by(rule)
        if column not in self._by or (rule.measure and rule.measure.function != "sum"):
            return whole
        table = self._run.snapshot.tables[self._facts(rule).table_of(rule).table]
        codes = self._run.snapshot.branches or sorted(codes_in(self._drill.session, self._run, table))

        def named(code: str) -> str:
            return ", ".join(f"{literal(code)} as {identifier(n)}" if n == column else identifier(n) for n in self._by)

        facts = {code: self._drill.facts(self._run, rule.cell.form, branches=(code,)) for code in codes}
        own = (
            f"select {named(code)}, contribution from ({one.listing(rule, self._by)})" for code, one in facts.items()
        )
        parts = self._drill.session.keep(" union all ".join(own))
        fields, others = named(ACROSS), "".join(f", {identifier(name)}" for name in self._by if name != column)
        both = f"select contribution{others} from ({whole}) union all select -contribution{others} from {parts}"
        rest = f"select {fields}, sum(contribution) as contribution from ({both})"
        grouped = f" group by {others.removeprefix(', ')}" if others else ""
        return f"select * from {parts} union all select * from ({rest}{grouped}) where contribution <> 0"

    def _summed_by(self, rule: CellRule) -> str | None:
        """The branch column, if the cell's rows are of a table that came by branch and was summed."""
        table = self._run.snapshot.tables[self._facts(rule).table_of(rule).table]
        return table.branch if table.is_summed and not self._facts(rule).tables_in(rule) else None

    def _facts(self, rule: CellRule) -> FactRows:
        return self._drill.facts(self._run, rule.cell.form)


def measured_parts(run: FilingRecords, sums: Mapping[Cell, Addends]) -> list[CellRule]:
    parts = dict.fromkeys(part for addends in sums.values() for part in addends.cells)
    return [rule for part in parts if (rule := rule_of(run, part)).measure]


def cells_with_rows(run: FilingRecords) -> set[Cell]:
    """The measured cells that the run found rows for. The others need no query."""
    figures = run.record(Step.COMPUTE, Figures).figures
    return {one.cell for one in figures if one.origin is Origin.ROWS and (one.source_rows or one.exact)}


def store_shared_facts(drill: Drill, run: FilingRecords, rules: Sequence[CellRule]) -> None:
    readers = Counter((rule.cell.form, rule.measure.fact) for rule in rules if rule.measure)
    for (form, fact), count in readers.items():
        if count >= _OFTEN:
            drill.facts(run, form).store(fact)


def _times(amount: Number | int | None, weight: Fraction) -> str:
    if amount is None:
        return ""
    if weight != 1 or isinstance(amount, Fraction):
        amount = exactly(Fraction(amount) * weight, 2)
    whole, _, places = plain(Decimal(amount) if isinstance(amount, int) else amount).partition(".")
    return f"{whole}.{places.rstrip('0').ljust(2, '0')}" if places else whole
