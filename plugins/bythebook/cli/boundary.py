"""What stands between the command line and every command: checks on what was typed, and the exit code of a refusal."""

import errno
import os
import re
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, get_args

import typer
from typer.core import TyperCommand, TyperGroup

from bythebook import __version__
from bythebook.app.showing import is_url, printable
from bythebook.cli.common import REFUSED, AsJson, actor, answer, answer_in_json, note, one_project, wants_json
from bythebook.core import Refused, Text, Unavailable, as_text, refusal_text, tr
from bythebook.core.paths import is_text, require_usable

_WITHOUT_JSON = ("serve",)
_PLACES_OR_URLS = ("--out", "--data", "--edition")
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EIO, errno.ESTALE)
_PATH_FAULTS = (errno.ENAMETOOLONG, errno.ELOOP, errno.EISDIR, errno.ENOTDIR, errno.EEXIST, errno.EPERM)


class RootGroup(TyperGroup):
    """Reports whatever is refused beneath it, from the parsing of the line to the last write."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        answer_in_json("--json" in args)
        with _reporting():
            _require_text(args)
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _reporting():
            return super().invoke(ctx)


class CheckedCommand(TyperCommand):
    """Checks each place as it was typed, since an empty one would be taken for the working folder."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        typed, _, _ = self.make_parser(ctx).parse_args(list(args))
        if typed.get("help") is not True:
            assert self.callback
            _require_surroundings()
            declared = signature(self.callback).parameters
            for one in self.params:
                is_path = _holds_paths(declared[str(one.name)].annotation)
                if is_path or one.opts[0] in _PLACES_OR_URLS:
                    name = one.opts[0] if one.opts[0].startswith("-") else one.metavar or one.opts[0]
                    for place in _each(typed.get(str(one.name))):
                        _require_place(repr(name), place, takes_url=not is_path)
        return super().parse_args(ctx, args)


def _version(asked: bool) -> None:
    if asked:
        typer.echo(__version__)
        raise typer.Exit


def root(_: Annotated[bool, typer.Option("--version", callback=_version, help="Print the version.")] = False) -> None:
    """Regulatory returns that a bank can prove, or no return at all."""


def as_command(function: Callable[..., None], kinds: Sequence[str] = ()) -> Callable[..., None]:
    """Gives the function the option --json. With `kinds`, its argument `id_` must be of one of those workflows."""

    @wraps(function)
    def command(*args: Any, as_json: bool = False, **kwargs: Any) -> None:
        answer_in_json(as_json)
        with one_project():
            if kinds and "id_" in kwargs:
                from bythebook.app.workflows import require_kind

                require_kind(actor(), kwargs["id_"], *kinds)
            function(*args, **kwargs)

    if function.__name__ not in _WITHOUT_JSON:
        option = Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=AsJson)
        command.__dict__["__signature__"] = Signature([*signature(function).parameters.values(), option])
    return command


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        with _outages():
            yield
    except typer.TyperException as wrong_usage:
        _answer_refusal(as_text(wrong_usage.format_message()))
        raise
    except (Refused, Unavailable) as refusal:
        _answer_refusal(refusal.text)
        with suppress(OSError):
            note("\n".join(map(printable, f"Refused: {refusal_text(refusal)}".split("\n"))))
        sys.exit(REFUSED)


def _answer_refusal(reason: Text) -> None:
    """The disk that is full may be the one that standard output goes to."""
    if wants_json():
        with suppress(OSError):
            answer({"refused": reason.en, "message": reason.model_dump()})


@contextmanager
def _outages() -> Iterator[None]:
    """Any use of a file may meet a full disk, or find a stray file or a loop of links in its way. That is no bug."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        place = error.filename2 or error.filename
        if place and error.errno in _PATH_FAULTS:
            raise _unusable(place, os.strerror(error.errno)) from None
        if error.errno not in _DISK_FAULTS:
            raise
        raise Unavailable(
            "{place} could not be read or written: {strerror}. See that the disk has room and may be written, then "
            "try again.",
            place=place or "A file",
            strerror=os.strerror(error.errno),
        ) from None


def _require_text(words: Sequence[str]) -> None:
    """What is typed goes on the record, so its encoding is not guessed."""
    for word in words:
        if not is_text(word):
            raise Refused(
                "The argument “{word}” is not UTF-8 text. If it names a file, rename that. Otherwise set the terminal "
                "or the script to UTF-8.",
                word=word,
            )


def _require_surroundings() -> None:
    try:
        Path.cwd()
    except FileNotFoundError:
        raise Refused("The working folder has been deleted. Change to another, or enter it again.") from None
    require_usable(Path(tempfile.gettempdir()).resolve())
    for name, value in os.environ.items():
        if name.startswith("BYTHEBOOK_") and not is_text(value):
            raise Refused("The variable {name} is not UTF-8 text. Set it again in that encoding.", name=name)


def _require_place(name: str, place: str, *, takes_url: bool) -> None:
    if not place.strip():
        raise typer.BadParameter("It is empty. Give a path.", param_hint=name)
    if takes_url and is_url(place):
        return
    # As a path, s3://bucket/x is the folder `s3:` here, and customers' data would be written into that.
    if not takes_url and (url := re.match(r"([a-z][a-z0-9]+:)/", place)):
        raise Refused("This takes a path on this machine, and not a URL ({scheme}//).", scheme=url[1])
    real = Path(os.path.realpath(place))
    if real == real.parent:
        raise _unusable(place, tr("it is the root of the file system"))
    with suppress(FileNotFoundError):
        if stat.S_IFMT(Path(place).stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR):
            raise _unusable(place, tr("it is a pipe or a device, and neither a file nor a folder"))
    require_usable(real)


def _unusable(place: object, why: object) -> Refused:
    return Refused("{place} cannot be used: {why}.", place=place, why=why)


def _holds_paths(annotation: object) -> bool:
    return annotation is Path or any(map(_holds_paths, get_args(annotation)))


def _each(typed: object) -> Sequence[str]:
    return typed if isinstance(typed, list | tuple) else [typed] if isinstance(typed, str) else []
