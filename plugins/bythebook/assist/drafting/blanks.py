"""What a blank form says of itself: its title, its unit, its rows and columns, and which cells are grey."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from openpyxl.styles.colors import COLOR_INDEX

from bythebook.core.errors import Refused
from bythebook.intake.files.workbook import styled
from bythebook.intake.returns.figures import FormSheet, form_name, pages
from bythebook.intake.values import label

_POWERS = {"": 0, "千": 3, "万": 4, "百万": 6, "亿": 8}
_UNIT = re.compile(r"单位[^:]{0,6}:[^:]*?(百万|[千万亿]?)元")


@dataclass(frozen=True)
class BlankRow:
    number: str
    label: str
    grey: tuple[str, ...]


@dataclass(frozen=True)
class BlankForm:
    title: str
    unit: tuple[str, int] | None
    """As it is written, and its power of ten."""
    columns: dict[str, list[str]]
    """Each one's headings, from the top."""
    rows: list[BlankRow]


def read_blank(path: Path, form: str, sheet: str | None) -> BlankForm:
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        raise Refused("save it as .xlsx, whose shading can be read")
    found = pages(path, path.suffix)
    chosen = [
        page for page in found if (page.name == sheet if sheet else len(found) == 1 or form_name(page.name) == form)
    ]
    if len(chosen) != 1:
        names = ", ".join(page.name for page in found)
        raise Refused(
            f"name one sheet with --sheet: {names}" if found else "no sheet has lettered columns and numbered rows"
        )
    [page] = chosen
    if twice := sorted(page.layout.columns.keys() - page.layout.sole_columns().keys()):
        raise Refused("the column {twice} stands twice", twice=twice[0])
    with styled(path) as book:
        cells = book[page.name]
        unit = next((match for title in page.layout.titles if (match := _UNIT.search(title))), None)
        return BlankForm(
            title=next(
                (t for t in page.layout.titles if "表" in t and ":" not in t), next(iter(page.layout.titles), form)
            ),
            unit=unit and (f"{unit[1]}元", _POWERS[unit[1]]),
            columns={name: list(_headings(page, cells, at)) for name, at in page.layout.sole_columns().items()},
            rows=list(_rows(page, cells)),
        )


def _headings(page: FormSheet, sheet: Any, column: int) -> Iterator[str]:
    """A merged heading stands over all its columns. One that stands over the rows' labels too is a title."""
    first, seen = min(page.layout.sole_columns().values()), set(page.layout.columns)
    for row in range(page.layout.lines[0].index):
        merged = next(
            (
                r
                for r in sheet.merged_cells.ranges
                if r.min_row <= row + 1 <= r.max_row and r.min_col <= column + 1 <= r.max_col
            ),
            None,
        )
        at = (merged.min_row - 1, merged.min_col - 1) if merged else (row, column)
        text = "".join(unicodedata.normalize("NFKC", label(page.at(*at))).split("\n")).strip()
        if text and text not in seen and at[1] >= first and ":" not in text.replace("其中:", ""):
            seen.add(text)
            yield text


def _rows(page: FormSheet, sheet: Any) -> Iterator[BlankRow]:
    for line in page.layout.lines:
        cells = {name: sheet.cell(line.index + 1, at + 1) for name, at in page.layout.sole_columns().items()}
        yield BlankRow(
            number=line.number,
            label=" ".join(max(line.labels, key=lambda text: len(text.strip("0123456789."))).split()),
            grey=tuple(name for name, cell in cells.items() if cell.value is None and _is_grey(cell.fill)),
        )


def _is_grey(fill: Any) -> bool:
    if getattr(fill, "fill_type", None) != "solid":
        return False
    colour = fill.fgColor
    if colour.type == "theme":
        return bool((colour.theme in (0, 2) and colour.tint < -0.05) or (colour.theme == 1 and colour.tint > 0))
    code = (
        COLOR_INDEX[colour.indexed]
        if colour.type == "indexed" and colour.indexed < len(COLOR_INDEX)
        else str(colour.value)
    )
    channels = bytes.fromhex(code[-6:]) if len(code) >= 6 else b"\xff"
    return max(channels) - min(channels) < 12 and max(channels) < 240
