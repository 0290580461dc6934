"""Records that are older than the seals release no second edition 1."""

import shutil

import pytest

from bythebook.core import Refused
from bythebook.filing.editions.restoring import declare_lost
from bythebook.harness.logbook import Logbook
from bythebook.harness.losses import LossDeclared
from bythebook.rulebook.project import Project

WHY = "The disk failed."


def backed_up(project):
    """Returns what restores the records as they are now."""
    records = project.root / ".bythebook/records.db"
    content = records.read_bytes()
    return lambda: records.write_bytes(content)


def declare(project, run, folder=None, *, unsent=False):
    return declare_lost(Project.find(project.root), run, folder, WHY, "admin", unsent=unsent)


def numbers(project):
    return [(one["run"], one["number"]) for one in project("editions", "--json").json["editions"]]


def test_a_lost_edition_stops_every_release_until_it_is_declared_and_then_keeps_its_number(ran, tmp_path):
    restore = backed_up(ran)
    ran.edit("data/loans.csv", ";A", ";C")
    assert ran.file() == "r-0002"
    [sent] = (ran.root / "out").iterdir()
    sent = shutil.move(sent, tmp_path / "sent")
    restore()
    ran.edit("data/loans.csv", ";B", ";C")
    run = ran.run().json["run"]
    refused = ran("approve", run, "--user", "checker")
    assert (refused.code, "bythebook lost r-0002" in refused.err, numbers(ran)) == (3, True, [])

    with pytest.raises(Refused, match="--edition DIR"):
        declare(ran, "r-0002")
    with pytest.raises(Refused, match=r"lack nothing that was sealed for r-0001\. They do for r-0002"):
        declare(ran, "r-0001", sent)
    with pytest.raises(Refused, match="cannot be read"):
        declare(ran, "r-0002", tmp_path)
    assert "L1 1998, edition 1" in ran("lost", "r-0002", "--edition", sent, "--reason", WHY, "--user", "admin").out
    ran.release(run)
    assert numbers(ran) == [(run, 2)]
    audited = ran("audit", run, "--json").json
    assert audited["clean"]
    assert any(WHY in note for note in audited["notes"])
    assert not ran("audit", run, "--edition", sent, "--json").json["clean"]


def test_a_run_that_was_approved_in_the_backup_is_not_released_a_second_time(signed):
    restore = backed_up(signed)
    assert signed("release", "r-0001", "--out", "out").code == 0
    restore()
    assert "older than the seals" in signed("release", "r-0001", "--out", "again").err
    assert numbers(signed) == []


def test_no_new_run_takes_the_id_of_a_lost_one(ran):
    restore = backed_up(ran)
    assert ran.file(period="1999") == "r-0002"
    restore()
    declare(ran, "r-0002", unsent=True)
    assert ran.file(period="1999") == "r-0003"
    assert numbers(ran) == [("r-0003", 1)]


def test_a_lost_mark_needs_no_folder_and_only_the_seal_key_can_declare_it(filed):
    restore = backed_up(filed)
    filed("mark", "r-0001", "returned", "--comment", "No cover.", "--user", "maker")
    restore()
    assert filed("audit", "r-0001").code == 3
    declare(filed, "r-0001")
    assert filed("audit", "r-0001").code == 0

    store = Project.find(filed.root).store
    [genuine] = Logbook.LOSSES.events(store, LossDeclared)
    restore()
    Logbook.LOSSES.append(store, "admin", genuine.model_copy(update={"reason": "Other."}))
    assert filed("audit", "r-0001").code == 3
