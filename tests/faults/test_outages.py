"""A team's database or shared storage goes away, and comes back."""

from contextlib import contextmanager

import pytest

from tests.faults.aftermath import assert_files, assert_intact, assert_refused, journals, resume
from tests.faults.harness import APPROVE, RELEASE, RUN, started


@pytest.fixture
def team(ready, database):
    database(f"alter database {database.url.rpartition('/')[2]} set default_transaction_isolation = serializable")
    project = ready("run")
    project.edit(
        "bythebook.yaml", "entities:", f"store: {{connection: pg, files: 'file://{project.root}/share'}}\nentities:"
    )
    return project


@contextmanager
def unmounted(share):
    away = share.rename(share.with_name("away"))
    share.mkdir()
    yield
    assert [*share.iterdir()] == []
    away.replace(share)


def cut_off(project, baseline, outage, cause, moment, *arguments):
    """Returns the state of the first run."""
    before = journals(project)
    with started(project, *arguments) as command:
        command.until(moment)
        with outage:
            assert_refused(command.finish(), cause)
    return assert_intact(project, baseline, before)["r-0001"]


def test_a_filing_outlasts_an_outage_in_its_run_its_sign_off_and_its_release(team, postgres_server, baseline):
    def without_database(moment, *arguments):
        return cut_off(team, baseline, postgres_server.down(), "See that their database is up", moment, *arguments)

    def without_share(moment, *arguments):
        return cut_off(team, baseline, unmounted(team.root / "share"), "See that it is mounted", moment, *arguments)

    assert without_database("enter step snapshot", *RUN) == "running"
    assert without_share("read .*loans.csv", *RUN) == "running"
    with started(team, team.root, work=resume) as command:
        command.until("read .*loans.csv")
        with postgres_server.down():
            pass  # back before the step ends, so it costs the run nothing
        assert command.finish().code == 0

    assert without_database("commit", *APPROVE) == "awaiting_signoff"
    team.sign("r-0001")

    assert without_database("commit", *RELEASE) == "approved"
    assert without_share("enter released .*", *RELEASE) == "approved"
    with started(team, *RELEASE) as first, started(team, *RELEASE) as second:
        first.until("enter released .*")
        assert team.find("r-0001").state == "approved"  # A reader waits for no writer.
        second.free()
        assert (first.finish().code, second.finish().code) == (0, 0)
    assert_files(team, baseline)
