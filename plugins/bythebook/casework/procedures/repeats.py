"""Opens a batch, unless the request only repeats one that stands: a double click, or a retried command or task."""

from collections.abc import Sequence
from pathlib import Path

from bythebook.casework.piece import STEP
from bythebook.casework.procedures.batches import Batch, BatchRequest
from bythebook.casework.procedures.procedure import procedure_of
from bythebook.casework.procedures.records import rows_of
from bythebook.casework.procedures.reviewing import reviewing
from bythebook.casework.skills import Chosen
from bythebook.core.errors import Refused
from bythebook.core.names import folded
from bythebook.harness.journal import BATCH, Journal
from bythebook.harness.steps import finished_steps
from bythebook.intake.returns.figures import reading
from bythebook.rulebook.project import Project


def open_once(
    project: Project, chosen: Chosen, path: Path, maker: str, without: Sequence[str] = (), budget: int | None = None
) -> tuple[Batch, bool]:
    """Returns the batch, and whether it was there already."""
    docket = BatchRequest.of(project, chosen, path, without=without, budget=budget)
    with reading(path):
        if (
            next(rows_of(project.store.files.path(docket.delivered), path.suffix, procedure_of(chosen.skill)), None)
            is None
        ):
            raise Refused("it has no cases")
    subject = chosen.skill.manifest.subject
    with project.store.transaction():
        newest_first = (Batch(project, one) for one in reversed(Journal.all(project.store, BATCH, subject)))
        latest = next((batch for batch in newest_first if not batch.docket.shadows), None)
        if latest and _is_repeated_by(latest, docket, maker):
            return latest, True
        return Batch.open(project, docket, subject, maker), False


def _is_repeated_by(batch: Batch, docket: BatchRequest, maker: str) -> bool:
    """A signed batch's rulings stand, so to rule afresh takes another. So does trying a model that failed again."""
    if batch.docket != docket or folded(batch.journal.opening.actor) != folded(maker):
        return False
    if STEP not in finished_steps(batch.journal):
        return True
    try:
        has_failed = any(one.has_failed for trace in batch.traces() for one in trace.readings.values())
        return not reviewing(batch).signoff.is_complete and not (has_failed and batch.project.settings.model)
    except Refused:
        return False
