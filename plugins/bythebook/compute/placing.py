"""The steps of a form's model that place one fact's rows in cells. Each row's and column's filter is written once."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from bythebook.compute.facts import Fact
from bythebook.compute.sql_layout import (
    all_of,
    case,
    comment,
    filled,
    group_by,
    indented,
    select,
    step,
    union,
    where,
    with_commas,
)
from bythebook.engine.engine import literal
from bythebook.rulebook.filters import Condition, conditions
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellRule

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Tests = tuple[Condition, ...]

LONGEST_CASE = 150
"""An engine tries a `case` branch by branch, so the time for one grows as the square of its rows."""
_OWN_NAMES = re.compile(r"row_id|column_id|cell_measure|source_rows|(sum_of|value_of|tested)_.*")
_OPPOSITE = {"<=": ">", "<": ">=", "not in": "in"}


def held(function: str, column: str) -> str:
    """The column in which a slice holds its sum or its value."""
    return f"{function}_of_{column}"


class Placing:
    """`rules` are those of the form's cells that measure the fact."""

    def __init__(self, form: Form, fact: Fact, rules: Sequence[CellRule]) -> None:
        self.fact, self.placed = fact, f"{fact.name}__placed"
        self._form, self._rules = form, rules
        self._shared = _common([conditions(form.where), *(rule.row_filter for rule in rules)])
        self._rows = {
            row: _without(_common([rule.row_filter for rule in own]), self._shared)
            for row, own in _grouped(rules, lambda rule: rule.cell.row).items()
        }
        self._cells = {
            rule.cell: _without(rule.row_filter + rule.column_filter, self._shared + self._rows[rule.cell.row])
            for rule in rules
        }
        tests = (_positive(test) for tests in (*self._rows.values(), *self._cells.values()) for test in tests)
        self._tests = _grouped(dict.fromkeys(tests), lambda test: test.column)

    def measured(self, function: str) -> list[str]:
        """The fact's columns to which cells apply `sum`, `count` or `value`."""
        measures = (rule.measure for rule in self._rules if rule.measure)
        return list(dict.fromkeys(measure.column for measure in measures if measure.function == function))

    def steps(self) -> list[str]:
        """The last step has a row for each cell and slice in it, and a blank one for a cell that has no slice."""
        name, rows = self.fact.name, list(self._rows)
        batches = (rows[start : start + LONGEST_CASE] for start in range(0, len(rows), LONGEST_CASE))
        return [
            step(f"{name}__cells", self._listed_cells(), f"The cells that measure {name}."),
            step(f"{name}__slices", self._slices(), "No filter below tells the rows of one slice apart."),
            step(f"{name}__in_rows", union(map(self._in_rows, batches)), "The filter of each row of the form."),
            step(self.placed, self._in_cells(), "The filter of each column."),
        ]

    def rows_in_cells(self) -> list[str]:
        """The clauses that join each of the fact's rows to every cell that it is in."""
        keys = zip(self._keys("fact.{}".format), self._keys(lambda column: f"placed.{_name(column)}"), strict=True)
        same = [f"({ours}) = ({theirs})" if " " in ours else f"{ours} = {theirs}" for ours, theirs in keys]
        tests = [*same, *(self.fact.sql(test, f"fact.{test.column}") for test in self._shared)]
        return [f"from {self.placed} as placed", f"inner join {self.fact.ref} as fact", indented(all_of("on", tests))]

    def _listed_cells(self) -> str:
        """Rows that fill the same columns are listed together."""
        blocks = []
        for measure, rules in _grouped(self._rules, _measure).items():
            by_row = _grouped(rules, lambda rule: rule.cell.row)
            columns_of = {row: tuple(rule.cell.column for rule in own) for row, own in by_row.items()}
            for columns, rows in _grouped(columns_of, columns_of.__getitem__).items():
                fields = "row_id", "column_id", f"'{measure}' as cell_measure"
                blocks.append(select(fields, _ids("from", rows, "row"), _ids("cross join", columns, "column")))
        return union(blocks)

    def _slices(self) -> str:
        """Where a column has bounds, its least value in a slice passes the same ones as all the others."""
        for column in (*self.measured("count"), *self.measured("value")):
            self.fact.column(column)
        texts = {held("value", one): f"cast({one} as {{{{ dbt.type_string() }}}})" for one in self.measured("value")}
        fields = {
            **{_name(column): f"min({column})" if self._is_banded(column) else column for column in self._tests},
            **{held("sum", column): f"sum({column})" for column in self.measured("sum")},
            **texts,
            "source_rows": "count(*)",
        }
        return select(
            (sql if sql == name else f"{sql} as {name}" for name, sql in fields.items()),
            f"from {self.fact.ref}",
            where([self.fact.sql(test) for test in self._shared]),
            group_by([*self._keys(str), *texts.values()]),
        )

    def _in_rows(self, rows: Sequence[str]) -> str:
        """Slices that only the rows' filters tell apart are added up, so the columns' filters have fewer to try."""
        labels = {row.id: row.en for row in self._form.rows}
        lines = [_labelled(self._filter(f"when '{row}' then", self._rows[row]), labels[row]) for row in rows]
        clauses = (
            f"from {self.fact.name}__slices",
            _ids("inner join", rows, "row"),
            indented(f"on {case('row_id', lines)}"),
        )
        if self.measured("count"):
            return select(["row_id", *self._carried], *clauses)
        tested = dict.fromkeys(_name(test.column) for tests in self._cells.values() for test in tests)
        keys = ["row_id", *tested, *self._held("value")]
        totals = (f"sum({name}) as {name}" for name in (*self._held("sum"), "source_rows"))
        return select([*keys, *totals], *clauses, group_by(keys))

    def _in_cells(self) -> str:
        name = self.fact.name
        return select(
            ["cells.row_id", "column_id", "cell_measure", *self._carried],
            f"from {name}__cells as cells",
            f"left join {name}__in_rows as in_rows",
            indented(f"on in_rows.row_id = cells.row_id\nand {case('column_id', self._columns())}"),
        )

    def _columns(self) -> Iterator[str]:
        """Where some cells of a column have filters of their own, their rows are named."""
        by_column = _grouped(self._cells, lambda cell: cell.column)
        for column in (column for column in self._form.columns if column.id in by_column):
            alike = _grouped(by_column[column.id], self._cells.__getitem__)
            *others, usual = sorted(alike, key=lambda tests: len(alike[tests]))
            if others:
                branches = [self._of_rows([cell.row for cell in alike[tests]], tests) for tests in others]
                sql = f"when '{column.id}' then {case('', [*branches, self._filter('else', usual)])}"
            else:
                sql = self._filter(f"when '{column.id}' then", usual)
            yield _labelled(sql, column.en)

    def _of_rows(self, rows: Iterable[str], tests: Tests) -> str:
        return self._filter(f"when cells.row_id in ({', '.join(map(literal, rows))}) then", tests)

    def _filter(self, before: str, tests: Tests) -> str:
        return all_of(before, (self.fact.sql(test, _name(test.column)) for test in tests))

    def _keys(self, named: Callable[[str], str]) -> Iterator[str]:
        for column, tests in self._tests.items():
            if self._is_banded(column):
                yield from (self.fact.sql(test, named(column)) for test in tests)
            else:
                yield named(column)

    def _is_banded(self, column: str) -> bool:
        return self.fact.column(column).type != "boolean" and any(test.is_bound for test in self._tests[column])

    @property
    def _carried(self) -> list[str]:
        """What a cell keeps of a slice. A count goes back to the fact's rows, and finds them by the slice's keys."""
        keys = map(_name, self._tests) if self.measured("count") else ()
        return [*keys, *self._held("sum"), *self._held("value"), "source_rows"]

    def _held(self, function: str) -> list[str]:
        return [held(function, column) for column in self.measured(function)]


def _name(column: str) -> str:
    """A slice's name for a column of the fact, which is another only where the model needs the name itself."""
    return f"tested_{column}" if _OWN_NAMES.fullmatch(column) else column


def _grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def _common(filters: Sequence[Tests]) -> Tests:
    return tuple(test for test in filters[0] if all(test in other for other in filters))


def _without(tests: Tests, known: Tests) -> Tests:
    return tuple(dict.fromkeys(test for test in tests if test not in known))


def _positive(test: Condition) -> Condition:
    """No tested column is ever blank, so a test and its opposite are one question."""
    return replace(test, operator=_OPPOSITE.get(test.operator, test.operator))


def _measure(rule: CellRule) -> str:
    assert rule.measure
    return f"{rule.measure.function}({rule.measure.column})"


def _ids(before: str, ids: Iterable[str], of: str) -> str:
    *others, last = with_commas(f"({literal(id_)})" for id_ in ids)
    return filled([f"{before} (values", *others, f"{last})", f"as form_{of}s ({of}_id)"])


def _labelled(sql: str, label: str) -> str:
    return f"{sql}  {comment(label)}"
