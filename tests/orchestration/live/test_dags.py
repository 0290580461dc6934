"""Schedules, backfills and the tasks that wait for people, on a real scheduler."""

import os
import time
from datetime import UTC, datetime

from bythebook.harness.events import ActRefused, Approved, Rejected
from bythebook.orchestration.asking import Choice
from tests.support.lineage import reached, require_valid, require_whole_cycles
from tests.support.live_airflow import until
from tests.support.project import LOANS


def test_a_scheduled_run_waits_for_data_is_signed_in_the_browser_and_releases(live, browser, collector):
    live.unpause("ten_lines")
    dag = live.latest("ten_lines")
    year = dag.id.removeprefix("scheduled__")
    assert int(year) in (datetime.now(UTC).year - 1, datetime.now(UTC).year - 2)
    dag.reaches("wait_for_data", "up_for_reschedule")
    assert live.runs_of(year) == []
    until(lambda: f"data/{year}" in live.client("maker").get("/bythebook/waiting").text, "the workbench to list it")

    (coming := live.project.root / "coming").mkdir()
    (coming / "loans.csv").write_text(LOANS)
    os.utime(coming / "loans.csv", (0, 0))
    coming.rename(live.project.root / "data" / year)
    page, asked = live.open(browser, "checker")
    request = dag.request("sign_off")
    [run] = live.runs_of(year)
    digest = live.project("status", run.id, "--user", "checker", "--json").json["digest"]
    assert digest in request["body"]
    assert live.released(year) == []
    link = live.api("GET", f"{dag.path}/taskInstances/review/links")["extra_links"]["Workbench"]
    assert link == f"{live.server.url}/bythebook/runs/{run.id}"

    page.click("a[href$='/plugin/bythebook']")
    frame = page.frame_locator("iframe")
    frame.locator(f"a[href*='/runs/{run.id}']").first.click()
    frame.locator("#approve [name=yes]").click()
    assert dag.outcome() == "success", dag.tasks
    assert all(url.startswith((live.server.url, "data:", "blob:")) for url in asked)

    [approval] = live.project.find(run.id).journal.events(Approved)
    assert (approval.actor, approval.digest, approval.entry.proof) == ("checker", digest, {"by": "login"})
    assert (live.project.root / f"editions/berka_{year}_{run.id}_TEST/L1.xlsx").exists()
    [event] = live.api("GET", "/assets/events?source_dag_id=ten_lines")["asset_events"]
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
    dag.fail()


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

    outcomes = {hole: (dag.outcome(), bool(live.released(holes[hole]))) for hole, dag in dags.items()}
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
