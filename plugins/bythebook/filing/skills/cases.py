"""Runs frozen models and input checks on the rows of a case. dbt builds a skill once, and each case reuses its SQL."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Literal

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import Field

from bythebook.checks import gx
from bythebook.checks.inputs import suite_of
from bythebook.compute.cell_models import cells_model
from bythebook.compute.dbt import DbtNode, Workspace
from bythebook.compute.forms import ComputeArguments, collect, form_of
from bythebook.core import Cell, Exact, Refused, Text, digest, listed, tr
from bythebook.engine.engine import PERIOD_TABLE, Engine, Source, held_open, period_query
from bythebook.harness.skills.kinds import CaseAssertion, CaseContext
from bythebook.harness.skills.skill import Skill
from bythebook.intake.columns import arrow_schema
from bythebook.intake.values import Damaged, Parser

ExpectedCells = dict[str, Annotated[Exact | Literal["blank"], Field(union_mode="left_to_right")]]
"""Exact values in the base unit, by the cell's address."""
ExpectedOffenders = dict[str, list[str]]
"""By the check's id, the keys of just the rows that it must find."""


def build_for(case: CaseContext, skill: Skill, model: str) -> tuple[list[DbtNode], Engine]:
    """Returns the skill's models, filled from the case's rows."""
    engine = _engine_for(case, skill)
    if engine not in case.shared:
        nodes = Workspace(engine.folder, skill.bundle.files | skill.bundle.generated, engine).build([model])
        if failed := [node for node in nodes if node.error]:
            raise Refused("{model} failed: {error}", model=failed[0].name, error=failed[0].error)
        case.shared[engine] = nodes
        case.at_end.enter_context(held_open(engine.dbt_target()))
    engine.refill({node.relation: node.sql for node in case.shared[engine] if node.is_table and node.sql})
    return case.shared[engine], engine


def _engine_for(case: CaseContext, skill: Skill) -> Engine:
    """Each case writes over the files of the last, so one engine serves a skill for as long as the contracts stay."""
    _write_tables(case)
    classes, tables = skill.manifest.allow.data_classes, [case.tables[name] for name in skill.manifest.allow.tables]
    key = digest([skill.hash, *(table.model_dump_json() for table in tables)])
    if key not in case.shared:
        sources = {t.table: Source(case.scratch / f"{t.table}.parquet", t.columns_of(classes)) for t in tables}
        case.shared[key] = Engine(case.scratch / key, case.period, sources)
    engine: Engine = case.shared[key]
    engine.refill({PERIOD_TABLE: period_query(case.period)})
    return engine


def _write_tables(case: CaseContext) -> None:
    for name, table in case.tables.items():
        parsers, typed = {column: Parser(spec, {}) for column, spec in table.columns.items()}, []
        for number, row in enumerate(case.rows[name], 1):
            try:
                typed.append({column: parse(row.get(column)) for column, parse in parsers.items()})
            except Damaged as error:
                raise Refused("{table}, row {number}: {damaged}", table=name, number=number, damaged=error) from None
        pq.write_table(pa.Table.from_pylist(typed, arrow_schema(table)), case.scratch / f"{name}.parquet")


def _computes_one(skill: Skill, expected: ExpectedCells) -> bool:
    return any(Cell.parse(address).form == skill.manifest.subject for address in expected)


def _wrong_cells(case: CaseContext, skills: Mapping[str, Skill], expected: ExpectedCells) -> Iterator[Text]:
    actual: dict[Cell, Decimal | str] = {}
    for skill in skills.values():
        if _computes_one(skill, expected):
            form = form_of(skill)
            arguments = ComputeArguments.of(form, case.period.containing_end(form.frequency))
            figures = collect(skill, arguments, *build_for(case, skill, cells_model(form.form)))
            actual |= {figure.cell: "blank" if figure.exact is None else figure.exact for figure in figures}
    for address, value in expected.items():
        cell = Cell.parse(address)
        if cell not in actual:
            yield tr("there is no cell {cell} in {period}", cell=cell, period=case.period)
        elif actual[cell] != value:
            yield tr("{cell} is {found}, and not {expected}", cell=cell, found=actual[cell], expected=value)


def _checks_one(skill: Skill, expected: ExpectedOffenders) -> bool:
    return any(check.id in expected for check in suite_of(skill))


def _wrong_offenders(case: CaseContext, suites: Mapping[str, Skill], expected: ExpectedOffenders) -> Iterator[Text]:
    if unknown := expected.keys() - {check.id for skill in suites.values() for check in suite_of(skill)}:
        raise Refused("there is no input check {id}", id=min(unknown))
    for table, skill in suites.items():
        checks = {check.id: check.expectation for check in suite_of(skill) if check.id in expected}
        if not checks:
            continue
        results = gx.validate(_engine_for(case, skill), table, list(checks.values()), case.tables[table].key)
        for id_, result in zip(checks, results, strict=True):
            if result.error:
                raise Refused("{check} could not run: {error}", check=id_, error=result.error)
            # A check on the whole table finds no row, so the table's name stands for its failure.
            found = [] if result.success else sorted(next(iter(row.values())) for row in result.rows) or [table]
            if found != sorted(keys := expected[id_]):
                yield tr("{check} finds [{found}], and not [{keys}]", check=id_, found=listed(found), keys=listed(keys))


EXPECT = CaseAssertion("expect", ExpectedCells, _computes_one, _wrong_cells)
STOPS = CaseAssertion("stops", ExpectedOffenders, _checks_one, _wrong_offenders, is_required=False)
