"""Which versions of its definitions a skill must bind, and from which days."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from bythebook.core import Refused, listed
from bythebook.rulebook.definitions import Definition, Definitions


class Binding(NamedTuple):
    start: date
    refs: frozenset[str]


def bindings(rulebook: Definitions, ids: Collection[str], start: date, until: date = date.max) -> list[Binding]:
    """Returns a binding for the first day on which all are in force, and one for each later day that changes it."""
    later = (one.in_force.start for one in rulebook.by_ref.values() if start < one.in_force.start <= until)
    found: list[Binding] = []
    for day in sorted({start, *later}):
        refs = _refs_on(rulebook, ids, day)
        if refs is not None and (not found or found[-1].refs != refs):
            found.append(Binding(day, refs))
    if not found:
        raise Refused("its definitions are never all in force together: {ids}.", ids=listed(sorted(ids)))
    return found


def _refs_on(rulebook: Definitions, ids: Collection[str], day: date) -> frozenset[str] | None:
    """Those definitions, and all that they use. If one has no version on that day, there are none."""
    needed, refs = sorted(ids), set()
    for id_ in needed:
        if (definition := _version_on(rulebook, id_, day)) is None:
            return None
        refs.add(definition.ref)
        needed += [other for other in definition.uses if other not in needed]
    return frozenset(refs)


def _version_on(rulebook: Definitions, id_: str, day: date) -> Definition | None:
    """A draft may stand beside the confirmed version, as it may in a run."""
    dated = [one for one in rulebook.versions(id_) if one.in_force.start <= day <= (one.in_force.until or date.max)]
    chosen = [one for one in dated if one.confirmed] or dated
    if len(chosen) > 1:
        raise Refused(
            "{refs} are in force together on {day}. Give the earlier one an `until`.",
            refs=listed(one.ref for one in chosen),
            day=day,
        )
    return next(iter(chosen), None)
