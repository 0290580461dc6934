"""Starting a project."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app.starter import projects
from bythebook.app.starter.projects import Pack
from bythebook.cli.common import AsJson, answer

_FIRST = {
    Pack.RETURNS: "bythebook run --period 2026-09 --data FOLDER --user NAME",
    Pack.SAR: "bythebook sar screen --period 2026-09 --data evals --user NAME",
    Pack.MERCHANTS: "bythebook case run not_new data/not_new.csv --user NAME",
    Pack.INSURANCE: "bythebook docs check pack",
}


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    pack: Annotated[
        Pack, typer.Option("--pack", help="Returns, suspicious-activity reports, cases or documents.")
    ] = Pack.RETURNS,
    with_sample: Annotated[bool, typer.Option("--sample", help="Add a generated bank's data for the returns.")] = False,
    as_json: AsJson = False,
) -> None:
    """Start a test project with a shipped rule pack."""
    if with_sample and pack is not Pack.RETURNS:
        raise typer.BadParameter(f"The pack {pack} comes with its own sample.")
    sample = projects.init(folder, pack, with_sample=with_sample)
    first = f"bythebook run --period {sample.period} --user NAME" if sample else _FIRST[pack]
    answer(as_json, {"project": str(folder.resolve())}, f"A test project is in {folder}.\nFrom there: {first}")
