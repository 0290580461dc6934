"""Freezes a filing's models and checks. Each is run on empty tables first, and the SQL that it ran is read."""

import re
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from decimal import Decimal
from graphlib import TopologicalSorter
from pathlib import Path, PurePosixPath

import yaml

from bythebook.checks import inputs
from bythebook.checks.cells import checks_path, require_known_forms, require_runnable
from bythebook.checks.inputs import SUITE, InputCheck, suite_path
from bythebook.checks.mappings import changes_query
from bythebook.checks.totals import DECLARES_TOTALS, declared_totals
from bythebook.compute.cell_models import measuring_models
from bythebook.compute.closure import Closure
from bythebook.compute.dbt import DbtNode, Workspace
from bythebook.compute.forms import COMPUTE, require_one_graph
from bythebook.compute.staging import selector
from bythebook.core import Refused, Regime, Text
from bythebook.engine.engine import ANY_PERIOD, DBT_PREFIX, PERIOD_TABLE, Engine, Sources, identifier
from bythebook.engine.guard import chance_in_sql, objections, require_none
from bythebook.engine.one_row import cell_column, one_row_tables
from bythebook.engine.ordering import order_objections
from bythebook.filing.skills.repeatability import relations_of, require_repeatable
from bythebook.filing.skills.sources import dbt_project, frozen_skills, load_checks, load_form, load_suite, load_table
from bythebook.filing.steps.unmatched_filters import require_possible_values
from bythebook.harness.skills.freezing import require_bound
from bythebook.harness.skills.kinds import FreezeContext
from bythebook.harness.skills.skill import Bundle, Skill, SkillManifest
from bythebook.intake.snapshot import empty_sources
from bythebook.lineage.models import MODELS, compiled, seed_query
from bythebook.rulebook.earlier_tables import EarlierName
from bythebook.rulebook.entities import declared_absent
from bythebook.rulebook.forms import Form, form_names, form_path
from bythebook.rulebook.parameters import Parameters
from bythebook.rulebook.tables import Table, table_path


def freeze_form(context: FreezeContext, manifest: SkillManifest) -> Bundle:
    form = load_form(context, manifest.subject)
    require_bound(manifest, [rule.definition for rule in form.cells.values()])
    _require_all_that_it_reads(context, form, manifest)
    declared_totals(form)
    sandbox = _Sandbox(context, manifest)
    closure = dbt_project(context).closure_of_form(manifest, form, sandbox.tables)
    with sandbox.naming_hidden_columns():
        generated = sandbox.compile(closure, *measuring_models(form)) | DECLARES_TOTALS
    skill = sandbox.repeatable(closure.files | context.read(form_path(form.form)), generated)
    require_possible_values(skill, list(sandbox.tables.values()))
    return skill.bundle


def _require_all_that_it_reads(context: FreezeContext, form: Form, manifest: SkillManifest) -> None:
    """The parameters and the cells must be in the rulebook, and no cell may rest on itself through other forms."""
    parameters = Parameters.load(context.root)
    for id_ in sorted(form.parameters.union(manifest.allow.parameters)):
        parameters.named(id_)
    if len(set(map(cell_column, manifest.allow.cells))) < len(manifest.allow.cells):
        raise Refused("two of the cells that it allows would have one name in SQL.")
    known = set(form_names(context.root))
    frozen = [skill.manifest for skill in frozen_skills(context)]
    oldest_first = sorted((*frozen, *context.manifests), key=lambda one: one.order)
    by_models = {one.subject: one.allow.cells for one in (*oldest_first, manifest) if one.kind == COMPUTE.kind}
    forms = [form]
    for reader in forms:
        names = reader.forms_read.union(cell.form for cell in by_models.get(reader.form, ()))
        forms += [load_form(context, name) for name in sorted(names & known - {one.form for one in forms})]
    require_one_graph((one, by_models.get(one.form, ())) for one in forms)


