"""An entity that is `part_of` a head office: what it takes from that one's settings, and what it may not say."""

from collections.abc import Sequence
from typing import Any

from bythebook.core import Invalid, listed
from bythebook.rulebook.entities import Entity

_TAKEN_UNLESS_GIVEN = ("timezone", "data", "forms", "signoff")
_ALWAYS_TAKEN = ("regime", "year_end")


def with_scopes(written: Any, branch_scope: str | None) -> Any:
    """Gives each branch that names no scope that of a branch or, where there is none, its head office's."""
    if not isinstance(written, list | tuple):
        return written
    by_id = {str(one.get("id")): one for one in written if isinstance(one, dict)}

    def scoped(one: Any) -> Any:
        if not isinstance(one, dict) or "part_of" not in one or "scope" in one:
            return one
        head = by_id.get(str(one["part_of"]))
        if head is None:
            raise _no_head_office(one.get("id"), one["part_of"])
        if branch_scope:
            return {"scope": branch_scope} | one
        return {name: head[name] for name in ("scope", "also") if name in head} | one

    return [scoped(one) for one in written]


def with_head_offices(entities: Sequence[Entity]) -> tuple[Entity, ...]:
    by_id = {entity.id: entity for entity in entities}
    owners: dict[tuple[str, str], str] = {}
    for entity in entities:
        if entity.parts:
            raise Invalid("{entity} lists `parts`. Give each of them `part_of` instead", entity=entity.id)
        if entity.part_of is None:
            continue
        if entity.part_of not in by_id:
            raise _no_head_office(entity.id, entity.part_of)
        _require_part(entity, by_id[entity.part_of])
        for code in entity.branches:
            if (other := owners.setdefault((entity.part_of, code), entity.id)) != entity.id:
                about = {"code": code, "first": other, "second": entity.id}
                raise Invalid("the branch {code} is in both {first} and {second}, so it would count twice", **about)
    return tuple(
        _inheriting(one, by_id[one.part_of]) if one.part_of else _with_parts(one, entities) for one in entities
    )


def _with_parts(head: Entity, entities: Sequence[Entity]) -> Entity:
    """A run's plan records them, so that no edit of the settings alone can spare it the tie."""
    parts = {one.id: one.branches for one in entities if one.part_of == head.id}
    return head.model_copy(update={"parts": parts}) if parts else head


def _no_head_office(entity: object, head: object) -> Invalid:
    return Invalid("{entity} is part of {head}, which is no entity", entity=entity, head=head)


def _require_part(branch: Entity, head: Entity) -> None:
    named = {"entity": branch.id, "head": head.id}
    if head.part_of:
        raise Invalid("{entity} is part of {head}, which is itself a branch. Name the head office", **named)
    if not branch.branches:
        raise Invalid("{entity} is part of {head}, so give the codes of its rows under `branches`", **named)
    if head.branches and (outside := sorted(set(branch.branches) - set(head.branches))):
        raise Invalid("{entity} has the branches {codes}, which {head} has not", codes=listed(outside), **named)
    if own := [name for name in _ALWAYS_TAKEN if name in branch.model_fields_set]:
        raise Invalid("{entity} takes its `{name}` from {head}, and cannot give its own", name=own[0], **named)


def _inheriting(branch: Entity, head: Entity) -> Entity:
    """The head office's declarations hold for its branches, under the one confirmation. A branch may add its own."""
    names = {*_TAKEN_UNLESS_GIVEN, *_ALWAYS_TAKEN} - branch.model_fields_set
    taken = {name: getattr(head, name) for name in names & head.model_fields_set}
    if "signoff" in branch.model_fields_set:
        taken["signoff"] = head.signoff | branch.signoff
    for kind in ("nil", "absent"):
        inherited = (one.model_copy(update={"declared_by": head.id}) for one in getattr(head, kind))
        taken[kind] = (*inherited, *getattr(branch, kind))
    return branch.model_copy(update=taken)
