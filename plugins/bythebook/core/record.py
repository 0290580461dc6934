"""Bases for immutable, validated data."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator

Identifier = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=63)]
Sha256 = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", validate_by_name=True, defer_build=True)


class Stored(Record):
    """A record that outlives the release that wrote it."""

    format: Literal[1] = 1


class Text(Record):
    """Words for people, in both of the product's languages. Words that are given in one language serve for both."""

    zh: str
    en: str

    @model_validator(mode="before")
    @classmethod
    def _from_one_language(cls, value: object) -> object:
        if isinstance(value, str) and value.strip():
            return {"zh": value, "en": value}
        if isinstance(value, dict) and ("zh" in value) != ("en" in value):
            words = value.get("zh", value.get("en"))
            return {"zh": words, "en": words} | value
        return value

    @classmethod
    def same(cls, text: str) -> "Text":
        return cls(zh=text, en=text)

    def __str__(self) -> str:
        return self.zh if self.zh == self.en else f"{self.zh} {self.en}"
