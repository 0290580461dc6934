"""Proposing each kind of change: to source rows, to cells, and to rules."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from bythebook.app import workflows
from bythebook.app.actors import Actor, Duty
from bythebook.app.filing.runs import viewer_of
from bythebook.app.proposals import Justification, ProposalReceipt, propose
from bythebook.app.workflows import Tell, telling
from bythebook.compute.adjusting import Adjustments
from bythebook.core import Cell, Finding, Period, Refused, Severity, tr
from bythebook.filing.changes import proposals
from bythebook.filing.changes.previews import Preview, preview_of
from bythebook.filing.changes.proposals import TypedIn as TypedIn
from bythebook.filing.changes.workflow import PROPOSALS
from bythebook.filing.editions.table_imports import check_opening_tables
from bythebook.filing.masking import Viewer
from bythebook.filing.rules_in_force import Rules
from bythebook.intake import correcting
from bythebook.intake.files.short_lists import ListRow, read_list
from bythebook.intake.overlay import CorrectionKind
from bythebook.store.durable import reading


@dataclass(frozen=True)
class RowCorrection:
    """One correction as it is typed: a new value, the row's exclusion, or the values of a new row."""

    table: str | None
    key: str | None
    column: str | None = None
    old: str | None = None
    new: str | None = None
    row: str | None = None
    exclude: bool = False
    add: Sequence[tuple[str, str]] = ()

    def lines(self) -> list[ListRow]:
        typed = {name: getattr(self, name) for name in ("table", "key", "column", "old", "new", "row")}
        if self.add:
            added = typed | {"action": CorrectionKind.ADD}
            return [
                ListRow(column or tr("the correction"), added | {"column": column, "new": value})
                for column, value in self.add
            ]
        action = CorrectionKind.EXCLUDE if self.exclude else CorrectionKind.SET
        return [ListRow(tr("the correction"), typed | {"action": action})]


@dataclass(frozen=True)
class CellAdjustment:
    """One adjustment as it is typed."""

    cell: str
    by: str | None = None
    to: str | None = None
    unit: TypedIn = TypedIn.BASE


def correct(actor: Actor, run_id: str, given: RowCorrection | Path, why: Justification) -> tuple[ProposalReceipt, int]:
    """Proposes one correction, or a file of them. It also returns how many there are."""
    actor.acting(Duty.PREPARE)
    viewer = viewer_of(actor, run_id)
    if isinstance(given, Path):
        with reading(given.name):
            lines = read_list(given, correcting.COLUMNS, correcting.REQUIRED)
    else:
        lines = given.lines()
    change, run = proposals.corrections(viewer, lines), viewer.run
    whose = run.plan.entity.delivered_with
    return propose(actor, change, whose, [run.request.period], why, run.id), len(change.corrections)


def adjust(
    actor: Actor, run_id: str, given: CellAdjustment | Sequence[CellAdjustment] | Path, why: Justification
) -> tuple[ProposalReceipt, Preview]:
    """Proposes some adjustments, or a file of them, as one. It also returns what they would change."""
    viewer, change = _adjustments(actor, run_id, given)
    run, found = viewer.run, preview_of(viewer, change)
    return propose(actor, change, run.request.entity, [run.request.period], why, run.id), found


def try_adjusting(actor: Actor, run_id: str, given: Sequence[CellAdjustment] | Path) -> Preview:
    """What `adjust` would return, with nothing proposed."""
    return preview_of(*_adjustments(actor, run_id, given))


def preview(actor: Actor, proposal_id: str) -> Preview | None:
    """What a waiting adjustment would do. Any other proposal has nothing to show here."""
    proposal = workflows.permitted(actor, PROPOSALS, proposal_id, "status")
    change, run_id = proposal.proposed_change, proposal.proposed.run
    if isinstance(change, Adjustments) and run_id and proposal.decision is None:
        return preview_of(viewer_of(actor, run_id), change, proposal.id)
    return None


def enter(
    actor: Actor, file: Path, period: Period, why: Justification, *, entity: str | None = None, form: str | None = None
) -> tuple[ProposalReceipt, list[str], int]:
    """Proposes forms that were prepared elsewhere. It also returns their names, and how many cells they have."""
    actor.acting(Duty.PREPARE)
    rules = _rules(actor, entity, period)
    change = proposals.outside_forms(rules, file, form)
    opened = propose(actor, change, rules.entity.id, [period], Justification(why.reason, [file, *why.evidence]))
    return opened, sorted(change.subjects), len(change.values)


def import_tables(
    actor: Actor, folder: Path, period: Period, why: Justification, tell: Tell, *, entity: str | None = None
) -> tuple[ProposalReceipt | None, Sequence[Finding]]:
    """Proposes a folder's tables as that period's opening tables, unless their checks find a red line."""
    actor.acting(Duty.PREPARE)
    own = actor.project.entity(entity)
    period = own.period(period)
    checked = check_opening_tables(actor.reader, own, period, folder, telling(tell))
    return propose(actor, checked.change, own.id, [period], why) if checked.change else None, checked.findings


def amend(
    actor: Actor,
    check: str,
    periods: Sequence[Period],
    why: Justification,
    *,
    entity: str | None = None,
    rule: str | None = None,
    severity: Severity | None = None,
) -> ProposalReceipt:
    actor.acting(Duty.PREPARE)
    change = proposals.amendment([_rules(actor, entity, period) for period in periods], check, rule, severity)
    return propose(actor, change, actor.project.entity(entity).id, periods, why)


def erratum(
    actor: Actor, skill: str, period: Period, why: Justification, *, entity: str | None = None
) -> ProposalReceipt:
    actor.acting(Duty.PREPARE)
    rules = _rules(actor, entity, period)
    return propose(actor, proposals.erratum(rules, skill), rules.entity.id, [period], why)


def _rules(actor: Actor, entity: str | None, period: Period) -> Rules:
    return Rules(actor.project, actor.project.entity(entity), period)


def _adjustments(
    actor: Actor, run_id: str, given: CellAdjustment | Sequence[CellAdjustment] | Path
) -> tuple[Viewer, Adjustments]:
    actor.acting(Duty.PREPARE)
    viewer = viewer_of(actor, run_id)
    if isinstance(given, Path):
        with reading(given.name):
            lines = read_list(given, proposals.COLUMNS, proposals.REQUIRED)
    else:
        typed = [given] if isinstance(given, CellAdjustment) else given
        if not typed:
            raise Refused("Give a cell and an amount, or a file of them.")
        actor.require_forms([Cell.parse(one.cell).form for one in typed], f"adjust {run_id}")
        lines = [ListRow(one.cell, asdict(one)) for one in typed]
    change = proposals.adjustments(viewer.run, lines)
    actor.require_forms(change.subjects, f"adjust {run_id}")
    return viewer, change
