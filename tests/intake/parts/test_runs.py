"""A table in parts, from the wait for it to its evidence."""

import hashlib
import shutil

import pytest

from bythebook.app.filing import runs, starting
from bythebook.core import Period, Refused
from bythebook.filing.tables.delivery_changes import is_as_read, require_unchanged
from bythebook.filing.tables.uploads import Upload
from bythebook.rulebook.project import Project
from tests.intake.parts.deliveries import deliver, gz, zipped
from tests.intake.test_stale import bucket, read  # noqa: F401
from tests.support.project import LOANS
from tests.support.tables import read_rows, write_rows

HEADER, *LINES = LOANS.splitlines(keepends=True)
FIRST, SECOND = HEADER + "".join(LINES[:2]), "".join(LINES[2:])
PARTS = {"loans_19981231_1.csv": FIRST, "loans_19981231_2.csv": SECOND}
FOLDER = {"loans/part-00000.gz": gz(FIRST), "loans/part-00001.gz": gz(SECOND), "loans/_SUCCESS": ""}
ARCHIVE = {"all.zip": zipped(PARTS | {"notes.txt": "For the examiner's eyes? No."})}


@pytest.fixture
def data(tiny):
    (tiny.root / "data/loans.csv").unlink()
    return tiny.root / "data"


def test_a_part_that_is_added_changed_or_removed_makes_the_run_stale(tiny, data):
    deliver(data, FOLDER)
    run = read(tiny)
    assert run.snapshot.tables["loans"].files == {
        n: hashlib.sha256((data / n).read_bytes()).hexdigest() for n in FOLDER
    }
    for change, says in (
        (lambda: deliver(data, {"loans/part-00002.gz": gz(LINES[0])}), "now holds loans/part-00002.gz"),
        (lambda: deliver(data, {"loans/part-00001.gz": gz(LINES[2])}), "loans/part-00001.gz in .* has changed"),
        ((data / "loans/part-00001.gz").unlink, "no longer holds loans/part-00001.gz"),
        ((data / "loans/_temporary").mkdir, "now holds loans/_temporary"),
        (lambda: deliver(data, ARCHIVE), "now holds all.zip"),
    ):
        require_unchanged(run)
        assert is_as_read(run)
        change()
        assert not is_as_read(run)
        with pytest.raises(Refused, match=says):
            require_unchanged(run)
        shutil.rmtree(data)
        require_unchanged(run)
        deliver(data, FOLDER)


def test_at_a_url_and_in_an_upload(tiny, bucket):  # noqa: F811
    (system, root), files = bucket, Project.find(tiny.root).store.files
    system.pipe({f"{root}/folder/{name}": content or b"" for name, content in FOLDER.items()})
    system.pipe(f"{root}/archive/all.zip", ARCHIVE["all.zip"])
    upload = Upload(files={name: files.put_bytes(content.encode()) for name, content in PARTS.items()}).keep(files)
    for place in (upload, f"memory://{root}/folder", f"memory://{root}/archive"):
        run = read(tiny, place)
        assert [part.rows for part in run.snapshot.tables["loans"].parts] == [2, 2]
        assert is_as_read(run)
    system.pipe(f"{root}/archive/all.zip", zipped({"loans_19981231_1.csv": FIRST}))
    with pytest.raises(Refused, match=r"all.zip in .* has changed"):
        require_unchanged(run)


def test_the_wait_ends_when_the_periods_parts_have_all_come_and_settled(tiny, data):
    actor = tiny.actor("maker")
    request = runs.request(actor, Period.parse("1998"), data=str(data))
    for files, quiet_seconds, awaited in (
        ({"loans_19971231.csv": LOANS}, 0, ["loans"]),
        ({"loans_1of2.csv": FIRST}, 0, ["loans"]),
        (FOLDER | {"loans/_temporary/0": ""}, 0, ["loans"]),
        ({"all.zip": ARCHIVE["all.zip"][:100]}, 0, ["loans"]),
        (FOLDER, 60, ["loans"]),
        (FOLDER, 0, []),
        (ARCHIVE, 0, []),
    ):
        shutil.rmtree(data)
        deliver(data, files)
        assert [*starting.awaited(actor, request, quiet_seconds).tables] == awaited


def test_a_row_is_found_corrected_and_traced_by_its_part_and_the_edition_replays(tiny, data):
    deliver(data, PARTS | {"loans_19981231_2.csv": SECOND.replace("600;", "6OO;") + LINES[0]})
    [damage] = tiny.run().red_lines
    assert "loans_19981231_2.csv, row 2, column amount" in str(damage["message"])
    assert tiny("offenders", "r-0001", "--out", "fix.csv").code == 0
    [line] = read_rows(tiny.root / "fix.csv")
    assert (line["key"], line["row"]) == ("4", "loans_19981231_2.csv:2")
    twin = line | {"key": "1", "column": "", "old": "", "new": "", "action": "exclude", "row": "3"}
    write_rows(tiny.root / "fix.csv", [twin])
    unnamed = tiny("correct", "r-0001", "fix.csv", "--reason", "Because.", "--user", "maker")
    assert "write the row as loans_19981231_1.csv:2" in unnamed.err
    write_rows(tiny.root / "fix.csv", [line | {"new": "600"}, twin | {"row": "loans_19981231_2.csv:3"}])
    tiny.change("correct", "r-0001", "fix.csv")

    run = tiny.file()
    cell = next(name for name, figure in tiny.cells(run).items() if figure["exact"].startswith("600"))
    assert tiny("trace", run, cell, "--key", "4", "--json").json["rows"][0]["delivered"] == "loans_19981231_2.csv:2"
    assert "loans_19981231_2.csv: 3<" in tiny.report(run)
    shutil.rmtree(data)
    assert (tiny("replay", run).code, tiny("audit", run).code) == (0, 0)
    stored = tiny.find(run)
    stored.files.path(stored.snapshot.tables["loans"].files["loans_19981231_2.csv"]).unlink()
    assert tiny("audit", run).code == 3
