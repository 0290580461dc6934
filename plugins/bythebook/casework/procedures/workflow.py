"""A batch of cases as a workflow. Its audit makes every pick again from the recorded readings, with no model."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bythebook.casework.procedures import pages
from bythebook.casework.procedures.batches import Batch, BatchRequest
from bythebook.casework.procedures.deciding import CaseTrace, VerifierReading, decide
from bythebook.casework.procedures.procedure import CaseStatus, procedure_of
from bythebook.casework.procedures.records import rows_of, typed
from bythebook.casework.procedures.reviewing import decisions
from bythebook.casework.procedures.staleness import staleness
from bythebook.casework.rulings import CaseworkAuditor
from bythebook.casework.skills import ChosenSkill
from bythebook.core import Refused, Text, digest, tr
from bythebook.harness.access import Clearance
from bythebook.harness.approval import Obstacle
from bythebook.harness.workflows.audit import AuditCheck
from bythebook.harness.workflows.runs import REVIEW
from bythebook.harness.workflows.states import State
from bythebook.harness.workflows.workflow import Live, Release, Replay, Workflow
from bythebook.pages.tables import as_csv
from bythebook.rulebook.project import Project
from bythebook.store.durable import reading


class BatchAuditor(CaseworkAuditor[Batch]):
    def checks(self) -> dict[str, AuditCheck]:
        return super().checks() | {"picks": partial(_of_picks, self.run)}


def differing(batch: Batch) -> list[str]:
    """The cases that come out otherwise when the verifiers too run again, with the journal in place of the model."""
    again = batch.deciding().traces(batch.request.shown.__contains__)
    return [old.key for old, new in zip(batch.traces(), again, strict=True) if _essence(old) != _essence(new)]


def _essence(trace: CaseTrace) -> CaseTrace:
    """Why a model gave nothing is worded otherwise in a replay."""
    readings = {
        name: VerifierReading(has_failed=True) if one.has_failed else one for name, one in trace.readings.items()
    }
    return trace.model_copy(update={"readings": readings})


def _of_picks(batch: Batch) -> Iterator[Text]:
    if batch.decided.digest != digest({"docket": batch.opening.request, "traces": batch.decided.traces}):
        yield tr("the digest is not that of the request and the traces")
    procedure, plan = batch.procedure, batch.arguments
    for trace, (key, row) in zip(batch.traces(), batch.rows(), strict=True):
        picked = [name for pick in trace.picks for name in pick]
        if not set(picked) <= set(plan.verifiers) or len(picked) > plan.budget:
            yield tr("{key} ran a verifier that its plan does not permit, or more than its budget", key=key)
        again = decide(procedure, plan, key, typed(procedure, row), partial(_recorded, trace))
        if again.model_copy(update={"damaged": trace.damaged, "inputs": trace.inputs}) != trace:
            yield tr("the picks or the conclusion of {key} do not follow from its inputs and its readings", key=key)


def _recorded(trace: CaseTrace, name: str) -> VerifierReading:
    return trace.readings.get(name, VerifierReading())


def _obstacles(batch: Batch) -> Iterator[Obstacle]:
    yield from staleness(batch)
    yield from batch.unruled(trace.key for trace in batch.traces() if trace.status is not CaseStatus.DECIDED)


def _contents(batch: Batch) -> dict[str, bytes]:
    return {"decisions.csv": as_csv(decisions(batch)).encode("utf-8-sig"), "report.html": pages.report(batch).encode()}


def _permit(reader: Clearance, batch: Batch, act: str) -> None:
    """Traces are masked to the open classes, so any role may read them; but a filing's findings are of forms."""
    if act != "audit" and batch.request.run:
        reader.require_all_forms(f"read {batch.id}")


BATCHES = Workflow(
    Batch,
    {REVIEW: Live(Batch.decide)},
    obstacles=_obstacles,
    release=replace(Release.of_files(_contents), withheld=staleness),
    auditor=BatchAuditor,
    replay=lambda _, batch, __: Replay(differing(batch)),
    permit=_permit,
)


def decided(batch: Batch) -> Batch:
    return BATCHES.finish(batch).require_result()


def open_once(
    project: Project, chosen: ChosenSkill, path: Path, request: BatchRequest, maker: str
) -> tuple[Batch, bool]:
    """Returns the batch, and whether it was there already."""
    with reading(path):
        if not any(rows_of(project.store.files.path(request.delivered), path.suffix, procedure_of(chosen.skill))):
            raise Refused("it has no cases")
    subject = chosen.skill.manifest.subject
    return Batch.open_once(project, subject, maker, request, _is_current, lambda batch: not batch.request.shadows)


def _is_current(batch: Batch) -> bool:
    """A signed batch's rulings stand, so to rule afresh takes another. So does trying a model that failed again."""
    if not batch.is_finished:
        return True
    has_failed = any(one.has_failed for trace in batch.traces() for one in trace.readings.values())
    return batch.state is State.AWAITING_SIGNOFF and not (has_failed and batch.project.settings.model)
