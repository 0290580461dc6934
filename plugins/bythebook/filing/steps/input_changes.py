"""The step that checks a filing's input tables: by themselves, and against those of earlier editions."""

from collections.abc import Iterator
from dataclasses import replace

from bythebook.checks.drift import drift_findings
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.checks.mappings import EARLIER, mapping_change
from bythebook.checks.table_changes import comparable, contrast_of
from bythebook.core import Finding
from bythebook.filing.context import FilingContext
from bythebook.filing.states import Step
from bythebook.filing.steps.needed_columns import blank_columns, readers_of
from bythebook.filing.tables.branch_rows import unplaced_rows
from bythebook.filing.tables.steps import check_inputs
from bythebook.harness.workflows.steps import Work


def check_inputs_with_history(context: FilingContext) -> Work:
    if unplaced := unplaced_rows(context, context.run.computes.values()):
        return Work(None, unplaced, inputs=context.run.hashes(Step.STAGE))
    work = check_inputs(context)
    blanks = blank_columns(context, readers_of(context.run.computes.values()))
    own = [*blanks, *mapping_changes(context), *input_changes(context)]
    return replace(work, findings=[*work.findings, *own])


def mapping_changes(context: FilingContext) -> Iterator[Finding]:
    """Sets each table that is a definition against the one that was last released."""
    run, snapshot = context.run, context.run.snapshot
    for skill, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS):
        table, baseline = snapshot.tables[call.table], run.priors.mappings.get(call.table)
        if baseline and baseline.table.hashes != table.hashes:
            earlier = baseline.table.source(run.files, list(baseline.table.contract.columns))
            sources = snapshot.sources(skill.manifest.allow, run.files) | {EARLIER: earlier}
            with context.reading(sources, call.period) as engine:
                finding = mapping_change(table.contract, str(baseline.period), engine)
            if finding:
                yield finding


def input_changes(context: FilingContext) -> Iterator[Finding]:
    """Sets each input table against the last edition's, in the columns that its skill is allowed to read."""
    run, snapshot = context.run, context.run.snapshot
    for skill, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS):
        table, earlier = snapshot.tables[call.table], run.priors.tables.get(call.table)
        if earlier is None:
            continue
        columns = comparable(table.contract, earlier.contract, skill.manifest.allow.data_classes)
        if bool(table.branch) != bool(earlier.contract.branch):
            # A column that comes or goes by the contract's leave is no drift.
            columns = [name for name in columns if name != table.contract.branch]
        if not columns:
            continue
        sources = {
            call.table: snapshot.source(call.table, columns, run.files),
            EARLIER: earlier.source(run.files, columns, snapshot.branches),
        }
        with context.reading(sources) as engine:
            contrast = contrast_of(table.contract, columns, earlier.period, run.request.period, engine)
        yield from drift_findings(contrast)
