"""A lineage or model server that takes a request and never finishes its answer."""

import socketserver
import threading
from contextlib import suppress

import pytest

from bythebook.harness.events import Narrated
from bythebook.lineage import events
from tests.faults.aftermath import assert_intact
from tests.faults.harness import RUN, started
from tests.support.project import LOANS


@pytest.fixture
def hanging():
    """It sends a byte now and then, which defeats a socket's timeout."""
    ended = threading.Event()

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.server.calls += 1
            with suppress(OSError):
                self.request.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 1000000\r\n\r\n")
                while not ended.wait(0.1):
                    self.request.sendall(b" ")

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.url = 0, f"http://127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        ended.set()
        server.shutdown()


def impatient(project, baseline):
    events.PATIENCE_SECONDS = 1
    answer = project(*RUN)
    assert (answer.code, answer.json["digest"]) == (0, baseline.digest), answer.err


def test_a_collector_that_hangs_is_waited_for_once_and_keeps_no_process_alive(ready, baseline, hanging):
    project, transport = ready("run"), f"lineage: {{type: http, url: '{hanging.url}'}}\n"
    project.edit("bythebook.yaml", "entities:", f"{transport}entities:")
    with started(project, project, baseline, work=impatient, halts=False) as command:
        assert (command.finish().code, hanging.calls) == (0, 1)
    assert assert_intact(project, baseline) == {"r-0001": "awaiting_signoff"}


def test_a_model_that_hangs_holds_up_no_run(ready, hanging, model, monkeypatch):
    project = ready("release")
    assert project("release", "r-0001", "--out", "out").code == 0
    (project.root / "data/loans.csv").write_text(LOANS + "5;980301;2400000;24;100000.00;A\n")
    model.serve(project, timeout=1)
    monkeypatch.setenv("BYTHEBOOK_CONN_MODEL", f"{hanging.url.replace('//', '//:key@')}/v1")
    answer = project.run(period="1999").json
    run = answer["run"]
    assert answer["state"] == "awaiting_signoff"
    assert "Timeout" in project.find(run).journal.events(Narrated)[0].fallback
    assert project("audit", run).code == 0
