"""A run's findings for a terminal or a task's log, each with its diagnosed cause."""

from collections.abc import Iterator, Mapping, Sequence

from bythebook.core import Finding
from bythebook.filing.diagnosis.records import Diagnosis, grouped_by_cause
from bythebook.pages.terminal import SHOWN, finding_text, printable, row_text


def findings_text(
    findings: Sequence[Finding], diagnoses: Sequence[Diagnosis], assigned: Mapping[str, str] | None = None
) -> list[str]:
    """Each cause gets one paragraph."""
    return [
        "\n  ".join([finding_text(first, (assigned or {}).get(first.id)), *map(printable, _cause(diagnosis, others))])
        for (first, *others), diagnosis in grouped_by_cause(findings, diagnoses)
    ]


def _cause(diagnosis: Diagnosis | None, others: Sequence[Finding]) -> Iterator[str]:
    if diagnosis is None:
        return
    yield from (f"Cause, {diagnosis.layer.en}:", f"  {diagnosis.summary.en}", f"  {diagnosis.summary.zh}")
    slices = diagnosis.slices if len(diagnosis.slices) > 1 else ()
    yield from (f"  {row_text(row)}" for row in (*slices[:SHOWN], *diagnosis.rows[:SHOWN]))
    yield from (f"  Owner of {table}: {owner}" for table, owner in diagnosis.owners.items() if owner)
    if diagnosis.next_step:
        yield f"  {diagnosis.next_step.en}"
    yield from (f"Same cause: {other.rule}  {other.place}  ({other.id})  {other.message.en}" for other in others)
