"""The rule pack's generated bank, for the demo, the tests and the benchmarks. The SQL is the pack's, not ours."""

import tempfile
from pathlib import Path
from typing import Literal

from bythebook.core.period import Period
from bythebook.core.record import Identifier, Record
from bythebook.engine.engine import Engine, identifier, literal
from bythebook.rulebook import documents
from bythebook.rulebook.template import template

_FOLDER = "examples/demo_bank"


class Fault(Record):
    says: str
    sql: str


class Sample(Record):
    period: Period
    size: int
    tables: tuple[Identifier, ...]
    fault: Fault

    @classmethod
    def shipped(cls) -> "Sample":
        return documents.load(template(), f"{_FOLDER}/sample.yaml", cls)

    def write(
        self, folder: Path, *, seed: int = 1, with_fault: bool = False, kind: Literal["csv", "parquet"] = "csv"
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            Engine(Path(scratch), self.period, {}).execute(
                f"set variable size = {self.size:d}; set variable seed = {seed:d}",
                f"set variable pack = {literal(str(template()))}",
                documents.read_text(template(), f"{_FOLDER}/generate.sql"),
                *([self.fault.sql] if with_fault else []),
                *(f"copy {identifier(name)} to {literal(str(folder / f'{name}.{kind}'))}" for name in self.tables),
            )
