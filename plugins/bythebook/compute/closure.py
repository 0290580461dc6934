"""Finds all that a skill's dbt models execute, in the manifest that dbt parses from the project."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from bythebook.compute.cell_models import generate
from bythebook.compute.dbt import PROJECT, PROJECT_FILE, Workspace
from bythebook.compute.facts import Fact, FactColumn
from bythebook.compute.forms import UPSTREAM
from bythebook.compute.list_models import generate_list, listed_fact
from bythebook.compute.project_graph import ProjectGraph
from bythebook.compute.staging import model_of
from bythebook.core import Refused, listed
from bythebook.engine.engine import ANY_PERIOD, PERIOD_TABLE, Engine
from bythebook.engine.one_row import CELLS_TABLE, PARAMETERS_TABLE
from bythebook.harness.skills.skill import SkillManifest
from bythebook.rulebook import documents
from bythebook.rulebook.dbt_folder import is_left_behind
from bythebook.rulebook.forms import Form
from bythebook.rulebook.tables import ColumnType, Table

_RUNS_SQL = re.compile(
    r"\{[{%](?:(?![%}]\}).)*?\b(run_query|statement(?=\s*\()|materialization|adapter\.(?!dispatch\b|quote\b)\w+)\b",
    re.DOTALL,
)


@dataclass(frozen=True)
class Closure:
    files: dict[str, str]
    generated: dict[str, str]
    facts: dict[str, str]
    """The relation of each fact, by its name."""


@dataclass(frozen=True)
class FormReads:
    """All that a form's cells are measured from. Facts and models are given by their relations."""

    facts: list[str]
    queries: dict[str, str]
    tables: tuple[str, ...]


