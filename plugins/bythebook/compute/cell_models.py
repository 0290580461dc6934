"""Derives a form's dbt model from its YAML.

The model groups each fact into slices, whose rows no filter of the form tells apart, and then tries the filters on the
slices. So it passes over a fact once, and once more for each column that it counts, however many cells there are.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from bythebook.compute.dbt import PROJECT
from bythebook.compute.facts import Fact
from bythebook.compute.placing import Placing, held
from bythebook.compute.sql_layout import case, comment, group_by, indented, model, select, step, union
from bythebook.rulebook.forms import Form, form_path
from bythebook.rulebook.grid.cell_rules import CellRule

_PLACE = {"row_id": "string", "column_id": "string"}
_SOURCE_ROWS = "cast(coalesce(sum(source_rows), 0) as bigint) as source_rows"


def cells_model(form: str) -> str:
    return f"{form.lower()}_cells"


def cells_relation(form: str, version: int) -> str:
    return f"{cells_model(form)}_v{version}"


def texts_model(form: str) -> str:
    return f"{form.lower()}_texts"


def measuring_models(form: Form) -> list[str]:
    """The models that give the form's measured cells. A form of formulas alone has none."""
    kinds = {rule.kind.is_number for rule in form.cells.values() if rule.measure}
    models = {True: cells_model(form.form), False: texts_model(form.form)}
    return [model for is_number, model in models.items() if is_number in kinds]


def generate(form: Form, facts: Mapping[str, Fact], version: int) -> dict[str, str]:
    """The models' files, by path."""
    files: dict[str, str] = {}
    if numbers := _placings(form, facts, is_number=True):
        files |= model_files(cells_model(form.form), version, *_numbers(form, numbers))
    if texts := _placings(form, facts, is_number=False):
        files |= model_files(texts_model(form.form), version, *_texts(form, texts))
    return files


def heading(form: Form, what: str) -> str:
    title = comment(f"{form.form}, {form.title.en}: {what}.")
    return f"{title}\n-- This model is generated from {form_path(form.form)}. Edit that file."


def model_files(name: str, version: int, sql: str, columns: Mapping[str, str]) -> dict[str, str]:
    model: dict[str, Any] = {
        "name": name,
        "config": {"materialized": "table", "contract": {"enforced": True}},
        "columns": [{"name": column, "data_type": kind} for column, kind in columns.items()],
        "versions": [{"v": version}],
    }
    return {
        f"{PROJECT}/models/cells/{name}_v{version}.sql": sql,
        f"{PROJECT}/models/cells/{name}.yml": yaml.safe_dump({"models": [model]}, sort_keys=False),
    }


def _placings(form: Form, facts: Mapping[str, Fact], *, is_number: bool) -> list[Placing]:
    by_fact: dict[str, list[CellRule]] = defaultdict(list)
    for rule in form.cells.values():
        if rule.measure and rule.kind.is_number is is_number:
            by_fact[rule.measure.fact].append(rule)
    return [Placing(form, facts[name], rules) for name, rules in by_fact.items()]


def _numbers(form: Form, placings: Sequence[Placing]) -> tuple[str, dict[str, str]]:
    places = max((one.fact.places(column) for one in placings for column in one.measured("sum")), default=0)
    kind = f"decimal(38,{places})"
    steps = [one for placing in placings for one in placing.steps()]
    parts = [_sums(placing, kind) for placing in placings]
    parts += [_counts(placing, column, kind) for placing in placings for column in placing.measured("count")]
    steps.append(step("parts", union(parts), "What each slice adds to its cell."))
    totals = f"cast(coalesce(sum(figure), 0) as {kind}) as figure", _SOURCE_ROWS
    result = select([*_PLACE, *totals], "from parts", group_by(_PLACE))
    return model(heading(form, "its sums and counts"), steps, result), _PLACE | {
        "figure": kind,
        "source_rows": "bigint",
    }


def _sums(placing: Placing, kind: str) -> str:
    """Every cell gets its number of source rows here, so that one with none is zero, and says so."""
    sums = [f"when 'sum({c})' then cast({held('sum', c)} as {kind})" for c in placing.measured("sum")]
    figure = case("cell_measure", sums) if sums else f"cast(0 as {kind})"
    return select([*_PLACE, f"{figure} as figure", "source_rows"], f"from {placing.placed}")


def _counts(placing: Placing, column: str, kind: str) -> str:
    """One customer may be in several slices of a cell, so a count is taken from the fact's own rows."""
    members = select(
        ["distinct placed.row_id", "placed.column_id", f"fact.{column} as counted"],
        *placing.rows_in_cells(),
        f"where placed.cell_measure = 'count({column})'",
    )
    fields = *_PLACE, f"cast(count(*) as {kind}) as figure", "0 as source_rows"
    return select(fields, f"from (\n{indented(members)}\n) as members", group_by(_PLACE))


def _texts(form: Form, placings: Sequence[Placing]) -> tuple[str, dict[str, str]]:
    """The value that each cell's rows have, and how many different ones there are."""
    steps = [one for placing in placings for one in placing.steps()]
    steps.append(step("parts", union(map(_values, placings)), "The value of each slice in a cell."))
    totals = "min(figure) as figure", "count(distinct figure) as distinct_values", _SOURCE_ROWS
    result = select([*_PLACE, *totals], "from parts", group_by(_PLACE))
    columns = _PLACE | {"figure": "string", "distinct_values": "bigint", "source_rows": "bigint"}
    return model(heading(form, "its texts"), steps, result), columns


def _values(placing: Placing) -> str:
    values = [f"when 'value({column})' then {held('value', column)}" for column in placing.measured("value")]
    return select([*_PLACE, f"{case('cell_measure', values)} as figure", "source_rows"], f"from {placing.placed}")
