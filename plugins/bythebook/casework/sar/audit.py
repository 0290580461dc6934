"""The audit and the replay of a screening, and of a draft. Neither needs a model."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bythebook.casework.sar.cases import cases_of
from bythebook.casework.sar.drafts import Draft
from bythebook.casework.sar.exporting import manifest_of
from bythebook.casework.sar.rules import SCREEN
from bythebook.casework.sar.screening import COURSE, Screening
from bythebook.casework.sar.tracing import untraced
from bythebook.core.errors import Refused
from bythebook.filing.builtin_skills import CONTRACTS, python_skills
from bythebook.filing.states import Step
from bythebook.harness import audit as any_run
from bythebook.harness.audit import Audit, Check, audited
from bythebook.harness.journal import Act
from bythebook.harness.losses import Losses
from bythebook.harness.releasing import of_folder
from bythebook.harness.seals import Seals
from bythebook.harness.skills.skill import Skill
from bythebook.llm.exchanges import ModelConnection
from bythebook.llm.gateway import Gateway


def audit(subject: Screening | Draft, folder: Path | None = None) -> Audit:
    """`folder` is the exported report, as it was sent."""
    if isinstance(subject, Screening):
        if folder:
            raise Refused("{subject} is a screening. Only a draft is exported to a folder.", subject=subject.id)
        return audited(subject.journal, lambda: _of_screening(subject))
    sent = {"exported": partial(_of_export, subject, folder)} if folder else {}
    return audited(subject.journal, lambda: _of_draft(subject) | sent)


def replay(subject: Screening | Draft) -> list[str]:
    """What comes out otherwise when the rules run again on the stored files, and the gates on the stored reply."""
    screening = subject.screening if isinstance(subject, Draft) else subject
    hits = screening.hits
    with screening.files.scratch() as scratch:
        again = screening.again(scratch)
        if again.is_stopped or again.hits != hits:
            return ["the hits"]
        return [*_of_evidence(subject, again), *_of_wording(subject)] if isinstance(subject, Draft) else []


def _of_screening(screening: Screening) -> dict[str, Check]:
    def files() -> Iterator[str]:
        return any_run.of_files(
            screening.journal, (n for t in screening.snapshot.tables.values() for n in t.hashes), ()
        )

    return {
        "steps": partial(any_run.of_steps, screening.journal, list(COURSE), ()),
        "files": files,
        "skills": partial(_of_skills, screening),
    }


def _of_skills(screening: Screening) -> Iterator[str]:
    if not screening.steps[Step.PLAN].record:
        return
    plan, built_in, files = screening.plan, {skill.hash: skill for skill in python_skills()}, screening.files
    skills = [built_in.get(c.hash) or Skill.stored(files, c.hash) for c in plan.plan.calls]
    plan.plan.verify({skill.ref: skill for skill in skills}, (*CONTRACTS, SCREEN), plan.budget or 0)
    yield from any_run.of_calls(screening.journal, plan.plan, Step.PLAN)
    if plan.promotions or not plan.is_test:
        tried = screening.request.rehearsal.skills if screening.request.rehearsal else {}
        yield from any_run.of_promotions(screening.journal, (s for s in skills if s.ref not in tried), plan.promotions)


def _of_draft(draft: Draft) -> dict[str, Check]:
    journal, seals = draft.journal, Seals(draft.project)
    return {
        "seals": lambda: any_run.of_seals(journal, Losses(draft.project).copies(journal), seals.trusted),
        "screening": lambda: [p for problems in audit(draft.screening).problems.values() for p in problems],
        "files": partial(any_run.of_files, journal, (), ()),
        "evidence": lambda: _of_evidence(draft, draft.screening),
        "text": partial(_of_text, draft),
        "approvals": partial(_of_approvals, draft),
    }


def _of_evidence(draft: Draft, screening: Screening) -> Iterator[str]:
    case = draft.case
    [again] = cases_of(screening, case.language, [case.holder.account_id])
    if again.model_copy(update={"filer": case.filer}) != case:
        yield "the case is not what the screening's rows give"


def _of_text(draft: Draft) -> Iterator[str]:
    yield from (f"nothing in the evidence is {token}" for token in untraced(draft.case, draft.offer.in_force))
    yield from _of_wording(draft)


def _of_wording(draft: Draft) -> Iterator[str]:
    narration = draft.offer.narration
    again = Gateway(ModelConnection(draft.project, draft.journal, is_replay=True)).word(narration.brief)
    if again.template != narration.template or narration.worded not in (None, again.worded):
        yield "the text is not what its facts and the journalled reply give"


def _of_approvals(draft: Draft) -> Iterator[str]:
    journal = draft.journal
    yield from any_run.of_approvals(draft.signoff, Step.REVIEW)
    yield from () if draft.case.is_test else any_run.of_identities([journal])
    for entry in journal.entries(Act.RELEASED):
        manifest = manifest_of(draft)
        if {entry.subject, manifest.digest} != {draft.digest} or entry.outputs != manifest.files:
            yield "what was exported is not this digest"


def _of_export(draft: Draft, folder: Path) -> Iterator[str]:
    manifest = manifest_of(draft)
    return of_folder(draft.journal, manifest, manifest.files, folder)
