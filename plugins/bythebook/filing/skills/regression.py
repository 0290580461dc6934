"""Runs skills on past periods' own files, with every check, and says what they change."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from bythebook.checks.inputs import InputResults
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.compute.staging import STAGE
from bythebook.core import Cell, Finding, Period, Refused, Text, red_lines, tr
from bythebook.filing.audit import FilingAuditor
from bythebook.filing.dual.regression import baselines, settled, turns
from bythebook.filing.editions.history import History
from bythebook.filing.masking import Viewer
from bythebook.filing.opening.earlier_snapshots import MISSING
from bythebook.filing.priors import FiledForm
from bythebook.filing.records import Rehearsal
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.tables.audit import IntakeAuditor
from bythebook.filing.tables.records import REHEARSALS
from bythebook.filing.workflow import shadow
from bythebook.harness.access import Clearance
from bythebook.harness.skills.kinds import Regressed, RehearsalRun
from bythebook.harness.skills.promotion import PeriodTrial
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows.audit import Auditor
from bythebook.harness.workflows.states import State
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Project

_LACKING = ("missing-column", "missing-file", "column-needed", MISSING)


def rehearsals(project: Project) -> list[RehearsalRun]:
    return [rehearsal_run(FilingAuditor(run)) for run in Run.all(project, REHEARSALS)]


def rehearsal_run(auditor: IntakeAuditor[Any]) -> RehearsalRun:
    run, state = auditor.run, auditor.run.state
    """A run that stopped before it had a plan counts against all that it was to try."""
    assert run.request.rehearsal
    planned = run.steps.get(Step.PLAN)
    skills = (planned.skills if planned and planned.skills else run.request.rehearsal.skills).values()
    if state is not State.REHEARSED:
        return RehearsalRun(run.journal, skills, lambda: tr("is {state}", state=state))
    return RehearsalRun(run.journal, skills, partial(audit_fault, auditor))


def audit_fault(auditor: Auditor[Any]) -> Text | None:
    found = auditor.audit()
    return None if found.is_clean else tr("fails its audit: {audit}", audit=found.summary)


def rehearsal_of(skills: Sequence[Skill], period: Period) -> Rehearsal:
    """The period's own rules apply or, if the skills are not in force then, those of their first day together."""
    dates = [skill.manifest.in_force for skill in skills]
    if not all(own.covers(period) for own in dates):
        period = Period.containing(max(own.start for own in dates), period.frequency, period.year_end)
    if ended := [skill.ref for skill in skills if not skill.manifest.in_force.covers(period)]:
        raise Refused("{ended} has ended before the others begin. Take it by itself.", ended=ended[0])
    return Rehearsal(skills={skill.ref: skill.hash for skill in skills}, rules_of=period)


def regress(project: Project, skills: Sequence[Skill]) -> Iterator[Regressed]:
    """With no skills, this tries production itself, against what each period was made with."""
    computes = sorted(Registry(project.root).skills.values(), key=lambda skill: skill.manifest.order)
    forms = {skill.manifest.subject: form_of(skill) for skill in computes if skill.manifest.kind == COMPUTE.kind}
    subjects = {skill.manifest.subject for skill in skills}
    if skills and subjects <= forms.keys():
        forms = {name: forms[name] for name in sorted(subjects)}
    for entity in project.settings.entities:
        runs: dict[str, tuple[Run, list[str]]] = {}
        for form in (form for form in forms.values() if entity.files(form)):
            for run in _past(project, entity, form, with_others=bool(skills)):
                runs.setdefault(run.id, (run, []))[1].append(form.form)
        for run, own in sorted(runs.values(), key=lambda pair: pair[0].request.period.end):
            yield _regressed(run, own, skills)


def _past(project: Project, entity: Entity, form: Form, *, with_others: bool) -> list[Run]:
    """Returns the latest periods, and the latest that were filed by hand. Any run of a period lends its files."""
    manual, found = History(project, entity.id).imported(form.form), dict[Period, Run]()
    for run in sorted(Run.all(project), key=lambda run: not run.request.rehearsal) if with_others else ():
        period = entity.period_of(form, run.request.period)
        is_whole = run.request.entity == entity.id and Step.PROVE in run.steps and not run.is_stopped
        if period and is_whole and (period in manual or not run.request.rehearsal):
            found[period] = run
    found |= baselines(project, entity.id, form.form)
    held = (period for period in found if not entity.leaves_out(form.form, period))
    periods, most = sorted(held, key=lambda period: period.end), project.settings.promotion.periods
    chosen = {*periods[-most:], *[period for period in periods if period in manual][-most:]}
    return [found[period] for period in periods if period in chosen]


def _regressed(run: Run, forms: Sequence[str], skills: Sequence[Skill]) -> Regressed:
    tried = partial(PeriodTrial, period=run.request.period, run=run.id)
    if not all(run.files.has(table.delivered) for table in run.snapshot.delivered.values()):
        return Regressed(tried(refused="its files have been pruned"))
    with run.files.scratch() as scratch, run.files.scratch() as other:
        after = shadow(run, rehearsal_of(skills, run.request.period), forms, scratch)
        if lines := red_lines(Viewer(after, Clearance.signers(run.project)).findings):
            if skills and all(_is_of_old_data(line, run, after) for line in lines):
                return Regressed(tried(refused=f"its data predates the version: {lines[0]}"))
            return Regressed(tried(), red_lines=lines)
        before = run
        if skills and (production := _production_since(run, after.request.rules_of)):
            before = shadow(run, production, [form for form in forms if form in run.forms], other)
            before = before if Step.ADJUST in before.steps else run
        right = {form: _right(run, after.forms[form]) if skills else {} for form in forms}
        cells = [c for form in forms for c in turns(before, after.forms[form], after.figures, right[form], run)]
        ran, new = [call.hash for call in after.plan.plan.calls], set(after.forms) - set(before.forms)
        return Regressed(tried(cells=tuple(cells), is_manual=any(right.values())), ran, new_subjects=new)


def _is_of_old_data(line: Finding, run: Run, after: Run) -> bool:
    """The files lack what the version reads, or fail an input check that did not exist and is not in force for them."""
    is_new_check = line.rule in _input_checks(after) - _input_checks(run)
    return line.rule in _LACKING or (is_new_check and after.request.rules_of != run.request.period)


def _input_checks(run: Run) -> set[str]:
    results = run.maybe(Step.CHECK_INPUTS, InputResults)
    return {check for checks in results.passed.values() for check in checks} if results else set()


def _production_since(run: Run, rules_of: Period) -> Rehearsal | None:
    """Returns production's rules, if they have moved on since the run. What an earlier promotion changed is its own."""
    if not run.project.needs_promotion:
        return None
    production = Rehearsal(skills={}, rules_of=rules_of if rules_of == run.request.period else rules_of.previous())
    rules, used = Rules(run.project, run.plan.entity, run.request.period, production), run.steps[Step.PLAN].skills
    now = rules.in_force(COMPUTE.kind) | rules.in_force(STAGE.kind)
    own = [skill for subject, skill in now.items() if subject in run.forms or subject in run.snapshot.tables]
    return production if any(used.get(skill.ref) != skill.hash for skill in own) else None


def _right(run: Run, form: Form) -> Mapping[Cell, Decimal | None]:
    """Returns what people filed, except where a ruling says otherwise."""
    period = run.plan.entity.period_of(form, run.request.period)
    imported = History(run.project, run.request.entity).imported(form.form)
    filed = dict(run.files.record(imported[period].figures, FiledForm).values) if period in imported else {}
    return {**filed, **settled(run, form.form)}
