"""A role that is limited to some forms acts on those alone, whichever front end it comes through."""

import pytest

from bythebook.app.actors import Actor
from bythebook.app.filing import confirmations
from bythebook.core import Forbidden, Period
from tests.support.project import LOANS

RUN = "r-0001"
ROLES = """access:
  roles:
    all: {people: [maker, checker]}
    own: {people: [owner, second], forms: [L1]}
    ledger: {people: [accountant], forms: [G01]}
entities:"""
WHY = ("--reason", "Because.")
CORRECT = ("correct", RUN, "--table", "loans", "--key", "4", "--column", "status", "--old", "D", "--new", "C")


def assert_closed(project, *commands):
    for command in commands:
        answer = project(*command, "--user", "accountant")
        assert (answer.code, "role" in answer.err) == (3, True), (command, answer.err)


def test_another_forms_queries_changes_and_run_are_closed_to_it(tiny):
    tiny.edit("bythebook.yaml", "entities:", ROLES)
    (tiny.root / "data/loans.csv").write_text(LOANS.replace(";C", ";D"))
    (tiny.root / "filed").mkdir()
    for name in ("manual.csv", "filed/L1_1997.csv"):
        (tiny.root / name).write_text("form,row,column,value\nL1,2.2,B,2500\n")
    [query] = tiny.run().queries
    proposal = tiny.propose(*CORRECT)
    assert_closed(
        tiny,
        ("explain", RUN, query["id"], "--text", "Fine."),
        ("assign", RUN, query["id"], "--to", "maker"),
        ("reject", RUN, "--comment", "No."),
        ("compare", RUN, "manual.csv"),
        ("history", "import", "filed"),
        ("gray", "start", "L1", *WHY),
        ("prune",),
        (*CORRECT[:-1], "A", *WHY),
        ("amend", "loans.amount.positive", "--period", "1998", "--authority", "A notice.", "--severity", "query", *WHY),
        ("approve", proposal),
        ("reject", proposal, "--comment", "No."),
    )
    assert tiny("comparisons", "--json").json["comparisons"] == []
    assert tiny("proposals", "--json").json["proposals"][0]["reason"] == "***"
    assert tiny("proposals", "--user", "checker", "--json").json["proposals"][0]["reason"] == "Because."

    assert tiny("explain", RUN, query["id"], "--text", "Fine.", "--user", "owner").code == 0
    assert_closed(tiny, ("approve", RUN))
    assert tiny("approve", RUN, "--user", "second").code == 0
    assert tiny("release", RUN, "--out", "out", "--user", "second").code == 0
    assert tiny("approve", proposal, "--user", "second").code == 0
    assert_closed(tiny, ("mark", RUN, "submitted", "--comment", "No. 7"), ("withdraw", proposal, *WHY))


def test_it_confirms_only_what_its_own_forms_rest_on(tiny):
    tiny.edit("bythebook.yaml", "entities:", ROLES)
    tiny.edit("bythebook.yaml", "mode: test", "mode: production")
    project, period = Actor.at(tiny.root), Period.parse("1998")
    accountant, owner = project.logged_in("accountant"), project.logged_in("owner")
    everything = confirmations.waiting(project.as_scheduler(), None, period)
    assert everything.items
    assert confirmations.waiting(accountant, None, period).items == ()
    with pytest.raises(Forbidden, match="L1"):
        confirmations.confirm(accountant, None, period, everything.digest)
    confirmations.confirm(owner, None, period, everything.digest)
    assert confirmations.waiting(project.as_scheduler(), None, period).items == ()


def test_in_a_run_of_several_forms_it_signs_its_own_and_rejects_only_as_a_named_signer(bank):
    bank.edit("bythebook.yaml", "entities:", ROLES.replace("[L1]", "[G01_II]"))
    bank.edit(
        "bythebook.yaml", "    timezone:", "    signoff: {G01_II: {owner: maker, approvers: [owner]}}\n    timezone:"
    )
    assert bank.run("--form", "G01", "--form", "G01_II").json["signable"]
    assert_closed(bank, ("reject", RUN, "--comment", "No."))
    assert bank("approve", RUN, "--user", "accountant", "--json").json["awaiting"] == {"G01_II": "owner"}
    assert bank("reject", RUN, "--comment", "No.", "--user", "owner").code == 0
