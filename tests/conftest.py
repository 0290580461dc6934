import importlib
import logging
import os
import shutil
from pathlib import Path
from unittest import mock

import pytest
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.tests import enable_test_caching
from hypothesis import settings
from playwright.sync_api import sync_playwright
from xdist.scheduler import LoadFileScheduling

from bythebook.core.process import collect_garbage_rarely
from bythebook.governance import template
from bythebook.governance.sample import Sample
from tests.model import scripted
from tests.support import Desk, tiny_project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")
collect_garbage_rarely()


class _FaultsTogether(LoadFileScheduling):
    """The fault tests fork from one warm process, which a second worker would have to warm again."""

    def _split_scope(self, nodeid):
        return "faults" if nodeid.startswith("tests/faults/") else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return _FaultsTogether(config, log) if config.getvalue("dist") == "loadfile" else None


@pytest.fixture(scope="session", autouse=True)
def _one_dbt_for_all_runs():
    """Or each run would start a standby process. The wheel's test covers that way."""
    importlib.import_module("dbt.cli.main")
    enable_test_caching()  # dbt parses its own macros once
    # dbt names each flag's source with inspect.stack(), which under xdist searches every loaded module.
    with mock.patch.object(BehaviorFlagRendered, "_default_source", return_value="dbt"):
        yield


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


@pytest.fixture
def model():
    with scripted() as served:
        yield served


@pytest.fixture(scope="session")
def new_bank(tmp_path_factory):
    root = tmp_path_factory.mktemp("bank")
    template.init(root)
    Sample.shipped().model_copy(update={"size": 600}).write(root / "data", seed=7)
    return Desk(root, "2026-09")


@pytest.fixture
def bank(new_bank, tmp_path):
    """What `init` makes, with a generated bank's data for 2026-09."""
    return new_bank.copy(tmp_path / "bank")


@pytest.fixture(scope="session")
def filed_bank(new_bank, tmp_path_factory):
    """The same, with r-0001 released into out/. Tests share it, so they only read it."""
    desk = new_bank.copy(tmp_path_factory.mktemp("filed") / "bank")
    assert desk.run().code == 0
    desk.sign("r-0001")
    assert desk("release", "r-0001", "--out", "out").code == 0
    return desk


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
