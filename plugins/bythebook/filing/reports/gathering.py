"""Gathers a run's records for its review report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import repeat

from bythebook.checks.amendments import Amendment
from bythebook.checks.book import OutsideForms
from bythebook.checks.cells import CellResults
from bythebook.checks.inputs import InputResults
from bythebook.compute.adjusting import Adjusted, Adjustments
from bythebook.compute.forms import COMPUTE, form_of, upstream_of
from bythebook.compute.rounding import Filed
from bythebook.core import Period, Refused
from bythebook.filing.builtin_skills import CHANGES
from bythebook.filing.diagnosis.narration import offers
from bythebook.filing.editions.edition import editions_by
from bythebook.filing.editions.manifest import REPORT
from bythebook.filing.editions.resubmission import resubmission_of
from bythebook.filing.masking import Viewer
from bythebook.filing.priors import Priors
from bythebook.filing.records import DefinitionsInForce, FilingPlan, VarianceResults
from bythebook.filing.reports.official import BlankWorkbook, FilledWorkbook
from bythebook.filing.reports.page import render
from bythebook.filing.reports.review import UNREACHED, ChangeReview, FormReview, Review, mark_of
from bythebook.filing.run import Run
from bythebook.filing.signing.obstacles import obstacles
from bythebook.filing.states import Step
from bythebook.filing.steps.policy import Policy
from bythebook.filing.trace.chain import chains_of
from bythebook.harness.access import Clearance
from bythebook.harness.approval import Obstacle, SignOff
from bythebook.harness.events import Rejected
from bythebook.harness.proposals import Change, Proposals, ProposalState
from bythebook.harness.queries import assignments, explanations
from bythebook.intake.overlay import Corrections, Fate
from bythebook.llm.briefs import Language
from bythebook.rulebook.calendar import Calendar
from bythebook.rulebook.project import Project

_BLOCKED = '<body class="blocked">'


def refresh_reports(run: Run, is_changed: bool) -> None:
    """After an act on a run: its own page, and those of the period's other runs, which the act may have overtaken."""
    if is_changed:
        manifest = run.manifest
        write_report(run, run.files.path(manifest.files[REPORT]).read_text("utf-8") if manifest else None)
    withdraw_reports(run.project, run.request.entity, run.request.period, but=run.id if is_changed else "")


def write_report(run: Run, html: str | None = None, *, always: bool = False) -> None:
    """The copy that people open. It is written again whenever somebody acts on the run, or asks how it stands.

    With a shared store, that would be on whichever machine acted last, so there it is written only when asked for.
    """
    if run.project.settings.store and not always:
        return
    html = html or render(review_for(Viewer(run, Clearance.signers(run.project))))
    run.files.publish(run.report_path, html.encode())


def update_report(run: Run, found: Sequence[Obstacle], *, always: bool = False) -> None:
    """Writes the copy again only if it gives other obstacles than those."""
    if run.project.settings.store and not always:
        return
    path = run.report_path
    if run.project.settings.store or not path.exists() or mark_of(found) not in path.read_text("utf-8"):
        write_report(run, render(review_for(Viewer(run, Clearance.signers(run.project)), found)), always=always)


def withdraw_reports(project: Project, entity: str, period: Period, but: str = "") -> None:
    """After an act that may have overtaken the period's open runs, so that no page goes on inviting a signature."""
    for run in () if project.settings.store else Run.closing(project, entity, period):
        with suppress(Refused, FileNotFoundError):
            if run.id != but and run.closed() is None and _BLOCKED not in run.report_path.read_text("utf-8"):
                update_report(run, list(obstacles(run, ask_warehouse=False)))


def review_for(viewer: Viewer, found: Sequence[Obstacle] | None = None) -> Review:
    """One reader's own, as the run stands now. `found` are its obstacles, where the caller has them already."""
    run = viewer.run
    editions = editions_by(run)
    review = review_of(run, run.digest, {e.form: e.number for e in editions}, viewer)
    review = replace(review, labels={edition.form: edition.labels for edition in editions})
    found = list(obstacles(run)) if found is None else found
    return replace(review, obstacles=found, to_sign=run.digest_to_sign).only(viewer.reader.sees)


