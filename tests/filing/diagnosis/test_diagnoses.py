"""Each finding's cause. tests/pack/test_trials.py measures how often the slice is the planted one."""

from playwright.sync_api import expect

from tests.support.project import LOANS


def test_one_cause_that_trips_several_checks_is_shown_once(tiny, page):
    (tiny.root / "rulebook/sources.yaml").write_text("loans: {owner: Lending}")
    (tiny.root / "data/loans.csv").write_text(LOANS.replace("950102", "920102"))
    answer = tiny.run()
    [diagnosis] = answer.json["diagnoses"]
    assert len(answer.red_lines) == 2
    assert set(diagnosis["findings"]) == {finding["id"] for finding in answer.red_lines}
    assert [row["key"] for row in diagnosis["rows"]] == ["2"]
    assert "loans.granted_on" in diagnosis["layer"]["en"]
    assert diagnosis["owners"] == {"loans": "Lending"}
    page.goto(tiny.find("r-0001").report_path.as_uri())
    expect(page.locator(".finding.red_line")).to_have_count(1)
    expect(page.locator(".cause")).to_contain_text("Lending")


def test_a_check_broken_by_an_adjustment_blames_it(ran):
    proposal = ran.change("adjust", "r-0001", "L1[2.1.B]", "--by", "10")
    [diagnosis] = ran.run().json["diagnoses"]
    assert diagnosis["layer"]["en"] == "in the adjustments"
    assert proposal in diagnosis["summary"]["en"]
