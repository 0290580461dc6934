"""From an indicator down to the loans, in a browser."""

import csv
from decimal import Decimal

import pytest

from tests.filing.trace.years import BOOKS, NOW, arrears, import_year, years_project


@pytest.fixture
def years(once):
    return once("years", years_project)


def amounts(visitor, selector):
    return [Decimal(text.replace(",", "")) for text in visitor.page.locator(selector).all_inner_texts()]


def test_a_trend_has_its_limits_its_gaps_and_history_that_was_imported_since(workbench, years):
    import_year(years, 1994, {"1": 1000, "2.2": 100, "2.4": 25})
    maker = workbench.open(years, "maker", "/")
    assert maker.text("#indicators .indicator").startswith("Arrears ratio")
    maker.press("#indicators .indicator")
    chart = maker.page.locator("#trend svg")
    assert "1994 12.50%; 1997" in chart.get_attribute("aria-label")
    assert [chart.locator(mark).count() for mark in ("circle", ".line", "circle.unsigned.breach")] == [3, 1, 1]
    assert maker.page.locator("#trend td:nth-child(3)").all_inner_texts() == ["10.00%", "90.00%", "90.00%"]
    assert "Running and in arrears · Amount) ÷ All loans · Amount" in maker.text("#formula")
    assert "Rule 7" in maker.text("#formula")


def test_an_indicator_leads_to_a_slice_a_loan_and_the_returns_that_hold_it(workbench, years, monkeypatch):
    monkeypatch.setattr("bythebook.orchestration.workbench.cells.AT_ONCE", 0)
    maker = workbench.open(years, "maker", "/indicators", "zh")
    maker.press("#arrears")
    maker.press("#movement")
    maker.page.wait_for_selector("#sliced:not([data-live])")
    monkeypatch.setattr("bythebook.orchestration.workbench.cells.AT_ONCE", 1)
    *shares, total = amounts(maker, "#slices .effect")
    assert abs(sum(shares) - total) <= Decimal("0.0002")
    assert f"{total:+}" in maker.text("#summary")

    maker.press("#slices td a:text-is('正常')")
    assert "状态 · 正常" in maker.text("#within")
    id_ = maker.text("#rows .key")
    maker.press("#rows .key")
    assert (BOOKS[0][id_]["status"], BOOKS[1][id_]["status"]) == ("C", "D")
    assert maker.text("#table-loans .changed").split() == ["状态", "正常", "欠款"]

    maker.press(".holds")
    assert f"{BOOKS[0][id_]['amount']:,}.00 克朗" in maker.text("tr:has-text('存续且正常 · 金额 L1')")
    maker.page.fill("[name=value]", "999")
    with maker.page.expect_navigation():
        maker.page.click("#holds button")
    assert "999" in maker.text(".empty")


def test_a_rates_source_rows_keep_its_two_sides_apart_under_headings_and_totals(workbench, years):
    bad = sum(loan["amount"] for loan in BOOKS[1].values() if loan["status"] == "D")
    maker = workbench.open(years, "maker", f"/runs/{NOW}/forms/L1")
    maker.page.click("[id='L1[2.4.C]']")
    assert maker.text("#more .numerator h4") == "Numerator: Running and in arrears · Amount"
    assert maker.text("#more .denominator thead").split() == ["Loans", "Adds", "crowns"]
    for side, total in (("numerator", bad), ("denominator", arrears(BOOKS[1])[1])):
        *lines, last = amounts(maker, f"#more .{side} td.n")
        assert sum(lines) == last == total
        name, content = maker.download(f"#more .{side} .download")
        rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
        assert (side in name, sum(Decimal(row["contribution"]) for row in rows)) == (True, total)

    maker.press("#more .denominator .all")
    keys = maker.page.locator("#rows .key").all_inner_texts()
    maker.press("[rel=next]")
    assert sorted(keys + maker.page.locator("#rows .key").all_inner_texts()) == sorted(BOOKS[1])
    *lines, last = amounts(maker, "#rows td:nth-child(2)")
    assert sum(lines) == last == arrears(BOOKS[1])[1]


def test_roles_and_masking_hold_on_every_page(workbench, years):
    roles = "access: {roles: {clerk: {people: [ann]}, other: {people: [bob], forms: [L9]}}}\n"
    years.edit("bythebook.yaml", "entities:", roles + "entities:")
    years.edit("rulebook/tables/loans.yaml", "loan_id: {type: id", "loan_id: {data_class: personal, type: id")
    pages = [f"/runs/{NOW}/{page}?cell=arrears" for page in ("movement", "sources")]
    with workbench.client(years, "ann") as ann, workbench.client(years, "bob") as bob:
        for page in (*pages, f"/runs/{NOW}/cell?cell=L1[1.B]"):
            shown = ann.get(page).text
            assert ("***" in shown, 'class="key"' in shown, bob.get(page).status_code) == (True, False, 403)
        closed = [f"{pages[0]}&by=loan_id", f"{pages[1]}&where=loan_id=5", f"/runs/{NOW}/row?cell=arrears&key=5"]
        assert {ann.get(page).status_code for page in closed} == {403}
        assert "No role of ann" in ann.get(closed[0], headers={"X-Workbench": "refresh"}).raise_for_status().text
        assert "No role of ann" in ann.get("/holds?column=loan_id&value=5").text
        assert "Arrears" not in bob.get("/indicators").text + bob.get(f"/indicators/arrears?run={NOW}").text
