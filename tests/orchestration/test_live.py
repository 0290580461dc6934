"""One real Airflow serves every test here. Each has periods of its own."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from datetime import UTC, datetime

import pytest

from bythebook.app.filing.steps import DataCompleted
from bythebook.filing.run import Run
from bythebook.harness.events import ActRefused, Approved, Rejected, Released
from bythebook.harness.workflows.states import State
from bythebook.orchestration.asking import Choice
from bythebook.rulebook.project import Project
from tests.support import ROOT
from tests.support.lineage import collecting, reached, require_valid, require_whole_cycles
from tests.support.live_airflow import DagRun, until
from tests.support.project import LOANS, tiny_project

ACCESS = """
access:
  roles:
    maker: {people: [maker], duties: [prepare]}
    checker: {people: [checker], duties: [approve]}
    lead: {people: [lead]}
    examiner: {people: [examiner], duties: []}
    ledger: {people: [accountant], forms: [G01]}
    leaver: {people: [leaver]}
"""
SHORT_DAGS = """
from datetime import timedelta
from pathlib import Path
from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, chain
from bythebook.orchestration.operators import *

PROJECT = Path(__file__).parents[1]
for name, patience in {"signing": timedelta(days=1), "impatient": timedelta(seconds=6)}.items():
    with DAG(name, params={"run": ""}, default_args={"project": str(PROJECT), "run": "{{ params.run }}"}):
        chain(
            SignOffOperator(task_id="sign_off", patience=patience, retries=1),
            ReleaseOperator(task_id="release", out="editions"),
            AuditOperator(task_id="audit"),
        )
with DAG("confirming", params=params()):
    ConfirmOperator(task_id="confirm", project=PROJECT)
with DAG("rechecking", params={"run": ""}):
    SignOffOperator(task_id="sign_off", project=PROJECT, run="{{ params.run }}", recheck=timedelta(seconds=5))
with DAG("not_ours"):
    EmptyOperator(task_id="nothing")
