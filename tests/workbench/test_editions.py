"""What has been filed: editions, the regulator's answers, and a head office's branches."""

import io
import zipfile
from contextlib import closing

from openpyxl import load_workbook

from bythebook.app.filing import entities, runs
from bythebook.core import Period
from bythebook.filing.workflow import run_to_review
from tests.filing.reports.test_official import write_blank
from tests.support.family import LOANS, family_project

RUN = "r-0001"
ROLES = """access:
  roles:
    all: {people: [maker, checker]}
    ledger: {people: [accountant], forms: [G01]}
entities:"""


def upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_editions_shows_the_receipt_and_the_reason_for_a_return(workbench, filed):
    maker = workbench.open(filed, "maker", f"/editions/{RUN}")
    assert "checker" in maker.text("#signers")
    assert maker.page.locator("#mark [name=to]:checked").count() == 0
    maker.page.check("[name=to][value=returned]")
    assert "receipt" in maker.press("#mark button")

    maker.page.fill("#mark [name=comment]", "Row 2.2 <b>is</b> too low.")
    maker.page.set_input_files("#mark [name=files]", upload("退回通知.txt", b"No. 7"))
    assert maker.press("#mark button") == ""
    assert maker.page.get_attribute("#resubmit form", "action").endswith(f"/runs/{RUN}/again")

    shown = maker.go("/editions").text(f"#{RUN} .answers")
    assert all(words in shown for words in ("returned", "Row 2.2 <b>is</b> too low.", "maker"))
    assert maker.download("a.receipt") == ("退回通知.txt", b"No. 7")
    assert "No edition fits" in maker.go("/editions?period=1997").text()

    receipt = maker.go("/editions").page.get_attribute("a.receipt", "href").removeprefix("/bythebook")
    filed.edit("bythebook.yaml", "entities:", ROLES)
    with workbench.client(filed, "accountant") as other:
        assert "too low" not in other.get("/editions").text
        closed = (receipt, *(f"/editions/{RUN}{more}" for more in ("", "/evidence", "/report.html")))
        assert {other.get(path).status_code for path in closed} == {403}


def test_many_forms_are_marked_at_once_and_ticking_all_undoes_no_return(workbench, shapes):
    shapes.release(RUN)
    shapes("mark", RUN, "returned", "--form", "L1", "--comment", "Too low.", "--user", "maker")
    maker = workbench.open(shapes, "maker", f"/editions/{RUN}")
    maker.page.check("[name=to][value=accepted]")
    maker.page.fill("#mark [name=comment]", "No. 8")
    assert "Tick each form" in maker.press("#mark button")
    maker.page.check("#editions [data-ticks]")
    assert maker.press("#mark button") == ""
    states = {one["form"]: one["state"] for one in shapes("editions", "--json").json["editions"]}
    assert (states.pop("L1"), set(states.values())) == ("returned", {"accepted"})
    assert maker.text("#answers").count("No. 8") == 1


def test_a_resubmission_gives_its_reason_and_the_first_edition_leads_to_it(workbench, filed):
    filed("mark", RUN, "returned", "--comment", "Too low.", "--user", "maker")
    filed.edit("data/loans.csv", "2400;24;100.00", "4800;24;200.00")
    again = filed.run().json["run"]
    maker = workbench.open(filed, "maker", f"/editions/{RUN}")
    assert again in maker.text("#resubmit")

    filed.release(again)
    assert "superseded" in maker.go(f"/editions/{RUN}").text("#L1")
    assert maker.page.locator("#resubmit").count() == 0
    maker.press("#L1 >> text=see edition 2")
    assert all(words in maker.text("#resubmission") for words in ("Looked into.", "4,800", "delivered again"))
    assert b"2400,4800" in maker.download("a[href$='differences.csv']")[1]


def test_an_edition_is_filled_in_audited_and_packed_for_an_examiner(workbench, filed, tmp_path):
    maker = workbench.open(filed, "maker", f"/editions/{RUN}")
    write_blank(tmp_path / "blank.xlsx")
    maker.page.select_option("#fill [name=form]", "L1")
    maker.page.set_input_files("#fill [name=files]", tmp_path / "blank.xlsx")
    assert maker.press("#fill button") == ""
    assert "=D2+D3" in maker.text("#filled")
    name, content = maker.download("#filled a")
    assert (name, load_workbook(io.BytesIO(content)).active["C7"].value) == ("L1_TEST.xlsx", 36018 + 600)

    examiner = workbench.open(filed, "examiner", f"/editions/{RUN}")
    examiner.press("#audit")
    assert "clean" in examiner.text("#verdict")
    assert all(" " in name for name in examiner.page.locator("main td:first-child").all_inner_texts())
    assert zipfile.ZipFile(io.BytesIO(maker.download("#evidence button")[1])).testzip() is None

    run = filed.find(RUN)
    stored = run.files.path(run.manifest.files["L1.csv"])
    stored.chmod(0o600)
    stored.write_text("another")
    examiner.go(f"/editions/{RUN}").press("#audit")
    assert "failed" in examiner.text("#verdict")


def test_a_head_office_and_its_branches_are_answered_signed_and_released_together(workbench, tmp_path):
    project = family_project(tmp_path / "family")
    (project.root / "data/loans.csv").write_text(LOANS.replace(";C;02", ";D;02"))
    with closing(project.actor("maker")) as actor:
        for request in entities.requests(actor, Period.parse("1998"), data="data"):
            run_to_review(project.find(runs.open_run(actor, request)), lambda _: None)
    maker, checker = (workbench.open(project, login, "/branches") for login in ("maker", "checker"))
    assert checker.page.locator("#sign-all").count() == 0
    assert maker.press("#tying button") == ""
    assert "every remainder is named" in maker.text("#tie")
    assert "the 1 that" in checker.go("/branches").text("#sign-all")

    maker.page.click("#queries summary")
    maker.page.fill("#queries [name=text]", "One old loan.")
    assert "Tick each" in maker.press("#queries button")
    maker.page.check("#queries [data-ticks]")
    assert maker.press("#queries button") == ""

    checker.go("/branches")
    [query] = project.queries(RUN)
    project("explain", RUN, query, "--text", "Two old loans.", "--user", "maker")
    assert "Nothing was signed" in checker.press("#sign-all button")
    assert checker.go("/branches").press("#sign-all button") == ""
    assert checker.press("#release-all button") == ""
    assert [run["state"] for run in project("runs", "--json").json["runs"]] == ["released"] * 3
    assert checker.go("/editions/r-0002").page.locator("#evidence [name=other_branches][required]").count() == 1
