"""Cuts a request into the words that code knows, and the rest."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Literal

from bythebook.assist.search.index import SearchIndex
from bythebook.checks.inputs import CHECK_INPUTS, table_of
from bythebook.compute.skill import COMPUTE, form_of
from bythebook.core.period import Frequency
from bythebook.core.record import Record
from bythebook.notation.spoken import NUMBER, SpokenPeriod, number, period_at, plainly
from bythebook.rulebook import documents

Strength = Literal["firm", "soft", "hint"]

_ROW = r"[0-9]{1,3}[a-z]?(?:\.(?:[0-9]+[a-z]?|[a-z](?=\.)))*"
_COLUMN = r"[a-z]{1,2}[0-9]?(?![a-z0-9])"
_ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_CODE = re.compile(
    r"(?P<code>[a-z]{1,3}[0-9]{1,4}(?:[a-hj-uw-z](?![a-z]))?)"
    r"(?:(?:[_-]| ?\(| part |)(?P<roman>[ivx]{1,4})\)?(?![a-z0-9])| (?P<spaced>[ivx]{2,4}|i(?! [a-z]|'))(?![a-z0-9])"
    rf"|(?:_| part )(?P<digit>[0-9])(?![0-9a-z.])|[ 的]?第(?P<part>{NUMBER})部分|(?P<other>_[a-z0-9]+))?"
)


class Intent(StrEnum):
    RUN = "run"
    EXPLAIN = "explain"
    TRACE = "trace"
    COMPARE = "compare"
    LOOK_UP = "look_up"
    IMPACT = "impact"


class TokenKind(StrEnum):
    FORM = "form"
    NO_FORM = "no_form"
    ADDRESS = "address"
    ROW = "row"
    LETTER = "letter"
    PERIOD = "period"
    ENTITY = "entity"
    CUE = "cue"
    AGAINST = "against"
    TERM = "term"
    FREQUENCY = "frequency"
    ALL = "all"
    ALSO = "also"
    NOT = "not"
    BUT = "but"
    OOPS = "oops"
    VETO = "veto"
    CHANGE = "change"
    ASKING = "asking"
    COLUMN = "column"
    TABLE = "table"
    FILLER = "filler"
    BREAK = "break"
    UNREAD = "unread"


_PATTERNS = {
    TokenKind.ADDRESS: re.compile(
        rf"_?[\[【(] ?(?P<a>{_ROW}[.,]? ?{_COLUMN}) ?[\]】)]|(?P<b>{_ROW}\.{_COLUMN}|{_ROW}[a-z](?![a-z0-9.行列]))"
    ),
    TokenKind.ROW: re.compile(
        rf"第?(?P<a>{_ROW}|{NUMBER})\.? ?[行项]|(?:row|line|item) ?(?P<b>{_ROW})(?![.a-z0-9]*[a-z0-9])"
        rf"|_?\[(?P<c>{_ROW})\.?\]"
    ),
    TokenKind.LETTER: re.compile(
        rf"第?(?P<a>[a-z]{{1,2}}[0-9]?) ?[列栏]|col(?:umn|\.)? (?!in |of |is |if )(?P<b>{_COLUMN})"
    ),
    TokenKind.ASKING: re.compile(r"(?P<a>0(?![0-9.])|[0-9][0-9.,]* ?(?:[%万亿元倍]+|(?:million|billion|percent)\b))"),
    TokenKind.UNREAD: re.compile(r"(?P<a>[a-z_]+\.[a-z_][a-z0-9_]*)"),
    TokenKind.OOPS: re.compile(r"(?P<a>no[,.!]+)"),
    TokenKind.BREAK: re.compile(r"(?P<a>[,;:!?。…—]+|\.+)"),
    TokenKind.FILLER: re.compile(r"""(?P<a>[-+&/、~"'“”‘「」《》()`])"""),
}


class Words(Record):
    cues: dict[Intent, dict[Strength, str]]
    against: dict[Literal["previous", "last_year", "manual"], str]
    frequencies: dict[Frequency, str]
    kinds: dict[TokenKind, str]


@dataclass(frozen=True)
class Token:
    kind: TokenKind
    start: int
    text: str
    values: frozenset[str] = frozenset()
    """Forms; entities; a term's tables, columns and definitions; a cue's intents, as `strength intent`."""
    said: SpokenPeriod | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def intents(self, strength: Strength) -> set[Intent]:
        return {intent for intent in Intent if f"{strength} {intent}" in self.values}


