"""A declared flag says that a table's files are whole, and what it says of them is checked."""

import gzip
import hashlib
import io
import zipfile

import pytest

from bythebook.core import Refused, Severity
from tests.support.totals import BODY, HEADER, ROWS

SIZE, MD5 = len(BODY), hashlib.md5(BODY.encode()).hexdigest()
CUT = HEADER + ROWS[0] + ROWS[2]
FLAGS = {
    f"loans.csv {SIZE} 3 20260930\n": {"name", "size", "rows", "date"},
    f"loans.csv|@|{SIZE}|@|3|@|2026-09-30|@|2026-10-01 02:00:00|@|\r\n": {"name", "size", "rows", "date"},
    "/data/out/loans.csv\x013\x0120260930\x0120261001": {"name", "rows", "date"},
    f"loans.csv\n{SIZE}\n3\n": {"name", "size", "rows"},
    "3|600.60": {"rows", "balance"},
    "\ufeff3,600.60\r\n": {"rows", "balance"},
    "3": {"rows"},
    "共3条": {"rows"},
    '{"rows": 3, "sums": {"balance": "600.60"}}': {"rows", "balance"},
    "TOTAL_COUNT=3": {"rows"},
    "file=loans.csv\n3": {"name", "rows"},
    f"{MD5}  loans.csv\n": {"name", "checksum"},
    f"MD5 (loans.csv) = {MD5.upper()}\n": {"name", "checksum"},
    hashlib.sha256(BODY.encode()).hexdigest(): {"checksum"},
    "file,rows,balance\nloans.csv,3,600.60\n": {"name", "rows", "balance"},
    "rows=3 sum_balance=600.60 date=2026/9/30": {"rows", "balance", "date"},
    "Record Count: 3, Total Amount: 600.60": {"rows", "balance"},
    "文件名：loans.csv\n记录数：3\n数据日期：2026年9月30日\n": {"name", "rows", "date"},
    '{\n  "file": "loans.csv",\n  "rows": 3\n}\n': {"name", "rows"},
    "<?xml version='1.0'?>\n<file><filename>loans.csv</filename><recordnum>3</recordnum></file>": {"name", "rows"},
    f"FILENAME=loans.csv\nFILESIZE={SIZE}\nROWCOUNT=3\nCREATEDATETIME=2026-10-01 02:00:00\nSQL=select * from t where "
    "a=1\nCOLUMNCOUNT=6\nCOLUMNDESCRIPTION=\n1$$ID$$VARCHAR(20)\n": {"name", "size", "rows"},
}


@pytest.mark.parametrize(("flag", "said"), FLAGS.items())
def test_a_flag_is_checked_and_notices_a_lost_row(check, flag, said):
    whole = check({"loans.csv": BODY, "loans.ok": flag}, flag=".ok")
    assert (whole.rows, whole.agreed, whole.red) == (3, said, {})
    assert check({"loans.csv": CUT, "loans.ok": flag}, flag=".ok").red.keys() == said - {"name", "date"}


@pytest.mark.parametrize("name", ["loans.ok", "loans.csv.ok", "LOANS.OK", "loans_20260930.ok", "loans.dat.ok"])
@pytest.mark.parametrize("content", ["", "OK\n"])
def test_a_flag_that_says_nothing_is_stored_with_its_table(check, name, content):
    found = check({"loans.csv": BODY, name: content}, flag=".ok")
    assert (found.agreed, found.findings, set(found.table.files)) == (set(), [], {"loans.csv", name})


