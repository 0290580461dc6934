"""A form or a table implies its skills, and a run holds the files to them without dbt."""

import shutil

import pytest

from bythebook.compute.dbt import Workspace
from bythebook.harness.skills.registry import Registry
from bythebook.lineage.row_sources import row_sources
from tests.filing.steps.test_unevaluated import planned, stopped
from tests.support.project import tiny_project

ONE_FILE = """\
form: L9
title: Arrears
frequency: year
due_days: 30
unit: {en: crowns, base: crowns, power: 0, places: 0}
definition: arrears
columns: [{id: A, en: Amount}]
rows: [{id: 1, en: In arrears, formula: "L1[2.2.B]+L1[2.4.B]"}]
citation: Notice 9
checks: [{id: L9-1, rule: "[1.A]<=L1[1.B]"}]
definitions:
  - {id: arrears, version: 1, name: Arrears, meaning: B or D., citation: Notice 9, uses: [status],
     in_force: {from: 1995-01-01}, confirmed: shipped}
"""


def test_what_the_facts_read_is_derived_but_a_data_class_is_not(shapes):
    written = Registry(shapes.root).skills["l2.cells@1.0.0"].manifest
    (shapes.root / "rulebook/skills/shapes.yaml").unlink()
    shapes.edit("rulebook/forms/L2.yaml", "lists:", "# Why.\nlists:")
    assert "loans.borrower is of the class personal" in shapes("skills", "freeze", "--replace").err
    shapes.edit("rulebook/forms/L2.yaml", "# Why.", "skill: {data_classes: [personal]}")
    shapes.freeze("--replace")
    assert Registry(shapes.root).skills["l2.cells@1.0.0"].manifest == written


def test_a_form_in_one_file_is_frozen_and_travels_without_that_file(tiny, tmp_path):
    (tiny.root / "rulebook/forms/L9.yaml").write_bytes(b"\xef\xbb\xbf" + ONE_FILE.replace("\n", "\r\n").encode())
    tiny.freeze()
    manifest = tiny("skills", "show", "l9.cells").json
    assert manifest["definitions"] == ["arrears@1", "granted@1", "status@1"]
    assert manifest["in_force"]["from"] == "1995-01-01"
    assert tiny("skills", "export", "l9.cells@1.0.0", "l9.checks@1.0.0", "--out", tmp_path / "l9.zip").code == 0

    other = tiny_project(tmp_path / "other")
    answer = other("skills", "import", tmp_path / "l9.zip", "--user", "maker")
    assert answer.code == 0, answer.err
    assert planned(other).record.filed == ("L1", "L9")
    shutil.copy(tiny.root / "rulebook/forms/L9.yaml", other.root / "rulebook/forms")
    assert other.figure("L9[1.A]") == 3000


def test_an_earlier_file_is_no_edit_where_the_later_version_came_in_a_parcel(tiny, tmp_path):
    shutil.rmtree(tiny.root / "rulebook/skills")
    other, checks = tiny.copy(tmp_path / "other"), "expectations/checks/L1.yaml"
    tiny.edit(checks, "20%", "30%")
    assert tiny("skills", "bump", "--no-trial").code == 0
    assert tiny("skills", "export", "l1.checks@1.0.1", "--out", tmp_path / "l1.zip").code == 0
    assert other("skills", "import", tmp_path / "l1.zip", "--user", "maker").code == 0
    assert "l1.checks@1.0.1" in [skill.ref for skill in planned(other).skills]
    tiny.edit(checks, "30%", "20%")
    assert stopped(tiny) == [("skill-edited", "l1.checks@1.0.1")]


def test_checks_in_two_places_are_refused(tiny):
    tiny.edit("rulebook/forms/L1.yaml", "rows:", 'checks: [{id: X, rule: "[1.A]>0"}]\nrows:')
    assert "both hold checks" in tiny("skills", "bump").err


def test_a_contract_that_takes_back_a_lookup_stops_its_readers_without_dbt(bank, monkeypatch):
    monkeypatch.delattr(Workspace, "_invoke")
    bank.edit("rulebook/tables/customers.yaml", "lookup: true\n", "")
    edited = {place.partition("@")[0] for _, place in stopped(bank)}
    assert {"customers.inputs", "g01_ii.cells"} <= edited
    # G01 reads no customers, and S63_I counts them.
    assert edited.isdisjoint({"g01.cells", "s63_i.cells"})


@pytest.mark.parametrize(
    ("sql", "tables"),
    [
        ("select a from loans left join customers using (a) where b in (select b from rates)", {"loans"}),
        ("with c as (select a from staged) select a from c inner join loans using (a)", {"customers"}),
        ("select a from loans union all select a from (select a from staged) as s", {"loans", "customers"}),
        ("select a from loans full join customers using (a)", {"loans", "customers"}),
    ],
)
def test_where_a_facts_rows_come_from(sql, tables):
    assert row_sources("fact", {"fact": sql, "staged": "select a from customers"}) == tables
