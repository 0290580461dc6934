"""The steps that set a run beside earlier periods."""

from collections.abc import Iterator, Mapping

from bythebook.checks.inputs import CHECK_INPUTS, table_of
from bythebook.checks.own import OWN, findings_of
from bythebook.checks.variance import VARIANCE, VARIANCE_BANDS, variances
from bythebook.compute.periods import PERIOD_ARITHMETIC, PERIODS, Movement, Series, movement
from bythebook.compute.rounding import Filed
from bythebook.core.cell import Cell
from bythebook.core.finding import Finding, Severity
from bythebook.core.messages import tr
from bythebook.filing.editions.edition import Edition, Mark
from bythebook.filing.editions.history import History
from bythebook.filing.priors import EarlierMapping, EarlierTable, FiledForm, Prior, Priors, StandingEdition
from bythebook.filing.records import VarianceResults
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.journal import Act
from bythebook.harness.steps import Work


def priors_of(run: Run) -> Priors:
    history = History(run.project, run.request.entity)
    periods, end = run.plan.periods.items(), run.request.period.end
    priors = tuple(_mapped(run, prior) for form, period in periods for prior in history.of(form, period))
    if run.request.rehearsal:
        return Priors(priors=priors, editions={}, apart={}, mappings=dict(_baselines(run, history)))
    return Priors(
        priors=priors,
        editions={form: _released(e) for form, period in periods if (e := history.editions(form).get(period))},
        apart={e.form: _tables(e) for e in history.all_editions if e.period.end == end and e.form not in run.forms},
        mappings=dict(_baselines(run, history)),
        tables=dict(_earlier_tables(run, history)),
    )


def gather_priors(run: Run) -> Work:
    record = priors_of(run)
    inputs = {f"history/{prior.form}/{prior.period}": prior.figures for prior in record.priors}
    inputs |= {f"history/{form}/{run.plan.periods[form]}": one.filed for form, one in record.editions.items()}
    inputs |= {f"history/{name}/{table.period}": table.parquet for name, table in record.tables.items()}
    return Work(record, inputs=run.hashes(Step.PLAN) | inputs)


def _mapped(run: Run, prior: Prior) -> Prior:
    """Under the numbers that its rows and columns have now."""
    form = run.forms[prior.form]
    if not form.renumberings(prior.period):
        return prior
    figures = FiledForm.of(form.carried(dict(run.files.record(prior.figures, FiledForm).values), prior.period))
    return prior.model_copy(update={"figures": run.files.put_record(figures), "fingerprint": figures.fingerprint})


def _released(edition: Edition) -> StandingEdition:
    records = edition.run.hashes(Step.ADJUST, Step.ROUND)
    return StandingEdition(
        number=edition.number,
        run=edition.run.id,
        is_returned=edition.mark is Mark.RETURNED,
        exact=records[Step.ADJUST],
        filed=records[Step.ROUND],
    )


def _tables(edition: Edition) -> dict[str, list[str]]:
    tables = edition.run.snapshot.tables
    return {name: tables[name].hashes for name in edition.run.computes[edition.form].manifest.allow.tables}


def _baselines(run: Run, history: History) -> Iterator[tuple[str, EarlierMapping]]:
    """Of each table that is a definition, the last one released for this period or an earlier one."""
    earlier = [e for e in reversed(history.all_editions) if e.period.end <= run.request.period.end]
    for skill, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS):
        contract = table_of(skill)
        for edition in earlier if contract.defines else ():
            table = edition.run.snapshot.tables.get(call.table)
            if (
                table
                and contract.defines
                and table.contract.columns.keys() >= {*contract.key, *contract.defines.columns}
            ):
                yield call.table, EarlierMapping(period=edition.run.request.period, table=table)
                break


def _earlier_tables(run: Run, history: History) -> Iterator[tuple[str, EarlierTable]]:
    """Each input table, from the last edition that read it in the latest earlier period. A pruned one is gone."""
    earlier = {e.run.id: e.run for e in history.all_editions if e.run.request.period.end < run.request.period.end}
    latest_first = sorted(earlier.values(), key=lambda one: (one.request.period.end, one.journal.number), reverse=True)
    wanted = {call.table for _, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)}
    for released in latest_first:
        if not wanted or released.journal.entries(Act.PRUNED):
            continue
        tables = released.snapshot.tables
        yield from ((n, EarlierTable.of(tables[n], released.request.period)) for n in sorted(wanted & tables.keys()))
        wanted -= tables.keys()


def compare(run: Run) -> Work:
    series = run.series
    closing = run.record(Step.ROUND, Filed).by_cell()
    movements: list[Movement] = []
    for skill, call in run.invocations(Step.COMPARE, PERIODS):
        form = run.forms[call.form]
        found = [
            movement(form, cell, call.period, value, series.get(cell, {}))
            for cell in form.cells
            if (value := closing[cell]) is not None
        ]
        movements += PERIODS.accept(skill, call, {"movements": found}).movements
    own, exact = run.invocations(Step.COMPARE, OWN), {str(cell): value for cell, value in run.figures.exact().items()}
    findings = variance_findings(run, series) + [f for skill, call in own for f in findings_of(skill, call, exact)]
    skills = [PERIOD_ARITHMETIC, VARIANCE_BANDS, *(skill for skill, _ in own)]
    inputs = run.hashes(Step.PRIORS, Step.ADJUST, Step.ROUND)
    return Work(VarianceResults(movements=tuple(movements)), findings, skills, inputs=inputs)


def variance_findings(run: Run, series: Mapping[Cell, Series]) -> list[Finding]:
    exact = run.figures.exact()
    results = {
        call.form: VARIANCE.accept(skill, call, variances(run.forms[call.form], call, exact, series))
        for skill, call in run.invocations(Step.COMPARE, VARIANCE)
    }
    findings = [finding for result in results.values() for finding in result.findings]
    without = [form for form, result in results.items() if not result.compared]
    return [*findings, _no_history(without)] if without else findings


def _no_history(forms: list[str]) -> Finding:
    return Finding(
        severity=Severity.NOTE,
        rule="no-history",
        place=", ".join(forms),
        message=tr("there is no history, so no variance was checked"),
        next_step=tr("Bring in the returns already filed with `bythebook history import`."),
    )
