"""Which files make a table, and which sets of files make none."""

import json
import os
import random
import tarfile
import zipfile
from decimal import Decimal
from io import BytesIO

import openpyxl
import pytest

from bythebook.core import Period, Stop, spaced
from bythebook.intake.parts import names
from bythebook.rulebook.tables import Column
from tests.intake.parts.deliveries import HEADER, OTHER_JOB, TABLE, Taken, gz, parquet, spark, text, zipped

ONE, TWO, BOTH, BARE_TWO = text(1), text(2), text(1, 2), text(2, header="")


def workbook(content):
    book = openpyxl.Workbook()
    for line in content.splitlines():
        book.active.append(line.split(","))
    book.save(sink := BytesIO())
    return sink.getvalue()


def in_gbk(archive, name):
    """As Windows packs a name in China: in GBK, and with no flag to say so."""
    return archive.replace(b"X" * len(name.encode("gbk")), name.encode("gbk"))


def encrypted(archive):
    flags = archive.index(b"PK\x01\x02") + 8
    return archive[:flags] + b"\x01" + archive[flags + 1 :]


def commit(added, removed=()):
    return json.dumps({"added": added, "removed": removed})


@pytest.mark.parametrize(
    "name",
    spaced("""
    loans.dat LOANS.DEL loans_20260930.csv loans-2026-09-30.txt loans.2026.9.30.csv loans_2026_09_30.csv
    贷款_202609.csv 贷款2026年9月.csv 贷款（2026年9月30日）.csv 贷款2026年第三季度.csv 20260930_loans.csv
    loans202609.csv 2026-09-30loans.csv loans_2026Q3.csv loans_2026.csv loans_2026-09-30_001.dat
    loans_20260930235959.csv loans_20260930_183000.csv loans_20260101-20260930.csv loans_20260930_20261008.csv
    loans_202601-202609.csv loans_20260701_20260930.csv loans_v2.csv
    loans_0930.csv loans_260930.csv loans.dat.20260930 loans_20260930_000001.dat loans_20260930001.dat
    """),
)
def test_one_file_is_found_under_each_name(tmp_path, name):
    taken = Taken(tmp_path, {name: BOTH})
    assert (taken.ids, taken.unread, taken.table.file, taken.table.parts) == ([1, 2], [], name, ())


