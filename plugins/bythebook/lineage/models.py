"""A skill's dbt models as they compiled when it was frozen. With these, a figure is traced without dbt."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from bythebook.core import Cell, Record, Refused
from bythebook.engine.engine import PERIOD_TABLE, Engine, identifier, literal
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.columns import resolve
from bythebook.lineage.graph import ColumnRef, Dataset, DatasetKind, Graph
from bythebook.rulebook.forms import Form, form_path
from bythebook.rulebook.grid.cell_rules import CellRule
from bythebook.rulebook.tables import Table

MODELS = "models.json"
SOURCE_TABLE, SOURCE_KEY = "source_table", "source_key"


class CompiledModel(Record):
    name: str
    sql: str
    types: dict[str, str]
    lineage: Dataset


class Grain(Record):
    """What one row of a fact stands for: a row of this table, whose key is in these columns of the fact."""

    relation: str
    table: str
    key: tuple[str, ...]
    is_union: bool = False
    """Whether each row names its own table, in the column `source_table`. `table` is then that of the first rows."""


class CompiledModels(Record):
    models: dict[str, CompiledModel]
    """By relation, each after those that it reads."""
    facts: dict[str, Grain]
    """Each fact's grain, by the name that a form uses."""

    @property
    def graph(self) -> dict[str, Dataset]:
        return {relation: model.lineage for relation, model in self.models.items()}


def models_of(skill: Skill) -> CompiledModels:
    return _parsed(skill.bundle.generated[MODELS])


def starts_of(rule: CellRule, models: CompiledModels) -> list[ColumnRef]:
    """The fact's column that the cell measures, then those that it tests."""
    if rule.measure is None:
        return []
    columns = dict.fromkeys((rule.measure.column, *(test.column for test in rule.row_filter + rule.column_filter)))
    return [ColumnRef(models.facts[rule.measure.fact].relation, column) for column in columns]


def data_classes_of(skill: Skill, tables: Mapping[str, Table]) -> dict[Cell, frozenset[str]]:
    """For each text that is measured, the data classes of the tables' columns that it is made from."""
    models, found = models_of(skill), {}
    for cell, rule in skill.document(form_path(skill.manifest.subject), Form).cells.items():
        if rule.measure and not rule.kind.is_number:
            ends = (ref for ref in ends_of(starts_of(rule, models)[0], models.graph) if ref.dataset in tables)
            found[cell] = frozenset(tables[name].columns[column].data_class for name, column in ends)
    return found


def ends_of(ref: ColumnRef, graph: Graph) -> set[ColumnRef]:
    """The columns outside the graph that this one is made from."""
    seen, waiting = {ref}, [ref]
    for dataset, column in waiting:
        more = set(graph[dataset].of(column)) - seen if dataset in graph else set()
        seen |= more
        waiting += more
    return {one for one in seen if one.dataset not in graph}


@lru_cache(maxsize=64)
def _parsed(text: str) -> CompiledModels:
    return CompiledModels.model_validate_json(text)


def compiled(
    nodes: Iterable[tuple[str, str, str | None]],
    facts: Mapping[str, str],
    tables: Mapping[str, Table],
    engine: Engine,
    constants: Iterable[str] = (),
) -> CompiledModels:
    """`nodes` are each one's name, relation and SQL, which a seed lacks. `engine` has them built."""
    known = {name: list(engine.types(name)) for name in (*tables, *constants, PERIOD_TABLE)}
    models, drivers = {}, dict[str, str | None]()
    for name, relation, sql in nodes:
        types = engine.types(relation)
        lineage = Dataset(kind=DatasetKind.SEED)
        if sql:
            try:
                resolved = resolve(sql, "duckdb", known, lambda parts: parts[-1])
            except Refused as refusal:
                raise Refused("in {name}, {refusal}.", name=name, refusal=refusal) from None
            lineage = Dataset(kind=DatasetKind.MODEL, columns=resolved.columns, selects_by=resolved.selects_by)
            drivers[relation] = resolved.driver
        query = sql or seed_query(relation, engine)
        models[relation] = CompiledModel(name=name, sql=query, types=types, lineage=lineage)
        known[relation] = list(types)
    graph = {relation: model.lineage for relation, model in models.items()}
    grains = {name: _grain(name, relation, drivers, graph, tables) for name, relation in facts.items()}
    return CompiledModels(models=models, facts=grains)


def seed_query(relation: str, engine: Engine) -> str:
    """A query that gives the rows of a seed which `engine` has loaded."""
    types = engine.types(relation)
    texts = ", ".join(f"cast({identifier(name)} as varchar)" for name in types)
    rows = engine.rows(f"select {texts} from {identifier(relation)}")
    lines = (", ".join("null" if v is None else literal(v) for v in row) for row in rows or [(None,) * len(types)])
    values = ", ".join(f"({line})" for line in lines)
    fields = ", ".join(f"cast({identifier(name)} as {kind}) as {identifier(name)}" for name, kind in types.items())
    return f"select {fields} from (values {values}) as seed ({', '.join(map(identifier, types))}) limit {len(rows)}"


def _grain(
    name: str, relation: str, drivers: Mapping[str, str | None], graph: Graph, tables: Mapping[str, Table]
) -> Grain:
    """The table that the fact's rows follow; or, if it has lost that one's key, another whose key it keeps."""
    driver: str | None = relation
    while driver and driver in drivers:
        driver = drivers[driver]
    if tables and graph[relation].columns.keys() >= {SOURCE_TABLE, SOURCE_KEY}:
        first = driver if driver and driver in tables else next(iter(tables))
        return Grain(relation=relation, table=first, key=(SOURCE_KEY,), is_union=True)
    columns = reversed(graph[relation].columns)
    copies = {ref: column for column in columns for ref in _copied(ColumnRef(relation, column), graph)}
    for table in sorted(tables.values(), key=lambda table: table.table != driver):
        key = [copies.get(ColumnRef(table.table, column), "") for column in table.key]
        if all(key):
            return Grain(relation=relation, table=table.table, key=tuple(key))
    raise Refused(
        "the fact {name} must keep the key of the table that its rows come from, or no row could be traced.", name=name
    )


def _copied(ref: ColumnRef, graph: Graph) -> Sequence[ColumnRef]:
    if ref.dataset not in graph:
        return [ref]
    derivation = graph[ref.dataset].columns.get(ref.column)
    return [end for one in derivation.reads for end in _copied(one, graph)] if derivation and derivation.is_copy else []
