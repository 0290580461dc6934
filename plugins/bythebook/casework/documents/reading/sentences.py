"""Cuts a document into sentences, each with its way back to the file and line."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from bythebook.casework.documents.packs import Document, DocumentLine
from bythebook.casework.documents.quantities import value_of
from bythebook.casework.documents.reading.cleaning import CIRCLED, normal_with_places
from bythebook.casework.documents.results import Quote
from bythebook.casework.documents.vocabulary import DocumentWords, QuantityWords
from bythebook.core import FULL_STOP, LIST_COMMA

LONGEST = 400
_WORDS = DocumentWords.known()
_N = _WORDS.item_number
_ARTICLE = re.compile(f"{QuantityWords.known().ordinal_prefix}{_N}{_WORDS.article_ends} ?")
_MARKER = re.compile(
    rf"\(?{_N}\)[.{LIST_COMMA}]?|{CIRCLED.format('[0-9]+')}|{_ARTICLE.pattern}"
    rf"|[0-9]{{1,2}}(?:\.[0-9]{{1,2}})+(?![0-9{_WORDS.scale_marks}{_WORDS.time_marks}])[. ]?"
    rf"|{_N}[.{LIST_COMMA}](?![0-9]+[{_WORDS.scale_marks}]|{_N}{_WORDS.after_cited_item})|\(?[a-z]\)"
)
_STOP = re.compile(rf"[{FULL_STOP};!?]+[\")]?|[:.]")
_CAPITAL = re.compile(r"\s+[A-Z(]")
_BULLET = re.compile(r"\s*[-+*•·]\s")


@dataclass(frozen=True, slots=True)
class SentenceSpan:
    start: int
    end: int
    style: str
    """The shape of its number, if it begins an item of a list."""
    number: int
    opens_paragraph: bool
    is_heading: bool
    opens_article: bool


class CleanedDocument:
    def __init__(self, document: Document) -> None:
        self.document, self._raw = document, document.text
        self.text, self._places = normal_with_places(self._raw)
        self._line_starts = [0, *accumulate(len(line.text) + 1 for line in document.lines)]

    def original(self, start: int, end: int) -> str:
        return self._raw[self._places[start] : self._places[end - 1] + 1] if start < end else ""

    def quote(self, start: int, end: int, differs: tuple[int, int] = (0, 0)) -> Quote:
        line = self._line(start).number
        return Quote(
            file=self.document.path, line=line, text=self.original(start, end), differs=self.original(*differs)
        )

    def heading_level(self, at: int) -> int:
        line = self._line(at).text.lstrip()
        return len(line) - len(line.lstrip("#"))

    def sentences(self) -> Iterator[SentenceSpan]:
        """A line break alone ends no sentence, since converted files break lines anywhere."""
        lines = dict(self._lines())
        cuts = {0, len(self.text), *self._stops(), *(at for at, (is_apart, _) in lines.items() if is_apart)}
        cuts |= {at for at in lines if _MARKER.match(self.text, at)}
        cuts -= {at for cut in cuts for at in range(cut + 1, self._after_marker(cut))}
        for start, end in pairwise(sorted(cuts)):
            body = min(self._after_marker(start), end)
            style, number = _numbering(self.text[start:body])
            if not style and start in lines and lines[start][1]:
                style = "-"
            for first, last in self._pieces(body, end):
                opens = start in lines and first == body
                is_heading = opens and self.heading_level(start) > 0
                is_article = bool(style and _ARTICLE.match(self.text, start, body))
                yield SentenceSpan(first, last, style, number, opens, is_heading, is_article)
                style = ""

    def _line(self, at: int) -> DocumentLine:
        return self.document.lines[bisect_right(self._line_starts, self._places[at]) - 1]

    def _after_marker(self, at: int) -> int:
        marker = _MARKER.match(self.text, at)
        return marker.end() if marker else at

    def _lines(self) -> Iterator[tuple[int, tuple[bool, bool]]]:
        """Where each line starts, whether its layout sets it apart, and whether it has a bullet."""
        was_apart = True
        for line, start in zip(self.document.lines, self._line_starts, strict=False):
            is_whole, has_bullet = line.text.lstrip().startswith(("#", "|")), bool(_BULLET.match(line.text))
            if line.text.strip():
                yield bisect_right(self._places, start - 1), (was_apart or is_whole or has_bullet, has_bullet)
                was_apart = is_whole

    def _stops(self) -> Iterator[int]:
        for stop in _STOP.finditer(self.text):
            if stop[0] == ":" and not _MARKER.match(self.text, stop.end()):
                continue
            if stop[0] != "." or _CAPITAL.match(self._raw, self._places[stop.start()] + 1):
                yield stop.end()

    def _pieces(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        while end - start > LONGEST:
            comma = self.text.rfind(",", start + LONGEST // 2, start + LONGEST)
            cut = comma + 1 if comma > 0 else start + LONGEST
            yield start, cut
            start = cut
        if start < end:
            yield start, end


def _numbering(marker: str) -> tuple[str, int]:
    numbers = list(re.finditer(f"{_N}|[a-z]", marker))
    if not numbers:
        return "", 0
    last = numbers[-1]
    number = ord(last[0]) - ord("a") + 1 if "a" <= last[0] <= "z" else int(value_of(last[0]))
    script = "a" if "a" <= last[0] <= "z" else "1" if last[0].isascii() else "N"
    return marker[: last.start()] + script + marker[last.end() :].strip(), number
