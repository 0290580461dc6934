"""The files that are generated for dbt: each form's models and exposure, the sources' properties, and an overview."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import yaml

from bythebook.compute.cell_models import cells_model, texts_model
from bythebook.compute.dbt import unrendered
from bythebook.core import Text
from bythebook.filing.dbt.forms import RUN_FIGURES, RUN_SOURCE, FormModels
from bythebook.filing.dbt.markdown import grid, paragraphs, words
from bythebook.filing.dbt.selection import DbtSelection
from bythebook.filing.dbt.sources import PRODUCT, Properties, SourceProperties
from bythebook.rulebook.definitions import Definitions
from bythebook.rulebook.forms import Form, form_path
from bythebook.rulebook.schedules import Schedule

SOURCES_FILE = "sources.yml"

_DISABLED = """\
-- `bythebook dbt` has disabled this model: it is not for the forms and tables of this run.
{{ config(enabled=false, materialized='table') }}
"""
_COLUMNS = {
    "row_id": "The cell's row.",
    "column_id": "The cell's column.",
    "cell": "The cell's address, as `bythebook trace` takes it.",
    "label": "The labels of its row and its column.",
    "figure": "What the models give, unrounded.",
    "run_figure": "What the run's frozen models gave, before adjustments. It is blank if they gave nothing.",
    "difference": "How far the cell has moved since.",
    "distinct_values": "How many different values the cell's rows have. More than one stops a run.",
    "source_rows": "How many rows of the fact the cell holds.",
}


@dataclass(frozen=True)
class Exposure:
    """Something that is filed, and the models that it is made from."""

    name: str
    title: Text
    description: str
    """This is Markdown."""
    models: Sequence[str]


class GeneratedFiles:
    def __init__(self, selection: DbtSelection, subject: str, exposures: Sequence[Exposure] = ()) -> None:
        """`subject` says whose tables these are. `exposures` are those that are no form."""
        self._selection, self._subject, self._others = selection, subject, exposures
        self._entity = selection.run.plan.entity
        self._sources = SourceProperties(selection)
        self._definitions = Definitions.load(selection.root)

    @property
    def disabled(self) -> list[str]:
        """The files of the project's own models that dbt must pass over."""
        graph = self._selection.project.graph
        return sorted(model.path for id_, model in graph.models.items() if id_ not in self._selection.models)

    def by_name(self) -> dict[str, str]:
        forms = self._selection.forms.values()
        exposures = [*map(self._exposure_of, forms), *self._others]
        files = {SOURCES_FILE: _dumped(sources=self._sources.overrides())}
        files["exposures.yml"] = _dumped(exposures=list(map(self._exposure, exposures)))
        if forms:
            files["run.yml"] = _dumped(sources=[self._run_source()])
        files |= {f"forms/{name}": text for one in forms for name, text in self._form_files(one)}
        # A model's properties stay where they are, and dbt warns unless some model of that name is there for them.
        files |= {f"disabled/{PurePosixPath(path).name}": _DISABLED for path in self.disabled}
        if not any("__overview__" in text for text in self._selection.project.files.values()):
            files["overview.md"] = f"{{% docs __overview__ %}}\n{self._overview(exposures)}\n{{% enddocs %}}\n"
        return files

    def _form_files(self, models: FormModels) -> Iterator[tuple[str, str]]:
        form = models.form
        about = f"{form.form}, {words(self._entity.caption(form.title))}"
        kinds = {cells_model(form.form): "measured numbers", texts_model(form.form): "measured texts"}
        for name, text in models.files.items():
            if name.endswith(".sql"):
                yield name, text
                continue
            [model] = yaml.safe_load(text)["models"]
            held = kinds.get(model["name"], "rows of the listed entries")
            model["description"] = f"The {held} of {about}. It is generated from `{form_path(form.form)}`."
            if model["name"] in kinds:
                model["columns"] = [{**one, "description": _COLUMNS.get(one["name"], "")} for one in model["columns"]]
            yield name, _dumped(models=[model])
        if view := models.figures_model:
            yield f"{view}.sql", models.figures_sql
            yield f"{view}.yml", _dumped(models=[self._figures_model(view, form, about)])

    def _figures_model(self, name: str, form: Form, about: str) -> Properties:
        names = ("cell", "label", "figure", "run_figure", "difference", "source_rows")
        columns: dict[str, Properties] = {one: {"name": one, "description": _COLUMNS[one]} for one in names}
        if any(figure.cell.form == form.form for figure in self._selection.figures.figures):
            # To move a figure is the purpose of most edits, so this test only warns. It counts the cells.
            config = {"severity": "warn", "fail_calc": "coalesce(sum(n_records), 0)"}
            test = {"name": f"{name}_as_in_run", "arguments": {"values": [0], "quote": False}, "config": config}
            columns["difference"]["data_tests"] = [{"accepted_values": test}]
        unit = words(self._entity.caption(form.unit.base))
        return {
            "name": name,
            "description": f"Each measured number of {about}, beside the run's own. Amounts are in {unit}.",
            "config": {"materialized": "view", "contract": {"enforced": False}},
            "columns": list(columns.values()),
        }

    def _run_source(self) -> Properties:
        table = {
            "name": RUN_FIGURES,
            "description": f"The measured numbers that the frozen models make of {words(self._subject)}.",
            "config": {"meta": {"owner": PRODUCT}},
        }
        return {"name": RUN_SOURCE, "schema": "{{ target.schema }}", "loader": PRODUCT, "tables": [table]}

    def _exposure_of(self, models: FormModels) -> Exposure:
        form, forms, caption = models.form, self._selection.forms, self._entity.caption
        read = [forms[name] for name in sorted(form.forms_read) if name in forms]
        formulas = sum(rule.formula is not None for rule in form.cells.values())
        due = map(_due, form.schedules(self._entity.scopes)[:1])
        description = paragraphs(
            f"{words(caption(form.title))}, in {words(caption(form.unit))}. {' '.join(due)}",
            f"`{form_path(form.form)}` defines its {len(form.cells):,} cells.",
            f"bythebook works out {formulas:,} of them by formulas, after dbt." if formulas else "",
            grid(("definition", "meaning", "citation"), self._definitions_of(form)),
        )
        needs = [model for one in (models, *read) for model in one.last_models]
        return Exposure(form.form, form.title, description, needs)

    def _definitions_of(self, form: Form) -> Iterator[tuple[str, str, str]]:
        ids, period = {rule.definition for rule in form.cells.values()}, self._selection.run.request.rules_of
        for one in self._definitions.by_ref.values():
            if one.id in ids and one.in_force.covers(period):
                name, meaning = (words(self._entity.caption(text)) for text in (one.name, one.meaning))
                yield f"{name} (`{one.ref}`)", meaning, words(one.citation)

    def _exposure(self, exposure: Exposure) -> Properties:
        signers = ", ".join(approver.name for approver in self._entity.approvers_of(exposure.name))
        return {
            "name": exposure.name.lower(),
            "label": unrendered(f"{exposure.name} {self._entity.caption(exposure.title)}"),
            "type": "analysis",
            "owner": {"name": unrendered(signers or self._entity.caption(self._entity.name))},
            "description": exposure.description,
            "depends_on": [f"ref('{model}')" for model in exposure.models],
        }

    def _overview(self, exposures: Sequence[Exposure]) -> str:
        selection, caption = self._selection, self._entity.caption
        project = selection.project.graph.name
        filed = (
            (f"[{one.name}](#!/exposure/exposure.{project}.{one.name.lower()})", words(caption(one.title)))
            for one in exposures
        )
        links = {
            table: f"[{table}](#!/source/source.{project}.{source}.{name})"
            for source, names in selection.project.graph.sources.items()
            for name, table in names.items()
        }
        tables = (
            (links[name], words(caption(copy.table.contract.title)), words(self._sources.owner_of(name) or ""))
            for name, copy in selection.tables.items()
            if name in links
        )
        return paragraphs(
            f"## {words(caption(self._entity.name))}, {selection.run.request.period}",
            f"This site describes the models as they stand, on {words(self._subject)}. Nothing is filed from here.",
            grid(("return", "title"), filed),
            grid(("table", "title", "owner"), tables),
            *(f"{form} is left out: {words(reason.en)}" for form, reason in selection.left_out.items()),
        )


def _due(schedule: Schedule) -> str:
    days = "working days" if schedule.due_in_working_days else "days"
    return f"It is due {schedule.due_days} {days} after each {schedule.frequency}."


def _dumped(**properties: Sequence[Mapping[str, object]]) -> str:
    return yaml.dump(properties, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=120)
