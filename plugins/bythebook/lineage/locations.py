"""Names a file or a warehouse's table as OpenLineage's conventions do, so that a catalogue can join it to its maker."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import sqlalchemy as sa

_BUCKETS = {"s3": "s3", "s3a": "s3", "gs": "gs", "gcs": "gs"}
_CONTAINER_IS_THE_USER = ("abfs", "abfss", "wasb", "wasbs")
_POSTGRES_PORT = 5432
_DEFAULT_SCHEMA = "public"


@dataclass(frozen=True)
class Location:
    namespace: str
    name: str
    is_verbatim: bool = True
    """Whether the delivered columns are its own, under the same names."""


def of_file(folder: str, file: str) -> Location:
    """`folder` is an absolute path or a URL. A login or a signature in the URL is left out."""
    if "://" not in folder:
        return Location("file", f"{folder.rstrip('/')}/{file}")
    url = urlsplit(folder)
    path = f"{url.path.rstrip('/')}/{file}"
    if url.scheme == "file":
        return Location("file", path)
    host = url.netloc.rpartition("@")[2]
    if url.scheme in _BUCKETS:
        return Location(f"{_BUCKETS[url.scheme]}://{host}", path.lstrip("/"))
    container = f"{url.username}@" if url.username and url.scheme in _CONTAINER_IS_THE_USER else ""
    return Location(f"{url.scheme}://{container}{host}", path)


def of_query(connection: str, query: str) -> list[Location]:
    """The tables that a PostgreSQL query reads. One that cannot be parsed is said to read none."""
    import sqlglot
    from sqlglot import exp
    from sqlglot.optimizer.normalize_identifiers import normalize_identifiers
    from sqlglot.optimizer.scope import traverse_scope

    try:
        tree = normalize_identifiers(sqlglot.parse_one(query, dialect="postgres"), dialect="postgres")
        read = [source for scope in traverse_scope(tree) for source in scope.sources.values()]
    except sqlglot.errors.SqlglotError:
        return []
    url, tables = sa.make_url(connection), [one for one in read if isinstance(one, exp.Table) and one.name]
    namespace = f"postgres://{url.host or 'localhost'}:{url.port or _POSTGRES_PORT}"
    names = sorted({f"{url.database}.{table.db or _DEFAULT_SCHEMA}.{table.name}" for table in tables})
    is_plain = isinstance(tree, exp.Select) and all(isinstance(one, exp.Star | exp.Column) for one in tree.selects)
    return [Location(namespace, name, is_verbatim=is_plain and len(read) == 1) for name in names]
