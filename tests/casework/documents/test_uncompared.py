"""`consistent` is said only when every relevant statement was compared."""

import base64

import docx
import pytest
from hypothesis import given, settings, strategies as st

from benchmarks import documents as trials
from bythebook.casework.documents import checking
from bythebook.casework.documents.packs import Document, read_pack

CATALOGUE = trials.catalogue()
AGREED = "等待期为30天。赔付比例为80%。每人限购1份。\n\n"
HOSPITAL = "医院是指境内二级及以上的公立医院，{}包括体检中心、疗养院和私人诊所。"
PIXEL = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
    "0000000a49444154789c636000000002000148afa4710000000049454e44ae426082"
)


def checked(*texts, rules=(), **options):
    pack = [Document.of(f"{n}.md", f"type{n}", text) for n, text in enumerate(texts)]
    return checking.check(pack, CATALOGUE, [CATALOGUE.topic(rule) for rule in rules] or CATALOGUE.topics, **options)


def left_of(found):
    return "".join(one.quote.text for one in found.uncompared)


@pytest.mark.parametrize(
    ("rule", "one", "other"),
    [
        ("payout", "护理保险金给付日：每月25日。", "每月5日给付护理保险金。"),
        ("eligibility", "被保险人须在20（含）至60（含）周岁。", "被保险人须在20（含）至50（含）周岁，且常住境内。"),
        ("timing", "意外伤害也有30天等待期。", "意外伤害免除30天等待期。"),
        ("timing", "犹豫期为15天，自签收保单起算。", "犹豫期为15天，自付款起算。"),
        ("timing", "宽限期至少60天。", "宽限期为60天。"),
        ("timing", "买了马上就能赔。", "头一个月看病得自己掏钱。"),
        ("payout", "身故保险金一次性给付。", "身故保险金分期给付。"),
        ("claims", "被保险人出险后可以到本公司指定的医院接受治疗。", "被保险人出险后必须到本公司指定的医院接受治疗。"),
        ("claims", "申请理赔时请向本公司提交发票和费用清单。", "申请理赔时请向本公司提交发票或费用清单。"),
        ("payout", "| 门诊报销 | √ |", "| 门诊报销 | × |"),
        ("payout", "赔付金额=费用+免赔部分。", "赔付金额=费用-免赔部分。"),
        ("eligibility", "投保年龄为18至60周岁。", "投保年龄为60周岁。"),
        ("timing", "The grace period is 60 days for monthly payers.", "The grace period is 60 days for nobody."),
    ],
)
def test_statements_that_code_cannot_compare_are_left_though_others_agree(rule, one, other):
    found = checked(AGREED + one, AGREED + other, rules=[rule])
    assert (found.verdict, found.topics[0].verdict) == ("undetermined", "undetermined")
    assert {each.quote.text for each in found.uncompared} == {one, other}
    assert checked(AGREED + one, AGREED + one, rules=[rule]).verdict == "consistent"


@pytest.mark.parametrize(
    ("form", "one", "other"),
    [
        ("以下运动可以理赔：\n（一）{}；\n\n以下运动须另行加费：\n（一）{}。", "休闲潜水", "高山滑雪"),
        ("# 北京\n\n免赔额为{}。\n\n# 上海\n\n免赔额为{}。", "100元", "200元"),
        ("北京的客户请看这里。免赔额为{}。上海的客户请看这里。免赔额为{}。", "100元", "200元"),
        ("可以续保吗？{}。可以退保吗？{}。", "当然", "抱歉"),
        ("# 承保的运动\n\n{}。\n\n# 除外的运动\n\n{}。", "在开放水域进行的休闲潜水", "在雪道之外进行的高山滑雪"),
    ],
)
def test_the_same_words_in_another_place_are_not_agreement(form, one, other):
    text = AGREED + form.format(one, other)
    found = checked(text, AGREED + form.format(other, one))
    assert (found.verdict != "consistent", one in left_of(found), other in left_of(found)) == (True, True, True)
    assert checked(text, text).verdict == "consistent"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("# 全国均可投保", "# 仅限浙江投保"),
        ("# 远山甲款医疗险条款", "# 远山乙款医疗险须知"),
        ("# 最高赔300万", "# 须知"),
    ],
)
def test_a_heading_that_makes_a_claim_is_a_statement(one, other):
    found = checked(f"{one}\n\n{AGREED}", f"{other}\n\n{AGREED}")
    assert (found.verdict, one[2:] in left_of(found)) == ("undetermined", True)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("本合同的等待期为三十日，犹豫期为十五日。", "15天犹豫期。投保后有30天等待期。"),
        ("# 远山医疗保险条款\n\n## 第二条 时间\n\n保险期间为一年。", "# 远山医疗保险投保须知\n\n1. 保障期限：12个月。"),
        ("保险条款\n\n投保年龄为十八周岁至六十周岁。", "投保须知\n\n投保年龄：18-60周岁。"),
        ("保险条款\n一、等待期为30天。\n二、限购1份。", "投保须知\n1. 限购一份。\n2. 等待期：30天。"),
        ("计划一的免赔额为一万元。计划二的免赔额为五千元。", "计划二的免赔额为5,000元。\n计划一的免赔额为1万元。"),
        ("本合同不保证续保。我们退还您的保险费。", "本公司返还投保人的保费。本产品不保证续保。"),
        (
            "下列情形我们不承担责任：\n（一）战争或者暴乱；\n（二）酒后驾驶。",
            "下列情形本公司不承担责任：\n1. 酒后驾驶；\n2. 战争或暴乱。",
        ),
        ("The waiting period is 30 days.", "A waiting period of thirty days applies."),
        ("请妥善保管好您的各种凭证。", "请妥善保管好您的各种凭证。"),
    ],
)
def test_documents_that_agree_statement_for_statement_are_consistent(one, other):
    found = checked(one, other)
    assert (found.verdict, found.uncompared) == ("consistent", ())


