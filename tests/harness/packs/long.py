"""A project that the first release's own code made, upgraded. Run it with `pytest tests/harness/packs/long.py`."""

from decimal import Decimal

from bythebook.harness.skills.registry import Lock
from tests.support.first_release import FirstRelease, with_own_work
from tests.support.project import ProjectDriver
from tests.support.tiny_pack import upgrade
from tests.support.whole_bank import extract, wrong_cells

OWN_CELLS = ("G01_II[9.A]", "L2[", "FIVE_AREAS[")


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
