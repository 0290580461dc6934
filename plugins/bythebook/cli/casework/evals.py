"""Scoring narratives."""

import uuid
from typing import Annotated

import typer

from bythebook.app.casework import evals as evaluating
from bythebook.app.showing import printable
from bythebook.cli.common import REFUSED, AsJson, actor, answer, note


def evals(
    model: Annotated[bool, typer.Option("--model/--no-model", help="Score the configured model too.")] = True,
    rebase: Annotated[bool, typer.Option("--rebase", help="Take the template's scores as the baseline.")] = False,
    as_json: AsJson = False,
) -> None:
    """Score narratives on the labelled cases. Exit 3 if anything has fallen below its baseline."""
    if rebase:
        found = evaluating.rebase(actor(), note)
    else:
        found = evaluating.evaluate(actor(), uuid.uuid4().hex if model else None, note)
    answer(as_json, found.model_dump(mode="json"), "\n".join(map(printable, found.lines())))
    if found.regressions:
        raise typer.Exit(REFUSED)
