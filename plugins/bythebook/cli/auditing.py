"""Commands for those who verify the record, here or on a machine of their own."""

from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import auditing
from bythebook.app.auditing import KEY_VARIABLE, Logbook
from bythebook.app.showing import entries_text
from bythebook.cli.common import MaybeUser, RunId, actor, answer, note
from bythebook.cli.workflows import ReleasedFolder, report_audit, typed_keys


def evidence(
    run_id: RunId,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .zip.")],
    user: MaybeUser = None,
    with_other_branches: Annotated[
        bool, typer.Option("--with-other-branches", help="For a branch's run: the examiner may see the whole delivery.")
    ] = False,
    with_whole_archives: Annotated[
        bool, typer.Option("--with-whole-archives", help="The examiner may see all that a delivered .zip holds.")
    ] = False,
) -> None:
    """Pack an edition with its records and its data, for an examiner to verify."""
    keys = auditing.evidence(
        actor(user), run_id, out, with_other_branches=with_other_branches, with_whole_archives=with_whole_archives
    )
    hint = f"It holds customers' data. Give the examiner the key by another way: {', '.join(keys)}"
    answer({"run": run_id, "file": str(out), "keys": keys}, f"The evidence of {run_id} is in {out}. {hint}")


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `evidence` wrote.")],
    key: Annotated[list[str], typer.Option("--key", help="The institution's public key. May be repeated.")],
    edition: ReleasedFolder = None,
    into: Annotated[Path | None, typer.Option("--into", metavar="DIR", help="Keep it there, for `trace`.")] = None,
) -> None:
    """Audit and replay an edition from its evidence alone. It needs no project."""
    report_audit(auditing.verify(file, typed_keys(key), edition, into, note))


def seal_key(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Make a key to seal editions with, and trust it from now on."""
    public = auditing.new_seal_key(actor(), file.resolve())
    text = f"The key is in {file}. Name that in {KEY_VARIABLE}, where editions are released.\nPublic key: {public}"
    answer({"file": str(file), "key": public}, text)


def logbook(book: Annotated[Logbook, typer.Argument(metavar="BOOK")]) -> None:
    """Verify and print what is journalled outside any run."""
    entries = auditing.logbook(actor(), book)
    answer({"entries": [e.model_dump(mode="json") for e in entries]}, entries_text(entries) or "Nothing yet.")
