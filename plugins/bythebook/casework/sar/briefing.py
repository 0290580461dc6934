"""The facts of a report: introduction, who, what, when, where, why, how and summary."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from bythebook.casework.sar.cases import Case, Direction, Transaction, sum_of
from bythebook.core import Text, grouped, tr, tr_as
from bythebook.harness.access import Clearance
from bythebook.llm.briefs import Brief, BriefBuilder, MaskedFigure

MAX_ITEMISED = 20
"""The transactions that the text gives one by one. The rest are counted, and stand in the report's table."""
MAX_NAMED = 5
SLOTS = {
    "introduction": tr_as("report", "Introduction"),
    "who": tr_as("report", "Who"),
    "what": tr_as("report", "What"),
    "when": tr_as("report", "When"),
    "where": tr_as("report", "Where"),
    "why": tr_as("report", "Why"),
    "how": tr_as("report", "How"),
    "summary": tr_as("report", "Summary"),
}
_HOLDER_KINDS = {"individual": tr("an individual"), "organisation": tr("an organisation")}
_CHANNELS = {
    "cash": tr_as("channel", "cash"),
    "transfer": tr_as("channel", "transfer"),
    "wire": tr_as("channel", "wire"),
    "cheque": tr_as("channel", "cheque"),
    "card": tr_as("channel", "card"),
}
_HOLDER_DETAILS = {
    "id_number": tr("the holder's identification number is {value}"),
    "occupation": tr("the holder's stated occupation or business is {value}"),
    "address": tr("the holder's address is {value}"),
    "opened_on": tr("the reported account was opened on {value}"),
}
_FLOWS = {
    Direction.IN: tr("the reported account received {amount} in {count}"),
    Direction.OUT: tr("the reported account paid out {amount} in {count}"),
    Direction.ELSEWHERE: tr("other accounts passed on {amount} in {count}"),
}


def brief_of(case: Case, model: Clearance) -> Brief:
    """The case's facts, each also as a model with that clearance may see it."""
    writer = _BriefWriter(case, BriefBuilder(case.language, model))
    for slot, title in SLOTS.items():
        writer.drafter.section(slot, title)
        getattr(writer, slot)()
    return writer.drafter.brief


def term_text(value: str) -> str:
    """A threshold as the text gives it: a number has its thousands grouped."""
    return grouped(Decimal(value)) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value) else value


