"""The long part, which `make faults` runs and pytest does not find by itself."""

import random
import shutil
import sys
import time
from collections import Counter
from itertools import count

import pytest

from tests.faults.aftermath import assert_files, assert_intact, assert_refused, journals
from tests.faults.harness import COMMANDS, KILLED, started

SEED = 1998
KILLS = {"run": 100, "approve": 40, "release": 60}


@pytest.fixture
def tally(request, capsys):
    """Of the states that the faults left, which it prints."""
    states = Counter()
    yield states
    with capsys.disabled():
        sys.stdout.write(f"\n{request.node.name}: {states.total()} faults left {dict(states)}\n")


def copies(desk, folder):
    while True:
        yield desk.copy(folder / "desk")
        shutil.rmtree(folder / "desk")


def recover(desk, sound, before):
    """Returns the state that the fault left."""
    state = assert_intact(desk, sound, before).get("r-0001", "no run")
    has_folder = any(desk.root.glob("out/[!.]*"))
    assert_files(desk, sound)
    return f"{state}, with no folder yet" if state == "released" and not has_folder else state


def seconds_for(desk, arguments):
    with started(desk, *arguments, halts=False) as command:
        began = time.monotonic()
        assert command.finish().code == 0
        return time.monotonic() - began


@pytest.mark.parametrize("phase", KILLS)
def test_kills_at_random_moments(phase, stages, sound, tmp_path, tally):
    """A command that ends before its kill is not counted, and shows that commands now take less time."""
    chance, desks = random.Random(f"{SEED} {phase}"), copies(stages[phase], tmp_path)
    seconds = seconds_for(next(desks), COMMANDS[phase])
    while tally.total() < KILLS[phase]:
        before, delay = journals(desk := next(desks)), chance.uniform(0, seconds)
        with started(desk, *COMMANDS[phase], halts=False) as command:
            command.free()
            time.sleep(delay)
            code = command.kill().code
        assert code in (KILLED, 0)
        if code == KILLED:
            tally[recover(desk, sound, before)] += 1
        seconds = seconds * 1.03 if code == KILLED else delay


@pytest.mark.parametrize("fault", ["kill", "full disk"])
@pytest.mark.parametrize("phase", ["approve", "release"])
def test_every_moment(phase, fault, stages, sound, tmp_path, tally):
    for steps, desk in zip(count(1), copies(stages[phase], tmp_path)):
        before = journals(desk)
        with started(desk, *COMMANDS[phase]) as command:
            if not all(command.step() for _ in range(steps)):
                break
            if fault == "kill":
                assert command.kill().code == KILLED
            elif (answer := command.fill_disk().finish()).code:
                assert_refused(answer, "File too large|disk")
        tally[recover(desk, sound, before)] += 1
    assert len(tally) > 1
