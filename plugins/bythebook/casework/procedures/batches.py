"""A batch of cases under one frozen procedure: its plan, its masked traces, and the people who rule and sign."""

import gzip
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path

from pydantic import Field

from bythebook.casework.procedures.deciding import CaseTrace, decide
from bythebook.casework.procedures.procedure import DECIDE, CaseStatus, DecideArguments, Procedure, procedure_of
from bythebook.casework.procedures.records import Row, attachments, damages, rows_of, typed
from bythebook.casework.procedures.verifying import CaseVerifiers
from bythebook.casework.rulings import CaseworkRequest, CaseworkRun, approvers_of
from bythebook.casework.skills import ChosenSkill
from bythebook.core import Refused, Sha256, Stored, digest, tr
from bythebook.harness.access import MASK
from bythebook.harness.approval import Obstacle
from bythebook.harness.journal import MODEL_TASK, Journal, JournalKind
from bythebook.harness.skills.plan import Call, Plan
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows.runs import REVIEW
from bythebook.harness.workflows.states import State
from bythebook.harness.workflows.steps import SYSTEM, Work
from bythebook.intake.read_mode import ReadMode
from bythebook.llm.exchanges import ModelConnection
from bythebook.rulebook.project import Project
from bythebook.store.durable import reading

_SHOWN = 200
"""Characters of an input, in a trace."""


class BatchRequest(CaseworkRequest, Stored):
    file: str
    delivered: Sha256
    attached: dict[str, Sha256] = Field(default_factory=dict)
    shown: tuple[str, ...]
    """The data classes that its traces hold unmasked."""
    shadows: str | None = None
    """The batch that it runs beside. Nothing of a shadow takes effect."""
    run: str | None = None
    """The filing whose findings are the cases."""
    is_lenient: bool = True
    """Whether its file is read as the first reader did. No new batch is, and the earlier ones replay so."""
    source: str | None = None
    """Where its file was: from the project, if it was within that, so that the project may move."""

    @classmethod
    def of(
        cls,
        project: Project,
        chosen: ChosenSkill,
        path: Path,
        *,
        without: Sequence[str] = (),
        budget: int | None = None,
    ) -> "BatchRequest":
        """Stores the file, and those that it names. `without` and `budget` narrow what the procedure permits."""
        files, procedure = project.store.files, procedure_of(chosen.skill)
        as_input = procedure.inputs.get(procedure.key)
        if as_input and as_input.data_class not in project.settings.access.open:
            raise Refused(
                "Every role sees a case's key, but {key} is of the class {data_class}. Give the cases a key of their "
                "own.",
                key=procedure.key,
                data_class=as_input.data_class,
            )
        with reading(path):
            delivered = files.put_file(path)
            attached = attachments(
                rows_of(files.path(delivered), path.suffix, procedure), procedure, path.parent, files
            )
        place = path.parent.resolve() / path.name
        return cls(
            plan=plan_of(chosen.skill, without, budget),
            promotion=chosen.promotion,
            is_test=project.is_test,
            approvers=approvers_of(project),
            file=path.name,
            delivered=delivered,
            attached=attached,
            shown=project.settings.access.open,
            is_lenient=False,
            source=str(place.relative_to(project.root) if place.is_relative_to(project.root) else place),
        )


class BatchResult(Stored):
    traces: Sha256
    """Gzipped JSON Lines."""
    digest: Sha256
    statuses: dict[CaseStatus, int]


