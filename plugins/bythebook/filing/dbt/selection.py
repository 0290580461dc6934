"""Chooses what dbt is given: the tables that the reader may see, and the forms and models that those are enough for."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from bythebook.compute.closure import DbtProject
from bythebook.compute.dbt import PROJECT
from bythebook.compute.figures import Figures
from bythebook.compute.staging import STAGE, model_of
from bythebook.core import Refused, Text, listed
from bythebook.engine.engine import PERIOD_TABLE
from bythebook.engine.one_row import CELLS_TABLE, OneRow, one_row_tables
from bythebook.filing.dbt.forms import FormModels, form_for, unfrozen_forms
from bythebook.filing.dbt.tables import TableCopy, copies_for, tables_of
from bythebook.filing.dbt.unrecorded import frozen_figures
from bythebook.filing.masking import FindingsViewer
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.tables.run import IntakeRun
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook import documents
from bythebook.rulebook.forms import Form, form_path
from bythebook.rulebook.parameters import Parameters
from bythebook.rulebook.tables import load_tables


class DbtSelection:
    def __init__(self, viewer: FindingsViewer[Any], project: DbtProject, rules: Sequence[Skill] = ()) -> None:
        """`rules` are the run's skills that name one model each, apart from those that stage a table."""
        self.viewer, self.project, self.rules = viewer, project, rules
        self.run: IntakeRun = viewer.run
        self.root = self.run.project.root
        self.contracts = load_tables(self.root)
        self._filing = self.run if isinstance(self.run, Run) else None
        self._computes: Mapping[str, Skill] = self._filing.computes if self._filing else {}
        self._stages = [skill for skill, _ in self.run.invocations(Step.STAGE, STAGE)]
        self._frozen = list(Registry(self.root).skills.values())

    @cached_property
    def tables(self) -> dict[str, TableCopy]:
        """A reader whose roles cover only some forms gets only the tables that those forms read."""
        reader, names = self.viewer.reader, set(tables_of(self.run))
        if self._filing and reader.forms is not None:
            own = (skill for form, skill in self._computes.items() if reader.sees(form))
            names = {table for skill in own for table in skill.manifest.allow.tables}
            staging = [skill.manifest for skill in self._stages if skill.manifest.subject in names]
            names.update(*(manifest.allow.tables for manifest in staging))
        return copies_for(self.viewer, names, self.contracts)

    @cached_property
    def figures(self) -> Figures:
        return frozen_figures(self._filing) if self._filing else Figures(figures=())

    @cached_property
    def constants(self) -> dict[str, OneRow]:
        """All the parameters of the period, so that a fact may be edited to read another; and the cells."""
        period, rulebook = self.run.request.rules_of, Parameters.load(self.root)
        begun = (id_ for id_, one in rulebook.by_id.items() if any(value.start <= period.end for value in one.values))
        parameters = rulebook.values(begun, period) | (self._filing.parameters if self._filing else {})
        cells = {cell: value for cell, value in self.figures.read_by_models if self.viewer.reader.sees(cell.form)}
        return one_row_tables(parameters, cells)

    @cached_property
    def forms(self) -> dict[str, FormModels]:
        return {name: one for name, one in self._tried.items() if isinstance(one, FormModels)}

    @cached_property
    def left_out(self) -> dict[str, Text]:
        """Why each of the reader's other forms cannot be built."""
        return {name: one for name, one in self._tried.items() if isinstance(one, Text)}

    @cached_property
    def _tried(self) -> dict[str, FormModels | Text]:
        """The run's forms, and any new form that has not been frozen yet."""
        names = [*self._computes, *unfrozen_forms(self.root, self._frozen)] if self._filing else []
        found: dict[str, FormModels | Text] = {}
        for name in filter(self.viewer.reader.sees, dict.fromkeys(names)):
            try:
                found[name] = self._buildable(name)
            except Refused as refusal:
                found[name] = refusal.text
        return found

    @cached_property
    def models(self) -> set[str]:
        """dbt's ids of the project's models that stay enabled.

        Those that only other forms use are disabled even where their tables are here, since they may need columns that
        the delivery was free to leave blank. A view of one table does no harm, and an edited fact may come to read it.
        """
        graph, frozen = self.project.graph, {path for skill in self._frozen for path in skill.bundle.files}
        wanted = {fact for one in self.forms.values() for fact in one.facts} | set(self._named_models())
        for id_, model in graph.models.items():
            if f"{PROJECT}/{model.path}" not in frozen or (model.is_view and len(model.models) == 1):
                wanted.add(id_)
        possible = (graph.models[id_] for id_ in wanted if graph.models[id_].tables <= self._relations)
        return {id_ for model in possible for id_ in model.models}

    @cached_property
    def _relations(self) -> set[str]:
        return {PERIOD_TABLE, *self.tables, *self.constants}

    def _named_models(self) -> Iterator[str]:
        for skill in (*self._stages, *self.rules):
            yield self.project.model_id(*model_of(skill.manifest))

    def _buildable(self, name: str) -> FormModels:
        if skill := self._computes.get(name):
            form = form_for(self.run.request.rules_of, skill, self.root, self._frozen)
        else:
            form = documents.load(self.root, form_path(name), Form)
        models = FormModels.of(form, skill, self.project, self.contracts)
        lacking = sorted(self.project.graph.tables_of(models.facts) - self._relations - {CELLS_TABLE})
        if withheld := [table for table in lacking if table in tables_of(self.run)]:
            raise Refused("it reads {tables}, which holds data that is not yours to see.", tables=listed(withheld))
        if lacking:
            raise Refused("it reads {tables}, which the run has not taken in.", tables=listed(lacking))
        if closed := [cell for cell in models.cells_read if not self.viewer.reader.sees(cell.form)]:
            raise Refused("it reads {cells}, which is not yours to see.", cells=listed(closed))
        if unknown := [cell for cell in models.cells_read if cell not in dict(self.figures.read_by_models)]:
            raise Refused("it reads {cells}, which could not be computed.", cells=listed(unknown))
        if not self.project.graph.tables_of(models.facts) <= self._relations:
            raise Refused("it reads cells of other forms, and must be frozen and run first.")
        return models
