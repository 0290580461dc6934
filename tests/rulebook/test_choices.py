"""One pack, with two choices of forms."""

from bythebook.rulebook import documents, template
from bythebook.rulebook.choices import with_choice
from bythebook.rulebook.packs.release import RECORDS
from bythebook.rulebook.project import SETTINGS, Project
from bythebook.rulebook.template import Pack
from tests.support import ROOT


def entity_of(root, pack):
    template.init(root, pack)
    return Project.find(root).entity(None)


def files_of(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_the_two_choices_differ_only_in_what_they_declare(tmp_path):
    six, whole = entity_of(tmp_path / "six", Pack.RETURNS), entity_of(tmp_path / "whole", Pack.WHOLE_BANK)
    ours, theirs = files_of(tmp_path / "six"), files_of(tmp_path / "whole")
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name) and name not in RECORDS] == [SETTINGS]

    forms = {path.stem for path in (ROOT / "rulebook/forms").rglob("*.yaml")}
    assert {form for form in forms if not six.leaves_out(form)} == {
        "G01",
        "G01_II",
        "G11_I",
        "S63_I",
        "S63_II",
        "S71_I",
    }
    assert [absent.left_out for absent in whole.absent] == [False, False]
    assert forms.isdisjoint(whole.absent[0].forms)

    reworded = [(new.form, new.rows[0]) for old, new in zip(six.nil, whole.nil, strict=True) if old != new]
    assert reworded == [("G11_I", "5.1"), ("S63_I", "3"), ("S63_I", "8")]
    assert all(nil.confirmed for nil in whole.nil)


def test_a_choice_of_some_forms_leaves_the_others_out_and_keeps_the_comments(tmp_path):
    before = entity_of(tmp_path, Pack.RETURNS)
    shipped = documents.read_text(tmp_path, SETTINGS)
    chosen = with_choice(shipped, "{forms: [G03, G04], nil: [], absent: []}")
    (tmp_path / SETTINGS).write_text(chosen, "utf-8")
    after = Project.find(tmp_path).entity(None)
    assert set(before.absent[-1].forms) - set(after.absent[-1].forms) == {"G03", "G04"}
    assert (after.absent[-1].left_out, chosen.count("#")) == (True, shipped.count("#"))
