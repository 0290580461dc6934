"""What a blank form says of itself: its title, its unit, its rows and columns, and which cells are grey."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from openpyxl.cell.cell import MergedCell
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils import get_column_letter

from bythebook.core import AnyOf, Refused, Text, Vocabulary
from bythebook.intake.files.workbook import styled
from bythebook.intake.files.workbooks.kinds import WORKBOOKS
from bythebook.intake.returns.figures import FormSheet, form_name, is_part, pages, sheet_as_named
from bythebook.intake.returns.layout import LabelledLine
from bythebook.intake.values import label


@dataclass(frozen=True)
class BlankWords(Vocabulary):
    module = "drafting"

    title: str = AnyOf()
    of_which: str = AnyOf("ofwhich")
    """This opens a label that names a part of another, once the label is `folded`."""
    generic: str = AnyOf("(?:sub)?total|other")
    """Such a label means something else in every form, once it is `folded`."""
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
    blocks: list[str]
    """Each of these rows starts a further block, in which the columns may mean something else."""


def read_blank(path: Path, form: str, sheet: str | None) -> BlankForm:
    if path.suffix.lower() not in WORKBOOKS:
        raise Refused("it is not a workbook. Give the regulator's blank .xlsx or .xls")
    if not (found := pages(path, path.suffix)):
        raise Refused("no sheet has lettered columns and numbered rows")
    own = [one for one in found if len(found) == 1 or form_name(sheet_as_named(one.name)) == form]
    chosen = [one for one in found if one.name == sheet] if sheet else own
    if len(chosen) != 1:
        raise Refused("name one sheet with --sheet: {names}", names=", ".join(page.name for page in found))
    [page] = chosen
    titles, lines = page.layout.titles, page.layout.lines
    if twice := sorted(name for line in lines for name in line.columns.keys() - line.sole_columns().keys()):
        raise Refused("the column {twice} stands twice", twice=twice[0])
    firsts = [next(block) for _, block in groupby(lines, lambda line: line.header)]
    shaded = styled(path)[page.name]
    headings: dict[str, list[str]] = {}
    for first in firsts:
        for name in (name for name in first.columns if name not in headings):
            headings[name] = list(_headings(page, shaded, first, name))
    rows = list(_rows(page, shaded, list(headings)))
    return BlankForm(_title(titles) or form, _unit(titles), headings, rows, [first.number for first in firsts[1:]])


def _title(titles: Sequence[str]) -> str:
    """A part's own title is preferred to its form's. Any other colon, but one after the form's id, marks a field."""
    splits = [title.partition(":") for title in titles if re.search(_WORDS.title, title)]
    of_part = (rest.strip() for head, _, rest in splits if rest and is_part(head))
    whole = (head + colon + rest for head, colon, rest in splits if not colon or form_name(head))
    return next(chain(of_part, whole, titles), "")


def _unit(titles: Iterable[str]) -> dict[str, Any]:
    if not (match := next(filter(None, (re.search(_WORDS.unit, title) for title in titles)), None)):
        return {}
    base, power = _WORDS.units[match["unit"]]
    english = f"{10**power:,} {base.en}" if power else base.en
    return {"zh": match["unit"], "en": english, "base": base.model_dump(), "power": power}


def _headings(page: FormSheet, sheet: Any, line: LabelledLine, name: str) -> Iterator[str]:
    """A merged heading stands over all its columns. One that stands over the rows' labels too is a title."""
    column, first, seen = line.sole_columns()[name], min(line.sole_columns().values()), set(line.columns)
    for row in range(0 if line.header == page.layout.header else line.header, line.index):
        cell = f"{get_column_letter(column + 1)}{row + 1}"
        corners = ((one.min_row - 1, one.min_col - 1) for one in sheet.merged_cells.ranges if cell in one)
        at = next(corners, (row, column))
        text = unicodedata.normalize("NFKC", label(page.at(*at))).replace("\n", "").strip()
        if text and text not in seen and at[1] >= first and ":" not in re.sub(_WORDS.heading_colon, "", text):
            seen.add(text)
            yield text


def _rows(page: FormSheet, sheet: Any, columns: Sequence[str]) -> Iterator[BlankRow]:
    for line in page.layout.lines:
        cells = {name: sheet.cell(line.index + 1, at + 1) for name, at in line.sole_columns().items()}
        words = max(line.labels, key=len, default="").lstrip(":").split()
        yield BlankRow(line.number, " ".join(words), tuple(name for name in columns if _is_closed(cells.get(name))))


def _is_closed(cell: Any) -> bool:
    """No figure goes into a column that the block lacks, under a merged label, or into an empty grey cell."""
    if cell is None or isinstance(cell, MergedCell):
        return True
    return cell.data_type == "s" or (cell.value is None and _is_grey(cell.fill))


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
