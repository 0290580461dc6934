"""Validation skills on the input rows, which run before anything is computed."""

from collections.abc import Mapping, Sequence

from pydantic import Field

from bythebook.checks import gx
from bythebook.checks.amendments import AmendedRule
from bythebook.checks.suites import SUITE, InputCheck
from bythebook.core.errors import Invalid, Refused
from bythebook.core.finding import Finding
from bythebook.core.messages import tr
from bythebook.core.period import Period
from bythebook.core.record import Identifier, Record, Stored
from bythebook.engine.engine import PERIOD_TABLE, Engine
from bythebook.engine.guard import objections, require_none
from bythebook.harness.skills.skill import Action, Allow, Arguments, Contract, Skill
from bythebook.rulebook.tables import Table, table_path


class InputArguments(Arguments):
    table: Identifier
    period: Period
    amended: dict[str, AmendedRule] = Field(default_factory=dict)

    def check(self, skill: Skill) -> None:
        if self.table != skill.manifest.subject:
            raise Invalid("it checks {subject}", subject=skill.manifest.subject)


class TableResults(Record):
    passed: dict[str, bool] = Field(min_length=1)
    """By the check's id. An empty suite would pass in GX."""
    findings: tuple[Finding, ...]


class InputResults(Stored):
    passed: dict[Identifier, dict[str, bool]]
    """By table, then by check."""


CHECK_INPUTS = Contract("check_inputs", InputArguments, TableResults, frozenset({Action.READ_SNAPSHOT, Action.RUN_SQL}))


def table_of(skill: Skill) -> Table:
    return skill.document(table_path(skill.manifest.subject), Table)


def suite_of(skill: Skill, amended: Mapping[str, AmendedRule] | None = None) -> list[InputCheck]:
    frozen = skill.document(SUITE, list[InputCheck])
    return [check.reworded(amended[check.id]) if amended and check.id in amended else check for check in frozen]


def require_runnable(table: str, checks: Sequence[InputCheck], allow: Allow, engine: Engine) -> None:
    """`engine` holds the allowed tables, empty."""
    for check in checks:
        if query := check.unexpected_rows:
            require_none(objections(query.replace("{batch}", table), {PERIOD_TABLE, *allow.tables}), check.id)
    for check, result in zip(checks, gx.validate(engine, table, [check.expectation for check in checks]), strict=True):
        if result.error:
            raise Refused("{check} does not run within its allow-list: {error}", check=check.id, error=result.error)


def check_table(skill: Skill, arguments: InputArguments, engine: Engine) -> TableResults:
    table = table_of(skill)
    checks = suite_of(skill, arguments.amended)
    results = gx.validate(engine, table.table, [check.expectation for check in checks], table.key, join=True)
    outcomes = list(zip(checks, results, strict=True))
    passed = {check.id: result.success for check, result in outcomes}
    findings = [_finding(table, check, result) for check, result in outcomes if not result.success]
    return CHECK_INPUTS.accept(skill, arguments, {"passed": passed, "findings": findings})


def _finding(table: Table, check: InputCheck, result: gx.ExpectationResult) -> Finding:
    if result.error:
        return Finding(
            rule=check.id,
            place=table.table,
            message=tr("the check could not run: {error}", error=result.error),
            next_step=tr("Mend the check, and freeze a new version."),
        )
    return Finding(
        severity=check.severity,
        rule=check.id,
        place=table.table,
        message=check.says,
        next_step=check.next_step,
        citation=check.citation or table.citation,
        rows=result.rows,
        count=result.offenders,
    )
