"""Says whether new versions change any figure, before they are written."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum

from bythebook.core import Text
from bythebook.harness.skills.bumping import Bump
from bythebook.harness.skills.kinds import Regressed
from bythebook.harness.skills.promotion import ChangedResult, PeriodTrial, Turn
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.regression import Progress, regressions, try_on_cases
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.project import Project


class Effect(StrEnum):
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class BumpTrial:
    cases: int
    failures: Sequence[Text]
    periods: Sequence[PeriodTrial]
    compared: Sequence[str]
    uncompared: Sequence[str]
    """No past run could be set beside these versions."""
    without_cases: Sequence[str]
    """Promotion will ask for a case that runs each of these."""
    left_out: Sequence[str]
    """No entity computes the forms of these, so they are not tried."""

    @property
    def changed_cells(self) -> set[str]:
        return {change.cell for past in self.periods for change in past.cells}

    @property
    def effect(self) -> Effect:
        if self.changed_cells:
            return Effect.CHANGED
        is_unknown = not self.compared or self.uncompared or any(past.red_lines for past in self.periods)
        return Effect.UNKNOWN if is_unknown else Effect.UNCHANGED


def try_bump(project: Project, bump: Bump, progress: Progress) -> BumpTrial:
    """Runs the cases and the past periods in a copy of the project. If a case fails, no period is run."""
    left_out = [one.skill for one in bump.raised if _is_left_out(project, one.skill)]
    skills = [one.skill for one in bump.raised if one.skill not in left_out]
    with _bumped_copy(project, bump) as copy:
        cases = [try_on_cases(copy, group) for group in one_version_each(skills)]
        count, failures = sum(one.ran for one in cases), [failure for one in cases for failure in one.failures]
        progress(f"  {count} cases")
        known = Registry(copy.root).skills
        replaced = {one.skill.hash: known[one.old] for one in bump.raised if one.old}
        # A new form has no past, and a past delivery need not hold a new table.
        groups = [] if failures else one_version_each([skill for skill in skills if skill.hash in replaced])
        tried = [
            past for group in groups for past in _changes(copy, group, [replaced[s.hash] for s in group], progress)
        ]
    compared = [skill.ref for skill in skills if any(_compares(past, skill) for past in tried)]
    return BumpTrial(
        cases=count,
        failures=failures,
        periods=[past.tried for past in tried],
        compared=compared,
        uncompared=[skill.ref for skill in skills if skill.ref not in compared],
        without_cases=[skill.ref for one in cases for skill in one.without_cases],
        left_out=[skill.ref for skill in left_out],
    )


def _is_left_out(project: Project, skill: Skill) -> bool:
    form, start = skill.manifest.subject, skill.manifest.in_force.start
    return all(entity.leaves_out(form) or entity.has_retired(form, start) for entity in project.settings.entities)


def _compares(past: Regressed, skill: Skill) -> bool:
    return skill.hash in past.skills and skill.manifest.subject not in past.new_subjects


def one_version_each(skills: Sequence[Skill]) -> list[list[Skill]]:
    """One run calls one version of a skill."""
    groups: list[dict[str, Skill]] = []
    for skill in skills:
        if not (group := next((group for group in groups if skill.manifest.name not in group), {})):
            groups.append(group)
        group[skill.manifest.name] = skill
    return [list(group.values()) for group in groups]


def _changes(project: Project, new: Sequence[Skill], old: Sequence[Skill], progress: Progress) -> Iterator[Regressed]:
    """A past run may be older than the replaced versions too. What those already changed is not this edit's doing."""
    tried = list(regressions(project, new, progress))
    differs = any(_moves(past) for past in tried)
    earlier = {past.tried.run: _moves(past) for past in regressions(project, old, progress)} if differs else {}
    for past in tried:
        before = earlier.get(past.tried.run, {})
        moves = ((move, before.get(cell)) for cell, move in _moves(past).items())
        cells = tuple(
            move.model_copy(update={"before": was.after}) if was else move for move, was in moves if was != move
        )
        yield past._replace(tried=past.tried.model_copy(update={"cells": cells}))


def _moves(past: Regressed) -> dict[str, ChangedResult]:
    """A figure that differs from a manual return just as it did before has not moved."""
    cells = (one for one in past.tried.cells if one.cell.partition("[")[0] not in past.new_subjects)
    return {one.cell: one for one in cells if one.turn is not Turn.STILL_WRONG or one.before != one.after}


@contextmanager
def _bumped_copy(project: Project, bump: Bump) -> Iterator[Project]:
    root, skills = project.root, [*Registry(project.root).skills.values(), *(one.skill for one in bump.raised)]
    with project.store.files.scratch() as folder:
        shutil.copytree(root / "rulebook", folder / "rulebook", copy_function=shutil.copyfile)
        for name in {name for skill in skills for name in skill.bundle.files if (root / name).is_file()}:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / name, folder / name)
        bump.write(folder)
        workbooks = {form: str(root / name) for form, name in project.settings.workbooks.items()}
        settings = project.settings.model_copy(update={"workbooks": workbooks})
        yield replace(project, root=folder, settings=settings, own_store=project.store)
