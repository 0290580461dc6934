"""A run's row suites and results, as stock Great Expectations and a browser find them."""

import json
import re
import stat
import subprocess
import sys

import pytest

from tests.support.project import LOANS, tiny_project

SECRET = "TOPSECRET"
MARKUP = "<img src=x>$a{{7*7}}"
ROLES = """access:
  roles:
    reporting: {people: [maker, checker], data_classes: [personal]}
    review: {people: [clerk]}
    ledger: {people: [accountant], forms: [G01]}
entities:"""
OWN_CHECKS = """- id: loans.holder.short
  says: {zh: 太长, en: "a holder is <b>long</b>"}
  severity: query
  unexpected_rows: select loan_id, holder as status from {batch} where length(holder) > 9 and holder <> '{x}'
- id: loans.holder.number
  says: {zh: 不是数, en: a holder is no number}
  unexpected_rows: select loan_id from {batch} where cast(holder as integer) < 0
- id: loans.amount.positive"""
FAILED = ["loans.status.codes", "loans.holder.short", "loans.holder.number", "loans.amount.instalments"]

# It runs with bythebook out of reach.
STOCK_GX = """
import json, sqlite3, sys
sys.modules["bythebook"] = None
import great_expectations as gx

context = gx.get_context(project_root_dir="exported")
[key] = context.validation_results_store.list_keys()
recorded, suite = context.validation_results_store.get(key), context.suites.get("loans")
context.clean_data_docs()
context.build_data_docs()

rows = "values (1, '{x}'), (2, 'a long holder')"
sqlite3.connect("own.db").executescript(f"create table loans (loan_id, holder); insert into loans {rows}")
source = context.data_sources.add_sqlite("own", connection_string="sqlite:///own.db")
batch = source.add_table_asset("loans", "loans").add_batch_definition_whole_table("all").get_batch()
[short] = (one for one in suite.expectations if one.meta["check"] == "loans.holder.short")
print(json.dumps({
    "run": key.run_id.run_name,
    "analytics": context.config.analytics_enabled,
    "suite": {one.meta["check"]: one.severity for one in suite.expectations},
    "failed": [one.expectation_config.meta["check"] for one in recorded.results if not one.success],
    "own": batch.validate(short).result["observed_value"],
}))
"""


def stopped_project(root):
    project = tiny_project(root)
    project.edit("bythebook.yaml", "entities:", ROLES)
    project.edit("rulebook/tables/loans.yaml", "  duration:", "  holder: {type: id, data_class: personal}\n  duration:")
    project.edit("rulebook/skills/L1.yaml", "[internal]", "[internal, personal]")
    project.edit("expectations/inputs/loans.yaml", "- id: loans.amount.positive", OWN_CHECKS)
    project.freeze("--replace")
    holders = ["holder", f"{SECRET}1", f"{SECRET}2", MARKUP, f"{SECRET}4"]
    loans = LOANS.replace(";B", ";Z").replace("4;980101;600", "4;980101;601").splitlines()
    (root / "data/loans.csv").write_text("".join(f"{a};{b}\n" for a, b in zip(loans, holders, strict=True)))
    assert project.run().json["state"] == "stopped"
    assert project("gx", "r-0001", "--out", "exported", "--user", "maker").code == 0
    return project


@pytest.fixture
def stopped(once):
    """Rows fail three checks, and a fourth crashes. The maker has exported the run."""
    return once("gx", stopped_project)


def results_in(folder):
    [path] = (folder / "gx/uncommitted/validations").rglob("*.json")
    return {one["expectation_config"]["meta"]["check"]: one for one in json.loads(path.read_bytes())["results"]}


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def fetched_by(folder):
    pages = list((folder / "gx/uncommitted/data_docs").rglob("*.html"))
    assert len(pages) == 3
    return [found for page in pages for found in re.findall(r"<(?:script|link|img|iframe)\b|url\(", page.read_text())]


