"""Freezes declared skills into bundles. A version, once frozen, always means the same bundle."""

import json
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from graphlib import TopologicalSorter
from pathlib import Path, PurePosixPath

import yaml

from bythebook.assist import read_only_skills
from bythebook.casework.documents import runs
from bythebook.casework.documents.catalogue import Catalogue
from bythebook.casework.procedures import batches, examples
from bythebook.casework.procedures.procedure import DECIDE, procedure_of, procedure_path
from bythebook.casework.sar import rules
from bythebook.checks import cells, inputs
from bythebook.checks.cells import CHECK_CELLS, Checks, checks_path
from bythebook.checks.controls import CONTROLS
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.checks.mappings import require_money
from bythebook.checks.suites import SUITE, InputCheck, implied, suite_path
from bythebook.compute.cell_models import cells_model
from bythebook.compute.dbt import Built
from bythebook.compute.skill import COMPUTE
from bythebook.compute.staging import STAGE, selector
from bythebook.core.digest import digest
from bythebook.core.errors import Refused
from bythebook.core.period import Period
from bythebook.engine.engine import DBT_PREFIX, PERIOD_TABLE, Engine, identifier
from bythebook.engine.ordering import order_objections
from bythebook.filing.frozen_sql import relations_of, unrepeatable
from bythebook.filing.steps.unmatched_filters import require_possible_values
from bythebook.governance.skills.closure import Closure, DbtProject, rehearse
from bythebook.harness.skills.registry import BUNDLES, LOCK, Lock, Registry, load_manifests
from bythebook.harness.skills.skill import Action, Allow, Bundle, Skill, SkillManifest
from bythebook.intake.snapshot import empty_sources
from bythebook.lineage.models import MODELS, compiled, seed_query
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import Definitions
from bythebook.rulebook.entities import declared_absent
from bythebook.rulebook.forms import Form, form_path
from bythebook.rulebook.project import Project
from bythebook.rulebook.tables import Table, table_path

_ANY_PERIOD = Period.parse("2000")


def freeze(project: Project, *, replace: bool = False) -> list[Skill]:
    """Freeze each declared skill that needs it: all of them, or none. `replace` is for work on a draft."""
    if replace and not project.is_test:
        raise Refused("Only a test project may replace a frozen version. Raise the skill's version.")
    registry = read_only_skills.registry(project)
    if taken := [
        m.ref
        for m in load_manifests(project.root)
        if m.ref in {ref for ref, s in registry.skills.items() if s.is_built_in}
    ]:
        raise Refused("{taken} is the name of a skill that comes with bythebook. Choose another.", taken=taken[0])
    with tempfile.TemporaryDirectory() as scratch:
        freezer = _Freezer(project.root, Path(scratch), declared_absent(project.settings.entities))
        stale = [m for m in load_manifests(project.root) if freezer.is_stale(m, registry)]
        if not replace and (edited := [m.ref for m in stale if m.ref in registry.skills]):
            raise Refused("Edited since they were frozen: {edited}. Raise their versions.", edited=", ".join(edited))
        bundles = [freezer.bundle(manifest) for manifest in stale]
    return register(project.root, bundles) if bundles else []


def refreeze(root: Path, bundle: Bundle, absent: Collection[str] = ()) -> Bundle:
    """With every check that freezing makes, and nothing written. `absent` are the forms that are declared so."""
    with tempfile.TemporaryDirectory() as scratch:
        return _Freezer(root, Path(scratch), absent).bundle(bundle.manifest)


def register(root: Path, bundles: list[Bundle]) -> list[Skill]:
    before = Lock.load(root).skills
    (root / BUNDLES).mkdir(parents=True, exist_ok=True)
    skills = []
    for bundle in bundles:
        content = bundle.model_dump(mode="json")
        skills.append(Skill(digest(content), bundle))
        text = json.dumps(content, ensure_ascii=False, indent=1, sort_keys=True)
        (root / BUNDLES / f"{skills[-1].hash}.json").write_text(text + "\n", "utf-8")
    after = before | {skill.ref: skill.hash for skill in skills}
    pending = root / f"{LOCK}.new"
    lock = yaml.safe_dump({"format": 1, "skills": after})
    pending.write_text(f"# Written by `bythebook skills freeze`.\n{lock}", "utf-8")
    pending.replace(root / LOCK)
    for replaced in set(before.values()) - set(after.values()):
        (root / BUNDLES / f"{replaced}.json").unlink()
    return skills


