"""The values that documents give to a catalogue's attributes, however they word them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, product

from bythebook.casework.documents.catalogue import GAP, VALUE, Attribute
from bythebook.casework.documents.detection.candidates import Candidate, DropReason, Excerpt, differing
from bythebook.casework.documents.quantities import RANGE, Quantity, either
from bythebook.casework.documents.reading.cleaning import normal
from bythebook.casework.documents.reading.statements import Labels, ParsedText, Statement, are_apart
from bythebook.casework.documents.vocabulary import DocumentWords
from bythebook.core import FULL_STOP

_WORDS = DocumentWords.known()
_FEW_WORDS = f"[^,{FULL_STOP};]{{0,16}}?"
_MOST_VALUES = 20
"""A document that gives an attribute more values than this tabulates it."""
_GLUE = re.compile(f"{_WORDS.before_value}{{0,7}}")

Value = tuple[Quantity, ...]
"""One quantity, or the ends of a range."""


@dataclass(frozen=True)
class StatedValue:
    excerpt: Excerpt
    value: Value

    @cached_property
    def labels(self) -> Labels:
        return self.excerpt.statement.labels(self.excerpt.start)

    def agrees(self, other: "StatedValue") -> bool:
        fewer, more = sorted((self.value, other.value), key=len)
        if len(fewer) < len(more):
            return any(fewer[0].agrees(end) for end in more)
        return all(one.agrees(two) for one, two in zip(fewer, more, strict=True))

    def contradicts(self, other: "StatedValue") -> bool:
        pairs = zip(self.value, other.value, strict=False)
        return len(self.value) == len(other.value) and any(one.contradicts(two) for one, two in pairs)


class StatedValues:
    """All the values that a pack gives to one attribute."""

    def __init__(self, topic: str, attribute: Attribute, statements: Iterable[Statement]) -> None:
        self.topic, self.attribute = topic, attribute
        self._patterns = [_patterns_around(said) for said in attribute.says]
        self._choices = {normal(phrase): own[0] for own in attribute.choices for phrase in own}
        self._choice = re.compile(either(self._choices))
        self._unless = re.compile(either(map(normal, attribute.unless)))
        parts = [re.split(r"\{\}|\.\.\.", normal(said)) for said in attribute.says]
        self.name = re.compile(either((*(max(own, key=len).strip() for own in parts), *self._choices)))
        self.phrases = re.compile(either(part.strip() for own in parts for part in own if part.strip()))
        self._by_family: dict[str, list[StatedValue]] = defaultdict(list)
        for statement in statements:
            if self.name.search(statement.wording.text) and not statement.is_illustration:
                self._by_family[statement.family] += self._read(statement)

    def all(self) -> Iterator[StatedValue]:
        return chain.from_iterable(self._by_family.values())

    def candidates(self) -> Iterator[Candidate]:
        for ones, others in combinations(self._distinct.values(), 2):
            for one, other in product(ones[:_MOST_VALUES], others[:_MOST_VALUES]):
                if one.contradicts(other):
                    yield self.candidate(one, other)

    def candidate(self, one: StatedValue, other: StatedValue) -> Candidate:
        reason = differing(self.attribute.name, one.excerpt, other.excerpt)
        return Candidate(self.attribute.kind, one.excerpt, other.excerpt, reason, self._review(one, other), self.topic)

    def quoted(self, excerpt: Excerpt) -> StatedValue | None:
        """The only value of its kind in a stretch that names the attribute, whatever stands between the two."""
        wording = excerpt.statement.wording
        values = [own for own in _values(wording) if excerpt.start <= own[0].start and own[-1].end <= excerpt.end]
        values = [own for own in values if own[-1].kind == self.attribute.kind]
        if len(values) != 1 or not self.name.search(excerpt.text) or self._unless.search(wording.text):
            return None
        return StatedValue(Excerpt(excerpt.statement, values[0][0].start, values[0][-1].end), values[0])

    @cached_property
    def _distinct(self) -> dict[str, list[StatedValue]]:
        """The first place of each value, for each case."""
        distinct = {}
        for family, facts in self._by_family.items():
            keyed = {(*(q.readings for q in f.value), frozenset(f.labels.items())): f for f in reversed(facts)}
            distinct[family] = sorted(keyed.values(), key=lambda fact: fact.excerpt.place)
        return distinct

    def _review(self, one: StatedValue, other: StatedValue) -> DropReason | None:
        if are_apart(one.labels, other.labels):
            return DropReason.APART
        rivalled = [self._is_met(one, other), self._is_met(other, one)]
        if any(rivalled):
            return DropReason.MATCHED if all(rivalled) else DropReason.RIVALLED
        if any(one.labels.get(scope) != other.labels.get(scope) for scope in self.attribute.per):
            return DropReason.LESS_SPECIFIC
        return None

    def _is_met(self, fact: StatedValue, other: StatedValue) -> bool:
        """Whether the other's document also gives this value, for a case that may be this one."""
        rivals = self._distinct.get(other.excerpt.statement.family, ())
        return any(fact.agrees(rival) and not are_apart(fact.labels, rival.labels) for rival in rivals)

    def _read(self, statement: Statement) -> Iterator[StatedValue]:
        wording = statement.wording
        if self._unless.search(wording.text) or re.search(_WORDS.hedge, wording.text):
            return
        for match in self._choice.finditer(wording.text):
            if wording.text[match.start() - 1 : match.start()] not in _WORDS.negating_prefixes:
                choice = Quantity(*match.span(), "choice", frozenset({("choice", self._choices[match[0]])}))
                yield StatedValue(Excerpt(statement, *match.span()), (choice,))
        values, was_said = _values(wording), False
        for at, value in enumerate(values):
            before = wording.text[values[at - 1][-1].end if at else 0 : value[0].start]
            following = values[at + 1] if at + 1 < len(values) else None
            after = wording.text[value[-1].end : following[0].start if following else None]
            is_another = was_said and bool(re.fullmatch(_WORDS.value_joint, before))
            is_named = is_another or self._is_said(before, after, bool(following))
            was_said = is_named and value[-1].kind == self.attribute.kind
            if was_said:
                yield StatedValue(Excerpt(statement, value[0].start, value[-1].end), value)

    def _is_said(self, before: str, after: str, is_followed: bool) -> bool:
        for head, tail in self._patterns:
            if (head is None or head.search(before)) and (match := tail.match(after)):
                rest = after[match.end() :]
                # In a run of names and values, a name belongs to the value after it.
                if head or not (rest.startswith(":") or (is_followed and "," not in rest and _GLUE.fullmatch(rest))):
                    return True
        return False


def _patterns_around(said: str) -> tuple[re.Pattern[str] | None, re.Pattern[str]]:
    head, tail = (
        _FEW_WORDS.join(re.escape(part.strip()) for part in side.split(GAP)) for side in normal(said).split(VALUE)
    )
    before = re.compile(f"{head}{_GLUE.pattern}$") if head else None
    return before, re.compile(f"{_WORDS.after_value}{{0,4}}{tail}" if tail else "")


def _values(wording: ParsedText) -> Sequence[Value]:
    values: list[Value] = []
    for quantity in wording.quantities.values():
        if values and len(values[-1]) == 1 and RANGE.fullmatch(wording.text, values[-1][0].end, quantity.start):
            values[-1] += (quantity,)
        else:
            values.append((quantity,))
    return values
