"""Opens a file of any supported kind as a grid."""

from dataclasses import replace
from pathlib import Path

from bythebook.intake.files.delimited import read_delimited
from bythebook.intake.files.grid import Grid, Score
from bythebook.intake.files.parquet.reader import read_parquet
from bythebook.intake.files.workbook import read_workbook
from bythebook.intake.files.workbooks.kinds import WORKBOOKS, is_plain_text
from bythebook.intake.read_mode import CAREFUL, ReadMode

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".del", *WORKBOOKS, ".parquet")


def read_grid(path: Path, suffix: str, score: Score, manner: ReadMode = CAREFUL) -> Grid:
    """`suffix` is the delivered name's, since a stored file has none."""
    match suffix.lower():
        case named if named in WORKBOOKS and not is_plain_text(path):
            grid = read_workbook(path, score, manner)
        case ".parquet":
            grid = read_parquet(path, manner)
        case _:
            grid = read_delimited(path, score, manner)
    return replace(grid, manner=manner)
