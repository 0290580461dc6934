"""A run's checks on rows, for those who read them with Great Expectations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bythebook.app.actors import Actor
from bythebook.app.workflows import require_kind
from bythebook.casework.sar.screening import Screening, require_cleared
from bythebook.checks.gx_export import INDEX, GxExport, RecordedResult, RowSuite
from bythebook.checks.inputs import CHECK_INPUTS, InputCheck, InputResults, suite_of
from bythebook.core import Finding, Refused, Text, red_lines, tr
from bythebook.filing.masking import FindingsViewer, Viewer
from bythebook.filing.records import IntakePlan
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.store.durable import whole_folder, writing


@dataclass(frozen=True)
class GxContext:
    index: Path
    suites: Sequence[RowSuite]
    about: Text


def export(actor: Actor, run_id: str, folder: Path) -> GxContext:
    """The run may be a filing or a screening, in any state, if it has a plan."""
    viewer = _viewer(actor, run_id)
    run, suites = viewer.run, list(_suites(viewer))
    step, about = run.steps.get(Step.CHECK_INPUTS), _about(viewer, suites)
    exported = GxExport(run.id, str(run.request.period), step and step.at, f"{about.en}\n{about.zh}", suites)
    with writing(folder), whole_folder(folder) as pending:
        exported.write(pending)
    return GxContext(folder / INDEX, suites, about)


def _viewer(actor: Actor, run_id: str) -> FindingsViewer[Any]:
    require_kind(actor, run_id, Screening.kind.name, Run.kind.name)
    run = (Screening if run_id.startswith(Screening.kind.letter) else Run).find(actor.project, run_id)
    if run.maybe(Step.PLAN, IntakePlan) is None:
        raise Refused("{run} has no plan, and so no suite. See `bythebook status {run}`.", run=run.id)
    if isinstance(run, Run):
        actor.reader.some_of(list(run.forms), f"gx {run.id}")
        return Viewer(run, actor.reader)
    require_cleared(actor.reader, f"gx {run.id}")
    return FindingsViewer(run, actor.reader)


def _suites(viewer: FindingsViewer[Any]) -> Iterator[RowSuite]:
    run = viewer.run
    recorded = run.maybe(Step.CHECK_INPUTS, InputResults)
    findings = {(one.place, one.rule): one for one in run.findings_in(run.steps.get(Step.CHECK_INPUTS))[::-1]}
    for skill, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS):
        checks = suite_of(skill, call.amended)
        results = []
        if recorded:
            # A run leaves out a check that does not apply, such as one for a whole bank in a branch's run.
            passed = recorded.passed[call.table]
            checks = [check for check in checks if check.id in passed]
            for check in checks:
                finding = None if passed[check.id] else findings[call.table, check.id]
                results.append(_failure(viewer, check, finding) if finding else RecordedResult(passed=True))
        yield RowSuite(call.table, skill.ref, checks, results)


def _failure(viewer: FindingsViewer[Any], check: InputCheck, finding: Finding) -> RecordedResult:
    shown = viewer.finding(finding)
    error = None if finding.message == check.says else shown.message.en
    return RecordedResult(passed=False, error=error, count=shown.count, rows=shown.rows)


def _about(viewer: FindingsViewer[Any], suites: Sequence[RowSuite]) -> Text:
    """Suites that all pass must not be taken for a run that did."""
    run, request = viewer.run, viewer.run.request
    shown = {(suite.table, check.id) for suite in suites if suite.results for check in suite.checks}
    others = [one for one in red_lines(run.findings) if (one.place, one.rule) not in shown]
    which = (
        tr("These are its checks on rows") if shown else tr("It did not check its rows, so the suites have no results")
    )
    return tr(
        "{run} of {entity} for {period} was {state} when this was exported. {which}. Red lines from other checks: "
        "{count}.",
        run=run.id,
        entity=request.entity,
        period=request.period,
        state=run.state,
        which=which,
        count=len(others),
    )
