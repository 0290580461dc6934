"""The facts of a report: introduction, who, what, when, where, why, how and summary."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from bythebook.casework.sar.cases import Case, Transaction, Way, sum_of
from bythebook.core.amount import grouped
from bythebook.core.messages import tr
from bythebook.core.record import Text
from bythebook.harness.access import Clearance
from bythebook.llm.briefs import Brief, Drafter, MaskedFigure

MOST_TOLD = 20
"""Transactions that are told one by one. The rest are counted, and stand in the report's table."""
MOST_NAMED = 5
SLOTS = {
    "introduction": tr("Introduction"),
    "who": tr("Who"),
    "what": tr("What"),
    "when": tr("When"),
    "where": tr("Where"),
    "why": tr("Why"),
    "how": tr("How"),
    "summary": tr("Summary"),
}
_KINDS = {"individual": tr("an individual"), "organisation": tr("an organisation")}
_CHANNELS = {
    "cash": tr("cash"),
    "transfer": tr("transfer"),
    "wire": tr("wire"),
    "cheque": tr("cheque"),
    "card": tr("card"),
}
_ABOUT = {
    "id_number": Text(zh="持有人的证件号码为 {value}", en="the holder's identification number is {value}"),
    "occupation": Text(
        zh="持有人登记的职业或行业为 {value}", en="the holder's stated occupation or business is {value}"
    ),
    "address": Text(zh="持有人登记的地址为 {value}", en="the holder's address is {value}"),
    "opened_on": Text(zh="被报告的账户开立于 {value}", en="the reported account was opened on {value}"),
}
_FLOWS = {
    Way.IN: Text(zh="被报告的账户收入 {count} 笔，共 {amount}", en="the reported account received {amount} in {count}"),
    Way.OUT: Text(
        zh="被报告的账户支出 {count} 笔，共 {amount}", en="the reported account paid out {amount} in {count}"
    ),
    Way.ELSEWHERE: Text(
        zh="其他账户之间另有 {count} 笔，共 {amount}", en="other accounts passed on {amount} in {count}"
    ),
}
_PAID = Text(
    zh="{day}，账户 {payer} 以{channel}方式向账户 {payee} 支付 {amount}（{id}）",
    en="on {day}, account {payer} paid {amount} to account {payee} by {channel} ({id})",
)
_DEPOSITED = Text(
    zh="{day}，账户 {payee} 以{channel}方式存入 {amount}（{id}）",
    en="on {day}, {amount} was deposited into account {payee} by {channel} ({id})",
)
_WITHDRAWN = Text(
    zh="{day}，账户 {payer} 以{channel}方式取出 {amount}（{id}）",
    en="on {day}, {amount} was withdrawn from account {payer} by {channel} ({id})",
)


def brief_of(case: Case, model: Clearance) -> Brief:
    writer = _Writer(case, Drafter(case.language, model))
    for slot, title in SLOTS.items():
        writer.draft.section(slot, title)
        getattr(writer, slot)()
    return writer.draft.brief


def term_text(value: str) -> str:
    return grouped(Decimal(value)) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value) else value


