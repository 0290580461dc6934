"""Reads the forms, tables, checks and models from which a filing's skills are frozen."""

from bythebook.checks.cells import Checks, checks_path
from bythebook.checks.controls import CONTROLS
from bythebook.checks.inputs import InputCheck, implied, suite_path
from bythebook.compute.closure import DbtProject
from bythebook.core import Refused
from bythebook.engine.engine import PERIOD_TABLE
from bythebook.engine.one_row import CELLS_TABLE, PARAMETERS_TABLE
from bythebook.harness.skills.kinds import FreezeContext
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook import documents
from bythebook.rulebook.earlier_tables import EarlierName
from bythebook.rulebook.forms import Form, form_path
from bythebook.rulebook.tables import Table, table_path


def dbt_project(context: FreezeContext) -> DbtProject:
    if DbtProject not in context.shared:
        context.shared[DbtProject] = DbtProject(context.root, context.scratch)
    project: DbtProject = context.shared[DbtProject]
    return project


def frozen_skills(context: FreezeContext) -> list[Skill]:
    if Registry not in context.shared:
        context.shared[Registry] = Registry(context.root)
    return list(context.shared[Registry].skills.values())


def load_form(context: FreezeContext, name: str) -> Form:
    if not (context.root / form_path(name)).exists():
        raise Refused(
            "{path} is missing. If the form is no longer filed, run `bythebook rulebook retire`.", path=form_path(name)
        )
    form = documents.load(context.root, form_path(name), Form)
    if form.form != name:
        raise Refused("{path} says that it is {name}.", path=form_path(name), name=form.form)
    if form.checks is not None and (context.root / checks_path(name)).exists():
        raise Refused(
            "{form} and {file} both hold checks. Keep them in one.", form=form_path(name), file=checks_path(name)
        )
    return form


def load_checks(context: FreezeContext, name: str) -> tuple[Checks, str]:
    """Returns the form's checks, and the file that holds them: one of their own, or else the form's."""
    path = checks_path(name)
    if (context.root / path).exists():
        checks = documents.load(context.root, path, Checks)
        if checks.form != name:
            raise Refused("{path} says that it checks {form}.", path=path, form=checks.form)
        return checks, path
    form = load_form(context, name)
    if form.checks is None:
        raise Refused(
            "{form} has no `checks`. Give it at least one, there or in {file}.", form=form_path(name), file=path
        )
    written = {"form": name, "checks": form.checks} | ({"citation": form.citation} if form.citation else {})
    return documents.validated(written, Checks, form_path(name)), form_path(name)


def load_table(context: FreezeContext, name: str) -> Table:
    if name in (CONTROLS.table, PERIOD_TABLE, PARAMETERS_TABLE, CELLS_TABLE) or EarlierName.named(name):
        raise Refused("the name {name} is taken. Call the table something else.", name=name)
    table = documents.load(context.root, table_path(name), Table)
    if table.table != name:
        raise Refused("{path} says that it is {name}.", path=table_path(name), name=table.table)
    return table


def load_suite(context: FreezeContext, table: Table) -> list[InputCheck]:
    """The checks that follow from the contract, and any that are written."""
    return [*implied(table), *documents.load_or(context.root, suite_path(table.table), list[InputCheck], [])]
