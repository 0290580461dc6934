"""Gives an engineer a run's tables, for stock dbt commands in dbt_project/."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from bythebook.app.actors import Actor
from bythebook.app.workflows import Tell, require_kind, telling
from bythebook.casework.sar.rules import typology_of
from bythebook.casework.sar.screening import SCREENINGS, Screening, plan_screening, require_cleared
from bythebook.compute.closure import DbtProject
from bythebook.compute.staging import model_of
from bythebook.core import Finding, Refused, clauses, red_lines, tr
from bythebook.filing.dbt.folder import DbtFolder
from bythebook.filing.dbt.markdown import grid, words
from bythebook.filing.dbt.preparing import DbtSetup as DbtSetup, prepare
from bythebook.filing.dbt.properties import Exposure
from bythebook.filing.dbt.selection import DbtSelection
from bythebook.filing.dbt.unrecorded import plan_filing, taken_in
from bythebook.filing.masking import FindingsViewer, Viewer
from bythebook.filing.records import Request
from bythebook.filing.run import Run
from bythebook.filing.tables.run import IntakeRun
from bythebook.filing.workflow import FILING
from bythebook.harness.workflows.workflow import Live
from bythebook.rulebook.entities import SAR


@dataclass(frozen=True)
class DbtReady:
    request: Request
    setup: DbtSetup
    red_lines: Sequence[Finding]
    """What stopped the run, or the reading of the delivery."""


def on_run(actor: Actor, run_id: str) -> DbtReady:
    """The run may be a filing or a screening, in any state, if it has read any table."""
    folder = DbtFolder(actor.project.root)
    require_kind(actor, run_id, Screening.kind.name, Run.kind.name)
    kind = Screening if run_id.startswith(Screening.kind.letter) else Run
    run = kind.find(actor.project, run_id)
    viewer = _viewer(actor, run)
    if not run.snapshot.tables:
        raise Refused(
            "{run} has read no table. To work on its delivery, use `bythebook dbt --period {period} --data {data}`.",
            run=run.id,
            period=run.request.period,
            data=run.request.data,
        )
    with run.files.scratch() as scratch:
        return _ready(folder, viewer, f"the tables of {run.id}", scratch)


def on_delivery(actor: Actor, asked: Request, tell: Tell) -> DbtReady:
    """Takes the tables in as a run would, whatever has been edited since it was frozen. It makes no run."""
    project, folder, reader = actor.project, DbtFolder(actor.project.root), actor.reader
    with project.store.files.scratch() as scratch:
        run: IntakeRun
        if actor.is_for_reports:
            require_cleared(reader, "dbt")
            plan = Live(partial(plan_screening, despite_edits=True))
            run = taken_in(SCREENINGS, plan, project, asked, scratch, telling(tell))
        else:
            run = taken_in(FILING, Live(plan_filing), project, asked, scratch, telling(tell))
        viewer = _viewer(actor, run)
        if not run.snapshot.tables:
            lines = red_lines(viewer.findings)
            reasons = clauses(tr("{place}: {problem}", place=line.place, problem=line.message) for line in lines)
            raise Refused(
                "No table could be taken in from {place}. {reasons}. {mend}",
                place=asked.data,
                reasons=reasons,
                mend=lines[0].next_step,
            )
        return _ready(folder, viewer, f"the tables delivered for {asked.period}", scratch)


def remove(actor: Actor) -> Path:
    """Deletes the copy of the tables, and all that was written for dbt. Returns dbt's folder."""
    folder = DbtFolder(actor.project.root)
    folder.remove()
    return folder.path


def _viewer(actor: Actor, run: IntakeRun) -> FindingsViewer[Any]:
    if isinstance(run, Run):
        if run.snapshot.tables:
            actor.reader.some_of(list(run.forms), "dbt")
        return Viewer(run, actor.reader)
    require_cleared(actor.reader, "dbt")
    return FindingsViewer(run, actor.reader)


def _ready(folder: DbtFolder, viewer: FindingsViewer[Any], subject: str, scratch: Path) -> DbtReady:
    run = viewer.run
    rules = list(run.rules.values()) if isinstance(run, Screening) else []
    selection = DbtSelection(viewer, DbtProject(run.project.root, scratch / "parsed"), rules)
    exposures = [_reports(run, selection)] if rules else []
    return DbtReady(run.request, prepare(folder, selection, subject, scratch, exposures), red_lines(viewer.findings))


def _reports(screening: Screening, selection: DbtSelection) -> Exposure:
    named = {skill.ref: (model_of(skill.manifest), typology_of(skill)) for skill in screening.rules.values()}
    built = {ref: one for ref, one in named.items() if selection.project.model_id(*one[0]) in selection.models}
    caption = screening.plan.entity.caption
    rows = ((f"`{ref}`", words(caption(one.name)), words(caption(one.citation))) for ref, (_, one) in built.items())
    title = tr("Reports on suspicious activity")
    return Exposure(
        SAR, title, grid(("rule", "looks for", "citation"), rows), [name for (name, _), _ in built.values()]
    )
