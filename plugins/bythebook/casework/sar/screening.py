"""A screening: a period's transactions, taken in and checked as a filing's tables are, and then put to the rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from bythebook.casework.sar.rules import HOLDERS, SCREEN, TRANSACTIONS, Hit, Hits, ScreenArguments, screen, terms_of
from bythebook.compute.dbt import warm_up
from bythebook.compute.standby import standby
from bythebook.core import Finding, Refused, Severity, Stop, tr
from bythebook.engine.engine import Engine
from bythebook.filing.builtin_skills import CONTRACTS
from bythebook.filing.context import IntakeContext
from bythebook.filing.opening.planning import input_calls
from bythebook.filing.opening.sources import Inputs
from bythebook.filing.records import IntakePlan, Rehearsal
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.states import Step
from bythebook.filing.tables import steps as receiving
from bythebook.filing.tables.audit import IntakeAuditor
from bythebook.filing.tables.deliveries import take_snapshot
from bythebook.filing.tables.lineage_events import intake_emitter
from bythebook.filing.tables.records import IntakeRecords
from bythebook.filing.tables.run import IntakeRun
from bythebook.harness.access import Clearance
from bythebook.harness.journal import JournalKind
from bythebook.harness.skills.declarations import drift
from bythebook.harness.skills.plan import Call, Plan
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows.states import State
from bythebook.harness.workflows.steps import Work
from bythebook.harness.workflows.workflow import Live, Progress, Replay, Workflow
from bythebook.rulebook.entities import SAR, Approver
from bythebook.rulebook.tables import load_tables

_UNREAD = ("unread-file", "unread-sheet", "unread-rows")
_LOST_PART = ("part-gap", "no-success-marker", "empty-part")
_NO_TABLES = (".md", ".pdf", ".py", ".yaml", ".yml", ".sql", ".log", ".md5", ".sha256", ".ok", ".done", ".ready")
SCREEN_STEP = "screen"


def unaccounted(findings: Iterable[Finding]) -> Iterator[Finding]:
    """A red line for each query on a file, a part, a sheet or a row that was left, and that could hold transactions."""
    for finding in findings:
        if finding.rule in _LOST_PART:
            yield Finding(
                rule="unscreened",
                place=finding.place,
                message=tr("some transactions may not have been screened: {message}", message=finding.message),
                next_step=tr("Deliver the table whole, in parts that are numbered with no gap. Then screen again."),
            )
        elif finding.severity is Severity.QUERY and finding.rule in _UNREAD and not _is_of_papers(finding):
            yield Finding(
                rule="unscreened",
                place=finding.place,
                message=tr("some transactions may not have been screened: {message}", message=finding.message),
                next_step=tr("Put its rows in their table, or take it out of the delivery. Then screen again."),
            )


def _is_of_papers(finding: Finding) -> bool:
    """Whether it is only of files, such as notes and checksums, that hold no table."""
    if finding.rule != "unread-file" or (finding.count or 0) > len(finding.rows):
        return False
    files = [row["file"] for row in finding.rows] or [finding.place]
    return all(PurePosixPath(file).suffix.lower() in _NO_TABLES for file in files)


class Screening(IntakeRun):
    kind = JournalKind("screening", "s", "sar list")
    first_steps = ("plan", "snapshot", "stage", "check_inputs", "screen")

    @cached_property
    def rules(self) -> dict[str, Skill]:
        return {call.rule: skill for skill, call in self.invocations(SCREEN_STEP, SCREEN)}

    @classmethod
    def steps_today(cls) -> Sequence[str]:
        return list(SCREENINGS.steps)

    @property
    def approvers(self) -> Mapping[str, Sequence[Approver]]:
        """People sign the reports that are drafted from a screening, and not the screening."""
        return {}

    @cached_property
    def hits(self) -> Sequence[Hit]:
        if self.is_stopped:
            raise Refused("{id} has stopped, so it has found nothing. See `bythebook sar show {id}`.", id=self.id)
        return self.record(SCREEN_STEP, Hits).hits

    @property
    def unsigned_end(self) -> State:
        return State.REHEARSED if self.request.rehearsal else State.SCREENED

    def of_same_period(self) -> list["Screening"]:
        """The entity's screenings of this period, oldest first. This is one of them."""
        period = self.request.period
        return [one for one in self.runs_closing(period) if one.request.period == period]

    def advance(self, progress: Progress = lambda _: None) -> None:
        with standby(warm_up):
            SCREENINGS.finish(self, progress)

    def again(self, scratch: Path, rehearsal: Rehearsal | None = None) -> "Screening":
        """Screens the stored files again, and leaves no record. It follows its own plan, or a rehearsal's."""
        again = self.redelivered(scratch, rehearsal=rehearsal or self.request.rehearsal)
        with standby(warm_up):
            return SCREENINGS.rerun(again, [] if rehearsal else [self.steps[Step.PLAN]])


