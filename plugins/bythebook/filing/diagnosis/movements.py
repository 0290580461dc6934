"""Splits a cell's movement between two periods into parts that add up to it exactly."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from bythebook.core import Text, clauses, grouped, half_up, joined, sentences, tr, tr_as
from bythebook.engine.engine import identifier
from bythebook.filing.diagnosis.records import MAX_LISTED, Slice, slice_text
from bythebook.filing.diagnosis.sides import FEW, Term, money

MOST = Fraction(4, 5)
"""A slice, or a few rows, are named if they hold this much of the movement."""


class MovementKind(StrEnum):
    NEW = "new"
    REPAID = "repaid"
    CHANGED = "changed"
    RECLASSIFIED = "reclassified"
    EXCHANGE_RATE = "exchange_rate"
    ADJUSTED = "adjusted"


PART_NAMES = {
    MovementKind.NEW: tr("new"),
    MovementKind.REPAID: tr("repaid"),
    MovementKind.CHANGED: tr("changed"),
    MovementKind.RECLASSIFIED: tr("reclassified"),
    MovementKind.EXCHANGE_RATE: tr("exchange rate"),
    MovementKind.ADJUSTED: tr("adjusted"),
}


@dataclass(frozen=True)
class MovementSplit:
    parts: dict[MovementKind, Fraction]
    rows: list[dict[str, str]]
    """These rows moved most."""
    count: int
    slices: list[Slice]
    tables: list[str]

    @property
    def culprits(self) -> list[dict[str, str]]:
        """The few rows, if any, that hold most of what the rows moved by."""
        total = sum((by for part, by in self.parts.items() if part is not MovementKind.ADJUSTED), Fraction(0))
        return self.rows[: len(few_holding([(row["key"], Fraction(row["amount"])) for row in self.rows], total))]

    @property
    def summary(self) -> Text:
        amounts = (joined([PART_NAMES[part], grouped(half_up(by, 2))], " ") for part, by in self.parts.items() if by)
        said = [tr_as("the parts of a movement", "{parts}.", parts=clauses(amounts))]
        if most := ", ".join(row["key"] for row in self.culprits) or next(map(slice_text, self.slices), ""):
            said.append(tr("Most of it is {most}.", most=most))
        return sentences(said)


def few_holding(largest: Sequence[tuple[str, Fraction]], total: Fraction) -> list[str]:
    """The keys of the first few rows that hold most of the total. There are none if it takes more."""
    firsts = (largest[:count] for count in range(1, FEW + 1) if total)
    return next(([key for key, _ in rows] for rows in firsts if sum(by for _, by in rows) / total >= MOST), [])


def split(now: Term, then: Term, revalued: Term) -> MovementSplit:
    """`revalued` is the earlier rows at this period's rates, so the opening balance bears the rate's change."""
    session = now.facts.session

    def keyed(term: Term) -> str:
        return f"select source_key, sum(contribution) as amount from ({term.facts.contributions(term.rule)}) group by 1"

    moves = session.keep(f"""
        select
            source_key,
            case
                when was.amount is null and known_then.source_key is null then '{MovementKind.NEW}'
                when now.amount is null and known_now.source_key is null then '{MovementKind.REPAID}'
                when was.amount is null or now.amount is null then '{MovementKind.RECLASSIFIED}'
                when now.amount = 0 then '{MovementKind.REPAID}'
                else '{MovementKind.CHANGED}'
            end as part,
            coalesce(now.amount, 0) - coalesce(was.amount, 0) as moved,
            case when now.amount <> 0 then coalesce(again.amount - was.amount, 0) else 0 end as by_rate
        from ({keyed(now)}) as now
        full join ({keyed(then)}) as was using (source_key)
        left join ({keyed(revalued)}) as again using (source_key)
        left join ({now.facts.known(now.rule)}) as known_now using (source_key)
        left join ({then.facts.known(then.rule)}) as known_then using (source_key)
    """)
    parts = dict.fromkeys(MovementKind, Fraction(0))
    for part, moved, by_rate in session.rows(f"select part, sum(moved), sum(by_rate) from {moves} group by part"):
        parts[MovementKind(part)] += Fraction(moved) - Fraction(by_rate)
        parts[MovementKind.EXCHANGE_RATE] += Fraction(by_rate)
    query = f"select source_key, part, moved, count(*) over () from {moves} where moved <> 0"
    top = session.rows(f"{query} order by abs(moved) desc, 1 limit {MAX_LISTED}")
    rows = [{"table": now.subject, "key": key, "part": part, "amount": money(moved)} for key, part, moved, _ in top]
    slices = telling_slices(now, then, moves) if top else []
    return MovementSplit(parts, rows, top[0][3] if top else 0, slices, [now.facts.table_of(now.rule).table])


def combined(weighted: Sequence[tuple[Fraction, MovementSplit]]) -> MovementSplit:
    """Adds up the movements of several cells or tables. A slice stands only if it holds most of the whole."""
    if len(weighted) == 1 and weighted[0][0] == 1:
        return weighted[0][1]
    parts = {kind: sum((weight * one.parts[kind] for weight, one in weighted), Fraction(0)) for kind in MovementKind}
    total, amounts = sum(parts.values()), defaultdict[tuple[str, str, str], Fraction](Fraction)
    slices = []
    for weight, one in weighted:
        for row in one.rows:
            amounts[row["table"], row["key"], row["part"]] += weight * Fraction(row["amount"])
        for slice_ in one.slices:
            moved = weight * Fraction(slice_["difference"])
            if total and MOST <= moved / total <= 2 - MOST:
                slices.append(slice_ | {"difference": money(moved)})
    top = sorted(((key, by) for key, by in amounts.items() if by), key=lambda item: (-abs(item[1]), item[0]))
    rows = [{"table": table, "key": key, "part": part, "amount": money(by)} for (table, key, part), by in top]
    tables = list(dict.fromkeys(table for _, one in weighted if one.count for table in one.tables))
    return MovementSplit(parts, rows[:MAX_LISTED], sum(one.count for _, one in weighted), slices, tables)


def telling_slices(now: Term, then: Term, moves: str) -> list[Slice]:
    """The slices that hold most of a movement, and little of the cell or of the book. The smallest comes first.

    `moves` has each `source_key` with what it `moved` by. A column that the cell tests tells nothing new.
    """
    tested = {test.column for test in now.rule.row_filter + now.rule.column_filter}
    shared = set() if now.counts else set(then.facts.dimensions(then.rule)) - tested
    if not (dimensions := [name for name in now.facts.dimensions(now.rule) if name in shared]):
        return []
    session, names = now.facts.session, [identifier(name) for name in dimensions]

    def held(term: Term, *, whole: bool) -> str:
        fields = "".join(f", min(cast({name} as varchar)) as {name}" for name in names)
        lines = term.facts.lines(term.rule, dimensions, whole=whole)
        return f"(select source_key, sum(abs(measured)) as held{fields} from ({lines}) group by 1)"

    rows = session.keep(f"""
        select
            coalesce(moves.moved, 0) as moved,
            coalesce(now.held, was.held, 0) as book,
            coalesce(cell.held, 0) as opening,
            {", ".join(f"coalesce(now.{name}, was.{name}) as {name}" for name in names)}
        from {held(now, whole=True)} as now
        full join {held(then, whole=True)} as was using (source_key)
        left join {held(then, whole=False)} as cell using (source_key)
        left join {moves} as moves using (source_key)
    """)

    def sums(name: str) -> str:
        """A column that few rows fill is judged among those rows, so that its usual value is no slice."""
        column = identifier(name)
        shares = (
            f"sum({one}), sum(case when {column} is null then 0 else sum({one}) end) over ()"
            for one in ("book", "opening")
        )
        fields = ", ".join(("sum(moved)", "sum(sum(moved)) over ()", *shares))
        return f"select '{name}', {column}, {fields} from {rows} group by 2"

    found = []
    for name, value, *amounts in session.rows(" union all ".join(map(sums, dimensions))):
        moved, total, book, whole, opening, cell = map(Fraction, amounts)
        is_small = book <= whole * MOST / 2 and opening <= cell * MOST / 2
        if value and total and is_small and MOST <= moved / total <= 2 - MOST:
            found.append((book, name, value, moved))
    return [{n: now.facts.label(now.rule, n, value), "difference": money(by)} for _, n, value, by in sorted(found)]
