"""Reads a pack: a folder of documents, in subfolders by type."""

import os
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from bythebook.core import Record, Refused, Sha256, Stored, sha256
from bythebook.intake.files import prose
from bythebook.intake.files.text.encoding import encoding_of

MAX_FILES = 500
MAX_CHARACTERS = 3_000_000
_TEXT = (".md", ".markdown", ".txt")
_LITTER = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini")
_PICTURE = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)|<img\b", re.IGNORECASE)


class DocumentLine(Record):
    number: int
    """Its line in a text file, its paragraph in a docx, or its page in a PDF."""
    text: str


class Document(Stored):
    path: str
    type: str
    sha256: Sha256
    lines: tuple[DocumentLine, ...]
    has_pictures: bool = False
    """Whether it holds a picture, or a page with no text. Either may say what its text does not."""

    @classmethod
    def of(cls, path: str, type: str, text: str) -> "Document":  # noqa: A002
        lines, has_pictures = _numbered(text), bool(_PICTURE.search(text))
        return cls(path=path, type=type, sha256=sha256(text.encode()), lines=lines, has_pictures=has_pictures)

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


def read_pack(folder: Path) -> list[Document]:
    """Every file is read, or the pack is refused: one left out might be the one that disagrees."""
    documents, size = [], 0
    for path in _files(folder):
        name = os.fsencode(path.relative_to(folder).as_posix()).decode(errors="backslashreplace")
        documents.append(document := _read(path, name))
        if (size := size + sum(len(line.text) for line in document.lines)) > MAX_CHARACTERS:
            raise Refused(
                "{folder} holds over {limit:,} characters. Check one pack at a time.",
                folder=folder,
                limit=MAX_CHARACTERS,
            )
    return documents


def _read(path: Path, name: str) -> Document:
    try:
        lines, digest = _lines(path), sha256(path.read_bytes())
        kind = name.partition("/")[0] if "/" in name else ""
        return Document(path=name, type=kind, sha256=digest, lines=lines, has_pictures=_has_pictures(path, lines))
    except (Refused, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise Refused(
            "{name} cannot be read: {why}. Mend it, or take it out of the pack.", name=name, why=why
        ) from None


def _files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise Refused("{folder} is not a folder.", folder=folder)
    files, folders = [], [folder]
    while folders:
        for path in _entries(folders.pop()):
            if path.is_dir() and not path.is_symlink():
                folders.append(path)
            elif path.is_file():
                files.append(path)
            else:
                raise Refused(
                    "{path} is a link to a folder, or not a file. Copy the documents into the pack.", path=path
                )
        if len(files) > MAX_FILES:
            raise Refused(
                "{folder} holds over {limit} files. Check one pack at a time.", folder=folder, limit=MAX_FILES
            )
    if not files:
        raise Refused("{folder} holds no document. Put them in subfolders by type.", folder=folder)
    return sorted(files, key=Path.as_posix)


def _entries(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not _LITTER.fullmatch(path.name)]
    except OSError as error:
        raise Refused("{folder} cannot be read: {strerror}.", folder=folder, strerror=error.strerror) from None


def _lines(path: Path) -> tuple[DocumentLine, ...]:
    # `read_prose` joins a text file's wrapped lines and drops its bare numbers, and a quote needs both.
    if path.suffix.lower() in _TEXT and path.stat().st_size <= prose.MAX_BYTES:
        text = path.read_text(encoding_of(path)).removeprefix("\ufeff")
        if "\0" in text:
            raise Refused("it is not text")
        return _numbered(text)
    return tuple(DocumentLine(number=block.line, text=_as_markdown(block)) for block in prose.read_prose(path))


def _has_pictures(path: Path, lines: Sequence[DocumentLine]) -> bool:
    if path.suffix.lower() == ".pdf":
        return _pdf_has_pictures(path, {line.number for line in lines})
    if path.suffix.lower() == ".docx":
        # Only the body counts, so a letterhead's logo does not.
        with zipfile.ZipFile(path) as archive:
            bodies = (name for name in archive.namelist() if re.fullmatch(r"word/document[0-9]*\.xml", name))
            return any(re.search(rb"<\w+:(?:blip|imagedata)\b", archive.read(name)) for name in bodies)
    return any(_PICTURE.search(line.text) for line in lines)


def _pdf_has_pictures(path: Path, pages_with_text: set[int]) -> bool:
    """A page with no text counts as a picture, since its words may be drawn as shapes."""
    from pdfminer.pdfpage import PDFPage
    from pdfminer.pdftypes import dict_value

    with path.open("rb") as file:
        return any(
            number not in pages_with_text or dict_value(dict_value(page.resources).get("XObject", {}))
            for number, page in enumerate(PDFPage.get_pages(file), 1)
        )


def _as_markdown(block: prose.Block) -> str:
    if block.cells:
        return f"| {block.text} |"
    return f"# {block.text}" if block.heading else block.text


def _numbered(text: str) -> tuple[DocumentLine, ...]:
    return tuple(DocumentLine(number=number, text=line) for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1))