class Batch(CaseworkRun):
    """The subject of its journal is the procedure's name, or the filing whose findings are the cases."""

    kind = JournalKind("batch", "b", "case list", is_aside=True)

    @cached_property
    def request(self) -> BatchRequest:
        return self.journal.request(BatchRequest)

    @cached_property
    def procedure(self) -> Procedure:
        return procedure_of(self.skill)

    @cached_property
    def arguments(self) -> DecideArguments:
        return DECIDE.admit(self.skill, self.call.arguments)

    @cached_property
    def decided(self) -> BatchResult:
        return self.record(REVIEW, BatchResult)

    @property
    def result_digest(self) -> str:
        return self.decided.digest

    @property
    def source_files(self) -> Iterable[str]:
        return [self.request.delivered, *self.request.attached.values()]

    @property
    def promotion(self) -> str | None:
        request = self.request
        return None if request.shadows or (request.is_test and not request.promotion) else request.promotion or ""

    @property
    def unsigned_end(self) -> State | None:
        return State.REHEARSED if self.request.shadows else None

    def closed(self) -> Obstacle | None:
        if shadows := self.request.shadows:
            said = tr(
                "{batch} is a shadow of {shadows}, and nothing of it takes effect.", batch=self.id, shadows=shadows
            )
            return Obstacle("rehearsal", said)
        return super().closed()

    def traces(self) -> Iterator[CaseTrace]:
        with gzip.open(self.files.path(self.decided.traces)) as lines:
            yield from map(CaseTrace.model_validate_json, lines)

    def rows(self, procedure: Procedure | None = None) -> Iterator[tuple[str, Row]]:
        name, stored = self.request.file, self.files.path(self.request.delivered)
        manner = ReadMode(is_lenient=self.request.is_lenient)
        with reading(name):
            yield from rows_of(stored, Path(name).suffix, procedure or self.procedure, manner)

    def shadow(self, skill: Skill, maker: str) -> "Batch":
        request = self.request.model_copy(update={"plan": plan_of(skill), "promotion": None, "shadows": self.id})
        return Batch.open(self.project, skill.manifest.subject, maker, request)

    def deciding(self, skill: Skill | None = None, *, is_replay: bool = True) -> "BatchDecider":
        """Makes a decider for the batch's cases, under its own skill and plan or under a candidate."""
        arguments = DECIDE.admit(skill, plan_of(skill).calls[0].arguments) if skill else self.arguments
        return BatchDecider(self, procedure_of(skill or self.skill), arguments, is_replay)

    def decide(self) -> Work:
        deciding, files, statuses = self.deciding(is_replay=False), self.files, Counter[CaseStatus]()
        with files.scratch() as scratch:
            with gzip.GzipFile(scratch / "traces", "wb", compresslevel=1, mtime=0) as file:
                for trace in deciding.traces(self.request.shown.__contains__):
                    file.write(line_of(trace))
                    statuses[trace.status] += 1
            tally = DECIDE.accept(
                self.skill, self.arguments, {"traces": files.adopt(scratch / "traces"), "statuses": statuses}
            )
        basis = {"docket": self.opening.request, "traces": tally.traces}
        record = BatchResult(traces=tally.traces, digest=digest(basis), statuses=tally.statuses)
        return Work(
            record, skills=[self.skill], inputs={"cases": self.request.delivered}, outputs={"traces": tally.traces}
        )


class BatchDecider:
    """A batch's cases, decided afresh. In a replay a model's replies come from the journal."""

    def __init__(self, batch: Batch, procedure: Procedure, arguments: DecideArguments, is_replay: bool) -> None:
        self.procedure = procedure
        self._batch, self._arguments, self._is_replay = batch, arguments, is_replay
        self._last: ModelConnection | None = None

    def traces(self, sees: Callable[[str], bool]) -> Iterator[CaseTrace]:
        return (self.trace(key, row, sees) for key, row in self._batch.rows(self.procedure))

    def trace(self, key: str, row: Row, sees: Callable[[str], bool]) -> CaseTrace:
        """`sees` says which data classes stay unmasked."""
        procedure = self.procedure
        trace = decide(procedure, self._arguments, key, typed(procedure, row), self.verifying(key, row))
        hidden = {name for name, one in procedure.inputs.items() if not sees(one.data_class)}
        readings = {
            name: one
            if not one.quote or hidden.isdisjoint(procedure.verifiers[name].reads)
            else one.model_copy(update={"quote": MASK})
            for name, one in trace.readings.items()
        }
        inputs = {name: MASK if name in hidden else row[name][:_SHOWN] for name in procedure.inputs if row[name]}
        damaged = damages(procedure, row, trace.wanting)
        return trace.model_copy(update={"readings": readings, "damaged": damaged, "inputs": inputs})

    def verifying(self, key: str, row: Row) -> CaseVerifiers:
        batch = self._batch
        return CaseVerifiers(self.procedure, row, batch.request.attached, batch.files, partial(self._line, key))

    def _line(self, key: str) -> ModelConnection:
        """Each case has a journal of its own for a model, and so a run's budget. A shadow shares its batch's."""
        project, subject = self._batch.project, f"{self._batch.request.shadows or self._batch.id}/{digest(key)}"
        if (self._is_replay or project.settings.model is None) and not Journal.all(project.store, MODEL_TASK, subject):
            raise Refused("no model was asked")
        journal = Journal.only(project.store, MODEL_TASK, subject, SYSTEM, Stored())
        self._last = ModelConnection(project, journal, after=self._last, is_replay=self._is_replay)
        return self._last


def plan_of(skill: Skill, without: Sequence[str] = (), budget: int | None = None) -> Plan:
    procedure = procedure_of(skill)
    if unknown := [name for name in without if name not in procedure.verifiers]:
        raise Refused("{skill} has no verifier {unknown}.", skill=skill.ref, unknown=unknown[0])
    permitted = [name for name in procedure.verifiers if name not in without]
    given: Mapping[str, object] = {"verifiers": permitted, "budget": procedure.budget if budget is None else budget}
    return Plan(calls=(Call.of(REVIEW, skill, DECIDE.admit(skill, given)),))


def line_of(trace: CaseTrace) -> bytes:
    return trace.model_dump_json(exclude_defaults=True).encode() + b"\n"
