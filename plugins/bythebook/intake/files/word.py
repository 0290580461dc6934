"""A docx's paragraphs as Word shows them, with the numbers of its automatic lists."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from bythebook.intake.files.size_limits import check_size
from bythebook.intake.words import FileWords

_NUMERALS = FileWords.known().list_numerals | {"lowerLetter": lambda number: chr(ord("a") + (number - 1) % 26)}


def paragraphs(path: Path) -> Iterator[tuple[str, int, list[str]]]:
    """Yields each paragraph with its level as a heading, and each row of a table with its cells."""
    import docx
    from docx.table import Table

    with zipfile.ZipFile(path) as archive:
        check_size(archive)
    document = docx.Document(str(path))
    lists = _Lists(document)
    for part in document.iter_inner_content():
        if isinstance(part, Table):
            yield from (("", 0, [_text(cell) for cell in row.tc_lst]) for row in part._tbl.tr_lst)
        else:
            level = re.fullmatch(r"Heading ([1-9])", (part.style and part.style.name) or "")
            first, *rest = _text(part._p).split("\n")
            yield lists.number(part) + first, int(level[1]) if level else 0, []
            yield from ((line, 0, []) for line in rest)


def _text(element: Any) -> str:
    """The text has tracked insertions, which python-docx leaves out, and no tracked deletions."""
    return "".join(run.text for run in element.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]"))


class _Lists:
    def __init__(self, document: Any) -> None:
        parts = (rel.target_part for rel in document.part.rels.values() if rel.reltype.endswith("/numbering"))
        self._numbering = next((part.element for part in parts), None)
        self._counts: dict[int, dict[int, int]] = defaultdict(dict)

    def number(self, paragraph: Any) -> str:
        elements = [paragraph._p, paragraph.style.element] if paragraph.style is not None else [paragraph._p]
        found = (own for element in elements for own in element.xpath("w:pPr/w:numPr[w:numId]"))
        if (own := next(found, None)) is None or self._numbering is None:
            return ""
        list_, level = own.numId.val, own.ilvl.val if own.ilvl is not None else 0
        if self._said(list_, level, "numFmt") in ("", "bullet", "none"):
            return ""
        counts = {upper: count for upper, count in self._counts[list_].items() if upper <= level}
        counts[level] = counts.get(level, int(self._said(list_, level, "start") or 1) - 1) + 1
        self._counts[list_] = counts

        def shown(match: re.Match[str]) -> str:
            upper = int(match[1]) - 1
            write: Callable[[int], str] = _NUMERALS.get(self._said(list_, upper, "numFmt"), str)
            return write(counts.get(upper, 1))

        return re.sub(r"%([1-9])", shown, self._said(list_, level, "lvlText")) + " "

    def _said(self, list_: int, level: int, name: str) -> str:
        assert self._numbering is not None
        abstract = f"w:abstractNum[@w:abstractNumId = ../w:num[@w:numId = {list_}]/w:abstractNumId/@w:val]"
        return str(next(iter(self._numbering.xpath(f"{abstract}/w:lvl[@w:ilvl = {level}]/w:{name}/@w:val")), ""))
