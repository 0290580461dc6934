"""Reads and checks an earlier period's tables as any delivery is, so that they can be proposed as opening tables."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from pathlib import Path

from bythebook.checks.controls import CONTROLS
from bythebook.checks.inputs import table_of
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Finding, Period, Refused, Severity, Stop, Text, tr
from bythebook.engine.engine import Engine, identifier
from bythebook.filing import coverage
from bythebook.filing.builtin_skills import CONTRACTS
from bythebook.filing.context import IntakeContext
from bythebook.filing.editions.edition import editions_of
from bythebook.filing.masking import FindingsViewer
from bythebook.filing.opening.earlier_snapshots import standing_editions
from bythebook.filing.opening.planning import input_calls
from bythebook.filing.opening.sources import Inputs
from bythebook.filing.records import IntakePlan, Rehearsal, Request
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.states import Step
from bythebook.filing.steps.needed_columns import blank_columns, readers_of
from bythebook.filing.tables.deliveries import take_snapshot
from bythebook.filing.tables.run import IntakeRun
from bythebook.filing.tables.steps import check_inputs, stage_tables
from bythebook.harness.access import Clearance
from bythebook.harness.journal import Journal, JournalKind
from bythebook.harness.skills.declarations import drift
from bythebook.harness.skills.plan import Plan
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows.steps import Work
from bythebook.harness.workflows.workflow import Live, Progress, Workflow
from bythebook.intake.naming import TableNames
from bythebook.intake.opening_tables import OpeningTables
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.snapshot import SnapshotTable
from bythebook.lineage.graph import ColumnRef
from bythebook.rulebook.earlier_tables import EarlierName, earlier_among
from bythebook.rulebook.entities import Approver, Entity
from bythebook.rulebook.project import Project
from bythebook.store.store import Store

_YEAR = timedelta(days=366)


class OpeningRun(IntakeRun):
    """It is kept in a scratch store, so tables that fail their checks leave no customer's data behind."""

    kind = JournalKind("opening")

    @property
    def approvers(self) -> Mapping[str, Sequence[Approver]]:
        return {}


@dataclass(frozen=True)
class CheckedTables:
    change: OpeningTables | None
    """None if there is a red line. Otherwise its files are in the store."""
    findings: Sequence[Finding]
    """They are masked for the reader."""


def check_opening_tables(
    reader: Clearance, entity: Entity, period: Period, folder: Path, progress: Progress
) -> CheckedTables:
    if not folder.is_dir():
        raise Refused("{folder} is not a folder.", folder=folder)
    project, rules = reader.project, _rules(reader.project, entity, period)
    if edited := list(drift(rules.declared)):
        raise Stop(edited)
    computes, names = _wanted(rules, folder)
    coverage.require_tables(reader, [name.name for name in names], OpeningTables.kind)
    steps: dict[str, Callable[[IntakeContext], Work] | Live[OpeningRun]] = {
        Step.PLAN: Live(partial(_plan, rules, {name.table for name in names})),
        Step.SNAPSHOT: Live(take_snapshot),
        Step.STAGE: stage_tables,
        Step.CHECK_INPUTS: Live(partial(_check, computes, names)),
    }
    request = Request(entity=entity.id, period=rules.period, data=str(folder.resolve()))
    with project.store.files.scratch() as scratch:
        store = Store.local(scratch / "store", project.store.files)
        run = OpeningRun(project, Journal.open(store, OpeningRun.kind, entity.id, OpeningTables.kind, request))
        Workflow(OpeningRun, steps).rerun(run, progress=progress)
        findings = FindingsViewer(run, reader).findings if run.hashes(Step.PLAN) else run.findings
        if run.is_stopped:
            return CheckedTables(None, findings)
        change = OpeningTables(
            tables={table: run.handed_on(table) for table in sorted({name.table for name in names})},
            read_as=tuple(name.name for name in names),
            is_test=project.is_test,
            queries=_queries(run),
        )
        for name in change.hashes:
            project.store.files.put_file(run.files.path(name))
        return CheckedTables(change, findings)


def _rules(project: Project, entity: Entity, period: Period) -> Rules:
    """Later periods' forms read the tables, so the newest rules of the year that follows apply, not the period's."""
    rules, first = Rules(project, entity, period), period.end + timedelta(days=1)
    starts = (skill.manifest.in_force.start for skill in rules.registry.skills.values())
    day = max([first, *(start for start in starts if start <= min(period.end + _YEAR, entity.today))])
    rules_of = Period.containing(day, period.frequency, entity.year_end)
    return Rules(project, entity, period, Rehearsal(skills={}, rules_of=rules_of))


