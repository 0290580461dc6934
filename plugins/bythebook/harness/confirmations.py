"""People's confirmations of definitions, declarations and layouts. Each holds for just the words that they were shown.

In production only the logbook counts, since anybody who can edit a file can type a name into it.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TypeVar

from bythebook.core import Period, digest, folded
from bythebook.harness.events import Confirmed
from bythebook.harness.identity import is_proved
from bythebook.harness.logbook import Logbook
from bythebook.rulebook.definitions import Confirmation, Definition, Definitions, is_confirmed
from bythebook.rulebook.entities import Absent, Entity, Nil
from bythebook.rulebook.forms import Form
from bythebook.rulebook.layouts import layout_fingerprint, layout_years
from bythebook.rulebook.parameters import Parameter, Parameters
from bythebook.rulebook.project import Project

C = TypeVar("C", Definition, Nil, Absent)


def confirm(project: Project, actor: str, shown: str, items: Iterable[tuple[str, str]]) -> None:
    """Each item is a name and its fingerprint. `shown` is the digest of them all."""
    Logbook.CONFIRMATIONS.append(project.store, actor, Confirmed(digest=shown, fingerprints=dict(items)))


def nil_fingerprint(entity: Entity, nil: Nil) -> str:
    return digest([nil.declared_by or entity.id, nil.form, nil.places, nil.reason.zh, nil.reason.en])


def absent_fingerprint(entity: Entity, absent: Absent) -> str:
    if absent.retired_from:
        return _retirement_fingerprint(absent)
    kind = "left out" if absent.left_out else "absent"
    periods = sorted(map(str, absent.periods))
    whose = absent.declared_by or entity.id
    return digest([kind, whose, sorted(absent.forms), absent.reason.zh, absent.reason.en, *periods])


def confirmed_definitions(project: Project) -> Definitions:
    given, own = _given(project), Definitions.load(project.root)
    current, superseded = (
        [_as_confirmed(project, one, given.get(one.fingerprint)) for one in group.values()]
        for group in (own.by_ref, own.superseded)
    )
    return Definitions(current, superseded)


def confirmed_entity(project: Project, entity: Entity) -> Entity:
    given = _given(project)
    nil = (_as_confirmed(project, one, given.get(nil_fingerprint(entity, one))) for one in entity.nil)
    absent = (
        _as_confirmed(
            project, one, _seconded(project, one) if one.retired_from else given.get(absent_fingerprint(entity, one))
        )
        for one in entity.absent
    )
    return entity.model_copy(update={"nil": tuple(nil), "absent": tuple(absent)})


def propose_retirement(project: Project, actor: str, retirement: Absent) -> None:
    """Records the first of its two people. The second must confirm it, which takes the duty to approve."""
    if not people_behind(project, retirement):
        fingerprint = _retirement_fingerprint(retirement)
        confirm(project, actor, digest([fingerprint]), [(f"retired {', '.join(retirement.forms)}", fingerprint)])


def people_behind(project: Project, retirement: Absent) -> list[Confirmation]:
    """Each person who has proposed or confirmed it, once, and the first first."""
    fingerprint, people = _retirement_fingerprint(retirement), dict[str, Confirmation]()
    for event in _counted(project):
        if fingerprint in event.fingerprints.values():
            people.setdefault(folded(event.actor), Confirmation(by=event.actor, on=event.at.date()))
    return list(people.values())


def is_in_effect(project: Project, retirement: Absent) -> bool:
    confirmed = _as_confirmed(project, retirement, _seconded(project, retirement)).confirmed
    return is_confirmed(confirmed, accept_shipped=project.is_test)


def unconfirmed_layouts(project: Project, forms: Iterable[Form], year: int) -> Iterator[tuple[Form, int]]:
    """Each form whose layout is of an earlier year and is not confirmed for this one, with its layout's year."""
    if project.is_test:
        return
    years, given = layout_years(project.root), _given(project)
    for form in forms:
        if years.get(form.form, year) < year and layout_fingerprint(form, year) not in given:
            yield form, years[form.form]


def unconfirmed_parameters(project: Project, ids: Collection[str], period: Period) -> list[Parameter]:
    """Those of the parameters whose value for the period nobody has confirmed."""
    if project.is_test or not ids:
        return []
    parameters, given = Parameters.load(project.root), _given(project)
    return [one for one in map(parameters.named, sorted(ids)) if one.fingerprint(period) not in given]


def _as_confirmed(project: Project, one: C, given: Confirmation | None) -> C:
    is_typed = isinstance(one.confirmed, Confirmation)
    written = None if is_typed and not project.is_test else one.confirmed
    return one.model_copy(update={"confirmed": given or written})


def _retirement_fingerprint(retirement: Absent) -> str:
    """It is the whole project's, so one confirmation serves every entity."""
    reason = retirement.reason
    return digest(["retired", sorted(retirement.forms), str(retirement.retired_from), reason.zh, reason.en])


def _seconded(project: Project, retirement: Absent) -> Confirmation | None:
    """No later signature need follow a retirement, since the form may be the only one. So it takes two people here."""
    people, needed = people_behind(project, retirement), 1 if project.is_test else 2
    return people[needed - 1] if len(people) >= needed else None


def _given(project: Project) -> Mapping[str, Confirmation]:
    counted = reversed(_counted(project))
    return {own: Confirmation(by=one.actor, on=one.at.date()) for one in counted for own in one.fingerprints.values()}


def _counted(project: Project) -> list[Confirmed]:
    events = Logbook.CONFIRMATIONS.events(project.store, Confirmed)
    return [event for event in events if project.is_test or is_proved(project.store, event.entry)]
