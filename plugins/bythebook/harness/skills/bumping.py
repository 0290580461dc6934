"""Gives a new version to every skill that an edit touches.

A new version begins when the one that it replaces began, and its patch number rises. If the edit is dated from a later
day, or a definition changes on one, the version begins then, and its minor number rises.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

from bythebook.core import Refused, Text, listed
from bythebook.harness.skills.bindings import Binding, bindings
from bythebook.harness.skills.declarations import Declaration, ImpliedSkill
from bythebook.harness.skills.freezing import (
    bundles_of,
    derived,
    freezable,
    freezing_in,
    naming_the_skill,
    needs_of,
    register,
)
from bythebook.harness.skills.kinds import FreezeContext, Needs, Progress, all_skills, quiet
from bythebook.harness.skills.manifest_files import rewritten
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill, SkillManifest
from bythebook.rulebook.definitions import Definitions
from bythebook.rulebook.project import Project


@dataclass(frozen=True)
class Raised:
    old: str | None
    """The version that the files stood for, if the skill is not new."""
    skill: Skill
    edits: tuple[Text | str, ...]
    """The files that differ, and the definitions that it binds anew."""


@dataclass(frozen=True)
class Bump:
    raised: Sequence[Raised]
    manifest_files: Mapping[str, str]
    """The new text of each file of manifests that declares one of them."""

    def write(self, root: Path) -> None:
        if self.raised:
            register(root, [one.skill.bundle for one in self.raised], self.manifest_files)


def plan_bump(
    project: Project, since: date | None = None, redated: Collection[str] = (), progress: Progress = quiet
) -> Bump:
    """Freezes the new versions, and writes nothing. The edits apply from `since`, if that is given.

    `redated` names skills or subjects that begin on just that day, although they began later and have no edit.
    """
    registry, rulebook = all_skills(project), Definitions.load(project.root)
    declared = freezable(project, registry)
    _require_unedited_definitions(declared, registry, rulebook)
    if unknown := sorted(set(redated) - {name for one in declared for name in (one.source.name, one.source.subject)}):
        raise Refused("{name} is no skill, form or table of the project. Give no version.", name=unknown[0])
    with freezing_in(project.root, project.settings) as context:
        drafts = [_Draft.of(one, declared, rulebook, context) for one in declared]
        drafts = list(_dated(drafts, since, redated) if since else _dated_by_definitions(drafts))
        versions = list(_numbered(drafts, registry))
        if since:
            _require_beginning_on(since, [manifest for _, manifest in versions], declared)
        bundles = bundles_of(context, [manifest for _, manifest in versions], progress)
    raised = [_raised(old, Skill.of(bundle)) for (old, _), bundle in zip(versions, bundles, strict=True)]
    written = {old.source.ref: new for old, new in versions if isinstance(old.source, SkillManifest)}
    return Bump(raised, rewritten(project.root, written))


@dataclass(frozen=True)
class _Draft:
    """A declared skill, with the day from which the files as they stand are to apply."""

    declared: Declaration
    rulebook: Definitions
    context: FreezeContext
    start: date
    until: date
    is_forced: bool = False
    """Whether it needs a new version although none of its files has changed."""

    @classmethod
    def of(
        cls, one: Declaration, declared: Sequence[Declaration], rulebook: Definitions, context: FreezeContext
    ) -> "_Draft":
        source = one.source
        if isinstance(source, ImpliedSkill):
            began = one.frozen.manifest.in_force.start if one.frozen else date.min
            floor = needs_of(context, source).start if one.edits or not one.frozen else date.min
            return cls(one, rulebook, context, max(began, floor), date.max)
        written = (other.source for other in declared if isinstance(other.source, SkillManifest))
        later = (m.in_force.start for m in written if m.name == source.name and m.order > source.order)
        ends = [source.in_force.until or date.max, *(day - timedelta(days=1) for day in later if day > date.min)]
        return cls(one, rulebook, context, source.in_force.start, min(ends))

    @property
    def is_edited(self) -> bool:
        return self.is_forced or bool(self.declared.edits) or self.declared.frozen is None

    @property
    def needs(self) -> Needs:
        assert isinstance(self.declared.source, ImpliedSkill)
        return needs_of(self.context, self.declared.source)

    @property
    def bindings(self) -> list[Binding]:
        source, frozen = self.declared.source, self.declared.frozen
        if frozen and not self.is_edited and not self._has_other_definitions(frozen):
            return [Binding(self.start, frozenset(frozen.manifest.definitions))]
        ids = source.definition_ids if isinstance(source, SkillManifest) else self.needs.definitions
        with naming_the_skill(self.declared.label):
            return bindings(self.rulebook, ids, self.start, self.until)

    @property
    def wanted(self) -> list[Binding]:
        """Each of these takes a new version."""
        (first, *later), frozen = self.bindings, self.declared.frozen
        bound = {ref: self.rulebook.by_ref[ref].fingerprint for ref in first.refs}
        if frozen and not self.is_edited and bound == frozen.bundle.definitions:
            return later
        is_written = isinstance(self.declared.source, SkillManifest)
        return [first._replace(start=self.start) if is_written else first, *later]

    @property
    def later_day(self) -> date | None:
        """The day on which the files themselves say that an edit begins, by a new definition or by a `from`."""
        frozen = self.declared.frozen
        if frozen and self.start > frozen.manifest.in_force.start:
            return self.start
        return next((binding.start for binding in self.bindings[1:]), None) if frozen else None

    def _has_other_definitions(self, frozen: Skill) -> bool:
        """Without any, nothing needs to be derived, which is slow."""
        ids, known = frozen.manifest.definition_ids, self.rulebook.by_ref.values()
        live = {one.ref for one in known if one.id in ids and (one.in_force.until or date.max) >= self.start}
        return live != set(frozen.manifest.definitions)

    def not_before(self, day: date) -> "_Draft":
        """No edit begins before the version that it is made to, since that would bring a later rule forward."""
        if day > self.until:
            raise Refused(
                "{skill} ends before {day}, but holds the edited files. Remove its manifest: it still runs from its "
                "bundle.",
                skill=self.declared.label,
                day=day,
            )
        return replace(self, start=max(self.start, day))

    def manifest(self, version: str, binding: Binding) -> SkillManifest:
        source = self.declared.source
        if isinstance(source, ImpliedSkill):
            return derived(source, self.needs, version, binding)
        by_id = {ref.partition("@")[0]: ref for ref in binding.refs}
        kept = [by_id[ref.partition("@")[0]] for ref in source.definitions]
        definitions = (*sorted(binding.refs.difference(kept), reverse=True), *kept)
        dates = source.in_force.model_copy(update={"start": binding.start})
        return source.model_copy(update={"version": version, "in_force": dates, "definitions": definitions})


def _dated(drafts: Sequence[_Draft], since: date, redated: Collection[str]) -> Iterator[_Draft]:
    for draft in drafts:
        is_named = draft.declared.source.name in redated or draft.declared.source.subject in redated
        if is_named and since < draft.start:
            yield replace(draft, start=since, is_forced=True)
        else:
            yield draft.not_before(since) if draft.is_edited else draft


def _dated_by_definitions(drafts: Sequence[_Draft]) -> Iterator[_Draft]:
    """An edit that comes with a later definition begins with it, in each skill of that form or table."""
    days = {one.declared.source.subject: day for one in drafts if (day := one.later_day)}
    edited = {one.declared.label: one.declared.source.subject for one in drafts if one.declared.edits}
    dated = [subject for subject in edited.values() if subject in days]
    if dated and (undated := [label for label, subject in edited.items() if subject not in days]):
        raise Refused(
            "{subject} changes from {day}, but nothing says when the edits to {undated} begin. Say so with --from.",
            subject=dated[0],
            day=days[dated[0]],
            undated=listed(undated),
        )
    for one in drafts:
        yield one.not_before(days.get(one.declared.source.subject, date.min)) if one.declared.edits else one


def _require_beginning_on(day: date, new: Sequence[SkillManifest], declared: Sequence[Declaration]) -> None:
    """Otherwise a person would think that their edit is dated, when it is not."""
    if new and all(manifest.in_force.start != day for manifest in new):
        raise Refused(
            "No new version would begin on {day}: {skill} begins on {own}. To begin a skill earlier, name it.",
            day=day,
            skill=new[0].name,
            own=new[0].in_force.start,
        )
    if not new and all(one.frozen.manifest.in_force.start != day for one in declared if one.frozen):
        raise Refused(
            "Nothing has been edited, and no skill begins on {day}. If you have bumped without --from, restore "
            "rulebook/skills.lock and any manifests from version control, and bump again.",
            day=day,
        )


def _numbered(drafts: Sequence[_Draft], registry: Registry) -> Iterator[tuple[Declaration, SkillManifest]]:
    """A period gets the highest version that has begun, so the versions of a skill must rise with their days."""
    for name in dict.fromkeys(draft.declared.source.name for draft in drafts):
        own = sorted((one for one in drafts if one.declared.source.name == name), key=lambda one: _order(one.declared))
        frozen = [skill.manifest for skill in registry.skills.values() if skill.manifest.name == name]
        highest: tuple[int, ...] = ()
        for draft in own:
            order = _order(draft.declared)
            wanted = replace(draft, is_forced=True).wanted if highest and order <= highest else draft.wanted
            for binding in wanted:
                beneath = [one.order for one in frozen if draft is own[-1] or one.in_force.start <= binding.start]
                if draft.declared.frozen or order <= highest:
                    order = _above(max([order, highest, *beneath]), binding, draft, {one.order for one in frozen})
                highest = order
                yield draft.declared, draft.manifest(".".join(map(str, order)), binding)


def _order(declared: Declaration) -> tuple[int, ...]:
    if isinstance(declared.source, SkillManifest):
        return declared.source.order
    return declared.frozen.manifest.order if declared.frozen else (1, 0, 0)


def _above(
    order: tuple[int, ...], binding: Binding, draft: _Draft, taken: Collection[tuple[int, ...]]
) -> tuple[int, ...]:
    (major, minor, patch), frozen = order, draft.declared.frozen
    is_mended = frozen is not None and binding.start == frozen.manifest.in_force.start
    above = (major, minor, patch + 1) if is_mended else (major, minor + 1, 0)
    return _above(above, binding, draft, taken) if above in taken else above


def _raised(declared: Declaration, skill: Skill) -> Raised:
    if declared.frozen is None:
        return Raised(None, skill, ())
    bound = sorted(ref for ref, _ in skill.bundle.definitions.items() - declared.frozen.bundle.definitions.items())
    return Raised(declared.frozen.ref, skill, (*declared.edits, *bound))


def _require_unedited_definitions(declared: Sequence[Declaration], registry: Registry, rulebook: Definitions) -> None:
    """Released periods are made again by the old skills, which would no longer find the words that they bind."""
    frozen = {pair for skill in registry.skills.values() for pair in skill.bundle.definitions.items()}
    for ref in (ref for one in declared if one.frozen for ref in one.frozen.bundle.definitions):
        if ref in rulebook.by_ref and (ref, rulebook.by_ref[ref].fingerprint) not in frozen:
            raise Refused(
                "The definition {ref} has been edited since it was frozen. Put its words back, and write the new ones "
                "as its next version. While you draft, `bythebook skills freeze --replace` takes the edit.",
                ref=ref,
            )
