"""The tables and input checks that an earlier run of the period has worked out, with the same skill and software.

A replay has no earlier run, and so works everything out afresh.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic, TypeVar

from bythebook.checks.inputs import CHECK_INPUTS, InputArguments, InputResults, TableResults, suite_of
from bythebook.core import Refused, red_lines
from bythebook.filing.states import Step
from bythebook.filing.tables.records import IntakeRecords
from bythebook.harness.skills.skill import A, Contract, Skill
from bythebook.intake.snapshot import SnapshotTable
from bythebook.rulebook.tables import Table

LOOK_BACK = 5

R = TypeVar("R", bound=IntakeRecords)


class IntakeReuse(Generic[R]):
    def __init__(self, run: R) -> None:
        self._run = run
        self._taken: dict[str, list[str]] = defaultdict(list)

    @property
    def summary(self) -> str:
        """What was taken over from which run, for the journal."""
        return "; ".join(f"{', '.join(names)} as in {run}" for run, names in self._taken.items())

    def note(self, run: str, taken: str) -> None:
        self._taken[run].append(taken)

    def tables(self, contract: Table) -> list[SnapshotTable]:
        """The tables of that contract which earlier runs read under the same names, declaration, zone and regime."""
        reading = reading_of(self._run, contract.table)
        read_alike = (run for run in self._earlier if reading_of(run, contract.table) == reading)
        return [table for run in read_alike for table in run.snapshot.tables.values() if table.contract == contract]

    def checked(self, skill: Skill, call: InputArguments) -> TableResults | None:
        """An earlier run's results of the suite, but never a red line, which may have been the machine's fault."""
        ids = [check.id for check in suite_of(skill, call.amended)]
        for run in self._calling_alike(Step.CHECK_INPUTS, CHECK_INPUTS, skill, call):
            passed = run.record(Step.CHECK_INPUTS, InputResults).passed[call.table]
            of_step = run.findings_in(run.steps[Step.CHECK_INPUTS])
            findings = tuple(finding for finding in of_step if finding.rule in ids and finding.place == call.table)
            if not red_lines(findings):
                self._taken[run.id].append(call.table)
                return TableResults(passed={id_: passed[id_] for id_ in ids if id_ in passed}, findings=findings)
        return None

    def passed_by_whole(self, skill: Skill, call: InputArguments) -> list[str]:
        """The checks of the suite that a branch's head office has passed, on all the rows of the same tables."""
        for run in self._head_office:
            calls = [(called.hash, arguments) for called, arguments in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)]
            if (skill.hash, call) in calls and _tables_read(skill, run) == _tables_read(skill, self._run):
                self._taken[run.id].append(f"{call.table} in part")
                passed = run.record(Step.CHECK_INPUTS, InputResults).passed[call.table]
                return [id_ for id_, has_passed in passed.items() if has_passed]
        return []

    @cached_property
    def _head_office(self) -> list[R]:
        """Its runs that have checked their inputs, and all of this run's branches with them, the latest first."""
        entity, own = self._run.plan.entity, set(self._run.snapshot.branches)
        runs = self._usable(self._run.runs_closing(self._run.request.period, entity.part_of) if entity.part_of else [])
        checked = (run for run in runs if run.hashes(Step.CHECK_INPUTS))
        return [run for run in checked if not run.snapshot.branches or own.issubset(run.snapshot.branches)]

    @cached_property
    def _earlier(self) -> list[R]:
        return self._usable(self._run.earlier_runs())

    def _usable(self, runs: list[R]) -> list[R]:
        """The latest comes first. A run whose records cannot be read has nothing to offer."""
        found: list[R] = []
        if software := self._run.plan.software:
            for run in runs[::-1][:LOOK_BACK]:
                with suppress(Refused):
                    if run.plan.software == software and all(map(run.files.path, run.hashes(*Step).values())):
                        found.append(run)
        return found

    def _calling_alike(self, step: Step, contract: Contract[A, Any], skill: Skill, call: A) -> Iterator[R]:
        """The earlier runs that made the same call in that step, on the same rows."""
        for run in (run for run in self._earlier if run.hashes(step)):
            calls = [(called.hash, arguments) for called, arguments in run.invocations(step, contract)]
            if (skill.hash, call) in calls and rows_read(skill, run) == rows_read(skill, self._run):
                yield run


def rows_read(skill: Skill, run: IntakeRecords) -> object:
    """A value that is equal for two runs if the skill sees the same rows in both."""
    return _tables_read(skill, run), run.snapshot.branches


def _tables_read(skill: Skill, run: IntakeRecords) -> object:
    snapshot, tables = run.snapshot, skill.manifest.allow.tables
    return snapshot.datasets(tables), [snapshot.tables[name].contract for name in tables]


def reading_of(run: IntakeRecords, table: str) -> object:
    """A value that is equal for two runs if they read that table's files under a contract alike."""
    return run.plan.names, run.plan.declarations.get(table), run.plan.entity.timezone, run.plan.entity.regime
