"""Commands that take the id of a run of any workflow."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import signing, workflows
from bythebook.app.showing import findings_text, printable
from bythebook.app.workflows import Audit, Decision, State, WorkflowStatus
from bythebook.cli.common import (
    REFUSED,
    AnyId,
    Comment,
    Forms,
    MaybeUser,
    RunId,
    Shown,
    User,
    actor,
    answer,
    form_names,
    note,
    obstacle_data,
)
from bythebook.core import tr

ReleasedFolder = Annotated[
    Path | None, typer.Option("--edition", metavar="DIR", help="A released folder to hold it against.")
]
FindingId = Annotated[str, typer.Argument(metavar="FINDING", help="A finding's id.")]


def start(
    workflow: Annotated[str, typer.Argument(metavar="WORKFLOW", help="The name that its package registers.")],
    files: Annotated[list[Path], typer.Argument(metavar="FILE…")],
    user: User,
) -> None:
    """Run a workflow of your own on some files, as far as its sign-off."""
    describe_status(workflows.start(actor(user), workflow, files, note))


def approve(id_: AnyId, user: User, digest: Shown = None, comment: Comment = "", form: Forms = None) -> None:
    """Sign a digest, as someone other than its maker."""
    approver = actor(user)
    if form and workflows.kind_of(approver, id_) != "filing":
        raise typer.BadParameter(f"{id_} is approved whole, so it takes no --form.")
    tell_decision(workflows.approve(approver, id_, digest, comment, form_names(form)))


def reject(id_: AnyId, comment: Comment, user: User) -> None:
    """Send it back, with a comment. It cannot be approved afterwards."""
    tell_decision(workflows.reject(actor(user), id_, comment))


def audit(
    id_: AnyId,
    edition: Annotated[
        str | None, typer.Option("--edition", metavar="DIR", help="A released folder, or its URL, to hold it against.")
    ] = None,
    key: Annotated[list[str] | None, typer.Option("--key", help="A key to trust, in place of the project's.")] = None,
    user: MaybeUser = None,
) -> None:
    """Verify it from its stored records. Exit 3 unless they are whole and lawful."""
    report_audit(workflows.audit(actor(user), id_, edition, typed_keys(key or ()) or None))


def replay(id_: AnyId, user: MaybeUser = None) -> None:
    """Make it again from the store alone, with no model. Exit 3 unless it is the same."""
    again = workflows.replay(actor(user), id_, note)
    is_same = not again.differing and again.digest == again.recorded
    if is_same:
        text = (
            f"{id_} replays to its digest, {again.digest}." if again.digest else f"{id_} replays to what is recorded."
        )
    else:
        text = f"{id_} does not replay to what is recorded. Differing: {', '.join(again.differing[:20])}."
    answer({"run": id_, "id": id_, "same": is_same, **asdict(again)}, printable(text))
    if not is_same:
        raise typer.Exit(REFUSED)


def typed_keys(typed: Sequence[str]) -> list[str]:
    return [key.strip().lower() for key in typed]


def tell_decision(done: Decision, more: Mapping[str, str] | None = None) -> None:
    data = {done.noun: done.id, "id": done.id, "state": done.state, "digest": done.digest, **(more or {})}
    if done.state is State.REJECTED:
        answer(data, f"{done.by} has rejected {done.id}.")
    else:
        text = f"{done.by} has approved {done.id}, digest {done.digest}. {done.waiting.en}"
        answer(data | {"approver": done.by, "awaiting": done.awaiting}, text)


def describe_status(found: WorkflowStatus) -> None:
    summary = {"id": found.id, "workflow": found.workflow, "state": found.state, "digest": found.digest}
    data = {
        "findings": [{"id": finding.id, **finding.model_dump(mode="json")} for finding in found.findings],
        "obstacles": list(map(obstacle_data, found.obstacles)),
    }
    unexplained = [finding for finding in found.findings if finding.id not in found.explained]
    lines = [*findings_text(unexplained, (), {}), *(f"{name:10}{value}" for name, value in summary.items() if value)]
    lines += [printable(text) for one in found.obstacles for text in (one.message.en, one.message.zh)]
    answer(summary | data, "\n".join(lines))
    if found.state is State.STOPPED:
        raise typer.Exit(REFUSED)


def report_audit(found: Audit) -> None:
    lines = []
    for check, objections in found.objections.items():
        failed = [line for text in objections for line in (f"FAILED {check:11}{text.en}", f"{'':18}{text.zh}")]
        lines += failed or [f"ok     {check}"]
    lines += [f"Note: {text.en}." for text in found.notes]
    if found.is_clean:
        verdict = tr("The record of {run} is whole and lawful.", run=found.run)
    else:
        verdict = tr("The record of {run} is not to be trusted.", run=found.run)
    lines += [verdict.en, verdict.zh, *(f"{label.text.en}." for label in found.labels)]
    data = {
        "run": found.run,
        "problems": found.problems,
        "notes": [text.en for text in found.notes],
        "labels": found.labels,
    }
    answer({"clean": found.is_clean, **data}, "\n".join(map(printable, lines)))
    if not found.is_clean:
        raise typer.Exit(REFUSED)


def assign(
    run_id: RunId,
    finding: FindingId,
    to: Annotated[str, typer.Option("--to", metavar="NAME")],
    user: User,
    comment: Comment = "",
) -> None:
    """Give a finding to someone to clear."""
    assignee = signing.assign(actor(user), run_id, finding, to, comment)
    answer({"run": run_id, "finding": finding, "assigned": assignee}, f"{finding} is with {assignee}.")
