"""Runs the rule pack's cases: a few rows, and what a rule must make of them.

Cases run the frozen skills. dbt builds each one once, and each case then runs that same SQL again.
"""

import re
import tempfile
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal, Self

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import ConfigDict, Field, model_validator

from bythebook.casework.sar import rules
from bythebook.casework.sar.rules import SCREEN
from bythebook.checks import gx
from bythebook.checks.inputs import CHECK_INPUTS, suite_of, table_of
from bythebook.checks.suites import SUITE, InputCheck
from bythebook.compute.cell_models import cells_model
from bythebook.compute.dbt import Built, Workspace
from bythebook.compute.skill import COMPUTE, ComputeArguments, collect, form_of
from bythebook.compute.staging import selector
from bythebook.core.amount import Exact
from bythebook.core.cell import Cell
from bythebook.core.errors import Invalid, Refused
from bythebook.core.period import Period
from bythebook.core.record import Record, Words
from bythebook.engine.engine import Engine, Source
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.intake.columns import arrow_schema
from bythebook.intake.values import Damaged, Parser
from bythebook.rulebook import documents
from bythebook.rulebook.tables import Table

FOLDER = "rulebook/cases"
DEFAULTS = f"{FOLDER}/defaults.yaml"
TIMES = "_times"

Rows = list[dict[str, str]]
_Built = tuple[list[Built], Engine]


