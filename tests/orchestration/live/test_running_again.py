"""A filing that its data has stopped is taken up again from the browser."""

from bythebook.app.filing.steps import DataCompleted
from tests.support.live_airflow import DagRun
from tests.support.project import LOANS


def test_a_filing_is_uploaded_run_again_on_one_mended_file_corrected_and_released(live, browser, tmp_path):
    def send(form, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_text(text)
        maker.page.set_input_files(f"{form} [name=files]", [tmp_path / f"{name}.csv" for name in files])
        assert maker.press(f"{form} button") == ""
        return live.latest("periodic_filing")

    live.unpause("periodic_filing")
    maker = live.visit(browser, "maker", "/start?period=1998")
    mistyped = LOANS.replace("1000.50;C", "1000.50;X")
    first = send("#start", loans=mistyped.replace(";A", ";Y"), controls="table,measure,total\nloans,rows,4\n")
    assert "loans.status" in first.request("complete_data")["body"]

    maker.go(f"/runs/{live.runs_of(1998)[0].id}")
    dag = send("#again", loans=mistyped)
    assert [maker.text(f"[data-table={table}] .tag") for table in ("loans", "controls")] == ["replaced", "kept"]
    assert "controls.csv are kept" in maker.text("#totals")
    dag.reaches("complete_data")
    stopped = live.runs_of(1998)[1]
    assert (stopped.maker, set(stopped.snapshot.tables)) == ("maker", {"loans", "controls"})
    assert maker.text("#later a") == stopped.id

    (tmp_path / "fix.csv").write_text("table,key,column,old,new\nloans,3,status,X,C\n")
    live.project.change("correct", stopped.id, tmp_path / "fix.csv")
    assert maker.go(f"/runs/{stopped.id}").press("#again button") == ""
    dag.reaches("sign_off")
    run = live.runs_of(1998)[2]
    assert live.visit(browser, "checker", f"/runs/{run.id}").press("#approve [name=yes]") == ""
    assert (dag.outcome(), first.outcome()) == ("success", "failed"), dag.tasks
    assert live.project("replay", run.id, "--user", "checker").code == 0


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
    assert live.runs_of(2007)[-1].request.data == str(folder)
    assert not any(run.journal.events(DataCompleted) for run in live.runs_of(2007))
    for dag in (other, again):
        dag.fail()
