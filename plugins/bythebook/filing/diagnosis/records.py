"""A diagnosis, and how findings with one cause come to share it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pydantic import Field

from bythebook.core import Exact, Finding, Record, Stored, Text, tr

MAX_LISTED = 20
NOT_IN_THE_CHECK = ", and not in the check"
"""This follows the amount of a row that the check should have read."""

NO_SLICE = tr("What is listed lies in no one slice.")
"""This summary says nothing, and is not shown."""

Slice = dict[str, str]


class Diagnosis(Record):
    findings: tuple[str, ...]
    layer: Text
    """This is where the two sides part."""
    summary: Text
    slices: tuple[Slice, ...] = ()
    """These are the smallest that hold the difference, with the largest difference first."""
    rows: tuple[dict[str, str], ...] = ()
    count: int = 0
    parts: dict[str, Exact] = Field(default_factory=dict)
    """A movement between periods is split into these."""
    owners: dict[str, str] = Field(default_factory=dict)
    """This gives each table's owner, or a blank where none is registered."""
    next_step: Text | None = None


class Diagnoses(Stored):
    diagnoses: tuple[Diagnosis, ...]


@dataclass(frozen=True)
class MarkedDiagnosis:
    diagnosis: Diagnosis
    marks: set[tuple[str, str]]
    """It blames these, by table and key. Two that blame the same thing have one cause."""


def by_cause(found: Iterable[MarkedDiagnosis]) -> tuple[Diagnosis, ...]:
    """Of those with one cause, the diagnosis that names a slice and covers most stands for all."""
    groups: list[list[MarkedDiagnosis]] = []
    for one in found:
        sharing = [group for group in groups if any(member.marks & one.marks for member in group)]
        if not sharing:
            groups.append([one])
            continue
        for other in sharing[1:]:
            sharing[0] += other
            groups.remove(other)
        sharing[0].append(one)
    return tuple(map(_for_all, groups))


def _for_all(group: Sequence[MarkedDiagnosis]) -> Diagnosis:
    best = max(group, key=lambda one: (any(map(slice_text, one.diagnosis.slices)), len(one.marks))).diagnosis
    return best.model_copy(update={"findings": tuple(id_ for one in group for id_ in one.diagnosis.findings)})


def slice_text(slice_: Mapping[str, str]) -> str:
    """The slice as a sentence names it: `currency CNY, branch 0101`."""
    return ", ".join(f"{name} {value}" for name, value in slice_.items() if name != "difference")


def grouped_by_cause(
    findings: Sequence[Finding], diagnoses: Sequence[Diagnosis]
) -> list[tuple[list[Finding], Diagnosis | None]]:
    """The groups keep the findings' order. A red line and a query are never folded into one."""
    cause = {id_: index for index, diagnosis in enumerate(diagnoses) for id_ in diagnosis.findings}
    groups: dict[object, tuple[list[Finding], Diagnosis | None]] = {}
    for position, finding in enumerate(findings):
        index = cause.get(finding.id)
        key = position if index is None else (index, finding.severity)
        groups.setdefault(key, ([], None if index is None else diagnoses[index]))[0].append(finding)
    return list(groups.values())
