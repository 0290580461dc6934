"""Corrections, adjustments and amendments change figures only while two people stand behind them."""

import json

import openpyxl
import pytest

from bythebook.app import proposals, workflows
from bythebook.app.filing import changes
from bythebook.harness.events import Approved
from bythebook.harness.journal import Journal
from bythebook.harness.proposals import PROPOSAL
from bythebook.rulebook.project import Project
from tests.support.project import LOANS, refused

RUN, TOTAL = "r-0001", "L1[1.B]"
WHY = proposals.Justification("Because.")
CORRECT = ("correct", RUN, "--table", "loans", "--key", "4")
ADJUST = ("adjust", RUN, "--file", "both.csv")
AMEND = ("amend", "L1-001", "--period", "1998", "--authority", "A notice", "--rule", "[1.B]=[2.1.B]")
KINDS = {"correction": (*CORRECT, "--exclude"), "adjustment": ADJUST, "amendment": AMEND}


@pytest.fixture
def project(ran):
    (ran.root / "both.csv").write_text("cell,by\nL1[2.1.B],100\nL1[3.1.B],100\n")
    return ran


def refusal(project, *arguments):
    answer = project(*arguments, "--reason", "Because.", "--user", "maker")
    assert answer.code == 3, answer.out
    assert project("proposals", "--json").json["proposals"] == []
    return answer.err


@pytest.mark.parametrize("kind", KINDS)
def test_only_a_second_persons_approval_changes_anything(project, kind):
    digest, checker = project.find(RUN).digest, project.actor("checker")
    rejected = project.propose(*KINDS[kind])
    assert workflows.reject(checker, rejected, "No.").state == "rejected"
    withdrawn = project.propose(*KINDS[kind])
    assert project("withdraw", withdrawn, "--reason", "Mistaken.", "--user", "maker").code == 0
    for closed in (rejected, withdrawn):
        with refused():
            workflows.approve(checker, closed)
    pending = project.propose(*KINDS[kind])
    with refused("someone else must approve"):
        workflows.approve(project.actor(" Maker"), pending)
    journal = Journal.find(Project.find(project.root).store, PROPOSAL, pending)
    journal.append("maker", Approved(digest=journal.opening.request))
    journal.append("checker", Approved(digest="0" * 64))

    unchanged = project.run().json
    assert (unchanged["digest"], unchanged["pending"]) == (digest, [pending])

    workflows.approve(checker, pending)
    with refused(pending):
        workflows.approve(checker, unchanged["run"])
    changed = project.run().json
    assert changed["digest"] != digest
    assert "Because." in project.report(changed["run"])
    assert project("replay", changed["run"]).code == 0

    withdrawal = project.propose("withdraw", pending)
    assert project.run().json["digest"] == changed["digest"]
    project("approve", withdrawal, "--user", "checker")
    assert project.run().json["digest"] == digest


def test_a_change_is_for_its_period_alone(project):
    project.change(*KINDS["correction"])
    assert project.figure(TOTAL) == 39618
    assert project.figure(TOTAL, "--period", "1999") == 40218


def test_a_correction_lapses_with_its_old_value_and_the_snapshot_stays_as_delivered(project):
    project.change(*CORRECT, "--column", "status", "--old", "d", "--new", "a")
    assert project.figure("L1[2.1.B]") == 1800
    assert len({project.find(run).snapshot.tables["loans"].parquet for run in (RUN, "r-0003")}) == 1

    project.edit("data/loans.csv", "50.00;D", "50.00;C")
    lapsed = project.run()
    assert [query["rule"] for query in lapsed.queries] == ["correction-lapsed"]
    assert project.cells(lapsed.json["run"])["L1[2.1.B]"]["exact"] == "1200.00"
    assert len(project("fixes", "--json").json["fixes"]) == 1

    project.edit("data/loans.csv", "50.00;C", "50.00;A")
    assert project.run().queries == []
    assert project("fixes", "--json").json["fixes"] == []


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("loans,4,status,A,B,,", "is “D”, and not “A”"),
        ("loans,4,status,D,?,,", "fill in the ?"),
        ("loans,4,status,D,Z,,", "not among the codes"),
        ("loans,4,status,D,,,", "may not be blank"),
        ("loans,4,status,D,D,,", "already"),
        ("loans,4,amount,600,600.001,,", "more decimals"),
        ("loans,9,status,D,A,,", "no row 9"),
        ("loans,4,status,D,A,,2", "no row 2 with the key 4"),
        ("loans,4,colour,D,A,,", "no column"),
        ("lands,4,status,D,A,,", "no table"),
        ("loans,4,status,D,A,delete,", "action must be"),
        ("loans,4,status,,A,add,", "has a row 4 already"),
        ("loans,5,status,,A,add,", "lacks granted_on"),
        ("loans,1,status,A,C,,", "an earlier line"),
        ("loans,1,,,,exclude,", "an earlier line"),
    ],
)
def test_one_bad_line_proposes_nothing(project, line, says):
    (project.root / "c.csv").write_text(f"table,key,column,old,new,action,row\nloans,1,status,A,B,,\n{line}\n", "utf-8")
    with refused(says):
        changes.correct(project.actor("maker"), RUN, project.root / "c.csv", WHY)
    assert proposals.listed(project.actor()) == []


