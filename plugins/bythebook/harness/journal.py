"""The append-only record of a run. Each entry holds the hash of the one before it."""

import re
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import ValidationError

from bythebook.core import Refused, Stored, Text, canonical, folded, sentences, sha256, tr, tr_as
from bythebook.harness.entry import Entry, Event
from bythebook.harness.events import ActRefused, Opened
from bythebook.store import schema
from bythebook.store.store import Store

MAX_TEXT = 4000

S = TypeVar("S", bound=Stored)
E = TypeVar("E", bound=Event)

_START = "0" * 64
_NOT_ASIDE = schema.runs.c.number > 0
_HEAD = sa.select(schema.runs.c.head).filter_by(number=sa.bindparam("number"))
_LINES = sa.select(schema.journal.c.entry).filter_by(run=sa.bindparam("number")).order_by(schema.journal.c.position)


@dataclass(frozen=True)
class JournalKind:
    name: str
    """The name that the store keeps with each journal."""
    letter: str = "r"
    """The letter that begins each id."""
    listed_by: str | None = None
    """The command that lists them."""
    is_aside: bool = False
    """Whether their numbers count down from zero, so that they leave no gaps among the runs."""
    noun: str | None = None
    """What a command's JSON calls one, if not by `name`."""


MODEL_TASK = JournalKind("model task", "m", "model", is_aside=True)


@dataclass(frozen=True)
class Journal:
    store: Store
    kind: JournalKind
    number: int

    @classmethod
    def open(
        cls, store: Store, kind: JournalKind, subject: str, maker: str, request: Stored, steps: Sequence[str] = ()
    ) -> "Journal":
        record = store.files.put_record(request)
        with store.transaction() as connection:
            journal = cls(store, kind, _next_number(connection, kind))
            connection.execute(
                schema.runs.insert().values(number=journal.number, kind=kind.name, subject=subject, head=_START)
            )
            journal.append(maker, Opened(subject=subject, request=record, uuid=str(uuid.uuid4()), steps=tuple(steps)))
        return journal

    @classmethod
    def only(cls, store: Store, kind: JournalKind, subject: str, maker: str, request: Stored) -> "Journal":
        """The subject's one journal, which is opened if there is none."""
        with store.transaction():
            return next(iter(cls.all(store, kind, subject)), None) or cls.open(store, kind, subject, maker, request)

    @classmethod
    def find(cls, store: Store, kind: JournalKind, id_: str) -> "Journal":
        if id_.startswith(kind.letter) and (found := cls._select(store, kind, _numbered(id_))):
            return found[0]
        hint = tr("`bythebook {command}` lists them.", command=kind.listed_by) if kind.listed_by else None
        noun = Text(zh=tr_as("of any kind", "record").zh, en=kind.noun or kind.name)
        missing = tr("There is no {kind} {id!r}.", kind=noun, id=id_)
        raise Refused(sentences([missing, hint]) if hint else missing)

    @classmethod
    def stored_as(cls, store: Store, id_: str) -> "Journal | None":
        """The journal of any kind whose opening bears that id. Of its kind, only the name and the letter are known."""
        with store.reading() as connection:
            rows: Sequence[Any] = connection.execute(schema.runs.select().where(_numbered(id_))).all()
        journals = (cls(store, JournalKind(row.kind, id_[0]), row.number) for row in rows)
        return next((one for one in journals if f'"run":"{one.run}"' in "".join(one.lines()[:1])), None)

    @classmethod
    def all(cls, store: Store, kind: JournalKind, subject: str | None = None) -> list["Journal"]:
        return cls._select(store, kind, sa.true() if subject is None else schema.runs.c.subject == subject)

    @classmethod
    def beginning(cls, store: Store, kind: JournalKind, subject: str) -> list["Journal"]:
        return cls._select(store, kind, schema.runs.c.subject.startswith(subject, autoescape=True))

    @classmethod
    def by_subject(cls, store: Store, kind: JournalKind, beginning: str = "") -> dict[str, list["Journal"]]:
        """The journals of each subject that begins so, oldest first."""
        runs, found = schema.runs.c, dict[str, list[Journal]]()
        query = sa.select(runs.subject, runs.number).filter_by(kind=kind.name).order_by(sa.func.abs(runs.number))
        with store.reading() as connection:
            rows: Sequence[Any] = connection.execute(query).all()
        for subject, number in rows:
            if subject.startswith(beginning):
                found.setdefault(subject, []).append(cls(store, kind, number))
        return found

    @classmethod
    def _select(cls, store: Store, kind: JournalKind, which: sa.ColumnElement[bool]) -> list["Journal"]:
        runs = schema.runs.c
        with store.reading() as connection:
            numbers: Iterable[int] = connection.scalars(
                sa.select(runs.number).where(runs.kind == kind.name, which).order_by(sa.func.abs(runs.number))
            )
            return [cls(store, kind, number) for number in numbers]

    @property
    def run(self) -> str:
        return f"{self.kind.letter}-{abs(self.number):04}"

    @property
    def opening(self) -> Opened:
        return Opened.read(self.entries()[0])

    def request(self, kind: type[S]) -> S:
        """The record that the journal was opened with."""
        return self.store.files.record(self.opening.request, kind)

    def entries(self) -> Sequence[Entry]:
        return self._whole_chain().entries

    def events(self, kind: type[E]) -> list[E]:
        """The events of one kind, oldest first."""
        chain = self._whole_chain()
        if kind not in chain.events:
            chain.events[kind] = [kind.read(entry) for entry in chain.entries if entry.act == kind.act]
        return list(chain.events[kind])

    def first(self, kind: type[E]) -> E | None:
        return next(iter(self.events(kind)), None)

    def has(self, *kinds: type[Event]) -> bool:
        """Whether the journal holds an event of any of those kinds."""
        acts = {kind.act for kind in kinds}
        return any(entry.act in acts for entry in self.entries())

    def head(self) -> str:
        return self._chain().head

    def lines(self) -> list[str]:
        """The entries as they were hashed."""
        with self.store.reading() as connection:
            return list(connection.scalars(_LINES, {"number": self.number}))

    def restore(self, subject: str, lines: Sequence[str]) -> None:
        """Puts a journal from another store into this one, word for word."""
        head = sha256(lines[-1].encode())
        with self.store.transaction() as connection:
            connection.execute(
                schema.runs.insert().values(number=self.number, kind=self.kind.name, subject=subject, head=head)
            )
            rows = [{"run": self.number, "position": at, "entry": line} for at, line in enumerate(lines)]
            connection.execute(schema.journal.insert(), rows)

    def append(self, actor: str, event: E) -> E:
        with self.store.transaction() as connection:
            chain = self._chain()
            entry = Entry(run=self.run, previous=chain.head, at=datetime.now(UTC), actor=actor, **event.columns())
            if witness := self.store.witnesses.get(folded(actor)):
                entry = entry.model_copy(update={"proof": witness(entry.attested)})
            body = canonical(entry.model_dump(mode="json"))
            connection.execute(
                schema.journal.insert().values(run=self.number, position=len(chain.entries), entry=body.decode())
            )
            connection.execute(
                schema.runs.update().where(schema.runs.c.number == self.number).values(head=sha256(body))
            )
        return event.read(entry)

    def _chain(self) -> "_Chain":
        """Verified whenever it is read from the store, so that nothing is ever decided on a broken chain."""
        seen = _seen.get()
        if seen is None or self.store.is_in_transaction:
            (seen or {}).pop(self, None)
            return self._stored_chain()
        if self not in seen:
            seen[self] = self._stored_chain()
        return seen[self]

    def _stored_chain(self) -> "_Chain":
        own = {"number": self.number}
        with self.store.reading() as connection:
            lines, head = tuple[str, ...](connection.scalars(_LINES, own)), connection.scalar(_HEAD, own)
        return _verified(self.run, lines, head)

    def _whole_chain(self) -> "_Chain":
        chain = self._chain()
        if not chain.entries:
            raise _broken(self.run, 1)
        return chain


