"""The pages that start a filing, as far as they need no scheduler. tests/orchestration/live/ has the rest."""

import pytest

from tests.support.family import BRANCHES


@pytest.fixture
def usual(tiny):
    tiny.edit("bythebook.yaml", "legal_entity", "legal_entity\n    data: data/{period}")
    (folder := tiny.root / "data/1998-12").mkdir()
    (tiny.root / "data/loans.csv").rename(folder / "loans.csv")
    return tiny


def ask(visitor, text):
    visitor.page.fill("#ask [name=text]", text)
    visitor.press("#ask button")
    return visitor.text()


def test_a_period_is_chosen_or_typed_and_the_page_says_how_its_data_stands(workbench, usual):
    def choose(period):
        maker.page.fill("#choosing [name=period]", period)
        return maker.press("#choosing button")

    maker = workbench.open(usual, "maker", "/start")
    assert maker.text("#start button") == f"Start {maker.text('.periods a')}"
    assert "loans" in maker.text("#usual .lacking")

    assert choose("1998年") == ""
    assert maker.text("#usual") == "The usual delivery has come, in data/1998-12"
    maker.page.uncheck("[name=forms]")
    assert maker.press("#start button") == "Tick at least one form."

    assert "does not end until 2099-10-31" in choose("2099-10")
    assert "is not a period" in choose("1998年13月")
    assert maker.page.input_value("#choosing [name=period]") == "1998年13月"
    assert not maker.page.query_selector("#start")


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"period": "2099/10"}, "does not end until 2099-10-31"),
        ({"period": "1998", "due": "1998-01-01"}, "Nothing of 1998 is due by"),
        ({"period": "1998", "forms": "L9"}, "There is no form"),
    ],
)
def test_what_the_dag_would_refuse_is_refused_at_once(workbench, usual, fields, says):
    client = workbench.client(usual, "maker")
    token = client.get("/key").text.partition('name="token" value="')[2].partition('"')[0]
    assert says in client.post("/runs", data={"token": token, "entity": "berka", **fields}).text


def test_a_head_office_starts_its_branches_too_unless_that_is_unticked(workbench, tiny):
    tiny.edit("bythebook.yaml", "\n\nnames:", BRANCHES)
    maker = workbench.open(tiny, "maker", "/start?period=1998")
    maker.page.set_input_files("#start [name=files]", tiny.root / "data/loans.csv")
    assert "no DAG branch_filing" in maker.press("#start button")
    maker.page.uncheck("[name=with_branches]")
    assert "no DAG periodic_filing" in maker.press("#start button")
    assert not maker.go("/start?entity=north").page.query_selector("[name=with_branches]")


def test_a_plan_and_its_results_are_in_words(workbench, ran):
    maker = workbench.open(ran, "maker")
    assert "There is no form L9" in ask(maker, "报一下<b>L9</b>")
    plan = ask(maker, "run L1 for 1998")
    assert ("File L1 for 1998" in plan, "@" in plan) == (True, False)

    ask(maker, "什么是还款状态")
    assert not maker.page.query_selector("#hits")
    maker.press("#confirm button")
    assert maker.text("#hits a[href*='/rulebook/definitions/']") == "Repayment status"

    ask(maker, "trace L1[2.4.B] for 1998")
    maker.press("#confirm button")
    assert "600" in maker.text(".found")
    assert "/runs/r-0001/forms/L1#" in maker.page.get_attribute(".found a", "href")

    ask(maker, "trace L1[2.4.B] for 1997")
    maker.press("#confirm button")
    assert maker.text("#problem") == "No whole run has computed L1 for 1997."
