"""The step that records all that a run takes from the entity's earlier filings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bythebook.checks.inputs import CHECK_INPUTS, table_of
from bythebook.filing.editions.edition import Edition
from bythebook.filing.editions.history import History
from bythebook.filing.priors import EarlierMapping, EarlierTable, FiledForm, Prior, Priors, StandingEdition
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.steps.policy import Policy, Precedent, Precedents
from bythebook.harness.events import FilesPruned, Released
from bythebook.harness.workflows.steps import Work


def gather_priors(run: Run) -> Work:
    record = priors_of(run)
    inputs = {f"history/{prior.form}/{prior.period}": prior.figures for prior in record.priors}
    inputs |= {f"history/{form}/{run.plan.periods[form]}": one.filed for form, one in record.editions.items()}
    inputs |= {f"history/{name}/{table.period}": table.parquet for name, table in record.tables.items()}
    return Work(record, inputs=run.hashes(Step.PLAN) | inputs)


def priors_of(run: Run) -> Priors:
    """The run's history as it stands today."""
    history = History(run.project, run.request.entity)
    periods, end, editions = run.plan.periods.items(), run.request.period.end, history.all_editions
    priors = tuple(_as_numbered_now(run, prior) for form, period in periods for prior in history.of(form, period))
    mappings = dict(_earlier_mappings(run, editions))
    if run.request.rehearsal:
        return Priors(priors=priors, editions={}, apart={}, mappings=mappings)
    return Priors(
        priors=priors,
        editions={form: _current(e) for form, period in periods if (e := history.editions(form).get(period))},
        apart={e.form: _table_hashes(e) for e in editions if e.period.end == end and e.form not in run.forms},
        mappings=mappings,
        policy=run.files.put_record(_precedents(run, editions)) if editions else None,
        tables=dict(_earlier_tables(run, editions)),
    )


def _as_numbered_now(run: Run, prior: Prior) -> Prior:
    """The prior within the run's fiscal year, and under the numbers that its rows and columns have now."""
    form = run.forms[prior.form]
    prior = prior.model_copy(update={"period": replace(prior.period, year_end=run.request.period.year_end)})
    if not form.renumberings(prior.period):
        return prior
    figures = FiledForm.of(form.carried(dict(run.files.record(prior.figures, FiledForm).values), prior.period))
    return prior.model_copy(update={"figures": run.files.put_record(figures), "fingerprint": figures.fingerprint})


def _current(edition: Edition) -> StandingEdition:
    records = edition.run.hashes(Step.ADJUST, Step.ROUND)
    return StandingEdition(
        number=edition.number,
        run=edition.run.id,
        is_returned=edition.is_returned,
        exact=records[Step.ADJUST],
        filed=records[Step.ROUND],
    )


def _table_hashes(edition: Edition) -> dict[str, list[str]]:
    tables = edition.run.snapshot.tables
    return {name: tables[name].hashes for name in edition.run.computes[edition.form].manifest.allow.tables}


def _earlier_mappings(run: Run, editions: Sequence[Edition]) -> Iterator[tuple[str, EarlierMapping]]:
    """Yields the last released version, of this period or an earlier one, of each table that is a definition."""
    latest_first = [edition.run for edition in reversed(editions) if edition.period.end <= run.request.period.end]
    for skill, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS):
        contract = table_of(skill)
        if not contract.defines:
            continue
        for released in latest_first:
            table = released.snapshot.tables.get(call.table)
            if table and table.contract.columns.keys() >= {*contract.key, *contract.defines.columns}:
                yield call.table, EarlierMapping(period=released.request.period, table=table)
                break


def _earlier_tables(run: Run, editions: Sequence[Edition]) -> Iterator[tuple[str, EarlierTable]]:
    """Each input table, from the last edition that read it in the latest earlier period. A pruned one is gone."""
    earlier = {e.run.id: e.run for e in editions if e.run.request.period.end < run.request.period.end}
    latest_first = sorted(earlier.values(), key=lambda one: (one.request.period.end, one.journal.number), reverse=True)
    wanted = {call.table for _, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)}
    for released in latest_first:
        if not wanted or released.journal.has(FilesPruned):
            continue
        tables = released.snapshot.tables
        for name in sorted(wanted & tables.keys()):
            yield name, EarlierTable.of(tables[name], released.request.period)
        wanted -= tables.keys()


def _precedents(run: Run, editions: Sequence[Edition]) -> Precedents:
    """Each form has its own, so that a change which one form's signers accepted is still put to another's."""
    released = {edition.run.id: edition.run for edition in editions}
    released_at = {id_: records.journal.events(Released)[0].at for id_, records in released.items()}
    in_order = sorted(editions, key=lambda edition: released_at[edition.run.id])
    last = {edition.form: edition.run.id for edition in in_order}
    by_run: dict[str, list[str]] = defaultdict(list)
    for form in run.plan.filed:
        by_run[last.get(form, in_order[-1].run.id)].append(form)
    precedents = (
        Precedent(run=id_, period=released[id_].request.period, forms=tuple(forms), policy=Policy.of(released[id_]))
        for id_, forms in by_run.items()
    )
    return Precedents(precedents=tuple(precedents))
