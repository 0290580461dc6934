"""The year whose instructions each form's layout follows. The regulator revises its forms from year to year."""

from pathlib import Path

from bythebook.core import digest
from bythebook.rulebook import documents
from bythebook.rulebook.forms import Form, FormId
from bythebook.rulebook.template import template

LAYOUTS = "rulebook/layouts.yaml"


def layout_years(root: Path) -> dict[str, int]:
    """The project's own years and the shipped pack's, whichever is earlier, so that no edit confirms a layout."""
    years: dict[str, int] = {}
    for folder in (template(), root):
        documents.require_not_misnamed(folder, LAYOUTS)
        for form, year in documents.load_or(folder, LAYOUTS, dict[FormId, int], {}).items():
            years[form] = min(year, years.get(form, year))
    return years


def layout_fingerprint(form: Form, year: int) -> str:
    """The fingerprint covers what stands on the regulator's blank, and not how the cells are filled."""
    rows = [[row.id, row.number, row.zh, row.columns] for row in form.rows]
    columns = [[column.id, column.zh] for column in form.columns]
    return digest(["layout", form.form, year, rows, columns, form.unit.power, form.unit.places])
