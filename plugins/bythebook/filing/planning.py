"""Turns a request into a plan of registered skills."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath
from typing import Literal

from bythebook.checks.cells import CHECK_CELLS, CheckArguments
from bythebook.checks.controls import CONTROLS
from bythebook.checks.inputs import InputArguments
from bythebook.checks.own import OwnArguments, own_checks
from bythebook.checks.variance import VARIANCE_BANDS, VarianceArguments
from bythebook.compute.adjusting import ADJUST_CELLS, AdjustArguments, Adjustments
from bythebook.compute.periods import PERIOD_ARITHMETIC, PeriodArguments
from bythebook.compute.rounding import ROUND, RoundArguments
from bythebook.compute.skill import COMPUTE, ComputeArguments, form_of
from bythebook.compute.staging import StageArguments
from bythebook.core.digest import digest
from bythebook.core.errors import Refused
from bythebook.core.finding import Finding, Stop
from bythebook.core.period import Period
from bythebook.core.record import Text
from bythebook.core.software import software
from bythebook.filing.builtin import CONTRACTS
from bythebook.filing.course import Step
from bythebook.filing.gray import gray_forms
from bythebook.filing.records import FilingPlan, Request
from bythebook.filing.rules import Rules
from bythebook.filing.sourcing import Inputs, undeclared, unsourced
from bythebook.harness.plan import Call, Plan
from bythebook.harness.registry import Registry
from bythebook.harness.skills import Skill
from bythebook.intake.returns import reading
from bythebook.intake.snapshot import READ_TABLE, ReadArguments
from bythebook.reports.official import Blank
from bythebook.rulebook import documents
from bythebook.rulebook.calendar import Calendar
from bythebook.rulebook.entities import CASES, Entity
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Bands, Project


@dataclass(frozen=True)
class Planned:
    record: FilingPlan
    skills: list[Skill]
    """Their bundles are now in the store."""
    notes: list[Finding]


def make_plan(project: Project, request: Request) -> Planned:
    rules = Rules(project, project.entity(request.entity), request.period, request.rehearsal)
    entity = rules.entity
    if findings := [*rules.registry.drift(), *_forms_without_a_skill(project, rules.registry)]:
        raise Stop(findings)
    for form, skill in rules.registry.in_force(COMPUTE.kind, request.period).items():
        if form in (entity.forms or [form]) and request.period.due(form_of(skill).frequency):
            rules.require_none_waiting(COMPUTE.kind, form)
    computes = rules.of(COMPUTE.kind)
    due, absent = _due(rules.registry, computes, entity, request.period)
    forms = {form: form_of(computes[form]) for form in due}
    calendar = Calendar.load(project.root)
    deadlines = {form: forms[form].deadline(period, calendar) for form, period in due.items()}
    filed = _filed(request, deadlines, due, absent)
    links = {form: rules.checks(form).linked_forms() for form in due}
    # An adjustment lapses as a whole, so all its forms are computed together.
    adjusted = [change.subjects for change in rules.proposals.in_force(request.period, Adjustments).values()]
    computed = _linked(filed, {form: own.union(*(a for a in adjusted if form in a)) for form, own in links.items()})
    if findings := [finding for form in computed for finding in undeclared(forms[form], rules)]:
        raise Stop(findings)
    inputs = Inputs.of(rules, (computes[form] for form in computed))
    sources = inputs.registered(rules)
    for form in computed:
        inputs.require_branches(computes[form], entity)

    plan = Plan(
        calls=(
            *input_calls(inputs, rules),
            *(_compute_call(computes[form], due[form]) for form in computed),
            *_cell_calls(computed, rules),
            *(call for form in filed for call in _comparison_calls(form, due[form], project.settings.variance)),
            *(Call.of(Step.COMPARE, skill, OwnArguments(period=request.period)) for skill in own_checks(project)),
        )
    )
    registered = rules.registry.skills | {skill.ref: skill for skill in rules.pinned.values()}
    plan.verify(registered, CONTRACTS, project.settings.budget.calls)

    skills = [registered[ref] for ref in dict.fromkeys(call.skill for call in plan.calls)]
    for skill in skills:
        rules.registry.copy(skill, project.store.files)
    gray = gray_forms(project, entity.id)
    record = FilingPlan(
        plan=plan,
        entity=entity,
        names=project.settings.names,
        is_test=project.is_test,
        periods={form: due[form] for form in computed},
        filed=tuple(filed),
        absent=absent,
        workbooks=dict(_workbooks(project, {form: forms[form] for form in filed}, [*due, *absent])),
        sources=sources,
        deadlines=deadlines,
        is_rehearsal=request.rehearsal is not None,
        budget=project.settings.budget.calls,
        promotions={skill.ref: rules.promoted[skill.hash] for skill in skills if skill.hash in rules.promoted},
        software=digest([software(), repr((project.settings.engine, project.settings.spark))]),
        gray=tuple(form for form in filed if form in gray),
        proposals=rules.approved(
            {CONTROLS.table, *inputs.suites, *computed, *(name for form in computed for name in links[form])}
        ),
    )
    return Planned(record, skills, [note for skill in skills for note in rules.notes(skill)])


def input_calls(inputs: Inputs, rules: Rules) -> Iterator[Call]:
    for table in inputs.delivered:
        yield Call.of(Step.SNAPSHOT, READ_TABLE, ReadArguments(table=table))
    yield Call.of(Step.SNAPSHOT, READ_TABLE, ReadArguments(table=CONTROLS.table, if_delivered=True))
    for table, skill in inputs.stages.items():
        yield Call.of(Step.STAGE, skill, StageArguments(table=table, period=rules.period))
        yield Call.of(Step.STAGE, READ_TABLE, ReadArguments(table=table))
    for table, skill in inputs.suites.items():
        arguments = InputArguments(table=table, period=rules.period, amended=rules.amended(skill))
        yield Call.of(Step.CHECK_INPUTS, skill, arguments)


def _compute_call(skill: Skill, period: Period) -> Call:
    form = form_of(skill)
    arguments = ComputeArguments(form=form.form, period=period, cells=tuple(form.cells), nil=unsourced(form))
    return Call.of(Step.COMPUTE, skill, arguments)


def _cell_calls(forms: Sequence[str], rules: Rules) -> Iterator[Call]:
    def checks(step: Step, figures: Literal["exact", "filed"]) -> Iterator[Call]:
        for form in forms:
            skill = rules.required(CHECK_CELLS.kind, form)
            arguments = CheckArguments(
                form=form, figures=figures, scope=rules.entity.scope, amended=rules.amended(skill)
            )
            yield Call.of(step, skill, arguments)

    rounding = rules.required(ROUND.kind, rules.project.settings.rounding)
    yield Call.of(Step.ADJUST, ADJUST_CELLS, AdjustArguments(forms=tuple(forms)))
    yield from checks(Step.CHECK_CELLS, "exact")
    yield Call.of(Step.ROUND, rounding, RoundArguments(forms=tuple(forms)))
    yield from checks(Step.CHECK_FILED, "filed")


def _comparison_calls(form: str, period: Period, bands: Bands) -> Iterator[Call]:
    yield Call.of(Step.COMPARE, PERIOD_ARITHMETIC, PeriodArguments(form=form, period=period))
    yield Call.of(Step.COMPARE, VARIANCE_BANDS, VarianceArguments(form=form, period=period, bands=bands))


def _workbooks(project: Project, forms: Mapping[str, Form], pack: list[str]) -> Iterator[tuple[str, str]]:
    """Verified now, so that a wrong workbook is not found out on the day of release."""
    files = project.store.files
    for form, name in project.settings.workbooks.items():
        if form not in pack:
            raise Refused(f"The settings give a workbook for {form}, which the pack does not hold.")
        if form in forms:
            with reading(name):
                stored = files.put_file(project.root / name)
            Blank.open(files.path(stored), name, forms[form])
            yield form, stored


def _forms_without_a_skill(project: Project, registry: Registry) -> Iterator[Finding]:
    """Or a form that somebody added would be left out of the filing without a word."""
    known = {skill.manifest.subject for skill in registry.skills.values() if skill.manifest.kind == COMPUTE.kind}
    for name in documents.names_in(project.root, "rulebook/forms"):
        if PurePosixPath(name).stem not in known:
            yield Finding(
                rule="skill-unregistered",
                place=name,
                message=Text(zh=f"没有已登记的技能计算 {name}", en=f"no registered skill computes {name}"),
                next_step=Text(
                    zh="在 rulebook/skills 中声明，再运行 `bythebook skills freeze`。",
                    en="Declare one in rulebook/skills, then run `bythebook skills freeze`.",
                ),
            )


def _due(
    registry: Registry, computes: Mapping[str, Skill], entity: Entity, period: Period
) -> tuple[dict[str, Period], dict[str, Text]]:
    pack = sorted({s.manifest.subject for s in registry.skills.values() if s.manifest.kind == COMPUTE.kind})
    if unknown := sorted(set(entity.forms or ()) - set(pack)):
        raise Refused(f"The settings have {entity.id} file {', '.join(unknown)}, which the pack does not hold.")
    if unknown := sorted(entity.signoff.keys() - {*pack, CASES}):
        raise Refused(f"The settings name who signs {', '.join(unknown)}, which the pack does not hold.")
    due, absent = {}, {}
    for form in pack:
        if entity.forms is not None and form not in entity.forms:
            absent[form] = Text(zh=f"本机构不报送 {form}", en=f"{form} is not filed by {entity.id}")
        elif form not in computes:
            absent[form] = Text(
                zh=f"{form} 在 {period} 没有有效版本", en=f"no version of {form} is in force in {period}"
            )
        elif own := period.due(form_of(computes[form]).frequency):
            due[form] = own
        else:
            absent[form] = Text(zh=f"{form} 在 {period} 不到期", en=f"{form} is not due in {period}")
    return due, absent


def _filed(
    request: Request, deadlines: Mapping[str, date], due: Mapping[str, Period], absent: Mapping[str, Text]
) -> list[str]:
    for form in request.forms:
        if form not in due:
            reason = absent[form].en if form in absent else f"There is no form {form!r}"
            raise Refused(f"{reason}. Due in {request.period}: {', '.join(due) or 'nothing'}.")
    if not due:
        raise Refused(f"Nothing is due in {request.period}: {'; '.join(r.en for r in absent.values()) or 'no forms'}.")
    chosen = request.forms if request.due or request.forms else due
    filed = [form for form in due if form in chosen or (request.due and deadlines[form] <= request.due)]
    if not filed:
        raise Refused(
            f"Nothing of {request.period} is due by {request.due}. The first is on {min(deadlines.values())}."
        )
    return filed


def _linked(filed: Iterable[str], links: Mapping[str, set[str]]) -> list[str]:
    """The filed forms, and every due form that a check ties to them, in either direction."""
    reached = set(filed)
    while more := {
        form
        for form, others in links.items()
        if form not in reached and (others & reached or any(form in links[known] for known in reached))
    }:
        reached |= more
    return [form for form in links if form in reached]
