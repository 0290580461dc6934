"""Runs Great Expectations on a table's rows, in the engine. A check that could not run has not passed.

`_batch` and `fetch_at_once` hold all that uses private parts of GX or SQLAlchemy, so both are pinned.
"""

import logging
import os
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

import sqlalchemy as sa
import sqlglot
from sqlalchemy.engine.cursor import FullyBufferedCursorFetchStrategy
from sqlglot import exp

from bythebook.core import MAX_ROWS, Refused
from bythebook.core.process import pass_for_a_program
from bythebook.engine.engine import NO_PROGRESS_BAR, Engine
from bythebook.engine.spark import Spark

BATCH = "__batch__"
_CLAUSES = {"expressions", "from_", "joins", "where", "group", "distinct", "order"}
UNEXPECTED_ROWS = "unexpected_rows_expectation"
QUERY = "unexpected_rows_query"

Expectation = tuple[str, Mapping[str, Any]]
"""GX's name for an expectation, and its arguments."""


class JoinedQuery(NamedTuple):
    query: str
    """It finds a row if, and only if, one of its members does."""
    members: list[int]


def join_queries(queries: Mapping[int, str]) -> list[JoinedQuery]:
    """Each query is a member of just one joined query. In all of them, {batch} is the table."""
    found, alike = [], defaultdict[str, dict[int, str]](dict)
    for number, query in queries.items():
        if parts := _source_and_test(query):
            source, test = parts
            alike[source][number] = test
        else:
            found.append(JoinedQuery(query, [number]))
    for source, tests in alike.items():
        either = " or ".join(f"({test})" for test in tests.values())
        found.append(JoinedQuery(f"select 1 {source} where {either}".replace(BATCH, "{batch}"), list(tests)))
    return found


@lru_cache(maxsize=1024)
def _source_and_test(query: str) -> tuple[str, str] | None:
    """Returns the query's `from` and its `where`, if it finds something exactly when a row meets that `where`."""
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
    if not is_by_columns and ("group" in clauses or "order" in clauses or any(totals)):
        return None
    source = " ".join(part.sql("duckdb") for part in (select.args["from_"], *select.args.get("joins", ())))
    return source, select.args["where"].this.sql("duckdb", comments=False)


class ExpectationResult(NamedTuple):
    success: bool
    error: str | None = None
    offenders: int | None = None
    rows: tuple[dict[str, str], ...] = ()


def validate(
    engine: Engine, table: str, expectations: Sequence[Expectation], key: Sequence[str] = (), *, join: bool = False
) -> list[ExpectationResult]:
    """Gives one result for each expectation. Offending rows cost a pass each, so only failures are asked for them.

    `join` saves passes where the queries are known to run: one is run alone only if its joined query finds a row.
    """
    pending = dict(enumerate(expectations))
    joined = join_queries({n: given[QUERY] for n, (kind, given) in pending.items() if join and kind == UNEXPECTED_ROWS})
    detail = {"result_format": "COMPLETE", "partial_unexpected_count": MAX_ROWS}
    if key:
        detail |= {"unexpected_index_column_names": list(key), "return_unexpected_index_query": False}
    with _batch(engine, table) as batch:
        outcomes = _run(batch, engine, {n: (UNEXPECTED_ROWS, {QUERY: one.query}) for n, one in enumerate(joined)})
        results = {
            member: outcome for n, outcome in outcomes.items() if outcome.success for member in joined[n].members
        }
        results |= _run(batch, engine, {n: one for n, one in pending.items() if n not in results})
        failed = {n: pending[n] for n, result in results.items() if not result.success and not result.error}
        results |= {n: result._replace(success=False) for n, result in _run(batch, engine, failed, detail).items()}
    return [results[n] for n in pending]


def offending_rows(
    engine: Engine, table: str, expectation: Expectation, key: Sequence[str], most: int
) -> list[dict[str, str]]:
    """Lists more rows than a result holds. An expectation on the whole table has none."""
    kind, arguments = expectation
    if kind == UNEXPECTED_ROWS:
        query = arguments[QUERY].replace("{batch}", table)
    else:
        with _batch(engine, table) as batch:
            detail = {"result_format": "COMPLETE", "unexpected_index_column_names": list(key)}
            found = batch.validate(_configure(engine, 0, *expectation), result_format=detail).result
        query = found.get("unexpected_index_query")
    rows = engine.records(f"select * from ({query.strip().rstrip(';')}\n) limit {most}") if query else []
    return [{name: _text(value) for name, value in row.items()} for row in rows]


