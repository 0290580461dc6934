"""Runs dbt's own commands in a project's dbt_project/, with no option or variable of ours."""

# ruff: noqa: TID253 - dbt is what is being run
import json
from contextlib import chdir
from dataclasses import dataclass, field

import duckdb
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from bythebook.compute.figures import Figures


@dataclass
class DbtOutcome:
    succeeded: bool = False
    statuses: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    rows: list[dict] = field(default_factory=list)

    def having(self, status):
        return {name for name, own in self.statuses.items() if own == status}


def dbt(folder, *words):
    outcome = DbtOutcome()

    def hear(event):
        if event.info.level in ("warn", "error"):
            outcome.warnings.append(event.info.msg)

    with chdir(folder):
        done = dbtRunner(callbacks=[hear]).invoke(list(words))
    # A process of its own would have let go of the database by ending.
    DuckDBConnectionManager.close_all_connections()
    assert done.exception is None, done.exception
    outcome.succeeded = done.success
    for result in done.result.results if words[0] in ("build", "test", "show") else ():
        outcome.statuses[result.node.name] = str(result.status)
        if words[0] == "show" and result.node.resource_type == "model":
            outcome.rows = [row.dict() for row in result.agate_table.rows]
    return outcome


def manifest(project):
    return json.loads((project.root / "dbt_project/target/manifest.json").read_text("utf-8"))


def rows(project, query):
    with duckdb.connect(project.root / ".bythebook/dbt/scratch.duckdb", read_only=True) as connection:
        return connection.execute(query).fetchall()


def figures(project, forms):
    """Each measured number of those forms, as their models give it."""
    return dict(row for form in forms for row in rows(project, f"select cell, figure from {form.lower()}_figures"))


def measured(project, run):
    """The same, as that run recorded it before any adjustment."""
    recorded = project.find(run).record("compute", Figures).figures
    return {str(one.cell): one.exact for one in recorded if one.origin == "rows" and one.exact is not None}