class _BriefWriter:
    """Has a method for each slot. No clause points to another, since a model may put any two side by side."""

    def __init__(self, case: Case, drafter: BriefBuilder) -> None:
        self.drafter = drafter
        self._case, self._language, self._fact = case, case.language, drafter.fact

    def introduction(self) -> None:
        case, language = self._case, self._language
        self._fact(
            tr("this report by {bank} concerns account {account}, which shows {names}"),
            bank=language.of(case.entity.name),
            account=case.holder.account_id,
            names=MaskedFigure(language.listed(language.of(match.typology.name) for match in case.matches.values())),
        )

    def who(self) -> None:
        holder, others = self._case.holder, self._case.other_accounts
        kind = self._language.of(_HOLDER_KINDS.get(holder.kind, Text.same(holder.kind)))
        self._fact(tr("the reported account is held by “{name}”, {kind}"), name=holder.name, kind=kind)
        for field, clause in _HOLDER_DETAILS.items():
            if value := getattr(holder, field):
                self._fact(clause, value=str(value))
        ids = self._language.listed(others[:MAX_NAMED])
        if len(others) > MAX_NAMED:
            count = MaskedFigure(f"{len(others):,}")
            self._fact(tr("the {count} other accounts involved include {ids}"), ids=ids, count=count)
        elif others:
            self._fact(tr("the other side of the activity is {ids}"), ids=ids)

    def what(self) -> None:
        for currency in self._case.currencies:
            for direction, clause in _FLOWS.items():
                if flow := self._case.flow(direction, currency):
                    self._fact(clause, _ids(flow), count=self._count(flow), amount=self._money(sum_of(flow), currency))

    def when(self) -> None:
        for transaction in self._case.transactions[:MAX_ITEMISED]:
            self._fact(
                _clause_for(transaction),
                [transaction.transaction_id],
                transaction.posted_on,
                day=self._day(transaction.posted_on),
                payer=transaction.payer or "",
                payee=transaction.payee or "",
                amount=self._money(transaction.amount, transaction.currency),
                channel=self._channel(transaction.channel),
                id=transaction.transaction_id,
            )
        if rest := self._case.transactions[MAX_ITEMISED:]:
            clause = tr("the remaining {count}, up to {day}, can be found in the table kept with this report")
            self._fact(
                clause, _ids(rest), rest[0].posted_on, count=self._count(rest), day=self._day(rest[-1].posted_on)
            )

    def where(self) -> None:
        transactions = self._case.transactions
        for channel in dict.fromkeys(transaction.channel for transaction in transactions):
            by_channel = [transaction for transaction in transactions if transaction.channel == channel]
            clause = tr("the channel was {channel} for {count}")
            self._fact(clause, _ids(by_channel), count=self._count(by_channel), channel=self._channel(channel))
        if places := list(dict.fromkeys(transaction.place for transaction in transactions if transaction.place)):
            self._fact(tr("the places on record include {places}"), places=self._language.listed(places[:MAX_NAMED]))
        else:
            self._fact(tr("no place is on record"))

    def why(self) -> None:
        for match in self._case.matches.values():
            self._fact(
                tr("the rule {skill} is met by {count} ({citation})"),
                match.transactions,
                skill=MaskedFigure(match.skill),
                count=self._count(match.transactions),
                citation=MaskedFigure(self._language.of(match.typology.citation)),
            )
            clause = tr("the rule {skill} looks for {sought}", skill=match.skill, sought=match.typology.why)
            for row in match.terms:
                terms = {name: MaskedFigure(term_text(value)) for name, value in row.items()}
                if "channel" in row:
                    terms["channel"] = self._channel(row["channel"])
                self._fact(clause, match.transactions, None, **terms)

    def how(self) -> None:
        for match in self._case.matches.values():
            self._fact(match.typology.how, match.transactions)

    def summary(self) -> None:
        transactions = self._case.transactions
        self._fact(
            tr("the evidence is {count} from {first} to {last}"),
            _ids(transactions),
            first=self._day(transactions[0].posted_on),
            last=self._day(transactions[-1].posted_on),
            count=self._count(transactions),
        )
        clause = tr("the amount involved, taken as the larger of what came in and what went out, is {amount}")
        for currency in self._case.currencies:
            self._fact(clause, amount=self._money(self._case.involved(currency), currency))

    def _count(self, transactions: Sequence[object]) -> MaskedFigure:
        """English has the noun beside the number. A Chinese clause has its own measure word."""
        if len(transactions) == 1:
            return MaskedFigure(self._language.of(tr_as("report", "1 transaction")))
        return MaskedFigure(self._language.of(tr_as("report", "{count:,} transactions", count=len(transactions))))

    def _money(self, amount: Decimal, currency: str) -> MaskedFigure:
        classes = self._case.classes
        return MaskedFigure(f"{grouped(amount)} {currency}", [classes["amount"], classes["currency"]])

    def _day(self, day: date) -> MaskedFigure:
        return MaskedFigure(str(day), [self._case.classes["posted_on"]])

    def _channel(self, code: str) -> MaskedFigure:
        return MaskedFigure(self._language.of(_CHANNELS.get(code, Text.same(code))), [self._case.classes["channel"]])


def _clause_for(transaction: Transaction) -> Text:
    if transaction.payer and transaction.payee:
        return tr("on {day}, account {payer} paid {amount} to account {payee} by {channel} ({id})")
    if transaction.payee:
        return tr("on {day}, {amount} was deposited into account {payee} by {channel} ({id})")
    return tr("on {day}, {amount} was withdrawn from account {payer} by {channel} ({id})")


def _ids(transactions: Iterable[Transaction]) -> list[str]:
    return [transaction.transaction_id for transaction in transactions]
