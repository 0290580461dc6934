import json
import shutil

import pytest

from bythebook.orchestration.asking import Ask, Choice
from bythebook.rulebook import template
from tests.support import ROOT
from tests.support.live_airflow import until
from tests.support.project import ProjectDriver

WAITING = "该产品的保障相关时间在各材料中的定义没有冲突"


@pytest.fixture
def insurer(tmp_path):
    template.init(tmp_path / "insurer", template.Pack.INSURANCE)
    return ProjectDriver(tmp_path / "insurer", "")


def write_pack(folder, days):
    for kind, count in zip(("CLAUSE", "INSURE_NOTICE"), ("三十日", days), strict=True):
        (folder / kind).mkdir(parents=True)
        (folder / kind / "0.md").write_text(f"# 说明\n\n本产品<b>的等待期为{count}。\n", "utf-8")


def test_a_pack_is_checked_with_no_project_and_in_one_that_has_no_such_catalogue(tmp_path, bank, page):
    for name, days in {"same": "30天", "other": "90天"}.items():
        write_pack(tmp_path / name, days)
    for project in (ProjectDriver(tmp_path, ""), bank):
        answers = [project("docs", "check", tmp_path / name, "--rule", WAITING, "--json") for name in ("same", "other")]
        assert [(one.code, one.json["verdict"]) for one in answers] == [(0, "consistent"), (3, "conflict")]
        assert (
            project("docs", "check", tmp_path / "same", "--rule", "责任免除", "--json").json["verdict"]
            == "undetermined"
        )
        assert project("docs", "check", tmp_path / "same", "--rule", "天气").code == 3
    bank("docs", "check", tmp_path / "other", "--page", tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    left, right = (one.bounding_box() for one in page.locator(".red_line blockquote").all())
    assert (left["y"] == right["y"], page.locator(".red_line mark").all_inner_texts()) == (True, ["三十日", "90天"])


def test_a_batch_answers_each_line_and_guesses_none(insurer):
    for name, days in {"a": "30天", "b": "90天"}.items():
        write_pack(insurer.root / "materials" / name, days)
    asked = [("a", WAITING), ("b", WAITING), ("a", "该产品的责任免除在各材料中的定义没有冲突"), ("gone", WAITING)]
    lines = (
        json.dumps({"material_id": pack, "rule_id": f"r{n}", "rule": rule}) for n, (pack, rule) in enumerate(asked)
    )
    (insurer.root / "data.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
    assert insurer("docs", "batch", "data.jsonl", "--out", "result.jsonl").code == 3
    results = list(map(json.loads, (insurer.root / "result.jsonl").read_text("utf-8").splitlines()))
    assert [(one["rule_id"], one["result"]) for one in results] == [
        ("r0", True),
        ("r1", False),
        ("r2", None),
        ("r3", None),
    ]
    assert ["refused" in one for one in results] == [False, False, False, True]


def test_an_inspection_is_ruled_on_signed_replayed_and_audited(insurer):
    found = insurer("docs", "check", "pack", "--user", "maker", "--json").json
    id_, pair = found["id"], found["conflicts"][0]
    ruling = ("docs", "rule", id_, pair["id"], "no_conflict", "--comment", "Two plans.", "--user")
    assert (insurer(*ruling, "maker").code, insurer(*ruling, "checker").code) == (3, 0)
    [bad] = insurer("docs", "badcases", "--json").json["patterns"]
    assert (bad["rule"], bad["kind"]) == (pair["topic"], "rule_boundary")
    assert insurer("docs", "approve", id_, "--user", "checker", "--digest", found["digest"]).code == 3
    assert insurer("docs", "approve", id_, "--user", "checker").code == 0

    shutil.rmtree(insurer.root / "pack")
    assert (insurer("docs", "replay", id_).code, insurer("docs", "audit", id_).code) == (0, 0)
    path = insurer.root / "rulebook/catalogues/insurance.yaml"
    topics = [
        {"id": one["id"], "name": one["name"], "definition": one["name"], "anchors": ["无此词语"]}
        for one in found["topics"]
    ]
    path.write_text(json.dumps({"format": 1, "topics": topics[:11]}))
    insurer.edit("rulebook/skills/catalogues.yaml", "1.0.0", "2.0.0")
    insurer.freeze()
    turned = insurer("docs", "replay", id_, "--candidate", "insurance.catalogue@2.0.0", "--json").json
    assert [one["case"] for one in turned["cases"] if one["turn"] == "wrong_to_right"] == [pair["id"]]


def test_health_lists_where_a_manual_contradicts_the_regulation(bank):
    said = "中长期贷款是指原始期限在{}以上的贷款。"
    (bank.root / "rule.md").write_text(f"第一条 本办法适用于各银行。\n\n第二条 {said.format('一年')}\n", "utf-8")
    assert bank("rulebook", "import", "rule.md", "--as", "terms@2024", "--from", "2024-01-01").code == 0
    (manuals := bank.root / "rulebook/manuals").mkdir()
    tasks = {}
    for term in ("1年", "三年"):
        (manuals / "credit.md").write_text(f"# 信贷手册\n\n{said.format(term)}\n", "utf-8")
        tasks[term] = [t for t in bank("rulebook", "health", "--json").json["worklist"] if t["do"] == "resolve"]
    [task] = tasks["三年"]
    assert (tasks["1年"], task["subject"], "第二条" in task["why"]["zh"]) == ([], "rulebook/manuals/credit.md:3", True)


def test_the_dags_write_their_reports_and_decisions_wait_for_a_signature(insurer, shared_airflow):
    shop = ProjectDriver(insurer.root.with_name("shop"), "")
    template.init(shop.root, template.Pack.MERCHANTS)
    shutil.copytree(insurer.root / "pack", shop.root / "pack")
    shutil.copy(ROOT / "examples/insurance/dags/check_documents.py", shop.root / "dags")
    with shared_airflow(shop) as airflow:
        airflow.trigger("decide_cases", {"user": "maker"})
        until(
            lambda: airflow.log.exists() and "awaiting_input" in airflow.log.read_text("utf-8").lower(),
            "it to wait",
            90,
        )
        assert [path.name for path in (shop.root / "reports").iterdir()] == ["b-0001.html"]
        for case in ("N5", "N6", "N7", "N8"):
            shop("case", "rule", "b-0001", case, "liable", "--comment", "Read.", "--user", "checker")
        assert shop("case", "approve", "b-0001", "--user", "checker").code == 0
        airflow.answer(f"{Ask.REVIEW}: b-0001", Choice.LOOK_AGAIN, "checker")
        assert airflow.outcome(wait=240) == "success"
        assert "N8,liable,checker" in (shop.root / "reports/b-0001.csv").read_text("utf-8")

        airflow.trigger("check_documents", {})
        assert airflow.outcome(wait=240) == "failed"
        assert "<mark>" in next(shop.root.glob("reports/i-*.html")).read_text("utf-8")
