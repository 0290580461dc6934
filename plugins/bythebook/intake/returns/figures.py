"""Figures that were made elsewhere: filled workbooks, CSVs of cells, and tables with a filer in each row."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from itertools import islice
from pathlib import Path

from bythebook.core import FORM, Cell, Refused, folded, shortest, tr
from bythebook.core.cell import form_id, opaque_in_lower_case
from bythebook.core.spreadsheets import unguarded
from bythebook.intake import units
from bythebook.intake.base_unit import is_unit_column
from bythebook.intake.damage import Damage, Damaged
from bythebook.intake.files.grid import Formats, Grid, filled_rows
from bythebook.intake.files.readers import read_grid
from bythebook.intake.files.workbook import sheet_tops
from bythebook.intake.files.workbooks.kinds import WORKBOOKS, head_text, is_plain_text, no_workbook
from bythebook.intake.numbers import read_number, without_dust
from bythebook.intake.returns.layout import LabelledLine, Layout, continues, locate
from bythebook.intake.units import MoneyUnit
from bythebook.intake.values import as_text, label, unshared
from bythebook.intake.words import FileWords
from bythebook.rulebook.forms import Form

_WORDS = FileWords.known()
_ADDRESS = _WORDS.address_headers
FILED_VALUES = (*_WORDS.figure_headers, "filed")
_USUAL_PLACES = (2, 4, 6)
_DASHES = ("-", "--", "—", "–", "－", "/")

_PART = re.compile(rf"(?<=[0-9A-HJ-UWYZ])[\s_-]*{_WORDS.before_part}\s*([IVX]+)(?![A-Z]){_WORDS.after_part}?")
_NUMBERED_PART = re.compile(r"([A-Z][0-9][0-9A-Z])(?:[-_]([1-9])|0([0-9]))(?:\(([A-Z])\))?(?![\w-])")
_SECTION = re.compile(r"^[ivxw]+(?=\.)")
_NUMERALS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_REPEATED = Damage("repeated-label", tr("stands twice on the sheet"), tr("Make it unique."))

Value = Decimal | Damaged | None


@dataclass
class FilledReturn:
    """One form as a file holds it. A table of filers is one too, with a row for each filer."""

    name: str
    values: dict[tuple[str, str], Value] = field(default_factory=dict)
    texts: dict[tuple[str, str], str] = field(default_factory=dict)
    """Each cell as it was typed, for those that the form says are no numbers."""
    of_filers: bool = False
    units: tuple[MoneyUnit, ...] = ()
    """Its file states these units for its amounts."""
    column_order: tuple[str, ...] = ()
    """A workbook shows the order of the form's columns, and a list of cells does not."""

    def join(self, other: "FilledReturn", where: object) -> None:
        """Adds another file's part of the same form."""
        self.state(other.units)
        self.column_order = self.column_order or other.column_order
        for (row, column), value in other.values.items():
            self.add(row, column, value, where)

    def state(self, units: Iterable[MoneyUnit]) -> None:
        self.units = tuple(dict.fromkeys((*self.units, *units)))
        if len(self.units) > 1:
            a, b, *_ = self.units
            raise Refused("{name} is said to be both in {a} and in {b}", name=self.name or tr("it"), a=a, b=b)

    def remove_dust(self) -> None:
        """Undoes a spreadsheet's floating point. A figure that is no finer than cents is taken as it stands."""
        finest = 2 + self.units[0].power if self.units else _USUAL_PLACES[-1]
        for address, value in self.values.items():
            if isinstance(value, Decimal) and -int(value.as_tuple().exponent) > finest:
                cleaned = (without_dust(value, places) for places in (*_USUAL_PLACES, finest))
                self.values[address] = next((shortest(clean) for clean in cleaned if clean != value), value)

    def require_unit(self, form: Form, file: str = "") -> None:
        self.state(units_of_name(file))
        _require_none([unit for unit in self.units if unit.power != form.unit.power], form, self.name or tr("it"))

    def add(self, row: str, column: str, value: Value, where: object) -> None:
        known = self.values.get((row, column))
        if known is not None and value is not None and str(known) != str(value) and known != value:
            named = {"where": where, "cell": Cell(self.name, row, column)}
            raise Refused("{where}: {cell} is given twice, as {a} and as {b}.", a=known, b=value, **named)
        self.values[row, column] = known if value is None else value


