"""One command raises every skill that an edit touches, and says whether any figure changes."""

from pathlib import Path

import pytest

from bythebook.core import Period
from bythebook.harness.skills.registry import Registry

MODEL = "dbt_project/models/fct_granted_v1.sql"
FORM = "rulebook/forms/L1.yaml"
CHECKS = "expectations/checks/L1.yaml"
SUITE = "expectations/inputs/loans.yaml"
DEFINITIONS = "rulebook/definitions/loans.yaml"
SKILLS = "rulebook/skills/L1.yaml"
LARGE_LOANS_HALVED = (
    "    cast(case when amount > 30000 then amount - 18009 else amount end as decimal(18, 2)) as amount"
)
STATUS_2 = """
- id: status
  version: 2
  name: Repayment status
  meaning: As the notice has it.
  citation: Notice 12
  uses: [granted]
  in_force: {from: 1999-01-01}
  confirmed: shipped
"""
WRITTEN = """\
# Ours, and kept by hand.
- {name: loans.inputs, version: 1.0.0, kind: check_inputs, subject: loans, in_force: &since {from: 1993-01-01},
   allow: {actions: [read_snapshot, run_sql], tables: [loans], data_classes: [internal]}}

- name: l1.cells
  version: "1.0.1"   # since the audit
  kind: compute
  subject: L1
  in_force: *since
  definitions:
    - granted@1
    - status@1   # see notice 3
  allow: {actions: [read_snapshot, run_sql], tables: [loans], data_classes: [internal]}
"""


def without_manifests(project):
    (project.root / SKILLS).unlink(missing_ok=True)
    return project


def append(project, name, text):
    with (project.root / name).open("a") as file:
        file.write(text)


def second_status(project):
    project.edit(
        DEFINITIONS,
        "[granted]\n  in_force: {from: 1993-01-01",
        "[granted]\n  in_force: {until: 1998-12-31, from: 1993-01-01",
    )
    append(project, DEFINITIONS, STATUS_2)


def bump(project, *more):
    answer = project("skills", "bump", "--json", *more)
    assert answer.code == 0, answer.out + answer.err
    return answer.json


def raised(answer):
    return {one["new"]: one["from"] for one in answer["raised"]}


def files(project):
    return {path: path.read_bytes() for path in (project.root / "rulebook").rglob("*") if path.is_file()}


def version_in(project, period, kind="compute"):
    return Registry(project.root).in_force(kind, Period.parse(period))["L1"].ref


def test_it_tells_what_each_edit_changes_and_is_done_once(ran):
    without_manifests(ran).edit(MODEL, "    amount", LARGE_LOANS_HALVED)
    ran.edit(CHECKS, "*20%", "*90%")
    assert "skills bump" in ran("skills", "freeze").err
    answer = bump(ran)
    assert raised(answer) == {"l1.cells@1.0.2": "1993-01-01", "l1.checks@1.0.1": "1993-01-01"}
    moved = {one["cell"]: (one["before"], one["after"]) for one in answer["periods"][0]["cells"]}
    assert (answer["figures"], moved["L1[1.B]"]) == ("changed", ("40218", "22209"))

    # The only past run still has the old figures, and that is not the comment's doing.
    append(ran, MODEL, "-- Why.\n")
    answer = bump(ran)
    assert (list(raised(answer)), answer["figures"], answer["cases"]) == (["l1.cells@1.0.3"], "unchanged", 1)

    before = files(ran)
    assert bump(ran) == {"raised": [], "written": False, "figures": "unchanged"}
    assert files(ran) == before
    assert ran.figure("L1[1.B]") == 22209


def test_with_no_past_run_it_does_not_know(tiny):
    append(without_manifests(tiny), MODEL, "-- Why.\n")
    before, answer = files(tiny), tiny("skills", "bump", "--dry-run")
    assert "it is not known whether figures change under l1.cells@1.0.2" in answer.out
    assert "No figure" not in answer.out
    assert files(tiny) == before


def test_a_form_that_nobody_files_is_raised_but_not_tried(tiny):
    left_out = "    absent: [{forms: [L1], left_out: true, reason: Not yet., confirmed: shipped}]\n"
    tiny.edit("bythebook.yaml", "    scope:", f"{left_out}    scope:")
    append(tiny, CHECKS, "# Why.\n")
    answer = bump(tiny)
    assert (answer["left_out"], answer["uncompared"], answer["written"]) == (["l1.checks@1.0.1"], [], True)


def test_a_failing_case_leaves_everything_as_it_was(tiny):
    without_manifests(tiny).edit(MODEL, "    amount", "    cast(amount * 2 as decimal(18, 2)) as amount")
    before, answer = files(tiny), tiny("skills", "bump")
    assert (answer.code, files(tiny)) == (3, before)
    assert "L1[2.2.B] is 2400.00, and not 1200" in answer.out


def test_if_one_skill_cannot_be_frozen_none_is(tiny):
    append(tiny, SUITE, "# Why.\n")
    tiny.edit(CHECKS, "[2.4.B]", "[2.5.B]")
    before, answer = files(tiny), tiny("skills", "bump", "--no-trial")
    assert (answer.code, files(tiny)) == (3, before)
    assert "no cell L1[2.5.B]" in answer.err


