"""Keeps the definitions that a pack has dropped, since earlier versions of skills still bind them."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import yaml

from bythebook.core import Refused, listed
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import FOLDER, SUPERSEDED, Definition, Definitions

_HEADING = "# Written by `bythebook pack upgrade`. Each holds only for the frozen skills that bind it.\n"


def keep_definitions(root: Path, staged: Path, frozen: Iterable[Skill], own_ids: Collection[str], version: str) -> None:
    """One that has no successor, and that the project's own skills bind, becomes the project's own."""
    before, after = Definitions.load(root), Definitions.load(staged)
    _require_same_meanings(before, after, frozen)
    dropped = [one for ref, one in before.by_ref.items() if ref not in after.by_ref]
    current = {one.id for one in after.by_ref.values()}
    adopted = [one for one in dropped if one.id in own_ids and one.id not in current]
    if adopted:
        _write(staged / FOLDER / f"kept_at_{version}.yaml", "", adopted)
    if superseded := [one for one in dropped if one not in adopted]:
        _write(
            staged / SUPERSEDED, _HEADING, [*documents.load_or(staged, SUPERSEDED, list[Definition], []), *superseded]
        )


def _require_same_meanings(before: Definitions, after: Definitions, frozen: Iterable[Skill]) -> None:
    bound = {pair for skill in frozen for pair in skill.bundle.definitions.items()}
    held = {ref: one.fingerprint for ref, one in (before.superseded | before.by_ref).items()}
    reworded = [
        ref for ref, one in after.by_ref.items() if (ref, held.get(ref)) in bound and held[ref] != one.fingerprint
    ]
    if reworded:
        raise Refused(
            "Your frozen skills bind {refs} in other words. Give the new words a version that neither side has used.",
            refs=listed(reworded),
        )


def _write(path: Path, heading: str, definitions: Sequence[Definition]) -> None:
    written = [one.model_dump(mode="json", by_alias=True, exclude_defaults=True) for one in definitions]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(heading + yaml.safe_dump(written, allow_unicode=True, sort_keys=False, width=120), "utf-8")
