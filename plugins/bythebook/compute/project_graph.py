"""The models of a project's dbt folder, and the tables and other models that each is built from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class ProjectModel:
    path: str
    """Its file, from dbt's folder."""
    is_view: bool
    models: frozenset[str]
    """The ids of all the models that it takes to build it, its own among them."""
    tables: frozenset[str]


@dataclass(frozen=True)
class ProjectGraph:
    name: str
    models: dict[str, ProjectModel]
    """By dbt's unique id."""
    sources: dict[str, dict[str, str]]
    """For each source, the table that each of its names stands for."""
    described: frozenset[str]
    """The project's own YAML gives these tables a description, columns or tests."""

    @classmethod
    def of(cls, manifest: Any) -> "ProjectGraph":
        sources: dict[str, dict[str, str]] = {}
        for source in manifest.sources.values():
            sources.setdefault(source.source_name, {})[source.name] = source.identifier
        models = {id_: _model(manifest, node) for id_, node in manifest.nodes.items() if node.resource_type == "model"}
        tested = {id_ for n in manifest.nodes.values() if n.resource_type == "test" for id_ in n.depends_on_nodes}
        described = (one for id_, one in manifest.sources.items() if one.description or one.columns or id_ in tested)
        name = f"{manifest.metadata.project_name}"
        return cls(name, models, sources, frozenset(one.identifier for one in described))

    def tables_of(self, ids: Iterable[str]) -> set[str]:
        return {table for id_ in ids for table in self.models[id_].tables}


def _model(manifest: Any, node: Any) -> ProjectModel:
    above = list(_above(manifest, node.unique_id, set()))
    return ProjectModel(
        path=Path(node.original_file_path).as_posix(),
        is_view=node.config.materialized == "view",
        models=frozenset(one.unique_id for one in above if one.resource_type == "model"),
        tables=frozenset(one.identifier for one in above if one.resource_type == "source"),
    )


def _above(manifest: Any, unique_id: str, seen: set[str]) -> Iterator[Any]:
    if unique_id not in seen:
        seen.add(unique_id)
        node = manifest.nodes.get(unique_id) or manifest.sources[unique_id]
        yield node
        for other in node.depends_on_nodes:
            yield from _above(manifest, other, seen)
