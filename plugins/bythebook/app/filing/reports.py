"""A run as its reviewers read it: its report, its cells, its anomalies in words, its data's quality, and advice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bythebook.app.actors import Actor
from bythebook.app.filing import dual
from bythebook.app.filing.deliveries import RowListing
from bythebook.app.filing.runs import labels_of, viewer_of
from bythebook.app.signing import Answering
from bythebook.casework.procedures import triage
from bythebook.compute.adjusting import Adjusted
from bythebook.compute.periods import Movement
from bythebook.core import Period, Refused, Text, clauses, red_lines, tr
from bythebook.filing.diagnosis import narration
from bythebook.filing.records import VarianceResults
from bythebook.filing.reports import advice as advising
from bythebook.filing.reports.cells import HEADER, cell_rows, cells_csv
from bythebook.filing.reports.gathering import review_for
from bythebook.filing.reports.indicators import IndicatorLine, indicator_lines
from bythebook.filing.reports.page import render
from bythebook.filing.reports.workbook import draft_workbook
from bythebook.filing.run import Run
from bythebook.filing.signing.conditions import RunCondition
from bythebook.filing.signing.succession import successor
from bythebook.filing.states import Step
from bythebook.filing.workflow import narrate_and_report
from bythebook.harness.approval import shown_explanations
from bythebook.harness.journal import one_reading
from bythebook.harness.workflows.releasing import DoNotSend
from bythebook.harness.workflows.states import State
from bythebook.llm.briefs import Language
from bythebook.pages.host import Host
from bythebook.pages.narratives import RecordedNarration
from bythebook.pages.terminal import printable


@one_reading()
def report(actor: Actor, run_id: str) -> str:
    """The reader's own copy, with just what their roles cover."""
    return render(review_for(viewer_of(actor, run_id)))


def draft(actor: Actor, run_id: str) -> bytes:
    """The reader's forms in one workbook, which says on every sheet that it is not to be filed."""
    review = review_for(viewer_of(actor, run_id), ())
    if not review.figures:
        raise Refused("{run} has no figures that you may see.", run=run_id)
    return draft_workbook(review)


@one_reading()
def overview(actor: Actor, run_id: str, host: Host, template: str) -> str:
    """The part of the report that is signed from, in a template of the application that hosts it."""
    viewer = viewer_of(actor, run_id)
    run = viewer.run
    context = {
        "comparisons": dual.of_run(actor, run),
        "later": [one.id for one in run.later_runs()],
        "successor": later.id if (later := successor(run)) else None,
        "triaged": triage.advice(run),
        "answering": Answering(actor, viewer),
        "explanations": shown_explanations(run.journal),
        "barred": run.signoff.barred(actor.name) if run.state is State.AWAITING_SIGNOFF else None,
    }
    return render(review_for(viewer), replace(host, context={**host.context, **context}), template)


@one_reading()
def part(actor: Actor, run_id: str, host: Host, template: str, form: str | None = None) -> str:
    """Another part, such as one form. Nobody signs from it, so it says only how a list would give the run."""
    viewer = viewer_of(actor, run_id)
    review = review_for(viewer, ())
    if form:
        viewer.reader.require_forms([form], f"report {run_id}")
        if form not in review.pages or not review.figures:
            raise Refused("{run} has no figures of {form}.", run=run_id, form=form)
    context = {"page": review.pages.get(form or ""), "condition_name": RunCondition(viewer.run).name}
    return render(review, replace(host, context={**host.context, **context}), template)


@dataclass(frozen=True)
class RunProgress:
    run: str
    entity: str
    period: Period
    state: State
    outcomes: Mapping[str, str | None]
    """This gives each step's outcome, or None if it has yet to end."""


def unfinished(actor: Actor, run_id: str) -> RunProgress | None:
    """How far a run has come, if it has no report yet."""
    run = Run.find(actor.project, run_id)
    done = run.steps
    if Step.REVIEW in done:
        return None
    outcomes = {step.value: done[step].outcome.value if step in done else None for step in Step}
    return RunProgress(run.id, run.request.entity, run.request.period, run.state, outcomes)


