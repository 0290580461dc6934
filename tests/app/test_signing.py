"""A signature binds what its signer saw, and is given only to a run that nobody has objected to."""

import re

import pytest

from bythebook.app import signing, triggers, workflows
from bythebook.app.actors import Actor
from bythebook.app.filing import runs, steps
from bythebook.app.filing.states import STEPS
from bythebook.core import Forbidden, Period, Refused
from bythebook.filing.signing.gates import Gated
from tests.support.project import refused

RUN = "r-0001"
ROLES = "access:\n  roles:\n    all: {people: [lead]}\nentities:"


def test_a_rewritten_explanation_is_not_signed_under_the_digest_that_was_read(queried):
    maker, checker = queried.actor("maker"), queried.actor("checker")
    [query], read = queried.queries(RUN), runs.status(checker, RUN).digest

    def explain(text):
        signing.explain(maker, RUN, [query], text)
        return re.search(r"--digest (\w+)", queried.report(RUN))[1]

    assert explain("One large loan.") == explain("One large loan.") == read[:12]
    second = explain("Nothing to see.")
    third = explain("Something else again.")
    for stale in (read, second):
        with refused("has been reworded"):
            workflows.approve(checker, RUN, stale)
    assert runs.status(checker, RUN).digest.startswith(third)
    workflows.approve(checker, RUN, third)
    workflows.release(checker, RUN, "out")
    assert runs.status(checker, RUN).digest == read, "an edition goes by the digest of its result"


def test_a_cell_that_is_ruled_wrong_holds_up_the_run_and_the_next(ran):
    (ran.root / "manual.csv").write_text("form,row,column,value\nL1,2.2,B,2500\n")
    comparison = ran("compare", RUN, "manual.csv", "--json").json["comparison"]

    def rule(ruling, user):
        return ran("gray", "rule", comparison, ruling, "L1[2.2.B]", "--comment", "Looked at.", "--user", user)

    assert rule("system_wrong", "checker").code == 0
    assert ("Cannot be signed" in ran.report(RUN), "L1[2.2.B]" in ran.report(RUN)) == (True, True)
    for run in (RUN, ran.run("--user", "another").json["run"]):
        assert "ruled the system wrong in L1[2.2.B]" in ran("approve", run, "--user", "head").err
    assert rule("manual_wrong", "maker").code == 3
    assert rule("manual_wrong", "checker").code == 0
    assert "Ready for sign-off" in ran.report(RUN)
    assert ran("approve", RUN, "--user", "head").code == 0


def test_each_gate_must_have_recorded_a_pass(tiny):
    def ask(check, task="gate"):
        steps.ask_gate(airflow, run, "dag", task, check)

    def is_signable():
        return tiny("status", run, "--json").json["signable"]

    airflow = Actor.at(tiny.root).as_scheduler()
    run = runs.open_run(airflow, runs.request(airflow, Period.parse("1998"), data="data"), [("dag", "gate")])
    for step in STEPS:
        steps.perform(airflow, run, step)
    steps.close(airflow, run)
    assert "dag/gate has not recorded" in tiny("approve", run, "--user", "checker").err, "it was skipped"

    with pytest.raises(KeyError):
        ask(lambda cells: cells["L1[9.9.Z]"])
    with pytest.raises(Refused, match="returned a bool"):
        ask(lambda cells: cells["L1[1.A]"] > 100)
    assert not is_signable()
    ask(lambda cells: None)
    assert is_signable()
    assert [event.verdict for event in tiny.find(run).journal.events(Gated)] == [*["asked"] * 3, "passed"]

    tiny.sign(run)
    with pytest.raises(ZeroDivisionError):
        ask(lambda cells: 1 / 0, "one_that_nobody_declared")
    assert "one_that_nobody_declared" in tiny("release", run, "--out", "out").err
    ask(lambda cells: None, "one_that_nobody_declared")
    assert (tiny("release", run, "--out", "out").code, tiny("audit", run).code) == (0, 0)
    with pytest.raises(Refused, match="too late"):
        ask(lambda cells: "No.")


def test_whoever_triggers_a_run_is_its_maker_or_is_refused(tiny):
    def maker(login):
        airflow = Actor.at(tiny.root).as_scheduler()
        actor = triggers.maker(airflow, login and airflow.logged_in(login), None, None)
        return tiny.find(runs.open_run(actor, runs.request(airflow, Period.parse("1998"), data="data"))).maker

    tiny.edit("bythebook.yaml", "mode: test", "mode: production")
    assert (maker("anybody"), maker(None)) == ("anybody", "airflow")
    tiny.edit("bythebook.yaml", "entities:", ROLES)
    assert maker("lead") == "lead"
    with pytest.raises(Forbidden, match="Lead Person has no role"):
        maker("Lead Person")
