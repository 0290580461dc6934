import csv
import gzip
import shutil
import threading
from pathlib import Path

import pytest
import yaml

from bythebook.casework.procedures import flowcharts
from bythebook.casework.procedures.batches import Batch, BatchResult
from bythebook.casework.procedures.deciding import VerifierReading, decide
from bythebook.casework.procedures.procedure import DecideArguments, Procedure
from bythebook.casework.procedures.records import typed
from bythebook.core import Refused, digest
from bythebook.rulebook import documents, template
from bythebook.rulebook.project import Project
from tests.support import ROOT
from tests.support.model import Reply
from tests.support.project import ProjectDriver
from tests.support.tables import read_rows, write_rows

DIFFERS = "differs_from_listing"
MANIFEST = """[{name: %s.procedure, version: 1.0.0, kind: decide, subject: %s, in_force: {from: 2024-01-01},
allow: {actions: [read_record], data_classes: [internal]}}]"""


@pytest.fixture
def shop(tmp_path):
    template.init(tmp_path / "shop", template.Pack.MERCHANTS)
    return ProjectDriver(tmp_path / "shop", "")


def run(project, name, *more, file=None):
    answer = project("case", "run", name, file or f"data/{name}.csv", "--user", "maker", "--json", *more)
    assert answer.code == 0, answer.err
    return answer.json["batch"], {one["case"]: one["outcome"] or one["status"] for one in answer.json["cases"]}


def shown(project, batch, case, *more):
    return project("case", "show", batch, case, "--json", *more).json


def ruled(project, batch, **outcomes):
    write_rows(project.root / "rulings.csv", [{"case_id": case, "outcome": one} for case, one in outcomes.items()])
    answer = project("case", "rule", batch, "--file", "rulings.csv", "--comment", "Read.", "--user", "checker")
    assert answer.code == 0, answer.err


def sees(words):
    return lambda data: {"answer": {"quote": f"The goods look {words}.", "value": "used" if words == "worn" else words}}


def test_a_workflow_ends_early_and_keeps_the_four_reasons_for_a_person_apart(shop):
    batch, answers = run(shop, "not_new")
    assert answers == {
        "N1": "not_liable",
        "N2": "liable",
        "N3": "liable",
        "N4": "not_liable",
        "N5": "service_failed",
        "N6": "insufficient_evidence",
        "N7": "high_risk",
        "N8": "out_of_scope",
    }
    picks = {case: [name for [name] in shown(shop, batch, case)["picks"]] for case in ("N1", "N2", "N3", "N7")}
    assert picks == {
        "N1": ["listing"],
        "N2": ["listing", "merchant"],
        "N3": ["listing", "merchant", "inspection"],
        "N7": [],
    }
    third = shown(shop, batch, "N3")
    assert (third["facts"]["shown_used"]["value"], third["basis"]["en"]) == (True, "There is enough evidence of use")
    assert "shows prior use" in third["readings"]["inspection"]["quote"]
    assert (shown(shop, batch, "N6")["wanting"], shop("case", "audit", batch).code) == (["photo"], 0)


def test_an_open_run_picks_only_what_is_missing_within_its_plan(shop, model):
    model.serve(shop, data_classes=["photos"])
    model.script = sees("blue")
    batch, answers = run(shop, DIFFERS)
    assert list(answers.values()) == [*["liable"] * 4, "not_liable", "insufficient_evidence", "out_of_scope"]
    picks = {case: [set(pick) for pick in shown(shop, batch, case)["picks"]] for case in ("D1", "D3", "D4")}
    assert picks["D1"] == [{"merchant", "on_colour", "on_material", "on_charger"}]
    assert picks["D3"][1:] == [{"listed_material"}, {"tested_material"}]
    assert (picks["D4"][-1], len(model.requests), "image_url" in model.seen) == ({"seen_colour"}, 1, True)
    assert "收到的是" not in model.seen, "a verifier is given only what it reads"

    assert run(shop, DIFFERS, "--without", "seen_colour")[1]["D4"] == "insufficient_evidence"
    poor, answers = run(shop, DIFFERS, "--budget", "4")
    assert (answers["D1"], answers["D3"], len(shown(shop, poor, "D3")["readings"])) == (
        "liable",
        "insufficient_evidence",
        4,
    )
    assert shop("case", "run", DIFFERS, f"data/{DIFFERS}.csv", "--budget", "11", "--user", "maker").code == 3
    assert (shop("case", "replay", batch).code, shop("case", "audit", poor).code, len(model.requests)) == (0, 0, 1)


