"""Retiring forms, from a period on."""

from collections.abc import Sequence

from bythebook.app.actors import Actor, Duty
from bythebook.core import Period
from bythebook.filing.changes import retiring
from bythebook.filing.changes.retiring import Retired as Retired
from bythebook.harness.journal import words
from bythebook.harness.logbook import refusals_journalled


def retire(actor: Actor, forms: Sequence[str], period: Period, reason: str) -> Retired:
    """In production this is only the first of two people. The second confirms it."""
    name = actor.acting(Duty.PREPARE)
    actor.require_forms(forms, "rulebook retire")
    with refusals_journalled(actor.project, name, "rulebook retire"):
        return retiring.retire(actor.project, forms, period, " ".join(words(reason).split()), name)
