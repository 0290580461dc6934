"""A form is retired in one step, from a period on, and its earlier periods stay as they were."""

from contextlib import closing
from datetime import date

from bythebook.app import projects
from bythebook.app.filing import confirmations
from bythebook.app.rulebook import retiring
from bythebook.core import Period
from bythebook.filing.calendar import agenda
from bythebook.rulebook.project import Project
from tests.filing.steps.test_unevaluated import planned, stopped

NEXT = Period.parse("1999")


def retire(project, *forms, period="1999"):
    return project("rulebook", "retire", *forms, "--from", period, "--reason", "No: #12", "--user", "maker", "--json")


def on_the_calendar(project, form):
    with closing(Project.find(project.root)) as opened:
        return {str(due.period) for due in agenda(opened, opened.entity(None), date(1999, 1, 5)) if due.form == form}


def test_a_deleted_form_names_the_step_and_its_past_is_kept(shapes):
    shapes.release("r-0001")
    for name in ("rulebook/forms/L3.yaml", "expectations/checks/L3.yaml"):
        (shapes.root / name).unlink()
    [line] = shapes.run(period="1999").red_lines
    assert line["rule"] == "form-deleted"
    assert "bythebook rulebook retire L3 --from 1999" in line["next_step"]["en"]

    assert "L3 has been released for 1998" in retire(shapes, "L3", period="1998").out
    assert "L3 is computed from L2" in retire(shapes, "L2").out
    settings = (shapes.root / "bythebook.yaml").read_text("utf-8")
    for _ in range(2):
        assert retire(shapes, "L3").json["in_effect"]
    assert (shapes.root / "bythebook.yaml").read_text("utf-8").removeprefix(settings).count("L3") == 1
    assert "retired already" in retire(shapes, "L3", period="2001").out

    answer = shapes.run(period="1999")
    assert (answer.code, shapes.find(answer.json["run"]).plan.filed) == (0, ("L1", "L2"))
    assert any("retired: – → L3" in query["message"]["en"] for query in answer.queries)
    assert on_the_calendar(shapes, "L3") == {"1998"}
    assert "L3" in planned(shapes).record.filed
    assert shapes("replay", "r-0001").code == 0

    assert retire(shapes, "L2", period="2000").code == 0
    assert [one.forms for one in Project.find(shapes.root).settings.retired] == [("L2",), ("L3",)]


def test_checks_that_read_a_retired_form_lapse_and_the_run_goes_on(bank):
    (bank.root / "rulebook/forms/S71_I.yaml").unlink()
    assert "G01_II-004" in retire(bank, "S71_I", "G01", period="2026-09").json["checks"]
    plan = planned(bank).record
    assert {"G01", "S71_I"}.isdisjoint(plan.periods)
    assert "G01 is retired from 2026-09-01" in plan.absent["G01"].en


def test_the_scheduler_starts_no_run_for_its_deadline(tiny):
    retire(tiny, "L1")
    with closing(tiny.actor()) as actor:
        deadlines = projects.deadlines(actor, None)
    assert (deadlines.of(Period.parse("1998")), deadlines.of(NEXT)) == ([date(1999, 1, 30)], [])


def test_in_production_it_takes_two_people(shapes, monkeypatch):
    def confirm(name):
        with closing(shapes.actor().logged_in(name)) as actor:
            confirmations.confirm(actor, None, NEXT, confirmations.waiting(actor, None, NEXT).digest)

    monkeypatch.setattr(Project, "needs_promotion", False)
    shapes.edit("bythebook.yaml", "mode: test", "mode: production")
    with closing(shapes.actor().logged_in("li")) as actor:
        assert not retiring.retire(actor, ["L3"], NEXT, "Notice 12").is_in_effect
    shapes.edit("bythebook.yaml", "Notice 12", "Notice 12, confirmed: {by: wang, on: 1999-01-01}")
    confirm("li")
    shapes.period = "1999"
    assert [rule for rule, _ in stopped(shapes)] == ["absent-form-unconfirmed"]
    assert "1999" in on_the_calendar(shapes, "L3")
    confirm("wang")
    assert planned(shapes).record.filed == ("L1", "L2")
    assert "1999" not in on_the_calendar(shapes, "L3")
