"""The one audit. Each check reads the stored records again, and yields what is wrong. A workflow may add checks."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Generic, TypeVar

from bythebook.core import Refused, Text, Unavailable, folded, joined, listed, red_lines, tr
from bythebook.harness.entry import SUBJECT, TEXT, Event, Outcome
from bythebook.harness.events import (
    ActRefused,
    Approved,
    FilesPruned,
    Marked,
    ModelConsulted,
    Opened,
    Rejected,
    Released,
    Sealed,
    StepFinished,
)
from bythebook.harness.identity import is_proved
from bythebook.harness.journal import Journal
from bythebook.harness.logbook import Logbook
from bythebook.harness.losses import Losses
from bythebook.harness.proposals import PROPOSAL
from bythebook.harness.seals import SEAL, Seal, Seals, seals_in
from bythebook.harness.workflows.releasing import DoNotSend, of_folder
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.harness.workflows.steps import SYSTEM
from bythebook.store.durable import reading
from bythebook.store.store import Store

CHAIN = "chain"
MAX_PROBLEMS = 20

R = TypeVar("R", bound=WorkflowRun)
AuditCheck = Callable[[], Iterable[Text]]


class Audited(Event):
    act = "audited"

    id: Annotated[str, SUBJECT]
    outcome: Outcome
    summary: Annotated[str, TEXT]


@dataclass(frozen=True)
class Audit:
    run: str
    objections: Mapping[str, Sequence[Text]]
    """What each check found wrong. Every check that was made is here, and an empty list is a pass."""
    notes: Sequence[Text] = ()
    labels: Sequence[DoNotSend] = ()
    """Why what the run released must not be sent, however whole its record is."""

    @property
    def problems(self) -> dict[str, tuple[str, ...]]:
        return {check: tuple(text.en for text in found) for check, found in self.objections.items()}

    @property
    def is_clean(self) -> bool:
        return bool(self.objections) and not any(self.objections.values())

    @property
    def summary(self) -> Text:
        return joined((joined([check, found[0]], ": ") for check, found in self.objections.items() if found), "; ")

    def require_clean(self) -> None:
        if not self.is_clean:
            raise Refused("{run} fails its audit: {found}", run=self.run, found=self.summary)

    def on_record(self, store: Store, actor: str) -> "Audit":
        """Writes the result into a logbook, since the run's own journal may be what is broken."""
        outcome = Outcome.DONE if self.is_clean else Outcome.STOPPED
        Logbook.AUDITS.append(store, actor, Audited(id=self.run, outcome=outcome, summary=str(self)))
        return self

    def __str__(self) -> str:
        return self.summary.en or "clean"


@dataclass(frozen=True)
class AuditorsCopies:
    """What the auditor brings, that has not been through the store."""

    seals: Sequence[Seal] = ()
    folder: Path | None = None
    """The released folder, as it was sent."""
    keys: Collection[str] | None = None
    """The keys to trust in place of the project's."""
    superseded: Mapping[str, int] = field(default_factory=dict)
    """For each part, the number of the later release that stood in its place when the evidence was packed."""


