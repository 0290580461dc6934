"""A suspicious-activity report as a workflow, from the screening that it is drafted from. Its audit needs no model."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from bythebook.casework.sar import exporting
from bythebook.casework.sar.cases import Case, cases_of
from bythebook.casework.sar.drafts import Draft, DraftKept, DraftOutdated, has_same_plan
from bythebook.casework.sar.screening import Screening, ScreeningAuditor, require_cleared
from bythebook.casework.sar.tracing import untraced
from bythebook.core import Refused, Text, digest, red_lines, tr
from bythebook.filing.records import Request
from bythebook.filing.states import Step
from bythebook.filing.tables import delivery_changes
from bythebook.filing.tables.records import subject_of
from bythebook.harness.access import NOBODY, Clearance
from bythebook.harness.workflows.audit import AuditCheck, Auditor
from bythebook.harness.workflows.runs import REVIEW
from bythebook.harness.workflows.states import State
from bythebook.harness.workflows.workflow import Live, Progress, Release, Replay, Workflow
from bythebook.llm.briefs import Language
from bythebook.llm.exchanges import ModelConnection
from bythebook.llm.gateway import Gateway
from bythebook.rulebook.project import Project


class DraftAuditor(Auditor[Draft]):
    release_check = "exported"

    def checks(self) -> dict[str, AuditCheck]:
        draft = self.run
        return super().checks() | {
            "screening": lambda: chain.from_iterable(ScreeningAuditor(draft.screening).audit().objections.values()),
            "evidence": lambda: _of_evidence(draft, draft.screening),
            "text": partial(_of_text, draft),
        }


def _replay(_: Workflow[Draft], draft: Draft, __: Progress) -> Replay:
    """Runs the rules again on the stored files, and the gates on the stored reply."""
    hits = draft.screening.hits
    with draft.files.scratch() as scratch:
        again = draft.screening.again(scratch)
        if again.is_stopped or again.hits != hits:
            return Replay(["the hits"])
        return Replay([text.en for text in (*_of_evidence(draft, again), *_of_wording(draft))])


def _permit(reader: Clearance, draft: Draft, act: str) -> None:
    require_cleared(reader, f"sar {draft.id}")
    if act == "release" and reader.name == NOBODY:
        reader.refuse(f"release {draft.id}", tr("A report is exported in somebody's name. Say whose, with --user."))


DRAFTS = Workflow(
    Draft,
    {REVIEW: Live(Draft.write_text)},
    obstacles=Draft.own_obstacles,
    release=Release(exporting.make_report, exporting.folder_name),
    auditor=DraftAuditor,
    replay=_replay,
    permit=_permit,
)


def open_screening(project: Project, request: Request, maker: str) -> tuple[Screening, bool]:
    """Returns the screening, and whether it was there already. Each rehearsal is a screening of its own."""
    if request.rehearsal:
        return Screening.requested(project, request, maker), False
    subject = subject_of(request.entity, request.period)
    return Screening.open_once(
        project, subject, maker, request, _is_current, lambda one: one.request.period == request.period
    )


def write_drafts(screening: Screening, maker: str, language: Language, accounts: Sequence[str] = ()) -> Iterator[Draft]:
    """Drafts a report on each account. An account whose case is unchanged keeps its draft or its decision.

    Naming an account asks for a draft in that language, though the last was rejected or was signed in the other.
    """
    if screening.request.rehearsal:
        raise Refused("{screening} is a rehearsal, so nothing is drafted from it.", screening=screening.id)
    project, connection = screening.project, None
    for case in cases_of(screening, language, accounts):
        with project.store.transaction():
            draft = _standing(screening, case, is_named=bool(accounts))
            draft = draft or Draft.open(project, _subject(screening, case, language), maker, case)
            if draft.screening_id != screening.id and draft.id not in _kept(screening):
                screening.journal.append(maker, DraftKept(draft=draft.id))
        if not draft.is_finished:
            draft.connection = connection = ModelConnection(project, draft.journal, after=connection)
            if lines := red_lines(DRAFTS.finish(draft).findings):
                raise Refused(lines[0].message)
        yield draft


def _is_current(screening: Screening) -> bool:
    """Whether a new screening would be this one over again."""
    if not screening.is_repeatable():
        return False
    if Step.PLAN in screening.steps and not has_same_plan(screening):
        return False
    return Step.SNAPSHOT not in screening.steps or delivery_changes.is_as_read(screening)


def _subject(screening: Screening, case: Case, language: Language) -> str:
    return f"{screening.id}/{digest([case.holder.account_id, language])}"


def _kept(screening: Screening) -> list[str]:
    return [event.draft for event in screening.journal.events(DraftKept)]


def _standing(screening: Screening, case: Case, *, is_named: bool) -> Draft | None:
    """The latest draft, of any screening of the period, that makes a new one needless."""
    subjects = (_subject(one, case, language) for one in screening.of_same_period() for language in Language)
    drafts = (draft for subject in subjects for draft in Draft.all(screening.project, subject))
    alike = sorted((one for one in drafts if one.case.has_facts_of(case)), key=lambda one: -one.journal.number)
    is_declined = alike and alike[0].state is State.REJECTED and not alike[0].journal.has(DraftOutdated)
    standing = next((draft for draft in alike if _stands(draft, case, is_named=is_named)), None)
    return standing or (alike[0] if is_declined and not is_named else None)


def _stands(draft: Draft, case: Case, *, is_named: bool) -> bool:
    """An exported report outlasts a new version of a rule. Any other draft must be of the very same case."""
    own, state = draft.case, draft.state
    if state in (State.REJECTED, State.STOPPED):
        return False
    if own.language is not case.language and (is_named or state not in (State.APPROVED, State.RELEASED)):
        return False
    is_same = own.is_as(case.model_copy(update={"language": own.language})) and own.filer == case.filer
    return is_same or state is State.RELEASED


def _of_evidence(draft: Draft, screening: Screening) -> Iterator[Text]:
    case = draft.case
    [again] = cases_of(screening, case.language, [case.holder.account_id])
    if again.model_copy(update={"filer": case.filer}) != case:
        yield tr("the case is not what the screening's rows give")


def _of_text(draft: Draft) -> Iterator[Text]:
    for token in untraced(draft.case, draft.offer.in_force):
        yield tr("nothing in the evidence is {token}", token=token)
    yield from _of_wording(draft)


def _of_wording(draft: Draft) -> Iterator[Text]:
    narration = draft.offer.narration
    again = Gateway(ModelConnection(draft.project, draft.journal, is_replay=True)).word(narration.brief)
    if again.template != narration.template or narration.worded not in (None, again.worded):
        yield tr("the text is not what its facts and the journalled reply give")
