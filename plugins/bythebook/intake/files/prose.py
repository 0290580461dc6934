"""A document's paragraphs, headings and table rows, from Markdown, text, docx or a PDF's text."""

import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import charset_normalizer

from bythebook.core import Refused
from bythebook.intake.files import word
from bythebook.intake.files.size_limits import check_streams
from bythebook.intake.files.text.encoding import ENCODINGS
from bythebook.intake.words import FileWords

SUFFIXES = (".md", ".markdown", ".txt", ".docx", ".pdf")
MAX_BYTES = 64 << 20
MAX_PAGES = 3000

_WORDS = FileWords.known()
_KANGXI = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
_MARKUP = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|\*\*|</?[a-z]{1,6}\s*/?>|\\(?=[_*#.\[\]()<>|-])|[\u200b\ufeff\xad]")
_LINK = re.compile(r"\[([^\[\]]*)\]\((?:#|https?:)[^()]*\)")
_PAGE_NUMBER = re.compile(_WORDS.page_number)
_FULL_LINE = 0.85
_NARROWEST = 40


@dataclass(frozen=True)
class Block:
    text: str
    line: int
    """This is the block's first line in a text file, its paragraph in a docx, or its page in a PDF."""
    heading: int = 0
    """A heading has this level, where the file marks headings."""
    cells: tuple[str, ...] = ()

    @property
    def is_plain(self) -> bool:
        return bool(self.text) and not self.cells and not self.heading


def read_prose(path: Path) -> list[Block]:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise Refused("it is none of {suffixes}. Save it as one of those", suffixes=", ".join(SUFFIXES))
    if path.stat().st_size > MAX_BYTES:
        raise Refused("it is over {limit} MiB", limit=MAX_BYTES >> 20)
    reader = {".docx": _of_docx, ".pdf": _of_pdf}.get(suffix, _of_text)
    blocks = [replace(b, text=cleaned(b.text), cells=tuple(map(cleaned, b.cells))) for b in reader(path)]
    if filled := [block for block in blocks if block.text]:
        return filled
    if suffix == ".pdf":
        raise Refused("it holds no text. A scan needs its text recognised first")
    raise Refused("it holds no text")


def cleaned(text: str) -> str:
    return " ".join(text.translate(_WORDS.lookalikes).translate(_KANGXI).split())


def unspaced(text: str) -> str:
    """Takes out the spaces that typesetting has left within a script that has none."""
    return re.sub(f"({_WORDS.unspaced_script}) (?={_WORDS.unspaced_script})", r"\1", text)


def _of_text(path: Path) -> Iterator[Block]:
    match = charset_normalizer.from_path(path, cp_isolation=ENCODINGS, threshold=100).best()
    if match is None or "\0" in str(match):
        raise Refused("it is not text in UTF-8, UTF-16 or GB 18030")
    blocks = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", str(match)), 1):
        line = _LINK.sub(r"\1", _MARKUP.sub("", line)).strip()
        if heading := re.match(r"(#{1,6})(?:\s+|$)", line):
            blocks.append(Block(line[heading.end() :], number, len(heading[1])))
        elif line.startswith("|"):
            blocks.append(_row([cell.strip() for cell in line.strip("|").split("|") if cell.strip(" -:")], number))
        elif not _PAGE_NUMBER.fullmatch(line):
            blocks.append(Block(line, number))
    return _unwrapped(blocks, [_width(block.text) for block in blocks])


def _of_docx(path: Path) -> Iterator[Block]:
    try:
        for number, (text, level, cells) in enumerate(word.paragraphs(path), 1):
            yield _row(cells, number) if cells else Block(text, number, level)
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError):
        raise Refused("it is not a Word document that can be read. Save it again as .docx, with no password") from None


def _of_pdf(path: Path) -> Iterator[Block]:
    pages = list(_pages(path))
    edges = Counter(text for page in pages for text in {text for text, _ in (*page[:1], *page[-1:])})
    running = {text for text, times in edges.items() if times > max(1, len(pages) / 2)}
    lines = [
        (Block(text, number), width)
        for number, page in enumerate(pages, 1)
        for at, (text, width) in enumerate(page)
        if not (at in (0, len(page) - 1) and (text in running or _PAGE_NUMBER.fullmatch(text)))
    ]
    return _unwrapped([block for block, _ in lines], [width for _, width in lines])


def _pages(path: Path) -> Iterator[list[tuple[str, float]]]:
    """Yields each page's lines from the top, each with its right edge."""
    from pdfminer.high_level import extract_pages
    from pdfminer.layout import LAParams, LTTextBox
    from pdfminer.psexceptions import PSException

    check_streams(content := path.read_bytes())
    try:
        for page in extract_pages(io.BytesIO(content), laparams=LAParams(char_margin=50, boxes_flow=None)):
            if page.pageid > MAX_PAGES:
                raise Refused("it has over {limit:,} pages", limit=MAX_PAGES)
            lines = [line for box in page if isinstance(box, LTTextBox) for line in box]
            lines.sort(key=lambda line: -line.y1)
            yield [(text, line.x1) for line in lines if (text := line.get_text().strip())]
    except (PSException, ValueError, TypeError, KeyError, AssertionError):
        raise Refused("it is not a PDF that can be read. It may be damaged, or have a password") from None


def _row(cells: Iterable[str], number: int) -> Block:
    cells = tuple(cell for cell in cells if cell)
    return Block(" | ".join(cells), number, cells=cells)


def _width(text: str) -> float:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _unwrapped(lines: Sequence[Block], widths: Sequence[float]) -> Iterator[Block]:
    """A line that reaches the margin in mid-sentence goes on in the next."""
    plain = sorted(width for line, width in zip(lines, widths, strict=True) if line.is_plain)
    full = max(plain[len(plain) * 9 // 10] * _FULL_LINE, _NARROWEST) if plain else 0
    held: Block | None = None
    for line, width in zip(lines, widths, strict=True):
        if held and line.is_plain:
            space = " " if held.text[-1].isascii() and line.text[0].isascii() else ""
            line = replace(held, text=held.text + space + line.text)
        elif held:
            yield held
        held = line if line.is_plain and width >= full and line.text[-1] not in _WORDS.sentence_ends else None
        if held is None:
            yield line
    if held:
        yield held
