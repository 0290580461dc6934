"""No other account of the machine can read customers' data, whatever the umask."""

import os
import stat
import subprocess

import pytest

from bythebook.rulebook import template
from bythebook.rulebook.project import Project
from bythebook.store.places import place_at
from bythebook.store.shared import SharedFiles
from tests.support import ROOT
from tests.support.project import tiny_project


@pytest.fixture(autouse=True)
def _the_laxest_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def open_to_others(*paths, bits=0o077):
    return [one for path in paths for one in (path, *path.rglob("*")) if mode(one) & bits]


def test_the_store_and_all_that_is_given_out_of_it_are_closed(tmp_path):
    project = tiny_project(tmp_path / "tiny")
    run = project.file()
    [key] = project("evidence", run, "--out", "e.zip", "--user", "maker", "--json").json["keys"]
    assert project("verify", "e.zip", "--key", key, "--into", "kept").code == 0
    project.edit("data/loans.csv", ";A", ";?")
    assert project("offenders", project.run().json["run"], "--out", "offenders.csv", "--user", "maker").code == 0
    store = project.root / ".bythebook"
    assert [mode(path) for path in (store, project.root / "kept")] == [0o700, 0o700]
    inside = (store / name for name in ("records.db", "files", "reports"))
    assert (
        open_to_others(*inside, *project.root.glob("out/*"), project.root / "e.zip", project.root / "offenders.csv")
        == []
    )
    assert all(mode(path) & 0o004 for path in project.root.glob("seals/*.json")), "an auditor reads the seals"


@pytest.mark.parametrize(("before", "after"), [(0o755, 0o700), (0o775, 0o700), (0o2755, 0o700), (0o2775, 0o2770)])
def test_a_store_that_was_open_is_closed_but_to_a_group_that_it_was_shared_with(ran, before, after):
    (store := ran.root / ".bythebook").chmod(before)
    Project.find(ran.root).store.close()
    assert mode(store) == after


def test_a_folder_that_is_shared_with_a_group_gets_editions_that_the_group_can_read(filed):
    (out := filed.root / "pickup").mkdir()
    out.chmod(0o2770)
    assert filed("release", "r-0001", "--out", out).code == 0
    [folder] = out.iterdir()
    assert (mode(folder), {mode(path) for path in folder.iterdir()}) == (0o2770, {0o660})


@pytest.mark.parametrize(("place", "of_file"), [(0o755, 0o600), (0o775, 0o660)])
def test_shared_storage_is_open_only_to_a_group_that_can_write_to_it(tmp_path, place, of_file):
    tmp_path.chmod(place)
    files = SharedFiles(place_at(tmp_path.as_uri(), str))
    name = files.put_bytes(b"a customer")
    assert mode(tmp_path / "files" / name[:2] / name) == of_file
    assert open_to_others(tmp_path / "files", bits=0o007) == []
    (tmp_path / "files").chmod(place)
    SharedFiles(place_at(tmp_path.as_uri(), str)).close()
    assert not mode(tmp_path / "files") & 0o007
    files.close()


@pytest.mark.parametrize("own", [None, b"build/", (ROOT / ".gitignore").read_bytes()])
def test_git_takes_no_archive_and_no_edition(tmp_path, own):
    if own:
        (tmp_path / ".gitignore").write_bytes(own)
    if not own or own == b"build/":
        template.init(tmp_path, template.Pack.INSURANCE)
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    names = ["r-0001.zip", "sent/e.zip", "out/bank_2026-09_r-0001_TEST/G01.csv", "kept/.bythebook/records.db"]
    asked = ["git", "check-ignore", *names, "rulebook/skills.lock"]
    assert subprocess.run(asked, cwd=tmp_path, capture_output=True, text=True, check=True).stdout.split() == names
    assert (tmp_path / ".gitignore").read_bytes().startswith(own or b"")
