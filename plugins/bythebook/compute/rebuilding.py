"""Builds models again on another entity's rows, from the SQL that dbt compiled for the first.

No model can query while it compiles, so its SQL is the same for all. Whatever fails here is left to dbt.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from bythebook.compute.dbt import DbtBatch, DbtNode, Engines
from bythebook.core import Record, Refused, digest
from bythebook.engine.engine import (
    SCHEMA,
    DbtEngine,
    Engine,
    Sources,
    identifier,
    in_schema,
    literal,
    read_parquet,
)
from bythebook.engine.host import HostedSession
from bythebook.harness.skills.skill import Allow
from bythebook.store.durable import whole


class RecipeStep(Record):
    relation: str
    sql: str
    definition: str | None
    """A table is made as dbt made it, with the types and constraints of its contract. A view has none."""


class Recipe(Record):
    """What dbt did, in plain SQL."""

    run: str
    nodes: tuple[DbtNode, ...]
    steps: tuple[RecipeStep, ...]
    tests: tuple[str, ...]
    """None of these queries may find a row."""


@dataclass(frozen=True)
class Recipes:
    """The recipes of one command, in a scratch folder that its processes share."""

    folder: Path

    def find(self, batch: DbtBatch, models: Sequence[str]) -> Recipe | None:
        path = self._path(batch, models)
        return Recipe.model_validate_json(path.read_bytes()) if path.exists() else None

    def keep(self, run: str, batch: DbtBatch, models: Sequence[str], nodes: Sequence[DbtNode], built: Engine) -> None:
        """Nothing is kept of a build that failed, or that made anything but tables and views with plain tests."""
        tables = dict(built.rows(f"select table_name, sql from duckdb_tables() where schema_name = '{SCHEMA}'"))
        views = {name for (name,) in built.rows(f"select view_name from duckdb_views() where schema_name = '{SCHEMA}'")}
        made = [node for node in nodes if not node.is_test]
        if any(node.error or node.skipped or node.has_own_verdict for node in nodes):
            return
        if not {*tables, *views} >= {node.relation for node in made}:
            return
        seeds = Path(mkdtemp(dir=self.folder))
        steps = tuple(
            RecipeStep(
                relation=node.relation, sql=node.sql or _seed(node, built, seeds), definition=tables.get(node.relation)
            )
            for node in made
        )
        tests = tuple(in_schema(node.sql, SCHEMA) for node in nodes if node.is_test and node.sql)
        recipe = Recipe(run=run, nodes=tuple(nodes), steps=steps, tests=tests)
        with whole(self._path(batch, models)) as pending:
            pending.write_text(recipe.model_dump_json(), "utf-8")

    def _path(self, batch: DbtBatch, models: Sequence[str]) -> Path:
        return self.folder / f"{digest([[skill.hash for skill in batch.skills], list(models)])}.json"


class Builder:
    """Builds a run's batches: by a recipe where there is one, and otherwise with dbt, which leaves one."""

    def __init__(
        self,
        run: str,
        recipes: Recipes,
        engines: Engines,
        tables: Callable[[Allow], Sources],
        session: Callable[[], HostedSession],
    ) -> None:
        self._run, self._recipes, self._engines, self._tables = run, recipes, engines, tables
        self._session = session
        self.compiled_for: list[str] = []
        """The runs whose recipes it has used."""

    @contextmanager
    def build(
        self, batch: DbtBatch, models: Sequence[str], scratch: Path, constants: Sources
    ) -> Iterator[tuple[Sequence[DbtNode], DbtEngine]]:
        if recipe := self._recipes.find(batch, models):
            with closing(self._session()) as session:
                if _follows(recipe, session, batch, {**self._tables(batch.allow), **constants}):
                    self.compiled_for.append(recipe.run)
                    yield recipe.nodes, session
                    return
        with batch.build(models, self._engines, scratch, constants) as (nodes, engine):
            if isinstance(engine, Engine) and not recipe:
                self._recipes.keep(self._run, batch, models, nodes, engine)
            yield nodes, engine


def _seed(node: DbtNode, built: Engine, folder: Path) -> str:
    """A query that gives the rows which dbt loaded."""
    built.execute(f"copy {identifier(node.relation)} to {literal(str(file := folder / f'{node.relation}.parquet'))}")
    return f"select * from {read_parquet(file)}"


def _follows(recipe: Recipe, session: HostedSession, batch: DbtBatch, sources: Sources) -> bool:
    """Whether every model is built, within its contract, and every test passes."""
    try:
        session.show(batch.period, sources)
        for step in recipe.steps:
            if step.definition:
                session.add_table(step.relation, step.definition, step.sql)
            else:
                session.add_model(SCHEMA, step.relation, step.sql)
        return not any(session.rows(f"select 1 from ({test}\n) limit 1") for test in recipe.tests)
    except Refused:
        return False
