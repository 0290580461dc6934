"""Cases and documents, from the upload to the export, with no terminal."""

import io
import zipfile

import pytest

from bythebook.app.casework import reviews
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.rest_api import RestApi
from bythebook.rulebook import template
from tests.casework.procedures.test_procedures import ruled, run
from tests.support.project import ProjectDriver
from tests.support.tables import read_rows, write_rows


@pytest.fixture
def shop(tmp_path):
    template.init(tmp_path / "shop", template.Pack.MERCHANTS)
    return ProjectDriver(tmp_path / "shop", "")


def rule(visitor, outcome, comment="I have read it."):
    visitor.page.select_option("#rule [name=outcome]", outcome)
    visitor.page.fill("#rule [name=comment]", comment)
    return visitor.press("#rule button")


def test_cases_are_uploaded_ruled_on_signed_and_exported(workbench, shop, tmp_path, monkeypatch):
    woken = []
    monkeypatch.setattr(RestApi, "answer", lambda _, subject, *__: woken.append(subject))
    maker = workbench.open(shop, "maker")
    assert maker.page.locator(".site > a[href*='/bythebook/']").all_inner_texts()[1:] == ["Cases", "Proposals"]

    def upload(folder=None):
        maker.go("/cases").page.locator("#start-not_new").evaluate("one => one.open = true")
        maker.page.set_input_files("#start-not_new [name=file]", shop.root / "data/not_new.csv")
        if folder:
            maker.page.set_input_files("#start-not_new [webkitdirectory]", folder)
        assert maker.press("#start-not_new button") == ""
        return maker.page.url.rpartition("/")[2]

    assert upload() == "b-0001"
    assert "files/n3-report.md" in maker.text("#missing")
    assert [upload(shop.root / "data/files") for _ in range(2)] == ["b-0002", "b-0002"]
    assert not maker.page.query_selector("#missing, #rule button, #approve")
    assert "out of date" in maker.go("/cases").text("#batch-list tr:has-text('b-0001')")

    checker = workbench.open(shop, "checker", "/cases/b-0002/case?key=N5")
    assert "里面有别人的照片" in checker.text("#material")
    assert checker.download("#material a") == ("blue.png", (shop.root / "data/files/blue.png").read_bytes())
    assert checker.page.input_value("[name=outcome]") == ""
    assert rule(checker, "liable") == ""
    assert "3 cases still need" in checker.text("#sign-off")
    assert "Tick" in rule(checker, "not_liable")
    checker.page.check("[value=N6]")
    checker.page.check("[value=N8]")
    assert rule(checker, "not_liable") == ""

    checker.page.click("#from-file summary")
    sheet = checker.download("#from-file a")[1].decode()
    (tmp_path / "rulings.csv").write_text(sheet.replace("N7,", "N7,商家有责"), "utf-8")
    checker.page.set_input_files("#from-file [name=file]", tmp_path / "rulings.csv")
    checker.page.fill("#from-file [name=comment]", "The panel's decision.")
    assert checker.press("#from-file button") == ""
    assert (checker.press("#approve [name=yes]"), woken) == ("", [f"{Ask.REVIEW}: b-0002"])
    assert checker.press("#export button") == ""
    zipfile.ZipFile(io.BytesIO(checker.download("#download")[1])).extractall(tmp_path / "out")
    decisions = [(row["outcome"], row["decided_by"]) for row in read_rows(tmp_path / "out/decisions.csv")[4:]]
    assert decisions == [(outcome, "checker") for outcome in ("liable", "not_liable", "liable", "not_liable")]


def test_a_long_batch_has_pages_and_superseded_decisions_are_not_given_out(workbench, shop, monkeypatch):
    monkeypatch.setattr(reviews, "PAGE", 5)
    ruled(shop, run(shop, "not_new")[0], N5="liable", N6="liable", N7="liable", N8="not_liable")
    assert (shop("approve", "b-0001", "--user", "checker").code, shop("case", "export", "b-0001").code) == (0, 0)
    checker = workbench.client(shop, "checker")
    second = checker.get("/cases/b-0001?page=2").text
    assert (">N6<" in second, ">N5<" in second, checker.get("/cases/b-0001/all.zip").status_code) == (True, False, 200)

    rows = read_rows(path := shop.root / "data/not_new.csv")
    write_rows(path, [rows[0] | {"price": "1"}, *rows[1:]])
    assert "N1 in not_new.csv has changed" in checker.get("/cases/b-0001").text
    assert checker.get("/cases/b-0001/all.zip").status_code == 409


def test_a_case_shows_only_what_the_readers_roles_cover(workbench, shop):
    run(shop, "not_new")
    shop.edit("bythebook.yaml", "entities:", "access: {roles: {clerks: {people: [li]}}}\nentities:")
    clerk = workbench.client(shop, "li")
    pages = "".join(clerk.get(path).text for path in ("/cases", "/cases/b-0001", "/cases/b-0001/case?key=N5"))
    assert ("全新 手机" in pages, "别人的照片" in pages, "blue.png" in pages) == (True, False, False)
    assert clerk.get("/cases/b-0001/file?key=N5&path=files/blue.png").status_code == 409


def test_documents_are_uploaded_ruled_on_and_signed(workbench, tmp_path):
    template.init(tmp_path / "packs", template.Pack.INSURANCE)
    project = ProjectDriver(tmp_path / "packs", "")
    maker = workbench.open(project, "maker", language="zh")
    maker.page.set_input_files("[webkitdirectory]", project.root / "pack")
    assert maker.press("#check-insurance button") == ""
    assert all(quoted in maker.text("#conflicts") for quoted in ("三十日", "90天", "CLAUSE/医疗险条款.md:11"))

    checker = workbench.open(project, "checker", "/cases")
    checker.press("#inspection-list a")
    checker.page.check("#conflicts [data-ticks]")
    assert rule(checker, "no_conflict") == ""
    assert ("Undetermined" in checker.text("#verdict"), checker.page.query_selector("#approve")) == (True, None)
    checker.page.fill("#rest [name=comment]", "I read the rest.")
    assert checker.press("#rest button") == ""
    assert "Consistent" in checker.text("#verdict")
    assert checker.press("#approve [name=yes]") == ""
    assert project("status", "i-0001", "--json").json["state"] == "approved"
