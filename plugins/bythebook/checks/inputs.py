"""Validation skills on the input rows, which run before anything is computed."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from bythebook.checks import gx
from bythebook.checks.amendments import AmendedRule
from bythebook.checks.gx import QUERY, UNEXPECTED_ROWS, Expectation
from bythebook.core import Finding, Identifier, Invalid, Period, Record, Refused, Severity, Stored, Text, Words, tr
from bythebook.engine.engine import PERIOD_TABLE, Engine, identifier, literal
from bythebook.engine.guard import objections, require_none
from bythebook.harness.skills.skill import Action, Allow, Arguments, Contract, Skill
from bythebook.rulebook.tables import ByBranch, Column, ColumnType, Table, table_path

SUITE = "suite.yaml"
AS_DELIVERED = "__by_branch"
"""This ends the name under which a check finds a summed table's rows before they are summed."""
Applies = Literal["by_branch", "whole_bank"]

# GX computes sums and means, and compares with fractional bounds, in floating point. These stay exact.
ExactKind = Literal[
    "expect_column_values_to_not_be_null",
    "expect_column_values_to_be_null",
    "expect_column_values_to_be_unique",
    "expect_compound_columns_to_be_unique",
    "expect_column_values_to_be_in_set",
    "expect_column_values_to_not_be_in_set",
    "expect_column_values_to_be_between",
    "expect_column_value_lengths_to_equal",
    "expect_column_pair_values_a_to_be_greater_than_b",
    "expect_column_pair_values_to_be_equal",
    "expect_table_row_count_to_be_between",
]
_WHOLE_NUMBERS = ("min_value", "max_value", "value")


class InputCheck(Record):
    id: Words
    says: Text
    """What is wrong with a row that fails."""
    severity: Severity = Severity.RED_LINE
    citation: Words | None = None
    next_step: Text = tr("Correct these rows at the source, then run again.")
    expect: ExactKind | None = None
    arguments: dict[str, Any] = Field(default_factory=dict, alias="with")
    unexpected_rows: str | None = None
    """A query, in which {batch} is the table, that returns the offending rows."""
    mend: tuple[str, ...] = ()
    """What to offer for correction, each as `table.column` or a whole `table`, where the id does not say."""
    applies: Applies | None = None
    """`by_branch` reads a summed table's rows as they came, if by branch. `whole_bank` need not hold of a branch."""

    @model_validator(mode="before")
    @classmethod
    def _spells_out_what_is_given(cls, written: Any) -> Any:
        """`given` names subqueries, which checks can share by a YAML anchor. Those that share one share a pass."""
        if not isinstance(written, dict) or "given" not in written:
            return written
        given, query = written["given"], written.get("unexpected_rows")
        if not isinstance(given, dict) or not isinstance(query, str):
            raise Invalid("`given` maps names to the subqueries of `unexpected_rows`")
        for name, subquery in given.items():
            if name == "batch" or f"{{{name}}}" not in query:
                raise Invalid("`given` has {name}, which is no subquery of `unexpected_rows`", name=name)
            query = query.replace(f"{{{name}}}", f"(\n{subquery}\n)")
        return {key: value for key, value in written.items() if key != "given"} | {"unexpected_rows": query}

    @model_validator(mode="after")
    def _is_one_exact_expectation(self) -> Self:
        if (self.expect is None) == (self.unexpected_rows is None):
            raise Invalid("{id} needs either `expect` or `unexpected_rows`", id=self.id)
        if "mostly" in self.arguments:
            raise Invalid("{id}: `mostly` would let wrong rows through", id=self.id)
        for name in _WHOLE_NUMBERS:
            if not re.fullmatch(r"-?[0-9]{1,15}", str(self.arguments.get(name, 0))):
                raise Invalid("{id}: GX keeps only a whole {name} exact; use `unexpected_rows`", id=self.id, name=name)
        return self

    @property
    def wording(self) -> AmendedRule:
        return AmendedRule(rule=self.unexpected_rows or f"{self.expect} {self.arguments}", severity=self.severity)

    def reworded(self, wording: AmendedRule) -> "InputCheck":
        changes: dict[str, Any] = {"severity": wording.severity}
        if wording.rule != self.wording.rule:
            changes |= {"expect": None, "arguments": {}, "unexpected_rows": wording.rule}
        return self.model_copy(update=changes)

    @property
    def expectation(self) -> Expectation:
        if self.expect is None:
            return UNEXPECTED_ROWS, {QUERY: self.unexpected_rows}
        return self.expect, {k: int(v) if k in _WHOLE_NUMBERS else v for k, v in self.arguments.items()}


def suite_path(table: str) -> str:
    return f"expectations/inputs/{table}.yaml"