@dataclass(frozen=True)
class FormSheet:
    """A sheet on which a form's layout was found."""

    name: str
    layout: Layout
    cells: Sequence[Sequence[object]]
    formats: Formats = field(default_factory=dict)

    @property
    def units(self) -> tuple[MoneyUnit, ...]:
        """The units that the sheet's name, title and number formats state; or else its header or its foot."""
        layout = self.layout
        codes = sorted({code for at in layout.columns.values() for code in self.formats.get(at[0], ())})
        titles = (" ".join(map(label, row)) for row in self.cells[: layout.header])
        found = [*_firsts(map(units.stated, (self.name, *titles))), *_firsts([units.of_format(code)] for code in codes)]
        around = (*self.cells[layout.header : layout.lines[0].index], *self.cells[layout.lines[-1].index + 1 :])
        return tuple(dict.fromkeys(found or _firsts(units.announced(label(value)) for row in around for value in row)))

    def read(self, name: str, rows: Mapping[str, LabelledLine | None], dash: Decimal | None = None) -> FilledReturn:
        found = FilledReturn(name, units=self.units, column_order=tuple(self.layout.columns))
        for row, line in rows.items():
            for column, indexes in (line or self.layout).columns.items():
                if line is None or len(indexes) > 1:
                    found.values[row, column] = Damaged(_REPEATED, row if line is None else column)
                else:
                    value = self.at(line.index, indexes[0])
                    found.values[row, column], found.texts[row, column] = figure(value, dash), _typed(value)
        return found

    def at(self, row: int, column: int) -> object:
        return self.cells[row][column] if column < len(self.cells[row]) else None


def figure(value: object, dash: Decimal | None = None) -> Value:
    """A blank is not a zero. Nor is a dash, unless it is given as one."""
    try:
        text = as_text(value)
        if not text or text in _DASHES:
            return dash if text and text != "/" else None
        return read_number(text[:-1].strip()).scaleb(-2) if text[-1] in "%％" else read_number(text)
    except Damaged as damaged:
        return damaged


def _typed(value: object) -> str:
    """A dash stands for nothing, and a day has no time."""
    text = value.date().isoformat() if isinstance(value, datetime) else unguarded(label(value))
    return "" if text in _DASHES else text


def pages(path: Path, suffix: str) -> list[FormSheet]:
    if suffix.lower() not in WORKBOOKS:
        return []
    if is_plain_text(path):
        # Text may be a list of cells or of filers, but a form is read only from a workbook.
        if locate([re.split(r'"?[\t,;]"?', line.strip('"')) for line in head_text(path).splitlines()]):
            raise no_workbook(path)
        return []
    found: list[FormSheet] = []
    for name, top in sheet_tops(path).items():
        if layout := locate(top.rows):
            found.append(FormSheet(name, layout, top.rows, top.formats))
        elif found and continues(found[-1].layout, top.rows):
            raise Refused(
                "sheet {name} has numbered rows and figures but no column letters, and may continue {found}. Put all "
                "of a form on one sheet, or delete this one",
                name=name,
                found=found[-1].name,
            )
    return found


def require_unit(form: Form, page: FormSheet) -> None:
    patterns = (pattern.format(base=re.escape(form.unit.base.zh)) for pattern in units.WORDS.titles)
    titled = (unit for pattern in patterns for title in page.layout.titles for unit in re.findall(pattern, title))
    others = [unit for unit in titled if unit != form.unit.zh] + [u for u in page.units if u.power != form.unit.power]
    _require_none(others, form, tr("sheet {name}", name=page.name))


def units_of_name(name: str) -> tuple[MoneyUnit, ...]:
    """The units that a file's name states."""
    return tuple(_firsts([units.stated(Path(name).stem)]))


def _require_none(others: Sequence[object], form: Form, what: object) -> None:
    if others:
        filed = {"form": form.form, "own": str(form.unit)}
        raise Refused("{what} is in {unit}, and {form} is filed in {own}", what=what, unit=others[0], **filed)


def _firsts(statements: Iterable[Iterable[MoneyUnit | None]]) -> list[MoneyUnit]:
    """The first unit of each statement, since that of the amounts comes first. A currency alone is none."""
    scales = ((unit for unit in one if unit and not units.is_currency(unit)) for one in statements)
    return [unit for one in scales for unit in islice(one, 1)]


def _above(grid: Grid) -> list[MoneyUnit]:
    return _firsts(map(units.stated, (grid.sheet, *(" ".join(row) for row in grid.above))))


def spelled_out(text: str) -> str:
    """Writes a form's part in one way: F1 II and F1-Ⅱ both become F1_II."""
    return _PART.sub(r"_\1", unicodedata.normalize("NFKC", text).upper().strip())


def is_part(text: str) -> bool:
    """Whether the text names only a form's part, by its Roman numeral."""
    return bool(re.fullmatch("0_[IVX]+", spelled_out(f"0_{text}")))


