"""What a delivery's own totals do to a run: its checks, its corrections, its sensor, its sign-off and its replay."""

import shutil

from bythebook.checks.inputs import InputResults
from bythebook.core import Period
from bythebook.filing.opening import awaited_tables
from bythebook.filing.records import Request
from bythebook.filing.states import Step
from bythebook.rulebook.project import Project
from tests.intake.test_stale import read
from tests.support.project import LOANS


def deliver(project, sources, **files):
    (project.root / "rulebook/sources.yaml").write_text(f"loans: {sources}")
    for name, text in files.items():
        (project.root / "data" / ".".join(name.rsplit("_", 1))).write_text(text, "utf-8")


def controls(project, run):
    passed = project.find(run).record(Step.CHECK_INPUTS, InputResults).passed["loans"]
    return {rule.rpartition(".")[2]: has_passed for rule, has_passed in passed.items() if ".control." in rule}


def test_a_total_and_a_flag_satisfy_the_register_are_watched_and_replay(tiny):
    deliver(tiny, "{controls: [rows, amount], flag: .ok}", loans_csv=f"{LOANS}合计;;40218;;;\n", loans_ok="loans.csv 4")
    answer = tiny.run()
    assert (answer.code, answer.queries) == (0, [])
    assert controls(tiny, "r-0001") == dict.fromkeys(["amount", "rows", "name"], True)
    report = tiny.report("r-0001")
    assert ("were not counted as rows" in report, "<td>None</td>" in report, "Parts<" in report) == (True, False, False)

    (tiny.root / "data/loans.ok").write_text("loans.csv 5")
    assert "loans.ok in" in tiny("approve", "r-0001", "--user", "checker").err
    shutil.rmtree(tiny.root / "data")
    assert tiny("replay", "r-0001", "--json").json["digest"] == answer.json["digest"]
    assert tiny("audit", "r-0001").code == 0


def test_a_total_holds_while_a_damaged_value_is_repaired_and_another_corrected(tiny):
    deliver(tiny, "{}", loans_csv=LOANS.replace(";1200;", ";12oo;") + "TOTAL|4|40218.00\n")
    assert tiny.run().rules == {"not-a-number"}
    (tiny.root / "mend.csv").write_text(
        "table,key,column,old,new\nloans,1,amount,12oo,1200\nloans,4,amount,600,1200\nloans,4,payments,50,100\n"
    )
    tiny.change("correct", "r-0001", "mend.csv")
    answer = tiny.run()
    assert (answer.code, controls(tiny, answer.json["run"])) == (0, {"rows": True, "amount": True})


def test_the_sensor_waits_for_a_flag_and_for_totals_that_have_come_nowhere(tiny, monkeypatch):
    def awaited():
        request = Request(entity="berka", period=Period.parse("1998"), data=str(tiny.root / "data"))
        return awaited_tables.tables_to_come(Project.find(tiny.root), request, 0)

    deliver(tiny, "{controls: [rows], flag: .ok}")
    assert "loans" in awaited()
    assert [finding.rule for finding in read(tiny).findings] == ["missing-flag"]
    deliver(tiny, "{controls: [rows], flag: .ok}", loans_ok="")
    assert awaited() == ["controls"]
    with monkeypatch.context() as patch:
        patch.delattr(awaited_tables, "stated_measures")  # The same files are not read again.
        assert awaited() == ["controls"]
    deliver(tiny, "{controls: [rows], flag: .ok}", loans_ok="4")
    assert awaited() == []
    deliver(tiny, "{controls: [rows]}", loans_csv=f"{LOANS}(4 rows)\n")
    assert awaited() == []
    [query] = read(tiny).findings
    assert (query.place, "`flag: .ok`" in query.next_step.en) == ("loans.ok", True)
