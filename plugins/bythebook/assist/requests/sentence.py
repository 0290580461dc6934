"""A request's tokens, less what its author took back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from bythebook.assist.requests.lexicon import Token, TokenKind
from bythebook.core import TranslatedError, tr
from bythebook.notation.spoken import SpokenPeriod

CELL_PARTS = (TokenKind.ADDRESS, TokenKind.ROW, TokenKind.LETTER)
NAMING = (TokenKind.FORM, TokenKind.NO_FORM, *CELL_PARTS, TokenKind.PERIOD, TokenKind.ENTITY, TokenKind.AGAINST)
_JOINTS = (TokenKind.BREAK, TokenKind.BUT)
_IDLE = (*_JOINTS, TokenKind.FILLER, TokenKind.OOPS, TokenKind.ASKING, TokenKind.ALSO, TokenKind.FREQUENCY)


class UnclearRequest(TranslatedError):
    """Its text is the question to ask back. A replay compares that with the stored one, so its words must stay."""


class Sentence:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = _corrected(_affirmed(_with_years(tokens)))

    def of(self, *kinds: TokenKind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def values(self, kind: TokenKind) -> set[str]:
        return {value for token in self.of(kind) for value in token.values}

    def unread(self, *kinds: TokenKind, in_asides: bool) -> list[Token]:
        """An aside is a clause that names nothing and asks for nothing, such as a greeting."""
        clauses = (list(own) for _, own in groupby(self.tokens, lambda token: token.kind is TokenKind.BREAK))
        chosen = (clause for clause in clauses if in_asides != any(map(_says_something, clause)))
        return [token for clause in chosen for token in clause if token.kind in (TokenKind.UNREAD, *kinds)]


def runs_of(tokens: Sequence[Token]) -> Iterator[str]:
    """The tokens' texts, with those that touch joined into one."""
    text, end = "", None
    for token in tokens:
        if text and token.start != end:
            yield text
            text = ""
        text, end = text + token.text, token.end
    if text:
        yield text


def _says_something(token: Token) -> bool:
    return token.kind in NAMING or bool(token.intents("firm") or token.intents("soft"))


def _with_years(tokens: Sequence[Token]) -> list[Token]:
    """A month with no year takes the only year that the request gives, even one in a period that it takes back."""
    years = {token.said.year for token in tokens if token.said} - {None}
    year = next(iter(years)) if len(years) == 1 else None
    months = {t.said.part[:3] for t in tokens if t.said and t.said.part[1:3].isdigit()}
    month = months.pop() if len(months) == 1 else ""

    def dated(said: SpokenPeriod) -> SpokenPeriod:
        """Ten days with no month take the only month, likewise."""
        return replace(said, year=year, part=month + said.part if said.part.startswith("-T") else said.part)

    return [replace(t, said=dated(t.said)) if t.said and not t.said.year else t for t in tokens]


def _affirmed(tokens: Sequence[Token]) -> list[Token]:
    """Whatever is denied must have something in its place."""
    kept, denied, at = list[Token](), list[Token](), 0
    while at < len(tokens):
        if tokens[at].kind is not TokenKind.NOT:
            kept.append(tokens[at])
            at += 1
            continue
        scope = list(takewhile(lambda token: token.kind not in _JOINTS, tokens[at + 1 :]))
        named = [token for token in scope if token.kind in NAMING]
        if not named or any(token.kind not in (*NAMING, *_IDLE, TokenKind.CUE) for token in scope):
            raise UnclearRequest(tr("A denial is unclear. Say only what is wanted."))
        denied += named
        at += 1 + len(scope)
    if not denied and any(token.kind is TokenKind.BUT and token.text == "but" for token in kept):
        raise UnclearRequest(tr("The “but” is unclear. Say only what is wanted."))
    _require_replaced(denied, kept)
    return kept


def _require_replaced(denied: Sequence[Token], kept: Sequence[Token]) -> None:
    """In "not F[1.A] but F[1.B]" the form stands on both sides, and only the address is replaced."""
    for token in denied:
        if not any(_kind_of(other) is _kind_of(token) for other in kept):
            raise UnclearRequest(tr("If not “{words}”, then what?", words=token.text))
    if denied and all(any(_overlap(token, other) for other in kept) for token in denied):
        raise UnclearRequest(tr("Is “{words}” wanted or not?", words=denied[0].text))


def _corrected(tokens: list[Token]) -> list[Token]:
    for oops in (token for token in tokens if token.kind is TokenKind.OOPS):
        for sort in {_kind_of(token) for token in tokens if token.start > oops.start and token.kind in NAMING}:
            before = [token for token in tokens if token.start < oops.start and _kind_of(token) == sort]
            if len(before) > 1 or (before and any(t.kind is TokenKind.ALSO and t.start > oops.start for t in tokens)):
                raise UnclearRequest(tr("Which of them is corrected? Say it afresh."))
            tokens = [token for token in tokens if token not in before]
        if not any(token.start > oops.start and token.kind in NAMING for token in tokens):
            raise UnclearRequest(tr("Is it still wanted? Say it afresh."))
    return tokens


def _kind_of(token: Token) -> TokenKind:
    return TokenKind.FORM if token.kind is TokenKind.NO_FORM else token.kind


def _overlap(a: Token, b: Token) -> bool:
    if a.said and b.said:
        return (a.said.year, a.said.part) == (b.said.year, b.said.part)
    return a.kind is b.kind and bool(a.values & b.values)
