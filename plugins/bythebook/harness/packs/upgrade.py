"""Merges a newer release into a copy of the project, and freezes that copy. The project itself is only read."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from bythebook.core import Refused
from bythebook.harness.packs.superseding import keep_definitions
from bythebook.harness.packs.versions import NewVersions, give_versions, hashes_in, shipped_skills
from bythebook.harness.skills.cases import load_cases
from bythebook.harness.skills.kinds import all_skills, declared_skills
from bythebook.harness.skills.registry import BUNDLES, LOCK, Lock, Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook import documents
from bythebook.rulebook.calendar import Calendar
from bythebook.rulebook.indicators import load_indicators
from bythebook.rulebook.packs.files import Tree, cleaned, read_tree, saved_like, write_tree
from bythebook.rulebook.packs.manifest import ChangelogEntry, order
from bythebook.rulebook.packs.release import PackRelease, merged_files
from bythebook.rulebook.packs.tree_merge import MergedTree, merge_trees
from bythebook.rulebook.parameters import Parameters
from bythebook.rulebook.project import SETTINGS, Project, Settings
from bythebook.rulebook.terms import Terms
from bythebook.store.durable import writing


def require_successor(base: PackRelease, new: PackRelease) -> None:
    had, found = base.manifest, new.manifest
    named = {"had": had.ref, "found": found.ref, "source": new.source}
    if found.name != had.name:
        raise Refused("The project has {had}, and {source} is another pack, {found}.", **named)
    if order(found.version) < order(had.version):
        raise Refused(
            "The project has {had}, and {source} has the older {found}. To go back, withdraw the promotions of the "
            "newer skills.",
            **named,
        )
    if found.version == had.version and new.source == base.source and new.digest != base.digest:
        raise Refused("{source} has changed {had} without a new version. Tell its publisher.", **named)


class Upgrade:
    def __init__(self, project: Project, base: PackRelease, new: PackRelease) -> None:
        self.project, self.base, self.new = project, base, new
        self.read = read_tree(project.root)
        self._shipped = shipped_skills(base, new)

    @property
    def changelog(self) -> Sequence[ChangelogEntry]:
        return self.new.manifest.since(self.base.manifest.version)

    @cached_property
    def merge(self) -> MergedTree:
        handed_over = [pattern for entry in self.changelog for pattern in entry.hands_over]
        needed = {name for skill in self._own_skills for name in skill.bundle.files}
        return merge_trees(self.base.files, merged_files(cleaned(self.read)), self.new.files, handed_over, needed)

    def stage(self, files: Tree, folder: Path) -> tuple[Project, NewVersions]:
        """Makes the upgraded project in that folder, with the project's own store. It refuses one that is unsound."""
        root = self.project.root
        frozen = {name: own for name, own in self.read.items() if name == LOCK or name.startswith(f"{BUNDLES}/")}
        with writing(root):
            write_tree(folder, {**files, **frozen})
        settings = documents.load(folder, SETTINGS, Settings)
        workbooks = {form: str(root / name) for form, name in settings.workbooks.items()}
        settings = settings.model_copy(update={"workbooks": workbooks})
        staged = replace(self.project, root=folder, settings=settings, own_store=self.project.store)
        for load in (Parameters.load, Calendar.load, Terms.load, load_indicators, load_cases):
            load(folder)
        own_ids = {ref.partition("@")[0] for skill in self._own_skills for ref in skill.bundle.definitions}
        keep_definitions(root, folder, Registry(root).skills.values(), own_ids, self.new.manifest.version)
        changes = (change for entry in self.changelog or self.new.manifest.changelog for change in entry.changes)
        since = min(change.periods.start for change in changes)
        return staged, give_versions(staged, hashes_in(self.base), self._shipped, since)

    def result(self, staged: Path) -> dict[str, bytes]:
        """Every file of the upgraded project. One whose text is as it was keeps its very bytes."""
        bundles = {f"{BUNDLES}/{name}.json" for name in Lock.load(staged).skills.values()}
        made = cleaned(read_tree(staged))
        files = {name: own for name, own in made.items() if name in bundles or not name.startswith(f"{BUNDLES}/")}
        before = cleaned(self.read)
        spelt = {
            name: self.read[name] if before.get(name) == own else saved_like(self.read.get(name, b""), own)
            for name, own in files.items()
        }
        kept = {name: own for name, own in self.read.items() if name.startswith(f"{BUNDLES}/")}
        return {**kept, **spelt, **self.new.record()}

    @cached_property
    def _own_skills(self) -> list[Skill]:
        """The current versions of the skills that the project wrote itself."""
        shipped = {ref.partition("@")[0] for ref in hashes_in(self.base)}
        declared = declared_skills(self.project, all_skills(self.project))
        return [one.frozen for one in declared if one.frozen and one.source.name not in shipped]
