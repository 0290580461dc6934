"""Every moment of a sign-off and of a release. pytest runs this file only when it is named."""

import shutil
from itertools import count

import pytest

from tests.faults.aftermath import assert_refused, journals, recover
from tests.faults.harness import COMMANDS, KILLED, started


@pytest.mark.parametrize("fault", ["kill", "full disk"])
@pytest.mark.parametrize("phase", ["approve", "release"])
def test_every_moment(phase, fault, ready, sound):
    states = set()
    for steps in count(1):
        before = journals(desk := ready(phase))
        with started(desk, *COMMANDS[phase]) as command:
            if not all(command.step() for _ in range(steps)):
                break
            if fault == "kill":
                assert command.kill().code == KILLED
            elif (answer := command.fill_disk().finish()).code:
                assert_refused(answer, "File too large|disk")
        states.add(recover(desk, sound, before))
        shutil.rmtree(desk.root)
    assert len(states) > 1
