"""A version means the same thing in every release, and a new project gets only the versions that it runs."""

import pytest
import yaml

from bythebook.core import Period
from bythebook.harness.skills.kinds import declared_skills
from bythebook.harness.skills.registry import BUNDLES, Lock, Registry
from bythebook.rulebook.definitions import Definitions
from bythebook.rulebook.project import Project
from tests.support import ROOT

RELEASED = yaml.safe_load((ROOT / "tests/pack/released.yaml").read_text("utf-8"))


@pytest.mark.parametrize("project", RELEASED)
def test_a_released_version_that_is_still_shipped_has_its_hash(project):
    root = ROOT / project
    shipped = {
        "skills": Lock.load(root).skills,
        "definitions": {ref: definition.fingerprint for ref, definition in Definitions.load(root).by_ref.items()},
    }
    changed = [
        ref
        for kind, hashes in RELEASED[project].items()
        for ref, released in hashes.items()
        if shipped[kind].get(ref, released) != released
    ]
    assert changed == []


def test_the_pack_ships_just_the_bundles_that_it_declares():
    lock = Lock.load(ROOT).skills
    assert set(lock) == {one.label for one in declared_skills(Project.find(ROOT), Registry(ROOT))}
    assert {path.stem for path in (ROOT / BUNDLES).iterdir()} == set(lock.values())


@pytest.mark.parametrize("period", ["2024-01", "2026-06", "2026-07", "2030-12"])
def test_every_period_gets_the_mended_versions_and_the_definitions_that_they_bind(period):
    period, definitions = Period.parse(period), Definitions.load(ROOT)
    computes = Registry(ROOT).in_force("compute", period)
    assert set(computes) == {path.stem for path in (ROOT / "rulebook/forms").glob("*.yaml")}
    assert not {skill.ref for skill in computes.values()} & RELEASED["."]["skills"].keys()
    for ref in (ref for skill in computes.values() for ref in skill.manifest.definitions):
        assert definitions.in_force(ref.partition("@")[0], period, "domestic", accept_shipped=True).ref == ref
