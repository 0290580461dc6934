"""Small workbooks that stand for much. Each is read or refused in a process held to a little memory and time."""

import struct

import pytest

from tests.faults.aftermath import assert_refused
from tests.faults.harness import RUN
from tests.faults.test_limits import MIB, WHY, capped, project, sparse  # noqa: F401
from tests.support.workbooks import SHEET, cell, cells, container, entry, more_rows, record, records, xlsx

# ruff: noqa: F811 - the fixture is imported

FIX = [["table", "key", "column", "old", "new"], ["loans", "1", "status", "A", "B"]]
FORM = [["L2"], ["项目", "A"], ["1.现金", 1], ["2.存款", 1]]
CORRECT = ("correct", "r-0001", "book.xls", *WHY)
CHECK = ("check", "book.xls", "--rules", "rules.txt")
DRAFT = ("rulebook", "draft", "L2", "book.xls", "--checks", "rules.txt")
SPACE = '<c r="BXX{}" t="inlineStr"><is><t> </t></is></c>'
CORNER = more_rows(f'<row r="1048576">{SPACE.format(1048576)}</row>')
NUMBERS = "<row><c><v>1</v></c></row>"


def with_strays(rows):
    """A space in the first row's column 2,000 and in the last row's, and a far format on many rows between."""
    formats = "".join(f'<row r="{n}"><c r="XFD{n}" s="0"/></row>' for n in range(10, 10_000))
    return xlsx(rows, (SHEET, "</row>", f"{SPACE.format(1)}</row>"), more_rows(formats), CORNER)


def old_with_strays(rows):
    return records(cells(rows) + b"".join(cell(row, 255, " ") for row in (*range(5_000), 65_535)))


@pytest.mark.parametrize("saved", [with_strays, old_with_strays])
def test_stray_spaces_and_formats_in_far_corners_cost_nothing(project, saved):
    for rows, arguments in ((FIX, CORRECT), (FORM, CHECK)):
        (project.root / "book.xls").write_bytes(saved(rows))
        answer = capped(project, *arguments)
        assert answer.code == 0, answer.err


def repeated(text, times):
    strings = f'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>{text}</t></si></sst>'
    return xlsx(FIX, ("xl/sharedStrings.xml", "", strings), more_rows('<row><c t="s"><v>0</v></c></row>' * times))


def old_repeated():
    strings = record(0xFC, "2IHB8000s", 1, 1, 8000, 0, b"x" * 8000)
    uses = b"".join(record(0xFD, "3HI", row, 0, 0, 0) for row in range(2, 3_000))
    return records(cells(FIX) + uses, among_globals=strings)


def endless_strings():
    """The size of its one text's phonetic data is negative, and leads back to the text."""
    return records(cells(FORM), among_globals=record(0xFC, "2IHBi", 1, 2**31 - 1, 0, 4, -7))


def circling_strings():
    """The count is modest, and each turn of the loop decodes 15,000 runs of a font."""
    text = record(0xFC, "2IHBHi60000x", 1, 20_000, 0, 12, 15_000, -60_009)
    return records(cells(FORM), among_globals=text)


def doubling_names():
    """Each defined name joins the one before to itself."""

    def name(formula):
        return record(0x18, f"2xxBH8xB2s{len(formula)}s", 2, len(formula), 0, b"ab", formula)

    twice = (name(struct.pack("<BIBIB", 0x43, number, 0x43, number, 0x08)) for number in range(1, 60))
    return records(cells(FORM), among_globals=name(b"\x17\x01\x00x") + b"".join(twice))


def test_defined_names_are_not_worked_out(project):
    (project.root / "book.xls").write_bytes(doubling_names())
    assert capped(project, *CHECK).code == 0


def far_formula():
    """Its result is the empty text, so only the formula is there."""
    empty = record(0x06, "3H8sH4xH3s", 65_535, 255, 0, b"\x03\0\0\0\0\0\xff\xff", 0, 3, b"\x17\0\0")
    one = record(0x06, "3HdH4xH3s", 9, 0, 0, 1, 0, 3, b"\x1e\x01\0")
    return records(cells(FORM) + one + empty)


