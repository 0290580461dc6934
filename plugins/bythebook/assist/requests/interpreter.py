"""Works out what a request asks for. A word that code cannot account for could change that, so few are let pass."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import pairwise

from bythebook.assist.requests import slots
from bythebook.assist.requests.lexicon import WORDS, Intent, Lexicon, Strength, Token, TokenKind
from bythebook.assist.requests.sentence import CELL_PARTS, NAMING, Sentence, UnclearRequest, runs_of
from bythebook.assist.search.index import SearchIndex
from bythebook.assist.search.search import Search
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Frequency, Period, Record, Refused, tr
from bythebook.llm.gateway import Gateway, ModelInput
from bythebook.llm.slots import Mention, Slot
from bythebook.notation.spoken import plainly
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Project

_MOST_UNREAD = {Intent.RUN: 0, Intent.COMPARE: 0, Intent.IMPACT: 2, Intent.EXPLAIN: 10, Intent.TRACE: 10}
"""Each is in Chinese characters, of which an English word is two. A cell's address leaves little to change."""
_MOST_ASIDE = 16
_WHAT = tr("What is wanted: to run forms, explain or trace a cell, compare, look up a definition, or see an impact?")


class RequestSlots(Record):
    forms: tuple[str, ...] = ()
    """In a request to run, no forms means all that are due."""
    period: Period | None = None
    cell: str | None = None
    against: str | None = None
    """This is a period, or `manual`."""
    target: str | None = None
    question: str | None = None
    entity: str | None = None


class ParsedRequest(Record):
    intent: Intent
    slots: RequestSlots
    unread: tuple[str, ...]
    """The words that had no part in the reading."""
    is_helped: bool
    """Whether it took a model to tell the intent."""


