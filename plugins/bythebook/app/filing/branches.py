"""A head office and its branches in one period: where each stands, and what can be done for all of them at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bythebook.app import many
from bythebook.app.actors import Actor
from bythebook.core import Period
from bythebook.filing.masking import Viewer
from bythebook.filing.reports.findings import ShownFinding
from bythebook.filing.reports.gathering import review_for
from bythebook.filing.run import Run
from bythebook.filing.signing.obstacles import first_obstacle
from bythebook.filing.ties.records import Tie, recorded_tie
from bythebook.harness.approval import Obstacle
from bythebook.harness.queries import open_queries
from bythebook.harness.workflows.states import State


@dataclass(frozen=True)
class Family:
    runs: Mapping[str, Run | None]
    """Each entity's latest run, with the head office's first."""
    obstacles: Mapping[str, Obstacle | None]
    """By the run."""
    queries: Sequence[Mapping[str, ShownFinding]]
    """Each open query, as each entity that has it words it."""
    tie: Tie | None
    to_sign: Sequence[str]
    """These runs await the actor's signature, and have nothing in their way."""
    digest: str | None
    """The one digest of those."""
    to_release: Sequence[str]


def periods(actor: Actor, head_office: str) -> list[Period]:
    """The periods that the head office has run, with the latest first."""
    asked = (run.request for run in Run.all(actor.project))
    found = {one.period.end: one.period for one in asked if one.entity == head_office}
    return [found[end] for end in sorted(found, reverse=True)]


def family(actor: Actor, head_office: str, period: Period) -> Family:
    project, reader = actor.project, actor.reader
    entities = (head_office, *project.entity(head_office).parts)
    latest = {entity: next(reversed(Run.closing(project, entity, period)), None) for entity in entities}
    runs = [run for run in latest.values() if run]
    obstacles = {run.id: first_obstacle(run) for run in runs}
    clear = [run for run in runs if not obstacles[run.id]]
    to_sign = [run for run in clear if run.state is State.AWAITING_SIGNOFF and _awaits(actor, run)]
    queries = defaultdict[str, dict[str, ShownFinding]](dict)
    for run in (run for run in runs if run.state is State.AWAITING_SIGNOFF):
        for query in _open_queries(actor, run):
            queries[query.finding.id][run.request.entity] = query
    tie = (head := latest[head_office]) and recorded_tie(head)
    return Family(
        runs=latest,
        obstacles=obstacles,
        queries=list(queries.values()),
        tie=tie.only(reader.sees) if tie else None,
        to_sign=[run.id for run in to_sign],
        digest=many.digest_of(to_sign),
        to_release=[run.id for run in clear if run.state is State.APPROVED],
    )


def _open_queries(actor: Actor, run: Run) -> list[ShownFinding]:
    viewer, queries = Viewer(run, actor.reader), open_queries(run.journal, run.findings)
    own = [viewer.finding(query) for query in queries if all(map(actor.reader.sees, viewer.forms_of(query)))]
    review = review_for(viewer, ()) if own else None
    return [ShownFinding(review, query) for query in own] if review else []


def _awaits(actor: Actor, run: Run) -> bool:
    signoff, name = run.signoff, actor.name
    turns = (chain.awaits(name) for form, chain in signoff.chains.items() if actor.reader.sees(form))
    return any(turns) and not signoff.barred(name)
