"""What a filing's lineage events say of its tables, models and forms."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from bythebook.checks.cells import CellResults
from bythebook.checks.inputs import InputResults
from bythebook.compute.cell_models import cells_model
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.compute.staging import STAGE
from bythebook.core import Cell
from bythebook.engine.one_row import CELLS_TABLE, PARAMETERS_TABLE, cell_column
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.tables.lineage_events import intake_emitter
from bythebook.filing.trace.graphs import graph_of
from bythebook.lineage.events import Emitter
from bythebook.lineage.facets import DatasetFacets
from bythebook.lineage.graph import ColumnRef, Dataset, DatasetKind, Derivation, Graph
from bythebook.lineage.models import models_of, starts_of
from bythebook.notation.syntax import parameters
from bythebook.notation.verdicts import CheckStatus
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.grid.cell_rules import CellRule

_FOLDERS = {
    DatasetKind.MODEL: "models",
    DatasetKind.SEED: "models",
    DatasetKind.TABLE: "snapshot",
    DatasetKind.FILE: "delivered",
}


def emitter_of(run: Run) -> Emitter:
    return intake_emitter(run, partial(_described, run))


def _described(run: Run, step: str) -> DatasetFacets:
    if not run.hashes(step):
        return DatasetFacets()
    match step:
        case Step.SNAPSHOT:
            return DatasetFacets(dict(_named(graph_of(run), run.snapshot.delivered.__contains__)))
        case Step.STAGE:
            return _staged(run)
        case Step.CHECK_INPUTS:
            passed = run.record(Step.CHECK_INPUTS, InputResults).passed
            rows = {f"snapshot/{name}": table.rows for name, table in run.snapshot.own.items()}
            return DatasetFacets(checked={f"snapshot/{name}": checks for name, checks in passed.items()}, rows=rows)
        case Step.COMPUTE:
            return _computed(run)
        case Step.CHECK_CELLS:
            return _checked(run)
    return DatasetFacets()


def _staged(run: Run) -> DatasetFacets:
    skills = [skill for skill, _ in run.invocations(Step.STAGE, STAGE)]
    names = {name for skill in skills for name in (skill.manifest.subject, *models_of(skill).models)}
    made = dict(_named(graph_of(run), names.__contains__))
    for name, table in run.plan.earlier.items():
        assert table.earlier
        then = f"history/{own_name(name)}/{table.earlier.period}"
        columns = {column: Derivation(reads=(ColumnRef(then, column),), is_copy=True) for column in table.headers}
        made[f"snapshot/{name}"] = Dataset(kind=DatasetKind.TABLE, columns=columns)
    return DatasetFacets(made)


def _computed(run: Run) -> DatasetFacets:
    """A form's fields are its columns. Each cell by itself would make an event of megabytes."""
    made, base = dict[str, Dataset](), graph_of(run)
    base |= {cells_model(form): Dataset(kind=DatasetKind.MODEL) for form in run.forms}
    read = sorted({cell for skill in run.computes.values() for cell in skill.manifest.allow.cells})
    if read:
        columns = {cell_column(cell): Derivation(reads=(_field(cell),)) for cell in read}
        base[CELLS_TABLE] = Dataset(kind=DatasetKind.TABLE, columns=columns)
        made |= dict(_named(base, {CELLS_TABLE}.__contains__))
    for skill, call in run.invocations(Step.COMPUTE, COMPUTE):
        models, reads, tests = models_of(skill), defaultdict[str, set[ColumnRef]](set), set[ColumnRef]()
        for cell, rule in form_of(skill).cells.items():
            starts = starts_of(rule, models)
            reads[cell.column].update(starts[:1], _read_by_formula(rule))
            tests.update(starts[1:])
        columns = {column: Derivation(reads=tuple(sorted(refs))) for column, refs in reads.items()}
        form = Dataset(kind=DatasetKind.MODEL, columns=columns, selects_by=tuple(sorted(tests)))
        own = {**models.graph, cells_model(call.form): form}
        made |= dict(_named({**base, **own}, own.__contains__))
    return DatasetFacets(made)


def _read_by_formula(rule: CellRule) -> Iterator[ColumnRef]:
    """The parameters, and the fields other than its own, that a cell's formula reads."""
    cells = (*rule.operands, *(earlier.cell for earlier in rule.earlier_operands))
    yield from {_field(cell) for cell in cells} - {_field(rule.cell)}
    yield from (ColumnRef(PARAMETERS_TABLE, id_) for id_ in (parameters(rule.formula) if rule.formula else ()))


def _field(cell: Cell) -> ColumnRef:
    return ColumnRef(cells_model(cell.form), cell.column)


def _checked(run: Run) -> DatasetFacets:
    forms = {check.id: form for form, checks in run.checks.items() for check in checks.checks}
    checked: dict[str, dict[str, bool]] = defaultdict(dict)
    for result in run.record(Step.CHECK_CELLS, CellResults).results:
        if result.status is not CheckStatus.NOT_EVALUATED:
            own = checked[f"models/{cells_model(forms[result.check])}"]
            own[result.check] = own.get(result.check, True) and result.status is CheckStatus.PASSED
    return DatasetFacets(checked=checked)


def _named(graph: Graph, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, Dataset]]:
    def name(dataset: str) -> str:
        return f"{_FOLDERS[graph[dataset].kind]}/{dataset}"

    def refs(own: tuple[ColumnRef, ...]) -> tuple[ColumnRef, ...]:
        return tuple(ColumnRef(name(ref.dataset), ref.column) for ref in own)

    for own, dataset in graph.items():
        if is_wanted(own):
            columns = {c: Derivation(reads=refs(one.reads), is_copy=one.is_copy) for c, one in dataset.columns.items()}
            yield name(own), Dataset(kind=dataset.kind, columns=columns, selects_by=refs(dataset.selects_by))
