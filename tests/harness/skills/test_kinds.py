"""A team's package registers a kind of skill, which is then frozen, tested and promoted as any other is."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from bythebook.core import Record, Refused, as_text
from bythebook.harness.skills import kinds
from bythebook.harness.skills.kinds import CaseAssertion, SkillKind
from bythebook.harness.skills.skill import Action, Arguments, Bundle, Contract

WATCH_LIST = "rulebook/watch_list.txt"
MANIFEST = """[{name: watch.list, version: 1.0.0, kind: watch, subject: statuses, in_force: {from: 1993-01-01},
allow: {actions: [read_snapshot]}}]"""


def freeze(context, manifest):
    files = context.read(WATCH_LIST)
    if not files[WATCH_LIST].split():
        raise Refused("its list is empty.")
    return Bundle(manifest=manifest, files=files)


def failures(case, skills, expected):
    watched = skills["statuses"].bundle.files[WATCH_LIST].split()
    found = sum(row["status"] in watched for row in case.rows["loans"])
    return [] if found == expected["loans"] else [as_text(f"{found} loans are watched")]


WATCH = SkillKind(
    Contract("watch", Arguments, Record, frozenset({Action.READ_SNAPSHOT})),
    freeze=freeze,
    assertion=CaseAssertion("watched", dict[str, int], lambda _, expected: bool(expected), failures),
    rehearsal_command=None,
)


@pytest.fixture
def install(monkeypatch):
    def register(*own):
        monkeypatch.setattr(kinds, "entry_points", lambda group: [SimpleNamespace(load=lambda: own)])
        kinds.skill_kinds.cache_clear()

    yield register
    kinds.skill_kinds.cache_clear()


def test_a_teams_kind_goes_from_freezing_to_production(tiny, install):
    (tiny.root / "rulebook/skills/watch.yaml").write_text(MANIFEST)
    (tiny.root / WATCH_LIST).write_text("")
    assert "its kind must be one of" in tiny("skills", "freeze").err
    install(WATCH)
    assert "watch.list@1.0.0 cannot be frozen: its list is empty." in tiny("skills", "freeze").err
    (tiny.root / WATCH_LIST).write_text("B D")
    tiny.freeze()

    promote = "skills", "promote", "watch.list@1.0.0", "--to"
    assert "No case runs watch.list@1.0.0" in tiny(*promote, "staging", "--reason", "New.", "--user", "maker").err
    (tiny.root / "rulebook/cases/watch.yaml").write_text(
        "- {name: Arrears are watched, loans: [{status: A}, {status: D}], watched: {loans: 2}}"
    )
    assert tiny("skills", "test", "watch", "--json").json["cases"][0]["failures"] == ["1 loans are watched"]
    tiny.edit("rulebook/cases/watch.yaml", "loans: 2", "loans: 1")
    for stage in ("staging", "production"):
        tiny.change(*promote, stage)
    assert tiny("skills", "show", "watch.list@1.0.0").json["stage"] == "production"

    install()
    assert "which no installed package has" in tiny("skills", "list").err


def test_a_kind_cannot_be_registered_twice(install):
    install(SkillKind(Contract("compute", Arguments, Record, frozenset())))
    with pytest.raises(Refused, match="kind of skill compute"):
        kinds.skill_kinds()


def test_the_harness_names_no_product():
    for path in Path(kinds.__file__).parent.glob("*.py"):
        assert not re.findall(r"(?i)\b(dbt|gx|sar|procedures?|filings?|casework)\b", path.read_text("utf-8")), path
