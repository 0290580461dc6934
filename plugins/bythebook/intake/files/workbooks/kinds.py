"""Tells what a file that is named as a workbook really is. Report servers name anything .xls that Excel will open."""

import codecs
import re
import zipfile
from pathlib import Path

from xlrd.compdoc import SIGNATURE

from bythebook.core import Text, tr
from bythebook.intake.files.grid import BadFile

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".et")
"""WPS's own .et is an .xls or an .xlsx under another name."""
SAVE_AS = tr("Open it in a spreadsheet program, and save it as .xlsx.")

_HEAD_BYTES = 8192
_BARE_XLS = re.compile(rb"\x09[\x00\x02\x04\x08][\x04-\x14]\x00")
"""The oldest workbooks have no container, and begin with this record."""
_BINARY = re.compile(r"[\x00\x02-\x08\x10-\x19]")
_MARKUP: dict[str, Text | str] = {
    r"\A(?:[\w-]+:.*\n)*?MIME-Version:": tr("a web archive (MHTML)"),
    r"(?s)\A(?=<).*<(?:\w+:)?Workbook\s[^>]*office:spreadsheet": "XML Spreadsheet 2003",
    r"(?s)\A(?=<).*<(?:!doctype html|html|table|meta|style|div)[\s>]": "HTML",
    r"\A<(?:\?xml|[\w:]+\s+xmlns)": "XML",
    r"\A%PDF-": "PDF",
}
_PACKAGES: dict[str, Text] = {
    "xl/workbook.bin": tr("a binary workbook (.xlsb)"),
    "content.xml": tr("an OpenDocument file (.ods)"),
    "word/document.xml": tr("a Word document"),
}


def is_xls(path: Path) -> bool:
    """Judges by its content, since the store keeps no suffix and people rename files."""
    head = _head(path)
    return head.startswith(SIGNATURE) or bool(_BARE_XLS.match(head))


def is_xlsx(path: Path) -> bool:
    return _head(path).startswith(b"PK\x03\x04")


def is_plain_text(path: Path) -> bool:
    """Whether it may be a table in delimited text."""
    text = head_text(path)
    return bool(text) and not (is_xls(path) or is_xlsx(path) or _markup(text) or _BINARY.search(text))


def no_workbook(path: Path) -> BadFile:
    """Says what a file is that is in neither format."""
    text = head_text(path)
    if not text:
        return BadFile(tr("it is empty"), "unreadable-file")
    if kind := _markup(text) or (is_plain_text(path) and tr("plain text")):
        return _is_instead(kind)
    what = tr("it is in no format of workbook, and may be encrypted by a document protection system")
    return BadFile(what, "unreadable-file", tr("Deliver a plain copy of it."))


def other_package(archive: zipfile.ZipFile) -> BadFile | None:
    if any(member.flag_bits & 1 for member in archive.infolist()):
        return locked()
    return next((_is_instead(_PACKAGES[name]) for name in archive.namelist() if name in _PACKAGES), None)


def locked() -> BadFile:
    what = tr("it is protected by a password")
    return BadFile(what, "unreadable-file", tr("Open it, remove the password and save it again."))


def _is_instead(kind: Text | str) -> BadFile:
    return BadFile(tr("it is {kind}, and not an Excel workbook", kind=kind), "unreadable-file", SAVE_AS)


def _markup(text: str) -> Text | str | None:
    return next((kind for pattern, kind in _MARKUP.items() if re.search(pattern, text, re.IGNORECASE)), None)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def head_text(path: Path) -> str:
    """The start of a file as text, of which only the ASCII is sure to be right."""
    head = _head(path)
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return head.decode("utf_16" if is_wide else "utf_8_sig", "replace").lstrip()
