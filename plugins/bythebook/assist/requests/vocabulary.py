"""The words and patterns of a request. They are as `plainly` writes them."""

from dataclasses import dataclass
from pathlib import Path

from bythebook.core.regime import AnyOf, Vocabulary


@dataclass(frozen=True)
class RequestWords(Vocabulary):
    module = "requests"

    phrase_files: tuple[Path, ...] = (Path(__file__).with_name("words.yaml"),)
    row: str = AnyOf(r"(?:row|line|item) ?({row})(?![.a-z0-9]*[a-z0-9])", r"_?\[({row})\.?\]")
    column: str = AnyOf(r"col(?:umn|\.)? (?!in |of |is |if )({column})")
    """In these two, {row} and {column} stand for an id's pattern, and a group takes the id."""
    form_part: str = AnyOf()
    """This follows a form's code, and its group `part` takes the part's number."""
    row_or_column_marks: str = ""
    opening_brackets: str = r"\[("
    closing_brackets: str = r"\])"
    idle_marks: str = "-+&/~\"'“”‘()`"
    amount_marks: str = "%"
    table_suffixes: tuple[str, ...] = ("",)
    polite: str = AnyOf("can|could|would|will|shall|may|please|pls|mind|possible")
    question: str = AnyOf(r"\?")
    passive: tuple[str, ...] = ()
    depending: tuple[str, ...] = ("depend", "rely")
    definition: tuple[str, ...] = ("definition", "defined", "mean", "meaning")
    period_before: str = AnyOf("(?:previous|prior) [a-z]+$")
    """This names the period before the other one that the request names."""
    from_today: str = AnyOf("last|this|current")
    year: str = AnyOf("year|[0-9]{4}")
