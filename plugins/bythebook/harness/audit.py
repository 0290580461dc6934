"""What an audit verifies of any run. Each check reads the stored records again, and yields what is wrong."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from bythebook.core.errors import Refused
from bythebook.core.finding import red_lines
from bythebook.core.names import folded
from bythebook.core.record import Record
from bythebook.harness.approval import SignOff
from bythebook.harness.identity import is_proved
from bythebook.harness.journal import Act, Entry, Journal, Outcome
from bythebook.harness.logbook import Logbook
from bythebook.harness.proposals import AppliedProposal, Change, Proposal, Proposals
from bythebook.harness.releasing import DoNotSend
from bythebook.harness.seals import Seal, seals_in
from bythebook.harness.skills.plan import Plan
from bythebook.harness.skills.promotion import Promotion, Stage
from bythebook.harness.skills.skill import Skill
from bythebook.harness.steps import SYSTEM, findings_of
from bythebook.rulebook.entities import Approver
from bythebook.store.store import Store

CHAIN = "chain"
MAX_PROBLEMS = 20
_AFTER_RELEASE = (Act.SEALED, Act.MARKED, Act.REFUSED, Act.PRUNED, Act.CONSULTED)

Check = Callable[[], Iterable[str]]


class Audit(Record):
    run: str
    problems: dict[str, tuple[str, ...]]
    """By check. Every check that was made is here, and an empty list is a pass."""
    notes: tuple[str, ...] = ()
    labels: tuple[DoNotSend, ...] = ()
    """Why what it released must not be sent, however whole its record is."""

    @property
    def is_clean(self) -> bool:
        return bool(self.problems) and not any(self.problems.values())

    def __str__(self) -> str:
        return "; ".join(f"{check}: {problems[0]}" for check, problems in self.problems.items() if problems) or "clean"


def audited(journal: Journal, checks: Callable[[], Mapping[str, Check]]) -> Audit:
    """Nothing else is believed of a journal whose chain is broken, or whose records cannot be read."""
    problems, found = {CHAIN: problems_of(lambda: of_chain(journal))}, dict[str, Check]()

    def gather() -> tuple[()]:
        found.update(checks())
        return ()

    if not problems[CHAIN] and (damage := problems_of(gather)):
        problems["files"] = damage
    return Audit(run=journal.run, problems=problems | {name: problems_of(check) for name, check in found.items()})


def on_record(store: Store, found: Audit, actor: str) -> Audit:
    """In a logbook, since the run's own journal may be what is broken."""
    outcome = Outcome.DONE if found.is_clean else Outcome.STOPPED
    Logbook.AUDITS.write(store, actor, Act.AUDITED, subject=found.run, outcome=outcome, text=str(found))
    return found


def problems_of(check: Check) -> tuple[str, ...]:
    found: list[str] = []
    try:
        for problem in check():
            found.append(problem)
    except Refused as refusal:
        found.append(str(refusal))
    except Exception as error:  # noqa: BLE001 - a forged record can be wrong in any way, and has not passed
        found.append(f"the records do not fit together, so this could not be verified ({error!r})")
    return tuple(dict.fromkeys(found))[:MAX_PROBLEMS]


def of_chain(journal: Journal) -> Iterator[str]:
    acts = [entry.act for entry in journal.entries()]
    if acts[0] is not Act.OPENED or acts.count(Act.OPENED) > 1:
        yield "the journal does not begin with its one opening"
    if Act.RELEASED in acts:
        late = (act for act in acts[acts.index(Act.RELEASED) + 1 :] if act not in _AFTER_RELEASE)
        yield from (f"an entry `{act}` stands after the release" for act in late)


def of_seals(journal: Journal, copies: Iterable[Seal], trusted: Collection[str]) -> Iterator[str]:
    seals = [*seals_in(journal), *copies]
    for seal in seals:
        yield from seal.objections(journal, trusted)
    sealed = max((seal.entries for seal in seals), default=0)
    for entry in journal.entries()[sealed:]:
        if entry.act in (Act.RELEASED, Act.MARKED):
            yield f"no seal covers the entry `{entry.act}`"


def of_steps(journal: Journal, course: Sequence[str], closing: Sequence[str]) -> Iterator[str]:
    """Each step once and in order, up to a red line, and each on just what the earlier ones handed over."""
    entries = _steps(journal)
    stops = [at for at, entry in enumerate(entries) if entry.outcome is Outcome.STOPPED]
    due = list(dict.fromkeys([*course[: stops[0] + 1], *closing] if stops else course))
    done = [entry.subject for entry in entries]
    if missing := [step for step in due if step not in done]:
        yield f"the step {missing[0]} was never performed"
    elif done != due:
        yield f"the steps were {', '.join(done)}, and not the plan's in its order"
    made: dict[str, str] = {}
    for entry in entries:
        step = entry.subject
        if entry.actor != SYSTEM or entry.outputs.get(step) != entry.record:
            yield f"the entry of {step} is not one that a step writes"
        if bool(red_lines(findings_of(journal, [entry]))) != (entry.outcome is Outcome.STOPPED):
            yield f"{step} is recorded as {entry.outcome}, and its findings say otherwise"
        yield from (
            f"{step} read another {name} than was made" for name, h in entry.inputs.items() if made.get(name, h) != h
        )
        made |= entry.outputs


