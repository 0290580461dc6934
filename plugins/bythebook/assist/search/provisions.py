"""Cuts a regulation into provisions, by the labels that its own text gives them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from pathlib import Path

from pydantic import ValidationError

from bythebook.core.cell import ROW
from bythebook.core.errors import Refused, describe
from bythebook.intake.files.prose import Block, read_prose, unspaced
from bythebook.intake.returns.figures import reading
from bythebook.rulebook.regulations import Provision, Regulation
from bythebook.store.files import hash_of


class Rank(IntEnum):
    """A label closes those of its own rank and below. Unnumbered headings rank by their level, from 1."""

    FORM = 0
    PART = 10
    CHAPTER = 11
    SECTION = 12
    MAJOR = 13
    MINOR = 14
    ITEM = 15
    ARTICLE = 16
    LINE = 17
    """What a form's row or column means: [1.2 不良贷款]."""
    ASIDE = 18


_COUNTED = "[〇零一二三四五六七八九十百千0-9０-９]{1,8}"
_DIGITS = "[0-9０-９]{1,3}"
_ROMAN = "[IVXⅠ-Ⅻ]{1,4}"
_THEN = r"[\s:：.．、—–-]*"
_LABELS = [
    (rank, re.compile(pattern))
    for rank, pattern in (
        (Rank.PART, rf"(?P<label>第\s*{_COUNTED}\s*(?:部分|编)|附[件录]\s*{_COUNTED}?(?=[\s:：]|$)){_THEN}"),
        (
            Rank.PART,
            rf"(?P<label>(?:Part|Annex) (?:{_ROMAN}|[0-9]+|[A-Z])\b){_THEN}",
        ),
        (Rank.CHAPTER, rf"(?P<label>第\s*{_COUNTED}\s*章|Chapter (?:{_ROMAN}|[0-9]+)\b){_THEN}"),
        (Rank.SECTION, rf"(?P<label>第\s*{_COUNTED}\s*节){_THEN}"),
        (Rank.ARTICLE, rf"(?P<label>第\s*{_COUNTED}\s*条(?:之[一二三四五])?)(?![所规的第、至和中]){_THEN}"),
        (Rank.ARTICLE, rf"(?P<label>(?:Article|Section|§) ?[0-9]+[a-z]?(?:\.[0-9]+)*)(?=$|[.:—–-]|\s+[^a-z]){_THEN}"),
        (Rank.MAJOR, r"(?P<label>[一二三四五六七八九十]{1,3})\s*、\s*"),
        (Rank.MINOR, r"(?P<label>[（(][一二三四五六七八九十]{1,3}[）)])\s*"),
        (Rank.ITEM, rf"(?P<label>{_DIGITS}(?:[.．]{_DIGITS})+(?:[a-z](?![a-z]))?)[.．、]?\s*(?![0-9%％万亿元])"),
        (Rank.ITEM, rf"(?P<label>{_DIGITS})\s*[.．、]\s*(?![0-9])"),
        (Rank.ASIDE, rf"(?P<label>第\s*{_ROMAN}\s*部分)(?:[\s:：]+|$)"),
    )
]
_FORM = re.compile(
    rf"([A-Z]{{1,2}}[0-9][0-9A-Z]{{0,2}}(?:[_-](?:{_ROMAN}|[0-9]))*(?:\([a-z]\))?)\s*([^\W0-9_][^\[=。，；]*|《.*)"
)
_BRACKETED = re.compile(
    r"[^\W0-9A-Za-z]{0,4}[:：]?[\[【]\s*(?P<id>[0-9][0-9a-z.．]*|[A-Z][0-9]?(?![a-z]))?(?P<term>[^\]】]*)[\]】](?!\s*[-+=<>≤≥＝])"
)
_TABLE_ROW = re.compile(rf"(?:[^0-9:：]{{1,4}}[:：])?\s*((?>{ROW}))[.．\s]*([^\W0-9].*|[0-9]+\D.*)?")
_CAPTION = re.compile(r"[\u4e00-\u9fff]{2,10}")
_OF_CONTENTS = re.compile(r"[^。；]{1,60}?[^\W0-9A-Za-z][\s.…·]+[0-9]{1,4}|.{1,80}[.…·]{4}\s*[0-9]{1,4}")
_EFFECTIVE = re.compile(r"自\s*([0-9]{4})\s*年\s*([0-9]{1,2})\s*月\s*([0-9]{1,2})\s*日\s*起\s*(?:施行|实施|执行|生效)")
PREAMBLE = "preamble"


def regulation_from(path: Path, name: str, version: str, start: date | None) -> Regulation:
    with reading(path):
        blocks = read_prose(path)
        fields = {"name": name, "version": version, "start": start or _effective(blocks), "file": path.name}
        try:
            return Regulation.model_validate(
                fields | {"title": blocks[0].text[:200], "source": hash_of(path), "provisions": cut(blocks)}
            )
        except ValidationError as error:
            raise Refused(describe(error)) from None


