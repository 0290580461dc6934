"""What a blank form says of itself: its title, its unit, its rows and columns, and which cells are grey."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils import get_column_letter

from bythebook.core import AnyOf, Refused, Text, Vocabulary
from bythebook.intake.files.workbook import styled
from bythebook.intake.returns.figures import FormSheet, form_name, pages
from bythebook.intake.values import label


@dataclass(frozen=True)
class BlankWords(Vocabulary):
    module = "drafting"

    title: str = AnyOf()
    of_which: str = AnyOf("ofwhich")
    """This opens a label that names a part of another, once the label is `folded`."""
    heading_colon: str = AnyOf()
    """Any other colon marks a field to fill in, and no column's heading."""
    unit: str = AnyOf()
    """This states the form's unit, and its group `unit` takes a key of `units`."""
    units: dict[str, tuple[Text, int]] = field(default_factory=dict)
    """Each unit's base unit, and its power of ten."""


_WORDS = BlankWords.known()


@dataclass(frozen=True)
class BlankRow:
    number: str
    label: str
    grey: tuple[str, ...]


@dataclass(frozen=True)
class BlankForm:
    title: str
    unit: dict[str, Any]
    """What the blank states of its unit, under the keys that a form's file has."""
    columns: dict[str, list[str]]
    """Each column's headings, from the top."""
    rows: list[BlankRow]


def read_blank(path: Path, form: str, sheet: str | None) -> BlankForm:
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        raise Refused("save it as .xlsx, whose shading can be read")
    if not (found := pages(path, path.suffix)):
        raise Refused("no sheet has lettered columns and numbered rows")
    chosen = [one for one in found if (one.name == sheet if sheet else len(found) == 1 or form_name(one.name) == form)]
    if len(chosen) != 1:
        raise Refused("name one sheet with --sheet: {names}", names=", ".join(page.name for page in found))
    [page] = chosen
    titles, columns = page.layout.titles, page.layout.sole_columns()
    if twice := sorted(page.layout.columns.keys() - columns.keys()):
        raise Refused("the column {twice} stands twice", twice=twice[0])
    title = next((t for t in titles if re.search(_WORDS.title, t) and ":" not in t), next(iter(titles), form))
    with styled(path) as book:
        headings = {name: list(_headings(page, book[page.name], at)) for name, at in columns.items()}
        return BlankForm(title, _unit(titles), headings, list(_rows(page, book[page.name])))


def _unit(titles: Iterable[str]) -> dict[str, Any]:
    if not (match := next(filter(None, (re.search(_WORDS.unit, title) for title in titles)), None)):
        return {}
    base, power = _WORDS.units[match["unit"]]
    english = f"{10**power:,} {base.en}" if power else base.en
    return {"zh": match["unit"], "en": english, "base": base.model_dump(), "power": power}


def _headings(page: FormSheet, sheet: Any, column: int) -> Iterator[str]:
    """A merged heading stands over all its columns. One that stands over the rows' labels too is a title."""
    first, seen = min(page.layout.sole_columns().values()), set(page.layout.columns)
    for row in range(page.layout.lines[0].index):
        cell = f"{get_column_letter(column + 1)}{row + 1}"
        corners = ((one.min_row - 1, one.min_col - 1) for one in sheet.merged_cells.ranges if cell in one)
        at = next(corners, (row, column))
        text = unicodedata.normalize("NFKC", label(page.at(*at))).replace("\n", "").strip()
        if text and text not in seen and at[1] >= first and ":" not in re.sub(_WORDS.heading_colon, "", text):
            seen.add(text)
            yield text


def _rows(page: FormSheet, sheet: Any) -> Iterator[BlankRow]:
    for line in page.layout.lines:
        cells = {name: sheet.cell(line.index + 1, at + 1) for name, at in page.layout.sole_columns().items()}
        words = max(line.labels, key=lambda text: len(text.strip("0123456789."))).split()
        grey = tuple(name for name, cell in cells.items() if cell.value is None and _is_grey(cell.fill))
        yield BlankRow(line.number, " ".join(words), grey)


def _is_grey(fill: Any) -> bool:
    if getattr(fill, "fill_type", None) != "solid":
        return False
    colour = fill.fgColor
    if colour.type == "theme":
        return bool((colour.theme in (0, 2) and colour.tint < -0.05) or (colour.theme == 1 and colour.tint > 0))
    is_indexed = colour.type == "indexed" and colour.indexed < len(COLOR_INDEX)
    code = COLOR_INDEX[colour.indexed] if is_indexed else str(colour.value)
    channels = bytes.fromhex(code[-6:]) if len(code) >= 6 else b"\xff"
    return max(channels) - min(channels) < 12 and max(channels) < 240
