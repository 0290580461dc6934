"""A run's pages, and the report that is downloaded from them."""

import io
import re
from datetime import timedelta

import openpyxl
import pytest
from pdfminer.high_level import extract_pages
from pdfminer.layout import LTTextContainer

from tests.support.project import LOANS, tiny_project

RUN = "/runs/r-0004"
ROLES = """access:
  roles:
    staff: {people: [maker, checker], data_classes: [personal]}
    examination: {people: [examiner], forms: [L2]}
entities:"""
LAST_YEAR = "row,column,value\n1,A,3\n1,B,3.00\n2.1,B,0.12\n2.2,B,0.04\n2.3,B,2.78\n2.4,B,0.06\n"


def _in_ten_thousands(root):
    project = tiny_project(root)
    unit = 'unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}\n#'
    project.edit("rulebook/forms/L1.yaml", "unit:", unit)
    years = "".join(f"  - {{id: {id_}, zh: 列{id_}, en: Column {id_}, measure: sum(amount)}}\n" for id_ in "DEFGHIJKLM")
    project.edit("rulebook/forms/L1.yaml", "\nrows:", f"{years}\nrows:")
    project.edit("bythebook.yaml", "    scope:", "    timezone: Asia/Shanghai\n    scope:")
    project.freeze("--replace")
    (root / "data/loans.csv").write_text(LOANS.replace("36018;36;1000.50", "17030520;36;473070.00"))
    (root / "old").mkdir()
    (root / "old/L1_1996.csv").write_text(LAST_YEAR)
    assert project("history", "import", "old", "--user", "maker").code == 0
    project.run()
    (root / "late.csv").write_text("cell,by\nL1[2.3.D],450000\nL1[3.6.D],450000\n")
    project.change("adjust", "r-0002", "--file", "late.csv")
    assert project.run().code == 0
    return project


@pytest.fixture
def moved(once):
    """A form of 13 columns in 万元, last filed two years ago. r-0004 has an adjustment, and supersedes r-0002."""
    return once("ten-thousands", _in_ten_thousands)


def test_the_overview_opens_with_what_a_signer_needs(workbench, moved):
    checker = workbench.open(moved, "checker", RUN, "zh")
    assert "未触及红线" in checker.text("#verdict")
    assert "合计 · 金额 L1[1.B]" in (moves := checker.text("#moves"))
    assert "L1[2.3.B]" not in moves, "it is the same move again"
    assert re.search(r"1,703.47 万元\s+3.00 万元\s+\+1,700.47 万元\s+\+56,682.33%\s+1996", moves)
    assert re.search(
        r"Because.*存续且正常 · 列D L1\[2.3.D] \+45.00 万元.*maker.*checker", checker.text("#changed"), re.DOTALL
    )
    assert "没有校验关系覆盖的非零数字" in checker.text("#unchecked-parts")
    opened = moved.find("r-0004").opening.at + timedelta(hours=8)
    assert f"{opened:%Y-%m-%d %H:%M}" in checker.text("#verdict")
    assert "校验输入数据" in (journal := checker.go(f"{RUN}/record").text("#journal"))
    assert "check_inputs" not in journal

    assert "r-0004" in checker.go("/runs/r-0002").text("#verdict .why a")
    assert checker.page.locator("#approve").count() == 0
    assert "待签发" not in checker.go("/runs/r-0002/forms").text(".run-title")


def test_a_form_shows_the_prior_period_and_every_amount_of_its_panel_has_a_unit(workbench, moved):
    checker = workbench.open(moved, "checker", RUN, "zh")
    with checker.page.expect_navigation():
        checker.page.click("#moves [data-cell='L1[1.B]']")
    assert checker.text("#panel h2") == "1 合计"
    checker.page.click("[id='L1[2.3.B]'] button")
    assert checker.text("[id='L1[2.3.B]']").split() == ["1,703.05", "2.78", "+1,700.27"]
    assert checker.text("[id='L1[2.1.B]']").split() == ["0.12"], "it has not moved"
    assert checker.page.locator("#panel .figures dd:visible").all_inner_texts() == [
        "1,703.05 万元",
        "2.78 万元",
        "+1,700.27 万元 (+61,160.79%)",
        "17,030,520.00 元",
    ]
    checker.page.click("[id='L1[2.3.D]'] button")
    assert checker.text("#panel [data-show=adjustment]").startswith("+45.00 万元")
    checker.page.click("[id='L1[1.A]'] button")
    assert checker.text("#panel [data-show=filed]") == "4", "a count has no unit"

    checker.go(f"{RUN}#L1[2.2.B]").page.wait_for_url("**/forms/L1*")
    assert "已到期未还清" in checker.text("#panel h2")


