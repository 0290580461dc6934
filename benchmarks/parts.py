"""Times the reading of one table as a file, as parts and packed, as ratios to the one file of each format."""

import gzip
import shutil
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import duckdb

from bythebook.intake.naming import TableNames
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.snapshot import find, take
from bythebook.rulebook.project import Names
from bythebook.rulebook.tables import Table
from bythebook.store.files import Files

PARTS = 200
COLUMNS = {"loan_id": "id", "customer_id": "id", "granted_on": "date", "balance": "money", "currency": "text"}
TABLE = Table.model_validate(
    {"table": "loans", "title": {"zh": "贷款", "en": "Loans"}, "citation": "None", "key": ["loan_id"]}
    | {"columns": {name: {"type": kind} for name, kind in COLUMNS.items()}}
)
ROWS = """
select 'L' || n as loan_id, 'C' || hash(n) % 1000000 as customer_id, date '2020-01-01' + (n % 2000)::int as granted_on,
    (hash(n + 1) % 100000000 * 0.01)::decimal(18, 2) as balance, ['CNY', 'USD'][n % 2 + 1] as currency
from range({start}, {end}) as numbers(n)
"""


def write(root: Path, rows: int) -> None:
    for kind in ("parquet", "csv"):
        (root / f"{kind}: one file").mkdir()
        (parts := root / f"{kind}: {PARTS} parts/loans").mkdir(parents=True)
        duckdb.execute(f"copy ({ROWS.format(start=0, end=rows)}) to '{root}/{kind}: one file/loans.{kind}'")
        for at in range(PARTS):
            own = ROWS.format(start=rows * at // PARTS, end=rows * (at + 1) // PARTS)
            duckdb.execute(f"copy ({own}) to '{parts}/part-{at:05}.{kind}'")
    text = root / "csv: one file/loans.csv"
    for packing in ("gzip", "zip"):
        (root / f"csv: {packing}").mkdir()
    with text.open("rb") as plain, gzip.open(root / "csv: gzip/loans.csv.gz", "wb", 1) as packed:
        shutil.copyfileobj(plain, packed)
    with zipfile.ZipFile(root / "csv: zip/loans.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(text, text.name)


def timed(folder: Path, rows: int) -> tuple[float, float]:
    """The seconds on the clock, and of processor time."""
    naming, started = TableNames(TABLE, Names()), (time.perf_counter(), time.process_time())
    with tempfile.TemporaryDirectory() as store:
        found = find(Catalog.of_folder(folder, ["loans"], Names()), naming)
        assert found
        assert take(found, naming, {}, Files(Path(store)))["rows"] == rows
        return time.perf_counter() - started[0], time.process_time() - started[1]


def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as root:
        write(Path(root), rows)
        taken = {folder.name: timed(folder, rows) for folder in sorted(Path(root).iterdir())}
    for name, (seconds, processor) in taken.items():
        one = taken[f"{name.partition(':')[0]}: one file"]
        clock = f"{seconds:6.1f} s {seconds / one[0]:5.1f}×"
        print(f"{name:20}{clock}   processor {processor:5.1f} s {processor / one[1]:5.1f}×")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000_000)
