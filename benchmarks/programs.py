"""Writes the floor's and the assembly's programs from a run's own forms and checks, so that all do the same job."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from bythebook.checks.book import FigureBook
from bythebook.checks.cells import verdicts
from bythebook.checks.gx import UNEXPECTED_ROWS
from bythebook.checks.inputs import CHECK_INPUTS, suite_of
from bythebook.compute.cell_models import cells_model, cells_relation
from bythebook.compute.dbt import PROJECT
from bythebook.core import Cell, shortest
from bythebook.engine.engine import DBT_PREFIX, PERIOD_TABLE, literal, period_query
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.models import models_of
from bythebook.notation.constraints import constraints
from bythebook.notation.verdicts import CheckStatus
from bythebook.rulebook.filters import Condition
from bythebook.rulebook.grid.cell_rules import CellRule
from bythebook.rulebook.tables import DECIMALS, ColumnType, Table

HERE = Path(__file__).parent


def floor(run: Run, data: Path, folder: Path) -> Path:
    """Its cells' queries are the product's, which are one pass for each fact already."""
    tables = {name: table.contract for name, table in run.snapshot.delivered.items()}
    models = {
        name: m.sql.replace(DBT_PREFIX, "") for s in run.computes.values() for name, m in models_of(s).models.items()
    }
    enums = [
        f"create type {name}_{column} as enum ({', '.join(map(literal, spec.codes))})"
        for name, table in tables.items()
        for column, spec in table.columns.items()
        if spec.codes
    ]
    facts = (HERE / "floor.sql").read_text("utf-8")
    facts = facts.replace("{loan_flags}", _flags("bits", tables["loans"]))
    facts = facts.replace("{traits}", _flags("traits", tables["customers"], but="tax_link"))
    ledger = ("g01_items", "stg_ledger_v2", "stg_accounts_v1", "stg_fx_rates_v1", "fct_ledger_items_v2")
    before, after = (
        [f"create view {name} as {models[name]}\n" for name in names] for names in (["size_standard"], ledger)
    )
    program = {
        "files": [str(path) for path in data.iterdir()],
        "facts": ";\n".join([*enums, *(source(table, data) for table in tables.values()), *before, facts, *after]),
        "cells": {form: _cells_query(skill) for form, skill in run.computes.items()},
    }
    return _written(program, folder)


def assembly(run: Run, data: Path, folder: Path) -> Path:
    for skill in run.computes.values():
        for name, text in skill.bundle.files.items():
            if name.startswith(f"{PROJECT}/") and cells_model(skill.manifest.subject) not in name:
                _write(folder / name.removeprefix(f"{PROJECT}/"), text)
    rules = [rule for form in run.forms.values() for rule in form.cells.values() if rule.measure]
    for number, rule in enumerate(rules):
        _write(folder / f"models/cells/cell_{number}.sql", _cell_model(run, rule))
    target = {"type": "duckdb", "path": str(folder / "scratch.duckdb"), "threads": 2, "keep_open": False}
    _write(folder / "profiles.yml", yaml.safe_dump({"bythebook": {"target": "run", "outputs": {"run": target}}}))
    sources = [source(table.contract, data) for table in run.snapshot.delivered.values()]
    inserts = (f"insert into cells select {literal(str(r.cell))}, figure from cell_{n}" for n, r in enumerate(rules))
    program = {
        "sources": ";\n".join([f"create table {PERIOD_TABLE} as {period_query(run.request.period)}", *sources]),
        "input_checks": {
            call.table: [check.expectation for check in suite_of(skill)]
            for skill, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)
        },
        "gather": ";\n".join(["begin; create table cells (cell varchar, figure decimal(38, 10))", *inserts, "commit"]),
        "cell_checks": list(_cell_checks(run, {rule.cell for rule in rules})),
    }
    return _written(program, folder)


def _cells_query(skill: Skill) -> str:
    relation = cells_relation(skill.manifest.subject, skill.manifest.order[0])
    model = skill.bundle.generated[f"{PROJECT}/models/cells/{relation}.sql"]
    return re.sub(r"{{ ref\('(\w+)', v=(\d+)\) }}", r"\1_v\2", model)


def source(table: Table, data: Path) -> str:
    """Text is parsed once. The generated bank has none of the columns that may be absent."""
    [path] = data.glob(f"{table.table}.*")
    given = {name: column for name, column in table.columns.items() if not column.may_be_absent}
    absent = [f'null::{_type(column.type)} as "{name}"' for name, column in table.columns.items() if name not in given]
    if path.suffix == ".parquet":
        fields = ", ".join(["*", *absent])
        return f"create view {table.table} as select {fields} from read_parquet({literal(str(path))})"
    types = {name: _type(column.type) for name, column in given.items()}
    fields = ", ".join(
        [*(f'"{name}"' for name, column in given.items() if column.type is not ColumnType.TEXT), *absent]
    )
    return f"create table {table.table} as select {fields} from read_csv({literal(str(path))}, types = {types})"


def _type(kind: ColumnType) -> str:
    if kind is ColumnType.INTEGER:
        return "bigint"
    return f"decimal{DECIMALS[kind]}" if kind in DECIMALS else "date" if kind is ColumnType.DATE else "varchar"


def _flags(bits: str, table: Table, but: str = "") -> str:
    tags = enumerate(table.columns["tags"].codes)
    return ", ".join(f"is_set({bits}, {number}) as is_{tag}" for number, tag in tags if tag != but)


def _cell_model(run: Run, rule: CellRule) -> str:
    assert rule.measure
    fact, version = models_of(run.computes[rule.cell.form]).facts[rule.measure.fact].relation.rsplit("_v", 1)
    types = models_of(run.computes[rule.cell.form]).models[f"{fact}_v{version}"].types
    total = ("sum({})" if rule.measure.function == "sum" else "count(distinct {})").format(rule.measure.column)
    tests = " and ".join(_test(test, types[test.column]) for test in rule.row_filter + rule.column_filter)
    return (
        "{{ config(materialized='table', contract={'enforced': False}) }}\n"
        f"select coalesce({total}, 0) as figure from {{{{ ref('{fact}', v={version}) }}}} where {tests or 'true'}"
    )


def _test(test: Condition, kind: str) -> str:
    values = test.values if re.fullmatch("decimal.*|.*int.*", kind) else map(literal, test.values)
    return f"{test.column} {test.operator} ({', '.join(values)})"


def _cell_checks(run: Run, measured: set[Cell]) -> Iterator[tuple[str, dict[str, str]]]:
    """Only those that are plain sums of measured cells, which is less than the product checks."""
    book = FigureBook.of_ones(run.forms)
    found = {
        (tuple(one.weights.items()), one.sign): None
        for checks in run.checks.values()
        for check, verdict in verdicts(checks, book, run.plan.entity.filer)
        if verdict.status is not CheckStatus.NOT_EVALUATED
        for one in constraints(check.id, verdict.statement, verdict.place, book)
        if not one.has_a_rate
        if one.weights and not one.constant and measured >= one.weights.keys()
    }
    for weights, sign in found:
        terms = " ".join(f"when {literal(str(cell))} then {shortest(weight):f}" for cell, weight in weights)
        total = f"sum(figure * case cell {terms} else 0 end)"
        holds = f"{total} {sign.replace('≤', '<=').replace('≥', '>=')} 0"
        yield UNEXPECTED_ROWS, {"unexpected_rows_query": f"select {total} from {{batch}} having not ({holds})"}


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def _written(program: dict[str, Any], folder: Path) -> Path:
    _write(folder / "program.json", json.dumps(program))
    return folder / "program.json"
