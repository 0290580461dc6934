"""What a team would assemble otherwise: a dbt model for each cell, and a GX expectation for each check.

It has the product's own facts and checks, and dbt's and GX's defaults. Its project is written beforehand, outside the
timing, by `programs.assembly`. It keeps no record, rounds nothing and writes no report.
"""

import json
import os
import sys
import warnings
from pathlib import Path
from typing import Any

import duckdb
import great_expectations as gx
from dbt.cli.main import dbtRunner

from bythebook.checks.gx import fetch_at_once


def validate(database: str, suites: dict[str, list[tuple[str, dict[str, Any]]]]) -> int:
    """The number of expectations that failed."""
    context: Any = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    source = context.data_sources.add_sql("bank", connection_string=f"duckdb:///{database}")
    execution = source.get_execution_engine()
    fetch_at_once(execution.engine)
    failed = 0
    for table, expectations in suites.items():
        batch = source.add_table_asset(table, table).add_batch_definition_whole_table("all").get_batch()
        made = [getattr(gx.expectations, kind.title().replace("_", ""))(**given) for kind, given in expectations]
        suite = gx.ExpectationSuite(table, made)
        for result in batch.validate(suite).results:
            if not result.result:
                sys.exit(f"An expectation on {table} did not run: {result.exception_info}")
            failed += not result.success
    execution.close()
    source.get_engine().dispose()
    return failed


def main(program: Path) -> None:
    given, folder = json.loads(program.read_text("utf-8")), str(program.parent)
    database = f"{folder}/scratch.duckdb"
    Path(database).unlink(missing_ok=True)
    with duckdb.connect(database) as engine:
        engine.execute(f"set enable_progress_bar = false; {given['sources']}")
    if validate(database, given["input_checks"]):
        sys.exit("An input check failed.")
    where = ["--project-dir", folder, "--profiles-dir", folder]
    outcome: Any = dbtRunner().invoke(["build", *where, "--log-level", "none", "--no-send-anonymous-usage-stats"])
    if not outcome.success:
        sys.exit(f"dbt failed: {outcome.exception or [r.message for r in outcome.result if r.status == 'error'][:1]}")
    with duckdb.connect(database) as engine:
        engine.execute(given["gather"])
        cells = {cell: f"{figure:f}" for cell, figure in engine.execute("from cells").fetchall()}
    json.dump({"cells": cells, "failed": validate(database, {"cells": given["cell_checks"]})}, sys.stdout)


if __name__ == "__main__":
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    warnings.simplefilter("ignore")
    main(Path(sys.argv[1]))
