"""Commands for the people who review a run's findings."""

from typing import Annotated

import typer

from bythebook.app import signing
from bythebook.cli.common import AsJson, Comment, RunId, User, actor, answer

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
