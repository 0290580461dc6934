"""No argument makes a command crash, break --json's contract, or change a file of the user's."""

import os
import tempfile

import pytest
from typer.testing import CliRunner

from bythebook.app.actors import is_locked
from bythebook.cli.app import application
from tests.boundary import slips
from tests.boundary.slips import GBK


@pytest.mark.parametrize("name", slips.PROJECTS)
def test_an_awkward_value_in_each_argument_of_every_command(name, once, tmp_path):
    trial = slips.tried(once(f"slips-{name}", slips.PROJECTS[name]), name, tmp_path, seed=1, each=1)
    assert trial.faults == []
    assert trial.codes[0] > 0, "no line got past the first checks"


@pytest.mark.parametrize(
    ("words", "code", "says"),
    [
        ("release r-0001 --out=", 2, "It is empty"),
        ("run --period 1998 --user maker --data=", 2, "It is empty"),
        ("release r-0001 --out /", 3, "root of the file system"),
        ("report r-0001 --out .", 3, "Is a directory"),
        ("release r-0001 --out bythebook.yaml", 3, "File exists"),
        ("release r-0001 --out loop", 3, "levels of symbolic links"),
        (f"report r-0001 --out {'n' * 300}", 3, "name too long"),
        ("rules parse fifo", 3, "pipe or a device"),
        (f"reject r-0001 --user checker --comment {GBK}", 3, r"“\xb4\xfb\xbf\xee” is not UTF-8"),
        ("status --nonsense", 2, "No such option"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_slip_is_refused_with_its_cause(signed, words, code, says):
    (signed.root / "loop").symlink_to("loop")
    os.mkfifo(signed.root / "fifo")
    with slips.fenced(signed.root.parent):
        answer = signed(*words.split(), "--json")
    assert (answer.code, says in answer.json["refused"]) == (code, True), answer.out
    assert signed("status", "r-0001", "--json").json["state"] == "approved"


@pytest.mark.parametrize(("name", "says"), [(GBK, "is not in UTF-8"), ("a\\b", "backslash")], ids=["gbk", "backslash"])
def test_a_folder_that_no_library_can_name_is_refused(tiny, tmp_path, monkeypatch, name, says):
    assert says in tiny.copy(tmp_path / name / "project").run(data=tiny.root / "data").json["refused"]
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / name))
    assert says in tiny.run().json["refused"]


def test_a_working_folder_that_has_been_deleted(tmp_path, monkeypatch):
    (folder := tmp_path / "gone").mkdir()
    monkeypatch.chdir(folder)
    folder.rmdir()
    answer = CliRunner().invoke(application("runs"), ["runs"])
    assert (answer.exit_code, "has been deleted" in answer.stderr) == (3, True), answer.output


def test_a_script_gives_a_new_keys_passphrase_once(tmp_path):
    answer = CliRunner().invoke(application("new-key"), ["new-key", str(tmp_path / "key.pem")], input="secret\n")
    assert (answer.exit_code, is_locked(tmp_path / "key.pem")) == (0, True), answer.output


def test_a_variable_that_is_not_text_is_named(tiny, monkeypatch):
    monkeypatch.setenv("BYTHEBOOK_KEY", GBK)
    assert "BYTHEBOOK_KEY is not UTF-8" in tiny("runs", "--json").json["refused"]


def test_stray_files_in_scratch_are_pruned_and_a_link_is_not_followed(ran):
    scratch = ran.root / ".bythebook/scratch"
    for name in ("notes.txt", GBK):
        (scratch / name).write_text("Left here.")
    (scratch / "link").symlink_to(ran.root / "data")
    (scratch / "loop").symlink_to("loop")
    for path in scratch.iterdir():
        os.utime(path, (0, 0), follow_symlinks=False)
    answer = ran("prune", "--user", "maker")
    assert (answer.code, [*scratch.iterdir()]) == (0, []), answer.err
    assert (ran.root / "data/loans.csv").exists()
