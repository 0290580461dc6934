"""Kills filings at random moments of their run, sign-off or release, and checks what each kill leaves."""

import argparse
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.faults.aftermath import Baseline, journals, recover
from tests.faults.harness import COMMANDS, KILLED, started
from tests.support.project import tiny_project

TURNS = ("run", "release", "run", "approve", "run", "release", "run", "approve", "run", "release")
FAILED = "FAILED"


class Trial:
    """Every command and every check is forked from the one warm process, so threads can drive many at once."""

    def __init__(self, folder, seed):
        self._folder, self._seed = folder, seed
        self._ready, self._seconds = {}, {}
        project = tiny_project(folder / "sound")
        for phase, arguments in COMMANDS.items():
            self._ready[phase] = project.copy(folder / phase)
            with started(project, *arguments, halts=False) as command:
                began, answer = time.monotonic(), command.finish()
            self._seconds[phase] = time.monotonic() - began
            assert answer.code == 0, answer.err
        self._sound = Baseline.of(project)
        self._journals = {phase: journals(ready) for phase, ready in self._ready.items()}

    def kill(self, number):
        """Returns the command, and the state in which the kill left the filing."""
        phase, chance = TURNS[number % len(TURNS)], random.Random(f"{self._seed} {number}")
        share, resumes = chance.random(), chance.random() < 0.5
        project = self._killed(phase, share, self._folder / str(number))
        with started(project, project, self._sound, self._journals[phase], resumes, work=tell, halts=False) as command:
            answer = command.finish()
        if answer.code:
            sys.stderr.write(f"Kill {number}, {share:.1%} into {phase}, is kept in {project.root}:\n{answer.err}\n")
            return phase, FAILED
        shutil.rmtree(project.root)
        return phase, answer.out.splitlines()[-1]

    def _killed(self, phase, share, root):
        """The time that a command takes moves with the load. It is guessed ever longer, until one ends unharmed."""
        while True:
            project = self._ready[phase].copy(root)
            with started(project, *COMMANDS[phase], halts=False) as command:
                began = time.monotonic()
                command.work_for(share * self._seconds[phase])
                answer = command.kill()
            if answer.code == KILLED:
                self._seconds[phase] *= 1.02
                return project
            assert answer.code == 0, answer.err
            self._seconds[phase] = time.monotonic() - began
            shutil.rmtree(root)


def tell(*arguments):
    sys.stdout.write(f"{recover(*arguments)}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=1, help="how many at once")
    parser.add_argument("--seed", type=int, default=1998)
    options, folder = parser.parse_args(), Path(tempfile.mkdtemp(prefix="bythebook-kills-"))
    trial, began = Trial(folder, options.seed), time.monotonic()
    with ThreadPoolExecutor(options.jobs) as pool:
        tally = Counter(pool.map(trial.kill, range(options.kills)))
    failed = sum(kills for (_, state), kills in tally.items() if state == FAILED)
    lines = [f"{phase:<10}{state:<34}{kills:>5}" for (phase, state), kills in sorted(tally.items())]
    total = f"{tally.total()} kills with seed {options.seed} in {time.monotonic() - began:.0f} s: {failed} failed"
    sys.stdout.write("\n".join([f"{'killed in':<10}{'left':<34}{'kills':>5}", *lines, total, ""]))
    if failed:
        sys.exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
