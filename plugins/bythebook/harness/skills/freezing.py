"""Freezes declared skills into bundles. A version, once frozen, always means the same bundle."""

import json
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import yaml

from bythebook.core import Refused, listed
from bythebook.harness.skills.bindings import Binding, bindings
from bythebook.harness.skills.declarations import Declaration, ImpliedSkill
from bythebook.harness.skills.kinds import (
    FreezeContext,
    Needs,
    Progress,
    all_skills,
    declared_skills,
    quiet,
    skill_kinds,
)
from bythebook.harness.skills.registry import BUNDLES, LOCK, Lock, Registry
from bythebook.harness.skills.skill import Bundle, Skill, SkillManifest
from bythebook.rulebook.definitions import Dates, Definitions
from bythebook.rulebook.project import Project, Settings
from bythebook.store.durable import whole, writing


def freeze(project: Project, *, replace: bool = False) -> list[Skill]:
    """Freezes each declared skill that needs it: all of them, or none. `replace` is for work on a draft."""
    if replace and not project.is_test:
        raise Refused("Only a test project may replace a frozen version. Run `bythebook skills bump`.")
    definitions = Definitions.load(project.root)
    stale = [one for one in freezable(project, all_skills(project)) if _is_stale(one, definitions)]
    if (edited := [one.label for one in stale if one.frozen]) and not replace:
        raise Refused(
            "Edited since they were frozen: {edited}. Raise their versions with `bythebook skills bump`.",
            edited=listed(edited),
        )
    with freezing_in(project.root, project.settings) as context:
        manifests = [manifest for one in stale for manifest in manifests_of(context, one, definitions)]
        bundles = bundles_of(context, manifests)
    return register(project.root, bundles) if bundles else []


def freezable(project: Project, registry: Registry) -> list[Declaration]:
    declared = declared_skills(project, registry)
    if taken := [one.label for one in declared if one.frozen and one.frozen.is_built_in]:
        raise Refused("{ref} is the name of a skill that comes with bythebook. Choose another.", ref=taken[0])
    subjects: dict[str, str] = {}
    for one in (one.source for one in declared):
        if subjects.setdefault(one.name, one.subject) != one.subject and isinstance(one, ImpliedSkill):
            named = {"name": one.name, "one": subjects[one.name], "other": one.subject}
            raise Refused("{one} and {other} would both have a skill called {name}. Rename one.", **named)
    return declared


@contextmanager
def freezing_in(root: Path, settings: Settings) -> Iterator[FreezeContext]:
    with tempfile.TemporaryDirectory() as scratch:
        yield FreezeContext(root, settings, Path(scratch))


def make_bundles(root: Path, settings: Settings, manifests: Sequence[SkillManifest]) -> list[Bundle]:
    """Freezes the skills from the files under `root`, with every check, and writes nothing there."""
    with freezing_in(root, settings) as context:
        return bundles_of(context, manifests)


def bundles_of(context: FreezeContext, manifests: Sequence[SkillManifest], progress: Progress = quiet) -> list[Bundle]:
    definitions = Definitions.load(context.root)
    context.manifests.extend(manifests)
    bundles = []
    for number, manifest in enumerate(manifests, 1):
        progress(f"  freezing {manifest.ref} ({number} of {len(manifests)})")
        bundles.append(_bundle(context, manifest, definitions))
    return bundles


def manifests_of(context: FreezeContext, declared: Declaration, definitions: Definitions) -> list[SkillManifest]:
    """A new implied skill gets a version for each binding of its definitions. A frozen one keeps its version."""
    source, frozen = declared.source, declared.frozen
    if isinstance(source, SkillManifest):
        return [source]
    needs = needs_of(context, source)
    with naming_the_skill(declared.label):
        start = max(needs.start, frozen.manifest.in_force.start) if frozen else needs.start
        found = bindings(definitions, needs.definitions, start)
    if frozen:
        return [derived(source, needs, frozen.manifest.version, found[0])]
    return [derived(source, needs, f"1.{minor}.0", binding) for minor, binding in enumerate(found)]


def needs_of(context: FreezeContext, implied: ImpliedSkill) -> Needs:
    implication = skill_kinds()[implied.kind].implication
    assert implication
    if (key := (implied.kind, implied.subject)) not in context.shared:
        with naming_the_skill(implied.name):
            context.shared[key] = implication.needs(context, implied.subject)
    needs: Needs = context.shared[key]
    return needs


