"""The base of every workflow's run. Use cases hold one, and a step gets only its `context`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Self

from bythebook.core import Finding, Refused, Stored, digest, folded, listed, red_lines, tr
from bythebook.harness.acceptance import acceptances
from bythebook.harness.access import Clearance, people_who
from bythebook.harness.approval import STALE, ApprovalChain, Obstacle, SignOff, query_obstacles, shown_explanations
from bythebook.harness.events import Approved, Rejected, Released
from bythebook.harness.journal import Journal, JournalKind
from bythebook.harness.queries import is_any_rewritten
from bythebook.harness.workflows.releasing import Manifest, ReleaseManifest
from bythebook.harness.workflows.run_records import RunRecords
from bythebook.harness.workflows.states import State
from bythebook.rulebook.entities import Approver
from bythebook.rulebook.policies import Duty
from bythebook.rulebook.project import Project

REVIEW = "review"


class ProjectRecords(RunRecords):
    """A journal's records, together with the project that they are in."""

    kind: ClassVar[JournalKind]

    def __init__(self, project: Project, journal: Journal) -> None:
        super().__init__(journal)
        self.project = project

    @classmethod
    def open(cls, project: Project, subject: str, maker: str, request: Stored) -> Self:
        return cls(project, Journal.open(project.store, cls.kind, subject, maker, request))

    @classmethod
    def find(cls, project: Project, id_: str) -> Self:
        return cls(project, Journal.find(project.store, cls.kind, id_))

    @classmethod
    def all(cls, project: Project, subject: str | None = None) -> list[Self]:
        return [cls(project, journal) for journal in Journal.all(project.store, cls.kind, subject)]


