"""Stock dbt on the larger projects, each command in a process of its own. Run it with `pytest tests/filing/long.py`."""

import os
import subprocess
import sys
from pathlib import Path

from bythebook.app import starting
from tests.filing.test_stock_dbt import files_of, prepared
from tests.pack.test_own_data import own_bank as own_bank, reshape
from tests.support.project import ProjectDriver
from tests.support.stock_dbt import figures, manifest, measured, rows

ROLES = """
access:
  roles:
    engineers: {people: [engineer]}
    accountants: {people: [accountant], forms: [G01]}
"""


def typed(project, *lines):
    """Each must succeed without a warning."""
    plain = {name: value for name, value in os.environ.items() if not name.startswith(("DBT_", "DO_NOT_TRACK"))}
    for line in lines:
        command = [Path(sys.executable).with_name("dbt"), *line.split()]
        done = subprocess.run(command, cwd=project.root / "dbt_project", env=plain, capture_output=True, text=True)
        assert (done.returncode, "WARNING" in done.stdout) == (0, False), done.stdout[-3000:]


def test_the_whole_bank_as_each_role_may_see_it(tmp_path):
    starting.init(tmp_path, "whole-bank", with_sample=True)
    bank = ProjectDriver(tmp_path, "2026-09")
    run = bank.run(data="data/2026-09").json["run"]
    customers = (tmp_path / "data/2026-09/customers.csv").read_text("utf-8").splitlines()
    name = dict(zip(*(line.split(",") for line in customers[:2]), strict=True))["name"]
    with (tmp_path / "bythebook.yaml").open("a") as settings:
        settings.write(ROLES)

    ready = prepared(bank, run, "--user", "engineer")
    assert (ready["forms"], "customers.name" in ready["masked"]) == (list(bank.find(run).forms), True)
    typed(bank, "build", "show --select g14_iii_texts", "docs generate")
    assert len(manifest(bank)["exposures"]) == len(ready["forms"]) > 25
    measuring = {cell.partition("[")[0] for cell in measured(bank, run)}
    assert measured(bank, run).items() <= figures(bank, measuring).items()
    assert [path for path, content in files_of(bank).items() if name.encode() in content] == []

    ready = prepared(bank, run, "--user", "accountant")
    assert (ready["forms"], "loans" in ready["tables"]) == (["G01"], False)
    assert rows(bank, "select distinct form from run_figures") == [("G01",)]
    typed(bank, "test")


def test_tables_that_the_bank_stages_itself(own_bank, tmp_path):
    bank = own_bank.copy(tmp_path / "bank")
    bank.file_only("G01, G01_II")
    reshape(bank.root / "data", bank.root / "own")
    assert {"contracts", "loans"} < set(prepared(bank, "--period", "2026-09", "--data", "own")["tables"])
    typed(bank, "build", "show --select own_loans")
    assert rows(bank, "select count(*) from own_loans_v1") == rows(bank, "select count(*) from loans") != [(0,)]
    assert "Core banking, Risk" in manifest(bank)["sources"]["source.returns.snapshot.loans"]["meta"]["owner"]


def test_the_rules_of_a_screening(tmp_path):
    starting.init(tmp_path, "sar")
    project = ProjectDriver(tmp_path, "2026-09")
    hits = project("sar", "screen", "--period", "2026-09", "--data", "evals", "--user", "maker", "--json").json["hits"]
    prepared(project, "s-0001")
    typed(project, "test", "build", "docs generate")
    found = {account for (account,) in rows(project, "select account_id from structuring_v1")}
    assert found >= {hit["account"] for hit in hits if hit["rule"] == "structuring"} != set()