@dataclass(frozen=True)
class _Chain:
    entries: Sequence[Entry]
    head: str
    events: dict[type[Event], list[Any]] = field(default_factory=dict)
    """The entries that have been read as events so far."""


_seen: ContextVar[dict[Journal, _Chain] | None] = ContextVar("journals", default=None)


@contextmanager
def one_reading() -> Iterator[None]:
    """Within it, a journal is read once. A transaction still reads afresh, so no entry is added on an old reading."""
    seen = _seen.get()
    # An outer reading shares the one mapping, so that it learns of what is appended here.
    token = _seen.set(seen := {} if seen is None else seen)
    seen.clear()
    try:
        yield
    finally:
        _seen.reset(token)


@lru_cache(maxsize=128)
def _verified(run: str, lines: tuple[str, ...], head: str | None) -> _Chain:
    """The lines are read from the store every time. Only the parsing and hashing of the very same lines is saved."""
    entries: list[Entry] = []
    previous = _START
    for line in lines:
        try:
            entry = Entry.model_validate_json(line)
        except ValidationError:
            raise _broken(run, len(entries) + 1) from None
        if entry.previous != previous or entry.run != run:
            raise _broken(run, len(entries) + 1)
        entries.append(entry)
        previous = sha256(line.encode())
    if previous != head:
        raise _broken(run, len(entries))
    return _Chain(tuple(entries), previous)


def heads_digest(store: Store, which: sa.ColumnElement[bool] = _NOT_ASIDE) -> str:
    """A hash that changes whenever one of those journals is opened or added to."""
    with store.reading() as connection:
        heads: Iterable[str] = connection.scalars(
            sa.select(schema.runs.c.head).where(which).order_by(schema.runs.c.number)
        )
        return sha256("".join(heads).encode())


def _broken(run: str, at: int) -> Refused:
    return Refused(
        "The journal of {run} has been changed: its hash chain breaks at entry {position}.", run=run, position=at
    )


def _numbered(id_: str) -> sa.ColumnElement[bool]:
    match = re.fullmatch(r"[a-z]-([0-9]{1,9})", id_)
    return sa.func.abs(schema.runs.c.number) == int(match[1]) if match else sa.false()


def _next_number(connection: sa.Connection, kind: JournalKind) -> int:
    numbers = schema.runs.c.number
    if kind.is_aside:
        return (connection.scalar(sa.select(sa.func.min(numbers)).where(numbers < 0)) or 0) - 1
    return (connection.scalar(sa.select(sa.func.max(numbers)).where(numbers > 0)) or 0) + 1


@contextmanager
def attempt(journal: Journal, actor: str, what: str) -> Iterator[None]:
    """A person's act, in one transaction. A refusal is part of the record too."""
    journal.entries()
    try:
        with journal.store.transaction():
            yield
    except Refused as refusal:
        journal.append(actor, ActRefused(attempted=what, reason=str(refusal)))
        raise


def words(text: str, what: str = "", *, required: bool = True) -> str:
    """Trims what a person writes on the record."""
    if required and not text.strip():
        raise Refused("The reason or comment is empty, and this act needs one.")
    if len(text.strip()) > MAX_TEXT:
        raise Refused("A reason or a comment has at most {limit:,} characters.", limit=MAX_TEXT)
    return text.strip()
