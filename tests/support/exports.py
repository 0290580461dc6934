"""A delivery of clean CSV files, exported again by real programs, typed as a warehouse or an analyst would have it."""

import subprocess
from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import openpyxl
import pyarrow.parquet as pq
from openpyxl.utils import get_column_letter

from bythebook.core import Period
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.read_mode import ReadMode
from bythebook.intake.snapshot import SnapshotTable, take
from bythebook.intake.table_findings import doubts
from bythebook.rulebook.project import Project
from bythebook.rulebook.tables import ColumnType, load_tables
from bythebook.store.files import Files
from tests.support import ROOT
from tests.support.tables import read_rows

ZONE = "Asia/Shanghai"
SPARK = {
    "parquet": ("parquet", {}),
    "csv": ("csv", {"header": True}),
    "csv.gz": ("csv", {"header": True, "sep": "\x01", "nullValue": r"\N", "compression": "gzip"}),
}
POSTGRES = {
    "csv": ("{table}.csv", "format csv, header"),
    "text": ("{table}_20260930.txt", "header"),
    "gbk-in-utc": ("{table}.dat", "header, delimiter '|', encoding 'GBK'", "UTC"),
}
LIBREOFFICE = {
    "xlsx": "xlsx",
    "xls": "xls",
    # Commas, GB18030, and each cell as it is shown.
    "csv": "csv:Text - txt - csv (StarCalc):44,34,85,1,,0,false,true,true",
}


def rows_read(project, data):
    """Each table's rows as a run reads them, in order; the rule of each finding; what is unread."""
    settings, tables = Project.find(project.root).settings, load_tables(project.root)
    period, files = Period.parse(project.period), Files(project.root / "read")
    catalog, rows, findings = Catalog.of_folder(data, tables, settings.names, period), {}, []
    namings = [TableNames(table, settings.names, ReadMode(ZoneInfo(ZONE))) for table in tables.values()]
    for naming in namings:
        if found := catalog.files_of(naming):
            table = SnapshotTable(**take(found, naming, {}, files))
            read = pq.read_table(files.path(table.parquet), columns=[*naming.table.columns])
            rows[naming.table.table] = read.sort_by([(name, "ascending") for name in naming.table.key]).to_pylist()
            findings += [finding.rule for finding in doubts(table, {}, period, files)]
    assert rows
    return rows, findings, catalog.unread(namings)


def tables_in(folder):
    """Each file, with the contract of each of its columns."""
    tables = load_tables(ROOT)
    for path in sorted(folder.glob("*.csv")):
        header = path.read_text("utf-8-sig").partition("\n")[0].strip().split(",")
        yield path, {name: tables[path.stem].columns[name] for name in header}


# What Spark has once it has read Oracle's DATE and NUMBER.
_SPARK_TYPES = {
    ColumnType.DATE: "timestamp",
    ColumnType.MONEY: "decimal(38,10)",
    ColumnType.RATE: "decimal(18,8)",
    ColumnType.INTEGER: "int",
}


def by_spark(spark, folder, target, kind, options):
    """A folder of parts for each table."""
    session = spark.newSession()
    session.conf.set("spark.sql.session.timeZone", ZONE)
    for path, columns in tables_in(folder):
        schema = ", ".join(f"`{name}` {_SPARK_TYPES.get(column.type, 'string')}" for name, column in columns.items())
        rows = session.read.csv(str(path), schema, header=True, mode="FAILFAST", escape='"')
        rows.repartition(3).write.save(str(target / path.stem), kind, **options)


_POSTGRES_TYPES = {
    ColumnType.DATE: "timestamptz",
    ColumnType.MONEY: "numeric(20,4)",
    ColumnType.RATE: "numeric",
    ColumnType.INTEGER: "integer",
}


def by_postgres(database, folder, target, name, options, zone=ZONE):
    """`name` is each file's, with `{table}` in it. The session that exports has that time zone."""
    target.mkdir()
    for path, columns in tables_in(folder):
        types = (
            f'"{name}" {"boolean" if set(one.codes) == {"Y", "N"} else _POSTGRES_TYPES.get(one.type, "text")}'
            for name, one in columns.items()
        )
        database(f"drop table if exists t; create table t ({', '.join(types)})")
        with path.open("rb") as file:
            database(f"set timezone = '{ZONE}'; copy t from stdin (format csv, header)", file)
        with (target / name.format(table=path.stem)).open("wb") as file:
            database(f"set timezone = '{zone}'; copy t to stdout ({options})", file)


_CELLS = {
    ColumnType.DATE: (date.fromisoformat, 'yyyy"年"m"月"d"日"'),
    ColumnType.MONEY: (Decimal, "#,##0.00"),
    ColumnType.RATE: (Decimal, "0.00000000"),
    ColumnType.INTEGER: (int, "0"),
}


def by_libreoffice(libreoffice, folder, target, saved_as):
    """Each sheet has a title, and a last row that LibreOffice itself sums if the table has amounts."""
    typed = target.with_name(f"{target.name}.typed")
    typed.mkdir()
    for path, columns in tables_in(folder):
        _workbook(path, columns).save(typed / f"{path.stem}.xlsx")
    profile = f"-env:UserInstallation={libreoffice.profile.as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", saved_as, "--outdir", target, *typed.iterdir()]
    subprocess.run(command, check=True, capture_output=True)


def _workbook(path, columns):
    book, rows = openpyxl.Workbook(), read_rows(path)
    sheet, total_row = book.active, len(rows) + 3
    sheet.append(["月末明细表（单位：元）"])
    sheet.append(list(columns))
    for position, (name, column) in enumerate(columns.items(), 1):
        convert, shown_as = _CELLS.get(column.type, (str, "@"))
        for number, row in enumerate(rows, 3):
            sheet.cell(number, position, convert(row[name]) if row[name] else None).number_format = shown_as
        if column.type is ColumnType.MONEY and rows:
            letter = get_column_letter(position)
            sheet.cell(total_row, 1, "合计")
            sheet.cell(total_row, position, f"=SUM({letter}3:{letter}{total_row - 1})").number_format = shown_as
    return book
