"""The English example is filed for two quarters, across the end of its year in March."""

import csv
import re
import shutil
import subprocess
import sys
from decimal import Decimal

import openpyxl
import pytest

from bythebook.core import Period
from bythebook.filing.records import VarianceResults
from bythebook.filing.states import Step
from tests.support import ROOT
from tests.support.project import ProjectDriver

EXAMPLE = ROOT / "examples/building_society"
LAST, FIRST = "FYE2026-03-Q4", "FYE2027-03-Q1"
CHINESE_OR_YUAN = re.compile(r"[\u2e80-\u9fff\uff00-\uffef¥]|yuan|rmb|cny", re.IGNORECASE)


def copied(root):
    return ProjectDriver(shutil.copytree(EXAMPLE, root, ignore=shutil.ignore_patterns(".bythebook")), FIRST)


@pytest.fixture(scope="module")
def society(tmp_path_factory):
    """Filed by just the commands of its README."""
    project = copied(tmp_path_factory.mktemp("society") / "project")
    commands = re.findall(r"^bythebook ([^#\n]+)", (EXAMPLE / "README.md").read_text(), re.MULTILINE)
    assert [command.split()[0] for command in commands] == ["run", "approve", "release"] * 2 + ["audit"]
    for command in commands:
        answer = project(*command.split())
        assert answer.code == 0, f"{command}: {answer.out}{answer.err}"
    return project


def edition(society, period):
    [folder] = society.root.glob(f"editions/wharfedale_{period}_*")
    return folder


@pytest.mark.parametrize(
    ("period", "exact", "filed"),
    [
        (LAST, {"r0010": "1473750.95", "r0050": "655000"}, ["1474", "1294", "180", "12.19", "655", "8"]),
        (FIRST, {"r0010": "1633481.35", "r0050": "166000"}, ["1633", "1454", "179", "11.00", "166", "10"]),
    ],
)
def test_the_figures_are_in_thousands_and_the_years_advances_start_again_in_april(society, period, exact, filed):
    rows = csv.DictReader((edition(society, period) / "M1.csv").read_text().splitlines())
    totals = {row["row"]: row for row in rows if row["column"] == "c0030"}
    assert [row["filed"] for row in totals.values()] == filed
    assert all(Decimal(totals[row]["exact"]) == Decimal(value) for row, value in exact.items())


def test_the_new_year_opens_with_the_closing_figures_of_march(society):
    movements = society.find("r-0002").record(Step.COMPARE, VarianceResults).movements
    totals = {one.cell.row: one for one in movements if one.cell.column == "c0030"}
    balance, advances = totals["r0010"], totals["r0050"]
    assert (balance.previous, balance.year_start, balance.year_to_date) == (1474, 1474, 159)
    assert (advances.previous, advances.opening, advances.year_to_date) == (655, 0, 166)


@pytest.mark.parametrize("period", [LAST, FIRST])
def test_what_is_sent_holds_no_chinese_and_no_yuan(society, period):
    rows = list(openpyxl.load_workbook(edition(society, period) / "M1.xlsx").active.values)
    assert rows[1][:3] == (
        "Institution: Wharfedale Building Society",
        None,
        f"Reporting date: {Period.parse(period).end}",
    )
    assert rows[2][:3] == ("Scope: solo", None, "Unit: GBP thousands")
    assert rows[4] == ("Row", "Item", "c0010", "c0020", "c0030")
    assert CHINESE_OR_YUAN.findall(str(rows) + (edition(society, period) / "M1.csv").read_text()) == []
    assert 'id="en" checked' in (edition(society, period) / "report.html").read_text("utf-8")


def test_no_file_of_the_example_holds_chinese():
    files = [path for path in EXAMPLE.rglob("*") if path.is_file() and ".bythebook" not in path.parts]
    assert len(files) > 10
    assert [path.name for path in files if CHINESE_OR_YUAN.search(path.read_text("utf-8"))] == []


def test_its_editions_are_history_for_another_project_and_pass_its_checks(society, tmp_path):
    other = copied(tmp_path / "other")
    imported = other("history", "import", society.root / "editions", "--user", "maker", "--json").json["imported"]
    assert [one["period"] for one in imported] == [LAST, FIRST]
    (other.root / "rules.txt").write_text("[R0010]=[R0020]+[R0030] for columns c0010 to c0030")
    for name in ("M1.xlsx", "M1.csv"):
        checked = other("check", edition(society, FIRST) / name, "--rules", "rules.txt", "--json")
        assert (checked.code, checked.json["rules"][0]["passed"]) == (0, 3)


def test_a_run_in_a_process_of_its_own_says_nothing_but_its_steps(tmp_path):
    """There, as at a terminal, dbt runs in a second process."""
    words = ["run", "--period", FIRST, "--data", f"data/{FIRST}", "--user", "maker"]
    root = copied(tmp_path / "project").root
    done = subprocess.run([sys.executable, "-m", "bythebook.cli", *words], cwd=root, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (0, len(Step)), done.stderr


def test_a_calendar_quarter_is_refused_with_the_name_to_use(tmp_path):
    answer = copied(tmp_path / "project")("run", "--period", "2026-Q1", "--user", "maker")
    assert (answer.code, f"{LAST}, which runs from 2026-01-01 to 2026-03-31" in answer.err) == (3, True)


def test_a_check_that_names_a_scope_which_the_project_lacks_stops_the_run(tmp_path):
    project = copied(tmp_path / "project")
    project.edit("bythebook.yaml", "solo", "single")
    [line] = project.run(data=f"data/{FIRST}").red_lines
    assert "M1-004 names the scope solo" in line["message"]["en"]


def test_a_windows_1252_delivery_is_not_taken_for_chinese(tmp_path):
    project = copied(tmp_path / "project")
    book = project.root / "data" / FIRST / "mortgages.csv"
    book.write_bytes(book.read_text().replace("00101", "Müller").encode("cp1252"))
    stopped = project("run", "--period", FIRST, "--user", "maker")
    assert (stopped.code, ") is not UTF-8 text" in stopped.out + stopped.err) == (3, True)
