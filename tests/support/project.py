"""Drives the command line in this process, so that dbt and GX are imported once for many runs."""

import csv
import json
import re
import shutil
from contextlib import chdir, closing
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bythebook.app import signing
from bythebook.app.actors import Actor
from bythebook.cli.app import application
from bythebook.core import Refused, Severity
from bythebook.filing.run import Run
from bythebook.rulebook.project import Project
from tests.support import ROOT
from tests.support.tables import read_rows

# For the tiny pack of examples/berka. Made up: no row is from the data set.
LOANS = """loan_id;date;amount;duration;payments;status
1;930705;1200;12;100.00;A
2;950102;2400;24;100.00;B
3;981231;36018;36;1000.50;C
4;980101;600;12;50.00;D
"""


@dataclass
class CommandResult:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def red_lines(self):
        return [finding for finding in self.json["findings"] if finding["severity"] == "red_line"]

    @property
    def queries(self):
        return [finding for finding in self.json["findings"] if finding["severity"] == "query"]

    @property
    def rules(self):
        return {finding["rule"] for finding in self.red_lines}


@dataclass
class ProjectDriver:
    """Drives one project, as somebody at a terminal does. Calling it runs a `bythebook` command there."""

    root: Path
    period: str

    def __call__(self, *arguments):
        with chdir(self.root):
            words = list(map(str, arguments))
            result = CliRunner().invoke(application(*words[:1]), words, catch_exceptions=False)
        return CommandResult(result.exit_code, result.stdout, result.stderr)

    def actor(self, name=None):
        """That person, to call a use case of `app/` with. The settings are read as they are now."""
        return Actor.at(self.root).named(name)

    def queries(self, run):
        """The ids of that run's queries."""
        with closing(Project.find(self.root)) as project:
            return [finding.id for finding in Run.find(project, run).findings if finding.severity is Severity.QUERY]

    def run(self, *more, data="data", period=None):
        return self("run", "--period", period or self.period, "--data", data, "--user", "maker", "--json", *more)

    def cells(self, run, *more):
        answer = self("cells", run, *more)
        assert answer.code == 0, answer.err
        return {f"{r['form']}[{r['row']}.{r['column']}]": r for r in csv.DictReader(answer.out.splitlines())}

    def sign(self, run):
        """Explain each query, and approve."""
        if queries := self.queries(run):
            with closing(self.actor("maker")) as maker:
                signing.explain(maker, run, queries, "Looked into.")
        answer = self("approve", run, "--user", "checker")
        assert answer.code == 0, answer.err

    def propose(self, *arguments):
        """Returns the proposal's id."""
        answer = self(*arguments, "--reason", "Because.", "--user", "maker", "--json")
        assert answer.code == 0, answer.err
        return answer.json["proposal"]

    def change(self, *arguments):
        """Propose, and have it approved."""
        proposal = self.propose(*arguments)
        assert self("approve", proposal, "--user", "checker").code == 0
        return proposal

    def file(self, *more, **named):
        """Run, sign and release. Returns the run's id."""
        answer = self.run(*more, **named)
        assert answer.code == 0, answer.out
        self.release(answer.json["run"])
        return answer.json["run"]

    def release(self, run):
        """Sign, and release into out/."""
        self.sign(run)
        released = self("release", run, "--out", "out")
        assert released.code == 0, released.err

    def figure(self, cell, *more):
        """Its exact value in a new run."""
        answer = self.run(*more)
        assert answer.code == 0, answer.out
        return Decimal(self.cells(answer.json["run"])[cell]["exact"])

    def freeze(self, *more):
        answer = self("skills", "freeze", *more)
        assert answer.code == 0, answer.err

    def report(self, run):
        return self.find(run).report_path.read_text("utf-8")

    def find(self, run):
        return Run.find(Project.find(self.root), run)

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text, f"{old!r} is not in {name}"
        (self.root / name).write_text(text.replace(old, new), "utf-8")

    def file_only(self, forms):
        self.edit("bythebook.yaml", "    nil:\n", f"    forms: [{forms}]\n    nil:\n")

    def copy(self, root):
        return ProjectDriver(Path(shutil.copytree(self.root, root)), self.period)


def refused(says=""):
    """The use case that is called inside must refuse, with those words."""
    return pytest.raises(Refused, match=re.escape(says) or None)


def tiny_project(root, loans=LOANS):
    shutil.copytree(ROOT / "examples/berka", root, ignore=shutil.ignore_patterns(".bythebook"))
    (root / "rulebook/skills").mkdir()
    shutil.copyfile(ROOT / "tests/support/berka_skills.yaml", root / "rulebook/skills/L1.yaml")
    (root / "data").mkdir()
    (root / "data/loans.csv").write_text(loans)
    return ProjectDriver(root, "1998")


def exact_cells(project, run):
    figures = ((cell, row["exact"]) for cell, row in project.cells(run).items() if row["exact"])
    return {cell: Fraction(exact) if "/" in exact else Decimal(exact) for cell, exact in figures}


def expected_cells(reference, period):
    rows = read_rows(reference / f"bank/expected/{period}.csv")
    return {f"{row['form']}[{row['row']}.{row['column']}]": Decimal(row["exact"]) for row in rows}
