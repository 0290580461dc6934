"""A Spark cluster as the settings name it. Airflow reads those as it parses a DAG, so this imports no engine."""

import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from bythebook.core import Misconfigured, Record, Words
from bythebook.core.process import pass_for_a_program

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_FIXED = {
    # An overflow or a bad cast is an error and not a blank, and no product loses a decimal place.
    "spark.sql.ansi.enabled": "true",
    "spark.sql.decimalOperations.allowPrecisionLoss": "false",
    "spark.sql.ansi.doubleQuotedIdentifiers": "true",
    "spark.sql.variable.substitute": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
}
_DEFAULTS = {
    "spark.app.name": "bythebook",
    "spark.sql.catalogImplementation": "in-memory",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
}


class Cluster(Record):
    master: Words
    conf: dict[str, str] = Field(default_factory=dict)

    def session(self, folder: Path) -> "SparkSession":
        """One for the process, which dbt and GX find too."""
        found = find_spec("pyspark")
        if not found or not found.origin:
            raise Misconfigured("The settings name a Spark cluster. Install bythebook[spark].")
        pass_for_a_program()
        from pyspark.sql import SparkSession

        os.environ.setdefault("SPARK_HOME", str(Path(found.origin).parent))
        conf = _DEFAULTS | {"spark.sql.warehouse.dir": str(folder)} | self.conf | _FIXED
        return SparkSession.builder.master(self.master).config(map=dict(conf)).getOrCreate()


def forget(session: "SparkSession") -> None:
    """PySpark would hand this process a session that has died for ever, and has no public way to start another JVM."""
    from pyspark import SparkContext
    from pyspark.sql import SparkSession

    with suppress(Exception):
        session.stop()
    try:
        session._jvm.System.currentTimeMillis()  # type: ignore[union-attr]
    except Exception:  # noqa: BLE001 - py4j fails in several ways
        SparkContext._gateway = SparkContext._jvm = SparkContext._active_spark_context = None
        SparkSession._instantiatedSession = SparkSession._activeSession = None
