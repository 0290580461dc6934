"""The steps that take in a period's tables: read and corrected, staged, and checked."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zoneinfo import ZoneInfo

from bythebook.checks.controls import CONTROLS, of_no_table
from bythebook.checks.inputs import CHECK_INPUTS, InputArguments, InputResults, TableResults, check_table
from bythebook.compute.staging import STAGE, stage
from bythebook.core.finding import Finding, Stop
from bythebook.engine.engine import identifier
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.steps.reuse import Reuse
from bythebook.filing.tables.deliveries import contracts_of, received
from bythebook.filing.tables.delivery_checks import branches_without_rows, controls, input_changes, mapping_changes
from bythebook.harness.skills.skill import Skill
from bythebook.harness.steps import Work
from bythebook.intake.doubts import doubts
from bythebook.intake.naming import Naming, is_called
from bythebook.intake.overlay import Corrections
from bythebook.intake.snapshot import FIRST_READ_TABLE, READ, ReadArguments, Snapshot, SnapshotTable, find, take
from bythebook.intake.unread import unread_files
from bythebook.intake.values import LENIENT, Manner

Locate = Callable[[Naming, ReadArguments], Path | None]


def take_snapshot(run: Run) -> Work:
    """The tables that could be read are kept even if others could not, so that their rows can be corrected."""
    with received(run) as (folder, delivery):
        tables, findings = _read(
            run, Step.SNAPSHOT, lambda naming, c: find(folder, naming, if_delivered=c.if_delivered)
        )
    snapshot = Snapshot(tables=tables, branches=run.plan.entity.branches, delivery=delivery)
    delivered = {f"delivered/{table.file}": table.delivered for table in tables.values()}
    inputs = run.hashes(Step.PLAN) | delivered
    if not _manner(run).is_lenient:
        findings += unread_files([*delivery.unread], contracts_of(run), run.plan.names)
    return Work(snapshot, findings, [_reader(run)], inputs=inputs, outputs=snapshot.datasets(tables))


def stage_tables(run: Run) -> Work:
    snapshot, invocations = run.record(Step.SNAPSHOT, Snapshot), run.invocations(Step.STAGE, STAGE)
    skills = {call.table: skill for skill, call in invocations}
    inputs = run.hashes(Step.SNAPSHOT) | tables_read([*skills.values()], snapshot)
    with run.files.scratch() as scratch:
        try:
            staged = stage(invocations, run.engines(snapshot), scratch)
        except Stop as stop:
            # The cause is most often a dirty row, which the sources' own suites name.
            findings = [*stop.findings, *_suites_of_sources(run, snapshot)]
            return Work(None, findings, skills.values(), bound([*skills.values()]), inputs)
        tables, findings = _read(run, Step.STAGE, lambda _, call: staged[call.table].file)
    for name, table in tables.items():
        made = {"staged_by": skills[name].ref, "staged_from": skills[name].manifest.allow.tables}
        tables[name] = table.model_copy(update=made)
    whole = snapshot.model_copy(update={"tables": snapshot.tables | tables})
    used = [*skills.values(), _reader(run)] if skills else []
    return Work(whole, findings, used, bound([*skills.values()]), inputs, whole.datasets(tables))


def check_inputs(run: Run) -> Work:
    snapshot, invocations = run.snapshot, run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)
    passed, findings, reuse = {}, list[Finding](), Reuse(run)
    for skill, call in invocations:
        result = reuse.checked(skill, call) or _check(run, snapshot, skill, call)
        passed[call.table] = dict(result.passed)
        findings += result.findings
    for table, control in controls(run, snapshot):
        passed.setdefault(table, {})[control.id] = control.finding is None
        findings += filter(None, [control.finding])
    findings += _unknown_controls(run, snapshot)
    findings += [*mapping_changes(run, run.priors.mappings), *branches_without_rows(run, snapshot)]
    findings += input_changes(run, run.priors)
    skills = [skill for skill, _ in invocations]
    inputs = tables_read(skills, snapshot)
    return Work(InputResults(passed=passed), findings, skills, bound(skills), inputs, reused=reuse.told)


def bound(skills: Sequence[Skill]) -> list[str]:
    return [ref for skill in skills for ref in skill.bundle.definitions]


def tables_read(skills: Sequence[Skill], snapshot: Snapshot) -> dict[str, str]:
    return snapshot.datasets({table for skill in skills for table in skill.manifest.allow.tables})


def _reader(run: Run) -> Skill:
    return run.invocations(Step.SNAPSHOT, READ)[0][0]


def _manner(run: Run) -> Manner:
    return LENIENT if _reader(run).hash == FIRST_READ_TABLE.hash else Manner(ZoneInfo(run.plan.entity.timezone))


def _unknown_controls(run: Run, snapshot: Snapshot) -> list[Finding]:
    """Control totals under a mistyped name would check nothing."""
    table, delivery = snapshot.tables.get(CONTROLS.table), snapshot.delivery
    if table is None or delivery is None or _manner(run).is_lenient:
        return []
    with run.querying({CONTROLS.table: table.source(run.files, ["table"])}) as engine:
        named = sorted(name for (name,) in engine.rows(f"select distinct {identifier('table')} from controls") if name)
    known = (*snapshot.tables, *delivery.spare)
    unknown = [name for name in named if not any(is_called(own, name, run.plan.names) for own in known)]
    return [of_no_table(table.file, unknown)] if unknown else []


def _read(run: Run, step: Step, locate: Locate) -> tuple[dict[str, SnapshotTable], list[Finding]]:
    contracts, corrections, names = contracts_of(run), run.changes(Corrections), run.plan.names
    reuse, manner = Reuse(run), _manner(run)
    known = {name: reuse.tables(contract) for name, contract in contracts.items()}

    def read(call: ReadArguments) -> Mapping[str, object] | None:
        naming = Naming(contracts[call.table], names, manner)
        path = locate(naming, call)
        return take(path, naming, corrections, run.files, known[call.table]) if path else None

    with ThreadPoolExecutor(max_workers=2) as pool:
        reads = [(skill, call, pool.submit(read, call)) for skill, call in run.invocations(step, READ)]
    tables, findings = {}, list[Finding]()
    for skill, call, taken in reads:
        try:
            if result := taken.result():
                tables[call.table] = READ.accept(skill, call, result)
                findings += doubts(tables[call.table], corrections, run.request.period, run.files)
        except Stop as stop:
            findings += stop.findings
    return tables, findings


def _check(run: Run, snapshot: Snapshot, skill: Skill, call: InputArguments) -> TableResults:
    with run.querying(snapshot.sources(skill.manifest.allow, run.files), call.period) as engine:
        return check_table(skill, call, engine)


def _suites_of_sources(run: Run, snapshot: Snapshot) -> Iterator[Finding]:
    for skill, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS):
        if snapshot.tables.keys() >= set(skill.manifest.allow.tables):
            yield from _check(run, snapshot, skill, call).findings
