"""The calendar says how far each return has really come, and a list of runs says which are superseded."""

from contextlib import closing
from datetime import date

import pytest
from hypothesis import given, settings, strategies as st

from bythebook.app.filing import runs
from bythebook.app.home.board import board
from bythebook.core import Period
from bythebook.filing.calendar import agenda
from bythebook.filing.signing import obstacles, remembering
from tests.support.project import LOANS

MORE = LOANS + "5;970101;1200;12;100.00;A\n"
DIRTY = MORE.replace("100.00;A", "100.00;X")
SOON = date(1999, 1, 20)


def deliver(project, folder, text):
    (project.root / folder).mkdir()
    (project.root / folder / "loans.csv").write_text(text)
    return folder


def dues(project, today=SOON):
    with closing(project.actor()) as actor:
        return [due for due in agenda(actor.project, actor.project.entity(None), today) if due.status != "open"]


def seen(project, today=SOON):
    return {str(due.period): (due.status, due.run) for due in dues(project, today)}


def opened(project, period, **more):
    """A run that has been asked for, and has done nothing yet."""
    with closing(project.actor("maker")) as maker:
        return runs.open_run(maker, runs.request(maker, Period.parse(period), data="data", **more))


def filed_every(project, frequency):
    project.edit("rulebook/forms/L1.yaml", "frequency: year", f"frequency: {frequency}")
    project.freeze("--replace")


def successors(project):
    return {one["run"]: one["superseded_by"] for one in project("runs", "--json").json["runs"]}


def test_a_new_project_has_no_past_to_be_late_for(tiny):
    assert seen(tiny, date(2005, 2, 20)) == {"2004": ("not_started", None)}
    assert seen(tiny, date(2005, 9, 1)) == {}


def test_every_period_since_the_first_run_is_owed_although_none_was_released(ran):
    assert seen(ran, date(2001, 9, 1)) == {
        "1998": ("awaiting_signoff", "r-0001"),
        "1999": ("not_started", None),
        "2000": ("not_started", None),
    }


def test_on_any_day_no_year_is_missing_between_the_first_run_and_today(ran):
    @settings(max_examples=20)
    @given(st.dates(date(1999, 1, 1), date(2002, 12, 31)))
    def holds(today):
        assert list(seen(ran, today)) == [str(year) for year in range(1998, today.year)]

    holds()


def test_no_week_is_dropped_for_its_age_and_an_imported_one_is_filed(tiny):
    filed_every(tiny, "week")
    tiny.file(period="1998-W53")
    today = date(1999, 7, 5)
    assert [period for period, (status, _) in seen(tiny, today).items() if status == "not_started"] == [
        f"1999-W{week:02}" for week in range(1, 27)
    ]
    (history := tiny.root / "history").mkdir()
    (history / "1999-W03.csv").write_text(tiny("cells", "r-0001").out)
    assert tiny("history", "import", history, "--user", "maker").code == 0
    assert "1999-W03" not in seen(tiny, today)


def test_ten_days_are_owed_after_a_month_that_was_run(tiny):
    filed_every(tiny, "ten_days")
    tiny.run(period="1998-12")
    assert seen(tiny, date(1999, 1, 25)) == {
        "1998-12-T3": ("awaiting_signoff", "r-0001"),
        "1999-01-T1": ("not_started", None),
        "1999-01-T2": ("not_started", None),
    }


def test_a_form_that_is_taken_on_later_is_not_overdue_for_the_time_before(shapes):
    shapes.edit("bythebook.yaml", "    scope: legal_entity\n", "    scope: legal_entity\n    forms: [L1]\n")
    shapes.run(period="1999", data="dtaa")
    shapes.edit("bythebook.yaml", "    forms: [L1]\n", "")
    owed = [(str(due.period), due.form) for due in dues(shapes, date(2001, 1, 5))]
    assert [form for period, form in owed if period == "1999"] == ["L1"]
    assert [form for period, form in owed if period == "2000"] == ["L1", "L2", "L3"]


def test_a_period_that_found_no_data_begins_nothing(tiny):
    assert tiny.run(period="1995", data="dtaa").code == 3
    assert seen(tiny) == {"1995": ("stopped", "r-0001"), "1998": ("not_started", None)}
    assert seen(tiny, date(2099, 9, 1)) == {}


