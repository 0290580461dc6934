"""What a reviewer works through: the batches and inspections that they may read, and the cases of one batch."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from bythebook.app import workflows
from bythebook.app.actors import Actor, Duty
from bythebook.app.casework.signatures import Signatures, signatures
from bythebook.casework import skills
from bythebook.casework.documents.catalogue import Topic
from bythebook.casework.documents.results import Checked, open_ids, reason
from bythebook.casework.documents.runs import INSPECT, INSPECTIONS, Inspection, catalogue_of
from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.deciding import CaseTrace
from bythebook.casework.procedures.pages import STATUS_NAMES as STATUS_NAMES
from bythebook.casework.procedures.procedure import DECIDE, CaseStatus, Procedure, procedure_of
from bythebook.casework.procedures.records import paths_in
from bythebook.casework.procedures.staleness import final_obstacles
from bythebook.casework.procedures.triage import TRIAGE
from bythebook.casework.procedures.workflow import BATCHES
from bythebook.core import Text
from bythebook.harness.approval import Obstacle
from bythebook.harness.journal import one_reading
from bythebook.harness.workflows import lifecycle
from bythebook.harness.workflows.states import State
from bythebook.rulebook.entities import CASES

PAGE = 100
"""The cases that are shown at once."""
_LOOKED_OVER = 10_000
"""A list says whether a batch is out of date only up to this many cases, since that takes reading them all."""


class CaseFilter(StrEnum):
    UNRULED = "unruled"
    RULED = "ruled"
    ALL = "all"


@dataclass(frozen=True)
class OfferedCatalogue:
    topics: Sequence[Topic]
    data_classes: Sequence[str]


@dataclass(frozen=True)
class ReviewDesk:
    batches: Sequence[tuple[Batch, Signatures]]
    inspections: Sequence[tuple[Inspection, Signatures]]
    """Each is newest first."""
    outdated: Mapping[str, Sequence[Obstacle]]
    """Why an open batch will never be signed, by its id."""
    procedures: Mapping[str, Procedure]
    catalogues: Mapping[str, OfferedCatalogue]
    """What the actor may start, by name."""


@dataclass(frozen=True)
class BatchReview:
    batch: Batch
    signatures: Signatures
    obstacles: Sequence[Obstacle]
    counts: Mapping[CaseFilter, int]
    shown: CaseFilter
    traces: Sequence[CaseTrace]
    """One page of the cases that the filter lets through."""
    missing: Sequence[str]
    """The files that cases name and that were not delivered, as far as the actor may see their names."""


@dataclass(frozen=True)
class InspectionReview:
    inspection: Inspection
    signatures: Signatures
    obstacles: Sequence[Obstacle]
    found: Checked
    reason: Text
    open: Sequence[str]
    """The ids of the pairs and statements that wait for a ruling."""


@one_reading()
def desk(actor: Actor) -> ReviewDesk:
    """A shadow takes no effect, so it is left out."""
    project, reader = actor.project, actor.reader
    batches = (one for one in Batch.finished(project) if not one.request.shadows)
    batches = (one for one in batches if reader.forms is None or not one.request.run)
    signed = [(one, signatures(actor, one)) for one in batches]
    waiting = (one for one, own in signed if own.state in (State.AWAITING_SIGNOFF, State.APPROVED))
    inspections = (one for one in Inspection.finished(project) if reader.sees_class(one.arguments.data_class))
    may_start = actor.may(Duty.PREPARE) and reader.sees(CASES)
    procedures = skills.frozen(project, DECIDE.kind) if may_start else {}
    catalogues = skills.frozen(project, INSPECT.kind) if may_start else {}
    return ReviewDesk(
        batches=signed[::-1],
        outdated={
            one.id: final_obstacles(one) for one in waiting if sum(one.decided.statuses.values()) <= _LOOKED_OVER
        },
        inspections=[(one, signatures(actor, one)) for one in inspections][::-1],
        procedures={name: procedure_of(skill) for name, skill in procedures.items() if name != TRIAGE},
        catalogues={
            name: OfferedCatalogue(catalogue_of(skill).topics, classes)
            for name, skill in catalogues.items()
            if (classes := list(filter(reader.sees_class, skill.manifest.allow.data_classes)))
        },
    )


def of_batch(actor: Actor, id_: str, shown: CaseFilter | None = None, page: int = 1) -> BatchReview:
    """With no filter, it shows the cases that wait for a ruling, or all if none does."""
    batch = workflows.permitted(actor, BATCHES, id_)
    ruled = batch.rulings.keys()

    def filters(trace: CaseTrace) -> list[CaseFilter]:
        if trace.key in ruled:
            return [CaseFilter.ALL, CaseFilter.RULED]
        return [CaseFilter.ALL] if trace.status is CaseStatus.DECIDED else [CaseFilter.ALL, CaseFilter.UNRULED]

    counts = Counter(name for trace in batch.traces() for name in filters(trace))
    shown = shown or (CaseFilter.UNRULED if counts[CaseFilter.UNRULED] else CaseFilter.ALL)
    traces = list(islice((one for one in batch.traces() if shown in filters(one)), (page - 1) * PAGE, page * PAGE))
    signed = signatures(actor, batch)
    if signed.state is State.RELEASED:
        obstacles = final_obstacles(batch)
    else:
        obstacles = [] if signed.rejected else list(lifecycle.obstacles(BATCHES, batch))
    return BatchReview(batch, signed, obstacles, counts, shown, traces, _missing(actor, batch))


def _missing(actor: Actor, batch: Batch) -> list[str]:
    inputs = batch.procedure.inputs
    columns = [name for name in batch.procedure.file_inputs if actor.reader.sees_class(inputs[name].data_class)]
    named = {path for _, row in batch.rows() for name in columns for path in paths_in(row[name])}
    return sorted(named - batch.request.attached.keys())


def rulings_sheet(actor: Actor, id_: str) -> Iterator[list[str]]:
    """The cases that wait for a ruling, as a table whose outcomes a reviewer fills in."""
    batch = workflows.permitted(actor, BATCHES, id_)
    ruled = batch.rulings.keys()
    yield [batch.procedure.key, "outcome", "cause"]
    yield from (
        [one.key, "", ""] for one in batch.traces() if one.status is not CaseStatus.DECIDED and one.key not in ruled
    )


def of_inspection(actor: Actor, id_: str) -> InspectionReview:
    one = workflows.permitted(actor, INSPECTIONS, id_)
    found, outcomes = one.found, one.outcomes
    obstacles = [] if one.closed() else list(lifecycle.obstacles(INSPECTIONS, one))
    return InspectionReview(
        one, signatures(actor, one), obstacles, found, reason(found, outcomes), open_ids(found, outcomes)
    )
