"""The command that hands a run's checks on rows to Great Expectations."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import gx as exporting
from bythebook.app.showing import printable
from bythebook.cli.common import MaybeUser, actor, answer


def gx(
    run_id: Annotated[str, typer.Argument(metavar="RUN", help="A run or a screening, such as r-0001.")],
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="A new folder.")],
    user: MaybeUser = None,
) -> None:
    """Export a run's row suites and their results as a Great Expectations context, with Data Docs."""
    found = exporting.export(actor(user), run_id, out)
    suites, lines = {}, []
    for suite in found.suites:
        failed = [check.id for check, result in zip(suite.checks, suite.results, strict=False) if not result.passed]
        suites[suite.table] = {"expectations": len(suite.checks), "checked": bool(suite.results), "failed": failed}
        verdict = f"{len(suite.checks) - len(failed)} of {len(suite.checks)} passed" if suite.results else "not checked"
        lines.append(f"{suite.table:20}{verdict}  {' '.join(failed)}".rstrip())
    lines += [found.about.en, f"Open {found.index}"]
    data = {"run": run_id, "folder": str(out), "index": str(found.index), "suites": suites}
    answer(data, "\n".join(map(printable, lines)))
