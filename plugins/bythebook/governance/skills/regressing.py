"""Runs skills on past periods' own files, with every check, and says what they change."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from bythebook.checks.inputs import InputResults
from bythebook.compute.skill import COMPUTE, form_of
from bythebook.compute.staging import STAGE
from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.core.finding import Finding, red_lines
from bythebook.core.period import Period
from bythebook.filing.dual.regression import baselines, settled, turns
from bythebook.filing.editions.history import History
from bythebook.filing.masking import Viewer
from bythebook.filing.priors import FiledForm
from bythebook.filing.records import Rehearsal
from bythebook.filing.replay import shadow
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.access import Clearance
from bythebook.harness.skills.promotion import Tried
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Project

_LACKING = ("missing-column", "missing-file")


@dataclass(frozen=True)
class Regressed:
    tried: Tried
    skills: frozenset[str]
    """The hashes of those that ran to the end."""


def rehearsal_of(skills: Sequence[Skill], period: Period) -> Rehearsal:
    """Under the period's own rules or, if the skills are not in force then, those of their first day together."""
    dates = [skill.manifest.in_force for skill in skills]
    if not all(own.covers(period) for own in dates):
        period = Period.containing(max(own.start for own in dates), period.frequency)
    if ended := [skill.ref for skill in skills if not skill.manifest.in_force.covers(period)]:
        raise Refused("{ended} has ended before the others begin. Take it by itself.", ended=ended[0])
    return Rehearsal(skills={skill.ref: skill.hash for skill in skills}, rules_of=period)


def regress(project: Project, skills: Sequence[Skill]) -> Iterator[Regressed]:
    """With no skills, production itself, against what each period was made with."""
    computes = sorted(Registry(project.root).skills.values(), key=lambda skill: skill.manifest.order)
    forms = {skill.manifest.subject: form_of(skill) for skill in computes if skill.manifest.kind == COMPUTE.kind}
    subjects = {skill.manifest.subject for skill in skills}
    if skills and subjects <= forms.keys():
        forms = {name: forms[name] for name in sorted(subjects)}
    for entity in project.settings.entities:
        runs: dict[str, tuple[Run, list[str]]] = {}
        for form in (form for form in forms.values() if form.form in (entity.forms or forms)):
            for run in _past(project, entity, form, with_others=bool(skills)):
                runs.setdefault(run.id, (run, []))[1].append(form.form)
        for run, own in sorted(runs.values(), key=lambda pair: pair[0].request.period.end):
            yield _regressed(run, own, skills)


def _past(project: Project, entity: Entity, form: Form, *, with_others: bool) -> list[Run]:
    """The latest periods, and the latest that were filed by hand. Any run of a period lends its files."""
    manual, found = History(project, entity.id).imported(form.form), dict[Period, Run]()
    for run in sorted(Run.all(project), key=lambda run: not run.request.rehearsal) if with_others else ():
        period = run.request.period.due(form.frequency)
        is_whole = run.request.entity == entity.id and Step.PROVE in run.steps and not run.is_stopped
        if period and is_whole and (period in manual or not run.request.rehearsal):
            found[period] = run
    found |= baselines(project, entity.id, form.form)
    periods, most = sorted(found, key=lambda period: period.end), project.settings.promotion.periods
    chosen = {*periods[-most:], *[period for period in periods if period in manual][-most:]}
    return [found[period] for period in periods if period in chosen]


def _regressed(run: Run, forms: Sequence[str], skills: Sequence[Skill]) -> Regressed:
    def result(ran: Iterable[str] = (), **told: object) -> Regressed:
        return Regressed(Tried.model_validate({"period": run.request.period, "run": run.id, **told}), frozenset(ran))

    if not all(run.files.has(table.delivered) for table in run.snapshot.delivered.values()):
        return result(refused="its files have been pruned")
    with run.files.scratch() as scratch, run.files.scratch() as other:
        after = shadow(run, rehearsal_of(skills, run.request.period), forms, scratch)
        if lines := red_lines(Viewer(after, Clearance.signers(run.project)).findings):
            if skills and all(_is_of_old_data(line, run, after) for line in lines):
                return result(refused=f"its data predates the version: {lines[0]}")
            return result(red_lines=list(map(str, lines)))
        before = run
        if standing := _production_before(run, after):
            before = shadow(run, standing, [form for form in forms if form in run.forms], other)
            before = before if Step.ADJUST in before.steps else run
        right = {form: _right(run, after.forms[form]) if skills else {} for form in forms}
        cells = [c for form in forms for c in turns(before, after.forms[form], after.figures.exact(), right[form], run)]
        return result((call.hash for call in after.plan.plan.calls), cells=cells, is_manual=any(right.values()))


def _is_of_old_data(line: Finding, run: Run, after: Run) -> bool:
    """The files lack what the version reads, or fail an input check that did not exist and is not in force for them."""
    if line.rule in _LACKING:
        return True
    then, now = (
        {rule for rules in results.passed.values() for rule in rules} if results else set()
        for results in (one.maybe(Step.CHECK_INPUTS, InputResults) for one in (run, after))
    )
    return line.rule in now - then and after.request.rules_of != run.request.period


def _production_before(run: Run, after: Run) -> Rehearsal | None:
    """Where production has moved on since the run. What an earlier promotion changed is not this one's."""
    request = after.request
    if not (request.rehearsal and request.rehearsal.skills and run.project.needs_promotion):
        return None
    rules_of = request.period if request.rules_of == request.period else request.rules_of.previous()
    standing = Rehearsal(skills={}, rules_of=rules_of)
    rules, used = Rules(run.project, run.plan.entity, request.period, standing), run.steps[Step.PLAN].skills
    now = (skill for kind in (COMPUTE.kind, STAGE.kind) for skill in rules.in_force(kind).values())
    return (
        standing
        if any(
            used.get(skill.ref) != skill.hash
            for skill in now
            if skill.manifest.subject in {*run.forms, *run.snapshot.tables}
        )
        else None
    )


def _right(run: Run, form: Form) -> Mapping[Cell, Decimal | None]:
    """What people filed, except where a ruling says otherwise."""
    period = run.request.period.due(form.frequency)
    imported = History(run.project, run.request.entity).imported(form.form)
    filed = dict(run.files.record(imported[period].figures, FiledForm).values) if period in imported else {}
    return {**filed, **settled(run, form.form)}