def test_offenders_go_round_through_a_workbook_and_repeat_offenders_come_first(project):
    (project.root / "rulebook/sources.yaml").write_text("loans: {owner: Lending}")
    dirty = LOANS.replace(";B", ";=1+1") + "4;980101;1200;12;100.00;D\n"
    for period, loans in (("1998", dirty), ("1999", dirty.replace(";A", ";"))):
        (project.root / "data/loans.csv").write_text(loans)
        run = project.run(period=period).json["run"]
        assert "'=1+1" in project("offenders", run).out
        project("offenders", run, "--out", f"{period}.xlsx")
        assert "cannot be written" in project("offenders", run, "--out", f"{period}.xlsx").err
        book = openpyxl.load_workbook(project.root / f"{period}.xlsx")
        sheet = book.active
        assert {cell.data_type for row in sheet.iter_rows() for cell in row if cell.value} == {"s"}
        for _, key, _, _, new, action, row, *_ in list(sheet.iter_rows(min_row=2)):
            if new.value == "?":
                new.value = {"1": "A", "2": "B"}[key.value]
            elif row.value == "6":
                action.value = "exclude"
            else:
                sheet.delete_rows(key.row)
        book.save(project.root / f"{period}.xlsx")
        project.change("correct", run, f"{period}.xlsx")
        assert project.figure(TOTAL, "--period", period) == 40218
    fixes = project("fixes", "--owner", "lending", "--json").json["fixes"]
    assert [(line["key"], line["periods_of_row"]) for line in fixes][-1] == ("1", "1")
    assert [line["periods_of_row"] for line in fixes] == ["2", "2", "1"]


def test_totals_and_formulas_follow_an_adjustment_until_it_lapses(project):
    project.change(*ADJUST)
    cells = project.cells(project.run().json["run"])
    assert [cells[cell]["exact"] for cell in ("L1[2.1.B]", TOTAL, "L1[2.1.C]")] == [
        "1300.00",
        "40318.00",
        "65000/20159",
    ]
    details = json.loads(project.report("r-0003").split('id="details">')[1].split("</script>")[0])["cells"]
    adjusted = details["L1[2.1.B]"]
    assert (details[TOTAL]["computed"], adjusted["adjustment"], adjusted["proposals"]) == ("40,218", "+100", "p-0002")

    project.edit("data/loans.csv", "1;930705", "1;940705")
    assert [query["rule"] for query in project.run().queries] == ["adjustment-lapsed"]
    assert [project.cells("r-0004")[cell]["exact"] for cell in ("L1[2.1.B]", TOTAL)] == ["1200.00", "40218.00"]


def test_every_check_runs_again_after_an_adjustment(project):
    proposed = project(
        "adjust", RUN, "L1[2.1.B]", "--to", "1,300", "--reason", "One side.", "--user", "maker", "--json"
    )
    assert [finding["rule"] for finding in proposed.json["findings"]] == ["L1-002"]
    project("approve", proposed.json["proposal"], "--user", "checker")
    assert project.run().rules == {"L1-002"}


@pytest.mark.parametrize(
    ("cell", "by", "says"),
    [
        (TOTAL, "1", "is a total"),
        ("L1[2.1.C]", "1", "follows those cells"),
        ("L1[9.B]", "1", "no cell"),
        ("L1[2.1.A]", "0.5", "more decimals"),
        ("L1[2.1.B]", "1e9", "not a number"),
        ("L1[2.1.B]", "0", "other than zero"),
    ],
)
def test_an_adjustment_that_makes_no_sense(project, cell, by, says):
    with refused(says):
        changes.adjust(project.actor("maker"), RUN, changes.CellAdjustment(cell, by), WHY)
    assert proposals.listed(project.actor()) == []


def test_a_row_with_no_source_takes_a_manual_entry(project):
    project.edit(
        "rulebook/forms/L1.yaml",
        "  - {zh: 按状态",
        "  - {id: 4, zh: 申请, en: Asked, source: none, columns: [A]}\n  - {zh: 按状态",
    )
    project.freeze("--replace")
    stopped = project.run()
    assert stopped.rules == {"no-source"}
    assert "stopped before it computed" in refusal(project, "adjust", stopped.json["run"], "L1[2.1.A]", "--to", "7")
    project.change("adjust", stopped.json["run"], "L1[4.A]", "--to", "7")
    assert project.cells(project.file())["L1[4.A]"]["filed"] == "7"


def test_an_amendment_holds_for_its_periods_and_lapses_with_the_wording(project):
    project.edit("data/loans.csv", "4;980101;600", "4;920101;601")
    by = ("--period", "1998", "--authority", "A notice")
    project.change(
        "amend",
        "loans.amount.instalments",
        *by,
        "--rule",
        "select loan_id from {batch} where amount < duration * payments",
    )
    assert project.run().rules == {"L1-002"}
    project.change("amend", "L1-002", *by, "--severity", "query")
    answer = project.run()
    assert (answer.code, {query["rule"] for query in answer.queries}) == (0, {"L1-002"})
    assert project.report(answer.json["run"]).count("A notice") == 2
    assert project.run(period="1999").rules == {"loans.amount.instalments"}

    project.edit("expectations/checks/L1.yaml", "[1]=[3.1]+[3.2]+…", "[1]=[3.1]+…")
    project.freeze("--replace")
    answer = project.run()
    assert (answer.rules, "amendment-lapsed" in answer.out) == ({"L1-002"}, True)


