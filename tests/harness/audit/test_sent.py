"""The folder that was sent is held against the release, file for file."""

import json
import shutil

import pytest

from bythebook.filing.audit import FilingAuditor
from bythebook.filing.editions.evidence import examine
from bythebook.harness.workflows.audit import AuditorsCopies

RUN = "r-0001"


def approver_changed(folder):
    manifest = folder / "manifest.json"
    manifest.write_text(manifest.read_text("utf-8").replace('"checker"', '"director"'), "utf-8")


def passed_off_as_real(folder):
    manifest = json.loads((folder / "manifest.json").read_text("utf-8")) | {"test_project": False}
    (folder / "manifest.json").write_text(json.dumps(manifest, ensure_ascii=False, indent=2) + "\n", "utf-8")


CHANGES = [
    ("manifest.json is not the file", approver_changed),
    ("manifest.json is not the file", passed_off_as_real),
    ("manifest.json was released, and is missing", lambda folder: (folder / "manifest.json").unlink()),
    ("report.html was released, and is missing", lambda folder: (folder / "report.html").unlink()),
    ("seal.json was released, and is missing", lambda folder: (folder / "seal.json").unlink()),
    ("L2.csv is no part", lambda folder: shutil.copy(folder / "L1.csv", folder / "L2.csv")),
    (".note is no part", lambda folder: (folder / ".note").touch()),
    ("mended is no part", lambda folder: (folder / "mended").mkdir()),
    ("cannot be read", shutil.rmtree),
]


def test_the_audit_names_a_changed_a_deleted_and_an_added_file(filed, tmp_path):
    [released], run = (filed.root / "out").iterdir(), filed.find(RUN)
    assert (
        FilingAuditor(run, AuditorsCopies(folder=shutil.copytree(released, tmp_path / "under another name")))
        .audit()
        .is_clean
    )
    for number, (says, change) in enumerate(CHANGES):
        change(folder := shutil.copytree(released, tmp_path / str(number)))
        [problem] = FilingAuditor(run, AuditorsCopies(folder=folder)).audit().problems["editions"]
        assert says in problem


@pytest.mark.parametrize("is_changed", [False, True])
def test_an_examiner_is_told_of_a_changed_manifest_and_that_it_is_a_test(filed, tmp_path, is_changed):
    [folder] = (filed.root / "out").iterdir()
    keys = filed("evidence", RUN, "--out", tmp_path / "e.zip", "--user", "maker", "--json").json["keys"]
    if is_changed:
        approver_changed(folder)
    found = examine(tmp_path / "e.zip", keys, folder, None, lambda entry: None)
    assert (found.is_clean, found.labels) == (not is_changed, ["test"])
    assert "TEST edition, not to be filed: L1 edition 1" in [note.en for note in found.notes]
