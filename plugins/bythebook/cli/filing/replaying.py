"""Computing past runs again: as they were, or under a candidate version of a skill."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from bythebook.app.filing import replaying
from bythebook.app.filing.replaying import PeriodTrial, Turn
from bythebook.app.showing import printable
from bythebook.cli import workflows
from bythebook.cli.common import REFUSED, EntityOption, MaybeUser, actor, answer

SHOWN = 20


def replay(
    run_ids: Annotated[list[str] | None, typer.Argument(metavar="[RUN]…")] = None,
    candidate: Annotated[
        str | None,
        typer.Option("--candidate", metavar="SKILL", help="Try name@version on these runs, or on every period."),
    ] = None,
    entity: EntityOption = None,
    user: MaybeUser = None,
) -> None:
    """Compute a run again from the store alone. Exit 3 unless the digest is the same."""
    if candidate:
        _tell_tried(candidate, replaying.try_candidate(actor(user), candidate, run_ids or [], entity))
    elif run_ids and len(run_ids) == 1 and run_ids[0].startswith("q-"):
        _ask_again(run_ids[0])
    elif run_ids and len(run_ids) == 1:
        workflows.replay(run_ids[0], user)
    else:
        raise typer.BadParameter("Give one RUN, or --candidate.")


def _ask_again(question: str) -> None:
    is_same = replaying.replays_to_its_answer(actor(), question)
    text = f"{question} replays to {'the same' if is_same else 'another'} answer."
    answer({"id": question, "same": is_same}, text)
    if not is_same:
        raise typer.Exit(REFUSED)


def _tell_tried(ref: str, tried: Sequence[PeriodTrial]) -> None:
    counts = Counter(cell.turn for one in tried for cell in one.cells)
    data = {
        "candidate": ref,
        **{turn.value: counts[turn] for turn in Turn},
        "periods": [t.model_dump(mode="json") for t in tried],
    }
    answer(data, "\n".join(printable(line) for one in tried for line in tried_lines(one)))
    if counts[Turn.BROKEN] or counts[Turn.STILL_WRONG] or any(one.refused for one in tried):
        raise typer.Exit(REFUSED)


def tried_lines(one: PeriodTrial, most: int | None = SHOWN) -> Iterator[str]:
    counts = ", ".join(f"{count} {turn}" for turn, count in Counter(cell.turn for cell in one.cells).items())
    outcome = f"cannot run: {one.refused}" if one.refused else "stopped" if one.red_lines else counts or "no change"
    yield f"{one.period}  {one.run}  {outcome}"
    for cell in sorted(one.cells, key=lambda cell: cell.turn is Turn.CHANGED)[:most]:
        right = f"  (right: {cell.right})" if cell.right else ""
        yield f"  {cell.turn:15}{cell.cell:22}{cell.before} → {cell.after}{right}"
