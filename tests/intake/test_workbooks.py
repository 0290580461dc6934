"""A workbook gives the same table in either format and from any program. What is none is refused as what it is."""

# ruff: noqa: F811 - the fixtures are imported

import csv
import io
import random
import zipfile
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from openpyxl.styles import PatternFill
from openpyxl.xml.constants import SHEET_MAIN_NS

from bythebook.core import Refused
from bythebook.filing.reports.sheet_xml import SheetCell, with_entries
from bythebook.intake.files.grid import BadFile, filled_rows
from bythebook.intake.files.readers import read_grid
from bythebook.intake.files.workbook import sheet_tops, styled
from bythebook.intake.read_mode import LENIENT, ReadMode
from bythebook.intake.returns.figures import pages, read_cells
from tests.intake.test_around import THIRD, book, formatted, read  # noqa: F401
from tests.intake.test_files import CLEAN, HEADER, ROWS
from tests.intake.test_other_files import CASH, CORRECTIONS, LETTERS, SAMPLES, corrections, saved  # noqa: F401
from tests.support.workbooks import (
    BOOK,
    SHEET,
    STYLES,
    cell,
    cells,
    container,
    entry,
    more_rows,
    record,
    records,
    xlsx,
)

TABLE = [HEADER, *ROWS]
SERIALS = [["001", (46295, 14), "normal", 1234.5, "a|b"], ["002", (46027, 14), "loss", -41800000.01]]
GROUPED = [["借据号", "day", "状况", None, "tags"], [None, None, "class", "余额", None], *ROWS]
GROUPS = ["A1:A2", "B1:B2", "C1:D1", "E1:E2"]


def counted_from_1904(sheet):
    sheet.parent.epoch = sheet.parent.epoch.replace(1904, 1, 1)


def with_balance(value):
    return book([HEADER, ROWS[0], [*ROWS[1][:3], value]])


BOOKS = {
    "plain": (book(), ROWS, set()),
    "1904": (book(change=counted_from_1904), ROWS, set()),
    "calculated": (with_balance("=-41800000-0.01"), ROWS, set()),
    "zero": (with_balance("=1-1"), [ROWS[0], [*ROWS[1][:3], 0, None]], set()),
    "grouped": (book(GROUPED, merged=GROUPS), ROWS, set()),
    "merged down": (book(merged=["E2:E3"]), [ROWS[0], [*ROWS[1][:4], "a|b"]], set()),
    "notes": (book(notes=[["See the manual."]]), ROWS, {"unread-sheet"}),
    "error": (with_balance("=1/0"), None, {"error-value"}),
    "merged amount": (book(merged=["D2:D3"]), None, {"merged-cells"}),
    "continued": (book(more=[THIRD]), None, {"several-sheets"}),
    "format": (formatted('0.00"万元"'), None, {"wrong-unit"}),
    "row of units": (book([HEADER, [None, None, None, "万元"], *ROWS]), None, {"wrong-unit"}),
}


@pytest.fixture(scope="module")
def resaved(libreoffice, tmp_path_factory):
    """The folder of the books as LibreOffice saves them in the old format."""
    folder = tmp_path_factory.mktemp("books")
    for name, (content, _, _) in BOOKS.items():
        (folder / f"{name}.xlsx").write_bytes(content)
    libreoffice.convert_all(sorted(folder.iterdir()), "xls", folder)
    return folder


@pytest.mark.parametrize("name", BOOKS)
def test_an_xls_gets_all_that_an_xlsx_gets(read, resaved, name):
    rows, said = read((resaved / f"{name}.xls").read_bytes(), ".xls")
    assert (rows, set(said)) == BOOKS[name][1:]


@pytest.mark.parametrize("name", ["1904", "grouped", "row of units"])
def test_an_xlsx_gets_it_too(read, name):
    rows, said = read(BOOKS[name][0])
    assert (rows, set(said)) == BOOKS[name][1:]


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".XLS", ".xlsm", ".et"])
def test_the_content_decides_the_format(read, resaved, suffix):
    for content in (book(), (resaved / "plain.xls").read_bytes(), CLEAN.replace(",", "\t").encode("utf-16")):
        assert read(content, suffix) == (ROWS, {})


