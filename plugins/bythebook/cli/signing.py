"""Explaining, approving and releasing: one id, or the runs of many entities at once."""

from pathlib import Path
from typing import Annotated, Any

import typer

from bythebook.app import many, signing, workflows
from bythebook.app.actors import Actor
from bythebook.app.filing import editions, entities
from bythebook.app.showing import is_url, printable
from bythebook.cli import workflows as one
from bythebook.cli.common import (
    REFUSED,
    Comment,
    Forms,
    MaybePeriod,
    MaybeUser,
    RunId,
    Shown,
    User,
    actor,
    answer,
    form_names,
    label_lines,
    note,
)
from bythebook.cli.filing.entities import AllEntities, Ids, chosen


def explain(
    run_id: RunId,
    finding: one.FindingId,
    text: Annotated[str, typer.Option("--text")],
    user: User,
    same_cause: Annotated[bool, typer.Option("--same-cause", help="And every query with its diagnosis.")] = False,
    all_entities: Annotated[
        bool, typer.Option("--all-entities", help="And in each entity's latest run of the period, where it is open.")
    ] = False,
) -> None:
    """Answer a query."""
    person = actor(user)
    if not all_entities:
        still = signing.explain(person, run_id, [finding], text, same_cause=same_cause)
        answer({"run": run_id, "open_queries": still}, f"{finding} is explained. Queries still open: {len(still)}.")
        return
    ids = entities.latest_beside(person, run_id)
    left = many.explain(person, ids, finding, text, same_cause=same_cause)
    said = f"{finding} is explained in {', '.join(left)}. Queries still open there: {sum(left.values())}."
    answer({"runs": [{"run": id_, "open_queries": count} for id_, count in left.items()]}, said)


def approve(
    user: User,
    ids: Ids = None,
    digest: Shown = None,
    comment: Comment = "",
    form: Forms = None,
    all_entities: AllEntities = False,
    period: MaybePeriod = None,
) -> None:
    """Sign a digest, as someone other than its maker. Of several runs, all are signed or none."""
    approver = actor(user)
    if all_entities and digest is None:
        raise typer.BadParameter("--all-entities needs the --digest that `bythebook status --all-entities` gives.")
    found = chosen(approver, ids, all_entities, period)
    if len(found) == 1 and not all_entities:
        one.approve(found[0], user, digest, comment, form)
        return
    done = many.approve(approver, found, digest, comment, form_names(form))
    lines = [f"{run.by} has approved {run.id}, digest {run.digest}. {run.waiting.en}" for run in done.signed]
    lines += [f"Nothing was left to sign in {', '.join(done.passed_over)}."] if done.passed_over else []
    runs = [{"run": run.id, "state": run.state, "digest": run.digest, "awaiting": run.awaiting} for run in done.signed]
    data = {"digest": done.digest, "approver": done.signed[0].by, "runs": runs, "passed_over": done.passed_over}
    answer(data, "\n".join(map(printable, lines)))


def release(
    out: Annotated[str, typer.Option("--out", metavar="DIR", help="Or a URL. Each released folder is made in here.")],
    ids: Ids = None,
    user: MaybeUser = None,
    all_entities: AllEntities = False,
    period: MaybePeriod = None,
) -> None:
    """Verify what has been approved, seal it, and write its files."""
    person = actor(user)
    found = chosen(person, ids, all_entities, period)
    place = out.rstrip("/") if is_url(out) else str(Path(out).resolve())
    if len(found) == 1 and not all_entities:
        data = _released(person, found[0], f"{place}/{workflows.release(person, found[0], place).name}")
        answer(data, "\n".join(data["files"]))
        return
    done = many.release(person, found, place)
    folders = {id_: f"{place}/{folder.name}" for id_, folder in done.folders.items()}
    released = [_released(person, id_, folder, f"{id_}: ") for id_, folder in folders.items()]
    lines = [f"{id_}  {folder}" for id_, folder in folders.items()]
    lines += [f"{id_}  NOT RELEASED: {reason.en}" for id_, reason in done.refused.items()]
    refused = [{"run": id_, "message": reason.model_dump()} for id_, reason in done.refused.items()]
    answer({"released": released, "not_released": refused}, "\n".join(map(printable, lines)))
    if refused:
        raise typer.Exit(REFUSED)


def _released(person: Actor, id_: str, folder: str, prefix: str = "") -> dict[str, Any]:
    """Warns of each label, and returns the release's JSON."""
    files = [f"{folder}/{name}" for name in workflows.released_names(person, id_)]
    labels = {edition.form: edition.labels for edition in editions.released_by(person, id_) if edition.labels}
    for line in label_lines(labels):
        note(prefix + line)
    return {"run": id_, "state": workflows.State.RELEASED, "folder": folder, "files": files, "labels": labels}
