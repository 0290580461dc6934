"""Checks a pack in four stages: it marks what is relevant, detects pairs, reviews them, and gives each its topics."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any

from bythebook.casework.documents import results
from bythebook.casework.documents.catalogue import REST, Catalogue, Topic
from bythebook.casework.documents.coverage.accounting import Coverage, TopicCoverage, quoted, unread
from bythebook.casework.documents.detection import lists
from bythebook.casework.documents.detection.attributes import StatedValues
from bythebook.casework.documents.detection.candidates import Candidate, Excerpt
from bythebook.casework.documents.detection.clauses import ClauseComparison
from bythebook.casework.documents.detection.paraphrases import ParaphraseFinder
from bythebook.casework.documents.packs import Document
from bythebook.casework.documents.reading.passages import Anchors, Passage, chunks
from bythebook.casework.documents.reading.statements import Statement, StatementReader
from bythebook.casework.documents.results import Checked, Conflict, Dismissed, Stages, TopicChecked
from bythebook.core import Refused, Text, tr
from bythebook.llm.gateway import Gateway

MAX_DISMISSED = 200


def check(
    documents: Sequence[Document],
    catalogue: Catalogue,
    topics: Sequence[Topic],
    gateway: Gateway | None = None,
    *,
    data_class: str = "internal",
    stop_at_first: bool = False,
) -> Checked:
    """With `stop_at_first`, each topic ends at its first confirmed conflict."""
    if len({document.path for document in documents}) < len(documents):
        raise Refused("Two documents have the same path.")
    pack = _ParsedPack(sorted(documents, key=lambda document: document.path), catalogue)
    finder = ParaphraseFinder(gateway, data_class, catalogue.model_calls)
    asked = {topic.id: topic for topic in topics}
    checks = [_check_topic(pack, topic, finder, stop_at_first) for topic in asked.values()]
    is_of_every_topic = asked.keys() >= {topic.id for topic in catalogue.topics}
    if catalogue.rest and is_of_every_topic:
        checks += _check_rest(pack, catalogue.rest, checks, stop_at_first)
    notes = [tr("There are no two documents to compare.")] if pack.families < 2 else []
    # Text read from a picture is often empty, so a blank document is noted and not refused.
    notes += [tr("{path} has no text, and was not compared.", path=d.path) for d in documents if not d.text.strip()]
    return results.decided(_checked(pack, checks, [*notes, *dict.fromkeys(finder.notes)], is_of_every_topic), {})


class _ParsedPack:
    """What code finds in the documents, once for all topics."""

    def __init__(self, documents: Sequence[Document], catalogue: Catalogue) -> None:
        reader = StatementReader(catalogue)
        read = [own for document in documents if (own := reader.read(document))]
        statements = list(chain.from_iterable(read))
        listings = [listing for own in read for listing in lists.listings(own)]
        clauses = ClauseComparison(statements, reader.contrasts)
        anchors = Anchors(catalogue.topics, "\n".join(own[0].source.text for own in read))
        self.families = len({own[0].family for own in read})
        self.facts = [StatedValues(topic.id, one, statements) for topic in catalogue.topics for one in topic.attributes]
        self.passages = {one: anchors.named(one.text) for own in read for one in chunks(own, catalogue.chunk_tokens)}
        stated = (one for facts in self.facts for one in facts.candidates())
        self.candidates = _merged(chain(stated, clauses.candidates(), lists.candidates(listings)))
        self.coverage = Coverage(read, anchors, self.facts, self.candidates)
        self._owners = cache(anchors.owners)
        with_text = {own[0].document.path for own in read}
        self.unread = [one for one in documents if one.has_pictures or one.path not in with_text]

    def owners(self, candidate: Candidate) -> set[str]:
        return {*filter(None, [candidate.topic]), *self._owners(candidate.left), *self._owners(candidate.right)}

    def relevant(self, topic: Topic) -> list[Passage]:
        """The topic's passages, with those that hold most of its anchors first."""
        counts = {passage: named.count(topic.id) for passage, named in self.passages.items()}
        marked = (one for one in counts if counts[one] or topic.has_type(one.statements[0].document.type))
        return sorted(marked, key=lambda passage: -counts[passage])


@dataclass(frozen=True)
class _TopicCheck:
    id: str
    name: Text
    passages: int
    coverage: TopicCoverage
    detected: Sequence[Candidate]
    owned: Sequence[Candidate]
    """The pairs that belong to the topic, whether review dropped them or not."""

    def summary(self) -> TopicChecked:
        """The summary's verdict is yet to be decided."""
        reviewed, upheld = len(_kept(self.detected)), len(_kept(self.owned))
        stages = Stages(relevant=self.passages, detected=len(self.detected), reviewed=reviewed, arbitrated=upheld)
        compared = self.coverage.compared
        return TopicChecked(id=self.id, name=self.name, verdict="undetermined", compared=compared, stages=stages)


def _kept(candidates: Iterable[Candidate]) -> list[Candidate]:
    return [one for one in candidates if not one.dropped]