WHOLE = {
    "numbered": {"loans_1.csv": ONE, "loans_2.csv": TWO},
    "from 0, in two formats": {"loans_0.csv": ONE, "loans_1.xlsx": workbook(TWO)},
    "the first unnumbered": {"loans.csv": ONE, "loans_part2.csv": TWO},
    "in Chinese": {"贷款_第1部分.csv": ONE, "贷款_第2部分.csv": TWO},
    "a header only in the first": {"loans.001.dat": ONE, "loans.002.dat": BARE_TWO},
    "a header only in the first workbook": {"loans_1.xlsx": workbook(ONE), "loans_2.xlsx": workbook(BARE_TWO)},
    "by split": {"loans.csv.00": ONE, "loans.csv.01": BARE_TWO},
    "another order of columns": {"loans1.csv": ONE, "loans2.csv": "balance,x,loan_id,currency\n2.50,,L2,CNY\n"},
    "of 2": {"loans-00000-of-00002.parquet": parquet(1), "loans-00001-of-00002.snappy.parquet": parquet(2)},
    "dated and packed": {"loans_2026-09-30_001.dat.gz": gz(ONE), "loans_2026-09-30_002.dat.gz": gz(BARE_TWO)},
    "gzip in two members": {"loans.csv.gz": gz(ONE) + gz(BARE_TWO)},
    "gzip that a browser unpacked": {"loans.csv.gz": BOTH},
    "a gzipped workbook": {"loans.xlsx.gz": gz(workbook(BOTH))},
    "Spark's Parquet": {
        f"loans.parquet/{spark(0, '.snappy.parquet')}": parquet(),
        f"loans.parquet/{spark(1, '.snappy.parquet')}": parquet(1, 2),
        f"loans.parquet/.{spark(1, '.snappy.parquet')}.crc": "crc",
        "loans.parquet/_SUCCESS": "",
        "loans.parquet/._SUCCESS.crc": "crc",
    },
    "Spark's CSV": {
        f"loans.csv/{spark(0, '.csv.gz')}": gz(""),
        f"loans.csv/{spark(1, '.csv.gz')}": gz(ONE),
        f"loans.csv/{spark(1, '.csv.gz').replace('c000', 'c001')}": gz(TWO),
        "loans.csv/_SUCCESS": "",
    },
    "Databricks": {
        f"loans/{(part := 'part-00000-tid-7-' + OTHER_JOB + '-12-1-c000.csv')}": BOTH,
        "loans/_started_7": "",
        "loans/_committed_7": commit([part]),
    },
    "Hive": {"loans/000000_0": "", "loans/000001_0": ONE, "loans/000002_1": BARE_TWO},
    "Hive's Parquet": {"loans/dt=20260930/000000_0": parquet(1), "loans/dt=20260930/000001_0": parquet(2)},
    "Trino": {f"loans/20261008_020304_00012_abcde_{OTHER_JOB}": parquet(1, 2)},
    "by year and month": {"loans/year=2026/month=9/data_0.parquet": parquet(1, 2)},
    "by a column that the files have too": {"loans/currency=CNY/data_0.parquet": parquet(1, 2)},
    "by a code like a month": {"loans/org=200101/000000_0": ONE, "loans/org=200102/000000_0": TWO},
    "a dated folder": {"loans_20260930/east.csv": ONE, "loans_20260930/west.csv": TWO},
    "a folder of the day": {"loans/20260930/part1.csv": ONE, "loans/20260930/part2.csv": TWO},
    "a zip": {"loans.zip": zipped({"loans.csv": BOTH, "__MACOSX/._loans.csv": "x", ".DS_Store": "x"})},
    "a zip of any name": {"loans.csv.zip": zipped({"out/export_20260930.csv": BOTH})},
    "a zip with a short date": {"loans_0930.zip": zipped({"loans_1.csv": ONE, "loans_2.csv": TWO})},
    "numbered zips": {"loans_1.zip": zipped({"loans.csv": ONE}), "loans_2.zip": zipped({"loans.csv": TWO})},
    "a zip of a folder": {"loans.zip": zipped({f"loans/{spark(0)}": BOTH, "loans/_SUCCESS": ""})},
    "a zip of what a folder holds": {"loans.zip": zipped({spark(0): ONE, spark(1): TWO, "_SUCCESS": ""})},
    "a delivery": {
        "1104_20261008.zip": zipped({"a/20260930/loans_1.csv.gz": gz(ONE), "a/20260930/customers.csv": "x"}),
        "1104_b.zip": zipped({"b\\loans_2.csv": TWO}),
    },
    "GBK in a zip": {"报送.zip": in_gbk(zipped({"XXXX.csv": BOTH}), "贷款")},
    "GBK on the disk": {os.fsdecode("贷款.csv".encode("gbk")): BOTH},
}


@pytest.mark.parametrize("files", WHOLE.values(), ids=WHOLE)
def test_a_whole_table_is_read_with_nothing_left_or_doubted(tmp_path, files):
    taken = Taken(tmp_path, files)
    assert [(row["loan_id"], row["currency"], row["balance"]) for row in taken.rows] == [
        ("L1", "CNY", Decimal("1.50")),
        ("L2", "CNY", Decimal("2.50")),
    ]
    assert (taken.unread, taken.queries) == ([], [])


