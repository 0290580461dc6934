"""Running beside the manual process: comparisons, rulings, and a form's way from gray to official."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.app.proposals import Justification, ProposalReceipt, propose
from bythebook.core import Cell, Period
from bythebook.filing.diagnosis.differences import Cause as Cause, ManualDifference as ManualDifference
from bythebook.filing.dual import comparing, graduation, rulings
from bythebook.filing.dual.comparison import Comparison, Ruling as Ruling
from bythebook.filing.dual.gray import gray_forms
from bythebook.filing.dual.pages import review_of, write_pages
from bythebook.filing.masking import Viewer
from bythebook.filing.reports.gathering import withdraw_reports, write_report
from bythebook.filing.reports.page import render_comparison
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.badcases import Pattern as Pattern, patterns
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

    @classmethod
    def of(cls, one: Comparison) -> "ComparisonSummary":
        record = one.request
        unsettled = sum(len(one.unsettled(form)) for form in record.forms)
        period = one.run.request.period
        return cls(one.id, record.run, period, list(record.forms), len(record.differences), unsettled, record.is_trial)


@dataclass(frozen=True)
class ComparisonDetail:
    comparison: str
    run: str
    is_trial: bool
    compared: int
    differences: Sequence[ManualDifference]
    rulings: Mapping[Cell, str]
    not_given: Sequence[Cell]
    skipped: Sequence[str]
    page: Path
    workbook: Path


@dataclass(frozen=True)
class GrayForm:
    form: str
    clean: Sequence[Period]
    needed: int
    next: str
    """What stands in the way of one more clean period."""


def compare(actor: Actor, run_id: str, file: Path) -> ComparisonSummary:
    """Sets a manual return beside a run, and gives each difference its cause."""
    name, run = actor.acting_if_named(), Run.find(actor.project, run_id)
    actor.require_forms((), f"compare {run.id}")
    comparison = comparing.compare(run, file, name, partial(actor.require_forms, what=f"compare {run.id}"))
    if not actor.project.settings.store:
        write_pages(comparison)
    return ComparisonSummary.of(comparison)


def detail(actor: Actor, id_: str) -> ComparisonDetail:
    comparison = _find(actor, id_, "status")
    record, viewer = comparison.request, Viewer(comparison.run, actor.reader)
    page, workbook = write_pages(comparison)
    return ComparisonDetail(
        comparison=comparison.id,
        run=record.run,
        is_trial=record.is_trial,
        compared=sum(len(form.values) for form in record.forms.values()),
        differences=list(map(viewer.difference, record.differences)),
        rulings={cell: event.ruling for cell, event in comparison.rulings.items()},
        not_given=[cell for form in record.forms.values() for cell in form.not_given],
        skipped=record.skipped,
        page=page,
        workbook=workbook,
    )


def page(actor: Actor, id_: str, host: Host, runs_url: str) -> str:
    comparison = _find(actor, id_, "status")
    review = review_of(comparison, Viewer(comparison.run, actor.reader))
    return render_comparison(review, f"{runs_url}/{comparison.run.id}", host)


def listed(actor: Actor, entity: str | None = None) -> list[ComparisonSummary]:
    return list(map(ComparisonSummary.of, Comparison.all(actor.project, actor.project.entity(entity).id)))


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
    """On those cells, and on each open difference of those causes or between a blank and a zero.

    Returns the cells that were ruled on, and those that are still open.
    """
    name, comparison = actor.acting(), _find(actor, id_, "gray rule")
    bulk = (
        one.cell
        for one in comparison.undecided
        if one.cause in causes or (blanks and not one.system and not one.manual)
    )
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


def gray(actor: Actor, entity: str | None = None) -> list[GrayForm]:
    project, own = actor.project, actor.project.entity(entity).id
    streaks = {form: graduation.streak(project, own, form, since) for form, since in gray_forms(project, own).items()}
    return [GrayForm(form, list(s.clean), project.settings.gray_periods, s.broken_by) for form, s in streaks.items()]


def graduate(actor: Actor, form: str, why: Justification, entity: str | None = None) -> ProposalReceipt:
    actor.acting(Duty.PREPARE)
    own = actor.project.entity(entity).id
    change = graduation.graduation(actor.project, own, form)
    return propose(actor, change, own, list(map(Period.parse, change.comparisons)), why)


def bad_cases(actor: Actor, entity: str | None = None) -> list[Pattern]:
    actor.require_all_forms("badcases")
    return list(patterns(rulings.bad_cases(actor.project, actor.project.entity(entity).id)))


def _find(actor: Actor, id_: str, what: str) -> Comparison:
    comparison = Comparison.find(actor.project, id_)
    actor.reader.require_forms(comparison.request.forms, f"{what} {comparison.id}")
    return comparison
