"""Joins queries that filter the same rows, so that one pass shows that none of them finds anything."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import sqlglot
from sqlglot import exp

BATCH = "__batch__"
_CLAUSES = {"expressions", "from_", "joins", "where", "group", "distinct", "order"}


class JoinedQuery(NamedTuple):
    query: str
    """It finds a row if, and only if, one of its members does."""
    members: list[int]


def join_queries(queries: Mapping[int, str]) -> list[JoinedQuery]:
    """Each query is a member of just one joined query. In all of them, {batch} is the table."""
    found, alike = [], defaultdict[str, dict[int, exp.Expr]](dict)
    for number, query in queries.items():
        if select := _filter(query):
            source = " ".join(part.sql("duckdb") for part in (select.args["from_"], *select.args.get("joins", ())))
            alike[source][number] = select.args["where"].this
        else:
            found.append(JoinedQuery(query, [number]))
    for source, tests in alike.items():
        either = " or ".join(f"({test.sql('duckdb', comments=False)})" for test in tests.values())
        found.append(JoinedQuery(f"select 1 {source} where {either}".replace(BATCH, "{batch}"), list(tests)))
    return found


def _filter(query: str) -> exp.Select | None:
    """Returns the parsed query, if it finds something exactly when a row meets its `where`."""
    try:
        select = sqlglot.parse_one(query.replace("{batch}", BATCH), dialect="duckdb")
    except sqlglot.errors.SqlglotError:
        return None
    clauses = {name for name, value in select.args.items() if value}
    if not isinstance(select, exp.Select) or not {"from_", "where"} <= clauses <= _CLAUSES:
        return None
    # A total has a row though no row meets the test, unless it is by plain columns.
    keys = select.args["group"].expressions if "group" in clauses else []
    is_by_columns = bool(keys) and all(isinstance(key, exp.Column) for key in keys)
    totals = (part.find(exp.AggFunc, exp.Anonymous, exp.Explode, exp.Unnest) for part in select.expressions)
    return select if is_by_columns or not ("group" in clauses or "order" in clauses or any(totals)) else None