class Interpreter:
    def __init__(self, project: Project, today: date) -> None:
        self._project = project
        self._index = SearchIndex(project, Period.containing(today, Frequency.MONTH))
        self._lexicon = Lexicon(self._index, today)

    def understand(self, text: str, gateway: Gateway | None, entity: str | None = None) -> ParsedRequest:
        """It raises `UnclearRequest`, with the question to ask back, unless all is certain."""
        sentence = Sentence(self._lexicon.tokens(plainly(text)))
        if strange := sentence.of(TokenKind.NO_FORM):
            name, known = strange[0].text.upper(), ", ".join(self._lexicon.forms)
            raise UnclearRequest(tr("There is no form {name}. Which of {known}?", name=name, known=known))
        _refuse(sentence.of(TokenKind.VETO))
        by_code = _cued_intents(sentence, "firm") or _cued_intents(sentence, "soft")
        intents = by_code or (self._by_model(text, sentence, gateway) if gateway else set())
        if len(intents) != 1:
            raise UnclearRequest(_WHAT)
        [intent] = intents
        _refuse(sentence.of(TokenKind.CHANGE) if intent is not Intent.IMPACT else [])
        _refuse(sentence.of(TokenKind.AGAINST) if intent not in (Intent.COMPARE, Intent.EXPLAIN) else [])
        named = sentence.values(TokenKind.ENTITY) | ({entity} if entity else set())
        found = self._slots(intent, sentence, named).model_copy(update={"entity": self._entity(named, intent)})
        unread = () if intent is Intent.LOOK_UP else _ignored_words(sentence, intent)
        return ParsedRequest(intent=intent, slots=found, unread=unread, is_helped=not by_code)

    def _by_model(self, text: str, sentence: Sentence, gateway: Gateway) -> set[Intent]:
        """Code has every other slot, and a model that chose among those could only choose wrongly."""

        def mentions(source: str) -> Iterator[Mention]:
            for token in self._lexicon.tokens(source):
                yield from (Mention(token.start, token.end, intent) for intent in token.intents("hint"))

        if not (hinted := _cued_intents(sentence, "hint")):
            return set()
        slot = Slot("What the request asks to be done with regulatory returns", mentions, list(Intent))
        said = gateway.fill(ModelInput({"request": text}), {"intent": slot}).values.get("intent")
        return {intent for intent in hinted if said and said.value == intent} if len(hinted) == 1 else set()

    def _slots(self, intent: Intent, sentence: Sentence, entities: set[str]) -> RequestSlots:
        if intent in (Intent.LOOK_UP, Intent.IMPACT):
            return self._of_rulebook(intent, sentence)
        if not self._lexicon.forms:
            raise UnclearRequest(tr("The project files no form yet."))
        period, against = _periods_of(intent, sentence)
        if period.start > self._lexicon.today:
            raise UnclearRequest(tr("{period} has not begun. Which period is meant?", period=period))
        entity = self._meant(entities)
        period = _fiscal(period, entity)
        due = self._due(period, entity)
        forms = slots.forms(sentence, due, period, entity)
        if intent is Intent.RUN:
            others = [cue for cue in sentence.of(TokenKind.CUE) if not any(v.endswith(intent) for v in cue.values)]
            _refuse([*sentence.of(TokenKind.ASKING, *CELL_PARTS), *others, *_question_marks(sentence)])
        if not forms and not (intent is Intent.RUN and sentence.of(TokenKind.ALL)):
            owed = ", ".join(name for name, form in due.items() if entity.files(form))
            raise UnclearRequest(tr("Which form? {period} has {forms}.", period=period, forms=owed))
        if isinstance(against, Period):
            earlier = slots.forms(sentence, self._due(_fiscal(against, entity), entity), against, entity)
            forms = [form for form in forms if form in earlier]
        if intent is Intent.RUN or (intent is Intent.COMPARE and not slots.names_a_cell(sentence)):
            return RequestSlots(forms=tuple(forms), period=period, against=against and str(against))
        cell = slots.cell(sentence, [due[form] for form in forms])
        return RequestSlots(forms=(cell.form,), period=period, cell=str(cell), against=against and str(against))

    def _of_rulebook(self, intent: Intent, sentence: Sentence) -> RequestSlots:
        period = slots.one_period(sentence) if sentence.of(TokenKind.PERIOD) else None
        if intent is Intent.IMPACT:
            _refuse([*_upstream_cues(sentence), *sentence.of(TokenKind.FORM, TokenKind.ADDRESS, TokenKind.ROW)])
            return RequestSlots(period=period, target=slots.target(sentence, self._lexicon))
        if period and not slots.says_definition(sentence):
            raise UnclearRequest(tr("Is it a definition that is wanted, or a cell's figure?"))
        if not sentence.of(TokenKind.ADDRESS, TokenKind.ROW):
            return RequestSlots(period=period, question=self._term(sentence))
        cell = slots.cell(sentence, [self._lexicon.forms[form] for form in sorted(sentence.values(TokenKind.FORM))])
        definition = self._lexicon.forms[cell.form].cells[cell].definition
        return RequestSlots(forms=(cell.form,), period=period, cell=str(cell), question=definition)

    def _due(self, period: Period, entity: Entity) -> dict[str, Form]:
        skills = self._index.registry.in_force(COMPUTE.kind, period)
        return {
            name: form for name, skill in sorted(skills.items()) if entity.period_of(form := form_of(skill), period)
        }

    def _meant(self, entities: set[str]) -> Entity:
        """The entity that is named, or else the first."""
        known = self._project.settings.entities
        return next((one for one in known if one.id in entities), known[0])

    def _entity(self, named: set[str], intent: Intent) -> str | None:
        known = [entity.id for entity in self._project.settings.entities]
        if len(found := named or set(known)) == 1 and found <= set(known):
            return found.pop()
        if intent is Intent.LOOK_UP:
            return None
        raise UnclearRequest(tr("For which entity: {entities}?", entities=", ".join(known)))

    def _term(self, sentence: Sentence) -> str:
        """Every word of the term must be one that the rulebook uses."""
        unread = sentence.unread(in_asides=False)
        terms = [token for token in sentence.tokens if token.kind is TokenKind.FORM or self._lexicon.is_term(token)]
        pieces = list(runs_of(sorted([*terms, *unread], key=lambda token: token.start)))
        strange = [text for text in runs_of(unread) if len(text) < 2 or text not in self._prose]
        if strange or not sentence.of(TokenKind.TERM, TokenKind.FORM) or not self._search.knows(" ".join(pieces)):
            raise UnclearRequest(tr("The rulebook has no such term. Which is meant?"))
        return " ".join(pieces)

    @cached_property
    def _search(self) -> Search:
        return Search(self._index)

    @cached_property
    def _prose(self) -> str:
        return plainly(" ".join(f"{one.name} {one.meaning}" for one in self._index.in_force))


