"""A repeated screening is the earlier one, and a draft that events have overtaken is neither signed nor exported."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bythebook.app.actors import Actor
from bythebook.app.casework import sar
from bythebook.app.filing import runs
from bythebook.casework.sar.drafts import Draft
from bythebook.casework.sar.workflow import DRAFTS, open_screening
from bythebook.core import Forbidden, Period, Refused
from bythebook.harness.workflows import lifecycle
from tests.casework.sar.test_sar import draft, screen
from tests.support.tables import read_rows, write_rows

ACCOUNT = "A1005"


@pytest.fixture(scope="module")
def drafted_once(new_reports, tmp_path_factory):
    project = new_reports.copy(tmp_path_factory.mktemp("drafted") / "project")
    write_rows(project.root / "evals/holders.csv", read_rows(project.root / "evals/holders.csv")[3:5])
    assert (screen(project).code, draft(project, ACCOUNT)) == (0, "d-0002")
    return project


@pytest.fixture
def project(drafted_once, tmp_path):
    """A project that has moved, with s-0001 and its draft d-0002."""
    return drafted_once.copy(tmp_path / "project")


def mend(project, *, is_evidence):
    """Changes the memo of one transaction: one that the draft reports, or one that it does not."""
    evidence = {
        one["transaction_id"] for one in project("sar", "show", "d-0002", "--json").json["case"]["transactions"]
    }
    rows = read_rows(path := project.root / "evals/transactions.csv")
    next(row for row in rows if (row["transaction_id"] in evidence) == is_evidence)["memo"] = "Mended."
    write_rows(path, rows)


def approve(project, id_="d-0002"):
    return project("sar", "approve", id_, "--user", "checker")


def export(project, id_="d-0002"):
    return project("sar", "export", id_, "--out", "reports", "--user", "maker")


def test_a_repeated_screening_and_its_drafts_are_the_earlier_ones(drafted_once):
    project = drafted_once
    again = screen(project)
    assert (again.json["screening"], "no new screening" in again.err) == ("s-0001", True)
    assert draft(project, ACCOUNT) == "d-0002"
    assert len(project("sar", "list", "--json").json["screenings"]) == 1


def test_two_requests_at_once_open_one_screening_and_another_maker_gets_their_own(project):
    def opened(maker):
        actor = Actor.at(project.root)
        return open_screening(actor.project, runs.request(actor, Period.parse("2026-10"), data="evals"), maker)[0].id

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(opened, ["maker"] * 4)) == {"s-0003"}
    assert opened("other") == "s-0004"


def test_a_draft_whose_evidence_was_mended_gives_way_to_one_from_the_new_screening(project, page):
    assert approve(project).code == 0
    mend(project, is_evidence=True)
    assert "transactions.csv" in export(project).err
    [obstacle] = project("sar", "show", "d-0002", "--json", "--page", "draft.html").json["obstacles"]
    page.goto((project.root / "draft.html").as_uri())
    assert obstacle["message"]["en"] in page.inner_text("[data-obstacle=stale]")
    assert "cannot be signed or exported" in page.inner_text("h1")

    later = screen(project).json["screening"]
    assert f"{later} has since found otherwise" in export(project).err
    assert not (project.root / "reports").exists()
    new = draft(project, ACCOUNT, screening=later)
    assert (approve(project, new).code, export(project, new).code) == (0, 0)


def test_a_later_screening_that_gives_the_same_evidence_vouches_for_the_draft(project):
    mend(project, is_evidence=False)
    assert "has changed since s-0001 read it" in approve(project).err
    assert screen(project).code == 0
    assert (approve(project).code, export(project).code) == (0, 0)
    mend(project, is_evidence=True)
    assert export(project).code == 0, "what was exported is given out again as it was"


def test_a_later_screening_that_stopped_on_other_data_holds_the_draft(project):
    (project.root / "newer").mkdir()
    write_rows(project.root / "newer/holders.csv", read_rows(project.root / "evals/holders.csv"))
    rows = read_rows(project.root / "evals/transactions.csv")
    write_rows(project.root / "newer/transactions.csv", [rows[0] | {"amount": "much"}, *rows[1:]])
    assert screen(project, "newer").json["state"] == "stopped"
    assert "which is stopped, has since been given other data" in approve(project).err


def test_other_settings_or_another_filer_make_a_draft_stale(project):
    project.edit("rulebook/fincen.yaml", "1 Example Road", "2 Example Road")
    assert "filer's details have changed" in approve(project).err
    new = draft(project, ACCOUNT)
    assert project("sar", "show", new, "--json").json["obstacles"] == []
    project.edit("bythebook.yaml", "mode: test", "mode: production")
    [obstacle] = project("sar", "show", new, "--json").json["obstacles"]
    assert "rules or settings have changed" in obstacle["message"]["en"]


def test_a_report_whose_record_fails_its_audit_is_not_exported(project):
    assert approve(project).code == 0
    files = Actor.at(project.root).project.store.files
    files.path(project("sar", "show", "d-0002", "--json").json["case"]["delivered"]["holders"]).unlink()
    assert "fails its audit" in export(project).err


def test_whoever_a_dag_screens_for_must_be_cleared_as_on_the_command_line(project):
    project.edit("bythebook.yaml", "entities:", "access: {roles: {ledger: {people: [li], forms: [G01]}}}\nentities:")
    scheduler = Actor.at(project.root).as_scheduler()
    with pytest.raises(Forbidden, match="No role of li covers SAR"):
        sar.screen(scheduler.logged_in("li"), runs.request(scheduler, Period.parse("2026-09"), data="evals"), print)


def test_in_production_an_accepted_text_is_signed_only_by_its_digest(project, model):
    model.serve(project)
    found = Draft.find(Actor.at(project.root).project, draft(project, "A1004"))
    found.__dict__["case"] = found.case.model_copy(update={"is_test": False})
    first = found.digest
    found.accept("maker")
    for shown, refusal in ((None, "text was accepted"), (first, "is not its digest now")):
        with pytest.raises(Refused, match=refusal):
            lifecycle.approve(DRAFTS, found, "checker", "", shown)
    assert lifecycle.approve(DRAFTS, found, "checker", "", found.digest).digest == found.digest != first


def test_a_folder_that_may_lack_a_part_stops_the_screening(project):
    (folder := project.root / "evals/transactions").mkdir()
    (project.root / "evals/transactions.csv").rename(folder / "000001_0")
    answer = screen(project)
    assert (answer.code, answer.rules) == (3, {"unscreened"})
    assert "has no part 0" in answer.red_lines[0]["message"]["en"]


@pytest.mark.parametrize("name", ["transactions (2).csv", "续.zip"])
def test_transactions_that_were_delivered_and_not_read_stop_the_screening(project, name):
    rows = read_rows(path := project.root / "evals/transactions.csv")
    write_rows(path, rows[:300])
    write_rows(path.with_name(name), rows[300:])
    answer = screen(project)
    assert (answer.code, answer.rules) == (3, {"unscreened"})
    assert name in answer.red_lines[0]["message"]["en"]
