"""Lineage from above the delivered files, as other systems tell it. It is shown, and never relied on."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasPath, BaseModel, Field, ValidationError

from bythebook.core import Refused, Sha256, Stored, describe
from bythebook.harness.entry import INPUTS, Event
from bythebook.harness.journal import Journal, JournalKind
from bythebook.lineage.columns import dialect_of, resolve
from bythebook.lineage.graph import ColumnRef, Dataset, DatasetKind, Derivation
from bythebook.store.store import Store

UPSTREAM = JournalKind("upstream")
PREFIX = "↑"
"""This keeps their datasets apart from ours of the same name."""
MAX_BYTES = 512 << 20
_NO_DATA = ("test", "unit_test", "operation", "analysis")
_NEXT = re.compile(r"\S")


class UpstreamLineage(Stored):
    files: dict[str, Sha256]
    datasets: dict[str, Dataset]


class UpstreamImported(Event):
    act = "imported"

    files: Annotated[dict[str, Sha256], INPUTS]


def dataset_name(name: str) -> str:
    return PREFIX + name.casefold()


def upstream_graph(store: Store) -> dict[str, Dataset]:
    """A later import of a dataset replaces an earlier one."""
    records = (journal.request(UpstreamLineage) for journal in Journal.all(store, UPSTREAM))
    return {name: dataset for record in records for name, dataset in record.datasets.items()}


def keep(store: Store, imported: UpstreamLineage, actor: str) -> Journal:
    with store.transaction():
        journal = Journal.open(store, UPSTREAM, UPSTREAM.name, actor, imported)
        journal.append(actor, UpstreamImported(files=imported.files))
    return journal


def read_lineage(path: Path) -> dict[str, Dataset]:
    """Reads a dbt manifest, or OpenLineage events: one, a list, or one a line."""
    if path.stat().st_size > MAX_BYTES:
        raise Refused("it is over {limit} MiB", limit=MAX_BYTES >> 20)
    try:
        documents = list(_documents(path.read_text("utf-8-sig")))
        if len(documents) == 1 and "nodes" in documents[0]:
            found = _from_manifest(_DbtManifest.model_validate(documents[0]))
        else:
            found = _from_events([_LineageEvent.model_validate(document) for document in documents])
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


class _ColumnSource(BaseModel):
    name: str
    field: str

    @property
    def ref(self) -> ColumnRef:
        return ColumnRef(dataset_name(self.name), self.field.casefold())


class _ColumnSources(BaseModel):
    inputs: list[_ColumnSource] = Field(alias="inputFields")


class _EventDataset(BaseModel):
    name: str
    fields: dict[str, _ColumnSources] = Field({}, validation_alias=AliasPath("facets", "columnLineage", "fields"))
    selects_by: list[_ColumnSource] = Field([], validation_alias=AliasPath("facets", "columnLineage", "dataset"))


class _LineageEvent(BaseModel):
    time: datetime = Field(alias="eventTime")
    kind: str | None = Field(None, alias="eventType")
    run: str | None = Field(None, validation_alias=AliasPath("run", "runId"))
    job: str = Field("", validation_alias=AliasPath("job", "name"))
    inputs: list[_EventDataset] = []
    outputs: list[_EventDataset] = []


def _from_events(events: Sequence[_LineageEvent]) -> dict[str, Dataset]:
    """A run's events add up: inputs may come with its start, and outputs with its end. A failed run made nothing."""
    runs: dict[object, list[_LineageEvent]] = {}
    for event in sorted(events, key=lambda event: event.time.replace(tzinfo=event.time.tzinfo or UTC)):
        runs.setdefault(event.run or id(event), []).append(event)
    found: dict[str, Dataset] = {}
    for own in (own for own in runs.values() if not any(event.kind in ("FAIL", "ABORT") for event in own)):
        reads = tuple(dict.fromkeys(dataset_name(one.name) for event in own for one in event.inputs))
        for output in sorted((one for event in own for one in event.outputs), key=lambda one: bool(one.fields)):
            sources = {name.casefold(): tuple(one.ref for one in field.inputs) for name, field in output.fields.items()}
            found[dataset_name(output.name)] = Dataset(
                kind=DatasetKind.UPSTREAM,
                columns={name: Derivation(reads=refs) for name, refs in sources.items()},
                selects_by=tuple(one.ref for one in output.selects_by),
                reads=reads,
                note=own[0].job,
            )
    return found


class _ManifestNode(BaseModel):
    name: str
    resource_type: str
    database: str | None = None
    schema_: str | None = Field(None, alias="schema")
    alias: str | None = None
    identifier: str | None = None
    columns: dict[str, object] = {}
    compiled_code: str | None = None
    needs: list[str] = Field([], validation_alias=AliasPath("depends_on", "nodes"))

    @property
    def dataset(self) -> str:
        return _dotted([self.database, self.schema_, self.identifier or self.alias or self.name])


class _DbtManifest(BaseModel):
    metadata: dict[str, Any]
    nodes: dict[str, _ManifestNode]
    sources: dict[str, _ManifestNode] = {}


def _from_manifest(manifest: _DbtManifest) -> dict[str, Dataset]:
    """A model is traced by column where its compiled SQL is there and can be read, and otherwise by table."""
    nodes = {id_: n for id_, n in (manifest.sources | manifest.nodes).items() if n.resource_type not in _NO_DATA}
    try:
        order = list(TopologicalSorter({id_: node.needs for id_, node in nodes.items()}).static_order())
    except CycleError:
        raise Refused("its models depend on each other in a circle") from None
    dialect = dialect_of(str(manifest.metadata.get("adapter_type")))
    found: dict[str, Dataset] = {}
    known: dict[str, Sequence[str]] = {}
    for node in (nodes[id_] for id_ in order if id_ in nodes):
        try:
            columns, selects_by, _ = resolve(node.compiled_code or "", dialect, known, _dotted)
        except Refused:
            columns, selects_by = {}, ()
        known[node.dataset] = [name.casefold() for name in columns or node.columns]
        if reads := tuple(nodes[id_].dataset for id_ in node.needs if id_ in nodes):
            found[node.dataset] = Dataset(
                kind=DatasetKind.UPSTREAM, columns=columns, selects_by=selects_by, reads=reads, note=f"dbt {node.name}"
            )
    return found


def _dotted(parts: Sequence[str | None]) -> str:
    return dataset_name(".".join(filter(None, parts)))