REFUSED = {
    "missing-part": [
        ({"loans_1.csv": ONE, "loans_3.csv": TWO}, "part 2 is missing"),
        ({"loans_2.csv": ONE}, "part 1 is missing"),
        ({"loans.csv": ONE, "loans_part3.csv": TWO}, "part 2 is missing"),
        ({"loans-1-of-3.csv": ONE, "loans-2-of-3.csv": TWO}, "part 3 is missing"),
        ({"loans-0-of-3.csv": ONE, "loans-1-of-3.csv": TWO}, "part 2 is missing"),
        ({"loans_1.csv": ONE, "loans_999999999.csv": TWO}, "11, … is missing"),
        ({"loans/part-00000": ONE, "loans/part-00002": TWO}, "part 1 is missing"),
        ({f"loans/{spark(0)}": ONE, f"loans/{spark(0).replace('c000', 'c002')}": TWO}, "part 1 is missing"),
        ({"loans/part-00001": ONE, "loans/part-00002": TWO}, "part 0 is missing"),
        ({"loans.zip": zipped({"part_1.csv": ONE, "part_3.csv": TWO})}, "part 2 is missing"),
        ({f"loans/{spark(0)}": ONE, f"loans/.{spark(1)}.crc": "crc", "loans/_SUCCESS": ""}, f"lacks {spark(1)}"),
        ({f"loans/{spark(0)}": ONE, "loans/_committed_1": commit([spark(0), spark(1)])}, f"lacks {spark(1)}"),
    ],
    "repeated-part": [
        ({"loans_1.csv": ONE, "loans_01.csv": TWO}, "are both part 1"),
        ({"loans_1.csv": ONE, "loans_1.csv.gz": gz(ONE)}, "are both part 1"),
        ({"loans_1.csv": ONE, "loans_2.csv": ONE}, "are the same file"),
        ({"loans/000000_0": ONE, "loans/000000_1": TWO}, "are both part 0"),
        ({f"loans/{spark(0)}": ONE, f"loans/{spark(0, '.csv.gz')}": gz(ONE)}, "are both part 0"),
        ({"loans.zip": zipped([("a.csv", ONE), ("a.csv", TWO)])}, "two files called a.csv"),
    ],
    "several-files": [
        ({"loans.csv": BOTH, "loans_1.csv": ONE, "loans_2.csv": TWO}, "several files"),
        ({"loans.csv": BOTH, "loans/part-00000": ONE}, "several files"),
        ({"loans.csv": BOTH, "loans_20260930.csv": ONE}, "several files"),
        ({"loans.csv": BOTH, "all.zip": zipped({"loans.parquet": parquet(1)})}, "all.zip/loans.parquet"),
        ({"loans_1.csv": ONE, "贷款_2.csv": TWO}, "several files"),
        ({"loans/loans.csv": BOTH, "loans/loans_0.csv": ONE}, "several files"),
        *(
            ({"loans_20260930.csv": ONE, f"loans_20260930{second}.csv": TWO}, "several files")
            for second in ("_1", "_2", " 2", "_v2", "_V1.1", "_final", "（更正）", "_20261008")
        ),
        ({"loans_v1_1.csv": ONE, "loans_v2_2.csv": TWO}, "several files"),
        ({"loans/loans.csv": ONE, "loans/loans_v2.csv": TWO}, "several files"),
        ({"loans.csv": ONE, "all.zip": zipped({"loans.csv": TWO})}, "all.zip/loans.csv"),
        ({"loans_1of2.csv": ONE, "loans_2of3.csv": TWO}, "disagree"),
    ],
    "unfinished-write": [
        ({f"loans/{spark(0)}": ONE, "loans/_temporary/0/x": ""}, "loans/_temporary"),
        ({"loans.zip": zipped({f"_temporary/0/{spark(0)}": ONE})}, "_temporary"),
        ({"loans/000000_0": ONE, "loans/.hive-staging_hive_1/x": ""}, ".hive-staging"),
        ({f"loans/{spark(0)}": ONE, "loans/_started_1": ""}, "_started_1"),
        ({"loans/000000_0": ONE, "loans/000001_0._COPYING_": TWO}, "_COPYING_"),
        ({"loans_1.csv": ONE, "loans_2.csv.filepart": TWO}, "loans_2.csv.filepart"),
    ],
    "wrong-date": [
        (
            {"loans_20260831.csv": ONE},
            "loans_20260831.csv is dated 20260831, but the period 2026-09 ends on 2026-09-30",
        ),
        ({"loans_20260931.csv": ONE}, "20260931"),
        ({"loans_20260831_20260930.csv": ONE}, "20260831"),
        ({"loans_20260930.csv": ONE, "loans_20261008.csv": TWO}, "20261008"),
        ({"loans/loans_2025.csv": ONE}, "2025"),
        ({"loans/2025/east.csv": ONE}, "2025"),
        ({"loans/part-00000-20260831.csv": ONE}, "20260831"),
        ({"loans.zip": zipped({"export_260831.csv": ONE})}, "260831"),
        ({"loans_20260831.zip": zipped({"20260930/loans.csv": ONE})}, "20260831"),
        ({"loans_0831.zip": zipped({"loans_1.csv": ONE})}, "0831"),
        ({"loans_0831.csv": ONE}, "dated 0831"),
        ({"202608贷款.csv": ONE}, "202608"),
        ({"loans_2025.csv": ONE}, "2025"),
        ({"loans_2026Q2.csv": ONE}, "2026q2"),
        ({"loans_20260929.csv": ONE, "loans_20260930.csv": TWO}, "20260929"),
        ({"loans_20260930_1.csv": ONE, "loans_20260831_2.csv": TWO}, "20260831"),
        ({"loans/dt=2026-08-31/000000_0": ONE}, "2026-08-31"),
        ({"loans/dt=20260831/000000_0": ONE, "loans/dt=20260930/000000_0": TWO}, "20260831"),
        ({"loans/year=2026/month=8/000000_0": ONE}, "202608"),
        ({"loans/month=8/000000_0": ONE}, "202608"),
        ({"loans/数据日期=202608/000000_0": ONE}, "202608"),
        ({"loans/year=2025/000000_0": ONE}, "2025"),
        ({"loans.zip": zipped({"export_20260831.csv": ONE})}, "20260831"),
        ({"loans.zip": zipped({"export_20260831120000.csv": ONE})}, "20260831"),
        ({"all_202608.zip": zipped({"loans.csv": ONE})}, "202608"),
    ],
    "missing-file": [
        ({"loans.tar.gz": gz("x")}, "loans.tar.gz: it is packed with tar.gz"),
        ({"loans (2).csv": ONE, "loans_old.csv": ONE, "loans/_SUCCESS": ""}, "no file for the table loans"),
        ({"all.zip": zipped({"loans.csv": BOTH})[:-30]}, "all.zip: the archive is cut off"),
    ],
    "unreadable-file": [
        ({"loans.csv.gz": gz(BOTH)[:-10]}, "cut off"),
        ({"loans.csv.gz": gz(BOTH)[:-8] + bytes(8)}, "damaged (CRC"),
        ({"loans.zip": zipped({"loans.csv": BOTH})[:-30]}, "cut off"),
        ({"loans.zip": zipped({"loans.csv": BOTH}, zipfile.ZIP_STORED).replace(b"2.50", b"3.50")}, "damaged (Bad CRC"),
        ({"loans.csv.gz": gz(tarfile.TarInfo("loans.csv").tobuf() + BOTH.encode())}, "is tar"),
        ({"loans/000000_0": b"ORC\x11\x00"}, "is ORC"),
        ({"loans.zip": zipped({"loans.csv": BOTH}, zipfile.ZIP_BZIP2)}, "packed with bzip2"),
        ({"loans.zip": BOTH}, "is no zip archive"),
        ({f"loans/{spark(0, '.snappy.orc')}": b"ORC\x00"}, "written as ORC"),
        ({f"loans/{spark(0, '.parquet')}": parquet(1), "loans/_delta_log/0.json": "{}"}, "Delta Lake"),
        ({"loans_1.parquet": parquet(1), "loans_2.parquet": b""}, "loans_2.parquet"),
    ],
    "encrypted-archive": [({"loans.zip": encrypted(zipped({"loans.csv": BOTH}))}, "it is encrypted")],
    "archive-too-large": [
        ({"loans.zip": zipped({"x" * 1001: ONE})}, "over 1,000 characters"),
        ({"loans.zip": zipped({"loans.csv.gz": gz(ONE) + gz(bytes(1 << 20)) * 33})}, "200 times"),
    ],
    "nested-archive": [
        ({"all.zip": zipped({"loans.zip": zipped({"loans.csv": BOTH})})}, "within an archive"),
        ({"loans.csv.gz": gz(gz(BOTH))}, "within an archive"),
    ],
    "no-header": [
        ({"loans/000000_0": "", "loans/000001_0": ""}, "it is empty"),
        ({"loans1.csv": ONE, "loans2.csv": "currency,loan_id,balance\n", "loans3.csv": BARE_TWO}, "different ones"),
    ],
    "missing-column": [({"loans_1.csv": ONE, "loans_2.csv": "loan_id,currency\nL2,CNY\n"}, "loans_2.csv has no")],
    "ragged-row": [({"loans_1.csv": ONE, "loans_2.csv": f"{BARE_TWO}L3,CNY,1,2\n{BARE_TWO}"}, "where the header")],
    "wrong-partition": [
        ({"loans/currency=CNY/1.csv": ONE, "loans/currency=USD/1.csv": TWO}, "row 2 has currency “CNY”, but"),
        ({"loans/currency=__HIVE_DEFAULT_PARTITION__/1.parquet": parquet(1)}, "its folder says “”"),
    ],
    "wrong-unit": [({"loans.zip": zipped({"余额（万元）.csv": BOTH})}, "万元")],
}


