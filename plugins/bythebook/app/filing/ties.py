"""Tying a head office's figures to its branches'."""

from collections.abc import Sequence

from bythebook.app.actors import Actor, Duty
from bythebook.core import Period, Refused
from bythebook.filing.reports.gathering import update_report, write_report
from bythebook.filing.run import Run
from bythebook.filing.signing.obstacles import obstacles
from bythebook.filing.ties.records import Tie as Tie, TiedForm as TiedForm, recorded_tie
from bythebook.filing.ties.standing import record_tie, runs_to_tie


def tie(actor: Actor, period: Period, entity: str | None = None) -> list[Tie]:
    """Ties the latest runs, and records that. There is a tie for each of the head office's runs that still counts."""
    name, project = actor.acting(Duty.PREPARE), actor.project
    head = project.entity(project.entity(entity).head_office)
    if not head.parts:
        raise Refused("No entity is `part_of` {entity}, so there is nothing to tie.", entity=head.id)
    runs = runs_to_tie(project, head.id, head.period(period))
    if not runs:
        about = {"entity": head.id, "period": period}
        raise Refused("{entity} has no run of {period} that has figures and knows of its branches. Run it.", **about)
    for run in runs:
        actor.require_forms(run.plan.filed, f"tie {run.id}")
    return [_tie_and_report(run, name) for run in runs]


def tie_after(runs: Sequence[Run], name: str, *, with_reports: bool = True) -> None:
    """Ties the head offices of runs that have just ended. While another branch is still running, that is left to it."""
    project = runs[0].project
    asked = {project.entity(run.request.entity).head_office: run.request.period for run in runs}
    for id_, period in asked.items():
        head = project.entity(id_)
        latest = (run for entity in (id_, *head.parts) for run in Run.closing(project, entity, period)[-1:])
        if head.parts and all(run.is_finished for run in latest):
            for run in runs_to_tie(project, id_, period):
                (_tie_and_report if with_reports else record_tie)(run, name)


def _tie_and_report(head: Run, name: str) -> Tie:
    last, now = recorded_tie(head), record_tie(head, name)
    if now == last:
        return now
    if not head.closed():
        write_report(head)
    is_as_before = last and last.holds and now.holds
    for id_ in now.digests.keys() - (last.digests.keys() if last and is_as_before else {head.id}):
        if not (run := Run.find(head.project, id_)).closed():
            update_report(run, list(obstacles(run, ask_warehouse=False)))
    return now
