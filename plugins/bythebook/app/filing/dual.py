"""Running beside the manual process: comparisons, rulings, and a form's way from gray to official."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.app.proposals import Justification, ProposalReceipt, propose
from bythebook.core import Cell, Period
from bythebook.filing.diagnosis.differences import (
    Cause as Cause,
    ManualDifference as ManualDifference,
    written as written,
)
from bythebook.filing.dual import comparing, graduation, rulings
from bythebook.filing.dual.comparison import Comparison, Ruling as Ruling
from bythebook.filing.dual.gray import gray_forms
from bythebook.filing.masking import Viewer
from bythebook.filing.reports.comparison import ComparisonReview, marked_workbook, render_comparison, write_pages
from bythebook.filing.reports.gathering import withdraw_reports, write_report
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.badcases import Pattern as Pattern, patterns
from bythebook.harness.events import Opened
from bythebook.harness.journal import one_reading
from bythebook.pages.host import Host


@dataclass(frozen=True)
class ComparisonSummary:
    comparison: str
    run: str
    period: Period
    forms: Sequence[str]
    differences: int
    unsettled: int
    is_trial: bool
    """Its run has stopped."""
    file: str
    opening: Opened
    undecided: int
    """The differences that await a ruling. Those that are unclear or the system's fault are `unsettled` too."""

    @classmethod
    def of(cls, one: Comparison) -> "ComparisonSummary":
        record = one.request
        unsettled = sum(len(one.unsettled(form)) for form in record.forms)
        return cls(
            comparison=one.id,
            run=record.run,
            period=one.run.request.period,
            forms=list(record.forms),
            differences=len(record.differences),
            unsettled=unsettled,
            is_trial=record.is_trial,
            file=record.file,
            opening=one.journal.opening,
            undecided=len(one.undecided),
        )


def compare(actor: Actor, run_id: str, file: Path) -> ComparisonSummary:
    """Sets a manual return beside a run, and gives each difference its cause."""
    return compare_files(actor, run_id, [file])[0]


def compare_files(actor: Actor, run_id: str, files: Sequence[Path]) -> list[ComparisonSummary]:
    """A manual return that comes as several files makes a comparison of each."""
    name, run = actor.acting_if_named(), Run.find(actor.project, run_id)
    actor.require_forms((), f"compare {run.id}")
    made = comparing.compare(run, files, name, partial(actor.require_forms, what=f"compare {run.id}"))
    for comparison in () if actor.project.settings.store else made:
        write_pages(comparison)
    return list(map(ComparisonSummary.of, made))


def detail(actor: Actor, id_: str) -> ComparisonReview:
    """It also writes the comparison's page and workbook."""
    review = _review(actor, id_)
    write_pages(Comparison.find(actor.project, id_))
    return review


@one_reading()
def page(actor: Actor, id_: str, host: Host, template: str) -> str:
    return render_comparison(_review(actor, id_), host, template)


def workbook(actor: Actor, id_: str) -> bytes:
    """The marked-up workbook, with what the actor's roles cover."""
    return marked_workbook(_review(actor, id_))


@one_reading()
def listed(actor: Actor, entity: str | None = None) -> list[ComparisonSummary]:
    """The list holds no figure, so it needs no name; a name narrows it to their forms."""
    found = Comparison.all(actor.project, actor.project.entity(entity).id)
    return [
        ComparisonSummary.of(one)
        for one in found
        if not actor.claimed or all(map(actor.reader.sees, one.request.forms))
    ]


def of_run(actor: Actor, run: Run) -> list[ComparisonSummary]:
    own = (one for one in Comparison.all(run.project, run.request.entity) if one.request.run == run.id)
    return [ComparisonSummary.of(one) for one in own if all(map(actor.reader.sees, one.request.forms))]


def rule(
    actor: Actor,
    id_: str,
    ruling: Ruling,
    comment: str,
    *,
    cells: Sequence[Cell] = (),
    causes: Sequence[Cause] = (),
    blanks: bool = False,
    step: Step | None = None,
) -> tuple[list[Cell], list[Cell]]:
    """Rules on those cells, and on each open difference of those causes or between a blank and a zero.

    Returns the cells that were ruled on, and those that are still open.
    """
    name, comparison = actor.acting(), Comparison.find(actor.project, id_)
    actor.reader.require_forms(comparison.request.forms, f"gray rule {comparison.id}")
    bulk = [d.cell for d in comparison.undecided if d.cause in causes or (blanks and not d.ours and not d.theirs)]
    chosen = list(dict.fromkeys((*cells, *bulk)))
    rulings.rule_on(comparison, chosen, ruling, comment, step, name)
    ruled = Comparison.find(actor.project, id_)
    if not actor.project.settings.store:
        write_pages(ruled)
    run = ruled.run
    if run.closed() is None:
        write_report(run)
    withdraw_reports(run.project, run.request.entity, run.request.period, but=run.id)
    return chosen, [one.cell for one in ruled.undecided]


def make_gray(actor: Actor, form: str, reason: str, entity: str | None = None) -> None:
    name = actor.acting()
    actor.require_forms([form], "gray start")
    graduation.make_gray(actor.project, actor.project.entity(entity).id, form, reason, name)


@one_reading()
def gray(actor: Actor, entity: str | None = None) -> list[graduation.Streak]:
    project, entity = actor.project, actor.project.entity(entity).id
    forms, comparisons = gray_forms(project, entity), Comparison.all(project, entity)
    seen = (form for form in forms if not actor.claimed or actor.reader.sees(form))
    return [graduation.streak(project, comparisons, form, forms[form]) for form in seen]


def graduate(actor: Actor, form: str, why: Justification, entity: str | None = None) -> ProposalReceipt:
    actor.acting(Duty.PREPARE)
    entity = actor.project.entity(entity).id
    change = graduation.graduation(actor.project, entity, form)
    return propose(actor, change, entity, list(map(Period.parse, change.comparisons)), why)


def bad_cases(actor: Actor, entity: str | None = None) -> list[Pattern]:
    actor.require_all_forms("badcases")
    return list(patterns(rulings.bad_cases(actor.project, actor.project.entity(entity).id)))


def _review(actor: Actor, id_: str) -> ComparisonReview:
    comparison = Comparison.find(actor.project, id_)
    return ComparisonReview(comparison, Viewer(comparison.run, actor.reader))
