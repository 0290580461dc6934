"""Merges a file of skills' manifests, in which a raised version is no edit of its own."""

from collections import Counter
from typing import Any

import yaml

from bythebook.rulebook.packs.manifest import order
from bythebook.rulebook.packs.yaml_merge import Keys, YamlMerge
from bythebook.rulebook.packs.yaml_text import YamlCollection, YamlEntry, without_aliases

FOLDER = "rulebook/skills/"


class _ManifestMerge(YamlMerge):
    def clash(self, at: Keys, base: YamlEntry | None, ours: YamlEntry | None, theirs: YamlEntry | None) -> str:
        if at[1:] == ("version",) and ours and theirs:
            return max(ours, theirs, key=lambda entry: order(entry.value)).text
        return super().clash(at, base, ours, theirs)


def merge(base: str, ours: str, theirs: str) -> str:
    """If the pack has dropped the file, this keeps the manifests that say more than the other files imply."""
    if theirs:
        return _ManifestMerge().document(base, ours, theirs)
    own = YamlCollection.of(without_aliases(f"{ours.rstrip()}\n"))
    shipped = [_underivable(manifest) for manifest in yaml.load(base, yaml.CBaseLoader)]
    entries = own.entries if own else ()
    names = Counter(entry.value["name"] for entry in entries)
    return "".join(
        one.text for one in entries if _underivable(one.value) not in shipped or names[one.value["name"]] > 1
    )


def _underivable(manifest: dict[str, Any]) -> list[Any]:
    """A skill's version and its first day live on in its bundle."""
    definitions = sorted(ref.partition("@")[0] for ref in manifest.get("definitions", ()))
    classes, until = manifest["allow"].get("data_classes"), manifest["in_force"].get("until")
    return [*map(manifest.get, ("name", "kind", "subject", "models")), definitions, classes, until]
