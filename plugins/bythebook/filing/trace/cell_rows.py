"""Lists the source rows behind a cell, through its formulas and into other forms."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from bythebook.compute.figures import Figures, Origin
from bythebook.core import Cell, Number, Refused, exactly, plain
from bythebook.engine.engine import identifier, literal
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.tables.branch_rows import codes_in
from bythebook.filing.trace.drilldown import Drill, corrected_keys, rule_of
from bythebook.filing.trace.figures import RowSum, TracedFigure, earlier_figure
from bythebook.lineage.rows import FactRows
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.grid.cell_rules import CellRule

ADJUSTMENT, FORMULA, EARLIER, CONSTANT = NO_ROW = ("(adjustment)", "(formula)", "(earlier figure)", "(constant)")
"""A line that is no source row has one of these in place of a key."""
ACROSS = "(across branches)"
"""In place of a branch, this marks what a cell has beyond the branches' own figures, as where they are netted."""
LACKING = "(not in {})"
"""In a movement, this stands for a column that a row's table lacks."""
_OFTEN = 3
"""A fact that so many cells read is stored, since its models are costly to run."""

Line = tuple[str, ...]


class Rows:
    """The lines behind a figure: one for each source row, or for each group. `part` is the cell that a line is in."""

    def __init__(self, drill: Drill, figure: TracedFigure, by: Sequence[str]) -> None:
        """Where the figure is no sum, each line says which sum it `adds_to`, and which `side` of a ratio that is."""
        self._drill, self._figure, self._run, self._by = drill, figure, figure.run, list(by)
        by_row = "source_key", "contribution", "part", "table", "corrected_by"
        header = (*by, "rows", "contribution", "part") if by else by_row
        self.header = header if figure.is_sum else (*header, "adds_to", "side")
        self._corrected = corrections_of(self._run)
        parts = PartRows(drill, self._run, figure.measured)
        require_columns([parts], by)
        self._queries = {rule.cell: self._query(parts.verified(rule, by)) for rule in parts.filled}

    def __iter__(self) -> Iterator[Line]:
        return (line for one in self._figure.sums for line in self.of_sum(one))

    def of_sum(self, total: RowSum) -> Iterator[Line]:
        suffix = () if self._figure.is_sum else (str(total.expression), total.side)
        for part, weight in total.addends.cells.items():
            yield from (line + suffix for line in self._of_part(part, weight))
        for key, amount, name, proposals in beside_rows(self._run, total):
            if self._by:
                yield *(key for _ in self._by), "", _written(amount), name, *suffix
            else:
                yield key, _written(amount), name, "", proposals, *suffix

    def _query(self, table: str) -> str:
        if not self._by:
            return f"select row_table, row_key, contribution from {table} order by all"
        names = ", ".join(map(identifier, self._by))
        return f"select {names}, count(*), sum(contribution) from {table} group by {names} order by all"

    def _of_part(self, part: Cell, weight: Fraction) -> Iterator[Line]:
        if part not in self._queries:
            return
        name, is_number = str(part), rule_of(self._run, part).kind.is_number
        for *keys, amount in self._drill.session.stream(self._queries[part]):
            contribution = _written(amount if weight == 1 else Fraction(amount) * weight) if is_number else ""
            if self._by:
                yield *("" if key is None else str(key) for key in keys), contribution, name
            else:
                table, key = keys
                yield key, contribution, name, table, self._corrected.get(table, {}).get(key, "")


