"""Reads a project's YAML into records."""

import os
import re
import stat
import time
from collections.abc import Hashable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from bythebook.core import Refused, Text, describe, tr
from bythebook.core.paths import is_text
from bythebook.store.files import SETTLED_SECONDS

T = TypeVar("T")

MAX_BYTES = 32 << 20
MAX_DEPTH = 50
MAX_VALUES = 1_000_000

_YAML_WORDS = ("null", "true", "false", "yes", "no", "on", "off", "y", "n")
"""We read these as text, but other programs that open the file would not."""

_adapter = cache(TypeAdapter[Any])


class _Loader(yaml.CBaseLoader):
    """Keeps every scalar as text, so that row 2.10 is not 2.1, code 01 is not 1 and N is not false."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise _at(key.start_mark, tr("{twice} is given twice", twice=key.value))
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_text(root: Path, name: str) -> str:
    """Reads a project's file, the same whatever line ends the editor or git gave it."""
    path = os.path.join(root, name)  # noqa: PTH118 - a plan reads a thousand files, and pathlib would double its time
    try:
        found = os.stat(path)  # noqa: PTH116
        if not stat.S_ISREG(found.st_mode) or not is_text(name):
            raise Refused("{name} is not a file, or its name is not UTF-8. Rename it, or take it away.", name=name)
        if found.st_size > MAX_BYTES:
            raise Refused("{name} is over {limit} MiB. Split it.", name=name, limit=MAX_BYTES >> 20)
        is_settled = time.time() - max(found.st_mtime, found.st_ctime) >= SETTLED_SECONDS
        return (_text if is_settled else _text.__wrapped__)(
            path, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
        )
    except FileNotFoundError:
        raise Refused("{name} is missing.", name=name) from None
    except UnicodeDecodeError:
        raise Refused("{name} is not UTF-8. Save it as UTF-8.", name=name) from None


@lru_cache(maxsize=2048)
def _text(path: str, *_stamp: int) -> str:
    """No writer can put back the time of a file's last change."""
    return Path(path).read_text("utf-8-sig")


def parse(text: str, kind: type[T], name: str) -> T:
    value: T = _parse(text, kind, name)  # type: ignore[arg-type]
    return value


@lru_cache(maxsize=2048)
def _parse(text: str, kind: type, name: str) -> Any:
    try:
        _check_shape(text)
        return validated(yaml.load(text, _Loader), kind, name)
    except yaml.MarkedYAMLError as error:
        place = tr("{name}, line {line}", name=name, line=error.problem_mark.line + 1) if error.problem_mark else name
        if isinstance(error, yaml.scanner.ScannerError):
            raise Refused(
                "{place}: {problem}. Indent with spaces, and put a value in quotes if it has a colon or starts with a "
                "sign such as -, * or %.",
                place=place,
                problem=error.problem,
            ) from None
        raise Refused("{place}: {problem}", place=place, problem=error.problem) from None
    except yaml.YAMLError as error:
        raise Refused("{name}: {error}", name=name, error=error) from None


def _check_shape(text: str) -> None:
    """Deep nesting overflows libyaml's stack, and nine lines of aliases can stand for a billion values."""
    values = characters = 0
    opened: list[tuple[str | None, int, int]] = []
    anchored: dict[str | None, tuple[int, int]] = {}
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = 1, len(event.value)
            values, characters = values + 1, characters + len(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values, characters))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, characters_before = opened.pop()
            anchored[anchor] = values - values_before, characters - characters_before
        elif isinstance(event, yaml.AliasEvent):
            more_values, more_characters = anchored.get(event.anchor, (0, 0))
            values, characters = values + more_values, characters + more_characters
        if len(opened) > MAX_DEPTH:
            raise _at(event.start_mark, tr("it nests over {most} deep", most=MAX_DEPTH))
        if values > MAX_VALUES or characters > MAX_BYTES:
            most = {"values": MAX_VALUES, "size": MAX_BYTES >> 20}
            problem = tr("with its aliases written out, it is over {values:,} values or {size} MiB. Split it.", **most)
            raise _at(event.start_mark, problem)


def _at(mark: Any, problem: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


def validated(content: object, kind: type[T], name: Text | str) -> T:
    try:
        value: T = _adapter(kind).validate_python(content)  # type: ignore[arg-type]
    except ValidationError as error:
        raise Refused("{name}: {problem}", name=name, problem=describe(error)) from None
    return value


def in_one_line(value: object) -> str:
    """YAML that a person can paste, and that reads back as those lists, mappings and texts."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{in_one_line(key)}: {in_one_line(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(in_one_line, value)) + "]"
    text = str(value)
    if re.fullmatch(r"[^\W\d][\w.]*(?: \w+)*", text) and text.lower() not in _YAML_WORDS:
        return text
    return yaml.dump(text, default_style='"', allow_unicode=True, width=MAX_BYTES).strip()


def load(root: Path, name: str, kind: type[T]) -> T:
    return parse(read_text(root, name), kind, name)


def load_or(root: Path, name: str, kind: type[T], default: T) -> T:
    return load(root, name, kind) if (root / name).exists() else default


def require_not_misnamed(root: Path, name: str) -> None:
    """A project may lack that file, so one that is saved under a name like it would be passed over unsaid."""
    for other in (f"{name.removesuffix('.yaml')}.yml", f"{name}.txt", Path(name).name):
        if (root / other).is_file():
            raise Refused("{name} is not read. Move its entries into {sources}.", name=other, sources=name)


def names_in(root: Path, folder: str) -> list[str]:
    paths = (path for path in (root / folder).rglob("*") if path.suffix in (".yaml", ".yml"))
    return sorted(path.relative_to(root).as_posix() for path in paths)


def stems_in(root: Path, folder: str) -> list[str]:
    """The names of a folder's files, where each must be called NAME.yaml."""
    return sorted(path.stem for path in (root / folder).glob("*.yaml"))
