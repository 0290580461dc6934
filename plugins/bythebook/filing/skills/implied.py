"""The skills that forms and tables imply. Every run asks for these, so they are found without dbt."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path

from bythebook.checks.cells import CHECK_CELLS, checks_path
from bythebook.checks.inputs import CHECK_INPUTS, suite_path
from bythebook.compute.forms import COMPUTE
from bythebook.core import Text, listed, tr
from bythebook.harness.skills.declarations import ImpliedSkill
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.models import models_of
from bythebook.lineage.row_sources import row_sources
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.forms import form_names, form_path
from bythebook.rulebook.tables import load_tables, table_names, table_path


def implied_skills(root: Path) -> list[ImpliedSkill]:
    return [*computations(root), *cell_checks(root), *input_checks(root)]


def computations(root: Path) -> Iterator[ImpliedSkill]:
    differences = partial(_other_lookups, lookup_tables(root))
    for form in form_names(root):
        yield ImpliedSkill(f"{form.lower()}.cells", COMPUTE.kind, form, (form_path(form),), differences)


def cell_checks(root: Path) -> Iterator[ImpliedSkill]:
    for form in form_names(root):
        held_in = checks_path(form) if (root / checks_path(form)).exists() else form_path(form)
        yield ImpliedSkill(f"{form.lower()}.checks", CHECK_CELLS.kind, form, (held_in,))


def input_checks(root: Path) -> Iterator[ImpliedSkill]:
    for table in table_names(root):
        files = tuple(name for name in (table_path(table), suite_path(table)) if (root / name).exists())
        yield ImpliedSkill(f"{table}.inputs", CHECK_INPUTS.kind, table, files)


def lookup_tables(root: Path) -> set[str]:
    return {name for name, table in load_tables(root).items() if table.lookup}


def lookups_among(
    tables: Collection[str], allowed: Collection[str], facts: Collection[str], queries: Mapping[str, str]
) -> tuple[str, ...]:
    """A form only looks things up in a table if the contract allows that, and no fact takes its rows from it."""
    counted = {table for fact in facts for table in row_sources(fact, queries)}
    return tuple(sorted(table for table in tables if own_name(table) in allowed and table not in counted))


def _other_lookups(allowed: Collection[str], skill: Skill) -> Iterator[Text]:
    """Reading the SQL is slow, and is needless where the skill looks up just what the contracts allow."""
    tables, frozen = skill.manifest.allow.tables, set(skill.manifest.lookups)
    if frozen == {table for table in tables if own_name(table) in allowed}:
        return
    models = models_of(skill)
    queries = {relation: model.sql for relation, model in models.models.items()}
    now = lookups_among(tables, allowed, [grain.relation for grain in models.facts.values()], queries)
    if differing := sorted(frozen.symmetric_difference(now)):
        yield tr("the `lookup` of {tables}", tables=listed(differing))
