"""Commands that start a filing, and read it for its reviewers."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import auditing, workflows
from bythebook.app.filing import entities, reports, runs as running
from bythebook.app.filing.runs import RunStatus
from bythebook.app.filing.states import State
from bythebook.app.home import run_lists
from bythebook.app.home.run_lists import RunSummary
from bythebook.app.showing import entries_text, findings_text, printable, write_new
from bythebook.cli.common import (
    REFUSED,
    AnyId,
    Data,
    EntityOption,
    MaybePeriod,
    MaybeUser,
    PeriodOption,
    RunId,
    User,
    actor,
    answer,
    form_names,
    label_lines,
    note,
    obstacle_data,
)
from bythebook.cli.filing import dual
from bythebook.cli.filing.entities import AllEntities, Ids, chosen, describe_all
from bythebook.cli.filing.ties import ties_data, ties_text
from bythebook.cli.proposals import describe_proposal
from bythebook.cli.workflows import describe_status


def run(
    period: PeriodOption,
    user: User,
    data: Data = None,
    form: Annotated[
        list[str] | None, typer.Option("--form", help="File only this form. Ties to forms due later wait for those.")
    ] = None,
    due: Annotated[
        datetime | None, typer.Option("--due", formats=["%Y-%m-%d"], help="File only the forms due by this day.")
    ] = None,
    entity: EntityOption = None,
    all_entities: Annotated[
        bool, typer.Option("--all-entities", help="Run every entity, reading the data once.")
    ] = False,
    processes: Annotated[
        int | None, typer.Option("--processes", min=1, max=64, help="How many share the entities. By default up to 4.")
    ] = None,
) -> None:
    """Take a period's data as far as the review report."""
    if entity and all_entities:
        raise typer.BadParameter("Give either --entity or --all-entities.")
    if processes and not all_entities:
        raise typer.BadParameter("--processes goes with --all-entities.")
    maker, forms, day = actor(user), form_names(form), due and due.date()
    if all_entities:
        requests = entities.requests(maker, period, data=data, start=Path.cwd(), forms=forms, due=day)
        describe_all(entities.start(maker, requests, note, processes))
    else:
        request = running.request(maker, period, entity=entity, data=data, start=Path.cwd(), forms=forms, due=day)
        describe_run(running.start(maker, request, note))


def status(
    ids: Ids = None, user: MaybeUser = None, all_entities: AllEntities = False, period: MaybePeriod = None
) -> None:
    """Show a run's state and findings, how many entities stand, or all that a proposal would change."""
    reader = actor(user)
    id_, *more = chosen(reader, ids, all_entities, period)
    if more or all_entities:
        describe_all(entities.summary(reader, [id_, *more]))
        return
    match workflows.kind_of(reader, id_):
        case "filing":
            describe_run(running.status(reader, id_))
        case "proposal":
            describe_proposal(reader, id_)
        case "comparison":
            dual.describe(reader, id_)
        case _:
            describe_status(workflows.status(reader, id_))


def runs() -> None:
    """List the project's runs."""
    found = run_lists.listed(actor())
    rows = [
        {
            "run": one.run,
            "entity": one.entity,
            "period": str(one.period),
            "state": one.condition.state,
            "maker": one.maker,
            "obstacle": one.condition.obstacle and obstacle_data(one.condition.obstacle),
            "superseded_by": one.condition.superseded_by,
        }
        for one in found
    ]
    answer({"runs": rows}, "\n".join(map(_run_line, found)) or "No runs yet.")


def cells(
    run_id: RunId,
    trial: Annotated[bool, typer.Option("--trial", help="Give a stopped run's unfileable figures.")] = False,
    user: MaybeUser = None,
) -> None:
    """Print the cells of the forms that a run files, as CSV."""
    found = reports.cells(actor(user), run_id, trial=trial)
    if found.is_trial:
        note(f"Trial figures of {found.run}, which is {found.state}. They must not be filed.")
    for line in label_lines(found.labels):
        note(line)
    data = {"run": found.run, "state": found.state, "labels": found.labels, "cells": found.rows}
    answer(data, found.csv.rstrip())


