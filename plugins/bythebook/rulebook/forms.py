"""A form's layout. Each cell is defined once, by what its row and its column say."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self, TypeVar, cast

from pydantic import Field, StringConstraints, ValidationInfo, field_validator, model_validator

from bythebook.core import FORM, Cell, Identifier, Invalid, Number, Period, Record, Text, Words, listed, total
from bythebook.notation.syntax import parameters
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import Day, Definition
from bythebook.rulebook.filters import conditions
from bythebook.rulebook.grid.cell_rules import CellKind, CellRule
from bythebook.rulebook.grid.crossing import Crossing
from bythebook.rulebook.grid.dependencies import in_order_of_need, require_numbers
from bythebook.rulebook.grid.headings import (
    FormColumn,
    OneOrMore,
    Ranking,
    Row,
    RuleFields,
    list_model,
)
from bythebook.rulebook.schedules import Scheduled
from bythebook.rulebook.skill_options import SkillOptions

Earlier = Annotated[tuple[str, ...], OneOrMore]
"""These earlier ids are summed into a row or a column. If there are none, it is new."""


class Renumbering(Record):
    on: Day
    rows: dict[str, Earlier] = Field(default_factory=dict)
    columns: dict[str, Earlier] = Field(default_factory=dict)

    def earlier(self, cell: Cell) -> list[Cell]:
        rows, columns = _earlier(cell.row, self.rows), _earlier(cell.column, self.columns)
        return [Cell(cell.form, row, column) for row in rows for column in columns]


def _earlier(id_: str, mapping: Mapping[str, Sequence[str]]) -> Sequence[str]:
    """If old row 11 becomes row 16, the new row 11 has no history unless it is mapped too."""
    if id_ in mapping:
        return mapping[id_]
    return () if any(id_ in ids for ids in mapping.values()) else (id_,)


FormId = Annotated[str, StringConstraints(pattern=f"^{FORM}$", max_length=31)]
DRAFT = "draft"
N = TypeVar("N", bound=Number)


class Unit(Text):
    """The unit of filed amounts: 10 ** `power` of the base unit, to `places` decimals."""

    base: Text
    power: int = Field(ge=0, le=12)
    places: int = Field(ge=0, le=8)


class AcrossBranches(Record):
    """These rows' sums rest on the whole entity at once, so its branches' figures need not add up to them."""

    rows: tuple[str, ...] = Field(min_length=1)
    reason: Text


class Form(RuleFields, Scheduled):
    form: FormId
    title: Text
    unit: Unit
    notice: Text | None = None
    """This is printed wherever the form is."""
    columns: tuple[FormColumn, ...] = Field(min_length=1)
    lists: dict[Identifier, Ranking] = Field(default_factory=dict)
    rows: tuple[Row, ...] = Field(min_length=1)
    renumbered: tuple[Renumbering, ...] = ()
    across_branches: tuple[AcrossBranches, ...] = ()
    skill: SkillOptions = Field(default=SkillOptions(), exclude=True)
    definitions: tuple[Definition, ...] = Field(default=(), exclude=True)
    """These join the rulebook's own."""
    citation: Words | None = Field(default=None, exclude=True)
    checks: object = Field(default=None, exclude=True)
    """These two stand for the form's file in expectations/checks, and are read as that would be."""

    @model_validator(mode="before")
    @classmethod
    def _is_no_draft(cls, value: object) -> object:
        if isinstance(value, dict) and DRAFT in value:
            raise Invalid("it is a draft. Answer its questions, then run `bythebook rulebook confirm`")
        return value

    @field_validator("rows")
    @classmethod
    def _with_a_row_for_each_rank(cls, rows: tuple[Row, ...], info: ValidationInfo) -> tuple[Row, ...]:
        lists: dict[str, Ranking] | None = info.data.get("lists")
        if lists is None:
            return rows
        found: list[Row] = []
        for row in rows:
            if (name := row.ranking or row.within or row.adds) and name not in lists:
                raise Invalid("row {row} is of the list {name}, which `lists` lacks", row=row.id, name=name)
            found += row.ranked(lists[row.ranking].length) if row.ranking and not row.rank else [row]
        return tuple(
            row.adding([one for one in found if one.ranking == row.adds]) if row.adds else row for row in found
        )

    @model_validator(mode="after")
    def _has_the_rows_across_branches(self) -> Self:
        if unknown := sorted({row for one in self.across_branches for row in one.rows} - set(self.row_ids)):
            raise Invalid("`across_branches` names the rows {ids}, which the form lacks", ids=listed(unknown))
        return self

    @model_validator(mode="after")
    def _defines_each_cell_once(self) -> Self:
        for ids in (self.row_ids, self.column_ids):
            if twice := sorted({id_ for id_ in ids if ids.count(id_) > 1}):
                raise Invalid("{twice} is given twice", twice=", ".join(twice))
        for row in self.rows:
            if unknown := sorted(set(row.columns or ()) - set(self.column_ids)):
                raise Invalid("row {row} names columns that the form lacks: {ids}", row=row.id, ids=listed(unknown))
            if grey := sorted(row.by_column.keys() - set(self._filled(row))):
                raise Invalid("row {row} has rules for {ids}, where it has no cell", row=row.id, ids=listed(grey))
        for last in sorted(self.renumbered, key=lambda one: one.on)[-1:]:
            if unknown := sorted(last.rows.keys() - self.row_ids | last.columns.keys() - self.column_ids):
                raise Invalid("`renumbered` maps {ids}, which the form lacks. Write new: old", ids=listed(unknown))
        if not self.in_order_of_need():
            raise Invalid("the form has no cells")
        for cell, rule in self.cells.items():
            read = (*rule.operands, *(earlier.cell for earlier in rule.earlier_operands))
            require_numbers(cell, (one for one in read if one.form == self.form), self.cells)
        return self

    @model_validator(mode="after")
    def _can_tell_an_unused_row(self) -> Self:
        for row, cells in self.ranked_rows.items():
            rules = (self.cells[cell] for cell in cells)
            # A listed entry passes the form's filter, and the row's own is its rank.
            whole = len(conditions(self.where)) + 1
            if not any(one.measure and len(one.row_filter + one.column_filter) <= whole for one in rules):
                raise Invalid("the list at row {row} needs a column that measures the whole of each entry", row=row)
        return self

    @property
    def row_ids(self) -> list[str]:
        return [row.id for row in self.rows if row.id]

    @property
    def column_ids(self) -> list[str]:
        return [column.id for column in self.columns]

    @property
    def printed_rows(self) -> list[Row]:
        return [row for row in self.rows if not row.working]

    @cached_property
    def cells(self) -> dict[Cell, CellRule]:
        grid = {
            Cell(self.form, row.id, column.id): (row, column) for row in self.rows for column in self.columns if row.id
        }
        grey = {cell for cell, (row, column) in grid.items() if column.id not in self._filled(row)}
        return {cell: Crossing(cell, self, *at, grey).rule() for cell, at in grid.items() if cell not in grey}

    @cached_property
    def filed_cells(self) -> list[Cell]:
        working = {row.id for row in self.rows if row.working}
        return [cell for cell in self.cells if cell.row not in working]

    @cached_property
    def ranked_rows(self) -> dict[str, list[Cell]]:
        """The cells of each row that holds an entry of a list."""
        rows = (row for row in self.rows if row.rank)
        return {row.id: [Cell(self.form, row.id, column) for column in self._filled(row)] for row in rows if row.id}

    def unused(self, values: Mapping[Cell, Number | None]) -> set[Cell]:
        """The cells of the rows that a list is too short to fill."""
        rows = (cells for cells in self.ranked_rows.values() if all(values.get(cell) is None for cell in cells))
        return {cell for cells in rows for cell in cells}

    @cached_property
    def list_models(self) -> dict[str, Ranking]:
        return {list_model(self.form, name): ranking for name, ranking in self.lists.items()}

    @cached_property
    def facts(self) -> list[str]:
        """The models that its cells measure, in the order of the cells."""
        return list(dict.fromkeys(rule.measure.fact for rule in self.cells.values() if rule.measure))

    def own_fact(self, fact: str) -> str:
        """The project's model that a cell's rows come from, where a list stands between them."""
        return self.list_models[fact].fact if fact in self.list_models else fact

    @cached_property
    def parameters(self) -> set[str]:
        """The parameters that its formulas read."""
        return {id_ for rule in self.cells.values() if rule.formula for id_ in parameters(rule.formula)}

    @cached_property
    def forms_read(self) -> set[str]:
        """The other forms that its formulas read, in this period or an earlier one."""
        earlier = (one.cell for rule in self.cells.values() for one in rule.earlier_operands)
        now = (cell for rule in self.cells.values() for cell in rule.operands)
        return {cell.form for cell in (*now, *earlier)} - {self.form}

    def in_order_of_need(self) -> list[CellRule]:
        """The cells' rules, with each formula after the cells of this form that it reads."""
        return in_order_of_need(self.cells)

    def renumberings(self, since: Period) -> list[Renumbering]:
        """The changes of layout since that period, latest first."""
        return sorted((one for one in self.renumbered if one.on > since.end), key=lambda one: one.on, reverse=True)

    def earlier(self, cell: Cell, period: Period) -> list[Cell]:
        """The cells of an earlier period's layout that add up to this one. Only amounts add up."""
        cells = [cell]
        for step in self.renumberings(period):
            found = [step.earlier(one) for one in cells]
            cells = [one for own in found for one in own] if all(found) else []
        return cells if len(cells) == 1 or self.cells[cell].kind is CellKind.AMOUNT else []

    def carried(self, values: Mapping[Cell, N | None], period: Period) -> dict[Cell, N | None]:
        """That period's figures, in this layout."""
        found: dict[Cell, N | None] = {}
        for cell in self.cells:
            if (cells := self.earlier(cell, period)) and all(one in values for one in cells):
                known = [value for one in cells if (value := values[one]) is not None]
                found[cell] = cast(N, total(known)) if len(known) == len(cells) else None
        return found

    def places(self, cell: Cell) -> int:
        kind = self.cells[cell].kind
        return self.unit.places if kind is CellKind.AMOUNT else 2 if kind is CellKind.PERCENT else 0

    def in_filed_unit(self, cell: Cell, exact: Number) -> Fraction:
        above, below = exact.as_integer_ratio()
        return Fraction(above, below * 10**self.unit.power if self.cells[cell].kind is CellKind.AMOUNT else below)

    def _filled(self, row: Row) -> Sequence[str]:
        return self.column_ids if row.columns is None else row.columns


def form_path(form: str) -> str:
    return f"rulebook/forms/{form}.yaml"


def form_names(root: Path) -> list[str]:
    return documents.stems_in(root, "rulebook/forms")
