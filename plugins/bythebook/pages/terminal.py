"""Findings and journals for a terminal or a task's log."""

from collections.abc import Iterable, Mapping, Sequence

from bythebook.core import Finding, grouped
from bythebook.harness.entry import Entry
from bythebook.harness.events import StepFinished

SHOWN = 5


def finding_text(finding: Finding, assignee: str | None = None) -> str:
    lines = [finding.message.en, finding.message.zh]
    figures = {"actual": finding.actual, "expected": finding.expected, "difference": finding.difference}
    if sides := [f"{name} {grouped(value)}" for name, value in figures.items() if value is not None]:
        lines.append("   ".join(sides) + (f" {finding.unit.en}" if finding.unit else ""))
    if finding.cells:
        lines.append(" ".join([*finding.cells[:SHOWN], *_more(len(finding.cells))]))
    lines += map(row_text, finding.rows[:SHOWN])
    lines += _more(finding.count or 0)
    if finding.citation:
        lines.append(f"Citation: {finding.citation}")
    lines.append(f"Next: {finding.next_step.en}")
    if assignee:
        lines.append(f"Assigned to {assignee}")
    head = f"{finding.severity.replace('_', ' ').upper()}  {finding.rule}  {finding.place}  ({finding.id})"
    return "\n  ".join(map(printable, [head, *lines]))


def row_text(row: Mapping[str, str]) -> str:
    return "  ".join(f"{name}={value}" for name, value in row.items())


def step_text(event: StepFinished) -> str:
    return f"  {event.step:13} {event.outcome:8} {event.milliseconds or 0:>7,} ms"


def entries_text(entries: Iterable[Entry]) -> str:
    lines = (f"{e.at:%Y-%m-%d %H:%M:%S}Z  {e.actor}  {e.act} {e.subject}  {e.outcome}  {e.text}" for e in entries)
    return "\n".join(map(printable, lines))


def printable(text: str) -> str:
    """A file's text must not move the cursor, or start a line of its own."""
    return "".join(char if char.isprintable() or char == "\u3000" else repr(char)[1:-1] for char in text)


def _more(count: int) -> Sequence[str]:
    return [f"… and {count - SHOWN:,} more"] if count > SHOWN else []
