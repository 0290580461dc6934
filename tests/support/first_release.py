"""The first release: the packs that it shipped, its code, and a bank's own work on top of it."""

import io
import os
import subprocess
import sys
import tarfile

import pytest

from bythebook.rulebook.packs.files import unarchived
from bythebook.rulebook.packs.release import FIRST_RELEASES, PackRelease
from tests.support import ROOT

COMMIT = "a6d56a9"
OWN_ROW = (
    "  - {id: 9, zh: 外币贷款, en: In foreign currency, definition: loans.amount, where: {currency: {not: CNY}}}\n"
)

_OWN_FORM = {
    "rulebook/forms/L2.yaml": """
form: L2
title: {zh: 贷款币种情况表, en: Loans by currency}
frequency: month
due_days: 6
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}
fact: own_loans
definition: loans.amount
columns:
  - {id: A, zh: 余额, en: Balance, measure: sum(amount)}
rows:
  - {id: 1, zh: 各项贷款, en: All loans}
  - {id: 1.1, zh: 人民币, en: Renminbi, where: {currency: CNY}}
  - {id: 1.2, zh: 外币, en: Foreign currency, where: {currency: {not: CNY}}}
  - {id: 2, zh: 转贴现和福费廷, en: Bought paper, definition: loans.bought, where: {is_bought: true}}
""",
    "dbt_project/models/own_loans_v1.sql": """
select loan_id, currency, product in ('rediscount', 'forfaiting') as is_bought, amount
from {{ ref('fct_loans', v=1) }}
""",
    "dbt_project/models/own_loans.yml": """
models:
  - name: own_loans
    config: {materialized: table, contract: {enforced: true}}
    versions: [{v: 1}]
    columns:
      - {name: loan_id, data_type: string, constraints: &required [{type: not_null}]}
      - {name: currency, data_type: string, constraints: *required}
      - {name: is_bought, data_type: boolean, constraints: *required}
      - {name: amount, data_type: "decimal(38,10)", constraints: *required}
""",
    "expectations/checks/L2.yaml": """
form: L2
citation: Internal reporting manual
checks:
  - {id: L2-001, rule: "[1.A]=[1.1.A]+[1.2.A]"}
  - {id: L2-002, rule: "[1.A]=G01_II_[1.A]"}
""",
    "rulebook/skills/L2.yaml": """
- name: l2.cells
  version: 1.0.0
  kind: compute
  subject: L2
  in_force: {from: 2026-01-01}
  definitions: [loans.amount@1, loans.bought@1, loans.risk_class@1, loans.region@1, currency.conversion@1]
  allow: {actions: [read_snapshot, run_sql], tables: [loans, customers, fx_rates], data_classes: [internal]}
  lookups: [customers, fx_rates]

- name: l2.checks
  version: 1.0.0
  kind: check_cells
  subject: L2
  in_force: {from: 2026-01-01}
  allow: {actions: [read_cells]}
""",
}


def first_release(name):
    return PackRelease(name, unarchived(FIRST_RELEASES / f"{name}.tar.gz"))


class FirstRelease:
    """The first release's own code, from the repository's history, run in processes of its own."""

    def __init__(self, folder):
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=False)
        if archive.returncode:
            pytest.skip(f"This checkout's history lacks {COMMIT}.")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as opened:
            opened.extractall(folder, filter="data")
        self.code = folder / "plugins"
        # It imports a reader of workbooks that is no longer installed, and is given only CSV here.
        (self.code / "python_calamine.py").write_text("CalamineError = CalamineWorkbook = None\n")
        (self.code / "python_calamine-0.dist-info").mkdir()
        (self.code / "python_calamine-0.dist-info/METADATA").write_text("Name: python-calamine\nVersion: 0\n")

    def __call__(self, root, *words):
        command = [sys.executable, "-c", "from bythebook.cli.app import main; main()", *map(str, words)]
        environment = os.environ | {"PYTHONPATH": str(self.code)}
        done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


def with_own_work(project):
    """Edits G01_II, and adds the form L2, as the first release's manual has one do. Neither is frozen yet."""
    project.edit("rulebook/forms/G01_II.yaml", "en: All loans,", "en: All of our loans,")
    last = "where: {days_overdue: {over: 90}}}\n"
    project.edit("rulebook/forms/G01_II.yaml", last, last + OWN_ROW)
    project.edit("rulebook/skills/G01_II.yaml", "1.0.0\n  kind: compute", "1.1.0\n  kind: compute")
    project.edit("bythebook.yaml", "en: Example Bank", "en: Our Bank")
    for name, text in _OWN_FORM.items():
        (project.root / name).write_text(text.lstrip(), "utf-8")
