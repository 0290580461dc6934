"""Commands that read a run for its reviewers."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app.filing import reports
from bythebook.app.showing import printable, write_new
from bythebook.cli.common import (
    AsJson,
    MaybeUser,
    RunId,
    actor,
    answer,
)


def report(
    run_id: RunId,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .html.")],
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Write your own copy of the review report, with just what your roles cover."""
    write_new(out, reports.report(actor(user), run_id).encode())
    answer(as_json, {"file": str(out)}, str(out))


def quality(run_id: RunId, user: MaybeUser = None, as_json: AsJson = False) -> None:
    """Report on the quality of a run's data, by table and owner."""
    found, lines = reports.quality(actor(user), run_id), []
    for one in found.tables:
        checks = f"{one.checks - len(one.failed)} of {one.checks} checks passed" if one.checks else "not checked"
        counts = f"{one.rows:,} rows, {one.damaged_rows:,} damaged, {one.corrections:,} corrections"
        lines.append(f"{one.table:16}{counts}; {checks}  {one.owner or ''}".rstrip())
        lines += [f"  {check}: {rows:,} rows" if rows else f"  {check}" for check, rows in one.failed.items()]
    answer(as_json, found.model_dump(mode="json"), "\n".join(map(printable, lines)) or f"{found.run} read no table.")


def advice(run_id: RunId, user: MaybeUser = None, as_json: AsJson = False) -> None:
    """Say what stands in the way of signing, and where people's judgement went into the figures."""
    found = reports.advice(actor(user), run_id)
    lines = [f"{found.run}: {found.advice.replace('_', ' ')}"]
    lines += [line for point in found.points for line in (f"- {point.en}", f"  {point.zh}")]
    answer(as_json, found.model_dump(mode="json"), "\n".join(map(printable, lines)))
