"""Commands on skills: freezing, trying, promoting, moving and calling them."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import skills
from bythebook.app.filing import runs
from bythebook.app.proposals import Justification
from bythebook.app.showing import printable
from bythebook.app.skills import SkillSummary, Stage
from bythebook.cli.bumping import bump as bump
from bythebook.cli.casework.sar import describe_screening
from bythebook.cli.common import (
    REFUSED,
    Data,
    EntityOption,
    Evidence,
    MaybeUser,
    PeriodOption,
    Reason,
    User,
    actor,
    answer,
    note,
)
from bythebook.cli.filing.replaying import tried_lines
from bythebook.cli.filing.runs import describe_run
from bythebook.cli.proposals import announce

Refs = Annotated[list[str] | None, typer.Argument(metavar="[SKILL]…", help="Each as name@version.")]
Ref = Annotated[str, typer.Argument(metavar="SKILL", help="As name@version, or a name for its highest.")]


def freeze(
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite edited versions, in a test project.")] = False,
) -> None:
    """Freeze each new skill. One that has been edited needs `skills bump`."""
    frozen = skills.freeze(actor(), replace=replace)
    lines = [f"{name[:12]}  {ref}" for ref, name in frozen.items()]
    answer({"frozen": frozen}, "\n".join(lines) or "Every skill is frozen already.")


def list_() -> None:
    """List the registered skills, with their families and stages."""
    rows = list(map(_about, skills.listed(actor())))
    line = "{hash:.12}  {ref:32} {family:12} {stage:11} {kind:19} {subject}"
    answer({"skills": rows}, "\n".join(map(line.format_map, rows)))


def show(ref: Ref) -> None:
    """Show a skill's manifest, the JSON schemas of its arguments and result, and its promotions."""
    found = skills.detail(actor(), ref)
    data = _about(found.summary) | {
        "promotions": [{"proposal": id_, "to": one.to, "basis": one.basis} for id_, one in found.promotions.items()],
        "arguments": found.arguments,
        "result": found.result,
    }
    answer(data)


def call(
    ref: Ref,
    arguments: Annotated[str, typer.Option("--with", metavar="JSON", help="Its arguments.")] = "{}",
    user: MaybeUser = None,
) -> None:
    """Call a skill that only reads, within its contract, and print its result as JSON."""
    try:
        given = json.loads(arguments)
    except (ValueError, RecursionError) as error:
        raise typer.BadParameter(f"--with is not JSON: {error}") from None
    answer(skills.call(actor(user), ref, given).model_dump(mode="json"))


def try_cases(
    matching: Annotated[str, typer.Argument(metavar="[TEXT]", help="Only cases with this in their file or name.")] = "",
) -> None:
    """Run the rulebook's cases against the frozen skills."""
    cases = []
    for file, case, failed_by in skills.try_cases(actor(), matching):
        failures = [failure.en for failure in failed_by]
        note("\n    ".join([f"{'FAILED' if failures else 'ok':7}{case.name}", *failures]))
        cases.append({"file": file, "name": case.name, "failures": failures})
    failed = sum(bool(case["failures"]) for case in cases)
    passed = len(cases) - failed
    answer({"passed": passed, "failed": failed, "cases": cases}, f"{passed} passed, {failed} failed")
    if failed:
        raise typer.Exit(REFUSED)


def regress(refs: Refs = None, user: MaybeUser = None) -> None:
    """Try versions, or else production, on their cases and on past periods. Exit 3 if anything changes or fails."""
    found = skills.regress(actor(user), refs or (), note)
    lines = [line for one in found.periods for line in tried_lines(one, None)]
    lines += [*found.problems, found.summary]
    answer({"clean": found.is_clean, **found.model_dump(mode="json")}, "\n".join(map(printable, lines)))
    if not found.is_clean:
        raise typer.Exit(REFUSED)


def rehearse(
    period: PeriodOption, user: User, refs: Refs = None, data: Data = None, entity: EntityOption = None
) -> None:
    """Run and audit a period with versions that are not in production: those named, or all at staging."""
    maker = actor(user)
    request = runs.request(maker, period, entity=entity, data=data, start=Path.cwd())
    found = skills.rehearse(maker, refs or (), request, note)
    if not isinstance(found, skills.Rehearsed):
        describe_screening(found)
        return
    describe_run(found.status, {"audit": str(found.audit)})
    if not found.audit.is_clean:
        raise typer.Exit(REFUSED)


def promote(
    to: Annotated[Stage, typer.Option("--to", metavar="staging|production")],
    reason: Reason,
    user: User,
    refs: Refs = None,
    accept: Annotated[
        list[str] | None,
        typer.Option("--accept", metavar="FORM|ROW|CELL", help="Its changes in past periods are meant."),
    ] = None,
    evidence: Evidence = None,
) -> None:
    """Propose that versions move up a stage: those named, or all that are a stage below."""
    why = Justification(reason, evidence or ())
    proposal, change = skills.promote(actor(user), refs or (), to, accept or (), why, note)
    more = {"skills": list(change.skills), "to": to, "basis": change.basis}
    announce(proposal, more, [f"{', '.join(change.skills)} to {to}, {change.basis}."])


def export(
    refs: Annotated[list[str], typer.Argument(metavar="SKILL…")],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .zip.")],
    user: MaybeUser = None,
) -> None:
    """Pack frozen skills with their definitions and the record of their promotion, under this installation's seal."""
    key = skills.export(actor(user), refs, out)
    answer({"file": str(out), "key": key}, f"{out} is sealed by the key {key}")


def import_(file: Annotated[Path, typer.Argument(metavar="FILE")], user: User) -> None:
    """Register what `skills export` packed. From a trusted key, also propose the stage that it had reached."""
    imported = skills.import_parcel(actor(user), file)
    received = imported.received
    data = {
        "skills": [skill.ref for skill in received.skills],
        "to_confirm": received.definitions,
        "key": received.key,
        "trusted": received.is_trusted,
        "promotions": [one.model_dump(mode="json") for one in received.promotions],
        "proposals": [one.id for one in imported.proposals],
    }
    lines = [f"Registered: {', '.join(skill.ref for skill in received.skills)}"]
    lines += [f"To confirm: {ref}" for ref in received.definitions]
    lines += [f"There, {', '.join(one.skills)} reached {one.to} {one.basis}." for one in received.promotions]
    lines += [
        f"{one.id} has proposed the same here already, and is {one.state}."
        if one.is_repeat
        else f"{one.id} proposes the same here, for a second person to approve."
        for one in imported.proposals
    ]
    if not received.is_trusted:
        lines.append(f"The key {received.key} is not trusted, so that counts for nothing here.")
    answer(data, "\n".join(map(printable, lines)))


def _about(skill: SkillSummary) -> dict[str, object]:
    about = {"ref": skill.manifest.ref, "hash": skill.hash, "family": skill.family, "stage": skill.stage}
    return skill.manifest.model_dump(mode="json", by_alias=True) | about
