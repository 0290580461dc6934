"""Which kinds of work a project holds, as far as one person may know."""

from dataclasses import dataclass

from bythebook.app.actors import Actor
from bythebook.casework.sar.screening import is_cleared


@dataclass(frozen=True)
class Rooms:
    returns: bool
    reports: bool
    """Suspicious-activity reports. It is false for somebody who is not cleared for them."""
    cases: bool
    """Batches of cases, and inspections of documents."""


def rooms(actor: Actor) -> Rooms:
    rulebook = actor.project.root / "rulebook"
    return Rooms(
        returns=not actor.is_for_casework,
        reports=(rulebook / "typologies").is_dir() and is_cleared(actor.reader),
        cases=(rulebook / "procedures").is_dir() or (rulebook / "catalogues").is_dir(),
    )
