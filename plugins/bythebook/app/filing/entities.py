"""Filing for many entities at once, such as a head office and its branches. Each has an ordinary run of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from bythebook.app import many
from bythebook.app.actors import Actor, Duty
from bythebook.app.filing import runs as running
from bythebook.app.filing.runs import Request, RunStatus
from bythebook.app.filing.ties import tie_after
from bythebook.app.workflows import Tell
from bythebook.core import Period, Refused, Text, Unavailable, listed
from bythebook.filing.many.intake import readers, take_in
from bythebook.filing.many.performing import perform_all
from bythebook.filing.many.requests import narrowed, owed
from bythebook.filing.masking import Viewer
from bythebook.filing.repeats import open_once
from bythebook.filing.run import Run
from bythebook.rulebook.entities import Entity


@dataclass(frozen=True)
class EntityStatuses:
    """Who stands where."""

    runs: Mapping[str, RunStatus]
    """By the entity."""
    digest: str | None
    """The one digest of them all, to sign. There is none until each has its own."""
    interrupted: Mapping[str, Text]
    """By the entity, why its run has not finished. The same request takes it up again."""


def requests(
    actor: Actor,
    period: Period,
    *,
    entities: Sequence[str] = (),
    data: str | None = None,
    start: Path | None = None,
    forms: Sequence[str] = (),
    due: date | None = None,
) -> list[Request]:
    """A request for each of those entities, or else for all, unless it would file nothing. Head offices lead."""
    chosen = [actor.project.entity(id_) for id_ in dict.fromkeys(entities)] or actor.project.settings.entities
    if data and len({entity.data for entity in chosen}) > 1:
        raise Refused(
            "The settings give {entities} different deliveries, so one cannot be named for all. Leave --data out.",
            entities=listed({entity.data: entity.id for entity in reversed(chosen)}.values()),
        )
    asked = [
        running.request(actor, period, entity=entity.id, data=data, start=start, forms=forms, due=due)
        for entity in _head_offices_first(chosen)
    ]
    return narrowed(actor.project, asked)


def with_branches(actor: Actor, asked: Request) -> list[Request]:
    """A head office's request, and then the same for each of its branches that owes any of those forms."""
    head, more = actor.project.entity(asked.entity), []
    for branch in actor.project.settings.branches_of(head.id):
        own = asked.data if branch.data == head.data else running.request(actor, asked.period, entity=branch.id).data
        more.append(asked.model_copy(update={"entity": branch.id, "data": own}))
    return narrowed(actor.project, [asked, *more])


def open_all(actor: Actor, asked: Sequence[Request], own_gates: Sequence[tuple[str, str]] = ()) -> list[str]:
    """Opens the runs for a DAG, and takes the delivery in once. The DAG performs each run's steps after `snapshot`."""
    runs = [Run.find(actor.project, running.open_run(actor, request, own_gates)) for request in asked]
    reading = readers(runs)
    for run in runs:
        take_in(run, reading.get(run.id))
    return [run.id for run in runs]


def start(actor: Actor, asked: Sequence[Request], tell: Tell, processes: int | None = None) -> EntityStatuses:
    """Takes each entity as far as its review report. A repeated request finishes, or shows, the earlier runs."""
    maker = actor.acting(Duty.PREPARE)
    opened = [open_once(actor.project, request, maker) for request in asked]
    runs = [run for run, _ in opened]
    outcomes = perform_all(
        runs,
        lambda run: tell(f"{run.id}  {run.request.entity}  {run.state}"),
        partial(tie_after, runs, maker, with_reports=False),
        processes,
    )
    statuses, interrupted = {}, {}
    for run, is_repeat in opened:
        entity, found = run.request.entity, outcomes[run.id]
        if isinstance(found, Refused | Unavailable):
            interrupted[entity], found = found.text, list(filter(None, [run.closed()]))
        elif isinstance(found, Exception):
            raise found
        statuses[entity] = running.status_of(Viewer(run, actor.reader), is_repeat=is_repeat, found=found)
    return EntityStatuses(statuses, many.digest_of(runs), interrupted)


def summary(actor: Actor, run_ids: Sequence[str]) -> EntityStatuses:
    runs = [Run.find(actor.project, id_) for id_ in dict.fromkeys(run_ids)]
    if len({run.request.entity for run in runs}) < len(runs):
        raise Refused("Name one run of each entity.")
    statuses = {run.request.entity: running.status_of(Viewer(run, actor.reader)) for run in runs}
    return EntityStatuses(statuses, many.digest_of(runs), {})


def latest(actor: Actor, period: Period) -> list[str]:
    """The latest run of each entity that has had one for the period."""
    entities = _head_offices_first(actor.project.settings.entities)
    if found := [runs[-1].id for entity in entities if (runs := Run.closing(actor.project, entity.id, period))]:
        return found
    raise Refused("There is no run for {period}. `bythebook run --all-entities` makes them.", period=period)


def latest_beside(actor: Actor, run_id: str) -> list[str]:
    """The latest runs of that run's period, of which it must be one."""
    found = latest(actor, Run.find(actor.project, run_id).request.period)
    if run_id not in found:
        raise Refused("{run} is not its entity's latest run of the period. Name one that is.", run=run_id)
    return found


def without_run(actor: Actor, period: Period) -> list[str]:
    """The entities that owe a form for the period, and have had no run."""
    forms = owed(actor.project, actor.project.settings.entities, period)
    return [id_ for id_, own in forms.items() if own and not Run.closing(actor.project, id_, period)]


def _head_offices_first(entities: Sequence[Entity]) -> list[Entity]:
    return sorted(entities, key=lambda entity: entity.part_of is not None)
