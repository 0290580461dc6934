"""The four stages: mark what is relevant, detect, review, arbitrate."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from bythebook.casework.documents import verdicts
from bythebook.casework.documents.catalogue import REST, Catalogue, Topic
from bythebook.casework.documents.coverage.accounting import Account, Coverage, quoted, unread
from bythebook.casework.documents.detection import lists
from bythebook.casework.documents.detection.attributes import StatedValues
from bythebook.casework.documents.detection.candidates import Candidate, Site
from bythebook.casework.documents.detection.clauses import Clauses
from bythebook.casework.documents.detection.paraphrases import Consultant
from bythebook.casework.documents.packs import Document
from bythebook.casework.documents.reading.passages import Anchors, Passage, chunks
from bythebook.casework.documents.reading.statements import Statement, StatementReader
from bythebook.casework.documents.results import Checked, Conflict, Dismissed, Quote, Stages, TopicChecked, Verdict
from bythebook.core.errors import Refused
from bythebook.core.messages import tr
from bythebook.core.record import Text
from bythebook.llm.gateway import Gateway

__all__ = ["Checked", "Conflict", "Dismissed", "Quote", "TopicChecked", "Verdict", "check"]

MAX_DISMISSED = 200
_ELSEWHERE = tr("The conflict does not belong to a topic that was checked.")
_ALONE = tr("There are no two documents to compare.")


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
    pack = _Pack(sorted(documents, key=lambda document: document.path), catalogue)
    consultant = Consultant(gateway, data_class, catalogue.model_calls)
    asked = {topic.id: topic for topic in topics}
    hearings = [_hear(pack, topic, consultant, stop_at_first) for topic in asked.values()]
    is_of_every_topic = asked.keys() >= {topic.id for topic in catalogue.topics}
    if catalogue.rest and is_of_every_topic:
        hearings += _hear_rest(pack, catalogue.rest, hearings, stop_at_first)
    blank = [_blank(document) for document in documents if not document.text.strip()]
    notes = [*([_ALONE] if pack.families < 2 else []), *blank, *consultant.notes]
    return verdicts.decided(_checked(pack, hearings, notes, is_of_every_topic), {})


def _blank(document: Document) -> Text:
    """Text read from a picture is often empty, so this refuses nothing."""
    return tr("{path} has no text, and was not compared.", path=document.path)


class _Pack:
    """What code finds in the documents, once for all topics."""

    def __init__(self, documents: Sequence[Document], catalogue: Catalogue) -> None:
        reader = StatementReader(catalogue)
        read = [own for document in documents if (own := reader.read(document))]
        statements = list(chain.from_iterable(read))
        listings = [listing for own in read for listing in lists.listings(own)]
        clauses = Clauses(statements, reader.contrasts)
        self.families = len({own[0].family for own in read})
        self.facts = [StatedValues(topic.id, one, statements) for topic in catalogue.topics for one in topic.attributes]
        self.anchors = Anchors(catalogue.topics, "\n".join(own[0].source.text for own in read))
        self.passages = {
            passage: self.anchors.named(passage.text) for own in read for passage in chunks(own, catalogue.chunk_tokens)
        }
        stated = (one for facts in self.facts for one in facts.candidates())
        self.candidates = _merged(chain(stated, clauses.candidates(), lists.candidates(listings)))
        self._owners: dict[Site, list[str]] = {}
        self.coverage = Coverage(read, self.anchors, self.facts, self.candidates)
        with_text = {own[0].source.document.path for own in read}
        self.unread = [one for one in documents if one.has_pictures or one.path not in with_text]

    def owners(self, candidate: Candidate) -> set[str]:
        for site in (candidate.left, candidate.right):
            if site not in self._owners:
                self._owners[site] = self.anchors.owners(site)
        return {*filter(None, [candidate.topic]), *self._owners[candidate.left], *self._owners[candidate.right]}

    def relevant(self, topic: Topic) -> list[Passage]:
        """Each once, however many anchors it holds, and those with most first."""
        types = {one.casefold() for one in topic.types}
        marked = (
            passage
            for passage, named in self.passages.items()
            if topic.id in named or passage.statements[0].source.document.type.casefold() in types
        )
        return sorted(marked, key=lambda passage: -self.passages[passage].count(topic.id))


@dataclass(frozen=True)
class _Hearing:
    id: str
    name: Text
    passages: int
    account: Account
    detected: Sequence[Candidate]
    owned: Sequence[Candidate]
    """Those that belong to the topic, whether review dropped them or not."""
    upheld: Sequence[Candidate]

    def summary(self) -> TopicChecked:
        """Its verdict is yet to be decided."""
        reviewed = sum(not one.dropped for one in self.detected)
        stages = Stages(
            relevant=self.passages, detected=len(self.detected), reviewed=reviewed, arbitrated=len(self.upheld)
        )
        return TopicChecked(
            id=self.id, name=self.name, verdict="undetermined", compared=self.account.compared, stages=stages
        )


def _hear(pack: _Pack, topic: Topic, consultant: Consultant, stop_at_first: bool) -> _Hearing:
    passages = pack.relevant(topic)
    marked = {statement for passage in passages for statement in passage.statements}
    by_code = [
        one
        for one in pack.candidates
        if one.left.statement in marked or one.right.statement in marked or topic.id in pack.owners(one)
    ]
    facts = [one for one in pack.facts if one.topic == topic.id]
    detected, owned, upheld = [], [], []
    for candidate in chain(by_code, _new(consultant.candidates(topic, passages, facts), by_code)):
        detected.append(candidate)
        if topic.id in (
            pack.owners(candidate) or {topic.id} if candidate.found_by == "model" else pack.owners(candidate)
        ):
            owned.append(candidate)
            if not candidate.dropped:
                upheld.append(candidate)
                if stop_at_first and candidate.is_confirmed:
                    break
    account = pack.coverage.account(topic, marked, quoted(one for one in upheld if one.is_confirmed))
    return _Hearing(topic.id, topic.name, len(passages), account, detected, owned, upheld)


def _hear_rest(pack: _Pack, name: Text, hearings: Sequence[_Hearing], stop_at_first: bool) -> Iterator[_Hearing]:
    """The conflicts of no topic; or the agreement of documents that name none."""
    strays = [one for one in pack.candidates if not one.dropped and not pack.owners(one)]
    if strays := strays[:1] if stop_at_first else strays:
        yield _Hearing(REST, name, 0, Account(2 * len(strays), {}), strays, strays, strays)
    elif pack.coverage.agreeing and not any(one.account.compared or one.account.left for one in hearings):
        yield _Hearing(REST, name, 0, Account(pack.coverage.agreeing, {}), (), (), ())


def _merged(candidates: Iterable[Candidate]) -> list[Candidate]:
    """One for each pair of places, in the documents' order, and a conflict rather than a dismissal."""
    kept: dict[tuple[Statement, Statement], list[Candidate]] = {}
    for one in sorted(candidates, key=lambda one: bool(one.dropped)):
        pair = sorted((one.left, one.right), key=lambda site: site.place)
        held = kept.setdefault((pair[0].statement, pair[1].statement), [])
        if not any(_overlap(pair[0], site) for other in held for site in (other.left, other.right)):
            held.append(one)
    return sorted(chain.from_iterable(kept.values()), key=lambda one: (one.left.place, one.right.place))


