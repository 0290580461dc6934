"""The kinds of skill that casework calls: screening rules, procedures and catalogues."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from bythebook.casework.documents.catalogue import Catalogue
from bythebook.casework.documents.runs import INSPECT, Inspection, catalogue_path
from bythebook.casework.procedures import examples, learning
from bythebook.casework.procedures.batches import Batch, plan_of
from bythebook.casework.procedures.procedure import DECIDE, procedure_of, procedure_path
from bythebook.casework.procedures.workflow import BatchAuditor
from bythebook.casework.sar import rules
from bythebook.casework.sar.screening import Screening, ScreeningAuditor
from bythebook.compute.staging import selector
from bythebook.core import Frequency, Period, Refused, Text, listed, red_lines, tr
from bythebook.filing.masking import FindingsViewer
from bythebook.filing.skills.cases import build_for
from bythebook.filing.skills.freezing import model_files
from bythebook.filing.skills.regression import audit_fault, rehearsal_of, rehearsal_run
from bythebook.filing.tables.records import REHEARSALS
from bythebook.harness.access import Clearance
from bythebook.harness.skills.kinds import CaseAssertion, CaseContext, FreezeContext, Regressed, RehearsalRun, SkillKind
from bythebook.harness.skills.promotion import ChangedResult, PeriodTrial, Turn
from bythebook.harness.skills.skill import Bundle, Skill, SkillManifest
from bythebook.harness.workflows.states import State
from bythebook.rulebook import documents
from bythebook.rulebook.project import Project

R = TypeVar("R", Batch, Inspection)
ExpectedHits = dict[str, dict[str, list[str]]]
"""By rule, just the accounts that it must find, each with its evidence."""


def _freeze_rule(context: FreezeContext, manifest: SkillManifest) -> Bundle:
    if not {rules.TRANSACTIONS, rules.HOLDERS} <= set(manifest.allow.tables):
        raise Refused("its allow-list must have {tables}.", tables=listed([rules.TRANSACTIONS, rules.HOLDERS]))
    files = model_files(context, manifest, rules.COLUMNS) | context.read(rules.typology_path(manifest.subject))
    bundle = Bundle(manifest=manifest, files=files)
    rules.require_worded(Skill.of(bundle))
    return bundle


def _wrong_hits(case: CaseContext, skills: Mapping[str, Skill], expected: ExpectedHits) -> Iterator[Text]:
    for rule, accounts in expected.items():
        if rule not in skills:
            raise Refused("there is no rule {rule} in {period}", rule=rule, period=case.period)
        nodes, engine = build_for(case, skills[rule], selector(skills[rule].manifest))
        hits = rules.collect(skills[rule], rules.ScreenArguments(rule=rule, period=case.period), nodes, engine)
        found = {hit.account: list(hit.transactions) for hit in hits}
        if found != {account: sorted(evidence) for account, evidence in accounts.items()}:
            yield tr("{rule} finds {found}, and not {expected}", rule=rule, found=found, expected=accounts)


def _regress_screenings(project: Project, skills: Sequence[Skill]) -> Iterator[Regressed]:
    """Screens the latest periods again, and lists each account in which a rule now finds other evidence."""
    whole = {(s.request.period.end, s.request.entity): s for s in Screening.all(project) if s.state is State.SCREENED}
    for _, run in sorted(whole.items())[-project.settings.promotion.periods :]:
        with run.files.scratch() as scratch:
            after = run.again(scratch, rehearsal_of(skills, run.request.period))
            if lines := red_lines(FindingsViewer(after, Clearance.signers(project)).findings):
                yield Regressed(PeriodTrial(period=run.request.period, run=run.id), red_lines=lines)
                continue
            old, new = ({f"{hit.rule} {hit.account}": hit.transactions for hit in one.hits} for one in (run, after))
            changes = tuple(
                ChangedResult(
                    cell=hit, turn=Turn.CHANGED, before=str(len(old.get(hit, ()))), after=str(len(new.get(hit, ())))
                )
                for hit in sorted(old | new)
                if old.get(hit) != new.get(hit)
            )
            tried = PeriodTrial(period=run.request.period, run=run.id, cells=changes)
            yield Regressed(tried, [call.hash for call in after.plan.plan.calls])


def _rehearsed_screenings(project: Project) -> list[RehearsalRun]:
    return [rehearsal_run(ScreeningAuditor(run)) for run in Screening.all(project, REHEARSALS)]


def _freeze_procedure(context: FreezeContext, manifest: SkillManifest) -> Bundle:
    skill = Skill.of(Bundle(manifest=manifest, files=context.read(procedure_path(manifest.subject))))
    plan_of(skill)  # It refuses verifiers that the allow-list does not cover.
    if failure := next(examples.failures(procedure_of(skill)), None):
        raise Refused("{failure}.", failure=failure)
    return skill.bundle


def _shadows(project: Project) -> Iterator[RehearsalRun]:
    for batch in Batch.finished(project):
        if batch.request.shadows:
            fault = partial(audit_fault, BatchAuditor(batch))
            yield RehearsalRun(batch.journal, [batch.skill.hash], fault)


def _freeze_catalogue(context: FreezeContext, manifest: SkillManifest) -> Bundle:
    if not manifest.allow.data_classes:
        raise Refused("its allow-list has no data class.")
    documents.load(context.root, catalogue_path(manifest.subject), Catalogue)
    return Bundle(manifest=manifest, files=context.read(catalogue_path(manifest.subject)))


def _regress(
    past_runs: Callable[[Project], Iterable[R]],
    changes: Callable[[R, Skill], list[ChangedResult]],
    project: Project,
    skills: Sequence[Skill],
) -> Iterator[Regressed]:
    """Tries each procedure or catalogue on its own latest work, with the journal in place of a model."""
    for skill in skills:
        kind, subject = skill.manifest.kind, skill.manifest.subject
        own = [r for r in past_runs(project) if (r.skill.manifest.kind, r.skill.manifest.subject) == (kind, subject)]
        for past in own[-project.settings.promotion.periods :]:
            month = Period.containing(past.journal.opening.at.date(), Frequency.MONTH)
            try:
                cells = tuple(one.model_copy(update={"cell": f"{subject} {one.cell}"}) for one in changes(past, skill))
                yield Regressed(PeriodTrial(period=month, run=past.id, cells=cells), [skill.hash])
            except Refused as refusal:
                yield Regressed(PeriodTrial(period=month, run=past.id, refused=str(refusal)))


def _live_batches(project: Project) -> list[Batch]:
    return [batch for batch in Batch.finished(project) if not batch.request.shadows]


SKILL_KINDS = (
    SkillKind(
        rules.SCREEN,
        freeze=_freeze_rule,
        assertion=CaseAssertion("hits", ExpectedHits, lambda skill, hits: skill.manifest.subject in hits, _wrong_hits),
        regress=_regress_screenings,
        rehearsals=_rehearsed_screenings,
    ),
    SkillKind(
        DECIDE,
        freeze=_freeze_procedure,
        own_cases=lambda skill: len(procedure_of(skill).cases),
        regress=partial(_regress, _live_batches, learning.under),
        rehearsals=_shadows,
        rehearsal_command="case shadow",
    ),
    # A catalogue only points people to passages, so regression is all that it needs.
    SkillKind(
        INSPECT,
        freeze=_freeze_catalogue,
        regress=partial(_regress, Inspection.finished, Inspection.turns),
        rehearsal_command=None,
    ),
)
