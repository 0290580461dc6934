"""The floor: hashes the inputs, checks keys, references and codes, and computes the cells. It proves nothing.

It imports only DuckDB. Its SQL is put together beforehand, outside the timing, by `programs.floor`.
"""

import hashlib
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb


def hash_of(path: str) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def main(program: Path) -> None:
    given = json.loads(program.read_text("utf-8"))
    with ThreadPoolExecutor(1) as pool, duckdb.connect(config={"preserve_insertion_order": False}) as engine:
        hashes = pool.map(hash_of, given["files"])
        engine.execute(f"set enable_progress_bar = false; {given['facts']}")
        cells = {
            f"{form}[{row}.{column}]": f"{figure:f}"
            for form, query in given["cells"].items()
            for row, column, figure, _ in engine.execute(query).fetchall()
        }
        json.dump({"files": list(hashes), "cells": cells}, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
