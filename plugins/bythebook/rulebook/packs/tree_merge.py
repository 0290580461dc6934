"""Merges a pack's new release with a project's edits, file by file."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from bythebook.core import Text, listed, tr
from bythebook.rulebook.packs import manifest_merge
from bythebook.rulebook.packs.files import Tree, text_of
from bythebook.rulebook.packs.line_merge import conflict, has_conflict, lines_of, merge_lines
from bythebook.rulebook.packs.manifest import MANIFEST
from bythebook.rulebook.packs.release import SKILLS_LOCK
from bythebook.rulebook.packs.settings_merge import SettingsMerge
from bythebook.rulebook.packs.yaml_merge import YamlMerge
from bythebook.rulebook.project import SETTINGS

_VERSIONED = re.compile(r"(?P<model>\w+)_v(?P<version>[0-9]+)\.sql")
_YAML = (".yaml", ".yml")
_NOT_TEXT = "This file is not UTF-8 text. Put the one that you want in its place.\n"


@dataclass
class MergedTree:
    files: dict[str, bytes] = field(default_factory=dict)
    """The whole project, with markers in the files that conflict."""
    merged: list[str] = field(default_factory=list)
    """Both sides had changed these."""
    notes: list[Text] = field(default_factory=list)


def conflicts_in(files: Tree) -> list[str]:
    return sorted(name for name, content in files.items() if has_conflict(text_of(content) or ""))


def merge_trees(base: Tree, ours: Tree, theirs: Tree, handed_over: Iterable[str], needed: Container[str]) -> MergedTree:
    """The project's own skills hold the `needed` files, so those stay though the pack has dropped them."""
    base, result = _handed_over(base, theirs, handed_over), MergedTree()
    origins = {new: old for new, old in _origins(base, theirs) if new not in ours}
    moved = {old: new for new, old in origins.items() if old not in theirs}
    for name in sorted({*ours, *theirs} - moved.keys() - {SKILLS_LOCK, MANIFEST}):
        origin = origins.get(name, name)
        was, own, new = base.get(origin), ours.get(origin), theirs.get(name)
        if was is not None and new is None and name in needed:
            content = own
            result.notes.append(tr("{name} has left the pack, and stays because a skill of yours holds it.", name=name))
        else:
            content = _file(name, was, own, new, ours, result)
        if content is not None:
            result.files[name] = content
    for old, new_name in moved.items():
        _follow_model(old, new_name, theirs, result)
    result.files[MANIFEST] = theirs[MANIFEST]
    return result


def _file(
    name: str, base: bytes | None, ours: bytes | None, theirs: bytes | None, project: Tree, result: MergedTree
) -> bytes | None:
    if theirs in (base, ours):
        return ours
    if ours == base and name != SETTINGS:
        return theirs
    if ours is None:
        result.notes.append(tr("The pack has changed {name}, which you had deleted. It stays deleted.", name=name))
        return None
    result.merged.append(name)
    was, own, new = (text_of(side or b"") for side in (base, ours, theirs))
    if was is None or own is None or new is None:
        return conflict("", _NOT_TEXT, _NOT_TEXT).encode()
    if base is not None and name.startswith(manifest_merge.FOLDER) and name.endswith(_YAML):
        return manifest_merge.merge(was, own, new, project).encode() or None
    if base is None or theirs is None:
        return conflict(was, own, new).encode()
    return _text(name, was, own, new, result).encode()


def _text(name: str, base: str, ours: str, theirs: str, result: MergedTree) -> str:
    if name != SETTINGS:
        return (YamlMerge().document if name.endswith(_YAML) else merge_lines)(base, ours, theirs)
    settings = SettingsMerge()
    merged = settings.document(base, ours, theirs)
    if settings.kept:
        kept = listed(settings.kept)
        result.notes.append(tr("The pack has changed these settings too, and yours stay: {kept}.", kept=kept))
    return merged


def _handed_over(base: Tree, theirs: Tree, patterns: Iterable[str]) -> Tree:
    """What is taken out of the base counts as the project's own addition, which a merge keeps."""
    files = dict(base)
    for pattern, _, words in (one.partition("#") for one in patterns):
        for name in [name for name in files if fnmatchcase(name, pattern)]:
            if words:
                lines = lines_of(text_of(files[name]) or "")
                files[name] = "".join(line for line in lines if words not in line).encode()
            elif name not in theirs:
                del files[name]
    return files


def _origins(base: Tree, theirs: Tree) -> Iterator[tuple[str, str]]:
    """Pairs each new file with the one that it continues: a model's last version, or itself in another folder."""
    for name in sorted(theirs.keys() - base.keys()):
        earlier = [old for old in base if _identity(old) == _identity(name) and _version(old) <= _version(name)]
        if candidates := [old for old in earlier if _version(name) or old not in theirs]:
            yield name, max(candidates, key=_version)


def _identity(name: str) -> tuple[str, ...]:
    path = PurePosixPath(name)
    versioned = _VERSIONED.fullmatch(path.name)
    return *path.parent.parts[:2], versioned["model"] if versioned else path.name


def _version(name: str) -> int:
    versioned = _VERSIONED.fullmatch(PurePosixPath(name).name)
    return int(versioned["version"]) if versioned else 0


def _follow_model(old: str, new: str, theirs: Tree, result: MergedTree) -> None:
    """Where the pack has replaced a model's version, the project's own refs and manifests go on to the new one."""
    if _version(old) == _version(new):
        return
    model = _identity(old)[-1]
    in_a_ref = rf"""ref\(\s*["']{model}["']\s*,\s*(?:v|version)\s*=\s*["']?"""
    in_a_manifest = rf"\bmodels:\s*(?:\{{[^}}]*?|(?:\w+: *\w+\s+)*)\b{model}: *"
    pinned = re.compile(rf"({in_a_ref}|{in_a_manifest}){_version(old)}\b")
    for name, content in result.files.items():
        text = text_of(content) if content != theirs.get(name) else None
        if text and pinned.search(text):
            result.files[name] = pinned.sub(rf"\g<1>{_version(new)}", text).encode()
            named = {"name": name, "model": model, "version": _version(new)}
            result.notes.append(tr("{name} now reads version {version} of {model}.", **named))
