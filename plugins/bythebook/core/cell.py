"""The address of one figure in a form."""

import re
from typing import NamedTuple

from bythebook.core.errors import Refused

FORM = r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)*"
ROW = r"[0-9]+[a-z]?(?:\.(?:[0-9]+[a-z]?|[a-z]))*"
COLUMN = r"[A-Z]{1,2}[0-9]?"

_ADDRESS = re.compile(rf"({FORM})_?\[({ROW})[. ]?({COLUMN})\]")


class Cell(NamedTuple):
    form: str
    row: str
    column: str

    @classmethod
    def parse(cls, text: str) -> "Cell":
        match = _ADDRESS.fullmatch(text.strip())
        if not match:
            raise Refused("{text!r} is not a cell's address. Write FORM[row.column], as in F1[2.3.A].", text=text)
        return cls(*match.groups())

    def __str__(self) -> str:
        return f"{self.form}[{self.row}.{self.column}]"
