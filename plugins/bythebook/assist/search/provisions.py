"""Cuts a regulation into provisions, by the labels that its own text gives them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from pydantic import ValidationError

from bythebook.assist.search.vocabulary import Rank, RegulationWords
from bythebook.core import FULL_STOP, LIST_COMMA, ROW, Refused, describe
from bythebook.intake.files.prose import Block, read_prose, unspaced
from bythebook.rulebook.regulations import Provision, Regulation
from bythebook.store.durable import reading
from bythebook.store.files import hash_of

_WORDS = RegulationWords.known()
_DIGITS, _DOT = "[0-9０-９]{1,3}", f"[.．{LIST_COMMA}]"
_LABELS = [
    *((rank, re.compile(label.replace("{then}", rf"[\s:：.．{LIST_COMMA}—–-]*"))) for rank, label in _WORDS.labels),
    (
        Rank.ITEM,
        re.compile(rf"({_DIGITS}(?:[.．]{_DIGITS})+(?:[a-z](?![a-z]))?){_DOT}?\s*(?![0-9{_WORDS.amount_marks}])"),
    ),
    (Rank.ITEM, re.compile(rf"({_DIGITS})\s*{_DOT}\s*(?![0-9])")),
]
_TABLE_ROW = re.compile(rf"(?:[^0-9:：]{{1,4}}[:：])?\s*((?>{ROW}))[.．\s]*([^\W0-9].*|[0-9]+\D.*)?")
_OF_CONTENTS = re.compile(
    rf"[^{FULL_STOP}；]{{1,60}}?[^\W0-9A-Za-z][\s.…·]+[0-9]{{1,4}}|.{{1,80}}[.…·]{{4}}\s*[0-9]{{1,4}}"
)


def regulation_from(path: Path, name: str, version: str, start: date | None) -> Regulation:
    with reading(path):
        blocks = read_prose(path)
        fields = {"name": name, "version": version, "start": start or _effective(blocks), "file": path.name}
        try:
            return Regulation.model_validate(
                fields | {"title": blocks[0].text[:200], "source": hash_of(path), "provisions": _cut(blocks)}
            )
        except ValidationError as error:
            raise Refused(describe(error)) from None


def _cut(blocks: Sequence[Block]) -> list[Provision]:
    cutter = _ProvisionCutter(has_headings=any(block.heading for block in blocks))
    for index, block in enumerate(blocks):
        cutter.take(block, is_title=index == 0)
    times, provisions = Counter[str](), []
    for draft in (draft for draft in cutter.drafts if any(draft.lines)):
        times[draft.citation] += 1
        citation = draft.citation if times[draft.citation] == 1 else f"{draft.citation}~{times[draft.citation]}"
        text = unspaced("\n".join(filter(None, draft.lines)))
        provisions.append(Provision(citation=citation, text=text, line=draft.line))
    if len(provisions) < 2:
        raise Refused("no headings, articles or numbered items were found in it, so nothing could be cited")
    return provisions


def _effective(blocks: Sequence[Block]) -> date:
    days = {m.group("year", "month", "day") for block in blocks for m in re.finditer(_WORDS.effective_date, block.text)}
    try:
        [day] = days
        return date(*map(int, day))
    except ValueError:
        raise Refused("it does not state one day from which it applies. Give that with --from") from None


@dataclass
class _ProvisionLines:
    citation: str
    line: int
    lines: list[str] = field(default_factory=list)


class _ProvisionCutter:
    def __init__(self, *, has_headings: bool) -> None:
        self._has_headings = has_headings
        self._path: list[tuple[int, str]] = []
        self._forms: dict[str, str] = {}
        """The qualifier in each form's first title."""
        self._current = _ProvisionLines("preamble", 1)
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
        elif re.fullmatch(_WORDS.caption, block.text) and self._is_in(Rank.FORM):
            self._open(Rank.ASIDE, block.text, "", block)
        else:
            self._current.lines.append(block.text)

    def _take_row(self, block: Block) -> None:
        """In a form's own table a numbered row is a provision. Any other table is part of its provision's text."""
        cells = [cell for cell in block.cells if not re.fullmatch(r"0\.0+%?", cell)]
        rows = [row for cell in cells[:2] if (row := _TABLE_ROW.fullmatch(cell))]
        if rows and len(self._path) == 1 and self._is_in(Rank.FORM) and (rows[-1][2] or len(cells) > len(rows)):
            text = rows[-1][2] or cells[len(rows)]
            self.drafts.append(_ProvisionLines(f"{self._path[0][1]} row {rows[-1][1]}", block.line, [text]))
        else:
            self._current.lines.append(" | ".join(cells))

    def _form(self, block: Block) -> tuple[str, str] | None:
        """A form that comes in several variants is told apart by what its title has in brackets."""
        match = re.fullmatch(_WORDS.form_title, block.text) if block.heading or not self._has_headings else None
        if not match or (not block.heading and (len(block.text) > 60 or block.text[-1].isdigit())):
            return None
        code, title = _label(match["code"]), match["title"]
        variant = "".join(re.findall(r"\([^()]*\)", _label(title))[:1])
        if self._is_in(Rank.FORM) and self._path[0][1].startswith(f"{code}(") and not variant:
            return self._path[0][1], title
        return code if self._forms.setdefault(code, variant) == variant else code + variant, title

    def _labelled(self, text: str) -> tuple[Rank, str, str] | None:
        bracketed = re.match(_WORDS.form_line, text) if self._is_in(Rank.FORM) else None
        if bracketed and re.search(r"[^\W0-9A-Z_]{2}", bracketed["term"]):
            label = f"[{bracketed['id'] or bracketed['term']}]".replace("．", ".").replace(".]", "]")
            rest = bracketed["term"].lstrip(f".．{LIST_COMMA} ") + text[bracketed.end() :]
            return Rank.LINE if bracketed["id"] else Rank.ASIDE, label, rest
        for rank, pattern in _LABELS:
            if match := pattern.match(text):
                is_in_article = self._is_in(Rank.ARTICLE) and Rank.MAJOR <= rank <= Rank.ITEM
                is_in_line = self._is_in(Rank.LINE) and rank is Rank.ITEM
                return None if is_in_article or is_in_line else (rank, match[1], text[match.end() :])
        return None

    def _open(self, rank: int, label: str, text: str, block: Block) -> None:
        self._path = [(own, name) for own, name in self._path if own < rank] + [(rank, _label(label))]
        # Articles, and a form's lines, are numbered straight through whatever they are grouped in.
        outer = Rank.FORM if rank == Rank.ARTICLE else Rank.PART if rank > Rank.ARTICLE else rank
        citation = " ".join(name for own, name in self._path if own <= outer or own == rank)
        # A form's table and its instructions each have a heading.
        earlier = next((one for one in self.drafts if one.citation == citation), None) if rank == Rank.FORM else None
        self._current = earlier or _ProvisionLines(citation, block.line)
        self._current.lines.append(text)
        if not earlier:
            self.drafts.append(self._current)

    def _is_in(self, rank: Rank) -> bool:
        return any(own == rank for own, _ in self._path)


def _label(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).strip()
    return re.sub(r"(?<=[A-Za-z]) (?=\w)", "-", text).replace(" ", "")[:60]
