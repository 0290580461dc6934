"""A role that is limited to some forms acts on those alone, whichever front end it comes through."""

import pytest

from bythebook.app import proposals, signing, workflows
from bythebook.app.actors import Actor
from bythebook.app.filing import changes, confirmations, dual, editions, history
from bythebook.core import Forbidden, Period, Severity
from bythebook.filing.editions.edition import Mark

RUN = "r-0001"
ROLES = """access:
  roles:
    all: {people: [maker, checker]}
    own: {people: [owner, second], forms: [L1]}
    ledger: {people: [accountant], forms: [G01]}
entities:"""
WHY = proposals.Justification("Because.", authority="A notice.")


def correct(actor, status):
    return changes.correct(actor, RUN, changes.RowCorrection("loans", "4", "status", "D", status), WHY)[0].id


def assert_closed(project, *acts):
    for act in acts:
        with pytest.raises(Forbidden, match="role"):
            act(project.actor("accountant"))


def test_another_forms_queries_changes_and_run_are_closed_to_it(queried):
    project, root = queried, queried.root
    project.edit("bythebook.yaml", "entities:", ROLES)
    (root / "filed").mkdir()
    for name in ("manual.csv", "filed/L1_1997.csv"):
        (root / name).write_text("form,row,column,value\nL1,2.2,B,2500\n")
    [query], proposal = project.queries(RUN), correct(project.actor("maker"), "C")
    assert_closed(
        project,
        lambda actor: signing.explain(actor, RUN, [query], "Fine."),
        lambda actor: signing.assign(actor, RUN, query, "maker", ""),
        lambda actor: workflows.reject(actor, RUN, "No."),
        lambda actor: dual.compare(actor, RUN, root / "manual.csv"),
        lambda actor: history.import_returns(actor, root / "filed"),
        lambda actor: dual.make_gray(actor, "L1", "Because."),
        lambda actor: editions.prune(actor, 30, expired=False, dry_run=False),
        lambda actor: correct(actor, "A"),
        lambda actor: changes.amend(
            actor, "loans.amount.positive", [Period.parse("1998")], WHY, severity=Severity.QUERY
        ),
        lambda actor: workflows.approve(actor, proposal),
        lambda actor: workflows.reject(actor, proposal, "No."),
    )
    assert dual.listed(project.actor()) == []
    assert [proposals.listed(project.actor(name))[0].reason for name in (None, "checker")] == ["***", "Because."]

    assert signing.explain(project.actor("owner"), RUN, [query], "Fine.") == []
    assert_closed(project, lambda actor: workflows.approve(actor, RUN))
    second = project.actor("second")
    assert workflows.approve(second, RUN).state == "approved"
    assert workflows.release(second, RUN, "out").is_dir()
    assert workflows.approve(second, proposal).state == "approved"
    assert_closed(
        project,
        lambda actor: editions.mark(actor, RUN, Mark.SUBMITTED, (), (), "No. 7"),
        lambda actor: proposals.withdraw(actor, proposal, "Because."),
    )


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


def test_in_a_run_of_several_forms_it_signs_its_own_and_rejects_only_as_a_named_signer(ledger_bank):
    bank, signers = ledger_bank, "    signoff: {G01_II: {owner: maker, approvers: [owner]}}\n    timezone:"
    bank.edit("bythebook.yaml", "entities:", ROLES.replace("[L1]", "[G01_II]"))
    bank.edit("bythebook.yaml", "    timezone:", signers)
    assert bank.run().json["signable"]
    assert_closed(bank, lambda actor: workflows.reject(actor, RUN, "No."))
    assert workflows.approve(bank.actor("accountant"), RUN).awaiting == {"G01_II": "owner"}
    assert workflows.reject(bank.actor("owner"), RUN, "No.").state == "rejected"
