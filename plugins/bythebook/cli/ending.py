"""How the process ends: when its command is done, or at a signal. It is set up before any slow import.

Libraries turn a KeyboardInterrupt into errors of their own, print about it, or swallow it. So what counts is that the
signal came. From then on nothing else is printed, and the command has a few seconds to clear up.
"""

import atexit
import io
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

GRACE_SECONDS = 5
_SIGNALS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class StandardStream(io.FileIO):
    """Standard output or error. When its reader has gone, as `head` does, the command finishes unheard."""

    is_heard = True
    is_used = False

    def write(self, data: Any, /) -> int:
        if self.is_heard:
            try:
                written = super().write(data)
            except OSError as error:
                self.is_heard = False
                if not isinstance(error, BrokenPipeError):
                    raise OSError(error.errno, error.strerror, self.name) from None
            else:
                self.is_used = True
                return written
        return len(data)

    def as_text(self, name: str) -> io.TextIOWrapper:
        self.name = name
        return io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "backslashreplace", line_buffering=self.isatty())

    def last_words(self, line: str) -> None:
        with suppress(OSError):
            os.write(self.fileno(), f"{line}\n".encode())


class Ending:
    def __init__(self, *, as_json: bool) -> None:
        self._unwind: Callable[[], None] = self._end
        self._clear_up: Callable[[], None] = lambda: None
        self._as_json, self._signal, self._once = as_json, 0, threading.Lock()
        _open_standard_streams()
        self._out, self._err = (StandardStream(number, "w", closefd=False) for number in (1, 2))
        sys.stdout, sys.stderr = self._out.as_text("<stdout>"), self._err.as_text("<stderr>")
        sys.stderr.reconfigure(line_buffering=True)
        self._woken, self._waking = socket.socketpair()
        self._waking.setblocking(False)
        signal.set_wakeup_fd(self._waking.fileno(), warn_on_full_buffer=False)
        threading.Thread(target=self._enforce, daemon=True).start()
        _handle_signals(self._signalled)

    def after(
        self, command: Callable[[], object], *, unwind: Callable[[], None], clear_up: Callable[[], None]
    ) -> NoReturn:
        """Runs the command. At a signal, `unwind` raises within it, and `clear_up` follows however that goes.

        An error that no signal explains is a crash, and keeps its traceback.
        """
        code = 0
        try:
            try:
                self._unwind, self._clear_up = unwind, clear_up
                command()
            finally:
                _handle_signals(lambda *_: None)
        except SystemExit as done:
            code = done.code if isinstance(done.code, int) else 1
        except BaseException:
            if not self._signal:
                raise
        self._end(code)

    def _signalled(self, number: int, _: object) -> None:
        """A second signal changes nothing, since `timeout` and `uv run` send each one twice."""
        _handle_signals(lambda *_: None)
        self._silence(number)
        self._unwind()

    def _silence(self, number: int) -> None:
        self._signal = self._signal or number
        self._out.is_heard = self._err.is_heard = False

    def _enforce(self) -> None:
        """Python runs a handler only when a library returns to it, and this thread hears of the signal at once."""
        while (number := self._woken.recv(1)[0]) not in _SIGNALS:
            pass
        time.sleep(GRACE_SECONDS)
        self._silence(number)
        self._end()

    def _end(self, code: int = 0) -> NoReturn:
        # Arrow may still be reading ahead in a file that was refused, and would abort an interpreter that winds down.
        if self._once.acquire(timeout=GRACE_SECONDS):
            if self._signal:
                self._clear_up()
            atexit._run_exitfuncs()
            with suppress(OSError):
                sys.stdout.flush()
                sys.stderr.flush()
        if self._signal:
            name = signal.Signals(self._signal).name
            self._err.last_words(f"Interrupted by {name}. What was finished is kept; give the command again to go on.")
            if self._as_json and not self._out.is_used:
                self._out.last_words(f'{{"interrupted": "{name}"}}')
        os._exit(128 + self._signal if self._signal else code)


def is_heard() -> bool:
    """Whether standard output still has a reader."""
    return bool(getattr(getattr(sys.stdout.buffer, "raw", None), "is_heard", True))


@contextmanager
def until_interrupted() -> Iterator[None]:
    """For a server, a signal is the usual way to end, and it takes the time that it needs."""

    def stop(*_: object) -> None:
        _handle_signals(lambda *_: None)
        raise KeyboardInterrupt

    signal.set_wakeup_fd(-1)
    _handle_signals(stop)
    with suppress(KeyboardInterrupt):
        yield


def _handle_signals(handler: Callable[[int, Any], None]) -> None:
    """A signal that the caller has chosen to ignore, as `nohup` does, stays ignored."""
    for one in _SIGNALS:
        if signal.getsignal(one) is not signal.SIG_IGN:
            signal.signal(one, handler)


def _open_standard_streams() -> None:
    """A scheduler may start us with one closed. The next file to be opened would take its number, and our output."""
    while (number := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(number, True)
    os.close(number)
    sys.stdin = sys.stdin or io.StringIO()