def of_calls(journal: Journal, plan: Plan, planning: str) -> Iterator[str]:
    """`planning` is the step that made the plan, and so names every skill."""
    for entry in _steps(journal):
        planned = {call.skill: call.hash for call in plan.calls if entry.subject in (call.step, planning)}
        for ref in sorted(ref for ref, name in entry.skills.items() if planned.get(ref) != name):
            yield f"{entry.subject} called {ref}, which is not the plan's"
        for ref in sorted(planned.keys() - entry.skills.keys()) if entry.outcome is Outcome.DONE else ():
            yield f"{entry.subject} did not call {ref}"


def of_files(journal: Journal, names: Iterable[str], gone: Collection[str]) -> Iterator[str]:
    """Those that the entries name, and more."""
    own = (name for e in journal.entries() for name in (e.record, e.findings, *e.outputs.values()) if name)
    receipts = (name for entry in journal.entries(Act.MARKED) for name in entry.inputs.values())
    for name in dict.fromkeys((*own, *receipts, *names)):
        try:
            if name not in gone:
                journal.store.files.path(name)
        except Refused as refusal:
            yield str(refusal)


def of_approvals(signoff: SignOff, review: str) -> Iterator[str]:
    """`review` is the step whose report people sign."""
    journal = signoff.journal
    entries = journal.entries()
    shown = next(
        at for at, e in enumerate(entries) if (e.act, e.subject, e.outcome) == (Act.STEP, review, Outcome.DONE)
    )
    lines = signoff.approvers.values()
    for at, entry in enumerate(entries):
        if entry.act is not Act.APPROVED:
            continue
        if folded(entry.actor) == folded(journal.opening.actor):
            yield f"{entry.actor} approved their own run"
        elif not any(_may_sign(entry.actor, approvers) for approvers in lines):
            yield f"{entry.actor} approved, and is not among the approvers"
        if entry.subject != signoff.digest:
            yield f"{entry.actor} approved the digest {entry.subject}, which is not this run's"
        if at < shown:
            yield f"{entry.actor} approved before there was a report to read"
    if journal.entries(Act.RELEASED):
        signoff.verify()
        yield from (f"{entry.actor} rejected it, and it was released" for entry in journal.entries(Act.REJECTED))


def of_identities(journals: Iterable[Journal]) -> Iterator[str]:
    """Where no name is taken on trust."""
    for journal in journals:
        unproved = (entry for entry in journal.entries(Act.APPROVED) if not is_proved(journal.store, entry))
        yield from (f"nothing shows that it was {entry.actor} who approved {journal.run}" for entry in unproved)


def of_changes(
    journal: Journal,
    applied: Mapping[str, AppliedProposal],
    kinds: Mapping[str, type[Change]],
    approvers: Sequence[Approver],
) -> Iterator[str]:
    for id_, approved in applied.items():
        proposal = Proposals(journal.store, None).find(id_)
        yield from _of_decision(proposal, approvers)
        if proposal.decision and proposal.approved(proposal.change(kinds[proposal.proposed.kind])) != approved:
            yield f"the run applied something other than what {id_} records"


def of_promotions(journal: Journal, skills: Iterable[Skill], promotions: Mapping[str, str]) -> Iterator[str]:
    for skill in (skill for skill in skills if not skill.is_built_in):
        if skill.ref not in promotions:
            yield f"{skill.ref} ran, and had not reached production"
            continue
        proposal = Proposals(journal.store, None).find(promotions[skill.ref])
        yield from _of_decision(proposal, ())
        promotion = proposal.change(Promotion)
        if promotion.to is not Stage.PRODUCTION or promotion.skills.get(skill.ref) != skill.hash:
            yield f"{proposal.id} did not take this bundle of {skill.ref} to production"


def _of_decision(proposal: Proposal, approvers: Sequence[Approver]) -> Iterator[str]:
    decision = proposal.decision
    if decision is None or decision.act is not Act.APPROVED or not _may_sign(decision.actor, approvers):
        yield f"{proposal.id} has no approval by a second person who may give it"


def _may_sign(actor: str, approvers: Sequence[Approver]) -> bool:
    return not approvers or any(approver.may_be(actor) for approver in approvers)


def _steps(journal: Journal) -> list[Entry]:
    return [entry for entry in journal.entries(Act.STEP) if entry.outcome is not Outcome.CRASHED]