"""


@pytest.fixture(scope="module")
def collector():
    with collecting() as found:
        yield found


@pytest.fixture(scope="module")
def live(tmp_path_factory, airflow_server, collector):
    project = tiny_project(tmp_path_factory.mktemp("live") / "project")
    shutil.copytree(project.root / "data", project.root / "at_hand")
    transport = json.dumps({"type": "http", "url": collector.url})
    project.edit("bythebook.yaml", "legal_entity", "legal_entity\n    data: data/{period}")
    project.edit("bythebook.yaml", "names:", f"{ACCESS}lineage: {transport}\nnames:")
    (dags := project.root / "dags").mkdir()
    for name in ("periodic_filing", "request"):
        shutil.copy(ROOT / f"dags/{name}.py", dags)
    shutil.copy(ROOT / "examples/team/dags/ten_lines.py", dags)
    project.edit("dags/ten_lines.py", "release=", 'wait_for_data={"poke_interval": 6}, release=')
    (dags / "short.py").write_text(SHORT_DAGS)
    settings = {
        "AIRFLOW__OPENLINEAGE__TRANSPORT": transport,
        "AIRFLOW__SCHEDULER__TRIGGER_TIMEOUT_CHECK_INTERVAL": "2",
        "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "3600",
        "AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT": "60",
    }
    with airflow_server(project, settings) as live:
        project.edit("bythebook.yaml", "    leaver: {people: [leaver]}\n", "")
        yield live


def runs_of(live, period):
    return [run for run in Run.all(Project.find(live.project.root)) if str(run.request.period) == str(period)]


def released(live, period):
    return [run.id for run in runs_of(live, period) if run.journal.events(Released)] + [
        *live.project.root.glob(f"editions/*_{period}_*")
    ]


def test_a_scheduled_run_waits_for_data_is_signed_in_the_browser_and_releases(live, browser, collector):
    live.unpause("ten_lines")
    dag = live.latest("ten_lines")
    year = dag.id.removeprefix("scheduled__")
    assert int(year) in (datetime.now(UTC).year - 1, datetime.now(UTC).year - 2)
    dag.reaches("wait_for_data", "up_for_reschedule")
    assert runs_of(live, year) == []

    (coming := live.project.root / "coming").mkdir()
    (coming / "loans.csv").write_text(LOANS)
    os.utime(coming / "loans.csv", (0, 0))
    coming.rename(live.project.root / "data" / year)
    page, asked = live.open(browser, "checker")
    request = dag.request("sign_off")
    [run] = runs_of(live, year)
    digest = live.project("status", run.id, "--user", "checker", "--json").json["digest"]
    assert digest in request["body"]
    assert released(live, year) == []
    link = live.api("GET", f"{dag.path}/taskInstances/review/links")["extra_links"]["Workbench"]
    assert link == f"{live.server.url}/bythebook/runs/{run.id}"

    page.click("a[href$='/plugin/bythebook']")
    frame = page.frame_locator("iframe")
    frame.locator("#calendar").get_by_text(run.id).click()
    frame.locator("#approve [name=yes]").click()
    assert dag.outcome() == "success", dag.tasks
    assert all(url.startswith((live.server.url, "data:", "blob:")) for url in asked)

    [approval] = live.project.find(run.id).journal.events(Approved)
    assert (approval.actor, approval.digest, approval.entry.proof) == ("checker", digest, {"by": "login"})
    assert (live.project.root / f"editions/berka_{year}_{run.id}_TEST/L1.xlsx").exists()
    [event] = live.api("GET", "/assets/events")["asset_events"]
    assert (event["uri"], event["extra"]["period"], event["extra"]["digest"]) == ("bythebook://berka/L1", year, digest)

    for event in collector.events:
        require_valid(event)
    ours = [event for event in collector.events if event["job"]["namespace"] == "bythebook://berka"]
    airflows = [e for e in collector.events if "bythebook_filing" in e["run"]["facets"] and e not in ours]
    require_whole_cycles(ours)
    assert "editions/L1.xlsx" in reached(ours, "delivered/loans.csv") & reached(airflows, "delivered/loans.csv")
    assert {(e["eventType"], e["run"]["facets"]["bythebook_filing"]["run"]) for e in airflows} >= {
        ("START", run.id),
        ("COMPLETE", run.id),
    }


def test_a_backfill_takes_each_period_from_its_interval(live):
    def is_taken():
        """On SQLite, Airflow undoes a backfill that meets the scheduler's lock, and answers 503."""
        reply = live.client("maker").post("/api/v2/backfills", json=wanted)
        assert reply.is_success or reply.status_code == 503, reply.text
        return reply.is_success

    wanted = {"dag_id": "ten_lines", "from_date": "2012-01-01T00:00Z", "to_date": "2012-12-31T00:00Z"}
    live.unpause("ten_lines")
    until(is_taken, "the backfill to be taken")
    dag = live.latest("ten_lines")
    assert dag.id.startswith("backfill")
    assert live.api("GET", dag.path)["triggering_user_name"] == "login:maker"
    dag.reaches("wait_for_data", "up_for_reschedule")
    assert "data/2012" in dag.log("wait_for_data")
    live.api("PATCH", dag.path, state="failed")


def test_a_login_is_stamped_in_our_dags_alone(live):
    dags = [live.trigger("confirming", period="2009"), live.trigger("not_ours")]
    assert [live.api("GET", dag.path)["triggering_user_name"] for dag in dags] == ["login:maker", "maker"]


def test_no_hole_in_an_approval_task_releases_anything_or_ends_green(live, collector):
    holes = {"marked": 2001, "cleared": 2002, "rejected": 2003, "late": 2004, "own": 2005, "none": 2006}
    dags, runs = {}, {}
    for hole, year in holes.items():
        runs[hole] = live.project("run", "--period", year, "--data", "at_hand", "--user", "lead", "--json").json["run"]
        dags[hole] = live.trigger("impatient" if hole == "late" else "signing", run=runs[hole])

    dags["marked"].reaches("sign_off")
    live.api("PATCH", f"{dags['marked'].path}/taskInstances/sign_off", new_state="success")
    dags["cleared"].reaches("sign_off")
    clear = {"dag_run_id": dags["cleared"].id, "task_ids": ["sign_off"], "only_failed": False, "dry_run": False}
    time.sleep(4)
    live.api("POST", "/dags/signing/clearTaskInstances", **clear)
    dags["rejected"].answer("sign_off", Choice.NO, "checker")
    dags["own"].answer("sign_off", Choice.YES, "lead")
    dags["none"].answer("sign_off", Choice.YES, "checker")

    outcomes = {hole: (dag.outcome(), bool(released(live, holes[hole]))) for hole, dag in dags.items()}
    assert outcomes == dict.fromkeys(holes, ("failed", False)) | {"none": ("success", True)}
    assert "has not been approved" in dags["marked"].log("release")
    assert "was cleared" in dags["cleared"].log("sign_off")
    assert "Nobody answered in time" in dags["late"].log("sign_off")
    assert live.project.find(runs["own"]).journal.events(ActRefused)[-1].actor == "lead"
    [rejection] = live.project.find(runs["rejected"]).journal.events(Rejected)
    assert (rejection.actor, rejection.entry.proof) == ("checker", {"by": "login"})
    failed = (event for event in collector.events if event["eventType"] == "FAIL")
    assert runs["own"] in {event["run"]["facets"].get("bythebook_filing", {}).get("run") for event in failed}


