"""Each stated limit, tried in a process that the kernel holds to a little memory and processor time."""

import os
import zipfile
import zlib
from io import BytesIO
from itertools import repeat

import openpyxl
import pytest

from tests.faults.aftermath import assert_refused
from tests.faults.harness import RUN, started
from tests.support.project import LOANS

MEMORY, SECONDS = 512 << 20, 20
MIB, GIB = 1 << 20, 1 << 30
SHEET = "xl/worksheets/sheet1.xml"
WHY = ("--reason", "Because.", "--user", "maker")
CHECK = ("check", "form.xlsx", "--rules", "rules.txt")


def capped(project, *arguments, work=None):
    with started(project, *arguments, work=work, halts=False) as command:
        return command.cap(MEMORY, SECONDS).fill_disk(64 * MIB).finish()


def sparse(path, size):
    """It takes no room on the disk."""
    path.touch()
    os.truncate(path, size)


def workbook(path, rows="", after="", *, padding=b"", claimed=0, sheets=1):
    """The loans, with more XML inside and after their sheet's rows. `claimed` is the size that the padding states."""
    book, plain = openpyxl.Workbook(), BytesIO()
    for line in LOANS.splitlines():
        book.active.append(line.split(";"))
    for number in range(1, sheets):
        book.create_sheet(f"s{number}")
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"</sheetData>", f"{rows}</sheetData>{after}".encode()))
        target.writestr("padding", padding)
        target.getinfo("padding").file_size = claimed or len(padding)


def one_cell(column, row):
    return f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>'


def pdf(path, content, pages=1):
    stream = zlib.compress(content, 1)
    kids = " ".join(f"{number + 4} 0 R" for number in range(pages))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {pages} /Kids [{kids}] >>".encode(),
        b"<< /Filter /FlateDecode /Length %d >>\nstream\n%b\nendstream" % (len(stream), stream),
        *[b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 9 9] /Contents 3 0 R >>"] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    path.write_bytes(b"%PDF-1.4\n" + body + b"trailer\n<< /Root 1 0 R >>\n%%EOF\n")


@pytest.fixture
def project(ready):
    project = ready("approve")
    (project.root / "rules.txt").write_text("[1.A]=[2.A]\n")
    (project.root / "form.csv").write_text("form,row,column,value\nL1,1,A,1\nL1,2,A,1\n")
    return project


@pytest.mark.parametrize(
    ("name", "limit", "arguments"),
    [
        ("data/loans.csv", "64 GiB", RUN),
        ("lineage.json", "512 MiB", ("lineage", "import", "lineage.json", "--user", "maker")),
        ("manual.csv", "256 MiB", ("compare", "r-0001", "manual.csv")),
        ("scan.pdf", "256 MiB", ("adjust", "r-0001", "L1[2.1.B]", "--by", "1", "--evidence", "scan.pdf", *WHY)),
        ("rows.csv", "64 MiB", ("correct", "r-0001", "rows.csv", *WHY)),
        ("law.txt", "64 MiB", ("rulebook", "import", "law.txt", "--as", "law@1")),
        ("bythebook.yaml", "32 MiB", ("runs",)),
        ("rules.txt", "20 MiB", ("rules", "parse", "rules.txt")),
    ],
)
def test_a_file_one_byte_too_large_is_refused_unread(project, name, limit, arguments):
    number, unit = limit.split()
    sparse(project.root / name, int(number) * {"MiB": MIB, "GiB": GIB}[unit] + 1)
    assert_refused(capped(project, *arguments), limit)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"claimed": 2 * GIB}, "more than 2 GiB"),
        ({"padding": bytes(9 * MIB)}, "more than 200 times"),
        ({"rows": one_cell("XFD", 6)}, "over 2,000 columns"),
        ({"rows": one_cell("A", 2_000_000_000)}, "over 1,048,576 rows"),
        ({"sheets": 501}, "over 500 sheets"),
    ],
    ids=["size", "ratio", "columns", "rows", "sheets"],
)
def test_a_small_workbook_that_stands_for_a_huge_table_stops_the_run(project, content, cause):
    (project.root / "data/loans.csv").unlink()
    workbook(project.root / "data/loans.xlsx", **content)
    answer = capped(project, *RUN)
    assert_refused(answer, cause)
    assert answer.rules == {"workbook-too-large"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"claimed": 128 * MIB}, "more than 128 MiB"),
        ({"after": '<mergeCells><mergeCell ref="A7:XFD1048576"/></mergeCells>'}, "merges over 200,000 cells"),
        ({"rows": one_cell("BXX", 20_000)}, "spans over 1,000,000 cells"),
    ],
    ids=["size", "merges", "span"],
)
def test_a_small_workbook_that_stands_for_a_huge_form_is_refused(project, content, cause):
    workbook(project.root / "form.xlsx", **content)
    assert_refused(capped(project, "rulebook", "draft", "L2", "form.xlsx", "--checks", "rules.txt"), cause)


