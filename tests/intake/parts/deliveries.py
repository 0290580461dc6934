"""Small deliveries of one table, written as warehouses write them."""

import gzip
import warnings
import zipfile
from io import BytesIO

import pyarrow as pa
import pyarrow.parquet as pq

from bythebook.core import Period
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.snapshot import SnapshotTable, find, take
from bythebook.rulebook.project import Names
from bythebook.rulebook.tables import Table
from bythebook.store.files import Files

TABLE = Table.model_validate(
    {
        "table": "loans",
        "title": {"zh": "贷款", "en": "Loans"},
        "citation": "None",
        "key": ["loan_id"],
        "columns": {"loan_id": {"type": "id"}, "currency": {"type": "text"}, "balance": {"type": "money"}},
    }
)
NAMES = Names(files={"loans": ["贷款"]})
PERIOD = Period.parse("2026-09")
HEADER = "loan_id,currency,balance\n"
JOB, OTHER_JOB = "0b1f6c2e-7a55-4f0e-9d3b-202608315c11", "9c0d3a41-1b2c-4d5e-8f60-7a8b9c0d1e2f"


def text(*ids, header=HEADER):
    return header + "".join(f"L{id_},CNY,{id_}.50\n" for id_ in ids)


def parquet(*ids, without=()):
    columns = {"loan_id": [f"L{n}" for n in ids], "currency": ["CNY"] * len(ids), "balance": [f"{n}.50" for n in ids]}
    kept = {name: pa.array(values, pa.string()) for name, values in columns.items() if name not in without}
    pq.write_table(pa.table(kept), sink := BytesIO())
    return sink.getvalue()


def spark(number, suffix=".csv", job=JOB):
    return f"part-{number:05}-{job}-c000{suffix}"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def gz(content):
    return gzip.compress(as_bytes(content), 1)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(sink := BytesIO(), "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return sink.getvalue()


def deliver(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))


class Taken:
    """The table as a snapshot takes it from those files."""

    def __init__(self, root, files, period=PERIOD, table=TABLE):
        deliver(root / "data", files)
        naming, store = TableNames(table, NAMES), Files(root / "store")
        catalog = Catalog.of_folder(root / "data", ["loans", "customers"], NAMES, period)
        self.table = SnapshotTable(**take(find(catalog, naming), naming, {}, store))
        self.rows = pq.read_table(store.path(self.table.parquet)).to_pylist()
        self.ids = [int(row["loan_id"][1:]) for row in self.rows]
        self.unread = catalog.unread([naming])
        self.queries = [finding.rule for finding in self.table.queries]
