import copy
import random

import pytest
import yaml

from bythebook.rulebook import template
from bythebook.rulebook.packs.line_merge import has_conflict
from bythebook.rulebook.packs.release import PackRelease
from bythebook.rulebook.packs.settings_merge import SettingsMerge
from bythebook.rulebook.packs.yaml_merge import YamlMerge
from bythebook.rulebook.project import SETTINGS
from tests.support.first_release import first_release

FORM = """\
# A form.
form: L1
due_days: 6  # as the notice says
rows:
  - {id: 1, en: All loans}
  # The parts.
  - {id: 2.10, en: Good}
  - {en: A heading}
  - id: 3
    where: {status: [B, D]}
"""


def merged(base, ours, theirs):
    return YamlMerge().document(base, edited(base, *ours), edited(base, *theirs))


def edited(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def value(text):
    return yaml.load(text, yaml.CBaseLoader)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (("All loans", "Our loans"), ("{id: 1,", "{id: 1, total: x,")),
        (("en: Good", "en: Sound"), ("All loans", "Loans")),
        (("as the notice says", "ask Risk"), ("6 ", "7 ")),
        (("The parts.", "Our parts."), ("Good", "Sound")),
        (("form: L1\n", "form: L1\nours: 1\n"), ("due_days: 6  # as the notice says\n", "")),
        (("[B, D]}\n", "[B, D]}\n  - {id: 9}\n"), ("[B, D]", "[B, D, E]")),
    ],
)
def test_edits_to_one_line_or_to_neighbours_both_stand_and_every_comment_stays(ours, theirs):
    assert merged(FORM, ours, theirs) == edited(FORM, *ours, *theirs)


def test_both_sides_may_add_a_row_in_one_place():
    rows = value(merged(FORM, ("  # The", "  - {id: 8}\n  # The"), ("  # The", "  - {id: 9}\n  # The")))["rows"]
    assert [row.get("id") for row in rows] == ["1", "9", "8", "2.10", None, "3"]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (("Good", "Ours"), ("Good", "Theirs")),
        (("Good", "Ours"), ("  - {id: 2.10, en: Good}\n", "")),
        (("[B, D]", "[Ours, D]"), ("[B, D]", "[Theirs, D]")),
        (("rows:\n", "rows:\n  - {id: 4, en: Ours}\n"), ("[B, D]}\n", "[B, D]}\n  - {id: 4, en: Theirs}\n")),
    ],
)
def test_two_changes_to_one_value_conflict_and_either_side_can_be_kept(ours, theirs):
    text = merged(FORM, ours, theirs)
    before, _, rest = text.partition("<<<<<<< yours\n")
    own, new, after = rest.partition("|||||||")[0], rest.partition("=======\n")[2], rest.partition("now\n")[2]
    assert "Ours" in own
    assert value(before + own + after)["rows"] == value(edited(FORM, *ours))["rows"]
    assert "Ours" not in str(value(before + new.partition(">>>>>>>")[0] + after))


def test_a_confirmation_is_not_carried_to_a_definitions_next_version():
    base = "- id: a\n  version: 1\n  meaning: old\n  citation: x\n  confirmed: shipped\n"
    text = merged(base, ("shipped", "{by: me, on: 2026-01-01}"), ("1\n  meaning: old", "2\n  meaning: new"))
    assert text == edited(base, "1\n  meaning: old", "2\n  meaning: new")


def test_an_alias_outlives_an_anchor_that_the_other_side_removed():
    base = "a: &same [x, y]\nb: 1\n"
    assert value(merged(base, ("b: 1\n", "b: 1\nc: *same\n"), ("a: &same [x, y]\n", ""))) == {"b": "1", "c": ["x", "y"]}


def tree(chance, depth=3):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(["2.10", "01", "N", "贷款", "a: b", "one two " * 15, "", "x\ny"])
    if chance.random() < 0.5:
        return {f"k{n}": tree(chance, depth - 1) for n in range(chance.randint(1, 4))}
    return [{"id": f"r{n}", "of": tree(chance, depth - 1)} for n in range(chance.randint(1, 4))]


def places(node, at=()):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    return [place for key, child in children if key != "id" for place in places(child, (*at, key))] or [at]


def changed(node, at, side):
    node = parent = copy.deepcopy(node)
    for key in at[:-1]:
        parent = parent[key]
    parent |= {at[-1]: side, f"added_by_{side}": side}
    return node


@pytest.mark.parametrize("seed", range(60))
def test_changes_to_different_values_merge_however_each_side_is_laid_out(seed):
    chance = random.Random(seed)
    base = {"a": tree(chance), "b": tree(chance)}
    one, other = chance.sample(places(base), 2)

    def written(node):
        style = {"default_flow_style": chance.choice([False, None]), "indent": chance.choice([2, 4])}
        return yaml.safe_dump(node, allow_unicode=bool(seed % 2), **style)

    sides = base, changed(base, one, "ours"), changed(base, other, "theirs")
    assert value(YamlMerge().document(*map(written, sides))) == changed(sides[1], other, "theirs")


@pytest.fixture(scope="module")
def settings():
    releases: list[PackRelease] = [first_release("returns"), template.fetch("returns")]
    return [release.files[SETTINGS].decode() for release in releases]


def test_settings_that_a_script_has_rewritten_gain_just_what_the_pack_added(settings):
    base, theirs = settings
    ours = value(base) | {"mode": "production"}
    first = ours["entities"][0] | {"id": "north"}
    ours["entities"] = [first, copy.deepcopy(first) | {"id": "group", "scope": "consolidated"}]
    ours["names"]["columns"]["balance"] = ["余额", "BAL"]

    text = SettingsMerge().document(base, yaml.safe_dump(ours, allow_unicode=True), theirs)

    expected = value(theirs) | {"mode": "production"}
    first = expected["entities"][0] | {"id": "north"}
    expected["entities"] = [
        first,
        {k: v for k, v in first.items() if k != "also"} | {"id": "group", "scope": "consolidated"},
    ]
    expected["names"]["columns"]["balance"] = ["余额", "BAL"]
    assert value(text) == expected


def test_a_pack_has_no_say_in_the_deployment_and_the_banks_own_value_wins(settings):
    base, _ = settings
    ours = edited(base, "mode: test", "mode: production", "ledger: 总账", "ledger: GL  # ours")
    theirs = edited(base, "ledger: 总账", "ledger: 账", "data/{period}", "elsewhere") + "lineage: {type: console}\n"
    merge = SettingsMerge()
    text = merge.document(base, ours, theirs)
    assert (text, list(merge.kept), has_conflict(text)) == (ours, ["names.files.ledger"], False)
