"""The `where` of a row or column: tests on a fact's columns, all of which must hold."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from bythebook.core import Identifier, Invalid, Record

Values = Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v), Field(min_length=1)]


class Limits(Record):
    over: str | None = None
    at_least: str | None = None
    under: str | None = None
    up_to: str | None = None
    other_than: Values | None = Field(default=None, alias="not")

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not self.model_fields_set:
            raise Invalid("give over, at_least, under, up_to or not")
        return self


Filter = dict[Identifier, Limits | Values]


@dataclass(frozen=True)
class Condition:
    column: str
    operator: str
    values: tuple[str, ...]

    @property
    def is_bound(self) -> bool:
        return self.operator not in ("in", "not in")

    def __str__(self) -> str:
        if len(self.values) > 1:
            return f"{self.column} {self.operator} ({', '.join(self.values)})"
        operator = {"in": "=", "not in": "<>"}.get(self.operator, self.operator)
        return f"{self.column} {operator} {self.values[0]}"


def conditions(where: Filter) -> tuple[Condition, ...]:
    found = []
    for column, test in where.items():
        if isinstance(test, tuple):
            found.append(Condition(column, "in", test))
            continue
        bounds = {">": test.over, ">=": test.at_least, "<": test.under, "<=": test.up_to}
        found += [Condition(column, sign, (bound,)) for sign, bound in bounds.items() if bound is not None]
        if test.other_than:
            found.append(Condition(column, "not in", test.other_than))
    return tuple(found)
