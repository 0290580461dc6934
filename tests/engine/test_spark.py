"""A real cluster of two executor processes, on this machine."""

import shutil
from contextlib import closing

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bythebook.checks import gx
from bythebook.core import Period, Refused
from bythebook.engine.cluster import Cluster
from bythebook.engine.engine import EXCLUDED, ROW, Source
from bythebook.engine.opening import engine_on
from bythebook.engine.spark import Spark
from tests.engine.test_engines import require_exact_seeds_and_constraints
from tests.support import exports

CLUSTER = Cluster(
    master="local-cluster[2,1,1024]",
    conf={
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.sql.shuffle.partitions": "2",
        # These suit large tables, and only slow down small ones.
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.codegen.wholeStage": "false",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    },
)
PERIOD = Period.parse("1998")


@pytest.fixture(scope="module", autouse=True)
def spark(tmp_path_factory):
    pyspark = pytest.importorskip("pyspark")
    if not shutil.which("java"):
        pytest.skip("no java on PATH")
    folder = tmp_path_factory.mktemp("spark")
    (folder / "jars").symlink_to(f"{pyspark.__path__[0]}/jars")
    for name in ("bin", "python"):
        (folder / name).symlink_to(f"{pyspark.__path__[0]}/{name}")
    with pytest.MonkeyPatch.context() as patch:
        # The workers write under SPARK_HOME.
        for name, value in {
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
            "SPARK_HOME": str(folder),
        }.items():
            patch.setenv(name, value)
        session = CLUSTER.session(folder / "warehouse")
        yield session
        (session.getActiveSession() or session).stop()


def on_spark(project):
    project.edit("bythebook.yaml", "mode: test\n", f"mode: test\nspark: {CLUSTER.model_dump_json()}\n")


@pytest.mark.parametrize("kind", ["parquet", "csv"])
def test_the_parts_that_spark_writes_give_the_rows_of_the_clean_files(bank, spark, tmp_path, kind):
    exports.by_spark(spark, bank.root / "data", tmp_path / "parts", *exports.SPARK[kind])
    assert exports.rows_read(bank, tmp_path / "parts") == exports.rows_read(bank, bank.root / "data")


def test_a_list_its_texts_and_the_cells_that_a_fact_reads_are_those_of_duckdb(shapes):
    on_spark(shapes)
    assert shapes.run().json["digest"] == shapes.find("r-0001").digest


def test_a_failed_input_check_names_the_same_rows(tiny):
    tiny.edit("data/loans.csv", "4;980101;600;12;50.00;D", "3;980101;600;12;50.00;X")
    on_duckdb = tiny.run()
    on_spark(tiny)
    assert on_duckdb.rules == {"loans.unique", "loans.status.codes"}
    assert tiny.run().red_lines == on_duckdb.red_lines


def test_control_totals_and_movements_are_those_of_duckdb(tiny):
    tiny.run()
    tiny.edit("data/loans.csv", "4;980101;600;12;50.00;D", "5;980101;720;12;60.00;A")
    (tiny.root / "data/controls.csv").write_text("table,measure,total\nloans,rows,4\nloans,amount,40338\n")
    assert tiny.run().code == 0
    moved = ("trace", "r-0002", "L1[1.B]", "--since", "r-0001", "--user", "maker")
    on_duckdb = tiny(*moved)
    on_spark(tiny)
    assert (on_duckdb.code, tiny(*moved)) == (0, on_duckdb)
    tiny.edit("data/controls.csv", "40338", "40339")
    [finding] = tiny.run().red_lines
    assert (finding["expected"], finding["actual"]) == ("40339.00", "40338.00")


def test_corrections_and_branches_lie_over_a_file_as_it_was_delivered(tmp_path):
    pq.write_table(pa.table({"id": ["a", "b", "c", "d"], "branch": ["it's\\", "x", "x", "y"]}), tmp_path / "rows")
    patch = {"id": ["b", "C"], "branch": ["x", "x"], ROW: [2, 3], EXCLUDED: [True, False]}
    pq.write_table(pa.table(patch), tmp_path / "patch")
    source = Source(tmp_path / "rows", ["id", ROW], tmp_path / "patch", ("branch", ["x", "it's\\"]), is_numbered=False)
    for cluster in (None, CLUSTER):
        with engine_on(cluster, tmp_path / str(bool(cluster)), PERIOD, {"rows": source}) as engine:
            assert engine.rows(f"select * from rows order by {ROW}") == [("a", 1), ("C", 3)]


def test_seeds_stay_exact_and_constraints_hold(tmp_path):
    require_exact_seeds_and_constraints(CLUSTER, tmp_path)


def test_an_overflow_is_refused_and_not_left_blank(tmp_path):
    with closing(Spark(CLUSTER, tmp_path)) as engine, pytest.raises(Refused, match="Spark could not"):
        engine.rows("select cast(1000 as decimal(3, 1))")


def stop_from_outside(spark):
    """As when the master removes the application: the JVM's context stops, and Python is not told."""
    spark.sparkContext._jsc.sc().stop()


def test_an_outage_during_the_input_checks_is_neither_a_red_line_nor_a_pass(tiny, spark, monkeypatch):
    """It comes last, since it stops the cluster."""
    on_spark(tiny)
    run = gx._run
    monkeypatch.setattr(gx, "_run", lambda *given: stop_from_outside(spark) or run(*given))
    assert "Spark cannot be reached" in tiny.run().json["refused"]
    assert (tiny.find("r-0001").state, "check_inputs" in tiny.find("r-0001").steps) == ("running", False)
