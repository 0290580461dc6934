"""Runs forms' models on a snapshot. A form whose facts read other forms' cells waits until those are known."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from bythebook.compute.cell_models import cells_model, measuring_models, texts_model
from bythebook.compute.dbt import DbtNode, Engines, batches, failure
from bythebook.compute.figures import Figure, Figures, Origin, as_decimal, written
from bythebook.compute.forms import COMPUTE, ComputeArguments, Invocation, form_of, upstream_of
from bythebook.compute.formulas import Formulas
from bythebook.compute.rebuilding import Builder
from bythebook.core import Cell, Finding, Refused, Stop, listed, tr
from bythebook.engine.engine import DbtEngine, identifier
from bythebook.engine.one_row import one_row_tables
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.forms import Form

CellsRead = Mapping[Cell, Decimal | None]


@dataclass(frozen=True)
class Measuring:
    formulas: Formulas
    engines: Engines
    scratch: Path
    adjusted: Callable[[list[Figure]], Sequence[Figure]] = list
    """Applies the approved adjustments to the figures so far."""
    reused: Callable[[Skill, ComputeArguments, CellsRead], Sequence[Figure] | None] = lambda *_: None
    """The figures that an earlier run measured from the very same."""
    builder: Builder | None = None
    """Where many entities are run together, this saves running dbt for each."""

    def figures(self, invocations: Sequence[Invocation], others: Sequence[Figure] = ()) -> Figures:
        """`others` are the figures of the forms that are read, and not computed here."""
        names, waiting = [call.form for _, call in invocations], list(invocations)
        measured: list[Figure] = []
        read: dict[Cell, Decimal | None] = {}
        while waiting:
            known = {figure.cell: figure.exact for figure in others}
            if any(skill.manifest.allow.cells for skill, _ in waiting):
                so_far = self.formulas.complete([*others, *measured], names)
                known |= {figure.cell: figure.exact for figure in self.adjusted(so_far)}
            ready = [one for one in waiting if known.keys() >= set(one[0].manifest.allow.cells)]
            if not ready:
                forms = listed(call.form for _, call in waiting)
                raise Refused("The models of {forms} read cells that cannot be computed before them.", forms=forms)
            read |= {cell: as_decimal(known[cell]) for skill, _ in ready for cell in skill.manifest.allow.cells}
            measured += self._measured(ready, read)
            waiting = [one for one in waiting if one not in ready]
        figures = self.formulas.complete([*others, *measured], names)
        for skill, call in invocations:
            COMPUTE.accept(skill, call, {"figures": [one for one in figures if one.cell.form == call.form]})
        return Figures(figures=tuple(figures), read_by_models=tuple(sorted(read.items())))

    def _measured(self, invocations: Sequence[Invocation], read: CellsRead) -> list[Figure]:
        figures: list[Figure] = []
        remaining = []
        for skill, call in invocations:
            if reused := self.reused(skill, call, {cell: read[cell] for cell in skill.manifest.allow.cells}):
                figures += reused
            elif measuring_models(form_of(skill)):
                remaining.append((skill, call.period))
        findings: list[Finding] = []
        for batch in batches(remaining):
            models = [model for skill in batch.skills for model in measuring_models(form_of(skill))]
            allowed = [skill.manifest.allow for skill in batch.skills]
            constants = one_row_tables(
                {id_: self.formulas.parameters[id_] for allow in allowed for id_ in allow.parameters},
                {cell: read[cell] for allow in allowed for cell in allow.cells},
            )
            with (
                self.builder.build(batch, models, self.scratch, constants)
                if self.builder
                else batch.build(models, self.engines, self.scratch, constants)
            ) as (built, engine):
                for node in (node for node in built if node.error):
                    lost = [cell for skill in batch.skills for cell in _touched(node.name, skill)]
                    findings.append(failure(node, lost))
                if not findings:
                    figures += [figure for skill in batch.skills for figure in collect(skill, built, engine)]
        if findings:
            raise Stop(findings)
        return figures


def collect(skill: Skill, built: Sequence[DbtNode], engine: DbtEngine) -> list[Figure]:
    """The measured figures of the form, from its models once they are built."""
    form, figures = form_of(skill), list[Figure]()
    for model in measuring_models(form):
        # dbt succeeds when it has selected nothing.
        node = next((node for node in built if node.name == model and not node.skipped), None)
        if node is None:
            raise Refused("dbt did not build the cells of {form}.", form=form.form)
        read = _texts if model == texts_model(form.form) else _numbers
        figures += read(form, engine, identifier(node.relation))
    if sorted(figure.cell for figure in figures) != sorted(cell for cell, rule in form.cells.items() if rule.measure):
        raise Refused("The models of {skill} did not give one figure for each cell.", skill=skill.ref)
    return figures


def _numbers(form: Form, engine: DbtEngine, relation: str) -> Iterator[Figure]:
    for row, column, figure, count in engine.rows(f"select row_id, column_id, figure, source_rows from {relation}"):
        cell = Cell(form.form, row, column)
        yield Figure(cell=cell, exact=written(form, cell, figure), origin=Origin.ROWS, source_rows=count)


def _texts(form: Form, engine: DbtEngine, relation: str) -> Iterator[Figure]:
    rows = engine.rows(f"select row_id, column_id, figure, distinct_values, source_rows from {relation}")
    if ambiguous := sorted(str(Cell(form.form, row, column)) for row, column, _, values, _ in rows if values > 1):
        finding = Finding(
            rule="several-values",
            place=form.form,
            message=tr("{count} cells hold one value each, and their rows have several", count=len(ambiguous)),
            next_step=tr("Correct the rows that differ; or narrow the cell's `where`, and freeze a new version."),
            cells=tuple(ambiguous),
        )
        raise Stop([finding])
    for row, column, text, _, count in rows:
        yield Figure(cell=Cell(form.form, row, column), exact=None, origin=Origin.ROWS, source_rows=count, text=text)


def _touched(model: str, skill: Skill) -> list[Cell]:
    form = form_of(skill)
    upstream = upstream_of(skill)
    touched: set[Cell] = set()
    for rule in form.in_order_of_need():
        fact = rule.measure and rule.measure.fact
        reads_model = fact and model in (cells_model(form.form), texts_model(form.form), *upstream[fact].models)
        if reads_model or touched.intersection(rule.operands):
            touched.add(rule.cell)
    return [cell for cell in form.cells if cell in touched]