def _fiscal(period: Period, entity: Entity) -> Period:
    try:
        return entity.period(period)
    except Refused as refusal:
        raise UnclearRequest(refusal.text) from None


def _cued_intents(sentence: Sentence, strength: Strength) -> set[Intent]:
    found = {intent for token in sentence.of(TokenKind.CUE) for intent in token.intents(strength)}
    if strength == "firm":
        return found - {Intent.COMPARE} if Intent.EXPLAIN in found else found
    if strength == "soft" and sentence.values(TokenKind.AGAINST) - {slots.MANUAL}:
        found.add(Intent.COMPARE)
    has_form, has_period = sentence.of(TokenKind.FORM), sentence.of(TokenKind.PERIOD)
    has_cell = slots.names_a_cell(sentence)
    fitting = {
        Intent.RUN: (has_form or has_period) and not has_cell,
        Intent.EXPLAIN: has_cell,
        Intent.TRACE: has_cell,
        Intent.COMPARE: has_form and (len(has_period) > 1 or sentence.of(TokenKind.AGAINST)),
        Intent.LOOK_UP: slots.says_definition(sentence) if has_cell else not (has_form and has_period),
        Intent.IMPACT: not has_form,
    }
    found = {intent for intent in found if fitting[intent]}
    if Intent.EXPLAIN in found:
        found.discard(Intent.COMPARE)
    # "Explain" and "do" also only introduce what is wanted.
    return found - {Intent.EXPLAIN, Intent.RUN} or found - {Intent.RUN} or found


def _question_marks(sentence: Sentence) -> list[Token]:
    """A question is a request only where it is a polite one."""
    is_polite = any(re.match(WORDS.polite, token.text) for token in sentence.tokens)
    return [token for token in sentence.tokens if not is_polite and re.search(WORDS.question, token.text)]


def _upstream_cues(sentence: Sentence) -> list[Token]:
    """What a table depends on is not what depends on it."""
    first = min((token.start for token in sentence.of(TokenKind.TERM)), default=0)
    is_passive = any(token.text in WORDS.passive for token in sentence.tokens)
    later = (cue for cue in sentence.of(TokenKind.CUE) if cue.start > first and not is_passive)
    return [cue for cue in later if cue.text in WORDS.depending]


def _periods_of(intent: Intent, sentence: Sentence) -> tuple[Period, Period | str | None]:
    if intent is Intent.COMPARE:
        return slots.two_periods(sentence)
    if intent is Intent.EXPLAIN and (len(slots.periods(sentence)) == 2 or sentence.of(TokenKind.AGAINST)):
        period, against = slots.two_periods(sentence)
        if against != period.previous():
            raise UnclearRequest(tr("Only the move since the last period is explained. Compare?"))
        return period, None
    return slots.one_period(sentence), None


def _ignored_words(sentence: Sentence, intent: Intent) -> tuple[str, ...]:
    def size(tokens: Sequence[Token]) -> int:
        return sum(2 if token.text.isascii() else len(token.text) for token in tokens)

    more = [TokenKind.TERM] if intent is Intent.RUN else []
    within, aside = sentence.unread(*more, in_asides=False), sentence.unread(*more, in_asides=True)
    is_name = any(re.search("[0-9_]", token.text) for token in (*within, *aside))
    # Beside a table's name, it may be a column that the table lacks.
    pairs = pairwise(token.kind for token in sentence.tokens if token.kind not in (TokenKind.FILLER, TokenKind.ALSO))
    is_name |= intent is Intent.IMPACT and any({*pair} == {TokenKind.TERM, TokenKind.UNREAD} for pair in pairs)
    # An aside that follows is most often a qualification: "…, for Hong Kong".
    first = min(token.start for token in sentence.of(TokenKind.CUE, *NAMING))
    within += [token for token in aside if token.start > first]
    aside = [token for token in aside if token.start < first]
    words = tuple(runs_of([*within, *aside]))
    if size(within) > _MOST_UNREAD[intent] or size(aside) > _MOST_ASIDE or is_name:
        raise UnclearRequest(tr("“{words}” is not understood. Can you put it another way?", words=" ".join(words)))
    return words


def _refuse(tokens: Sequence[Token]) -> None:
    if tokens:
        raise UnclearRequest(tr("No plan answers to “{words}”. {question}", words=tokens[0].text, question=_WHAT))
