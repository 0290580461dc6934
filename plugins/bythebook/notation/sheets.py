"""The figures that rules are read against, and the places in them that a rule covers."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bythebook.core import Cell, tr
from bythebook.notation.arithmetic import Approximation, NoValue
from bythebook.notation.formula import PART_ONLY
from bythebook.notation.names import column_or_cell
from bythebook.notation.syntax import Axis, Extent, IdRange, RangeSum, Ref, Statement, When, open_axis, range_sums


@dataclass(frozen=True)
class Sheet:
    """One form's figures for one period. A reading of None is a blank."""

    rows: Sequence[str]
    columns: Sequence[str]
    readings: Mapping[tuple[str, str], Approximation | None] = field(repr=False)
    complete: bool = True
    """A complete sheet's layout is known, so a cell that it lacks is grey rather than left out."""
    unreadable: Mapping[tuple[str, str], object] = field(default_factory=dict)
    """This says what is wrong with each cell that holds something other than a number."""
    unit: tuple[int, str] | None = None
    """Where a file states a unit, these are its power of ten and its name."""
    shows_order: bool = False
    """Whether an incomplete sheet's columns are in the form's order, as those of a workbook are."""

    def along(self, axis: Axis) -> Sequence[str]:
        return self.rows if axis == "row" else self.columns

    def knows_order(self, axis: Axis, *ids: str) -> bool:
        return self.complete or (self.shows_order and axis == "column" and set(ids) <= set(self.columns))


Sheets = Callable[[str, When | None], Sheet]
"""A function of this kind finds a form's sheet, or raises `NoValue`."""


class Place(NamedTuple):
    """The place at which a statement is read. It fills in what the references leave unsaid."""

    form: str
    row: str = ""
    column: str = ""

    def cell(self, ref: Ref) -> Cell:
        return Cell(form_of(ref, self.form), ref.row or self.row, ref.column or self.column)

    def read(self, ref: Ref, sheets: Sheets) -> Approximation:
        cell = self.cell(ref)
        sheet = sheets(cell.form, ref.when)
        reading = sheet.readings.get(cell[1:])
        if reading is None:
            if sheet.complete and cell[1:] not in sheet.readings:
                raise NoValue(tr("there is no cell {cell}", cell=cell), fault=True)
            name = ref.column if ref.bare else cell
            if damage := sheet.unreadable.get((cell.row, cell.column)):
                raise NoValue(tr("{name}: {damage}", name=name, damage=damage), fault=True)
            raise NoValue(tr("{name} is blank", name=name))
        return reading


def form_of(ref: Ref, own: str) -> str:
    """A part that is named alone, as in II[1.A], is that part of the rule's own form."""
    if ref.form and PART_ONLY.fullmatch(ref.form):
        return re.sub(r"_[IVX]+$", "", own) + "_" + ref.form
    return ref.form or own


def places(statement: Statement, scopes: Sequence[Extent], own: str, sheets: Sheets) -> list[Place]:
    """Each row or column that the statement is repeated on. Those with a grey cell are left out."""
    _require_one_meaning(statement, own, sheets)
    axis = open_axis(statement)
    if axis is None:
        return [Place(own)]
    refs = [ref for ref in statement.refs if not (ref.row and ref.column)]
    lead = next((ref for ref in refs if not ref.form and not ref.when), refs[0])
    sheet = sheets(form_of(lead, own), lead.when)
    found = [
        Place(own, row=name) if axis == "row" else Place(own, column=name) for name in _covered(sheet, scopes, axis)
    ]
    for ref in refs if sheet.complete else ():
        found = _not_grey(found, ref, own, sheets)
    if not found:
        raise NoValue(tr("the rule covers no cell of the form"), fault=sheet.complete)
    return found


def _require_one_meaning(statement: Statement, own: str, sheets: Sheets) -> None:
    """Whether A1 and SUM(A1:A4) have one meaning depends on the form. An absent one is reported when it is read."""
    for ref in statement.refs:
        if ref.is_lettered and (sheet := _at_hand(ref, own, sheets)) and f"{ref.column}{ref.row}" in sheet.columns:
            raise NoValue(column_or_cell(ref), fault=True)
    for total in range_sums(statement):
        if (sheet := _at_hand(total.refs[0], own, sheets)) and (stray := next(_uncounted(total, sheet), None)):
            reason = tr(
                "it is unclear whether {total} takes {id}, which lies within it; write out what it adds",
                total=total,
                id=stray,
            )
            raise NoValue(reason, fault=True)


