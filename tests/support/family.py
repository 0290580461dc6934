"""The tiny project, as a head office with two branches."""

from tests.support.project import tiny_project

LOANS = """loan_id;date;amount;duration;payments;status;branch
1;930705;1200;12;100.00;A;01
2;950102;2400;24;100.00;A;01
3;981231;36018;36;1000.50;C;02
4;980101;600;12;50.00;C;09
"""
BRANCHES = """
  - {id: north, name: North, part_of: berka, scope: legal_entity, branches: ["01"]}
  - {id: south, name: South, part_of: berka, scope: legal_entity, branches: ["02"]}

names:"""


def family_project(root):
    project = tiny_project(root, LOANS)
    column = "branch: branch\ncolumns:\n  branch: {type: id, optional: true, may_be_absent: true}\n"
    project.edit("rulebook/tables/loans.yaml", "columns:\n", column)
    project.edit("bythebook.yaml", "\n\nnames:", BRANCHES)
    project.freeze("--replace")
    return project
