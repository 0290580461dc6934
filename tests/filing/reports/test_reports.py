import json
from decimal import Decimal

import openpyxl
from playwright.sync_api import expect

from tests.support.project import LOANS

MARKUP = "</script><img src=x onerror=\"document.title='run'\">{{ 7*7 }}"


def test_a_reviewer_goes_from_the_verdict_to_a_cells_basis(filed_bank, page):
    [report] = filed_bank.root.glob("out/*/report.html")
    cell = filed_bank.cells("r-0001")["G01_II[1.A]"]
    page.goto(report.as_uri())
    expect(page.locator("h1")).to_contain_text("Approved and released")
    expect(page.locator("#checks")).to_contain_text("G11_II is left out by an `absent` declaration")
    expect(page.locator("#declared")).to_contain_text("The bank neither leases nor borrows gold.")

    page.locator('[id="G01_II[1.A]"]').click()
    figures = (f"{Decimal(cell[name]):,f}" for name in ("exact", "filed"))
    for text in (*figures, "loans.amount@1", "g01_ii.cells@", "[1.A]=G01_[62.C]", "填报说明", "loans.csv"):
        expect(page.locator("#panel")).to_contain_text(text)

    page.keyboard.press("Escape")
    page.locator("#zh").check()
    assert page.locator("h1").inner_text().strip() == "已签发并发布"


def test_a_stopped_run_is_marked_and_a_files_text_stays_text(tiny, page):
    (tiny.root / "data/loans.csv").write_text(LOANS.replace(";A\n", f";{MARKUP}\n"))
    tiny.run()
    page.goto(tiny.find("r-0001").report_path.as_uri())
    expect(page.locator("h1")).to_contain_text("not fileable")
    expect(page.locator(".finding.red_line")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


def test_each_workbook_holds_the_filed_figures(filed_bank):
    [folder] = (filed_bank.root / "out").iterdir()
    found = {}
    for edition in json.loads((folder / "manifest.json").read_text("utf-8"))["editions"]:
        sheet = openpyxl.load_workbook(folder / f"{edition['form']}.xlsx")[edition["form"]]
        header, _, *rows = sheet.iter_rows(min_row=5, values_only=True)
        for row in rows:
            for column, value in zip(header[3:], row[3:], strict=True):
                if isinstance(value, int | float):
                    found[f"{edition['form']}[{row[0]}.{column}]"] = Decimal(str(value))
    assert found == {cell: Decimal(row["filed"]) for cell, row in filed_bank.cells("r-0001").items() if row["filed"]}


def test_a_name_is_never_a_formula(tiny):
    tiny.edit("bythebook.yaml", "zh: PKDD'99 捷克银行", "zh: =1+1")
    tiny.run()
    tiny.sign("r-0001")
    tiny("release", "r-0001", "--out", "out")
    cell = openpyxl.load_workbook(next(tiny.root.glob("out/*/L1.xlsx"))).active["A2"]
    assert (cell.data_type, cell.value) == ("s", "填报机构：=1+1")
