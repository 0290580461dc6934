"""All that a step is given: its run's stored records, and a way to run SQL on them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from bythebook.compute.dbt import Engines
from bythebook.compute.rebuilding import Builder, Recipes
from bythebook.core import Period
from bythebook.engine.cluster import Cluster
from bythebook.engine.engine import DbtEngine, Engine, Session, Source, Sources
from bythebook.engine.host import SessionHost
from bythebook.engine.opening import engine_on, session_on
from bythebook.engine.postgres import scratch_schema
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.tables.records import IntakeRecords
from bythebook.harness.skills.skill import Allow
from bythebook.intake.snapshot import Snapshot

R_co = TypeVar("R_co", bound=IntakeRecords, covariant=True)


@dataclass(frozen=True)
class SharedWork:
    """What saves time where one process performs the runs of many entities. It changes no figure."""

    recipes: Recipes
    host: SessionHost


@dataclass(frozen=True)
class StepContext(Generic[R_co]):
    """Of the settings it holds only where SQL runs, which changes no figure. With neither place, that is DuckDB."""

    run: R_co
    spark: Cluster | None = None
    postgres_url: Callable[[], str] | None = None
    """A function, since only the steps that run dbt need the connection."""
    shared: SharedWork | None = None

    def builder(self, snapshot: Snapshot) -> Builder | None:
        """Recipes are for DuckDB alone."""
        if self.shared is None or self.spark or self.postgres_url:
            return None
        tables = partial(snapshot.sources, files=self.run.files)
        return Builder(self.run.id, self.shared.recipes, self.dbt_engines(snapshot), tables, self.shared.host.open)

    def dbt_engines(self, snapshot: Snapshot) -> Engines:
        """Opens engines for dbt, each on as much of the snapshot as a skill is allowed to read."""

        def open_engine(
            folder: Path, period: Period, allow: Allow, constants: Sources
        ) -> AbstractContextManager[DbtEngine]:
            sources = {**snapshot.sources(allow, self.run.files), **constants}
            if self.postgres_url:
                return scratch_schema(self.postgres_url(), folder, period, sources)
            return engine_on(self.spark, folder, period, sources)

        return open_engine

    @contextmanager
    def querying(self, sources: Mapping[str, Source], period: Period | None = None) -> Iterator[Engine]:
        """Opens an engine in which GX reads those tables."""
        with (
            self.run.files.scratch() as scratch,
            engine_on(self.spark, scratch, period or self.run.request.period, sources) as engine,
        ):
            yield engine

    @contextmanager
    def reading(self, sources: Mapping[str, Source], period: Period | None = None) -> Iterator[Session]:
        """The same for plain queries, which need no database file."""
        with self.session() as session:
            session.show(period or self.run.request.period, sources)
            yield session

    @contextmanager
    def session(self, *, locally: bool = False) -> Iterator[Session]:
        """Opens a session for drill-downs. `locally` is on DuckDB, whatever engine computed the figures."""
        if self.shared and (locally or not self.spark):
            with closing(self.shared.host.open()) as session:
                yield session
            return
        with self.run.files.scratch() as scratch, session_on(None if locally else self.spark, scratch) as session:
            yield session


IntakeContext = StepContext[IntakeRecords]
FilingContext = StepContext[FilingRecords]