def implied(table: Table) -> Iterator[InputCheck]:
    name, key = table.table, ", ".join(table.key)
    if not table.may_be_empty:
        yield InputCheck(
            id=f"{name}.not_empty",
            says=tr("the table {name} is empty", name=name),
            next_step=tr("Export the table again."),
            expect="expect_table_row_count_to_be_between",
            arguments={"min_value": 1},
            applies="whole_bank" if table.branch and not table.columns[table.branch].is_required else None,
        )
    yield InputCheck(
        id=f"{name}.unique",
        says=tr("the key {key} is duplicated", key=key),
        unexpected_rows=f"select {key}, count(*) as times from {{batch}} group by {key} having count(*) > 1",
    )
    if table.by_branch is ByBranch.SUMMED:
        key = f"{key}, {table.branch}"
        yield InputCheck(
            id=f"{name}.unique.by_branch",
            says=tr("the key {key} is duplicated", key=key),
            unexpected_rows=f"select {key}, count(*) as times from {{batch}} group by {key} having count(*) > 1",
            applies="by_branch",
        )
    for column, spec in table.columns.items():
        yield from _of_column(table, column, spec)


def _of_column(table: Table, column: str, spec: Column) -> Iterator[InputCheck]:
    id_ = f"{table.table}.{column}"
    rows = f"select {', '.join(dict.fromkeys((*table.key, column)))} from {{batch}} where {column} is not null and"
    if spec.is_required:
        yield InputCheck(
            id=f"{id_}.not_blank",
            says=tr("{column} is blank", column=column),
            expect="expect_column_values_to_not_be_null",
            arguments={"column": column},
        )
    if spec.codes:
        yield _known_codes(id_, column, spec, rows)
    if spec.digits:
        yield InputCheck(
            id=f"{id_}.digits",
            says=tr("{column} is not {digits} digits", column=column, digits=spec.digits),
            unexpected_rows=f"{rows} (length({column}) <> {spec.digits} "
            f"or trim(both '0123456789' from {column}) <> '')",
        )
    if other := spec.references:
        yield InputCheck(
            id=f"{id_}.reference",
            says=tr("{column} is unknown: it is missing from {other}", column=column, other=other),
            next_step=tr("Add it to {other}, or correct these rows.", other=other),
            unexpected_rows=f"{rows} {column} not in (select {column} from {other} where {column} is not null)",
        )


def needed_checks(table: Table) -> dict[str, InputCheck]:
    """By column, the checks for blanks that no suite holds, since they apply only once a form reads the column."""
    checks = {}
    for column, spec in table.columns.items():
        if spec.required_where or not (spec.optional or spec.is_required):
            shown = ", ".join(map(identifier, dict.fromkeys((*table.key, *spec.required_where))))
            tests = "".join(
                f" and {identifier(name)} in ({', '.join(map(literal, codes))})"
                for name, codes in spec.required_where.items()
            )
            checks[column] = InputCheck(
                id=f"{table.table}.{column}.not_blank",
                says=tr("{column} is blank", column=column),
                unexpected_rows=f"select {shown} from {{batch}} where {identifier(column)} is null{tests}",
            )
    return checks


def _known_codes(id_: str, column: str, spec: Column, rows: str) -> InputCheck:
    how: dict[str, Any]
    if spec.type is ColumnType.CODE:
        how = {"expect": "expect_column_values_to_be_in_set", "with": {"column": column, "value_set": list(spec.codes)}}
    else:
        code = f"({'|'.join(map(re.escape, spec.codes))})"
        # Of the ways to match a pattern, only regexp_replace is spelled alike in every engine.
        pattern = literal(f"^{code}([|]{code})*$")
        how = {"unexpected_rows": f"{rows} regexp_replace({column}, {pattern}, '') <> ''"}
    return InputCheck(
        id=f"{id_}.codes",
        says=tr("{column} holds an unknown code", column=column),
        next_step=tr("Correct the code, or map it under `names` in bythebook.yaml."),
        **how,
    )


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


def batch_of(table: str, check: InputCheck) -> str:
    """The relation that the check reads as {batch}."""
    return table + AS_DELIVERED if check.applies == "by_branch" else table


def checks_to_run(
    skill: Skill, arguments: InputArguments, applying: Collection[Applies]
) -> dict[str, list[InputCheck]]:
    """By the relation that they read. A check that names what it applies to needs that among `applying`."""
    found = defaultdict[str, list[InputCheck]](list)
    for check in suite_of(skill, arguments.amended):
        if check.applies in (None, *applying):
            found[batch_of(arguments.table, check)].append(check)
    return dict(found)


def check_table(
    skill: Skill,
    arguments: InputArguments,
    engines: Callable[[], AbstractContextManager[Engine]],
    applying: Collection[Applies],
    settled: Collection[str] = (),
) -> TableResults:
    """The checks that are `settled` are known to pass, and an engine is opened only for the others."""
    table, outcomes = table_of(skill), list[tuple[InputCheck, gx.ExpectationResult]]()
    for batch, checks in checks_to_run(skill, arguments, applying).items():
        results = dict.fromkeys(settled, gx.ExpectationResult(success=True))
        if asked := {check.id: check.expectation for check in checks if check.id not in settled}:
            with engines() as engine:
                results |= zip(asked, gx.validate(engine, batch, [*asked.values()], table.key, join=True), strict=True)
        outcomes += ((check, results[check.id]) for check in checks)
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
