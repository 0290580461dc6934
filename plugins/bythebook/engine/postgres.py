"""dbt on PostgreSQL, in a schema that lasts for one step and holds only what its skills are allowed."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from bythebook.core import Period, Refused, Text, tr
from bythebook.core.postgres import cause_of, postgres, require_server
from bythebook.engine.engine import PERIOD_TABLE, DbtEngine, Engine, Sources, identifier, literal

_IN_USE = 0x62797468
_CSV = "format csv, header, null '\\N'"
_TYPES = {"varchar": 'varchar collate "C"'}
"""Text compares by code point, as it does in DuckDB, whatever the database's own collation."""
_WITHOUT_JIT = """{% macro create_table_as(temporary, relation, compiled_code, language='sql') %}
set local jit = off;
{{ dbt.create_table_as(temporary, relation, compiled_code, language) }}
{% endmacro %}"""
"""PostgreSQL takes seconds to compile a form's filters to machine code, which is longer than it takes to run them."""


class Postgres(DbtEngine):
    dbt_macros = _WITHOUT_JIT

    def __init__(self, connection: sa.Connection, schema: str, local: Engine, folder: Path) -> None:
        self._connection, self._schema = connection, schema
        self._local, self._file = local, folder / "rows.csv"

    def load(self, table: str) -> None:
        name, types = identifier(table), self._local.types(table)
        columns = (f"{identifier(column)} {_TYPES.get(kind, kind)}" for column, kind in types.items())
        self._connection.exec_driver_sql(f"create unlogged table {name} ({', '.join(columns)})")
        self._local.execute(f"copy (from {name}) to {literal(str(self._file))} ({_CSV})")
        self._copy(f"copy {name} from stdin ({_CSV}, encoding 'UTF8')", "rb")
        self._connection.exec_driver_sql(f"analyze {name}")

    def require_up(self, errors: Iterable[str]) -> None:
        """A crash empties the unlogged tables, so what dbt built after one is wrong even if nothing failed."""
        self.rows("select 1")
        for error in errors:
            require_server(_name(), error)

    def dbt_target(self) -> dict[str, Any]:
        url = self._connection.engine.url
        return {
            "type": "postgres",
            "host": url.host,
            "port": url.port or 5432,
            "dbname": url.database,
            "user": url.username,
            "password": url.password or "",
            "schema": self._schema,
            "threads": 2,
            "keepalives_idle": 30,
            "application_name": self._schema,
            **{name: value for name, value in url.query.items() if name.startswith("ssl")},
        }

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        return [tuple(row) for row in self._connection.exec_driver_sql(query)]

    def export(self, relation: str, target: Path) -> None:
        """The rows go through DuckDB, so that the file is the one that it would have written."""
        described = "select attname, format_type(atttypid, atttypmod) from pg_attribute where attnum > 0 and attrelid ="
        types = self.rows(f"{described} {literal(identifier(relation))}::regclass order by attnum")
        self._copy(f"copy {identifier(relation)} to stdout ({_CSV}, encoding 'UTF8')", "wb")
        self._local.execute(
            f"create table {identifier(relation)} ({', '.join(f'{identifier(name)} {kind}' for name, kind in types)})",
            f"copy {identifier(relation)} from {literal(str(self._file))} ({_CSV}, allow_quoted_nulls false)",
        )
        self._local.export(relation, target)

    def _copy(self, statement: str, mode: str) -> None:
        cursor: Any = self._connection.connection.cursor()
        with self._file.open(mode) as file:
            cursor.copy_expert(statement, file)


@contextmanager
def scratch_schema(url: str, folder: Path, period: Period, sources: Sources) -> Iterator[Postgres]:
    """However the step ends, dbt's queries are ended and the schema is dropped; after an outage, by the next step."""
    engine, schema = postgres(url), f"bythebook_{uuid.uuid4().hex[:16]}"
    try:
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            try:
                _drop_abandoned(connection)
                connection.exec_driver_sql(
                    f"select pg_advisory_lock({_IN_USE}, hashtext('{schema}')); "
                    f"create schema {schema}; set search_path = {schema}; set datestyle = 'ISO'"
                )
                opened = Postgres(connection, schema, Engine(folder, period, sources), folder)
                for table in (PERIOD_TABLE, *sources):
                    opened.load(table)
                yield opened
            finally:
                with suppress(sa.exc.SQLAlchemyError):
                    _drop(connection, schema)
    except (sa.exc.DBAPIError, engine.dialect.loaded_dbapi.Error) as error:
        cause = getattr(error, "orig", error)
        require_server(_name(), cause)
        raise Refused("PostgreSQL could not run the models: {error}", error=cause_of(cause)) from None
    finally:
        engine.dispose()


def _drop_abandoned(connection: sa.Connection) -> None:
    """A step holds its schema's lock for as long as its connection lasts. What is left holds customers' data."""
    ours = "nspname ~ '^bythebook_[0-9a-f]{16}$' and pg_get_userbyid(nspowner) = current_user"
    for (schema,) in connection.exec_driver_sql(f"select nspname from pg_namespace where {ours}").all():
        if connection.exec_driver_sql(f"select pg_try_advisory_lock({_IN_USE}, hashtext('{schema}'))").scalar():
            _drop(connection, str(schema))


def _drop(connection: sa.Connection, schema: str) -> None:
    theirs = f"from pg_stat_activity where application_name = '{schema}'"
    connection.exec_driver_sql(f"select pg_terminate_backend(pid) {theirs}; drop schema if exists {schema} cascade")


def _name() -> Text:
    return tr("dbt's PostgreSQL")
