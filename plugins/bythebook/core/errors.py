"""The errors that are not bugs."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from bythebook.core.messages import TranslatedError, as_text, clauses, tr, tr_as
from bythebook.core.record import Text


class Refused(TranslatedError):
    """The product will not do what was asked. The message says why, and what to try."""


class Forbidden(Refused):
    """The person's roles do not cover the act."""


class Unavailable(TranslatedError):
    """A database, a cluster or a place for files cannot be reached. The same act may be tried again.

    It decides nothing, and so is no `Refused`: code that records a refusal, or does without, must let it through.
    """


class Misconfigured(Unavailable):
    """A password, a right, a bucket or a driver is wrong or missing, so a retry is of no use until it is mended."""


class Invalid(TranslatedError, ValueError):
    """A parser or a validator does not accept a value. Its caller knows the place, and refuses."""


def refusal_text(refusal: Refused | Unavailable) -> str:
    """A refusal for a terminal or a task's log: the English, and beneath it the Chinese."""
    return "\n".join(dict.fromkeys([refusal.text.en, refusal.text.zh]))


def describe(error: ValidationError) -> Text:
    """A validation error in one line, each problem with its place."""
    problems = []
    for problem in error.errors()[:8]:
        place = ".".join(str(part) for part in problem["loc"])
        said = _problem(problem)
        problems.append(tr("{place}: {problem}", place=place, problem=said) if place else said)
    return clauses(problems)


def _problem(problem: Mapping[str, Any]) -> Text:
    """Pydantic words its own problems in English. The commonest have a translation, and the rest an introduction."""
    match problem["type"]:
        case "value_error":
            return as_text(problem["ctx"]["error"])
        case "missing":
            return tr("Field required")
        case "extra_forbidden":
            return tr("Extra inputs are not permitted")
        case "enum" | "literal_error":
            return tr("Input should be {choices}", choices=problem["ctx"]["expected"])
        case _:
            return tr_as("a value that pydantic refuses", "{reason}", reason=problem["msg"])
