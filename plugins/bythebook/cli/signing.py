"""Explaining, approving and releasing: one id, or the runs of many entities at once."""

from pathlib import Path
from typing import Annotated, Any

import typer

from bythebook.app import many, query_sheets, signing, workflows
from bythebook.app.actors import Actor
from bythebook.app.filing import editions, entities
from bythebook.app.languages import Language
from bythebook.app.showing import is_url, printable
from bythebook.cli import workflows as one
from bythebook.cli.common import (
    REFUSED,
    Comment,
    Forms,
    LanguageOption,
    MaybePeriod,
    MaybeUser,
    Out,
    RunId,
    Shown,
    User,
    actor,
    answer,
    form_names,
    give_table,
    label_lines,
    note,
)
from bythebook.cli.filing.entities import AllEntities, Ids, chosen


def explain(
    run_id: RunId,
    user: User,
    findings: Annotated[list[str] | None, typer.Argument(metavar="[FINDING]…", help="Their ids.")] = None,
    text: Annotated[str | None, typer.Option("--text", help="It replaces any earlier one.")] = None,
    file: Annotated[Path | None, typer.Option("--file", metavar="FILE", help="As `queries` writes it.")] = None,
    same_cause: Annotated[bool, typer.Option("--same-cause", help="And every query with its diagnosis.")] = False,
    all_entities: Annotated[
        bool, typer.Option("--all-entities", help="And in each entity's latest run of the period, where it is open.")
    ] = False,
) -> None:
    """Answer queries: some with one text, or each with its own from a file."""
    is_typed = bool(findings) and text is not None
    if any((findings, text is not None, same_cause, all_entities)) if file else not is_typed:
        raise typer.BadParameter("Give one FINDING or more, with --text; or give --file alone.")
    person, ids = actor(user), findings or []
    if all_entities:
        left = many.explain(person, entities.latest_beside(person, run_id), ids, text or "", same_cause=same_cause)
        said = f"Explained {', '.join(ids)} in {', '.join(left)}. Queries still open there: {sum(left.values())}."
        answer({"runs": [{"run": id_, "open_queries": count} for id_, count in left.items()]}, said)
        return
    if file:
        ids, still = query_sheets.explain_from(person, run_id, file)
    else:
        still = signing.explain(person, run_id, ids, text or "", same_cause=same_cause)
    if warning := signing.forfeited(person, run_id):
        note(printable(warning.en))
    answer({"run": run_id, "open_queries": still}, f"Explained {', '.join(ids)}. Queries still open: {len(still)}.")


def queries(run_id: RunId, out: Out = None, language: LanguageOption = Language.EN, user: MaybeUser = None) -> None:
    """Write a run's open queries as a file for `explain --file`. Fill in its last column."""
    found = query_sheets.open_queries(actor(user), run_id)
    lines = [{name: language.of(text) for name, text in line.items()} for line in found]
    answer({"run": run_id, "queries": lines}, give_table(query_sheets.sheet(found, language), out))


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
