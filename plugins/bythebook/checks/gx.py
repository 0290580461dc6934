"""Runs Great Expectations in the engine. A check that could not run has not passed."""

import logging
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from bythebook.checks.screening import BATCH, screens
from bythebook.core.errors import Refused
from bythebook.core.finding import MAX_ROWS
from bythebook.core.process import pass_for_a_program
from bythebook.engine.engine import Engine
from bythebook.engine.spark import Spark

UNEXPECTED_ROWS = "unexpected_rows_expectation"

Expectation = tuple[str, Mapping[str, Any]]
"""GX's name for it, and its arguments."""


@dataclass(frozen=True)
class Result:
    success: bool
    error: str | None = None
    count: int | None = None
    rows: tuple[dict[str, str], ...] = ()


def validate(engine: Engine, table: str, expectations: Sequence[Expectation], key: Sequence[str] = ()) -> list[Result]:
    """One result for each expectation. Offending rows cost a pass each, so only failures are asked for them."""
    with _batch(engine, table) as batch:
        return _validate(batch, engine, dict(enumerate(expectations)), key)


def screened(engine: Engine, table: str, expectations: Sequence[Expectation], key: Sequence[str]) -> list[Result]:
    """The same in fewer passes, for queries that are known to run: one is run alone only if its screen finds a row."""
    queries = {
        i: given["unexpected_rows_query"] for i, (kind, given) in enumerate(expectations) if kind == UNEXPECTED_ROWS
    }
    joined = screens(queries)
    with _batch(engine, table) as batch:
        from bythebook.checks.probe import ExpectNoRow

        probes = {n: ExpectNoRow(**_query(engine, one.query), **_marked(n)) for n, one in enumerate(joined)}
        outcomes = _run(batch, probes, "BOOLEAN_ONLY") if probes else {}
        clear = {index for n, outcome in outcomes.items() if outcome.success for index in joined[n].members}
        rest = {index: one for index, one in enumerate(expectations) if index not in clear}
        results = dict(zip(rest, _validate(batch, engine, rest, key), strict=True))
    return [results.get(index, Result(True)) for index in range(len(expectations))]


def offending_rows(
    engine: Engine, table: str, expectation: Expectation, key: Sequence[str], most: int
) -> list[dict[str, str]]:
    """More of them than a result holds. An expectation on the whole table has none."""
    kind, arguments = expectation
    if kind == UNEXPECTED_ROWS:
        query = arguments["unexpected_rows_query"].replace("{batch}", table)
    else:
        with _batch(engine, table) as batch:
            detail = {"result_format": "COMPLETE", "unexpected_index_column_names": list(key)}
            query = batch.validate(_configure(engine, 0, *expectation), result_format=detail).result.get(
                "unexpected_index_query"
            )
    rows = engine.records(f"select * from ({query.strip().rstrip(';')}\n) limit {most}") if query else []
    return [{name: _text(value) for name, value in row.items()} for row in rows]


def _validate(batch: Any, engine: Engine, expectations: Mapping[int, Expectation], key: Sequence[str]) -> list[Result]:
    if not expectations:
        return []
    results = _run(batch, {i: _configure(engine, i, *one) for i, one in expectations.items()}, "BOOLEAN_ONLY")
    failed = {i: _configure(engine, i, *expectations[i]) for i, r in results.items() if not r.success and not r.error}
    if failed:
        detail = {"result_format": "COMPLETE", "partial_unexpected_count": MAX_ROWS}
        by_key = {"unexpected_index_column_names": list(key), "return_unexpected_index_query": False}
        details = _run(batch, failed, detail | by_key if key else detail)
        results |= {i: Result(False, found.error, found.count, found.rows) for i, found in details.items()}
    return list(results.values())


@contextmanager
def _batch(engine: Engine, table: str) -> Iterator[Any]:
    with warnings.catch_warnings(action="ignore"):
        context = _context()
        if isinstance(engine, Spark):
            asset = context.data_sources.add_spark("engine", persist=False).add_dataframe_asset(table)
            yield asset.add_batch_definition_whole_dataframe("all").get_batch({"dataframe": engine.spark.table(table)})
            return
        url, arguments = engine.sqlalchemy_settings()
        source = context.data_sources.add_sql("engine", connection_string=url, kwargs=arguments)
        execution = source.get_execution_engine()
        engine.prepare(execution.engine)
        try:
            yield source.add_table_asset(table, table).add_batch_definition_whole_table("all").get_batch()
        finally:
            execution.close()
            source.get_engine().dispose()


def _context() -> Any:
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    pass_for_a_program()
    import great_expectations as gx

    # What GX would log is in its results too, which become findings.
    for name in ("great_expectations", "great_expectations.data_context.types.base"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    context: Any = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    return context


def _configure(engine: Engine, index: int, kind: str, arguments: Mapping[str, Any]) -> Any:
    from great_expectations.expectations.registry import get_expectation_impl

    if kind == UNEXPECTED_ROWS:
        arguments = _query(engine, arguments["unexpected_rows_query"])
    try:
        return get_expectation_impl(kind)(**arguments, **_marked(index))
    except (ValueError, TypeError) as error:
        raise Refused(
            "{kind} does not take {dict}: {error}", kind=kind, dict=dict(arguments), error=" ".join(str(error).split())
        ) from None


def _marked(index: int) -> dict[str, Any]:
    return {"meta": {"index": index}, "catch_exceptions": True}


def _query(engine: Engine, query: str) -> dict[str, Any]:
    """GX fills in {batch} with str.format."""
    own = engine.translated(query.replace("{batch}", BATCH))
    return {"unexpected_rows_query": own.replace("{", "{{").replace("}", "}}").replace(BATCH, "{batch}")}


def _run(batch: Any, expectations: Mapping[int, Any], result_format: Any) -> dict[int, Result]:
    import great_expectations as gx

    suite = gx.ExpectationSuite("suite", expectations=list(expectations.values()))
    found = {
        result.expectation_config.meta["index"]: _result(result)
        for result in batch.validate(suite, result_format=result_format).results
    }
    return {index: found.get(index, Result(False, "Great Expectations gave no result")) for index in expectations}


def _result(result: Any) -> Result:
    info = result.exception_info or {}
    for raised in [info] if "raised_exception" in info else info.values():
        if raised["raised_exception"]:
            return Result(False, " ".join(str(raised["exception_message"]).split())[:300] or "it crashed")
    found = result.result
    rows = found.get("details", {}).get("unexpected_rows") or found.get("partial_unexpected_index_list") or ()
    shown = sorted(tuple((str(name), _text(value)) for name, value in row.items()) for row in rows)
    count = found.get("unexpected_count", found.get("observed_value") if rows else None)
    return Result(result.success is True, None, count, tuple(dict(row) for row in shown))


def _text(value: object) -> str:
    return "" if value is None else f"{value:f}" if isinstance(value, Decimal) else str(value)
