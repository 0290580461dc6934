"""The skills that a project has frozen. Nothing adds to it at run time."""

import json
from collections.abc import Container, Iterable
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Literal

from pydantic import Field

from bythebook.core import Period, Record, Refused, Sha256, canonical, digest, sha256, tr
from bythebook.harness.skills.skill import Action, Allow, Bundle, Skill, SkillManifest
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import Dates
from bythebook.rulebook.packs.release import require_finished
from bythebook.store.files import Files

LOCK = "rulebook/skills.lock"
BUNDLES = "rulebook/bundles"


class Lock(Record):
    format: Literal["1"] = "1"
    skills: dict[str, Sha256] = Field(default_factory=dict)
    received: tuple[str, ...] = ()
    """These came in a parcel, so the project need not hold their files."""

    @classmethod
    def load(cls, root: Path) -> "Lock":
        return documents.load(root, LOCK, cls) if (root / LOCK).exists() else cls()


def python_skill(name: str, version: str, kind: str, *actions: Action) -> Skill:
    always, subject, allow = Dates.model_validate({"from": date.min}), name.replace(".", "_"), Allow(actions=actions)
    manifest = SkillManifest(name=name, version=version, kind=kind, subject=subject, in_force=always, allow=allow)
    # Hashed by name and version alone, so that a later release's record layout cannot change a digest.
    return Skill(digest(manifest.ref), Bundle(manifest=manifest))


class Registry:
    def __init__(self, root: Path, python_skills: Iterable[Skill] = ()) -> None:
        require_finished(root)
        self._root = root
        self._contents: dict[str, bytes] = {}
        self.skills = {skill.ref: skill for skill in python_skills}
        for ref, name in Lock.load(root).skills.items():
            if ref in self.skills:
                raise Refused("{ref} is the name of a skill that comes with bythebook. Choose another.", ref=ref)
            self.skills[ref] = self._read(ref, name)

    def in_force(self, kind: str, period: Period, among: Container[str] | None = None) -> dict[str, Skill]:
        """Returns, by subject, the highest version that has begun by the period's end, unless it has also ended.

        `among` holds the hashes of the bundles that may be chosen, where that is not all of them.
        """
        newest: dict[str, Skill] = {}
        of_kind = (skill for skill in self.skills.values() if skill.manifest.kind == kind)
        for skill in sorted(of_kind, key=lambda skill: skill.manifest.order):
            may_be_chosen = among is None or skill.hash in among or skill.is_built_in
            if may_be_chosen and skill.manifest.in_force.start <= period.end:
                newest[skill.manifest.name] = skill
        chosen: dict[str, Skill] = {}
        for skill in newest.values():
            subject = skill.manifest.subject
            if skill.manifest.in_force.covers(period) and chosen.setdefault(subject, skill) is not skill:
                raise Refused(
                    "Both {skills} are in force for {subject} in {period}.",
                    skills=tr("{one} and {other}", one=chosen[subject].ref, other=skill.ref),
                    subject=subject,
                    period=period,
                )
        return chosen

    def named(self, ref: str) -> Skill:
        if ref.strip() not in self.skills:
            raise Refused("{ref} is not a frozen skill. Write name@version, as `bythebook skills list` does.", ref=ref)
        return self.skills[ref.strip()]

    def copy(self, skill: Skill, files: Files) -> None:
        """Puts a bundle in the store, from where the run executes it."""
        if skill.hash in self._contents:
            files.put_bytes(self._contents[skill.hash])

    def _read(self, ref: str, name: str) -> Skill:
        path = f"{BUNDLES}/{name}.json"
        bundle, content = _verified(documents.read_text(self._root, path), name)
        if bundle is None or bundle.manifest.ref != ref:
            raise Refused(
                "{path} is not the bundle that was frozen as {ref}. Restore it from version control.",
                path=path,
                ref=ref,
            )
        self._contents[name] = content
        return Skill(name, bundle)


@lru_cache(maxsize=512)
def _verified(text: str, name: str) -> tuple[Bundle | None, bytes]:
    """The bundle and its canonical bytes, if the text is one with that hash."""
    try:
        content = canonical(parsed := json.loads(text))
        return Bundle.model_validate(parsed) if sha256(content) == name else None, content
    except (ValueError, TypeError):
        return None, b""
