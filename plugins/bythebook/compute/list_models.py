"""Derives the dbt model of a list: the fact's rows of each listed entry, with the entry's rank."""

from bythebook.compute.cell_models import heading, model_files
from bythebook.compute.facts import Fact, FactColumn
from bythebook.compute.sql_layout import all_of, group_by, model, select, step, where
from bythebook.core import Refused
from bythebook.rulebook.filters import conditions
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.headings import RANK, OrderKey

_BY_CODE_POINT = """{% if target.type == 'postgres' %} collate "C"{% endif %}"""
"""The other engines order text so by themselves."""


def listed_fact(name: str, fact: Fact, version: int) -> Fact:
    if RANK in fact.columns:
        raise Refused("{fact} has a column {name}, which a list needs for its own.", fact=fact.name, name=RANK)
    return Fact(name, version, {**fact.columns, RANK: FactColumn("integer", not_null=True)})


def generate_list(form: Form, listed: Fact, fact: Fact) -> dict[str, str]:
    """The model's files, by path."""
    ranking = form.list_models[listed.name]
    tests = [fact.sql(test) for test in conditions(form.where) + conditions(ranking.where)]
    rows = select(fact.columns, f"from {fact.ref}", where(tests))

    keys = {_key_name(key): key for key in ranking.keys}
    measured = [f"{_measured(key, fact)} as {name}" for name, key in keys.items() if name not in ranking.of]
    entries = select([*ranking.of, *measured], "from candidates", group_by(ranking.of))

    order = ", ".join(name + _direction(key, fact) for name, key in keys.items())
    floor = [] if ranking.over is None else [f"{next(iter(keys))} > {ranking.over}"]
    ranked = select([*ranking.of, f"row_number() over (order by {order}) as {RANK}"], "from entries", where(floor))

    chosen = select(
        [*(f"candidates.{name}" for name in fact.columns), f"cast(ranked.{RANK} as integer) as {RANK}"],
        "from candidates",
        all_of("inner join ranked on", (f"ranked.{name} = candidates.{name}" for name in ranking.of)),
        f"where ranked.{RANK} <= {ranking.length}",
    )
    steps = (
        step("candidates", rows, "The rows that the list is made from."),
        step("entries", entries, "Each entry, with what it is ordered by."),
        step("ranked", ranked, "The place of each entry."),
    )
    sql = model(heading(form, f"the rows of its first {ranking.length} entries"), steps, chosen)
    return model_files(listed.name, listed.version, sql, {name: one.type for name, one in listed.columns.items()})


def _key_name(key: OrderKey) -> str:
    return f"sum_of_{key.column}" if key.is_summed else key.column


def _measured(key: OrderKey, fact: Fact) -> str:
    """Where a column differs among the rows of an entry, its least value places the entry."""
    if key.is_summed:
        fact.places(key.column)
        return f"sum({key.column})"
    return f"min({key.column}{_BY_CODE_POINT if fact.column(key.column).is_text else ''})"


def _direction(key: OrderKey, fact: Fact) -> str:
    collation = _BY_CODE_POINT if fact.column(key.column).is_text else ""
    return collation + (" desc" if key.is_descending else "")