def test_the_results_are_those_that_the_run_recorded(stopped):
    run, results = stopped.find("r-0001"), results_in(stopped.root / "exported")
    findings = {finding.rule: finding for finding in run.findings}
    assert [check for check, one in results.items() if not one["success"]] == FAILED
    assert sorted(findings) == sorted(FAILED)
    assert results["loans.status.codes"]["result"] == {
        "unexpected_count": 1,
        "partial_unexpected_index_list": [{"loan_id": "2", "status": "Z"}],
    }
    assert results["loans.holder.short"]["result"] == {
        "observed_value": 4,
        "details": {"unexpected_rows": list(findings["loans.holder.short"].rows)},
    }
    assert [check for check, one in results.items() if one["exception_info"]["raised_exception"]] == [FAILED[2]]


def test_stock_gx_loads_it_runs_a_suites_query_and_builds_pages_that_stay_offline(stopped):
    assert fetched_by(stopped.root / "exported") == []
    (stopped.root / "stock.py").write_text(STOCK_GX)
    done = subprocess.run([sys.executable, "stock.py"], cwd=stopped.root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert (found["run"], found["analytics"], found["failed"], found["own"]) == ("r-0001", False, FAILED, 1)
    assert list(found["suite"]) == list(results_in(stopped.root / "exported"))
    assert (found["suite"]["loans.holder.short"], found["suite"]["loans.unique"]) == ("warning", "critical")
    assert fetched_by(stopped.root / "exported") == []


def test_a_reader_gets_no_value_outside_their_data_classes(stopped):
    answer = stopped("gx", "r-0001", "--out", "theirs", "--user", "clerk", "--json")
    assert answer.json["suites"]["loans"]["failed"] == FAILED
    assert SECRET.encode() in everything_in(stopped.root / "exported")
    assert not re.search(f"{SECRET}|img src".encode(), everything_in(stopped.root / "theirs") + answer.out.encode())
    short = results_in(stopped.root / "theirs")["loans.holder.short"]["result"]
    assert short["details"]["unexpected_rows"][0] == {"loan_id": "1", "status": "***"}


def test_no_other_account_can_read_it(stopped):
    folder = stopped.root / "exported"
    assert {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.rglob("*"))} == {0o700, 0o600}


@pytest.mark.parametrize(
    ("run", "out", "user", "says"),
    [
        ("r-0001", "exported", "maker", "File exists"),
        ("r-0001", ".", "maker", "File exists"),
        ("r-0009", "new", "maker", "r-0009"),
        ("r-0001", "new", "accountant", "covers L1"),
        ("r-0001", "new", "stranger", "has no role"),
    ],
)
def test_a_refusal_writes_nothing(stopped, run, out, user, says):
    before = sorted(stopped.root.iterdir()), everything_in(stopped.root / "exported")
    answer = stopped("gx", run, "--out", out, "--user", user)
    assert (answer.code, says in answer.err) == (3, True), answer.err
    assert (sorted(stopped.root.iterdir()), everything_in(stopped.root / "exported")) == before


def test_a_run_that_stopped_before_its_checks_gives_suites_and_no_result(tiny):
    (tiny.root / "data/loans.csv").write_text(LOANS.replace("1200", "lots"))
    assert tiny.run().json["state"] == "stopped"
    answer = tiny("gx", "r-0001", "--out", "a/b", "--json")
    assert answer.json["suites"]["loans"]["checked"] is False
    assert list((tiny.root / "a/b/gx/uncommitted/validations").rglob("*.json")) == []
    assert (tiny.root / "a/b/gx/expectations/loans.json").is_file()
    assert re.search("was stopped.*no results.*other checks: 1", (tiny.root / answer.json["index"]).read_text())


def test_the_pages_work_in_a_browser_that_fetches_nothing(stopped, page):
    page.goto((stopped.root / "exported/gx/uncommitted/data_docs/local_site/index.html").as_uri())
    assert "r-0001 of" in page.inner_text(".about")
    page.get_by_role("link", name="loans").first.click()
    assert MARKUP in page.inner_text(".offenders:has-text('a holder is <b>long</b>')")
    assert page.locator("img, b").count() == 0
    assert page.locator("td .fa-check-circle:visible").count() > 5
    page.get_by_label("Failed only").check()
    assert page.locator("td .fa-check-circle:visible").count() == 0
    assert page.locator("td .fa-times:visible, td .fa-exclamation-triangle:visible").count() == len(FAILED)
    page.get_by_role("link", name="Great Expectations Data Docs").click()
    page.get_by_role("link", name="loans").last.click()
    assert "loans.unique fails if the key loan_id is duplicated" in page.inner_text("main")
