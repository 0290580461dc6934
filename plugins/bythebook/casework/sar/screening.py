"""A screening: a period's transactions, taken in and checked as a filing's tables are, and then put to the rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path

from bythebook.casework.sar.rules import HOLDERS, SCREEN, TRANSACTIONS, Hit, Hits, ScreenArguments, screen, terms_of
from bythebook.casework.sar.unread import unaccounted
from bythebook.compute.dbt import warm_up
from bythebook.compute.standby import standby
from bythebook.core.errors import Refused
from bythebook.core.finding import Finding, Stop
from bythebook.core.messages import tr
from bythebook.engine.engine import Engine
from bythebook.filing.builtin_skills import CONTRACTS
from bythebook.filing.opening.planning import input_calls
from bythebook.filing.opening.sources import Inputs
from bythebook.filing.records import IntakePlan, Rehearsal
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.states import State, Step
from bythebook.filing.tables import steps as receiving
from bythebook.filing.tables.deliveries import take_snapshot
from bythebook.filing.tables.run import IntakeRun
from bythebook.harness.access import Clearance
from bythebook.harness.journal import SCREENING, Act, Entry
from bythebook.harness.skills.plan import Call, Plan
from bythebook.harness.skills.skill import Skill
from bythebook.harness.steps import Observer, Unobserved, Work, perform
from bythebook.lineage.events import Emitter
from bythebook.lineage.facets import Described
from bythebook.rulebook.tables import load_tables

SAR = "SAR"
"""What roles and the list of approvers call these reports, in place of a form."""
SCREEN_STEP = "screen"


class Screening(IntakeRun):
    kind = SCREENING

    @cached_property
    def rules(self) -> dict[str, Skill]:
        return {call.rule: skill for skill, call in self.invocations(SCREEN_STEP, SCREEN)}

    @cached_property
    def hits(self) -> Sequence[Hit]:
        if self.is_stopped:
            raise Refused("{id} has stopped, so it has found nothing. See `bythebook sar show {id}`.", id=self.id)
        return self.record(SCREEN_STEP, Hits).hits

    @property
    def state(self) -> State:
        if self.is_stopped:
            return State.STOPPED
        if SCREEN_STEP not in self.steps:
            return State.RUNNING
        return State.REHEARSED if self.request.rehearsal else State.SCREENED

    def advance(self, progress: Callable[[Entry], None] = lambda _: None, observer: Observer | None = None) -> None:
        """To its end, or to a red line."""
        lineage = self.project.settings.lineage
        observer = observer or Emitter(self.journal, self.kind, self.request.entity, lineage, lambda _: Described())
        with standby(warm_up):
            for step, work in COURSE.items():
                if not self.is_stopped:
                    progress(perform(self.journal, step, partial(work, self), observer))

    def again(self, scratch: Path, rehearsal: Rehearsal | None = None) -> "Screening":
        """On its own files, leaving no record: by its own plan, or under other skills."""
        again = self.redelivered(scratch, rehearsal=rehearsal or self.request.rehearsal)
        if rehearsal is None:
            again.journal.append(self.maker, Act.STEP, subject=Step.PLAN, record=self.steps[Step.PLAN].record)
        again.advance(observer=Unobserved())
        return again


def require_cleared(reader: Clearance, what: str) -> None:
    """A report names its subject, so there is no masked view of one."""
    reader.require_forms([SAR], what)
    tables = (table for name, table in load_tables(reader.project.root).items() if name in (TRANSACTIONS, HOLDERS))
    if hidden := sorted({table.columns[name].data_class for table in tables for name in reader.hidden(table)}):
        reader.refuse(what, f"No role of {reader.name} covers the data class {', '.join(hidden)}.")


def _plan(run: Screening) -> Work:
    project, request = run.project, run.request
    rules = Rules(project, project.entity(request.entity), request.period, request.rehearsal)
    if findings := list(rules.registry.drift()):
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
        sources=inputs.registered(rules),
        is_rehearsal=request.rehearsal is not None,
        budget=budget,
        promotions={skill.ref: rules.promoted[skill.hash] for skill in skills if skill.hash in rules.promoted},
    )
    return Work(record, skills=skills)


def _screen(run: Screening) -> Work:
    snapshot, skills = run.snapshot, list(run.rules.values())
    inputs = receiving.tables_read(skills, snapshot)
    with run.files.scratch() as scratch:
        try:
            if findings := list(_unscreenable(run, scratch)):
                raise Stop(findings)
            hits = screen(run.invocations(SCREEN_STEP, SCREEN), run.context.dbt_engines(snapshot), scratch)
        except Stop as stop:
            return Work(None, stop.findings, skills, inputs=inputs)
    return Work(hits, (), skills, inputs=inputs)


def _unscreenable(run: Screening, scratch: Path) -> Iterator[Finding]:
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
    for rule, skill in run.rules.items():
        if lacking := ", ".join(sorted(latest.keys() - {row["currency"] for row in terms_of(skill)})):
            yield Finding(
                rule="no-terms",
                place=skill.ref,
                message=tr("it has no thresholds for {lacking}", lacking=lacking),
                next_step=tr("Add them to {rule}_terms.csv, and freeze a new version.", rule=rule),
            )


COURSE: Mapping[str, Callable[[Screening], Work]] = {
    Step.PLAN.value: _plan,
    Step.SNAPSHOT.value: take_snapshot,
    Step.STAGE.value: lambda run: receiving.stage_tables(run.context),
    Step.CHECK_INPUTS.value: lambda run: receiving.check_inputs(run.context),
    SCREEN_STEP: _screen,
}
