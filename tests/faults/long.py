"""Every moment of a sign-off and of a release. pytest runs this file only when it is named."""

import shutil
from itertools import count

import pytest

from tests.faults.aftermath import assert_refused, journals, recover
from tests.faults.harness import COMMANDS, KILLED, started


@pytest.mark.parametrize("fault", ["kill", "full disk"])
@pytest.mark.parametrize("phase", ["approve", "release"])
def test_every_moment(phase, fault, ready, baseline):
    states = set()
    for steps in count(1):
        before = journals(project := ready(phase))
        with started(project, *COMMANDS[phase]) as command:
            if not all(command.step() for _ in range(steps)):
                break
            if fault == "kill":
                assert command.kill().code == KILLED
            elif (answer := command.fill_disk().finish()).code:
                assert_refused(answer, "File too large|disk")
        states.add(recover(project, baseline, before))
        shutil.rmtree(project.root)
    assert len(states) > 1
