"""A regime: the conventions of one country's regulators, and the words that people there write in files.

A regime is a package under `bythebook.regimes`, which a project chooses with `regime: NAME` in `bythebook.yaml`.
No room imports one. This module finds it by its name, and imports each of its modules when a room first needs it.

To write a regime, copy `regimes/plain`, whose `__init__.py` is all that is required: it sets `REGIME` to a `Regime`.
The rest is optional. A room that regimes can extend declares a subclass of `Vocabulary`, and names a module in it. A
regime extends that room by holding an instance of the subclass, under any name, in that module.

A vocabulary is recognised in every project, whatever its regime, because a caption that is overlooked gives a wrong
figure. `FileWords.known()` joins the English defaults with the words of each regime. So add only words that cannot be
taken for something else in another regime's files, and keep their meanings, or runs would not replay.

Messages are no part of a regime. They are in `locale/`.
"""

import importlib
import importlib.util
import pkgutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, ClassVar, Literal, Self, TypeVar

from pydantic import AfterValidator

from bythebook.core.errors import Invalid
from bythebook.core.record import Text

T = TypeVar("T")

DEFAULT_REGIME = "cn"
"""The regime of a project, a bundle or a command that names none."""
_PACKAGE = "bythebook.regimes"
FULL_STOP, LIST_COMMA = "\N{IDEOGRAPHIC FULL STOP}", "\N{IDEOGRAPHIC COMMA}"
"""NFKC turns East Asian punctuation into ASCII, except for these two marks."""


@dataclass(frozen=True)
class Regime:
    scopes: Mapping[str, Text]
    """An entity may report in any of these scopes, unless the project lists its own."""
    rows: str
    columns: str
    """These patterns match the regulator's own ids, which every project accepts. No id may match both."""
    languages: tuple[Literal["zh", "en"], ...]
    """A released file has its captions in these languages."""
    year_end: int
    """The fiscal year ends with this month, unless the project or the entity gives its own."""
    branch_scope: str | None = None
    """An entity that is part of another reports in this scope. Without one, it has its head office's."""

    @staticmethod
    def named(name: str) -> "Regime":
        regime: Regime = importlib.import_module(f"{_PACKAGE}.{_require_installed(name)}").REGIME
        return regime

    def caption(self, text: Text, separator: str = " ") -> str:
        """The text in each of the regime's languages. A text that has one language stands once."""
        return separator.join(dict.fromkeys(getattr(text, language) for language in self.languages))


class AnyOf(str):
    """A regular expression of alternatives. As a vocabulary's default, it takes in each regime's as one more."""

    def __new__(cls, *patterns: str) -> Self:
        return super().__new__(cls, f"(?:{'|'.join(patterns) or '(?!)'})")


@dataclass(frozen=True)
class Vocabulary:
    """The words that a room reads, as a frozen dataclass."""

    module: ClassVar[str]
    """The module, within a regime's package, that holds the regime's instance."""

    @classmethod
    def each(cls, *regimes: str) -> list[Self]:
        """The instance of each regime that has one, for a room that tries them in turn."""
        return [found for regime in regimes or installed() if (found := _instance(cls, regime, cls.module))]

    @classmethod
    @cache
    def known(cls, *regimes: str) -> Self:
        """The defaults, followed by the words of those regimes, or of all. A field is a tuple, a dict or a string."""
        words = dict(vars(cls()))
        for vocabulary in cls.each(*regimes):
            for name, default in vars(cls()).items():
                if (more := getattr(vocabulary, name)) == default:
                    continue
                if isinstance(default, AnyOf):
                    words[name] = AnyOf(words[name], more)
                else:
                    words[name] = words[name] | more if isinstance(more, dict) else words[name] + more
        return cls(**words)


@cache
def installed() -> tuple[str, ...]:
    """The names of the regimes, with the default first."""
    names = (module.name for module in pkgutil.iter_modules(importlib.import_module(_PACKAGE).__path__))
    return tuple(sorted(names, key=lambda name: (name != DEFAULT_REGIME, name)))


def known_scopes() -> dict[str, Text]:
    """The scopes of all the regimes, by id. Where two share an id, the earlier one names it."""
    scopes = [scope for regime in installed() for scope in Regime.named(regime).scopes.items()]
    return dict(scopes) | dict(reversed(scopes))


def scope_names(ids: Iterable[str]) -> list[Text]:
    """The scopes for a message. Its English gives each by its id, as the settings do."""
    return [Text(zh=known_scopes().get(id_, Text.same(id_)).zh, en=id_) for id_ in ids]


def _require_installed(name: str) -> str:
    if name not in installed():
        raise Invalid("{name} is no regime. There are: {regimes}", name=name, regimes=", ".join(installed()))
    return name


RegimeName = Annotated[str, AfterValidator(_require_installed)]


@cache
def _import(regime: str, module: str) -> Mapping[str, object]:
    name = f"{_PACKAGE}.{regime}.{module}"
    return vars(importlib.import_module(name)) if importlib.util.find_spec(name) else {}


def _instance(kind: type[T], regime: str, module: str) -> T | None:
    return next((value for value in _import(regime, module).values() if isinstance(value, kind)), None)


def spaced(words: str) -> tuple[str, ...]:
    return tuple(words.split())
