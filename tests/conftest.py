import fcntl
import logging
import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from bythebook.app.starting import Sample
from bythebook.core.process import collect_garbage_rarely, pass_for_a_program
from bythebook.rulebook import template
from tests.support import live_airflow, postgres, s3
from tests.support.dbt import keep_dbt_warm
from tests.support.five_areas import with_five_areas
from tests.support.model import scripted
from tests.support.office import LibreOffice
from tests.support.project import LOANS, ProjectDriver, tiny_project
from tests.support.shapes import shapes_project
from tests.support.shared_airflow import SharedAirflow
from tests.support.whole_bank import from_opening_tables
from tests.support.workbench import Workbench, served

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")
collect_garbage_rarely()
pass_for_a_program()
# A shell starts a background job deaf to Ctrl-C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


SERVICES = frozenset(
    {"airflow_server", "browser", "libreoffice", "postgres_server", "s3_server", "shared_airflow", "spark"}
)
"""A test that uses one of these fixtures, however indirectly, belongs to `make test-services`. Others are marked."""

_SLOWEST_FOLDERS = ("faults/", "orchestration/", "pack/", "engine/", "harness/skills/", "casework/")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if not SERVICES.isdisjoint(item.fixturenames):
            item.add_marker(pytest.mark.services)
        # A file's tests share its fixtures. The fault tests all share one warm process, and the live ones an Airflow.
        folder = item.path.parent.name
        group = folder if folder in ("faults", "live") else f"{folder}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
    # With the slowest first, no worker is left alone with a long file at the end.
    items.sort(key=lambda item: not item.nodeid.removeprefix("tests/").startswith(_SLOWEST_FOLDERS))


@pytest.fixture(scope="session", autouse=True)
def _one_dbt_for_all_runs():
    """Or each run would start a standby process. The wheel's test covers that way."""
    keep_dbt_warm()


@pytest.fixture(autouse=True)
def _logging_as_at_a_terminal():
    """Once a test has imported Airflow, every library's INFO goes to standard output."""
    logging.getLogger().setLevel(logging.WARNING)


@pytest.fixture(scope="session")
def reference():
    if not os.environ.get("BYTHEBOOK_REFERENCE_DATA"):
        pytest.skip("BYTHEBOOK_REFERENCE_DATA does not name a folder of outside data")
    return Path(os.environ["BYTHEBOOK_REFERENCE_DATA"])


@pytest.fixture
def tiny(tmp_path):
    """A project with one small form, and sound data for 1998."""
    return tiny_project(tmp_path / "tiny")


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """A new copy of the project that `make` leaves in a folder. Of all the workers, only the first to ask makes it."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def copy(name, make):
        root, done = shared / f"once-{name}", shared / f"once-{name}.period"
        with (shared / f"once-{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not done.exists():
                shutil.rmtree(root, ignore_errors=True)
                done.write_text(make(root).period)
        return ProjectDriver(root, done.read_text()).copy(tmp_path_factory.mktemp(name) / "project")

    return copy


def _run(project, **named):
    answer = project.run(**named)
    assert (answer.code, answer.json["state"]) == (0, "awaiting_signoff"), answer.out
    return project


def _signed(project):
    _run(project).sign("r-0001")
    return project


def _released(project):
    _run(project).release("r-0001")
    return project


@pytest.fixture
def ran(once):
    """`tiny`, with r-0001 awaiting sign-off."""
    return once("tiny", lambda root: _run(tiny_project(root)))


@pytest.fixture
def queried(once):
    """The same, where a large loan in arrears has raised one query."""
    return once("queried", lambda root: _run(tiny_project(root, LOANS.replace(";C", ";D"))))


@pytest.fixture
def signed(once):
    """`tiny`, with r-0001 approved by checker."""
    return once("signed", lambda root: _signed(tiny_project(root)))


@pytest.fixture
def filed(once):
    """The same, with r-0001 released into out/."""
    return once("filed", lambda root: _released(tiny_project(root)))


@pytest.fixture
def resubmitted(once, filed):
    """The same, where r-0002 would replace that edition. It raises two queries, one of them the resubmission's."""

    def make(root):
        project = filed.copy(root)
        (root / "data/loans.csv").write_text(LOANS.replace(";C", ";D"))
        return _run(project)

    return once("resubmitted", make)


