"""Works out the manifest of a form's or a table's skill, from its file, its facts and the contracts."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from sqlglot import exp
from sqlglot.errors import SqlglotError

from bythebook.checks.cells import CHECK_CELLS
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.compute.forms import COMPUTE
from bythebook.core import Cell
from bythebook.engine.guard import tree_of
from bythebook.engine.one_row import CELLS_TABLE, PARAMETERS_TABLE, cell_column
from bythebook.filing.skills import implied
from bythebook.filing.skills.sources import dbt_project, load_form, load_suite, load_table
from bythebook.harness.skills.kinds import FreezeContext, Implication, Needs
from bythebook.harness.skills.skill import Allow
from bythebook.rulebook.forms import form_names
from bythebook.rulebook.parameters import Parameters
from bythebook.rulebook.tables import table_names


def _of_computation(context: FreezeContext, name: str) -> Needs:
    form = load_form(context, name)
    read = dbt_project(context).reads_of(form)
    allow = Allow(
        actions=tuple(sorted(COMPUTE.actions)),
        tables=read.tables,
        data_classes=form.skill.all_classes,
        parameters=tuple(sorted(_columns(read.queries, PARAMETERS_TABLE) & Parameters.load(context.root).by_id.keys())),
        cells=tuple(sorted(_cells(context, name, _columns(read.queries, CELLS_TABLE)))),
    )
    lookups = implied.lookups_among(read.tables, implied.lookup_tables(context.root), read.facts, read.queries)
    definitions = {*(rule.definition for rule in form.cells.values()), *form.skill.definitions}
    return Needs(allow, definitions, form.skill.start, form.skill.models, lookups)


def _of_cell_checks(_context: FreezeContext, _name: str) -> Needs:
    return Needs(Allow(actions=tuple(sorted(CHECK_CELLS.actions))))


def _of_input_checks(context: FreezeContext, name: str) -> Needs:
    table = load_table(context, name)
    queries = [
        check.unexpected_rows.replace("{batch}", name) for check in load_suite(context, table) if check.unexpected_rows
    ]
    queries += [table.defines.money] if table.defines else []
    named = {node.name for tree in _trees(queries) for node in tree.find_all(exp.Table)}
    others = sorted(named.intersection(table_names(context.root)) - {name})
    allow = Allow(
        actions=tuple(sorted(CHECK_INPUTS.actions)), tables=(name, *others), data_classes=table.skill.all_classes
    )
    return Needs(allow, table.skill.definitions, table.skill.start)


def _columns(queries: Mapping[str, str], table: str) -> set[str]:
    """Every column that is named by a query which reads the table. `select *` is refused, so none is missed."""
    readers = (
        tree for tree in _trees(queries.values()) if any(node.name == table for node in tree.find_all(exp.Table))
    )
    return {column.name.lower() for tree in readers for column in tree.find_all(exp.Column)}


def _cells(context: FreezeContext, own: str, columns: Collection[str]) -> Iterator[Cell]:
    """A column starts with its form's name, so only the forms that could be meant are loaded."""
    for name in form_names(context.root):
        if name != own and any(column.startswith(cell_column(Cell(name, "", ""))) for column in columns):
            yield from (cell for cell in load_form(context, name).cells if cell_column(cell) in columns)


def _trees(queries: Iterable[str]) -> Iterator[exp.Expr]:
    for query in queries:
        try:
            yield tree_of(query)
        except SqlglotError:
            continue  # Freezing refuses it next, and says where it stands.


COMPUTATION = Implication(implied.computations, _of_computation)
CELL_CHECKS = Implication(implied.cell_checks, _of_cell_checks)
INPUT_CHECKS = Implication(implied.input_checks, _of_input_checks)
