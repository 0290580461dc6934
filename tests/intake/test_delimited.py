"""Delimited text as warehouses write it is read with no setting, and what cannot be read gets its true cause."""

import csv
import gzip
import io
import random
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from bythebook.intake.files import delimited
from bythebook.intake.files.delimited import OddLastLines, read_delimited
from bythebook.intake.files.grid import BadFile, filled_rows
from bythebook.intake.files.text import encoding
from bythebook.intake.read_mode import CAREFUL, LENIENT
from bythebook.intake.values import name_key

HEADER = ["day", "id", "name", "region", "security", "balance", "tags"]
ROWS = [
    ["2026-09-30", "001", "测试甲", "domestic", "pledge", "-1.50", "green"],
    ["2026-09-30", "002", "东方公司", "overseas", "collateral", "20.00", ""],
    ["2026-09-30", "003", "Acme Ltd", "domestic", "collateral", "300.25", ""],
]
DECLARED = replace(CAREFUL, columns=tuple(HEADER))
DELIMITERS = [
    *",;\t|\x01\x02\x03\x1b\x1c\x1d\x1e\x1f\x7f~^#€¦",
    "|@|",
    "||",
    "|+|",
    "~|~",
    "@!@",
    "^|",
    "$$",
    "\x01\x02",
]


def score(row):
    return len(set(HEADER) & set(map(name_key, row)))


