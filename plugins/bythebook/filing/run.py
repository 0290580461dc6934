"""A filing run, as its journal and records tell it. It keeps no state of its own."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

from bythebook.checks.cells import CHECK_CELLS, Checks, checks_of
from bythebook.compute.adjusting import Adjusted
from bythebook.compute.batches import Engines
from bythebook.compute.rounding import Filed, Rounding
from bythebook.compute.skill import COMPUTE, form_of
from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.core.finding import Finding
from bythebook.core.period import Period
from bythebook.core.record import Stored
from bythebook.engine.engine import DbtEngine, Engine, Source
from bythebook.engine.opening import engine_on
from bythebook.engine.postgres import scratch_schema
from bythebook.filing.builtin_skills import python_skills
from bythebook.filing.diagnosis.records import Diagnoses, Diagnosis
from bythebook.filing.priors import Priors
from bythebook.filing.records import FilingPlan, Request, Reviewed
from bythebook.filing.states import State, Step
from bythebook.harness.approval import SignOff
from bythebook.harness.journal import Act, Entry, Journal, Outcome
from bythebook.harness.proposals import C
from bythebook.harness.skills.skill import A, Allow, Contract, Skill
from bythebook.harness.steps import findings_of, finished_steps
from bythebook.intake.snapshot import Snapshot
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Project

KIND = "filing"
REHEARSALS = "rehearsals"
"""The subject of their journals, which keeps them out of every period's own runs."""
S = TypeVar("S", bound=Stored)


