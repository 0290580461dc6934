"""An OpenLineage collector on 127.0.0.1, and what makes an event valid."""

import json
import re
import threading
import uuid
from collections import defaultdict
from contextlib import contextmanager
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from types import SimpleNamespace
from urllib.parse import urlsplit

from jsonschema import Draft202012Validator
from openlineage.client.event_v2 import RunState
from referencing import Registry, Resource


@contextmanager
def collecting():
    events = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            assert self.path == "/api/v1/lineage"
            events.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(201)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", events=events)
        server.shutdown()


def require_valid(event):
    """What the specification requires of a RunEvent, its datasets and their facets."""
    assert RunState(event["eventType"])
    assert datetime.fromisoformat(event["eventTime"]).tzinfo
    assert uuid.UUID(event["run"]["runId"])
    assert event["schemaURL"].endswith("OpenLineage.json#/$defs/RunEvent")
    assert urlsplit(event["producer"]).scheme
    named = [event["job"], *event["inputs"], *event["outputs"]]
    assert all(isinstance(one[field], str) and one[field] for one in named for field in ("namespace", "name"))
    for _, facet in facets_of(event):
        assert urlsplit(facet["_producer"]).scheme
        assert urlsplit(facet["_schemaURL"]).scheme


def require_whole_cycles(events):
    """Each run has one START and then one end, and each parent that is named is such a run, which started first."""
    runs = defaultdict(list)
    for event in events:
        runs[event["run"]["runId"]].append(event)
    for start, *rest in runs.values():
        [end] = rest
        assert (start["eventType"], start["job"]) == ("START", end["job"])
        assert end["eventType"] in ("COMPLETE", "FAIL")
        assert _time(start) <= _time(end), start["job"]
        if parent := start["run"]["facets"].get("parent"):
            above = runs.get(parent["run"]["runId"])[0]
            assert (above["job"]["name"], _time(above) <= _time(start)) == (parent["job"]["name"], True)


def _time(event):
    return datetime.fromisoformat(event["eventTime"])


def reached(events, source):
    """The names of the datasets that follow from it."""
    found = {source}
    for event in sorted(events, key=_time):
        if found & {one["name"] for one in event["inputs"]}:
            found |= {one["name"] for one in event["outputs"]}
    return found


class PublishedSchemas:
    """OpenLineage's JSON schemas, from a folder, and our own. Any other is an error, and is never fetched."""

    def __init__(self, folder):
        paths = [*folder.rglob("*.json"), files("bythebook.lineage") / "FilingRunFacet.json"]
        schemas = [json.loads(path.read_text("utf-8")) for path in paths]
        self._registry = Registry().with_resources((one["$id"], Resource.from_contents(one)) for one in schemas)
        self._ids = {_without_revision(one["$id"]): one["$id"] for one in schemas}

    def errors(self, event):
        """How the event departs from the schema that it names, and each of its facets from the one that it names."""
        # The folder lacks the schema of `nominalTime`, which the client validates as it makes the facet.
        facets = [facet for name, facet in facets_of(event) if name != "nominalTime"]
        named = [(event, event["schemaURL"]), *((facet, facet["_schemaURL"]) for facet in facets)]
        return [error.message for value, url in named for error in self._validator(url).iter_errors(value)]

    def _validator(self, url):
        """The client may name a later revision of a schema than the folder has. The first number must be the same."""
        schema, _, definition = url.partition("#")
        reference = {"$ref": f"{self._ids[_without_revision(schema)]}#{definition}"}
        formats = Draft202012Validator.FORMAT_CHECKER
        return Draft202012Validator(reference, registry=self._registry, format_checker=formats)


def _without_revision(url):
    return re.sub(r"/([0-9]+)-[0-9]+-[0-9]+/", r"/\1/", url)


def facets_of(event):
    """The name and the value of each facet of the event's run, job and datasets."""
    for holder in (event["run"], event["job"], *event["inputs"], *event["outputs"]):
        for kind in ("facets", "inputFacets", "outputFacets"):
            yield from holder.get(kind, {}).items()