def built_in(code, serial):
    rows = [HEADER, [ROWS[0][0], serial, *ROWS[0][2:]]]
    edit = (STYLES, '<xf numFmtId="2"', f'<xf numFmtId="{code}"')
    yield xlsx(rows, edit, change=lambda sheet: setattr(sheet["B2"], "number_format", "0.00"))
    yield records(cells([HEADER, [SERIALS[0][0], (serial, code), *SERIALS[0][2:]]]))


@pytest.mark.parametrize("code", [*range(27, 37), *range(50, 59)])
def test_a_built_in_chinese_format_shows_a_date(saved, code):
    for content in built_in(code, 46295):
        assert sheet_tops(saved(content)).popitem()[1].rows[1][1].date() == date(2026, 9, 30)


def test_a_time_of_day_is_no_date(read):
    for content in built_in(32, 0.5):
        assert set(read(content)[1]) == {"not-a-date"}


def test_the_first_reader_saw_a_number_under_a_built_in_chinese_format(read):
    assert "46295" in read(next(built_in(31, 46295)), manner=LENIENT)[1]["not-a-date"]


RUN = '<r><rPr><family val="34"/><color rgb="0"/></rPr><t>00</t></r>'
ODDITIES = {
    "empty fill": (STYLES, "<fill><patternFill/></fill>", "<fill/>"),
    "short colour": (STYLES, '<color theme="1"/>', '<color rgb="#000"/>'),
    "font family": (STYLES, '<family val="2"/>', '<family val="34"/>'),
    "unknown attribute": (STYLES, '<cellXfs count="3"><xf ', '<cellXfs><xf xxid="1" '),
    "nameless style": (STYLES, '<cellStyle name="Normal"', "<cellStyle"),
    "lost named style": (STYLES, 'name="Normal" xfId="0"', 'name="Normal" xfId="9"'),
    "border": (STYLES, "<left/>", '<left style="none2"/>'),
    "view of the book": (BOOK, "<workbookView ", '<workbookView WindowWidth="1" '),
    "print titles": (
        BOOK,
        "<definedNames/>",
        '<definedNames><definedName name="_xlnm.Print_Titles" localSheetId="0">#N/A</definedName></definedNames>',
    ),
    "view of the sheet": (SHEET, "<sheetView ", '<sheetView view="other" '),
    "filter": more_rows("", '<autoFilter ref="A:E"><filterColumn colId="x"/></autoFilter>'),
    "row's attribute": (SHEET, '<row r="1"', '<row r="1" customWidth="x"'),
    "style never written": (SHEET, '<c r="A2"', '<c r="A2" s="99"'),
    "date of writing": ("docProps/core.xml", "</dcterms:created>", " CST</dcterms:created><x/>"),
    "font in a text": (SHEET, "<t>001</t>", f"{RUN}<r><t>1</t></r>"),
    "stray space": more_rows('<row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t> </t></is></c></row>'),
    "stray format": more_rows('<row r="1048576"><c r="XFD1048576" s="1"/></row>'),
}


@pytest.mark.parametrize("edit", ODDITIES.values(), ids=ODDITIES)
def test_what_bears_on_no_value_hides_neither_a_table_nor_a_blanks_shading(read, saved, edit):
    content = xlsx(TABLE, edit, change=lambda sheet: setattr(sheet["C3"], "fill", PatternFill("solid", "FFC0C0C0")))
    assert read(content) == (ROWS, {})
    sheet = styled(saved(content)).worksheets[0]
    assert (sheet["C3"].fill.fgColor.rgb, sheet["A2"].fill.fill_type, sheet.max_row) == ("FFC0C0C0", None, 3)


def test_a_shared_text_is_read_without_its_fonts_whatever_the_case_of_its_part(read):
    strings = f'<sst xmlns="{SHEET_MAIN_NS}"><si>{RUN}<r><t>1</t></r><rPh><t>ling</t></rPh></si></sst>'
    shared = (SHEET, 't="inlineStr"><is><t>001</t></is>', 't="s"><v>0</v>')
    assert read(xlsx(TABLE, shared, ("xl/SharedStrings.xml", "", strings))) == (ROWS, {})


