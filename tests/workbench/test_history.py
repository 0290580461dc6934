"""Importing history with no terminal."""

import re

import pytest

from tests.support.earlier import LOANS_1997, migration_project
from tests.support.project import LOANS


def filed_return(path, amount):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"form,row,column,value\nL1,2.2,B,{amount}\n")
    return path


def periods(project):
    return [one["period"] for one in project("history", "list", "--json").json["history"]]


def test_a_folder_of_returns_is_imported_and_shown_back(workbench, tiny, tmp_path):
    for year in ("1996", "1997"):
        filed_return(tmp_path / "filed" / year / "L1.csv", f"{year}00")
    (tmp_path / "filed/notes.txt").write_text("Sent by post.")
    maker = workbench.open(tiny, "maker", "/history")
    assert "Choose the files" in maker.press("#returns button")
    maker.page.set_input_files("#returns [webkitdirectory]", tmp_path / "filed")
    assert maker.press("#returns button") == ""
    assert all(words in maker.text("#imported") for words in ("filed/1996/L1.csv", "notes.txt"))
    assert periods(tiny) == ["1996", "1997"]

    maker.go("/history").press("#L1 a")
    assert all(words in maker.text() for words in ("199,700", "maker", "filed/1997/L1.csv"))


def test_a_period_that_is_typed_is_obeyed_or_refused_and_replacing_is_asked_for(workbench, tiny, tmp_path):
    maker = workbench.open(tiny, "maker", "/history")

    def give(name, amount):
        maker.page.set_input_files("#returns [multiple]", filed_return(tmp_path / name, amount))
        return maker.press("#returns button")

    assert "no period" in give("L1.csv", 100)
    maker.page.fill("#returns [name=period]", "1997")
    assert "is not of 1997" in give("L1_1996.csv", 100)
    assert give("L1.csv", 100) == ""
    maker.page.fill("#returns [name=period]", "1997")
    assert "imported before" in give("L1.csv", 250)
    maker.page.check("[name=replace]")
    assert maker.press("#returns button") == ""
    assert not maker.page.is_checked("[name=replace]")
    assert "250" in maker.go("/history/imported?entity=berka&form=L1&period=1997").text(".return")


@pytest.mark.parametrize("name", ["../L1_1997.csv", "/L1_1997.csv", "1997/../../L1.csv"])
def test_an_upload_stays_inside_its_folder(workbench, tiny, name):
    with workbench.client(tiny, "maker") as maker:
        fields = {"token": re.search(r'name="token" value="(\w+)"', maker.get("/history").text)[1], "entity": "berka"}
        refusal = maker.post("/history/returns", data=fields, files={"files": (name, b"form,row,column,value\n")})
    assert "a name of its own" in refusal.text


def test_opening_tables_show_their_findings_and_then_become_a_proposal(workbench, once):
    project = once("migration", migration_project)
    maker, loans = workbench.open(project, "maker", "/history"), project.root / "1997/loans.csv"
    maker.page.fill("#tables [name=period]", "1997")
    maker.page.fill("#tables [name=reason]", "Our first year.")

    def give(rows):
        loans.write_text(rows)
        maker.page.set_input_files("#tables [multiple]", loans)
        maker.page.set_input_files("#tables [webkitdirectory]", loans.parent)
        assert maker.press("#tables button") == ""
        return maker.text("#checked")

    assert "Nothing is proposed" in give(LOANS_1997.replace(";D", ";Z"))
    assert "Red line" in maker.text("#checked .finding")
    assert "await a second person" in give(LOANS_1997)
    assert "Our first year." in maker.go("/history").text("#opening")


def test_extracts_are_profiled(workbench, tiny):
    (tiny.root / "data/loans.csv").write_text(LOANS.replace(";D", ";Z"))
    maker = workbench.open(tiny, "maker", "/history")
    maker.page.set_input_files("#profile [multiple]", tiny.root / "data/loans.csv")
    assert maker.press("#profile button") == ""
    assert all(words in maker.text("#profiled") for words in ("4 rows", "unmapped codes: Z (1)"))
