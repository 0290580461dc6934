"""Turns a request into a plan of registered skills."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from bythebook.checks.cells import CHECK_CELLS, CheckArguments
from bythebook.checks.controls import CONTROLS
from bythebook.checks.inputs import InputArguments
from bythebook.checks.team_checks import OwnArguments, own_checks
from bythebook.checks.variance import VARIANCE_BANDS, VarianceArguments
from bythebook.compute.adjusting import ADJUST_CELLS, AdjustArguments
from bythebook.compute.forms import ComputeArguments, form_of, parameters_of, require_one_graph
from bythebook.compute.periods import PERIOD_ARITHMETIC, PeriodArguments
from bythebook.compute.rounding import ROUND, RoundArguments
from bythebook.compute.staging import StageArguments
from bythebook.core import Finding, Period, Refused, Stop, digest, red_lines, tr
from bythebook.core.process import software
from bythebook.filing.builtin_skills import CONTRACTS
from bythebook.filing.dual.gray import gray_forms
from bythebook.filing.opening.absences import Absences
from bythebook.filing.opening.earlier_snapshots import EarlierSnapshots
from bythebook.filing.opening.form_selection import FormSelection
from bythebook.filing.opening.run_forms import RunForms
from bythebook.filing.opening.sources import Inputs, undeclared
from bythebook.filing.opening.unfrozen_files import unfrozen_files
from bythebook.filing.records import FilingPlan, Request
from bythebook.filing.reports.official import BlankWorkbook
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.skills.repeatability import repeatability_lines
from bythebook.filing.states import Step
from bythebook.harness.access import teams_of
from bythebook.harness.confirmations import unconfirmed_layouts, unconfirmed_parameters
from bythebook.harness.skills.plan import Call, Plan
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows.steps import Work
from bythebook.intake.snapshot import READ_TABLE, ReadArguments
from bythebook.rulebook.entities import declared_absent
from bythebook.rulebook.forms import Form
from bythebook.rulebook.indicators import indicators_in_force
from bythebook.rulebook.parameters import Parameters
from bythebook.rulebook.project import Bands, Project
from bythebook.store.durable import reading


def plan_run(run: Run) -> Work:
    """The step `plan`."""
    plan, skills, notes = make_plan(run.project, run.request)
    return Work(plan, notes, skills, inputs={f"skills/{skill.manifest.name}": skill.hash for skill in skills})


class Planned(NamedTuple):
    record: FilingPlan
    skills: list[Skill]
    """The bundles of these skills are now in the store."""
    notes: list[Finding]


def make_plan(project: Project, request: Request, *, despite_edits: bool = False) -> Planned:
    """`despite_edits` plans with the frozen skills, whatever has been edited since. Nothing may be filed from that."""
    rules = Rules(project, project.entity(request.entity), request.period, request.rehearsal)
    entity = rules.entity
    if entity.period(request.period).year_end != request.period.year_end:
        raise Refused("The fiscal year of {entity} has changed since this was asked for. Run again.", entity=entity.id)
    if not despite_edits and (findings := list(unfrozen_files(rules))):
        raise Stop(findings)
    selection = FormSelection.of(rules)
    computes, periods = selection.computes, selection.periods
    forms = {form: form_of(skill) for form, skill in computes.items()}
    chosen = RunForms.of(rules, selection, request)
    filed, computed = chosen.filed, chosen.computed
    named = {name for form in computed for name in rules.checks(form).named_forms()}
    absences = Absences(rules, selection, chosen)
    known = {*selection.due, *selection.reasons, *declared_absent([entity])}
    # The limits are set for the legal entity, and a branch is not held to them.
    supervised = {} if entity.part_of else {f: forms[f] for f in computed}
    indicators = tuple(indicators_in_force(project.root, request.rules_of, supervised, known))
    read = [*(parameters_of(computes[form]) for form in computed), *(one.values for one in indicators)]
    findings = [
        *(finding for form in computed for finding in undeclared(forms[form], rules)),
        *absences.findings(),
        *_unconfirmed_layouts(rules, [forms[form] for form in filed]),
        *_unconfirmed_parameters(rules, {id_ for ids in read for id_ in ids}),
    ]
    if lines := red_lines(findings):
        raise Stop(lines)
    _require_one_graph(tuple(computes[form] for form in computed))
    inputs = Inputs.of(rules, (computes[form] for form in computed))
    sources = inputs.registered(rules, request.data)
    for form in computed:
        inputs.require_branches(computes[form], entity)
        rules.checks(form).require_understood()
        for check in rules.checks(form).checks:
            project.settings.require_scopes(check.parsed.bases, check.id)
    earlier = EarlierSnapshots(rules, inputs.earlier, [computes[form] for form in computed])
    findings += earlier.findings
    if lines := red_lines(findings):
        raise Stop(lines)

    parameters = Parameters.load(project.root)
    plan = Plan(
        calls=(
            *input_calls(inputs, rules),
            *(
                Call.of(
                    Step.COMPUTE,
                    computes[f],
                    ComputeArguments.of(computes[f], periods[f], parameters, request.rules_of),
                )
                for f in computed
            ),
            *_cell_calls(computed, rules),
            *(call for form in filed for call in _comparison_calls(form, periods[form], project.settings.variance)),
            *(Call.of(Step.COMPARE, skill, OwnArguments(period=request.period)) for skill in own_checks(project)),
        )
    )
    registered = rules.registry.skills | {skill.ref: skill for skill in rules.pinned.values()}
    plan.verify(registered, CONTRACTS, project.settings.budget.calls)

    skills = [registered[ref] for ref in dict.fromkeys(call.skill for call in plan.calls)]
    tables = inputs.contracts.values()
    if lines := [line for skill in skills for line in repeatability_lines(skill, tables, rules.amended(skill))]:
        raise Stop(lines)
    for skill in skills:
        rules.registry.copy(skill, project.store.files)
    gray = gray_forms(project, entity.id)
    approved = rules.approved({CONTROLS.table, *inputs.suites, *computed, *(named - chosen.later.keys())})
    record = FilingPlan(
        plan=plan,
        entity=entity,
        names=project.settings.names,
        is_test=project.is_test,
        periods={form: periods[form] for form in computed},
        filed=filed,
        absent=absences.reasons,
        workbooks=dict(_workbooks(project, {f: forms[f] for f in filed}, [*selection.due, *selection.reasons])),
        sources=sources,
        deadlines=dict(chosen.deadlines),
        is_rehearsal=request.rehearsal is not None,
        budget=project.settings.budget.calls,
        promotions={skill.ref: rules.promoted[skill.hash] for skill in skills if skill.hash in rules.promoted},
        software=digest([software(), repr((project.settings.engine, project.settings.spark))]),
        sums_twice=True,
        gray=tuple(form for form in filed if form in gray),
        proposals=approved | earlier.imports,
        earlier=earlier.tables,
        indicators=indicators,
        teams=teams_of(project, computed),
    )
    return Planned(record, skills, [*findings, *(note for skill in skills for note in rules.notes(skill))])


@lru_cache(maxsize=16)
def _require_one_graph(computes: tuple[Skill, ...]) -> None:
    require_one_graph((form_of(skill), skill.manifest.allow.cells) for skill in computes)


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


def _cell_calls(forms: Sequence[str], rules: Rules) -> Iterator[Call]:
    def checks(step: Step, figures: Literal["exact", "filed"]) -> Iterator[Call]:
        for form in forms:
            skill = rules.required(CHECK_CELLS.kind, form)
            arguments = CheckArguments(
                form=form,
                figures=figures,
                scope=rules.entity.scope,
                also=rules.entity.also,
                kinds=rules.entity.kinds,
                amended=rules.amended(skill),
                queries_idle=True,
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
    """Each workbook is verified now, so that a wrong one is not found out on the day of release."""
    files = project.store.files
    for form, name in project.settings.workbooks.items():
        if form not in pack:
            raise Refused("The settings give a workbook for {form}, which the pack does not hold.", form=form)
        if form in forms:
            with reading(name):
                stored = files.put_file(project.root / name)
            BlankWorkbook.open(files.path(stored), name, forms[form])
            yield form, stored


def _unconfirmed_parameters(rules: Rules, ids: set[str]) -> Iterator[Finding]:
    waiting = [] if rules.rehearsal else [one.id for one in unconfirmed_parameters(rules.project, ids, rules.period)]
    if waiting:
        command = f"`bythebook confirm --period {rules.period}`"
        yield Finding(
            rule="parameter-unconfirmed",
            place=", ".join(waiting),
            message=tr("nobody here has confirmed the values of {count} parameters", count=len(waiting)),
            next_step=tr("Confirm it in the workbench, or with {command}. Then run again.", command=command),
        )


def _unconfirmed_layouts(rules: Rules, forms: Sequence[Form]) -> Iterator[Finding]:
    """A rehearsal files nothing, so it needs none."""
    year, command = rules.period.end.year, f"`bythebook confirm --period {rules.period}`"
    for form, since in () if rules.rehearsal else unconfirmed_layouts(rules.project, forms, year):
        yield Finding(
            rule="layout-unconfirmed",
            place=form.form,
            message=tr(
                "{form} follows the {since} edition, and nobody has confirmed its layout for {year}",
                form=form.form,
                since=since,
                year=year,
            ),
            next_step=tr(
                "Compare it with the regulator's current blank and instructions. If it agrees, confirm it in the "
                "workbench, or with {command}. Otherwise change the form first.",
                command=command,
            ),
        )
