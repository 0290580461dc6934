"""Airflow's own logins, as the workbench and the tasks meet them."""

from bythebook.harness.events import Rejected
from bythebook.harness.workflows.states import State
from bythebook.orchestration.asking import Choice


def test_a_login_that_airflow_no_longer_takes_leads_to_its_login_and_back(live, browser):
    def forget():
        """As after a restart with another secret."""
        signed = page.context.cookies()[0] | {"name": "_token", "value": f"{token[: token.rindex('.')]}.{'A' * 86}"}
        page.context.add_cookies([signed])

    page, token = browser.new_page(locale="en-GB"), live.client("maker").headers["Authorization"].split()[1]
    page.set_default_timeout(60_000)
    page.context.add_cookies([{"name": "_token", "value": "x", "url": live.server.url}])
    forget()
    page.goto(address := f"{live.server.url}/bythebook/start?entity=berka&period=1998")
    live.log_in(page, "maker")
    page.wait_for_selector("#start")
    assert page.url == address

    forget()
    page.click("#start button")
    assert "Your login has ended" in page.inner_text("#start .refusal")
    page.click("#start .refusal a")
    live.log_in(page, "maker")
    page.wait_for_selector("#start")
    assert page.url == address


def test_a_real_login_needs_a_role_and_a_page_of_ours(live):
    def status(login, method, **more):
        return live.client(login).request(method, "/bythebook/key", **more).status_code

    assert [status(login, "GET") for login in (None, "leaver", "examiner")] == [401, 403, 200]
    own, anothers = {"token": live.token("lead")}, {"token": live.token("maker")}
    assert [status(login, "POST", data=own) for login in (None, "examiner", "lead")] == [401, 403, 303]
    assert status("lead", "POST", data=anothers) == 403
    assert status("lead", "POST", data=own, headers={"Sec-Fetch-Site": "cross-site"}) == 403


def test_a_login_is_stamped_in_our_dags_alone(live):
    dags = [live.trigger("confirming", period="2009"), live.trigger("not_ours")]
    assert [live.api("GET", dag.path)["triggering_user_name"] for dag in dags] == ["login:maker", "maker"]


def test_production_takes_a_login_or_a_key_registered_with_one(live, tmp_path, monkeypatch):
    project = live.project
    run = project.run(data="at_hand", period="2010").json["run"]
    project.edit("bythebook.yaml", "mode: test", "mode: production")
    try:
        dag = live.trigger("confirming", period="2010")
        assert "Repayment status" in dag.request("confirm")["body"]
        assert 'data-holdup="confirmation"' in live.client("maker").get("/bythebook/waiting").text
        dag.answer("confirm", Choice.YES, "checker")
        assert dag.outcome() == "success"
        for year in (2010, 2011):
            page = live.client("checker").get(f"/bythebook/rulebook/confirm?period={year}").text
            assert f"Nothing of {year} waits to be confirmed" in page

        reject = ("reject", run, "--comment", "No.", "--user")
        assert "no unverified name" in project(*reject, "checker").err
        key = project("new-key", tmp_path / "key.pem", "--no-passphrase", "--json").json["key"]
        monkeypatch.setenv("BYTHEBOOK_KEY", str(tmp_path / "key.pem"))
        assert "Nobody has registered" in project(*reject, "checker").err
        assert live.post("checker", "/key", key=key).status_code == 303
        assert live.post("lead", "/key", key=key).status_code == 409
        assert "no unverified name" in project(*reject, "lead").err
        assert project(*reject, "checker").code == 0
        assert project.find(run).state is State.REJECTED
        assert project.find(run).journal.events(Rejected)[0].entry.proof["key"] == key
        live.post("checker", "/key")
        assert "revoked" in project("status", run, "--user", "checker").err
    finally:
        project.edit("bythebook.yaml", "mode: production", "mode: test")
