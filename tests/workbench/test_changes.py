"""Answering queries and proposing changes, as people do it in a browser."""

import io

import pytest
from openpyxl import load_workbook

from tests.support.project import LOANS, tiny_project

RUN = "r-0001"
IN_WAN = "unit: {zh: 万元, en: '10,000 yuan', base: {zh: 元, en: yuan}, power: 4, places: 2}\n#"


@pytest.fixture
def in_wan(once):
    """`queried`, with its form filed in 万元."""

    def make(root):
        project = tiny_project(root, LOANS.replace(";C", ";D"))
        project.edit("rulebook/forms/L1.yaml", "unit: ", IN_WAN)
        project.freeze("--replace")
        assert project.run().code == 0
        return project

    return once("in-wan", make)


def fill(visitor, form, **fields):
    for name, value in fields.items():
        visitor.page.fill(f"{form} [name={name}]", value)


def upload(visitor, selector, name, content):
    visitor.page.set_input_files(selector, {"name": name, "mimeType": "application/octet-stream", "buffer": content})


def adjust(visitor, *rows, button="propose"):
    for index, (cell, by) in enumerate(rows, 1):
        if index > 2:
            visitor.page.click("[data-add]")
        fill(visitor, f".adjustments tbody tr:nth-child({index})", cell=cell, by=by)
    fill(visitor, "#adjust", reason="Booked in the wrong year.")
    return visitor.press(f"#adjust [name={button}]")


def id_of(visitor):
    return visitor.page.url.rpartition("/")[2]


def test_a_finding_names_its_rows_and_units_and_links_to_its_cells(workbench, in_wan):
    maker = workbench.open(in_wan, "maker", f"/runs/{RUN}", "zh")
    shown = maker.text(".finding.query")
    assert all(words in shown for words in ("存续且欠款", "3.66 万元", "36,618.00 元", "39,018.00 元"))
    maker.press(".finding.query a:has-text('存续且欠款')")
    assert f"/runs/{RUN}/forms/L1#L1" in maker.page.url


def test_a_team_of_two_can_always_sign_a_resubmission(workbench, resubmitted):
    [barring] = [finding.id for finding in resubmitted.find("r-0002").findings if finding.takes_two]
    checker = workbench.open(resubmitted, "checker", "/runs/r-0002")
    assert "cannot be signed without checker" in checker.text(f"#{barring}")
    assert checker.page.locator(f"#{barring} textarea").count() == 0

    resubmitted("explain", "r-0002", *resubmitted.queries("r-0002"), "--text", "The checker's.", "--user", "checker")
    maker = workbench.open(resubmitted, "maker", "/runs/r-0002")
    assert "Nobody is left to sign" in maker.text()
    maker.page.click(f"#{barring} .rewording summary")
    assert maker.page.input_value(f"#{barring} .rewording textarea") == "The checker's."
    fill(maker, f"#{barring} .rewording", text="Late data.")
    assert maker.press(f"#{barring} .rewording button") == ""
    assert "The checker's." in maker.page.text_content(f"#{barring} .replaced")

    assert checker.go("/runs/r-0002?").press("#approve [name=yes]") == ""
    assert resubmitted.find("r-0002").state == "approved"
    assert maker.go("/runs/r-0002?").page.locator(".rewording").count() == 0


def test_ticked_queries_take_one_explanation(workbench, resubmitted):
    maker = workbench.open(resubmitted, "maker", "/runs/r-0002")
    fill(maker, "#together", text="One large loan.")
    assert "Tick the queries" in maker.press("#together button")
    maker.page.check("#together [data-ticks]")
    assert maker.press("#together button") == ""
    assert maker.page.locator(".finding.explained").count() == 2


