"""The steps that check a run's cells and round them, holding released forms fixed."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from bythebook.checks.book import FigureBook
from bythebook.checks.cells import CHECK_CELLS, CellResults, check_form
from bythebook.checks.totals import broken_totals
from bythebook.compute.rounding import BALANCED, ROUND, Filed, FiledFigure, Rounding
from bythebook.core import MAX_ROWS, Finding, Refused, Severity, Stop, Text, clauses, red_lines, tr
from bythebook.filing.context import FilingContext
from bythebook.filing.editions import comparison
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.steps.constraints import constraints_of
from bythebook.filing.steps.figures import book_of
from bythebook.filing.tables.steps import bound_definitions
from bythebook.harness.workflows.steps import Work
from bythebook.notation.verdicts import CheckStatus

_verified: deque[tuple[dict[str, str], tuple[FiledFigure, ...]]] = deque(maxlen=32)
"""The choices that this process has verified lately, each after the hashes of all the records that it rests on."""


def check_cells(context: FilingContext) -> Work:
    run = context.run
    book = book_of(run, run.figures.exact(), "exact")
    return _checked(run, Step.CHECK_CELLS, book, run.hashes(Step.ADJUST, Step.PRIORS))


def round_figures(context: FilingContext, chosen: Sequence[FiledFigure] | None = None) -> Work:
    """`chosen` is a replay's stored choice, which is verified and not solved for again."""
    run = context.run
    [(skill, call)] = run.invocations(Step.ROUND, ROUND)
    released = comparison.against(run, run.priors.editions)
    findings = [*comparison.findings(released, run.plan.official), *comparison.apart(run)]
    if red_lines(findings):
        raise Stop(findings)
    rounding = _rounding(run, released)
    figures = chosen or rounding.choose()
    if objections := list(rounding.objections(figures)):
        raise Refused("The rounding did not verify: {objections}.", objections=clauses(objections[:3]))
    filed = ROUND.accept(skill, call, {"figures": figures, "held": sorted({cell.form for cell in rounding.held})})
    _verified.append((_basis(run), filed.figures))
    if wide := [figure for figure in figures if figure.is_wide and figure.cell not in rounding.held]:
        findings.append(_wider_moves(wide))
    return Work(filed, findings, [skill], inputs=run.hashes(Step.ADJUST, Step.PRIORS))


def check_filed(context: FilingContext) -> Work:
    """What fails here and held on the exact figures is a rounding difference. The rest has been reported."""
    run = context.run
    book = book_of(run, run.record(Step.ROUND, Filed).by_cell(), "filed")
    work = _checked(run, Step.CHECK_FILED, book, run.hashes(Step.ROUND))
    reported = {(finding.rule, finding.place) for finding in run.findings}
    broken = [f for f in work.findings if (f.rule, f.place) not in reported and f.difference is not None]
    return replace(work, findings=[_rounding_note(broken)] if broken else [])


def rounding_objections(run: FilingRecords) -> list[Text]:
    """Verifies the stored choice, without solving again."""
    choice = _basis(run), run.record(Step.ROUND, Filed).figures
    if choice in list(_verified):
        return []
    objections = list(_rounding(run, comparison.against(run, run.priors.editions)).objections(choice[1]))
    if not objections:
        _verified.append(choice)
    return objections


def _basis(run: FilingRecords) -> dict[str, str]:
    return run.hashes(Step.PLAN, Step.PRIORS, Step.ADJUST)


def _checked(run: FilingRecords, step: Step, book: FigureBook, inputs: dict[str, str]) -> Work:
    invocations = run.invocations(step, CHECK_CELLS)
    by_form = [check_form(skill, call, book) for skill, call in invocations]
    results = tuple(result for form in by_form for result in form.results)
    findings = [finding for form in by_form for finding in form.findings]
    if step is Step.CHECK_CELLS:
        amended = {check for _, call in invocations for check in call.amended}
        checked = {frozenset(one.cells) for one in results if one.status is CheckStatus.FAILED or one.check in amended}
        findings += [finding for form in run.forms.values() for finding in broken_totals(form, book.values, checked)]
    skills = [skill for skill, _ in invocations]
    return Work(CellResults(results=results), findings, skills, bound_definitions(skills), inputs)


def _rounding(run: FilingRecords, released: Sequence[comparison.EditionComparison]) -> Rounding:
    [(skill, _)] = run.invocations(Step.ROUND, ROUND)
    if skill.ref != BALANCED.ref:
        return Rounding(run.figures, run.forms, held=comparison.held(released))
    return Rounding(
        run.figures, run.forms, list(constraints_of(run)), comparison.held(released), comparison.kept(released)
    )


def _wider_moves(wide: list[FiledFigure]) -> Finding:
    return Finding(
        severity=Severity.QUERY,
        rule="rounding-wider",
        place=", ".join(dict.fromkeys(figure.cell.form for figure in wide)),
        message=tr("rounding up or down cannot keep the checks true, so these cells were moved just enough further"),
        next_step=tr("Accept the moves by giving a reason with `bythebook explain`."),
        cells=tuple(str(figure.cell) for figure in wide),
        rows=tuple(
            {"cell": str(f.cell), "half_up": f"{f.half_up:f}", "filed": f"{f.filed:f}"} for f in wide[:MAX_ROWS]
        ),
        count=len(wide),
    )


def _rounding_note(broken: list[Finding]) -> Finding:
    return Finding(
        severity=Severity.NOTE,
        rule="rounding-differences",
        place=", ".join(dict.fromkeys(finding.place.partition("[")[0].split()[0] for finding in broken)),
        message=tr("{count} checks no longer hold once the figures are rounded", count=len(broken)),
        next_step=broken[0].next_step,
        rows=tuple({"check": f.rule, "place": f.place, "difference": f"{f.difference:f}"} for f in broken[:MAX_ROWS]),
        count=len(broken),
    )