class DbtProject:
    """The project's dbt folder, parsed once."""

    def __init__(self, root: Path, scratch: Path) -> None:
        paths = (path.relative_to(root) for path in sorted((root / PROJECT).rglob("*")) if path.is_file())
        self.files = {
            path.as_posix(): documents.read_text(root, path.as_posix())
            for path in paths
            if path.suffix in (".sql", ".yml", ".yaml", ".csv", ".md") and not is_left_behind(path.as_posix())
        }
        for path, text in self.files.items():
            if call := _RUNS_SQL.search(text):
                raise Refused(
                    "{path} uses `{call}`, so it could run SQL that nothing has read.", path=path, call=call[1]
                )
        self._engine = Engine(scratch, ANY_PERIOD, {})  # A database that stands elsewhere lasts only as long as this.
        self._workspace = Workspace(scratch, self.files, self._engine)
        self._manifest = self._workspace.parse()
        if names := self._manifest.env_vars:
            raise Refused(
                "The models read environment variables, which cannot be frozen: {names}.", names=listed(names)
            )
        if hooks := [node.name for node in self._manifest.nodes.values() if _is_hook(node)]:
            raise Refused("A hook runs SQL that no contract covers: {hooks}.", hooks=listed(hooks))

    @cached_property
    def graph(self) -> ProjectGraph:
        return ProjectGraph.of(self._manifest)

    def model_id(self, name: str, version: int | None) -> str:
        return str(self._fact(name, version).unique_id)

    def models_of_form(
        self, form: Form, tables: Mapping[str, Table], pinned: Mapping[str, int], version: int
    ) -> dict[str, str]:
        """The files of the form's own models, by path. `pinned` gives each fact's version that is not the latest."""
        contracts, generated = dict[str, Fact](), dict[str, str]()
        for name in form.facts:
            node = self._fact(own := form.own_fact(name), pinned.get(own))
            contracts[name] = fact = Fact(own, node.version, _columns(node, tables))
            if name in form.list_models:
                contracts[name] = listed_fact(name, fact, version)
                generated |= generate_list(form, contracts[name], fact)
        return generated | generate(form, contracts, version)

    def reads_of(self, form: Form) -> FormReads:
        facts = [self._fact(name, form.skill.models.get(name)) for name in map(form.own_fact, form.facts)]
        nodes = [node for fact in facts for node in self._upstream(fact.unique_id)]
        queries = {node.alias: self._queries[node.alias] for node in nodes if node.resource_type == "model"}
        return FormReads([fact.alias for fact in facts], queries, tuple(_tables(nodes)))

    @cached_property
    def _queries(self) -> dict[str, str]:
        return self._workspace.compile()

    def closure_of_form(self, skill: SkillManifest, form: Form, tables: Mapping[str, Table]) -> Closure:
        facts = {name: self._fact(name, skill.models.get(name)) for name in map(form.own_fact, form.facts)}
        upstream = {name: list(self._upstream(node.unique_id)) for name, node in facts.items()}
        files = self._frozen(skill, [node for found in upstream.values() for node in found])
        lineage = {name: {"models": _models(found), "tables": _tables(found)} for name, found in upstream.items()}
        relations = {name: node.alias for name, node in facts.items()}
        for name in (name for name in form.facts if name in form.list_models):
            own = form.own_fact(name)
            lineage[name] = {"models": [*lineage[own]["models"], name], "tables": [*lineage[own]["tables"]]}
            relations[name] = f"{name}_v{skill.order[0]}"
        generated = self.models_of_form(form, tables, skill.models, skill.order[0])
        return Closure(files, generated | {UPSTREAM: yaml.safe_dump(lineage)}, relations)

    def closure_of_model(
        self, skill: SkillManifest, columns: Collection[str], optional: Collection[str] = ()
    ) -> Closure:
        """The one model that the skill names must give those columns, and may leave out the `optional` ones."""
        model = self._fact(*model_of(skill))
        if differing := sorted((model.columns.keys() ^ set(columns)) - set(optional)):
            raise Refused(
                "{model} must have just the columns of {subject}: see {differing}.",
                model=model.name,
                subject=skill.subject,
                differing=listed(differing),
            )
        return Closure(self._frozen(skill, list(self._upstream(model.unique_id))), {}, {})

    def _frozen(self, skill: SkillManifest, nodes: list[Any]) -> dict[str, str]:
        if unlisted := sorted(set(_tables(nodes)) - set(skill.allow.tables)):
            raise Refused("its models read {unlisted}, which its allow-list lacks.", unlisted=listed(unlisted))
        sources = {node.identifier for node in nodes if node.resource_type == "source"}
        for table, key in ((PARAMETERS_TABLE, "parameters"), (CELLS_TABLE, "cells")):
            if table in sources and not getattr(skill.allow, key):
                raise Refused("its models read {table}. List what they need under `allow.{key}`.", table=table, key=key)
        if scripted := [node.name for node in nodes if getattr(node, "language", "sql") != "sql"]:
            raise Refused("{scripted} is not SQL.", scripted=scripted[0])
        needed = self._with_versions({node.unique_id: node for node in nodes})
        paths = sorted({PROJECT_FILE, *(path for node in needed for path in _paths(node))})
        return {path: self.files[path] for path in paths}

    def _fact(self, name: str, version: int | None) -> Any:
        models = (node for node in self._manifest.nodes.values() if node.resource_type == "model" and node.name == name)
        chosen = (n for n in models if (n.version == version if version else n.version is None or n.is_latest_version))
        node = next(chosen, None)
        if node is None:
            wanted = f"{name}.v{version}" if version else name
            raise Refused("there is no dbt model {name}.", name=wanted)
        if node.version is None or not node.contract.enforced or node.config.materialized != "table":
            raise Refused("the model {name} must be a table, with a version and an enforced contract.", name=name)
        return node

    def _upstream(self, unique_id: str, seen: set[str] | None = None) -> Iterator[Any]:
        """Yields a node, and all that it reads or calls of the project's own, with their dbt tests."""
        manifest = self._manifest
        seen = set() if seen is None else seen
        node = manifest.nodes.get(unique_id) or manifest.sources.get(unique_id) or manifest.macros[unique_id]
        if unique_id in seen or node.package_name != manifest.metadata.project_name:
            return
        seen.add(unique_id)
        yield node
        needs = getattr(node, "depends_on", None)
        tests = [n.unique_id for n in manifest.nodes.values() if getattr(n, "attached_node", None) == unique_id]
        for other in (*getattr(needs, "nodes", ()), *getattr(needs, "macros", ()), *tests):
            yield from self._upstream(other, seen)

    def _with_versions(self, nodes: Mapping[str, Any]) -> list[Any]:
        """A model's YAML lists all its versions, and dbt will not parse it without the files of each."""
        seen, found = set(nodes), list(nodes.values())
        for node in found:
            for other in self._manifest.nodes.values():
                if other.resource_type == node.resource_type == "model" and other.name == node.name:
                    found += self._upstream(other.unique_id, seen)
        return found


def _paths(node: Any) -> Iterator[str]:
    yield f"{PROJECT}/{Path(node.original_file_path).as_posix()}"
    if patch := getattr(node, "patch_path", None):
        yield f"{PROJECT}/{Path(patch.partition('://')[2]).as_posix()}"


def _is_hook(node: Any) -> bool:
    config = node.config
    hooks = (getattr(config, name, None) for name in ("pre_hook", "post_hook", "sql_header"))
    return bool(node.resource_type == "operation" or any(hooks))


def _models(nodes: list[Any]) -> list[str]:
    return sorted({node.name for node in nodes if node.resource_type not in ("source", "macro")})


def _tables(nodes: list[Any]) -> list[str]:
    return sorted(
        {node.identifier for node in nodes if node.resource_type == "source"}
        - {PERIOD_TABLE, PARAMETERS_TABLE, CELLS_TABLE}
    )


def _columns(fact: Any, tables: Mapping[str, Table]) -> dict[str, FactColumn]:
    """A column's codes are its own `meta.codes`, or those of the input column of the same name."""
    inputs = {n: c.codes for t in tables.values() for n, c in t.columns.items() if c.type is ColumnType.CODE}
    return {
        name: FactColumn(
            type=(column.data_type or "").lower(),
            not_null=any(constraint.type == "not_null" for constraint in column.constraints),
            codes=[str(code) for code in column.config.meta.get("codes", inputs.get(name, ()))],
        )
        for name, column in fact.columns.items()
    }
