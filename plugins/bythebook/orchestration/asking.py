"""The words of a request for a person's answer, which both the task and the workbench read."""

from enum import StrEnum

from bythebook.core import Period, tr, tr_as

SHOWN = 16
"""How much of a digest is shown, and signed."""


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


def options(digest: str) -> list[str]:
    """The digest is part of the option, so an answer itself says what was shown."""
    return [f"{Choice.YES} {digest[:SHOWN]}", Choice.NO.value, Choice.LOOK_AGAIN.value]


def chosen(option: str) -> tuple[Choice, str]:
    """The choice that an option stands for, and the digest that it showed."""
    choice = next(choice for choice in Choice if option.startswith(choice))
    return choice, option.removeprefix(choice).strip()
