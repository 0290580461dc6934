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


def test_the_database_goes_away_in_a_run_a_sign_off_and_a_release(team, server, sound):
    def state_after(moment, *arguments):
        return cut_off(team, sound, down(server), "See that their database is up", moment, *arguments)

    assert state_after("enter step snapshot", *RUN) == "running"
    resume(team.root)
    assert state_after("commit", *APPROVE) == "awaiting_signoff"
    team.sign("r-0001")
    assert state_after("commit", *RELEASE) == "approved"
    assert state_after("committed", *RELEASE) == "released"
    assert_files(team, sound)


def test_a_database_that_restarts_within_a_step_costs_the_run_nothing(team, server, sound):
    with started(team, *RUN) as command:
        command.until("read .*loans.csv")
        server.stop()
        server.start()
        assert command.finish().json["digest"] == sound.digest


def test_shared_storage_goes_away_and_nothing_is_written_in_its_place(team, sound):
    def state_after(moment, *arguments):
        return cut_off(team, sound, unmounted(team.root / "share"), "See that it is mounted", moment, *arguments)

    assert state_after("read .*loans.csv", *RUN) == "running"
    assert state_after("begun", *RUN) == "running"
    resume(team.root)
    assert state_after("begun", *APPROVE) == "awaiting_signoff"
    team.sign("r-0001")
    assert state_after("enter released .*", *RELEASE) == "approved"
    assert_files(team, sound)


def test_two_releases_at_once_through_the_database_make_one_edition(team, sound):
    assert team.run().code == 0
    team.sign("r-0001")
    with started(team, *RELEASE) as first, started(team, *RELEASE) as second:
        first.until("enter released .*")
        second.free()
        assert (first.finish().code, second.finish().code) == (0, 0)
    assert_files(team, sound)
