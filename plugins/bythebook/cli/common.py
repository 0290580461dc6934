"""What the commands share: options, output, and the exit code of a refusal."""

import errno
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from bythebook.app.actors import Actor, is_locked
from bythebook.app.languages import Language
from bythebook.app.showing import DoNotSend, Obstacle, as_csv, as_workbook, printable, write_new
from bythebook.core import Frequency, Period, Refused, Unavailable, refusal_text
from bythebook.core.cell import form_id

REFUSED = 3
KEY_VARIABLE = "BYTHEBOOK_KEY"

_WITHOUT_JSON = ("serve",)
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EIO, errno.ESTALE)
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


def _passphrase(key: Path) -> str:
    return typer.prompt(f"Passphrase of {key}", hide_input=True, err=True) if is_locked(key) else ""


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


def wants_json() -> bool:
    return _as_json.get()


def answer(data: Mapping[str, Any], text: str | None = None) -> None:
    """Prints the text, or the data if --json was given or there is no text."""
    typer.echo(json.dumps(data, ensure_ascii=False, indent=1) if wants_json() or text is None else text)


@contextmanager
def _outages() -> Iterator[None]:
    """Any write may meet a disk that is full or has failed, and that is no bug."""
    try:
        yield
    except OSError as error:
        if error.errno not in _DISK_FAULTS:
            raise
        place = error.filename2 or error.filename or "A file"
        raise Unavailable(
            "{place} could not be read or written: {strerror}. See that the disk has room and may be written, then "
            "try again.",
            place=place,
            strerror=os.strerror(error.errno),
        ) from None


def _require_no_url(values: Iterable[object]) -> None:
    """As a path, s3://bucket/x is the folder `s3:` here, and customers' data would be written into that."""
    for value in values:
        if isinstance(value, Path) and re.match(r"[a-z][a-z0-9]+:/", value.as_posix()):
            raise Refused("This takes a path on this machine, and not a URL ({scheme}//).", scheme=value.parts[0])


def as_command(function: Callable[..., None], kinds: Sequence[str] = ()) -> Callable[..., None]:
    """Gives the function the option --json, and turns its refusals into exit code 3.

    With `kinds`, its argument `id_` must be of one of those workflows.
    """

    @wraps(function)
    def command(*args: Any, as_json: bool = False, **kwargs: Any) -> None:
        _as_json.set(as_json)
        _opened.set(opened := list[Actor]())
        try:
            _require_no_url(kwargs.values())
            with _outages():
                if kinds and "id_" in kwargs:
                    from bythebook.app.workflows import require_kind

                    require_kind(actor(), kwargs["id_"], *kinds)
                function(*args, **kwargs)
        except (Refused, Unavailable) as refusal:
            if as_json:
                answer({"refused": str(refusal), "message": refusal.text.model_dump()})
            note("\n".join(map(printable, f"Refused: {refusal_text(refusal)}".split("\n"))))
            sys.exit(REFUSED)
        finally:
            for one in opened:
                one.close()

    if function.__name__ not in _WITHOUT_JSON:
        option = Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=AsJson)
        command.__dict__["__signature__"] = Signature([*signature(function).parameters.values(), option])
    return command
