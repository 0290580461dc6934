"""Commands on the institution's data: see what is wrong with it, correct it, and tell its owners."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app.filing import changes, deliveries
from bythebook.app.proposals import Justification
from bythebook.app.showing import printable, write_new
from bythebook.cli.common import (
    EntityOption,
    Evidence,
    MaybePeriod,
    MaybeUser,
    Out,
    Reason,
    RunId,
    User,
    actor,
    answer,
    give_table,
    note,
)
from bythebook.cli.proposals import announce


def profile(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER")],
    period: MaybePeriod = None,
    entity: EntityOption = None,
    out: Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write the draft of `names` here.")] = None,
    out_sources: Annotated[
        Path | None, typer.Option("--out-sources", metavar="FILE", help="Write the draft of the declarations here.")
    ] = None,
    user: MaybeUser = None,
) -> None:
    """Count every missing column, unmapped code and blank in a folder, and draft its names and declarations."""
    if out and out == out_sources:
        raise typer.BadParameter("Each draft needs a file of its own.", param_hint="--out-sources")
    found = deliveries.profile(actor(user), folder, period, entity)
    endings = [_draft(text, file) for text, file in ((found.draft, out), (found.sources_draft, out_sources)) if text]
    data = {"tables": found.tables, "unread": found.unread, "draft": found.draft, "sources_draft": found.sources_draft}
    answer(data, "\n\n".join([found.text, *endings]))


def _draft(text: str, file: Path | None) -> str:
    if file is None:
        return text.rstrip()
    write_new(file, text.encode())
    return f"The draft is in {file}"


def offenders(run_id: RunId, out: Out = None, user: MaybeUser = None) -> None:
    """Write a run's offending rows as a file for `correct`. Replace each ?, or delete its line."""
    found, beyond = deliveries.offenders(actor(user), run_id)
    for finding in beyond:
        note(printable(f"Not a matter of single rows: {finding}"))
    answer({"lines": found.lines, "beyond": [finding.id for finding in beyond]}, give_table(found.rows, out))


def correct(
    run_id: RunId,
    reason: Reason,
    user: User,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="table,key,column,old,new")] = None,
    table: Annotated[str | None, typer.Option("--table", help="For one correction, with no file.")] = None,
    key: Annotated[str | None, typer.Option("--key", help="Join the parts of a key with |.")] = None,
    column: Annotated[str | None, typer.Option("--column")] = None,
    old: Annotated[str | None, typer.Option("--old")] = None,
    new: Annotated[str | None, typer.Option("--new")] = None,
    exclude: Annotated[bool, typer.Option("--exclude", help="Leave the row out.")] = False,
    add: Annotated[list[str] | None, typer.Option("--add", metavar="COLUMN=VALUE", help="Of a new row.")] = None,
    row: Annotated[str | None, typer.Option("--row", help="Its number in the file, where the key is repeated.")] = None,
    evidence: Evidence = None,
) -> None:
    """Propose changes to source rows. The snapshot stays as it was delivered."""
    ways = [file is not None, new is not None, exclude, bool(add)]
    if sum(ways) != 1 or (file is None) != (table is not None and key is not None):
        raise typer.BadParameter("Give FILE; or --table and --key, with one of --new, --exclude and --add.")
    values = [(name, value) for name, _, value in (text.partition("=") for text in add or ())]
    given = file or changes.RowCorrection(table, key, column, old, new, row, exclude, values)
    proposal, count = changes.correct(actor(user), run_id, given, Justification(reason, evidence or ()))
    announce(proposal, {"corrections": count})


def fixes(
    period: MaybePeriod = None,
    owner: Annotated[str | None, typer.Option("--owner", help="Only this owner's tables.")] = None,
    entity: EntityOption = None,
    out: Out = None,
    user: MaybeUser = None,
) -> None:
    """List what the data's owners should fix upstream, repeat offenders first."""
    found = deliveries.fixes(actor(user), period, owner, entity)
    answer({"fixes": found.lines}, give_table(found.rows, out))
