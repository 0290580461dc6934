import sys

import pytest

from tests.faults.aftermath import Baseline
from tests.support.project import tiny_project

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]  # the harness needs /proc and prlimit


@pytest.fixture(scope="session")
def stages(tmp_path_factory):
    """The tiny project, ready for each command. Tests take copies."""
    folder = tmp_path_factory.mktemp("stages")
    ready = {"run": tiny_project(folder / "run")}
    ready["approve"] = ready["run"].copy(folder / "approve")
    assert ready["approve"].run().code == 0
    ready["release"] = ready["approve"].copy(folder / "release")
    ready["release"].sign("r-0001")
    return ready


@pytest.fixture(scope="session")
def baseline(stages):
    return Baseline.of(stages["approve"])


@pytest.fixture
def ready(stages, tmp_path):
    """Gives a project of the test's own, in which that command comes next."""
    return lambda command: stages[command].copy(tmp_path / "project")
