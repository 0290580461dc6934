"""A path is only a path, whatever it would mean in a URL, a glob, SQL, Jinja or a shell."""

import shutil
import tempfile

import pytest

from bythebook.core.process import use_plain_temporary_folder
from bythebook.engine.engine import ANY_PERIOD, Engine, literal, read_parquet
from bythebook.store.places import place_at
from tests.boundary.slips import FOLDER
from tests.support import stock_dbt
from tests.support.project import tiny_project


@pytest.mark.parametrize("name", [FOLDER, FOLDER.replace("?", "").replace("#", "")], ids=["all", "database in place"])
def test_a_filing_from_its_run_to_its_audit(name, ran, tmp_path, monkeypatch):
    folder = tmp_path / name
    (folder / "tmp").mkdir(parents=True)
    monkeypatch.setenv("TMPDIR", str(folder / "tmp"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    use_plain_temporary_folder()
    project = tiny_project(folder / "project")
    answer = project.run(data=shutil.move(project.root / "data", folder / "data"))
    assert answer.json["digest"] == ran.find("r-0001").digest, answer.out
    project.sign("r-0001")
    for words in (
        ("release", "r-0001", "--out", folder / "out"),
        ("audit", "r-0001", "--edition", folder / "out/berka_1998_r-0001_TEST"),
        ("replay", "r-0001"),
        ("gx", "r-0001", "--out", folder / "gx"),
        ("dbt", "r-0001"),
    ):
        assert (answer := project(*words)).code == 0, answer.out + answer.err
    assert stock_dbt.dbt(project.root / "dbt_project", "build").succeeded
    copy = (project.root / ".bythebook/dbt").resolve(strict=True)
    assert (project("dbt", "--remove").code, copy.exists()) == (0, False)
    assert [*tmp_path.iterdir()] == [folder]


def test_a_file_is_not_read_together_with_those_that_its_path_would_match(tmp_path):
    engine = Engine(tmp_path / "engine", ANY_PERIOD, {})
    names = ["a*", "a?", "a[1]", "a1"]
    for name in names:
        engine.execute(f"copy (select {literal(name)}) to {literal(str(tmp_path / name))} (format parquet)")
    assert [engine.rows(f"from {read_parquet(tmp_path / name)}") for name in names] == [[(name,)] for name in names]


@pytest.mark.parametrize("scheme", ["", "file://"])
def test_a_place_on_this_machine_is_no_chain_of_file_systems(tmp_path, scheme):
    (tmp_path / "source").write_text("Sent.")
    (place_at(f"{scheme}{tmp_path / FOLDER}", str) / "file").put(tmp_path / "source")
    assert (tmp_path / FOLDER / "file").read_text() == "Sent."