class PartRows:
    """The rows of some measured cells of one run."""

    def __init__(self, drill: Drill, run: FilingRecords, rules: Sequence[CellRule]) -> None:
        self._drill, self._run, self._snapshot, self.rules = drill, run, run.snapshot, rules
        self._computed, filled = run.record(Step.COMPUTE, Figures).by_cell(), cells_with_rows(run)
        self.filled = [rule for rule in rules if rule.cell in filled]
        store_shared_facts(drill, run, self.filled)

    def facts(self, rule: CellRule) -> FactRows:
        return self._drill.facts(self._run, rule.cell.form)

    def by_table(self, rules: Sequence[CellRule]) -> Iterator[CellRule]:
        return (own for rule in rules for own in self.facts(rule).by_table(rule))

    def has(self, own: CellRule, column: str) -> bool:
        return self.facts(own).has(own, column) or self._summed_by(own) == column

    def verified(self, rule: CellRule, by: Sequence[str]) -> str:
        """A table of the cell's rows, as `FactRows.listing` has them."""
        session = self._drill.session
        table = session.keep(" union all ".join(self._listing(own, by) for own in self.by_table([rule])))
        [(total,)] = session.rows(f"select coalesce(sum(contribution), 0) from {table}")
        self._require_total(rule, total)
        return table

    def verified_together(self, rules: Sequence[CellRule], by: Sequence[str]) -> str:
        """One table of those cells' rows, where `row_part` is a cell's place among them. A ratio may read hundreds."""
        session = self._drill.session
        table = session.keep(" union all ".join(self._marked(group, by) for group in self._groups(rules, by)))
        totals = dict(session.rows(f"select row_part, coalesce(sum(contribution), 0) from {table} group by row_part"))
        for place, rule in enumerate(rules):
            self._require_total(rule, totals.get(place, 0))
        return table

    def _require_total(self, rule: CellRule, total: Decimal | int) -> None:
        """The rows come by another way than the figure did, so they are given only if they add up to it."""
        computed = self._computed[rule.cell]
        expected = computed.exact if rule.kind.is_number else computed.source_rows
        if total != expected:
            about = {"part": rule.cell, "total": total, "run": self._run.id, "computed": expected}
            raise Refused("The rows of {part} add up to {total}, but {run} computed {computed}.", **about)

    def _groups(self, rules: Sequence[CellRule], by: Sequence[str]) -> list[dict[int, CellRule]]:
        """Those that one pass can list, each by its place."""
        groups: dict[Hashable, dict[int, CellRule]] = {}
        for place, rule in enumerate(rules):
            for own in self.by_table([rule]):
                facts, is_sum = self.facts(own), own.measure and own.measure.function == "sum"
                alone = None if is_sum and self._summed_by(own) not in by else place
                key = facts, own.measure, facts.table_of(own).table, alone
                groups.setdefault(key, {})[place] = own
        return list(groups.values())

    def _marked(self, group: Mapping[int, CellRule], by: Sequence[str]) -> str:
        """Tells a column that the rows' table lacks from one that is blank."""
        (place, own), *others = group.items()
        lacking = literal(LACKING.format(own_name(self.facts(own).table_of(own).table)))
        values = (f"coalesce({identifier(name)}, '')" if self.has(own, name) else lacking for name in by)
        fields = "".join(f"{value} as {identifier(name)}, " for value, name in zip(values, by, strict=True))
        part = "cast(row_part as integer)" if others else place
        lines = self.facts(own).listing_together(group, by) if others else self._listing(own, by)
        return f"select row_table, row_key, {fields}contribution, {part} as row_part from ({lines})"

    def _listing(self, rule: CellRule, by: Sequence[str]) -> str:
        """A summed table's facts know no branch, so they are made once for each, and what is left over is shown."""
        whole, column = self.facts(rule).listing(rule, by), self._summed_by(rule)
        if column not in by or (rule.measure and rule.measure.function != "sum"):
            return whole
        table = self._snapshot.tables[self.facts(rule).table_of(rule).table]
        codes = self._snapshot.branches or sorted(codes_in(self._drill.session, self._run, table))
        names = ["row_table", "row_key", *by]

        def named(code: str) -> str:
            return ", ".join(f"{literal(code)} as {identifier(n)}" if n == column else identifier(n) for n in names)

        facts = {code: self._drill.facts(self._run, rule.cell.form, branches=(code,)) for code in codes}
        own = (f"select {named(code)}, contribution from ({one.listing(rule, by)})" for code, one in facts.items())
        parts = self._drill.session.keep(" union all ".join(own))
        others = ", ".join(identifier(name) for name in names if name != column)
        both = f"select contribution, {others} from ({whole}) union all select -contribution, {others} from {parts}"
        rest = f"select {named(ACROSS)}, sum(contribution) as contribution from ({both}) group by {others}"
        return f"select * from {parts} union all select * from ({rest}) where contribution <> 0"

    def _summed_by(self, rule: CellRule) -> str | None:
        """The branch column, if the cell's rows are of a table that came by branch and was summed."""
        table = self._snapshot.tables[self.facts(rule).table_of(rule).table]
        return table.branch if table.is_summed and not self.facts(rule).tables_in(rule) else None


def require_columns(parts: Sequence[PartRows], columns: Iterable[str]) -> None:
    """The parts may be of several tables. One may lack a column, but some part must have it."""
    measured = [one for one in parts if one.rules]
    for name in columns if measured else ():
        if not any(one.has(own, name) for one in measured for own in one.by_table(one.rules)):
            rule = measured[0].rules[0]
            raise measured[0].facts(rule).no_column(rule, name)


def beside_rows(run: FilingRecords, total: RowSum) -> Iterator[tuple[str, Fraction | None, str, str]]:
    """What a sum holds beyond its source rows: each mark, with its amount, its part and any proposals."""
    exact, moves = run.figures.exact(), {move.cell: move for move in run.figures.moves}
    for part, weight in total.addends.cells.items():
        if rule_of(run, part).formula:
            yield FORMULA, _times(exact[part], weight), str(part), ""
        elif (move := moves.get(part)) and move.adjustment:
            yield ADJUSTMENT, _times(move.adjustment, weight), str(part), " ".join(move.proposals)
    for earlier, weight in total.addends.earlier.items():
        yield EARLIER, _times(earlier_figure(run, earlier), weight), str(earlier), ""
    if total.addends.constant:
        yield CONSTANT, total.addends.constant, str(total.expression), ""


def corrections_of(run: FilingRecords) -> dict[str, Mapping[str, str]]:
    """By table and key, the proposals that changed a row."""
    return {name: corrected_keys(run, name) for name, table in run.snapshot.tables.items() if table.fates}


def cells_with_rows(run: FilingRecords) -> set[Cell]:
    """The measured cells that the run found rows for. The others need no query."""
    figures = run.record(Step.COMPUTE, Figures).figures
    return {one.cell for one in figures if one.origin is Origin.ROWS and (one.source_rows or one.exact)}


def store_shared_facts(drill: Drill, run: FilingRecords, rules: Sequence[CellRule]) -> None:
    readers = Counter((rule.cell.form, rule.measure.fact) for rule in rules if rule.measure)
    for (form, fact), count in readers.items():
        if count >= _OFTEN:
            drill.facts(run, form).store(fact)


def _times(amount: Number | None, weight: Fraction) -> Fraction | None:
    return None if amount is None else Fraction(amount) * weight


def _written(amount: Number | int | None) -> str:
    if isinstance(amount, Fraction):
        amount = exactly(amount, 2)
    whole, _, places = plain(Decimal(amount) if isinstance(amount, int) else amount).partition(".")
    return f"{whole}.{places.rstrip('0').ljust(2, '0')}" if places else whole
