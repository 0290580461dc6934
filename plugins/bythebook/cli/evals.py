"""Scoring narratives."""

import uuid
from typing import Annotated

import typer
import yaml

from bythebook.casework.sar import evals as evaluating
from bythebook.cli.common import (
    REFUSED,
    AsJson,
    answer,
    note,
    project,
)
from bythebook.core.errors import Refused
from bythebook.governance.template import evals_of
from bythebook.reports.text import printable


def evals(
    model: Annotated[bool, typer.Option("--model/--no-model", help="Score the configured model too.")] = True,
    rebase: Annotated[bool, typer.Option("--rebase", help="Take the template's scores as the baseline.")] = False,
    as_json: AsJson = False,
) -> None:
    """Score narratives on the labelled cases. Exit 3 if anything has fallen below its baseline."""
    pack = evals_of(project())
    if rebase and pack != project().root:
        raise Refused("This project has no cases of its own, in evals.")
    found = evaluating.evaluate(project(), pack, uuid.uuid4().hex if model and not rebase else None, note)
    if rebase:
        baseline = evaluating.Baseline(cases=found.cases, template=found.template).model_dump(mode="json")
        (pack / evaluating.BASELINE).write_text(yaml.safe_dump(baseline, sort_keys=False), "utf-8")
        found = found.model_copy(update={"regressions": ()})
    answer(as_json, found.model_dump(mode="json"), "\n".join(map(printable, found.lines())))
    if found.regressions:
        raise typer.Exit(REFUSED)
