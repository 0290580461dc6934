"""A team's own workflow, installed from its wheel, gets the whole lifecycle with no line of the product changed."""

import json
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
import yaml

from bythebook.harness.workflows.steps import Work
from tests.support import ROOT

EXAMPLE = ROOT / "examples/team/workflow"
START = ("start", "cash_count", "tills.csv", "--user", "maker", "--json")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    dist = tmp_path_factory.mktemp("cash-count")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", dist], cwd=EXAMPLE, check=True)
    zipfile.ZipFile(next(dist.glob("*.whl"))).extractall(dist / "site")
    return dist / "site"


@pytest.fixture
def team(tiny, site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    shutil.copy(EXAMPLE / "tills.csv", tiny.root)
    return tiny


def explained(team):
    started = team(*START)
    [query], run = started.queries, started.json["id"]
    assert team("explain", run, query["id"], "--text", "A note is torn.", "--user", "maker").code == 0
    return run


def test_it_is_run_signed_released_audited_and_replayed(team):
    started = team(*START)
    assert (started.json["id"], started.json["state"]) == ("k-0001", "awaiting_signoff")
    assert [(one["place"], one["difference"]) for one in started.queries] == [("T2", "-10.00")]
    assert "Queries are open" in team("approve", "k-0001", "--user", "checker").err
    explained(team)
    assert "has not been approved" in team("release", "k-0001", "--out", "out").err
    assert "is the maker" in team("approve", "k-0001", "--user", "maker").err
    approved = team("approve", "k-0001", "--user", "checker", "--digest", started.json["digest"][:8], "--json")
    assert approved.json["state"] == "approved"

    assert team("release", "k-0001", "--out", "out").code == 0
    folder = team.root / "out/cash_count_k-0001_TEST"
    assert (folder / "certificate.txt").read_text() == "2 tills hold 1,990.50.\n"
    assert json.loads((folder / "manifest.json").read_text())["signers"] == ["checker"]
    assert "sealed on" in team("audit", "k-0001", "--edition", folder).out
    assert (team("audit", "k-0001", "--edition", folder).code, team("replay", "k-0001").code) == (0, 0)
    (folder / "certificate.txt").write_text("2 tills hold 2,000.50.\n")
    assert "is not the file that was released" in team("audit", "k-0001", "--edition", folder).out


def test_a_rejection_is_final_and_the_same_request_then_makes_a_new_run(team):
    explained(team)
    assert team("reject", "k-0001", "--comment", "Count again.", "--user", "checker").code == 0
    assert "checker has rejected k-0001" in team("approve", "k-0001", "--user", "other").err
    assert team(*START).json["id"] == "k-0002"


@pytest.mark.parametrize("content", ["", "till,counted,booked\n", "till,counted,booked\nT1,much,1\n"])
def test_a_refusal_in_a_step_stops_the_run(team, content):
    (team.root / "tills.csv").write_text(content)
    stopped = team(*START)
    assert (stopped.code, stopped.json["state"]) == (3, "stopped")
    assert "has stopped" in team("approve", "k-0001", "--user", "checker").err
    assert (team("audit", "k-0001").code, team("replay", "k-0001").code) == (0, 0)


def test_a_run_whose_approvers_have_changed_is_signed_by_nobody(team):
    signers = "    signoff: {CASH_COUNT: {owner: maker, approvers: [treasurer]}}\n    scope:"
    team.edit("bythebook.yaml", "    scope:", signers)
    explained(team)
    assert "not among the approvers" in team("approve", "k-0001", "--user", "checker").err
    team.edit("bythebook.yaml", "[treasurer]", "[checker]")
    for signer in ("checker", "treasurer"):
        assert "The approvers have changed" in team("approve", "k-0001", "--user", signer).err
    team.edit("bythebook.yaml", "approvers: [checker]}}", "approvers: [treasurer]}}")
    assert team("approve", "k-0001", "--user", "treasurer").code == 0
    assert team.run().code == 0, "a filing takes no offence at signers that are not of a form"


@pytest.mark.parametrize("typed", ["CASHCOUNT", "CASE", "BATCH"])
def test_signers_under_a_mistyped_name_do_not_let_anybody_sign(team, typed):
    signers = f"    signoff: {{{typed}: {{owner: maker, approvers: [treasurer]}}}}\n    scope:"
    team.edit("bythebook.yaml", "    scope:", signers)
    for refused in (team(*START), team.run()):
        assert (refused.code, f"who signs {typed}," in refused.out + refused.err) == (3, True)
    assert team("approve", "k-0001", "--user", "checker").code == 3
    team.edit("bythebook.yaml", f"{typed}:", "CASH_COUNT:")
    assert "not among the approvers" in team("approve", explained(team), "--user", "checker").err


def test_signers_that_only_a_later_entity_names_are_not_passed_over(team):
    settings = yaml.safe_load((team.root / "bythebook.yaml").read_text())
    signoff = {"CASH_COUNT": {"owner": "maker", "approvers": ["treasurer"]}}
    settings["entities"].append({**settings["entities"][0], "id": "branch", "signoff": signoff})
    (team.root / "bythebook.yaml").write_text(yaml.safe_dump(settings))
    assert "Only the first entity" in team(*START[:-1]).err
    settings["entities"][0]["signoff"] = signoff
    (team.root / "bythebook.yaml").write_text(yaml.safe_dump(settings))
    assert team(*START).json["state"] == "awaiting_signoff"


@pytest.mark.parametrize("part", ["SAR", "CASES"])
def test_a_filing_runs_beside_the_signers_of_casework(tiny, part):
    tiny.edit(
        "bythebook.yaml", "    scope:", f"    signoff: {{{part}: {{owner: maker, approvers: [mlro]}}}}\n    scope:"
    )
    assert tiny.run().code == 0


def test_a_replay_sees_that_a_step_now_gives_another_result(team, monkeypatch):
    import cash_count

    team(*START)
    changed = replace(cash_count.CASH_COUNTS, steps={**cash_count.CASH_COUNTS.steps, "compare": lambda run: Work()})
    monkeypatch.setattr(cash_count, "CASH_COUNTS", changed)
    again = team("replay", "k-0001", "--json")
    assert (again.code, again.json["differing"]) == (3, ["compare"])


def test_a_step_cannot_reach_the_settings(team, monkeypatch):
    import cash_count

    given = []
    probe = replace(cash_count.CASH_COUNTS, steps={"read": lambda run: given.append(run) or Work()})
    monkeypatch.setattr(cash_count, "CASH_COUNTS", probe)
    team(*START)
    assert [(list(run.paths), hasattr(run, "project")) for run in given] == [(["tills.csv"], False)]


def test_slips(team, site):
    assert "cash_count" in team("start", "cashcount", "tills.csv", "--user", "maker").err
    assert "command of its own" in team("start", "filing", "tills.csv", "--user", "maker").err
    assert team("start", "cash_count", "none.csv", "--user", "maker").code == 3
    assert "There is no cash_count 'k-0009'" in team("audit", "k-0009").err
    assert "There is no run 'x'" in team("approve", "x", "--user", "checker").err
    team(*START)
    sys.path.remove(str(site))
    assert "no registered workflow" in team("status", "k-0001").err
    assert team("journal", "k-0001").code == 0