def _wanted(rules: Rules, folder: Path) -> tuple[list[Skill], list[EarlierName]]:
    """The forms that will read the period, with their tables. One that is not filed counts if its files are there."""
    computes, names = [], set[EarlierName]()
    for form, skill in rules.of(COMPUTE.kind).items():
        if rules.entity.has_retired(form, rules.period.end + timedelta(days=1)):
            continue
        own = [name for name in earlier_among(skill.manifest.allow.tables) if name.look_back.reaches(rules.period)]
        if own and (rules.entity.files(form_of(skill)) or _are_in(folder, rules, own)):
            computes.append(skill)
            names.update(own)
    if not names:
        raise Refused(
            "No form of {entity} reads the tables of {period} in a later period. Opening tables are most often those "
            "of the previous year's last period, such as {example}.",
            entity=rules.entity.id,
            period=rules.period,
            example=rules.period.year_start(),
        )
    return computes, sorted(names)


def _are_in(folder: Path, rules: Rules, names: Collection[EarlierName]) -> bool:
    inputs = Inputs.for_tables(rules, [name.table for name in names])
    namings = (TableNames(table_of(inputs.suites[table]), rules.project.settings.names) for table in inputs.delivered)
    catalog = Catalog.of_folder(folder, inputs.delivered, rules.project.settings.names)
    return all(map(catalog.delivered_for, namings))


def _plan(rules: Rules, tables: Collection[str], run: OpeningRun) -> Work:
    inputs, settings = Inputs.for_tables(rules, tables), rules.project.settings
    plan = Plan(calls=tuple(input_calls(inputs, rules)))
    plan.verify(rules.registry.skills, CONTRACTS, settings.budget.calls)
    for ref in {call.skill for call in plan.calls}:
        rules.registry.copy(rules.registry.skills[ref], run.files)
    record = IntakePlan(
        plan=plan,
        entity=rules.entity,
        names=settings.names,
        is_test=rules.project.is_test,
        sources=inputs.registered(rules, run.request.data),
        proposals=rules.approved({CONTROLS.table, *inputs.suites}),
    )
    return Work(record)


def _check(computes: Sequence[Skill], names: Collection[EarlierName], run: OpeningRun) -> Work:
    own = {name.name: name.table for name in names}
    readers = {
        ColumnRef(own[table], column): forms for (table, column), forms in readers_of(computes).items() if table in own
    }
    work = check_inputs(run.context)
    more = [*blank_columns(run.context, readers), *_unlike_editions(run, sorted(set(own.values())))]
    return replace(work, findings=[*work.findings, *more])


def _unlike_editions(run: OpeningRun, tables: Sequence[str]) -> Iterator[Finding]:
    """An import stands in for a released table that lacks a column. In the other columns, the two should agree."""
    editions, period = editions_of(run.project, run.request.entity), run.request.period
    for name in tables:
        for edition in standing_editions(editions, period, name)[:1]:
            if count := _rows_apart(run, name, edition.run.snapshot.tables[name]):
                about = {"count": count, "run": edition.run.id, "period": period}
                yield Finding(
                    severity=Severity.QUERY,
                    rule="unlike-the-edition",
                    place=name,
                    message=tr("{count:,} rows differ from those that {run} released for {period}", **about),
                    next_step=tr(
                        "The released table is read wherever it has all that a form needs. If it is wrong, resubmit "
                        "the period."
                    ),
                )


def _rows_apart(run: OpeningRun, name: str, released: SnapshotTable) -> int:
    """Counts the keys whose rows differ in a column that both files have."""
    given = run.snapshot.tables[name]
    old, new = released.contract.columns, given.contract.columns
    shared = [column for column in given.headers if column in released.headers and old[column].type == new[column].type]
    if not set(given.contract.key) <= set(shared) or not all(map(run.project.store.files.has, released.hashes)):
        return 0
    sources = {"given": given.source(run.files, shared), "released": released.source(run.files, shared)}
    apart = "(from given except from released) union all (from released except from given)"
    with run.files.scratch() as scratch:
        query = (
            f"select count(*) from (select distinct {', '.join(map(identifier, given.contract.key))} from ({apart}))"
        )
        [(count,)] = Engine(scratch, run.request.period, sources).rows(query)
    return int(count)


def _queries(run: OpeningRun) -> dict[str, tuple[Text, ...]]:
    """Each goes under its table, so that it is masked as that table is."""
    tables = {called: name for name, table in run.snapshot.tables.items() for called in (name, table.file)}
    found = defaultdict[str, list[Text]](list)
    for finding in run.findings:
        if finding.severity is Severity.QUERY:
            found[tables.get(finding.place.split(", ")[0], "")].append(finding.summary)
    return {name: tuple(said) for name, said in found.items()}
