"""A project that the first release's own code made, upgraded. Run it with `pytest tests/harness/packs/long.py`."""

import shutil
from decimal import Decimal

import pytest

from bythebook.harness.skills.registry import Lock
from tests.support.first_release import FirstRelease, with_own_work
from tests.support.project import ProjectDriver
from tests.support.tiny_pack import upgrade
from tests.support.whole_bank import extract, wrong_cells

OWN_CELLS = ("G01_II[9.A]", "L2[", "FIVE_AREAS[")
DAMAGED_THEN = """loan_id;date;amount;duration;payments;status
1;1993-07-04T16:00:00.000Z;1200;12;100.00;A
2;950102;2400;24;99.9999999999992;B
3;31-DEC-98;36018;36;1000.50;C
4;980101;0E-8;12;50.00-;D
"""
CORRECTIONS = """table,key,column,old,new
loans,1,granted_on,1993-07-04T16:00:00.000Z,1993-07-05
loans,2,payments,99.9999999999992,100
loans,3,granted_on,31-DEC-98,1998-12-31
loans,4,amount,0E-8,600
loans,4,payments,50.00-,50
"""


def test_its_corrections_of_values_that_are_read_today_still_replay(tmp_path):
    old, run = FirstRelease(tmp_path / "code"), ("run", "--period", "1998", "--data", "data", "--user", "maker")
    project = ProjectDriver(shutil.copytree(tmp_path / "code/examples/berka", tmp_path / "bank"), "1998")
    (project.root / "data").mkdir()
    (project.root / "data/loans.csv").write_text(DAMAGED_THEN)
    (project.root / "corrections.csv").write_text(CORRECTIONS)
    with pytest.raises(AssertionError, match="imprecise-number"):
        old(project.root, *run)
    old(project.root, "correct", "r-0001", "corrections.csv", "--reason", "Damaged.", "--user", "maker")
    old(project.root, "approve", "p-0002", "--user", "checker")
    old(project.root, *run)
    old(project.root, "approve", "r-0003", "--user", "checker")
    old(project.root, "release", "r-0003", "--out", "out")

    assert [project("replay", run).code for run in ("r-0001", "r-0003")] == [0, 0]
    assert project("audit", "r-0003", "--edition", "out/berka_1998_r-0003").code == 0


def test_it_keeps_its_own_work_replays_its_editions_and_files_the_whole_bank(reference, tmp_path):
    old, project = FirstRelease(tmp_path / "code"), ProjectDriver(tmp_path / "bank", "2026-09")
    old(tmp_path, "init", "bank")
    with_own_work(project)
    old(project.root, "skills", "freeze")
    old(project.root, "run", "--period", "2026-06", "--data", extract(reference, "2026-06"), "--user", "maker")
    old(project.root, "approve", "r-0001", "--user", "checker")
    old(project.root, "release", "r-0001", "--out", "out")
    locked = Lock.load(project.root).skills

    answer = upgrade(project)

    assert (answer.code, answer.json["failing_cases"]) == (0, []), answer.out
    assert {"G01_II", "L2", "FIVE_AREAS"} <= set(answer.json["periods"][0]["compared"])
    assert Lock.load(project.root).skills.items() > locked.items()
    assert project("replay", "r-0001").code == 0
    assert project("audit", "r-0001", "--edition", "out/bank_2026-06_r-0001").code == 0

    assert upgrade(project, "--pack", "whole-bank").code == 0
    project.change("history", "import", extract(reference, "2025-12"), "--tables", "--period", "2025-12")
    run = project.file(data=extract(reference, "2026-09"))

    forms = {path.stem for path in project.root.glob("rulebook/forms/*")}
    # G23 is due by the half-year.
    assert (len(forms), forms - set(project.find(run).plan.filed)) == (27 + 2, {"G23"})
    assert [cell for cell in wrong_cells(project, run, reference, "2026-09") if not cell.startswith(OWN_CELLS)] == []
    cells = project.cells(run)
    assert Decimal(cells["G01_II[9.A]"]["exact"]) == Decimal(cells["L2[1.2.A]"]["exact"]) > 0
    assert project("audit", run).code == 0
