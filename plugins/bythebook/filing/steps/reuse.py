"""What an earlier run of the period has already worked out, from the same tables, skill and software.

A replay has no earlier run, and so works everything out afresh.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from bythebook.checks.inputs import CHECK_INPUTS, InputArguments, InputResults, TableResults, suite_of
from bythebook.compute.adjusting import Adjusted
from bythebook.compute.figures import Figure, Figures
from bythebook.compute.skill import COMPUTE, ComputeArguments
from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.core.finding import Finding, Severity, red_lines
from bythebook.filing.diagnosis.records import Diagnoses
from bythebook.filing.records import FilingPlan
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.skills.skill import A, Contract, Skill
from bythebook.harness.steps import findings_of
from bythebook.intake.snapshot import SnapshotTable
from bythebook.rulebook.tables import Table

LOOK_BACK = 5


class Reuse:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._taken: dict[str, list[str]] = {}

    @property
    def told(self) -> str:
        """For the journal."""
        return "; ".join(f"{', '.join(names)} as in {run}" for run, names in self._taken.items())

    def tables(self, contract: Table) -> list[SnapshotTable]:
        named_alike = (run for run in self._earlier if _reading(run) == _reading(self._run))
        return [table for run in named_alike for table in run.snapshot.tables.values() if table.contract == contract]

    def checked(self, skill: Skill, call: InputArguments) -> TableResults | None:
        """Never a red line, which may have been the machine's fault."""
        ids = [check.id for check in suite_of(skill, call.amended)]
        for run in self._alike(Step.CHECK_INPUTS, CHECK_INPUTS, skill, call):
            passed = run.record(Step.CHECK_INPUTS, InputResults).passed[call.table]
            findings = findings_of(run.journal, [run.steps[Step.CHECK_INPUTS]])
            own = tuple(finding for finding in findings if finding.rule in ids and finding.place == call.table)
            if not red_lines(own):
                self._taken.setdefault(run.id, []).append(call.table)
                return TableResults(passed={id_: passed[id_] for id_ in ids}, findings=own)
        return None

    def computed(self, skill: Skill, call: ComputeArguments) -> list[Figure] | None:
        for run in self._alike(Step.COMPUTE, COMPUTE, skill, call):
            self._taken.setdefault(run.id, []).append(call.form)
            return [figure for figure in run.record(Step.COMPUTE, Figures).figures if figure.cell.form == call.form]
        return None

    def summed(self) -> list[Finding] | None:
        """What the second sum found of the same computed cells, from the same rows. Never a red line."""
        for run in (run for run in self._earlier if Step.PROVE in run.steps and run.plan.sums_twice):
            findings = findings_of(run.journal, [run.steps[Step.PROVE]])
            if not red_lines(findings) and _summed_from(run) == _summed_from(self._run):
                self._taken.setdefault(run.id, []).append("the second sum")
                return findings
        return None

    def diagnosed(self) -> Diagnoses | None:
        """A diagnosis may read the latest run of another period, so none may have been made since."""
        for run in (run for run in self._earlier if run.hashes(Step.DIAGNOSE)):
            since = (one for one in Run.all(run.project) if one.journal.number > run.journal.number)
            with suppress(Refused):
                if _symptoms(run) == _symptoms(self._run) and all(
                    o.request.period == run.request.period for o in since
                ):
                    self._taken.setdefault(run.id, []).append("diagnoses")
                    return run.record(Step.DIAGNOSE, Diagnoses)
        return None

    @cached_property
    def _earlier(self) -> list[Run]:
        """One whose records cannot be read has nothing to offer."""
        plan = self._run.maybe(Step.PLAN, FilingPlan)
        found, software = [], plan and plan.software
        for run in self._run.earlier_runs()[::-1][:LOOK_BACK] if software else ():
            with suppress(Refused):
                if run.plan.software == software and all(map(run.files.path, run.hashes(*Step).values())):
                    found.append(run)
        return found

    def _alike(self, step: Step, contract: Contract[A, Any], skill: Skill, call: A) -> Iterator[Run]:
        for run in (run for run in self._earlier if run.hashes(step)):
            is_called = any((one.hash, own) == (skill.hash, call) for one, own in run.invocations(step, contract))
            if is_called and _read_by(skill, run) == _read_by(skill, self._run):
                yield run


def _reading(run: Run) -> object:
    return run.plan.names, run.plan.entity.timezone


def _read_by(skill: Skill, run: Run) -> object:
    snapshot = run.snapshot
    contracts = [snapshot.tables[name].contract for name in skill.manifest.allow.tables]
    return snapshot.datasets(skill.manifest.allow.tables), contracts, snapshot.branches


def _summed_from(run: Run) -> object:
    """The checks count too, since a checked total vouches for a filter."""
    calls = [call for call in run.plan.plan.calls if call.step in (Step.COMPUTE, Step.CHECK_CELLS)]
    return calls, [_read_by(skill, run) for skill in run.computes.values()], run.hashes(Step.COMPUTE)


def _symptoms(run: Run) -> object:
    findings = [finding for finding in run.findings if finding.severity is not Severity.NOTE]
    forms = {Cell.parse(cell).form for finding in findings for cell in finding.cells}
    adjusted = run.maybe(Step.ADJUST, Adjusted)
    moves = [move for move in adjusted.moves if move.cell.form in forms] if adjusted else []
    data = run.snapshot.tables, run.snapshot.branches
    return run.plan.plan, data, run.hashes(Step.PRIORS, Step.COMPUTE), findings, moves