@pytest.mark.parametrize(
    ("rule", "files", "says"),
    [(rule, *case) for rule, own in REFUSED.items() for case in own],
    ids=lambda one: " ".join(one) if isinstance(one, dict) else "",
)
def test_files_that_are_no_whole_table_of_the_period_are_refused(tmp_path, rule, files, says):
    with pytest.raises(Stop) as stop:
        Taken(tmp_path, files)
    assert stop.value.findings[0].rule == rule
    assert says in str(stop.value)


@pytest.mark.parametrize(
    ("files", "query"),
    [
        ({f"loans/{spark(0)}": ONE, f"loans/{spark(2)}": TWO, "loans/_SUCCESS": ""}, "part-gap"),
        ({"loans/000001_0": BOTH}, "part-gap"),
        ({"loans/0001.csv": ONE, "loans/0005.csv": TWO}, "part-gap"),
        ({f"loans/{spark(0)}": BOTH}, "no-success-marker"),
        ({f"loans/{spark(0)}": ONE, f"loans/{spark(0, job=OTHER_JOB)}": TWO, "loans/_SUCCESS": ""}, "several-writes"),
        ({"loans/000000_0": ONE, "loans/000000_0_copy_1": TWO}, "several-writes"),
        ({"loans_1.csv": BOTH, "loans_2.csv": ""}, "empty-part"),
    ],
)
def test_what_may_be_whole_is_read_and_queried(tmp_path, files, query):
    taken = Taken(tmp_path, files)
    assert (taken.ids, taken.queries) == ([1, 2], [query])


