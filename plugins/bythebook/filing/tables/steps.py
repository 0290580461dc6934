"""The steps that take in a period's tables: read and corrected, staged, and checked."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bythebook.checks.inputs import CHECK_INPUTS, InputArguments, InputResults, TableResults, check_table, checks_to_run
from bythebook.checks.parts import settle
from bythebook.compute.staging import STAGE, stage
from bythebook.core import Finding, Stop
from bythebook.filing.context import IntakeContext
from bythebook.filing.states import Step
from bythebook.filing.tables.branch_rows import branches_without_rows, checked_sources, checks_applying
from bythebook.filing.tables.control_totals import check_control_totals, unknown_controls
from bythebook.filing.tables.records import IntakeRecords
from bythebook.filing.tables.reuse import IntakeReuse
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows.steps import Work
from bythebook.intake.files.listing import DeliveredFile, Delivery
from bythebook.intake.naming import TableNames
from bythebook.intake.overlay import Corrections
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.parts.keeper import Keeper
from bythebook.intake.parts.table_files import TableFiles
from bythebook.intake.read_mode import LENIENT, ReadMode
from bythebook.intake.snapshot import (
    FIRST_READ_TABLE,
    READ,
    ReadArguments,
    Snapshot,
    SnapshotTable,
    find,
    take,
    take_over,
)
from bythebook.intake.table_findings import doubts, unread_files
from bythebook.rulebook.earlier_tables import own_name

FileFinder = Callable[[TableNames, ReadArguments], TableFiles | None]
TableTaker = Callable[[ReadArguments], Mapping[str, object] | None]


def catalog_of(run: IntakeRecords, listed: Mapping[str, DeliveredFile], spare: Collection[str] = ()) -> Catalog:
    """`spare` are the rulebook's tables that the run has no use for."""
    tables = [call.table for _, call in run.invocations(Step.SNAPSHOT, READ)]
    return Catalog(listed, [*tables, *spare], run.plan.names, run.request.period)


def read_delivery(run: IntakeRecords, catalog: Catalog, delivery: Delivery | None) -> Work:
    """The tables that could be read are kept even if others could not, so that their rows can be corrected."""
    taker = _from_files(run, lambda naming, call: find(catalog, naming, if_delivered=call.if_delivered))
    return _snapshot(run, taker, delivery)


def share_delivery(run: IntakeRecords, read: Mapping[str, SnapshotTable], delivery: Delivery) -> Work:
    """The same, from the tables that another run has read of the delivery."""
    corrections = run.changes(Corrections)

    def taker(call: ReadArguments) -> Mapping[str, object] | None:
        return take_over(read[call.table], corrections, run.files) if call.table in read else None

    return _snapshot(run, taker, delivery)


def _snapshot(run: IntakeRecords, taker: TableTaker, delivery: Delivery | None) -> Work:
    tables, findings = _read(run, Step.SNAPSHOT, taker)
    snapshot = Snapshot(tables=tables, branches=run.plan.entity.branches, delivery=delivery)
    inputs = run.hashes(Step.PLAN) | {f"delivered/{table.file}": table.delivered for table in tables.values()}
    if delivery and not _read_mode(run).is_lenient:
        findings += unread_files([*delivery.unread], run.contracts, run.plan.names)
    return Work(snapshot, findings, [_reader(run)], inputs=inputs, outputs=snapshot.datasets(tables))


def stage_tables(context: IntakeContext) -> Work:
    run = context.run
    snapshot, invocations = run.record(Step.SNAPSHOT, Snapshot), run.invocations(Step.STAGE, STAGE)
    by_table, skills = {call.table: skill for skill, call in invocations}, [skill for skill, _ in invocations]
    inputs = run.hashes(Step.SNAPSHOT) | tables_read(skills, snapshot)
    with run.files.scratch() as scratch:
        try:
            staged = stage(invocations, context.dbt_engines(snapshot), scratch)
        except Stop as stop:
            # The cause is most often a dirty row, which the sources' own suites name.
            findings = [*stop.findings, *_findings_in_sources(context, snapshot)]
            return Work(None, findings, skills, bound_definitions(skills), inputs)
        tables, findings = _read(
            run, Step.STAGE, _from_files(run, lambda _, call: TableFiles.of(staged[call.table].file))
        )
    for name, table in tables.items():
        origin = {"staged_by": by_table[name].ref, "staged_from": by_table[name].manifest.allow.tables}
        tables[name] = table.model_copy(update=origin)
    tables |= run.plan.earlier
    inputs |= {
        f"history/{own_name(name)}/{one.earlier.period}": one.parquet for name, one in tables.items() if one.earlier
    }
    whole = snapshot.model_copy(update={"tables": snapshot.tables | tables})
    called = [*skills, _reader(run)] if skills else []
    return Work(whole, findings, called, bound_definitions(skills), inputs, whole.datasets(tables))


