"""A version means the same thing in every release, and a new project gets only the versions that it runs."""

import pytest
import yaml

from bythebook.core import Period
from bythebook.harness.packs.versions import hashes_in
from bythebook.harness.skills.kinds import declared_skills
from bythebook.harness.skills.registry import BUNDLES, Lock, Registry
from bythebook.rulebook.definitions import Definitions
from bythebook.rulebook.packs.release import FIRST_RELEASES, PackRelease
from bythebook.rulebook.project import Project
from tests.pack import record
from tests.support import ROOT
from tests.support.first_release import first_release
from tests.support.tiny_pack import announce, first_pack

RELEASED = yaml.safe_load(record.FILE.read_text("utf-8"))


def test_nothing_that_was_released_has_changed_and_the_changelog_names_each_form_that_has():
    for root, releases in record.projects().items():
        assert list(record.problems(root, releases, RELEASED.get(root.relative_to(ROOT).as_posix(), {}))) == []


@pytest.mark.parametrize("path", sorted(FIRST_RELEASES.iterdir()), ids=lambda path: path.name)
def test_the_first_releases_are_carried_as_they_were(path):
    name = path.name.partition(".")[0]
    recorded = {ref: own for project in RELEASED.values() for ref, own in project.get("packs", {}).items()}
    assert first_release(name).digest == recorded[f"{name}@1.0.0"]


def test_a_changed_file_or_bundle_and_a_form_that_the_changelog_omits_are_caught(tmp_path):
    pack = first_pack(tmp_path / "pack")
    released = record.shipped(pack.root, [PackRelease.read(pack.root, "tiny")])

    def problems():
        return " ".join(record.problems(pack.root, [PackRelease.read(pack.root, "tiny")], released))

    assert problems() == ""
    pack.edit("expectations/checks/L1.yaml", "20%", "10%")
    assert "tiny@1.0.0 has changed" in problems()
    announce(pack, "The limit is lower.")
    pack.freeze("--replace")
    assert problems() == "l1.checks@1.0.0 has changed since it was released. Give it a new version."
    del released["skills"]["l1.checks@1.0.0"]
    assert problems() == ""
    pack.edit("rulebook/pack.yaml", "forms: [L1]", "forms: []")
    assert "no new changelog entry names it" in problems()


def test_the_pack_ships_just_the_bundles_that_it_declares():
    lock = Lock.load(ROOT).skills
    assert set(lock) == {one.label for one in declared_skills(Project.find(ROOT), Registry(ROOT))}
    assert {path.stem for path in (ROOT / BUNDLES).iterdir()} == set(lock.values())


@pytest.mark.parametrize("period", ["2024-01", "2026-06", "2026-07", "2030-12"])
def test_every_period_gets_the_mended_versions_and_the_definitions_that_they_bind(period):
    period, definitions = Period.parse(period), Definitions.load(ROOT)
    computes = Registry(ROOT).in_force("compute", period)
    assert set(computes) == {path.stem for path in (ROOT / "rulebook/forms").glob("*.yaml")}
    assert not {skill.ref for skill in computes.values()} & hashes_in(first_release("returns")).keys()
    for ref in (ref for skill in computes.values() for ref in skill.manifest.definitions):
        assert definitions.in_force(ref.partition("@")[0], period, "domestic", accept_shipped=True).ref == ref