@pytest.mark.parametrize(
    ("name", "content", "rule", "says"),
    [
        ("cards.ok", "", "missing-flag", "no flag .ok says that loans.csv is whole"),
        ("loans_20260831.ok", "", "missing-flag", "loans_20260831.ok is of another period"),
        ("loans.ok", "loans_20260831.csv 3", "name", "the delivery has loans.csv"),
        ("loans.ok", "cards.csv 3", "name", "cards.csv"),
        ("loans.ok", "3 20260831", "date", "20260831"),
        ("loans.ok", "3 20261031", "date", "20261031"),
        ("loans.ok", "date=2026-08-31", "date", "the period is 2026-09"),
        ("loans.ok", "90", "size", "90 is no count or sum"),
        ("loans.ok", "size=12", "size", "size"),
        ("loans.ok", "rows=many", "rows", "not a number"),
        ("loans.ok", "status=FAILED", "status", "FAILED"),
        ("loans.ok", b"\xff\x00\x81", "unreadable-flag", "not text"),
        ("loans.ok", "3\n" * (1 << 20), "unreadable-flag", "over 1 MiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_flag_that_is_missing_or_disagrees(check, name, content, rule, says):
    [(found, line)] = check({"loans.csv": BODY, name: content}, flag=".ok").red.items()
    assert (found, says in line.message.en) == (rule, True)


def test_a_flag_whose_only_figure_has_an_unknown_key_is_a_query(check):
    found = check({"loans.csv": BODY, "loans.ok": "file=loans.csv\nzs=4"}, flag=".ok")
    assert list(found.of(Severity.QUERY)) == ["totals-unchecked"]


def test_declared_fields_name_the_values(check):
    flag = {"file": ".flg", "fields": ["lines", "_", "balance"]}
    assert check({"loans.csv": BODY, "loans.flg": "4 77 600.60"}, flag=flag).agreed == {"lines", "balance"}
    assert list(check({"loans.csv": BODY, "loans.flg": "3 77 600.60"}, flag=flag).red) == ["lines"]
    assert list(check({"loans.csv": BODY, "loans.flg": "4 600.60"}, flag=flag).red) == ["unreadable-flag"]
    with pytest.raises(Refused, match="“row” is no column of numbers"):
        check(BODY, flag={"file": ".flg", "fields": ["row"]})


def test_each_part_needs_a_flag_of_its_own_or_one_that_lists_it(check):
    parts = {"loans_1.csv": HEADER + ROWS[0], "loans_2.csv": HEADER + ROWS[1] + ROWS[2]}

    def red(**flags):
        return list(check(parts | {f"{name}.ok": text for name, text in flags.items()}, flag=".ok").red)

    assert red(loans_1="1", loans_2="2") == red(loans="3") == red(loans="loans_1.csv 1\nloans_2.csv 2") == []
    assert red(loans_1="2", loans_2="1") == ["rows"]
    assert red(loans_1="1") == ["missing-flag"]
    assert red(loans_1="", loans_2="", loans_3="") == ["missing-part"]
    assert red(loans="loans_1.csv 1") == red(loans="loans_1.csv 1\nloans_2.csv 2\nloans_3.csv 9") == ["name"]


def test_one_flag_for_the_whole_delivery(check):
    def found(text):
        return check({"loans.csv": BODY, "all_20260930.flg": text}, flag="all_{date}.flg")

    assert found("20260930\ncards.csv|9|1.00\nloans.csv|3|600.60\nTOTAL|2\n").given == {"rows", "balance"}
    assert found("cards 9\nloans 3\n").agreed == {"name", "rows"}
    assert found("").findings == []
    assert list(found("cards.csv 3\n").red) == ["name"]


def test_a_flag_may_speak_of_a_file_before_it_was_packed_or_lie_in_its_archive(check):
    packed = gzip.compress(BODY.encode())
    for text in (f"loans.csv {SIZE} 3 {MD5}", f"loans.csv.gz {len(packed)} 3 {hashlib.md5(packed).hexdigest()}"):
        found = check({"loans.csv.gz": packed, "loans.csv.ok": text}, flag=".ok")
        assert found.agreed == {"name", "size", "rows", "checksum"}
    for name in ("loans.zip", "month.zip"):
        with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
            archive.writestr("loans.csv", BODY)
            archive.writestr("loans.flg", f"loans.csv {SIZE} 3")
        assert check({name: saved.getvalue()}, flag=".flg").agreed == {"name", "size", "rows"}


def test_a_folder_of_parts_has_its_flag_inside_or_beside_it(check):
    parts = {"loans/000000_0": HEADER + ROWS[0], "loans/000001_0": HEADER + ROWS[1] + ROWS[2]}
    for name, flag in (("loans.ok", ".ok"), ("loans/done.ok", ".ok"), ("loans/_SUCCESS", "_SUCCESS")):
        assert check(parts | {name: "3"}, flag=flag).agreed == {"rows"}