def review_of(run: Run, digest: str, editions: Mapping[str, int], viewer: Viewer | None = None) -> Review:
    """From the run's own records alone."""
    viewer = viewer or Viewer(run, Clearance.signers(run.project))
    plan = run.maybe(Step.PLAN, FilingPlan)
    in_force = run.maybe(Step.DEFINITIONS, DefinitionsInForce)
    inputs = run.maybe(Step.CHECK_INPUTS, InputResults)
    figures = run.maybe(Step.ADJUST, Adjusted)
    filed = run.maybe(Step.ROUND, Filed)
    results = run.maybe(Step.CHECK_CELLS, CellResults)
    priors = run.maybe(Step.PRIORS, Priors)
    compared = run.maybe(Step.COMPARE, VarianceResults)
    return Review(
        run=run.id,
        digest=digest,
        to_sign=digest,
        obstacles=(),
        labels={},
        policy=Policy.of(run).settings if plan else {},
        entity=plan.entity if plan else run.project.entity(run.request.entity),
        period=run.request.period,
        is_test=run.is_test,
        is_rehearsal=run.request.rehearsal is not None,
        stopped=run.is_stopped,
        findings=viewer.findings,
        diagnoses=viewer.diagnoses,
        chains=chains_of(run) if figures else {},
        explanations=explanations(run.journal),
        assignments=assignments(run.journal),
        signers=SignOff(run.journal, digest, run.findings, run.approvers).chains
        if filed and not run.is_stopped
        else {},
        rejections=[event for one in (*run.earlier_runs(), run) for event in one.journal.events(Rejected)],
        changes=[replace(c, lines=list(map(viewer.columns.correction, c.lines))) for c in changes_of(run)]
        if plan
        else [],
        pending=[
            p.id
            for p in Proposals(run.journal.store, run.request.entity).of(run.request.period, ProposalState.PROPOSED)
        ],
        moves={move.cell: move for move in figures.moves} if figures else {},
        resubmission=resubmission_of(run),
        sources=plan.sources if plan else {},
        journal=run.journal.entries(),
        forms=_forms(run, editions, filed) if plan else [],
        definitions=in_force.definitions if in_force else {},
        tables=run.snapshot.tables,
        input_checks=inputs.passed if inputs else {},
        figures=figures.by_cell() if figures else {},
        filed=filed.by_cell() if filed else {},
        moved=filed.moved if filed else [],
        movements={m.cell: m for m in compared.movements} if compared else {},
        priors=[(p.form, p.period, p.source) for p in priors.priors] if priors else [],
        results=results.results if results else (),
        skills={call.skill: call.hash for call in plan.plan.calls} if plan else {},
        narratives={language: offers(viewer, language) for language in Language},
    )


def changes_of(run: Run) -> list[ChangeReview]:
    found = []
    for id_, approved in run.plan.proposals.items():
        change = run.files.record(approved.change, CHANGES[approved.kind])
        lines = [line | {"fate": fate} for line, fate in zip(change.lines(), _fates(run, id_, change), strict=False)]
        found.append(ChangeReview(id_, change.title, approved, lines))
    return found


def _fates(run: Run, id_: str, change: Change) -> Iterator[str]:
    """What became of each line. A run that stopped early has not reached them all."""
    match change:
        case Corrections():
            fates = {name: iter(table.fates.get(id_, ())) for name, table in run.snapshot.tables.items()}
            return (next(fates.get(one.table, iter(())), UNREACHED) for one in change.corrections)
        case Adjustments():
            adjusted = run.maybe(Step.ADJUST, Adjusted)
            fate = Fate.LAPSED if adjusted and id_ in adjusted.lapsed else Fate.APPLIED
            return (fate if adjusted and one.cell.form in run.forms else UNREACHED for one in change.adjustments)
        case Amendment():
            calls = (call.arguments.get("amended", {}).get(change.check) for call in run.plan.plan.calls)
            return repeat(Fate.APPLIED if change.now.model_dump(mode="json") in calls else Fate.LAPSED)
        case OutsideForms():
            later = [other for other_id, other in run.changes(OutsideForms).items() if other_id > id_]
            replaced = {*run.forms, *(form for other in later for form in other.subjects)}
            return (Fate.LAPSED if cell.form in replaced else Fate.APPLIED for cell, _ in change.values)
    return repeat(Fate.APPLIED)


def _forms(run: Run, editions: Mapping[str, int], filed: Filed | None) -> list[FormReview]:
    return [
        FormReview(
            form=form_of(skill),
            period=call.period,
            skill=skill.ref,
            upstream=upstream_of(skill),
            checks=run.checks[call.form],
            due=run.plan.deadlines.get(call.form) or form_of(skill).deadline(call.period, Calendar()),
            is_filed=call.form in (run.issuing if filed else run.plan.official),
            is_gray=call.form in run.plan.gray,
            edition=editions.get(call.form),
            is_held=bool(filed and call.form in filed.held),
            official=_official(run, call.form, filed) if filed and not run.is_stopped else None,
        )
        for skill, call in run.invocations(Step.COMPUTE, COMPUTE)
    ]


def _official(run: Run, form: str, filed: Filed) -> FilledWorkbook | None:
    if blank := run.plan.workbooks.get(form):
        return BlankWorkbook.open(run.files.path(blank), form, run.forms[form]).fill(filed.by_cell())
    return None
