"""Reads a folder as one table, and checks its own totals, without a run."""

from dataclasses import dataclass

import yaml

from bythebook.core import Period, Severity, Stop
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.snapshot import SnapshotTable, take
from bythebook.intake.totals.verdicts import check_totals
from bythebook.rulebook.project import Names
from bythebook.rulebook.sources import SourceDeclaration
from bythebook.rulebook.tables import Table

PERIOD = Period.parse("2026-09")
LOANS = Table.model_validate(
    yaml.safe_load("""
table: loans
title: Loans
citation: A test
key: [loan_id]
columns:
  loan_id: {type: id}
  name: {type: text}
  currency: {type: code, codes: [CNY, USD]}
  balance: {type: money}
  rate: {type: rate}
  days: {type: integer}
""")
)
HEADER = "loan_id,name,currency,balance,rate,days\n"
ROWS = ["L1,Ann,CNY,100.10,0.04,0\n", "L2,Bo,CNY,200.20,0.05,30\n", "L3,Cy,USD,300.30,0.06,60\n"]
BODY = HEADER + "".join(ROWS)


@dataclass
class Checked:
    rows: int | None
    passed: dict
    findings: list
    given: frozenset = frozenset()
    table: SnapshotTable | None = None

    @property
    def agreed(self):
        return {rule.rpartition(".")[2] for rule, has_passed in self.passed.items() if has_passed}

    def of(self, severity):
        return {one.rule.removeprefix("loans.control."): one for one in self.findings if one.severity is severity}

    @property
    def red(self):
        return self.of(Severity.RED_LINE)

    @property
    def notes(self):
        return self.of(Severity.NOTE)


def checked(files, folder, contents, table=LOANS, **declared):
    """`contents` are the files by name, or the text of loans.csv."""
    folder.mkdir(exist_ok=True)
    for name, content in ({"loans.csv": contents} if isinstance(contents, str) else contents).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    naming = TableNames(table, Names(), declared=SourceDeclaration(**declared))
    try:
        found = Catalog.of_folder(folder, [table.table], Names(), PERIOD).files_of(naming)
        read = SnapshotTable(**take(found, naming, {}, files))
    except Stop as stop:
        return Checked(None, {}, list(stop.findings))
    result = check_totals(table, read.source(files, ()), read.rows, (*read.totals, *read.flags), PERIOD.end)
    return Checked(read.rows, result.passed, result.findings, frozenset(result.given), read)
