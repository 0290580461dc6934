"""Merges three YAML texts entry by entry, so that edits to neighbouring lines do not conflict."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import yaml

from bythebook.rulebook.packs.line_merge import conflict, has_conflict, merge_lines, with_markers_at_margin
from bythebook.rulebook.packs.yaml_text import YamlCollection, YamlEntry, in_brackets, without_aliases

T = TypeVar("T")
Keys = tuple[str, ...]
Entries = Mapping[str, YamlEntry]

_IDENTITIES = (
    ("id", "version"),
    ("name",),
    ("name", "in_force"),
    ("form", "rows", "columns"),
    ("reason",),
    ("from",),
    ("v",),
)
"""A list's items are known by the first of these that tells them all apart, or else by their whole values."""


class YamlMerge:
    """`base` is the pack as the project took it, `ours` is the project, and `theirs` is the pack now."""

    def document(self, base: str, ours: str, theirs: str) -> str:
        """If one side's alias has lost its anchor to the other's edit, the aliases are written out."""
        sides = [text if text.endswith("\n") else f"{text}\n" for text in (base, ours, theirs)]
        for spelt in (str, without_aliases):
            with suppress(yaml.YAMLError):
                merged = self._document(*map(spelt, sides))
                if not has_conflict(merged):
                    yaml.compose(merged, yaml.CBaseLoader)
                return with_markers_at_margin(merged)
        return self.by_lines(*sides)

    def by_lines(self, base: str, ours: str, theirs: str) -> str:
        return merge_lines(base, ours, theirs)

    def _document(self, base: str, ours: str, theirs: str) -> str:
        was, own, new = map(YamlCollection.of, (base, ours, theirs))
        if not (was and own and new) or (entries := self.collection((), was, own, new)) is None:
            return self.by_lines(base, ours, theirs)
        return ("".join(entries) or ("{}\n" if own.is_mapping else "[]\n")) + _comments(was.below, own.below, new.below)

    def collection(
        self, at: Keys, base: YamlCollection, ours: YamlCollection, theirs: YamlCollection
    ) -> list[str] | None:
        """Returns the text of each merged entry, or None if the entries cannot be paired."""
        if not base.is_mapping == ours.is_mapping == theirs.is_mapping or not (paired := _paired(base, ours, theirs)):
            return None
        was, own, new = paired
        if not ours.is_mapping and self.is_replaced_twice(was, own, new):
            return None
        ordered = _ordered(list(was), list(own), list(new))
        if ordered is None and not ours.is_mapping:
            return None
        ordered = ordered or list({**own, **new})
        merged = (self.entry((*at, key), was.get(key), own.get(key), new.get(key)) for key in ordered)
        return [text for text in merged if text]

    def is_replaced_twice(self, base: Entries, ours: Entries, theirs: Entries) -> bool:
        """If both sides have put something else in one item's place, taking both would give what neither meant."""
        added_by_us, added_by_them = ours.keys() - base.keys(), theirs.keys() - base.keys()
        return bool(base.keys() - ours.keys() - theirs.keys()) and added_by_us != added_by_them

    def entry(self, at: Keys, base: YamlEntry | None, ours: YamlEntry | None, theirs: YamlEntry | None) -> str:
        if theirs in (base, ours):
            return _text(ours)
        if ours == base:
            return _text(theirs)
        if base and ours and theirs:
            return self.changed_by_both(at, base, ours, theirs)
        if ours and theirs:
            return ours.text if ours.value == theirs.value else self.clash(at, base, ours, theirs)
        left = ours or theirs
        assert base
        assert left
        return "" if _unconfirmed(left.value) == _unconfirmed(base.value) else self.clash(at, base, ours, theirs)

    def clash(self, at: Keys, base: YamlEntry | None, ours: YamlEntry | None, theirs: YamlEntry | None) -> str:
        return (merge_lines if base and ours and theirs else conflict)(_text(base), _text(ours), _text(theirs))

    def changed_by_both(self, at: Keys, base: YamlEntry, ours: YamlEntry, theirs: YamlEntry) -> str:
        was, own, new = base.opened(), ours.opened(), theirs.opened()
        merged = replace(
            own,
            above=_comments(was.above, own.above, new.above),
            opening=_changed(was.opening, own.opening, new.opening),
            remark=_changed(was.remark, own.remark, new.remark),
        )
        inside = [
            YamlCollection.of(one.body) if _is_collection(side) else None
            for one, side in ((was, base), (own, ours), (new, theirs))
        ]
        before, here, now = inside
        if before and here and now and (entries := self.collection(at, before, here, now)) is not None:
            if not entries or (here.is_flow and now.is_flow and not any(map(has_conflict, entries))):
                is_ours = entries == [entry.text for entry in here.entries] and here.is_flow
                body = own.body if is_ours else in_brackets(entries, is_mapping=here.is_mapping)
                return replace(merged, body=body, indent=None).text
            return replace(merged, body="".join(entries), indent=2 if own.indent is None else own.indent).text
        if theirs.value in (base.value, ours.value):
            return merged.text
        if ours.value == base.value:
            return replace(merged, body=new.body, indent=new.indent).text
        return self.clash(at, base, ours, theirs)


def _is_collection(entry: YamlEntry) -> bool:
    return isinstance(entry.value, dict | list)


def _paired(*sides: YamlCollection) -> list[Entries] | None:
    """Each side's entries, by what they are known by."""
    if sides[0].is_mapping:
        ways = [[[str(entry.key) for entry in side.entries] for side in sides]]
    else:
        values = [[entry.value for entry in side.entries] for side in sides]
        used = {key for side in values for value in side if isinstance(value, dict) for key in value}
        ways = [[list(_names(side, keys)) for side in values] for keys in _IDENTITIES if keys[0] in used]
        ways.append([list(_names(side, ())) for side in values])
    for names in ways:
        if all(len(set(own)) == len(own) for own in names):
            return [dict(zip(own, side.entries, strict=True)) for own, side in zip(names, sides, strict=True)]
    return None


def _names(items: Sequence[Any], keys: Keys) -> Iterator[str]:
    """An item that lacks the first key, as a form's heading has no id, is known by its value and its turn."""
    for index, item in enumerate(items):
        has_keys = bool(keys) and isinstance(item, dict) and keys[0] in item
        known_by = [item.get(key) for key in keys] if has_keys else [item, items[:index].count(item)]
        yield json.dumps(known_by, ensure_ascii=False, sort_keys=True)


def _ordered(base: Sequence[str], ours: Sequence[str], theirs: Sequence[str]) -> list[str] | None:
    """The order of whichever side has changed it, with the other's new entries after those that they follow there."""
    was, own, new = (
        [key for key in side if key in base and key in ours and key in theirs] for side in (base, ours, theirs)
    )
    if was != own != new != was:
        return None
    ordered, others = (list(theirs), ours) if was == own != new else (list(ours), theirs)
    place = 0
    for key in others:
        if key not in ordered:
            ordered.insert(place, key)
        place = ordered.index(key) + 1
    return ordered


def _unconfirmed(value: Any) -> Any:
    """Confirming a definition or a declaration is no edit to it."""
    return {key: one for key, one in value.items() if key != "confirmed"} if isinstance(value, dict) else value


def _changed(base: T, ours: T, theirs: T) -> T:
    return theirs if ours == base else ours


def _comments(base: str, ours: str, theirs: str) -> str:
    merged = merge_lines(base, ours, theirs)
    return ours if has_conflict(merged) else merged


def _text(entry: YamlEntry | None) -> str:
    return entry.text if entry else ""
