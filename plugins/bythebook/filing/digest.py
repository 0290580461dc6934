"""The digest of a run: its result, and all that produced it.

The basis is spelled out here and not dumped from the records, so that a field added to a record changes no digest.
Times, ids, paths, the engine, library versions, our own Parquet bytes and wording stay out.
"""

from collections.abc import Callable
from typing import Any

from bythebook.checks.cells import CellResults
from bythebook.checks.inputs import InputResults
from bythebook.checks.variance import TRACED, VARIANCE, VARIANCE_RULES
from bythebook.compute.adjusting import Adjusted
from bythebook.compute.figures import Figures
from bythebook.compute.rounding import Filed
from bythebook.core import Finding, Number, digest, plain
from bythebook.core.period import DECEMBER
from bythebook.filing.editions.comparison import RESUBMISSION
from bythebook.filing.priors import Priors
from bythebook.filing.records import DefinitionsInForce, FilingPlan, VarianceResults
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.intake.snapshot import Snapshot


def digest_of(run: FilingRecords) -> str:
    return digest(basis_of(run))


def basis_of(run: FilingRecords) -> dict[str, Any]:
    """A stopped run's basis holds as much as the run reached."""
    basis: dict[str, Any] = {
        "format": 1,
        "entity": run.request.entity,
        "period": str(run.request.period),
        "findings": _findings(run),
    }
    if run.request.rehearsal:
        basis["rehearsal"] = str(run.request.rules_of)
    if plan := run.maybe(Step.PLAN, FilingPlan):
        basis |= _planned(run, plan)
    if in_force := run.maybe(Step.DEFINITIONS, DefinitionsInForce):
        basis["definitions"] = {d.ref: d.fingerprint for d in in_force.definitions.values()}
    if priors := run.maybe(Step.PRIORS, Priors):
        basis["priors"] = {f"{prior.form} {prior.period}": prior.fingerprint for prior in priors.priors}
    if snapshot := run.maybe(Step.SNAPSHOT, Snapshot):
        basis["files"] = {name: table.delivered for name, table in snapshot.delivered.items()}
    if inputs := run.maybe(Step.CHECK_INPUTS, InputResults):
        basis["input_checks"] = inputs.passed
    return basis | _results(run)


def _findings(run: FilingRecords) -> list[list[str]]:
    """A variance counts by its cell, since its cause is found in earlier runs' rows, which a replay may not have."""
    # That it was released before is no part of a result, so a period that is run again gives its digest again.
    findings = [finding for finding in run.findings if finding.rule != RESUBMISSION]
    variances = [finding for finding in findings if finding.rule in VARIANCE_RULES]
    if variances and run.queries_by_row:
        variances = []
    odd = {(finding.severity.value, VARIANCE.kind, cell) for finding in variances for cell in finding.cells}
    return sorted([*([f.severity.value, f.rule, f.place] for f in findings if f not in variances), *map(list, odd)])


def _planned(run: FilingRecords, plan: FilingPlan) -> dict[str, Any]:
    basis: dict[str, Any] = {
        "scope": plan.entity.scope,
        "forms": sorted(plan.filed),
        "mappings": [plan.names.files, plan.names.columns, plan.names.codes],
        "skills": {call.skill: call.hash for call in plan.plan.calls},
        "bands": {a.form: [str(value) for _, value in a.bands] for _, a in run.invocations(Step.COMPARE, VARIANCE)},
        "workbooks": plan.workbooks,
        "branches": sorted(plan.entity.branches),
        "proposals": [[one.kind, one.fingerprint] for one in plan.proposals.values()],
    }
    if declarations := plan.declarations:
        basis["declarations"] = {table: one.model_dump(mode="json") for table, one in declarations.items()}
    if origins := {name: table.earlier for name, table in plan.earlier.items() if table.earlier}:
        basis["earlier_tables"] = {name: [str(one.period.end), one.fingerprint] for name, one in origins.items()}
    if plan.entity.year_end != DECEMBER:
        basis["year_end"] = plan.entity.year_end
    if run.parameters:
        basis["parameters"] = {id_: _number(value) for id_, value in run.parameters.items()}
    return basis


def _results(run: FilingRecords) -> dict[str, Any]:
    basis: dict[str, Any] = {}
    if figures := run.maybe(Step.COMPUTE, Figures):
        basis["cells"] = {str(f.cell): [_number(f.exact), f.origin.value] for f in figures.figures}
        if texts := figures.texts():
            basis["texts"] = {str(cell): text for cell, text in texts.items()}
    if adjusted := run.maybe(Step.ADJUST, Adjusted):
        basis["adjusted"] = {str(move.cell): _number(move.adjustment) for move in adjusted.moves}
    if filed := run.maybe(Step.ROUND, Filed):
        basis["filed"] = {str(figure.cell): _number(figure.filed) for figure in filed.figures}
    if (compared := run.maybe(Step.COMPARE, VarianceResults)) and compared.indicators:
        basis["indicators"] = [result.figures for result in compared.indicators]
    for step in (Step.CHECK_CELLS, Step.CHECK_FILED):
        if results := run.maybe(step, CellResults):
            basis[step.value] = sorted([r.check, r.place, r.status.value] for r in results.results)
    return basis


def figures_of(run: FilingRecords) -> Callable[[Finding], str]:
    """Hashes all that a finding is about, so that its explanation can outlive the run while that is unchanged."""
    adjusted = run.maybe(Step.ADJUST, Adjusted)
    exact = {str(cell): _number(value) for cell, value in adjusted.exact().items()} if adjusted else {}
    exact |= {str(cell): text for cell, text in adjusted.texts().items()} if adjusted else {}
    data = {name: table.hashes for name, table in run.snapshot.tables.items()}
    blamed = {id_: diagnosis.rows for diagnosis in run.diagnoses for id_ in diagnosis.findings}

    def hashed(finding: Finding) -> str:
        is_whole = finding.cells or len(finding.rows) == finding.count
        said = finding.model_dump(mode="json", exclude={"next_step", "citation"})
        rows = blamed.get(finding.id) if finding.rule == TRACED else None
        return digest([said, [exact.get(cell) for cell in finding.cells], rows if is_whole else data])

    return hashed


def _number(value: Number | None) -> str | None:
    return None if value is None else plain(value)
