"""How the commands choose, and tell of, the runs of many entities."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

from bythebook.app.actors import Actor
from bythebook.app.filing import entities
from bythebook.app.filing.entities import EntityStatuses
from bythebook.app.filing.runs import RunStatus
from bythebook.app.filing.states import State
from bythebook.app.showing import printable
from bythebook.cli.common import REFUSED, answer, note, obstacle_data
from bythebook.cli.filing.ties import ties_data, ties_text
from bythebook.core import Finding, Period, Severity

Ids = Annotated[
    list[str] | None, typer.Argument(metavar="ID…", help="Of a run, a proposal, a draft, a batch… Such as r-0001.")
]
AllEntities = Annotated[
    bool, typer.Option("--all-entities", help="In place of ids: each entity's latest run of --period.")
]


def chosen(actor: Actor, ids: Sequence[str] | None, all_entities: bool, period: Period | None) -> list[str]:
    if all_entities and period and not ids:
        found = entities.latest(actor, period)
        if lacking := entities.without_run(actor, period):
            note(f"These have had no run for {period}, and are left out: {', '.join(lacking)}.")
        return found
    if all_entities or period or not ids:
        raise typer.BadParameter("Give either an ID, or --all-entities with --period.")
    return list(ids)


def describe_all(found: EntityStatuses) -> None:
    runs = found.runs
    if repeats := [one.run for one in runs.values() if one.is_repeat]:
        note(f"Nothing has changed for {len(repeats)} of {len(runs)} entities, so they keep their earlier runs.")
    ties = [one.tie for one in runs.values() if one.tie]
    data = {
        "digest": found.digest,
        "signable": not any(one.obstacles for one in runs.values()),
        "runs": [_run_data(entity, one, found) for entity, one in runs.items()],
        "ties": ties_data(ties),
    }
    parts = ["\n".join(_finding_lines(found)), "\n".join(_run_lines(found)), ties_text(ties)]
    parts += [f"digest  {found.digest}"] if found.digest else []
    answer(data, "\n\n".join(filter(None, parts)))
    is_stopped = any(one.state is State.STOPPED for one in runs.values())
    if found.interrupted or is_stopped or not all(one.holds for one in ties):
        raise typer.Exit(REFUSED)


def _run_data(entity: str, one: RunStatus, found: EntityStatuses) -> dict[str, Any]:
    interrupted = found.interrupted.get(entity)
    return {
        "entity": entity,
        "run": one.run,
        "state": one.state,
        "digest": one.digest,
        "signable": not one.obstacles,
        "obstacles": list(map(obstacle_data, one.obstacles)),
        "findings": [
            {"id": f.id, "severity": f.severity, "rule": f.rule, "place": f.place, "explained": f.id in one.explained}
            for f in one.findings
        ],
        "report": one.report and str(one.report),
        "awaiting": one.awaiting,
        "interrupted": interrupted and interrupted.model_dump(),
    }


def _open(one: RunStatus) -> list[Finding]:
    return [f for f in one.findings if f.severity is not Severity.NOTE and f.id not in one.explained]


def _finding_lines(found: EntityStatuses) -> Iterator[str]:
    """Each red line and open query is told once, with the entities that have it."""
    alike = defaultdict[tuple[Severity, str, str, str], list[str]](list)
    for entity, one in found.runs.items():
        for finding in _open(one):
            alike[finding.severity, finding.id, finding.rule, finding.place].append(entity)
    for (severity, id_, rule, place), names in sorted(alike.items(), key=lambda pair: pair[0][0] is Severity.QUERY):
        who = f"all {len(names)}" if len(names) == len(found.runs) > 1 else ", ".join(names)
        yield printable(f"{severity.replace('_', ' ').upper():10}{id_}  {rule} at {place}, for {who}")
    if alike:
        yield "`bythebook status RUN` gives an entity's findings in full."


def _run_lines(found: EntityStatuses) -> Iterator[str]:
    width = max(map(len, found.runs))
    for entity, one in found.runs.items():
        reasons = [found.interrupted.get(entity), *(obstacle.message for obstacle in one.obstacles)]
        said = next((reason.en for reason in reasons if reason), one.waiting)
        yield printable(f"{one.run}  {entity:{width}}  {one.state:16}  {said}".rstrip())
