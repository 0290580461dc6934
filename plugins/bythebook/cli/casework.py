"""What the commands on batches, inspections and drafts share."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

import typer

from bythebook.cli.auditing import report_audit
from bythebook.cli.common import answer, project
from bythebook.harness.audit import Audit, on_record
from bythebook.harness.journal import Entry
from bythebook.harness.promotion import Turn, Turned
from bythebook.harness.steps import SYSTEM
from bythebook.reports.text import printable

Candidate = Annotated[str | None, typer.Option("--candidate", metavar="SKILL", help="Try name@version.")]


def listing(rows: Iterable[Mapping[str, str]]) -> list[str]:
    return [printable("  ".join(row.values())) for row in rows]


def record_audit(found: Audit, user: str | None, as_json: bool) -> None:
    report_audit(on_record(project().store, found, project().actor(user) if user else SYSTEM), as_json)


def tell_approval(entry: Entry, about: dict[str, str], as_json: bool) -> None:
    answer(
        as_json, about | {"digest": entry.subject}, f"{entry.actor} has approved {entry.run}, digest {entry.subject}."
    )


def tell_turns(turned: Sequence[Turned], about: dict[str, str], as_json: bool) -> None:
    counts = Counter(one.turn for one in turned)
    cases = [{"case": one.cell, **one.model_dump(mode="json", exclude={"cell"})} for one in turned]
    lines = [
        printable(f"{t.turn:16}{t.cell}  {t.before} → {t.after}")
        for t in sorted(turned, key=lambda t: t.turn, reverse=True)
    ]
    last = ", ".join(f"{count:,} {turn}" for turn, count in counts.items()) or "no case changes"
    answer(
        as_json,
        {**about, **{turn.value: counts[turn] for turn in Turn}, "cases": cases},
        "\n".join([*lines, f"{' '.join(about.values())}: {last}"]),
    )
