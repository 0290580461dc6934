"""The derived SQL gives what a plain reading of each cell's rule gives."""

import operator
import random
import re
from decimal import Decimal

import duckdb
import pytest

from bythebook.compute.cell_models import BITS, Fact, FactColumn, generate
from bythebook.engine.guard import objections
from bythebook.rulebook.forms import Form

KINDS = "abcdefgh"
TYPES = {"who": "string", "kind": "string", "days": "bigint", "flag": "boolean", "amount": "decimal(18,2)"}
FACT = Fact("fct", 1, {name: FactColumn(kind, not_null=True) for name, kind in TYPES.items()})
BOUNDS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}


def some_filter(dice):
    kinds = dice.sample(KINDS, dice.randint(1, 4))
    tests = {
        "kind": dice.choice([kinds, {"not": kinds}]),
        "days": {dice.choice(["over", "at_least", "under", "up_to"]): str(dice.randrange(12))},
        "flag": dice.choice(["true", "false"]),
    }
    return {name: tests[name] for name in dice.sample(list(tests), dice.randint(0, 3))}


def some_form(dice, rows, columns):
    words = {"zh": "甲", "en": "A"}
    measures = ["sum(amount)", "sum(days)", "count(who)", "count(kind)"]
    ids = [first + second for first in ("", "A", "B") for second in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"][:columns]
    return Form.model_validate(
        {
            "form": "T1",
            "title": words,
            "frequency": "month",
            "due_days": 6,
            "definition": "a.b",
            "fact": "fct",
            "unit": {**words, "base": words, "power": 0, "places": 2},
            "where": dice.choice([{}, {"amount": {"over": "0"}}]),
            "columns": [{"id": id_, **words, "where": some_filter(dice)} for id_ in ids],
            "rows": [
                {"id": str(n + 1), **words, "where": some_filter(dice), "measure": dice.choice(measures)}
                for n in range(rows)
            ],
        }
    )


def holds(test, row):
    value = row[test.column]
    if test.is_bound:
        return BOUNDS[test.operator](value, Decimal(test.values[0]))
    return (str(value).lower() in test.values) == (test.operator == "in")


def plainly(rule, rows):
    tests = rule.row_filter + rule.column_filter
    values = [row[rule.measure.column] for row in rows if all(holds(test, row) for test in tests)]
    return sum(values) if rule.measure.function == "sum" else len(set(values)), len(values)


@pytest.mark.parametrize(
    ("rows", "columns", "size"), [(1, 1, 30), (5, 3, 0), (9, 4, 60), (40, 5, 60), (8 * BITS, 2, 60), (6, 78, 40)]
)
@pytest.mark.parametrize("seed", range(3))
def test_each_cell_is_its_measure_over_the_rows_that_pass_its_filters(seed, rows, columns, size):
    dice = random.Random(seed)
    form = some_form(dice, rows, columns)
    facts = [
        {
            "who": str(dice.randrange(15)),
            "kind": dice.choice(KINDS),
            "days": dice.randrange(12),
            "flag": dice.random() < 0.5,
            "amount": Decimal(dice.randint(-(10**17), 10**17)).scaleb(-2),
        }
        for _ in range(size)
    ]
    [sql] = [text for path, text in generate(form, {"fct": FACT}, 1).items() if path.endswith(".sql")]
    sql = re.sub(r"\{\{.*?\}\}", "fct", sql)
    with duckdb.connect() as engine:
        engine.execute(f"create table fct ({', '.join(f'{name} {kind}' for name, kind in TYPES.items())})")
        for fact in facts:
            engine.execute("insert into fct values (?, ?, ?, ?, ?)", list(fact.values()))
        found = engine.execute(sql).fetchall()
    assert len(found) == len(form.cells)
    assert {(row, column): (figure, count) for row, column, figure, count in found} == {
        (cell.row, cell.column): plainly(rule, facts) for cell, rule in form.cells.items()
    }
    assert objections(sql, {"fct"}) == []
