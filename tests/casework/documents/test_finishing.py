"""What a check left is shown everywhere, and reviewers finish it before anybody signs."""

import json
from contextlib import closing

import pytest

from bythebook.casework.documents import runs
from bythebook.casework.documents.results import Checked
from bythebook.core import Refused
from bythebook.rulebook import template
from bythebook.rulebook.project import Project
from tests.support.project import ProjectDriver

PAY_DAYS = ("护理保险金给付日：每月25日。", "每月5日给付护理保险金。")
HOSPITALS = [f"医院是指境内二级及以上的公立医院，{word}包括体检中心、疗养院和私人诊所。" for word in ("不", "")]
READ = ("--comment", "Read.", "--user", "checker", "--json")


@pytest.fixture
def insurer(tmp_path):
    template.init(tmp_path / "insurer", template.Pack.INSURANCE)
    return ProjectDriver(tmp_path / "insurer", "")


def check(project, texts, *options):
    for kind, text in zip(("CLAUSE", "NOTICE"), texts, strict=True):
        (folder := project.root / "materials/own" / kind).mkdir(parents=True, exist_ok=True)
        (folder / "0.md").write_text(f"赔付比例为80%。\n\n{text}", "utf-8")
    return project("docs", "check", "materials/own", "--rule", "payout", "--user", "maker", *options)


def test_what_is_left_is_in_the_text_the_page_and_a_batch(insurer, page):
    told = check(insurer, PAY_DAYS, "--page", "page.html")
    assert told.code == 3
    for words in (f"CLAUSE/0.md:3  {PAY_DAYS[0]}", "未经比较的表述：2 处", "Statements not compared: 2"):
        assert words in told.out
    page.goto((insurer.root / "page.html").as_uri())
    quotes = page.locator("#uncompared article").first.locator("blockquote").all_inner_texts()
    assert [quote.split()[0] for quote in quotes] == list(PAY_DAYS)

    (insurer.root / "data.jsonl").write_text(json.dumps({"material_id": "own", "rule_id": "r", "rule": "payout"}))
    [line] = insurer("docs", "batch", "data.jsonl", "--out", "out.jsonl", "--json").json["results"]
    assert (line["result"], [one["quote"]["text"] for one in line["uncompared"]]) == (None, list(PAY_DAYS))


def test_a_conflict_under_another_topic_is_shown_and_must_be_ruled_on(insurer, page):
    told = check(insurer, HOSPITALS, "--page", "page.html")
    assert (told.code, "CONFLICT UNDER ANOTHER TOPIC" in told.out) == (3, True)
    page.goto((insurer.root / "page.html").as_uri())
    assert page.locator("#elsewhere .red_line").is_visible()
    assert insurer("docs", "rule", "i-0001", "uncompared", "no_conflict", *READ).json["verdict"] == "undetermined"
    assert insurer("docs", "approve", "i-0001", "--user", "checker").code == 3
    [pair] = insurer("docs", "show", "i-0001", "--json").json["elsewhere"]
    assert insurer("docs", "rule", "i-0001", pair["id"], "conflict", *READ).json["verdict"] == "conflict"


def test_reviewers_finish_what_was_left_before_anybody_signs(insurer):
    first, second = (one["id"] for one in check(insurer, PAY_DAYS, "--json").json["uncompared"])

    def rule(id_, outcome):
        return insurer("docs", "rule", "i-0001", id_, outcome, *READ)

    assert (
        insurer("docs", "rule", "i-0001", "uncompared", "no_conflict", "--comment", "Mine.", "--user", "maker").code
        == 3
    )
    assert (rule("uncompared", "conflict").code, rule(f"{first},typo", "no_conflict").code) == (3, 3)
    assert rule(first, "no_conflict").json["verdict"] == "undetermined"
    assert insurer("docs", "approve", "i-0001", "--user", "checker").code == 3
    assert rule(second, "conflict").json["verdict"] == "conflict"
    assert rule("uncompared", "no_conflict").code == 3
    [bad] = insurer("docs", "badcases", "--json").json["patterns"]
    assert (bad["rule"], bad["kind"]) == ("payout", "missing_rule")
    assert rule(f"{first},{second}", "no_conflict").json["verdict"] == "consistent"
    assert insurer("docs", "approve", "i-0001", "--user", "checker", "--json").json["verdict"] == "consistent"
    assert [insurer("docs", verb, "i-0001").code for verb in ("show", "audit", "replay")] == [0, 0, 0]