class RuleCase(Record):
    """Any other key is a table, with its rows."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Rows] = Field(init=False)

    name: Words
    period: Period | None = None
    expect: dict[str, Annotated[Exact | Literal["blank"], Field(union_mode="left_to_right")]] = Field(
        default_factory=dict
    )
    """Cells, with their exact values in the base unit."""
    stops: dict[str, list[str]] = Field(default_factory=dict)
    """Input checks, with the keys of just the rows that each must find."""
    hits: dict[str, dict[str, list[str]]] = Field(default_factory=dict)
    """Screening rules, with just the accounts that each must find, and their evidence."""

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        if not (self.expect or self.stops or self.hits):
            raise Invalid("“{name}” needs `expect`, `stops` or `hits`", name=self.name)
        return self


class Defaults(Record):
    period: Period
    columns: dict[str, dict[str, str]]
    """By table: what a row leaves unsaid. {n} is the row's number, and {period_end} the period's last day."""
    rows: dict[str, Rows] = Field(default_factory=dict)
    """By table: the rows of a case that gives none."""


@dataclass(frozen=True)
class RuleCaseResult:
    file: str
    case: RuleCase
    failures: list[str]
    skills: list[str]


def load_cases(root: Path) -> list[tuple[str, RuleCase]]:
    names = [name for name in documents.names_in(root, FOLDER) if name != DEFAULTS]
    return [(name, case) for name in names for case in documents.load(root, name, list[RuleCase])]


def run_cases(root: Path, matching: str = "") -> Iterator[RuleCaseResult]:
    cases = [(name, case) for name, case in load_cases(root) if matching.casefold() in f"{name} {case.name}".casefold()]
    if not cases:
        raise Refused("No case in {folder} matches.", folder=FOLDER)
    return _outcomes(root, cases, None)


def cases_of(root: Path, skills: Collection[Skill], among: Container[str]) -> Iterator[RuleCaseResult]:
    """Those that run one of the skills, when only the bundles `among` may be chosen."""
    registry, cases = Registry(root), load_cases(root)
    period = documents.load(root, DEFAULTS, Defaults).period if cases else None
    hashes = {skill.hash for skill in skills}

    def runs_one(case: RuleCase) -> bool:
        assert period
        return any(skill.hash in hashes for skill in _run_by(case, registry, case.period or period, among))

    return _outcomes(root, [(name, case) for name, case in cases if runs_one(case)], among) if cases else iter(())


def _run_by(case: RuleCase, registry: Registry, period: Period, among: Container[str] | None) -> list[Skill]:
    forms = {Cell.parse(address).form for address in case.expect}
    computes = [skill for form, skill in registry.in_force(COMPUTE.kind, period, among).items() if form in forms]
    suites = registry.in_force(CHECK_INPUTS.kind, period, among).values()
    screens = [skill for rule, skill in registry.in_force(SCREEN.kind, period, among).items() if rule in case.hits]
    return computes + screens + [skill for skill in suites if any(check.id in case.stops for check in suite_of(skill))]


def _outcomes(
    root: Path, cases: Sequence[tuple[str, RuleCase]], among: Container[str] | None
) -> Iterator[RuleCaseResult]:
    registry = Registry(root)
    if drift := list(registry.drift()):
        raise Refused("Cases run the frozen skills, so freeze first: {drift}.", drift=drift[0])
    with tempfile.TemporaryDirectory() as scratch:
        defaults = documents.load(root, DEFAULTS, Defaults)
        bench = _Bench(registry, among, defaults, Path(scratch))
        for name, case in cases:
            try:
                ran = _run_by(case, registry, case.period or defaults.period, among)
                yield RuleCaseResult(name, case, list(bench.failures(case)), [skill.ref for skill in ran])
            except Refused as refusal:
                yield RuleCaseResult(name, case, [str(refusal)], [])


class _Bench:
    def __init__(self, registry: Registry, among: Container[str] | None, defaults: Defaults, scratch: Path) -> None:
        self._among = among
        self._registry = registry
        self._defaults = defaults
        self._scratch = scratch
        self._built: dict[tuple[str, Period], _Built] = {}

    def failures(self, case: RuleCase) -> Iterator[str]:
        period = case.period or self._defaults.period
        suites = self._registry.in_force(CHECK_INPUTS.kind, period, self._among)
        tables = {name: table_of(skill) for name, skill in suites.items()}
        if unknown := set(case.model_extra or ()) - set(tables):
            raise Refused("there is no table {unknown}", unknown=", ".join(sorted(unknown)))
        for table in tables.values():
            given = (case.model_extra or {}).get(table.table, self._defaults.rows.get(table.table, []))
            pq.write_table(self._typed(table, given, period), self._scratch / f"{table.table}.parquet")
        yield from self._cells(case, period, tables)
        for rule, expected in case.hits.items():
            if (hits := self._hits(rule, period, tables)) != {
                account: sorted(ids) for account, ids in expected.items()
            }:
                yield f"{rule} finds {hits}, and not {expected}"
        for id_, keys in case.stops.items():
            found = self._offenders(id_, suites, period, tables)
            if found != sorted(keys):
                yield f"{id_} finds [{', '.join(found)}], and not [{', '.join(keys)}]"

    def _cells(self, case: RuleCase, period: Period, tables: Mapping[str, Table]) -> Iterator[str]:
        expected = {Cell.parse(address): value for address, value in case.expect.items()}
        skills = self._registry.in_force(COMPUTE.kind, period, self._among)
        actual: dict[Cell, Decimal | None] = {}
        for form in dict.fromkeys(cell.form for cell in expected if cell.form in skills):
            skill, layout = skills[form], form_of(skills[form])
            own = Period.containing(period.end, layout.frequency)
            arguments = ComputeArguments.of(layout, own)
            built = self._filled(skill, cells_model(form), period, tables)
            actual |= {figure.cell: figure.exact for figure in collect(skill, arguments, *built)}
        for cell, value in expected.items():
            if cell not in actual:
                yield f"there is no cell {cell} in {period}"
            elif (found := "blank" if actual[cell] is None else actual[cell]) != value:
                yield f"{cell} is {found}, and not {value}"

    def _hits(self, rule: str, period: Period, tables: Mapping[str, Table]) -> dict[str, list[str]]:
        if (skill := self._registry.in_force(SCREEN.kind, period, self._among).get(rule)) is None:
            raise Refused("there is no rule {rule} in {period}", rule=rule, period=period)
        built = self._filled(skill, selector(skill.manifest), period, tables)
        hits = rules.collect(skill, rules.ScreenArguments(rule=rule, period=period), *built)
        return {hit.account: list(hit.transactions) for hit in hits}

    def _filled(self, skill: Skill, model: str, period: Period, tables: Mapping[str, Table]) -> _Built:
        """Its models, on the rows of the case at hand."""
        if (skill.hash, period) not in self._built:
            engine, folder = self._engine(skill, period, tables)
            nodes = Workspace(folder, skill.bundle.files | skill.bundle.generated, engine).build([model])
            if failed := [node for node in nodes if node.error]:
                raise Refused(
                    "{failed} failed: {error}", failed=failed[0].name, error=" ".join((failed[0].error or "").split())
                )
            self._built[skill.hash, period] = nodes, engine
        nodes, engine = self._built[skill.hash, period]
        engine.refill({node.relation: node.sql for node in nodes if node.is_table and node.sql})
        return nodes, engine

    def _offenders(
        self, id_: str, suites: Mapping[str, Skill], period: Period, tables: Mapping[str, Table]
    ) -> list[str]:
        for name, skill in suites.items():
            for check in skill.document(SUITE, list[InputCheck]):
                if check.id == id_:
                    engine, _ = self._engine(skill, period, tables)
                    [result] = gx.validate(engine, name, [check.expectation], tables[name].key)
                    if result.error:
                        raise Refused("{id} could not run: {error}", id=id_, error=result.error)
                    keys = [next(iter(row.values())) for row in result.rows]
                    return sorted(keys or ([] if result.success else [name]))
        raise Refused("there is no input check {id}", id=id_)

    def _engine(self, skill: Skill, period: Period, tables: Mapping[str, Table]) -> tuple[Engine, Path]:
        allow, folder = skill.manifest.allow, Path(tempfile.mkdtemp(dir=self._scratch))
        sources = {
            name: Source(self._scratch / f"{name}.parquet", tables[name].columns_of(allow.data_classes))
            for name in allow.tables
        }
        return Engine(folder, period, sources), folder

    def _typed(self, table: Table, rows: Sequence[Mapping[str, str]], period: Period) -> pa.Table:
        typed = []
        for number, given in enumerate(_repeated(rows), 1):
            row = {**self._defaults.columns.get(table.table, {}), **given}
            if unknown := set(row) - set(table.columns):
                raise Refused("{table} has no column {unknown}", table=table.table, unknown=", ".join(sorted(unknown)))
            row = {k: v.replace("{n}", str(number)).replace("{period_end}", str(period.end)) for k, v in row.items()}
            try:
                typed.append({name: Parser(column, {})(row.get(name)) for name, column in table.columns.items()})
            except Damaged as damaged:
                raise Refused(
                    "{table}, row {number}: {damaged}", table=table.table, number=number, damaged=damaged
                ) from None
        return pa.Table.from_pylist(typed, arrow_schema(table))


def _repeated(rows: Sequence[Mapping[str, str]]) -> Iterator[dict[str, str]]:
    """A row that says `_times: 60` stands for sixty like it."""
    for row in rows:
        if not re.fullmatch(r"[1-9][0-9]{0,4}", times := row.get(TIMES, "1")):
            raise Refused(
                "{times} must be a number from 1 to 99999, and not {other_times}", times=TIMES, other_times=times
            )
        yield from [{name: value for name, value in row.items() if name != TIMES}] * int(times)