class WorkflowRun(ProjectRecords, ABC):
    """A subclass says what is signed and by whom. The run's state follows from that and from its journal."""

    first_steps: ClassVar[Sequence[str]] = (REVIEW,)
    """The steps of a run whose opening names none, as in the first release. They never change."""
    closing_steps: ClassVar[Sequence[str]] = ()
    """The steps that run after a red line too."""

    @property
    @abstractmethod
    def is_test(self) -> bool:
        """Whether the run was made in a test project."""

    @property
    @abstractmethod
    def approvers(self) -> Mapping[str, Sequence[Approver]]:
        """Who signs each part of the run, in order. Where a part names nobody, any second person does."""

    @classmethod
    def open(cls, project: Project, subject: str, maker: str, request: Stored) -> Self:
        return cls(project, Journal.open(project.store, cls.kind, subject, maker, request, cls.steps_today()))

    @classmethod
    def steps_today(cls) -> Sequence[str]:
        return cls.first_steps

    @property
    def step_names(self) -> Sequence[str]:
        """The steps that the run was opened with. It is audited and replayed by those, whatever has been added."""
        return self.opening.steps or self.first_steps

    @property
    def context(self) -> Any:
        return RunRecords(self.journal)

    @property
    def digest(self) -> str:
        """The hash of the finished run's result, and of all that produced it."""
        return digest([self.opening.request, [[one.record, one.findings] for one in self.steps.values()]])

    @property
    def digest_to_sign(self) -> str:
        """The digest, until words that a signer may have read are replaced. From then on it covers those too."""
        accepted = {topic: event.narration for topic, event in acceptances(self.journal).items()}
        if self.journal.has(Released) or not (accepted or is_any_rewritten(self.journal)):
            return self.digest
        return digest([self.digest, shown_explanations(self.journal), accepted])

    def is_reworded_for(self, signer: str) -> bool:
        """Whether that person may have read words that have since been replaced."""
        return self.digest_to_sign != self.digest

    @property
    def approvers_today(self) -> Mapping[str, Sequence[Approver]]:
        """Who would sign a run that was opened now."""
        return self.approvers

    def changed_approvers(self) -> Iterator[Obstacle]:
        """Somebody who has been taken off the list must not sign what was waiting. A finished sign-off stands."""
        if self.approvers_today != self.approvers and not self.signoff.is_complete:
            yield Obstacle(STALE, tr("The approvers have changed since {run} was made. Run again.", run=self.id))

    @property
    def signoff(self) -> SignOff:
        return SignOff(self.journal, self.digest, self.findings, self.approvers)

    def can_be_signed_without(self, names: Collection[str]) -> bool:
        """Whether enough people are left to sign each part, if neither the maker nor any of those may."""
        return all(
            ApprovalChain(approvers).can_be_completed(
                people_who(self.project, Duty.APPROVE, part), {self.maker, *names}
            )
            for part, approvers in self.approvers.items()
        )

    def needs_as_signer(self, name: str, findings: Sequence[Finding]) -> bool:
        """Whether nobody would be left to sign, if that person explained those findings."""
        signoff, replaced = self.signoff, {finding.id for finding in findings}
        if not any(map(signoff.takes_two, findings)):
            return False
        others = [who for id_, who in signoff.authors.items() if id_ not in replaced and folded(who) != folded(name)]
        return self.can_be_signed_without(others) and not self.can_be_signed_without([*others, name])

    def lacking_signers(self) -> Iterator[Obstacle]:
        """An explanation may bar the last signer if it was carried over from another run, or the roles have changed."""
        signoff = self.signoff
        authors = list(dict.fromkeys(signoff.authors.values()))
        if not authors or signoff.is_complete:
            return
        if self.can_be_signed_without(()) and not self.can_be_signed_without(authors):
            said = tr(
                "Nobody is left to sign {run}, because {who} wrote the explanation of {ids}. Somebody who does not "
                "sign must write it again.",
                run=self.id,
                who=listed(authors),
                ids=listed(signoff.authors),
            )
            yield Obstacle("no-signer", said, can_be_cleared=True)

    @property
    def rests_on(self) -> Sequence[str]:
        """The ids of the proposals whose approval the result depends on."""
        return ()

    @property
    def source_files(self) -> Iterable[str]:
        """The hashes of the files that the result depends on, beyond those that the journal names."""
        return ()

    @property
    def manifest(self) -> Manifest | None:
        return self.released(ReleaseManifest)

    @property
    def unsigned_end(self) -> State | None:
        """The state in which the run ends if it is of a sort that nobody signs, such as a rehearsal."""
        return None

    @property
    def is_finished(self) -> bool:
        return self.steps.keys() >= set(self.step_names[-1:])

    @property
    def state(self) -> State:
        if self.is_stopped:
            return State.STOPPED
        if self.journal.has(Released):
            return State.RELEASED
        if self.journal.has(Rejected):
            return State.REJECTED
        if not self.is_finished:
            return State.RUNNING
        if end := self.unsigned_end:
            return end
        return State.APPROVED if self.journal.has(Approved) and self.signoff.is_complete else State.AWAITING_SIGNOFF

    def closed(self) -> Obstacle | None:
        """Why nobody can explain, approve or reject the run, if that is so."""
        run, finished = self.id, self.steps
        if lines := red_lines(self.findings):
            rule, place = lines[0].rule, lines[0].place
            said = tr("{run} has stopped, and cannot be filed: {rule} at {place}.", run=run, rule=rule, place=place)
            return Obstacle("stopped", said)
        if missing := [step for step in self.step_names if step not in finished]:
            return Obstacle(
                "unfinished", tr("{run} has not finished: {step} is still to run.", run=run, step=missing[0])
            )
        if self.unsigned_end is State.REHEARSED:
            return Obstacle("rehearsal", tr("{run} is a rehearsal, so there is nothing to sign.", run=run))
        if self.unsigned_end:
            return Obstacle("unsigned", tr("Nobody signs {run} itself.", run=run))
        if self.journal.has(Released):
            return Obstacle("released", tr("{run} has been released, and what it released does not change.", run=run))
        if rejection := self.journal.first(Rejected):
            # What somebody wrote may quote any form.
            why = f" “{rejection.comment}”" if Clearance.anyone(self.project).forms is None else ""
            said = tr("{who} has rejected {run}:{why} Run again.", who=rejection.actor, run=run, why=why)
            return Obstacle("rejected", said)
        return None

    def require_open(self) -> None:
        if obstacle := self.closed():
            raise obstacle.refusal

    def reject(self, actor: str, comment: str) -> None:
        self.require_open()
        self.signoff.reject(actor, comment)

    def obstacles(self, own: Iterable[Obstacle]) -> Iterator[Obstacle]:
        """All that stands between the run and a signature or a release, of which `own` are its workflow's."""
        if obstacle := self.closed():
            yield obstacle
            return
        try:
            yield from self.changed_approvers()
            yield from own
            yield from self.lacking_signers()
        except Refused as damage:
            yield Obstacle("damaged", damage.text)
        yield from query_obstacles(self.journal, self.findings)

    @classmethod
    def open_once(
        cls,
        project: Project,
        subject: str,
        maker: str,
        request: Stored,
        is_current: Callable[[Self], bool],
        among: Callable[[Self], bool] = lambda _: True,
    ) -> tuple[Self, bool]:
        """Opens a run, unless the request only repeats the subject's latest, as a double click or a retried task does.

        `is_current` says whether a new run would be that one over again. The second result is True for a repeat.
        """

        def latest() -> Self | None:
            return next(filter(among, reversed(cls.all(project, subject))), None)

        while True:
            earlier = latest()
            with suppress(Refused):
                is_same = earlier and earlier.journal.request(type(request)) == request
                if earlier and is_same and folded(earlier.maker) == folded(maker) and is_current(earlier):
                    return earlier, True
            # The look above reads whole files, so it holds no lock. If a twin came meanwhile, it is looked at in turn.
            with project.store.transaction():
                newest = latest()
                if (newest and newest.id) == (earlier and earlier.id):
                    return cls.open(project, subject, maker, request), False
