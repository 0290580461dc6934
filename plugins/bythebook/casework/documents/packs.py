"""A folder of documents, in subfolders by type."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from bythebook.casework.documents import pictures
from bythebook.core.digest import sha256
from bythebook.core.errors import Refused
from bythebook.core.record import Record, Sha256, Stored
from bythebook.intake.files import prose
from bythebook.intake.files.delimited import encoding_of

MAX_FILES = 500
MAX_CHARACTERS = 3_000_000
_TEXT = (".md", ".markdown", ".txt")
_LITTER = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini")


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
        lines, has_pictures = _numbered(text), pictures.are_in_text(text)
        return cls(path=path, type=type, sha256=sha256(text.encode()), lines=lines, has_pictures=has_pictures)

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


def read_pack(folder: Path) -> list[Document]:
    """Every file is read, or the pack is refused: one left out might be the one that disagrees."""
    documents, size = [], 0
    for path in _files(folder):
        name = Path(os.fsencode(path.relative_to(folder)).decode(errors="backslashreplace"))
        try:
            lines, digest = _lines(path), sha256(path.read_bytes())
            has_pictures = _has_pictures(path, lines)
        except (Refused, OSError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise Refused(
                "{name} cannot be read: {why}. Mend it, or take it out of the pack.", name=name.as_posix(), why=why
            ) from None
        if (size := size + sum(len(line.text) for line in lines)) > MAX_CHARACTERS:
            raise Refused(
                "{folder} holds over {limit:,} characters. Check one pack at a time.",
                folder=folder,
                limit=MAX_CHARACTERS,
            )
        kind = name.parts[0] if len(name.parts) > 1 else ""
        documents.append(
            Document(path=name.as_posix(), type=kind, sha256=digest, lines=lines, has_pictures=has_pictures)
        )
    return documents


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
        return _numbered(_decoded(path))
    return tuple(DocumentLine(number=block.line, text=_as_markdown(block)) for block in prose.read_prose(path))


def _has_pictures(path: Path, lines: Sequence[DocumentLine]) -> bool:
    if path.suffix.lower() == ".pdf":
        return pictures.are_in_pdf(path, {line.number for line in lines})
    if path.suffix.lower() == ".docx":
        return pictures.are_in_docx(path)
    return any(pictures.are_in_text(line.text) for line in lines)


def _as_markdown(block: prose.Block) -> str:
    if block.cells:
        return f"| {block.text} |"
    return f"# {block.text}" if block.heading else block.text


def _decoded(path: Path) -> str:
    text = path.read_text(encoding_of(path)).removeprefix("\ufeff")
    if "\0" in text:
        raise Refused("it is not text")
    return text


def _numbered(text: str) -> tuple[DocumentLine, ...]:
    return tuple(DocumentLine(number=number, text=line) for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1))
