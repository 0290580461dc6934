"""Looking a term up, and confirming definitions."""

import pytest

from bythebook.app.filing import confirmations
from bythebook.core import Period
from tests.support.project import refused, tiny_project


def search(visitor, question):
    visitor.page.fill("[name=question]", question)
    with visitor.page.expect_navigation():
        visitor.page.press("[name=question]", "Enter")
    return visitor.page.locator(".hit")


@pytest.mark.parametrize(
    ("question", "meaning", "cell"),
    [("不良贷款", "次级、可疑、损失类为不良贷款", "G01_II"), ("普惠型小微", "不超过 1000 万元", "S71_I")],
)
def test_a_term_leads_to_its_meaning_and_its_cells(workbench, bank, question, meaning, cell):
    reader = workbench.open(bank, "examiner", "/rulebook?period=2026-09", "zh")
    hits = search(reader, question)
    assert meaning in hits.nth(0).inner_text()
    assert "sum(" not in reader.text("#hits")
    client = workbench.client(bank, "examiner")
    for link in hits.locator("a").evaluate_all("links => links.map(link => link.href)"):
        assert client.get(link).status_code == 200, link

    reader.press(".hit a[href*='/definitions/']")
    assert meaning in reader.text("#meaning")
    assert "填报说明" in reader.text("#meaning")
    assert "2024-01-01 起" in reader.text("#versions")
    assert question in reader.text(f"#cells details[open]:has-text('{cell}')")


def test_a_column_and_a_table_have_pages_too(workbench, bank):
    reader = workbench.open(bank, "examiner", "/rulebook?period=2026-09", "zh")
    search(reader, "承兑人类型").locator("a:has-text('承兑人类型')").first.click()
    assert "财务公司" in reader.text("tr:target")


@pytest.fixture
def unconfirmed(tmp_path):
    project = tiny_project(tmp_path / "tiny")
    for path in project.root.glob("rulebook/definitions/*.yaml"):
        path.write_text(path.read_text("utf-8").replace("  confirmed: shipped\n", ""), "utf-8")
    return project


def waiting(project, *more):
    return project("confirm", "--period", "1998", "--user", "checker", "--json", *more).json


def test_definitions_are_confirmed_one_by_one_or_together(workbench, unconfirmed):
    first, second, *rest = (item["name"] for item in waiting(unconfirmed)["items"])
    checker = workbench.open(unconfirmed, "checker", "/rulebook/confirm?period=1998")
    assert checker.press("#confirm button") == "Tick what you confirm."

    checker.page.locator("[name=item]").first.check()
    assert checker.press("#confirm button") == ""
    assert [item["name"] for item in waiting(unconfirmed)["items"]] == [second, *rest]

    checker.go(f"/rulebook/definitions/{first}?period=1998")
    assert "confirmed by checker" in checker.text("#meaning")
    checker.go(f"/rulebook/definitions/{second}?period=1998").press("#confirm button")
    assert [item["name"] for item in waiting(unconfirmed)["items"]] == rest


def test_a_tick_holds_only_for_the_words_that_were_shown(unconfirmed):
    year = Period.parse("1998")
    first, *_ = confirmations.waiting(unconfirmed.actor("checker"), None, year).items
    [path] = unconfirmed.root.glob("rulebook/definitions/*.yaml")
    path.write_text(path.read_text("utf-8").replace("citation: ", "citation: Also "), "utf-8")
    with refused("have been reworded"):
        confirmations.confirm_ticked(unconfirmed.actor("checker"), None, year, [first.fingerprint])


def test_the_command_line_confirms_only_what_it_is_told_to(unconfirmed):
    every = waiting(unconfirmed)
    first, *rest = every["items"]
    assert "refused" in waiting(unconfirmed, "--only", first["name"], "--digest", every["digest"])
    shown = waiting(unconfirmed, "--only", first["name"])
    assert shown["items"] == [first]
    assert waiting(unconfirmed, "--only", first["name"], "--digest", shown["digest"])["confirmed"]
    assert waiting(unconfirmed)["items"] == rest
