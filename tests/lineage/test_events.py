import json
import socket
from datetime import datetime
from uuid import UUID

import pytest

from bythebook.filing.states import Step
from tests.support.lineage import PublishedSchemas, facets_of
from tests.support.tables import read_rows


def events_of(project):
    return [json.loads(line) for line in (project.root / ".bythebook/lineage.jsonl").read_text("utf-8").splitlines()]


def names(datasets):
    return {(d["namespace"], d["name"], d["facets"].get("version", {}).get("datasetVersion")) for d in datasets}


def test_each_step_starts_and_completes_with_datasets(filed_bank):
    events = events_of(filed_bank)
    assert [(event["job"]["name"], event["eventType"]) for event in events] == [
        (f"filing.{step}", state) for step in (*Step, "release") for state in ("START", "COMPLETE")
    ]
    for start, complete in zip(events[::2], events[1::2], strict=True):
        assert UUID(start["run"]["runId"]) == UUID(complete["run"]["runId"])
        assert datetime.fromisoformat(complete["eventTime"]).tzinfo
        assert complete["inputs"]
        assert complete["schemaURL"].endswith("/OpenLineage.json#/$defs/RunEvent")


def test_the_events_join_up_from_a_delivered_file_to_an_edition(filed_bank):
    events = events_of(filed_bank)
    reached = {name for event in events for name in names(event["inputs"]) if name[1] == "delivered/loans.csv"}
    for event in events:
        if reached & names(event["inputs"]):
            reached |= names(event["outputs"])
    assert "editions/G01_II.xlsx" in {name for _, name, _ in reached}


@pytest.fixture(scope="module")
def schemas(reference):
    return PublishedSchemas(reference / "reference/openlineage")


def test_the_events_and_their_facets_fit_the_published_schemas(schemas, filed_bank, tiny):
    tiny.run(data="nowhere")
    events = events_of(filed_bank) + events_of(tiny)
    assert [error for event in events for error in schemas.errors(event)] == []
    assert {name for event in events for name, _ in facets_of(event)} == {
        "columnLineage",
        "dataQualityAssertions",
        "dataQualityMetrics",
        "errorMessage",
        "parent",
        "version",
    }


def test_the_published_schemas_notice_a_wrong_event_and_a_wrong_facet(schemas, ran):
    event = events_of(ran)[0]
    event["run"]["runId"] = "r-0001"
    del event["run"]["facets"]["parent"]["job"]
    assert schemas.errors(event) == ["'r-0001' is not a 'uuid'", "'job' is a required property"]


def test_a_stop_is_a_failure(tiny):
    tiny.run(data="nowhere")
    assert [event["job"]["name"] for event in events_of(tiny) if event["eventType"] == "FAIL"] == ["filing.snapshot"]


def test_a_collector_that_is_down_holds_nothing_up(tiny, monkeypatch):
    monkeypatch.setattr("bythebook.lineage.events.PATIENCE_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # never listens
        transport = f"lineage: {{type: http, url: 'http://127.0.0.1:{ours.getsockname()[1]}'}}\nentities:"
        tiny.edit("bythebook.yaml", "entities:", transport)
        assert tiny.run().json["state"] == "awaiting_signoff"


def test_events_carry_column_lineage_and_data_quality(filed_bank):
    done = {event["job"]["name"]: event for event in events_of(filed_bank) if event["eventType"] == "COMPLETE"}
    [fact] = [one for one in done["filing.compute"]["outputs"] if one["name"].endswith("/fct_loans_v2")][:1]
    assert fact["facets"]["columnLineage"]["fields"]["loan_id"]["inputFields"][0]["field"] == "loan_id"
    [loans] = [one for one in done["filing.check_inputs"]["inputs"] if one["name"] == "snapshot/loans"]
    facets = loans["facets"] | loans["inputFacets"]
    assert facets["dataQualityMetrics"]["rowCount"] == len(read_rows(filed_bank.root / "data/loans.csv"))
    passed = {one["assertion"] for one in facets["dataQualityAssertions"]["assertions"] if one["success"]}
    assert "loans.risk_class.floor" in passed
