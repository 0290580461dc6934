"""Runs dbt on a set of files, in a folder of its own. Skills whose bundles agree are built together."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from bythebook.compute import standby
from bythebook.core import Cell, Finding, Period, Refused, tr
from bythebook.engine.engine import ANY_PERIOD, DbtEngine, Engine, Sources, held_open
from bythebook.harness.skills.skill import Allow, Skill

PROJECT = "dbt_project"
PROJECT_FILE = f"{PROJECT}/dbt_project.yml"

_QUIET = ["--log-level", "none", "--log-level-file", "none", "--no-send-anonymous-usage-stats"]
_STATELESS = ["--no-partial-parse", "--no-write-json", "--no-version-check", "--no-populate-cache"]
MODEL_FAILED = "model-failed"

Engines = Callable[[Path, Period, Allow, Sources], AbstractContextManager[DbtEngine]]


@dataclass(frozen=True)
class DbtNode:
    """One node of a dbt run."""

    name: str
    version: int | None
    relation: str
    is_test: bool
    is_table: bool
    error: str | None
    skipped: bool
    sql: str | None
    has_own_verdict: bool = False
    """Whether it is a test that could fail without finding a row."""


class Workspace:
    def __init__(self, folder: Path, files: Mapping[str, str], engine: DbtEngine) -> None:
        self._target = engine.dbt_target()
        profile = {"bythebook": {"target": "run", "outputs": {"run": unrendered(self._target)}}}
        own = {f"{PROJECT}/profiles.yml": yaml.safe_dump(profile), f"{PROJECT}/macros/_engine.sql": engine.dbt_macros}
        for name, text in {**files, **own}.items():
            path = folder / name
            if name.startswith(f"{PROJECT}/") and path.resolve().is_relative_to(folder.resolve()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, "utf-8")
        self._folder, self._is_in_process = folder / PROJECT, engine.is_in_process

    def parse(self) -> Any:
        """Returns dbt's manifest. dbt does not promise to keep its layout, so dbt is pinned to one minor release."""
        return self._invoke("parse")

    def compile(self) -> dict[str, str]:
        """Returns each model's SQL by its relation, and runs none of it."""
        results = self._invoke("compile", "--select", "resource_type:model", "--indirect-selection", "empty").results
        return {result.node.alias: result.node.compiled_code for result in results}

    def build(self, models: Iterable[str]) -> list[DbtNode]:
        """Builds those models and all that they need, and returns the nodes in the order built."""
        return self._build(list(models)) if self._is_in_process else standby.call(self._build, list(models))

    def _build(self, models: list[str]) -> list[DbtNode]:
        return [
            DbtNode(
                name=result.node.name,
                version=getattr(result.node, "version", None),
                relation=getattr(result.node, "alias", ""),
                is_test=result.node.resource_type in ("test", "unit_test"),
                is_table=getattr(result.node.config, "materialized", None) == "table",
                error=" ".join((result.message or "it failed").split()) if result.status in ("error", "fail") else None,
                skipped=result.status == "skipped",
                sql=getattr(result.node, "compiled_code", None) if result.node.resource_type != "unit_test" else None,
                has_own_verdict=result.node.resource_type == "test"
                and (result.node.config.fail_calc, result.node.config.error_if) != ("count(*)", "!= 0"),
            )
            for result in self._invoke("build", "--select", *(f"+{model}" for model in models)).results
        ]

    def _invoke(self, command: str, *more: str) -> Any:
        from dbt.cli.main import dbtRunner

        folder = str(self._folder)
        where = ["--project-dir", folder, "--profiles-dir", folder, "--profile", "bythebook"]
        with _without_dbt_variables(), held_open(self._target):
            outcome = dbtRunner().invoke([command, *more, *where, *_QUIET, *_STATELESS])
        if outcome.exception:
            reason = " ".join(str(outcome.exception).split())
            raise Refused("dbt could not {command} the models: {reason}", command=command, reason=reason)
        return outcome.result


def unrendered(value: Any) -> Any:
    """dbt renders each text in its YAML with Jinja. Every text within the value then comes out as it is now."""
    if isinstance(value, dict):
        return {key: unrendered(one) for key, one in value.items()}
    return value.replace("{", "{{ '{' }}") if isinstance(value, str) else value


def warm_up() -> None:
    """dbt makes its schemas and loads its adapter on first use, so use it on a project of one model."""
    files = {
        PROJECT_FILE: "name: warm_up",
        f"{PROJECT}/models/one.sql": "select 1 as one",
        f"{PROJECT}/models/one.yml": "models: [{name: one, config: {materialized: table}, versions: [{v: 1}]}]",
    }
    with tempfile.TemporaryDirectory() as folder:
        engine = Engine(Path(folder), ANY_PERIOD, {})
        Workspace(Path(folder), files, engine).build(["one"])


@contextmanager
def _without_dbt_variables() -> Iterator[None]:
    """A worker's DBT_EMPTY or DBT_SAMPLE, set for some other project, would change the figures."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("DBT_")}
    try:
        yield
    finally:
        os.environ.update(hidden)


@dataclass
class DbtBatch:
    """Skills that can share one dbt run, and so one pass for each model that they have in common."""

    period: Period
    data_classes: frozenset[str]
    files: dict[str, str] = field(default_factory=dict)
    skills: list[Skill] = field(default_factory=list)

    def fits(self, period: Period, data_classes: frozenset[str], files: dict[str, str]) -> bool:
        is_alike = (self.period.end, self.data_classes) == (period.end, data_classes)
        return is_alike and all(self.files.get(path, text) == text for path, text in files.items())

    @property
    def allow(self) -> Allow:
        tables = sorted({table for skill in self.skills for table in skill.manifest.allow.tables})
        return Allow(actions=(), tables=tuple(tables), data_classes=tuple(self.data_classes))

    @contextmanager
    def build(
        self, models: Iterable[str], engines: Engines, scratch: Path, constants: Sources | None = None
    ) -> Iterator[tuple[list[DbtNode], DbtEngine]]:
        folder = Path(tempfile.mkdtemp(dir=scratch))
        with engines(folder, self.period, self.allow, constants or {}) as engine:
            try:
                nodes = Workspace(folder, self.files, engine).build(models)
            except Refused as refusal:
                engine.require_up([str(refusal)])
                raise
            engine.require_up([node.error for node in nodes if node.error])
            with held_open(engine.dbt_target()):
                yield nodes, engine


def batches(calls: Iterable[tuple[Skill, Period]]) -> list[DbtBatch]:
    found: list[DbtBatch] = []
    for skill, period in calls:
        files = skill.bundle.files | skill.bundle.generated
        files = {path: text for path, text in files.items() if path.startswith(f"{PROJECT}/")}
        classes = frozenset(skill.manifest.allow.data_classes)
        batch = next((batch for batch in found if batch.fits(period, classes, files)), None)
        if batch is None:
            found.append(batch := DbtBatch(period, classes))
        batch.files |= files
        batch.skills.append(skill)
    return found


def failure(node: DbtNode, cells: Sequence[Cell] = ()) -> Finding:
    lost = tr(", so {count} cells cannot be computed", count=len(cells)) if cells else ""
    return Finding(
        rule=MODEL_FAILED,
        place=node.name,
        message=tr(
            "the model {model} failed{lost}: {error}", model=node.name, lost=lost, error=(node.error or "")[:500]
        ),
        next_step=tr("Correct the data that it names; or, if the model is wrong, mend it and freeze a new version."),
        cells=tuple(map(str, cells)),
    )
