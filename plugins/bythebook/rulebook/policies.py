"""The institution's settings for people, promotion, seals, and the services that it connects to."""

from enum import StrEnum
from typing import Literal, Self

from pydantic import Field, model_validator

from bythebook.core import Identifier, Invalid, Record, Words
from bythebook.rulebook.entities import Approver
from bythebook.rulebook.forms import FormId


class Duty(StrEnum):
    PREPARE = "prepare"
    APPROVE = "approve"


class Role(Record):
    people: tuple[Words, ...] = ()
    forms: tuple[FormId, ...] | None = None
    """The role covers these forms. If none is named, it covers all."""
    data_classes: tuple[Identifier, ...] = ()
    """It may see these, beside the open ones."""
    duties: tuple[Duty, ...] = tuple(Duty)
    """A role with no duty only reads."""


class Access(Record):
    open: tuple[Identifier, ...] = ("internal",)
    """These data classes may stand where the reader is not known: in shared reports, logs and prompts."""
    roles: dict[Identifier, Role] = Field(default_factory=dict)


def trial_access(*data_classes: str) -> Access:
    """The workbench's roles, in a test project that has none of its own."""
    duties = {"maker": (Duty.PREPARE,), "checker": (Duty.APPROVE,), "examiner": ()}
    return Access(roles={n: Role(people=(n,), duties=own, data_classes=data_classes) for n, own in duties.items()})


class PromotionPolicy(Record):
    required: bool = False
    """If this is set, a test project too runs only what has been promoted."""
    periods: int = Field(default=3, ge=1)
    audits: int = Field(default=3, ge=1)
    approvers: tuple[Approver, ...] = ()


class Sealing(Record):
    folder: Words = "seals"
    key: Words | None = None
    """The folder and the key are paths from the project."""
    copies: Words | None = None
    """Copies of seals go to this URL, where workers do not share the folder."""


class SharedStore(Record):
    """A store that several machines use."""

    connection: Identifier
    files: Words
    """This is a URL that fsspec opens."""


class Embeddings(Record):
    model: Words | None = None
    connection: Identifier | None = None
    """litellm knows the model by that name, and reaches it through this connection, with any key as its password."""
    folder: Words | None = None
    """This folder holds a sentence-transformers model."""

    @model_validator(mode="after")
    def _is_one_model(self) -> Self:
        if (self.model is None) == (self.folder is None):
            raise Invalid("give either `model` or `folder`")
        return self


class ModelBudget(Record):
    """A step is one thing asked of a model. Asking it again is another call."""

    steps: int = Field(ge=0)
    calls: int = Field(ge=0)
    tokens: int = Field(ge=0)


class ModelSettings(Record):
    name: Words
    connection: Identifier | None = None
    """litellm knows the model by that name, and reaches it through this connection, with any key as its password."""
    timeout: int = Field(default=60, ge=1, le=600)
    reply_tokens: int = Field(default=1024, ge=16, le=32_000)
    language: Literal["zh", "en"] = "zh"
    """The model words a run's anomalies in this language."""
    sends_schema: bool = True
    """Some providers reject `json_schema`. Replies are validated here either way."""
    data_classes: tuple[Identifier, ...] = ()
    """The model may be shown these, beside the open ones."""
    per_run: ModelBudget = ModelBudget(steps=50, calls=100, tokens=200_000)
    per_month: ModelBudget = ModelBudget(steps=5_000, calls=6_000, tokens=15_000_000)
