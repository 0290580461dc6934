import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest

from bythebook.core import Refused, Stored
from bythebook.harness.budget import Budget, Exhausted, spent_in, this_month
from bythebook.harness.events import ActRefused, ModelConsulted
from bythebook.harness.journal import MODEL_TASK, Journal
from bythebook.llm import exchanges
from bythebook.llm.exchanges import Exchange, ModelConnection
from bythebook.llm.gateway import Gateway, ModelInput
from bythebook.llm.slots import QuotedValue, Slot
from bythebook.rulebook.project import Project
from tests.support.model import TOKENS, Reply

TODAY = date(2026, 10, 15)
SLOTS = {"price": Slot.amount("The price")}
TRUE = {"price": {"quote": "1,200.50", "value": "1200.50"}}
ROOMY = {"steps": 99, "calls": 99, "tokens": 10**6}


def connection_of(project, run="one", **more):
    """Opened afresh, as each try of a task does."""
    opened = Project.find(project.root)
    return ModelConnection(opened, Journal.only(opened.store, MODEL_TASK, run, "test", Stored()), **more)


def fill(project, text="It cost 1,200.50 yuan.", run="one"):
    return Gateway(connection_of(project, run)).fill(ModelInput({"text": text}, "internal"), SLOTS)


@pytest.mark.parametrize(
    ("slot", "source", "quote", "value", "read"),
    [
        (Slot.amount(""), "价格为１.２万元", "1.2万", "12,000.00", "12000"),
        (Slot.amount(""), "paid 21,000", "1,000", "1000", None),
        (Slot.amount(""), "价格为1.2万元", "1.2", "1.2", None),
        (Slot.amount(""), "owed -50", "50", "50", None),
        (Slot.amount(""), "paid 50, not 60", "50", "60", None),
        (Slot.amount(""), "paid 50, not 60", "50, not 60", "50", None),
        (Slot.amount(""), "paid 50", "70", "70", None),
        (Slot.period("", TODAY), "报2026年三季度的", "2026年三季度", "2026-Q3", "2026-Q3"),
        (Slot.period("", TODAY), "报2026年三季度的", "2026年", "2026", None),
        (Slot.period("", TODAY), "报三季度的", "三季度", "2026-Q3", None),
        (Slot.day("", TODAY), "sent on 3 May 2026", "3 May 2026", "2026-05-03", "2026-05-03"),
        (Slot.choice("", {"G01": ["G01"]}), "run G99", "G99", "G01", None),
        (Slot.choice("", {"new": ["new"], "used": ["not new"]}), "It is not new.", "new", "new", None),
        (Slot.choice("", {"new": ["new"], "used": ["not new"]}), "It is not new.", "not new", "used", "used"),
        (Slot.choice("", {"yes": ["批准"]}), "尚未批准", "批准", "yes", None),
        (Slot(""), "Made by Acme Ltd.", "Acme Ltd", "acme ltd", "Acme Ltd"),
        (Slot(""), "Made by Acme Ltd.", "Acme Ltd", "Other Ltd", None),
    ],
)
def test_code_must_read_the_same_value_from_the_whole_of_the_quote(slot, source, quote, value, read):
    if read:
        assert slot.read(QuotedValue(quote=quote, value=value), source) == read
    else:
        with pytest.raises(ValueError, match="quote"):
            slot.read(QuotedValue(quote=quote, value=value), source)


def test_an_exchange_is_journalled_asked_once_and_replayed_with_no_model(tiny, model):
    model.serve(tiny)
    model.says(Reply(f"```json\n{json.dumps(TRUE)}\n```"))
    filled = fill(tiny)
    assert (filled.values["price"].value, fill(tiny), len(model.requests)) == ("1200.5", filled, 1)
    connection = connection_of(tiny)
    [consulted] = connection.journal.events(ModelConsulted)
    exchange = connection.project.store.files.record(consulted.exchange, Exchange)
    assert (exchange.model, exchange.tokens, "1200.50" in exchange.reply) == ("openai/scripted", TOKENS, True)
    assert [m["content"] for m in model.requests[0]["messages"]] == [exchange.prompt.system, exchange.prompt.data]
    assert tiny("model", "--json").json["spent"] == {"steps": 1, "calls": 1, "tokens": TOKENS}

    without = replace(connection.project, settings=connection.project.settings.model_copy(update={"model": None}))
    replayed = Gateway(ModelConnection(without, connection.journal, is_replay=True))
    assert replayed.fill(ModelInput({"text": "It cost 1,200.50 yuan."}, "internal"), SLOTS) == filled
    assert replayed.fill(ModelInput({"text": "Another."}, "internal"), SLOTS).unknown == {
        "price": "the journal holds no reply"
    }


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (Reply(status=429), "RateLimitError"),
        (Reply(status=500), "failed"),
        (Reply(json.dumps(TRUE), trickle=4), "Timeout"),
        (Reply(json.dumps(TRUE), finish_reason="length"), "cut off"),
        (Reply("Sure! The price is 1200."), "schema"),
        (Reply("[" * 50_000), "schema"),
        (Reply('{"price": {"quote": "1,200.50", "value": 1200.5}}'), "schema"),
    ],
)
def test_a_failure_costs_one_call_and_fills_nothing(tiny, model, reply, why):
    model.serve(tiny, timeout=2 if reply.trickle else 60)
    model.says(reply)
    filled = fill(tiny)
    assert (filled.values, why in filled.unknown["price"], len(model.requests)) == ({}, True, 1)
    assert "secret-key" not in tiny("journal", "m-0001", "--json").out