def journal(id_: AnyId, user: MaybeUser = None) -> None:
    """Verify the hash chain of anything that has an id, and print it."""
    found = auditing.journal(actor(user), id_)
    data = {"run": found.id, "head": found.head, "entries": [e.model_dump(mode="json") for e in found.entries]}
    answer(data, entries_text(found.entries))


def describe_run(found: RunStatus, more: Mapping[str, str] | None = None) -> None:
    if found.is_repeat:
        note(f"Nothing has changed since the same request made {found.run}, so there is no new run.")
    data = {
        "run": found.run,
        "state": found.state,
        "superseded_by": found.superseded_by,
        "digest": found.digest,
        "signable": not found.obstacles,
        "obstacles": list(map(obstacle_data, found.obstacles)),
        "findings": [
            {"id": f.id, **f.model_dump(mode="json")}
            | {"explained": f.id in found.explained, "assigned": found.assigned.get(f.id)}
            for f in found.findings
        ],
        "diagnoses": [diagnosis.model_dump(mode="json") for diagnosis in found.diagnoses],
        "report": found.report and str(found.report),
        "awaiting": found.awaiting,
        "pending": found.pending,
        "labels": found.labels,
        **({"ties": ties_data([found.tie])} if found.tie else {}),
        **(more or {}),
    }
    summary = {name: data[name] for name in ("run", "state", "digest", "report", *(more or ()))} | {
        "pending": ", ".join(f"{proposal} (not approved, so not applied)" for proposal in found.pending),
        "state": _state_text(found.state, found.superseded_by),
    }
    texts = findings_text([f for f in found.findings if f.id not in found.explained], found.diagnoses, found.assigned)
    texts += [ties_text([found.tie])] if found.tie else []
    texts.append("\n".join(printable(f"{name:8}{value}") for name, value in summary.items() if value))
    if found.obstacles and found.state in (State.AWAITING_SIGNOFF, State.APPROVED):
        reasons = (printable(f"  {text}") for one in found.obstacles for text in (one.message.en, one.message.zh))
        texts.append("\n".join(["It cannot be signed or released as it stands:", *reasons]))
    elif found.waiting:
        texts.append(found.waiting)
    if found.way_round:
        texts.append(f"{found.way_round.en}\n{found.way_round.zh}")
    answer(data, "\n\n".join([*texts, *label_lines(found.labels)]))
    if found.state is State.STOPPED:
        raise typer.Exit(REFUSED)


def _run_line(one: RunSummary) -> str:
    now = one.condition
    obstacle = f"  {now.obstacle.message.en}" if now.obstacle and not now.superseded_by else ""
    state = _state_text(now.state, now.superseded_by)
    return printable(f"{one.run}  {one.entity}  {one.period}  {state}  {one.maker}{obstacle}")


def _state_text(state: State, superseded_by: str | None) -> str:
    return f"superseded by {superseded_by}" if superseded_by else state


def report(
    run_id: RunId,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .html.")],
    user: MaybeUser = None,
) -> None:
    """Write your own copy of the review report, with just what your roles cover."""
    write_new(out, reports.report(actor(user), run_id).encode())
    answer({"file": str(out)}, str(out))


def quality(run_id: RunId, user: MaybeUser = None) -> None:
    """Report on the quality of a run's data, by table and owner."""
    found, lines = reports.quality(actor(user), run_id), []
    for one in found.tables:
        checks = f"{one.checks - len(one.failed)} of {one.checks} checks passed" if one.checks else "not checked"
        counts = f"{one.rows:,} rows, {one.damaged_rows:,} damaged, {one.corrections:,} corrections"
        lines.append(f"{one.table:16}{counts}; {checks}  {one.owner or ''}".rstrip())
        lines += [f"  {check}: {rows:,} rows" if rows else f"  {check}" for check, rows in one.failed.items()]
    answer(found.model_dump(mode="json"), "\n".join(map(printable, lines)) or f"{found.run} read no table.")


def advice(run_id: RunId, user: MaybeUser = None) -> None:
    """Say what stands in the way of signing, and where people's judgement went into the figures."""
    found = reports.advice(actor(user), run_id)
    lines = [f"{found.run}: {found.advice.replace('_', ' ')}"]
    lines += [line for point in found.points for line in (f"- {point.en}", f"  {point.zh}")]
    answer(found.model_dump(mode="json"), "\n".join(map(printable, lines)))
