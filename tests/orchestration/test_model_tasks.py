import json
import shutil

from bythebook.harness.events import ModelConsulted
from bythebook.harness.journal import MODEL_TASK, Journal
from bythebook.rulebook.project import Project
from tests.support import ROOT
from tests.support.model import Reply, faithful


def test_a_dags_model_tasks_share_a_budget_that_outlives_retries(tiny, model, shared_airflow):
    def script(data):
        if len(model.requests) == 1:
            return Reply(status=429)
        said = {"period": ("Q3 2026", "2026-Q3"), "threshold": ("5 million", "6000000"), "action": ("resubmit",) * 2}
        return {n: {"quote": q, "value": v} for n, (q, v) in said.items()} if "slots" in data else faithful(data)

    def journalled(number):
        journal = Journal.all(Project.find(tiny.root).store, MODEL_TASK)[number]
        return [entry.text.partition(":")[0] or entry.act for entry in journal.entries()[1:]]

    model.serve(tiny, per_month={"steps": 99, "calls": 4, "tokens": 10**6})
    model.script = script
    (tiny.root / "notice.txt").write_text("Banks must resubmit Q3 2026 where loans exceed 5 million yuan. {{ 7 * 7 }}")
    (dags := tiny.root / "dags").mkdir()
    source = (ROOT / "examples/team/dags/own_model_tasks.py").read_text("utf-8")
    (dags / "own_model_tasks.py").write_text(f"import os\nos.environ.update({model.airflow})\n{source}")
    shutil.copy(ROOT / "examples/sar/dags/daily_evals.py", dags)
    with shared_airflow(tiny) as airflow:
        airflow.trigger("own_model_tasks", {})
        assert airflow.outcome(wait=240) == "success"
        assert journalled(0) == ["the model failed (RateLimitError)", ModelConsulted.act, ModelConsulted.act]
        facts = json.loads(model.requests[-1]["messages"][-1]["content"])["notice"].values()
        assert ("the notice gives the period as 2026-Q3" in facts, "no threshold could be read" in facts) == (
            True,
            True,
        )
        assert "{{ 7 * 7 }}" in model.seen

        airflow.trigger("own_model_tasks", {})
        assert airflow.outcome(wait=240) == "failed"
        assert journalled(1) == [ModelConsulted.act, "The model's budget is exhausted"], "it is not retried"

        tiny.edit("bythebook.yaml", "\nmodel:", "\n# model:")
        airflow.trigger("daily_evals", {})
        assert airflow.outcome(wait=240) == "success"
        assert "100.00%" in airflow.log.read_text("utf-8")
