"""What models and checks read of a table whose rows name their branches."""

from collections.abc import Sequence
from dataclasses import replace

from bythebook.engine.engine import Source, Summing
from bythebook.intake.columns import sql_type
from bythebook.rulebook.tables import ByBranch, ColumnType, Table


def narrowed(source: Source, table: Table, branches: Sequence[str]) -> Source:
    """The rows of those branches, or all if none is named. `table` is the contract as it was delivered."""
    if not (table.branch and branches):
        return source
    return replace(source, only=(table.branch, branches), keeps_others=table.by_branch is ByBranch.SHARED)


def summed(source: Source, table: Table) -> Source:
    """One row for each key, so that no model or check need know whether the table came by branch."""
    if not (table.branch and table.by_branch is ByBranch.SUMMED):
        return source
    amounts = {name: column for name, column in table.columns.items() if column.type is ColumnType.MONEY}
    types = dict.fromkeys(amounts, sql_type(ColumnType.MONEY))
    required = [name for name, column in amounts.items() if not column.optional]
    return replace(source, summed=Summing(table.branch, types, required))
