"""Parquet gives the table that its CSV would, whether or not it has to be written again."""

from datetime import date
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bythebook.core import Period
from bythebook.engine.engine import ROW, Engine
from bythebook.intake.columns import arrow_schema
from bythebook.intake.naming import TableNames
from bythebook.intake.overlay import Correction, CorrectionKind, Corrections
from bythebook.intake.snapshot import SnapshotTable, take
from bythebook.store.files import Files
from tests.intake.test_files import HEADER, NAMES, ROWS, TABLE

TYPED = pa.table(list(map(list, zip(*ROWS, strict=True))), arrow_schema(TABLE))


def changed(name, values, kind=None):
    return TYPED.set_column(HEADER.index(name), name, pa.array(values, kind))


@pytest.fixture
def read(tmp_path):
    def read(table, corrections=None, edit=bytes):
        path, files = tmp_path / "loans.parquet", Files(tmp_path / "store")
        pq.write_table(table, path, row_group_size=1, compression="none")
        path.write_bytes(edit(path.read_bytes()))
        taken = SnapshotTable(**take(path, TableNames(TABLE, NAMES), corrections or {}, files))
        engine = Engine(tmp_path / "engine", Period.parse("2026"), {"t": taken.source(files, [*HEADER, ROW])})
        return taken.parquet == taken.delivered, [list(row) for row in engine.rows("from t order by id")]

    return read


@pytest.mark.parametrize(
    ("table", "is_kept"),
    [
        (TYPED, True),
        (changed("id", ["001", "002"], pa.large_string()), True),
        (changed("class", ["normal", "loss"], pa.dictionary(pa.int8(), pa.large_string())), True),
        (TYPED.select(HEADER[::-1]).append_column("remark", [["a", "b"]]), True),
        (TYPED.append_column(ROW, [[9, 9]]), False),
        (TYPED.rename_columns({"id": "借据号"}), False),
        (changed("id", ["001", " 002"]), False),
        (changed("class", ["normal", "损失"]), False),
        (changed("tags", ["a|b|a", ""]), False),
        (changed("balance", [row[3] for row in ROWS], pa.decimal128(30, 4)), False),
        (pa.concat_tables([TYPED, pa.table([[None]] * 5, TYPED.schema)]), False),
    ],
)
def test_only_a_file_that_is_already_typed_is_kept(read, table, is_kept):
    assert read(table) == (is_kept, [[*row, number] for number, row in enumerate(ROWS, 1)])


def test_a_number_that_does_not_fit_is_never_cut(read):
    _, rows = read(changed("balance", [Decimal("1.005"), Decimal(10**17)], pa.decimal128(30, 4)))
    assert [row[3] for row in rows] == [None, None]


def test_false_statistics_are_not_left_for_an_engine_to_believe(read):
    def days(day):
        return (day - date(1970, 1, 1)).days.to_bytes(4, "little")

    is_kept, rows = read(TYPED, edit=lambda data: data.replace(days(ROWS[0][1]), days(date(2030, 1, 1)), 1))
    assert (is_kept, rows[0][1]) == (False, date(2030, 1, 1))


def test_a_correction_finds_its_row_in_a_later_row_group(read):
    correction = Correction(
        table="loans", action=CorrectionKind.SET, key=("002",), old={"class": "loss"}, new={"class": "normal"}
    )
    is_kept, rows = read(TYPED, {"p-0001": Corrections(corrections=(correction,))})
    assert is_kept
    assert [(row[0], row[2], row[-1]) for row in rows] == [("001", "normal", 1), ("002", "normal", 2)]