class Run:
    kind = KIND

    def __init__(self, project: Project, journal: Journal) -> None:
        self.project = project
        self.journal = journal
        self.files = journal.store.files
        self.id = journal.run

    @classmethod
    def open(cls, project: Project, request: Request, maker: str) -> Self:
        subject = REHEARSALS if request.rehearsal else _subject(request.entity, request.period)
        return cls(project, Journal.open(project.store, cls.kind, subject, maker, request))

    @classmethod
    def find(cls, project: Project, run: str) -> Self:
        return cls(project, Journal.find(project.store, cls.kind, run))

    @classmethod
    def all(cls, project: Project, subject: str | None = None) -> list[Self]:
        return [cls(project, journal) for journal in Journal.all(project.store, cls.kind, subject)]

    @classmethod
    def closing(cls, project: Project, entity: str, period: Period) -> list[Self]:
        """The entity's runs for any period that ends on the same day."""
        return cls.all(project, _subject(entity, period))

    def earlier_runs(self) -> list["Run"]:
        return [run for run in self._alike() if run.journal.number < self.journal.number]

    def later_runs(self) -> list["Run"]:
        return [run for run in self._alike() if run.journal.number > self.journal.number]

    def _alike(self) -> list["Run"]:
        return Run.closing(self.project, self.request.entity, self.request.period)

    @cached_property
    def request(self) -> Request:
        return self.journal.request(Request)

    @cached_property
    def maker(self) -> str:
        return self.journal.opening.actor

    @cached_property
    def plan(self) -> FilingPlan:
        return self.record(Step.PLAN, FilingPlan)

    @cached_property
    def computes(self) -> dict[str, Skill]:
        return {call.form: skill for skill, call in self.invocations(Step.COMPUTE, COMPUTE)}

    @cached_property
    def forms(self) -> dict[str, Form]:
        return {form: form_of(skill) for form, skill in self.computes.items()}

    @cached_property
    def checks(self) -> dict[str, Checks]:
        """By form, as amended."""
        calls = self.invocations(Step.CHECK_CELLS, CHECK_CELLS)
        return {call.form: checks_of(skill, call.amended) for skill, call in calls}

    @cached_property
    def priors(self) -> Priors:
        return self.record(Step.PRIORS, Priors)

    def with_priors(self, priors: Priors) -> Self:
        """The same run, as its checks would see it with that history in place of its own."""
        other = type(self)(self.project, self.journal)
        other.priors = priors
        return other

    @cached_property
    def series(self) -> dict[Cell, dict[Period, Decimal]]:
        return self.priors.series(self.files)

    @cached_property
    def figures(self) -> Adjusted:
        """Unrounded, and after adjustments."""
        return self.record(Step.ADJUST, Adjusted)

    @cached_property
    def filed(self) -> dict[Cell, Decimal | None]:
        """In a run that stopped before rounding, trial figures."""
        record = self.maybe(Step.ROUND, Filed) or Filed(figures=tuple(Rounding(self.figures, self.forms).choose()))
        return record.by_cell()

    @property
    def snapshot(self) -> Snapshot:
        """As much of it as the run reached."""
        return self.maybe(Step.STAGE, Snapshot) or self.maybe(Step.SNAPSHOT, Snapshot) or Snapshot(tables={})

    @cached_property
    def issuing(self) -> tuple[str, ...]:
        """The forms that get a new edition. One that stands unchanged does not, unless nothing else would."""
        returned = {form for form, edition in self.priors.editions.items() if edition.is_returned}
        standing = set(self.record(Step.ROUND, Filed).held) - returned
        return tuple(form for form in self.plan.official if form not in standing) or self.plan.official

    def changes(self, kind: type[C]) -> dict[str, C]:
        """The approved changes that the run applies, by proposal."""
        proposals = self.plan.proposals.items()
        return {id_: self.files.record(one.change, kind) for id_, one in proposals if one.kind == kind.kind}

    def engines(self, snapshot: Snapshot) -> Engines:
        """Where dbt runs, on as much of that snapshot as a skill is allowed."""
        connection = self.project.settings.engine

        def opened(folder: Path, period: Period, allow: Allow) -> AbstractContextManager[DbtEngine]:
            sources = snapshot.sources(allow, self.files)
            if connection:
                return scratch_schema(self.project.url_of(connection), folder, period, sources)
            return engine_on(self.project.settings.spark, folder, period, sources)

        return opened

    @contextmanager
    def querying(self, sources: Mapping[str, Source], period: Period | None = None) -> Iterator[Engine]:
        """Where checks read rows."""
        with (
            self.files.scratch() as scratch,
            engine_on(self.project.settings.spark, scratch, period or self.request.period, sources) as engine,
        ):
            yield engine

    def signoff(self, digest: str) -> SignOff:
        approvers = {form: self.plan.entity.approvers_of(form) for form in self.issuing}
        return SignOff(self.journal, digest, self.findings, approvers)

    @property
    def steps(self) -> dict[str, Entry]:
        return finished_steps(self.journal)

    @property
    def is_stopped(self) -> bool:
        return any(entry.outcome is Outcome.STOPPED for entry in self.steps.values())

    @property
    def findings(self) -> list[Finding]:
        return findings_of(self.journal, self.steps.values())

    @property
    def diagnoses(self) -> tuple[Diagnosis, ...]:
        record = self.maybe(Step.DIAGNOSE, Diagnoses)
        return record.diagnoses if record else ()

    @property
    def state(self) -> State:
        if self.is_stopped:
            return State.STOPPED
        if self.journal.entries(Act.RELEASED):
            return State.RELEASED
        if self.journal.entries(Act.REJECTED):
            return State.REJECTED
        if reviewed := self.maybe(Step.REVIEW, Reviewed):
            if self.request.rehearsal:
                return State.REHEARSED
            return State.APPROVED if self.signoff(reviewed.digest).is_complete else State.AWAITING_SIGNOFF
        return State.RUNNING

    @property
    def report_path(self) -> Path:
        return self.project.store.root / "reports" / f"{self.id}.html"

    def maybe(self, step: str, kind: type[S]) -> S | None:
        entry = self.steps.get(step)
        return self.files.record(entry.record, kind) if entry and entry.record else None

    def record(self, step: str, kind: type[S]) -> S:
        record = self.maybe(step, kind)
        if record is None:
            raise Refused("{id} has no result of the step {step}.", id=self.id, step=step)
        return record

    def hashes(self, *steps: Step) -> dict[str, str]:
        """The records of those steps, as another step's inputs."""
        entries = self.steps
        return {step.value: record for step in steps if step in entries and (record := entries[step].record)}

    def invocations(self, step: str, contract: Contract[A, Any]) -> list[tuple[Skill, A]]:
        return self.plan.plan.invocations(step, contract, self.files, python_skills())


def _subject(entity: str, period: Period) -> str:
    return f"{entity}/{period.end}"
