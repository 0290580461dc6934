"""Reads a period's tables from a PostgreSQL warehouse: read-only, and all as they stood at one moment."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from bythebook.core import Period, Refused, listed
from bythebook.core.postgres import postgres


class Warehouse:
    def __init__(self, connection: sa.Connection, values: Mapping[str, object]) -> None:
        self._connection = connection
        self._values = values

    def has_rows(self, query: str) -> bool:
        with self._cursor(query) as (cursor, sql):
            cursor.execute(f"select exists ({sql}\n)")
            return bool(cursor.fetchone()[0])

    def unload(self, query: str, target: Path) -> None:
        """Writes sorted CSV, so that the same rows always give the same file, and the same digest."""
        with self._cursor(query) as (cursor, sql), target.open("wb") as file:
            rows = f'select * from ({sql}\n) as delivered order by cast(delivered as text) collate "C"'
            cursor.copy_expert(f"copy ({rows}) to stdout (format csv, header, encoding 'UTF8')", file)

    @contextmanager
    def _cursor(self, query: str) -> Iterator[tuple[Any, str]]:
        import psycopg2

        compiled = sa.text(query.strip().rstrip(";")).compile(self._connection)
        if unknown := sorted(compiled.params.keys() - self._values.keys()):
            known = listed(f":{name}" for name in self._values)
            raise Refused("A query uses :{unknown}. It may use {known}.", unknown=unknown[0], known=known)
        cursor: Any = self._connection.connection.cursor()
        try:
            yield cursor, cursor.mogrify(str(compiled), self._values).decode()
        except psycopg2.Error as error:
            raise Refused("The warehouse refused a query: {error}", error=str(error).splitlines()[0]) from None


@contextmanager
def warehouse(url: str, entity: str, period: Period) -> Iterator[Warehouse]:
    engine = postgres(url)
    values = {"period_start": period.start, "period_end": period.end, "year_start": period.year.start, "entity": entity}
    try:
        with engine.connect() as connection:
            connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
            connection.exec_driver_sql("set local datestyle = 'ISO'; set local client_encoding = 'UTF8'")
            yield Warehouse(connection, values)
    except sa.exc.DBAPIError as error:
        raise Refused("The warehouse cannot be reached: {orig}", orig=str(error.orig).splitlines()[0]) from None
    finally:
        engine.dispose()