def _overlap(one: Site, other: Site) -> bool:
    return one.statement is other.statement and one.start <= other.end and other.start <= one.end


def _new(proposed: Iterable[Candidate], known: Sequence[Candidate]) -> Iterator[Candidate]:
    seen = {frozenset((one.left.statement, one.right.statement)) for one in known if not one.dropped}
    return (one for one in proposed if frozenset((one.left.statement, one.right.statement)) not in seen)


def _checked(pack: _Pack, hearings: Sequence[_Hearing], notes: list[Text], is_of_every_topic: bool) -> Checked:
    upheld: dict[str, tuple[Candidate, list[str]]] = {}
    for hearing in hearings:
        for one in hearing.upheld:
            upheld.setdefault(one.id, (one, []))[1].append(hearing.id)
    dismissed = _dismissed(hearings)
    listed = max(MAX_DISMISSED, sum(one.stage == "arbitrate" or one.leaves_doubt for one in dismissed))
    if (more := len(dismissed) - listed) > 0:
        notes.append(tr("{more} more dismissed pairs are not listed.", more=more))
    topics = [hearing.id for hearing in hearings]
    left = pack.coverage.uncompared({hearing.id: hearing.account for hearing in hearings})
    return Checked(
        verdict="undetermined",
        topics=tuple(hearing.summary() for hearing in hearings),
        conflicts=tuple(_conflict(one, own) for one, own in upheld.values()),
        dismissed=tuple(dismissed[:listed]),
        notes=tuple(notes),
        elsewhere=tuple(one for one in _elsewhere(pack, hearings) if one.id not in upheld),
        uncompared=(*(unread(document, topics) for document in pack.unread), *left),
        is_of_every_topic=is_of_every_topic,
    )


def _conflict(one: Candidate, topics: Iterable[str]) -> Conflict:
    own = tuple(sorted(dict.fromkeys(topics), key=lambda topic: topic != one.topic))
    return Conflict(**_pair(one, own[0]), topics=own, is_confirmed=one.is_confirmed)


def _elsewhere(pack: _Pack, hearings: Sequence[_Hearing]) -> Iterable[Conflict]:
    """Each conflict, anywhere in the pack, that no topic which was checked owns."""
    heard, found = {hearing.id for hearing in hearings}, {}
    for one in chain(pack.candidates, *(hearing.detected for hearing in hearings)):
        if not one.dropped and heard.isdisjoint(owners := pack.owners(one) or {REST}):
            found[one.id] = _conflict(one, sorted(owners))
    return found.values()


def _dismissed(hearings: Sequence[_Hearing]) -> list[Dismissed]:
    """Each once, with its topics: first those that arbitration dropped, then those that leave a doubt."""
    owned: dict[Candidate, list[str]] = defaultdict(list)
    for hearing in hearings:
        for one in hearing.owned:
            owned[one].append(hearing.id)
    strays = {one: h.id for h in reversed(hearings) for one in h.detected if not one.dropped and one not in owned}
    arbitrated = [
        Dismissed(**_pair(one, topic), stage="arbitrate", why=_ELSEWHERE, topics=(topic,))
        for one, topic in strays.items()
    ]
    reviewed = [
        Dismissed(**_pair(one, own[0]), stage="review", why=why.text, leaves_doubt=why.leaves_doubt, topics=tuple(own))
        for one, own in owned.items()
        if (why := one.dropped)
    ]
    return [*arbitrated, *sorted(reviewed, key=lambda one: not one.leaves_doubt)]


def _pair(one: Candidate, topic: str) -> dict[str, Any]:
    sides = {"left": one.left.quote(), "right": one.right.quote()}
    return {"id": one.id, "topic": topic, "kind": one.kind, "reason": one.reason, "found_by": one.found_by, **sides}