def test_independent_verifiers_run_at_once(shop):
    def verify(name):
        together.wait(10)
        return VerifierReading(value="silent")

    procedure, together = (
        documents.load(shop.root, f"rulebook/procedures/{DIFFERS}.yaml", Procedure),
        threading.Barrier(3),
    )
    plan = DecideArguments(verifiers=tuple(procedure.verifiers), budget=9)
    assert decide(procedure, plan, "1", typed(procedure, {"price": "1"}), verify).status == "out_of_scope"


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        (sees("worn"), "liable"),
        (sees("not worn"), "insufficient_evidence"),
        (lambda _: {"answer": {"quote": "It is pristine.", "value": "used"}}, "insufficient_evidence"),
        (lambda _: Reply(status=429), "service_failed"),
    ],
)
def test_a_model_only_describes_and_what_it_cannot_give_is_never_guessed(shop, model, reply, answer):
    model.serve(shop, data_classes=["photos"])
    model.script = reply
    assert run(shop, "not_new")[1]["N5"] == answer


def test_a_pdf_is_read_and_damaged_material_is_too_little_evidence(shop, browser, page):
    pdf = browser.new_page()
    pdf.set_content("<p>The battery log shows prior use.</p>")
    pdf.pdf(path=shop.root / "data/files/report.pdf")
    (shop.root / "data/files/cut.pdf").write_bytes((shop.root / "data/files/report.pdf").read_bytes()[:200])
    (shop.root / "outside.md").write_text("It shows prior use.")
    third = read_rows(shop.root / "data/not_new.csv")[2]
    changes = {
        "<b>pdf</b>": {"reports": "files\\report.pdf"},
        "cut": {"reports": "files/cut.pdf"},
        "outside": {"reports": "../outside.md"},
        "price": {"price": "about 20"},
        "blank": {"complained_on": ""},
    }
    write_rows(shop.root / "data/not_new.csv", [third | {"case_id": key} | own for key, own in changes.items()])
    assert list(run(shop, "not_new", "--page", "page.html")[1].values()) == ["liable", *["insufficient_evidence"] * 4]
    page.goto((shop.root / "page.html").as_uri())
    assert "<b>pdf</b>" in page.inner_text("main")
    assert "damaged  price is not a number" in shop("case", "show", "b-0001", "price").out
    assert shop("case", "audit", "b-0001").code == 0

    write_rows(shop.root / "data/not_new.csv", [third, third | {"case_id": "合计"}])
    assert "row 3 is a total" in shop("case", "run", "not_new", "data/not_new.csv", "--user", "maker").err
    (shop.root / "data/not_new.csv").write_text(
        ";".join(third) + "\n" + ";".join((third | {"price": "2.399"}).values())
    )
    assert "“2.399” is ambiguous" in shop("case", "run", "not_new", "data/not_new.csv", "--user", "maker").err

    write_rows(shop.root / "data/not_new.csv", [third, third])
    assert "the same case_id" in shop("case", "run", "not_new", "data/not_new.csv", "--user", "maker").err


def test_traces_are_masked_and_a_role_sees_its_own_classes(shop):
    roles = {"a": {"people": ["maker"]}, "b": {"people": ["checker"], "data_classes": ["personal"]}}
    shop.edit("bythebook.yaml", "entities:", f"access: {{roles: {roles}}}\nentities:")
    batch, _ = run(shop, "not_new", "--page", "page.html")
    stored = Batch.find(project := Project.find(shop.root), batch)
    traces = gzip.decompress(project.store.files.path(stored.decided.traces).read_bytes()).decode()
    texts = (
        traces,
        (shop.root / "page.html").read_text("utf-8"),
        *(str(shown(shop, batch, "N2", "--user", u)) for u in ("maker", "checker")),
    )
    assert ["展示机" in text for text in texts] == [False, False, False, True]
    assert all("全新 平板电脑" in text for text in texts)


def test_rulings_give_adoption_bad_cases_and_signed_decisions(shop, model):
    model.serve(shop, data_classes=["photos"])
    model.says(Reply(status=500))
    (first, _), (second, _) = run(shop, "not_new"), run(shop, DIFFERS, "--without", "packed_charger")
    assert "is the maker" in shop("case", "rule", first, "N1", "liable", "--comment", "x", "--user", "maker").err
    assert "must be one of" in shop("case", "rule", first, "N1", "guilty", "--comment", "x", "--user", "checker").err
    ruled(shop, first, N1="商家无责", N2="liable", N4="liable", N5="liable", N6="liable", N7="liable")
    ruled(shop, second, D1="liable", D2="liable", D7="not_liable")
    assert shop("case", "list", "--json").json["adoption"] == {
        "workflow": {"cases": 8, "decided": 4, "reviewed": 3, "adopted": 2},
        "open": {"cases": 7, "decided": 3, "reviewed": 1, "adopted": 1},
    }
    patterns = shop("case", "badcases", "--json").json["patterns"]
    assert {one["cases"][0]["place"]: (one["kind"], one["step"]) for one in patterns} == {
        "N4": ("rule_boundary", "proof"),
        "N5": ("node_failure", "photo"),
        "N6": ("input", "photo"),
        "D2": ("routing", "packed_charger"),
        "D7": ("missing_rule", "as_listed"),
    }

    assert "N8" in shop("case", "approve", first, "--user", "checker").err
    assert shop("case", "export", first).code == 3
    ruled(shop, first, N8="not_liable")
    assert shop("case", "approve", first, "--user", "checker").code == 0
    rows = {row["case_id"]: row for row in csv.DictReader(shop("case", "export", first).out.splitlines())}
    assert [(rows[c]["outcome"], rows[c]["decided_by"]) for c in ("N3", "N4")] == [
        ("liable", "not_new.procedure@1.0.0"),
        ("liable", "checker"),
    ]
    assert "has been signed" in shop("case", "rule", first, "N1", "liable", "--comment", "x", "--user", "checker").err
    assert shop("case", "audit", first).code == 0


