"""Forms that nobody files any longer, from some period on."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import Field

from bythebook.core import Record, Text
from bythebook.rulebook.definitions import Confirmed, Day
from bythebook.rulebook.entities import Absent
from bythebook.rulebook.forms import FormId, form_path


class Retirement(Record):
    forms: tuple[FormId, ...] = Field(min_length=1)
    start: Day = Field(alias="from")
    reason: Text
    confirmed: Confirmed = None

    @property
    def absence(self) -> Absent:
        """Each entity holds a retirement as this declaration, so that a run's plan records it."""
        return Absent(forms=self.forms, retired_from=self.start, reason=self.reason, confirmed=self.confirmed)


def retired_and_deleted(root: Path, retirements: Iterable[Retirement]) -> set[str]:
    return {form for one in retirements for form in one.forms if not (root / form_path(form)).exists()}
