"""Parquet files of a few kilobytes that stand for gigabytes, read in a process that is held to little of either."""

from datetime import date
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bythebook.intake.files.grid import BadFile
from bythebook.intake.files.parquet import limits
from bythebook.intake.files.parquet.reader import read_parquet
from bythebook.intake.read_mode import CAREFUL
from tests.faults.aftermath import assert_refused
from tests.faults.harness import RUN
from tests.faults.test_limits import MIB, capped

RATIO = "decodes to more than 2,000 times its size"


def repeated(value, count, kind=None):
    return pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int8()), count), pa.array([value], kind))


def loans(count, **changed):
    """The columns have the table's own types, so that the file would be kept as it is."""
    money = pa.scalar(Decimal(1), pa.decimal128(18, 2))
    row = {"loan_id": "1", "date": date(1998, 1, 1), "amount": money, "duration": 12, "payments": money, "status": "A"}
    return pa.table({name: pa.repeat(value, count) for name, value in row.items()} | changed)


def one_list(member, count):
    return pa.ListArray.from_arrays([0, count], repeated(member, count))


BOMBS = {
    "rows": (lambda: pa.table(dict.fromkeys(loans(1).column_names, pa.nulls(10_000_000))), {}, RATIO),
    "a repeated id": (lambda: loans(10_000, loan_id=repeated("1" * MIB, 10_000)), {}, RATIO),
    "a repeated code": (lambda: loans(10_000, status=repeated("A" * MIB, 10_000)), {"store_schema": True}, RATIO),
    "a shared prefix": (
        lambda: loans(300, loan_id=pa.chunked_array([pa.array(["1" * MIB])] * 300)),
        {"use_dictionary": False, "column_encoding": {"loan_id": "DELTA_BYTE_ARRAY"}, "data_page_size": 8 * MIB},
        RATIO,
    ),
    "a long list": (lambda: loans(1, status=one_list("A", 10_000_000)), {}, RATIO),
    "a list of long members": (lambda: loans(1, status=one_list("A" * MIB, 10_000)), {}, RATIO),
    "pages": (lambda: loans(5, loan_id=pa.repeat("1" * 30 * MIB, 5)), {"use_dictionary": False}, RATIO),
    "a value": (lambda: loans(1, loan_id=["1" * 33 * MIB]), {"use_dictionary": False}, "a value of more than 32 MiB"),
}


def deliver(project, table, **options):
    (project.root / "data/loans.csv").unlink()
    options = {"compression": "zstd", "write_statistics": False, "store_schema": False} | options
    pq.write_table(
        table, path := project.root / "data/loans.parquet", len(table), max_rows_per_page=len(table), **options
    )
    return path


@pytest.mark.parametrize("name", BOMBS)
def test_a_small_file_that_stands_for_a_huge_table_stops_the_run(ready, name):
    project, (make, options, cause) = ready("run"), BOMBS[name]
    assert deliver(project, make(), **options).stat().st_size < 16 << 10
    answer = capped(project, *RUN)
    assert_refused(answer, cause)
    assert answer.rules == {"parquet-too-large"}


def test_a_want_of_memory_is_not_called_a_cut(tmp_path, monkeypatch):
    pq.write_table(loans(1), path := tmp_path / "loans.parquet")
    monkeypatch.setattr(limits.DecodingLimit, "spend", lambda *_: pa.allocate_buffer(1 << 60))
    with pytest.raises(BadFile, match="not enough memory"):
        list(read_parquet(path, CAREFUL).batches)