def far_right(count):
    return xlsx(FIX, more_rows("".join(f'<row r="{n}"><c r="BXX{n}"><v>1</v></c></row>' for n in range(3, count))))


def merged_across():
    return xlsx(FIX, more_rows(NUMBERS * 1_000, '<mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>'))


def wide_and_empty():
    return xlsx([[*FIX[0], *[None] * 1_994, "x"]], more_rows(NUMBERS * 200_000))


def forked_directory():
    return container([entry(str(number), left=number + 1, right=number + 1) for number in range(1, 60)] + [entry("z")])


COSTLY = {
    "one long text": (lambda: repeated("x" * 32_768, 1), CORRECT, "over 32,767 characters"),
    "a text used often": (lambda: repeated("长" * 32_000, 100_000), CORRECT, "over 50 times its size"),
    "a text used often, in a form": (old_repeated, CHECK, "over 50 times its size"),
    "a row that never ends": (lambda: xlsx(FIX, more_rows(f"<row>{'<c/>' * 2_000_000}</row>")), CORRECT, "columns"),
    "far right on many rows": (lambda: far_right(20_000), CHECK, "spans over 5,000,000 cells"),
    "a wide header over little": (wide_and_empty, CORRECT, "under one in 50 is filled"),
    "a merge to the far corner": (merged_across, CORRECT, "merges over 200,000 cells"),
    "a merge of a whole sheet": (
        lambda: records(cells(FORM) + record(0xE5, "5H", 1, 5, 65_535, 0, 255)),
        DRAFT,
        "merges over 200,000 cells",
    ),
    "a blank with a far cell": (lambda: records(cells(FORM) + cell(9_999, 255, 1)), DRAFT, "over 1,000,000 cells"),
    "many tall sheets": (lambda: records(*[cell(65_535, 255, 1)] * 400), CHECK, "span over 1,048,576 rows"),
    "many wide sheets": (lambda: records(*[cells([[*[None] * 255, 1]] * 50)] * 80), CORRECT, "over 1,000,000 cells"),
    "many sheets": (lambda: records(*[b""] * 501), CHECK, "over 500 sheets"),
    "a count of texts": (endless_strings, CHECK, "texts form a loop"),
    "texts in a loop": (circling_strings, CHECK, "texts form a loop"),
    "sheets among the book's records": (lambda: record(0x409, "3H", 0, 0x100, 0), CHECK, "Excel 4"),
    "a blank with a far formula": (far_formula, DRAFT, "over 1,000,000 cells"),
    "a loop of sectors": (lambda: container([entry("Workbook", start=0, size=99)], loops=True), CHECK, "form a loop"),
    "a forked directory": (forked_directory, CHECK, "directory forms a loop"),
}


@pytest.mark.parametrize(("content", "arguments", "cause"), COSTLY.values(), ids=COSTLY)
def test_a_small_workbook_that_would_cost_much_is_refused(project, content, arguments, cause):
    (project.root / "book.xls").write_bytes(content())
    assert_refused(capped(project, *arguments), cause)


def test_every_command_that_opens_a_workbook_has_the_limits(project):
    (project.root / "old").mkdir()
    (project.root / "data/loans.csv").unlink()
    for name in ("book.xls", "old/L1 1997.xls", "data/loans.xls"):
        (project.root / name).write_bytes(endless_strings())
    commands = [
        ("compare", "r-0001", "book.xls"),
        ("history", "import", "old", "--user", "maker"),
        ("adjust", "r-0001", "--file", "book.xls", *WHY),
        RUN,
    ]
    for arguments in commands:
        assert_refused(capped(project, *arguments), "texts form a loop")


def test_an_xls_past_its_size_is_refused_unread(project):
    (project.root / "book.xls").write_bytes(records(cells(FORM)))
    sparse(project.root / "book.xls", 256 * MIB + 1)
    assert_refused(capped(project, *CHECK), "an .xls of over 256 MiB")
