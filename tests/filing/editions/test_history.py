"""Earlier returns: imported or signed, and what a run makes of them."""

import csv
import shutil

import openpyxl
import pytest

from bythebook.compute.rounding import Filed
from bythebook.filing.states import Step
from bythebook.filing.steps.rounding import rounding_objections
from bythebook.harness.events import StepFinished
from bythebook.intake.returns.figures import form_name
from tests.support.project import LOANS
from tests.support.tables import read_rows, write_rows


def filed_by_hand(path, amount, title="报表日期：1997年12月31日", unit="单位：克朗", label="1.合计", sheet="L1"):
    book = openpyxl.Workbook()
    book.active.title = sheet
    for row in [
        ["已发放贷款：按状态和年份"],
        [title, None, unit],
        ["序号", "项目", "A", "B"],
        [1, label, 4, amount],
        [2, "2.1已结清", 1, None],
    ]:
        book.active.append(row)
    path.parent.mkdir(parents=True, exist_ok=True)
    book.save(path)


def import_(project, *more):
    return project("history", "import", "old", "--user", "maker", "--json", *more)


def movement(project, run, cell):
    return next(row for row in csv.DictReader(project("movements", run).out.splitlines()) if row["cell"] == cell)


def test_an_imported_return_is_kept_with_its_provenance_and_enters_the_digest(ran):
    before = ran("status", "r-0001", "--json").json
    filed_by_hand(ran.root / "old/年报.xlsx", "40,000", sheet="Sheet1")
    (ran.root / "old/readme.txt").write_text("notes")
    answer = import_(ran).json
    original = (ran.root / "old/年报.xlsx").read_bytes()
    shutil.rmtree(ran.root / "old")

    after = ran.run().json
    assert (after["findings"], answer["skipped"]) == ([], ["readme.txt: not a workbook or a CSV"])
    assert after["digest"] != before["digest"]
    assert ran.find(after["run"]).files.path(answer["imported"][0]["delivered"]).read_bytes() == original
    assert ran("history", "list").out == "L1  1997  年报.xlsx, imported by r-0002\n"
    found = movement(ran, after["run"], "L1[1.B]")
    assert (found["opening"], found["change"], found["year_on_year_percent"]) == ("40000", "218", "0.55")
    assert movement(ran, after["run"], "L1[2.1.B]")["opening"] == ""


def test_an_old_xls_workbook(tiny, libreoffice):
    filed_by_hand(tiny.root / "1997.xlsx", 40000.1)
    libreoffice.convert(tiny.root / "1997.xlsx", "xls", tiny.root / "old")
    assert [(one["period"], one["cells"]) for one in import_(tiny).json["imported"]] == [("1997", 3)]


@pytest.mark.parametrize(
    ("name", "changed", "says"),
    [
        ("1996.xlsx", {}, "several periods"),
        ("x.xlsx", {"title": ""}, "no period"),
        ("x.xlsx", {"title": "1997年6月"}, "none ends on 1997-06-30"),
        ("x.xlsx", {"unit": "单位：千克朗"}, "is in 千克朗"),
        ("x.xlsx", {"unit": "（填报单位：某行 货币单位：万克朗；%）"}, "is in 万克朗"),
        ("x.xlsx", {"title": "1997年1—9月"}, "none ends on 1997-09-30"),
        ("x.xlsx", {"amount": "=1+1"}, "formula with no value"),
        ("x.xlsx", {"amount": 6}, "differs from that in a.xlsx"),
    ],
)
def test_a_folder_with_a_doubtful_file_imports_nothing(tiny, name, changed, says):
    filed_by_hand(tiny.root / "old/a.xlsx", 5)
    filed_by_hand(tiny.root / "old" / name, **{"amount": 5} | changed)
    assert says in import_(tiny).json["refused"]
    assert tiny("history", "list", "--json").json == {"history": []}


def test_a_row_whose_name_has_changed_is_left_out_and_said(tiny):
    filed_by_hand(tiny.root / "old/a.xlsx", 5, label="1.各项存款")
    answer = import_(tiny).json
    assert (answer["imported"][0]["cells"], answer["skipped"][0][-3:]) == (1, ": 1")


