"""Finds the small slice of the rulebook that a question needs. It suggests, and no figure rests on it."""

import re
from dataclasses import replace
from typing import Annotated, Literal

from bythebook.assist.search.index import EntryKind, SearchIndex
from bythebook.assist.search.queries import searchable
from bythebook.assist.search.ranking import Ranker, ScoredEntry, varied
from bythebook.core import FULL_STOP, Period, Record, Refused, Text, Unavailable, tr
from bythebook.harness.entry import SUBJECT, TEXT, Event, Outcome
from bythebook.harness.logbook import Logbook
from bythebook.llm.embeddings import nearness
from bythebook.rulebook.terms import DistinctTerms

MAX_QUESTION = 500
MAX_EXCERPT = 400
_REORDERED = 30
_WEAKEST = 0.4
"""An entry that scores less than this share of the best is no part of the slice."""


class SearchHit(Record):
    id: str
    kind: EntryKind
    version: str
    title: str
    excerpt: str
    citation: str
    found_by: str


class SearchResult(Record):
    status: Literal["found", "unknown"]
    period: Period
    hits: tuple[SearchHit, ...]
    cautions: tuple[Text, ...]
    notes: tuple[str, ...] = ()


class Searched(Event):
    act = "searched"

    question: Annotated[str, SUBJECT]
    outcome: Outcome
    best_hit: Annotated[str, TEXT]


class Search:
    def __init__(self, index: SearchIndex) -> None:
        self._index = index
        self._ranker = Ranker(index)

    def knows(self, question: str) -> bool:
        return bool(self._ranker.rank(question))

    def find(self, question: str, limit: int = 5) -> SearchResult:
        if not 1 <= len(question.strip()) <= MAX_QUESTION:
            raise Refused("A question has 1 to {limit} characters.", limit=MAX_QUESTION)
        ranked, period = self._ranker.rank(question), self._index.period
        if not ranked:
            return SearchResult(status="unknown", period=period, hits=(), cautions=())
        best = next((one.score for one in ranked if one.by != "name"), 0)
        ranked, notes = [one for one in ranked if one.by == "name" or one.score >= _WEAKEST * best][:_REORDERED], []
        try:
            ranked = self._reordered(question, ranked)
        except (Refused, Unavailable) as refusal:
            notes.append(f"Ranked without embeddings: {refusal}.")
        cautions = tuple(map(_caution, self._ranker.cautions(question)))
        hits = tuple(self._hit(one, question) for one in self._with_meaning(varied(ranked, limit))[:limit])
        return SearchResult(status="found", period=period, hits=hits, cautions=cautions, notes=tuple(notes))

    def find_on_record(self, question: str, limit: int, actor: str) -> SearchResult:
        """A miss is a gap in the rulebook, for `health` to list."""
        found = self.find(question, limit)
        outcome, best = (Outcome.DONE, found.hits[0].id) if found.hits else (Outcome.STOPPED, found.status)
        event = Searched(question=question.strip(), outcome=outcome, best_hit=best)
        Logbook.SEARCHES.append(self._index.project.store, actor, event)
        return found

    def _with_meaning(self, ranked: list[ScoredEntry]) -> list[ScoredEntry]:
        """Where a form's row is the best hit, its own definition comes next, before any that only shares its words."""
        best = ranked[0]
        if (meaning := self._index.meaning_of(best.entry)) is None:
            return ranked
        [entry] = (one for one in self._index.entries if one.id == meaning.id and one.version == meaning.ref)
        return [best, replace(best, entry=entry, by=best.entry.id), *(one for one in ranked[1:] if one.entry != entry)]

    def _hit(self, scored: ScoredEntry, question: str) -> SearchHit:
        entry, meaning = scored.entry, self._index.meaning_of(scored.entry)
        text = excerpt(str(meaning.meaning) if meaning else entry.text, question)
        facts = "; ".join(f"{name}: {value}" for name, value in entry.facts.items() if value)
        return SearchHit(
            id=entry.id,
            kind=entry.kind,
            version=entry.version,
            title=entry.title,
            excerpt=" ".join(filter(None, (text, facts and f"({facts})"))),
            citation=entry.citation,
            found_by=scored.by,
        )

    def _reordered(self, question: str, ranked: list[ScoredEntry]) -> list[ScoredEntry]:
        """The two orders are fused by reciprocal rank, with the words counting double. A hit by name stays first."""
        project = self._index.project
        if project.settings.embeddings is None:
            return ranked
        near = nearness(project, question, [f"{s.entry.title} {s.entry.text}" for s in ranked])
        by_meaning = sorted(range(len(ranked)), key=lambda at: -near[at])
        fused = [(one.by == "name") + 2 / (at + 5) + 1 / (by_meaning.index(at) + 5) for at, one in enumerate(ranked)]
        return [ranked[at] for at in sorted(range(len(ranked)), key=lambda at: -fused[at])]


def _caution(apart: DistinctTerms) -> Text:
    warning = tr("Do not confuse {terms}: {why}", terms=" / ".join(apart.terms), why=apart.why)
    return Text(zh=warning.zh, en=apart.why.en)


def excerpt(text: str, question: str) -> str:
    """The excerpt starts at the sentence that shares most with the question."""
    if len(text) <= MAX_EXCERPT:
        return text
    asked = searchable(question)
    sentences = re.split(rf"(?<=[{FULL_STOP}；\n])|(?<=\. )", text)
    shared = [sum(asked[i : i + 3] in own for i in range(len(asked) - 2)) for own in map(searchable, sentences)]
    at = shared.index(max(shared))
    rest = "".join(sentences[at:])
    return ("…" if at else "") + (f"{rest[:MAX_EXCERPT]}…" if len(rest) > MAX_EXCERPT else rest)
