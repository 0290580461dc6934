"""A chain that starts in a core system, runs through a warehouse's dbt project, and ends in a cell."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.project import tiny_project

LAYERS = 12


def event(kind, run, inputs=(), outputs=()):
    job = {"namespace": "etl", "name": "nightly"}
    return {"eventType": kind, "eventTime": "1999-01-01T00:00:00Z", "run": {"runId": run}, "job": job} | {
        "inputs": [{"namespace": "db", "name": name} for name in inputs],
        "outputs": list(outputs),
    }


def landed(source, column):
    made = {"amount_0": column, "loan_id": "contract_no"}
    fields = {own: {"inputFields": [{"namespace": "db", "name": source, "field": one}]} for own, one in made.items()}
    return {"namespace": "db", "name": "dw.ods.loans", "facets": {"columnLineage": {"fields": fields}}}


def compiled_warehouse(root):
    """Each layer renames the amount, within a CTE."""
    (root / "models").mkdir(parents=True)
    (root / "dbt_project.yml").write_text("name: dw\nprofile: dw\nflags: {send_anonymous_usage_stats: false}")
    (root / "profiles.yml").write_text("dw: {target: one, outputs: {one: {type: duckdb, path: dw.duckdb}}}")
    (root / "models/sources.yml").write_text("sources: [{name: ods, tables: [{name: loans}]}]")
    for layer in range(1, LAYERS + 1):
        below = f"ref('layer_{layer - 1}')" if layer > 1 else "source('ods', 'loans')"
        name = "amount" if layer == LAYERS else f"amount_{layer}"
        rows = f"select loan_id, status, amount_{layer - 1} as carried from {{{{ {below} }}}}"
        sql = f"with kept as ({rows}) select loan_id, status, carried as {name} from kept"
        (root / f"models/layer_{layer}.sql").write_text(sql)
    subprocess.run([Path(sys.executable).with_name("dbt"), "compile"], cwd=root, check=True, capture_output=True)
    return root / "target/manifest.json"


@pytest.fixture(scope="module")
def deep(tmp_path_factory):
    project = tiny_project(tmp_path_factory.mktemp("deep") / "tiny")
    (project.root / "rulebook/sources.yaml").write_text(f"loans: {{owner: Lending, dataset: dw.main.layer_{LAYERS}}}")
    events = [
        event("START", "good", inputs=["core.contracts"]),
        event("COMPLETE", "good", outputs=[landed("core.contracts", "PRINCIPAL")]),
        event("FAIL", "bad", inputs=["core.other"], outputs=[landed("core.other", "x")]),
    ]
    (project.root / "events.jsonl").write_text("\n".join(map(json.dumps, events)))
    manifest = compiled_warehouse(project.root.with_name("warehouse"))
    project.file()
    assert project("lineage", "import", "events.jsonl", manifest, "--user", "engineer").code == 0
    return project


def test_a_cell_is_traced_by_column_through_eighteen_layers(deep):
    layers = deep("trace", "r-0001", "L1[1.B]", "--json").json["layers"]
    assert [layer["depth"] for layer in layers] == list(range(1, 19))
    assert [list(layer["columns"]) for layer in layers[5:]] == [
        *([f"amount_{layer}"] for layer in reversed(range(LAYERS))),
        ["principal"],
    ]
    assert layers[-1]["name"] == "↑core.contracts"
    assert "core.contracts" in deep.report(deep.run().json["run"])


def test_impact_comes_all_the_way_down(deep):
    found = deep("impact", "core.contracts.principal", "--period", "1998", "--json").json
    assert {"L1[1.A]", "L1[1.B]", "L1[1.C]"} & set(found["cells"]) == {"L1[1.B]", "L1[1.C]"}
    assert [edition["run"] for edition in found["editions"]] == ["r-0001"]


@pytest.mark.parametrize(
    "text", ["", "{", "[1]", '{"nodes": 3}', "[" * 100_000, json.dumps(event("START", "x"))], ids=len
)
def test_a_file_that_tells_no_lineage_is_refused(deep, text):
    (deep.root / "other.json").write_text(text)
    answer = deep("lineage", "import", "other.json", "--user", "engineer")
    assert (answer.code, "other.json" in answer.err) == (3, True)
