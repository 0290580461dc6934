"""Processor time to read a million rows of each dialect of text, against Arrow's own reader on plain CSV."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.csv

from bythebook.intake.files.delimited import read_delimited
from bythebook.intake.read_mode import CAREFUL

ROWS, DISTINCT = 1_000_000, 10_000
HEADER = ["as_of", "loan_id", "customer_id", "name", "product", "currency", "balance", "risk_class", "acceptor", "tags"]
Writer = Callable[[list[str]], str]
DIALECTS: dict[str, tuple[Writer, str]] = {
    "plain": (",".join, "utf-8"),
    "GBK": (",".join, "gbk"),
    "all in quotes": (lambda row: ",".join(f'"{text}"' for text in row), "utf-8"),
    "Spark": (lambda row: ",".join(text.replace("#0", '"\\"a\\""') or '""' for text in row), "utf-8"),
    "Hive": (lambda row: "\x01".join(text or "\\N" for text in row), "utf-8"),
    "|@|": (lambda row: "|@|".join([*row, ""]), "utf-8"),
}


def write(path: Path, line: Writer, encoding: str) -> None:
    rows = (
        ["2026-09-30", f"{n:020}", f"{n * 7:010}", f"#{n}", "个人经营贷款", "CNY", f"{n * 13}.37", "正常", "", ""]
        for n in range(DISTINCT)
    )
    body = "".join(f"{line(row)}\n" for row in rows).encode(encoding)
    path.write_bytes(f"{line(HEADER)}\n".encode() + body * (ROWS // DISTINCT))


def by_arrow(path: Path) -> int:
    as_text = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(HEADER, pa.string()))
    batches = pyarrow.csv.open_csv(path, pyarrow.csv.ReadOptions(use_threads=False), convert_options=as_text)
    return sum(batch.num_rows for batch in batches)


def by_bythebook(path: Path) -> int:
    grid = read_delimited(path, lambda row: len(set(row) & set(HEADER)), CAREFUL)
    return sum(len(batch.rows) for batch in grid.batches)


def seconds(read: Callable[[], int]) -> float:
    """The best of three."""
    times = []
    for _ in range(3):
        began = time.process_time()
        if (count := read()) != ROWS:
            raise SystemExit(f"{count} rows were read")
        times.append(time.process_time() - began)
    return min(times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "loans.txt")
        write(path, *DIALECTS["plain"])
        floor = seconds(partial(by_arrow, path))
        print(f"{'Arrow alone':14} {floor:5.2f} s")
        for name, dialect in DIALECTS.items():
            write(path, *dialect)
            taken = seconds(partial(by_bythebook, path))
            print(f"{name:14} {taken:5.2f} s {taken / floor:5.1f} times")
