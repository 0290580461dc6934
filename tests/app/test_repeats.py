"""A double click, or a retried command, makes no second run or proposal."""

from decimal import Decimal

from bythebook.app.actors import Actor
from bythebook.app.filing import runs, steps
from bythebook.compute.adjusting import Adjustments
from bythebook.core import Period
from bythebook.harness.events import Approved
from bythebook.harness.proposals import Grounds, Proposals
from tests.support.project import LOANS

BOTH = "cell,by\nL1[2.1.B],100\nL1[3.1.B],100\n"


def test_a_run_is_made_again_only_when_something_has_changed(tiny):
    def run(*more):
        return tiny.run(*more).json["run"]

    assert (run(), run()) == ("r-0001", "r-0001")
    assert "no new run" in tiny.run().err
    (tiny.root / "data/loans.csv").write_text(LOANS.replace("1000.50;C", "1000.50;X"))
    assert (run(), run()) == ("r-0002", "r-0002"), "a run that its data stopped is not made again either"
    assert tiny.run().code == 3
    (tiny.root / "data/loans.csv").unlink()
    assert (run(), run()) == ("r-0003", "r-0004"), "a stop that names no row may have been the machine's"
    (tiny.root / "data/loans.csv").write_text(LOANS)
    assert (run(), run("--user", "another")) == ("r-0005", "r-0006")
    tiny("reject", "r-0006", "--comment", "No.", "--user", "checker")
    assert run("--user", "another") == "r-0007"


def test_a_retry_finishes_an_interrupted_run_unless_its_data_has_changed(tiny):
    maker = Actor.at(tiny.root).named("maker")

    def interrupted(period):
        run = runs.open_run(maker, runs.request(maker, Period.parse(period), data="data"))
        for step in ("plan", "definitions", "priors", "snapshot"):
            steps.perform(maker, run, step)
        return run

    assert interrupted("1998") == interrupted("1998") == tiny.run().json["run"]
    first = interrupted("1999")
    (tiny.root / "data/loans.csv").write_text(LOANS.replace("600;12;50.00", "1200;12;100.00"))
    assert interrupted("1999") != first


def test_the_same_change_is_one_proposal_however_often_it_is_sent(ran):
    (ran.root / "both.csv").write_text(BOTH)
    adjust = ("adjust", "r-0001", "--file", "both.csv")
    correct = ("correct", "r-0001", "--table", "loans", "--key", "4", "--column", "status", "--old", "D", "--new", "C")
    assert [ran.propose(*one) for one in (adjust, correct, adjust, correct)] == ["p-0002", "p-0003"] * 2
    ran("approve", "p-0002", "--user", "checker")
    again = ran(*adjust, "--reason", "Once more.", "--user", "colleague", "--json").json
    assert (again["proposal"], again["state"]) == ("p-0002", "approved")
    assert {move["cell"]: move["adjustment"] for move in again["moves"]}["L1[2.1.B]"] == "100.00"

    overlapping = ran("adjust", "r-0001", "L1[2.1.B]", "--by", "100.0", "--reason", "Again.", "--user", "maker")
    assert "p-0002 already makes the same adjustment to L1[2.1.B]" in overlapping.err
    assert ran.figure("L1[2.1.B]") == Decimal(1300)

    withdrawal = ran.propose("withdraw", "p-0002")
    assert ran.propose("withdraw", "p-0002") == withdrawal
    ran("approve", withdrawal, "--user", "checker")
    assert ran.propose(*adjust) not in ("p-0002", withdrawal), "what was taken back can be proposed afresh"


def test_a_change_that_a_later_one_has_overruled_can_be_proposed_again(ran):
    def amend(share):
        rule = f"[2.2.B]+[2.4.B]<=[1.B]*{share}%"
        return ran.change("amend", "L1-003", "--period", "1998", "--authority", "A notice.", "--rule", rule)

    assert len({amend(30), amend(40), amend(30)}) == 3


def test_twins_that_were_stored_earlier_are_not_both_approved_or_signed(ran):
    (ran.root / "both.csv").write_text(BOTH)
    first = ran.change("adjust", "r-0001", "--file", "both.csv")
    run = ran.find("r-0001")
    proposals = Proposals(run.project.store, "berka")
    change = proposals.find(first).change(Adjustments)
    twin = proposals.open(change, [run.request.period], run.id, Grounds(reason="Twice."), "maker")
    assert "would count twice" in ran("approve", twin.id, "--user", "checker").err

    twin.journal.append("checker", Approved(digest=twin.digest))
    doubled = ran.run().json
    assert [one["rule"] for one in doubled["obstacles"]] == ["repeated-adjustment"]
    assert "counts twice" in ran("approve", doubled["run"], "--user", "checker").err