def freeze_staging(context: FreezeContext, manifest: SkillManifest) -> Bundle:
    if manifest.subject in manifest.allow.tables:
        raise Refused("it reads {table}, which it makes. Give the source a name of its own.", table=manifest.subject)
    columns, sandbox = load_table(context, manifest.subject).columns, _Sandbox(context, manifest)
    optional = [name for name, column in columns.items() if column.may_be_absent]
    closure = dbt_project(context).closure_of_model(manifest, columns, optional)
    return sandbox.repeatable(closure.files, sandbox.compile(closure, selector(manifest))).bundle


def model_files(context: FreezeContext, manifest: SkillManifest, columns: Collection[str]) -> dict[str, str]:
    """Returns all that the skill's one model executes, for a kind whose bundles keep no compiled models."""
    closure, sandbox = dbt_project(context).closure_of_model(manifest, columns), _Sandbox(context, manifest)
    nodes = sandbox.build(closure, selector(manifest))
    models = {node.relation: node.sql or seed_query(node.relation, sandbox.engine) for node in nodes}
    relations = relations_of(sandbox.tables.values(), models)
    for node in nodes:
        if node.sql:
            require_none(order_objections(node.sql, relations), node.name)
    return sandbox.repeatable(closure.files, {}).bundle.files


def freeze_input_checks(context: FreezeContext, manifest: SkillManifest) -> Bundle:
    name, sandbox = manifest.subject, _Sandbox(context, manifest)
    if name not in sandbox.tables:
        raise Refused("its allow-list lacks {table}.", table=name)
    table = sandbox.tables[name]
    checks = load_suite(context, table)
    if "zh" not in Regime.named(context.settings.regime).languages:
        checks = list(map(_in_english, checks))
    if len({check.id for check in checks}) < len(checks):
        raise Refused("two of its checks have the same id.")
    mendable = {*sandbox.tables, *(f"{t.table}.{column}" for t in sandbox.tables.values() for column in t.columns)}
    for check in checks:
        if unread := [target for target in check.mend if target not in mendable]:
            raise Refused("{check} would mend {target}, which it does not read.", check=check.id, target=unread[0])
    with sandbox.naming_hidden_columns():
        inputs.require_runnable(name, checks, manifest.allow, sandbox.engine)
    if table.defines:
        require_none(objections(table.defines.money, {PERIOD_TABLE, *sandbox.tables}), "`defines`")
        if error := sandbox.engine.error_in(changes_query(table, name)):
            raise Refused("the query of `defines` does not run within its allow-list: {error}", error=error)
    suite = [check.model_dump(mode="json", by_alias=True, exclude_none=True) for check in checks]
    generated = {SUITE: yaml.safe_dump(suite, allow_unicode=True, sort_keys=False)}
    files = context.read(*(path for path in (table_path(name), suite_path(name)) if (context.root / path).exists()))
    return sandbox.repeatable(files, generated).bundle


def freeze_cell_checks(context: FreezeContext, manifest: SkillManifest) -> Bundle:
    """Checks that stand in the form's own file are frozen under the name of a file of their own too."""
    (checks, path), forms = load_checks(context, manifest.subject), set(form_names(context.root))
    require_runnable(checks, {name: load_form(context, name) for name in {checks.form} | checks.named_forms() & forms})
    require_known_forms(checks, sorted({*forms, *declared_absent(context.settings.entities)}))
    written = yaml.safe_dump(checks.model_dump(mode="json", exclude_defaults=True), allow_unicode=True, sort_keys=False)
    generated = {} if path == checks_path(checks.form) else {checks_path(checks.form): written}
    return Bundle(manifest=manifest, files=context.read(path), generated=generated)


