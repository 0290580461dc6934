"""Starting a filing in the browser: what it waits for, and asking for one in words."""

import os

from bythebook.orchestration.asking import Choice
from tests.support.live_airflow import until
from tests.support.project import LOANS


def waiting(visitor, holdup):
    """Home keeps the list current by itself."""
    return visitor.text(f"#waiting [data-holdup={holdup}]")


def opened(live, period):
    """Waits for the period's run. The rest of its DAG is tested elsewhere."""
    [run] = until(lambda: live.runs_of(period), f"a run of {period}")
    live.latest("periodic_filing").fail()
    return run


def test_a_period_with_no_data_shows_what_it_waits_for_and_is_cancelled(live, browser):
    live.unpause("periodic_filing")
    live.api("PATCH", "/dags/periodic_filing", is_paused=True)
    maker = live.visit(browser, "maker", "/start?period=2017年")
    assert maker.press("#start button") == ""
    replaced = live.latest("periodic_filing")
    assert maker.go("/start?period=2017").press("#start button") == ""
    assert (replaced.outcome(), maker.page.locator("#waiting [data-holdup=paused]").count()) == ("failed", 1)
    maker.press("[action$='/resume'] button")

    said = waiting(maker, "data")
    assert all(words in said for words in ("loans", "data/2017 or data/2017-12", "gives up at"))
    assert str(live.project.root) not in said
    assert "<form" not in live.client("examiner").get("/bythebook/waiting").text

    dag = live.latest("periodic_filing")
    assert maker.press("#waiting article:has-text('data/2017') [action$='/cancel'] button") == ""
    assert "data/2017" not in maker.text("#waiting")
    assert (dag.outcome(), live.runs_of(2017)) == ("failed", [])
    assert "waits no longer" in live.post("maker", "/waiting/cancel", dag=dag.dag, dag_run=dag.id).text


def test_a_mistyped_period_fails_at_once_and_says_why(live, browser):
    live.trigger("periodic_filing", period="2099")
    maker = live.visit(browser, "maker")
    assert "2099 does not end until 2099-12-31" in waiting(maker, "failed")
    maker.press("#waiting article:has-text('2099') [action$='/cancel'] button")
    assert "2099" not in maker.text("#waiting")


def test_a_request_in_words_finds_the_delivery_of_its_last_month(live, browser):
    (folder := live.project.root / "data/2016-12").mkdir()
    (folder / "loans.csv").write_text(LOANS)
    os.utime(folder / "loans.csv", (0, 0))
    live.unpause("periodic_filing")
    maker = live.visit(browser, "maker")
    maker.page.fill("#ask [name=text]", "报一下2016年的L1")
    maker.press("#ask button")
    assert "data/2016-12" in maker.text("#usual")
    assert maker.press("#confirm button") == ""
    assert opened(live, 2016).request.data == str(folder)


def test_a_request_made_in_airflow_waits_for_its_plan_and_then_takes_an_upload(live, browser):
    dag, unknown = (live.trigger("request", request=text) for text in ("报一下二〇一五年的L1", "报一下L1"))
    assert "l1.cells@" in dag.request("plan")["body"]
    dag.answer("plan", Choice.YES, "maker")
    maker, row = live.visit(browser, "maker"), "#waiting article:has-text('data/2015')"
    maker.page.set_input_files(f"{row} [name=files]", live.project.root / "at_hand/loans.csv")
    first = live.latest("periodic_filing")
    assert maker.press(f"{row} [action$='/upload'] button") == ""

    run = opened(live, 2015)
    assert (run.maker, run.request.forms, run.request.data[:7]) == ("maker", ("L1",), "upload:")
    assert first.outcome() == "failed"
    assert (unknown.outcome(), "For which period?" in unknown.log("plan")) == ("failed", True)