def written(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


def named(name, row=1):
    """The rows, with another name in one of them."""
    return [[*fields[:2], name, *fields[3:]] if index == row else fields for index, fields in enumerate(ROWS)]


@pytest.fixture
def opened(tmp_path):
    def opened(content, manner=CAREFUL, by=score):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_delimited(tmp_path / "file", by, manner)

    return opened


@pytest.fixture
def numbered(opened):
    def numbered(content, manner=CAREFUL):
        grid = opened(content, manner)
        header = list(map(name_key, grid.header))
        rows = filled_rows(grid, [header.index(name) for name in HEADER])
        return {number: [text.strip() for text in row] for number, row in rows}

    return numbered


@pytest.fixture
def read(numbered):
    return lambda *arguments: list(numbered(*arguments).values())


@pytest.fixture
def refusal(read):
    def refusal(*arguments):
        with pytest.raises(BadFile) as bad:
            read(*arguments)
        return f"{bad.value.rule}: {bad.value.what.en}"

    return refusal


@pytest.mark.parametrize("delimiter", DELIMITERS)
def test_the_delimiter_is_found_with_or_without_a_header_and_a_closing_one(read, delimiter):
    header, closing = written([HEADER], delimiter), delimiter + "\r\n"
    assert read(header + written(ROWS, delimiter)) == ROWS
    assert read(header + written(ROWS, delimiter, closing)) == ROWS
    assert read(written([HEADER, *ROWS], delimiter, closing).encode("gb18030")) == ROWS
    assert read(written(ROWS, delimiter), DECLARED) == ROWS
    assert read(written(ROWS, delimiter, closing), DECLARED) == ROWS


@pytest.mark.parametrize("delimiter", ["|", "|@|", "\t", "~", "^|"])
def test_a_delimiter_s_byte_is_no_delimiter_as_the_second_byte_of_a_character(read, delimiter):
    name = b"\x83|\x81@\x81\\\x81~\x81^\x96|".decode("gbk")
    assert read(written([HEADER, *named(name)], delimiter).encode("gbk")) == named(name)


LISTED = [[*ROWS[0][:4], "pledge|collateral", *ROWS[0][5:]], *ROWS[1:]]
PADDED = [[text.ljust(18) for text in row] for row in (HEADER, *LISTED)]
BORDER = "+" + "+".join(["-" * 20] * 7) + "+\n"
BARRED = ["| " + " | ".join(row) + " |\n" for row in PADDED]
PAGE = "\n" + written([[text.upper() for text in PADDED[0]], ["-" * 18] * 7])
PRINTED = {
    "hive": written([[f"t.{name}" for name in HEADER], *LISTED], "\x01").replace("|", "\x02"),
    "hive, with commas": written([HEADER, *LISTED]).replace("|", "\x02"),
    "beeline": "".join([BORDER, BARRED[0], BORDER, *BARRED[1:3], BORDER, BARRED[0], BORDER, BARRED[3], BORDER]),
    "psql": " " + written(PADDED[:1], " | ") + BORDER[1:-2] + "\n " + written(PADDED[1:], " | ", "\n "),
    "sql*plus": f"SQL> select * from loans;\n{PAGE}{written(PADDED[1:3])}{PAGE}{written(PADDED[3:])}\nSQL> spool off\n",
    "a delimiter that could be a value's sign": written([HEADER, *LISTED], "+|"),
    "joined files": written([HEADER, LISTED[0]]) + "\ufeff" + written([HEADER, *LISTED[1:]]),
    "a header that alone is closed": written([HEADER], end=",\n") + written(LISTED),
}


@pytest.mark.parametrize("name", PRINTED)
def test_what_a_terminal_prints(read, name):
    assert read(PRINTED[name]) == LISTED


def test_rows_keep_their_numbers_between_pages(numbered):
    assert list(numbered(PRINTED["sql*plus"])) == [5, 6, 10]


@pytest.mark.parametrize(
    ("delimiter", "spelling", "name"),
    [
        ("\x01", '"Sannong" Ltd', '"Sannong" Ltd'),
        ("\x01", '"Sannong', '"Sannong'),
        ("\t", '5" disks', '5" disks'),
        (",", '"Sannong" Ltd', '"Sannong" Ltd'),
        ("\x01", '"a\x01b"', "a\x01b"),
        ("|@|", '"a|@|""b"""', 'a|@|"b"'),
        (",", r'"a \"b\", c\\d"', r'a "b", c\d'),
        (",", '"a,\n\\"b\\""', 'a,\n"b"'),
        (",", r'"C:\dir,\"', "C:\\dir,\\"),
        (",", r"C:\new\\table", r"C:\new\\table"),
        (",", '""', ""),
        ("\t", r"a\\b\tc\nd", "a\\b\tc\nd"),
        ("\t", "a\\\tb\\\nc", "a\tb\nc"),
        ("|", r"a\|b", "a|b"),
        (",", r"a\,b", "a,b"),
        ("|", "a\\", "a\\"),
        ("\t", r"dept\team", r"dept\team"),
        ("\x01", r"a\\b", r"a\b"),
        ("\x01", r"\\host\share", r"\\host\share"),
        ("\t", r"\N", r"\N"),
        ("\t", r"\\nas\team", r"\\nas\team"),
        pytest.param(",", f'"{"a," * 40_000}"', "a," * 40_000, id="a long value"),
    ],
)
def test_quotes_and_backslashes_mean_what_their_writer_meant(read, delimiter, spelling, name):
    assert read(written([HEADER, *named(spelling)], delimiter)) == named(name)


@pytest.mark.parametrize("delimiter", [",", "\t", "|"])
@pytest.mark.parametrize("name", [r"C:\temp\new", r"\\nas\team", r"A\001", r"a\b", "甲\\乙"])
def test_a_path_or_a_code_is_left_as_it_is_beside_a_warehouse_s_blanks(read, delimiter, name):
    rows = [[text or r"\N" for text in row] for row in named(name)]
    assert read(written([HEADER, *rows], delimiter)) == rows


@pytest.mark.parametrize(
    ("delimiter", "first", "last", "names"),
    [("\t", r"a\\b", r"dept\data\new", [r"a\\b", r"dept\data\new"]), (",", r"a\b", r'"a \"b\""', [r"a\b", 'a "b"'])],
)
def test_the_last_backslash_of_a_large_file_counts_as_much_as_the_first(read, delimiter, first, last, names):
    rows = read(written([HEADER, *named(first, 0)[:1] * 3000, named(last)[1]], delimiter))
    assert [rows[0][2], rows[-1][2]] == names


def test_a_backslash_at_the_end_of_a_whole_row_joins_nothing(read):
    rows = [[*ROWS[0][:5], "\\N", "a\\"], *ROWS[1:]]
    assert read(written([HEADER, *rows], "\t")) == rows


def test_two_quotes_in_hive_do_not_join_their_rows(read):
    rows = [named('"a', 0)[0], named('b"')[1], ROWS[2]]
    assert read(written([HEADER, *rows], "\x01")) == rows


def test_the_first_reader_keeps_its_own_reading(read):
    assert read(written([HEADER, *named('"a" b\\\\\x02')], "\t"), LENIENT) == named("a b\\\\\x02")
    assert read(written([HEADER, ROWS[0], HEADER]), LENIENT) == [ROWS[0], HEADER]
    assert read(written([HEADER, ROWS[0]]).replace("green", '"green'), LENIENT) == [ROWS[0]]


def test_db2_quotes_its_strings_and_writes_no_header(numbered):
    text = '20260930,"001","a ""b"", c","domestic",,+0001.50,"x|y"\r\n20260930,"002","","",,-0020.00,\r\n\x1a'
    assert numbered(text, DECLARED) == {
        1: ["20260930", "001", 'a "b", c', "domestic", "", "+0001.50", "x|y"],
        2: ["20260930", "002", "", "", "", "-0020.00", ""],
    }


@pytest.mark.parametrize("header", [HEADER, [f"t.{name.upper()}" for name in HEADER], [f"F{n}" for n in range(7)]])
def test_a_header_is_no_row_although_the_file_is_declared_to_have_none(numbered, header):
    assert numbered(written([header, *ROWS], "|@|"), DECLARED) == dict(enumerate(ROWS, 2))


def test_a_file_s_own_header_says_where_its_columns_stand(read):
    assert read(written([row[::-1] for row in (HEADER, *ROWS)]), DECLARED) == ROWS


@pytest.mark.parametrize("delimiter", [",", "\x01", "|@|", "||"])
def test_a_file_with_no_known_header_is_split_all_the_same(opened, delimiter):
    assert opened(written(LISTED, delimiter)).header == LISTED[0]


def test_an_empty_file_with_declared_columns_has_no_rows(read):
    assert read("", DECLARED) == []


def test_two_delimiters_that_both_fit_are_not_guessed_between(opened):
    with pytest.raises(BadFile, match="both"):
        opened("a,b|1\nc,d|2\n", replace(CAREFUL, columns=("id", "balance")))


def cut(encoding_name, delimiter, by):
    whole = "公司".encode(encoding_name)
    return written([HEADER, *ROWS], delimiter).encode(encoding_name).replace(whole, whole[:-by])


CLEAN = written([HEADER, *ROWS])
CUT = "cut-character: row 3 (column name) has a value that is cut inside a character"
REFUSED = {
    "gbk": (cut("gbk", ",", 1), CUT),
    "gbk, taking the delimiter": (cut("gbk", "|", 1), CUT),
    "gbk, taking part of the delimiter": (cut("gbk", "|@|", 1), CUT),
    "gbk, before an empty field": (cut("gbk", "||", 1).replace(b"overseas", b""), CUT),
    "utf-8": (cut("utf-8", ",", 1), CUT),
    "utf-8 that would pass for gbk": (cut("utf-8", ",", 2).replace("甲".encode(), b""), CUT),
    "mixed encodings": (CLEAN.encode() + written(ROWS[1:2]).encode("gbk"), "unknown-encoding: row 5 (column name)"),
    "utf-16 with no mark": (CLEAN.encode("utf-16-le"), "UTF-16 (no BOM)"),
    "utf-16, cut": (CLEAN.encode("utf-16")[:-9], "unknown-encoding: it is not whole"),
    "nul": (CLEAN.replace("Acme", "Ac\0me"), "unreadable-file: row 4 (column name) holds a NUL byte"),
    "zeros to the end": (CLEAN + "\0" * 99, "row 5 (column day) holds a NUL byte"),
    "a list": (
        written([HEADER, *LISTED], "|"),
        "row 2 has 8 fields where the header has 7; the delimiter seems to stand in a value of",
    ),
    "a list before a blank": (
        written([HEADER, [*LISTED[0][:-1], ""], *ROWS[1:]], "|"),
        "security (“pledge|collateral”)",
    ),
    "a list in closed lines": (written([HEADER, *LISTED], "|", "|\n"), "row 2 has 8 fields where the header has 7"),
    "a line break": (
        written([HEADER, *named("a\nb")]),
        "row 3 has 3 fields where the header has 7; name seems to hold",
    ),
    "a lost closing": (written([HEADER]) + written(ROWS[:1] * 9, end=",\n")[:-2], "row 10 lacks the delimiter"),
    "a space before a quote": (written([HEADER, *named('"a, b"')], ", "), "row 3 has a space before a quote"),
    "a cut": (CLEAN[:-12], "row 4 has 5 fields where the header has 7; the file may be cut off"),
    "a cut in quotes": (CLEAN[:-1] + '"gre', "open-quote: it ends inside a value of row 4"),
    "an open quote": (written([HEADER, *named('"a')]), "open-quote: a quote in row 3 is not closed"),
    "two quotes": (written([HEADER, named('"a', 0)[0], named('b"')[1]]), "open-quote: a quote in row 2 is not closed"),
    "a quote that is not doubled": (
        written([[f'"{text}"' for text in row] for row in (HEADER, *named('a "b" c'))]),
        "open-quote: row 3 (column name) goes on after its closing quote",
    ),
    "a value that ends as the delimiter begins": (written([HEADER, *named("US$")], "$$"), "row 3 (column name)"),
    "columns lined up with spaces": (written([PADDED[0], ["-" * 18] * 7, *PADDED[1:]], " "), "lined up with spaces"),
    "gzip": (gzip.compress(CLEAN.encode()), "format is gzip"),
    "html": ("<!DOCTYPE html>\n<table><tr><td>day</td></tr></table>", "format is HTML"),
    "binary": (random.Random(1).randbytes(999), "it is not whole"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_gives_the_true_cause_and_its_row(refusal, name):
    content, cause = REFUSED[name]
    assert cause in refusal(content)


def test_an_archive_or_a_workbook_under_a_text_s_name(refusal):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as file:
        file.writestr("loans.csv", CLEAN)
    openpyxl.Workbook().save(book := io.BytesIO())
    assert "format is zip" in refusal(archive.getvalue())
    assert "format is Excel" in refusal(book.getvalue())


@pytest.mark.parametrize("rows", [[[*ROWS[0], "x"]], [ROWS[0][:-1]], [row[:-2] for row in ROWS]])
def test_the_declaration_is_to_be_mended_if_no_row_fits_it(read, rows):
    with pytest.raises(BadFile, match=r"row 1 has .* `columns` in rulebook/sources\.yaml"):
        read(written(rows, "|"), DECLARED)


def test_the_declaration_is_not_blamed_if_the_other_rows_fit_it(read):
    with pytest.raises(BadFile, match=r"row 1 has 8 .* Export it with quotes"):
        read(written(LISTED, "|"), DECLARED)


def test_a_blank_first_line_is_a_header_of_no_columns(opened):
    with pytest.raises(BadFile, match="row 2 has 7 fields where the header has 0"):
        list(opened("\n" + written(ROWS)).batches)


def test_too_few_declared_columns(refusal):
    found = refusal(written([[*row, "x"] for row in ROWS], "|@|"), DECLARED)
    assert "row 1 has 8 fields where 7 columns are declared; so have the rows after it" in found


@pytest.mark.parametrize(("name", "delimiter"), [("gbk", ","), ("gbk", "|"), ("utf-8", "\x01")])
def test_half_a_character_is_found_far_into_a_file(refusal, monkeypatch, name, delimiter):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 300)
    monkeypatch.setattr(encoding, "_TELLING_BYTES", 300)
    header, rows = cut(name, delimiter, 1).split(b"\n", 1)
    before = written(named('"a\nb"') * 1000, delimiter).encode(name)
    assert refusal(header + b"\n" + before + rows) == CUT.replace("row 3", "row 3003")


def test_the_last_lines_are_handed_over_after_all_the_rows(opened, refusal):
    text, rows = written([HEADER, *ROWS], "|") + "\nTOTAL|3|318.75\n(3 rows)\n\n", []
    with pytest.raises(OddLastLines) as last:
        rows.extend(filled_rows(grid := opened(text), range(7), grid.batches))
    assert [row for _, row in rows] == ROWS
    assert last.value.lines == [(6, ["TOTAL", "3", "318.75"]), (7, ["(3 rows)"])]
    assert "row 6 has 3 fields where the header has 7; the row is cut off" in refusal(text + written(ROWS, "|"))


def rfc(value, delimiter):
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL, lineterminator="").writerow([value])
    return text.getvalue()


def excel(value, delimiter):
    return rfc(value, delimiter) if set(value) & {*delimiter, '"', "\n"} else value


def spark(value, delimiter):
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"' if not value or set(value) & {*delimiter, '"', "\n"} else value


def copy(value, delimiter):
    return value.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t").replace("|", "\\|")


def mysql(value, delimiter):
    return value.replace("\\", "\\\\").replace("\n", "\\\n").replace("\t", "\\\t")


def hive(value, delimiter):
    return value


# Each writer has its delimiters, and a name that shows how it writes, since two writers can write the same bytes.
WRITERS = {
    rfc: (DELIMITERS, '"a" b'),
    excel: (DELIMITERS, '"a" b'),
    spark: (DELIMITERS, '"a" b'),
    copy: (["|"], 'a|"b'),
    mysql: (["\t"], 'a\t"b'),
    hive: ([one for one in DELIMITERS if one not in ",;"], '"a" b'),
}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("writer", WRITERS)
def test_a_random_table_in_a_random_dialect_reads_back_equal(numbered, monkeypatch, writer, seed):
    chance = random.Random(f"{writer.__name__} {seed}")
    for _ in range(5):
        monkeypatch.setattr(delimited, "BLOCK_BYTES", chance.choice([97, 512, 1 << 20]))
        delimiters, telling = WRITERS[writer]
        delimiter, has_header = chance.choice(delimiters), chance.random() < 0.6
        pieces = [*"ab9 测億東", '"', "'", "\\", "-", *([] if writer is hive else [delimiter, "\n", ","])]
        names = [f"x{''.join(chance.choices(pieces, k=chance.randrange(5)))}y" for _ in range(chance.randrange(1, 70))]
        names.insert(chance.randrange(len(names)), telling)
        rows = [named(name, at % 3)[at % 3] for at, name in enumerate(names)]
        end = chance.choice(["", "", delimiter]) + chance.choice(["\n", "\r\n"])
        fields = [[writer(value, delimiter) for value in row] for row in [HEADER] * has_header + rows]
        text = written(fields, delimiter, end)
        content = text.encode(chance.choice(["utf-8", "utf-8-sig", "gb18030", "utf-16"]))
        assert numbered(content, CAREFUL if has_header else DECLARED) == dict(enumerate(rows, 1 + has_header)), text