@pytest.mark.parametrize("scope", ["per_run", "per_month"])
@pytest.mark.parametrize(("what", "most"), [("steps", 2), ("calls", 2), ("tokens", 1000)])
def test_a_budget_is_reserved_first_and_outlives_a_retry(tiny, model, scope, what, most):
    model.serve(tiny, reply_tokens=16, **{scope: ROOMY | {what: most}})
    model.says(TRUE)
    answered = 0
    with pytest.raises(Exhausted, match=f"{what} are spent.*{scope}"):  # noqa: PT012
        while True:
            fill(tiny, f"Number {answered}")
            answered += 1
    assert 0 < answered == len(model.requests)
    assert getattr(spent_in(Project.find(tiny.root).store, this_month()), what) <= most
    assert [event.attempted for event in connection_of(tiny).journal.events(ActRefused)] == ["model"]
    if scope == "per_run":
        assert fill(tiny, run="another").values
    else:
        with pytest.raises(Exhausted):
            fill(tiny, run="another")


def test_a_call_that_is_killed_stays_paid_for(tiny, model, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    model.serve(tiny, per_run=ROOMY | {"steps": 1, "calls": 2})
    monkeypatch.setattr(exchanges, "complete", killed)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            fill(tiny)
    with pytest.raises(Exhausted, match="2 of 2 calls"):
        fill(tiny)


def test_tasks_at_once_do_not_overspend(tiny, model):
    def reserve(number):
        project = Project.find(tiny.root)
        try:
            return Budget(project.store, project.settings.model, f"run {number}").reserve("prompt", 1)
        except Exhausted:
            return None

    model.serve(tiny, per_month=ROOMY | {"calls": 3})
    with ThreadPoolExecutor(8) as pool:
        assert len(list(filter(None, pool.map(reserve, range(16))))) == 3


def test_a_model_that_keeps_failing_is_not_waited_for(tiny, model):
    model.serve(tiny)
    model.says(Reply(status=429))
    gateway = Gateway(connection_of(tiny))
    reasons = [gateway.fill(ModelInput({"text": str(n)}, "internal"), SLOTS).unknown["price"] for n in range(5)]
    assert (len(model.requests), "not asked" in reasons[-1]) == (2, True)


def test_a_prompt_holds_only_the_classes_that_the_model_may_see(tiny, model, tmp_path):
    model.serve(tiny, data_classes=["scans"])
    model.says({"price": {"quote": "777", "value": "777"}})
    gateway = Gateway(connection_of(tiny))
    row = ModelInput({"name": "Customer 777", "note": "Paid."}, "internal", {"name": "personal"})
    assert gateway.fill(row, SLOTS).values == {}
    gateway.fill(ModelInput({"request": "ID,11010519491231002X, card 6222 0200 0000 0000, a@b.example, 202609"}), SLOTS)
    assert ("Paid." in model.seen, "202609" in model.seen) == (True, True)
    assert not any(secret in model.seen for secret in ("Customer", "110105", "6222", "a@b"))

    (image := tmp_path / "receipt.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    for source in (ModelInput({"text": "777"}, "personal"), ModelInput({}, "personal", images=[image])):
        with pytest.raises(Refused, match="class"):
            gateway.fill(source, SLOTS)
    seen = gateway.fill(ModelInput({}, "scans", images=[image]), SLOTS)
    assert (seen.values["price"].value, seen.unverified) == ("777", ("price",))
    assert "data:image/png;base64,iVBORw0KGgo=" in model.seen
