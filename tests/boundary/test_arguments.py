"""No argument makes a command crash, break --json's contract, or change a file of the user's."""

import os
import tempfile
from pathlib import Path

import pytest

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


def test_a_variable_that_is_not_text_is_named(tiny, monkeypatch):
    monkeypatch.setenv("BYTHEBOOK_KEY", GBK)
    assert "BYTHEBOOK_KEY is not UTF-8" in tiny("runs", "--json").json["refused"]


def test_stray_files_in_scratch_are_pruned_and_a_link_is_not_followed(ran):
    scratch = ran.root / ".bythebook/scratch"
    for name in ("notes.txt", GBK):
        (scratch / name).write_text("Left here.")
    (scratch / "link").symlink_to(ran.root / "data")
    for path in scratch.iterdir():
        os.utime(path, (0, 0))
    answer = ran("prune", "--user", "maker")
    assert (answer.code, [*scratch.iterdir()]) == (0, []), answer.err
    assert (ran.root / "data/loans.csv").exists()


@pytest.mark.parametrize("kind", ["gbk", "fifo", "loop", "folder"])
def test_a_stray_in_every_folder_that_is_read(once, kind):
    project = once("slips-filing", slips.PROJECTS["filing"])
    make = {
        "gbk": lambda path: path.with_stem(GBK).write_text("form,row,column,value\nL1,1,B,1\n"),
        "fifo": os.mkfifo,
        "loop": lambda path: path.symlink_to(path.name),
        "folder": Path.mkdir,
    }[kind]
    edition = "out/berka_1998_r-0001_TEST"
    for stray, line in [
        ("earlier/1997/a.csv", "history import earlier --user maker"),
        ("data/a.csv", "profile data --period 1998"),
        ("data/b.csv", "run --period 1998 --data data --user maker"),
        ("seals/a.pub", "verify evidence.zip --key 00"),
        (f"{edition}/a.csv", f"audit r-0001 --edition {edition}"),
        (f"{edition}/b.csv", "release r-0001 --out out"),
        ("dbt_project/models/a.sql", "pack status --pack empty"),
        ("rulebook/definitions/a.yaml", "rulebook health --period 1998"),
        ("rulebook/skills/a.yaml", "skills freeze"),
    ]:
        make(project.root / stray)
        answer = project(*line.split(), "--json")
        assert (answer.code in (0, 3), isinstance(answer.json, dict)) == (True, True), line
