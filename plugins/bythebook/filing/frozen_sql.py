"""Reads the SQL in a frozen bundle for what would make its result unrepeatable.

Freezing asks this, and so does every plan, since a bundle outlives the release that froze it.
"""

from collections.abc import Iterable, Iterator, Mapping

from bythebook.checks.amendments import AmendedRule
from bythebook.checks.inputs import CHECK_INPUTS, suite_of, table_of
from bythebook.compute.dbt import PROJECT
from bythebook.core.finding import Finding
from bythebook.core.messages import tr
from bythebook.engine.guard import chance_in_jinja, chance_in_sql
from bythebook.engine.ordering import order_objections
from bythebook.engine.relations import Relations, TableShape
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.graph import DatasetKind
from bythebook.lineage.models import MODELS, models_of
from bythebook.rulebook.tables import ColumnType, Table


def relations_of(tables: Iterable[Table], models: Mapping[str, str]) -> Relations:
    """`models` gives the SQL of each, by its relation."""
    shapes = {}
    for table in tables:
        codes = {name: column.codes for name, column in table.columns.items() if column.type is ColumnType.CODE}
        lists = [name for name, column in table.columns.items() if column.type is ColumnType.LIST]
        shapes[table.table] = TableShape(tuple(table.columns), table.key, codes, lists)
    return Relations(shapes, models)


def relations_in(skill: Skill, tables: Iterable[Table]) -> Relations:
    models = models_of(skill).models if MODELS in skill.bundle.generated else {}
    return relations_of(tables, {relation: model.sql for relation, model in models.items()})


def unrepeatable(
    skill: Skill, tables: Iterable[Table], amended: Mapping[str, AmendedRule] | None = None
) -> Iterator[str]:
    """`tables` are the contracts of those that it may read."""
    for path, text in skill.bundle.files.items():
        if path.startswith(f"{PROJECT}/") and not path.endswith(".csv"):
            yield from (f"in {path}, {objection}" for objection in chance_in_jinja(text))
    relations = relations_in(skill, tables)
    for name, sql in _queries(skill, amended):
        yield from (f"in {name}, {one}" for one in (*chance_in_sql(sql), *order_objections(sql, relations)))


def unrepeatable_line(skill: Skill, objections: Iterable[str]) -> Finding:
    said = "; ".join(objections)
    return Finding(
        rule="skill-unrepeatable",
        place=skill.ref,
        message=tr("the same data could give another result: {said}", said=said),
        next_step=tr(
            "Mend it, raise the skill's version and run `bythebook skills freeze`. If the period has been released, "
            "propose the new version with `bythebook erratum`."
        ),
    )


def _queries(skill: Skill, amended: Mapping[str, AmendedRule] | None) -> Iterator[tuple[str, str]]:
    if MODELS in skill.bundle.generated:
        yield from ((m.name, m.sql) for m in models_of(skill).models.values() if m.lineage.kind is not DatasetKind.SEED)
    if skill.manifest.kind == CHECK_INPUTS.kind:
        table = table_of(skill)
        for check in suite_of(skill, amended):
            if check.unexpected_rows:
                yield check.id, check.unexpected_rows.replace("{batch}", table.table)
        if table.defines:
            yield "`defines`", table.defines.money
