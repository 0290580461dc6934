"""The command that makes dbt_project/ ready for dbt itself."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import dbt as preparing
from bythebook.app.dbt import DbtReady
from bythebook.app.filing import runs
from bythebook.app.showing import findings_text, printable
from bythebook.cli.common import Data, EntityOption, MaybePeriod, MaybeUser, actor, answer, note


def dbt(
    run_id: Annotated[str | None, typer.Argument(metavar="[RUN]", help="A run or a screening, such as r-0001.")] = None,
    period: MaybePeriod = None,
    data: Data = None,
    entity: EntityOption = None,
    remove: Annotated[bool, typer.Option("--remove", help="Delete the copy, and all that was written.")] = False,
    user: MaybeUser = None,
) -> None:
    """Let `dbt build`, `test`, `show` and `docs` work in dbt_project/, on a run's tables or on a delivery's."""
    if sum(map(bool, (run_id, period, remove))) != 1:
        raise typer.BadParameter("give one of RUN, --period and --remove")
    if not period and (data or entity):
        raise typer.BadParameter("--data and --entity go with --period")
    reader = actor(user)
    if run_id:
        _describe(preparing.on_run(reader, run_id), run_id)
    elif period:
        request = runs.request(reader, period, entity=entity, data=data, start=Path.cwd())
        _describe(preparing.on_delivery(reader, request, note), None)
    else:
        folder = preparing.remove(reader)
        answer({"folder": str(folder), "removed": True}, f"{os.path.relpath(folder)} holds only your own files now.")


def _describe(ready: DbtReady, run_id: str | None) -> None:
    setup = ready.setup
    data = {
        "run": run_id,
        "entity": ready.request.entity,
        "period": str(ready.request.period),
        "folder": str(setup.folder),
        "tables": setup.tables,
        "forms": setup.forms,
        "masked": setup.masked,
        "left_out": {form: reason.model_dump() for form, reason in setup.left_out.items()},
        "failed": setup.failed,
        "findings": [{"id": finding.id, **finding.model_dump(mode="json")} for finding in ready.red_lines],
        "own_profiles": setup.own_profiles and str(setup.own_profiles),
    }
    stopped_by = [] if run_id else findings_text(ready.red_lines, (), {})
    answer(data, "\n".join([*stopped_by, *map(printable, _lines(ready, run_id))]))


def _lines(ready: DbtReady, run_id: str | None) -> Iterator[str]:
    setup = ready.setup
    yield f"dbt now works on {setup.subject}: {', '.join(setup.tables)}."
    if setup.forms:
        yield f"Forms: {', '.join(setup.forms)}."
    if setup.masked:
        yield f"Masked: {', '.join(setup.masked)}."
    yield from (f"{form} is left out: {reason.en}" for form, reason in setup.left_out.items())
    yield from (f"{model} fails: {error}" for model, error in setup.failed.items())
    if run_id and ready.red_lines:
        yield f"{run_id} is stopped, so the tests of its rows only warn. See `bythebook status {run_id}`."
    if setup.own_profiles:
        yield f"Your own profiles.yml is kept as {setup.own_profiles.name}."
    yield f"Next: cd {os.path.relpath(setup.folder)} && dbt build"
