"""Commands for the people who review a run or a proposal."""

from typing import Annotated

import typer

from bythebook.app import proposals, signing
from bythebook.cli.common import (
    AnyId,
    AsJson,
    Comment,
    Forms,
    RunId,
    Shown,
    User,
    actor,
    answer,
    form_names,
    is_proposal,
)

FindingId = Annotated[str, typer.Argument(metavar="FINDING", help="A finding's id.")]


def explain(
    run_id: RunId,
    finding: FindingId,
    text: Annotated[str, typer.Option("--text")],
    user: User,
    same_cause: Annotated[bool, typer.Option("--same-cause", help="And every query with its diagnosis.")] = False,
    as_json: AsJson = False,
) -> None:
    """Answer a query."""
    left = signing.explain(actor(user), run_id, [finding], text, same_cause=same_cause)
    answer(as_json, {"run": run_id, "open_queries": left}, f"{finding} is explained. Queries still open: {len(left)}.")


def assign(
    run_id: RunId,
    finding: FindingId,
    to: Annotated[str, typer.Option("--to", metavar="NAME")],
    user: User,
    comment: Comment = "",
    as_json: AsJson = False,
) -> None:
    """Give a finding to someone to clear."""
    assignee = signing.assign(actor(user), run_id, finding, to, comment)
    answer(as_json, {"run": run_id, "finding": finding, "assigned": assignee}, f"{finding} is with {assignee}.")


def approve(
    id_: AnyId,
    user: User,
    digest: Shown = None,
    comment: Comment = "",
    form: Forms = None,
    as_json: AsJson = False,
) -> None:
    """Sign the digest of a run or a proposal, as someone other than its maker."""
    if is_proposal(id_):
        if form:
            raise typer.BadParameter("A proposal is approved whole, so it takes no --form.")
        entry = proposals.approve(actor(user), id_, digest, comment)
        data = {"proposal": entry.run, "state": entry.act, "digest": entry.subject, "approver": entry.actor}
        answer(as_json, data, f"{entry.actor} has approved {entry.run}. It holds from the next run.")
        return
    done = signing.approve(actor(user), id_, shown=digest, comment=comment, forms=form_names(form))
    answer(
        as_json,
        {"run": done.run, "state": done.state, "digest": done.digest, "approver": done.by, "awaiting": done.awaiting},
        f"{done.by} has approved {done.run}, digest {done.digest}. {done.waiting}",
    )


def reject(id_: AnyId, comment: Comment, user: User, as_json: AsJson = False) -> None:
    """Send a run or a proposal back, with a comment. It cannot be approved afterwards."""
    if is_proposal(id_):
        entry = proposals.reject(actor(user), id_, comment)
        answer(as_json, {"proposal": entry.run, "state": entry.act}, f"{entry.actor} has rejected {entry.run}.")
    else:
        done = signing.reject(actor(user), id_, comment)
        answer(as_json, {"run": done.run, "state": done.state}, f"{done.by} has rejected {done.run}.")
