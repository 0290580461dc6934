"""Makes a proposal to adjust cells, and shows what it would do."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from bythebook.checks.cells import CHECK_CELLS, check_form
from bythebook.checks.totals import totals_of
from bythebook.compute.adjusting import Adjustment, Adjustments, Move, with_followers
from bythebook.compute.figures import Figures, written
from bythebook.compute.skill import COMPUTE, form_of
from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.core.finding import Finding
from bythebook.core.messages import listed, tr
from bythebook.core.record import Text
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.steps.adjusting import book_of, with_adjustments
from bythebook.harness.proposals import Proposals
from bythebook.intake.files.short_lists import ListRow, refuse_all
from bythebook.intake.values import Parser
from bythebook.rulebook.forms import CellKind, Form
from bythebook.rulebook.tables import Column, ColumnType

COLUMNS = ("cell", "by", "to")
REQUIRED = ("cell",)


@dataclass(frozen=True)
class Preview:
    moves: Sequence[Move]
    findings: Sequence[Finding]
    """Of the checks on cells, with this and every approved adjustment applied."""


def adjustments(run: Run, lines: Sequence[ListRow]) -> Adjustments:
    """A run that stopped before computing still takes entries in the cells that have no source."""
    rules = Rules(run.project, run.project.entity(run.request.entity), run.request.period)
    figures = run.maybe(Step.COMPUTE, Figures)
    forms = run.forms if figures else {name: form_of(skill) for name, skill in rules.of(COMPUTE.kind).items()}
    computed = figures.exact() if figures else {}
    problems: list[Text] = []
    found: dict[Cell, Adjustment] = {}
    for line in lines:
        with line.noting(problems):
            one = _adjustment(line, forms, computed)
            if found.setdefault(one.cell, one) is not one:
                raise Refused("an earlier line adjusts {cell} already", cell=one.cell)
    for name in dict.fromkeys(cell.form for cell in found):
        totals = totals_of(forms[name], rules.checks(name), rules.entity.scope)
        for total in (cell for cell in found if cell in totals):
            if total not in with_followers(found.keys() - {total}, totals):
                named = {"total": total, "parts": listed(totals[total][0])}
                problems.append(tr("{total} is a total, and follows its parts. Adjust one of: {parts}", **named))
    refuse_all(problems)
    return Adjustments(adjustments=tuple(found.values()))


def preview(run: Run, change: Adjustments) -> Preview:
    if not run.maybe(Step.COMPUTE, Figures):
        return Preview((), ())
    approved = Proposals(run.journal.store, run.request.entity).in_force(run.request.period, Adjustments)
    adjusted = with_adjustments(run, approved if change in approved.values() else approved | {"this proposal": change})
    book = book_of(run, adjusted.exact(), "exact")
    results = (check_form(skill, call, book) for skill, call in run.invocations(Step.CHECK_CELLS, CHECK_CELLS))
    return Preview(adjusted.moves, [finding for result in results for finding in result.findings])


def repeated(proposals: Mapping[str, Adjustments], lapsed: Collection[str] = ()) -> Iterator[tuple[Cell, str, str]]:
    """Each cell that two proposals would move by the same amount from the same figure, with their ids."""
    first: dict[Adjustment, str] = {}
    for id_, change in proposals.items():
        for one in () if id_ in lapsed else change.adjustments:
            if one.by is not None and first.setdefault(one, id_) != id_:
                yield one.cell, first[one], id_


def _adjustment(line: ListRow, forms: Mapping[str, Form], computed: Mapping[Cell, Decimal | None]) -> Adjustment:
    cell = Cell.parse(line.text("cell"))
    if cell.form not in forms or cell not in forms[cell.form].cells:
        raise Refused("the run has no cell {cell}", cell=cell)
    form = forms[cell.form]
    rule = form.cells[cell]
    if rule.formula:
        raise Refused("{cell} {rule}, and follows those cells", cell=cell, rule=rule)
    if cell not in computed and not rule.unsourced:
        raise Refused("the run stopped before it computed {cell}", cell=cell)
    parser = Parser(Column(type=ColumnType.INTEGER if rule.kind is CellKind.COUNT else ColumnType.MONEY), {})
    amounts = {name: value for name in ("by", "to") if (value := parser(line.values.get(name))) is not None}
    if len(amounts) != 1 or amounts.get("by") == 0:
        raise Refused("give either `by`, other than zero, or `to`")
    figure = computed.get(cell) or written(form, cell, Decimal(0))
    one = Adjustment.model_validate({"cell": cell, "computed": figure, **amounts})
    if rule.kind is CellKind.COUNT and one.delta(None) < -figure:
        raise Refused("{cell} is a count, and cannot fall below zero", cell=cell)
    return one
