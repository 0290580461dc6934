import docx
import pytest
from hypothesis import given, settings, strategies as st

from benchmarks import documents as trials
from bythebook.casework.documents.checking import check
from bythebook.casework.documents.packs import Document, read_pack
from bythebook.casework.documents.reading.passages import chunks, halved, tokens
from bythebook.casework.documents.reading.statements import StatementReader
from bythebook.core import Refused
from bythebook.rulebook import template
from tests.support.model import Reply
from tests.support.project import ProjectDriver

CATALOGUE = trials.catalogue()
EXCLUDED = "因下列情形之一导致被保险人身故的，我们不承担保险责任：\n"
CAUSES = ["战争、军事冲突或暴乱；", "核爆炸、核辐射或核污染；", "被保险人主动吸食毒品；", "被保险人酒后驾驶；"]


def checked(left, right, *rules):
    pack = [Document.of("CLAUSE/a.md", "CLAUSE", left), Document.of("NOTICE/b.md", "NOTICE", right)]
    return check(pack, CATALOGUE, [CATALOGUE.topic(rule) for rule in rules] or CATALOGUE.topics)


def listed(causes):
    return EXCLUDED + "\n".join(f"（{n}）{cause}" for n, cause in enumerate(causes, 1))


@pytest.mark.parametrize(
    ("left", "right", "kind"),
    [
        ("本合同的等待期为三十日。", "投保后有90天等待期。", "period"),
        ("犹豫期为15天。", "犹豫期为15个月。", "period"),
        ("每次事故免赔额为1万元。", "每次事故免赔额：1,000元。", "amount"),
        ("我们按基本保险金额的20%给付轻症保险金。", "我们按基本保险金额的百分之三十给付轻症保险金。", "ratio"),
        ("投保年龄为18至60周岁。", "投保年龄：18-65周岁。", "age"),
        ("本合同支付成功后当日生效。", "本合同支付成功后次日生效。", "start"),
        ("被保险人在境外就医的，我们承担给付责任。", "被保险人在境外就医的，本公司不承担给付责任。", "negation"),
        (listed(CAUSES), listed(CAUSES[:1] + CAUSES[2:]), "item"),
        ("The waiting period is 30 days.", "A waiting period of 60 days applies.", "period"),
    ],
)
def test_a_contradiction_is_found_with_both_quotes(left, right, kind):
    [found] = checked(left, right).conflicts
    quotes = {quote.file: quote.text for quote in (found.left, found.right)}
    assert (found.kind, quotes["CLAUSE/a.md"] in left, quotes["NOTICE/b.md"] in right) == (kind, True, True)


@pytest.mark.parametrize(
    ("left", "right", "verdict"),
    [
        ("本合同的等待期为三十日。", "投保后有30天等待期。", "consistent"),
        ("每次事故免赔额为1万元。", "每次事故免赔额：10,000元。", "consistent"),
        ("计划一的免赔额为100元。", "计划二的免赔额为200元。", "undetermined"),
        ("本合同的等待期为30天。", "举例：假设等待期为90天。", "undetermined"),
        ("本合同的等待期为30天。", "欢迎致电客服。", "undetermined"),
    ],
)
def test_only_comparable_statements_that_agree_are_consistent(left, right, verdict):
    assert checked(left, right).verdict == verdict


def test_a_conflict_of_another_topic_is_listed_but_not_upheld():
    said = "被保险人自本合同成立之日起{}年内自杀的，我们不承担身故保险金的保险责任。"
    found = checked("责任免除\n\n" + said.format(2), "责任免除\n\n" + said.format(3), "续保条款")
    assert (found.verdict, found.conflicts) == ("undetermined", ())
    assert checked(said.format(2), said.format(3), "责任免除").verdict == "conflict"


def test_an_anchor_is_halved_down_to_five_characters():
    anchor = "被保险人因下列情形之一导致身故或者全残的"
    assert [halved(anchor, text) for text in (anchor, anchor[:12], anchor[:6], anchor[:4])] == [
        anchor,
        anchor[:10],
        anchor[:5],
        None,
    ]


SENTENCES = st.sampled_from(
    [
        *(f"{cause}\n" for cause in (listed(CAUSES), listed([*CAUSES, "自杀；"]))),
        *("等待期为30天。", "等待期为90天。", "计划一的免赔额为100元。", "计划二的免赔额为200元。", "\n\n", "# 释义\n"),
        *("我们承担给付保险金的责任。", "我们不承担给付保险金的责任。", "| 保额 | 5万元 |\n", "It lasts 2 years. "),
    ]
)