def derived(implied: ImpliedSkill, needs: Needs, version: str, binding: Binding) -> SkillManifest:
    return SkillManifest(
        name=implied.name,
        version=version,
        kind=implied.kind,
        subject=implied.subject,
        in_force=Dates.model_validate({"from": binding.start}),
        definitions=tuple(sorted(binding.refs)),
        models=dict(needs.models),
        allow=needs.allow,
        lookups=needs.lookups,
    )


def register(
    root: Path, bundles: Sequence[Bundle], also: Mapping[str, str] | None = None, received: Iterable[str] = ()
) -> list[Skill]:
    """Writes the bundles, the files that are `also` given, and last the lock. If one cannot be written, none is."""
    before, skills = Lock.load(root), [Skill.of(bundle) for bundle in bundles]
    after = before.skills | {skill.ref: skill.hash for skill in skills}
    lock: dict[str, object] = {"format": 1, "skills": after}
    if in_parcels := sorted({*before.received, *received}):
        lock["received"] = in_parcels
    files = {f"{BUNDLES}/{skill.hash}.json": _as_json(skill.bundle) for skill in skills}
    _write_all(
        root, {**files, **(also or {}), LOCK: f"# Written by `bythebook skills freeze`.\n{yaml.safe_dump(lock)}"}
    )
    for replaced in set(before.skills.values()) - set(after.values()):
        (root / BUNDLES / f"{replaced}.json").unlink()
    return skills


def require_bound(manifest: SkillManifest, definition_ids: Collection[str]) -> None:
    if missing := sorted(set(definition_ids) - manifest.definition_ids):
        raise Refused("it rests on definitions that it does not bind: {missing}.", missing=listed(missing))


@contextmanager
def naming_the_skill(name: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused("{skill} cannot be frozen: {refusal}", skill=name, refusal=refusal) from None


def _is_stale(declared: Declaration, definitions: Definitions) -> bool:
    if declared.frozen is None or declared.edits:
        return True
    bound, now = declared.frozen.bundle.definitions, definitions.by_ref
    return any(ref not in now or now[ref].fingerprint != fingerprint for ref, fingerprint in bound.items())


def _bundle(context: FreezeContext, manifest: SkillManifest, definitions: Definitions) -> Bundle:
    kinds, allow = skill_kinds(), manifest.allow
    with naming_the_skill(manifest.ref):
        kind = kinds.get(manifest.kind)
        if kind is None or kind.freeze is None:
            declarable = [name for name, other in kinds.items() if other.freeze]
            raise Refused("its kind must be one of: {kinds}.", kinds=listed(declarable))
        if missing := sorted(kind.contract.actions - set(allow.actions)):
            raise Refused("its allow-list lacks the actions {missing}.", missing=listed(missing))
        if unlisted := sorted(set(manifest.lookups) - set(allow.tables)):
            raise Refused("it looks up {tables}, which its allow-list lacks.", tables=listed(unlisted))
        fingerprints = _fingerprints(manifest, definitions)
        return kind.freeze(context, manifest).model_copy(update={"definitions": fingerprints})


def _fingerprints(manifest: SkillManifest, definitions: Definitions) -> dict[str, str]:
    if unknown := [ref for ref in manifest.definitions if ref not in definitions.by_ref]:
        raise Refused("it binds {unknown}, which the rulebook lacks. Write id@version.", unknown=listed(unknown))
    bound = [definitions.by_ref[ref] for ref in manifest.definitions]
    require_bound(manifest, [id_ for definition in bound for id_ in definition.uses])
    return {definition.ref: definition.fingerprint for definition in bound}


def _as_json(bundle: Bundle) -> str:
    return json.dumps(bundle.model_dump(mode="json"), ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def _write_all(root: Path, files: Mapping[str, str]) -> None:
    """All are written beside their places first. They then take those places, in the order given."""
    with writing(root / "rulebook"), ExitStack() as stack:
        for name, text in reversed(list(files.items())):
            target = (root / name).resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            pending = stack.enter_context(whole(target, is_public=True))
            pending.write_bytes(text.encode())
            if target.exists():
                shutil.copymode(target, pending)
