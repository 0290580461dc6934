"""Commands on cases that a procedure decides."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import workflows
from bythebook.app.actors import Actor
from bythebook.app.casework import batches
from bythebook.app.casework.batches import BatchStatus, RulingCause
from bythebook.app.filing.replaying import Turn
from bythebook.app.languages import Language
from bythebook.app.showing import printable, write_new
from bythebook.cli.casework.common import Candidate, listing, obstacle_lines, tell_turns
from bythebook.cli.common import (
    REFUSED,
    Comment,
    LanguageOption,
    MaybeUser,
    Out,
    Page,
    RunId,
    User,
    actor,
    answer,
    give_table,
    note,
    obstacle_data,
    wants_json,
)
from bythebook.cli.filing.dual import tell_patterns

LISTED = 50
Name = Annotated[str, typer.Argument(metavar="PROCEDURE")]
BatchId = Annotated[str, typer.Argument(metavar="BATCH", help="Such as b-0001.")]


def run(
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The cases, one a row.")],
    user: User,
    without: Annotated[
        list[str] | None, typer.Option("--without", metavar="VERIFIER", help="Do not permit it.")
    ] = None,
    budget: Annotated[int | None, typer.Option("--budget", help="Fewer verifiers a case.")] = None,
    page: Page = None,
) -> None:
    """Decide each case of a file, or send it to a person."""
    maker = actor(user)
    _describe(maker, batches.decide(maker, name, file, without or (), budget), page)


def triage(run_id: RunId, page: Page = None, user: MaybeUser = None) -> None:
    """Put a filing's findings to the project's triage procedure."""
    reader = actor(user)
    _describe(reader, batches.triage(reader, run_id), page)


def list_(user: MaybeUser = None) -> None:
    """List the batches, and the share of conclusions that reviewers adopted in each mode."""
    found = batches.listed(actor(user))
    rows, rates = [{"batch": one.id, "procedure": one.procedure, "of": one.of} for one in found.batches], found.adoption
    lines = listing(rows)
    lines += [
        f"{mode}: {a.adopted:,} adopted of {a.reviewed:,} reviewed, among {a.decided:,} decided of {a.cases:,} cases"
        for mode, a in rates.items()
    ]
    answer({"batches": rows, "adoption": {m: dict(a) for m, a in rates.items()}}, "\n".join(lines) or "None yet.")


def show(
    id_: BatchId,
    case: Annotated[str | None, typer.Argument(metavar="[CASE]")] = None,
    page: Page = None,
    user: MaybeUser = None,
) -> None:
    """Show a batch; or one case's facts, evidence and basis, with all that your roles may see."""
    reader = actor(user)
    if case is None:
        _describe(reader, batches.status(reader, id_), page)
        return
    if page:
        raise typer.BadParameter("Only a whole batch has a --page.")
    found = batches.case(reader, id_, case)
    data = {
        "batch": found.batch,
        **found.trace.model_dump(mode="json"),
        "basis": found.basis and found.basis.model_dump(),
    }
    answer(data, "\n".join(map(printable, found.lines)))


def rule(
    id_: BatchId,
    comment: Comment,
    user: User,
    case: Annotated[str | None, typer.Argument(metavar="[CASE]")] = None,
    outcome: Annotated[str | None, typer.Argument(metavar="[OUTCOME]")] = None,
    cause: Annotated[RulingCause | None, typer.Option("--cause", help="Why the procedure erred, if you know.")] = None,
    file: Annotated[Path | None, typer.Option("--file", help="Many rulings, by the procedure's key.")] = None,
    column: Annotated[str, typer.Option("--column", help="The file's column of outcomes.")] = "outcome",
) -> None:
    """Say what a case's outcome is, as someone other than the batch's maker."""
    if file and not (case or outcome):
        count = batches.rule_from_file(actor(user), id_, file, column, comment)
    elif case and outcome and not file:
        batches.rule(actor(user), id_, [case], outcome, cause, comment)
        count = 1
    else:
        raise typer.BadParameter("Give CASE and OUTCOME, or --file.")
    answer({"batch": id_, "ruled": count}, f"{count:,} rulings are on the record.")


def export(id_: BatchId, out: Out = None, user: MaybeUser = None) -> None:
    """Give the decisions of a signed batch."""
    header, *rows = batches.decisions(actor(user), id_)
    data = {"batch": id_, "decisions": [dict(zip(header, row, strict=True)) for row in rows] if wants_json() else ()}
    answer(data, give_table([header, *rows], out))


def badcases(user: MaybeUser = None) -> None:
    """List the cases that reviewers ruled otherwise, by where and why they went wrong."""
    tell_patterns(batches.bad_cases(actor(user)))


def replay(id_: BatchId, candidate: Candidate = None, user: MaybeUser = None) -> None:
    """Decide a batch again with no model. Exit 3 if it differs, or if a candidate turns a case wrong."""
    if candidate:
        found = batches.try_candidate(actor(user), id_, candidate)
        tell_turns(found.turned, {"batch": found.batch, "candidate": candidate})
        is_sound = not any(one.turn is Turn.BROKEN for one in found.turned)
    else:
        is_sound = not (keys := workflows.replay(actor(user), id_, note).differing)
        text = f"{id_} replays to its traces." if is_sound else f"{len(keys):,} cases differ, such as {keys[0]}."
        answer({"batch": id_, "same": is_sound, "differing": keys}, printable(text))
    if not is_sound:
        raise typer.Exit(REFUSED)


def shadow(id_: BatchId, ref: Annotated[str, typer.Argument(metavar="SKILL")], user: User) -> None:
    """Run a candidate on a batch's cases, with the model, on the record and to no effect."""
    found = batches.shadow(actor(user), id_, ref)
    tell_turns(found.turned, {"batch": found.batch, "candidate": ref})


def import_(name: Name, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Draft a procedure from a Mermaid flowchart, with the questions that its owner must answer."""
    draft = batches.import_flowchart(actor(), name, file)
    lines = [f"The draft is in {draft.path}. Before it can be frozen:", *(f"- {one['en']}" for one in draft.questions)]
    answer({"file": str(draft.path), "questions": draft.questions}, "\n".join(map(printable, lines)))


def draw(name: Name, page: Page = None, language: LanguageOption = Language.ZH) -> None:
    """Print a procedure as a Mermaid flowchart."""
    text = batches.flowchart(actor(), name, language)
    if page:
        write_new(page, batches.diagram_page(actor(), name).encode())
    answer({"mermaid": text}, text.rstrip())


def _describe(reader: Actor, found: BatchStatus, page: Path | None) -> None:
    if found.is_repeat:
        note(f"Nothing has changed since the same request made {found.id}, so there is no new batch.")
    if page:
        write_new(page, batches.page(reader, found.id).encode())
    traces = batches.traces(reader, found.id)
    cases = [{"case": t.key, "status": t.status, "outcome": t.outcome, "basis": t.node} for t in traces]
    lines = [printable("  ".join(filter(None, one.values()))) for one in cases[:LISTED]]
    lines += [
        f"{found.id}: " + ", ".join(f"{count:,} {status}" for status, count in found.statuses.items()),
        f"digest  {found.digest}",
        *obstacle_lines(found.obstacles),
    ]
    data = {
        "batch": found.id,
        "procedure": found.procedure,
        "digest": found.digest,
        "obstacles": list(map(obstacle_data, found.obstacles)),
        "statuses": found.statuses,
        "cases": cases,
    }
    answer(data, "\n".join(lines))
