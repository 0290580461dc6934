"""A project: its folder, and the settings that are the institution's own."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from bythebook.core import (
    Exact,
    Identifier,
    Invalid,
    Misconfigured,
    Record,
    Refused,
    Regime,
    Text,
    Words,
    folded,
    listed,
    one_name,
)
from bythebook.core.paths import require_usable
from bythebook.core.regime import DEFAULT_REGIME, RegimeName
from bythebook.engine.cluster import Cluster
from bythebook.rulebook import documents
from bythebook.rulebook.entities import Entity, Retirement, YearEnd
from bythebook.rulebook.filters import Values
from bythebook.rulebook.forms import FormId
from bythebook.rulebook.head_offices import with_head_offices, with_scopes
from bythebook.rulebook.policies import Access, Embeddings, ModelSettings, PromotionPolicy, Sealing, SharedStore
from bythebook.store.places import FilePlace, place_at
from bythebook.store.store import Store

SETTINGS = "bythebook.yaml"


class Names(Record):
    """What the institution calls things. A column is `column` in every table, or `table.column` in one."""

    files: dict[Identifier, Values] = Field(default_factory=dict)
    columns: dict[str, Values] = Field(default_factory=dict)
    codes: dict[str, dict[str, Values]] = Field(default_factory=dict)

    def of_column(self, table: str, column: str) -> tuple[str, ...]:
        return column, *self.columns.get(column, ()), *self.columns.get(f"{table}.{column}", ())

    def of_code(self, table: str, column: str, code: str) -> tuple[str, ...]:
        scopes = (self.codes.get(name, {}) for name in (column, f"{table}.{column}"))
        return code, *(name for scope in scopes for name in scope.get(code, ()))

    def column_title(self, table: str, column: str) -> Text:
        """What a page calls the column. A name that is given for this one table comes first."""
        return _title(column, (*self.columns.get(f"{table}.{column}", ()), *self.columns.get(column, ())))

    def code_title(self, table: str, column: str, code: str) -> Text:
        return _title(code, self.of_code(table, column, code)[1:])


def _title(id_: str, names: tuple[str, ...]) -> Text:
    """An id is English already. The first name in another script is the Chinese."""
    words = id_.replace("_", " ")
    return Text(zh=next((name for name in names if not name.isascii()), words), en=words)


class CallBudget(Record):
    calls: int = Field(default=500, ge=1)


class Bands(Record):
    """How wide the variance bands are. Each share is a fraction: 0.1 is a tenth."""

    spreads: Exact = Field(default=Decimal(6), gt=0)
    """The band is this many times the median absolute deviation of a cell's changes."""
    least_change: Exact = Field(default=Decimal("0.1"), ge=0)
    """A change within this share of the last figure is never an outlier."""
    short_history: Exact = Field(default=Decimal("0.5"), gt=0)
    """This share stands in until a cell has enough history."""
    materiality: Exact = Field(default=Decimal("0.005"), ge=0)
    """A change within this share of the form's largest figure is never an outlier either."""