def test_a_task_that_waits_for_a_person_sits_out_an_outage_with_no_retry(live):
    project, unreachable = live.project, "store: {connection: gone, files: nowhere}\nentities:"
    run = project.run(data="at_hand", period="2008").json["run"]
    dag = live.trigger("rechecking", run=run)
    dag.reaches("sign_off")
    project.edit("bythebook.yaml", "entities:", unreachable)
    try:
        until(lambda: "Still waiting" in dag.log("sign_off"), "a recheck to meet the outage")
    finally:
        project.edit("bythebook.yaml", unreachable, "entities:")
    project.sign(run)
    assert dag.outcome() == "success"


def test_an_analyst_does_a_period_end_with_no_terminal(live, browser, tmp_path):
    def decide(id_):
        checker.goto(f"{home}/{'runs' if id_.startswith('r') else 'proposals'}/{id_}")
        checker.click("#approve [name=yes]")
        checker.wait_for_load_state()

    home = f"{live.server.url}/bythebook"
    (maker, _), (checker, _) = live.open(browser, "maker"), live.open(browser, "checker")
    trouble = []
    for page in (maker, checker):
        page.goto(home + "/")
        page.on("pageerror", trouble.append)
    (tmp_path / "loan.asc").write_text(LOANS.replace("1000.50;C", "1000.50;X"))
    maker.fill("#start [name=period]", "1998")
    maker.fill("#start [name=due]", "1999-01-30")
    maker.set_input_files("#start [name=files]", tmp_path / "loan.asc")
    maker.click("#start button")
    dag = live.latest("periodic_filing")
    assert "loans.status" in dag.request("complete_data")["body"]
    [stopped] = runs_of(live, 1998)
    assert (stopped.maker, str(stopped.request.due)) == ("maker", "1999-01-30")

    maker.goto(f"{home}/runs/{stopped.id}")
    for name, value in {"key": "3", "column": "status", "old": "X", "new": "D", "reason": "<b>Mistyped</b>"}.items():
        maker.fill(f"#correct [name={name}]", value)
    maker.click("#correct button")
    assert maker.inner_text("blockquote") == "<b>Mistyped</b>"
    decide(maker.url.rpartition("/")[2])
    maker.click("#run")
    maker.click("#again button")
    dag.reaches("sign_off")
    run = runs_of(live, 1998)[1]

    maker.goto(f"{home}/runs/{run.id}")
    maker.click("[data-cell='L1[2.4.B]']")
    assert maker.locator("#more .rows tr").first.inner_text().split()[:2] == ["3", "36018.00"]
    assert "36,618" in maker.inner_text("#more .trend")
    maker.click("#adjusting summary")
    maker.fill("#adjust [name=by]", "5")
    maker.fill("#adjust [name=reason]", "A late entry.")
    maker.click("#adjust button")
    assert "L1[2.4.B]" in maker.inner_text("main")
    checker.goto(maker.url)
    checker.fill("#approve [name=comment]", "不同意，退回")
    checker.press("#approve [name=comment]", "Enter")
    assert checker.input_value("#approve [name=comment]") == "不同意，退回\n", "Enter sends nothing"
    checker.click("#approve [name=no]")
    checker.wait_for_selector(".tag.rejected")

    (tmp_path / "manual.csv").write_text("form,row,column,value\nL1,2.2,B,2500\n")
    maker.goto(f"{home}/runs/{run.id}")
    maker.click("#comparing summary")
    maker.set_input_files("#compare [name=files]", tmp_path / "manual.csv")
    maker.click("#compare button")
    checker.goto(maker.url)
    checker.select_option("#rule [name=cell]", "L1[2.2.B]")
    checker.select_option("#rule [name=ruling]", "manual_wrong")
    checker.fill("#rule [name=comment]", "The spreadsheet was mistyped.")
    checker.click("#rule button")
    assert "The spreadsheet was mistyped." in checker.inner_text("body")

    decide(run.id)
    assert "Queries are open" in checker.inner_text("main")
    maker.goto(f"{home}/runs/{run.id}")
    maker.fill("[action$='/explain'] [name=text]", "One large loan.")
    maker.click("[action$='/explain'] button")
    maker.wait_for_selector("text=One large loan.")
    decide(run.id)
    assert dag.outcome() == "success", dag.tasks

    maker.goto(f"{home}/editions")
    with maker.expect_download() as download:
        maker.click(f"a[href$='{run.id}/all.zip']")
    kept = live.project.root / f"editions/berka_1998_{run.id}_TEST"
    with zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            path.name: path.read_bytes() for path in kept.iterdir()
        }
    assert download.value.suggested_filename.endswith("_TEST.zip")
    assert "Tick each form" in live.post("maker", f"/editions/{run.id}/mark", to="returned", comment="No. 7").text
    marked = live.post("maker", f"/editions/{run.id}/mark", to="returned", comment="No. 7", form="L1")
    assert marked.status_code == 303
    given = live.client("maker").get(f"/bythebook/editions/{run.id}/L1.csv").headers["content-disposition"]
    assert given.endswith("L1_TEST_RETURNED.csv")
    maker.goto(f"{home}/rulebook?period=1998")
    maker.fill("[name=question]", "还款状态")
    maker.click("#search button")
    assert "Repayment status" in maker.inner_text("#hits")
    assert trouble == []

    pages = [f"/runs/{run.id}{rest}" for rest in ("", "/cell?cell=L1[2.4.B]", "/rows?cell=L1[2.4.B]")]
    pages.append(f"/runs/{run.id}/row?cell=L1[1.B]&key=3")
    for path in (*pages, f"/editions/{run.id}/L1.csv", f"/editions/{run.id}/all.zip"):
        examiners, others = (live.client(login).get(f"/bythebook{path}") for login in ("examiner", "accountant"))
        assert (examiners.status_code, 'method="post"' in examiners.text) == (200, False), path
        assert others.status_code == 403 or (path == pages[0] and not re.search("36,?[06]18", others.text)), path