class Auditor(Generic[R]):
    """Trusts nothing that a run has said of itself. A run that stopped is held to as much as it reached."""

    release_check = "release"
    after_release: tuple[str, ...] = (Sealed.act, Marked.act, ActRefused.act, FilesPruned.act, ModelConsulted.act)

    def __init__(self, run: R, outside: AuditorsCopies | None = None) -> None:
        self.run = run
        self.journal = run.journal
        self.outside = outside or AuditorsCopies()
        self.notes: list[Text] = []
        self.labels: list[DoNotSend] = []

    def audit(self) -> Audit:
        """Nothing else is believed of a journal whose chain is broken, or whose records cannot be read."""
        checks: dict[str, AuditCheck] = {}

        def gather() -> Iterable[Text]:
            checks.update(self.checks())
            return ()

        try:
            self.journal.entries()
        except Refused as broken:
            return Audit(self.run.id, {CHAIN: [broken.text]})
        if damage := _objections(gather):
            return Audit(self.run.id, {CHAIN: (), "files": damage})
        return Audit(self.run.id, {name: _objections(check) for name, check in checks.items()}, self.notes, self.labels)

    def checks(self) -> dict[str, AuditCheck]:
        checks: dict[str, AuditCheck] = {
            CHAIN: self.of_chain,
            "seals": self.of_seals,
            "steps": self.of_steps,
            "files": self.of_files,
            "approvals": self.of_approvals,
            self.release_check: self.of_release,
        }
        return checks if self.run.is_test else checks | {"identities": partial(unproved_approvals, self.run)}

    @property
    def is_cut_short(self) -> bool:
        """Whether the run was rejected before it had finished, as a team's gate may do."""
        return self.journal.has(Rejected) and not self.run.is_finished

    def other_files(self) -> Iterable[str]:
        return self.run.source_files

    @cached_property
    def pruned(self) -> Collection[str]:
        """The hashes of the files that have been lawfully deleted."""
        return ()

    def of_chain(self) -> Iterator[Text]:
        acts = [entry.act for entry in self.journal.entries()]
        if acts[0] != Opened.act or acts.count(Opened.act) > 1:
            yield tr("the journal does not begin with its one opening")
        if Released.act in acts:
            late = (act for act in acts[acts.index(Released.act) + 1 :] if act not in self.after_release)
            yield from (tr("an entry `{act}` stands after the release", act=act) for act in late)

    def of_seals(self) -> Iterator[Text]:
        project, outside = self.run.project, self.outside
        losses, own = Losses(project, outside.keys), seals_in(self.journal)
        copies = [*outside.seals, *losses.copies(self.journal)]
        if outside.folder:
            with reading(path := outside.folder / SEAL):
                copies.append(Seal.parse(path.read_bytes(), SEAL))
        self.notes += [
            tr(
                "on {at:%Y-%m-%d}, {who} declared that something sealed under this id had been lost from the records: "
                "“{reason}”",
                at=loss.at,
                who=loss.actor,
                reason=loss.reason,
            )
            for loss in losses.declarations()
            if loss.id == self.run.id
        ]
        for seal in (*own, *copies):
            yield from seal.objections(self.journal, outside.keys or Seals(project).trusted)
        for entry in self.journal.entries()[max((seal.entries for seal in (*own, *copies)), default=0) :]:
            if entry.act in (Released.act, Marked.act):
                yield tr("no seal covers the entry `{act}`", act=entry.act)
        if not own:
            self.notes.append(tr("nothing is sealed before release, so a record that was rewritten whole would pass"))
            return
        self.notes.append(tr("sealed on {at:%Y-%m-%d} by the key {key}", at=own[0].at, key=own[0].key))
        if not copies:
            self.notes.append(tr("no copy of the seal was found outside the store, so a cut-off tail would not show"))

    def of_steps(self) -> Iterator[Text]:
        """Each step must stand once and in order, up to a red line, and rest on what the earlier ones handed over."""
        events = [event for event in self.journal.events(StepFinished) if event.outcome is not Outcome.CRASHED]
        due = list(self.run.step_names)[: len(self.run.steps) if self.is_cut_short else None]
        if stops := [at for at, event in enumerate(events) if event.outcome is Outcome.STOPPED]:
            due = list(dict.fromkeys([*due[: stops[0] + 1], *self.run.closing_steps]))
        done = [event.step for event in events]
        if missing := [step for step in due if step not in done]:
            yield tr("the step {step} was never performed", step=missing[0])
        elif done != due:
            yield tr("the steps were {steps}, and not the plan's in its order", steps=listed(done))
        made: dict[str, str] = {}
        for event in events:
            step = event.step
            if event.actor != SYSTEM or event.outputs.get(step) != event.record:
                yield tr("the entry of {step} is not one that a step writes", step=step)
            if bool(red_lines(self.run.findings_in(event))) != (event.outcome is Outcome.STOPPED):
                yield tr(
                    "{step} is recorded as {outcome}, and its findings say otherwise", step=step, outcome=event.outcome
                )
            for name in (name for name, read in event.inputs.items() if made.get(name, read) != read):
                yield tr("{step} read another {name} than was made", step=step, name=name)
            made |= event.outputs

    def of_files(self) -> Iterator[Text]:
        own = (name for e in self.journal.entries() for name in (e.record, e.findings, *e.outputs.values()) if name)
        receipts = (name for event in self.journal.events(Marked) for name in event.receipts.values())
        for name in dict.fromkeys((*own, *receipts, *self.other_files())):
            try:
                if name not in self.pruned:
                    self.run.files.path(name)
            except Refused as refusal:
                yield refusal.text

    def of_approvals(self) -> Iterator[Text]:
        run, entries = self.run, self.journal.entries()
        if run.is_stopped or run.unsigned_end or not run.is_finished:
            for entry in (entry for entry in entries if entry.act in (Approved.act, Released.act)):
                yield tr("it cannot be filed, and {who} has {act} it", who=entry.actor, act=entry.act)
            return
        signoff = run.signoff
        finished_at = max((entries.index(event.entry) for event in run.steps.values()), default=0)
        for event in self.journal.events(Approved):
            who = event.actor
            if folded(who) == folded(run.maker):
                yield tr("{who} approved their own run", who=who)
            elif not signoff.admits(who):
                yield tr("{who} approved, and is not among the approvers", who=who)
            if event.digest != signoff.digest:
                yield tr("{who} approved the digest {digest}, which is not this run's", who=who, digest=event.digest)
            if entries.index(event.entry) < finished_at:
                yield tr("{who} approved before there was a report to read", who=who)
        if self.journal.has(Released):
            signoff.verify()
            for rejection in self.journal.events(Rejected):
                yield tr("{who} rejected it, and it was released", who=rejection.actor)

    def of_release(self) -> Iterator[Text]:
        event, manifest, folder = self.journal.first(Released), self.run.manifest, self.outside.folder
        if event is None or manifest is None:
            if folder:
                yield tr("{folder} is not of {run}, whose record holds no release", folder=folder, run=self.run.id)
            return
        if {manifest.digest, event.digest} != {self.run.digest}:
            yield tr("what was released is not this journal and this digest")
        if {name.rpartition("/")[2]: content for name, content in event.outputs.items()} != manifest.files:
            yield tr("the released files are not those of the manifest")
        if folder:
            yield from of_folder(self.journal, manifest, folder)


def unproved_approvals(run: WorkflowRun) -> Iterator[Text]:
    """Checks the approvals of the run, and of the proposals that it rests on. A test project takes names on trust."""
    if run.is_test:
        return
    store = run.project.store
    for journal in (run.journal, *(Journal.find(store, PROPOSAL, id_) for id_ in run.rests_on)):
        for event in (event for event in journal.events(Approved) if not is_proved(store, event.entry)):
            yield tr("nothing shows that it was {who} who approved {run}", who=event.actor, run=journal.run)


def _objections(check: AuditCheck) -> tuple[Text, ...]:
    found: list[Text] = []
    try:
        for objection in check():
            found.append(objection)
    except Refused as refusal:
        found.append(refusal.text)
    except Unavailable:
        raise
    except Exception as error:  # noqa: BLE001 - a forged record can be wrong in any way, and has not passed
        found.append(tr("the records do not fit together, so this could not be verified ({error})", error=repr(error)))
    return tuple(dict.fromkeys(found))[:MAX_PROBLEMS]
