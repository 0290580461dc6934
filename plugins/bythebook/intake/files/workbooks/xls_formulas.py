"""Writes out the formulas of an .xls. xlrd's own decompiler drops brackets, and so would turn a-(b+c) into a-b+c."""

import struct
from collections.abc import Iterable, Iterator
from typing import Any

from openpyxl.utils import get_column_letter, quote_sheetname
from xlrd.formula import func_defs, get_externsheet_local_range

FORMULA, _SHARED_FORMULA = 0x06, 0x4BC
_POINTS_TO_SHARED = b"\x01"
_INFIXES = dict(enumerate(["+", "-", "*", "/", "^", "&", "<", "<=", "=", ">=", ">", "<>", " ", ",", ":"], 0x03))
_WRAPPERS = {0x12: "+{}", 0x13: "-{}", 0x14: "{}%", 0x15: "({})"}
_MISSING, _TEXT, _BOOLEAN, _INTEGER, _FLOAT = 0x16, 0x17, 0x1D, 0x1E, 0x1F
_ATTRIBUTE, _CALL, _VARIADIC_CALL = 0x19, 0x21, 0x22
_HINTS = {0x26: "6x", 0x29: "2x"}
_CELL, _AREA, _SHARED_CELL, _SHARED_AREA, _CELL_ON_SHEET, _AREA_ON_SHEET = 0x24, 0x25, 0x2C, 0x2D, 0x3A, 0x3B
_IS_CHOOSE, _IS_SUM = 0x04, 0x10

Position = tuple[int, int]
"""A row and a column, counted from zero."""


def formulas_of(book: Any, records: Iterable[tuple[int, bytes]]) -> Iterator[tuple[Position, str | None]]:
    """Gives None for a formula that uses a defined name, an array or another workbook."""
    cells: dict[Position, bytes] = {}
    shared: dict[Position, bytes] = {}
    for kind, data in records:
        if kind == FORMULA:
            cells[struct.unpack_from("<HH", data)] = data[20:]
        elif kind == _SHARED_FORMULA and cells:
            shared[next(reversed(cells))] = data[8:]
    for at, own in cells.items():
        try:
            code = shared[struct.unpack_from("<HH", own, 3)] if own[2:3] == _POINTS_TO_SHARED else own
            yield at, _Decompiler(book, code[2 : 2 + int.from_bytes(code[:2], "little")], at).text()
        except (LookupError, ValueError, struct.error):
            yield at, None


class _Decompiler:
    """A formula is stored in postfix order, with a token for each pair of brackets."""

    def __init__(self, book: Any, code: bytes, at: Position) -> None:
        self._book, self._code, self._at = book, code, at
        self._stack: list[str] = []

    def text(self) -> str:
        while self._code:
            [token] = self._take("B")
            # The two upper bits of a token above 0x1F only say whether a value or a reference is wanted.
            if (text := self._of_token(token if token < 0x20 else token & 0x1F | 0x20)) is not None:
                self._stack.append(text)
        [whole] = self._stack
        return f"={whole}"

    def _of_token(self, token: int) -> str | None:
        if token in _INFIXES:
            return _INFIXES[token].join(self._operands(2))
        if token in _WRAPPERS:
            return _WRAPPERS[token].format(*self._operands(1))
        if token in _HINTS:
            self._take(_HINTS[token])
            return None
        if token == _ATTRIBUTE:
            flags, jumps = self._take("BH")
            self._take(f"{2 * jumps + 2 if flags & _IS_CHOOSE else 0}x")
            return f"SUM({self._operands(1)[0]})" if flags & _IS_SUM else None
        if token in (_CALL, _VARIADIC_CALL):
            *count, function = self._take("H" if token == _CALL else "BH")
            name, least, *_ = func_defs[function]
            return f"{name}({','.join(self._operands(count[0] & 0x7F if count else least))})"
        return self._constant(token) if token < 0x20 else self._reference(token)

    def _constant(self, token: int) -> str:
        if token == _TEXT:
            length, is_wide = self._take("BB")
            [text] = self._take(f"{2 * length if is_wide else length}s")
            return '"{}"'.format(text.decode("utf_16_le" if is_wide else "latin_1").replace('"', '""'))
        if token == _MISSING:
            return ""
        [value] = self._take({_BOOLEAN: "?", _INTEGER: "H", _FLOAT: "d"}[token])
        return str(value).upper().removesuffix(".0")

    def _reference(self, token: int) -> str:
        sheet = ""
        if token in (_CELL_ON_SHEET, _AREA_ON_SHEET):
            first, last = get_externsheet_local_range(self._book, *self._take("H"))
            if first < 0 or first != last:
                raise LookupError(first)
            sheet = f"{quote_sheetname(self._book.sheet_names()[first])}!"
        elif token not in (_CELL, _AREA, _SHARED_CELL, _SHARED_AREA):
            raise LookupError(token)
        count = 2 if token in (_AREA, _SHARED_AREA, _AREA_ON_SHEET) else 1
        origin = self._at if token in (_SHARED_CELL, _SHARED_AREA) else (0, 0)
        corners = zip(self._take("H" * count), self._take("H" * count), strict=True)
        return sheet + ":".join(_address(row, column, origin) for row, column in corners)

    def _operands(self, count: int) -> list[str]:
        return [self._stack.pop() for _ in range(count)][::-1]

    def _take(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from(f"<{layout}", self._code)
        self._code = self._code[struct.calcsize(f"<{layout}") :]
        return values


def _address(row: int, column: int, origin: Position) -> str:
    """A column's two upper bits say which parts are relative. Those wrap round the sheet's edge."""
    down = str((row + origin[0]) % 0x10000 + 1) if column & 0x8000 else f"${row + 1}"
    letters = get_column_letter((column + (origin[1] if column & 0x4000 else 0)) % 0x100 + 1)
    return (letters if column & 0x4000 else f"${letters}") + down
