"""A diagnosis, and how findings with one cause come to share it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import Field

from bythebook.core import Exact, Finding, Record, Stored, Text

MAX_LISTED = 20

Slice = dict[str, str]


class Diagnosis(Record):
    findings: tuple[str, ...]
    layer: Text
    """Where the two sides part."""
    summary: Text
    slices: tuple[Slice, ...] = ()
    """The smallest that hold the difference, largest difference first."""
    rows: tuple[dict[str, str], ...] = ()
    count: int = 0
    parts: dict[str, Exact] = Field(default_factory=dict)
    """Of a movement between periods."""
    owners: dict[str, str] = Field(default_factory=dict)
    """By table. One that is not registered is blank."""
    next_step: Text | None = None


class Diagnoses(Stored):
    diagnoses: tuple[Diagnosis, ...]


@dataclass(frozen=True)
class MarkedDiagnosis:
    diagnosis: Diagnosis
    marks: frozenset[tuple[str, str]] = field(default_factory=frozenset)
    """What it blames, by table and key. Two that blame the same thing have one cause."""


def by_cause(found: Iterable[MarkedDiagnosis]) -> tuple[Diagnosis, ...]:
    """Of those with one cause, the diagnosis that names a slice and covers most stands for all."""
    groups: list[tuple[set[tuple[str, str]], list[MarkedDiagnosis]]] = []
    for one in found:
        joined = [group for group in groups if group[0] & one.marks]
        if not joined:
            groups.append((set(one.marks), [one]))
            continue
        marks, members = joined[0]
        for other in joined[1:]:
            marks |= other[0]
            members += other[1]
            groups.remove(other)
        marks |= one.marks
        members.append(one)
    return tuple(
        max(members, key=lambda one: (any(map(told, one.diagnosis.slices)), len(one.marks))).diagnosis.model_copy(
            update={"findings": tuple(id_ for one in members for id_ in one.diagnosis.findings)}
        )
        for _, members in groups
    )


def told(slice_: Mapping[str, str]) -> str:
    return ", ".join(f"{name} {value}" for name, value in slice_.items() if name != "difference")


def grouped_by_cause(
    findings: Sequence[Finding], diagnoses: Sequence[Diagnosis]
) -> list[tuple[list[Finding], Diagnosis | None]]:
    """In the findings' own order. A red line and a query are never folded into one."""
    cause = {id_: index for index, diagnosis in enumerate(diagnoses) for id_ in diagnosis.findings}
    groups: dict[object, tuple[list[Finding], Diagnosis | None]] = {}
    for position, finding in enumerate(findings):
        index = cause.get(finding.id)
        key = position if index is None else (index, finding.severity)
        groups.setdefault(key, ([], None if index is None else diagnoses[index]))[0].append(finding)
    return list(groups.values())