def test_what_one_document_alone_says_is_left_only_for_its_own_topic():
    texts = AGREED + "客服电话是95500。", AGREED
    assert checked(*texts, rules=["timing"]).verdict == "consistent"
    [left] = checked(*texts).uncompared
    assert (left.quote.text, left.quote.line, left.topics) == ("客服电话是95500。", 3, ("sales",))


def test_a_topic_that_was_asked_for_and_never_compared_is_not_covered_by_another():
    assert checked(AGREED, AGREED, rules=["timing", "renewal"]).verdict == "undetermined"


def test_two_pairs_of_documents_that_never_met_are_not_consistent():
    one, other = "期满后无需审核即可续保。", "续保须经本公司同意。"
    found = checked(one, one, other, other, rules=["renewal"])
    assert (found.verdict, len(found.uncompared)) == ("undetermined", 4)


@pytest.mark.parametrize("distance", [0, 80])
@pytest.mark.parametrize("stop_at_first", [False, True])
def test_a_conflict_under_another_topic_is_shown_however_far_away(distance, stop_at_first):
    start = AGREED + "客服热线全年为您服务。\n\n" * distance
    texts = (start + HOSPITAL.format(word) for word in ("不", ""))
    found = checked(*texts, rules=["timing"], stop_at_first=stop_at_first)
    [pair] = found.elsewhere
    assert (found.verdict, found.conflicts, pair.kind, pair.is_confirmed) == ("undetermined", (), "negation", True)


def test_a_pair_that_leaves_doubt_is_never_cut_from_the_list(monkeypatch):
    monkeypatch.setattr(checking, "MAX_DISMISSED", 0)
    found = checked("计划一的免赔额为100元。", "免赔额为200元。")
    assert [one.leaves_doubt for one in found.dismissed] == [True]


@pytest.mark.parametrize("text", ["", "![](page.png)", AGREED + "![费率表](rates.png)"])
def test_a_file_that_was_not_read_in_full_is_left(text):
    found = checked(AGREED, AGREED, text, rules=["timing"])
    assert (found.verdict, [one.quote.file for one in found.uncompared]) == ("undetermined", ["2.md"])


def test_a_picture_in_a_word_file_is_noticed(tmp_path):
    (tmp_path / "pixel.png").write_bytes(PIXEL)
    (pack := tmp_path / "pack").mkdir()
    notice = docx.Document()
    notice.add_paragraph(AGREED)
    notice.save(pack / "a.docx")
    notice.add_picture(str(tmp_path / "pixel.png"))
    notice.save(pack / "b.docx")
    assert [one.has_pictures for one in read_pack(pack)] == [False, True]


def test_a_scanned_page_of_a_pdf_is_noticed(tmp_path, page):
    said = "<p>The waiting period is 30 days.</p>"
    picture = f'<img width=200 src="data:image/png;base64,{base64.b64encode(PIXEL).decode()}">'
    for name, more in {"a": "", "b": picture, "c": '<hr style="break-before: page">'}.items():
        page.set_content(said + more)
        page.pdf(path=tmp_path / f"{name}.pdf")
    assert [one.has_pictures for one in read_pack(tmp_path)] == [False, True, True]


SENTENCES = [
    *(
        "等待期为30天。",
        "每次事故免赔额为500元。",
        "本合同不保证续保。",
        "每月25日给付护理保险金。",
        "常住境内者方可参加。",
    ),
    *("被保险人须在20（含）至60（含）周岁。", HOSPITAL.format("不"), "出险后请立即拨打客服电话。"),
]


@settings(max_examples=150, derandomize=True)
@given(st.lists(st.sampled_from(SENTENCES), min_size=1, unique=True), st.data())
def test_no_changed_character_passes_unread(sentences, data):
    """Each sentence is said once, so any change to a copy is a conflict or is left."""
    text = "\n\n".join(sentences)
    places = [at for at, char in enumerate(text) if char.isalnum() and char not in "为是的"]
    at, new = data.draw(st.sampled_from(places)), data.draw(st.sampled_from("7未仅或丙"))
    found = checked(text, text[:at] + new + text[at + 1 :])
    quotes = [*(one.quote for one in found.uncompared), *(q for one in found.conflicts for q in (one.left, one.right))]
    assert found.verdict != "consistent"
    assert any(quote.file == "1.md" and new in quote.text for quote in quotes)
    assert checked(text, "\n\n".join(reversed(sentences))).verdict == "consistent"


@pytest.mark.parametrize(
    ("name", "rule"), [("age-bracket", "eligibility"), ("other-topic-hidden", "cover"), ("pay-day", "payout")]
)
def test_no_shared_pack_that_has_a_conflict_is_consistent(reference, name, rule):
    found = checking.check(read_pack(reference / f"inputs/docs-{name}/pack"), CATALOGUE, [CATALOGUE.topic(rule)])
    assert (found.verdict, len(found.uncompared)) == ("undetermined", 2)
