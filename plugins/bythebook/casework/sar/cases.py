"""All that one report rests on: an account, its holder, the rules that it met, and their evidence."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import Field, StringConstraints

from bythebook.casework.sar.rules import HOLDERS, TRANSACTIONS, Typology, terms_of, typology_of
from bythebook.casework.sar.screening import Screening
from bythebook.core import Exact, Period, Record, Refused, Sha256, Stored, Words, total
from bythebook.engine.engine import Engine, identifier
from bythebook.harness.skills.skill import Skill
from bythebook.llm.briefs import Language
from bythebook.rulebook import documents
from bythebook.rulebook.entities import Entity

FILER = "rulebook/fincen.yaml"
REGULATORS = {"federal_reserve": 1, "fdic": 2, "ncua": 3, "occ": 4}
R = TypeVar("R", bound=Record)


class Filer(Record):
    name: Words
    ein: Annotated[str, StringConstraints(pattern=r"^[0-9]{9}$")]
    transmitter_control_code: Annotated[str, StringConstraints(pattern=r"^[A-Z0-9]{8}$")]
    regulator: Literal["federal_reserve", "fdic", "ncua", "occ"]
    address: Words
    city: Words
    state: Annotated[str, StringConstraints(pattern=r"^[A-Z]{2}$")]
    postal_code: Annotated[str, StringConstraints(pattern=r"^[0-9]{5}([0-9]{4})?$")]
    contact_office: Words
    phone: Annotated[str, StringConstraints(pattern=r"^[0-9]{10,16}$")]

    @classmethod
    def load(cls, root: Path) -> "Filer | None":
        return documents.load(root, FILER, cls) if (root / FILER).exists() else None


class Direction(StrEnum):
    """Where a transaction's money goes, as the reported account sees it."""

    IN = "in"
    OUT = "out"
    ELSEWHERE = "elsewhere"


class Transaction(Record):
    transaction_id: str
    posted_on: date
    payer: str | None
    payee: str | None
    """A cash transaction lacks either the payer or the payee."""
    amount: Exact
    currency: str
    channel: str
    place: str | None
    memo: str | None

    def direction(self, account: str) -> Direction:
        if self.payee == account:
            return Direction.IN
        return Direction.OUT if self.payer == account else Direction.ELSEWHERE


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
    """The rows of the rule's thresholds that the evidence falls under."""
    transactions: tuple[str, ...]


class Case(Stored):
    entity: Entity
    period: Period
    is_test: bool
    language: Language
    holder: Holder
    matches: dict[str, Match] = Field(min_length=1)
    """The rules that the account met, by name."""
    transactions: tuple[Transaction, ...] = Field(min_length=1)
    """The evidence, by day and then by id."""
    classes: dict[str, str]
    """The data class of each column of the transactions."""
    delivered: dict[str, Sha256]
    filer: Filer | None

    @property
    def currencies(self) -> list[str]:
        return sorted({transaction.currency for transaction in self.transactions})

    @property
    def other_accounts(self) -> list[str]:
        """The accounts on the other side of the evidence, in the order that they first appear."""
        accounts = dict.fromkeys(account for row in self.transactions for account in (row.payer, row.payee))
        return [account for account in accounts if account and account != self.holder.account_id]

    def is_as(self, other: "Case") -> bool:
        """Whether the two are one case, whichever files they came from and whatever the filer's details were."""
        return self.model_copy(update={"delivered": other.delivered, "filer": other.filer}) == other

    def has_facts_of(self, other: "Case") -> bool:
        """Whether one holder met the same rules with the same transactions, under whichever version of the rules."""
        facts = [(one.holder, one.transactions, one.matches.keys(), one.is_test) for one in (self, other)]
        return facts[0] == facts[1]

    def flow(self, direction: Direction, currency: str) -> list[Transaction]:
        account = self.holder.account_id
        return [row for row in self.transactions if row.currency == currency and row.direction(account) is direction]

    def involved(self, currency: str) -> Decimal:
        """The larger of what came in and what went out, so that money which passes through counts once."""
        return max(sum_of(self.flow(direction, currency)) for direction in (Direction.IN, Direction.OUT))


def sum_of(transactions: Iterable[Transaction]) -> Decimal:
    return total([Decimal("0.00"), *(transaction.amount for transaction in transactions)])


def cases_of(screening: Screening, language: Language, accounts: Sequence[str] = ()) -> Iterator[Case]:
    """A case for each of those accounts or, with none given, for each account that met a rule."""
    hits = [hit for hit in screening.hits if not accounts or hit.account in accounts]
    if unknown := sorted(set(accounts) - {hit.account for hit in hits}):
        raise Refused("{screening} found nothing in the account {unknown}.", screening=screening.id, unknown=unknown[0])
    transactions = _rows(screening, TRANSACTIONS, Transaction, {id_ for hit in hits for id_ in hit.transactions})
    holders = _rows(screening, HOLDERS, Holder, {hit.account for hit in hits})
    plan, snapshot, filer = screening.plan, screening.snapshot, Filer.load(screening.project.root)
    for account, account_hits in groupby(hits, lambda hit: hit.account):
        by_rule = {hit.rule: [transactions[id_] for id_ in hit.transactions] for hit in account_hits}
        evidence = set[Transaction]().union(*by_rule.values())
        yield Case(
            entity=plan.entity,
            period=screening.request.period,
            is_test=plan.is_test,
            language=language,
            holder=holders[account],
            matches={rule: _match(screening.rules[rule], rows) for rule, rows in by_rule.items()},
            transactions=tuple(sorted(evidence, key=lambda t: (t.posted_on, len(t.transaction_id), t.transaction_id))),
            classes={name: spec.data_class for name, spec in snapshot.tables[TRANSACTIONS].contract.columns.items()},
            delivered={name: table.delivered for name, table in snapshot.delivered.items()},
            filer=filer,
        )


def _match(skill: Skill, evidence: Sequence[Transaction]) -> Match:
    def applies(terms: dict[str, str]) -> bool:
        return any(t.currency == terms["currency"] and terms.get("channel", t.channel) == t.channel for t in evidence)

    return Match(
        skill=skill.ref,
        hash=skill.hash,
        typology=typology_of(skill),
        terms=tuple(filter(applies, terms_of(skill))),
        transactions=tuple(transaction.transaction_id for transaction in evidence),
    )


def _rows(screening: Screening, name: str, kind: type[R], wanted: set[str]) -> dict[str, R]:
    """The wanted rows of a table, by the record's first field. A field that the table lacks is blank."""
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
