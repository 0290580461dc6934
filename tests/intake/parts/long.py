"""Tables in parts in evidence, branches, opening tables and S3. Run it with `pytest tests/intake/parts/long.py`."""

from datetime import UTC, datetime, timedelta

import pytest

from bythebook.core import Refused
from bythebook.filing.editions.retention import prune
from bythebook.filing.opening.awaited_tables import tables_to_come
from bythebook.filing.tables.delivery_changes import require_unchanged
from bythebook.store.files import Files
from tests.filing.many import conftest as many
from tests.intake.parts.deliveries import as_bytes, deliver, gz, zipped
from tests.intake.parts.test_runs import ARCHIVE, FOLDER, data  # noqa: F401
from tests.intake.test_stale import read
from tests.support.earlier import LOANS_1997, import_tables, migration_project


def test_evidence_holds_the_rest_of_an_archive_only_when_asked(tiny, data):  # noqa: F811
    deliver(data, ARCHIVE)
    run = tiny.file()
    refusal = tiny("evidence", run, "--out", "evidence.zip")
    assert (refusal.code, "all.zip/notes.txt" in refusal.err) == (3, True)
    [key] = tiny("evidence", run, "--out", "evidence.zip", "--with-whole-archives", "--json").json["keys"]
    assert tiny("verify", "evidence.zip", "--key", key).code == 0


def test_the_evidence_of_a_folder_verifies_and_a_repeat_is_the_same_run(tiny, data):  # noqa: F811
    deliver(data, FOLDER)
    assert tiny.run().json["run"] == tiny.run().json["run"] == "r-0001"
    tiny.release("r-0001")
    [key] = tiny("evidence", "r-0001", "--out", "evidence.zip", "--json").json["keys"]
    assert tiny("verify", "evidence.zip", "--key", key).code == 0


def test_all_entities_read_an_archive_of_partitions_once(tmp_path, monkeypatch):
    project = many._branched(tmp_path / "bank")
    header, *lines = (line.rpartition(";") for line in many.LOANS.splitlines())
    parts = {f"loans/branch={branch}/{at:06}_0": f"{header[0]}\n{line}\n" for at, (line, _, branch) in enumerate(lines)}
    (project.root / "data/loans.csv").unlink()
    deliver(project.root / "data", {"1998.zip": zipped(parts)})
    stored, put_file = [], Files.put_file
    monkeypatch.setattr(Files, "put_file", lambda files, path: stored.append(path.name) or put_file(files, path))
    assert (many.run_all(project).code, stored) == (0, ["1998.zip"])
    assert project.cells("r-0002")["L1[1.B]"]["filed"] == "8400"
    assert project("replay", "r-0002").code == project("audit", "r-0002").code == 0


def test_opening_tables_come_in_parts_and_pruning_keeps_only_those(tmp_path):
    project, (header, first, *rest) = migration_project(tmp_path / "bank"), LOANS_1997.splitlines(keepends=True)
    for folder, files in (
        ("1997", {"loans_199712_1.csv": header + first, "loans_199712_2.gz": gz("".join(rest))}),
        ("data", FOLDER),
    ):
        (project.root / folder / "loans.csv").unlink()
        deliver(project.root / folder, files)
    assert project("approve", import_tables(project).json["proposal"], "--user", "checker").code == 0
    run = project.find(project.run().json["run"])
    assert prune(run.project, datetime.now(UTC) + timedelta(days=2), 1, "maker", expired=False).runs == [run.id]
    kept = {name: (table.rows, {*map(run.files.has, table.hashes)}) for name, table in run.snapshot.tables.items()}
    assert kept == {"loans": (4, {False}), "year_start__loans": (3, {True})}


@pytest.mark.parametrize("files", [FOLDER, ARCHIVE], ids=["folder", "archive"])
def test_in_s3(tiny, object_store, files):
    bucket = object_store.new_bucket()
    for name, content in files.items():
        object_store.put(bucket, f"1998/{name}", as_bytes(content))
    run = read(tiny, f"s3://{bucket}/1998")
    assert (run.snapshot.tables["loans"].rows, tables_to_come(run.project, run.request, 0)) == (4, [])
    require_unchanged(run)
    object_store.put(bucket, "1998/loans/part-00002.gz", gz("5;980101;600;12;50.00;D\n"))
    with pytest.raises(Refused, match=r"now holds loans/part-00002.gz"):
        require_unchanged(run)
