"""`bythebook run --all-entities`."""

from datetime import date

import pytest

from bythebook.app.filing import entities
from bythebook.checks import gx
from bythebook.core import Period, Unavailable
from bythebook.filing.states import Step
from bythebook.filing.steps import proofs
from bythebook.store.files import Files
from tests.filing.many.conftest import LOANS, run_all, states

ENTITIES = ["berka", "north", "south", "west"]


def result(run):
    return run.digest, run.findings, run.as_filed, run.snapshot.tables


def test_each_entity_gets_the_run_that_it_would_have_had_alone(branched, all_ran):
    for number, entity in reversed(list(enumerate(ENTITIES, 1))):
        alone = branched.find(branched.run("--entity", entity).json["run"])
        assert result(all_ran.find(f"r-000{number}")) == result(alone)
    assert all_ran.cells("r-0002")["L1[1.B]"]["filed"] == "8400"
    assert all_ran("replay", "r-0002").code == all_ran("audit", "r-0002").code == 0


def test_the_delivery_is_read_once_and_gx_is_asked_once(branched, monkeypatch):
    asked, validate = [], gx.validate
    monkeypatch.setattr(gx, "validate", lambda *given, **more: asked.append(given[1]) or validate(*given, **more))
    read, put_file = [], Files.put_file
    monkeypatch.setattr(Files, "put_file", lambda files, path: read.append(path.name) or put_file(files, path))
    assert run_all(branched).code == 0
    assert (read, asked) == (["loans.csv"], ["loans"])
    assert branched.find("r-0002").steps[Step.CHECK_INPUTS].note == "loans in part as in r-0001"


def test_a_repeat_gives_the_earlier_runs_and_says_who_has_which_query(branched):
    run_all(branched)
    again = branched("run", "--all-entities", "--period", "1998", "--data", "data", "--user", "maker")
    assert "Nothing has changed for 4 of 4 entities" in again.err
    assert "L1-003 at L1, for north, west" in again.out
    assert len(branched("runs", "--json").json["runs"]) == 4


def test_a_branch_that_stops_loses_no_other(branched):
    (branched.root / "data/loans.csv").write_text(LOANS.replace("1000.50", "1000.00"))
    answer = run_all(branched)
    assert answer.code == 3
    assert states(answer) == dict.fromkeys(ENTITIES, "awaiting_signoff") | {"berka": "stopped", "south": "stopped"}
    assert answer.json["digest"] is None


def test_an_outage_in_one_run_loses_no_other_and_the_same_command_finishes_it(branched, monkeypatch):
    missing_proofs = proofs.missing_proofs

    def failing(run):
        if run.request.entity == "south":
            raise Unavailable("The disk is away.")
        return missing_proofs(run)

    with monkeypatch.context() as patched:
        patched.setattr(proofs, "missing_proofs", failing)
        first = run_all(branched)
    assert (first.code, states(first)) == (3, dict.fromkeys(ENTITIES, "awaiting_signoff") | {"south": "running"})
    assert first.json["runs"][2]["interrupted"]["en"] == "The disk is away."
    computed = branched.find("r-0003").steps[Step.COMPUTE]
    second = run_all(branched)
    assert (second.code, [one["run"] for one in second.json["runs"]]) == (0, ["r-0001", "r-0002", "r-0003", "r-0004"])
    assert branched.find("r-0003").steps[Step.COMPUTE] == computed


def test_a_second_process_gives_the_same_results(branched, all_ran):
    answer = run_all(branched, "--processes", "2")
    assert [one["digest"] for one in answer.json["runs"]] == [all_ran.find(f"r-000{n}").digest for n in range(1, 5)]
    assert "North" in branched.report("r-0002")


def test_an_entity_that_owes_nothing_gets_no_run(branched):
    branched.edit("bythebook.yaml", "\n\nnames:", "\n  - {id: idle, name: Idle, scope: domestic, forms: []}\n\nnames:")
    maker, period = branched.actor("maker"), Period.parse("1998")
    assert [one.entity for one in entities.requests(maker, period, data="data", forms=["L1"])] == ENTITIES
    assert len(entities.requests(maker, period, data="data", due=date(1999, 1, 2))) == 1
    assert "No entity owes L9" in run_all(branched, "--form", "L9").json["refused"]


def test_one_folder_is_not_taken_for_entities_that_have_their_own(branched):
    branched.edit("bythebook.yaml", "\n\nnames:", "\n  - {id: twin, name: T, scope: legal_entity, data: t}\n\nnames:")
    answer = run_all(branched)
    assert (answer.code, branched("runs", "--json").json["runs"]) == (3, [])
    assert "different deliveries" in answer.json["refused"]


@pytest.mark.parametrize("options", [("--all-entities", "--entity", "north"), ("--processes", "2")])
def test_options_that_do_not_go_together_are_refused(branched, options):
    assert branched.run(*options).code == 2