def check_inputs(context: IntakeContext) -> Work:
    run = context.run
    snapshot, invocations = run.snapshot, run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)
    passed, findings, reuse = {}, list[Finding](), IntakeReuse(run)
    for skill, call in invocations:
        result = reuse.checked(skill, call) or _check(
            context, snapshot, skill, call, reuse.passed_by_whole(skill, call)
        )
        passed[call.table] = dict(result.passed)
        findings += result.findings
    for table, checked in check_control_totals(context, snapshot):
        if checked.passed:
            passed.setdefault(table, {}).update(checked.passed)
        findings += checked.findings
    if not _read_mode(run).is_lenient:
        findings += unknown_controls(context, snapshot)
    findings += branches_without_rows(context, snapshot)
    skills = [skill for skill, _ in invocations]
    inputs = tables_read(skills, snapshot)
    return Work(InputResults(passed=passed), findings, skills, bound_definitions(skills), inputs, reused=reuse.summary)


def bound_definitions(skills: Sequence[Skill]) -> list[str]:
    return [ref for skill in skills for ref in skill.bundle.definitions]


def tables_read(skills: Sequence[Skill], snapshot: Snapshot) -> dict[str, str]:
    """The hashes of the tables that those skills may read, as a step's inputs."""
    return snapshot.datasets({table for skill in skills for table in skill.manifest.allow.tables})


def _reader(run: IntakeRecords) -> Skill:
    return run.invocations(Step.SNAPSHOT, READ)[0][0]


def _read_mode(run: IntakeRecords) -> ReadMode:
    if _reader(run).hash == FIRST_READ_TABLE.hash:
        return LENIENT
    return ReadMode.of(run.plan.entity)


def _from_files(run: IntakeRecords, locate: FileFinder) -> TableTaker:
    corrections, reuse, mode = run.changes(Corrections), IntakeReuse(run), _read_mode(run)
    known = {name: reuse.tables(contract) for name, contract in run.contracts.items()}
    keeper = Keeper(run.files)

    def read(call: ReadArguments) -> Mapping[str, object] | None:
        naming = run.naming(call.table, mode)
        found = locate(naming, call)
        return take(found, naming, corrections, run.files, known[call.table], keeper) if found else None

    return read


def _read(run: IntakeRecords, step: Step, taker: TableTaker) -> tuple[dict[str, SnapshotTable], list[Finding]]:
    corrections = run.changes(Corrections)
    with ThreadPoolExecutor(max_workers=2) as pool:
        reads = [(skill, call, pool.submit(taker, call)) for skill, call in run.invocations(step, READ)]
    tables, findings = {}, list[Finding]()
    for skill, call, taken in reads:
        try:
            if result := taken.result():
                tables[call.table] = READ.accept(skill, call, result)
                findings += doubts(tables[call.table], corrections, run.request.period, run.files)
        except Stop as stop:
            findings += stop.findings
    return tables, findings


def _check(
    context: IntakeContext, snapshot: Snapshot, skill: Skill, call: InputArguments, of_whole: Collection[str] = ()
) -> TableResults:
    """`of_whole` are the checks that the head office's rows have passed."""
    sources, applying = checked_sources(snapshot, skill, context.run.files), checks_applying(snapshot, call.table)
    session = partial(context.reading, sources, call.period)
    settled = settle(checks_to_run(skill, call, applying), of_whole, sources, session) if of_whole else ()
    return check_table(skill, call, partial(context.querying, sources, call.period), applying, settled)


def _findings_in_sources(context: IntakeContext, snapshot: Snapshot) -> Iterator[Finding]:
    for skill, call in context.run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS):
        if snapshot.tables.keys() >= set(skill.manifest.allow.tables):
            yield from _check(context, snapshot, skill, call).findings
