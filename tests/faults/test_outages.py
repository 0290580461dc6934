"""A team's database or shared storage goes away, and comes back."""

from contextlib import contextmanager

import pytest

from tests import postgres
from tests.faults.aftermath import assert_files, assert_intact, assert_refused, journals, resume
from tests.faults.harness import APPROVE, RELEASE, RUN, started


@pytest.fixture(scope="module")
def server():
    with postgres.running() as running:
        yield running


@pytest.fixture
def team(ready, server, monkeypatch):
    monkeypatch.setenv("BYTHEBOOK_CONN_PG", server.new_database().url)
    desk = ready("run")
    desk.edit("bythebook.yaml", "entities:", f"store: {{connection: pg, files: 'file://{desk.root}/share'}}\nentities:")
    return desk


@contextmanager
def down(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


@contextmanager
def unmounted(share):
    away = share.rename(share.with_name("away"))
    share.mkdir()
    yield
    assert [*share.iterdir()] == []
    away.replace(share)


def cut_off(desk, sound, outage, cause, moment, *arguments):
    """Returns the state of the first run."""
    before = journals(desk)
    with started(desk, *arguments) as command:
        command.until(moment)
        with outage:
            assert_refused(command.finish(), cause)
    return assert_intact(desk, sound, before)["r-0001"]


def test_a_filing_outlasts_an_outage_in_its_run_its_sign_off_and_its_release(team, server, sound):
    def without_database(moment, *arguments):
        return cut_off(team, sound, down(server), "See that their database is up", moment, *arguments)

    def without_share(moment, *arguments):
        return cut_off(team, sound, unmounted(team.root / "share"), "See that it is mounted", moment, *arguments)

    assert without_database("enter step snapshot", *RUN) == "running"
    assert without_share("read .*loans.csv", *RUN) == "running"
    with started(team, team.root, work=resume) as command:
        command.until("read .*loans.csv")
        with down(server):
            pass  # back before the step ends, so it costs the run nothing
        assert command.finish().code == 0

    assert without_database("commit", *APPROVE) == "awaiting_signoff"
    team.sign("r-0001")

    assert without_database("commit", *RELEASE) == "approved"
    assert without_share("enter released .*", *RELEASE) == "approved"
    with started(team, *RELEASE) as first, started(team, *RELEASE) as second:
        first.until("enter released .*")
        second.free()
        assert (first.finish().code, second.finish().code) == (0, 0)
    assert_files(team, sound)
