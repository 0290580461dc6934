"""Lineage from above the delivered files, as other systems tell it. It is shown, and never relied on."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from bythebook.core.errors import Refused, describe
from bythebook.core.record import Sha256, Stored
from bythebook.harness.journal import Act, Journal
from bythebook.lineage.graph import ColumnRef, Dataset, DatasetKind, Derivation
from bythebook.store.store import Store

UPSTREAM = "upstream"
PREFIX = "↑"
"""Keeps their datasets apart from ours of the same name."""
MAX_BYTES = 512 << 20


class UpstreamLineage(Stored):
    files: dict[str, Sha256]
    datasets: dict[str, Dataset]


def dataset_name(name: str) -> str:
    return PREFIX + name.casefold()


def upstream_graph(store: Store) -> dict[str, Dataset]:
    """A later import of a dataset replaces an earlier one."""
    records = (journal.request(UpstreamLineage) for journal in Journal.all(store, UPSTREAM))
    return {name: dataset for record in records for name, dataset in record.datasets.items()}


def keep(store: Store, imported: UpstreamLineage, actor: str) -> Journal:
    with store.transaction():
        journal = Journal.open(store, UPSTREAM, UPSTREAM, actor, imported)
        journal.append(actor, Act.IMPORTED, inputs=imported.files)
    return journal


def read_lineage(path: Path) -> dict[str, Dataset]:
    """A dbt manifest, or OpenLineage events: one, a list, or one a line."""
    if path.stat().st_size > MAX_BYTES:
        raise Refused("it is over {limit} MiB", limit=MAX_BYTES >> 20)
    try:
        documents = list(_documents(path.read_text("utf-8-sig")))
        if len(documents) == 1 and "nodes" in documents[0]:
            found = _from_manifest(_Manifest.model_validate(documents[0]))
        else:
            found = _from_events([_Event.model_validate(document) for document in documents])
    except ValidationError as error:
        raise Refused(
            "it is neither OpenLineage events nor a dbt manifest: {problem}", problem=describe(error)
        ) from None
    except (ValueError, TypeError, RecursionError) as error:
        raise Refused("it is not JSON in UTF-8: {error}", error=error) from None
    if not found:
        raise Refused("it tells of no dataset that was made from another")
    return found


def _documents(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(), 0
    while start := _NEXT.search(text, at):
        document, at = decoder.raw_decode(text, start.start())
        yield from document if isinstance(document, list) else [document]


_NEXT = re.compile(r"\S")


class _Field(BaseModel):
    name: str
    field: str


class _Fields(BaseModel):
    inputs: list[_Field] = Field(alias="inputFields")


class _ColumnLineage(BaseModel):
    fields: dict[str, _Fields] = {}
    dataset: list[_Field] = []


class _Facets(BaseModel):
    lineage: _ColumnLineage = Field(default=_ColumnLineage(), alias="columnLineage")


class _Named(BaseModel):
    name: str
    facets: _Facets | None = None


class _Run(BaseModel):
    id: str = Field(alias="runId")


class _Event(BaseModel):
    time: datetime = Field(alias="eventTime")
    kind: str | None = Field(default=None, alias="eventType")
    run: _Run | None = None
    job: _Named | None = None
    inputs: list[_Named] = []
    outputs: list[_Named] = []


def _from_events(events: Sequence[_Event]) -> dict[str, Dataset]:
    """A run's events add up: inputs may come with its start, and outputs with its end. A failed run made nothing."""
    runs: dict[object, list[_Event]] = {}
    for event in sorted(events, key=lambda event: event.time.replace(tzinfo=event.time.tzinfo or UTC)):
        runs.setdefault(event.run.id if event.run else id(event), []).append(event)
    found: dict[str, Dataset] = {}
    for own in (own for own in runs.values() if not any(event.kind in ("FAIL", "ABORT") for event in own)):
        reads = tuple(dict.fromkeys(dataset_name(one.name) for event in own for one in event.inputs))
        outputs = [output for event in own for output in event.outputs]
        for output in sorted(outputs, key=lambda output: bool(output.facets and output.facets.lineage.fields)):
            lineage = (output.facets or _Facets()).lineage
            found[dataset_name(output.name)] = Dataset(
                kind=DatasetKind.UPSTREAM,
                columns={name.casefold(): Derivation(reads=_refs(one.inputs)) for name, one in lineage.fields.items()},
                selects_by=_refs(lineage.dataset),
                reads=reads,
                note=own[0].job.name if own[0].job else "",
            )
    return found


def _refs(fields: Sequence[_Field]) -> tuple[ColumnRef, ...]:
    return tuple(ColumnRef(dataset_name(one.name), one.field.casefold()) for one in fields)


class _Needs(BaseModel):
    nodes: list[str] = []


class _Node(BaseModel):
    name: str
    resource_type: str
    database: str | None = None
    schema_: str | None = Field(default=None, alias="schema")
    alias: str | None = None
    identifier: str | None = None
    columns: dict[str, object] = {}
    compiled_code: str | None = None
    depends_on: _Needs = _Needs()

    @property
    def dataset(self) -> str:
        return _dotted([self.database, self.schema_, self.identifier or self.alias or self.name])


class _Manifest(BaseModel):
    metadata: dict[str, Any]
    nodes: dict[str, _Node]
    sources: dict[str, _Node] = {}


def _from_manifest(manifest: _Manifest) -> dict[str, Dataset]:
    """By column where a model's compiled SQL is there and can be read; otherwise by table."""
    from bythebook.lineage.columns import dialect_of, resolve

    nodes = {id_: n for id_, n in (manifest.sources | manifest.nodes).items() if n.resource_type not in _NO_DATA}
    try:
        order = list(TopologicalSorter({id_: node.depends_on.nodes for id_, node in nodes.items()}).static_order())
    except CycleError:
        raise Refused("its models depend on each other in a circle") from None
    dialect = dialect_of(str(manifest.metadata.get("adapter_type")))
    found: dict[str, Dataset] = {}
    known: dict[str, Sequence[str]] = {}
    for node in (nodes[id_] for id_ in order if id_ in nodes):
        reads = tuple(nodes[id_].dataset for id_ in node.depends_on.nodes if id_ in nodes)
        columns: Mapping[str, object] = {}
        try:
            resolved = resolve(node.compiled_code or "", dialect, known, _dotted)
            columns, resolved_to = resolved.columns, {"columns": resolved.columns, "selects_by": resolved.selects_by}
        except Refused:
            resolved_to = {}
        known[node.dataset] = [name.casefold() for name in columns or node.columns]
        if reads:
            found[node.dataset] = Dataset(kind=DatasetKind.UPSTREAM, reads=reads, note=f"dbt {node.name}").model_copy(
                update=resolved_to
            )
    return found


_NO_DATA = ("test", "unit_test", "operation", "analysis")


def _dotted(parts: Sequence[str | None]) -> str:
    return dataset_name(".".join(filter(None, parts)))
