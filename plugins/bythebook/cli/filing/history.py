"""Commands on what was filed before."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app.filing import editions, reports
from bythebook.app.showing import printable
from bythebook.cli.common import EntityOption, MaybeUser, RunId, User, actor, answer, note


def import_(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER")],
    user: User,
    entity: EntityOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Take figures that differ from an earlier import.")
    ] = False,
) -> None:
    """Import a folder of filed workbooks, or CSVs of cells, as history."""
    outcome = editions.import_returns(actor(user), folder, entity, replace=replace)
    for line in outcome.skipped:
        note(printable(f"Left out: {line.en}"))
    data = {
        "run": outcome.run,
        "imported": [one.model_dump(mode="json") for one in outcome.imported],
        "skipped": [line.en for line in outcome.skipped],
    }
    answer(data, "\n".join(printable(f"{o.form}  {o.period}  {o.cells} cells  {o.file}") for o in outcome.imported))


def list_(entity: EntityOption = None) -> None:
    """List each form's earlier periods, and where their figures come from."""
    priors = editions.earlier_returns(actor(), entity)
    lines = [printable(f"{prior.form}  {prior.period}  {prior.origin.en}") for prior in priors]
    answer({"history": [p.model_dump(mode="json") for p in priors]}, "\n".join(lines) or "No history yet.")


def movements(run_id: RunId, user: MaybeUser = None) -> None:
    """Print each filed cell against the previous period, last year and the year's start, as CSV."""
    found = reports.movements(actor(user), run_id)
    lines = (",".join(value or "" for value in row) for row in found.rows)
    answer({"run": run_id, "movements": found.lines}, "\n".join(lines))
