"""Opens the engine that a project has chosen."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from bythebook.core import Period
from bythebook.engine.cluster import Cluster
from bythebook.engine.engine import Engine, Session, Source
from bythebook.engine.spark import Spark


@contextmanager
def engine_on(cluster: Cluster | None, folder: Path, period: Period, sources: Mapping[str, Source]) -> Iterator[Engine]:
    if cluster is None:
        yield Engine(folder, period, sources)
        return
    with closing(Spark(cluster, folder)) as spark:
        spark.show(period, sources)
        yield spark


def session_on(cluster: Cluster | None, folder: Path) -> closing[Session]:
    return closing(Spark(cluster, folder) if cluster else Session(folder))
