"""The step that sets a run beside earlier periods, and puts it to the team's own checks."""

from collections.abc import Mapping
from typing import NamedTuple

from bythebook.checks.indicators import IndicatorResult
from bythebook.checks.team_checks import OWN, findings_of
from bythebook.checks.variance import FIRST_VARIANCE_BANDS, VARIANCE, VARIANCE_BANDS, Oddity, Outlier, variances
from bythebook.compute.periods import PERIOD_ARITHMETIC, PERIODS, Movement, Series, movement
from bythebook.compute.rounding import Filed
from bythebook.core import Cell, Finding, Severity, tr
from bythebook.filing.causes.queries import queries_by_cause, queries_by_row
from bythebook.filing.context import FilingContext
from bythebook.filing.records import VarianceResults
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.steps.indicators import behind_indicators, indicators_of
from bythebook.filing.steps.policy import policy_findings
from bythebook.harness.workflows.steps import Work
from bythebook.rulebook.forms import Form


def compare(context: FilingContext) -> Work:
    run = context.run
    closing = run.record(Step.ROUND, Filed).by_cell()
    movements: list[Movement] = []
    for skill, call in run.invocations(Step.COMPARE, PERIODS):
        form = run.forms[call.form]
        found = [
            movement(form, cell, call.period, value, {} if cell.row in form.ranked_rows else run.series.get(cell, {}))
            for cell in form.filed_cells
            if (value := closing[cell]) is not None
        ]
        movements += PERIODS.accept(skill, call, {"movements": found}).movements
    judged = judge_figures(run)
    queries, causes = (
        (queries_by_row(judged.outliers), ())
        if run.queries_by_row
        else queries_by_cause(context, judged.outliers, judged.findings)
    )
    bands, team = FIRST_VARIANCE_BANDS if run.queries_by_row else VARIANCE_BANDS, run.invocations(Step.COMPARE, OWN)
    skills = [PERIOD_ARITHMETIC, bands, *(skill for skill, _ in team)]
    record = VarianceResults(movements=tuple(movements), indicators=judged.indicators, causes=causes)
    findings = [*policy_findings(context), *queries, *judged.findings]
    return Work(record, findings, skills, inputs=run.hashes(Step.PRIORS, Step.ADJUST, Step.ROUND))


class JudgedFigures(NamedTuple):
    outliers: list[Outlier]
    indicators: tuple[IndicatorResult, ...]
    findings: list[Finding]
    """These are all but the queries on the outliers."""


def judge_figures(run: FilingRecords) -> JudgedFigures:
    """This much follows from the run's figures and its history alone, with no rows."""
    exact, series, is_first = run.figures.exact(), run.series, run.queries_by_row
    calls = run.invocations(Step.COMPARE, VARIANCE)
    results = {
        call.form: VARIANCE.accept(skill, call, variances(run.forms[call.form], call, exact, series, is_first=is_first))
        for skill, call in calls
    }
    outliers = {one.cell: one for result in results.values() for one in result.outliers}
    indicators, queries = indicators_of(run)
    if not is_first:
        for one in behind_indicators(run, indicators, {call.form: call.bands for _, call in calls}):
            # Its band is the narrower, so it tells better which causes matter.
            own = outliers.get(one.cell, one)
            outliers[one.cell] = own if own.oddity in (Oddity.SIGN, Oddity.JUMP, Oddity.ZERO) else one
    without = [
        form for form, one in results.items() if not one.compared and not _has_ranked_history(run.forms[form], series)
    ]
    decimals = run.figures.decimals()
    team = [f for skill, call in run.invocations(Step.COMPARE, OWN) for f in findings_of(skill, call, decimals)]
    notes = [_no_history(without)] if without else []
    return JudgedFigures(list(outliers.values()), indicators, [*notes, *team, *queries])


def _has_ranked_history(form: Form, series: Mapping[Cell, Series]) -> bool:
    """A form of ranks alone may have history, and no cell to compare."""
    return any(cell in series for cells in form.ranked_rows.values() for cell in cells)


def _no_history(forms: list[str]) -> Finding:
    return Finding(
        severity=Severity.NOTE,
        rule="no-history",
        place=", ".join(forms),
        message=tr("there is no history, so no variance was checked"),
        next_step=tr("Bring in the returns already filed with `bythebook history import`."),
    )
