"""Runs the dbt models of several skills together, where their bundles agree."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from bythebook.compute.dbt import PROJECT, Built, Workspace
from bythebook.core.cell import Cell
from bythebook.core.finding import Finding
from bythebook.core.messages import tr
from bythebook.core.period import Period
from bythebook.engine.engine import DbtEngine
from bythebook.harness.skills.skill import Allow, Skill

MODEL_FAILED = "model-failed"

Engines = Callable[[Path, Period, Allow], AbstractContextManager[DbtEngine]]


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

    @contextmanager
    def build(self, models: Iterable[str], engines: Engines, scratch: Path) -> Iterator[tuple[list[Built], DbtEngine]]:
        tables = sorted({table for skill in self.skills for table in skill.manifest.allow.tables})
        allow = Allow(actions=(), tables=tuple(tables), data_classes=tuple(self.data_classes))
        folder = Path(tempfile.mkdtemp(dir=scratch))
        with engines(folder, self.period, allow) as engine:
            yield Workspace(folder, self.files, engine).build(models), engine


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


def failure(node: Built, cells: Sequence[Cell] = ()) -> Finding:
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
