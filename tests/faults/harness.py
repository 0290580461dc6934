"""Runs a command in a process of its own, which halts at each moment that it touches the disk or the records.

The test is told of the moment, does its harm from outside, and lets the command go on. Nothing in the product is
replaced: the moments come from Python's audit hooks and SQLAlchemy's events.
"""

import json
import multiprocessing
import multiprocessing.connection
import multiprocessing.forkserver
import os
import re
import resource
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from unittest import mock

import sqlalchemy as sa

from bythebook.cli.app import main
from tests.support import ROOT
from tests.support.project import CommandResult

PATIENCE_SECONDS = 180
"""Only there to catch a hang."""
KILLED = -signal.SIGKILL
BEGUN = "begun"

RUN = ("run", "--period", "1998", "--data", "data", "--user", "maker", "--json")
APPROVE = ("approve", "r-0001", "--user", "checker", "--json")
RELEASE = ("release", "r-0001", "--out", "out", "--json")
COMMANDS = {"run": RUN, "approve": APPROVE, "release": RELEASE}

_reaping = threading.Lock()
"""Starting a process reads the exit codes of all others, and each can be read only once."""


class Command:
    """A moment is `begun`, `read PATH`, `create PATH`, `rename PATH`, `enter ACT SUBJECT`, `commit` or `committed`."""

    def __init__(self, root, work, arguments, *, halts):
        context = _context()
        self._pipe, theirs = context.Pipe()
        (out, their_out), (err, their_err) = context.Pipe(duplex=False), context.Pipe(duplex=False)
        ends = theirs, their_out, their_err
        self._process = context.Process(target=_child, args=(root, dict(os.environ), work, arguments, halts, *ends))
        with _reaping:
            self._process.start()
        for end in ends:
            end.close()
        self._readers = ThreadPoolExecutor(2)
        self._streams = [self._readers.submit(_drain, stream) for stream in (out, err)]
        self.pid = self._process.pid
        self.moment = self._next()

    def step(self):
        """Lets it go on to the next moment, which is None once it has ended."""
        with suppress(ConnectionError):
            self._pipe.send(None)
        self.moment = self._next()
        return self.moment

    def until(self, pattern):
        while not re.fullmatch(pattern, self.moment):
            assert self.step(), f"it never came to {pattern}: {self.finish()}"
        return self

    def kill(self):
        self._process.kill()
        return self.finish()

    def fill_disk(self, size=0):
        """No file may be written past that size: the kernel answers EFBIG."""
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (size, size))
        return self

    def cap(self, more, seconds):
        """Past so many more bytes, the kernel gives it no memory; past so many seconds of processor, it ends it."""
        resource.prlimit(self.pid, resource.RLIMIT_CPU, (seconds, seconds))
        status = Path(f"/proc/{self.pid}/status").read_text()
        most = (int(re.search(r"VmData:\s*([0-9]+)", status)[1]) << 10) + more
        resource.prlimit(self.pid, resource.RLIMIT_DATA, (most, most))
        return self

    def free(self):
        """It halts no more."""
        self._pipe.close()

    def work_for(self, seconds):
        """Returns whether it has ended."""
        self.free()
        return bool(multiprocessing.connection.wait([self._process.sentinel], seconds))

    def finish(self):
        assert self.work_for(PATIENCE_SECONDS), "it hangs"
        with _reaping:
            self._process.join()
        return CommandResult(self._process.exitcode, *(stream.result(PATIENCE_SECONDS) for stream in self._streams))

    def close(self):
        self.kill()
        self._readers.shutdown()

    def _next(self):
        assert self._pipe.poll(PATIENCE_SECONDS), "it hangs"
        with suppress(EOFError, ConnectionError):
            return self._pipe.recv()
        return None


@contextmanager
def started(project, *arguments, work=None, halts=True):
    """The command line with those arguments, or else a function of them. It stands at the moment `begun`."""
    command = Command(project.root, work or _command_line, arguments, halts=halts)
    try:
        yield command
    finally:
        command.close()


@cache
def _context():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", __name__, "tests.faults.warm"])
    quiet = "ignore:resource_tracker"  # of the locks that a killed dbt leaves, which the tracker then removes
    with mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join([str(ROOT), *sys.path]), PYTHONWARNINGS=quiet):
        multiprocessing.forkserver.ensure_running()
    return context


def _drain(stream):
    with stream, os.fdopen(stream.fileno(), encoding="utf-8", closefd=False) as file:
        return file.read()


def _command_line(*arguments):
    sys.argv = ["bythebook", *map(str, arguments)]
    main()


def _child(root, environment, work, arguments, halts, pipe, out, err):
    os.dup2(out.fileno(), 1)
    os.dup2(err.fileno(), 2)
    sys.stdout, sys.stderr = (os.fdopen(number, "w", 1, closefd=False) for number in (1, 2))
    os.chdir(root)
    os.environ.clear()
    os.environ.update(environment)
    lock = threading.Lock()

    def halt(moment):
        with lock, suppress(EOFError, ConnectionError):
            pipe.send(moment)
            pipe.recv()

    halt(BEGUN)
    if halts:
        _watch_files(root.parent, halt)
        _watch_records(halt)
    work(*arguments)


def _watch_files(folder, halt):
    def just_after(moment):
        def returned(*_):
            sys.setprofile(None)
            halt(moment)

        sys.setprofile(lambda frame, event, _: frame.f_code.co_filename != __file__ and returned())

    def hook(event, arguments):
        if event in ("open", "os.rename") and isinstance(path := arguments[event != "open"], str | Path):
            path = Path(path).absolute()
            if path.is_relative_to(folder):
                name = path.relative_to(folder)
                if event == "os.rename":
                    halt(f"rename {name}")
                elif arguments[2] & os.O_CREAT:
                    just_after(f"create {name}")
                elif "data" in name.parts[:-1]:
                    just_after(f"read {name}")

    sys.addaudithook(hook)


def _watch_records(halt):
    written = threading.local()

    @sa.event.listens_for(sa.Engine, "after_cursor_execute", named=True)
    def executed(statement, context, **_):
        if statement.startswith("INSERT INTO journal"):
            entry = json.loads(context.compiled_parameters[0]["entry"])
            written.something = True
            halt(f"enter {entry['act']} {entry['subject']}")

    @sa.event.listens_for(sa.Engine, "commit")
    def committing(_):
        if getattr(written, "something", False):
            halt("commit")

    @sa.event.listens_for(sa.Pool, "checkin")
    def closed(*_):
        if vars(written).pop("something", False):
            halt("committed")
