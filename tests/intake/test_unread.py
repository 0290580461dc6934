"""Every file of a delivery is read or named, and a replay names the same."""

import shutil

import pytest

from bythebook.core import Severity
from bythebook.filing.opening import planning
from bythebook.filing.tables.uploads import Upload
from bythebook.intake.snapshot import FIRST_READ_TABLE
from bythebook.rulebook.project import Project
from tests.intake.test_stale import MENDED, bucket, read  # noqa: F401
from tests.support.project import LOANS


def queries(run):
    return {(f.rule, f.place): f.message.en for f in run.findings if f.severity is Severity.QUERY}


def put(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(MENDED)


def test_a_file_named_like_a_table_has_its_own_query_and_the_rest_share_one(tiny):
    alike = ["loans_old.csv", "LOANS (1).csv", "loans.csv.bak", "branch 2/loans.csv", ".loans.csv"]
    put(tiny.root / "data", *alike, "notes.docx", "old/more/x.bin", "Thumbs.db", "__MACOSX/loans.csv", ".git/HEAD")
    found = queries(read(tiny))
    assert found.pop(("unread-file", "delivery")) == "these files were not read: notes.docx, old/more/x.bin"
    assert sorted(found) == [("unread-file", name) for name in sorted(alike)]


def test_a_table_that_this_run_has_no_use_for_raises_nothing(tiny):
    contract = (tiny.root / "rulebook/tables/loans.yaml").read_text()
    (tiny.root / "rulebook/tables/cards.yaml").write_text(contract.replace("table: loans", "table: cards"))
    put(tiny.root / "data", "cards.csv")
    assert queries(read(tiny)) == {}


def test_a_folder_that_links_to_itself_is_named_and_not_entered(tiny):
    (tiny.root / "data/again").symlink_to(tiny.root / "data")
    assert list(queries(read(tiny)).values()) == ["these files were not read: again"]


def test_at_a_url_and_in_an_upload(tiny, bucket):  # noqa: F811
    system, root = bucket
    system.pipe(f"{root}/1998/loans_b.csv", MENDED.encode())
    project = Project.find(tiny.root)
    stored = {name: project.store.files.put_bytes(LOANS.encode()) for name in ("loans.csv", "loans_b.csv")}
    for place in (f"memory://{root}/1998", Upload(files=stored).keep(project.store.files)):
        assert list(queries(read(tiny, place))) == [("unread-file", "loans_b.csv")]


@pytest.mark.parametrize("is_earlier", [False, True], ids=["now", "by the first reader"])
def test_a_replay_raises_what_the_run_raised(tiny, monkeypatch, is_earlier):
    put(tiny.root / "data", "loans_old.csv")
    (tiny.root / "data/controls.csv").write_text("table,measure,total\nlaons,rows,4\n")
    (tiny.root / "data/loans.csv").write_text("total;;40218;;1300;84\n" + LOANS)
    with monkeypatch.context() as patch:
        if is_earlier:
            patch.setattr(planning, "READ_TABLE", FIRST_READ_TABLE)
        answer = tiny.run()
    raised = {finding["rule"] for finding in answer.queries if finding["rule"].startswith("unread-")}
    assert (answer.code, raised) == (0, set() if is_earlier else {"unread-file", "unread-controls", "unread-rows"})
    shutil.rmtree(tiny.root / "data")
    assert tiny("replay", "r-0001", "--json").json["digest"] == answer.json["digest"]
