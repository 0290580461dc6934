"""The text of a Parquet file. Hive and Impala store it as plain bytes, in whatever encoding they were given."""

import codecs
from collections.abc import Sequence
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from bythebook.intake.damage import NOT_TEXT, Damaged
from bythebook.intake.files.grid import Values

_THREE_BYTES = "\u0800"
"""Text in another encoding often passes for UTF-8 of two bytes a character, and hardly ever for more."""


def decoded_name(field: pa.Field, encodings: Sequence[str]) -> str:
    try:
        return str(field.name)
    except UnicodeDecodeError as error:
        name = _decoded(error.object, _encoding([error.object], encodings))
        return name.shown if isinstance(name, Damaged) else name


def decoded(column: pa.Array, encodings: Sequence[str]) -> Values:
    """Reads bytes, or strings that nobody has checked, in the one encoding that most of them have."""
    given = column.cast(pa.binary())
    if pa.types.is_fixed_size_binary(column.type):
        given = pc.replace_substring_regex(given, r"\x00+$", "")
    with suppress(pa.ArrowInvalid):
        return given.cast(pa.string())
    encoded = given.dictionary_encode()
    distinct = encoded.dictionary.to_pylist()
    encoding = _encoding(distinct, encodings)
    texts = [_decoded(value, encoding) for value in distinct]
    if any(isinstance(text, Damaged) for text in texts):
        return [None if index is None else texts[index] for index in encoded.indices.to_pylist()]
    return pa.array(texts, pa.string()).take(encoded.indices)


def _encoding(values: Sequence[bytes], encodings: Sequence[str]) -> str:
    others = [name for name in encodings if not name.startswith("utf")]
    beginnings = [_as_utf_8(value, is_whole=False) for value in values if not value.isascii()]
    in_utf_8 = sum(map(_is_surely_utf_8, beginnings))
    is_utf_8 = in_utf_8 >= max(1, beginnings.count(None))
    return "utf_8" if is_utf_8 or not others else others[0]


def _decoded(value: bytes, encoding: str) -> str | Damaged:
    with suppress(UnicodeDecodeError):
        if encoding == "utf_8" or not _is_surely_utf_8(_as_utf_8(value, is_whole=True)):
            return value.decode(encoding)
    return Damaged(NOT_TEXT, value[:160].decode(encoding, "backslashreplace"))


def _as_utf_8(value: bytes, *, is_whole: bool) -> str | None:
    """Unless it must be whole, the value may end inside a character."""
    try:
        return codecs.getincrementaldecoder("utf_8")().decode(value, final=is_whole)
    except UnicodeDecodeError:
        return None


def _is_surely_utf_8(text: str | None) -> bool:
    return max(text or " ") >= _THREE_BYTES
