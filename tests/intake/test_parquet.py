"""Parquet as Hive, Impala, Spark and DuckDB write it."""
# ruff: noqa: F811

import io
import uuid
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bythebook.intake.as_delivered import as_delivered
from bythebook.intake.files.grid import BadFile
from bythebook.intake.files.parquet import limits
from bythebook.intake.files.parquet.reader import read_parquet
from bythebook.intake.naming import TableNames
from bythebook.intake.read_mode import LENIENT, ReadMode
from bythebook.rulebook.tables import Column
from tests.intake.test_around import THERE, read  # noqa: F401
from tests.intake.test_as_delivered import TYPED
from tests.intake.test_files import HEADER, NAMES, ROWS, TABLE, parquet

DAY = 86_400_000_000
LAST = (date.max - date(1970, 1, 1)).days


def written(table, **options):
    pq.write_table(table, content := io.BytesIO(), **options)
    return content.getvalue()


def unchecked(*values):
    """A column that claims to be UTF-8."""
    return pa.array(values, pa.binary()).view(pa.string())


def gbk(*texts):
    return [text.encode("gbk") for text in texts]


@pytest.mark.parametrize(
    "changed",
    [
        {"id": [b"001", b"002"], "day": [b"20260930", b"2026-01-05"], "balance": [b"1234.5", b"41800000.01-"]},
        {"id": pa.array([b"001  ", b"002\0\0"], pa.binary(5)), "tags": [b"a|b", b"\\N"]},
        {"id": pa.array([b"001", b"002"], pa.large_binary()).dictionary_encode()},
        {"class": ["正常".encode(), "损失".encode()]},
        {"class": gbk("正常", "损失")},
        {"class": unchecked(*gbk("正常", "损失"))},
        {"tags": [[b"a", None, b"b"], None]},
        {"tags": pa.array([["a", "b"], []], pa.large_list(pa.large_string()))},
        {"balance": pa.array([row[3] for row in ROWS], pa.decimal64(12, 2))},
        {"balance": [7326.94 - 6092.44, -41800000.01]},
        {"day": pa.array([datetime(2026, 9, 29, 16, tzinfo=UTC), datetime(2026, 1, 5, 3, 1, 2, tzinfo=UTC)])},
        {"day": pa.array([1790726400_000000001, 1767571200_000000000], pa.timestamp("ns"))},
        {"day": pa.array([1790726400, 1767571200], pa.timestamp("s", "China Standard Time"))},
        {"photo": [b"\xff\xd8\xff", None], "address": [{"city": "x"}, None], "nothing": [None, None]},
        {"at": pa.array([1, 2], pa.time64("ns")), "end": pa.array([2**62, 0], pa.timestamp("us", "Asia/Shanghai"))},
        {"extra": pa.array([[("k", 1)], []], pa.map_(pa.string(), pa.int8())), "deep": [[["a"]], []]},
    ],
    ids=lambda changed: ",".join(changed),
)
def test_each_way_of_storing_a_column(read, changed):
    assert read(parquet(**changed), ".parquet") == (ROWS, {})


@pytest.mark.parametrize("kind", [pa.null(), pa.int32(), pa.binary(), pa.float32(), pa.list_(pa.string()), pa.date32()])
def test_a_column_of_nothing_but_blanks_may_have_any_type(read, kind):
    rows, said = read(parquet(tags=pa.nulls(2, kind), day=pa.nulls(2, kind), balance=pa.nulls(2, kind)), ".parquet")
    assert (rows, said) == ([[row[0], None, row[2], None, None] for row in ROWS], {})


@pytest.mark.parametrize("options", [{"store_decimal_as_integer": True}, {"use_compliant_nested_type": False}])
def test_the_layouts_of_old_and_new_spark(read, options):
    table = TYPED.set_column(4, "tags", [[["a", "b"], []]])
    assert read(written(table, store_schema=False, **options), ".parquet") == (ROWS, {})


def test_an_int96_is_an_instant_wherever_it_stands(read):
    days = pa.array([datetime.fromisoformat(f"{day} 16:00") for day in ("2026-09-29", "2026-01-04")])
    table = TYPED.set_column(1, "day", days).add_column(0, "two", [[{"a": 1, "b": [2]}] * 2])
    assert read(written(table, use_deprecated_int96_timestamps=True, store_schema=False), ".parquet") == (ROWS, {})


def test_impalas_int96_is_the_time_on_the_wall(read):
    days = pa.array([datetime.fromisoformat(f"{day} 17:23") for day in ("2026-09-30", "2026-01-05")])
    content = written(TYPED.set_column(1, "day", days), use_deprecated_int96_timestamps=True, store_schema=False)
    assert read(content.replace(b"parquet-cpp-arrow", b"impala version 4."), ".parquet") == (ROWS, {})


def test_a_uuid_is_an_id(read):
    ids = [uuid.UUID(int=number) for number in (1, 2)]
    rows, _ = read(parquet(id=pa.array([id_.bytes for id_ in ids], pa.uuid())), ".parquet")
    assert [row[0] for row in rows] == list(map(str, ids))


def test_a_columns_name_in_gbk(read):
    content = written(TYPED.rename_columns({"id": "XXXXXX"}).append_column("YY", [[1, 2]]), store_schema=False)
    assert read(content.replace(b"XXXXXX", *gbk("借据号")).replace(b"YY", b"\xff\xff"), ".parquet") == (ROWS, {})


