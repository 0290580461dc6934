"""Commands for those who verify the record, here or on a machine of their own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import auditing
from bythebook.app.auditing import KEY_VARIABLE, Audit, Logbook
from bythebook.app.showing import entries_text, printable
from bythebook.cli.common import (
    REFUSED,
    AsJson,
    MaybeUser,
    RunId,
    actor,
    answer,
    note,
)

_KEY = "A public key that you trust, in place of the project's. May be repeated."
Edition = Annotated[Path | None, typer.Option("--edition", metavar="DIR", help="A released folder to hold it against.")]


def audit(
    run_id: RunId,
    edition: Edition = None,
    key: Annotated[list[str] | None, typer.Option("--key", help=_KEY)] = None,
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Verify a run from its stored records. Exit 3 unless they are whole and lawful."""
    report_audit(auditing.audit(actor(user), run_id, edition, _keys(key or ()) or None), as_json)


def evidence(
    run_id: RunId,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .zip.")],
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Pack an edition with its records and its data, for an examiner to verify."""
    keys = auditing.evidence(actor(user), run_id, out)
    hint = f"It holds customers' data. Give the examiner the key by another way: {', '.join(keys)}"
    answer(as_json, {"run": run_id, "file": str(out), "keys": keys}, f"The evidence of {run_id} is in {out}. {hint}")


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `evidence` wrote.")],
    key: Annotated[list[str], typer.Option("--key", help="The institution's public key. May be repeated.")],
    edition: Edition = None,
    into: Annotated[Path | None, typer.Option("--into", metavar="DIR", help="Keep it there, for `trace`.")] = None,
    as_json: AsJson = False,
) -> None:
    """Audit and replay an edition from its evidence alone. It needs no project."""
    report_audit(auditing.verify(file, _keys(key), edition, into, note), as_json)


def seal_key(file: Annotated[Path, typer.Argument(metavar="FILE")], as_json: AsJson = False) -> None:
    """Make a key to seal editions with, and trust it from now on."""
    public = auditing.new_seal_key(actor(), file.resolve())
    text = f"The key is in {file}. Name that in {KEY_VARIABLE}, where editions are released.\nPublic key: {public}"
    answer(as_json, {"file": str(file), "key": public}, text)


def seal(run_id: RunId, as_json: AsJson = False) -> None:
    """Seal an edition that was released without one."""
    made = auditing.seal(actor(), run_id)
    answer(as_json, made.model_dump(mode="json"), f"{made.subject} is sealed as it stands today.")


def logbook(book: Annotated[Logbook, typer.Argument(metavar="BOOK")], as_json: AsJson = False) -> None:
    """Verify and print what is journalled outside any run."""
    entries = auditing.logbook(actor(), book)
    answer(as_json, {"entries": [e.model_dump(mode="json") for e in entries]}, entries_text(entries) or "Nothing yet.")


def _keys(typed: Sequence[str]) -> list[str]:
    return [key.strip().lower() for key in typed]


def report_audit(found: Audit, as_json: bool) -> None:
    lines = [
        f"{'FAILED' if problems else 'ok':7}{check:11}{problem}".rstrip()
        for check, problems in found.problems.items()
        for problem in problems or [""]
    ]
    lines += [f"Note: {text}." for text in found.notes]
    lines.append(f"The record of {found.run} is {'whole and lawful' if found.is_clean else 'not to be trusted'}.")
    lines += [f"{label.text.en}." for label in found.labels]
    answer(as_json, {"clean": found.is_clean, **found.model_dump()}, "\n".join(map(printable, lines)))
    if not found.is_clean:
        raise typer.Exit(REFUSED)
