"""Reads an .xlsx row by row, with openpyxl's parser of cells.

Its `load_workbook` would refuse a whole book for one odd fill, view or property, as WPS and report servers write them.
It would also make an object of every blank, and show a cell's value or its formula, but never both. No other
module uses that parser, which is private.
"""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import TranslatorError
from openpyxl.packaging.relationship import get_dependents
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import CELL_TAG, COL_TAG, FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.xml.constants import ARC_SHARED_STRINGS, ARC_STYLE, ARC_WORKBOOK, REL_NS, SHEET_MAIN_NS

from bythebook.core import tr
from bythebook.intake.damage import ERROR_VALUE, NO_VALUE, Damaged
from bythebook.intake.files import size_limits as limits
from bythebook.intake.files.grid import BadFile, unreadable
from bythebook.intake.files.workbooks.kinds import SAVE_AS, other_package
from bythebook.intake.files.workbooks.sheet import EPOCHS, Cells, Merge, SheetRow, SparseSheet, TextBudget, as_date

EAST_ASIAN_DATES = frozenset((*range(27, 37), *range(50, 59)))
"""A book does not spell out these formats of dates and times, since Excel has them built in."""
_BROKEN = (zipfile.BadZipFile, zlib.error, LookupError, SyntaxError, ValueError, TypeError, EOFError, OverflowError)
_UNSUPPORTED = (NotImplementedError, TokenizerError, TranslatorError)
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s[^>]*?ref\s*=\s*["']([$A-Za-z0-9]{1,14}:[$A-Za-z0-9]{1,14})["']""")
_RESULT = re.compile(rb"</f><v>(?!0</v>)[^<]*<")
_STRING, _TEXT, _RUN, _RUN_FONT = (f"{{{SHEET_MAIN_NS}}}{name}" for name in ("si", "t", "r", "rPr"))
_BLOCK = 1 << 20
_OVERLAP = 500
_LAST_COLUMN = 1 << 14
_TRUE = ("1", "true")


class WrittenCell(NamedTuple):
    """The parser gives this of a cell."""

    row: int
    column: int
    value: Any
    data_type: str
    style_id: int


@contextmanager
def opened_xlsx(path: Path, *, is_table: bool, is_lenient: bool = False) -> Iterator["Package"]:
    try:
        with zipfile.ZipFile(path) as archive:
            if refusal := other_package(archive):
                raise refusal
            limits.check_size(archive, is_table=is_table)
            yield Package(archive, TextBudget(path), is_lenient=is_lenient)
    except (*_BROKEN, *_UNSUPPORTED) as error:
        raise unreadable("xlsx", error) from None


class Package:
    """The parts of an .xlsx that say what its cells hold."""

    def __init__(self, archive: zipfile.ZipFile, budget: TextBudget, *, is_lenient: bool) -> None:
        self._archive, self.is_lenient = archive, is_lenient
        self._names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        main = next((target for kind, target in self._related("").values() if kind == "officeDocument"), ARC_WORKBOOK)
        book, self._parts = self._xml(main), self._related(main)
        self.epoch = EPOCHS[any(one.get("date1904") in _TRUE for one in book.iterfind("{*}workbookPr"))]
        # XlsxWriter calculates nothing, and gives every formula the result 0. This is how it signs a book.
        signs = ("{*}fileVersion[@rupBuild='4505']", "{*}calcPr[@fullCalcOnLoad='1']")
        self.may_be_uncalculated = not is_lenient and all(book.find(sign) is not None for sign in signs)
        listed = book.findall("{*}sheets/{*}sheet")
        limits.check_sheets(len(listed))
        parts = {one.attrib["name"]: self._parts[id_] for one in listed if (id_ := one.get(f"{{{REL_NS}}}id"))}
        self.sheets = {
            name: XlsxSheet(self, target, budget)
            for name, (kind, target) in parts.items()
            if kind != "chartsheet" and (target.lower() in self._names or not is_lenient)
        }
        if not self.sheets:
            raise BadFile(tr("it has no sheet of cells, or is saved as Strict Open XML"), "unreadable-file", SAVE_AS)

    def open(self, part: str) -> IO[bytes]:
        """Parts' names match whatever their case."""
        return self._archive.open(self._names.get(part.lower(), part))

    @cached_property
    def strings(self) -> list[str]:
        part = next((target for kind, target in self._parts.values() if kind == "sharedStrings"), ARC_SHARED_STRINGS)
        if part.lower() not in self._names:
            return []
        with self.open(part) as xml:
            return [_text(element) for _, element in iterparse(xml) if element.tag == _STRING]

    @cached_property
    def styles(self) -> Element:
        return self._xml(ARC_STYLE) if ARC_STYLE in self._names else Element("styleSheet")

    @cached_property
    def formats(self) -> dict[int, str]:
        """Each style's number format. Nothing else in a style bears on a value."""
        codes: dict[int, str] = {} if self.is_lenient else dict.fromkeys(EAST_ASIAN_DATES, "yyyy-mm-dd")
        codes |= BUILTIN_FORMATS
        for one in self.styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[int(one.attrib["numFmtId"])] = one.get("formatCode", "")[: limits.MAX_FORMAT_TEXT]
        styles = self.styles.iterfind("{*}cellXfs/{*}xf")
        return {index: codes.get(int(one.get("numFmtId") or 0), "General") for index, one in enumerate(styles)}

    @cached_property
    def dates(self) -> set[int]:
        """These styles show a number as a date or a time."""
        codes = set(filter(is_date_format, set(self.formats.values())))
        return {index for index, code in self.formats.items() if code in codes}

    @cached_property
    def durations(self) -> set[int]:
        return {index for index in self.dates if is_timedelta_format(self.formats[index])}

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that this one refers to, by id."""
        folder, file = posixpath.split(part)
        name = self._names.get(posixpath.join(folder, "_rels", f"{file}.rels").lower())
        relations = get_dependents(self._archive, name) if name else ()
        return {str(one.Id): (one.Type.rpartition("/")[2], one.Target) for one in relations}

    def _xml(self, part: str) -> Element:
        with self.open(part) as xml:
            return fromstring(xml.read())


class XlsxSheet(SparseSheet):
    last_row = limits.MAX_ROWS

    def __init__(self, package: Package, part: str, budget: TextBudget) -> None:
        super().__init__(budget)
        self._package, self._part = package, part
        # These are those that have been read so far. The first of a run of columns stands for it.
        self.hidden_rows, self.hidden_columns = set[int](), set[int]()

    def as_written(self) -> Iterator[WrittenCell]:
        """Gives every cell, be it empty or not, with its formula in place of its result. A date keeps its serial."""
        parser = WorkSheetParser(self._part, self._package.strings)
        for _, row in self._elements(parser):
            for cell in (_parsed(element, parser) for element in row.iterfind(CELL_TAG)):
                is_date = cell.data_type == "n" and cell.value is not None and cell.style_id in self._package.dates
                yield cell._replace(data_type="d") if is_date else cell

    def merges(self) -> set[Merge]:
        """They stand after the rows, and are needed before them."""
        found: set[bytes] = set()
        for text in self._blocks():
            found.update(_MERGE.findall(text) if b"mergeCell" in text else ())
            limits.check_merges(len(found))
        ranges = (range_boundaries(one.decode()) for one in found)
        return {Merge(a or 1, b or 1, c or _LAST_COLUMN, d or self.last_row) for a, b, c, d in ranges}

    def _blocks(self) -> Iterator[bytes]:
        """They overlap, so that a short tag stands whole in one of them."""
        with self._package.open(self._part) as xml:
            text = b""
            while block := xml.read(_BLOCK):
                yield (text := text[-_OVERLAP:] + block)

    @cached_property
    def _is_uncalculated(self) -> bool:
        return self._package.may_be_uncalculated and not any(map(_RESULT.search, self._blocks()))

    def _rows(self) -> Iterator[SheetRow]:
        parser, last = WorkSheetParser(self._part, self._package.strings, data_only=True), 0
        for number, row in self._elements(parser):
            cells = self._cells(row, parser)
            if number > last:
                yield SheetRow(last := number, cells)
            elif any(value is not None for value in cells.values()) and not self._package.is_lenient:
                what = tr("row {row} is stored after row {last}", row=number, last=last)
                raise BadFile(what, "unreadable-file", SAVE_AS)

    def _elements(self, parser: Any) -> Iterator[tuple[int, Element]]:
        """Gives each row with its number. A row or a cell that does not say where it stands follows the one before."""
        with self._package.open(self._part) as xml:
            number = cells = 0
            for _, element in iterparse(xml):
                if element.tag == ROW_TAG:
                    number = parser.row_counter = int(float(element.get("r", number + 1)))
                    cells = parser.col_counter = 0
                    if element.get("hidden") in _TRUE:
                        self.hidden_rows.add(number)
                    yield number, element
                    element.clear()
                elif element.tag == CELL_TAG and (cells := cells + 1) > _LAST_COLUMN:
                    raise limits.too_large(tr("it has over {most:,} columns", most=limits.MAX_COLUMNS))
                elif element.tag == COL_TAG and element.get("hidden") in _TRUE:
                    self.hidden_columns.add(int(element.attrib["min"]))
                elif element.tag == _RUN_FONT:
                    element.clear()

    def _cells(self, row: Element, parser: Any) -> Cells:
        cells: Cells = {}
        for element in row.findall(CELL_TAG):
            _, column, value, kind, style = _parsed(element, parser)
            if kind == "e":
                value = Damaged(ERROR_VALUE, str(value))
            elif not value and self._lacks_result(element, value, kind):
                value = self._uncalculated(parser.parse_formula(element))
            elif kind == "n" and value is not None:
                value = self._number(value, style or 0, column - 1)
            cells[column - 1] = value
        return cells

    def _lacks_result(self, cell: Element, value: object, kind: str) -> bool:
        """A formula whose result is the empty text has the type "str"."""
        if cell.find(FORMULA_TAG) is None:
            return False
        return kind != "str" if value is None else self._is_uncalculated

    def _number(self, value: float, style: int, index: int) -> object:
        package = self._package
        if style in package.dates:
            return as_date(value, package.epoch, is_duration=style in package.durations)
        if value and style in package.formats:
            self.formats[index].add(package.formats[style])
        return value

    def _uncalculated(self, formula: object) -> Damaged:
        text = str(getattr(formula, "text", formula))
        self._budget.spend(text)
        return Damaged(NO_VALUE, text)


def _parsed(cell: Element, parser: Any) -> WrittenCell:
    """Some programs call any value a number, be it NaN or 1,234.50. It is then read as the text that it is."""
    column = parser.col_counter
    try:
        return WrittenCell(**parser.parse_cell(cell))
    except ValueError:
        if cell.get("t", "n") != "n":
            raise
        cell.set("t", "str")
        parser.col_counter = column
        return WrittenCell(**parser.parse_cell(cell))


def _text(string: Element) -> str:
    """A shared text, without its fonts and its phonetic guide."""
    text = "".join(part.findtext(_TEXT, "") for part in (string, *string.findall(_RUN)))
    string.clear()
    return text.replace("x005F_", "")
