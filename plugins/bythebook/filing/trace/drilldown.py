"""Opens runs' facts for queries."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal

from bythebook.compute.adjusting import Move
from bythebook.compute.figures import Figures
from bythebook.core import Cell, Refused, listed
from bythebook.engine.engine import Session
from bythebook.engine.one_row import OneRow, one_row_tables
from bythebook.engine.opening import session_on
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.harness.skills.skill import Skill
from bythebook.intake.overlay import KEY_JOIN, Corrections, Fate
from bythebook.lineage.models import models_of
from bythebook.lineage.rows import FactRows
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellRule
from bythebook.rulebook.grid.headings import FormColumn, Row
from bythebook.rulebook.project import Project


class Drill:
    """Several runs and skills share one session, so that a query can set them side by side."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._open: dict[tuple[str, str, str | None, str, tuple[str, ...]], FactRows] = {}

    def facts(
        self,
        run: FilingRecords,
        form: str,
        *,
        skill: Skill | None = None,
        rates_of: FilingRecords | None = None,
        rules_of: FilingRecords | None = None,
        branches: tuple[str, ...] = (),
    ) -> FactRows:
        """The form's facts under the run's own skill, or another.

        `rates_of` lends its exchange rates, and `rules_of` its skill and parameters.

        With `branches`, they are made from those branches' rows alone, and the empty text stands for a blank.
        """
        ruling = rules_of or run
        skill = skill or ruling.computes[form]
        key = run.id, skill.hash, rates_of.id if rates_of else None, ruling.id, branches
        if key not in self._open:
            snapshot = run.snapshot
            if missing := sorted(set(skill.manifest.allow.tables) - snapshot.tables.keys()):
                raise Refused("{run} has no table {missing}.", run=run.id, missing=", ".join(missing))
            if rates_of:
                rates = {name: table for name, table in rates_of.snapshot.own.items() if table.contract.revalues}
                snapshot = snapshot.model_copy(update={"tables": snapshot.tables | rates})
            tables = {name: table.as_modelled for name, table in snapshot.tables.items()}
            if branches:
                snapshot = snapshot.model_copy(update={"branches": branches})
            sources = snapshot.sources(skill.manifest.allow, run.files)
            if branches and "" not in branches:
                sources = {name: replace(source, keeps_blank=False) for name, source in sources.items()}
            self._open[key] = FactRows(
                self.session,
                models_of(skill),
                run.request.period,
                sources,
                tables,
                _constants(run, skill, ruling.parameters),
            )
        return self._open[key]


def _constants(run: FilingRecords, skill: Skill, values: Mapping[str, Decimal]) -> dict[str, OneRow]:
    """The parameters and the cells that the skill's facts read, as they were in the run."""
    allow = skill.manifest.allow
    read = dict(run.record(Step.COMPUTE, Figures).read_by_models) if allow.cells else {}
    if missing := [*sorted(set(allow.parameters) - values.keys()), *sorted(set(allow.cells) - read.keys())]:
        raise Refused("{run} did not read {missing}.", run=run.id, missing=listed(missing))
    parameters = {id_: values[id_] for id_ in allow.parameters}
    return one_row_tables(parameters, {cell: read[cell] for cell in allow.cells})


@contextmanager
def drilling(project: Project) -> Iterator[Drill]:
    with project.store.files.scratch() as scratch, session_on(project.settings.spark, scratch) as session:
        yield Drill(session)


def rule_of(run: FilingRecords, cell: Cell) -> CellRule:
    if cell.form not in run.forms or cell not in run.forms[cell.form].cells:
        raise Refused(
            "{run} has no cell {cell}. Its forms are {forms}.", run=run.id, cell=cell, forms=", ".join(run.forms)
        )
    return run.forms[cell.form].cells[cell]


def headings_of(form: Form, cell: Cell) -> tuple[Row, FormColumn]:
    return next(r for r in form.rows if r.id == cell.row), next(c for c in form.columns if c.id == cell.column)


def move_of(run: FilingRecords, cell: Cell) -> Move | None:
    """How adjustments have moved the cell, if they have."""
    return next((move for move in run.figures.moves if move.cell == cell), None)


def corrected_keys(run: FilingRecords, table: str) -> Mapping[str, str]:
    """The proposals that changed each row."""
    changes, found = run.changes(Corrections), dict[str, dict[str, None]]()
    if earlier := run.snapshot.tables[table].earlier:
        changes = {id_: run.files.record(change, Corrections) for id_, change in earlier.corrections.items()}
    for id_, fates in run.snapshot.tables[table].fates.items():
        for correction, fate in zip(changes[id_].to(own_name(table)), fates, strict=True):
            if fate is Fate.APPLIED:
                names = run.snapshot.tables[table].contract.key
                key = (
                    correction.new.get(name, part)
                    for name, part in zip(names, correction.key[: len(names)], strict=True)
                )
                found.setdefault(KEY_JOIN.join(key), {})[id_] = None
    return {key: " ".join(ids) for key, ids in found.items()}