def _check_topic(pack: _ParsedPack, topic: Topic, finder: ParaphraseFinder, stop_at_first: bool) -> _TopicCheck:
    passages = pack.relevant(topic)
    marked = {statement for passage in passages for statement in passage.statements}
    by_code = [one for one in pack.candidates if one.statements & marked or topic.id in pack.owners(one)]
    known = {one.statements for one in _kept(by_code)}
    by_model = finder.candidates(topic, passages, [one for one in pack.facts if one.topic == topic.id])
    detected, owned = [], []
    for candidate in chain(by_code, (one for one in by_model if one.statements not in known)):
        detected.append(candidate)
        owners = pack.owners(candidate)
        if topic.id in owners or (candidate.found_by == "model" and not owners):
            owned.append(candidate)
            if stop_at_first and candidate.is_confirmed and not candidate.dropped:
                break
    coverage = pack.coverage.of_topic(topic, marked, quoted(one for one in _kept(owned) if one.is_confirmed))
    return _TopicCheck(topic.id, topic.name, len(passages), coverage, detected, owned)


def _check_rest(pack: _ParsedPack, name: Text, checks: list[_TopicCheck], stop_at_first: bool) -> Iterator[_TopicCheck]:
    """The conflicts of no topic; or the agreement of documents that name none."""
    strays = [one for one in _kept(pack.candidates) if not pack.owners(one)]
    if strays := strays[:1] if stop_at_first else strays:
        yield _TopicCheck(REST, name, 0, TopicCoverage(2 * len(strays), {}), strays, strays)
    elif pack.coverage.agreeing and not any(one.coverage.compared or one.coverage.left for one in checks):
        yield _TopicCheck(REST, name, 0, TopicCoverage(pack.coverage.agreeing, {}), (), ())


def _merged(candidates: Iterable[Candidate]) -> list[Candidate]:
    """One candidate for each pair of places, in the documents' order. A conflict is kept rather than a dismissal."""
    kept: dict[frozenset[Statement], list[Candidate]] = defaultdict(list)
    for one in sorted(candidates, key=lambda one: bool(one.dropped)):
        first, held = min(one.left, one.right, key=lambda excerpt: excerpt.place), kept[one.statements]
        if not any(_overlap(first, excerpt) for other in held for excerpt in (other.left, other.right)):
            held.append(one)
    return sorted(chain.from_iterable(kept.values()), key=lambda one: (one.left.place, one.right.place))


def _overlap(one: Excerpt, other: Excerpt) -> bool:
    return one.statement is other.statement and one.start <= other.end and other.start <= one.end


def _checked(pack: _ParsedPack, checks: list[_TopicCheck], notes: list[Text], is_of_every_topic: bool) -> Checked:
    upheld: dict[str, tuple[Candidate, list[str]]] = {}
    for topic in checks:
        for one in _kept(topic.owned):
            upheld.setdefault(one.id, (one, []))[1].append(topic.id)
    dismissed = _dismissed(checks)
    listed = max(MAX_DISMISSED, sum(one.stage == "arbitrate" or one.leaves_doubt for one in dismissed))
    if (more := len(dismissed) - listed) > 0:
        notes.append(tr("{more} more dismissed pairs are not listed.", more=more))
    coverages = {topic.id: topic.coverage for topic in checks}
    return Checked(
        verdict="undetermined",
        topics=tuple(topic.summary() for topic in checks),
        conflicts=tuple(_conflict(one, own) for one, own in upheld.values()),
        dismissed=tuple(dismissed[:listed]),
        notes=tuple(notes),
        elsewhere=tuple(one for one in _elsewhere(pack, checks) if one.id not in upheld),
        uncompared=(*(unread(one, list(coverages)) for one in pack.unread), *pack.coverage.uncompared(coverages)),
        is_of_every_topic=is_of_every_topic,
    )


def _conflict(one: Candidate, topics: Iterable[str]) -> Conflict:
    own = tuple(sorted(dict.fromkeys(topics), key=lambda topic: topic != one.topic))
    return Conflict(**_pair(one, own), is_confirmed=one.is_confirmed)


def _elsewhere(pack: _ParsedPack, checks: list[_TopicCheck]) -> Iterable[Conflict]:
    """Each conflict, anywhere in the pack, that no topic which was checked owns."""
    checked, found = {topic.id for topic in checks}, {}
    for one in _kept(chain(pack.candidates, *(topic.detected for topic in checks))):
        if checked.isdisjoint(owners := pack.owners(one) or {REST}):
            found[one.id] = _conflict(one, sorted(owners))
    return found.values()


def _dismissed(checks: list[_TopicCheck]) -> list[Dismissed]:
    """Each dismissed pair once, with its topics: first those of other topics, then those that leave a doubt."""
    owned: dict[Candidate, list[str]] = defaultdict(list)
    for topic in checks:
        for one in topic.owned:
            owned[one].append(topic.id)
    strays = {one: [topic.id] for topic in reversed(checks) for one in _kept(topic.detected) if one not in owned}
    why = tr("The conflict does not belong to a topic that was checked.")
    arbitrated = [Dismissed(**_pair(one, topics), stage="arbitrate", why=why) for one, topics in strays.items()]
    reviewed = [
        Dismissed(**_pair(one, topics), stage="review", why=one.dropped.value, leaves_doubt=one.dropped.leaves_doubt)
        for one, topics in owned.items()
        if one.dropped
    ]
    return [*arbitrated, *sorted(reviewed, key=lambda one: not one.leaves_doubt)]


def _pair(one: Candidate, topics: Sequence[str]) -> dict[str, Any]:
    sides = {"left": one.left.quote(), "right": one.right.quote(), "topic": topics[0], "topics": topics}
    return {"id": one.id, "kind": one.kind, "reason": one.reason, "found_by": one.found_by, **sides}
