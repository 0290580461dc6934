"""Brings a pack's new names and declarations into the settings, which are the institution's own."""

from dataclasses import replace

from bythebook.rulebook.packs.yaml_merge import Entries, Keys, YamlMerge
from bythebook.rulebook.packs.yaml_text import YamlCollection, YamlEntry
from bythebook.rulebook.project import SETTINGS

_OF_THE_PROJECT = ("entities", "names", "scopes", "retired")
_OF_AN_ENTITY = ("nil", "absent", "also")
"""A pack has a say in these alone, and so none in the mode, the roles, the signers or where anything is sent."""


class SettingsMerge(YamlMerge):
    """Where both sides have changed a setting, the project's stays, and `kept` names it."""

    def __init__(self) -> None:
        self.kept: dict[str, None] = {}

    def collection(
        self, at: Keys, base: YamlCollection, ours: YamlCollection, theirs: YamlCollection
    ) -> list[str] | None:
        if at != ("entities",):
            return super().collection(at, base, ours, theirs)
        return [self._entity(base, entity, theirs) for entity in ours.entries]

    def _entity(self, base: YamlCollection, entity: YamlEntry, theirs: YamlCollection) -> str:
        """The pack's first entity is the pattern of each one, except a branch, which takes after its head office."""
        was, new = base.entries[0], theirs.entries[0]
        if "part_of" in entity.value:
            return entity.text
        at = ("entities", str(entity.value["id"]))
        if entity.value["scope"] != was.value["scope"]:
            was, new = _without(was, "also"), _without(new, "also")
        return self.changed_by_both(at, was, entity, new)

    def entry(self, at: Keys, base: YamlEntry | None, ours: YamlEntry | None, theirs: YamlEntry | None) -> str:
        is_of_an_entity = at[0] == "entities" and len(at) == 3
        if at[0] not in _OF_THE_PROJECT or (is_of_an_entity and at[2] not in _OF_AN_ENTITY):
            return ours.text if ours else ""
        if at == ("entities",) and base and ours and theirs:
            return self.changed_by_both(at, base, ours, theirs)
        if ours is None or base is not None or theirs is None or not isinstance(ours.value, dict | list):
            return super().entry(at, base, ours, theirs)
        nothing = YamlEntry(f"{ours.opened().opening} {'{}' if isinstance(ours.value, dict) else '[]'}\n")
        return self.changed_by_both(at, nothing, ours, theirs)

    def by_lines(self, base: str, ours: str, theirs: str) -> str:
        self.kept[SETTINGS] = None
        return ours

    def is_replaced_twice(self, base: Entries, ours: Entries, theirs: Entries) -> bool:
        return False

    def clash(self, at: Keys, base: YamlEntry | None, ours: YamlEntry | None, theirs: YamlEntry | None) -> str:
        self.kept[".".join(at)] = None
        return ours.text if ours else ""


def _without(entity: YamlEntry, key: str) -> YamlEntry:
    opened = entity.opened()
    fields = YamlCollection.of(opened.body)
    body = "".join(field.text for field in fields.entries if field.key != key) if fields else ""
    return YamlEntry(replace(opened, body=body, indent=2).text) if body else entity