def test_a_signable_run_stands_until_a_later_one_has_other_data(ran):
    ran.run(data="dtaa")
    assert seen(ran) == {"1998": ("awaiting_signoff", "r-0001")}
    assert successors(ran) == {"r-0001": None, "r-0002": None}

    ran.run(data=deliver(ran, "dirty", DIRTY))
    assert seen(ran) == {"1998": ("stopped", "r-0003")}
    assert successors(ran)["r-0001"] == ran("status", "r-0001", "--json").json["superseded_by"] == "r-0003"
    for text in (ran("runs").out, ran("status", "r-0001").out):
        assert "superseded by r-0003" in text
        assert "awaiting_signoff" not in text


@pytest.mark.parametrize(("released", "other"), [("r-0001", "r-0002"), ("r-0002", "r-0001")])
def test_twins_can_both_be_signed_until_one_is_released(signed, released, other):
    signed.run(data=deliver(signed, "same", LOANS))
    assert seen(signed) == {"1998": ("approved", "r-0001")}
    assert set(successors(signed).values()) == {None}

    signed.release(released) if released == "r-0002" else signed("release", released, "--out", "out")
    assert seen(signed) == {"1998": ("released", released)}
    assert successors(signed) == {released: None, other: released}
    assert signed("approve", other, "--user", "second").code == signed("release", other, "--out", "out").code == 3


def test_a_resubmission_is_listed_until_it_is_decided_however_old(filed):
    later = date(2009, 9, 1)
    filed.run(data="dtaa")
    assert seen(filed) == {"1998": ("released", "r-0001")}

    filed.run(data=deliver(filed, "dirty", DIRTY))
    assert seen(filed, later)["1998"] == ("stopped", "r-0003")
    filed.run(data=deliver(filed, "more", MORE))
    [due] = dues(filed)
    assert (due.status, due.run, due.is_resubmission) == ("awaiting_signoff", "r-0004", True)
    assert "awaiting_signoff (resubmission) r-0004" in filed("calendar").out

    filed("reject", "r-0004", "--comment", "Not needed.", "--user", "checker")
    assert seen(filed) == {"1998": ("released", "r-0001")}
    filed("mark", "r-0001", "returned", "--comment", "Row 1 is wrong.", "--user", "maker")
    assert seen(filed, later)["1998"] == ("returned", "r-0001")
    again = opened(filed, "1998")
    assert seen(filed) == {"1998": ("running", again)}


def test_a_run_for_one_form_says_nothing_of_the_others(shapes):
    shapes("reject", "r-0001", "--comment", "No.", "--user", "checker")
    run = opened(shapes, "1998", forms=["L1"])
    states = {due.form: (due.status, due.run) for due in dues(shapes)}
    assert states.pop("L1") == ("running", run)
    assert set(states.values()) == {("rejected", "r-0001")}


def test_a_filing_that_waits_for_its_data_is_nobodys_to_start(ran):
    with closing(ran.actor("maker")) as maker:
        start, *others = board(maker, "berka").tasks
        shown = board(maker, "berka", [runs.request(maker, start.period, data="data")])
    assert (start.kind, shown.tasks) == ("start", others)
    assert [one.period for one in shown.periods if one.is_all("waiting")] == [start.period]


def test_a_gray_form_awaits_its_comparison_and_no_signature(tiny):
    tiny("gray", "start", "L1", "--reason", "New.", "--user", "maker")
    tiny.run()
    assert seen(tiny, date(2001, 9, 1)) == {"1998": ("to_compare", "r-0002")}


def test_a_test_edition_is_not_filed_in_production(filed):
    filed.edit("bythebook.yaml", "mode: test", "mode: production")
    assert seen(filed) == {"1998": ("not_started", None)}


def test_what_a_list_remembers_is_never_out_of_date(ran, monkeypatch):
    monkeypatch.setattr(remembering, "SETTLED_SECONDS", 0)
    looks, look = [], obstacles.stale_by_records
    monkeypatch.setattr(obstacles, "stale_by_records", lambda run: looks.append(run.id) or look(run))

    def obstacle():
        found = ran("runs", "--json").json["runs"][0]["obstacle"]
        return found and found["message"]["en"]

    assert (obstacle(), obstacle(), len(looks)) == (None, None, 1)
    for name in ("rulebook/forms/L1.yaml", "data/loans.csv"):
        before = (ran.root / name).read_text("utf-8")
        (ran.root / name).write_text(before + "\n# 9", "utf-8")
        assert "has changed" in obstacle()
        (ran.root / name).write_text(before, "utf-8")
        assert obstacle() is None
    ran.change("correct", "r-0001", "--table", "loans", "--key", "1", "--exclude")
    assert "What is approved has changed" in obstacle()