def cut(blocks: Sequence[Block]) -> list[Provision]:
    cutter = _Cutter(has_headings=any(block.heading for block in blocks))
    for index, block in enumerate(blocks):
        cutter.take(block, is_title=index == 0)
    times, provisions = Counter[str](), []
    for draft in (draft for draft in cutter.drafts if any(draft.lines)):
        times[draft.citation] += 1
        citation = draft.citation + f"~{times[draft.citation]}" * (times[draft.citation] > 1)
        provisions.append(
            Provision(citation=citation, text=unspaced("\n".join(filter(None, draft.lines))), line=draft.line)
        )
    if len(provisions) < 2:
        raise Refused("no headings, articles or numbered items were found in it, so nothing could be cited")
    return provisions


def _effective(blocks: Sequence[Block]) -> date:
    days = {match.groups() for block in blocks for match in _EFFECTIVE.finditer(block.text)}
    try:
        [day] = days
        return date(*map(int, day))
    except ValueError:
        raise Refused("it does not state one day from which it applies. Give that with --from") from None


@dataclass
class _Draft:
    citation: str
    line: int
    lines: list[str] = field(default_factory=list)


class _Cutter:
    def __init__(self, *, has_headings: bool) -> None:
        self._has_headings = has_headings
        self._path: list[tuple[int, str]] = []
        self._forms: dict[str, str] = {}
        """The qualifiers in the first title of each."""
        self._current = _Draft(PREAMBLE, 1)
        self.drafts = [self._current]

    def take(self, block: Block, *, is_title: bool) -> None:
        if block.heading == 1:
            self._path = []
        if block.cells:
            self._take_row(block)
        elif not self._path and not block.heading and _OF_CONTENTS.fullmatch(block.text):
            return
        elif form := self._form(block):
            self._open(Rank.FORM, *form, block)
        elif labelled := self._labelled(block.text):
            self._open(*labelled, block)
        elif block.heading and not is_title:
            is_inside = self._is_in(Rank.FORM) and block.heading > 2
            self._path = [] if self._is_in(Rank.FORM) and not is_inside else self._path
            self._open(Rank.ASIDE if is_inside else block.heading, block.text, "", block)
        elif _CAPTION.fullmatch(block.text) and self._is_in(Rank.FORM):
            self._open(Rank.ASIDE, block.text, "", block)
        else:
            self._current.lines.append(block.text)

    def _take_row(self, block: Block) -> None:
        """In a form's own table a numbered row is a provision. Any other table is part of its provision's text."""
        cells = [cell for cell in block.cells if not re.fullmatch(r"0\.0+%?", cell)]
        rows = [row for cell in cells[:2] if (row := _TABLE_ROW.fullmatch(cell))]
        if rows and len(self._path) == 1 and self._is_in(Rank.FORM) and (rows[-1][2] or len(cells) > len(rows)):
            text = rows[-1][2] or cells[len(rows)]
            self.drafts.append(_Draft(f"{self._path[0][1]} row {rows[-1][1]}", block.line, [text]))
        else:
            self._current.lines.append(" | ".join(cells))

    def _form(self, block: Block) -> tuple[str, str] | None:
        """A form that comes in several variants is told apart by what its title has in brackets."""
        match = _FORM.fullmatch(block.text) if block.heading or not self._has_headings else None
        if not match or (not block.heading and (len(block.text) > 60 or block.text[-1].isdigit())):
            return None
        code, title = _label(match[1]), match[2]
        variant = "".join(re.findall(r"\([^()]*\)", _label(title))[:1])
        if self._is_in(Rank.FORM) and self._path[0][1].startswith(f"{code}(") and not variant:
            return self._path[0][1], title
        return code + variant * (self._forms.setdefault(code, variant) != variant), title

    def _labelled(self, text: str) -> tuple[Rank, str, str] | None:
        bracketed = _BRACKETED.match(text) if self._is_in(Rank.FORM) else None
        if bracketed and re.search(r"[^\W0-9A-Z_]{2}", bracketed["term"]):
            label = f"[{bracketed['id'] or bracketed['term']}]".replace("．", ".").replace(".]", "]")
            rest = bracketed["term"].lstrip(".．、 ") + text[bracketed.end() :]
            return Rank.LINE if bracketed["id"] else Rank.ASIDE, label, rest
        for rank, pattern in _LABELS:
            if match := pattern.match(text):
                is_inner = (self._is_in(Rank.ARTICLE) and Rank.MAJOR <= rank <= Rank.ITEM) or (
                    self._is_in(Rank.LINE) and rank is Rank.ITEM
                )
                return None if is_inner else (rank, match["label"], text[match.end() :])
        return None

    def _open(self, rank: int, label: str, text: str, block: Block) -> None:
        self._path = [(own, name) for own, name in self._path if own < rank] + [(rank, _label(label))]
        # Articles, and a form's lines, are numbered straight through whatever they are grouped in.
        outer = Rank.FORM if rank == Rank.ARTICLE else Rank.PART if rank > Rank.ARTICLE else rank
        citation = " ".join(name for own, name in self._path if own <= outer or own == rank)
        # A form's table and its instructions each have a heading.
        earlier = (
            next((draft for draft in self.drafts if draft.citation == citation), None) if rank == Rank.FORM else None
        )
        self._current = earlier or _Draft(citation, block.line)
        self._current.lines.append(text)
        if not earlier:
            self.drafts.append(self._current)

    def _is_in(self, rank: Rank) -> bool:
        return any(own == rank for own, _ in self._path)


def _label(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).strip()
    return re.sub(r"(?<=[A-Za-z]) (?=\w)", "-", text).replace(" ", "")[:60]
