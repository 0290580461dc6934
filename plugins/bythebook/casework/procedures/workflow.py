"""A batch of cases as a workflow."""

from collections.abc import Iterator
from pathlib import Path

from bythebook.casework.procedures import pages
from bythebook.casework.procedures.audit import BatchAuditor, differing
from bythebook.casework.procedures.batches import Batch, BatchRequest
from bythebook.casework.procedures.procedure import CaseStatus, procedure_of
from bythebook.casework.procedures.records import rows_of
from bythebook.casework.procedures.reviewing import decisions
from bythebook.casework.procedures.staleness import staleness
from bythebook.casework.skills import Chosen
from bythebook.core.errors import Refused
from bythebook.harness.access import Clearance
from bythebook.harness.approval import Obstacle
from bythebook.harness.runs import REVIEW
from bythebook.harness.states import State
from bythebook.harness.workflow import Live, Release, Replay, Workflow
from bythebook.intake.returns.figures import reading
from bythebook.pages.tables import as_csv
from bythebook.rulebook.project import Project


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
    release=Release.of_files(_contents),
    auditor=BatchAuditor,
    replay=lambda _, batch, __: Replay(differing(batch)),
    permit=_permit,
)


def decided(batch: Batch) -> Batch:
    return BATCHES.finish(batch).require_result()


def open_once(project: Project, chosen: Chosen, path: Path, request: BatchRequest, maker: str) -> tuple[Batch, bool]:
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
