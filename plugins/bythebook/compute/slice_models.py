"""Cell models in the layout with a model for each slicing, kept to verify the bundles that were frozen in it.

A bundle that arrives in a parcel is derived again and compared, so what this writes must never change.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from bythebook.compute.cell_models import cell_columns, cells_model, model_files
from bythebook.compute.facts import Fact
from bythebook.rulebook.filters import Condition
from bythebook.rulebook.forms import CellRule, Form, Measure

_BOUNDS = {">": "over", ">=": "at_least", "<": "under", "<=": "up_to"}


def is_layout_of(paths: Iterable[str]) -> bool:
    return sum(path.endswith(".sql") for path in paths) > 1


def generate(form: Form, facts: Mapping[str, Fact], version: int) -> dict[str, str]:
    """The models' files, by path."""
    groups: dict[tuple[str, str | None], list[CellRule]] = defaultdict(list)
    for rule in form.cells.values():
        if measure := rule.measure:
            groups[measure.fact, measure.column if measure.function == "count" else None].append(rule)
    slices = [_Slices(form, facts[fact], counted, rules) for (fact, counted), rules in groups.items()]
    places = max(found.places for found in slices)
    files = model_files(cells_model(form.form), version, _cells_sql(slices, places), cell_columns(places))
    for found in slices:
        files |= model_files(found.name, version, found.sql(), found.contract())
    return files


class _Slices:
    def __init__(self, form: Form, fact: Fact, counted: str | None, rules: list[CellRule]) -> None:
        self.name = "__".join(filter(None, (form.form.lower(), fact.name, counted)))
        self.rules = rules
        self._fact = fact
        tests = dict.fromkeys(test for rule in rules for test in rule.row_filter + rule.column_filter)
        self._shared = [test for test in tests if all(test in rule.row_filter + rule.column_filter for rule in rules)]
        self._keys: dict[str, tuple[str, str]] = {}
        for test in tests:
            if test not in self._shared:
                key = (
                    (self._fact.sql(test), "boolean")
                    if test.is_bound
                    else (test.column, self._fact.column(test.column).type)
                )
                self._keys[_key_name(test)] = key
        if counted:
            self._keys[counted] = counted, self._fact.column(counted).type
        self._sums = (
            {} if counted else {r.measure.column: self._fact.places(r.measure.column) for r in rules if r.measure}
        )
        self.places = max(self._sums.values(), default=0)

    def contract(self) -> dict[str, str]:
        keys = {name: kind for name, (_, kind) in self._keys.items()}
        sums = {f"sum_{name}": f"decimal(38,{places})" for name, places in self._sums.items()}
        return keys | sums | {"source_rows": "bigint"}

    def sql(self) -> str:
        fields = [sql if sql == name else f"{sql} as {name}" for name, (sql, _) in self._keys.items()]
        fields += [f"cast(sum({name}) as decimal(38,{places})) as sum_{name}" for name, places in self._sums.items()]
        lines = [
            "select",
            _listed([*fields, "count(*) as source_rows"]),
            f"from {self._fact.ref}",
        ]
        if self._shared:
            lines.append("where " + " and ".join(map(self._fact.sql, self._shared)))
        if self._keys:
            lines.append("group by " + ", ".join(str(n + 1) for n in range(len(self._keys))))
        return "\n".join(lines) + "\n"

    def by_row(self) -> str:
        """Each slice, once for every row of the form that holds it."""
        needed = {_key_name(test) for rule in self.rules for test in rule.column_filter if test not in self._shared}
        counted = {rule.measure.column for rule in self.rules if rule.measure and not self._sums}
        fields = ", ".join([*sorted(needed | counted), *(f"sum_{name}" for name in self._sums), "source_rows"])
        rows = {rule.cell.row: rule.row_filter for rule in self.rules}
        return "\n    union all\n".join(
            f"    select '{row}' as row_id, {fields}\n    from {{{{ ref('{self.name}') }}}}{self._where(tests)}"
            for row, tests in rows.items()
        )

    def by_cell(self, places: int) -> Iterable[str]:
        columns: dict[tuple[str, Measure, tuple[Condition, ...]], list[str]] = defaultdict(list)
        for rule in self.rules:
            assert rule.measure
            columns[rule.cell.column, rule.measure, rule.column_filter].append(rule.cell.row)
        for (column, measure, tests), rows in columns.items():
            figure = f"sum(sum_{measure.column})" if self._sums else f"count(distinct {measure.column})"
            in_rows = "row_id in (" + ", ".join(f"'{row}'" for row in rows) + ")"
            yield (
                f"    select row_id, '{column}' as column_id, cast({figure} as decimal(38,{places})) as figure,"
                f" sum(source_rows) as source_rows\n    from {self.name}__rows{self._where(tests, in_rows)}"
                "\n    group by row_id"
            )

    def _where(self, tests: Iterable[Condition], *more: str) -> str:
        parts = [_key_name(t) if t.is_bound else self._fact.sql(t) for t in tests if t not in self._shared]
        return "\n    where " + " and ".join([*parts, *more]) if parts or more else ""


def _cells_sql(slices: list[_Slices], places: int) -> str:
    cells = [rule.cell for found in slices for rule in found.rules]
    by_row = "".join(f"{found.name}__rows as (\n{found.by_row()}\n),\n\n" for found in slices)
    by_cell = "\n    union all\n".join(query for found in slices for query in found.by_cell(places))
    return f"""with {by_row}measured as (
{by_cell}
)

-- A cell that no source row falls in is zero, and says so by its count of rows.
select
    cells.row_id,
    cells.column_id,
    cast(coalesce(measured.figure, 0) as decimal(38,{places})) as figure,
    cast(coalesce(measured.source_rows, 0) as bigint) as source_rows
from (values {", ".join(f"('{cell.row}', '{cell.column}')" for cell in cells)}) as cells (row_id, column_id)
left join measured on measured.row_id = cells.row_id and measured.column_id = cells.column_id
"""


def _key_name(test: Condition) -> str:
    if not test.is_bound:
        return test.column
    bound = re.sub(r"[^0-9a-z]", "_", test.values[0].lower().replace("-", "minus_"))
    return f"{test.column}_{_BOUNDS[test.operator]}_{bound}"


def _listed(fields: Iterable[str]) -> str:
    return ",\n".join(f"    {field}" for field in fields)
