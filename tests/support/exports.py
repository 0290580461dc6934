"""A delivery of clean CSV files, exported again by real programs, typed as a warehouse or an analyst would have it."""

import subprocess
from datetime import date
from decimal import Decimal

import openpyxl
from openpyxl.utils import get_column_letter

from bythebook.rulebook import documents
from bythebook.rulebook.tables import ColumnType, Table
from tests.support import ROOT
from tests.support.tables import read_rows

ZONE = "Asia/Shanghai"


def tables_in(folder):
    """Each file, with the contract of each of its columns."""
    for path in sorted(folder.glob("*.csv")):
        table = documents.load(ROOT, f"rulebook/tables/{path.stem}.yaml", Table)
        header = path.read_text("utf-8-sig").partition("\n")[0].strip().split(",")
        yield path, {name: table.columns[name] for name in header}


# What Spark has once it has read Oracle's DATE and NUMBER.
_SPARK_TYPES = {
    ColumnType.DATE: "timestamp",
    ColumnType.MONEY: "decimal(38,10)",
    ColumnType.RATE: "decimal(18,8)",
    ColumnType.INTEGER: "int",
}


def by_spark(spark, folder, target, kind, **options):
    """A folder of parts for each table."""
    session = spark.newSession()
    session.conf.set("spark.sql.session.timeZone", ZONE)
    session.conf.unset("spark.sql.parquet.outputTimestampType")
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