@pytest.mark.parametrize(
    ("files", "stray"),
    [
        ({"loans.csv": BOTH}, "loans (2).csv"),
        ({"loans/part-00000.csv": BOTH}, "loans/part-00001.csv.bak"),
        ({"loans_1.csv": BOTH}, "loans_1 - 副本.csv"),
        ({"loans_20260930.csv": BOTH}, "loans_20260831.csv"),
        ({"loans/part-00000.csv": BOTH}, "loans/part-00000 (1).csv"),
        ({"loans/part-00000.csv": BOTH}, "loans/notes.txt"),
        ({"loans/part-00000.csv": BOTH}, "loans/old/part-00001.csv"),
        ({"loans/east.csv": BOTH}, "loans/east - Copy.csv"),
        ({f"loans/{spark(0)}": BOTH, "loans/_committed_1": commit([spark(0)], [spark(1)])}, f"loans/{spark(1)}"),
    ],
)
def test_a_stray_file_is_named_and_not_read(tmp_path, files, stray):
    taken = Taken(tmp_path, files | {stray: text(3)})
    assert (taken.ids, taken.unread) == ([1, 2], [stray])


def test_what_an_archive_holds_besides_its_tables_is_named(tmp_path):
    taken = Taken(tmp_path, {"all.zip": zipped({"out/loans.csv": BOTH, "out/x.doc": "x", "../readme.txt": "x"})})
    assert (taken.table.file, taken.unread) == ("all.zip/out/loans.csv", ["all.zip/../readme.txt", "all.zip/out/x.doc"])


