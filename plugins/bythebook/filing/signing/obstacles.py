"""Whether a filing can be signed, and why not. Every page, report and command takes its answer from `obstacles`."""

from collections.abc import Iterator

from bythebook.compute.adjusting import Adjustments
from bythebook.core import Refused, Text, joined, listed, tr
from bythebook.filing.changes.proposals import repeated_adjustments
from bythebook.filing.digest import digest_of
from bythebook.filing.dual.rulings import ruled_wrong
from bythebook.filing.run import Run
from bythebook.filing.signing import gates
from bythebook.filing.signing.remembering import remembered
from bythebook.filing.signing.staleness import stale_by_records
from bythebook.filing.states import Step
from bythebook.filing.steps.proofs import missing_proofs
from bythebook.filing.steps.rounding import rounding_objections
from bythebook.filing.tables.deliveries import WAREHOUSE
from bythebook.filing.tables.delivery_changes import delivery_obstacles
from bythebook.filing.ties.standing import tie_obstacles
from bythebook.harness.approval import Obstacle
from bythebook.harness.losses import Losses
from bythebook.harness.workflows.states import State

OPEN_STATES = (State.AWAITING_SIGNOFF, State.APPROVED)
GRAY = "gray"
_NAMED = 5


def obstacles(run: Run, *, ask_warehouse: bool = True, verify_rounding: bool = True) -> Iterator[Obstacle]:
    """To see whether a warehouse's tables have changed is to read them whole, which a list of runs does not ask for.

    The run verified its rounding, and each signature and release does so again. That takes seconds, so no page does.
    """
    return run.obstacles(filing_obstacles(run, ask_warehouse=ask_warehouse, verify_rounding=verify_rounding))


def first_obstacle(run: Run) -> Obstacle | None:
    """For a list, of a run that awaits its signatures or its release. No act relies on what this remembers."""

    def own() -> Iterator[Obstacle]:
        yield from filter(None, [remembered(run, lambda: next(_on_record(run, verify_rounding=False), None))])
        yield from _at_present(run, ask_warehouse=False)

    return next(run.obstacles(own()), None) if run.state in OPEN_STATES else None


def filing_obstacles(run: Run, *, ask_warehouse: bool = True, verify_rounding: bool = True) -> Iterator[Obstacle]:
    yield from _on_record(run, verify_rounding=verify_rounding)
    if run.issuing:
        yield from _at_present(run, ask_warehouse=ask_warehouse)


def _on_record(run: Run, *, verify_rounding: bool) -> Iterator[Obstacle]:
    """These are slow to find, and follow from what `remembered` watches."""
    if not run.issuing:
        forms = listed(run.plan.gray)
        said = tr("{forms} is gray, so {run} releases nothing. Use `bythebook compare`.", forms=forms, run=run.id)
        yield Obstacle(GRAY, said)
        return
    if digest_of(run) != run.digest:
        raise Refused("{run} has changed since its review report was written.", run=run.id)
    yield from stale_by_records(run)
    yield from (Obstacle("unproved", reason) for reason in _unproved(run, verify_rounding=verify_rounding))


def _at_present(run: Run, *, ask_warehouse: bool) -> Iterator[Obstacle]:
    if ask_warehouse or run.request.data != WAREHOUSE:
        yield from delivery_obstacles(run)
    yield from _objected(run)
    yield from tie_obstacles(run)
    Losses(run.project).require_none()


def _unproved(run: Run, *, verify_rounding: bool) -> Iterator[Text]:
    if lacking := [step for step in Step if step not in run.step_names]:
        yield tr("{run} was made before there was the step {step}. Run again.", run=run.id, step=lacking[0])
    if not run.plan.sums_twice:
        yield tr(
            "{run} was made by an earlier release, which did not sum its figures a second way. Run again.", run=run.id
        )
    if findings := missing_proofs(run):
        yield tr("{run} cannot be proved: {why}.", run=run.id, why=joined((one.summary for one in findings), "; "))
    if verify_rounding and (objections := rounding_objections(run)):
        yield tr("The rounding of {run} does not verify: {why}.", run=run.id, why=objections[0])


def _objected(run: Run) -> Iterator[Obstacle]:
    """What people, and a team's own gates, have said against the figures or have yet to say for them."""
    if unpassed := gates.unpassed(run):
        said = tr(
            "The gate {gates} has not recorded that {run} passed: it has not run, was skipped, or crashed. "
            "Run that task of its DAG again.",
            gates=listed(unpassed),
            run=run.id,
        )
        yield Obstacle("gate", said)
    twins = {
        (first, second): cell
        for cell, first, second in repeated_adjustments(run.changes(Adjustments), run.figures.lapsed)
    }
    for (first, second), cell in twins.items():
        said = tr(
            "{first} and {second} make the same adjustment to {cell}, so it counts twice. Withdraw one, and run again.",
            first=first,
            second=second,
            cell=cell,
        )
        yield Obstacle("repeated-adjustment", said)
    if wrong := ruled_wrong(run):
        said = tr(
            "{who} has ruled the system wrong in {cells}. Mend the figure and run again, or have somebody other than "
            "the maker change the ruling.",
            who=listed(dict.fromkeys(f"{one.who} ({one.comparison})" for one in wrong)),
            cells=listed([*(one.cell for one in wrong[:_NAMED]), *(["…"] if len(wrong) > _NAMED else [])]),
        )
        yield Obstacle("ruled-wrong", said, can_be_cleared=True)
