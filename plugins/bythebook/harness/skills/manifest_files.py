"""Writes new versions into the manifests that people keep in rulebook/skills."""

from collections.abc import Mapping
from pathlib import Path

from bythebook.harness.skills.declarations import manifests_by_file
from bythebook.harness.skills.skill import SkillManifest
from bythebook.rulebook import editing


def rewritten(root: Path, successors: Mapping[str, SkillManifest]) -> dict[str, str]:
    """Returns the new text of each file that changes. `successors` are given by the refs that they replace."""
    files: dict[str, str] = {}
    for name, manifests in manifests_by_file(root).items():
        for index, old in enumerate(manifests):
            if (new := successors.get(old.ref, old)) != old:
                files[name] = _with_successor(files.get(name) or (root / name).read_bytes().decode(), index, old, new)
    return files


def _with_successor(text: str, index: int, old: SkillManifest, new: SkillManifest) -> str:
    """The new manifest lists any further definitions first, and then the old ones in their order."""
    text = editing.with_scalar(text, (index, "version"), new.version)
    if new.in_force != old.in_force:
        text = editing.with_scalar(text, (index, "in_force", "from"), str(new.in_force.start))
    added = len(new.definitions) - len(old.definitions)
    for position, (was, now) in enumerate(zip(old.definitions, new.definitions[added:], strict=True)):
        if now != was:
            text = editing.with_scalar(text, (index, "definitions", position), now)
    for ref in reversed(new.definitions[:added]):
        text = editing.with_first_item(text, (index, "definitions"), ref)
    return text