@pytest.mark.parametrize(
    ("check", "how", "says"),
    [
        ("L1-001", ("--rule", "[1.B]=[9.B]"), "no cell"),
        ("L1-001", ("--rule", "[1.B]="), "cannot be amended"),
        ("L1-001", ("--rule", "1=1"), "cannot be amended"),
        ("L1-001", ("--severity", "note"), "switched off"),
        ("L1-009", ("--severity", "query"), "no check"),
        ("loans.unique", ("--severity", "query"), "contract"),
        ("loans.amount.positive", ("--rule", "select loan_id from read_csv('x')"), "not declared"),
        ("loans.amount.positive", ("--rule", "select colour from {batch}"), "does not run"),
    ],
)
def test_an_amendment_that_could_not_run(project, check, how, says):
    assert says in refusal(project, "amend", check, "--period", "1998", "--authority", "A notice", *how)


def test_a_form_from_elsewhere_lets_the_checks_against_it_run(project):
    absent = "absent: [{forms: [X9], reason: {zh: 另行编制。, en: Made elsewhere.}, confirmed: shipped}]"
    project.edit("bythebook.yaml", "    scope:", f"    {absent}\n    scope:")
    project.edit("expectations/checks/L1.yaml", "  # Fails", '  - {id: L1-X, rule: "[1.B]=X9_[1.A]"}\n  # Fails')
    project.freeze("--replace")
    (project.root / "x.csv").write_text("form,row,column,value\nX8,1,A,5\n")
    assert "X9" in refusal(project, "enter", "x.csv", "--period", "1998")

    (project.root / "x.csv").write_text("form,row,column,value\nX9,1,A,40220\n")
    proposal = project.propose("enter", "x.csv", "--period", "1998")
    assert project.run().code == 0
    project("approve", proposal, "--user", "checker")
    assert project.run().rules == {"L1-X"}

    project.edit("x.csv", "40220", "40218.0000000001")  # as a spreadsheet sums it
    project.change("enter", "x.csv", "--period", "1998")
    assert "no row trace" in project.report(project.file())


@pytest.mark.parametrize(
    ("controls", "rules"),
    [
        ('Loan.asc,行数,4\nloans,AMOUNT,"40,218.00"\nother,rows,1\n', set()),
        ("loans,rows,5\nloans,amount,40218.01\n", {"loans.control.rows", "loans.control.amount"}),
        (
            "loans,rows,4\nloans,status,1\nloans,amount,\n",
            {"loans.control.amount", "loans.control.status", "controls.control.line"},
        ),
        (None, {"loans.control.rows", "loans.control.amount"}),
    ],
)
def test_control_totals(project, controls, rules):
    (project.root / "rulebook/sources.yaml").write_text("loans: {owner: Lending, controls: [rows, amount]}")
    if controls:
        (project.root / "data/controls.csv").write_text("table,measure,total\n" + controls, "utf-8")
    assert project.run().rules == rules


def test_a_correction_follows_its_own_row_among_several_with_one_key(project):
    sound, stray = "4;980101;600;12;50.00;D\n", "4;970101;1200;12;100.00;D\n"
    project.edit("data/loans.csv", sound, sound + stray)
    project.change("correct", project.run().json["run"], *CORRECT[2:], "--exclude", "--row", "6")
    project.edit("data/loans.csv", sound + stray, stray + sound)
    assert project.figure(TOTAL) == 40218

    project.edit("data/loans.csv", sound, "")
    [query] = project.run().queries
    assert (query["rule"], "amount=1200.00" in query["rows"][0]["now"]) == ("correction-lapsed", True)


def test_an_amendment_that_is_evaluated_nowhere_is_a_query_and_a_second_builds_on_the_first(project):
    project.change(*AMEND[:-1], "[1.B]=上期[2.1.B]")
    project.change(*AMEND[:-2], "--severity", "query")
    assert [query["rule"] for query in project.run().queries] == ["check-not-evaluated"]


def test_a_total_that_one_proposal_names_follows_the_next(project):
    (project.root / "all.csv").write_text("cell,by\nL1[2.3.B],50\nL1[3.6.B],50\nL1[1.B],50\n")
    project.change("adjust", RUN, "--file", "all.csv")
    project.change(*ADJUST)
    assert project.figure(TOTAL) == 40368


def test_a_wrong_control_total_can_be_corrected(project):
    (project.root / "data/controls.csv").write_text("table,measure,total\nloans,rows,5\n")
    line = ("--table", "controls", "--key", "loans|rows", "--column", "total", "--old", "5", "--new", "4")
    project.change("correct", project.run().json["run"], *line)
    assert project.run().code == 0
