"""The texts here are made up."""

import shutil
import textwrap
from datetime import date

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, strategies as st

from bythebook.assist.search.provisions import regulation_from
from bythebook.rulebook.regulations import Provision
from bythebook.rulebook.revisions import revisions

ARTICLES = [
    "本办法适用于在境内设立并且发放贷款的各类银行，以及经主管部门批准设立的其他经营贷款业务的机构和它们的分支机构，长期有效。",
    "已发放贷款按合同金额统计，归入发放当年；合同金额超过1.5万元的，应当逐笔登记并且妥善保存相关的凭证和记录。",
    "还款状态分为四类：\n（一）已结清；\n（二）有欠款。",
    "本办法自1993年1月1日起施行。",
]
NUMBERS = "一二三四五六"


def lines_of(articles):
    numbered = (f"第{number}条 {text}" for number, text in zip(NUMBERS, articles, strict=False))
    return ["贷款统计办法", "第一章 总则", *(line for text in numbered for line in text.split("\n"))]


def markdown(path, articles=ARTICLES):
    title, chapter, *rest = lines_of(articles)
    path.write_text("\n\n".join([f"# {title}", f"## {chapter}", *(f"**{x[:3]}**{x[3:]}" for x in rest)]), "utf-8")
    return path


def as_docx(path):
    """Word numbers the articles itself."""
    document = docx.Document()
    numbering = document.part.numbering_part.element
    level = '<w:start w:val="1"/><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="第%1条"/>'
    numbering.insert(
        0,
        parse_xml(
            f'<w:abstractNum {nsdecls("w")} w:abstractNumId="77"><w:lvl w:ilvl="0">{level}</w:lvl></w:abstractNum>'
        ),
    )
    articles = numbering.add_num(77).numId
    for line in lines_of(ARTICLES):
        paragraph = document.add_paragraph(line[4:] if line[2] == "条" else line)
        if line[2] == "条":
            paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = articles
    document.save(path)
    return path


def as_wrapped_text(path):
    """As it comes out of a PDF, and is then saved on Windows."""
    lines = [part for line in lines_of(ARTICLES) for part in textwrap.wrap(line, 24)]
    text = "\r\n".join([*lines[:4], "- 1 -", *lines[4:]]).replace("长", "⻓").replace("门", "⻔").replace("金", "⾦")
    path.write_bytes(text.encode("gb18030"))
    return path


def assert_same_provisions(path):
    clean, other = (regulation_from(one, "m", "1", None) for one in (markdown(path.with_suffix(".md")), path))
    assert [one.citation for one in other.provisions] == ["preamble", "第一章", "第一条", "第二条", "第三条", "第四条"]
    assert revisions(clean.provisions, other.provisions) == []
    assert other.start == date(1993, 1, 1)


@pytest.mark.parametrize(("write", "name"), [(as_docx, "a.docx"), (as_wrapped_text, "a.txt")])
def test_every_format_gives_the_same_provisions(tmp_path, write, name):
    assert_same_provisions(write(tmp_path / name))


@pytest.mark.skipif(not shutil.which("lowriter"), reason="no LibreOffice Writer on PATH")
def test_a_pdf_gives_the_same_provisions(libreoffice, tmp_path):
    assert_same_provisions(libreoffice.convert(as_docx(tmp_path / "a.docx"), "pdf", tmp_path))


def test_english_is_cut_too(tmp_path):
    lines = ["Lending Rules", "Part I General", "Article 1 Scope", "1. All banks.", "Article 2 applies too."]
    text = "\n\n".join([*lines, "Article 2. Loans count in full."])
    (tmp_path / "a.txt").write_text(text)
    found = regulation_from(tmp_path / "a.txt", "m", "1", date(2000, 1, 1))
    assert [one.citation for one in found.provisions] == ["preamble", "Part-I", "Article-1", "Article-2"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"%PDF-1.4 broken", "not a PDF"),
        ("a.docx", b"PK nothing", "not a Word document"),
        ("a.doc", b"x", "Save it as"),
        ("a.md", b" \n", "no text"),
        ("a.md", "第一条 甲。\n\n第二条 乙。".encode(), "--from"),
        ("a.md", "只有一段话，自2020年1月1日起施行。".encode(), "nothing could be cited"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tiny, name, content, cause):
    (tiny.root / name).write_bytes(content)
    answer = tiny("rulebook", "import", name, "--as", "m@1")
    assert (answer.code, cause in answer.err) == (3, True), answer.err
    assert not (tiny.root / "rulebook/regulations").exists()


TEXTS = st.lists(st.text("甲乙丙丁戊己庚辛", min_size=1, max_size=12), max_size=8, unique=True)