def test_assigning_one_query_keeps_what_was_typed_for_another(workbench, resubmitted):
    first, second = resubmitted.queries("r-0002")
    maker = workbench.open(resubmitted, "maker", "/runs/r-0002")
    fill(maker, f"#{second} .explaining", text="Half a thought")
    maker.page.click(f"#{first} .assigning summary")
    fill(maker, f"#{first} .assigning", to="Lending")
    assert maker.press(f"#{first} .assigning button") == ""
    assert "Assigned to Lending" in maker.text(f"#{first}")
    assert maker.page.input_value(f"#{second} .explaining textarea") == "Half a thought"


def test_queries_are_answered_from_a_workbook(workbench, queried):
    maker = workbench.open(queried, "maker", f"/runs/{RUN}", "zh")
    book = load_workbook(io.BytesIO(maker.download("#open-queries")[1]))

    def send():
        book.save(content := io.BytesIO())
        upload(maker, "#from-file [name=files]", "质询.xlsx", content.getvalue())
        return maker.press("#from-file button")

    book.active["G2"], book.active["B3"], book.active["G3"] = "一笔大额贷款逾期。", "f-1", "多余"
    assert "第 3 行" in send()
    book.active.delete_rows(3)
    assert send() == ""
    assert "一笔大额贷款逾期。" in maker.text(".finding.explained")


def test_an_amount_is_typed_in_the_forms_own_unit(workbench, in_wan):
    maker = workbench.open(in_wan, "maker", f"/runs/{RUN}/adjust?cell=L1[3.1.B]", "zh")
    assert maker.page.locator(".adjustments [name=unit] :checked").first.inner_text() == "万元"
    maker.page.wait_for_selector(".adjustments output:has-text('1993 · 金额 · 0.12 万元')")
    assert "45万美元" in adjust(maker, ("L1[3.1.B]", "45万美元"))
    assert adjust(maker, ("L1[3.1.B]", "45"), ("L1[3.2.B]", "-２２.５万"), ("L1[3.3.B]", "-225,000元")) == ""
    assert "+45.00 万元\n+450,000.00 元" in maker.text()
    lines = in_wan("status", id_of(maker), "--json").json["lines"]
    assert [line["by"] for line in lines] == ["450000.00", "-225000.00", "-225000.00"]


def test_a_balanced_adjustment_shows_only_what_it_would_change(workbench, queried):
    (queried.root / "first.csv").write_text("cell,by\nL1[3.5.B],10\nL1[3.6.B],-10\n")
    queried.change("adjust", RUN, "--file", "first.csv")
    maker = workbench.open(queried, "maker", f"/runs/{RUN}/adjust")
    adjust(maker, ("L1[3.1.B]", "-5"), button="preview")
    assert "would stop on L1-001" in maker.text("#preview")

    assert adjust(maker, ("L1[3.1.B]", "-5"), ("L1[3.2.B]", "5")) == ""
    shown = maker.text("#preview")
    assert ("L1[3.2.B]" in shown, "L1[3.5.B]" in shown, "L1-003" in shown) == (True, False, False)
    assert maker.page.locator("main .flag.grave").count() == 0


def test_a_proposal_is_withdrawn_by_its_maker_or_once_approved_by_two(workbench, ran):
    def withdraw(id_):
        maker.go(f"/proposals/{id_}").page.click("#withdrawing summary")
        fill(maker, "#withdraw", reason="A slip.")
        assert maker.press("#withdraw button") == ""

    waiting, approved = (ran.propose("adjust", RUN, "L1[2.1.B]", "--by", by) for by in (1, 2))
    maker, checker = (
        workbench.open(ran, "maker", "/proposals"),
        workbench.open(ran, "checker", f"/proposals/{approved}"),
    )
    assert checker.page.locator("#withdraw").count() == 0
    checker.press("#approve [name=yes]")
    assert "Run the period again" in checker.text("#next")

    withdraw(waiting)
    withdraw(approved)
    assert "until checker approves it" in maker.text("#next")
    checker.go(f"/proposals/{id_of(maker)}").press("#approve [name=yes]")
    states = [one["state"] for one in ran("proposals", "--json").json["proposals"]]
    assert states == ["withdrawn", "withdrawn", "approved"]


