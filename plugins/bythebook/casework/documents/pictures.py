"""Tells whether a document holds pictures, which are not read. Each file has been read as prose already."""

import re
import zipfile
from collections.abc import Collection
from pathlib import Path

_IN_TEXT = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)|<img\b", re.IGNORECASE)
_IN_DOCX = re.compile(rb"<\w+:(?:blip|imagedata)\b")


def are_in_text(text: str) -> bool:
    return bool(_IN_TEXT.search(text))


def are_in_docx(path: Path) -> bool:
    """Only the body counts, so a letterhead's logo does not."""
    with zipfile.ZipFile(path) as archive:
        bodies = (name for name in archive.namelist() if re.fullmatch(r"word/document[0-9]*\.xml", name))
        return any(_IN_DOCX.search(archive.read(name)) for name in bodies)


def are_in_pdf(path: Path, pages_with_text: Collection[int]) -> bool:
    """A page with no text counts as a picture, since its words may be drawn as shapes."""
    from pdfminer.pdfpage import PDFPage
    from pdfminer.pdftypes import dict_value

    with path.open("rb") as file:
        pages = enumerate(PDFPage.get_pages(file), 1)
        return any(
            number not in pages_with_text or dict_value(dict_value(page.resources).get("XObject", {}))
            for number, page in pages
        )
