"""Where a pack may come from, and what it may not hold."""

import subprocess

import pytest

from bythebook.rulebook.packs.files import archived
from bythebook.rulebook.packs.release import BASE
from tests.support.project import ProjectDriver
from tests.support.tiny_pack import announce, files_of, first_pack, started, upgrade

NEW_FILE = "rulebook/notes.md"


def next_release(pack):
    (pack.root / NEW_FILE).write_text("A note.\n")
    announce(pack, "There is a note.")


def commit(pack, tag):
    git = ["git", "-C", pack.root, "-c", "user.name=Publisher", "-c", "user.email=publisher@example.com"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", tag], ["tag", tag]):
        subprocess.run([*git, *words], check=True)


def test_a_git_url_follows_its_branch_unless_it_names_a_tag(tmp_path):
    pack = first_pack(tmp_path / "pack")
    commit(pack, "v1")
    url = pack.root.as_uri()
    following = started(tmp_path / "following", url)
    next_release(pack)
    commit(pack, "v2")
    pinned = started(tmp_path / "pinned", f"git+{url}#v1")

    assert (upgrade(following).json["version"], upgrade(pinned).json["state"]) == ("2.0.0", "up_to_date")
    assert "git cannot fetch" in upgrade(pinned, "--pack", f"{url}#v3").err
    assert upgrade(pinned, "--pack", f"{url}#v2").json["state"] == "upgraded"
    assert files_of(pinned)[NEW_FILE] == files_of(following)[NEW_FILE] == b"A note.\n"


def test_an_installed_package_is_named_by_its_entry_point(tmp_path, monkeypatch):
    pack = first_pack(tmp_path / "site/tiny_pack_of_ours")
    (pack.root / "__init__.py").touch()
    (info := tmp_path / "site/tiny-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: tiny\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[bythebook.packs]\ntiny = tiny_pack_of_ours\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    project = started(tmp_path / "project", "tiny")
    next_release(pack)
    assert (upgrade(project).json["source"], NEW_FILE in files_of(project)) == ("tiny", True)


def test_a_folder_gives_only_the_parts_of_a_pack(tmp_path):
    pack = first_pack(tmp_path / "pack")
    for name in ("data/loans.csv", "dbt_project/target/run.sql", "dbt_project/profiles.yml", "signing.pem"):
        (pack.root / name).parent.mkdir(exist_ok=True)
        (pack.root / name).write_text("private")
    assert b"private" not in files_of(started(tmp_path / "project", pack.root)).values()


@pytest.mark.parametrize("link", ["rulebook/calendar.yaml", "dags"])
def test_a_link_in_a_pack_is_refused(tmp_path, link):
    pack = first_pack(tmp_path / "pack")
    (tmp_path / "outside").mkdir()
    (pack.root / link).symlink_to(tmp_path / "outside")
    answer = pack("init", tmp_path / "project", "--pack", ".")
    assert (answer.code, f"{link} is a link" in answer.err, (tmp_path / "project").exists()) == (3, True, False)


@pytest.mark.parametrize("name", ["../outside", "rulebook/../../outside", "/outside", ".bythebook/records.db"])
def test_a_base_that_names_a_file_outside_the_projects_parts_is_refused(tmp_path, name):
    project = started(tmp_path / "project", first_pack(tmp_path / "pack").root)
    (project.root / BASE).write_bytes(archived({name: b""}))
    assert "is no file of a project" in upgrade(project).err


@pytest.mark.parametrize(
    ("source", "code", "says"),
    [
        ("retruns", 2, "whole-bank"),
        ("", 2, "whole-bank"),
        (".", 3, "has no rulebook/pack.yaml"),
        ("file://me:secret@/pack", 3, "leave the login out"),
    ],
)
def test_what_is_no_pack_starts_no_project(tmp_path, source, code, says):
    answer = ProjectDriver(tmp_path, "1998")("init", "project", "--pack", source)
    assert (answer.code, says in answer.err, "secret" in answer.err) == (code, True, False)
    assert not (tmp_path / "project").exists()


def test_a_changelog_must_begin_with_the_version(tmp_path):
    pack = first_pack(tmp_path / "pack")
    pack.edit("rulebook/pack.yaml", "version: 1.0.0\nchangelog", "version: 1.1.0\nchangelog")
    assert "must begin with 1.1.0" in pack("init", tmp_path / "project", "--pack", ".").err
