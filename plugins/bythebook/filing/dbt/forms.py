"""The forms' models, generated from the files as they stand, and the run's figures to hold them against."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path, PurePosixPath

from bythebook.compute.cell_models import cells_model, measuring_models
from bythebook.compute.closure import DbtProject
from bythebook.compute.figures import Figures, as_decimal
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Cell, Period
from bythebook.engine.engine import Engine
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook import documents
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form, form_path
from bythebook.rulebook.tables import Table

RUN_SOURCE, RUN_FIGURES = "bythebook", "run_figures"


@dataclass(frozen=True)
class FormModels:
    form: Form
    skill: Skill | None
    """A new form has none until it is frozen."""
    files: Mapping[str, str]
    """The SQL and the YAML of its generated models, by file name."""
    facts: tuple[str, ...]
    """dbt's ids of the project's models that those read."""

    @classmethod
    def of(cls, form: Form, skill: Skill | None, project: DbtProject, tables: Mapping[str, Table]) -> "FormModels":
        pinned, version = (skill.manifest.models, skill.manifest.order[0]) if skill else ({}, 1)
        generated = project.models_of_form(form, tables, pinned, version)
        facts = tuple(project.model_id(name, pinned.get(name)) for name in map(form.own_fact, form.facts))
        return cls(form, skill, {PurePosixPath(path).name: text for path, text in generated.items()}, facts)

    @property
    def cells_read(self) -> tuple[Cell, ...]:
        return self.skill.manifest.allow.cells if self.skill else ()

    @property
    def figures_model(self) -> str | None:
        """The model that people look at. A form that measures no number has none."""
        name = self.form.form
        return f"{name.lower()}_figures" if cells_model(name) in measuring_models(self.form) else None

    @property
    def last_models(self) -> list[str]:
        """Its models that no other of its models reads."""
        others = [model for model in measuring_models(self.form) if model != cells_model(self.form.form)]
        return [*filter(None, [self.figures_model]), *others]

    @property
    def figures_sql(self) -> str:
        return f"""-- The cells that have moved come first.
select
    run.cell,
    run.label,
    cells.figure,
    run.figure as run_figure,
    cells.figure - run.figure as difference,
    cells.source_rows
from {{{{ ref('{cells_model(self.form.form)}') }}}} as cells
inner join {{{{ source('{RUN_SOURCE}', '{RUN_FIGURES}') }}}} as run
    on run.form = '{self.form.form}' and run.row_id = cells.row_id and run.column_id = cells.column_id
order by abs(cells.figure - run.figure) desc nulls last, run.position
"""


def form_for(period: Period, skill: Skill, root: Path, frozen: Iterable[Skill]) -> Form:
    """The form as its file stands, unless that has gone, or is of a version that begins after the period."""
    name = skill.manifest.subject
    starts = (one.manifest.in_force.start for one in frozen if one.manifest.name == skill.manifest.name)
    if any(start > period.end for start in starts):
        return form_of(skill)
    return documents.load_or(root, form_path(name), Form, form_of(skill))


def unfrozen_forms(root: Path, frozen: Iterable[Skill]) -> list[str]:
    known = {skill.manifest.subject for skill in frozen if skill.manifest.kind == COMPUTE.kind}
    names = (PurePosixPath(path).stem for path in documents.names_in(root, "rulebook/forms"))
    return [name for name in names if name not in known]


def load_figures(engine: Engine, forms: Iterable[Form], figures: Figures, entity: Entity) -> None:
    """Makes the table of the forms' measured numbers. A cell that the run did not compute has a blank figure."""
    # A list's unused row is filed blank, and its model gives it zero.
    exact = {figure.cell: as_decimal(figure.exact) or Decimal(0) for figure in figures.figures}
    labels = {cell: label for form in forms for cell, label in _labels(form, entity)}
    texts = {cell: f"{exact[cell]:f}" for cell in labels if cell in exact}
    places = max([2, *(len(text.partition(".")[2]) for text in texts.values())])
    engine.load_text(
        RUN_FIGURES,
        {
            "form": (cell.form for cell in labels),
            "row_id": (cell.row for cell in labels),
            "column_id": (cell.column for cell in labels),
            "cell": map(str, labels),
            "label": labels.values(),
            "position": map(str, range(len(labels))),
            "figure": (texts.get(cell, "") for cell in labels),
        },
    )
    engine.execute(
        f"alter table {RUN_FIGURES} alter position type integer",
        f"alter table {RUN_FIGURES} alter figure type decimal(38,{places}) using nullif(figure, '')",
    )


def _labels(form: Form, entity: Entity) -> Iterator[tuple[Cell, str]]:
    rows = {row.id: entity.caption(row) for row in form.rows}
    columns = {column.id: entity.caption(column) for column in form.columns}
    for cell, rule in form.cells.items():
        if rule.measure and rule.kind.is_number:
            yield cell, f"{rows[cell.row]} / {columns[cell.column]}"