@pytest.fixture
def shapes(once):
    """`tiny` with a list, texts, parameters and formulas across forms, and r-0001 awaiting sign-off."""
    return once("shapes", lambda root: _run(shapes_project(root)))


@pytest.fixture
def model():
    with scripted() as served:
        yield served


@pytest.fixture(scope="session")
def new_bank(tmp_path_factory):
    root = tmp_path_factory.mktemp("bank")
    template.init(root)
    Sample.shipped().model_copy(update={"size": 600}).write(root / "data", seed=7)
    return ProjectDriver(root, "2026-09")


@pytest.fixture
def bank(new_bank, tmp_path):
    """What `init` makes, with a generated bank's data for 2026-09."""
    return new_bank.copy(tmp_path / "bank")


@pytest.fixture(scope="session")
def new_areas_bank(new_bank, once):
    return once("areas", lambda root: with_five_areas(new_bank.copy(root)))


@pytest.fixture
def areas_bank(new_areas_bank, tmp_path):
    """`bank`, with the ten-day form of examples/five_areas, whose definition changes on 2026-07-01."""
    return new_areas_bank.copy(tmp_path / "areas")


@pytest.fixture
def ledger_bank(bank):
    """The same, filing only G01 and G01_II, which ties the loans to the ledger. A run takes half as long."""
    bank.file_only("G01, G01_II")
    return bank


@pytest.fixture(scope="session")
def filed_bank(new_bank, once):
    """`bank`, with r-0001 released into out/. Tests share it, so they only read it."""
    return once("bank", lambda root: _released(new_bank.copy(root)))


@pytest.fixture(scope="session")
def sample(new_bank, reference, once):
    """For a period, a new project in which r-0001, of the outside sample, awaits sign-off."""
    return lambda period: once(
        period, lambda root: _run(new_bank.copy(root), data=reference / "bank/extracts" / period, period=period)
    )


@pytest.fixture
def whole_bank(reference, once):
    """The outside whole bank, whose run of all its forms for 2026-09 awaits sign-off."""
    return once("whole-bank", lambda root: from_opening_tables(root, reference))


@pytest.fixture(scope="session")
def shared_airflow(tmp_path_factory):
    shared = SharedAirflow(tmp_path_factory.mktemp("airflow"))
    yield shared
    shared.close()


@pytest.fixture(scope="session")
def airflow_server():
    """Starts a scheduler and an API server for a project, with the settings that it is given."""
    return live_airflow.running


@pytest.fixture(scope="session")
def postgres_server():
    with postgres.running() as server:
        yield server


@pytest.fixture
def database(postgres_server, monkeypatch):
    """An empty database, which the connection `pg` names."""
    database = postgres_server.new_database()
    monkeypatch.setenv("BYTHEBOOK_CONN_PG", database.url)
    return database


@pytest.fixture(scope="session")
def s3_server():
    with s3.running() as server:
        yield server


@pytest.fixture
def object_store(s3_server, monkeypatch):
    """The S3 that the environment names."""
    for name, value in s3_server.environment.items():
        monkeypatch.setenv(name, value)
    return s3_server


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("no LibreOffice on PATH")
    return LibreOffice(tmp_path_factory.mktemp("libreoffice"))


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    page = browser.new_page()
    trouble, requests = [], []
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert trouble == []
    assert all(url.startswith("file:") and ".html" in url for url in requests)


@pytest.fixture(scope="session")
def workbench_server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("workbench")) as url:
        yield url


@pytest.fixture
def workbench(workbench_server, browser):
    """`workbench.open(project, "maker", "/runs")` is that person's browser, on that page."""
    workbench = Workbench(workbench_server, browser)
    yield workbench
    workbench.close()
    assert workbench.trouble == []
