"""Starts a project from a shipped pack, with or without a generated bank."""

from dataclasses import dataclass
from pathlib import Path

from bythebook.app.starter.sample import Sample
from bythebook.core.errors import Refused
from bythebook.core.period import Period
from bythebook.rulebook import template
from bythebook.rulebook.template import Pack as Pack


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
