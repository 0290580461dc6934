"""Messages for people. The code writes each in English, and the catalogue in `locale/` holds its Chinese.

`make messages` brings the catalogue up to date with the code, and compiles it.
"""

import gettext
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from bythebook.core.record import Text

_STRAY_BYTE = re.compile(r"[\ud800-\udfff]")


class TranslatedError(Exception):
    """An error whose message reads in both languages. It takes a finished `Text`, or the arguments of `tr`."""

    def __init__(self, message: Text | str, /, **values: object) -> None:
        self.text = message if isinstance(message, Text) else tr(message, **values)
        super().__init__(self.text)

    def __str__(self) -> str:
        return self.text.en


def tr(message: str, /, **values: object) -> Text:
    """The message in both languages: `tr("{form} has no row {row}.", form=form, row=row)`.

    A value that is itself a `Text`, or an error with one, goes into each language in that language.
    """
    return _filled(message, _chinese().gettext(message), values)


def tr_as(context: str, message: str, /, **values: object) -> Text:
    """Like `tr`, for English that has another translation elsewhere. The context tells the two apart."""
    return _filled(message, _chinese().pgettext(context, message), values)


def listed(items: Iterable[object]) -> Text:
    """The items, with each language's own comma between them."""
    return joined(items, tr_as("between the items of a list", ", "))


def clauses(items: Iterable[object]) -> Text:
    """The items, with each language's own semicolon between them."""
    return joined(items, tr_as("between clauses", "; "))


def sentences(items: Iterable[object]) -> Text:
    """Whole sentences, one after another. Chinese puts no space between them."""
    return joined(items, Text(zh="", en=" "))


def joined(items: Iterable[object], separator: Text | str) -> Text:
    texts, between = [as_text(item) for item in items], as_text(separator)
    return Text(zh=between.zh.join(text.zh for text in texts), en=between.en.join(text.en for text in texts))


def as_text(value: object) -> Text:
    """A name, a number or a library's error reads the same in both languages."""
    if isinstance(value, TranslatedError):
        return value.text
    return value if isinstance(value, Text) else Text.same(legible(str(value)))


def legible(name: str) -> str:
    r"""A file's name may hold bytes that are not text. Each is written as `\xb4`, so that the name can be stored."""
    return _STRAY_BYTE.sub(lambda half: f"\\x{ord(half[0]) & 0xFF:02x}", name)


def _filled(english: str, chinese: str, values: Mapping[str, object]) -> Text:
    if not values:
        return Text(zh=chinese, en=english)
    texts = {name: as_text(value) for name, value in values.items() if isinstance(value, Text | TranslatedError)}
    return Text(
        zh=legible(chinese.format_map({**values, **{name: text.zh for name, text in texts.items()}})),
        en=legible(english.format_map({**values, **{name: text.en for name, text in texts.items()}})),
    )


@cache
def _chinese() -> gettext.NullTranslations:
    return gettext.translation("bythebook", Path(__file__).parents[1] / "locale", ["zh"])
