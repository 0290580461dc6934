"""Makes a run again from the store alone: its files as delivered, its bundles, its changes and its history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path

from bythebook.compute.dbt import warm_up
from bythebook.compute.rounding import Filed
from bythebook.compute.standby import standby
from bythebook.core.errors import Refused
from bythebook.filing.digest import basis_of, digest_of
from bythebook.filing.pipeline import work
from bythebook.filing.records import Rehearsal, Reviewed
from bythebook.filing.run import Run
from bythebook.filing.states import CLOSING, Step
from bythebook.filing.steps.rounding import round_figures
from bythebook.harness.journal import Act, Entry
from bythebook.harness.steps import Unobserved, Work, perform
from bythebook.intake.snapshot import READ

_RECORDED = (Step.PLAN, Step.DEFINITIONS, Step.PRIORS)
"""These read the project and its history, which have moved on. What they found is taken from the record."""


@dataclass(frozen=True)
class FilingReplay:
    recorded: str
    digest: str
    differing: list[str]
    """The parts of the digest's basis."""


def replay(run: Run, progress: Callable[[Entry], None]) -> FilingReplay:
    recorded = run.record(Step.REVIEW, Reviewed).digest
    needed = {call.table for _, call in run.invocations(Step.SNAPSHOT, READ) if not call.if_delivered}
    if missing := sorted(needed - run.snapshot.tables.keys()):
        raise Refused(
            "{run} stopped before it had read {missing}, so there is nothing to replay.",
            run=run.id,
            missing=", ".join(missing),
        )
    with run.files.scratch() as scratch, standby(warm_up):
        again = _reopen(run, scratch)
        for step in (step for step in Step if step not in (*_RECORDED, *CLOSING)):
            if not again.is_stopped:
                progress(perform(again.journal, step, partial(_work, step, again, run), Unobserved()))
        then, now = basis_of(run), basis_of(again)
        return FilingReplay(
            recorded, digest_of(again), [part for part in then | now if then.get(part) != now.get(part)]
        )


def shadow(run: Run, rehearsal: Rehearsal, forms: Sequence[str], scratch: Path) -> Run:
    """The run's delivered files under other skills, as far as the checks on the cells. It leaves no record."""
    again = run.redelivered(scratch, rehearsal=rehearsal, forms=tuple(forms), due=None)
    for step in takewhile(lambda step: step is not Step.ROUND and not again.is_stopped, Step):
        perform(again.journal, step, partial(work, step, again), Unobserved())
    return again


def _reopen(run: Run, scratch: Path) -> Run:
    again = run.redelivered(scratch)
    for entry in (run.steps[step] for step in _RECORDED):
        again.journal.append(entry.actor, Act.STEP, **entry.model_dump(include={"subject", "record", "findings"}))
    return again


def _work(step: Step, again: Run, run: Run) -> Work:
    if step is Step.ROUND and (filed := run.maybe(step, Filed)):
        return round_figures(again.context, filed.figures)
    return work(step, again)
