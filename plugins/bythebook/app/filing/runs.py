"""Starting a filing run, and seeing how it stands."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.app.filing.ties import tie_after
from bythebook.app.workflows import Tell, telling
from bythebook.core import Finding, Period, Text
from bythebook.filing.diagnosis.records import Diagnosis
from bythebook.filing.editions.edition import editions_by
from bythebook.filing.masking import Viewer
from bythebook.filing.records import Request as Request, Reviewed
from bythebook.filing.repeats import open_once
from bythebook.filing.reports.gathering import update_report
from bythebook.filing.run import Run
from bythebook.filing.signing import gates
from bythebook.filing.signing.obstacles import obstacles
from bythebook.filing.signing.succession import successor
from bythebook.filing.states import Step
from bythebook.filing.tables import deliveries
from bythebook.filing.tables.uploads import Upload
from bythebook.filing.ties.records import Tie, recorded_tie
from bythebook.filing.workflow import run_to_review
from bythebook.harness.approval import Obstacle
from bythebook.harness.events import Released
from bythebook.harness.journal import one_reading
from bythebook.harness.proposals import Proposals, ProposalState
from bythebook.harness.queries import assignments, explanations
from bythebook.harness.workflows.releasing import DoNotSend
from bythebook.harness.workflows.states import State
from bythebook.pages.terminal import step_text


@dataclass(frozen=True)
class RunStatus:
    run: str
    state: State
    digest: str | None
    """The digest to sign."""
    obstacles: Sequence[Obstacle]
    findings: Sequence[Finding]
    diagnoses: Sequence[Diagnosis]
    explained: Collection[str]
    assigned: Mapping[str, str]
    """The assignee of each finding, by its id."""
    report: Path | None
    awaiting: Mapping[str, str]
    """Who is next to sign, by form."""
    waiting: str
    """The same, as a sentence."""
    pending: Sequence[str]
    """The period's proposals that nobody has decided."""
    labels: Mapping[str, Sequence[DoNotSend]]
    """Why each form's edition must not be sent."""
    is_repeat: bool = False
    """The request only repeated this run's, so no new run was made."""
    way_round: Text | None = None
    tie: Tie | None = None
    """A head office's run has one, of the forms that the reader may see."""
    superseded_by: str | None = None


@dataclass(frozen=True)
class Repetition:
    """What running a run again takes."""

    request: Request
    alike: Sequence[str]
    """The stopped runs of just that request, on any of which a DAG may be waiting."""
    dag: str | None
    """The DAG whose gates the run had to pass, which the next must pass too."""


def request(
    actor: Actor,
    period: Period,
    *,
    entity: str | None = None,
    data: str | None = None,
    start: Path | None = None,
    forms: Sequence[str] = (),
    due: date | None = None,
    spans_period: bool = False,
) -> Request:
    """`data` is the entity's own place unless it is given. A path is from `start`, or from the project.

    A screening `spans_period`, so a quarter's is never made on the delivery of its last month.
    """
    own = actor.project.entity(entity)
    period = own.period(period)
    spans_period = spans_period or actor.is_for_reports
    place = deliveries.place_of(actor.project, own, period, data, start, spans_period=spans_period)
    return Request(entity=own.id, period=period, data=place, forms=tuple(forms), due=due)


def upload(actor: Actor, files: Sequence[Path]) -> str | None:
    """Keeps a delivery that somebody has uploaded. Returns its place, or None if there is no file."""
    actor.acting()
    stored = {path.name: actor.project.store.files.put_file(path) for path in files}
    return Upload(files=stored).keep(actor.project.store.files) if stored else None


def open_run(actor: Actor, asked: Request, own_gates: Sequence[tuple[str, str]] = ()) -> str:
    """Opens a run for a DAG, which then performs the steps. Each gate is given by its DAG and its task."""
    required = tuple(gates.gate_id(dag, task) for dag, task in sorted(own_gates))
    run, _ = open_once(actor.project, asked.model_copy(update={"gates": required}), actor.acting(Duty.PREPARE))
    return run.id


def start(actor: Actor, asked: Request, tell: Tell) -> RunStatus:
    """Takes a period's data as far as the review report. A repeated request finishes, or shows, the earlier run."""
    maker = actor.acting(Duty.PREPARE)
    run, is_repeat = open_once(actor.project, asked, maker)
    run_to_review(run, telling(tell))
    tie_after([run], maker)
    return status_of(Viewer(run, actor.reader), is_repeat=is_repeat)


def status(actor: Actor, run_id: str) -> RunStatus:
    return status_of(viewer_of(actor, run_id))


def repetition(actor: Actor, run_id: str) -> Repetition:
    actor.acting(Duty.PREPARE)
    run = Run.find(actor.project, run_id)
    asked = run.request
    alike = [one.id for one in Run.closing(actor.project, asked.entity, asked.period) if one.request == asked]
    return Repetition(asked, alike, gates.dag_of(asked.gates[0]) if asked.gates else None)


def requested(actor: Actor, run_id: str) -> Request:
    return Run.find(actor.project, run_id).request


def progress(actor: Actor, run_id: str) -> list[str]:
    """A line for each step that the run has finished."""
    return list(map(step_text, Run.find(actor.project, run_id).steps.values()))


def viewer_of(actor: Actor, run_id: str) -> Viewer:
    return Viewer(Run.find(actor.project, run_id), actor.reader)


def labels_of(run: Run) -> dict[str, list[DoNotSend]]:
    editions = editions_by(run) if run.journal.has(Released) else []
    return {edition.form: edition.labels for edition in editions if edition.labels}


@one_reading()
def status_of(viewer: Viewer, *, is_repeat: bool = False, found: Sequence[Obstacle] | None = None) -> RunStatus:
    """`found` are the run's obstacles, where the caller has them already."""
    run = viewer.run
    state, reviewed = run.state, run.maybe(Step.REVIEW, Reviewed)
    found = list(obstacles(run)) if found is None else found
    if reviewed and (state is not State.RELEASED or run.project.settings.store):
        update_report(run, found, always=True)
    signoff = run.signoff if state is State.AWAITING_SIGNOFF else None
    pending = Proposals(run.journal.store, run.request.entity).of(run.request.period, ProposalState.PROPOSED)
    return RunStatus(
        run=run.id,
        state=state,
        digest=run.digest_to_sign if reviewed else None,
        obstacles=found,
        findings=viewer.findings,
        diagnoses=viewer.diagnoses,
        explained=explanations(run.journal).keys(),
        assigned={id_: event.assignee for id_, event in assignments(run.journal).items()},
        report=run.report_path if reviewed and viewer.sees_all_forms else None,
        awaiting=signoff.awaited if signoff else {},
        waiting=signoff.waiting.en if signoff else "",
        pending=[proposal.id for proposal in pending],
        labels=labels_of(run),
        is_repeat=is_repeat,
        way_round=run.way_round,
        superseded_by=later.id if found and (later := successor(run)) else None,
        tie=(tie := recorded_tie(run)) and tie.only(viewer.reader.sees),
    )