@pytest.mark.parametrize(
    ("name", "cause"), [("law.docx", "more than 200 times"), ("law.pdf", "over 3,000 pages"), ("big.pdf", "128 MiB")]
)
def test_a_small_document_that_stands_for_a_huge_one_is_refused(project, name, cause):
    if name == "law.docx":
        workbook(project.root / name, padding=bytes(9 * MIB))
    elif name == "law.pdf":
        pdf(project.root / name, b"", 3001)
    else:
        pdf(project.root / name, b" " * (129 * MIB))
    assert_refused(capped(project, "rulebook", "import", name, "--as", "law@1"), cause)


def test_an_archive_that_would_expand_a_thousandfold_is_refused(project):
    with zipfile.ZipFile(project.root / "skills.zip", "w") as archive:
        archive.writestr("index.json", "{}")
        archive.writestr(f"files/{'0' * 64}", "")
        archive.infolist()[1].file_size = GIB
    assert_refused(capped(project, "skills", "import", "skills.zip", "--user", "maker"), "expand past the limit")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("[1.A]=" + "1+" * 10_000 + "1", "at most 20,000 characters"),
        ("[1.A]=" + "(" * 9_000 + "1" + ")" * 9_000, "nest at most 30 deep"),
        ("[1.A]=[1.A]+…+[9999.A]", "at most 5,000 references"),
    ],
    ids=["length", "nesting", "range"],
)
def test_a_rule_past_a_limit_is_refused(project, rule, cause):
    (project.root / "rules.txt").write_text(rule, "utf-8")
    assert_refused(capped(project, "rules", "parse", "rules.txt"), cause)


def test_rules_at_the_limits_are_evaluated(project):
    rules = ["[1.A]=1" + "-1+1" * 4_998, "[1.A]=1" + "*9/9" * 4_998, "[1.A]=" + "ABS(" * 30 + "1" + ")" * 30]
    (project.root / "rules.txt").write_text("\n".join(rules))
    answer = capped(project, "check", "form.csv", "--rules", "rules.txt", "--json")
    assert answer.code == 0, answer.err
    assert [(rule["passed"], rule["failed"]) for rule in answer.json["rules"]] == [(1, 0)] * 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- " * 100_000, "nests over 50 deep"),
        ("a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 10}]\n" for n in range(9)), "1,000,000 values"),
        (f"a: &a {'x' * MIB}\nb: [{'*a,' * 10_000}]", "32 MiB"),
        ("a: &a [*a]", "recursive"),
    ],
    ids=["nesting", "aliases", "text", "cycle"],
)
def test_yaml_that_stands_for_more_than_it_holds_is_refused(project, text, cause):
    (project.root / "bythebook.yaml").write_text(text)
    assert_refused(capped(project, "runs"), cause)


def test_a_line_of_text_that_never_ends_stops_the_run(project):
    (project.root / "data/loans.csv").write_text(LOANS + LOANS.partition("\n")[2] * 100 + "x" * 33 * MIB)
    assert capped(project, *RUN).rules == {"unreadable-file"}


def test_a_quote_that_never_closes_stops_the_run(project):
    rows = LOANS.partition("\n")[2]
    (project.root / "data/loans.csv").write_text(LOANS + '"' + rows * (50 * MIB // len(rows)))
    assert capped(project, *RUN).rules == {"open-quote"}


def test_a_reason_past_its_limit_is_refused(project):
    assert_refused(
        capped(project, "reject", "r-0001", "--comment", "x" * 4_001, "--user", "checker"), "4,000 characters"
    )


def upload():
    from fastapi.testclient import TestClient

    from bythebook.orchestration.workbench.app import app

    for headers in ({"Content-Length": str(GIB + 1)}, {}):
        reply = TestClient(app).post("/key", content=repeat(bytes(MIB)), headers=headers)
        assert (reply.status_code, "at most 1 GiB" in reply.text) == (413, True)


def test_an_endless_upload_is_refused_unread_whatever_length_it_states(project, monkeypatch):
    monkeypatch.setenv("AIRFLOW_HOME", str(project.root / "airflow"))
    answer = capped(project, work=upload)
    assert answer.code == 0, answer.err