class _Freezer:
    def __init__(self, root: Path, scratch: Path, absent: Collection[str]) -> None:
        self._absent = absent
        self._root = root
        self._scratch = scratch
        self._definitions = Definitions.load(root)

    def is_stale(self, manifest: SkillManifest, registry: Registry) -> bool:
        skill = registry.skills.get(manifest.ref)
        with _freezing(manifest):
            bound = self._bound(manifest)
        return skill is None or any(registry.edits(skill, manifest)) or bound != skill.bundle.definitions

    def bundle(self, manifest: SkillManifest) -> Bundle:
        kinds = {
            STAGE.kind: (STAGE.actions, self._stage),
            COMPUTE.kind: (COMPUTE.actions, self._compute),
            CHECK_INPUTS.kind: (CHECK_INPUTS.actions, self._suite),
            CHECK_CELLS.kind: (CHECK_CELLS.actions, self._checks),
            DECIDE.kind: (DECIDE.actions, self._procedure),
            runs.INSPECT.kind: (runs.INSPECT.actions, self._catalogue),
            rules.SCREEN.kind: (rules.SCREEN.actions, self._screen),
        }
        with _freezing(manifest):
            if manifest.kind not in kinds:
                raise Refused("its kind must be one of: {kinds}.", kinds=", ".join(kinds))
            actions, gather = kinds[manifest.kind]
            if missing := actions - set(manifest.allow.actions):
                raise Refused("its allow-list lacks the actions {missing}.", missing=", ".join(sorted(missing)))
            if unknown := set(manifest.lookups) - set(manifest.allow.tables):
                raise Refused("it looks up {unknown}, which its allow-list lacks.", unknown=", ".join(sorted(unknown)))
            files, generated = gather(manifest)
            bundle = Bundle(manifest=manifest, definitions=self._bound(manifest), files=files, generated=generated)
            if Action.RUN_SQL in actions:
                self._require_sound(Skill(digest(bundle.model_dump(mode="json")), bundle))
            return bundle

    def _require_sound(self, skill: Skill) -> None:
        """These are read from the bundle as a run will read them."""
        tables = [self._table(name) for name in skill.manifest.allow.tables]
        if objections := list(unrepeatable(skill, tables)):
            raise Refused("{objections}.", objections="; ".join(objections))
        if skill.manifest.kind == COMPUTE.kind:
            require_possible_values(skill, tables)

    def _bound(self, manifest: SkillManifest) -> dict[str, str]:
        if unknown := [ref for ref in manifest.definitions if ref not in self._definitions.by_ref]:
            raise Refused("it binds {unknown}, which the rulebook lacks. Write id@version.", unknown=", ".join(unknown))
        bound = [self._definitions.by_ref[ref] for ref in manifest.definitions]
        self._require_bound(manifest, {id_ for definition in bound for id_ in definition.uses})
        return {definition.ref: definition.fingerprint for definition in bound}

    def _require_bound(self, manifest: SkillManifest, ids: set[str]) -> None:
        if missing := ids - {ref.partition("@")[0] for ref in manifest.definitions}:
            raise Refused(
                "it rests on definitions that it does not bind: {missing}.", missing=", ".join(sorted(missing))
            )

    def _compute(self, manifest: SkillManifest) -> tuple[dict[str, str], dict[str, str]]:
        form = self._form(manifest.subject)
        self._require_bound(manifest, {rule.definition for rule in form.cells.values()})
        tables = {name: self._table(name) for name in manifest.allow.tables}
        closure = self._models.closure(manifest, form, tables)
        return closure.files | self._read(form_path(form.form)), self._built(closure, manifest, cells_model(form.form))

    def _stage(self, manifest: SkillManifest) -> tuple[dict[str, str], dict[str, str]]:
        if manifest.subject in manifest.allow.tables:
            raise Refused(
                "it reads {subject}, which it makes. Give the source a name of its own.", subject=manifest.subject
            )
        columns = self._table(manifest.subject).columns
        closure = self._models.giving(manifest, columns, [name for name, one in columns.items() if one.may_be_absent])
        return closure.files, self._built(closure, manifest, selector(manifest))

    def _screen(self, manifest: SkillManifest) -> tuple[dict[str, str], dict[str, str]]:
        if not {rules.TRANSACTIONS, rules.HOLDERS} <= set(manifest.allow.tables):
            raise Refused(
                "its allow-list must have {transactions} and {holders}.",
                transactions=rules.TRANSACTIONS,
                holders=rules.HOLDERS,
            )
        closure = self._models.giving(manifest, rules.COLUMNS)
        engine = self._empty(manifest.allow)
        built = rehearse(closure, manifest, selector(manifest), engine, self._folder())
        self._require_order(built, manifest, engine)
        files = closure.files | self._read(rules.typology_path(manifest.subject))
        rules.require_worded(Skill("", Bundle(manifest=manifest, files=files)))
        return files, {}

    def _require_order(self, built: list[Built], manifest: SkillManifest, engine: Engine) -> None:
        """For a bundle that keeps no compiled models."""
        models = {n.relation: n.sql or seed_query(n.relation, engine) for n in built if not n.is_test}
        relations = relations_of(map(self._table, manifest.allow.tables), models)
        for node in built:
            if node.sql and not node.is_test and (found := order_objections(node.sql, relations)):
                raise Refused("in {node}, {found}.", node=node.name, found="; ".join(found))

    def _procedure(self, manifest: SkillManifest) -> tuple[dict[str, str], dict[str, str]]:
        skill = Skill(
            digest(manifest.ref), Bundle(manifest=manifest, files=self._read(procedure_path(manifest.subject)))
        )
        batches.plan_of(skill)
        for failure in examples.failures(procedure_of(skill)):
            raise Refused("{failure}.", failure=failure)
        return skill.bundle.files, {}

    def _catalogue(self, manifest: SkillManifest) -> tuple[dict[str, str], dict[str, str]]:
        if not manifest.allow.data_classes:
            raise Refused("its allow-list has no data class.")
        documents.load(self._root, path := runs.catalogue_path(manifest.subject), Catalogue)
        return self._read(path), {}

    def _built(self, closure: Closure, manifest: SkillManifest, model: str) -> dict[str, str]:
        """What freezing derives, with the compiled models. A cell's own lineage is in its form, so those stay out."""
        engine = self._empty(manifest.allow)
        built = rehearse(closure, manifest, model, engine, self._folder())
        derived = {PurePosixPath(path).stem for path in closure.generated}
        nodes = {n.relation: (n.name, n.relation, n.sql) for n in built if not n.is_test and n.relation not in derived}
        tables = {name: self._table(name) for name in manifest.allow.tables}
        models = compiled([nodes[name] for name in _in_order(nodes)], closure.facts, tables, engine)
        return closure.generated | {MODELS: models.model_dump_json(exclude_defaults=True)}

    def _suite(self, manifest: SkillManifest) -> tuple[dict[str, str], dict[str, str]]:
        table = self._table(manifest.subject)
        paths = [table_path(table.table), suite_path(table.table)]
        checks = [*implied(table), *documents.load(self._root, paths[1], list[InputCheck])]
        if len({check.id for check in checks}) < len(checks):
            raise Refused("two of its checks have the same id.")
        if table.table not in manifest.allow.tables:
            raise Refused("its allow-list lacks {table}.", table=table.table)
        for check in checks:
            for name, _, column in (target.partition(".") for target in check.mend):
                if name not in manifest.allow.tables or column not in ("", *self._table(name).columns):
                    raise Refused(
                        "{check} would mend {name} {column}, which is no table or column that it reads.",
                        check=check.id,
                        name=name,
                        column=column,
                    )
        engine = self._empty(manifest.allow)
        inputs.require_runnable(table.table, checks, manifest.allow, engine)
        require_money(table, manifest.allow, engine)
        suite = [check.model_dump(mode="json", by_alias=True, exclude_none=True) for check in checks]
        return self._read(*paths), {SUITE: yaml.safe_dump(suite, allow_unicode=True, sort_keys=False)}

    def _checks(self, manifest: SkillManifest) -> tuple[dict[str, str], dict[str, str]]:
        path = checks_path(manifest.subject)
        checks = documents.load(self._root, path, Checks)
        if checks.form != manifest.subject:
            raise Refused("{path} says that it checks {form}.", path=path, form=checks.form)
        own = {PurePosixPath(name).stem for name in documents.names_in(self._root, "rulebook/forms")}
        names = {checks.form, *(checks.named_forms() & own)}
        cells.require_runnable(checks, {name: self._form(name) for name in names})
        cells.require_known_forms(checks, sorted({*own, *self._absent}))
        return self._read(path), {}

    @cached_property
    def _models(self) -> DbtProject:
        return DbtProject(self._root, Engine(self._folder(), _ANY_PERIOD, {}), self._folder())

    def _empty(self, allow: Allow) -> Engine:
        folder, tables = self._folder(), [self._table(name) for name in allow.tables]
        if hidden := [table.table for table in tables if not table.columns_of(allow.data_classes)]:
            raise Refused("its allow-list has no data class of any column of {hidden}.", hidden=hidden[0])
        return Engine(folder, _ANY_PERIOD, empty_sources(tables, allow.data_classes, folder))

    def _form(self, name: str) -> Form:
        form = documents.load(self._root, form_path(name), Form)
        if form.form != name:
            raise Refused("{form_path} says that it is {form}.", form_path=form_path(name), form=form.form)
        return form

    def _table(self, name: str) -> Table:
        if name in (CONTROLS.table, PERIOD_TABLE):
            raise Refused("the name {name} is taken. Call the table something else.", name=name)
        table = documents.load(self._root, table_path(name), Table)
        if table.table != name:
            raise Refused("{table_path} says that it is {table}.", table_path=table_path(name), table=table.table)
        return table

    def _read(self, *paths: str) -> dict[str, str]:
        return {path: documents.read_text(self._root, path) for path in paths}

    def _folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))


def _in_order(nodes: Mapping[str, tuple[str, str, str | None]]) -> Iterable[str]:
    """dbt's own order depends on its threads, and a bundle's hash must not."""
    names = sorted(nodes)
    needs = {
        name: [other for other in names if DBT_PREFIX + identifier(other) in (nodes[name][2] or "")] for name in names
    }
    return TopologicalSorter(needs).static_order()


@contextmanager
def _freezing(manifest: SkillManifest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused("{manifest} cannot be frozen: {refusal}", manifest=manifest.ref, refusal=refusal) from None
