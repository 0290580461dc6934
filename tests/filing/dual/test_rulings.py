"""A ruling against the system stands until somebody else lifts it, and our own figures are no manual return."""

import csv

import openpyxl
import pytest

from bythebook.filing.dual.rulings import ruled_wrong
from tests.filing.dual.test_gray import WHY, beside, clean
from tests.support.project import LOANS

CELL = "L1[2.2.B]"
SLIP = {CELL: "4200"}


def rule(project, comparison, ruling, user):
    return project("gray", "rule", comparison["comparison"], ruling, CELL, "--comment", f"Says {user}.", "--user", user)


def held_up(project, run="r-0001"):
    return [(str(one.cell), one.who, one.comment, one.comparison) for one in ruled_wrong(project.find(run))]


def test_a_wrong_figure_holds_up_every_run_of_the_period_until_it_is_mended(ran):
    found = beside(ran, "1998", SLIP, "r-0001")
    assert held_up(ran) == []
    rule(ran, found, "system_wrong", "head")
    standing = [(CELL, "head", "Says head.", found["comparison"])]
    assert held_up(ran) == standing
    assert CELL in ran("approve", "r-0001", "--user", "checker").err
    assert "has ruled the system wrong" in ran.report("r-0001")
    (ran.root / "data/loans.csv").write_text(LOANS.replace("600;12;50.00", "1200;12;100.00"))
    assert held_up(ran, ran.run().json["run"]) == standing
    (ran.root / "data/loans.csv").write_text(LOANS.replace("2400;24;100.00", "4200;24;175.00"))
    assert held_up(ran, ran.run().json["run"]) == []
    assert held_up(ran) == standing


def test_the_maker_cannot_lift_it_here_or_in_a_new_comparison(ran):
    first = beside(ran, "1998", SLIP, "r-0001")
    rule(ran, first, "system_wrong", "head")
    other = beside(ran, "1998", {CELL: "4300"}, "r-0001")
    assert other["differences"][0]["ruling"] == "system_wrong"
    for comparison in (first, other):
        for ruling in ("manual_wrong", "definition_unclear", "system_wrong"):
            assert "is the maker of r-0001" in rule(ran, comparison, ruling, "Maker").err
    assert beside(ran, "1998", None, "r-0001")["differences"] == []
    assert [who for _, who, *_ in held_up(ran)] == ["head"]
    assert rule(ran, other, "manual_wrong", "checker").code == 0
    assert held_up(ran) == []


def test_whoever_lifted_it_has_not_cleared_a_run_that_they_then_make(ran):
    found = beside(ran, "1998", SLIP, "r-0001")
    rule(ran, found, "system_wrong", "head")
    rule(ran, found, "manual_wrong", "checker")
    theirs = ran("run", "--period", "1998", "--data", "data", "--user", "checker", "--json").json["run"]
    assert (held_up(ran), len(held_up(ran, theirs))) == ([], 1)


@pytest.mark.parametrize(("first", "then"), [("manual_wrong", "system_wrong"), ("system_wrong", "manual_wrong")])
def test_a_new_comparison_revives_no_superseded_ruling(ran, first, then):
    earliest = beside(ran, "1998", SLIP, "r-0001")
    rule(ran, earliest, first, "head")
    beside(ran, "1998", SLIP, "r-0001")
    rule(ran, earliest, then, "head")
    assert beside(ran, "1998", SLIP, "r-0001")["differences"][0]["ruling"] == then
    assert bool(held_up(ran)) == bool(ran("badcases", "--json").json["patterns"]) == (then == "system_wrong")


def test_the_maker_alone_makes_no_period_clean(ran):
    ran("gray", "start", "L1", *WHY)
    found = beside(ran, "1998", SLIP, "r-0001")
    rule(ran, found, "manual_wrong", "maker")
    assert clean(ran) == []
    rule(ran, found, "manual_wrong", "head")
    assert clean(ran) == ["1998"]
    rule(ran, found, "system_wrong", "head")
    beside(ran, "1998", None, "r-0001")
    assert clean(ran) == [], "a manual return that is made to agree does not answer the ruling"


def test_our_own_export_makes_no_period_clean_however_it_was_saved(filed, tmp_path):
    filed("gray", "start", "L1", *WHY)
    manual = beside(filed, "1998", None, "r-0001")
    assert clean(filed) == ["1998"]
    (tmp_path / "cells.csv").write_text(filed("cells", "r-0001").out)
    book = openpyxl.Workbook()
    for row in csv.reader(filed("cells", "r-0001").out.splitlines()):
        book.active.append(row)
    book.save(tmp_path / "cells.xlsx")
    [workbook], [cells] = filed.root.glob("out/*/L1.xlsx"), filed.root.glob("out/*/L1.csv")
    openpyxl.load_workbook(workbook).save(tmp_path / "saved.xlsx")
    exports = [workbook, cells, manual["workbook"], *sorted(tmp_path.glob("*.*"))]
    for export in exports:
        answer = filed("compare", "r-0001", export, "--json")
        assert (answer.code, clean(filed)) == (0, []), export
        assert "our own export" in answer.json["skipped"][-1]


def test_our_own_export_makes_no_period_clean_once_it_is_saved_as_xls(filed, libreoffice, tmp_path):
    filed("gray", "start", "L1", *WHY)
    beside(filed, "1998", None, "r-0001")
    assert clean(filed) == ["1998"]
    [workbook] = filed.root.glob("out/*/L1.xlsx")
    answer = filed("compare", "r-0001", libreoffice.convert(workbook, "xls", tmp_path), "--json")
    assert (answer.code, clean(filed)) == (0, [])
    assert "our own export" in answer.json["skipped"][-1]