class _Writer:
    """A method for each slot. No clause points to another, since a model may put any two side by side."""

    def __init__(self, case: Case, draft: Drafter) -> None:
        self.draft = draft
        self._case, self._language = case, case.language
        self._first, self._last = case.transactions[0].posted_on, case.transactions[-1].posted_on

    def introduction(self) -> None:
        case = self._case
        words = Text(
            zh="{bank}报告账户 {account} 的可疑交易，其特征为{names}",
            en="this report by {bank} concerns account {account}, which shows {names}",
        )
        self.draft.fact(
            words, bank=self._language.of(case.entity.name), account=case.holder.account_id, names=self._names
        )

    def who(self) -> None:
        holder, others = self._case.holder, self._case.others
        words = Text(zh="被报告账户的持有人为{kind}“{name}”", en="the reported account is held by “{name}”, {kind}")
        self.draft.fact(
            words, name=holder.name, kind=self._language.of(_KINDS.get(holder.kind, Text.same(holder.kind)))
        )
        for field, about in _ABOUT.items():
            if value := getattr(holder, field):
                self.draft.fact(about, value=str(value))
        if others:
            some = Text(
                zh="涉及的其他账户有 {count} 个，包括 {ids}", en="the {count} other accounts involved include {ids}"
            )
            every = Text(zh="涉及的其他账户为 {ids}", en="the other side of the activity is {ids}")
            ids, count = self._language.listed(others[:MOST_NAMED]), MaskedFigure(f"{len(others):,}")
            self.draft.fact(some if others[MOST_NAMED:] else every, ids=ids, count=count)

    def what(self) -> None:
        for currency in self._case.currencies:
            for way, words in _FLOWS.items():
                if own := self._case.going(way, currency):
                    self.draft.fact(words, _ids(own), count=self._count(own), amount=self._money(sum_of(own), currency))

    def when(self) -> None:
        told, rest = self._case.transactions[:MOST_TOLD], self._case.transactions[MOST_TOLD:]
        for one in told:
            self.draft.fact(
                _PAID if one.payer and one.payee else _DEPOSITED if one.payee else _WITHDRAWN,
                [one.transaction_id],
                one.posted_on,
                day=self._day(one.posted_on),
                payer=one.payer or "",
                payee=one.payee or "",
                amount=self._money(one.amount, one.currency),
                channel=self._channel(one.channel),
                id=one.transaction_id,
            )
        if rest:
            words = Text(
                zh="其余 {count} 笔持续至 {day}，明细随本报告留存",
                en="the remaining {count}, up to {day}, can be found in the table kept with this report",
            )
            self.draft.fact(words, _ids(rest), rest[0].posted_on, count=self._count(rest), day=self._day(self._last))

    def where(self) -> None:
        transactions = self._case.transactions
        for channel in dict.fromkeys(one.channel for one in transactions):
            own = [one for one in transactions if one.channel == channel]
            words = Text(zh="以{channel}方式办理的有 {count} 笔", en="the channel was {channel} for {count}")
            self.draft.fact(words, _ids(own), count=self._count(own), channel=self._channel(channel))
        places = list(dict.fromkeys(one.place for one in transactions if one.place))
        known = Text(zh="记录的地点包括 {places}", en="the places on record include {places}")
        unknown = tr("no place is on record")
        self.draft.fact(known if places else unknown, places=self._language.listed(places[:MOST_NAMED]))

    def why(self) -> None:
        for match in self._case.matches.values():
            words = Text(
                zh="规则 {skill} 命中 {count} 笔（{citation}）", en="the rule {skill} is met by {count} ({citation})"
            )
            citation, count = MaskedFigure(self._language.of(match.typology.citation)), self._count(match.transactions)
            self.draft.fact(words, match.transactions, skill=MaskedFigure(match.skill), count=count, citation=citation)
            for row in match.terms:
                values = {name: MaskedFigure(term_text(value)) for name, value in row.items()}
                values |= {"channel": self._channel(row["channel"])} if "channel" in row else {}
                sought = match.typology.why
                words = tr("the rule {skill} looks for {sought}", skill=match.skill, sought=sought)
                self.draft.fact(words, match.transactions, None, **values)

    def how(self) -> None:
        for match in self._case.matches.values():
            self.draft.fact(match.typology.how, match.transactions)

    def summary(self) -> None:
        case = self._case
        days = {"first": self._day(self._first), "last": self._day(self._last), "count": self._count(case.transactions)}
        words = Text(
            zh="证据为 {first} 至 {last} 的 {count} 笔交易", en="the evidence is {count} from {first} to {last}"
        )
        self.draft.fact(words, _ids(case.transactions), None, **days)
        words = Text(
            zh="涉及金额按收入与支出中较大者计，为 {amount}",
            en="the amount involved, taken as the larger of what came in and what went out, is {amount}",
        )
        for currency in case.currencies:
            self.draft.fact(words, amount=self._money(case.involved(currency), currency))

    @property
    def _names(self) -> MaskedFigure:
        return MaskedFigure(
            self._language.listed(self._language.of(m.typology.name) for m in self._case.matches.values())
        )

    def _count(self, things: Sequence[object]) -> MaskedFigure:
        noun = self._language.of(Text(zh="", en=" transaction" + "s" * (len(things) != 1)))
        return MaskedFigure(f"{len(things):,}{noun}")

    def _money(self, amount: Decimal, currency: str) -> MaskedFigure:
        return MaskedFigure(
            f"{grouped(amount)} {currency}", [self._case.classes[name] for name in ("amount", "currency")]
        )

    def _day(self, day: object) -> MaskedFigure:
        return MaskedFigure(str(day), [self._case.classes["posted_on"]])

    def _channel(self, code: str) -> MaskedFigure:
        return MaskedFigure(self._language.of(_CHANNELS.get(code, Text.same(code))), [self._case.classes["channel"]])


def _ids(transactions: Iterable[Transaction]) -> list[str]:
    return [one.transaction_id for one in transactions]
