"""A path is only a path, whatever it would mean in a URL, a glob, SQL, Jinja or a shell."""

import pytest

from bythebook.engine.engine import ANY_PERIOD, Engine, literal, read_parquet
from bythebook.store.places import place_at
from tests.boundary.slips import FOLDER, FOLDERS
from tests.support.project import tiny_project


@pytest.mark.parametrize("name", FOLDERS.values(), ids=FOLDERS)
def test_a_run_gives_the_same_digest_in_any_folder(name, ran, tmp_path):
    answer = tiny_project(tmp_path / name / "project").run()
    assert answer.json["digest"] == ran.find("r-0001").digest, answer.out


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