@dataclass(frozen=True)
class Cells:
    run: str
    state: State
    is_trial: bool
    """They must not be filed."""
    rows: Sequence[Mapping[str, str]]
    csv: str
    labels: Mapping[str, Sequence[DoNotSend]]


def cells(actor: Actor, run_id: str, *, trial: bool = False) -> Cells:
    """The cells of the forms that the run files. A run that cannot be filed gives them only as trial figures."""
    viewer = viewer_of(actor, run_id)
    run, state = viewer.run, viewer.run.state
    figures = run.maybe(Step.ADJUST, Adjusted)
    is_trial = state in (State.STOPPED, State.RUNNING, State.REJECTED)
    if is_trial and (figures is None or not trial):
        causes = [line.summary for line in red_lines(viewer.findings)[:3]] or [tr("it will not be filed as it is")]
        hint = tr("`--trial` gives its unfileable figures") if figures else tr("It computed nothing")
        said = tr("{run} is {state}: {cause}. {hint}.", run=run.id, state=state, cause=clauses(causes), hint=hint)
        raise Refused(Text(zh=printable(said.zh), en=printable(said.en)))
    forms = viewer.reader.some_of(run.plan.filed, f"cells {run.id}")
    printed = {cell for form in forms for cell in run.forms[form].filed_cells}
    chosen = [
        one.model_copy(update={"text": viewer.text(one.cell, one.text)}) if one.text else one
        for one in run.figures.figures
        if one.cell in printed
    ]
    rows = [dict(zip(HEADER, row, strict=True)) for row in cell_rows(chosen, run.filed)]
    return Cells(run.id, state, is_trial, rows, cells_csv(chosen, run.filed), labels_of(run))


def movements(actor: Actor, run_id: str) -> RowListing:
    """Each filed cell against the previous period, last year and the year's start."""
    run = Run.find(actor.project, run_id)
    if run.is_stopped:
        raise Refused("{run} has stopped, so it has no filed figures.", run=run.id)
    forms = actor.reader.some_of(run.plan.filed, f"movements {run.id}")
    found = run.record(Step.COMPARE, VarianceResults).movements
    lines = [one.model_dump(mode="json") | {"cell": str(one.cell)} for one in found if one.cell.form in forms]
    return RowListing(list(Movement.model_fields), lines)


def indicators(actor: Actor, run_id: str) -> list[IndicatorLine]:
    """The ratios that the run's forms allow, and that the reader's roles cover."""
    run = Run.find(actor.project, run_id)
    if run.is_stopped:
        raise Refused("{run} has stopped, so it has no filed figures.", run=run.id)
    if Step.COMPARE not in run.steps:
        raise Refused("{run} has not finished.", run=run.id)
    actor.reader.some_of(list(run.forms), f"indicators {run.id}")
    return indicator_lines(run, actor.reader.sees)


@dataclass(frozen=True)
class Narratives:
    run: str
    offers: Mapping[str, RecordedNarration]
    """This gives the narration of each finding."""


def narrate(actor: Actor, run_id: str, language: Language) -> Narratives:
    """Only somebody with a duty has the model word what it has not yet. Anyone else is shown what there is."""
    viewer = viewer_of(actor, run_id)
    run = viewer.run
    if Step.REVIEW not in run.steps:
        raise Refused("{run} has not finished.", run=run.id)
    if actor.reader.duties:
        narrate_and_report(run, language)
    return Narratives(run.id, narration.offers(viewer, language))


def quality(actor: Actor, run_id: str) -> advising.Quality:
    return advising.quality(review_for(viewer_of(actor, run_id), ()))


def advice(actor: Actor, run_id: str) -> advising.Advice:
    return advising.advice(review_for(viewer_of(actor, run_id)))