def test_a_row_is_corrected_left_out_or_added_and_then_listed_for_its_owner(workbench, ran):
    def propose(action, **fields):
        fill(maker.go(f"/runs/{RUN}/correct?action={action}"), "#correct", reason="As in the core system.", **fields)

    maker = workbench.open(ran, "maker", "/proposals")
    propose("set", key="1", old="1,200", new="1300")
    maker.page.select_option("#correct [name=column]", "amount")
    upload(maker, "#correct [name=evidence]", "合同.txt", b"1300")
    assert maker.press("#correct [name=propose]") == ""
    assert maker.download("dd a:has-text('合同.txt')")[1] == b"1300"
    propose("exclude", key="2")
    assert maker.press("#correct [name=propose]") == ""
    propose("add", key="5")
    row = {"granted_on": "1998-03-01", "amount": "120", "duration": "12", "payments": "10", "status": "C"}
    for column, value in row.items():
        maker.page.fill(f"[name=column][value={column}] + input", value)
    assert maker.press("#correct [name=propose]") == ""

    for proposal in ran("proposals", "--json").json["proposals"]:
        ran("approve", proposal["proposal"], "--user", "checker")
    header, *lines = load_workbook(io.BytesIO(maker.go("/proposals/fixes").download("#workbook")[1])).active.values
    actions = {line[header.index("Key")]: line[header.index("Action")] for line in lines}
    assert actions == {"1": "Change a value", "2": "Leave a row out", "5": "Add a row"}


def test_the_offending_rows_come_back_as_corrections(workbench, tiny):
    (tiny.root / "data/loans.csv").write_text(LOANS.replace(";C", ";X"))
    assert tiny.run().code == 3
    maker = workbench.open(tiny, "maker", f"/runs/{RUN}", "zh")
    maker.press("#correcting")
    book = load_workbook(io.BytesIO(maker.download("#offenders")[1]))
    assert [cell.value for cell in book.active[1]][:9] == [
        "表",
        "主键",
        "列",
        "原值",
        "新值",
        "操作",
        "行号",
        "理由",
        "证据",
    ]
    book.active["E2"] = "C"
    book.save(content := io.BytesIO())
    upload(maker, "#correct [name=files]", "更正.xlsx", content.getvalue())
    fill(maker, "#correct", reason="导出有误。")
    assert maker.press("#correct [name=propose]") == ""
    assert tiny("status", id_of(maker), "--json").json["lines"][0]["new"] == "C"


def test_a_check_is_amended_from_its_present_wording(workbench, ran):
    maker = workbench.open(ran, "maker", "/proposals/new/amend?period=1998&check=L1-009")
    assert "There is no check" in maker.text(".flag")
    fill(maker, "#look-up", check="L1-003")
    with maker.page.expect_navigation():
        maker.page.click("#look-up button")
    rule = maker.page.input_value("#amend [name=rule]")
    fill(maker, "#amend", rule=rule.replace("20%", "30%"), authority="Notice 7", reason="The limit has risen.")
    assert maker.press("#amend [name=propose]") == ""
    assert "L1-003" in maker.text("h1")
    assert [line["rule"][-3:] for line in ran("status", id_of(maker), "--json").json["lines"]] == ["20%", "30%"]


def test_a_form_that_was_prepared_elsewhere_is_entered(workbench, tiny):
    tiny.edit("expectations/checks/L1.yaml", "checks:\n", 'checks:\n  - {id: L1-009, rule: "[1.B]=L2_[1.A]"}\n')
    tiny.edit("bythebook.yaml", "    scope:", "    absent: [{forms: [L2], reason: Made by finance.}]\n    scope:")
    tiny.freeze("--replace")
    maker = workbench.open(tiny, "maker", "/proposals/new/enter?period=1998")
    upload(maker, "#enter [name=files]", "L2.csv", b"form,row,column,value\nL2,1,A,40218\n")
    fill(maker, "#enter", reason="From finance.")
    assert maker.press("#enter [name=propose]") == ""
    assert "L2[1.A]\t40,218" in maker.text()
