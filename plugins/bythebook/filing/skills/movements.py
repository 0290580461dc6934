"""What another rulebook would make of past periods: the cells and the money that move, and what would now stop."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Period, Record, Text, plain, red_lines, total, tr
from bythebook.filing.dual.regression import baselines, turns
from bythebook.filing.masking import Viewer
from bythebook.filing.records import Rehearsal
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.workflow import FILING, shadow
from bythebook.harness.access import MASK, Clearance
from bythebook.harness.entry import Outcome
from bythebook.harness.skills.promotion import ChangedResult
from bythebook.harness.skills.registry import Registry
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Project


class MovedCell(Record):
    cell: str
    before: str
    after: str
    difference: str | None
    """All three are in the filed unit. A text, or a cell that only one side has, has no difference."""


class MovedForm(Record):
    form: str
    unit: Text
    cells: tuple[MovedCell, ...]
    """The largest difference comes first."""


class PastPeriod(Record):
    entity: str
    period: Period
    run: str
    compared: tuple[str, ...] = ()
    """The forms that could be computed both ways."""
    moved: tuple[MovedForm, ...] = ()
    red_lines: tuple[Text, ...] = ()


def forms_filed(project: Project, entity: Entity) -> dict[str, Form]:
    """The forms that the entity files, each by its highest version."""
    skills = sorted(Registry(project.root).skills.values(), key=lambda skill: skill.manifest.order)
    highest = {skill.manifest.subject: skill for skill in skills if skill.manifest.kind == COMPUTE.kind}
    return {name: form for name, skill in sorted(highest.items()) if entity.files(form := form_of(skill))}


def past_periods(old: Project, new: Project, progress: Callable[[str], None]) -> Iterator[PastPeriod]:
    """The two share one store. Each form's latest periods are tried, as many as a promotion regresses."""
    for entity in (entity for entity in new.settings.entities if entity.part_of is None):
        runs: dict[str, tuple[Run, list[str]]] = {}
        for form in forms_filed(new, entity):
            for run in list(baselines(old, entity.id, form).values())[-old.settings.promotion.periods :]:
                if form in run.plan.filed:
                    runs.setdefault(run.id, (run, []))[1].append(form)
        for run, forms in sorted(runs.values(), key=lambda pair: pair[0].request.period.end):
            progress(f"  {run.request.period} ({run.id})")
            yield _tried(run, forms, new)


def _tried(run: Run, forms: Sequence[str], new: Project) -> PastPeriod:
    past = PastPeriod(entity=run.request.entity, period=run.request.period, run=run.id)
    if not all(run.files.has(table.delivered) for table in run.snapshot.delivered.values()):
        return past.model_copy(update={"red_lines": (tr("its files have been pruned"),)})
    with run.files.scratch() as scratch:
        after = _computed(new, run, forms, scratch / "after")
        lines = red_lines(Viewer(after, Clearance.signers(run.project)).findings)
        found = {"red_lines": tuple(tr("{rule} at {place}: {message}", **dict(line)) for line in lines)}
        if Step.ADJUST not in after.steps:
            return past.model_copy(update=found)
        moved = _moved(run, after, forms)
        # The project's own rules may have changed since the run, and what they move is not the pack's doing.
        if moved and _has_moved_on(run):
            before = _computed(run.project, run, forms, scratch / "before")
            moved = _moved(before, after, forms) if Step.ADJUST in before.steps else moved
        return past.model_copy(update={**found, "compared": tuple(forms), "moved": moved})


def _computed(project: Project, run: Run, forms: Sequence[str], scratch: Path) -> Run:
    """Nothing in it waits to be confirmed or promoted, and old rows that fail a new check still give their figures."""
    policy = project.settings.promotion.model_copy(update={"required": False})
    settings = project.settings.model_copy(update={"mode": "test", "promotion": policy})
    tried = Run(replace(project, settings=settings, own_store=project.store), run.journal)
    rehearsal = Rehearsal(skills={}, rules_of=run.request.period)
    first = shadow(tried, rehearsal, forms, scratch / "first")
    checked = first.steps.get(Step.CHECK_INPUTS)
    if not (checked and checked.record and checked.outcome is Outcome.STOPPED):
        return first
    passed = (event.model_copy(update={"outcome": Outcome.DONE}) for event in first.steps.values())
    again = tried.redelivered(scratch / "again", rehearsal=rehearsal, forms=tuple(forms), due=None)
    return FILING.rerun(again, passed, until=Step.ROUND)


def _has_moved_on(run: Run) -> bool:
    used, registry = run.steps[Step.PLAN].skills, Registry(run.project.root)
    kinds = {skill.manifest.kind for ref, skill in registry.skills.items() if ref in used}
    names = {ref.partition("@")[0] for ref in used}
    now = (skill for kind in kinds for skill in registry.in_force(kind, run.request.period).values())
    return any(skill.manifest.name in names and used.get(skill.ref) != skill.hash for skill in now)


def _moved(before: Run, after: Run, forms: Sequence[str]) -> tuple[MovedForm, ...]:
    moved = []
    for form in (after.forms[name] for name in forms):
        if cells := list(map(_cell, turns(before, form, after.figures, {}, before))):
            cells.sort(key=lambda cell: abs(Decimal(cell.difference or 0)), reverse=True)
            moved.append(MovedForm(form=form.form, unit=Text(zh=form.unit.zh, en=form.unit.en), cells=tuple(cells)))
    return tuple(moved)


def _cell(changed: ChangedResult) -> MovedCell:
    before, after = changed.before, changed.after
    is_figure = before and after and before != MASK
    difference = plain(total([Decimal(after), Decimal(before).copy_negate()])) if is_figure else None
    return MovedCell(cell=changed.cell, before=before, after=after, difference=difference)