def fetch_at_once(engine: sa.Engine) -> None:
    """GX gives a connection back before it fetches, which loses DuckDB's result."""
    sa.event.listen(engine, "checkout", lambda connection, *_: connection.execute(NO_PROGRESS_BAR))

    @sa.event.listens_for(engine, "after_cursor_execute", named=True)
    def buffer(cursor: Any, context: Any, **_: Any) -> None:
        if names := cursor.description:
            context.cursor_fetch_strategy = FullyBufferedCursorFetchStrategy(cursor, names, cursor.fetchall())


@contextmanager
def quiet_gx() -> Iterator[Any]:
    """Yields the library, with no telemetry, log or warnings."""
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    pass_for_a_program()
    with warnings.catch_warnings(action="ignore"):
        import great_expectations as gx

        # What GX would log is in its results too, which become findings.
        for name in ("great_expectations", "great_expectations.data_context.types.base"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        yield gx


@contextmanager
def _batch(engine: Engine, table: str) -> Iterator[Any]:
    with quiet_gx() as gx:
        from great_expectations.data_context.types.base import DataContextConfig, InMemoryStoreBackendDefaults

        # The default has a site in a temporary folder, in whose path GX would fill in a `$x`.
        config = DataContextConfig(store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False))
        context: Any = gx.get_context(config, mode="ephemeral")
        context.variables.progress_bars = {"globally": False}
        if isinstance(engine, Spark):
            with engine.reaching():
                asset = context.data_sources.add_spark("engine", persist=False).add_dataframe_asset(table)
                rows = {"dataframe": engine.spark.table(table)}
                yield asset.add_batch_definition_whole_dataframe("all").get_batch(rows)
            return
        # Escaped in a URL, a path is safe from GX, which fills in whatever looks like a variable.
        url = f"duckdb:///{quote(str(engine.database))}?{urlencode(engine.config)}"
        source = context.data_sources.add_sql("engine", connection_string=url)
        execution = source.get_execution_engine()
        fetch_at_once(execution.engine)
        try:
            yield source.add_table_asset(table, table).add_batch_definition_whole_table("all").get_batch()
        finally:
            execution.close()
            source.get_engine().dispose()


def _configure(engine: Engine, index: int, kind: str, arguments: Mapping[str, Any]) -> Any:
    if kind == UNEXPECTED_ROWS:
        arguments = {QUERY: engine.translated(arguments[QUERY].replace("{batch}", BATCH))}
    return expectation_of(kind, arguments, meta={"index": index}, catch_exceptions=True)


def expectation_of(kind: str, arguments: Mapping[str, Any], **more: Any) -> Any:
    from great_expectations import expectations

    if kind == UNEXPECTED_ROWS:
        # GX fills in {batch} with str.format.
        query = arguments[QUERY].replace("{batch}", BATCH)
        arguments = {QUERY: query.replace("{", "{{").replace("}", "}}").replace(BATCH, "{batch}")}
    expectation_class = getattr(expectations, kind.title().replace("_", ""))
    try:
        return expectation_class(**{**arguments, **more})
    except (ValueError, TypeError) as error:
        reason = " ".join(str(error).split())
        raise Refused("{kind} does not take {given}: {reason}", kind=kind, given=arguments, reason=reason) from None


def _run(
    batch: Any, engine: Engine, expectations: Mapping[int, Expectation], result_format: object = "BOOLEAN_ONLY"
) -> dict[int, ExpectationResult]:
    import great_expectations as gx

    found = dict.fromkeys(expectations, ExpectationResult(False, "Great Expectations gave no result"))
    if expectations:
        suite = gx.ExpectationSuite("suite", [_configure(engine, n, *one) for n, one in expectations.items()])
        for result in batch.validate(suite, result_format=result_format).results:
            found[result.expectation_config.meta["index"]] = _result(result, engine)
    return found


def _result(result: Any, engine: Engine) -> ExpectationResult:
    info = result.exception_info or {}
    for raised in [info] if "raised_exception" in info else info.values():
        if raised["raised_exception"]:
            engine.require_up([str(raised["exception_message"])])
            # The quoted SQL is that of whichever of GX's queries happened to fail first, so only the cause is kept.
            cause = re.split(r"\nLINE \d+:|\n\[SQL:", str(raised["exception_message"]))[0]
            return ExpectationResult(False, " ".join(cause.split())[:300] or "it crashed")
    found = result.result
    rows = found.get("details", {}).get("unexpected_rows") or found.get("partial_unexpected_index_list") or ()
    shown = sorted(tuple((str(name), _text(value)) for name, value in row.items()) for row in rows)
    count = found.get("unexpected_count", found.get("observed_value") if rows else None)
    return ExpectationResult(result.success is True, None, count, tuple(dict(row) for row in shown))


def _text(value: object) -> str:
    if value is None:
        return ""
    return f"{value:f}" if isinstance(value, Decimal) else str(value)
