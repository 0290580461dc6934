"""Runs frozen models and input checks on the rows of a case. dbt builds a skill once, and each case reuses its SQL."""

import re
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

from bythebook.checks import gx
from bythebook.checks.inputs import suite_of
from bythebook.compute.cell_models import measuring_models
from bythebook.compute.dbt import DbtNode, Workspace
from bythebook.compute.figures import Figure, Origin, as_decimal
from bythebook.compute.forms import form_of, forms_needed, parameters_of
from bythebook.compute.formulas import Formulas
from bythebook.compute.measuring import collect
from bythebook.core import Cell, ExactNumber, Number, Refused, Text, digest, listed, plain, tr
from bythebook.engine.engine import PERIOD_TABLE, Engine, Source, held_open, period_query
from bythebook.engine.one_row import OneRow, one_row_tables
from bythebook.harness.skills.kinds import CaseAssertion, CaseContext
from bythebook.harness.skills.skill import Skill
from bythebook.intake.columns import arrow_schema
from bythebook.intake.damage import Damaged
from bythebook.intake.parser import Parser
from bythebook.notation.syntax import When
from bythebook.rulebook import documents
from bythebook.rulebook.grid.cell_rules import EarlierCell
from bythebook.rulebook.tables import Table

BLANK = "blank"
ExpectedCells = dict[str, str]
"""By the cell's address, its exact value in the base unit or in percent, its text, or `blank`."""
Given = Mapping[Cell | EarlierCell, Number]
ExpectedOffenders = dict[str, list[str]]
"""By the check's id, the keys of just the rows that it must find."""


def build_for(
    case: CaseContext, skill: Skill, *models: str, constants: Mapping[str, OneRow] | None = None
) -> tuple[list[DbtNode], Engine]:
    """Returns the skill's models, filled from the case's rows."""
    engine = _engine_for(case, skill)
    if constants:
        engine.execute(*(f"create or replace view {name} as {row.query()}" for name, row in constants.items()))
    if engine not in case.shared:
        nodes = Workspace(engine.folder, skill.bundle.files | skill.bundle.generated, engine).build(models)
        if failed := [node for node in nodes if node.error]:
            raise Refused("{model} failed: {error}", model=failed[0].name, error=failed[0].error)
        case.shared[engine] = nodes
        case.at_end.enter_context(held_open(engine.dbt_target()))
    engine.refill({node.relation: node.sql for node in case.shared[engine] if node.is_table and node.sql})
    return case.shared[engine], engine


def _engine_for(case: CaseContext, skill: Skill) -> Engine:
    """Each case writes over the files of the last, so one engine serves a skill for as long as the contracts stay."""
    classes, tables = skill.manifest.allow.data_classes, [case.tables[name] for name in skill.manifest.allow.tables]
    _write_tables(case, tables)
    key = digest([skill.hash, *(table.model_dump_json() for table in tables)])
    if key not in case.shared:
        sources = {t.table: Source(case.scratch / f"{t.table}.parquet", t.columns_of(classes)) for t in tables}
        case.shared[key] = Engine(case.scratch / key, case.period, sources)
    engine: Engine = case.shared[key]
    engine.refill({PERIOD_TABLE: period_query(case.period)})
    return engine


def _write_tables(case: CaseContext, read: Collection[Table]) -> None:
    """The rows of a table that the skill does not read are still parsed, so that a slip in them is told."""
    for name, table in case.tables.items():
        parsers, typed = {column: Parser(spec, {}) for column, spec in table.columns.items()}, []
        for number, row in enumerate(case.rows[name], 1):
            try:
                typed.append({column: parse(row.get(column)) for column, parse in parsers.items()})
            except Damaged as error:
                raise Refused("{table}, row {number}: {damaged}", table=name, number=number, damaged=error) from None
        if table in read:
            pq.write_table(pa.Table.from_pylist(typed, arrow_schema(table)), case.scratch / f"{name}.parquet")


def _computes_one(skill: Skill, expected: ExpectedCells) -> bool:
    return any(Cell.parse(address).form == skill.manifest.subject for address in expected)


def _wrong_cells(case: CaseContext, skills: Mapping[str, Skill], expected: ExpectedCells) -> Iterator[Text]:
    given = {_given_cell(address): _number(address, value) for address, value in case.given.items()}
    chosen = [skill for skill in skills.values() if _computes_one(skill, expected)]
    if unread := [cell for cell in given if not any(cell in _read_from_outside(skill) for skill in chosen)]:
        raise Refused("it gives {cell}, which no form that it expects anything of reads", cell=unread[0])
    actual = {figure.cell: figure for skill in chosen for figure in _figures(case, skill, skills, given)}
    for address, value in expected.items():
        cell = Cell.parse(address)
        if cell not in actual:
            yield tr("there is no cell {cell} in {period}", cell=cell, period=case.period)
            continue
        exact = actual[cell].exact
        found = plain(exact) or actual[cell].text or BLANK
        if found != value and (exact is None or value == BLANK or exact != _number(address, value)):
            yield tr("{cell} is {found}, and not {expected}", cell=cell, found=found, expected=value)


def _figures(case: CaseContext, skill: Skill, skills: Mapping[str, Skill], given: Given) -> list[Figure]:
    """A case runs one form. Each figure that the form reads from outside itself is zero, unless it is given."""
    form, allow = form_of(skill), skill.manifest.allow
    if lacking := sorted(forms_needed(skill) - skills.keys()):
        raise Refused("no version of {form} is in force in {period}", form=lacking[0], period=case.period)
    outside = {one: given.get(one, Decimal(0)) for one in _read_from_outside(skill)}
    now = {one: value for one, value in outside.items() if isinstance(one, Cell)}
    earlier = {one: value for one, value in outside.items() if isinstance(one, EarlierCell)}
    parameters = case.parameters.values(parameters_of(skill), case.period)
    figures = [Figure(cell=cell, exact=value, origin=Origin.MANUAL) for cell, value in now.items()]
    if models := measuring_models(form):
        cells = {cell: as_decimal(now[cell]) for cell in allow.cells}
        constants = one_row_tables({id_: parameters[id_] for id_ in allow.parameters}, cells)
        figures += collect(skill, *build_for(case, skill, *models, constants=constants))
    forms = {name: form_of(skills[name]) for name in (form.form, *forms_needed(skill))}
    return Formulas(forms, parameters, earlier).complete(figures, [form.form])


def _read_from_outside(skill: Skill) -> set[Cell | EarlierCell]:
    form = form_of(skill)
    now = (cell for rule in form.cells.values() for cell in rule.operands if cell.form != form.form)
    return {*now, *skill.manifest.allow.cells, *(one for rule in form.cells.values() for one in rule.earlier_operands)}


def _given_cell(address: str) -> Cell | EarlierCell:
    earlier = re.fullmatch(rf"({'|'.join(When)})\((.*)\)", address)
    return EarlierCell(When(earlier[1]), Cell.parse(earlier[2])) if earlier else Cell.parse(address)


def _number(address: str, text: str) -> Number:
    return documents.validated(text, ExactNumber, address)  # type: ignore[arg-type]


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
