"""The source rows behind a cell, from a skill's compiled models laid over a snapshot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from bythebook.core import Cell, Period, Refused, listed
from bythebook.engine.engine import DBT_PREFIX, Session, Source, identifier, literal
from bythebook.engine.one_row import OneRow
from bythebook.lineage.graph import ColumnRef
from bythebook.lineage.models import SOURCE_KEY, SOURCE_TABLE, CompiledModels, Grain, ends_of
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.filters import Condition
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellRule, Measure
from bythebook.rulebook.tables import ColumnType, Table

MOST_RECORDS = 50


class FactRows:
    """A fact that unites several tables knows a row's table only for a rule that `by_table` has narrowed to one."""

    def __init__(
        self,
        session: Session,
        models: CompiledModels,
        period: Period,
        sources: Mapping[str, Source],
        tables: Mapping[str, Table],
        constants: Mapping[str, OneRow] | None = None,
    ) -> None:
        self.session = session
        self._models = models
        self._period = period
        self._sources = sources
        self._tables = tables
        self._stored: dict[str, str] = {}
        self._united: dict[str, list[str]] = {}
        self._schema = schema = session.new_name()
        session.add_schema(schema, period, {**sources, **(constants or {})})
        self._unmade = dict(models.models)

    def relation(self, name: str) -> str:
        """A model's view is made when it is first asked for, after those that it reads."""
        if model := self._unmade.pop(name, None):
            for other in [other for other in self._unmade if DBT_PREFIX + identifier(other) in model.sql]:
                self.relation(other)
            self.session.add_model(self._schema, name, model.sql)
        return self._stored.get(name) or f"{self._schema}.{identifier(name)}"

    def store(self, fact: str) -> None:
        """Runs the fact's models once, for the many queries that are to come."""
        name = self._models.facts[fact].relation
        if name not in self._stored:
            self._stored[name] = self.session.keep(f"select * from {self.relation(name)}")

    def by_table(self, rule: CellRule) -> list[CellRule]:
        """The rule, narrowed to each table that its fact unites. A count stays whole: a value may be in several."""
        return [self.narrowed(rule, table) for table in self.tables_in(rule)] or [rule]

    def narrowed(self, rule: CellRule, table: str) -> CellRule:
        if not self._is_mixed(rule):
            return rule
        return replace(rule, column_filter=(*rule.column_filter, Condition(SOURCE_TABLE, "in", (table,))))

    def tables_in(self, rule: CellRule) -> list[str]:
        """The tables that a rule can be narrowed to. There are none if it needs no narrowing."""
        if not self._is_mixed(rule) or _measure(rule).function == "count":
            return []
        name = self._grain(rule).relation
        if name not in self._united:
            found = self.session.rows(f"select distinct {SOURCE_TABLE} from {self.relation(name)} order by 1")
            self._united[name] = [table for (table,) in found]
        return [] if None in self._united[name] else self._united[name]

    def by_tables(self, rules: Sequence[CellRule]) -> list[list[CellRule]]:
        """Narrows cells of one fact by table, and groups those that can be asked in one query."""
        groups: dict[str | None, list[CellRule]] = {}
        for own in (own for rule in rules for own in self.by_table(rule)):
            groups.setdefault(self._only_table(own), []).append(own)
        return list(groups.values())

    def table_of(self, rule: CellRule) -> Table:
        return self._tables[self._grain(rule).table]

    def dimensions(self, rule: CellRule) -> list[str]:
        if self._is_mixed(rule):
            return [SOURCE_TABLE]
        table = self.table_of(rule)
        return [name for name in table.dimensions if name in self._sources[table.table].columns]

    def has(self, rule: CellRule, column: str) -> bool:
        return column in self._reach(rule)

    def no_column(self, rule: CellRule, name: str) -> Refused:
        reached = {column for own in self.by_table(rule) for column in self._reach(own) if "." not in column}
        about = {"cell": rule.cell, "name": name, "listed": listed(sorted(reached))}
        return Refused("The rows of {cell} have no column {name}. They have: {listed}.", **about)

    def lines(self, rule: CellRule, dimensions: Sequence[str] = (), *, whole: bool = False) -> str:
        """A query of the cell's fact rows: `source_key`, `measured` and the dimensions. `whole` drops the filter."""
        fields = [f"{self._key(rule)} as source_key", f"fact.{identifier(_measure(rule).column)} as measured"]
        fields += [f"{self._column(rule, name)} as {identifier(name)}" for name in dimensions]
        own_table = tuple(test for test in rule.row_filter + rule.column_filter if test.column == SOURCE_TABLE)
        test = self._test(replace(rule, row_filter=(), column_filter=own_table) if whole else rule)
        return f"select {', '.join(fields)} from {self._joined(rule, dimensions)} where {test}"

    def listing(self, rule: CellRule, by: Sequence[str]) -> str:
        """This is like `contributions`, with `row_table`, `row_key` and those columns. One that they lack is blank."""
        own = [name for name in by if self.has(rule, name)]
        is_keyed = _measure(rule).function != "count" and not self._is_mixed(rule)
        fields = [f"{literal(self.table_of(rule).table if is_keyed else '')} as row_table", "source_key as row_key"]
        fields += [identifier(name) if name in own else f"cast(null as varchar) as {identifier(name)}" for name in by]
        return f"select {', '.join(fields)}, contribution from ({self.contributions(rule, own)})"

    def listing_together(self, rules: Mapping[int, CellRule], by: Sequence[str]) -> str:
        """`listing` in one pass, for sums of one column of one table. `row_part` is the number of a line's cell."""
        first = next(iter(rules.values()))
        own = [name for name in by if self.has(first, name)]
        holders = ", ".join(f"case when {self._test(rule)} then '{n}' end" for n, rule in rules.items())
        fields = [
            f"{literal('' if self._is_mixed(first) else self.table_of(first).table)} as row_table",
            f"{self._key(first)} as row_key",
            *(f"cast({self._column(first, n) if n in own else 'null'} as varchar) as {identifier(n)}" for n in by),
            f"fact.{identifier(_measure(first).column)} as contribution",
            f"unnest(string_split(concat_ws(',', {holders}), ',')) as row_part",
        ]
        return f"select * from (select {', '.join(fields)} from {self._joined(first, own)}) where row_part <> ''"

    def contributions(self, rule: CellRule, dimensions: Sequence[str] = ()) -> str:
        """A query that adds up to the cell: `source_key`, `contribution` and the dimensions, as text.

        What is counted may lie in several slices, and then stands once, under all their names. Each row
        behind a text contributes one.
        """
        names = [identifier(name) for name in dimensions]
        lines = self.lines(rule, dimensions)
        if (function := _measure(rule).function) != "count":
            cast = "".join(f", cast({name} as varchar) as {name}" for name in names)
            return f"select source_key, {'measured' if function == 'sum' else 1} as contribution{cast} from ({lines})"
        texts = {name: f"cast({name} as varchar)" for name in names}
        joined = "".join(f", string_agg(distinct {sql}, '|' order by {sql}) as {name}" for name, sql in texts.items())
        fields = f"cast(measured as varchar) as source_key, 1 as contribution{joined}"
        return f"select {fields} from ({lines}) group by measured"

    def net(self, weighted: Sequence[tuple[CellRule, Decimal]], dimensions: Sequence[str]) -> str:
        """This is like `contributions`, for several sums over one fact at once, each times its weight."""
        first = weighted[0][0]
        parts = (
            f"case when {self._test(rule)} then "
            f"cast(fact.{identifier(_measure(rule).column)} * {weight:f} as decimal(38, 12)) else 0 end"
            for rule, weight in weighted
        )
        cast = "".join(f", cast({self._column(first, name)} as varchar) as {identifier(name)}" for name in dimensions)
        either = " or ".join(f"({self._test(rule)})" for rule, _ in weighted)
        fields = f"{self._key(first)} as source_key, {' + '.join(parts)} as contribution{cast}"
        return f"select {fields} from {self._joined(first, dimensions)} where {either}"

    def shares_rows(self, rule: CellRule, other: "FactRows", theirs: CellRule) -> bool:
        """Whether two cells, perhaps of different skills, read the very same fact."""
        pairs = (self._models.models, other._models.models), (self._sources, other._sources)
        is_alike = all(own[name] == that[name] for own, that in pairs for name in own.keys() & that.keys())
        return is_alike and (self._period.end, self._grain(rule)) == (other._period.end, other._grain(theirs))

    def known(self, rule: CellRule) -> str:
        """A query of every `source_key` that could be in the cell, whether it is or not."""
        if _measure(rule).function == "count":
            return f"select distinct cast(measured as varchar) as source_key from ({self.lines(rule, whole=True)})"
        if self._is_mixed(rule):
            return f"select distinct source_key from ({self.lines(rule, whole=True)})"
        table = self.table_of(rule)
        return f"select {_joined_key(map(identifier, table.key))} as source_key from {self.relation(table.table)}"

    def tested(self, rule: CellRule) -> str:
        """A query of every `source_key` in the fact. For the cell's nth test, it has `value_n` and `passes_n`."""
        fields = "".join(
            f", min(cast(fact.{identifier(test.column)} as varchar)) as value_{n}"
            f", bool_or({self._test(replace(rule, row_filter=(test,), column_filter=()))}) as passes_{n}"
            for n, test in enumerate(rule.row_filter + rule.column_filter)
        )
        return f"select {self._key(rule)} as source_key{fields} from {self._joined(rule, ())} group by 1"

    def values(
        self, rules: Sequence[CellRule], where: Mapping[str, str] | None = None, *, rest: bool = False
    ) -> list[Decimal | None]:
        """Sums cells of one fact over the rows with those values, or over the `rest`. A cell with no row is None."""
        where, first = where or {}, rules[0]
        tests = [
            f"cast({self._column(first, name)} as varchar) is not distinct from {literal(v)}"
            for name, v in where.items()
        ]
        chosen = f"{'not' if rest else ''} ({' and '.join(tests) or 'true'})"
        fields = []
        for rule in rules:
            own = f"case when {self._test(rule)} then fact.{identifier(_measure(rule).column)} end"
            fields.append(f"sum({own})" if _measure(rule).function == "sum" else f"nullif(count(distinct {own}), 0)")
        [row] = self.session.rows(f"select {', '.join(fields)} from {self._joined(first, list(where))} where {chosen}")
        return [None if value is None else Decimal(value) for value in row]

    def cells(self, form: Form) -> dict[Cell, Decimal]:
        """Returns the form's measured cells."""
        return {
            rule.cell: value or Decimal(0)
            for rules in by_fact(form.cells.values())
            for rule, value in zip(rules, self.values(rules), strict=True)
        }

    def key_columns(self, rule: CellRule, source_key: str) -> dict[str, str]:
        key = self._key_of(rule)
        return dict(zip(key, source_key.split("|", len(key) - 1), strict=True))

    def row_name(self, rule: CellRule, source_key: str) -> str:
        """The row as a sentence names it: its table, and its key there."""
        return source_key.replace("|", " ", 1) if self._is_mixed(rule) else f"{self.table_of(rule).table} {source_key}"

    def rows_with(self, rules: Sequence[CellRule], key: str) -> list[dict[str, Any]]:
        """The rows of one fact that any of those cells holds under that key. A count's key is what it counts."""

        def test(rule: CellRule) -> str:
            columns = [_measure(rule).column] if _measure(rule).function == "count" else self._grain(rule).key
            own = _joined_key(f"fact.{identifier(name)}" for name in columns)
            return f"({own} = {literal(key)} and {self._test(rule)})"

        fact, either = self.relation(self._grain(rules[0]).relation), " or ".join(dict.fromkeys(map(test, rules)))
        return self.session.records(f"select * from {fact} as fact where {either} order by all limit {MOST_RECORDS}")

    def sources_of(self, fact: str, row: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """The tables' rows whose keys a row of the fact holds, at each date, and the rows that those refer to."""
        keys = self._keys_in(fact, row)
        for name in (name for name in self._sources if own_name(name) in keys):
            yield from self.rows_in(name, keys[own_name(name)])

    def rows_in(self, table: str, keys: Iterable[Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """The table's rows with those keys, and the rows that they refer to."""
        for source in self._records(table, keys):
            yield table, source
            # What an earlier period's row referred to is not today's row of that key.
            columns = {} if table != own_name(table) else self._tables[table].columns
            for column, spec in columns.items():
                if spec.references and spec.references in self._sources and source.get(column) is not None:
                    yield from ((spec.references, one) for one in self._records(spec.references, [source[column]]))

    def label(self, rule: CellRule, dimension: str, value: str) -> str:
        """Adds its name to a value, where the value refers to a table that has one."""
        other = None if self._is_mixed(rule) else self.table_of(rule).columns[dimension].references
        if other is None or other not in self._sources:
            return value
        # A name of another data class than the value itself may not be for whoever sees the value.
        columns = self._tables[other].columns
        alike = (
            name for name in self._sources[other].columns if columns[name].data_class == columns[dimension].data_class
        )
        texts = [name for name in alike if columns[name].type is ColumnType.TEXT]
        named = f"from {self.relation(other)} where {identifier(dimension)} = {literal(value)}"
        rows = self.session.rows(f"select {identifier(texts[0])} {named}") if texts else []
        return f"{value} ({rows[0][0]})" if rows else value

    def _grain(self, rule: CellRule) -> Grain:
        grain = self._models.facts[_measure(rule).fact]
        return (
            grain.model_copy(update={"table": table}) if grain.is_union and (table := self._only_table(rule)) else grain
        )

    def _only_table(self, rule: CellRule) -> str | None:
        tests = (test for test in rule.row_filter + rule.column_filter if test.column == SOURCE_TABLE)
        names = [test.values[0] for test in tests if test.operator == "in" and len(test.values) == 1]
        return names[-1] if names and names[-1] in self._sources else None

    def _is_mixed(self, rule: CellRule) -> bool:
        return self._models.facts[_measure(rule).fact].is_union and not self._only_table(rule)

    def _key_of(self, rule: CellRule) -> tuple[str, ...]:
        return (SOURCE_TABLE, SOURCE_KEY) if self._is_mixed(rule) else self._grain(rule).key

    def _key(self, rule: CellRule) -> str:
        return _joined_key(f"fact.{identifier(name)}" for name in self._key_of(rule))

    def _keys_in(self, fact: str, row: Mapping[str, Any]) -> dict[str, list[Any]]:
        """By table, the keys that the row holds: its own, and any other text that was made from a table's key."""
        grain = self._models.facts[fact]
        own = row[SOURCE_TABLE] if grain.is_union else grain.table
        found = {own_name(own): ["|".join(str(row[name]) for name in grain.key)]} if own in self._sources else {}
        for column, value in row.items():
            if isinstance(value, str) and not (grain.is_union and column == SOURCE_KEY):
                for table, source in sorted(ends_of(ColumnRef(grain.relation, column), self._models.graph)):
                    if table in self._sources and self._tables[table].key == (source,):
                        found.setdefault(own_name(table), []).append(value)
        return found

    def _records(self, table: str, keys: Iterable[Any]) -> list[dict[str, Any]]:
        if not set(self._tables[table].key) <= set(self._sources[table].columns):
            return []
        key, wanted = _joined_key(map(identifier, self._tables[table].key)), ", ".join(literal(str(k)) for k in keys)
        source = self._sources[table]
        shown = [name for name in source.columns if source.summed or name in self._tables[table].columns]
        rows = self.session.view_of(replace(source, columns=shown, summed=None))
        return self.session.records(f"select * from {rows} as own where {key} in ({wanted}) order by all")

    def _reach(self, rule: CellRule) -> dict[str, str]:
        """Each column that a row can be told by, with its relation's alias: the fact, its table, or one referred to."""
        grain, table = self._grain(rule), self.table_of(rule)
        referred = [c.references for c in table.columns.values() if c.references and c.references in self._sources]
        found: dict[str, str] = {}
        for alias, other in (
            () if self._is_mixed(rule) else (*zip(referred, referred, strict=True), ("own", table.table))
        ):
            names = (name for name in self._sources[other].columns if name in self._tables[other].columns)
            found |= {prefix + name: alias for name in names for prefix in ("", f"{other}.")}
        return found | dict.fromkeys(self._models.models[grain.relation].types, "fact")

    def _column(self, rule: CellRule, name: str) -> str:
        reach = self._reach(rule)
        if name not in reach:
            raise self.no_column(rule, name)
        return f"{identifier(reach[name])}.{identifier(name.rpartition('.')[2])}"

    def _joined(self, rule: CellRule, columns: Sequence[str]) -> str:
        grain, table, reach = self._grain(rule), self.table_of(rule), self._reach(rule)
        aliases = {reach.get(name, "fact") for name in columns} - {"fact"}
        joins = [f"{self.relation(grain.relation)} as fact"]
        if aliases:
            keys = [f"own.{identifier(name)}" for name in table.key]
            keys = [_joined_key(keys)] if grain.is_union else keys
            pairs = (f"{own} = fact.{identifier(name)}" for own, name in zip(keys, grain.key, strict=True))
            joins.append(f"{self.relation(table.table)} as own on {' and '.join(pairs)}")
        for name, column in table.columns.items():
            if column.references and column.references in aliases:
                alias, key = identifier(column.references), identifier(name)
                joins.append(f"{self.relation(column.references)} as {alias} on {alias}.{key} = own.{key}")
        return " left join ".join(joins)

    def _test(self, rule: CellRule) -> str:
        types = self._models.models[self._grain(rule).relation].types
        tests = rule.row_filter + rule.column_filter
        sql = (f"fact.{identifier(t.column)} {t.operator} ({literals(t.values, types[t.column])})" for t in tests)
        return " and ".join(sql) or "true"


def by_fact(rules: Iterable[CellRule], *, with_texts: bool = False) -> list[list[CellRule]]:
    found: dict[str, list[CellRule]] = {}
    for rule in rules:
        if rule.measure and (with_texts or rule.kind.is_number):
            found.setdefault(rule.measure.fact, []).append(rule)
    return list(found.values())


def _measure(rule: CellRule) -> Measure:
    assert rule.measure
    return rule.measure


def _joined_key(columns: Iterable[str]) -> str:
    return f"concat_ws('|', {', '.join(columns)})"


def literals(values: Iterable[str], kind: str) -> str:
    """Writes a filter's values as SQL, for a column of that type."""
    if kind.startswith("decimal") or "int" in kind:
        return ", ".join(f"{Decimal(value):f}" for value in values)
    return ", ".join(literal(value) if kind == "varchar" else f"cast({literal(value)} as {kind})" for value in values)
