"""Starting a project, and the demo, which takes a generated bank the whole way through the real Airflow DAG."""

import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import signing, starting, workflows
from bythebook.app.actors import Actor
from bythebook.app.filing import reports, runs
from bythebook.app.filing.runs import RunStatus
from bythebook.app.home import run_lists
from bythebook.app.showing import findings_text
from bythebook.app.starting import Pack
from bythebook.cli.common import answer, note
from bythebook.core import Refused, Severity, red_lines
from bythebook.orchestration.asking import Ask, Choice
from bythebook.orchestration.local import LocalAirflow, local_airflow

_FIRST: dict[str, str] = {
    Pack.RETURNS: "bythebook run --period 2026-09 --data FOLDER --user NAME",
    Pack.WHOLE_BANK: "bythebook run --period 2026-09 --data FOLDER --user NAME",
    Pack.SAR: "bythebook sar screen --period 2026-09 --data evals --user NAME",
    Pack.MERCHANTS: "bythebook case run not_new data/not_new.csv --user NAME",
    Pack.INSURANCE: "bythebook docs check pack",
    Pack.EMPTY: "add a table, a fact and a form, as docs/guides/regimes.md shows; then bythebook skills freeze",
}
_ANY_FIRST = "bythebook run --period P --data FOLDER --user NAME"
SOURCES = f"{', '.join(Pack)}; or an installed pack's name, a folder, or a git URL with an optional #TAG."


def source(text: str) -> str:
    if not starting.is_known(text):
        raise typer.BadParameter(f"Give one of {SOURCES}")
    return str(text)


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    pack: Annotated[str, typer.Option("--pack", parser=source, metavar="PACK", help=SOURCES)] = Pack.RETURNS,
    with_sample: Annotated[bool, typer.Option("--sample", help="Add a generated bank's data for the returns.")] = False,
    branches: Annotated[
        int, typer.Option("--branches", min=0, max=starting.MOST_BRANCHES, help="Give the sample so many branches.")
    ] = 0,
) -> None:
    """Start a test project with a rule pack."""
    if with_sample and pack not in set(Pack):
        raise typer.BadParameter("Only the shipped returns have a generated bank.")
    if with_sample and Pack(pack).bank is None:
        why = "has no table to fill" if pack == Pack.EMPTY else "comes with its own sample"
        raise typer.BadParameter(f"The pack {pack} {why}.")
    if branches and not with_sample:
        raise typer.BadParameter("--branches is for the generated bank, so give --sample too.")
    if with_sample:
        note("Generating a bank…")
    sample = starting.init(folder, pack, with_sample=with_sample, branches=branches)
    every = " --all-entities" if branches else ""
    first = f"bythebook run{every} --period {sample.period} --user NAME" if sample else _FIRST.get(pack, _ANY_FIRST)
    answer({"project": str(folder.resolve())}, f"A test project is in {folder}.\nFrom there: {first}")


DAG = "periodic_filing"
MAKER = "demo-maker"
SIGNER = "demo-signer"
LABEL = "Given automatically by the demo. No person has reviewed this return."
PATIENCE_SECONDS = 900


def demo(
    folder: Annotated[Path | None, typer.Option("--dir", help="Where to make the demo's own project.")] = None,
) -> None:
    """File a generated bank's returns through Airflow. It stops on a planted fault, and goes on once corrected."""
    root = (folder or Path("bythebook-demo", f"{datetime.now(UTC):%Y%m%d-%H%M%S}")).resolve()
    note(f"Generating a bank, and starting Airflow, in {root}")
    starting.init(root, Pack.WHOLE_BANK, with_sample=True)
    maker = Actor.at(root).named(MAKER)
    with local_airflow(root / "dags", root / "airflow") as airflow:
        sample = starting.write_sample(root, Pack.WHOLE_BANK, with_fault=True)
        entity = runs.request(maker, sample.period).entity
        note(f"\n1/2  The DAG {DAG} for {sample.period}, with a planted fault: {sample.fault}")
        airflow.trigger(DAG, {"period": str(sample.period), "data": str(sample.folder), "user": MAKER})
        stopped = _follow(airflow, maker, 0)
        note("\n" + "\n\n".join(findings_text(red_lines(stopped.findings), stopped.diagnoses)))
        note(f"\n{stopped.run} has stopped, and the DAG waits for its data. Its report: {stopped.report}")

        note("\n2/2  The data is corrected, and the DAG goes on with a new run")
        starting.write_sample(root, Pack.WHOLE_BANK)
        airflow.answer(Ask.COMPLETE.subject(entity, sample.period), Choice.YES, MAKER)
        released = _follow(airflow, maker, 1)
        _sign(maker, released)
        airflow.answer(Ask.SIGN.subject(entity, sample.period), Choice.LOOK_AGAIN, SIGNER)
        if airflow.outcome(wait=PATIENCE_SECONDS) != "success":
            raise Refused("The DAG's run did not succeed. See {log}.", log=airflow.log)
    [report] = (root / "editions").glob("*/report.html")
    told = {"project": str(root), "stopped": stopped.run, "released": released.run, "report": str(report)}
    answer(told, f"\n{released.run} is released and audited, to {report.parent}\nReview report: {report}")


def _follow(airflow: LocalAirflow, maker: Actor, index: int) -> RunStatus:
    """Shows the run's steps until it has its review report."""
    deadline, shown, run = time.monotonic() + PATIENCE_SECONDS, 0, None
    while airflow.outcome(wait=0.3) is None and time.monotonic() < deadline:
        run = run or next((one.run for one in run_lists.listed(maker)[index:]), None)
        if run:
            is_finished = reports.unfinished(maker, run) is None
            steps = runs.progress(maker, run)
            for line in steps[shown:]:
                note(line)
            shown = len(steps)
            if is_finished:
                return runs.status(maker, run)
    raise Refused("The DAG's run ended early. See {log}.", log=airflow.log)


def _sign(maker: Actor, found: RunStatus) -> None:
    if queries := [finding.id for finding in found.findings if finding.severity is Severity.QUERY]:
        signing.explain(maker, found.run, queries, LABEL)
    workflows.approve(maker.named(SIGNER), found.run, comment=LABEL)
    note(f"  approved by {SIGNER}, who is not a person")
