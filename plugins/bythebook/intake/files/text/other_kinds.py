"""Names what a file really is, when it is no delimited text."""

import re
from pathlib import Path

from bythebook.core import tr
from bythebook.intake.files.grid import BadFile

_SIGNATURES = (
    (rb"\x1f\x8b", "gzip", ".gz"),
    (rb"PK\x03\x04.*(?:\[Content_Types\]\.xml|xl/|docProps/|_rels/)", "Excel", ".xlsx"),
    (rb"PK\x03\x04", "zip", ".zip"),
    (rb"\xd0\xcf\x11\xe0", "Excel 97", ".xls"),
    (rb"PAR1\x15", "Parquet", ".parquet"),
    (rb"ORC[^\w ,;|\t\r\n\x01]", "ORC", ""),
    (rb"[0-9]{6}HIXF", "DB2 IXF", ""),
    (rb"\0?(?:[\t-~]\0){4}", "UTF-16 (no BOM)", ""),
    (rb"%PDF-", "PDF", ""),
    (rb"BZh[1-9]1AY", "bzip2", ""),
    (rb"\x28\xb5\x2f\xfd", "zstd", ""),
    (rb"Rar!\x1a", "RAR", ""),
    (rb"7z\xbc\xaf", "7-Zip", ""),
    (rb".{257}ustar[\0 ]", "tar", ""),
    (rb"Obj\x01.{1,3}avro", "Avro", ""),
    (rb"SEQ\x06|RCF\x01[^\w]", "Hadoop SequenceFile / RCFile", ""),
    (rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|head|meta|table|body)[\s>])", "HTML", ""),
    (rb"(?:\xef\xbb\xbf)?\s*<\?xml\s", "XML", ""),
)


def require_text(path: Path) -> None:
    with path.open("rb") as file:
        start = file.read(1 << 12)
    for signature, kind, suffix in _SIGNATURES:
        if re.match(signature, start, re.DOTALL):
            what = tr("it was taken for delimited text, but its format is {kind}", kind=kind)
            rename = tr("End its name in {suffix}.", suffix=suffix)
            raise BadFile(what, "unreadable-file", rename if suffix else tr("Deliver the table as CSV or Parquet."))


def require_delimited(head: bytes) -> None:
    """A terminal's widths are bytes, characters or cells of the screen, so its columns cannot be cut with certainty."""
    if re.search(rb"(?m)^-+(?: +-+)+ *\r?$", head):
        next_step = tr("Export it with a delimiter: SET MARKUP CSV ON or SET COLSEP in SQL*Plus, or EXPORT in DB2.")
        raise BadFile(tr("its columns are lined up with spaces, and have no delimiter"), "unreadable-file", next_step)
