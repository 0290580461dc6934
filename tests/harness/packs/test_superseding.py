"""Definitions that a pack has dropped."""

import pytest

from bythebook.core import Period
from bythebook.filing.opening.definitions import bindings
from bythebook.harness.packs.superseding import keep_definitions
from bythebook.harness.skills.registry import Registry
from bythebook.rulebook.definitions import Definitions
from tests.support.project import refused, tiny_project
from tests.support.tiny_pack import DEFINITIONS


@pytest.fixture
def upgraded(tmp_path):
    """Edits the definitions of a copy, as a merge would, and returns them as they are kept."""
    before = tiny_project(tmp_path / "before")

    def edited(old, new, own_ids=()):
        after = before.copy(tmp_path / "after")
        after.edit(DEFINITIONS, old, new)
        keep_definitions(before.root, after.root, Registry(before.root).skills.values(), own_ids, "2.0.0")
        return Definitions.load(after.root)

    return edited


def test_a_replaced_definition_holds_only_for_the_skill_that_binds_it(upgraded, tmp_path):
    kept, period = upgraded("status\n  version: 1", "status\n  version: 2"), Period.parse("1998")
    skill = Registry(tmp_path / "before").in_force("compute", period)["L1"]
    bound, unknown = bindings(kept, skill, period, "legal_entity", accept_shipped=True)
    assert (bound["status"].ref, unknown) == ("status@1", {})
    assert kept.in_force("status", period, "legal_entity", accept_shipped=True).ref == "status@2"
    assert "status" in bindings(kept, skill, period, "legal_entity", accept_shipped=False)[1]


def test_one_with_no_successor_becomes_the_projects_own_if_its_own_skills_bind_it(upgraded):
    kept = upgraded("id: status", "id: standing", own_ids=["status"])
    assert ("status@1" in kept.by_ref, kept.superseded) == (True, {})


def test_a_version_that_frozen_skills_bind_may_not_take_other_words(upgraded):
    with refused("bind status@1 in other words"):
        upgraded("are in arrears.", "are late.")
