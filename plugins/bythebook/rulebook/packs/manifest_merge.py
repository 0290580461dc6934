"""Merges a file of skills' manifests, in which a raised version is no edit of its own."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import yaml

from bythebook.rulebook.forms import form_path
from bythebook.rulebook.packs.files import Tree, text_of
from bythebook.rulebook.packs.manifest import order
from bythebook.rulebook.packs.yaml_merge import Keys, YamlMerge
from bythebook.rulebook.packs.yaml_text import YamlCollection, YamlEntry, without_aliases

FOLDER = "rulebook/skills/"

Manifest = Mapping[str, Any]


class _ManifestMerge(YamlMerge):
    def clash(self, at: Keys, base: YamlEntry | None, ours: YamlEntry | None, theirs: YamlEntry | None) -> str:
        if at[1:] == ("version",) and ours and theirs:
            return max(ours, theirs, key=lambda entry: order(entry.value)).text
        return super().clash(at, base, ours, theirs)


def merge(base: str, ours: str, theirs: str, project: Tree) -> str:
    """If the pack has dropped the file, this keeps the manifests that say more than the project's other files imply."""
    if theirs:
        return _ManifestMerge().document(base, ours, theirs)
    own = YamlCollection.of(without_aliases(f"{ours.rstrip()}\n"))
    shipped = {manifest["name"]: manifest for manifest in yaml.load(base, yaml.CBaseLoader) or ()}
    entries = own.entries if own else ()
    alone = {
        name for name, count in Counter(one.value["name"] for one in entries).items() if count == 1
    } & shipped.keys()
    implied = [one for one in entries if one.value["name"] in alone and _is_implied(one.value, shipped, project)]
    return "".join(one.text for one in entries if one not in implied)


def _is_implied(manifest: Manifest, shipped: Mapping[str, Manifest], project: Tree) -> bool:
    """A skill's version and its first day live on in its bundle, and its form names the definitions of its cells."""
    was = shipped[manifest["name"]]
    form = text_of(project.get(form_path(manifest["subject"]), b"")) or ""
    named = set(re.findall(r"definition: *[\"']?([\w.]+)", form))
    return _settings(manifest) == _settings(was) and _definition_ids(manifest) <= _definition_ids(was) | named


def _settings(manifest: Manifest) -> list[Any]:
    classes, until = manifest["allow"].get("data_classes"), manifest["in_force"].get("until")
    return [*map(manifest.get, ("kind", "subject", "models")), classes, until]


def _definition_ids(manifest: Manifest) -> set[str]:
    return {ref.partition("@")[0] for ref in manifest.get("definitions", ())}