def test_a_jump_must_be_explained_and_a_prior_that_changes_undoes_the_approval(tiny):
    filed_by_hand(tiny.root / "old/a.xlsx", 4)
    import_(tiny)
    answer = tiny.run()
    run, [query] = answer.json["run"], answer.queries
    assert (query["rule"], query["cells"]) == ("variance-jump", ["L1[1.B]"])
    assert tiny("approve", run, "--user", "checker").code == 3
    tiny.sign(run)

    filed_by_hand(tiny.root / "old/a.xlsx", 40000)
    assert "--replace" in import_(tiny).json["refused"]
    assert import_(tiny, "--replace").code == 0
    assert "L1 for 1997 has changed" in tiny("release", run, "--out", "out").err


def test_history_that_comes_later_holds_up_a_run_only_if_it_raises_a_query(ran):
    filed_by_hand(ran.root / "old/1998-Q1/1996.xlsx", 40000, title="填报日期：1997-01-20")
    assert import_(ran).code == 0
    ran.sign("r-0001")
    filed_by_hand(ran.root / "old/b.xlsx", -40000)
    import_(ran)
    assert "variance-sign" in ran("release", "r-0001", "--out", "out").err


@pytest.mark.parametrize("name", ["F1 II", "f1-Ⅱ", "F1第II部分", "F1附注II", "F1_II_202609"])
def test_a_forms_part_is_not_the_form(name):
    assert form_name(name) == "F1_II"


def test_a_signed_edition_is_the_prior_and_checks_can_read_it(tiny):
    tiny.edit("expectations/checks/L1.yaml", "checks:\n", 'checks:\n  - {id: L1-grows, rule: "[1.B]≥上期[1.B]"}\n')
    assert tiny("skills", "freeze", "--replace").code == 0
    filed_by_hand(tiny.root / "old/a.xlsx", 1, title="1998年12月31日")
    import_(tiny)
    run = tiny.run().json["run"]
    assert "there is no history of L1 1997" in tiny.find(run).report_path.read_text("utf-8")
    tiny.sign(run)
    tiny("release", run, "--out", "out")

    (tiny.root / "data/loans.csv").write_text(LOANS.partition("\n4;")[0])
    [finding] = tiny.run(period="1999").red_lines
    assert (finding["rule"], finding["expected"], finding["actual"]) == ("L1-grows", "40218.00", "39618.00")


def test_released_forms_are_held_and_must_not_have_changed(bank):
    bank.edit("bythebook.yaml", "rounding: balanced", "rounding: half_up")
    assert "rounding-differences" in bank.run("--form", "G01", "--form", "S63_I").out
    bank.sign("r-0001")
    assert bank("release", "r-0001", "--out", "out").code == 0

    bank.edit("bythebook.yaml", "rounding: half_up", "rounding: balanced")
    bank.run("--form", "G11_I", "--form", "S63_II")
    first, second = (bank.find(run).record(Step.ROUND, Filed) for run in ("r-0001", "r-0002"))
    assert second.held == ("G01", "S63_I")
    assert [f for f in second.figures if f.cell.form in second.held] == [
        f for f in first.figures if f.cell.form in second.held
    ]
    assert second.moved

    accounts = read_rows(bank.root / "data/accounts.csv")
    write_rows(bank.root / "data/accounts.csv", [accounts[0] | {"g01_rows": "2"}, *accounts[1:]])
    [finding] = bank.run("--form", "G11_I").red_lines
    assert (finding["rule"], finding["place"]) == ("released-form-changed", "G01")


def test_a_stored_rounding_is_verified_without_the_solver(filed_bank, tmp_path, monkeypatch):
    monkeypatch.setattr("bythebook.compute.rounding.balance", None)
    run = filed_bank.copy(tmp_path / "bank").find("r-0001")
    assert rounding_objections(run) == []

    record = run.record(Step.ROUND, Filed)
    moved = record.moved[0]
    assert f'data-cell="{moved.cell}"' in run.report_path.read_text("utf-8")
    back = moved.model_copy(update={"filed": moved.half_up, "half_up": None})
    forged = Filed(figures=tuple(back if figure is moved else figure for figure in record.figures))
    run.journal.append("other", StepFinished(step=Step.ROUND, record=run.files.put_record(forged)))
    assert "does not hold on the filed figures" in rounding_objections(run)[0].en