def test_a_task_may_pass_only_what_is_consistent(insurer):
    for texts in (PAY_DAYS[:1] * 2, PAY_DAYS):
        check(insurer, texts)
    with closing(Project.find(insurer.root)) as project:
        runs.Inspection.find(project, "i-0001").require_consistent("report.html")
        with pytest.raises(Refused, match=r"undetermined\. Statements not compared: 2\. See report\.html"):
            runs.Inspection.find(project, "i-0002").require_consistent("report.html")


def test_a_dismissed_pair_that_is_ruled_a_conflict_ends_the_consistency(insurer):
    found = check(insurer, ["计划一的免赔额为100元。计划二的免赔额为200元。"] * 2, "--json").json
    assert found["verdict"] == "consistent"
    insurer("docs", "rule", "i-0001", found["dismissed"][0]["id"], "conflict", *READ)
    assert insurer("docs", "show", "i-0001").code == 3
    assert insurer("docs", "list", "--json").json["inspections"][0]["verdict"] == "conflict"


def test_a_model_that_finds_nothing_has_compared_nothing(insurer, model):
    model.serve(insurer)
    model.says({"left": None, "right": None})
    found = check(insurer, PAY_DAYS, "--json").json
    assert (bool(model.requests), found["verdict"], len(found["uncompared"])) == (True, "undetermined", 2)


def test_a_model_s_pair_under_another_topic_is_shown(insurer, model):
    said = {"left": "期满后无需审核即可续保", "right": "续保须经本公司同意"}
    model.serve(insurer)
    model.says({side: {"quote": quote, "value": quote} for side, quote in said.items()})
    found = check(insurer, [f"{one}。" for one in said.values()], "--json").json
    [pair] = found["elsewhere"]
    assert (found["verdict"], pair["topic"], pair["is_confirmed"]) == ("undetermined", "renewal", False)


def test_a_stored_consistent_with_no_account_of_what_was_left_is_worked_out_again(insurer, monkeypatch):
    def without_account(*given):
        found = real(*given)
        return Checked(verdict="consistent", topics=found.topics, conflicts=(), dismissed=(), notes=())

    with monkeypatch.context() as patch:
        real = runs.checked
        patch.setattr(runs, "checked", without_account)
        check(insurer, PAY_DAYS)
    shown = insurer("docs", "show", "i-0001", "--json").json
    assert (shown["verdict"], len(shown["uncompared"]), len(shown["notes"])) == ("undetermined", 2, 1)
    assert insurer("docs", "approve", "i-0001", "--user", "checker").code == 3
    assert [insurer("docs", verb, "i-0001").code for verb in ("audit", "replay")] == [0, 0]


def test_a_catalogue_that_would_overlook_a_ruled_conflict_turns_the_verdict_wrong(insurer):
    left = check(insurer, ("护理保险金每月发一回。", "钱在年底统一到账。"), "--json").json["uncompared"]
    insurer("docs", "rule", "i-0001", left[0]["id"], "conflict", *READ)
    insurer.edit("rulebook/catalogues/insurance.yaml", "anchors: [续保,", "anchors: [每月, 年底, 续保,")
    insurer.edit("rulebook/skills/catalogues.yaml", "1.0.0", "2.0.0")
    insurer.freeze()
    told = insurer("docs", "replay", "i-0001", "--candidate", "insurance.catalogue@2.0.0", "--json")
    assert (told.code, [(one["case"], one["turn"]) for one in told.json["cases"]]) == (
        3,
        [("verdict", "right_to_wrong")],
    )
