"""Times a whole process, and watches the memory of it and its children together."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from bythebook.filing.run import Run
from bythebook.rulebook.project import Project


@dataclass(frozen=True)
class Timed:
    seconds: float
    gib: float
    out: str

    @property
    def answer(self) -> Any:
        return json.loads(self.out)

    def run_in(self, root: Path) -> Run:
        return Run.find(Project.find(root), self.answer["run"])


def timed(folder: Path, *arguments: object, env: Mapping[str, str] | None = None) -> Timed:
    """Python, with those arguments. A failure ends the benchmark."""
    command, peak = [sys.executable, *map(str, arguments)], 0
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        began = time.perf_counter()
        process = psutil.Popen(command, cwd=folder, stdout=out, stderr=err, env={**os.environ, **(env or {})})
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                process.wait(0.1)
        seconds = time.perf_counter() - began
        out.seek(0)
        err.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{err.read()[-2000:]}\n{out.read()[:800]}")
        return Timed(seconds, peak / 2**30, out.read())


def bythebook(root: Path, *arguments: object, user: str = "maker", env: Mapping[str, str] | None = None) -> Timed:
    return timed(root, "-m", "bythebook.cli", *arguments, *(["--user", user] if user else []), env=env)


def steps(run: Run, *names: str) -> str:
    entries = run.steps
    return ", ".join(f"{name} {(entries[name].milliseconds or 0) / 1000:.1f}" for name in names)
