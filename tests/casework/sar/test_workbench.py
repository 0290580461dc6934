import zipfile

from tests.support.tables import read_rows, write_rows


def test_from_an_upload_to_signed_reports_in_the_browser(reports, model, airflow_server, browser):
    def draft(page, account):
        page.goto(f"{live.server.url}/bythebook/")
        page.click(f".drafts tr:has-text('{account}') a")
        return page

    model.serve(reports)
    (reports.root / "dags/daily_evals.py").unlink()
    holders = reports.root / "evals/holders.csv"
    write_rows(holders, read_rows(holders)[3:5])
    with airflow_server(reports, model.airflow) as live:
        live.unpause("suspicious_activity")
        (maker, _), (checker, _) = live.open(browser, "maker"), live.open(browser, "checker")
        maker.goto(f"{live.server.url}/bythebook/")
        maker.fill("#screen [name=period]", "2026-09")
        maker.select_option("#screen [name=language]", "en")
        maker.set_input_files("#screen [name=files]", [holders, holders.with_name("transactions.csv")])
        maker.click("#screen button")
        maker.wait_for_url("**/drafts?started=true")
        dag = live.latest("suspicious_activity")
        assert "A100" not in dag.request("decide")["body"] + dag.log("screen") + dag.log("draft")

        draft(maker, "A1005").click("#accept button")
        maker.wait_for_selector("#byline:has-text('accepted by maker')")
        draft(checker, "A1005").click("#approve [name=yes]")
        checker.wait_for_selector("#export")
        assert not (reports.root / "reports").exists()
        draft(checker, "A1004").fill("#approve [name=comment]", "The group's own treasury.")
        checker.click("#approve [name=no]")
        checker.wait_for_selector("#sign-off :text('own treasury')")
        assert dag.outcome() == "success", dag.tasks

        [folder] = (reports.root / "reports").iterdir()
        with draft(maker, "A1005").expect_download() as download:
            maker.click("#download")
        with zipfile.ZipFile(download.value.path()) as archive:
            assert archive.read("fincen.xml") == (folder / "fincen.xml").read_bytes()