def test_the_audit_finds_a_forged_pick_and_a_forged_conclusion(shop):
    real = Batch.find(project := Project.find(shop.root), run(shop, DIFFERS, "--without", "seen_colour")[0])
    files = project.store.files
    text = gzip.decompress(files.path(real.decided.traces).read_bytes()).decode()
    for old, new in {'"picks":[[': '"picks":[["seen_colour",', '"outcome":"liable"': '"outcome":"not_liable"'}.items():
        journal = Batch.open(project, DIFFERS, "maker", real.request).journal
        traces = files.put_bytes(gzip.compress(text.replace(old, new, 1).encode()))
        own = digest({"docket": journal.opening.request, "traces": traces})
        record = files.put_record(BatchResult(traces=traces, digest=own, statuses=real.decided.statuses))
        forged = {"record": record, "outputs": {"review": record}}
        journal.append("bythebook", real.steps["review"].model_copy(update=forged))
        problems = shop("case", "audit", journal.run, "--json").json["problems"]
        assert ([name for name in problems if problems[name]], shop("case", "replay", journal.run).code) == (
            ["picks"],
            3,
        )


def test_a_candidate_is_replayed_shadowed_and_promoted_by_a_second_person(shop):
    def promote(to, *more):
        return shop("skills", "promote", "--to", to, "--reason", "Better.", "--user", "maker", *more)

    batch, _ = run(shop, "not_new")
    ruled(shop, batch, N2="liable", N3="liable", N7="liable")
    shop.edit("rulebook/procedures/not_new.yaml", "price >= 10000", "price >= 20000")
    shop.edit(
        "rulebook/procedures/not_new.yaml", "inspection == 'used'\", weight: 2", "inspection == 'used'\", weight: 1"
    )
    shop.edit("rulebook/procedures/not_new.yaml", "already activated, ", "")
    assert "edited since it was frozen" in shop("case", "run", "not_new", "data/not_new.csv", "--user", "maker").err
    shop.edit(
        "rulebook/skills/procedures.yaml", "not_new.procedure\n  version: 1.0.0", "not_new.procedure\n  version: 1.1.0"
    )
    shop.freeze()
    replayed = shop("case", "replay", batch, "--candidate", (ref := "not_new.procedure@1.1.0"), "--json")
    assert (replayed.code, {one["case"]: one["turn"] for one in replayed.json["cases"]}) == (
        3,
        {"N3": "right_to_wrong", "N7": "wrong_to_right"},
    )
    assert shop("case", "replay", batch).code == 0, "a batch keeps its own version"

    shop.edit("bythebook.yaml", "entities:", "promotion: {required: true, audits: 1, periods: 1}\nentities:")
    assert "not reached production" in shop("case", "run", "not_new", "data/not_new.csv", "--user", "maker").err
    assert "not_new N3" in promote("staging", ref).err
    shop.change("skills", "promote", ref, "--to", "staging", "--accept", "not_new")
    assert "case shadow" in promote("production").err
    shadow = shop("case", "shadow", batch, ref, "--user", "maker", "--json").json
    assert (shadow["wrong_to_right"], shop("case", "approve", shadow["batch"], "--user", "checker").code) == (1, 3)
    shop.change("skills", "promote", "--to", "production")
    later, answers = run(shop, "not_new")
    assert (answers["N7"], shop("case", "audit", later).code) == ("liable", 0)


@pytest.mark.parametrize(
    ("name", "old", "new", "why"),
    [
        (
            "procedures/not_new",
            "complained_on - delivered_on > 30",
            "complained_on - delivered_on > 31",
            "thirty-first day",
        ),
        ("procedures/not_new", "merchant == 'admits'", "merchant == 'admit'", "is never"),
        ("procedures/not_new", "needs: 2", "needs: 5", "weighs less"),
        ("skills/procedures", ", ask_model]", "]", "ask_model"),
        ("skills/procedures", ", photos]", "]", "photos"),
    ],
)
def test_a_faulty_procedure_is_not_frozen(shop, name, old, new, why):
    shop.edit(f"rulebook/{name}.yaml", old, new)
    assert why in shop("skills", "freeze", "--replace").err


