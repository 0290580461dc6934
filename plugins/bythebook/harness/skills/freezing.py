"""Freezes declared skills into bundles. A version, once frozen, always means the same bundle."""

import json
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import yaml

from bythebook.core import Refused, listed
from bythebook.harness.skills.kinds import FreezeContext, all_skills, skill_kinds
from bythebook.harness.skills.registry import BUNDLES, LOCK, Lock, Registry, load_manifests
from bythebook.harness.skills.skill import Bundle, Skill, SkillManifest
from bythebook.rulebook.definitions import Definitions
from bythebook.rulebook.project import Project, Settings


def freeze(project: Project, *, replace: bool = False) -> list[Skill]:
    """Freezes each declared skill that needs it: all of them, or none. `replace` is for work on a draft."""
    if replace and not project.is_test:
        raise Refused("Only a test project may replace a frozen version. Raise the skill's version.")
    registry, manifests = all_skills(project), load_manifests(project.root)
    for manifest in manifests:
        if manifest.ref in registry.skills and registry.skills[manifest.ref].is_built_in:
            raise Refused("{ref} is the name of a skill that comes with bythebook. Choose another.", ref=manifest.ref)
    definitions = Definitions.load(project.root)
    stale = [manifest for manifest in manifests if _is_stale(manifest, registry, definitions)]
    edited = [manifest.ref for manifest in stale if manifest.ref in registry.skills]
    if edited and not replace:
        raise Refused("Edited since they were frozen: {edited}. Raise their versions.", edited=listed(edited))
    return register(project.root, make_bundles(project.root, project.settings, stale)) if stale else []


def make_bundles(root: Path, settings: Settings, manifests: Sequence[SkillManifest]) -> list[Bundle]:
    """Freezes the skills from the files under `root`, with every check, and writes nothing there."""
    definitions = Definitions.load(root)
    with tempfile.TemporaryDirectory() as scratch:
        context = FreezeContext(root, settings, Path(scratch))
        return [_bundle(context, manifest, definitions) for manifest in manifests]


def register(root: Path, bundles: Sequence[Bundle]) -> list[Skill]:
    """Writes the bundles, and then the lock that names them."""
    before, skills = Lock.load(root).skills, [Skill.of(bundle) for bundle in bundles]
    (root / BUNDLES).mkdir(parents=True, exist_ok=True)
    for skill in skills:
        text = json.dumps(skill.bundle.model_dump(mode="json"), ensure_ascii=False, indent=1, sort_keys=True)
        (root / BUNDLES / f"{skill.hash}.json").write_text(text + "\n", "utf-8")
    after = before | {skill.ref: skill.hash for skill in skills}
    pending = root / f"{LOCK}.new"
    lock = yaml.safe_dump({"format": 1, "skills": after})
    pending.write_text(f"# Written by `bythebook skills freeze`.\n{lock}", "utf-8")
    pending.replace(root / LOCK)
    for replaced in set(before.values()) - set(after.values()):
        (root / BUNDLES / f"{replaced}.json").unlink()
    return skills


def require_bound(manifest: SkillManifest, definition_ids: Collection[str]) -> None:
    if missing := sorted(set(definition_ids) - {ref.partition("@")[0] for ref in manifest.definitions}):
        raise Refused("it rests on definitions that it does not bind: {missing}.", missing=listed(missing))


def _is_stale(manifest: SkillManifest, registry: Registry, definitions: Definitions) -> bool:
    skill = registry.skills.get(manifest.ref)
    with _naming_the_skill(manifest):
        fingerprints = _fingerprints(manifest, definitions)
    return skill is None or any(registry.edits(skill, manifest)) or fingerprints != skill.bundle.definitions


def _bundle(context: FreezeContext, manifest: SkillManifest, definitions: Definitions) -> Bundle:
    kinds, allow = skill_kinds(), manifest.allow
    with _naming_the_skill(manifest):
        kind = kinds.get(manifest.kind)
        if kind is None or kind.freeze is None:
            declarable = [name for name, other in kinds.items() if other.freeze]
            raise Refused("its kind must be one of: {kinds}.", kinds=listed(declarable))
        if missing := sorted(kind.contract.actions - set(allow.actions)):
            raise Refused("its allow-list lacks the actions {missing}.", missing=listed(missing))
        if unlisted := sorted(set(manifest.lookups) - set(allow.tables)):
            raise Refused("it looks up {tables}, which its allow-list lacks.", tables=listed(unlisted))
        return kind.freeze(context, manifest).model_copy(update={"definitions": _fingerprints(manifest, definitions)})


def _fingerprints(manifest: SkillManifest, definitions: Definitions) -> dict[str, str]:
    if unknown := [ref for ref in manifest.definitions if ref not in definitions.by_ref]:
        raise Refused("it binds {unknown}, which the rulebook lacks. Write id@version.", unknown=listed(unknown))
    bound = [definitions.by_ref[ref] for ref in manifest.definitions]
    require_bound(manifest, [id_ for definition in bound for id_ in definition.uses])
    return {definition.ref: definition.fingerprint for definition in bound}


@contextmanager
def _naming_the_skill(manifest: SkillManifest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused("{skill} cannot be frozen: {refusal}", skill=manifest.ref, refusal=refusal) from None
