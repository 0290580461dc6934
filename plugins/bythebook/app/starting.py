"""Starts a project from a pack, with or without a shipped pack's generated bank, whose SQL is in the pack."""

import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bythebook.app import workflows
from bythebook.app.actors import Actor
from bythebook.app.filing import changes, history
from bythebook.app.proposals import Justification
from bythebook.core import Identifier, Period, Record, Refused, Stop, red_lines
from bythebook.engine.engine import Engine, identifier, literal
from bythebook.rulebook import documents, template
from bythebook.rulebook.choices import with_entities
from bythebook.rulebook.project import SETTINGS, Project
from bythebook.rulebook.sources import SOURCES
from bythebook.rulebook.template import Pack as Pack, is_known as is_known

_MAKER, _SIGNER = "sample-maker", "sample-signer"
_BY_BRANCH = "branches.sql"
MOST_BRANCHES = 30
"""With more, a generated bank's branches would be too small to be plausible."""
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
    branches: int = 0
    """The bank is shared out among this many, by the script branches.sql."""
    source: Path = Path()
    """The scripts in this folder make the tables, in the order of their names."""

    @classmethod
    def shipped(cls, pack: Pack = Pack.RETURNS, branches: int = 0) -> "Sample":
        if pack.bank is None:
            raise Refused("The pack {pack} comes with its own sample.", pack=pack)
        sample = documents.load(pack.bank, "sample.yaml", cls)
        return sample.model_copy(update={"source": pack.bank, "branches": branches})

    def write(
        self, folder: Path, *, seed: int = 1, with_fault: bool = False, kind: Literal["csv", "parquet"] = "csv"
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        scripts = sorted(script.name for script in self.source.glob("*.sql") if script.name != _BY_BRANCH)
        scripts += [_BY_BRANCH] if self.branches else []
        with tempfile.TemporaryDirectory() as scratch:
            Engine(Path(scratch), self.period, {}).execute(
                f"set variable size = {self.size:d}; set variable seed = {seed:d}",
                f"set variable branches = {self.branches:d}",
                f"set variable pack = {literal(str(template.template()))}",
                *(documents.read_text(self.source, script) for script in scripts),
                *([self.fault.sql] if with_fault else []),
                *(f"copy {identifier(name)} to {literal(str(folder / f'{name}.{kind}'))}" for name in self.tables),
            )


@dataclass(frozen=True)
class SampleBank:
    period: Period
    folder: Path
    fault: str
    """This describes the fault that can be planted in the bank."""


def init(
    folder: Path, source: str = Pack.RETURNS, *, with_sample: bool = False, branches: int = 0
) -> SampleBank | None:
    """The sample may come by branch, with an entity for each."""
    if with_sample and (folder / "data").exists():
        raise Refused("{folder} already has data. Choose another folder, or leave out --sample.", folder=folder)
    with template.starting(folder, source):
        if not with_sample:
            return None
        add_branches(folder, branches)
        _give_past(folder, Sample.shipped(Pack(source), branches))
        return write_sample(folder, Pack(source), branches=branches)


def add_branches(project: Path, count: int) -> None:
    """Declares an entity for each branch of a generated bank."""
    head = Project.find(project).entity(None).id
    entities = [
        f'{{id: b{n:02}, name: Branch {n}, part_of: {head}, branches: ["{n:04}"]}}' for n in range(1, count + 1)
    ]
    (project / SETTINGS).write_text(with_entities(documents.read_text(project, SETTINGS), entities), "utf-8")


def write_sample(
    project: Path, pack: Pack = Pack.RETURNS, *, with_fault: bool = False, branches: int = 0
) -> SampleBank:
    """Writes the generated bank where the shipped settings look for it."""
    sample = Sample.shipped(pack, branches)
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
            history.import_returns(maker, sample.source / sample.history)