@pytest.mark.parametrize(
    ("column", "values", "rule"),
    [
        ("class", ["正常".encode(), "损失".encode()[:-1]], "unknown-encoding"),
        ("class", [b"normal", "损失".encode()[:4]], "unknown-encoding"),
        ("class", [*gbk("正常"), "损失".encode("gbk")[:-1]], "unknown-encoding"),
        ("class", unchecked("正常".encode(), *gbk("损失")), "unknown-encoding"),
        ("id", unchecked(b"001", b"\xff"), "unknown-encoding"),
        ("tags", [[b"a"], [b"\xff"]], "unknown-encoding"),
        ("class", [None, {"code": "loss"}], "nested-value"),
        ("day", pa.array([0, 20260105], pa.int32()).view(pa.date32()), "not-a-date"),
        ("day", pa.array([0, 1790726400_000000], pa.timestamp("ms")), "not-a-date"),
    ],
)
def test_a_value_that_cannot_be_read_is_named_by_its_row(read, column, values, rule):
    _, said = read(written(TYPED.set_column(HEADER.index(column), column, pa.array(values))), ".parquet")
    assert list(said) == [rule]
    assert f"row 2, column {column}" in said[rule]


def test_a_name_that_is_not_utf_8_is_never_kept_as_delivered(tmp_path):
    table = TABLE.model_copy(update={"columns": {**TABLE.columns, "name": Column(type="text")}})
    for name, is_kept in [("客户".encode(), True), ("客户".encode("gbk"), False), ("客户".encode()[:-1], False)]:
        pq.write_table(TYPED.append_column("name", unchecked(b"a", name)), tmp_path / "t", write_statistics=False)
        assert bool(as_delivered(tmp_path / "t", TableNames(table, NAMES))) == is_kept


def test_bytes_are_read_only_in_the_regimes_own_encodings(read):
    _, said = read(parquet(**{"class": gbk("正常", "损失")}), ".parquet", ReadMode(encodings=("utf_8", "utf_16")))
    assert list(said) == ["unknown-encoding"]


@pytest.mark.parametrize(
    "days",
    [
        pa.array([2**31 - 1, -(2**31) + 1], pa.date32()),
        pa.array([2**63 - 1, -(2**63) + 1], pa.timestamp("us")),
        pa.array([(LAST + 1) * DAY + DAY // 4, -719164 * DAY], pa.timestamp("us", "UTC")),
        pa.array([(LAST + 1) * DAY - 1, -719162 * DAY], pa.timestamp("us", "Asia/Shanghai")),
    ],
)
def test_the_ends_of_time(read, days):
    rows, _ = read(written(TYPED.set_column(1, "day", days)), ".parquet")
    assert [row[1] for row in rows] == [date.max, date.min]


def test_a_file_with_one_wrong_byte_in_its_footer_is_read_or_refused(tmp_path):
    """pyarrow answers some such files by aborting the process."""
    content, path, naming = written(TYPED, store_schema=False), tmp_path / "loans.parquet", TableNames(TABLE, NAMES)
    footer = len(content) - 8 - int.from_bytes(content[-8:-4], "little")
    outcomes = set()
    for at in range(footer, footer + 250):
        path.write_bytes(content[:at] + bytes([content[at] ^ (2 if at % 2 else 8)]) + content[at + 1 :])
        try:
            outcomes.add(bool(as_delivered(path, naming) or list(read_parquet(path, THERE).batches)))
        except BadFile as bad:
            outcomes.add(bad.rule)
    assert {True, "unreadable-file"} <= outcomes


def test_the_first_reader_takes_bytes_as_it_did(read):
    rows, _ = read(parquet(**{"class": [b"normal", b"loss"]}), ".parquet", LENIENT)
    assert rows[0][2] == "b'normal'"


@pytest.mark.parametrize("options", [{}, {"use_dictionary": False, "column_encoding": {"id": "DELTA_BYTE_ARRAY"}}])
def test_a_table_that_is_honestly_alike_in_every_row_is_within_the_limit(tmp_path, monkeypatch, options):
    monkeypatch.setattr(limits, "SMALL_BYTES", 0)
    count = 100_000
    columns = {f"same{number}": pa.repeat(value, count) for number, value in enumerate(["normal", Decimal(1), 0] * 3)}
    columns |= {"id": [f"{number:020}" for number in range(count)], "days": [n * n % 97 for n in range(count)]}
    pq.write_table(pa.table(columns), path := tmp_path / "loans.parquet", compression="zstd", **options)
    assert [len(batch.rows) for batch in read_parquet(path, THERE).batches] == [count]


def test_one_long_remark_makes_the_batches_smaller_and_loses_no_row(tmp_path):
    remarks = ["x" * 100_000, *["short"] * 1_999]
    pq.write_table(pa.table({"remark": remarks}), path := tmp_path / "loans.parquet", compression="zstd")
    batches = list(read_parquet(path, THERE).batches)
    assert len(batches) > 1
    assert [text for batch in batches for text in batch.columns[0].to_pylist()] == remarks
    assert [row for batch in batches for row in batch.rows] == list(range(1, 2_001))