@settings(max_examples=40)
@given(st.lists(SENTENCES, max_size=25).map("".join), st.sampled_from(sorted(trials.FORMATS)))
def test_a_document_never_contradicts_its_reformatted_copy(text, form):
    assert trials.raised_by_copy(Document.of("a.md", "NOTICE", text), trials.FORMATS[form]) == ()


@settings(max_examples=40)
@given(st.lists(SENTENCES, max_size=60).map("".join), st.integers(50, 200))
def test_chunks_hold_each_statement_once_and_keep_to_the_limit(text, limit):
    statements = StatementReader(CATALOGUE).read(Document.of("a.md", "NOTICE", text))
    passages = list(chunks(statements, limit))
    assert [one for passage in passages for one in passage.statements] == statements
    assert all(sum(tokens(one.wording.text) for one in passage.statements) <= limit for passage in passages)


def test_a_pack_is_read_as_users_save_it_or_refused_whole(tmp_path):
    for name in ("条款", "须知", "页面"):
        (tmp_path / name).mkdir()
    (tmp_path / "条款/a.md").write_text("# 条款\r\n\r\n本合同的等待期为三十日。\r\n", "gb18030")
    (tmp_path / "页面/c.txt").write_text("等待期为30天。", "utf-16")
    (tmp_path / "须知/~$b.docx").write_bytes(b"lock")
    notice = docx.Document()
    notice.add_heading("须知")
    notice.add_paragraph("等待期为60天。")
    notice.save(tmp_path / "须知/b.docx")
    found = check(read_pack(tmp_path), CATALOGUE, CATALOGUE.topics).conflicts
    places = {(quote.file, quote.line) for one in found for quote in (one.left, one.right)}
    assert places == {("条款/a.md", 3), ("须知/b.docx", 2), ("页面/c.txt", 1)}
    (tmp_path / "页面/d.md").touch()
    assert "页面/d.md has no text" in check(read_pack(tmp_path), CATALOGUE, CATALOGUE.topics).notes[0].en
    (tmp_path / "须知/scan.pdf").write_bytes(b"%PDF-1.4 cut off")
    with pytest.raises(Refused, match=r"须知/scan\.pdf cannot be read"):
        read_pack(tmp_path)


def test_a_model_adds_a_paraphrase_for_a_person_to_decide_and_cannot_invent_one(tmp_path, model):
    template.init(tmp_path / "insurer", template.Pack.INSURANCE)
    model.serve(project := ProjectDriver(tmp_path / "insurer", ""))
    said = {"left": "犹豫期过后退保只能拿回现金价值", "right": "任何时候退保都全额退款"}
    for kind, text in zip(("CLAUSE", "NOTICE"), said.values(), strict=True):
        (project.root / "own" / kind).mkdir(parents=True)
        (project.root / "own" / kind / "0.md").write_text(f"{text}。", "utf-8")

    def ask(reply):
        model.says(reply)
        return project("docs", "check", "own", "--rule", "退保条款", "--user", "maker", "--json").json

    def quoting(**quotes):
        return {side: {"quote": quote, "value": quote} for side, quote in (said | quotes).items()}

    for lie in (quoting(right="退保不退任何费用"), quoting(left=said["right"]), Reply("{"), Reply(status=429)):
        found = ask(lie)
        assert (found["verdict"], found["conflicts"], len(found["notes"])) == ("undetermined", [], 1)
    found = ask(quoting())
    [pair] = found["conflicts"]
    assert (found["verdict"], pair["found_by"], pair["is_confirmed"]) == ("undetermined", "model", False)
    assert project("docs", "approve", found["id"], "--user", "checker").code == 3
    calls = len(model.requests)
    assert (project("docs", "replay", found["id"]).code, len(model.requests)) == (0, calls)


def test_half_the_real_conflicts_are_found_with_no_false_alarm_and_none_is_called_consistent(reference):
    rows = list(trials.verdicts(reference / "reference/insurance-documents"))
    raised = {name for name, _, found in rows if found.verdict == "conflict"}
    true = {name for name, is_conflict, _ in rows if is_conflict}
    assert trials.MISLABELLED <= raised <= true
    assert 2 * len(raised) >= len(true)
    assert all(found.verdict == "undetermined" and found.uncompared for name, _, found in rows if name in true - raised)
