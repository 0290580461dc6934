"""Whose each delivered table is, and the control totals that must come with it. These are not frozen."""

from pathlib import Path

from bythebook.core import Identifier, Record, Words
from bythebook.rulebook import documents

SOURCES = "rulebook/sources.yaml"
ROWS = "rows"


class Registration(Record):
    owner: Words
    controls: tuple[Identifier, ...] = ()
    """These are `rows`, and the columns that are summed."""
    dataset: Words | None = None
    """The table is unloaded from this dataset of the imported lineage."""
    query: Words | None = None
    """This reads the table from the warehouse. It may use :period_start, :period_end, :year_start and :entity."""


def load_sources(root: Path) -> dict[str, Registration]:
    return documents.load_or(root, SOURCES, dict[Identifier, Registration], {})
