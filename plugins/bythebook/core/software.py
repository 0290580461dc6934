"""Which software is running, so that no result of another build is taken for this one's."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path

_LIBRARIES = ("dbt-core", "dbt-duckdb", "duckdb", "great-expectations", "pyarrow", "sqlglot")


@cache
def software() -> str:
    hashed, package = hashlib.sha256(), Path(__file__).parents[1]
    for path in sorted(path for path in package.rglob("*") if path.suffix in (".py", ".sql")):
        hashed.update(path.read_bytes())
    hashed.update(" ".join(map(metadata.version, _LIBRARIES)).encode())
    return hashed.hexdigest()