def test_a_double_click_starts_one_dag_and_running_again_keeps_to_the_runs_own_upload(live):
    def start(text):
        fields = {"token": live.token("maker"), "entity": "berka", "period": "2007", "shown_at": "2026-01-01T00:00:00"}
        reply = live.client("maker").post("/bythebook/runs", data=fields, files={"files": ("loans.csv", text)})
        assert reply.status_code == 303, reply.text

    def dags():
        found = live.api("GET", "/dags/periodic_filing/dagRuns?order_by=id")["dag_runs"]
        return [
            DagRun(live, "periodic_filing", one["dag_run_id"]) for one in found if one["conf"].get("period") == "2007"
        ]

    live.unpause("periodic_filing")
    (folder := live.project.root / "first").mkdir()
    (folder / "loans.csv").write_text(LOANS.replace(";A", ";X"))
    first = live.project.run(data=folder, period="2007").json["run"]
    for _ in range(2):
        start(LOANS.replace(";B", ";Y"))
    [other] = dags()
    other.reaches("complete_data")

    assert live.post("maker", f"/runs/{first}/again").status_code == 303
    [_, again] = dags()
    again.reaches("complete_data")
    assert runs_of(live, 2007)[-1].request.data == str(folder)
    assert not any(run.journal.events(DataCompleted) for run in runs_of(live, 2007))
    for dag in (other, again):
        live.api("PATCH", dag.path, state="failed")


