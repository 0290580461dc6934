"""A change of policy since the last edition is shown, with the money that it moves, and takes two people."""

import pytest

from bythebook.filing.steps.policy import Policy
from tests.support.project import LOANS

NAMES = "  columns: {granted_on: date}"


def policy_queries(answer):
    return [query for query in answer.queries if query["rule"] == "policy-changed"]


def test_a_remapped_code_and_a_wider_band_are_quoted_with_their_money_and_take_two(filed):
    filed.edit("bythebook.yaml", NAMES, f"{NAMES}\n  codes: {{status: {{B: bad}}}}")
    (filed.root / "data/loans.csv").write_text(LOANS.replace(";B", ";bad"))
    filed.file(period="1999")

    filed.edit("bythebook.yaml", "{B: bad}}", "{A: bad}}\nvariance: {short_history: 100, materiality: 1}")
    answer = filed.run(period="2000")
    run, [query] = answer.json["run"], policy_queries(answer)
    rows = {row["what"]: (row["old"], row["new"]) for row in query["rows"]}
    assert rows["names.codes.status.B"] == ("bad", "–")
    assert rows["names.codes.status.A"] == ("–", "bad")
    assert rows["variance.short_history"] == ("0.5", "100")
    assert rows["L1[2.2.B]"] == ("2400.00", "0.00")
    assert "variance.short_history: 0.5 → 100" in filed.report(run)
    assert "L1[2.2.B]: 2,400.00 → 0.00" in query["message"]["en"]

    assert "Queries are open" in filed("approve", run, "--user", "checker").err
    for one in answer.queries:
        filed("explain", run, one["id"], "--text", "The core system's codes have changed.", "--user", "checker")
    assert "someone else must approve" in filed("approve", run, "--user", "checker").err
    assert filed("approve", run, "--user", "head").code == 0
    assert filed("release", run, "--out", "out").code == 0
    assert (filed("replay", run).code, filed("audit", run).code) == (0, 0)
    assert policy_queries(filed.run(period="2001")) == [], "what two people have signed is the policy from then on"


def test_the_money_that_a_new_name_places_is_shown(filed):
    filed.edit("bythebook.yaml", NAMES, f"{NAMES}\n  codes: {{status: {{A: written off}}}}")
    (filed.root / "data/loans.csv").write_text(LOANS.replace(";B", ";written off"))
    [query] = policy_queries(filed.run(period="1999"))
    assert {"what": "L1[2.1.B]", "old": "1200.00", "new": "3600.00"} in query["rows"]


@pytest.mark.parametrize(
    ("old", "new", "setting"),
    [
        ("rounding: half_up", "rounding: balanced", ("rounding", "half_up", "balanced")),
        ("legal_entity", "legal_entity\n    signoff: {L1: {owner: a, approvers: [b]}}", ("signoff.L1", "–", "b")),
        ("legal_entity", "legal_entity\n    forms: [L1]", ("forms", "–", "L1")),
    ],
)
def test_each_kind_of_policy_is_compared(filed, old, new, setting):
    filed.edit("bythebook.yaml", old, new)
    [query] = policy_queries(filed.run(period="1999"))
    assert [tuple(row.values()) for row in query["rows"]] == [setting]
    assert query["takes_two"]


def test_deployment_is_no_policy(filed):
    filed.edit("bythebook.yaml", "legal_entity", "legal_entity\n    timezone: Europe/Prague\n    data: elsewhere")
    filed.edit("bythebook.yaml", "mode: test", "mode: test\nretention_years: 20\nvariance: {spreads: 6.0}")
    assert policy_queries(filed.run(period="1999")) == []


def test_a_run_is_stale_once_an_edition_under_another_policy_has_come(ran):
    later = ran.run(period="1999").json["run"]
    ran.edit("bythebook.yaml", "rounding: half_up", "rounding: balanced")
    ran.file()
    ran.edit("bythebook.yaml", "rounding: balanced", "rounding: half_up")
    assert "policy" in ran("approve", later, "--user", "checker").err


def test_a_policy_is_stored_in_one_order_so_that_another_process_finds_the_same_history(filed_bank):
    nils = [path for path in Policy.of(filed_bank.find("r-0001")).settings if path.startswith("nil.")]
    assert len(nils) > 1
    assert nils == sorted(nils)