def test_a_number_that_is_none_is_refused_in_its_row(read):
    assert "row 2" in read(xlsx(TABLE, (SHEET, "<v>1234.5", "<v>NaN")))[1]["not-a-number"]


def test_the_zeros_that_xlsxwriter_gives_its_formulas_are_not_figures(read):
    def written(*results):
        rows = [HEADER, *([*row[:3], "=1-1"] for row in ROWS)]
        signed = (BOOK, "<workbookPr", '<fileVersion rupBuild="4505"/><workbookPr')
        return xlsx(rows, signed, *((SHEET, "<v></v>", f"<v>{result}</v>") for result in results))

    assert set(read(written(0, 0))[1]) == {"formula-without-value"}
    assert [row[3] for row in read(written(0, 5))[0]] == [0, 5]
    assert [row[3] for row in read(written(0, 0), manner=LENIENT)[0]] == [0, 0]


def test_cells_with_no_address_are_read_and_filled(read, saved):
    content = xlsx(TABLE, (SHEET, '<row r="2"', "<row"), *((SHEET, f' r="{letter}2"', "") for letter in "ABCDE"))
    assert read(content) == (ROWS, {})
    filled = with_entries(content, {"Sheet": {"D2": SheetCell(Decimal(7))}}, {}, opens_there=False)
    assert [one.value for one in styled(saved(filled))["Sheet"][2]][2:] == ["normal", 7, "a|b"]


def test_a_row_stored_out_of_order_is_not_dropped(read):
    content = xlsx([*TABLE, THIRD], (SHEET, '<row r="4"', '<row r="2"'))
    assert "row 2 is stored after row 3" in read(content)[1]["unreadable-file"]


def test_a_sheet_whose_part_is_lost_is_not_passed_over(read):
    edit = ("xl/_rels/workbook.xml.rels", "sheet2.xml", "lost.xml")
    assert "lost.xml" in read(xlsx(TABLE, edit, change=lambda sheet: sheet.parent.create_sheet()))[1]["unreadable-file"]


def one_plus_one(row, result):
    return record(0x06, "3H8sH4xH7s", row, 3, 0, result, 0, 7, b"\x1e\x01\x00\x1e\x01\x00\x03")


@pytest.mark.parametrize("result", [bytes(8), b"\x03\0\0\0\0\0\xff\xff"], ids=["zero", "empty"])
def test_formulas_that_a_library_left_uncalculated_in_an_xls_are_not_figures(read, result):
    table = cells([HEADER, *SERIALS]) + one_plus_one(1, result)
    assert "=1+1" in read(records(table), ".xls")[1]["formula-without-value"]
    assert "formula-without-value" not in read(records(table + one_plus_one(2, b"\0\0\0\0\0\0\0\x40")), ".xls")[1]


def test_a_table_that_fills_its_sheet_may_have_been_cut(read, saved):
    def ending_at(last):
        return cells([HEADER]) + b"".join(cell(last - 2 + r, c, v) for r in (0, 1) for c, v in enumerate(SERIALS[r]))

    assert read(records(ending_at(65_534)), ".xls") == (ROWS, {})
    assert set(read(records(ending_at(65_536)), ".xls")[1]) == {"sheet-full"}
    grid = read_grid(saved(records(ending_at(65_536))), ".xls", len, ReadMode(is_continued=True))
    assert [number for number, _ in filled_rows(grid, [])] == [65_535, 65_536]
    assert set(read(records(ending_at(65_536), cells(SERIALS)), ".xls")[1]) == {"sheet-full"}


@pytest.mark.parametrize("rows", [ROWS, TABLE, [["贷款"], HEADER[::-1], *(row[::-1] for row in ROWS)]])
def test_a_sheet_that_is_declared_headerless_is_read_by_a_header_only_if_it_has_one(read, rows):
    assert read(book(rows), manner=ReadMode(columns=tuple(HEADER))) == (ROWS, {})


