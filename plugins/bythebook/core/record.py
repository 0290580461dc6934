"""Bases for immutable, validated data."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, StringConstraints

Identifier = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=63)]
Sha256 = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", validate_by_name=True, defer_build=True)


class Stored(Record):
    """A record that outlives the release that wrote it."""

    format: Literal[1] = 1


class Text(Record):
    """Words for people, in both of the product's languages."""

    zh: str
    en: str

    @classmethod
    def same(cls, text: str) -> "Text":
        return cls(zh=text, en=text)

    def __str__(self) -> str:
        return self.zh if self.zh == self.en else f"{self.zh} {self.en}"
