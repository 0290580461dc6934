"""Retires forms from a period on, by an entry in the settings that every entity takes as its own."""

import shutil
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from bythebook.checks.cells import CHECK_CELLS, checks_of
from bythebook.compute.forms import COMPUTE, forms_needed
from bythebook.core import Period, Refused, listed
from bythebook.filing.editions.edition import editions_of
from bythebook.harness import confirmations
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook import documents, editing
from bythebook.rulebook.definitions import Definitions
from bythebook.rulebook.entities import Retirement
from bythebook.rulebook.indicators import load_indicators
from bythebook.rulebook.project import SETTINGS, Project, Settings
from bythebook.store.durable import whole, writing


@dataclass(frozen=True)
class Retired:
    retirement: Retirement
    is_in_effect: bool
    """In production it is not, until a second person has confirmed it."""
    checks: Sequence[str]
    """These checks of other forms read a retired one, and are no longer evaluated."""
    indicators: Sequence[str]
    lost_definitions: Sequence[str]
    """The rulebook no longer holds these, so no earlier period of the forms can be run."""


def retire(project: Project, forms: Sequence[str], period: Period, reason: str, actor: str) -> Retired:
    """Asking again for what the settings already say adds nothing to them."""
    registry, named = Registry(project.root), tuple(sorted(set(forms)))
    computes = [skill for skill in registry.skills.values() if skill.manifest.kind == COMPUTE.kind]
    if unknown := sorted(set(named) - {skill.manifest.subject for skill in computes}):
        raise Refused("{form} is no frozen form of the project. If it has a file, just delete that.", form=unknown[0])
    retirement = _written_already(project, named, period.start)
    _require_unreleased(project, named, period)
    staying = list(_staying(project, registry, named, period))
    _require_unneeded(staying, named)
    retirement = retirement or _write(project, named, period.start, reason, actor)
    confirmations.propose_retirement(project, actor, retirement.absence)

    suites = (checks_of(skill) for skill in staying if skill.manifest.kind == CHECK_CELLS.kind)
    checks = {one.id for suite in suites for one in suite.checks if one.named_forms(suite.form).intersection(named)}
    earlier = [skill for form, skill in registry.in_force(COMPUTE.kind, period.previous()).items() if form in named]
    bound = {ref for skill in earlier for ref in skill.bundle.definitions}
    return Retired(
        retirement=retirement,
        is_in_effect=confirmations.is_in_effect(project, retirement.absence),
        checks=sorted(checks),
        indicators=[one.id for one in load_indicators(project.root) if one.forms.intersection(named)],
        lost_definitions=sorted(bound - Definitions.load(project.root).by_ref.keys()),
    )


def _written_already(project: Project, forms: Sequence[str], start: date) -> Retirement | None:
    for one in project.settings.retired:
        if (set(one.forms), one.start) == (set(forms), start):
            return one
        if twice := sorted(set(forms).intersection(one.forms)):
            raise Refused(
                "{form} is retired already, from {day}. To change that, edit `retired` in {file}.",
                form=twice[0],
                day=one.start,
                file=SETTINGS,
            )
    return None


def _require_unreleased(project: Project, forms: Collection[str], period: Period) -> None:
    """A period that has been released must stay open to a resubmission."""
    editions = (edition for entity in project.settings.entities for edition in editions_of(project, entity.id))
    later = [edition for edition in editions if edition.form in forms and edition.period.end >= period.start]
    if last := max(later, key=lambda edition: edition.period.end, default=None):
        raise Refused(
            "{form} has been released for {period}. Retire it from a later period.", form=last.form, period=last.period
        )


def _staying(project: Project, registry: Registry, retiring: Collection[str], period: Period) -> Iterator[Skill]:
    """The skills of the forms that some entity goes on with, in that period or from a later day."""
    now = [skill for kind in (COMPUTE, CHECK_CELLS) for skill in registry.in_force(kind.kind, period).values()]
    later = (skill for skill in registry.skills.values() if skill.manifest.in_force.start > period.end)
    for skill in (*now, *(skill for skill in later if skill.manifest.kind in (COMPUTE.kind, CHECK_CELLS.kind))):
        form = skill.manifest.subject
        entities = (one for one in project.settings.entities if not one.has_retired(form, period.end))
        if form not in retiring and any(not entity.leaves_out(form) for entity in entities):
            yield skill


def _require_unneeded(staying: Sequence[Skill], retiring: Collection[str]) -> None:
    """A check can go unevaluated, but a cell cannot go uncomputed."""
    computes = (skill for skill in staying if skill.manifest.kind == COMPUTE.kind)
    if readers := sorted({skill.manifest.subject for skill in computes if forms_needed(skill) & set(retiring)}):
        raise Refused(
            "{readers} is computed from {forms}. Retire them together; or first change {readers}, and run `bythebook "
            "skills bump --from` with the same period.",
            readers=listed(readers),
            forms=listed(retiring),
        )


def _write(project: Project, forms: Sequence[str], start: date, reason: str, actor: str) -> Retirement:
    """A name in a file counts only in a test project."""
    entry: dict[str, object] = {"forms": list(forms), "from": start, "reason": reason}
    if project.is_test:
        entry["confirmed"] = {"by": actor, "on": project.settings.entities[0].today}
    path, line = (project.root / SETTINGS).resolve(), editing.in_one_line(entry)
    text = path.read_bytes().decode()
    if "retired" in project.settings.model_fields_set:
        text = editing.with_first_item(text, ["retired"], line)
    else:
        text = editing.with_lines(text, "", "retired:", f"  - {line}")
    settings = documents.parse(text, Settings, SETTINGS)
    with writing(path), whole(path, is_public=True) as pending:
        pending.write_bytes(text.encode())
        shutil.copymode(path, pending)
    return settings.retired[0]
