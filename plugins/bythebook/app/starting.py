"""Starts a project from a shipped pack, with or without the pack's generated bank, whose SQL is in the pack."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bythebook.core import Identifier, Period, Record, Refused
from bythebook.engine.engine import Engine, identifier, literal
from bythebook.rulebook import documents, template
from bythebook.rulebook.template import Pack as Pack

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
        return documents.load(template.template(), f"{_FOLDER}/sample.yaml", cls)

    def write(
        self, folder: Path, *, seed: int = 1, with_fault: bool = False, kind: Literal["csv", "parquet"] = "csv"
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            Engine(Path(scratch), self.period, {}).execute(
                f"set variable size = {self.size:d}; set variable seed = {seed:d}",
                f"set variable pack = {literal(str(template.template()))}",
                documents.read_text(template.template(), f"{_FOLDER}/generate.sql"),
                *([self.fault.sql] if with_fault else []),
                *(f"copy {identifier(name)} to {literal(str(folder / f'{name}.{kind}'))}" for name in self.tables),
            )


@dataclass(frozen=True)
class SampleBank:
    period: Period
    folder: Path
    fault: str
    """This describes the fault that can be planted in the bank."""


def init(folder: Path, pack: Pack = Pack.RETURNS, *, with_sample: bool = False) -> SampleBank | None:
    if with_sample and (folder / "data").exists():
        raise Refused("{folder} already has data. Choose another folder, or leave out --sample.", folder=folder)
    template.init(folder, pack)
    return write_sample(folder) if with_sample else None


def write_sample(project: Path, *, with_fault: bool = False) -> SampleBank:
    """Writes the generated bank where the shipped settings look for it."""
    sample = Sample.shipped()
    folder = project / "data" / str(sample.period)
    sample.write(folder, with_fault=with_fault)
    return SampleBank(sample.period, folder, sample.fault.says)
