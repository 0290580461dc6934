"""The files that make one table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bythebook.core import Finding, Period, Stop, Text, tr
from bythebook.intake.files.grid import BadFile
from bythebook.intake.files.listing import DeliveredFile
from bythebook.intake.parts.names import is_machine_named, is_partition

MAX_PARTS = 10_000


@dataclass(frozen=True)
class PartFile:
    """A file of a delivery, or a member of one of its archives."""

    file: str
    """This is the delivered file, by its path within the delivery."""
    member: str | None = None
    size: int = 0
    partition: Mapping[str, str | None] = field(default_factory=dict)
    """Its folders, named `key=value`, give these columns."""
    held: Mapping[str, str | None] = field(default_factory=dict)
    """Once it is opened, this is taken out of `partition`: the columns that it has itself, which must agree."""

    @property
    def name(self) -> str:
        return f"{self.file}/{self.member}" if self.member else self.file

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def title(self) -> str:
        """Its name and those of its folders, without their suffixes, where somebody may have stated a unit."""
        steps = (step for step in self.name.split("/") if not is_partition(step) and not is_machine_named(step))
        return " ".join(Path(step.removesuffix(".gz")).stem for step in steps)


@dataclass(frozen=True)
class FlagFile:
    file: PartFile
    parts: tuple[PartFile, ...]
    """It says that these are whole."""


@dataclass(frozen=True)
class TableFiles:
    name: str
    """People know the table's files by this: the one file, their folder, or the first and the last."""
    parts: tuple[PartFile, ...]
    files: Mapping[str, DeliveredFile]
    """These delivered files hold the parts, or are their markers or flags."""
    queries: tuple[Finding, ...] = ()
    members: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """Each archive held members of these sizes when the parts were chosen."""
    flags: tuple[FlagFile, ...] = ()
    period: Period | None = None
    """The files were chosen for this period."""

    @classmethod
    def of(cls, path: Path) -> "TableFiles":
        """A table that is that one file, whatever it is called."""
        file = DeliveredFile.at(path)
        return cls(path.name, (PartFile(path.name, size=file.size),), {path.name: file})

    @property
    def is_one_file(self) -> bool:
        return [*self.files] == [self.name]


def red_line(rule: str, place: str, message: Text, next_step: Text) -> Stop:
    return Stop([Finding(rule=rule, place=place, message=message, next_step=next_step)])


def bad_file(name: str, bad: BadFile) -> Stop:
    return red_line(bad.rule, name, tr("{name}: {what}", name=name, what=bad.what), bad.next_step)
