"""Starts a project from a pack, with or without a shipped pack's generated bank, whose SQL is in the pack."""

import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bythebook.app import workflows
from bythebook.app.actors import Actor
from bythebook.app.filing import changes, editions
from bythebook.app.proposals import Justification
from bythebook.core import Identifier, Period, Record, Refused, Stop, red_lines
from bythebook.engine.engine import Engine, identifier, literal
from bythebook.rulebook import documents, template
from bythebook.rulebook.sources import SOURCES
from bythebook.rulebook.template import Pack as Pack, is_known as is_known

_MAKER, _SIGNER = "sample-maker", "sample-signer"
_LABEL = "Done automatically for the generated bank. No person has reviewed these tables."


class Fault(Record):
    says: str
    sql: str


class Sample(Record):
    period: Period
    size: int
    tables: tuple[Identifier, ...]
    owners: dict[str, tuple[Identifier, ...]]
    """Each of the bank's departments, with the tables that it delivers."""
    fault: Fault
    opening: Period | None = None
    """Some forms read this earlier period's tables."""
    history: str | None = None
    """This folder holds returns that the bank filed before."""
    source: Path = Path()
    """The scripts in this folder make the tables, in the order of their names."""

    @classmethod
    def shipped(cls, pack: Pack = Pack.RETURNS) -> "Sample":
        if pack.bank is None:
            raise Refused("The pack {pack} comes with its own sample.", pack=pack)
        return documents.load(pack.bank, "sample.yaml", cls).model_copy(update={"source": pack.bank})

    def write(
        self, folder: Path, *, seed: int = 1, with_fault: bool = False, kind: Literal["csv", "parquet"] = "csv"
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            Engine(Path(scratch), self.period, {}).execute(
                f"set variable size = {self.size:d}; set variable seed = {seed:d}",
                f"set variable pack = {literal(str(template.template()))}",
                *(documents.read_text(self.source, script.name) for script in sorted(self.source.glob("*.sql"))),
                *([self.fault.sql] if with_fault else []),
                *(f"copy {identifier(name)} to {literal(str(folder / f'{name}.{kind}'))}" for name in self.tables),
            )


@dataclass(frozen=True)
class SampleBank:
    period: Period
    folder: Path
    fault: str
    """This describes the fault that can be planted in the bank."""


def init(folder: Path, source: str = Pack.RETURNS, *, with_sample: bool = False) -> SampleBank | None:
    if with_sample and (folder / "data").exists():
        raise Refused("{folder} already has data. Choose another folder, or leave out --sample.", folder=folder)
    template.init(folder, source)
    if not with_sample:
        return None
    _give_past(folder, Sample.shipped(Pack(source)))
    return write_sample(folder, Pack(source))


def write_sample(project: Path, pack: Pack = Pack.RETURNS, *, with_fault: bool = False) -> SampleBank:
    """Writes the generated bank where the shipped settings look for it."""
    sample = Sample.shipped(pack)
    folder = _delivery(project, sample.period)
    sample.write(folder, with_fault=with_fault)
    return SampleBank(sample.period, folder, sample.fault.says)


def _delivery(project: Path, period: Period) -> Path:
    return project / "data" / str(period)


def _give_past(project: Path, sample: Sample) -> None:
    """Does what a bank does before its first filing: it names its tables' owners, and imports its past."""
    owners = "".join(f"{table}: {{owner: {owner}}}\n" for owner, tables in sample.owners.items() for table in tables)
    (project / SOURCES).write_text(documents.read_text(project, SOURCES).removesuffix("{}\n") + owners, "utf-8")
    if sample.opening:
        folder = _delivery(project, sample.opening)
        sample.model_copy(update={"period": sample.opening}).write(folder)
        with closing(Actor.at(project).named(_MAKER)) as maker:
            proposal, findings = changes.import_tables(
                maker, folder, sample.opening, Justification(_LABEL), lambda _: None
            )
            if proposal is None:
                raise Stop(red_lines(findings))
            workflows.approve(maker.named(_SIGNER), proposal.id, comment=_LABEL)
    if sample.history:
        with closing(Actor.at(project).named(_MAKER)) as maker:
            editions.import_returns(maker, sample.source / sample.history)
