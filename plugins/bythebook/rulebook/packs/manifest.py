"""What a pack says of itself: its name, its version, and what each release touches."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from bythebook.core import Invalid, Record, Text, Words
from bythebook.rulebook.definitions import Dates
from bythebook.rulebook.forms import FormId

MANIFEST = "rulebook/pack.yaml"

PackName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_-]*$", max_length=64)]
PackVersion = Annotated[str, StringConstraints(pattern=r"^(0|[1-9][0-9]{0,8})(\.(0|[1-9][0-9]{0,8})){2}$")]


def order(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


class PackChange(Record):
    says: Text
    periods: Dates
    """It touches the periods that end within these days."""
    forms: tuple[FormId, ...]


class ChangelogEntry(Record):
    version: PackVersion
    changes: tuple[PackChange, ...] = Field(min_length=1)
    hands_over: tuple[Words, ...] = ()
    """These leave the pack, and stay in a project as its own: files by `PATTERN`, and lines by `PATH#WORDS`."""


class PackManifest(Record):
    format: Literal["1"]
    name: PackName
    version: PackVersion
    changelog: tuple[ChangelogEntry, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _is_newest_first(self) -> Self:
        versions = [entry.version for entry in self.changelog]
        if versions[0] != self.version or versions != sorted(set(versions), key=order, reverse=True):
            raise Invalid(
                "the changelog must begin with {version}, and give each version once, newest first",
                version=self.version,
            )
        return self

    @property
    def ref(self) -> str:
        return f"{self.name}@{self.version}"

    def since(self, version: str) -> list[ChangelogEntry]:
        return [entry for entry in self.changelog if order(entry.version) > order(version)]