def _uncounted(total: RangeSum, sheet: Sheet) -> Iterator[str]:
    """The sub-rows or columns between a range's ends that counting passes over, and a spreadsheet would add."""
    refs = total.refs
    axis: Axis = "row" if refs[0].row != refs[-1].row else "column"
    names, counted = sheet.along(axis), [(ref.row if axis == "row" else ref.column) or "" for ref in refs]
    if not sheet.knows_order(axis, *counted):
        names = sorted({*names, *counted}, key=natural_order if axis == "row" else _letters_first)
    if counted[0] in names and counted[-1] in names:
        known = set(counted)
        yield from (name for name in names[names.index(counted[0]) : names.index(counted[-1])] if name not in known)


def _at_hand(ref: Ref, own: str, sheets: Sheets) -> Sheet | None:
    try:
        return sheets(form_of(ref, own), ref.when)
    except NoValue:
        return None


def _not_grey(found: list[Place], ref: Ref, own: str, sheets: Sheets) -> list[Place]:
    """The places at which the reference is to no grey cell."""
    sheet = _at_hand(ref, own, sheets)
    if sheet is None:
        return found
    return [at for at in found if not sheet.complete or (ref.row or at.row, ref.column or at.column) in sheet.readings]


def _covered(sheet: Sheet, scopes: Sequence[Extent], axis: Axis) -> list[str]:
    names = sheet.along(axis)

    def members(scope: Extent) -> Iterator[str]:
        for span in scope.spans:
            for name in _members(span, names, axis, sheet.knows_order(axis, span.first, span.last)):
                yield name
                if scope.with_sub_rows:
                    yield from (other for other in names if other.startswith(name + "."))

    chosen = [name for scope in scopes if not scope.excludes for name in members(scope)]
    left_out = {name for scope in scopes if scope.excludes for name in members(scope)}
    everything = all(scope.excludes for scope in scopes) or any(not scope.spans for scope in scopes)
    return [name for name in dict.fromkeys(names if everything else chosen) if name not in left_out]


def _members(span: IdRange, names: Sequence[str], axis: Axis, in_order: bool) -> Sequence[str]:
    """A range runs in the form's order. Between columns with one suffix, as in A1-C1, it keeps to that suffix."""
    if not in_order and span.first == span.last:
        return [span.first]
    if not in_order:
        # Figures from elsewhere may lack what the rule names; that must show as not evaluated.
        names = sorted({*names, span.first, span.last}, key=natural_order)
    for end in (span.first, span.last):
        if end not in names:
            no_row, no_column = tr("the form has no row {id}", id=end), tr("the form has no column {id}", id=end)
            raise NoValue(no_row if axis == "row" else no_column, fault=True)
    between = names[names.index(span.first) : names.index(span.last) + 1]
    if not between:
        raise NoValue(tr("the range {span} runs backwards", span=span), fault=True)
    if axis == "column" and _suffix(span.first) == _suffix(span.last):
        return [name for name in between if _suffix(name) == _suffix(span.first)]
    return between


def natural_order(name: str) -> tuple[str, list[tuple[int, str]]]:
    """Rows sort by their numbers (2.9 before 2.10), and columns by suffix and then as a spreadsheet letters them."""
    if name[:1].isalpha() and not re.match(r"[A-Z]+\.|[^ -~]", name):
        return _suffix(name), [(len(name), name)]
    return "", [(len(part), part) for part in re.findall(r"[0-9]+|[^0-9.]+", name)]


def _letters_first(column: str) -> tuple[int, str, int, str]:
    """B1 may be a part of B, and so stand between B and C."""
    suffix = _suffix(column)
    letters = column.removesuffix(suffix)
    return len(letters), letters, len(suffix), suffix


def _suffix(column: str) -> str:
    return column.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
