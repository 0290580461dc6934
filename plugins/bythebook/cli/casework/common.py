"""What the commands on batches, inspections and drafts share."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

import typer

from bythebook.app.casework.batches import ChangedResult
from bythebook.app.filing.replaying import Turn
from bythebook.app.showing import Obstacle, printable
from bythebook.cli.common import answer

Candidate = Annotated[str | None, typer.Option("--candidate", metavar="SKILL", help="Try name@version.")]


def listing(rows: Iterable[Mapping[str, str]]) -> list[str]:
    return [printable("  ".join(row.values())) for row in rows]


def obstacle_lines(obstacles: Sequence[Obstacle]) -> list[str]:
    reasons = [printable(f"  {text}") for one in obstacles for text in (one.message.en, one.message.zh)]
    return ["It cannot be signed or exported as it stands:", *reasons] if reasons else []


def tell_turns(turned: Sequence[ChangedResult], about: dict[str, str]) -> None:
    counts = Counter(one.turn for one in turned)
    cases = [{"case": one.cell, **one.model_dump(mode="json", exclude={"cell"})} for one in turned]
    lines = [
        printable(f"{t.turn:16}{t.cell}  {t.before} → {t.after}")
        for t in sorted(turned, key=lambda t: t.turn, reverse=True)
    ]
    last = ", ".join(f"{count:,} {turn}" for turn, count in counts.items()) or "no case changes"
    answer(
        {**about, **{turn.value: counts[turn] for turn in Turn}, "cases": cases},
        "\n".join([*lines, f"{' '.join(about.values())}: {last}"]),
    )