def test_a_signature_is_refused_if_an_explanation_changed_after_it_was_shown(workbench, queried):
    [query] = queried.queries("r-0001")
    queried("explain", "r-0001", query, "--text", "As first said.", "--user", "maker")
    checker = workbench.open(queried, "checker", "/runs/r-0001")
    assert "every query has been explained" in checker.text("#verdict")
    queried("explain", "r-0001", query, "--text", "As said later.", "--user", "maker")
    assert checker.press("#approve [name=yes]")
    assert "As said later." in checker.go("/runs/r-0001").text("#findings")
    assert checker.press("#approve [name=yes]") == ""
    assert checker.text("#verdict h1") == "Approved, not yet released"


def test_the_report_is_downloaded_before_release_and_prints_every_column(workbench, moved, page, tmp_path):
    name, content = workbench.open(moved, "checker", RUN).download("#download")
    (report := tmp_path / name).write_bytes(content)
    page.goto(report.as_uri())
    assert all(words in page.inner_text("#summary") for words in ("主要变动", "Largest moves", "万元 10,000 yuan"))
    assert "UTC+08:00" in page.inner_text("#verdict")
    page.check("#en")
    sheets = extract_pages(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    texts = ((sheet, [box for box in sheet if isinstance(box, LTTextContainer)]) for sheet in sheets)
    wide = ["".join(box.get_text() for box in boxes) for sheet, boxes in texts if sheet.width > sheet.height]
    assert [("Column D" in text, "Column M" in text, "10,000 yuan" in text) for text in wide] == [
        (True, False, True),
        (False, True, True),
    ]
    assert page.locator(".return").count() == 1, "the page is as it was"


def test_a_draft_workbook_is_marked_and_passes_for_no_other_return(workbench, ran):
    name, content = workbench.open(ran, "maker", "/runs/r-0001").download("#draft")
    sheet = openpyxl.load_workbook(io.BytesIO(content))["L1"]
    rows = list(sheet.iter_rows(values_only=True))
    assert "not to be filed" in "".join(filter(None, rows[3]))
    assert rows[6][3:5] == (4, 40218)
    (ran.root / "old").mkdir()
    (ran.root / "old" / name).write_bytes(content)
    assert "it is a draft" in ran("history", "import", "old", "--user", "maker").err
    assert "our own export" in ran("compare", "r-0001", f"old/{name}", "--user", "maker", "--json").json["skipped"][-1]


def test_pages_and_downloads_hold_only_what_the_readers_roles_cover(workbench, shapes):
    shapes.edit("bythebook.yaml", "entities:", ROLES)
    with workbench.client(shapes, "checker") as checker, workbench.client(shapes, "examiner") as examiner:
        for path in ("/forms/L2", "/report"):
            assert "Zdena" in checker.get(f"/runs/r-0001{path}").text
        for path in ("", "/forms", "/forms/L2", "/changes", "/basis", "/record", "/report"):
            reply = examiner.get(f"/runs/r-0001{path}")
            assert (reply.status_code, "Zdena" in reply.text, "40,218" in reply.text) == (200, False, False), path
        assert examiner.get("/runs/r-0001/forms/L1").status_code == 403
        assert checker.get("/runs/r-0001/forms/L9").status_code == 409
        book = openpyxl.load_workbook(io.BytesIO(examiner.get("/runs/r-0001/draft").content))
    assert book.sheetnames == ["L2"]
    assert {"***", "Zdena"}.intersection(value for row in book["L2"].values for value in row) == {"***"}


def test_every_page_of_a_run_that_stopped_early_says_so(workbench, tiny):
    (tiny.root / "data/loans.csv").write_text(LOANS.replace(";A\n", ";X\n"))
    tiny.run()
    maker = workbench.open(tiny, "maker", "/runs/r-0001")
    assert "Red line" in maker.text("#verdict .why")
    assert "stopped before any cell was checked" in maker.text("#unchecked-parts")
    assert "before it had computed a form" in maker.go("/runs/r-0001/forms").text()
    for part in ("changes", "basis", "record"):
        assert "stopped" in maker.go(f"/runs/r-0001/{part}").text(".run-title")
    assert "no figures" in maker.go("/runs/r-0001/draft").text()