class Settings(Record):
    format: Literal["1"]
    mode: Literal["test", "production"]
    regime: RegimeName = DEFAULT_REGIME
    year_end: YearEnd | None = None
    scopes: dict[Identifier, Text] = Field(default_factory=dict)
    """These two replace the regime's own."""
    retired: tuple[Retirement, ...] = ()
    entities: tuple[Entity, ...] = Field(min_length=1)
    rounding: Identifier
    variance: Bands = Bands()
    workbooks: dict[FormId, str] = Field(default_factory=dict)
    """Each of these forms is filed in the regulator's blank workbook, which is given by its path from the project."""
    retention_years: int = Field(default=10, ge=1, le=100)
    gray_periods: int = Field(default=3, ge=1)
    """This many clean periods in a row let a gray form graduate."""
    budget: CallBudget = CallBudget()
    lineage: dict[str, Any] | None = None
    """This configures an OpenLineage transport. Without one, events go to a file in the store."""
    access: Access = Access()
    promotion: PromotionPolicy = PromotionPolicy()
    seals: Sealing = Sealing()
    store: SharedStore | None = None
    warehouse: Identifier | None = None
    """The tables are read through this connection."""
    engine: Identifier | None = None
    """This connection is to a PostgreSQL in which dbt may make schemas. Without one, dbt runs on DuckDB."""
    spark: Cluster | None = None
    """The models, the input checks and drill-downs run here, in place of DuckDB."""
    own_checks: tuple[Words, ...] = ()
    """These skills come from the institution's own packages, and are named as name@version."""
    embeddings: Embeddings | None = None
    model: ModelSettings | None = None
    names: Names = Names()

    @field_validator("entities", mode="before")
    @classmethod
    def _scope_branches(cls, written: Any, info: ValidationInfo) -> Any:
        regime, own = Regime.named(info.data.get("regime", DEFAULT_REGIME)), info.data.get("scopes")
        return with_scopes(written, regime.branch_scope if not own or regime.branch_scope in own else None)

    @field_validator("entities")
    @classmethod
    def _inherit(cls, entities: tuple[Entity, ...], info: ValidationInfo) -> tuple[Entity, ...]:
        """Each entity takes the project's regime, fiscal year and name for its scope, unless it gives its own.

        It takes the retirements in any case.
        """
        regime = info.data.get("regime", DEFAULT_REGIME)
        year_end, scopes = info.data.get("year_end") or Regime.named(regime).year_end, info.data.get("scopes", {})

        def inheriting(entity: Entity) -> Entity:
            shared = {"regime": regime, "year_end": year_end, "scope_name": scopes.get(entity.scope)}
            return entity.model_copy(update={name: shared[name] for name in shared.keys() - entity.model_fields_set})

        retired = [one.absence for one in info.data.get("retired", ())]
        own = map(inheriting, with_head_offices(entities))
        return tuple(one.model_copy(update={"absent": (*one.absent, *retired)}) if retired else one for one in own)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if len({entity.id for entity in self.entities}) < len(self.entities):
            raise Invalid("two entities have the same id")
        if self.engine and self.spark:
            raise Invalid("dbt can run on `engine` or on `spark`, and not on both")
        for entity in self.entities:
            self.require_scopes(entity.scopes, entity.id)
        return self

    @property
    def retired_forms(self) -> set[str]:
        return {form for one in self.retired for form in one.forms}

    def branches_of(self, head_office: str) -> tuple[Entity, ...]:
        return tuple(entity for entity in self.entities if entity.part_of == head_office)

    def require_scopes(self, named: Iterable[str], by: str) -> None:
        """A misspelt scope would switch off the check or the definition that names it."""
        known = self.scopes or Regime.named(self.regime).scopes
        if unknown := [scope for scope in named if scope not in known]:
            raise Refused(
                "{by} names the scope {scope}. The project's are {known}, unless its `scopes` list others.",
                by=by,
                scope=unknown[0],
                known=listed(known),
            )


def from_environment(connection: str) -> str:
    name = f"BYTHEBOOK_CONN_{connection.upper()}"
    if url := os.environ.get(name):
        return url
    raise Misconfigured("The settings name the connection {id}. Give its URL in {name}.", id=connection, name=name)


@dataclass(frozen=True)
class Project:
    root: Path
    settings: Settings
    url_of: Callable[[str], str] = from_environment
    """This gives a connection's URL, since no secret stands in the settings."""
    own_store: Store | None = None
    """This is used in place of the store that the settings name."""

    @classmethod
    def find(cls, start: Path, url_of: Callable[[str], str] = from_environment) -> "Project":
        start = start.resolve()
        for folder in (start, *start.parents):
            if (folder / SETTINGS).is_file():
                require_usable(folder)
                return cls(folder, documents.load(folder, SETTINGS, Settings), url_of)
        raise Refused(
            "No {file} in {start} or above it. Start a project with `bythebook init DIR`.", file=SETTINGS, start=start
        )

    @cached_property
    def store(self) -> Store:
        if self.own_store:
            return self.own_store
        local, shared = self.root / ".bythebook", self.settings.store
        if shared is None:
            return Store.local(local)
        return Store.shared(local, self.url_of(shared.connection), self.place(shared.files))

    def place(self, url: str) -> FilePlace:
        return place_at(url, self.url_of)

    def close(self) -> None:
        if "store" in vars(self):
            self.store.close()

    @property
    def is_test(self) -> bool:
        return self.settings.mode == "test"

    @property
    def needs_promotion(self) -> bool:
        return self.settings.promotion.required or not self.is_test

    def entity(self, id_: str | None) -> Entity:
        """With no id, this is the one entity that is part of no other."""
        entities = self.settings.entities
        matches = [entity for entity in entities if entity.id == id_ or (id_ is None and not entity.part_of)]
        if len(matches) != 1:
            raise Refused("Name the entity that reports, one of: {entities}.", entities=listed(e.id for e in entities))
        return matches[0]

    def actor(self, name: str) -> str:
        """Only a test project takes a name that nobody has verified."""
        if not self.is_test and folded(name) not in self.store.witnesses:
            raise Refused(
                "A production project takes no unverified name as the actor. "
                "Act in the workbench, or name your registered key's file in BYTHEBOOK_KEY."
            )
        return one_name(name)
