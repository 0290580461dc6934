"""The derived SQL gives what a plain reading of each cell's rule gives."""

import operator
import random
import re
from decimal import Decimal

import duckdb
import jinja2
import pytest
import sqlglot

from bythebook.compute.cell_models import generate
from bythebook.compute.facts import Fact, FactColumn
from bythebook.compute.forms import form_of
from bythebook.compute.placing import LONGEST_CASE
from bythebook.compute.sql_layout import WIDTH, all_of
from bythebook.engine.guard import DIALECTS, objections
from bythebook.harness.skills.registry import Registry
from bythebook.rulebook.forms import Form
from tests.support.project import ROOT

KINDS = "abcdefgh"
# The model has a column `row_id` of its own too.
TYPES = {"who": "string", "kind": "string", "days": "bigint", "row_id": "boolean", "amount": "decimal(18,2)"}
FACT = Fact("fct", 1, {name: FactColumn(kind, not_null=True) for name, kind in TYPES.items()})
BOUNDS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}


def some_filter(dice):
    kinds = dice.sample(KINDS, dice.randint(1, 4))
    tests = {
        "kind": dice.choice([kinds, {"not": kinds}]),
        "days": {dice.choice(["over", "at_least", "under", "up_to"]): str(dice.randrange(12))},
        "row_id": dice.choice(["true", "false"]),
    }
    return {name: tests[name] for name in dice.sample(list(tests), dice.randint(0, 3))}


def some_cell(dice, measures):
    return {"where": some_filter(dice), "measure": dice.choice(measures)} | dice.choice([{}, {"fact": "fct"}])


def some_form(dice, rows, columns, label="A"):
    words = {"zh": "甲", "en": label}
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
                {
                    "id": str(n + 1),
                    **words,
                    "where": some_filter(dice),
                    "measure": dice.choice(measures),
                    "own_filter": dice.random() < 0.1,
                    "columns": (filled := dice.choice([ids, dice.sample(ids, dice.randint(1, columns))])),
                    "cells": dice.choice([{}, {}, {dice.choice(filled): some_cell(dice, measures)}]),
                }
                for n in range(rows)
            ],
        }
    )


def compiled(form):
    [sql] = [text for path, text in generate(form, {"fct": FACT}, 1).items() if path.endswith(".sql")]
    return jinja2.Template(sql).render(ref=lambda name, v: name)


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
    ("rows", "columns", "size"),
    [(1, 1, 30), (5, 3, 0), (9, 4, 60), (40, 5, 60), (LONGEST_CASE + 9, 2, 60), (6, 78, 40)],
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
            "row_id": dice.random() < 0.5,
            "amount": Decimal(dice.randint(-(10**17), 10**17)).scaleb(-2),
        }
        for _ in range(size)
    ]
    sql = compiled(form)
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


@pytest.mark.parametrize(
    "label", ["{{ 1 / 0 }}", "{% if %}", "{# a", "a\n; drop table fct", "a\rb\u2028c", "/* it's", "$$ %s", "a\\", "\0"]
)
def test_a_label_changes_nothing_but_a_comment(label):
    plain, labelled = (compiled(some_form(random.Random(1), 3, 2, one)) for one in ("A", label))
    assert len(labelled.splitlines()) == len(plain.splitlines())
    assert not re.search(r"--.*[{}%;*$'\\\0]", labelled)
    for dialect in DIALECTS:
        assert sqlglot.parse(labelled, dialect) == sqlglot.parse(plain, dialect)


def test_a_long_filter_is_never_broken_inside_a_value():
    values = [f"'code  {number} of many'" for number in range(40)]
    sql = all_of("where", [f"kind in ({', '.join(values)})"])
    assert re.findall("'[^']*'", sql) == values
    assert max(map(len, sql.splitlines())) <= WIDTH


def shipped():
    """Each shipped form that has sums or counts, with its frozen model."""
    for skill in Registry(ROOT).skills.values():
        for path, sql in skill.bundle.generated.items():
            if re.search(r"_cells_v[0-9]+[.]sql$", path):
                yield form_of(skill), sql


def test_a_reader_finds_each_filter_by_its_id():
    models = {form.form: sql for form, sql in shipped()}
    assert re.findall(r"when '2\.1\.1' .*", models["G11_I"]) == ["when '2.1.1' then sector = '01'  -- Crops"]
    assert re.findall(r"when 'C' .*", models["G11_I"]) == ["when 'C' then risk_class = 'normal'  -- Normal"]
    assert len(models["G11_I"].splitlines()) < 2 * (140 + 8)  # its rows and columns


def test_every_shipped_model_has_one_filter_for_each_fact_of_a_row_or_column():
    for form, sql in shipped():
        rules = [rule for rule in form.cells.values() if rule.measure and rule.kind.is_number]
        rows = {(rule.measure.fact, rule.cell.row) for rule in rules}
        columns = {(rule.measure.fact, rule.cell.column) for rule in rules}
        assert sorted(re.findall(r"when '([^'(]+)' then", sql)) == sorted(id_ for _, id_ in [*rows, *columns])
        assert "bit_or" not in sql
