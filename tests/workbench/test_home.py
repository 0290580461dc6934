"""Home and the list of runs, in a browser. Its clock is moved on, so that no test waits for a refresh."""

from playwright.sync_api import expect

from bythebook.app.home import run_lists
from bythebook.orchestration.workbench import home
from tests.filing.many.conftest import all_ran  # noqa: F401
from tests.filing.test_calendar import MORE, deliver, opened

expect.set_options(timeout=60_000)


def board(visitor, period="1998"):
    return visitor.page.locator(f"#calendar [data-period='{period}']")


def with_a_clock(visitor, path="/"):
    visitor.page.clock.install()
    return visitor.go(path)


def refresh(visitor):
    """Moves the clock on until the page asks whether anything has changed."""
    asked = []
    visitor.page.on("response", lambda reply: reply.url.endswith("/pulse") and asked.append(reply))
    while not asked:
        visitor.page.clock.fast_forward(5000)
        visitor.page.wait_for_timeout(50)


def test_a_task_leads_to_where_it_is_done_and_the_maker_is_not_asked_to_sign(workbench, ran):
    assert workbench.open(ran, "maker").page.locator("[data-task=sign]").count() == 0
    assert "暂无待办事项" in workbench.open(ran, "examiner", language="zh").text("#tasks")
    checker = workbench.open(ran, "checker")
    checker.press("[data-task=sign]")
    assert checker.press("#approve [name=yes]") == ""
    assert "Release r-0001" in checker.go("/").text("#tasks")


def test_the_board_has_overdue_periods_and_a_pending_resubmission(workbench, filed):
    filed.run(data=deliver(filed, "more", MORE))
    maker, year = workbench.open(filed, "maker"), filed.find("r-0001").plan.entity.today.year - 2
    assert {"queries open", "resubmission"} == set(board(maker).locator(".tag").all_inner_texts())
    assert "r-0002" in board(maker).inner_text()
    assert "days late" in board(maker, year).text_content()
    assert f"/start?entity=berka&period={year}&due=" in board(maker, year).locator("a").get_attribute("href")


def test_a_stop_on_a_mistyped_folder_does_not_hide_the_run_that_can_be_signed(workbench, ran):
    ran.run(data="dtaa")
    checker = workbench.open(ran, "checker")
    assert board(checker).locator(".tag").all_inner_texts() == ["awaiting sign-off"]
    assert "r-0001" in checker.text("[data-task=sign]")


def test_a_run_to_repeat_leads_to_the_open_form(workbench, ran):
    ran.change("correct", "r-0001", "--table", "loans", "--key", "1", "--exclude")
    maker = workbench.open(ran, "maker")
    assert board(maker).locator(".tag").all_inner_texts() == ["to be run again"]
    assert "须重新运行" in workbench.client(ran, "maker", "zh").get("/").text
    maker.press("[data-task=repeat]")
    expect(maker.page.locator("#again button")).to_be_in_viewport()


def test_a_superseded_run_names_its_successor_and_is_not_among_those_to_sign(workbench, ran, monkeypatch):
    ran.run(data=deliver(ran, "more", MORE))
    checker = workbench.open(ran, "checker", "/runs")
    assert "superseded r-0002 has taken its place" in checker.text("[data-run=r-0001]")
    with checker.page.expect_navigation():
        checker.page.select_option("[name=state]", "awaiting_signoff")
    assert checker.page.locator("[data-run] td:first-child").all_inner_texts() == ["r-0002"]
    assert "No run is like that" in checker.go("/runs?period=1999").text("#runs")

    monkeypatch.setattr(run_lists, "PAGE", 1)
    checker.go("/runs?period=1998-12").press("[rel=next]")
    assert checker.page.locator("[data-run] td:first-child").all_inner_texts() == ["r-0001"]
    assert checker.page.locator("[rel=next]").count() == 0


def test_home_keeps_current_under_a_persons_hands_until_the_login_ends(workbench, ran):
    maker = with_a_clock(workbench.open(ran, "maker", "/key"))
    page = maker.page
    page.set_viewport_size({"width": 1280, "height": 300})
    page.click("#under-way summary")
    page.fill("#ask [name=text]", "报一下")
    page.evaluate("scrollTo(0, 40)")
    ran.sign("r-0001")
    refresh(maker)
    expect(board(maker)).to_contain_text("approved")
    page.keyboard.type("L1")
    assert page.input_value("#ask [name=text]") == "报一下L1"
    assert page.evaluate("[scrollY, document.getElementById('under-way').open]") == [40, True]

    page.context.clear_cookies()
    refresh(maker)
    expect(page.locator("#logged-out")).to_be_visible()
    asked = []
    page.on("request", asked.append)
    page.clock.fast_forward(600_000)
    assert (page.input_value("#ask [name=text]"), asked) == ("报一下L1", [])


def test_a_running_run_becomes_its_report(workbench, tiny):
    run = opened(tiny, "1998")
    maker = with_a_clock(workbench.open(tiny, "maker", "/key"), f"/runs/{run}")
    assert maker.page.locator("#findings").count() == 0
    assert tiny.run().json["run"] == run
    refresh(maker)
    expect(maker.page.locator("#findings")).to_be_attached()


def test_branches_that_there_was_no_time_for_are_said_to_be_missing_and_then_come(workbench, all_ran, monkeypatch):  # noqa: F811
    monkeypatch.setattr(home, "PATIENCE_SECONDS", 0)
    assert "still being looked at (3)" in workbench.client(all_ran, "checker").get("/").text
    starts = all_ran("tasks", "--user", "maker", "--json").json["tasks"]
    assert {task["entity"] for task in starts if task["kind"] == "start"} == {"berka"}
    checker = workbench.open(all_ran, "checker")
    expect(board(checker).locator(".others[data-condition=queried] a")).to_have_text(["North", "West"])
    assert checker.page.locator("[data-task=sign]").count() == 2
    checker.press("#calendar [data-period='1998'] .others[data-condition=queried] a")
    assert (checker.text("h1"), checker.page.locator("[data-task]").count()) == ("North", 0)
