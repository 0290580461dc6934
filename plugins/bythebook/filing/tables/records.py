"""The stored records of any run that takes in a period's tables."""

from datetime import date
from functools import cached_property
from typing import Any, Self

from bythebook.checks.controls import CONTROLS
from bythebook.checks.inputs import CHECK_INPUTS, table_of
from bythebook.core import Period, digest
from bythebook.filing.builtin_skills import python_skills
from bythebook.filing.records import IntakePlan, Request
from bythebook.filing.states import Step
from bythebook.harness.journal import Journal
from bythebook.harness.proposals import C
from bythebook.harness.skills.skill import A, Contract, Skill
from bythebook.harness.workflows.run_records import RunRecords
from bythebook.intake.naming import TableNames
from bythebook.intake.read_mode import CAREFUL, ReadMode
from bythebook.intake.snapshot import EarlierOrigin, Snapshot, SnapshotTable
from bythebook.rulebook.sources import UNDECLARED
from bythebook.rulebook.tables import Table

REHEARSALS = "rehearsals"
"""This is the subject of their journals, which keeps them out of every period's own runs."""


class IntakeRecords(RunRecords):
    @cached_property
    def request(self) -> Request:
        return self.journal.request(Request)

    @cached_property
    def plan(self) -> IntakePlan:
        return self.record(Step.PLAN, IntakePlan)

    @property
    def snapshot(self) -> Snapshot:
        """The tables that the run has read or staged so far."""
        return self.maybe(Step.STAGE, Snapshot) or self.maybe(Step.SNAPSHOT, Snapshot) or Snapshot(tables={})

    @cached_property
    def contracts(self) -> dict[str, Table]:
        """The contract of each table that the plan reads, by its name."""
        calls = self.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)
        return {call.table: table_of(skill) for skill, call in calls} | {CONTROLS.table: CONTROLS}

    def naming(self, table: str, manner: ReadMode = CAREFUL, contract: Table | None = None) -> TableNames:
        """How the run reads a table's files: under the team's names, and as their source is declared."""
        declared = self.plan.declarations.get(table, UNDECLARED)
        return TableNames(contract or self.contracts[table], self.plan.names, manner, declared)

    def invocations(self, step: str, contract: Contract[A, Any]) -> list[tuple[Skill, A]]:
        """The skills of that kind which the plan calls in the step, each with its arguments."""
        if (key := (step, contract.kind)) not in self._invoked:
            self._invoked[key] = self.plan.plan.invocations(step, contract, self.files, python_skills())
        return list(self._invoked[key])

    @cached_property
    def _invoked(self) -> dict[tuple[str, str], list[tuple[Skill, Any]]]:
        return {}

    def changes(self, kind: type[C]) -> dict[str, C]:
        """The approved changes that the run applies, by proposal."""
        proposals = self.plan.proposals.items()
        return {id_: self.files.record(one.change, kind) for id_, one in proposals if one.kind == kind.kind}

    def handed_on(self, name: str) -> SnapshotTable:
        """One of the run's tables, as a later period takes it over."""
        tables, proposals = self.snapshot.tables, self.plan.proposals
        table = tables[name]
        made_from = [
            [
                one.staged_by or one.delivered,
                one.contract.model_dump(mode="json", exclude_defaults=True),
                [proposals[id_].fingerprint for id_ in one.fates],
            ]
            for one in (table, *(tables[source] for source in table.staged_from))
        ]
        declarations = self.plan.declarations
        declared = [
            declarations[one].model_dump(mode="json") for one in (name, *table.staged_from) if one in declarations
        ]
        origin = EarlierOrigin(
            period=self.request.period,
            source=self.id,
            fingerprint=digest([made_from, self.plan.names.columns, self.plan.names.codes, *declared]),
            corrections={id_: proposals[id_].change for id_ in table.fates},
        )
        return table.model_copy(update={"earlier": origin, "staged_by": None, "staged_from": ()})

    def earlier_runs(self) -> list[Self]:
        """The entity's earlier runs for any period that ends on the same day, oldest first."""
        return [run for run in self.runs_closing(self.request.period) if run.journal.number < self.journal.number]

    def later_runs(self) -> list[Self]:
        return [run for run in self.runs_closing(self.request.period) if run.journal.number > self.journal.number]

    def runs_closing(self, period: Period, entity: str | None = None) -> list[Self]:
        """The entity's runs of this workflow, or another's, for any period that ends with that one, oldest first."""
        journals = Journal.all(self.journal.store, self.journal.kind, subject_of(entity or self.request.entity, period))
        return [self.on(journal) for journal in journals]

    def on(self, journal: Journal) -> Self:
        """Another run of the same workflow, read in the same way."""
        return type(self)(journal)


def subject_of(entity: str, period: Period) -> str:
    """The subject of a run's journal. Periods that end on one day share it."""
    return f"{entity}/{period.end}"


def end_of(subject: str) -> date:
    return date.fromisoformat(subject.partition("/")[2])
