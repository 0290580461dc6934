"""Explaining, approving and releasing the runs of many entities."""

import pytest

from bythebook.harness.events import ActRefused, Approved
from tests.filing.many.conftest import run_all

ALL = ("--all-entities", "--period", "1998")
RUNS = ["r-0001", "r-0002", "r-0003", "r-0004"]


def explain_all(project, text="Two old loans."):
    [query] = project.queries("r-0002")
    return project("explain", "r-0002", query, "--all-entities", "--text", text, "--user", "maker", "--json")


def shown(project):
    return project("status", *ALL, "--json").json["digest"]


def approve_all(project, user="checker", digest=None):
    return project("approve", *ALL, "--digest", digest or shown(project), "--user", user, "--json")


def approvals(project, runs=RUNS):
    return [[event.actor for event in project.find(run).journal.events(Approved)] for run in runs]


def test_one_command_each_explains_approves_and_releases_them_all(all_ran):
    assert [one["run"] for one in explain_all(all_ran).json["runs"]] == ["r-0002", "r-0004"]
    digest = shown(all_ran)
    assert approve_all(all_ran, digest=digest[:8]).code == 0
    for run in map(all_ran.find, RUNS):
        [approval] = run.journal.events(Approved)
        assert (approval.actor, approval.digest, approval.among) == ("checker", run.digest, digest)
    released = all_ran("release", *ALL, "--out", "out", "--json")
    assert (released.code, len(list((all_ran.root / "out").iterdir()))) == (0, 4)
    assert [all_ran("audit", run).code for run in RUNS] == [0] * 4
    assert "left for checker to sign" in approve_all(all_ran).json["refused"]


def test_an_open_query_in_one_run_signs_none(all_ran):
    refusal = approve_all(all_ran).json["refused"]
    assert [run for run in RUNS if f"\n{run}: Queries are open" in refusal] == ["r-0002", "r-0004"]
    assert approvals(all_ran) == [[]] * 4
    assert [all_ran.find(run).journal.has(ActRefused) for run in RUNS] == [False, True, False, True]


def test_the_maker_signs_none(all_ran):
    explain_all(all_ran)
    assert "maker is the maker of r-0004" in approve_all(all_ran, "maker").json["refused"]
    assert approvals(all_ran) == [[]] * 4


def test_each_run_is_signed_under_its_own_signers(branched):
    branched.edit("bythebook.yaml", '["03"]}', '["03"], signoff: {L1: {owner: maker, approvers: [wang, li]}}}')
    run_all(branched)
    explain_all(branched)
    assert "r-0004: checker is not among the approvers" in approve_all(branched).json["refused"]
    assert approvals(branched) == [[]] * 4
    assert approve_all(branched, "wang").json["runs"][3]["awaiting"] == {"L1": "li"}
    partly = branched("release", *ALL, "--out", "out", "--json")
    assert (partly.code, [one["run"] for one in partly.json["not_released"]]) == (3, ["r-0004"])
    assert approve_all(branched, "li").json["passed_over"] == RUNS[:3]
    assert approvals(branched) == [["wang"]] * 3 + [["wang", "li"]]


def test_the_digest_binds_the_explanations_and_which_runs_there_are(all_ran):
    unexplained = shown(all_ran)
    explain_all(all_ran)
    assert "is not the digest" in approve_all(all_ran, digest=unexplained).json["refused"]
    fewer = all_ran("status", *RUNS[:2], "--json").json["digest"]
    assert "is not the digest" in approve_all(all_ran, digest=fewer).json["refused"]
    assert all_ran("approve", *RUNS[:2], "--digest", fewer, "--user", "checker").code == 0
    assert approvals(all_ran) == [["checker"], ["checker"], [], []]


def test_a_period_is_told_which_entities_have_no_run(branched):
    assert "no run for 1998" in branched("status", *ALL, "--json").json["refused"]
    branched.run("--entity", "south")
    assert "are left out: berka, north, west." in branched("status", *ALL).err


@pytest.mark.parametrize(
    "words",
    [
        ("approve", *ALL, "--user", "checker"),
        ("approve", "r-0001", *ALL, "--digest", "12345678", "--user", "checker"),
        ("release", "--all-entities", "--out", "out"),
        ("status", "r-0001", "--period", "1998"),
        ("status",),
    ],
)
def test_runs_are_named_in_just_one_way(branched, words):
    assert branched(*words).code == 2


def test_a_branchs_evidence_holds_other_branches_customers_only_when_that_is_asked_for(all_ran):
    all_ran.release("r-0003")
    archive = all_ran.root / "south.zip"
    refused = all_ran("evidence", "r-0003", "--out", archive)
    assert (refused.code, "other branches' customers" in refused.err, archive.exists()) == (3, True, False)
    [key] = all_ran("evidence", "r-0003", "--out", archive, "--with-other-branches", "--json").json["keys"]
    verified = all_ran("verify", archive, "--key", key)
    assert verified.code == 0, verified.out + verified.err