def test_a_flowchart_becomes_a_draft_that_runs_once_its_questions_are_answered(shop):
    questions = shop("case", "import", "late", "data/late_dispatch.mmd", "--json").json["questions"]
    assert all(any(words in one["zh"] for one in questions) for words in ("承诺发货时间之前", "天气", "调取物流"))
    (shop.root / "rulebook/skills/late.yaml").write_text(MANIFEST % ("late", "late"))
    assert "it is a draft" in shop("skills", "freeze").err

    draft = yaml.safe_load((path := shop.root / "rulebook/procedures/late.yaml").read_text("utf-8"))
    del draft["questions"]
    draft["inputs"] = {"early": {"type": "truth"}, "why": {"type": "code", "codes": ["storm", "stock"]}}
    for fact, test in zip(draft["facts"].values(), ("early", "why == 'storm'", "why == 'stock'"), strict=True):
        fact["evidence"] = [test]
    draft["cases"] = [{"name": "Late", "given": {"early": "否"}, "expect": "商家有责"}]
    path.write_text(yaml.safe_dump(draft), "utf-8")
    shop.freeze()
    (shop.root / "late.csv").write_text("case_id,early,why\n1,yes,storm\n2,yes,stock\n3,no,\n4,yes,\n")
    assert list(run(shop, "late", file="late.csv")[1].values()) == [
        "商家无责",
        "商家有责",
        "商家有责",
        "insufficient_evidence",
    ]


def test_a_drawing_reads_back_with_the_same_ends(shop, page):
    shop.edit(
        "rulebook/procedures/not_new.yaml", "en: The merchant is liable", """en: 'Liable: "all" <b>[of]</b>; it #1'"""
    )
    shop.freeze("--replace")
    drawn = shop("case", "draw", "not_new", "--language", "en", "--page", "page.html").out
    ends = [branch["outcome"] for branch in flowcharts.drafted(drawn, "again")["branches"]]
    assert (len(ends), ends[0], ends[3]) == (8, "out_of_scope", 'Liable: "all" <b>[of]</b>; it #1')
    page.goto((shop.root / "page.html").as_uri())
    assert (page.locator(".flow li").count(), ends[3] in page.inner_text(".flow")) == (8, True)


@pytest.mark.parametrize(
    ("chart", "why"),
    [
        ("S-->A\nA-->|y|B\nA-->|n|C\nC-->A", "loops"),
        ("A-->B\nA-->C", "label"),
        ("A-->|y|B\nA ?? C", "line 3"),
        ("A-->B", "part"),
    ],
)
def test_a_chart_that_is_no_decision_tree_is_refused(chart, why):
    with pytest.raises(Refused, match=why):
        flowcharts.drafted(f"graph LR\n{chart}", "x")


@pytest.mark.parametrize(("version", "column"), [("v1", "enforcement_action"), ("v2", "final_decision")])
def test_a_published_procedure_gets_all_its_200_labels(shop, reference, version, column):
    shutil.copy(Path(__file__).parent / f"referral_{version}.yaml", shop.root / "rulebook/procedures/referral.yaml")
    (shop.root / "rulebook/skills/referral.yaml").write_text(MANIFEST % ("referral", "referral"))
    shop.freeze()
    file = reference / f"reference/sop/referral_abuse_detection_{version}/test_set_with_outputs.csv"
    batch, answers = run(shop, "referral", file=file)
    assert (len(answers), answers) == (200, {row["account_id"]: row[column] for row in read_rows(file)})
    assert (
        shop("case", "rule", batch, "--file", file, "--column", column, "--comment", "Labels.", "--user", "c").code == 0
    )
    rate = shop("case", "list", "--json").json["adoption"]["workflow"]
    assert rate["adopted"] == rate["reviewed"] == rate["decided"] > 150


def test_a_filings_findings_are_triaged_once(tiny):
    shutil.copytree(ROOT / "rulebook/procedures", tiny.root / "rulebook/procedures")
    (tiny.root / "rulebook/skills/triage.yaml").write_text(MANIFEST % ("triage", "triage"))
    tiny.freeze()
    tiny.edit("data/loans.csv", "1000.50;C", "1000.50;X")
    stopped = tiny.run().json
    triaged = tiny("case", "triage", stopped["run"], "--json").json
    assert [(one["case"], one["outcome"]) for one in triaged["cases"]] == [(stopped["findings"][0]["id"], "correct")]
    assert tiny("case", "triage", stopped["run"], "--json").json == triaged
    tiny.edit("data/loans.csv", "1000.50;X", "1000.50;Y")
    assert tiny.run().json["run"] == "r-0002"
