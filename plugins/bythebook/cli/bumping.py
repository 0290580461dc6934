"""The command that raises the version of each skill that an edit touches."""

from collections.abc import Iterator
from typing import Annotated

import typer

from bythebook.app import skills
from bythebook.app.showing import printable
from bythebook.app.skills import Bumped, BumpTrial, Raised
from bythebook.cli.common import REFUSED, MaybeFrom, MaybeUser, actor, answer, note
from bythebook.cli.filing.replaying import tried_lines

Redated = Annotated[
    list[str] | None,
    typer.Argument(metavar="[NAME]…", help="A skill, form or table that is to begin earlier than it does, at --from."),
]


def bump(
    redated: Redated = None,
    since: MaybeFrom = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and write nothing.")] = False,
    no_trial: Annotated[bool, typer.Option("--no-trial", help="Run neither the cases nor past periods.")] = False,
    user: MaybeUser = None,
) -> None:
    """Raise and freeze every skill that an edit touches, and say whether any figure changes."""
    if redated and not since:
        raise typer.BadParameter("A NAME needs --from. Without either, every edited skill is raised.")
    found = skills.bump(actor(user), since, redated or (), note, tries=not no_trial, writes=not dry_run)
    answer(_data(found), "\n".join(map(printable, _lines(found))))
    if found.trial and found.trial.failures:
        raise typer.Exit(REFUSED)


def _data(found: Bumped) -> dict[str, object]:
    raised = [
        {
            "old": one.old,
            "new": one.skill.ref,
            "from": str(one.skill.manifest.in_force.start),
            "hash": one.skill.hash,
            "edits": list(map(str, one.edits)),
        }
        for one in found.raised
    ]
    data = {"raised": raised, "written": found.is_written, "figures": found.effect}
    if not (trial := found.trial):
        return data
    return data | {
        "cases": trial.cases,
        "failures": [failure.en for failure in trial.failures],
        "periods": [past.model_dump(mode="json") for past in trial.periods],
        "uncompared": trial.uncompared,
        "without_cases": trial.without_cases,
        "left_out": trial.left_out,
    }


def _lines(found: Bumped) -> Iterator[str]:
    if not found.raised:
        yield "Nothing has been edited, so no version is raised."
        return
    yield from map(_raised_line, found.raised)
    if found.trial:
        yield from _trial_lines(found.trial)
    else:
        yield "No case or past period was run, so it is not known whether any figure changes."
    yield "Commit rulebook/ with your edits." if found.is_written else "Nothing is written."


def _raised_line(one: Raised) -> str:
    start = one.skill.manifest.in_force.start
    versions = f"{one.old} → {one.skill.manifest.version}" if one.old else f"{one.skill.ref} is new"
    return f"{versions:36} {f'from {start}' if start > start.min else '':16} {', '.join(map(str, one.edits))}".rstrip()


def _trial_lines(trial: BumpTrial) -> Iterator[str]:
    if trial.failures:
        yield from (failure.en for failure in trial.failures)
        yield "Mend the edit or the case, and bump again. --no-trial raises the versions regardless."
        return
    for past in trial.periods:
        yield from tried_lines(past)
        yield from (f"  {line}" for line in past.red_lines)
    yield f"Cases passed: {trial.cases}."
    if trial.without_cases:
        yield f"No case runs {', '.join(trial.without_cases)}. Promotion will need one."
    if trial.left_out:
        yield f"Not tried, since no entity files their forms: {', '.join(trial.left_out)}."
    yield from _verdict(trial)


def _verdict(trial: BumpTrial) -> Iterator[str]:
    is_stopped = any(past.red_lines for past in trial.periods)
    if trial.changed_cells:
        yield f"FIGURES CHANGE: under the new versions, {len(trial.changed_cells)} cells of past runs would differ."
    elif trial.compared and not is_stopped:
        yield "No figure of those past runs changes."
    if is_stopped:
        yield "The new versions stop a past run, so it is not known whether its figures change."
    elif trial.uncompared:
        uncompared = ", ".join(trial.uncompared)
        yield f"There is no past run to compare with, so it is not known whether figures change under {uncompared}."
