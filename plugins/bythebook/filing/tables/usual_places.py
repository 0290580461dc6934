"""Where an entity's tables usually arrive. Periods that end on one day share their delivery."""

import os
from collections.abc import Sequence
from pathlib import Path

from bythebook.core import Frequency, Period, Refused
from bythebook.intake.files.listing import is_listed, listing, some
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.project import Project
from bythebook.store.places import FilePlace, OwnFolder, is_url

_SHARING = (Frequency.MONTH, Frequency.QUARTER, Frequency.HALF, Frequency.YEAR)


def usual_places(entity: Entity, period: Period, *, spans_period: bool = False) -> list[str]:
    """The entity's `data` for the period, and then for each month, quarter, half or year that ends with it.

    Balances are those of the last day. Tables that must span the period cannot be taken from a shorter one.
    """
    ending = (one for one in map(period.containing_end, _SHARING) if one.end == period.end)
    sharing = [period, *(one for one in ending if not spans_period or one.start <= period.start)]
    return list(dict.fromkeys((entity.data or "").replace("{period}", str(one)) for one in sharing))


def delivered_place(project: Project, period: Period, places: Sequence[str]) -> str:
    """The first of the period's usual places that holds anything, or else its own."""
    if len(places) == 1:
        return places[0]
    # A week's or ten days' own delivery comes before the month's books are closed, so the two may well differ.
    if period.frequency not in _SHARING and holds_anything(project, places[0]):
        return places[0]
    first, *others = [place for place in places if holds_anything(project, place)] or places[:1]
    for other in others:
        if differing := _differing(_folder(project, first), _folder(project, other)):
            raise Refused(
                "{first} and {other} both hold the delivery of {day}, and they differ in {files}. Move the wrong one "
                "away, or say which files to read.",
                first=first,
                other=other,
                day=period.end,
                files=some(differing),
            )
    return first


def _folder(project: Project, place: str) -> FilePlace:
    return project.place(place) if is_url(place) else OwnFolder.at(Path(os.path.realpath(project.root / place)))


def holds_anything(project: Project, place: str) -> bool:
    """What cannot be listed counts, so that the run says what is wrong with it."""
    try:
        return any(is_listed(name) for name, _ in _folder(project, place).children())
    except OSError:
        return True


def _differing(one: FilePlace, other: FilePlace) -> list[str]:
    if one.url == other.url:
        return []
    try:
        ours, theirs = listing(one), listing(other)
    except OSError as error:
        raise Refused("{file} cannot be read: {why}.", file=error.filename, why=error.strerror) from None
    names = (name for name, file in sorted((ours | theirs).items()) if not file.is_slight(name))
    return [
        name
        for name in names
        if name not in ours.keys() & theirs.keys()
        or ours[name].size != theirs[name].size
        or ours[name].seen().sha256 != theirs[name].seen().sha256
    ]
