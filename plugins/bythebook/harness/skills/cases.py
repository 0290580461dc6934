"""Runs the rulebook's cases against the frozen skills. A case is a few rows, and what the skills must make of them."""

import re
import tempfile
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import ConfigDict, Field, create_model, model_validator

from bythebook.core import Invalid, Period, Record, Refused, Text, Words, listed
from bythebook.harness.skills.declarations import require_no_drift
from bythebook.harness.skills.kinds import CaseAssertion, CaseContext, Rows, declared_skills, skill_kinds
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook import documents
from bythebook.rulebook.earlier_tables import EarlierName, earlier_among, own_name
from bythebook.rulebook.parameters import Parameters
from bythebook.rulebook.project import Project
from bythebook.rulebook.tables import Table, table_path

FOLDER = "rulebook/cases"
DEFAULTS = f"{FOLDER}/defaults.yaml"
TIMES = "_times"
"""A row that says `_times: 60` stands for sixty like it."""


class RuleCase(Record):
    """Each kind of skill adds the key of its `CaseAssertion`. Any other key is a table, with its rows."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Rows] = Field(init=False)

    name: Words
    period: Period | None = None
    given: dict[str, str] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _asserts_something(self) -> Self:
        keys = [assertion.key for assertion in _assertions().values()]
        if not any(getattr(self, key) for key in keys):
            raise Invalid("“{name}” needs one of the keys {keys}", name=self.name, keys=listed(keys))
        return self


class CaseDefaults(Record):
    period: Period
    columns: dict[str, dict[str, str]]
    """Each table's values for what a row leaves unsaid. {n} is the row's number, and {period_end} the last day."""
    rows: dict[str, Rows] = Field(default_factory=dict)
    """Each table's rows in a case that gives none."""


class RuleCaseResult(NamedTuple):
    file: str
    case: RuleCase
    failures: list[Text]


def parse_cases(text: str, file: str) -> list[RuleCase]:
    return documents.parse(text, _case_list(*_assertions().values()), file)


def load_cases(root: Path) -> list[tuple[str, RuleCase]]:
    files = [file for file in documents.names_in(root, FOLDER) if file != DEFAULTS]
    return [(file, case) for file in files for case in parse_cases(documents.read_text(root, file), file)]


def run_cases(project: Project, matching: str = "") -> Iterator[RuleCaseResult]:
    wanted = matching.casefold()
    cases = [(file, case) for file, case in load_cases(project.root) if wanted in f"{file} {case.name}".casefold()]
    if not cases:
        raise Refused("No case in {folder} matches.", folder=FOLDER)
    return CaseRunner(project).run(cases)


class CaseRunner:
    def __init__(self, project: Project, among: Container[str] | None = None) -> None:
        """`among` holds the hashes of the bundles that may be chosen, where that is not all of them."""
        self._among, self._entity = among, project.settings.entities[0]
        self._defaults = documents.load(project.root, DEFAULTS, CaseDefaults)
        self._registry, self._parameters = Registry(project.root), Parameters.load(project.root)
        require_no_drift(declared_skills(project, self._registry))

    def run(self, cases: Iterable[tuple[str, RuleCase]]) -> Iterator[RuleCaseResult]:
        with tempfile.TemporaryDirectory() as scratch, ExitStack() as at_end:
            context = partial(CaseContext, scratch=Path(scratch), shared={}, at_end=at_end)
            for file, case in cases:
                try:
                    failures = list(self._failures(case, context))
                except Refused as refusal:
                    failures = [refusal.text]
                yield RuleCaseResult(file, case, failures)

    def skills_of(self, case: RuleCase) -> set[str]:
        """Returns the hashes of the skills that the case runs."""
        return {
            skill.hash
            for kind, assertion in _assertions().items()
            for skill in self._in_force(kind, case).values()
            if assertion.runs(skill, getattr(case, assertion.key))
        }

    def _in_force(self, kind: str, case: RuleCase) -> dict[str, Skill]:
        return self._registry.in_force(kind, case.period or self._defaults.period, self._among)

    def _failures(self, case: RuleCase, context: Callable[..., CaseContext]) -> Iterator[Text]:
        period = self._entity.period(case.period or self._defaults.period)
        skills = {kind: self._in_force(kind, case) for kind in _assertions()}
        # A table's contract is frozen with a skill that works on that table.
        tables = {
            subject: skill.document(table_path(subject), Table)
            for by_subject in skills.values()
            for subject, skill in by_subject.items()
            if table_path(subject) in skill.bundle.files
        }
        read = (name for chosen in skills.values() for skill in chosen.values() for name in skill.manifest.allow.tables)
        tables |= {one.name: one.contract(tables[one.table]) for one in earlier_among(read) if one.table in tables}
        given = case.model_extra or {}
        if unknown := sorted(given.keys() - tables.keys()):
            raise Refused("there is no table {unknown}", unknown=listed(unknown))
        written = self._defaults.rows | given
        rows = {name: list(self._rows(table, written.get(name, []), period)) for name, table in tables.items()}
        for kind, assertion in _assertions().items():
            if expected := getattr(case, assertion.key):
                yield from assertion.failures(
                    context(period, tables, rows, case.given, self._parameters), skills[kind], expected
                )

    def _rows(self, table: Table, written: Rows, period: Period) -> Iterator[dict[str, str]]:
        if written and (earlier := EarlierName.named(table.table)):
            period = earlier.look_back.before(period)
        for number, given in enumerate(_repeated(written), 1):
            row = {**self._defaults.columns.get(own_name(table.table), {}), **given}
            if unknown := sorted(row.keys() - table.columns.keys()):
                raise Refused("{table} has no column {unknown}", table=table.table, unknown=listed(unknown))
            yield {k: v.replace("{n}", str(number)).replace("{period_end}", str(period.end)) for k, v in row.items()}


def _repeated(rows: Rows) -> Iterator[Mapping[str, str]]:
    for row in rows:
        times = row.get(TIMES, "1")
        if not re.fullmatch(r"[1-9][0-9]{0,4}", times):
            raise Refused("{key} must be a number from 1 to 99999, and not {times}", key=TIMES, times=times)
        yield from [{column: value for column, value in row.items() if column != TIMES}] * int(times)


def _assertions() -> dict[str, CaseAssertion]:
    return {name: kind.assertion for name, kind in skill_kinds().items() if kind.assertion}


@cache
def _case_list(*assertions: CaseAssertion) -> type[list[RuleCase]]:
    fields: dict[str, Any] = {each.key: (each.value_type, Field(default_factory=dict)) for each in assertions}
    return list[create_model("RuleCase", __base__=RuleCase, **fields)]  # type: ignore[misc,return-value]
