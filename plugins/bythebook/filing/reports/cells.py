"""Writes a run's cells as CSV."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from bythebook.compute.figures import Figure
from bythebook.core import Cell, plain
from bythebook.pages.tables import marked_as_test

FILED = "filed"
HEADER = ("form", "row", "column", "exact", FILED)


def cell_rows(figures: Iterable[Figure], filed: Mapping[Cell, Decimal | None]) -> list[tuple[str, ...]]:
    return [(*figure.cell, plain(figure.exact), plain(filed.get(figure.cell))) for figure in figures]


def cells_csv(figures: Iterable[Figure], filed: Mapping[Cell, Decimal | None], *, is_test: bool = False) -> str:
    """Addresses and numbers hold nothing that needs quoting."""
    rows: list[Sequence[str]] = [HEADER, *cell_rows(figures, filed)]
    return "".join(",".join(row) + "\n" for row in (marked_as_test(rows) if is_test else rows))