def sheet_as_named(name: str) -> str:
    """Regulators name a sheet by its part's number: F0102 and F01-2 both become F01_II, and F0100 becomes F01."""
    plain = unicodedata.normalize("NFKC", name).upper().strip()
    if not (match := _NUMBERED_PART.match(plain)):
        return name
    numeral = _NUMERALS[int(match[2] or match[3])]
    return match[1] + (f"_{numeral}{match[4] or ''}" if numeral else "")


def form_name(*texts: str) -> str | None:
    """The first text that begins with something like a form's name."""
    matches = (re.match(rf"(?=[A-Z]{{1,3}}[0-9]){FORM}", spelled_out(text)) for text in texts)
    return next((form_id(re.sub(r"_[0-9]{4,}.*$", "", match[0]).lower()) for match in matches if match), None)


def read_cells(
    path: Path, suffix: str, wanted: Sequence[str] = (), dash: Decimal | None = None
) -> list[FilledReturn] | None:
    """Reads a list of cells, one in each row. Returns None where the file is not such a list."""
    grid = read_grid(path, suffix, lambda row: sum(folded(text) in _ADDRESS for text in row))
    header = [_ADDRESS.get(folded(text), folded(text)) for text in grid.header]
    if not {"row", "column"} <= set(header):
        return None
    others = [name for name in header if name and name not in _ADDRESS]
    wanted = [folded(name) for name in wanted] or (others if len(others) == 1 else [*FILED_VALUES, "exact"])
    chosen = next((name for name in wanted if name in others), None)
    if chosen is None or any(header.count(name) > 1 for name in (chosen, *_ADDRESS)):
        raise Refused("it needs one column each of row, column and {wanted}", wanted=" / ".join(wanted))
    if "period" in header:
        raise Refused("it has a column period; give each period a file of its own, without that column")
    names = [name for name in ("form", "row", "column", chosen) if name in header]
    unit_columns = [index for index, name in enumerate(header) if name != chosen and is_unit_column(name)]
    own = units.of_column(grid.captions.get(header.index(chosen), chosen))
    stated = [*_above(grid), *_firsts([own, *map(units.announced, others)])]
    found: dict[str, FilledReturn] = {}
    for number, values in filled_rows(grid, [*map(header.index, names), *unit_columns]):
        *address, value = values[: len(names)]
        *form, row, column = (folded(as_text(unshared(part))) for part in address)
        grid.require_plain_point(number, value)
        if re.fullmatch(_WORDS.retyped_row, row):
            raise Refused("in row {n}, “{row}” is no row of a form; save the column of rows as text", n=number, row=row)
        if row and column:
            name = form_id("".join(unicodedata.normalize("NFKC", label(address[0])).split())) if form else ""
            one = found.setdefault(name, FilledReturn(name))
            place = (
                _SECTION.sub(lambda numeral: numeral[0].upper(), row.rstrip(".")),
                opaque_in_lower_case(column.upper()),
            )
            one.add(*place, figure(value, dash), tr("row {row}", row=number))
            one.texts[place] = _typed(value) or one.texts.get(place, "")
            one.state([*stated, *_firsts(units.announced(f"({label(unit)})") for unit in values[len(names) :])])
        elif figure(value) is not None:
            raise Refused("row {number} has a value, but no row or no column", number=number)
    return list(found.values())


def read_filers(path: Path, items: Collection[str], key: str | None, into: FilledReturn) -> None:
    """Adds the named items of each filer. Without a key, a filer is known by its row's number."""
    wanted = {folded(name): name for name in (*items, *filter(None, [key]))}
    grid = read_grid(path, path.suffix, lambda row: len({folded(text) for text in row} & wanted.keys()))
    header = [wanted.get(folded(text)) for text in grid.header]
    if twice := [name for name in wanted.values() if header.count(name) > 1]:
        raise Refused("it has several columns {twice}", twice=twice[0])
    if key and key not in header:
        raise Refused("it has no column {key}", key=key)
    present = [name for name in header if name and name != key]
    seen: set[str] = set()
    into.state(_above(grid))
    into.state(_firsts(units.of_column(text) for at, text in grid.captions.items() if header[at] in present))
    for number, row in filled_rows(grid, [header.index(name) for name in (*present, *filter(None, [key]))]):
        values = [figure(value) for value in row[: len(present)]]
        filer = as_text(row[-1]) if key else str(number)
        is_caption = not any(isinstance(value, Decimal) for value in values)
        if is_caption and (not filer or (not key and not seen and any(values))):
            continue
        if not filer:
            raise Refused("in row {number}, {key} is blank", number=number, key=key)
        if filer in seen:
            raise Refused("in row {number}, {key} is {filer} again", number=number, key=key, filer=filer)
        seen.add(filer)
        where = tr("row {row}", row=number)
        for name, value in zip(present, values, strict=True):
            into.add(filer, name, value, where)