def test_a_request_in_words_is_carried_out_once_a_person_confirms_its_plan(live, browser):
    def waiting_for(year):
        def found():
            runs = live.api("GET", "/dags/periodic_filing/dagRuns?state=running")["dag_runs"]
            return [run["dag_run_id"] for run in runs if run["conf"].get("question")]

        dag = DagRun(live, "periodic_filing", until(found, "a filing")[0])
        dag.reaches("wait_for_data", "up_for_reschedule")
        assert f"data/{year}" in dag.log("wait_for_data")
        live.api("PATCH", dag.path, state="failed")

    dag, unknown = (live.trigger("request", request=text) for text in ("报一下二〇一五年的L1", "报一下L1"))
    page, _ = live.open(browser, "maker")
    page.goto(f"{live.server.url}/bythebook/")
    for text, shown in {"报一下<b>L9</b>": "#unknown", "什么是还款状态": "#plan"}.items():
        page.fill("#ask [name=text]", text)
        page.click("#ask button")
        page.wait_for_selector(shown)
    assert not page.query_selector(".result")
    page.click("#confirm button")
    assert "Repayment status" in page.inner_text(".result")
    page.fill("#ask [name=text]", "run L1 for 2016")
    page.click("#ask button")
    page.wait_for_selector("#confirm [type=file]")
    page.click("#confirm button")
    waiting_for(2016)

    assert "l1.cells@" in dag.request("plan")["body"]
    dag.answer("plan", Choice.YES, "maker")
    waiting_for(2015)
    assert (unknown.outcome(), "For which period?" in unknown.log("plan")) == ("failed", True)


@pytest.fixture(scope="module")
def routes(live):
    script = """
import json
from bythebook.orchestration.workbench.app import app
print(json.dumps([[m.upper(), path] for path, own in app.openapi()["paths"].items() for m in own]))
"""
    listed = subprocess.run(
        [sys.executable, "-c", script], env=live.server.environment, capture_output=True, check=True
    )
    found = [(method, re.sub(r"\{\w+\}", "x", path)) for method, path in json.loads(listed.stdout.splitlines()[-1])]
    assert {("GET", "/"), ("POST", "/runs/x/approve")} < set(found)
    return found


def test_every_route_refuses_an_anonymous_caller_and_a_wrong_role(live, routes):
    def status(login, method, path, **more):
        return live.client(login).request(method, f"/bythebook{path}", **more).status_code

    approving = {
        "/runs/x/approve",
        "/runs/x/reject",
        "/proposals/x/approve",
        "/proposals/x/reject",
        "/rulebook/confirm",
        "/drafts/x/approve",
        "/drafts/x/reject",
    }
    preparing = {"/runs", "/runs/x/again", "/runs/x/correct", "/runs/x/adjust", "/drafts"}
    for method, path in routes:
        assert status(None, method, path) == 401, path
        assert status("leaver", method, path) == 403, path
        if method == "GET":
            assert status("examiner", method, path) in (200, 409, 422), path
            continue
        refusal = live.client("examiner").post(f"/bythebook{path}")
        assert (refusal.status_code, "role" in refusal.text) == (403, True), path
        assert (live.post("maker", path).status_code == 403) is (path in approving), path
        assert (live.post("checker", path).status_code == 403) is (path in preparing), path


def test_no_write_is_taken_from_another_site(live, routes):
    own, anothers = {"token": live.token("lead")}, {"token": live.token("maker")}
    for path in (f"/bythebook{path}" for method, path in routes if method != "GET"):
        post = live.client("lead").post
        replies = [
            post(path),
            post(path, data=anothers),
            post(path, data=own, headers={"Sec-Fetch-Site": "cross-site"}),
        ]
        assert [reply.status_code for reply in replies] == [403] * 3, path
        assert post(path, data=own).status_code != 403, path


def test_production_takes_a_login_or_a_key_registered_with_one(live, tmp_path, monkeypatch):
    project = live.project
    run = project.run(data="at_hand", period="2010").json["run"]
    project.edit("bythebook.yaml", "mode: test", "mode: production")
    try:
        dag = live.trigger("confirming", period="2010")
        assert "Repayment status" in dag.request("confirm")["body"]
        dag.answer("confirm", Choice.YES, "checker")
        assert dag.outcome() == "success"
        assert 'id="confirm"' not in live.client("checker").get("/bythebook/rulebook?period=2010").text
        assert 'id="confirm"' not in live.client("checker").get("/bythebook/rulebook?period=2011").text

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
