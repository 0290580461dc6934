"""Checks on a delivery that no frozen suite can make, since they rest on the institution's settings or history."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from bythebook.checks.contrast import comparable, contrast_of
from bythebook.checks.controls import CONTROLS, Control, check_controls, unusable
from bythebook.checks.drift import drift_findings
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.checks.mappings import EARLIER, mapping_change
from bythebook.core.finding import Finding, Severity
from bythebook.core.messages import tr
from bythebook.core.names import folded
from bythebook.engine.engine import Engine, identifier
from bythebook.filing.priors import EarlierMapping, Priors
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.intake.naming import Naming
from bythebook.intake.snapshot import Snapshot
from bythebook.rulebook.sources import ROWS

_ROWS = (ROWS, "count", "行数", "笔数", "记录数")


def controls(run: Run, snapshot: Snapshot) -> Iterator[tuple[str, Control]]:
    """Each with its table. Totals are of the whole file, whatever branches the entity is made of."""
    tables = {name: table for name, table in snapshot.tables.items() if name != CONTROLS.table}
    namings = {name: Naming(table.contract, run.plan.names) for name, table in tables.items()}
    stated: dict[str, list[tuple[str, Decimal]]] = defaultdict(list)
    blank, strange = [], []
    for called, measure, total in _stated(run, snapshot):
        if called is None or measure is None or total is None:
            blank.append(called or "")
        elif name := next((name for name, naming in namings.items() if naming.is_called(called)), None):
            stated[name].append((ROWS if folded(measure) in _ROWS else namings[name].column(measure) or measure, total))
        else:
            strange.append(called)
    yield from ((CONTROLS.table, control) for control in unusable(blank, strange))
    for name, table in tables.items():
        registration = run.plan.sources.get(name)
        if stated[name] or (registration and registration.controls):
            corrected = table.source(run.files, list(table.contract.columns))
            views = {"delivered": replace(corrected, patch=None), "corrected": corrected}
            with run.querying(views) as engine:
                found = check_controls(table.contract, stated[name], registration, engine, list(views))
                yield from ((name, control) for control in found)


def mapping_changes(run: Run, baselines: Mapping[str, EarlierMapping]) -> Iterator[Finding]:
    snapshot = run.snapshot
    for skill, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS):
        table, baseline = snapshot.tables[call.table], baselines.get(call.table)
        if baseline and baseline.table.hashes != table.hashes:
            earlier = baseline.table.source(run.files, list(baseline.table.contract.columns))
            sources = snapshot.sources(skill.manifest.allow, run.files) | {EARLIER: earlier}
            with run.querying(sources, call.period) as engine:
                finding = mapping_change(table.contract, str(baseline.period), engine)
            yield from filter(None, [finding])


def input_changes(run: Run, priors: Priors) -> Iterator[Finding]:
    """Sets each input table against the last edition's, in the columns that its skill is allowed to read."""
    snapshot = run.snapshot
    for skill, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS):
        table, earlier = snapshot.tables[call.table], priors.tables.get(call.table)
        if earlier is None:
            continue
        columns = comparable(table.contract, earlier.contract, skill.manifest.allow.data_classes)
        if not columns:
            continue
        sources = {
            call.table: table.source(run.files, columns, snapshot.branches),
            EARLIER: earlier.source(run.files, columns, snapshot.branches),
        }
        with run.querying(sources) as engine:
            contrast = contrast_of(table.contract, columns, earlier.period, run.request.period, engine)
        yield from drift_findings(contrast)


def branches_without_rows(run: Run, snapshot: Snapshot) -> Iterator[Finding]:
    """A branch that is mistyped in the settings would drop out of every figure."""
    for name, table in snapshot.tables.items():
        if snapshot.branches and (column := table.contract.branch):
            with run.querying({name: table.source(run.files, [column])}) as engine:
                found = {branch for (branch,) in engine.rows(f"select distinct * from {identifier(name)}")}
            if missing := ", ".join(branch for branch in snapshot.branches if branch not in found):
                yield Finding(
                    severity=Severity.QUERY,
                    rule="branch-without-rows",
                    place=name,
                    message=tr("{name} has no row of branch {missing}", name=name, missing=missing),
                    next_step=tr("Check `branches` in bythebook.yaml. If the branch has nothing, explain."),
                )


def _stated(run: Run, snapshot: Snapshot) -> list[tuple[str | None, str | None, Decimal | None]]:
    if CONTROLS.table not in snapshot.tables:
        return []
    source = snapshot.tables[CONTROLS.table].source(run.files, list(CONTROLS.columns))
    with run.files.scratch() as scratch:
        return Engine(scratch, run.request.period, {"stated": source}).rows("select * from stated order by all")
