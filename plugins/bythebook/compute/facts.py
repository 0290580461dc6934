"""A fact as its dbt contract describes it, and a form's tests on it as SQL."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from bythebook.core import Refused, listed
from bythebook.rulebook.filters import Condition

_DECIMAL = re.compile(r"(?:decimal|numeric)\(\s*[0-9]+\s*,\s*([0-9]+)\s*\)|integer|bigint|int")


@dataclass(frozen=True)
class FactColumn:
    type: str
    not_null: bool
    codes: Sequence[str] = ()

    @property
    def places(self) -> int | None:
        """Its decimal places, or None where the column is no exact number."""
        match = _DECIMAL.fullmatch(self.type)
        return int(match[1] or 0) if match else None

    @property
    def is_text(self) -> bool:
        return self.type in ("string", "text", "varchar")


@dataclass(frozen=True)
class Fact:
    name: str
    version: int
    columns: Mapping[str, FactColumn]

    @property
    def ref(self) -> str:
        return f"{{{{ ref('{self.name}', v={self.version}) }}}}"

    def column(self, name: str) -> FactColumn:
        if name not in self.columns:
            fact, known = self.name, listed(self.columns)
            raise Refused(
                "{fact} has no column {name}. Its contract lists: {known}.", fact=fact, name=name, known=known
            )
        if not self.columns[name].not_null:
            place = f"{self.name}.{name}"
            raise Refused("{place} needs a not_null constraint: a blank would drop out of cells unseen.", place=place)
        return self.columns[name]

    def places(self, summed: str) -> int:
        places, place = self.column(summed).places, f"{self.name}.{summed}"
        if places is None:
            raise Refused("{place} is summed, so it must be decimal(p,s) or an integer.", place=place)
        return places

    def sql(self, test: Condition, name: str = "") -> str:
        """`name` is what the query calls the column, if not by its own name."""
        name = name or test.column
        values = [self._literal(value, test.column) for value in test.values]
        if values in (["true"], ["false"]) and not test.is_bound:
            return name if (values == ["true"]) == (test.operator == "in") else f"not {name}"
        return str(Condition(name, test.operator, tuple(values)))

    def _literal(self, value: str, name: str) -> str:
        column, place = self.column(name), f"{self.name}.{name}"
        if column.codes and value not in column.codes:
            codes = listed(column.codes)
            raise Refused("{place} is never “{value}”. Its codes are: {codes}.", place=place, value=value, codes=codes)
        if column.type == "boolean" and value in ("true", "false"):
            return value
        if column.places is not None and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value):
            return value
        if column.type == "date" and re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", value):
            with suppress(ValueError):
                return f"date '{date.fromisoformat(value)}'"
        # No quotes, backslashes or braces: dialects escape them differently, and dbt would read braces as Jinja.
        if column.is_text and re.fullmatch(r"[\w .+/&()-]*", value):
            return f"'{value}'"
        raise Refused(
            "“{value}” cannot be compared with {place}, which is {type}.", value=value, place=place, type=column.type
        )
