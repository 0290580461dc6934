"""Settles a branch's row checks without Great Expectations, where the head office's results allow.

This only ever says that a check has passed. Any check that may not have goes to GX, which gives the verdict.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import lru_cache

import sqlglot
from sqlglot import exp

from bythebook.checks.gx import join_queries
from bythebook.checks.inputs import InputCheck
from bythebook.core import Refused
from bythebook.engine.engine import Session, Source, Sources, identifier

_ROW_COUNT, _NOT_NULL = "expect_table_row_count_to_be_between", "expect_column_values_to_not_be_null"
_ROW_BY_ROW = {"expressions", "from_", "joins", "where", "distinct", "order"}


def settle(
    suite: Mapping[str, Sequence[InputCheck]],
    of_whole: Collection[str],
    sources: Sources,
    session: Callable[[], AbstractContextManager[Session]],
) -> set[str]:
    """The ids of the checks that pass on the sources, where the whole that they are part of has passed `of_whole`.

    `suite` has the checks by the relation that they read.
    """
    settled, left = set[str](), dict[str, list[InputCheck]]()
    for batch, checks in suite.items():
        for check in checks:
            if check.id in of_whole and holds_of_a_part(check, batch, sources):
                settled.add(check.id)
            else:
                left.setdefault(batch, []).append(check)
    if left:
        with session() as opened:
            settled.update(check.id for batch, checks in left.items() for check in _find_nothing(checks, batch, opened))
    return settled


def holds_of_a_part(check: InputCheck, batch: str, sources: Sources) -> bool:
    """Whether a check that the whole has passed cannot fail on these narrowed sources."""
    narrowed = {name: source for name, source in sources.items() if isinstance(source, Source) and source.only}
    text = check.unexpected_rows or str(check.arguments)
    words = {batch, *re.findall(r"\w+", text.casefold())}
    if any(name in words and not words.isdisjoint(_rewritten(source)) for name, source in narrowed.items()):
        return False
    fewer = frozenset(name for name, source in narrowed.items() if not source.keeps_others)
    if check.unexpected_rows:
        return _finds_no_more(check.unexpected_rows.replace("{batch}", batch), fewer)
    return check.expect != _ROW_COUNT or batch not in fewer


def _find_nothing(checks: Sequence[InputCheck], batch: str, session: Session) -> Iterator[InputCheck]:
    """Those of the checks whose queries, asked directly, find no row. That is all that GX would ask of them."""
    queries = {number: query for number, check in enumerate(checks) if (query := _query(check))}
    for joined in join_queries(queries):
        with suppress(Refused):
            if not session.rows(f"select 1 from ({joined.query.replace('{batch}', identifier(batch))}\n) limit 1"):
                yield from (checks[number] for number in joined.members)


def _query(check: InputCheck) -> str | None:
    arguments: Mapping[str, object] = check.expectation[1]
    if check.expect == _NOT_NULL and arguments.keys() == {"column"}:
        return f"select 1 from {{batch}} where {identifier(str(arguments['column']))} is null"
    if check.expect == _ROW_COUNT and arguments.keys() == {"min_value"}:
        return f"select count(*) from {{batch}} having count(*) < {arguments['min_value']}"
    return check.unexpected_rows and check.unexpected_rows.strip().rstrip(";")


def _rewritten(source: Source) -> Collection[str]:
    """The columns in which a part may hold a value that the whole does not."""
    assert source.only
    summed = (source.summed.over, *source.summed.amounts) if source.summed else ()
    return (*summed, source.only[0]) if source.keeps_others else summed


@lru_cache(maxsize=4096)
def _finds_no_more(query: str, fewer: frozenset[str]) -> bool:
    """Whether taking rows out of those tables can give the query no row that it lacked.

    That is so if it tests rows one by one, and reads those tables only in its own `from` and inner joins.
    """
    try:
        select = sqlglot.parse_one(query, dialect="duckdb")
    except sqlglot.errors.SqlglotError:
        return False
    if select.find(exp.Columns, exp.TableSample) or not isinstance(select, exp.Select):
        return False
    tables = [table for table in select.find_all(exp.Table) if table.name.casefold() in fewer]
    if not tables:
        return True
    clauses, joins = {name for name, value in select.args.items() if value}, select.args.get("joins", ())
    is_total = any(part.find(exp.AggFunc, exp.Anonymous) for part in select.expressions)
    if is_total or not clauses <= _ROW_BY_ROW:
        return False
    if any(join.side or join.method or join.kind not in ("", "INNER", "CROSS") for join in joins):
        return False
    return all(any(table.parent is clause for clause in (select.args["from_"], *joins)) for table in tables)
