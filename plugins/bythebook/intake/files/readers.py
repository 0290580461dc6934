"""Opens a file of any supported kind as a grid."""

from dataclasses import replace
from pathlib import Path

from bythebook.core import tr
from bythebook.intake.files.delimited import read_delimited
from bythebook.intake.files.grid import BadFile, Grid, Score
from bythebook.intake.files.parquet.reader import read_parquet
from bythebook.intake.files.workbook import read_workbook
from bythebook.intake.read_mode import CAREFUL, ReadMode

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".del", ".xlsx", ".xls", ".parquet")


def read_grid(path: Path, suffix: str, score: Score, manner: ReadMode = CAREFUL) -> Grid:
    """`suffix` is the delivered name's, since a stored file has none."""
    match suffix.lower():
        case ".xlsx" | ".xlsm":
            grid = read_workbook(path, score, manner)
        case ".parquet":
            grid = read_parquet(path, manner)
        case ".xls":
            raise BadFile(tr("it is a workbook in the old .xls format"), "unreadable-file", tr("Save it as .xlsx."))
        case _:
            grid = read_delimited(path, score, manner.encodings)
    return replace(grid, manner=manner)
