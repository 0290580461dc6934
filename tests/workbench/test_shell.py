"""What every page of the workbench shares."""

import os
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from bythebook.core import Text
from bythebook.orchestration.workbench.wording import Wording
from tests.support import ROOT
from tests.support.live_airflow import until
from tests.support.workbench import served


def test_a_page_is_in_the_browsers_language_until_another_is_chosen(workbench, ran):
    maker = workbench.open(ran, "maker", "/key", "zh")
    assert "口径库" in maker.text(".site")
    assert "Rulebook" not in maker.page.content()

    with maker.page.expect_navigation():
        maker.page.click("#language")
    assert "Rulebook" in maker.go("/proposals").text(".site")


@pytest.mark.parametrize("is_project", [True, False])
def test_a_server_warms_up_and_journals_nothing(workbench, ran, tmp_path_factory, monkeypatch, is_project):
    home, verified, ended = tmp_path_factory.mktemp("airflow"), [], []
    pulse = workbench.client(ran, "maker").get("/pulse").text
    monkeypatch.setattr("bythebook.filing.signing.obstacles.rounding_objections", verified.append)
    monkeypatch.setattr("gc.freeze", lambda: ended.append(True))
    os.environ["AIRFLOW__BYTHEBOOK__PROJECT"] = str(ran.root if is_project else home)
    with served(home, warms_up=True):
        until(lambda: ended, "the warming up")
    assert bool(verified) == is_project
    assert workbench.client(ran, "maker").get("/pulse").text == pulse


def test_a_signature_verifies_the_rounding_that_a_page_takes_on_trust(workbench, ran, monkeypatch):
    monkeypatch.setattr("bythebook.filing.signing.obstacles.rounding_objections", lambda _: [Text.same("off by one")])
    checker = workbench.open(ran, "checker", "/runs/r-0001")
    assert "does not verify: off by one" in checker.press("#approve button")
    assert ran("status", "r-0001", "--json").json["state"] == "awaiting_signoff"


def test_a_refused_form_keeps_what_was_typed(workbench, ran):
    maker = workbench.open(ran, "maker", "/key")
    maker.page.fill("[name=key]", "no key at all")
    assert "key" in maker.press("#register button")
    assert maker.page.input_value("[name=key]") == "no key at all"

    maker.page.fill("[name=key]", public := ran("new-key", "mine.key", "--no-passphrase", "--json").json["key"])
    assert maker.press("#register button") == ""
    assert maker.text("#key") == public


def test_an_empty_field_is_named_by_its_label(workbench, ran):
    checker = workbench.open(ran, "checker", "/runs/r-0001", "zh")
    refusal = checker.press("#approve [name=no]")
    assert "意见" in refusal
    assert not re.search("[a-z]", refusal)
    assert ran("status", "r-0001", "--json").json["state"] == "awaiting_signoff"


def test_a_refusal_is_in_chinese_with_no_command_and_no_path(workbench, ran):
    maker = workbench.open(ran, "maker", "/runs/r-0009", "zh")
    assert maker.text(".refusal") == "没有编号为 'r-0009' 的记录。可用“运行记录”列出。"


@pytest.mark.parametrize("language", ["zh", "en"])
def test_no_message_sends_a_reader_to_the_terminal(language):
    with (ROOT / "plugins/bythebook/locale/zh/LC_MESSAGES/bythebook.po").open("rb") as file:
        messages = [one.string if language == "zh" else one.id for one in read_po(file) if one.id]
    assert sum("`bythebook " in message for message in messages) > 50
    assert [message for message in map(Wording(language), messages) if "`bythebook" in message] == []


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("/srv/our bank/data/2026-09/loans.csv is empty.", "data/2026-09/loans.csv is empty."),
        ("/srv/our bank/.bythebook/scratch/x1/手工.xlsx has no sheet.", "手工.xlsx has no sheet."),
        ("There is no /mnt/deliveries/2026-09.", "There is no …/2026-09."),
        (
            "[1]/[2]/[3] is 100/3, in 元/万元/亿元, at s3://bucket/in/x",
            "[1]/[2]/[3] is 100/3, in 元/万元/亿元, at s3://bucket/in/x",
        ),
        (
            "Give the reason with `bythebook explain` before sign-off.",
            "Give the reason with “Explain” before sign-off.",
        ),
        ("Run again with `--due 2026-10-06`.", "Run again with “Forms due by: 2026-10-06”."),
        ("Run `bythebook skills bump`.", "Run “Raise the skills' versions” (a platform engineer's task)."),
    ],
)
def test_a_message_is_reworded_for_a_page(message, shown):
    assert Wording("en", Path("/srv/our bank"))(message) == shown
