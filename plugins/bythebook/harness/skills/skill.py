"""Skills: what a manifest declares, what is frozen, and the contract that each kind keeps."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from operator import not_
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, StringConstraints, ValidationError

from bythebook.core import Address, Identifier, Record, Refused, Sha256, Stored, describe, digest, listed
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import Dates
from bythebook.store.files import Files

T = TypeVar("T")


class Action(StrEnum):
    READ_DELIVERY = "read_delivery"
    READ_SNAPSHOT = "read_snapshot"
    RUN_SQL = "run_sql"
    READ_CELLS = "read_cells"
    READ_HISTORY = "read_history"
    READ_RULEBOOK = "read_rulebook"
    READ_RECORD = "read_record"
    READ_FILES = "read_files"
    ASK_MODEL = "ask_model"


class Allow(Record):
    actions: tuple[Action, ...]
    tables: tuple[Identifier, ...] = ()
    data_classes: tuple[Identifier, ...] = ()
    parameters: tuple[Identifier, ...] = Field(default=(), exclude_if=not_)
    cells: tuple[Address, ...] = Field(default=(), exclude_if=not_)
    """Its SQL may read these parameters, and these cells of other forms. Unless there are any, no hash holds them."""


class SkillManifest(Record):
    name: Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_.]*$")]
    version: Annotated[str, StringConstraints(pattern=r"^(0|[1-9][0-9]*)(\.(0|[1-9][0-9]*)){2}$")]
    kind: Identifier
    subject: Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
    """The form or table that it works on."""
    in_force: Dates
    definitions: tuple[str, ...] = ()
    models: dict[Identifier, int] = Field(default_factory=dict)
    """The version of each model that it names, where that is not the latest or its kind asks for one model."""
    allow: Allow
    lookups: tuple[Identifier, ...] = ()
    """The tables in which it only looks things up, so that other branches' rows in them do no harm."""

    @property
    def ref(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def definition_ids(self) -> set[str]:
        return {ref.partition("@")[0] for ref in self.definitions}

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(map(int, self.version.split(".")))


class Bundle(Stored):
    """All that a skill executes. A Python skill has no files: its name and version pin it."""

    manifest: SkillManifest
    definitions: dict[str, Sha256] = Field(default_factory=dict)
    """The fingerprint of each bound definition."""
    files: dict[str, str] = Field(default_factory=dict)
    """The project's own files, by path."""
    generated: dict[str, str] = Field(default_factory=dict)
    """What freezing derived from them."""


@dataclass(frozen=True)
class Skill:
    hash: str
    bundle: Bundle

    def __hash__(self) -> int:
        """What is worked out from a skill alone can then be kept by the skill."""
        return hash(self.hash)

    @classmethod
    def of(cls, bundle: Bundle) -> "Skill":
        return cls(digest(bundle.model_dump(mode="json")), bundle)

    @classmethod
    def stored(cls, files: Files, name: str) -> "Skill":
        return cls(name, files.record(name, Bundle))

    @property
    def manifest(self) -> SkillManifest:
        return self.bundle.manifest

    @property
    def ref(self) -> str:
        return self.manifest.ref

    @property
    def is_built_in(self) -> bool:
        return not self.bundle.files

    def document(self, path: str, kind: type[T]) -> T:
        text = self.bundle.files.get(path) or self.bundle.generated[path]
        return documents.parse(text, kind, f"{path} in {self.ref}")


class Arguments(Record):
    def check(self, skill: Skill) -> None:
        """Raises `ValueError` where these arguments do not fit that skill."""


A = TypeVar("A", bound=Arguments)
R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Contract(Generic[A, R]):
    """What every skill of one kind takes, returns and needs to be allowed."""

    kind: str
    arguments: type[A]
    result: type[R]
    actions: frozenset[Action]

    def admit(self, skill: Skill, arguments: Mapping[str, Any]) -> A:
        if missing := self.actions - set(skill.manifest.allow.actions):
            raise Refused("{skill} is not allowed to {missing}.", skill=skill.ref, missing=listed(sorted(missing)))
        try:
            admitted = self.arguments.model_validate(arguments)
            admitted.check(skill)
        except ValueError as error:
            reason = describe(error) if isinstance(error, ValidationError) else error
            raise Refused(
                "The arguments are outside the contract of {skill}: {reason}.", skill=skill.ref, reason=reason
            ) from None
        return admitted

    def accept(self, skill: Skill, arguments: A, result: Mapping[str, Any]) -> R:
        """The result's validators see the arguments as their context."""
        try:
            return self.result.model_validate(result, context=arguments)
        except ValidationError as error:
            raise Refused(
                "The result is outside the contract of {skill}: {problem}.", skill=skill.ref, problem=describe(error)
            ) from None
