"""An unchanged case keeps its draft or its decision, and no transaction is reported twice without an explanation."""

from datetime import date
from decimal import Decimal

import pytest

from bythebook.app.actors import Actor
from bythebook.app.casework import sar
from bythebook.casework.sar.cases import Transaction
from bythebook.casework.sar.overlaps import marks
from bythebook.core import Refused
from tests.casework.sar.test_sar import draft, exported, screen
from tests.support.tables import read_rows, write_rows


def drafted(project, screening="s-0001", language="en"):
    """Drafts as the DAG does, with no account named. Returns each account's draft."""
    answer = project("sar", "draft", screening, "--language", language, "--user", "maker", "--json")
    return {row["account"]: row["draft"] for row in answer.json["drafts"]}


def mend(project, account):
    """Changes the memo of each payment into the account."""
    rows = read_rows(path := project.root / "evals/transactions.csv")
    write_rows(path, [row | {"memo": "Mended."} if row["payee"] == account else row for row in rows])


def act(project, command, id_, user="checker"):
    return project("sar", command, id_, "--comment", "A reason.", "--user", user, "--json")


def test_a_new_screening_keeps_each_decision_and_its_dag_ends_with_them(two_accounts):
    project, ids = two_accounts, drafted(two_accounts)
    assert act(project, "reject", ids["A1004"]).code == 0
    assert drafted(project) == ids

    mend(project, "A1001")
    later, scheduler = screen(project).json["screening"], Actor.at(project.root).as_scheduler()
    assert (later != "s-0001", drafted(project, later)) == (True, ids)
    assert screen(project).json["screening"] == later
    assert len(project("sar", "list", "--json").json["drafts"]) == 2
    assert sar.undecided(scheduler, later).drafts == [ids["A1005"]]
    assert act(project, "approve", ids["A1005"]).code == 0
    [folder] = sar.export_all(scheduler, later, "reports")
    assert ids["A1005"] in folder.name
    assert drafted(project, later, "zh") == ids
    assert draft(project, "A1004", screening=later) not in ids.values()


def test_a_draft_that_was_rejected_for_being_out_of_date_is_no_decision(two_accounts):
    project, ids = two_accounts, drafted(two_accounts)
    project.edit("rulebook/fincen.yaml", "1 Example Road", "2 Example Road")
    assert act(project, "reject", ids["A1005"]).code == 0
    assert drafted(project)["A1005"] != ids["A1005"]


def test_a_quarter_says_which_of_its_transactions_a_month_has_reported(two_accounts):
    project = two_accounts
    exported(project, first := draft(project, "A1005"))
    reported = [one["transaction_id"] for one in project("sar", "show", first, "--json").json["case"]["transactions"]]
    rows = read_rows(path := project.root / "evals/transactions.csv")
    write_rows(
        path,
        [
            *rows,
            next(row for row in rows if row["transaction_id"] == reported[0])
            | {"transaction_id": "X1", "amount": "9000.01"},
        ],
    )
    second = draft(project, "A1005", screening=screen(project, period="2026-Q3").json["screening"])
    shown = project("sar", "show", second, "--json").json
    assert [(one["draft"], one["period"], one["transactions"]) for one in shown["overlaps"]] == [
        (first, "2026-09", reported)
    ]
    assert f"{first} already reports 5 of these" in act(project, "approve", second).err

    digest = act(project, "explain", second, "maker").json["digest"]
    assert project("sar", "approve", second, "--digest", shown["digest"], "--user", "checker").code == 3
    signed = project("sar", "approve", second, "--digest", digest, "--user", "checker")
    assert (signed.code, "maker explained: A reason." in signed.err) == (0, True)
    assert "explanation stands" in act(project, "explain", second).err
    assert project("sar", "export", second, "--out", "reports", "--user", "maker").code == 0


def test_of_two_open_drafts_of_the_same_transactions_the_second_needs_an_explanation(two_accounts):
    project = two_accounts
    english, chinese = draft(project, "A1005"), draft(project, "A1005", "zh")
    assert "nothing to explain" in act(project, "explain", chinese).err
    assert f"{chinese}, which is not yet signed, has all" in act(project, "approve", english).err
    assert f"{english} already reports all" in project("approve", chinese, "--user", "checker").err
    with pytest.raises(Refused, match="signed since you read"):
        sar.explain(Actor.at(project.root).named("checker"), chinese, "From an old page.", [])
    assert (act(project, "explain", chinese).code, act(project, "approve", chinese).code) == (0, 0)
    assert project("sar", "export", english, "--out", "reports", "--user", "maker").code == 0


@pytest.mark.parametrize(
    ("changed", "is_same"),
    [
        ({"amount": Decimal(2)}, True),
        ({"posted_on": date(2026, 9, 2)}, True),
        ({"transaction_id": "T2"}, True),
        ({"amount": Decimal(2), "posted_on": date(2026, 10, 1)}, False),
        ({"transaction_id": "T2", "payer": "A3"}, False),
    ],
)
def test_a_transaction_is_known_again_after_one_thing_about_it_was_mended(changed, is_same):
    given = {"transaction_id": "T1", "posted_on": "2026-09-01", "payer": "A1", "payee": "A2", "amount": "1"}
    one = Transaction(**given, currency="USD", channel="wire", place=None, memo=None)
    assert bool(marks("bank", one) & marks("bank", one.model_copy(update=changed))) is is_same
