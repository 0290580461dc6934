"""Text that a spreadsheet would run as a formula, or that a workbook cannot hold."""

import re

_FORMULA = re.compile(r"'*(?:[=+@\t\r]|-(?![0-9.]+$))")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def storable(text: str) -> str:
    """Leaves out the characters that XML forbids."""
    return _NOT_XML.sub("", text)


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
