"""Confirming what a period's returns rest on: its definitions, and the institution's own declarations."""

from collections.abc import Collection

from bythebook.app.actors import Actor, Duty
from bythebook.core import Period, Refused, digest
from bythebook.filing.confirmations import Unconfirmed
from bythebook.filing.rules_in_force import Rules
from bythebook.harness.events import Rejected
from bythebook.harness.journal import words
from bythebook.harness.logbook import Logbook


def waiting(actor: Actor, entity: str | None, period: Period, only: Collection[str] = ()) -> Unconfirmed:
    """What nobody has confirmed. A person is shown the items all of whose forms their roles cover."""
    found = _every(actor, entity, period, only)
    return found if actor.is_scheduler else found.only(actor.reader.sees)


def confirm(actor: Actor, entity: str | None, period: Period, shown: str, only: Collection[str] = ()) -> None:
    """`shown` is the digest, or its start, of the items that they read: all that wait, or `only` those."""
    name, every = actor.acting(Duty.APPROVE), _every(actor, entity, period, only)
    theirs = every.only(actor.reader.sees)
    if every.items and (not theirs.items or every.digest.startswith(shown)):
        actor.require_forms((form for item in every.items for form in item.forms), "confirm")
    theirs.confirm(name, shown)


def confirm_ticked(actor: Actor, entity: str | None, period: Period, fingerprints: Collection[str]) -> None:
    """A fingerprint stands for the very words that were shown."""
    actor.acting(Duty.APPROVE)
    if not fingerprints:
        raise Refused("Tick what you confirm.")
    confirm(actor, entity, period, digest(sorted(set(fingerprints))), fingerprints)


def decline(actor: Actor, entity: str | None, period: Period, comment: str) -> str:
    """Returns their name."""
    name, every = actor.acting(Duty.APPROVE), _every(actor, entity, period)
    if not every.only(actor.reader.sees).items:
        actor.require_forms((form for item in every.items for form in item.forms), "confirm")
    text = words(comment, required=False)
    Logbook.CONFIRMATIONS.append(actor.project.store, name, Rejected(digest=every.digest, comment=text))
    return name


def _every(actor: Actor, entity: str | None, period: Period, only: Collection[str] = ()) -> Unconfirmed:
    found = Unconfirmed.of(Rules(actor.project, actor.project.entity(entity), period))
    return found.chosen(only) if only else found
