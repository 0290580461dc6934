"""The ratios that an institution is supervised on: formulas over the cells of its forms, each with a limit."""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from bythebook.core import Cell, Exact, Identifier, Invalid, Period, Record, Refused, Text, Words
from bythebook.notation.parser import parse_expression
from bythebook.notation.syntax import Expression, Ref, parameters, references
from bythebook.notation.text import Unreadable
from bythebook.rulebook import documents
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellKind
from bythebook.rulebook.grid.headings import RowId
from bythebook.rulebook.parameters import Parameters

INDICATORS = "rulebook/indicators.yaml"


class LimitDirection(StrEnum):
    AT_MOST = "at_most"
    AT_LEAST = "at_least"


class Indicator(Record):
    id: Identifier
    name: Text
    formula: str
    """It gives a fraction of one, which is shown in percent."""
    direction: LimitDirection
    limit: Identifier
    """The id of a parameter."""
    annualised: bool = False
    """The formula gives the year to date, which is scaled to twelve months."""
    worst_of_rows: tuple[RowId, RowId] | None = None
    """The formula is worked out for each row from the first to the last, in place of a reference's missing row."""
    sharp_move: Exact = Field(default=Decimal("0.3"), gt=0, le=1)
    """A move that uses up this share of the distance to the limit is a query."""

    @model_validator(mode="after")
    def _is_understood(self) -> Self:
        try:
            refs = self.references
        except Unreadable as error:
            raise Invalid("{id}, {error}", id=self.id, error=error) from None
        if not refs or not all(ref.form and ref.column and (ref.row or self.worst_of_rows) for ref in refs):
            raise Invalid("the formula of {id} must name each cell in full, as in F1[2.A]", id=self.id)
        if self.worst_of_rows and len({ref.form for ref in refs if not ref.row}) != 1:
            raise Invalid("with `worst_of_rows`, {id} must read a column of one form, as in F1[A]", id=self.id)
        return self

    @cached_property
    def expression(self) -> Expression:
        return parse_expression(self.formula)

    @property
    def references(self) -> list[Ref]:
        return list(references(self.expression))

    @property
    def forms(self) -> set[str]:
        return {ref.form for ref in self.references if ref.form}

    @property
    def parameters(self) -> set[str]:
        return {self.limit, *parameters(self.expression)}

    def rows(self, forms: Mapping[str, Form]) -> list[str]:
        """The rows for which the formula is worked out. One that names every cell in full has a single blank."""
        if self.worst_of_rows is None:
            return [""]
        form = next(forms[ref.form] for ref in self.references if ref.form and not ref.row)
        ids, (first, last) = form.row_ids, self.worst_of_rows
        if first not in ids or last not in ids[ids.index(first) :]:
            about = {"file": INDICATORS, "id": self.id, "form": form.form, "first": first, "last": last}
            raise Refused("{file}: {id} takes rows {first} to {last}, which {form} does not have.", **about)
        return ids[ids.index(first) : ids.index(last) + 1]

    def cells(self, row: str) -> list[Cell]:
        return list(dict.fromkeys(cell_of(ref, row) for ref in self.references))


class IndicatorInForce(Record):
    """An indicator with its parameters' values for one period, as a run's plan records it."""

    indicator: Indicator
    values: dict[str, Exact]
    citation: Words
    checked: bool
    """These two are those of its limit."""

    @property
    def limit(self) -> Decimal:
        return self.values[self.indicator.limit]

    def __str__(self) -> str:
        """All that decides its value and its queries."""
        said = self.indicator.model_dump(mode="json", exclude={"id", "name"}, exclude_defaults=True)
        return ", ".join(f"{key} {value}" for key, value in [*said.items(), *self.values.items()])


def cell_of(ref: Ref, row: str) -> Cell:
    return Cell(ref.form or "", ref.row or row, ref.column or "")


def load_indicators(root: Path) -> list[Indicator]:
    documents.require_not_misnamed(root, INDICATORS)
    found = documents.load_or(root, INDICATORS, list[Indicator], [])
    ids = [one.id for one in found]
    if twice := next((id_ for id_ in ids if ids.count(id_) > 1), None):
        raise Refused("{file}: the indicator {id} is written twice.", file=INDICATORS, id=twice)
    return found


def indicators_in_force(
    root: Path, period: Period, forms: Mapping[str, Form], known: Collection[str]
) -> Iterator[IndicatorInForce]:
    """The indicators that those forms allow. `known` are the project's forms, and those that are declared absent."""
    indicators = load_indicators(root)
    if not indicators:
        return
    rulebook = Parameters.load(root)
    for one in indicators:
        if unknown := sorted(one.forms - set(known)):
            raise Refused(
                "{file}: {id} reads {form}, which is neither a form of the project nor declared absent.",
                file=INDICATORS,
                id=one.id,
                form=unknown[0],
            )
        if one.forms <= forms.keys():
            _require_figures(one, forms)
            limit, values = rulebook.named(one.limit), rulebook.values(one.parameters, period)
            citation = limit.in_force(period).citation or limit.citation
            yield IndicatorInForce(indicator=one, values=values, citation=citation, checked=limit.checked)


def _require_figures(indicator: Indicator, forms: Mapping[str, Form]) -> None:
    for cell in (cell for row in indicator.rows(forms) for cell in indicator.cells(row)):
        rule = forms[cell.form].cells.get(cell)
        if rule is None or rule.kind not in (CellKind.AMOUNT, CellKind.COUNT, CellKind.PERCENT):
            about = {"file": INDICATORS, "id": indicator.id, "cell": cell}
            raise Refused("{file}: {id} reads {cell}, which is no figure of that form.", **about)
