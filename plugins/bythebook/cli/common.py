"""What the commands share: options, the actor and output."""

import json
import os
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from getpass import GetPassWarning
from pathlib import Path
from typing import Annotated, Any

import typer

from bythebook.app.actors import Actor, is_locked
from bythebook.app.languages import Language
from bythebook.app.showing import DoNotSend, Obstacle, as_csv, as_workbook, write_new
from bythebook.core import Frequency, Period, Refused
from bythebook.core.cell import form_id
from bythebook.core.paths import is_text

REFUSED = 3
KEY_VARIABLE = "BYTHEBOOK_KEY"

_as_json: ContextVar[bool] = ContextVar("as_json")
_opened: ContextVar[list[Actor]] = ContextVar("project")

_EXAMPLES = "Such as 2026-09, 2026-Q3, or FYE2027-03-Q1 where the year ends in March."


def _period(text: str) -> Period:
    try:
        return Period.parse(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
User = Annotated[str, typer.Option("--user", help="Who acts. Only a test project takes this.")]
MaybeUser = Annotated[str | None, typer.Option("--user", help="Who asks. Needed where the project has roles.")]
RunId = Annotated[str, typer.Argument(metavar="RUN", help="A run's id, such as r-0001.")]
PeriodOption = Annotated[Period, typer.Option("--period", parser=_period, metavar="P", help=_EXAMPLES)]
PeriodsOption = Annotated[list[Period], typer.Option("--period", parser=_period, metavar="P", help="May be repeated.")]
MaybePeriod = Annotated[Period | None, typer.Option("--period", parser=_period, metavar="P", help=_EXAMPLES)]
_FROM = typer.Option("--from", parser=_period, metavar="P", help="The first period to which it applies.")
FromOption = Annotated[Period, _FROM]
MaybeFrom = Annotated[Period | None, _FROM]
AnyId = Annotated[str, typer.Argument(metavar="ID", help="Of a run, a proposal, a draft, a batch… Such as r-0001.")]
Forms = Annotated[list[str] | None, typer.Option("--form", help="Only this form. May be repeated.")]
Out = Annotated[Path | None, typer.Option("--out", metavar="FILE", help="A new .csv or .xlsx.")]
Shown = Annotated[str | None, typer.Option("--digest", help="Refuse unless the digest begins so.")]
LanguageOption = Annotated[Language, typer.Option("--language")]
Comment = Annotated[str, typer.Option("--comment")]
Data = Annotated[
    str | None, typer.Option("--data", metavar="FOLDER", help="Or a URL, or `warehouse`. By default the entity's own.")
]
Evidence = Annotated[list[Path] | None, typer.Option("--evidence", metavar="FILE", help="It is kept. May be repeated.")]
Reason = Annotated[str, typer.Option("--reason", help="Why. It goes on the record and into the report.")]
Page = Annotated[Path | None, typer.Option("--page", metavar="FILE", help="Write its report, as a new .html.")]
EntityOption = Annotated[str | None, typer.Option("--entity", help="Needed where the project has several.")]


def actor(user: str | None = None) -> Actor:
    """The project is opened once for a command, so that a passphrase is asked for once."""
    opened = _opened.get()
    if not opened:
        opened.append(Actor.at(Path.cwd()))
        if path := os.environ.get(KEY_VARIABLE):
            opened[0].prove_with_key(Path(path), _passphrase(Path(path)))
    return opened[0].named(user)


@contextmanager
def one_project() -> Iterator[None]:
    """Closes what `actor` opens inside."""
    _opened.set(opened := list[Actor]())
    try:
        yield
    finally:
        for one in opened:
            one.close()


def _passphrase(key: Path) -> str:
    return ask_passphrase(f"Passphrase of {key}") if is_locked(key) else ""


def ask_passphrase(question: str, *, twice: bool = False) -> str:
    """Asks at the terminal. Where there is none, a script may give it on standard input, once."""
    twice = twice and sys.stdin.isatty()
    with suppress(typer.Abort, UnicodeError), warnings.catch_warnings(action="ignore", category=GetPassWarning):
        typed: str = typer.prompt(question, hide_input=True, confirmation_prompt=twice, err=True)
        if is_text(typed):
            return typed
    note("")
    raise Refused(
        "No passphrase was given, or it was not UTF-8 text. Type it at a terminal, or use a key that is made with "
        "`bythebook new-key --no-passphrase`."
    )


def this_month() -> Period:
    return Period.containing(datetime.now(UTC).date(), Frequency.MONTH)


def form_names(typed: Sequence[str] | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(form_id, typed or ())))


def obstacle_data(obstacle: Obstacle) -> dict[str, Any]:
    return {"rule": obstacle.rule, "message": obstacle.message.model_dump()}


def label_lines(labels: Mapping[str, Sequence[DoNotSend]]) -> list[str]:
    """A line for each reason why editions must not be sent, with the forms that it holds for."""
    forms = {label: ", ".join(form for form, own in labels.items() if label in own) for label in DoNotSend}
    return [f"{label.text.en}: {names}" for label, names in forms.items() if names]


def give_table(rows: Sequence[Sequence[str]], out: Path | None) -> str:
    """Writes the file, or else returns the CSV to print. Excel needs the byte order mark."""
    if out is None:
        return as_csv(rows).rstrip("\n")
    write_new(out, as_workbook(rows) if out.suffix.lower() == ".xlsx" else as_csv(rows).encode("utf-8-sig"))
    return f"{len(rows) - 1:,} lines are in {out}"


def note(text: str) -> None:
    """Progress and reasons, which stay off standard output."""
    typer.echo(text, err=True)


def answer_in_json(is_wanted: bool) -> None:
    _as_json.set(is_wanted)


def wants_json() -> bool:
    return _as_json.get()


def answer(data: Mapping[str, Any], text: str | None = None) -> None:
    """Prints the text, or the data if --json was given or there is no text."""
    typer.echo(json.dumps(data, ensure_ascii=False, indent=1) if wants_json() or text is None else text)
