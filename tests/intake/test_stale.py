"""A run whose delivery is no longer the one that it read."""

import os
import shutil
from pathlib import Path

import fsspec
import pytest

from bythebook.core import Period, Refused, Unavailable
from bythebook.filing.records import Request
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.tables.delivery_changes import could_not_read, is_as_read, require_unchanged
from bythebook.filing.workflow import FILING
from bythebook.harness.events import StepFinished
from bythebook.harness.journal import Journal
from bythebook.intake.files import listing
from bythebook.rulebook.project import Project
from tests.support.project import LOANS, ProjectDriver

MENDED = LOANS.replace("1200;12;100.00", "2400;12;200.00")


def read(project, data=None):
    """A run that has gone as far as its snapshot."""
    request = Request(entity="berka", period=Period.parse("1998"), data=str(data or project.root / "data"))
    run = Run.requested(Project.find(project.root), request, "maker")
    for step in (Step.PLAN, Step.DEFINITIONS, Step.PRIORS, Step.SNAPSHOT):
        FILING.advance(run, step)
    return run


def without_an_account(run):
    """The run as it was stored before snapshots held an account of the delivery."""
    journal = Journal.open(run.project.store, run.kind, "earlier", run.maker, run.request)
    snapshot = run.files.put_record(run.snapshot.model_copy(update={"delivery": None}))
    for step, record in ((Step.PLAN, run.steps[Step.PLAN].record), (Step.SNAPSHOT, snapshot)):
        journal.append("bythebook", StepFinished(step=step, record=record))
    return Run(run.project, journal)


@pytest.fixture
def bucket(tmp_path):
    system, root = fsspec.filesystem("memory"), f"/{tmp_path.name}"
    system.pipe(f"{root}/1998/loans.csv", LOANS.encode())
    system.pipe(f"{root}/1997/loans.csv", b"earlier")
    yield system, root
    if system.exists(root):
        system.rm(root, recursive=True)


@pytest.mark.parametrize(
    "name", ["loans.csv", "LOANS.txt", "loans.xlsx", "controls.csv", "loans_part2.csv", "mended/loans.csv"]
)
@pytest.mark.parametrize("keeps_the_first", [True, False])
def test_a_file_that_came_after_the_run_is_named(tiny, name, keeps_the_first):
    run = read(tiny)
    require_unchanged(run)
    if not keeps_the_first:
        (tiny.root / "data/loans.csv").unlink()
    (tiny.root / "data" / name).parent.mkdir(exist_ok=True)
    (tiny.root / "data" / name).write_text(MENDED)
    with pytest.raises(Refused, match=name):
        require_unchanged(run)


def test_a_table_under_the_banks_own_name_is_named(tiny):
    tiny.edit("bythebook.yaml", "loan.asc", "贷款")
    run = read(tiny)
    (tiny.root / "data/loans.csv").rename(tiny.root / "data/贷款.csv")
    require_unchanged(run)
    (tiny.root / "data/贷款.csv").write_text(MENDED)
    with pytest.raises(Refused, match=r"贷款.csv, which r-0001 did not read"):
        require_unchanged(run)


def test_an_unread_file_may_stay_but_not_change(tiny):
    (tiny.root / "data/loans_old.csv").write_text(LOANS)
    run = read(tiny)
    require_unchanged(run)
    (tiny.root / "data/loans_old.csv").write_text(MENDED)
    with pytest.raises(Refused, match=r"loans_old.csv in .* has changed"):
        require_unchanged(run)


def test_litter_and_clearing_away_change_nothing(tiny):
    run = read(tiny)
    for name in (".DS_Store", "Thumbs.db", "~$loans.xlsx", ".~lock.loans.csv#", "._loans.csv", "loans.csv~"):
        (tiny.root / "data" / name).write_text("litter")
    (tiny.root / "data/loans.ok").touch()
    require_unchanged(run)
    shutil.rmtree(tiny.root / "data")
    require_unchanged(run)


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
@pytest.mark.parametrize("stored", [lambda run: run, without_an_account])
def test_the_delivery_is_found_in_a_project_that_has_moved(tiny, tmp_path, carry, stored):
    run = stored(read(tiny))
    run.project.close()
    moved = ProjectDriver(Path(carry(tiny.root, tmp_path / "elsewhere/bank")), "1998")
    require_unchanged(moved.find(run.id))
    (moved.root / "data/loans.csv").write_text(MENDED)
    with pytest.raises(Refused, match=r"loans.csv in .*elsewhere/bank/data has changed"):
        require_unchanged(moved.find(run.id))


def test_a_share_that_is_not_there_proves_nothing_and_an_archived_folder_has_a_way_on(tiny, tmp_path):
    folder = shutil.copytree(tiny.root / "data", tmp_path / "share/drops/1998")
    run = read(tiny, folder)
    shutil.rmtree(folder)
    require_unchanged(run)
    folder.parent.rmdir()
    with pytest.raises(Unavailable, match="make that folder again"):
        require_unchanged(run)
    folder.mkdir(parents=True)
    require_unchanged(run)


def test_a_run_with_no_account_of_its_delivery_cannot_pass_an_unread_file(tiny):
    (tiny.root / "data/loans_old.csv").write_text(MENDED)
    with pytest.raises(Refused, match=r"loans_old.csv"):
        require_unchanged(without_an_account(read(tiny)))


@pytest.mark.parametrize("name", ["loans.csv", "loans.txt", "controls.csv", "more/loans.csv"])
def test_a_delivery_at_a_url(tiny, bucket, name):
    system, root = bucket
    run = read(tiny, f"memory://{root}/1998")
    require_unchanged(run)
    system.pipe(f"{root}/1998/{name}", MENDED.encode())
    with pytest.raises(Refused, match=name):
        require_unchanged(run)
    system.rm(f"{root}/1998", recursive=True)
    require_unchanged(run)
    system.rm(root, recursive=True)
    with pytest.raises(Unavailable):
        require_unchanged(run)


def test_a_large_file_is_hashed_again_only_once_it_has_been_written_to(tiny, monkeypatch):
    monkeypatch.setattr(listing, "LARGE", 1)
    monkeypatch.setattr(listing, "SETTLED_SECONDS", 0)
    run, path = read(tiny), tiny.root / "data/loans.csv"
    with monkeypatch.context() as patch:
        patch.delattr(listing.DeliveredFile, "_hash")
        require_unchanged(run)
    before = path.stat()
    path.write_text(MENDED)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size
    with pytest.raises(Refused, match=r"loans.csv"):
        require_unchanged(run)


@pytest.mark.parametrize("content", [LOANS, "nothing like a table"])
def test_a_delivery_is_as_read_only_while_nothing_is_changed_added_or_gone(tiny, content):
    path = tiny.root / "data/loans.csv"
    path.write_text(content)
    run = read(tiny)
    assert (is_as_read(run), could_not_read(run)) == (True, content != LOANS)
    path.write_text(MENDED)
    assert not is_as_read(run)
    path.unlink()
    assert not is_as_read(run)
    path.write_text(content)
    assert is_as_read(run)
    path.with_name("LOANS.csv").write_text(content)
    assert not is_as_read(run)


def test_finding_no_file_is_not_failing_to_read_one(tiny):
    (tiny.root / "empty").mkdir()
    assert [could_not_read(read(tiny, tiny.root / name)) for name in ("empty", "mistyped")] == [False, False]