class _Sandbox:
    """An engine that holds the allowed columns of one skill's allowed tables, with no rows."""

    def __init__(self, context: FreezeContext, manifest: SkillManifest) -> None:
        self._manifest, classes = manifest, manifest.allow.data_classes
        self.tables = {name: _allowed_table(context, manifest, name) for name in manifest.allow.tables}
        if hidden := [name for name, table in self.tables.items() if not table.columns_of(classes)]:
            raise Refused("its allow-list has no data class of any column of {table}.", table=hidden[0])
        folder = Path(tempfile.mkdtemp(dir=context.scratch))
        allow = manifest.allow
        self._constants = one_row_tables(
            dict.fromkeys(allow.parameters, Decimal(0)), dict.fromkeys(allow.cells, Decimal(0))
        )
        if self._constants and manifest.kind != COMPUTE.kind:
            raise Refused("only a form's facts may read parameters and cells.")
        sources: Sources = {**empty_sources(self.tables.values(), classes, folder), **self._constants}
        self.engine = Engine(folder, ANY_PERIOD, sources)

    @contextmanager
    def naming_hidden_columns(self) -> Iterator[None]:
        """The engine can say only that a column is not there, where the truth is that its class is not allowed."""
        try:
            yield
        except Refused as refusal:
            words, allowed = set(re.findall(r"\w+", refusal.text.en)), self._manifest.allow.data_classes
            for table in self.tables.values():
                for name in sorted(words.intersection(table.columns).difference(table.columns_of(allowed))):
                    raise Refused(
                        "{table}.{column} is of the class {data_class}, which its allow-list lacks. If it may read "
                        "that, add `skill: {{data_classes: [{data_class}]}}` to the file of {subject}, or the class to "
                        "its manifest. {refusal}",
                        table=table.table,
                        column=name,
                        data_class=table.columns[name].data_class,
                        subject=self._manifest.subject,
                        refusal=refusal,
                    ) from None
            raise

    def build(self, closure: Closure, *models: str) -> list[DbtNode]:
        """Builds the closure by itself, holds its SQL to the rules, and returns its models and seeds."""
        files = closure.files | closure.generated
        nodes = Workspace(self.engine.folder, files, self.engine).build(models) if models else []
        relations = {PERIOD_TABLE, *self._constants, *self.tables, *(node.relation for node in nodes)}
        for node in nodes:
            if node.error:
                raise Refused(
                    "{node} does not build within its contract and allow-list: {error}",
                    node=node.name,
                    error=node.error,
                )
            if node.sql:
                require_none(
                    objections(node.sql, relations, is_test=node.is_test) or chance_in_sql(node.sql), node.name
                )
        return [node for node in nodes if not node.is_test]

    def compile(self, closure: Closure, *selected: str) -> dict[str, str]:
        """Returns the generated files, with the project's own models as compiled. A cell's lineage is in its form."""
        generated = {PurePosixPath(path).stem for path in closure.generated} - set(closure.facts.values())
        nodes = {node.relation: node for node in self.build(closure, *selected) if node.relation not in generated}
        # dbt's own order depends on its threads, and a bundle's hash must not.
        needs = {
            name: [other for other in sorted(nodes) if DBT_PREFIX + identifier(other) in (nodes[name].sql or "")]
            for name in sorted(nodes)
        }
        ordered = [(nodes[name].name, name, nodes[name].sql) for name in TopologicalSorter(needs).static_order()]
        models = compiled(ordered, closure.facts, self.tables, self.engine, self._constants)
        return closure.generated | {MODELS: models.model_dump_json(exclude_defaults=True)}

    def repeatable(self, files: dict[str, str], generated: dict[str, str]) -> Skill:
        """Makes the skill, and reads its bundle as a run will read it."""
        skill = Skill.of(Bundle(manifest=self._manifest, files=files, generated=generated))
        require_repeatable(skill, self.tables.values())
        return skill


def _in_english(check: InputCheck) -> InputCheck:
    """The words that the product supplies come in both languages, and a bundle holds only those of its regime."""
    return check.model_copy(update={"says": Text.same(check.says.en), "next_step": Text.same(check.next_step.en)})


def _allowed_table(context: FreezeContext, manifest: SkillManifest, name: str) -> Table:
    earlier = EarlierName.named(name)
    if earlier is None:
        return load_table(context, name)
    if manifest.kind != COMPUTE.kind:
        raise Refused("it reads {table}, but only a form's facts may read an earlier period's table.", table=name)
    return earlier.contract(load_table(context, earlier.table))
