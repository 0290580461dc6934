import pytest

from bythebook.rulebook import template
from bythebook.rulebook.packs.files import read_tree, write_tree
from bythebook.rulebook.packs.manifest import MANIFEST
from bythebook.rulebook.packs.release import SKILLS_LOCK, PackRelease
from bythebook.rulebook.packs.tree_merge import conflicts_in, merge_trees
from tests.support.first_release import OWN_ROW, first_release, with_own_work
from tests.support.project import ProjectDriver

V1, V2, OWN = (f"dbt_project/models/{name}.sql" for name in ("fct_v1", "fct_v2", "own_v1"))


def merge(base, ours, theirs, needed=()):
    sides = ({MANIFEST: b"", **{name: text.encode() for name, text in side.items()}} for side in (base, ours, theirs))
    files = merge_trees(*sides, (), needed).files
    return {name: content.decode() for name, content in files.items() if name != MANIFEST}, conflicts_in(files)


def test_an_edit_follows_a_model_into_a_version_that_the_pack_adds_beside_it():
    files, _ = merge({V1: "a\nb\nc\n"}, {V1: "ours\nb\nc\n"}, {V1: "a\nb\nc\n", V2: "a\nb\ntheirs\n"})
    assert files == {V1: "ours\nb\nc\n", V2: "ours\nb\ntheirs\n"}


@pytest.mark.parametrize("pin", ["ref('fct', v={})", 'ref( "fct",version = {} )', "models: {{x: 1, fct: {}}}"])
def test_a_pin_follows_a_model_that_is_replaced_and_no_other(pin):
    others = "ref('fct', v=10) ref('my_fct', v=1) models: {my_fct: 1}"
    files, _ = merge({V1: "a"}, {V1: "a", OWN: f"{pin.format(1)} {others}"}, {V2: "b"})
    assert files == {V2: "b", OWN: f"{pin.format(2)} {others}"}


@pytest.mark.parametrize(
    ("base", "ours", "theirs"),
    [
        ({V2: "a"}, {V2: "ours"}, {}),
        ({V1: "a"}, {V1: "a", V2: "ours"}, {V2: "b"}),
        ({V2: "a"}, {V2: "ours"}, {V2: "b"}),
    ],
    ids=["edited and removed", "added by both", "edited by both"],
)
def test_a_conflict_holds_the_projects_own_text(base, ours, theirs):
    files, conflicts = merge(base, ours, theirs)
    assert (conflicts, "ours" in files[V2]) == ([V2], True)


def test_a_deleted_file_stays_deleted_and_a_dropped_one_stays_if_it_is_needed():
    assert merge({V1: "a", OWN: "a"}, {OWN: "a"}, {V1: "b"}, needed=[OWN]) == ({OWN: "a"}, [])
    assert merge({V1: "a", OWN: "a"}, {OWN: "a"}, {V1: "b"}) == ({}, [])


@pytest.mark.parametrize(
    ("old", "new", "stays"),
    [
        ("version: 1.0.0", "version: 1.4.0", False),
        ("    - loans.amount@1\n", "    - loans.amount@1\n    - in.the_form@1\n", False),
        ("    - loans.amount@1\n", "    - loans.amount@1\n    - only.here@1\n", True),
        ("[internal]", "[internal, personal]", True),
    ],
)
def test_a_manifest_that_the_pack_has_dropped_stays_only_if_it_says_what_nothing_else_does(old, new, stays):
    name, form = "rulebook/skills/G01_II.yaml", {"rulebook/forms/G01_II.yaml": "rows: [{definition: in.the_form}]"}
    base = first_release("returns").files[name].decode()
    files, _ = merge({name: base}, {name: base.replace(old, new, 1), **form}, {})
    assert (new in files.get(name, ""), "g01_ii.checks" in files.get(name, "")) == (stays, False)


@pytest.mark.parametrize("name", ["returns", "sar", "merchants", "insurance"])
def test_a_project_of_the_first_release_is_known_by_its_files(tmp_path, name):
    release = first_release(name)
    write_tree(tmp_path, {path: content for path, content in release.files.items() if path != MANIFEST})
    assert PackRelease.taken_by(tmp_path) == release


def test_the_first_returns_pack_merges_into_todays_and_keeps_the_banks_work_and_five_areas(tmp_path):
    base, new = first_release("returns"), template.fetch("returns")
    write_tree(tmp_path, base.files)
    with_own_work(ProjectDriver(tmp_path, "2026-09"))
    ours = read_tree(tmp_path)
    handed_over = [pattern for entry in new.manifest.changelog for pattern in entry.hands_over]

    files = merge_trees(base.files, ours, new.files, handed_over, ()).files

    differing = {name for name in new.files if files.get(name) != new.files[name]}
    assert differing == {"bythebook.yaml", "rulebook/forms/G01_II.yaml", "rulebook/terms.yaml", SKILLS_LOCK}
    five_areas = {name for name in base.files if "area" in name.lower()}
    assert files.keys() - new.files.keys() == five_areas | (ours.keys() - base.files.keys())
    assert files["bythebook.yaml"] == new.files["bythebook.yaml"].replace(b"en: Example Bank", b"en: Our Bank")
    assert OWN_ROW.encode() in files["rulebook/forms/G01_II.yaml"]
    assert b"FIVE_AREAS" in files["rulebook/terms.yaml"]
    assert conflicts_in(files) == []
