"""Joins the pieces of a chain: a form's models, the tables, the staging, the files, and what lies above them."""

from collections.abc import Iterable, Mapping

from bythebook.compute.staging import STAGE
from bythebook.core import clauses, listed, tr
from bythebook.engine.engine import PERIOD_TABLE
from bythebook.engine.one_row import CELLS_TABLE, PARAMETERS_TABLE
from bythebook.filing.run import Run
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.feeds import feed_of
from bythebook.lineage.graph import ColumnRef, Dataset, DatasetKind, Derivation, Graph
from bythebook.lineage.models import SOURCE_TABLE, CompiledModels, ends_of, models_of
from bythebook.lineage.upstream import upstream_graph
from bythebook.rulebook.grid.cell_rules import CellRule
from bythebook.rulebook.project import Project
from bythebook.rulebook.sources import load_sources


def origins(models: CompiledModels, rule: CellRule, column: str) -> set[str]:
    """The tables' columns that a fact's column is made from. One that comes from a seed is chosen by the joins."""
    assert rule.measure
    graph, relation = models.graph, models.facts[rule.measure.fact].relation
    own = ends_of(ColumnRef(relation, column), graph)
    # That a row is of one table or another rests on none of its columns.
    if own or column == SOURCE_TABLE:
        return set(map(str, own))
    return {str(end) for ref in graph[relation].selects_by for end in ends_of(ref, graph)}


def graph_of(run: FilingRecords) -> dict[str, Dataset]:
    """All that lies beneath the run's computation skills, as far as its files."""
    graph = staging_graph(skill for skill, _ in run.invocations(Step.STAGE, STAGE))
    caption = run.plan.entity.caption
    for name, table in run.snapshot.tables.items():
        notes = [tr("staged by {skill}", skill=table.staged_by)] if table.staged_by else []
        if table.earlier:
            notes.append(table.earlier.text)
        if table.fates:
            notes.append(tr("corrected by {proposals}", proposals=listed(table.fates)))
        declared = run.naming(name).meant.units if name in run.plan.declarations else {}
        units = {column: unit for column, unit in declared.items() if unit.power}
        notes += [tr("{column} converted from {unit}", column=column, unit=unit) for column, unit in units.items()]
        note = caption(clauses(notes))
        if table.staged_by:
            graph[name] = graph[name].model_copy(update={"note": note})
            continue
        columns = {column: _copy(table.file, header) for column, header in table.headers.items()}
        columns |= {column: Derivation(reads=columns[column].reads) for column in units if column in columns}
        about = [caption(tr("{rows:,} rows", rows=table.rows)), f"SHA-256 {table.delivered}"]
        if (source := run.plan.sources.get(name)) and source.owner:
            about.append(source.owner)
        graph[name] = Dataset(kind=DatasetKind.TABLE, columns=columns, note=note)
        graph[table.file] = Dataset(kind=DatasetKind.FILE, note="; ".join(filter(None, about)))
    return graph


def staging_graph(stages: Iterable[Skill]) -> dict[str, Dataset]:
    graph = dict.fromkeys((PERIOD_TABLE, PARAMETERS_TABLE, CELLS_TABLE), Dataset(kind=DatasetKind.TABLE))
    for skill in stages:
        models = models_of(skill)
        *_, relation = models.models
        columns = {column: _copy(relation, column) for column in models.models[relation].types}
        graph |= models.graph
        graph[skill.manifest.subject] = Dataset(kind=DatasetKind.TABLE, columns=columns)
    return graph


def with_upstream(
    graph: Graph, project: Project, tables: Mapping[str, tuple[str, Mapping[str, str]]]
) -> dict[str, Dataset]:
    """`tables` gives, for each delivered table, its last dataset in the graph and that one's name for each column."""
    upstream = upstream_graph(project.store)
    joined = {**graph, **upstream}
    for table, source in load_sources(project.root).items():
        feed = feed_of(source, upstream) if table in tables else None
        if feed and (feed.is_imported or source.dataset):
            last, headers = tables[table]
            columns = {header: feed.derivation(column, header) for column, header in headers.items()}
            own = joined.get(last) or Dataset(kind=DatasetKind.TABLE)
            joined[last] = own.model_copy(update={"columns": columns, "selects_by": feed.selects_by})
    return joined


def whole_graph(run: Run) -> dict[str, Dataset]:
    tables = {name: (table.file, table.headers) for name, table in run.snapshot.delivered.items()}
    return with_upstream(graph_of(run), run.project, tables)


def _copy(dataset: str, column: str) -> Derivation:
    return Derivation(reads=(ColumnRef(dataset, column),), is_copy=True)
