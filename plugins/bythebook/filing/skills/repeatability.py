"""Reads the SQL in a frozen bundle for what would make its result unrepeatable.

Freezing asks this, and so does every plan, since a bundle outlives the release that froze it.
"""

from collections.abc import Iterable, Iterator, Mapping

from bythebook.checks.amendments import AmendedRule
from bythebook.checks.inputs import CHECK_INPUTS, suite_of, table_of
from bythebook.compute.dbt import PROJECT
from bythebook.core import Finding, Text, clauses, tr
from bythebook.engine.guard import chance_in_jinja, chance_in_sql, in_place, require_none
from bythebook.engine.one_row import one_row_tables
from bythebook.engine.ordering import order_objections
from bythebook.engine.relations import Relations, TableShape
from bythebook.harness.skills.skill import Allow, Skill
from bythebook.lineage.graph import DatasetKind
from bythebook.lineage.models import MODELS, models_of
from bythebook.rulebook.tables import ColumnType, Table


def relations_of(tables: Iterable[Table], models: Mapping[str, str], allow: Allow | None = None) -> Relations:
    """`models` gives the SQL of each, by its relation."""
    constants = one_row_tables(dict.fromkeys(allow.parameters), dict.fromkeys(allow.cells)) if allow else {}
    shapes = {name: TableShape(table.columns, ()) for name, table in constants.items()}
    for table in tables:
        codes = {name: column.codes for name, column in table.columns.items() if column.type is ColumnType.CODE}
        lists = [name for name, column in table.columns.items() if column.type is ColumnType.LIST]
        shapes[table.table] = TableShape(tuple(table.columns), table.key, codes, lists)
    return Relations(shapes, models)


def relations_in(skill: Skill, tables: Iterable[Table]) -> Relations:
    models = models_of(skill).models if MODELS in skill.bundle.generated else {}
    return relations_of(tables, {relation: model.sql for relation, model in models.items()}, skill.manifest.allow)


def require_repeatable(skill: Skill, tables: Iterable[Table], amended: Mapping[str, AmendedRule] | None = None) -> None:
    """`tables` are the contracts of those that the skill may read. With amendments, only they are held to this."""
    for place, objections in _objections(skill, tables, amended):
        if not amended or place in amended:
            require_none(objections, place)


def repeatability_lines(skill: Skill, tables: Iterable[Table], amended: Mapping[str, AmendedRule]) -> list[Finding]:
    """Returns what `require_repeatable` would refuse, as the red line of a run."""
    found = [in_place(place, objections) for place, objections in _objections(skill, tables, amended) if objections]
    if not found:
        return []
    message = tr("the same data could give another result: {said}", said=clauses(found))
    next_step = tr(
        "Mend it, and run `bythebook skills bump`. If the period has been released, propose the new version with "
        "`bythebook erratum`."
    )
    return [Finding(rule="skill-unrepeatable", place=skill.ref, message=message, next_step=next_step)]


def _objections(
    skill: Skill, tables: Iterable[Table], amended: Mapping[str, AmendedRule] | None
) -> Iterator[tuple[str, list[Text]]]:
    for path, text in skill.bundle.files.items():
        if path.startswith(f"{PROJECT}/") and not path.endswith(".csv"):
            yield path, chance_in_jinja(text)
    models = models_of(skill).models.values() if MODELS in skill.bundle.generated else ()
    queries = [(model.name, model.sql) for model in models if model.lineage.kind is not DatasetKind.SEED]
    if skill.manifest.kind == CHECK_INPUTS.kind:
        table, checks = table_of(skill), suite_of(skill, amended)
        queries += [(c.id, c.unexpected_rows.replace("{batch}", table.table)) for c in checks if c.unexpected_rows]
        if table.defines:
            queries.append(("`defines`", table.defines.money))
    relations = relations_in(skill, tables)
    for name, sql in queries:
        yield name, [*chance_in_sql(sql), *order_objections(sql, relations)]
