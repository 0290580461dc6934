"""The institution's settings for people, promotion, seals, and the services that it connects to."""

from enum import StrEnum
from typing import Literal, Self

from pydantic import Field, model_validator

from bythebook.core.errors import Invalid
from bythebook.core.record import Identifier, Record, Words
from bythebook.rulebook.entities import Approver
from bythebook.rulebook.forms import FormId


class Duty(StrEnum):
    PREPARE = "prepare"
    APPROVE = "approve"


class Role(Record):
    people: tuple[Words, ...] = ()
    forms: tuple[FormId, ...] | None = None
    """None named means all."""
    data_classes: tuple[Identifier, ...] = ()
    """Beside the open ones."""
    duties: tuple[Duty, ...] = tuple(Duty)
    """With none, it only reads."""


class Access(Record):
    open: tuple[Identifier, ...] = ("internal",)
    """The data classes that may stand where the reader is not known: in shared reports, logs and prompts."""
    roles: dict[Identifier, Role] = Field(default_factory=dict)


def trial_access(*data_classes: str) -> Access:
    """The workbench's roles, in a test project that has none of its own."""
    duties = {"maker": (Duty.PREPARE,), "checker": (Duty.APPROVE,), "examiner": ()}
    return Access(roles={n: Role(people=(n,), duties=own, data_classes=data_classes) for n, own in duties.items()})


class Gates(Record):
    required: bool = False
    """Whether a test project too runs only what has been promoted."""
    periods: int = Field(default=3, ge=1)
    audits: int = Field(default=3, ge=1)
    approvers: tuple[Approver, ...] = ()


class Sealing(Record):
    folder: Words = "seals"
    key: Words | None = None
    """Both are paths from the project."""
    copies: Words | None = None
    """A URL for the copies of seals, where workers do not share the folder."""


class Shared(Record):
    """A store that several machines use."""

    connection: Identifier
    files: Words
    """A URL that fsspec opens."""


class Embeddings(Record):
    model: Words | None = None
    """By its name in litellm."""
    connection: Identifier | None = None
    """Its address, with any key as the password."""
    folder: Words | None = None
    """Of a sentence-transformers model."""

    @model_validator(mode="after")
    def _is_one_model(self) -> Self:
        if (self.model is None) == (self.folder is None):
            raise Invalid("give either `model` or `folder`")
        return self


class Limit(Record):
    """A step is one thing asked of a model. Asking it again is another call."""

    steps: int = Field(ge=0)
    calls: int = Field(ge=0)
    tokens: int = Field(ge=0)


class ModelSettings(Record):
    name: Words
    """As litellm knows it."""
    connection: Identifier | None = None
    """Its address, with any key as the password."""
    timeout: int = Field(default=60, ge=1, le=600)
    reply_tokens: int = Field(default=1024, ge=16, le=32_000)
    language: Literal["zh", "en"] = "zh"
    """In which it words a run's anomalies."""
    sends_schema: bool = True
    """Some providers reject `json_schema`. Replies are validated here either way."""
    data_classes: tuple[Identifier, ...] = ()
    """That it may be shown, beside the open ones."""
    per_run: Limit = Limit(steps=50, calls=100, tokens=200_000)
    per_month: Limit = Limit(steps=5_000, calls=6_000, tokens=15_000_000)