@pytest.mark.parametrize("encoding", ["utf_8_sig", "gb18030"])
def test_the_csv_that_is_saved_from_a_header_of_two_rows_reads_as_the_sheet_does(read, encoding):
    text = "借据号,day,状况,,tags\r\n,,class,余额,\r\n,,,{},\r\n" + CLEAN.partition("\n")[2]
    assert read(text.format("元").encode(encoding), ".csv") == (ROWS, {})
    assert set(read(text.format("万元").encode(encoding), ".csv")[1]) == {"wrong-unit"}
    assert "row 5" in read(text.format("元").replace("-4", "x4").encode(encoding), ".csv")[1]["not-a-number"]


def test_a_sheet_with_more_columns_than_are_declared_is_refused(read):
    _, said = read(book([ROWS[0], [*ROWS[1], "x"]]), manner=ReadMode(columns=tuple(HEADER)))
    assert "row 2 reaches column 6" in said["ragged-row"]


def package(name):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, "")
    return content.getvalue()


TAGS = "<table><tr><td>项目</td><td>A</td></tr></table>"
OFFICE = 'xmlns="urn:schemas-microsoft-com:office:spreadsheet"'
OTHERS = {
    "html": (f"\ufeff\r\n<html {OFFICE}><body>{TAGS}", "it is HTML"),
    "bare table": (TAGS.encode("gb18030"), "it is HTML"),
    "wide html": (TAGS.encode("utf-16"), "it is HTML"),
    "mhtml": (f"Message-ID: <1>\r\nMIME-Version: 1.0\r\n\r\n{TAGS}", "MHTML"),
    "xml 2003": (f'<?xml version="1.0"?>\n<Workbook {OFFICE}><Worksheet><Table>', "XML Spreadsheet 2003"),
    "locked xls": ((SAMPLES / "locked.xls").read_bytes(), "password"),
    "locked xlsx": (container([entry("EncryptedPackage")]), "password"),
    "xlsb": (package("xl/workbook.bin"), ".xlsb"),
    "ods": (package("content.xml"), "OpenDocument"),
    "doc": (container([entry("WordDocument")]), "holds no workbook"),
    "encrypted": (random.Random(19).randbytes(4096), "may be encrypted"),
    "empty": (b"", "it is empty"),
}


@pytest.mark.parametrize(("content", "cause"), OTHERS.values(), ids=OTHERS)
@pytest.mark.parametrize("suffix", [".xls", ".xlsx"])
def test_what_is_only_named_as_a_workbook_gets_its_true_cause(read, saved, content, cause, suffix):
    assert cause in read(content, suffix)[1]["unreadable-file"]
    for reader in (corrections, lambda path: pages(path, suffix)):
        with pytest.raises(Refused, match=cause):
            reader(saved(content, f"G01{suffix}"))


def as_text(rows):
    csv.writer(text := io.StringIO(), "excel-tab").writerows(rows)
    return text.getvalue().encode("gb18030")


def test_text_under_a_workbooks_name_is_a_list_but_no_form(saved):
    assert len(corrections(saved(as_text(CORRECTIONS), "list.xls"))) == 1
    with pytest.raises(Refused, match="it is plain text"):
        pages(saved(as_text([LETTERS, CASH]), "G01.xls"), ".xls")


def test_a_list_of_cells_may_be_an_xls_and_state_its_unit_beneath_its_header(saved):
    rows = [["row", "column", "value"], [None, None, "万元"], ["1", "A", 12.5]]
    [found] = read_cells(saved(records(cells(rows)), "G01.xls"), ".xls")
    assert (found.values, [unit.power for unit in found.units]) == ({("1", "A"): Decimal("12.5")}, [4])


def test_a_damaged_xls_is_read_or_refused_and_never_crashes(resaved, saved):
    chance, sound, refused = random.Random(19), (resaved / "calculated.xls").read_bytes(), 0
    for _ in range(100):
        content = bytearray(sound)
        for _ in range(chance.randint(1, 20)):
            content[chance.randrange(8, len(content))] = chance.choice([0, 1, 0x7F, 0xFF, chance.randrange(256)])
        path: Path = saved(bytes(content), "loans.xls")
        try:
            list(filled_rows(read_grid(path, ".xls", len), []))
            styled(path)
        except BadFile:
            refused += 1
    assert 0 < refused < 100