def require_cleared(reader: Clearance, what: str) -> None:
    """A report names its subject, so there is no masked view of one."""
    reader.require_forms([SAR], what)
    reader.require_classes(_data_classes(reader), what)


def is_cleared(reader: Clearance) -> bool:
    """Asks what `require_cleared` does, and journals no refusal."""
    return reader.sees(SAR) and all(map(reader.sees_class, _data_classes(reader)))


def _data_classes(reader: Clearance) -> set[str]:
    tables = (table for name, table in load_tables(reader.project.root).items() if name in (TRANSACTIONS, HOLDERS))
    return {column.data_class for table in tables for column in table.columns.values()}


def plan_screening(run: Screening, *, despite_edits: bool = False) -> Work:
    """`despite_edits` plans with the frozen rules, whatever has been edited since."""
    project, request = run.project, run.request
    rules = Rules(project, project.entity(request.entity), request.period, request.rehearsal)
    if not despite_edits and (findings := list(drift(rules.declared))):
        raise Stop(findings)
    due = {
        rule: rules.required(SCREEN.kind, rule)
        for rule in sorted(rules.registry.in_force(SCREEN.kind, request.rules_of))
    }
    if not due:
        raise Refused(
            "No screening rule is in force in {period}. See `bythebook init DIR --pack sar`.", period=request.period
        )
    inputs = Inputs.of(rules, due.values())
    screens = (Call.of(SCREEN_STEP, s, ScreenArguments(rule=rule, period=request.period)) for rule, s in due.items())
    plan, budget = Plan(calls=(*input_calls(inputs, rules), *screens)), project.settings.budget.calls
    plan.verify(rules.registry.skills, (*CONTRACTS, SCREEN), budget)
    skills = [rules.registry.skills[ref] for ref in dict.fromkeys(call.skill for call in plan.calls)]
    for skill in skills:
        rules.registry.copy(skill, project.store.files)
    record = IntakePlan(
        plan=plan,
        entity=rules.entity,
        names=project.settings.names,
        is_test=project.is_test,
        sources=inputs.registered(rules, request.data),
        is_rehearsal=request.rehearsal is not None,
        budget=budget,
        promotions={skill.ref: rules.promoted[skill.hash] for skill in skills if skill.hash in rules.promoted},
    )
    return Work(record, skills=skills)


def _screen(context: IntakeContext) -> Work:
    run, calls = context.run, context.run.invocations(SCREEN_STEP, SCREEN)
    snapshot, skills = run.snapshot, [skill for skill, _ in calls]
    inputs = receiving.tables_read(skills, snapshot)
    with run.files.scratch() as scratch:
        try:
            if findings := list(_unscreenable(run, scratch)):
                raise Stop(findings)
            hits = screen(calls, context.dbt_engines(snapshot), scratch)
        except Stop as stop:
            return Work(None, stop.findings, skills, inputs=inputs)
    return Work(hits, (), skills, inputs=inputs)


def _unscreenable(run: IntakeRecords, scratch: Path) -> Iterator[Finding]:
    """Or half a delivery, last month's file, or a currency with no thresholds, would pass as clean."""
    yield from unaccounted(run.findings)
    source, period = run.snapshot.tables[TRANSACTIONS].source(run.files, ["currency", "posted_on"]), run.request.period
    engine = Engine(scratch / "currencies", period, {TRANSACTIONS: source})
    latest = dict(engine.rows(f"select currency, max(posted_on) from {TRANSACTIONS} group by currency"))
    if all(day < period.start for day in latest.values()):
        yield Finding(
            rule="no-transactions",
            place=TRANSACTIONS,
            message=tr("no transaction is of {period}", period=period),
            next_step=tr("Deliver this period's file."),
        )
    for skill, call in run.invocations(SCREEN_STEP, SCREEN):
        if lacking := ", ".join(sorted(latest.keys() - {row["currency"] for row in terms_of(skill)})):
            yield Finding(
                rule="no-terms",
                place=skill.ref,
                message=tr("it has no thresholds for {lacking}", lacking=lacking),
                next_step=tr("Add them to {rule}_terms.csv, and freeze a new version.", rule=call.rule),
            )


class ScreeningAuditor(IntakeAuditor[Screening]):
    contracts = (*CONTRACTS, SCREEN)


def _replay(_: Workflow[Screening], screening: Screening, __: Progress) -> Replay:
    hits = screening.hits
    with screening.files.scratch() as scratch:
        again = screening.again(scratch)
        return Replay(["the hits"] if again.is_stopped or again.hits != hits else [])


SCREENINGS: Workflow[Screening] = Workflow(
    Screening,
    {
        Step.PLAN: Live(plan_screening),
        Step.SNAPSHOT: Live(take_snapshot),
        Step.STAGE: receiving.stage_tables,
        Step.CHECK_INPUTS: receiving.check_inputs,
        SCREEN_STEP: _screen,
    },
    auditor=ScreeningAuditor,
    replay=_replay,
    observer=intake_emitter,
    permit=lambda reader, run, _: require_cleared(reader, f"sar {run.id}"),
)
