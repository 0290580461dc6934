"""Reads a period's tables from a PostgreSQL warehouse: read-only, and all as they stood at one moment."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
import sqlglot
from sqlglot import Token, TokenType

from bythebook.core import Period, Refused, listed, tr
from bythebook.core.postgres import cause_of, postgres, require_server

_PARAMETER = re.compile(r"(?<![\w\])]):([^\W\d]\w*)")
"""A colon that follows a value is a slice's, as in `days[1:last]`."""


class Warehouse:
    def __init__(self, cursor: Any, values: Mapping[str, object]) -> None:
        self._cursor = cursor
        self._literals = {name: cursor.mogrify("%s", [value]).decode() for name, value in values.items()}

    def has_rows(self, query: str) -> bool:
        self._cursor.execute(f"select exists ({filled_in(query, self._literals)})")
        return bool(self._cursor.fetchone()[0])

    def unload(self, query: str, target: Path) -> None:
        """Writes sorted CSV, so that the same rows always give the same file, and the same digest."""
        sql = filled_in(query, self._literals)
        rows = f'select * from ({sql}) as delivered order by cast(delivered as text) collate "C"'
        with target.open("wb") as file:
            self._cursor.copy_expert(f"copy ({rows}) to stdout (format csv, header, encoding 'UTF8')", file)


def filled_in(query: str, literals: Mapping[str, str]) -> str:
    """The one statement, with its parameters' values. A colon in a cast, a string or a comment stays as it is."""
    tokens, parts, done = _statement(query), [], 0
    for token in tokens:
        if token.token_type is TokenType.COLON and (found := _PARAMETER.match(query, token.start)):
            if found[1] not in literals:
                known = listed(f":{name}" for name in literals)
                raise Refused("A query uses :{unknown}. It may use {known}.", unknown=found[1], known=known)
            parts += [query[done : found.start()], literals[found[1]]]
            done = found.end()
    return "".join(parts) + query[done : tokens[-1].end + 1]


def _statement(query: str) -> list[Token]:
    try:
        tokens = sqlglot.tokenize(query, dialect="postgres")
    except sqlglot.errors.TokenError:
        raise Refused("A query has a quote or a comment that is never closed.") from None
    while tokens and tokens[-1].token_type is TokenType.SEMICOLON:
        tokens.pop()
    if not tokens or any(token.token_type is TokenType.SEMICOLON for token in tokens):
        raise Refused("A query must be one statement.")
    return tokens


@contextmanager
def warehouse(url: str, entity: str, period: Period) -> Iterator[Warehouse]:
    engine = postgres(url)
    values = {"period_start": period.start, "period_end": period.end, "year_start": period.year.start, "entity": entity}
    try:
        with engine.connect() as connection:
            connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
            connection.exec_driver_sql("set local datestyle = 'ISO'; set local client_encoding = 'UTF8'")
            try:
                yield Warehouse(connection.connection.cursor(), values)
            finally:
                connection.invalidate()  # There is nothing to roll back, and the server may have gone.
    except (sa.exc.DBAPIError, engine.dialect.loaded_dbapi.Error) as error:
        cause = getattr(error, "orig", error)
        require_server(tr("The warehouse"), cause)
        raise Refused("The warehouse refused a query: {error}", error=cause_of(cause)) from None
    finally:
        engine.dispose()
