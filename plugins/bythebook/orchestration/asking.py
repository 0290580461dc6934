"""The words of a request for a person's answer, which both the task and the workbench read."""

from datetime import date, timedelta
from enum import StrEnum
from typing import Any, ClassVar, Self

from bythebook.core import Period, Record, Text, tr, tr_as

SHOWN = 16
"""How much of a digest is shown, and signed."""
PROGRESS = "progress"
"""The key of the XCom that holds a task's `Progress`."""


class Ask(StrEnum):
    """What a task asks for. Airflow shows it in both languages, and the workbench finds the waiting task by it."""

    CONFIRM = str(tr_as("asked by a task", "Confirm"))
    COMPLETE = str(tr("Complete the data"))
    SIGN = str(tr_as("asked by a task", "Sign"))
    SIGN_ALL = str(tr("Sign with the branches"))
    EXPLAIN = str(tr("Explain the queries"))
    PLAN = str(tr_as("asked by a task", "Confirm the plan"))
    REVIEW = str(tr("Review the cases"))
    DECIDE = str(tr("Decide the drafts"))

    def subject(self, entity: str, period: Period) -> str:
        return f"{self}: {entity} {period}"


class Choice(StrEnum):
    YES = str(tr_as("answer to a task", "Yes"))
    NO = str(tr_as("answer to a task", "No"))
    LOOK_AGAIN = str(tr("Look at the record again"))


class Progress(Record):
    """What a task before the opening of a run has found. It leaves this in an XCom, for the workbench to show."""

    ASKED: ClassVar[frozenset[str]] = frozenset({"entity", "period", "forms", "due"})

    entity: str | None = None
    period: Period | None = None
    forms: tuple[str, ...] = ()
    due: date | None = None
    tables: tuple[Text, ...] = ()
    """These have not come, or are still being written."""
    places: tuple[str, ...] = ()
    patience: timedelta | None = None
    problem: Text | None = None

    @classmethod
    def of(cls, request: Record) -> Self:
        return cls.model_validate({name: getattr(request, name) for name in cls.ASKED})

    @property
    def asked(self) -> dict[str, Any]:
        """The request, as a DAG's params."""
        return self.model_dump(mode="json", include=set(self.ASKED))


def options(digest: str) -> list[str]:
    """The digest is part of the option, so an answer itself says what was shown."""
    return [f"{Choice.YES} {digest[:SHOWN]}", Choice.NO.value, Choice.LOOK_AGAIN.value]


def chosen(option: str) -> tuple[Choice, str]:
    """The choice that an option stands for, and the digest that it showed."""
    choice = next(choice for choice in Choice if option.startswith(choice))
    return choice, option.removeprefix(choice).strip()