def test_if_one_file_cannot_be_written_none_is(tiny, monkeypatch):
    def full(path, content, write=Path.write_bytes):
        if path.parent.name == "bundles":
            raise OSError(28, "No space left on device")
        return write(path, content)

    append(tiny, CHECKS, "# Why.\n")
    before = files(tiny)
    monkeypatch.setattr(Path, "write_bytes", full)
    assert "No space left" in tiny("skills", "bump", "--no-trial").err
    assert files(tiny) == before


def test_an_edit_begins_with_the_definition_that_it_comes_with(tiny):
    second_status(without_manifests(tiny))
    tiny.edit(MODEL, "    amount", LARGE_LOANS_HALVED)
    append(tiny, CHECKS, "# Notice 12.\n")
    append(tiny, SUITE, "# Whose date is this?\n")
    assert "nothing says when the edits to loans.inputs@1.0.0 begin" in tiny("skills", "bump").err
    tiny.edit(SUITE, "# Whose date is this?\n", "")
    assert raised(bump(tiny, "--no-trial")) == {"l1.cells@1.1.0": "1999-01-01", "l1.checks@1.1.0": "1999-01-01"}
    assert not bump(tiny)["raised"]
    assert (version_in(tiny, "1998"), version_in(tiny, "1999")) == ("l1.cells@1.0.1", "l1.cells@1.1.0")


def test_an_edit_that_is_dated_before_a_new_definition_takes_two_versions(tiny):
    second_status(without_manifests(tiny))
    append(tiny, FORM, "# Why.\n")
    answer = bump(tiny, "--no-trial", "--from", "1997")
    assert raised(answer) == {"l1.cells@1.1.0": "1997-01-01", "l1.cells@1.2.0": "1999-01-01"}
    assert Registry(tiny.root).skills["l1.cells@1.1.0"].manifest.definitions == ("granted@1", "status@1")


def test_a_definition_that_is_no_longer_used_is_no_longer_bound(tiny):
    old = STATUS_2.replace("status", "old").replace("from: 1999-01-01", "from: 1993-01-01, until: 1998-12-31")
    second_status(without_manifests(tiny))
    tiny.edit(DEFINITIONS, "[granted]\n  in_force: {until", "[old]\n  in_force: {until")
    append(tiny, DEFINITIONS, old)
    tiny.freeze("--replace")
    assert raised(bump(tiny, "--no-trial")) == {"l1.cells@1.1.0": "1999-01-01"}
    assert Registry(tiny.root).skills["l1.cells@1.1.0"].manifest.definitions == ("granted@1", "status@2")


def test_a_later_rule_comes_forward_only_when_it_is_named(tiny):
    append(without_manifests(tiny), CHECKS, "# From 2000.\n")
    assert raised(bump(tiny, "--no-trial", "--from", "2000")) == {"l1.checks@1.1.0": "2000-01-01"}
    append(tiny, CHECKS, "# Another.\n")
    assert "l1.checks begins on 2000-01-01" in tiny("skills", "bump", "--from", "1999").err
    assert raised(bump(tiny, "l1.checks", "--no-trial", "--from", "1999")) == {"l1.checks@1.2.0": "1999-01-01"}
    assert not bump(tiny, "l1.checks", "--from", "1999")["raised"]
    assert "no skill begins on 2001-01-01" in tiny("skills", "bump", "--from", "2001").err
    assert [version_in(tiny, year, "check_cells") for year in ("1998", "1999")] == [
        "l1.checks@1.0.0",
        "l1.checks@1.2.0",
    ]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("B and D are in arrears", "B is in arrears", "status@1 has been edited since it was frozen"),
        ("- id: status", f"{STATUS_2}\n- id: status", "status@1, status@2 are in force together on 1999-01-01"),
    ],
)
def test_a_slip_in_the_definitions_is_named(tiny, old, new, says):
    tiny.edit(DEFINITIONS, old, new)
    assert says in tiny("skills", "bump").err


def test_a_written_manifest_is_raised_in_place_with_its_comments(tiny):
    def saved(text):
        return b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()

    (tiny.root / SKILLS).parent.mkdir(exist_ok=True)
    (tiny.root / SKILLS).write_bytes(saved(WRITTEN))
    second_status(tiny)
    assert raised(bump(tiny, "--no-trial")) == {"l1.cells@1.1.0": "1999-01-01"}
    expected = (
        WRITTEN.replace('"1.0.1"', "1.1.0").replace("*since", "{from: 1999-01-01}").replace("status@1", "status@2")
    )
    assert (tiny.root / SKILLS).read_bytes() == saved(expected)
    assert not bump(tiny)["raised"]


def test_two_written_versions_keep_their_order(tiny):
    manifest = "- {{name: l1.checks, version: {}, kind: check_cells, subject: L1, in_force: {{from: {}-01-01}}, {}}}\n"
    allow = "allow: {actions: [read_cells]}"
    (tiny.root / SKILLS).parent.mkdir(exist_ok=True)
    (tiny.root / SKILLS).write_text(manifest.format("1.0.1", 1999, allow) + manifest.format("1.0.0", 1993, allow))
    tiny.freeze()
    append(tiny, CHECKS, "# Why.\n")
    assert raised(bump(tiny, "--no-trial")) == {"l1.checks@1.0.2": "1993-01-01", "l1.checks@1.0.3": "1999-01-01"}
    assert not bump(tiny)["raised"]
