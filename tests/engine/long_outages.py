"""Spark fails at each step of a run. Run it by itself, with `pytest tests/engine/long_outages.py`."""

import socket
from contextlib import closing

import pytest
from pyspark.sql import SparkSession

from bythebook.checks import gx
from bythebook.compute.dbt import Workspace
from bythebook.core import Unavailable
from bythebook.engine.spark import Spark
from tests.engine.test_spark import CLUSTER, spark as spark, stop_from_outside
from tests.support.project import LOANS

LOCAL = CLUSTER.model_copy(update={"master": "local[1]"})


def test_executors_that_die_are_an_outage(tmp_path):
    engine = Spark(CLUSTER, tmp_path)
    with pytest.raises(Unavailable, match="ExecutorLostFailure"), engine.reaching():
        engine.spark.sql("select reflect('java.lang.System', 'exit', int(id) + 1) from range(0, 1, 1, 1)").collect()
    engine.spark.stop()


def test_a_master_that_does_not_answer_is_an_outage(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        cluster = CLUSTER.model_copy(update={"master": f"spark://127.0.0.1:{closed.getsockname()[1]}"})
        with pytest.raises(Unavailable), closing(Spark(cluster, tmp_path)) as engine:
            engine.rows("select 1")


def test_a_run_goes_on_to_the_same_digest_after_an_outage_in_each_step(queried, tiny, monkeypatch):
    (tiny.root / "data/loans.csv").write_text(LOANS.replace(";C", ";D"))
    tiny.edit("bythebook.yaml", "mode: test\n", f"mode: test\nspark: {LOCAL.model_dump_json()}\n")

    def kill_the_driver(session):
        (java := session.sparkContext._gateway.proc).kill()
        java.wait()

    def cut_off(step, owner, name, fault=stop_from_outside):
        sound = getattr(owner, name)

        def failing(*given):
            run = tiny.find("r-0001")
            if step == next(one for one in run.step_names if one not in run.steps):
                patch.undo()
                fault(SparkSession.builder.getOrCreate())
            return sound(*given)

        with monkeypatch.context() as patch:
            patch.setattr(owner, name, failing)
            answer = tiny.run()
        assert "Spark cannot be reached" in answer.json.get("refused", ""), answer.out
        assert (tiny.find("r-0001").state, step in tiny.find("r-0001").steps) == ("running", False)

    cut_off("check_inputs", gx, "_run")
    cut_off("check_inputs", gx, "_run", kill_the_driver)
    cut_off("compute", Workspace, "build")
    cut_off("compute", Spark, "rows")
    cut_off("prove", Spark, "_frame")
    cut_off("diagnose", Spark, "_frame")
    answer, expected = tiny.run().json, queried.find("r-0001")
    assert (answer["run"], answer["digest"]) == ("r-0001", expected.digest)
    assert tiny.find("r-0001").diagnoses == expected.diagnoses
