"""Commands on the project's pack."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from bythebook.app import packs
from bythebook.app.packs import ChangelogEntry, PastPeriod, UpgradeReport, UpgradeState
from bythebook.app.showing import printable
from bythebook.cli.common import REFUSED, User, actor, answer, note
from bythebook.cli.filing.replaying import tried_lines

SHOWN = 10

Source = Annotated[
    str | None,
    typer.Option("--pack", metavar="PACK", help="As `init` takes it. By default, where the project's came from."),
]


def status(source: Source = None) -> None:
    """Show the project's pack, its newer releases, and your own edits to it."""
    found = packs.status(actor(), source)
    standing = f"{found.source} has {found.available}." if found.newer else f"{found.source} has nothing newer."
    lines = [f"The project has {found.name} {found.version}. {standing}", *_changelog(found.newer)]
    edits = [f"  {how:9}{name}" for how, names in found.edits for name in names]
    lines += ["", "Your own edits:", *edits] if edits else ["", "You have not edited it."]
    if found.merge_folder:
        lines += ["", f"An upgrade waits for you to mend its merge in {found.merge_folder}."]
    if found.newer:
        lines += ["", f"Next: bythebook pack upgrade{f' --pack {source}' if source else ''} --user NAME [--dry-run]"]
    answer(found.model_dump(mode="json", by_alias=True), "\n".join(map(printable, lines)))


def upgrade(
    user: User,
    source: Source = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show all that it would do, and write nothing.")] = False,
) -> None:
    """Merge a newer release of the pack with your own edits, and show what moves in past periods."""
    report = packs.upgrade(actor(user), source, note, dry_run=dry_run)
    answer(report.model_dump(mode="json", by_alias=True), "\n".join(map(printable, _told(report))))
    if report.state is UpgradeState.BLOCKED:
        raise typer.Exit(REFUSED)


def _changelog(entries: Sequence[ChangelogEntry]) -> Iterator[str]:
    for entry in entries:
        yield from ("", entry.version)
        for change in entry.changes:
            dates = change.periods
            periods = f"periods from {dates.start}" + (f" to {dates.until}" if dates.until else "")
            yield from (f"  {change.says.en}", f"    {periods}: {', '.join(change.forms) or 'no form'}")


def _told(report: UpgradeReport) -> Iterator[str]:
    if report.state is UpgradeState.UP_TO_DATE:
        yield f"The project has {report.name} {report.version}, and {report.source} has nothing newer."
        return
    yield f"{report.name} {report.before} → {report.version}, from {report.source}"
    yield from _changelog(report.changelog)
    if report.merged:
        yield from ("", "Changed by both you and the pack:")
        yield from (f"  {'CONFLICT' if name in report.conflicts else 'merged':10}{name}" for name in report.merged)
    if report.taken or report.raised:
        yield from ("", f"{len(report.taken)} versions of skills are the pack's own.")
    if report.raised:
        yield f"These hold work of yours, and are frozen here: {', '.join(report.raised)}"
    for past in report.periods:
        yield from ("", *_movements(past))
    for tried in report.casework:
        yield from ("", *tried_lines(tried), *tried.red_lines)
    if report.changelog and not (report.problem or report.periods or report.casework):
        yield from ("", "There is no past run on which to show what moves.")
    if report.failing_cases or report.notes:
        yield from ("", *(text.en for text in (*report.failing_cases, *report.notes)))
    yield from ("", *_ending(report))


def _movements(past: PastPeriod) -> Iterator[str]:
    still = [form for form in past.compared if form not in {one.form for one in past.moved}]
    yield f"{past.period}  {past.entity}  {past.run}" + ("" if past.compared else "  cannot be compared")
    for form in past.moved:
        yield f"  {form.form}: {len(form.cells)} cells move, with amounts in {form.unit.en}"
        for cell in form.cells[:SHOWN]:
            difference = f"  ({cell.difference})" if cell.difference else ""
            yield f"    {cell.cell:24}{cell.before or 'blank'} → {cell.after or 'blank'}{difference}"
        if len(form.cells) > SHOWN:
            yield f"    and {len(form.cells) - SHOWN} more, which --json lists"
    if still:
        yield f"  No cell moves in {', '.join(still)}."
    yield from (f"  It would now stop: {line.en}" for line in past.red_lines)


def _ending(report: UpgradeReport) -> Iterator[str]:
    if report.problem:
        yield f"The project is unchanged. {report.problem.en}"
        if report.merge_folder:
            yield f"Mend that in the merged copy, {report.merge_folder}, and run this command again."
            yield "To give up, delete that folder."
        else:
            yield "Without --dry-run, this command writes a merged copy in which to mend that."
    elif report.state is UpgradeState.READY:
        yield "This was a dry run, and the project is unchanged."
    else:
        yield f"The project has {report.name} {report.version}. The files that were replaced are in {report.backup}"
        if report.needs_promotion:
            yield "Next: `bythebook confirm`, and promote the new versions. Until then, the earlier ones run."
        else:
            yield "Next: commit the project. New runs use the new versions, and released periods keep their own."