def test_an_archive_that_was_unpacked_beside_itself_gives_no_table_at_all(tmp_path):
    archive = {"all.zip": zipped({"loans.csv": ONE, "customers.csv": "x"})}
    taken = Taken(tmp_path / "both", archive | {"loans.csv": ONE})
    assert (taken.ids, taken.unread) == ([1], ["all.zip"])
    with pytest.raises(Stop, match="no file for the table loans"):
        Taken(tmp_path / "backup", archive | {"customers.csv": "x"})


def test_a_partition_gives_its_column(tmp_path):
    values = {"CNY": 1, "US%2FD": 2, "__HIVE_DEFAULT_PARTITION__": 3, "20250101": 4}
    files = {f"loans/currency={v}/{spark(n, '.parquet')}": parquet(n, without=["currency"]) for v, n in values.items()}
    taken = Taken(tmp_path, files | {"loans/_SUCCESS": ""})
    assert {row["loan_id"]: row["currency"] for row in taken.rows} == {
        "L1": "CNY",
        "L2": "US/D",
        "L3": None,
        "L4": "20250101",
    }
    assert taken.queries == []


def test_a_partition_that_is_not_entered_stops_the_run(tmp_path):
    (tmp_path / "data/loans").mkdir(parents=True)
    (tmp_path / "data/loans/currency=USD").symlink_to(tmp_path)
    with pytest.raises(Stop, match="currency=USD cannot be read: it is a folder that is linked"):
        Taken(tmp_path, {"loans/currency=CNY/000000_0": ONE})


def test_a_column_that_may_be_absent_is_in_every_part_or_in_none(tmp_path):
    branch = Column(type="id", may_be_absent=True)
    table = TABLE.model_copy(update={"columns": TABLE.columns | {"branch": branch}})
    files = {"loans_1.csv": ONE, "loans_2.csv": f"branch,{HEADER}01,L2,CNY,2\n"}
    with pytest.raises(Stop, match=r"loans_1.csv has no column branch, which loans_2.csv has"):
        Taken(tmp_path, files, table=table)


@pytest.mark.parametrize(
    ("period", "right", "wrong"),
    [
        ("2026-W39", "2026W39", "202609"),
        ("2026-09-T2", "20260920", "20260930"),
        ("2026-Q3", "202609", "202607"),
        ("FYE2027-03-Q1", "2027Q1", "2026Q1"),
    ],
)
def test_a_date_is_the_periods_if_they_end_together(period, right, wrong):
    said = [names.parse(f"loans_{date}.csv", ["loans"]).dates for date in (right, wrong)]
    assert [names.is_of(Period.parse(period), dates) for dates in said] == [True, False]


def test_a_name_that_the_settings_give_is_taken_as_it_stands():
    assert names.parse("LN_20250101_7.csv", ["LN_20250101_7.csv"]) == names.FileName("ln_20250101_7.csv")
    assert names.bare("ODS_LN2_20260930_001.dat.gz") == "ods_ln2"


@pytest.mark.parametrize("seed", range(25))
def test_a_table_cut_into_parts_reads_the_same_and_not_without_an_inner_one(tmp_path, seed):
    chance, ids = random.Random(seed), list(range(1, 41))
    cuts = [0, *sorted(chance.sample(range(1, 40), chance.randint(2, 11))), 40]
    spelling = chance.choice(["loans_{}.csv", "贷款_20260930_{:03}.dat", "loans/part{}.txt", "loans.del.{:02}"])
    first, repeats_header, pack = chance.randint(0, 1), chance.random() < 0.5, chance.choice([str.encode, gz])
    parts = {
        spelling.format(first + at): pack(text(*ids[cuts[at] : end], header=HEADER if repeats_header or not at else ""))
        for at, end in enumerate(cuts[1:])
    }
    send = chance.choice([dict, lambda files: {"all.zip": zipped(files)}])
    taken = Taken(tmp_path / "whole", send(parts))
    assert taken.ids == ids
    assert taken.table.row_name(taken.rows[-1]["_row"]).endswith(f"{[*parts][-1]}:{40 - cuts[-2] + repeats_header}")
    del parts[chance.choice([*parts][1:-1])]
    with pytest.raises(Stop, match="is missing"):
        Taken(tmp_path / "short", send(parts))