@given(TEXTS, TEXTS)
def test_each_provision_is_accounted_for_once(old, new):
    then, now = (
        [Provision(citation=f"第{n}条", text=text, line=n) for n, text in enumerate(own)] for own in (old, new)
    )
    found, same = revisions(then, now), [a.citation for a, b in zip(then, now, strict=False) if a == b]
    assert sorted([*same, *(one.old for one in found if one.old)]) == [one.citation for one in then]
    assert sorted([*same, *(one.new for one in found if one.new)]) == [one.citation for one in now]
    assert sum(one.difference == "renumbered" for one in found) == len({*old} & {*new}) - len(same)


def test_a_changed_provision_flags_the_definitions_that_rest_on_it(tiny):
    definitions = "rulebook/definitions/loans.yaml"
    tiny.edit(definitions, "- id: granted\n", "- id: granted\n  cites: {办法@1993: [第二条]}\n")
    tiny.edit(definitions, "- id: status\n", "- id: status\n  cites: {办法@1993: [第三条]}\n")
    revised = [
        ARTICLES[0],
        "新增的一条。",
        ARTICLES[1].replace("1.5", "15"),
        ARTICLES[2],
        "本办法自1999年1月1日起施行。",
    ]
    for version, articles in (("1993", ARTICLES), ("1999", revised)):
        assert tiny("rulebook", "import", markdown(tiny.root / "m.md", articles), "--as", f"办法@{version}").code == 0
    assert "differs" in tiny("rulebook", "import", "m.md", "--as", "办法@1993").err
    assert tiny("rulebook", "show", "办法@1993", "第二条", "--json").json["in_force"]["until"] == "1998-12-31"

    assert "provision-changed" not in {one["rule"] for one in tiny.run().queries}
    [query] = [one for one in tiny.run(period="1999").queries if one["rule"] == "provision-changed"]
    assert query["place"] == "granted@1 办法@1999", "status was only renumbered"
    diff = tiny("rulebook", "diff", "办法@1993", "办法@1999", "--json").json
    assert diff["definitions"] == {"granted@1": ["第二条 → 第三条 is changed"]}
    assert (diff["money"][0]["cell"], diff["money"][0]["before"]) == ("L1[1.B]", "40218.00")
    assert tiny("rulebook", "health", "--period", "1999", "--json").json["freshness"]["percent"] == "50.0"
    assert (
        tiny("rulebook", "search", "逐笔登记", "--period", "1999", "--json").json["hits"][0]["citation"]
        == "办法@1999 第三条"
    )

    tiny.edit(definitions, "[第二条]}", "[第二条], 办法@1999: [第三条]}")
    assert tiny("rulebook", "health", "--period", "1999", "--json").json["freshness"]["percent"] == "100.0"
    answer = tiny.run(period="1999")
    assert (answer.code, answer.queries) == (0, [])


def test_the_compilations_show_the_real_changes_to_s63_and_g11(bank, reference):
    for year in (2022, 2024):
        file = reference / f"reference/cn-1104/1104_{year}.md"
        assert bank("rulebook", "import", file, "--as", f"1104@{year}", "--from", f"{year}-01-01").code == 0
    diff = bank("rulebook", "diff", "1104@2022", "1104@2024", "--form", "S63", "--form", "G11", "--json").json
    found = {one["new"] or one["old"]: one for one in diff["revisions"]}
    added = {name.split()[-1] for name, one in found.items() if name.startswith("S63_I row") and one["old"] is None}
    assert added == {"4.2", "4.3", "4.4", "6.3", "6.4", "7.3", "7.4", "11", "12", "13", "14.1", "14.2", "14.3", "15"}
    assert found["S63_I row 1"]["added"] == ["境内贷款余额合计（不含转贴现）"]
    assert (found["S63_I row 14"]["old"], found["S63_I row 16"]["old"]) == ("S63_I row 1.2.4.a", "S63_I row 11")
    assert found["S63 第三部分 20"]["difference"] == "renumbered"
    assert found["G11_I row 5.3"]["added"] == ["减：不再认定为重组贷款"]
    assert {found[f"G11_I 第三部分 [{line}]"]["difference"] for line in ("5", "5.6", "F", "G", "H")} == {"changed"}
    assert not {"G11_I 第三部分 [4]", "G11_I row 2.3", "S63 第三部分 3"} & found.keys()
    assert {"s63.loans@1", "s63.other_credit@1", "loans.restructured@1"} <= diff["definitions"].keys()
    assert not {"s63.term@2", "loans.merger@2"} & diff["definitions"].keys()
    assert bank("rulebook", "health", "--period", "2026-09", "--json").json["freshness"]["percent"] == "100.0"
