"""A signal while a library is at work is never recorded as that library's verdict."""

import os
import signal

import pytest

from tests.boundary.terminal import assert_interrupted
from tests.faults.aftermath import assert_files, assert_intact
from tests.faults.harness import RELEASE, RUN, started


@pytest.mark.parametrize(
    ("moment", "number"),
    [("read .*loans.csv", signal.SIGINT), ("create .*/target/run/.*", signal.SIGTERM)],
    ids=["reading", "dbt"],
)
def test_an_interrupted_run_decides_nothing_and_is_repeated(ready, baseline, moment, number):
    project = ready("run")
    with started(project, *RUN) as command:
        os.kill(command.until(moment).pid, number)
        assert_interrupted(command.finish(), number)
    assert assert_intact(project, baseline) == {"r-0001": "running"}
    assert_files(project, baseline)


def test_an_interrupted_init_takes_back_only_its_own_files(ready):
    project = ready("run")
    with started(project, "init", "data", "--pack", "empty", "--json") as command:
        os.kill(command.until("create .*/data/rulebook/.*").pid, signal.SIGINT)
        assert_interrupted(command.finish(), signal.SIGINT)
    assert [path.name for path in (project.root / "data").iterdir()] == ["loans.csv"]


def test_an_interrupted_release_leaves_nothing_half_written(ready, baseline):
    project = ready("release")
    with started(project, *RELEASE) as command:
        os.kill(command.until("create .*/out/.*/L1.csv").pid, signal.SIGINT)
        assert_interrupted(command.finish(), signal.SIGINT)
    assert [*project.root.glob("out/*")] == []
    assert_files(project, baseline)