class Lexicon:
    """The product's words, and the project's names for its own things."""

    def __init__(self, catalogue: SearchIndex, today: date) -> None:
        self.today = today
        skills = sorted(catalogue.registry.skills.values(), key=lambda skill: skill.manifest.order)
        self.forms = {s.manifest.subject: form_of(s) for s in skills if s.manifest.kind == COMPUTE.kind}
        self._phrases: dict[str, dict[TokenKind, set[str]]] = defaultdict(lambda: defaultdict(set))
        for kind, phrase, value in (*self._own(catalogue), *_general()):
            self._phrases[plainly(phrase)][kind] |= {value} - {""}
        self._phrases.pop("", None)
        self._longest = max(map(len, self._phrases))

    def tokens(self, text: str) -> list[Token]:
        """Of text that `plainly` has made."""
        found: list[Token] = []
        at = 0
        while at < len(text):
            if text[at] == " ":
                at += 1
                continue
            found.append(max(self._candidates(text, at), key=lambda token: len(token.text), default=_unread(text, at)))
            at = found[-1].end
        return found

    def targets(self, token: Token) -> frozenset[str]:
        """Even of a word that is something else too."""
        phrase = self._phrases.get(token.text) or self._phrases.get(token.text.removesuffix("s")) or {}
        return frozenset(phrase.get(TokenKind.TERM, ()))

    def is_term(self, token: Token) -> bool:
        return token.kind is TokenKind.TERM or (
            token.kind is TokenKind.ASKING and TokenKind.TERM in self._phrases.get(token.text, {})
        )

    def _candidates(self, text: str, at: int) -> Iterator[Token]:
        """Of two that are as long, the first wins."""
        if said := period_at(text, at, self.today):
            yield Token(TokenKind.PERIOD, at, text[at : said.end], said=said)
        for end in range(min(len(text), at + self._longest + 1), at, -1):
            phrase = text[at:end]
            kinds = self._phrases.get(phrase) or {}
            if (
                not kinds
                and (singular := self._phrases.get(phrase.removesuffix("s"), {})).get(TokenKind.TERM) is not None
            ):
                kinds = {TokenKind.TERM: singular[TokenKind.TERM]}
            if kinds and not re.fullmatch(r"[a-z0-9][a-z0-9_]", text[end - 1 : end + 1]):
                kind = min(kinds, key=_precedence)
                yield Token(kind, at, phrase, frozenset(kinds[kind]))
                break
        for kind, pattern in _PATTERNS.items():
            if match := pattern.match(text, at):
                yield Token(kind, at, match[0], frozenset(filter(None, match.groups())))
        if match := _CODE.match(text, at):
            forms = self._coded(match.groupdict())
            yield Token(TokenKind.FORM if forms else TokenKind.NO_FORM, at, match[0], forms)

    def _coded(self, groups: Mapping[str, str | None]) -> frozenset[str]:
        """A code that is no form by itself stands for all its parts."""
        code, numbered = (groups["code"] or "").upper(), groups["digit"] or groups["part"]
        part = dict(enumerate(_ROMAN)).get(number(numbered)) or "?" if numbered else groups["roman"] or groups["spaced"]
        name = code + (f"_{part}" if part else groups["other"] or "").upper()
        parts = (form for form in self.forms if name == code and form.startswith(f"{code}_"))
        return frozenset([name] if name in self.forms else parts)

    def _own(self, catalogue: SearchIndex) -> Iterator[tuple[TokenKind, str, str]]:
        terms, names = catalogue.terms, catalogue.project.settings.names
        for id_, form in self.forms.items():
            titles = [form.title.zh, form.title.en]
            short = (re.sub(r" ?[(（].*", "", title) for title in titles)
            yield from ((TokenKind.FORM, name, id_) for name in (id_, *titles, *short, *terms.forms.get(id_, ())))
            yield from ((TokenKind.TERM, name, "") for one in (*form.rows, *form.columns) for name in (one.zh, one.en))
        for entity in catalogue.project.settings.entities:
            yield from ((TokenKind.ENTITY, name, entity.id) for name in (entity.id, entity.name.zh, entity.name.en))
        for one in catalogue.definitions.by_ref.values():
            yield from ((TokenKind.TERM, name, f"definition {one.id}") for name in (one.id, one.name.zh, one.name.en))
        for name, skill in catalogue.registry.in_force(CHECK_INPUTS.kind, catalogue.period).items():
            table = table_of(skill)
            for called in (name, name.replace("_", " "), table.title.zh, table.title.en, *names.files.get(name, ())):
                yield from ((TokenKind.TERM, called + suffix, f"table {name}") for suffix in ("", "表", "明细表"))
            for column in table.columns:
                called_ = (f"{name}.{column}", column.replace("_", " "), *names.of_column(name, column))
                yield from ((TokenKind.TERM, called, f"column {name}.{column}") for called in called_)
        groups = (*terms.synonyms, *(apart.terms for apart in terms.apart))
        yield from ((TokenKind.TERM, word, "") for group in groups for word in group)


def _precedence(kind: TokenKind) -> int:
    return (
        0
        if kind is TokenKind.FORM
        else 3
        if kind is TokenKind.TERM
        else 2
        if kind in (TokenKind.FILLER, TokenKind.ENTITY)
        else 1
    )


def _unread(text: str, at: int) -> Token:
    match = re.compile(r"[a-z0-9_]+(?:\.[a-z0-9_]+)*|.").match(text, at)
    assert match
    return Token(TokenKind.UNREAD, at, match[0])


@cache
def _general() -> tuple[tuple[TokenKind, str, str], ...]:
    words = documents.parse(files(__package__).joinpath("words.yaml").read_text("utf-8"), Words, "words.yaml")
    lists = [
        (TokenKind.CUE, text, f"{how} {intent}") for intent, own in words.cues.items() for how, text in own.items()
    ]
    lists += [(TokenKind.AGAINST, text, name) for name, text in words.against.items()]
    lists += [(TokenKind.FREQUENCY, text, name) for name, text in words.frequencies.items()]
    lists += [(kind, text, "") for kind, text in words.kinds.items()]
    return tuple((kind, phrase, value) for kind, text, value in lists for phrase in text.split(","))
