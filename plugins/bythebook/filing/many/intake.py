"""Takes a delivery in once for all the entities that it serves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.tables.deliveries import share_snapshot
from bythebook.filing.workflow import FILING
from bythebook.harness.workflows.workflow import Live


def readers(runs: Sequence[Run]) -> dict[str, str]:
    """By a run's id, the run that reads its delivery for it: the first that names the same place."""
    first: dict[str, str] = {}
    found = {run.id: first.setdefault(run.request.data, run.id) for run in runs}
    return {id_: reader for id_, reader in found.items() if reader != id_}


def take_in(run: Run, reader: str | None = None) -> None:
    """Performs the steps as far as the snapshot, which takes its files from that run where it can."""
    workflow = FILING
    if reader:
        shared = Live(partial(share_snapshot, reader=Run.find(run.project, reader)))
        workflow = replace(FILING, steps={**FILING.steps, Step.SNAPSHOT: shared})
    if Step.SNAPSHOT not in run.steps:
        workflow.finish(run, until=Step.STAGE)
