import pytest

from tests.support.project import tiny_project

LOANS = """loan_id;date;amount;duration;payments;status;branch
1;930705;1200;12;100.00;A;01
2;950102;2400;24;100.00;B;01
3;981231;36018;36;1000.50;C;02
4;980101;600;12;50.00;D;03
5;970101;4800;12;400.00;C;01
6;960101;1200;12;100.00;A;03
"""
"""North and west have over a fifth of their amounts in arrears, which is a query. The bank as a whole has not."""

BRANCHES = """
  - {id: north, name: North, part_of: berka, scope: legal_entity, branches: ["01"]}
  - {id: south, name: South, part_of: berka, scope: legal_entity, branches: ["02"]}
  - {id: west, name: West, part_of: berka, scope: legal_entity, branches: ["03"]}

names:"""


def run_all(project, *more):
    return project.run("--all-entities", *more)


def states(answer):
    return {one["entity"]: one["state"] for one in answer.json["runs"]}


def _branched(root):
    project = tiny_project(root, LOANS)
    project.edit("rulebook/tables/loans.yaml", "columns:\n", "branch: branch\ncolumns:\n  branch: {type: id}\n")
    project.edit("bythebook.yaml", "\n\nnames:", BRANCHES)
    project.freeze("--replace")
    return project


def _ran(project):
    answer = run_all(project)
    assert (answer.code, set(states(answer).values())) == (0, {"awaiting_signoff"}), answer.out
    return project


@pytest.fixture
def branched(once):
    """`tiny`, as a head office with three branches."""
    return once("branched", _branched)


@pytest.fixture
def all_ran(once):
    """The same, with r-0001 to r-0004 awaiting sign-off."""
    return once("all-ran", lambda root: _ran(once("branched", _branched).copy(root)))
