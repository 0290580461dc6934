"""An entity that is part of a head office."""

import pytest

from bythebook.harness.confirmations import absent_fingerprint, nil_fingerprint
from bythebook.rulebook import documents
from bythebook.rulebook.project import Project, Settings
from tests.support.project import refused

HEAD = """
format: 1
mode: test
rounding: balanced
entities:
  - id: bank
    name: Bank
    scope: legal_entity
    timezone: Asia/Shanghai
    data: data/{period}
    year_end: 3
    nil: [{form: G01, rows: [25a], reason: None., confirmed: shipped}]
    absent: [{forms: [G31], reason: Elsewhere.}]
    signoff: {G01: {owner: ann, approvers: [bob]}, G03: {owner: ann, approvers: [bob]}}
"""
NORTH = "{id: north, name: North, part_of: bank, branches: ['01', '02']}"


def settings(*branches, more=""):
    return documents.parse(HEAD + "".join(f"  - {one}\n" for one in branches) + more, Settings, "bythebook.yaml")


def test_a_branch_takes_its_head_offices_settings_and_the_scope_of_a_branch(tmp_path):
    project = Project(tmp_path, settings(NORTH))
    bank, north = project.entity(None), project.entity("north")
    assert (bank.id, north.head_office, project.settings.branches_of("bank")) == ("bank", "bank", (north,))
    assert (north.timezone, north.data, north.year_end) == ("Asia/Shanghai", "data/{period}", 3)
    assert (north.scopes, north.signoff) == (("branch",), bank.signoff)
    assert "part_of" not in bank.model_dump()


def test_the_head_offices_confirmation_serves_for_its_declarations_and_not_for_a_branchs_own():
    own = "nil: [{form: G01, rows: [25a], reason: None.}], signoff: {G01: {owner: cy, approvers: [di]}}"
    bank, north = settings(NORTH.replace("}", f", {own}}}")).entities
    inherited, added = (nil_fingerprint(north, nil) for nil in north.nil)
    assert inherited == nil_fingerprint(bank, bank.nil[0]) != added
    assert absent_fingerprint(north, north.absent[0]) == absent_fingerprint(bank, bank.absent[0])
    assert [str(north.approvers_of(form)[0]) for form in ("G01", "G03")] == ["di", "bob"]


def test_a_branch_has_its_head_offices_scope_where_the_regime_has_none_for_branches():
    assert settings(NORTH, more="scopes: {legal_entity: Solo}").entities[1].scopes == ("legal_entity",)


@pytest.mark.parametrize(
    ("other", "says"),
    [
        ("part_of: bank, branches: ['02']", "the branch 02 is in both north and south"),
        ("part_of: bnak, branches: ['03']", "south is part of bnak, which is no entity"),
        ("part_of: north, branches: ['01']", "which is itself a branch"),
        ("part_of: south, branches: ['03']", "which is itself a branch"),
        ("part_of: bank", "give the codes of its rows"),
        ("part_of: bank, branches: ['03'], year_end: 12", "takes its `year_end` from bank"),
    ],
)
def test_a_branch_that_could_not_add_up_is_refused(other, says):
    with refused(says):
        settings(NORTH, f"{{id: south, name: South, {other}}}")
