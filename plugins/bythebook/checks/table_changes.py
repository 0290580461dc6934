"""Measures an input table beside the same table of an earlier period. It knows a table only by its contract."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from bythebook.checks.mappings import EARLIER
from bythebook.core import Period
from bythebook.engine.engine import Engine, identifier
from bythebook.rulebook.tables import DECIMALS, ColumnType, Table

LEAP = 3
"""A quantity has leapt when it is this many times what it was, or the reverse, or has changed its sign."""


@dataclass(frozen=True)
class ColumnTally:
    """One column in one period."""

    filled: int
    """The rows in which it is neither blank nor zero."""
    total: Decimal
    """The sum of a quantity's values without their signs, so that a ledger's is not zero."""
    largest: Decimal
    codes: Counter[str]


@dataclass(frozen=True)
class ColumnChanges:
    """One column, in the rows whose key both periods have."""

    filled: int
    """How many were filled in the earlier period."""
    changed: int
    lost: int
    leapt: int


@dataclass(frozen=True)
class TableTally:
    period: Period
    rows: int
    columns: dict[str, ColumnTally]


@dataclass(frozen=True)
class Contrast:
    table: Table
    then: TableTally
    now: TableTally
    common: int
    """How many rows have a key that both periods have."""
    changes: dict[str, ColumnChanges]
    rates: list[tuple[str, str, Decimal, Decimal]]
    """For a table of exchange rates, this lists each key and column, with the earlier value and today's."""


def comparable(table: Table, earlier: Table, data_classes: Sequence[str]) -> list[str]:
    """The columns that both contracts give the same type, and that neither puts in another class of data."""
    return [
        name
        for name, column in table.columns.items()
        if (was := earlier.columns.get(name))
        and was.type is column.type
        and {was.data_class, column.data_class} <= set(data_classes)
    ]


def contrast_of(table: Table, columns: Sequence[str], then: Period, now: Period, engine: Engine) -> Contrast:
    """`engine` holds the table, and the earlier one as `EARLIER`. It takes two passes over each, and one join."""
    values = [name for name in columns if name not in table.key]
    is_keyed = set(table.key) <= set(columns)
    common, changes = _changes(table, values, then, now, engine) if is_keyed else (0, {})
    return Contrast(
        table=table,
        then=_tally(table, EARLIER, values, then, engine),
        now=_tally(table, table.table, values, now, engine),
        common=common,
        changes=changes,
        rates=_rates(table, values, engine) if is_keyed and table.revalues else [],
    )


def _tally(table: Table, relation: str, columns: Sequence[str], period: Period, engine: Engine) -> TableTally:
    fields = ["count(*)"]
    for name in columns:
        size = f"abs({identifier(name)})" if table.columns[name].type in DECIMALS else "0"
        fields += [_count(_is_filled(table, name, "own")), f"coalesce(sum({size}), 0)", f"coalesce(max({size}), 0)"]
    [(rows, *measured)] = engine.rows(f"select {', '.join(fields)} from {identifier(relation)} as own")
    codes = _codes(table, relation, columns, engine)
    tallies = {
        name: ColumnTally(filled, Decimal(total), Decimal(largest), codes.get(name, Counter()))
        for name, filled, total, largest in zip(columns, measured[::3], measured[1::3], measured[2::3], strict=True)
    }
    return TableTally(period, rows, tallies)


def _codes(table: Table, relation: str, columns: Sequence[str], engine: Engine) -> dict[str, Counter[str]]:
    """How many rows hold each code, or each member of a list."""
    found = {name: Counter[str]() for name in columns if table.columns[name].codes}
    if not found:
        return found
    names = list(map(identifier, found))
    sets = ", ".join(f"({name})" for name in names)
    query = f"select count(*), {', '.join(names)} from {identifier(relation)} group by grouping sets ({sets})"
    for rows, *values in engine.rows(query):
        for name, value in zip(found, values, strict=True):
            members = set(value.split("|")) if value else set()
            found[name].update(dict.fromkeys(members.intersection(table.columns[name].codes), rows))
    return found


def _changes(
    table: Table, columns: Sequence[str], then: Period, now: Period, engine: Engine
) -> tuple[int, dict[str, ColumnChanges]]:
    # Free text is reworded at will, and no figure reads it.
    columns = [name for name in columns if table.columns[name].type is not ColumnType.TEXT]
    fields = ["count(*)"]
    for name in columns:
        was, own = f"was.{identifier(name)}", f"own.{identifier(name)}"
        had, has = _is_filled(table, name, "was"), _is_filled(table, name, "own")
        changed, leapt = f"{was} is distinct from {own}", "false"
        if table.columns[name].type is ColumnType.DATE:
            # The day that a table is as of has not changed in the sense that matters.
            changed += f" and not coalesce({was} = date '{then.end}' and {own} = date '{now.end}', false)"
        if table.columns[name].type in DECIMALS:
            was_size, own_size = (f"abs(cast({side} as decimal(30, 8)))" for side in (was, own))
            far = f"({was} < 0) <> ({own} < 0) or {own_size} > {was_size} * {LEAP} or {was_size} > {own_size} * {LEAP}"
            leapt = f"{changed} and {had} and {has} and ({far})"
        fields += map(_count, (had, changed, f"{had} and not {has}", leapt))
    [(common, *counts)] = engine.rows(f"select {', '.join(fields)} from {_joined(table)}")
    return common, {name: ColumnChanges(*counts[4 * at : 4 * at + 4]) for at, name in enumerate(columns)}


def _rates(table: Table, columns: Sequence[str], engine: Engine) -> list[tuple[str, str, Decimal, Decimal]]:
    key = f"concat_ws('|', {', '.join(f'own.{identifier(name)}' for name in table.key)})"
    return [
        (of, name, was, own)
        for name in columns
        if table.columns[name].type is ColumnType.RATE
        for of, was, own in engine.rows(
            f"select {key}, was.{identifier(name)}, own.{identifier(name)} from {_joined(table)} order by 1, 2, 3"
        )
        if was and own
    ]


def _joined(table: Table) -> str:
    same = " and ".join(f"was.{name} = own.{name}" for name in map(identifier, table.key))
    return f"{identifier(table.table)} as own inner join {EARLIER} as was on {same}"


def _is_filled(table: Table, name: str, side: str) -> str:
    value = f"{side}.{identifier(name)}"
    return f"coalesce({value} <> 0, false)" if table.columns[name].type in DECIMALS else f"({value} is not null)"


def _count(condition: str) -> str:
    return f"count(case when {condition} then 1 end)"
