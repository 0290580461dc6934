"""Starting a project."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.cli.common import AsJson, answer
from bythebook.core.errors import Refused
from bythebook.governance import template
from bythebook.governance.sample import Sample

_FIRST = {
    template.Pack.RETURNS: "bythebook run --period 2026-09 --data FOLDER --user NAME",
    template.Pack.SAR: "bythebook sar screen --period 2026-09 --data evals --user NAME",
    template.Pack.MERCHANTS: "bythebook case run not_new data/not_new.csv --user NAME",
    template.Pack.INSURANCE: "bythebook docs check pack",
}


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    pack: Annotated[
        template.Pack, typer.Option("--pack", help="Returns, suspicious-activity reports, cases or documents.")
    ] = template.Pack.RETURNS,
    with_sample: Annotated[bool, typer.Option("--sample", help="Add a generated bank's data for the returns.")] = False,
    as_json: AsJson = False,
) -> None:
    """Start a test project with a shipped rule pack."""
    if with_sample and pack is not template.Pack.RETURNS:
        raise typer.BadParameter(f"The pack {pack} comes with its own sample.")
    if with_sample and (folder / "data").exists():
        raise Refused(f"{folder} already has data. Choose another folder, or leave out --sample.")
    template.init(folder, pack)
    first = _write_sample(folder) if with_sample else _FIRST[pack]
    answer(as_json, {"project": str(folder.resolve())}, f"A test project is in {folder}.\nFrom there: {first}")


def _write_sample(project: Path) -> str:
    """Where the shipped settings look for it. Returns the command that runs it."""
    sample = Sample.shipped()
    sample.write(project / "data" / str(sample.period))
    return f"bythebook run --period {sample.period} --user NAME"
