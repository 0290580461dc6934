"""Which run has taken the place of one that was never released."""

from collections.abc import Sequence

from bythebook.filing.run import Run
from bythebook.filing.signing.obstacles import OPEN_STATES, first_obstacle
from bythebook.filing.signing.staleness import overtaking_runs
from bythebook.harness.events import Rejected, Released


def successor(run: Run) -> Run | None:
    """A run that has one can never be signed. Two runs of the same figures both can, until one is released."""
    others = [one for one in run.runs_closing(run.request.period) if one.id != run.id]
    if not others or run.state not in OPEN_STATES:
        return None
    later = [one for one in others if one.journal.number > run.journal.number]
    if released := _filing_all(run, [one for one in later if one.journal.has(Released)]):
        return released
    obstacle = first_obstacle(run)
    if obstacle is None or obstacle.can_be_cleared:
        return None
    ahead = [one for one in others if (event := one.journal.first(Released)) and event.at > run.opening.at]
    with_figures = [one for one in later if one.is_finished and not one.is_stopped and not one.journal.has(Rejected)]
    return _filing_all(run, [*ahead, *with_figures]) or next((one for one, _ in overtaking_runs(run)), None)


def _filing_all(run: Run, others: Sequence[Run]) -> Run | None:
    """The last of those that files any of the run's forms, if between them they file them all."""
    own = set(run.plan.filed)
    sharing = [one for one in others if own.intersection(one.plan.filed)]
    return sharing[-1] if own <= {form for one in sharing for form in one.plan.filed} else None
