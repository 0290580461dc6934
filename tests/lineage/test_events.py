import json
import socket

import pytest

from bythebook.core import Unavailable
from bythebook.filing.states import Step
from bythebook.lineage.locations import Location, of_file, of_query
from tests.support.lineage import PublishedSchemas, facets_of, require_valid, require_whole_cycles
from tests.support.tables import read_rows


def events_of(project):
    return [json.loads(line) for line in (project.root / ".bythebook/lineage.jsonl").read_text("utf-8").splitlines()]


def names(datasets):
    return {(d["namespace"], d["name"], d["facets"].get("version", {}).get("datasetVersion")) for d in datasets}


def test_the_run_and_each_step_start_and_complete_with_datasets(filed_bank):
    events = events_of(filed_bank)
    steps = [(f"filing.{step}", state) for step in Step for state in ("START", "COMPLETE")]
    assert [(event["job"]["name"], event["eventType"]) for event in events] == [
        ("filing", "START"),
        *steps,
        ("filing", "COMPLETE"),
        ("filing.release", "START"),
        ("filing.release", "COMPLETE"),
    ]
    require_whole_cycles(events)
    for event in events:
        require_valid(event)
        assert bool(event["inputs"]) == (event["eventType"] == "COMPLETE" and event["job"]["name"] != "filing")


def test_every_event_carries_the_period_in_the_entitys_time(filed_bank):
    for event in events_of(filed_bank):
        ours, nominal = (event["run"]["facets"][name] for name in ("bythebook_filing", "nominalTime"))
        assert (ours["run"], ours["entity"], ours["period"]) == ("r-0001", "bank", "2026-09")
        assert (nominal["nominalStartTime"], nominal["nominalEndTime"]) == (
            "2026-09-01T00:00:00+08:00",
            "2026-10-01T00:00:00+08:00",
        )


def test_each_attempt_at_a_step_is_a_run_of_its_own(tiny, monkeypatch):
    def fail(*_, **__):
        raise Unavailable("The share is down.")

    with monkeypatch.context() as patch:
        patch.setattr("bythebook.filing.tables.deliveries.read_delivery", fail)
        assert tiny.run().code == 3
    assert tiny.run().json["run"] == "r-0001"
    events = events_of(tiny)
    require_whole_cycles(events)
    attempts = [(e["eventType"], e["run"]["runId"]) for e in events if e["job"]["name"] == "filing.snapshot"]
    assert [state for state, _ in attempts] == ["START", "FAIL", "START", "COMPLETE"]
    assert attempts[1][1] != attempts[3][1]


def test_a_delivered_file_is_named_by_its_place_down_to_its_columns(filed_bank):
    [event] = [
        e for e in events_of(filed_bank) if (e["job"]["name"], e["eventType"]) == ("filing.snapshot", "COMPLETE")
    ]
    [source] = [
        one for one in event["inputs"] if one["namespace"] == "file" and one["name"].endswith("/data/loans.csv")
    ]
    [loans] = [one for one in event["outputs"] if one["name"] == "snapshot/loans"]
    fields = loans["facets"]["columnLineage"]["fields"]["balance"]["inputFields"]
    assert [one["name"] for one in fields] == ["delivered/loans.csv", source["name"]]


@pytest.mark.parametrize(
    ("folder", "namespace", "name"),
    [
        ("/srv/in/", "file", "/srv/in/loans.csv"),
        ("file:///srv/in", "file", "/srv/in/loans.csv"),
        ("s3://returns/2026-09", "s3://returns", "2026-09/loans.csv"),
        ("s3a://key:secret@returns", "s3://returns", "loans.csv"),
        ("sftp://me:secret@files.example:22/in?token=secret", "sftp://files.example:22", "/in/loans.csv"),
        ("abfss://returns@bank.example/in", "abfss://returns@bank.example", "/in/loans.csv"),
    ],
)
def test_a_files_name_follows_the_conventions_and_holds_no_secret(folder, namespace, name):
    assert of_file(folder, "loans.csv") == Location(namespace, name)


@pytest.mark.parametrize(
    ("query", "tables", "is_verbatim"),
    [
        ("select * from Mart.Loans where as_of = :period_end::date;", ["mart.loans"], True),
        ('select amount * 2 as amount from "Loans"', ["public.Loans"], False),
        ("with l as (select * from a.loans) select * from l join b.c using (id)", ["a.loans", "b.c"], False),
        ("select * from generate_series(1, 3)", [], False),
        ("select from where (", [], False),
    ],
)
def test_a_warehouse_query_is_named_by_the_tables_that_it_reads(query, tables, is_verbatim):
    found = of_query("postgresql://reader:secret@dw.example/dw", query)
    assert found == [Location("postgres://dw.example:5432", f"dw.{table}", is_verbatim) for table in tables]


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
        "bythebook_filing",
        "columnLineage",
        "dataQualityAssertions",
        "dataQualityMetrics",
        "errorMessage",
        "nominalTime",
        "parent",
        "version",
    }


def test_the_published_schemas_notice_a_wrong_event_and_a_wrong_facet(schemas, ran):
    event = events_of(ran)[1]
    event["run"]["runId"] = "r-0001"
    del event["run"]["facets"]["parent"]["job"]
    event["run"]["facets"]["bythebook_filing"]["period"] = 1998
    assert sorted(schemas.errors(event)) == [
        "'job' is a required property",
        "'r-0001' is not a 'uuid'",
        "1998 is not of type 'string'",
    ]


def test_a_stop_is_a_failure(tiny):
    tiny.run(data="nowhere")
    events = events_of(tiny)
    assert [event["job"]["name"] for event in events if event["eventType"] == "FAIL"] == ["filing.snapshot", "filing"]
    require_whole_cycles(events)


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
