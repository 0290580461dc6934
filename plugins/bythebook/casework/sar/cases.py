"""All that one report rests on: an account, its holder, the rules that it met, and their evidence."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from enum import StrEnum
from itertools import groupby
from typing import TypeVar

from pydantic import Field

from bythebook.casework.sar.filer import Filer
from bythebook.casework.sar.rules import HOLDERS, TRANSACTIONS, Typology, terms_of, typology_of
from bythebook.casework.sar.screening import Screening
from bythebook.core.amount import Exact, total
from bythebook.core.errors import Refused
from bythebook.core.period import Period
from bythebook.core.record import Record, Sha256, Stored
from bythebook.engine.engine import Engine, identifier
from bythebook.llm.briefs import Language
from bythebook.rulebook import documents
from bythebook.rulebook.entities import Entity

R = TypeVar("R", bound=Record)


class Way(StrEnum):
    IN = "in"
    OUT = "out"
    ELSEWHERE = "elsewhere"


class Transaction(Record):
    transaction_id: str
    posted_on: date
    payer: str | None
    payee: str | None
    """One of the two is absent from cash."""
    amount: Exact
    currency: str
    channel: str
    place: str | None
    memo: str | None

    def way(self, account: str) -> Way:
        return Way.IN if self.payee == account else Way.OUT if self.payer == account else Way.ELSEWHERE


class Holder(Record):
    account_id: str
    name: str
    kind: str
    last_name: str | None
    first_name: str | None
    id_number: str | None
    born_on: date | None
    occupation: str | None
    address: str | None
    city: str | None
    state: str | None
    postal_code: str | None
    country: str | None
    opened_on: date | None


class Match(Record):
    skill: str
    hash: Sha256
    typology: Typology
    terms: tuple[dict[str, str], ...]
    """The rows of its thresholds that the evidence falls under."""
    transactions: tuple[str, ...]


class Case(Stored):
    entity: Entity
    period: Period
    is_test: bool
    language: Language
    holder: Holder
    matches: dict[str, Match] = Field(min_length=1)
    """By rule."""
    transactions: tuple[Transaction, ...] = Field(min_length=1)
    """By day, and within a day by id."""
    classes: dict[str, str]
    """Of the transactions' columns."""
    delivered: dict[str, Sha256]
    filer: Filer | None

    @property
    def currencies(self) -> list[str]:
        return sorted({one.currency for one in self.transactions})

    @property
    def others(self) -> list[str]:
        """The other accounts, as they first appear."""
        accounts = dict.fromkeys(account for one in self.transactions for account in (one.payer, one.payee))
        return [account for account in accounts if account and account != self.holder.account_id]

    def going(self, way: Way, currency: str) -> list[Transaction]:
        return [t for t in self.transactions if t.currency == currency and t.way(self.holder.account_id) is way]

    def involved(self, currency: str) -> Decimal:
        """Money that passes through is counted once."""
        return max(sum_of(self.going(way, currency)) for way in (Way.IN, Way.OUT))


def sum_of(transactions: Iterable[Transaction]) -> Decimal:
    return total([Decimal("0.00"), *(one.amount for one in transactions)])


def cases_of(screening: Screening, language: Language, accounts: Sequence[str] = ()) -> Iterator[Case]:
    """Of those accounts, or of all that met a rule."""
    hits = [hit for hit in screening.hits if not accounts or hit.account in accounts]
    if unknown := sorted(set(accounts) - {hit.account for hit in hits}):
        raise Refused("{screening} found nothing in the account {unknown}.", screening=screening.id, unknown=unknown[0])
    transactions = _rows(screening, TRANSACTIONS, Transaction, {id_ for hit in hits for id_ in hit.transactions})
    holders, tables = _rows(screening, HOLDERS, Holder, {hit.account for hit in hits}), screening.snapshot.tables
    shared = {
        "entity": screening.plan.entity,
        "period": screening.request.period,
        "is_test": screening.plan.is_test,
        "language": language,
        "classes": {name: column.data_class for name, column in tables[TRANSACTIONS].contract.columns.items()},
        "delivered": {name: table.delivered for name, table in screening.snapshot.delivered.items()},
        "filer": Filer.load(screening.project.root),
    }
    for account, own in groupby(hits, lambda hit: hit.account):
        matches = {
            hit.rule: _match(screening, hit.rule, [transactions[id_] for id_ in hit.transactions]) for hit in own
        }
        evidence = {transactions[id_] for match in matches.values() for id_ in match.transactions}
        in_order = sorted(evidence, key=lambda one: (one.posted_on, len(one.transaction_id), one.transaction_id))
        yield Case.model_validate(shared | {"holder": holders[account], "matches": matches, "transactions": in_order})


def _match(screening: Screening, rule: str, evidence: Sequence[Transaction]) -> Match:
    skill, kinds = screening.rules[rule], {(one.currency, one.channel) for one in evidence}
    terms = (row for row in terms_of(skill) if any((row["currency"], row.get("channel", k[1])) == k for k in kinds))
    ids = tuple(one.transaction_id for one in evidence)
    return Match(skill=skill.ref, hash=skill.hash, typology=typology_of(skill), terms=tuple(terms), transactions=ids)


def _rows(screening: Screening, name: str, kind: type[R], wanted: set[str]) -> dict[str, R]:
    """By the first field, which is the key. A field that the table lacks is blank."""
    table, key = screening.snapshot.tables[name], next(iter(kind.model_fields))
    columns = [column for column in kind.model_fields if column in table.contract.columns]
    with screening.files.scratch() as scratch:
        engine = Engine(scratch, screening.request.period, {name: table.source(screening.files, columns)})
        engine.load_text("wanted", {key: sorted(wanted)})
        rows = engine.rows(f"select {', '.join(map(identifier, columns))} from {name} semi join wanted using ({key})")
    blank = dict.fromkeys(kind.model_fields)
    found = {row[0]: documents.validated(blank | dict(zip(columns, row, strict=True)), kind, name) for row in rows}
    if missing := sorted(wanted - found.keys()):
        raise Refused("A rule names {missing}, which is not among the {name}.", missing=missing[0], name=name)
    return found
