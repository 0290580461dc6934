"""A file of cases, one a row, and the files that its rows name."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, time
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa

from bythebook.casework.procedures.procedure import Input, Procedure
from bythebook.casework.procedures.vocabulary import ProcedureWords
from bythebook.core import Refused, Text, tr
from bythebook.intake.base_unit import in_base_unit
from bythebook.intake.damage import AMBIGUOUS_CENTURY, AMBIGUOUS_DAY, Damage, Damaged
from bythebook.intake.dates import read_date, typed_date
from bythebook.intake.files.grid import Grid, RowBatch
from bythebook.intake.files.parquet.timestamps import days_of
from bythebook.intake.files.readers import read_grid
from bythebook.intake.numbers import read_number, typed_number, without_dust
from bythebook.intake.read_mode import CAREFUL, ReadMode
from bythebook.intake.totals.lists import without_totals
from bythebook.intake.values import NULL, as_text, name_key, unshared
from bythebook.store.files import Files

MAX_CASES = 1_000_000
MAX_ATTACHMENT_BYTES = 64 << 20
_TIME = re.compile(r"(?<=[0-9])[T ][0-9]{1,2}:.*")
_PLAIN_NUMBER = re.compile(r"-?[0-9,]+(?:\.[0-9]{1,4})?")
_PLAIN_DATE = re.compile(r"[0-9]{4}[-/]?[0-9]{1,2}[-/]?[0-9]{1,2}")
_COMPUTED_DIGITS = 13
"""A number with fewer digits, such as 0.0500000012, may truly be as fine as it is written."""
_SHORT_TRUTHS = {"t": "true", "f": "false"}
_UNKNOWN_CODE = Damage("unknown-code", tr("is none of the values that the procedure lists"), tr("Write one of them."))

Row = Mapping[str, str]


def rows_of(path: Path, suffix: str, procedure: Procedure, manner: ReadMode = CAREFUL) -> Iterator[tuple[str, Row]]:
    """Each case's key, with the text of its inputs. A column that is not one of them is never read."""
    names = {name_key(alias): name for name, spec in procedure.inputs.items() for alias in (name, *spec.called)}
    names = {name_key(procedure.key): procedure.key} | names
    grid = read_grid(path, suffix, lambda row: len(names.keys() & map(name_key, row)), manner)
    header, wanted = [names.get(name_key(text)) for text in grid.header], list(dict.fromkeys(names.values()))
    if odd := [name for name in wanted if header.count(name) != 1]:
        raise Refused("it must have one column each of {odd}", odd=", ".join(odd))
    numbers = [name for name, spec in procedure.inputs.items() if spec.type == "number"]
    seen: set[str] = set()
    positions = [header.index(name) for name in wanted]
    for number, given in without_totals(grid, positions, _batches(grid, positions, {header.index(n) for n in numbers})):
        values = [value if name in numbers else unshared(value) for name, value in zip(wanted, given, strict=True)]
        if damaged := [value for value in values if isinstance(value, Damaged)]:
            raise Refused("row {number}: {damaged}", number=number, damaged=damaged[0])
        row = dict(zip(wanted, map(as_text, values), strict=True))
        for name in numbers:
            grid.require_plain_point(number, row[name])
        if not manner.is_lenient:
            row = {name: _respelled(procedure.inputs.get(name), text, number) for name, text in row.items()}
        if name_key(row[procedure.key]).removesuffix(":") in ProcedureWords.known().totals:
            raise Refused("row {number} is a total, and not a case; take it out", number=number)
        if not (key := row[procedure.key]):
            raise Refused("row {number} has no {key}", number=number, key=procedure.key)
        if key in seen:
            raise Refused("row {number} has the same {key} as an earlier one", number=number, key=procedure.key)
        if len(seen) == MAX_CASES:
            raise Refused("it has over {limit:,} cases", limit=MAX_CASES)
        seen.add(key)
        yield key, row


def _respelled(spec: Input | None, text: str, row: int) -> str:
    """Spells what a database prints as a person would type it. Any other text stays as it is."""
    if text == NULL:
        return ""
    try:
        match spec.type if spec and text else None:
            case "number" if not _PLAIN_NUMBER.fullmatch(text):
                number = read_number(text)
                places = 2 if len(number.as_tuple().digits) >= _COMPUTED_DIGITS else 8
                return f"{without_dust(number, places):f}"
            case "date" if not _PLAIN_DATE.fullmatch(_TIME.sub("", text)):
                return read_date(text, zone=None).isoformat()
            case "truth":
                return _SHORT_TRUTHS.get(text.lower(), text)
    except Damaged as damaged:
        if damaged.damage is AMBIGUOUS_CENTURY:
            raise Refused("row {number}: {damaged}", number=row, damaged=damaged) from None
    return text


def _batches(grid: Grid, positions: Collection[int], numbers: Collection[int]) -> Iterator[RowBatch]:
    """A number is in the unit that the procedure's name for its column gives, and a timestamp's day is not in doubt."""
    if grid.manner.is_lenient:
        yield from grid.batches
        return
    for batch in in_base_unit(grid, grid.whole(), {index: grid.header[index] for index in numbers}, positions):
        for column in (batch.columns[index] for index in positions):
            if not isinstance(column, list) and pa.types.is_timestamp(column.type):
                _require_days(column.drop_null().unique().to_pylist())
        yield batch


def _require_days(moments: Sequence[datetime]) -> None:
    """Spark stores an instant in UTC, and a case has no zone to take it back to."""
    is_in_utc = not any(moment.utcoffset() for moment in moments)
    for moment, day in zip(moments, days_of(moments, UTC), strict=True):
        if isinstance(day, Damaged) or (is_in_utc and moment.tzinfo and moment.time() != time()):
            damaged = Damaged(AMBIGUOUS_DAY, moment.isoformat(" "))
            raise Refused("{day}; export that column as dates or as text", day=damaged)


def typed(procedure: Procedure, row: Row) -> dict[str, Any]:
    """The values of a case's inputs. What is blank is left out, and what cannot be read is None."""
    values = dict.fromkeys(name for name in procedure.inputs if row.get(name))
    for name in values:
        with suppress(Damaged):
            values[name] = _read(procedure.inputs[name], row[name])
    return values


def damages(procedure: Procedure, row: Row, names: Iterable[str]) -> dict[str, Text]:
    """Says why each of those inputs that is there cannot be read."""
    reasons = {}
    for name in (name for name in names if name in procedure.inputs and row.get(name)):
        try:
            _read(procedure.inputs[name], row[name])
        except Damaged as damaged:
            reasons[name] = damaged.damage.what
    return reasons


def _read(spec: Input, text: str) -> Any:
    match spec.type:
        case "number":
            return Fraction(typed_number(text))
        case "date":
            return typed_date(_TIME.sub("", text).strip()).toordinal()
        case "truth" | "code":
            codes = {name_key(code): code for code in spec.codes}
            known = _truths() if spec.type == "truth" else codes
            if name_key(text) not in known:
                raise Damaged(_UNKNOWN_CODE, text)
            return known[name_key(text)]
    return text


@cache
def _truths() -> Mapping[str, bool]:
    words = ProcedureWords.known()
    return dict.fromkeys(words.true, True) | dict.fromkeys(words.false, False)


def paths_in(text: str) -> list[str]:
    return [path.strip().replace("\\", "/") for path in text.split("|") if path.strip()]


def attachments(rows: Iterator[tuple[str, Row]], procedure: Procedure, folder: Path, files: Files) -> dict[str, str]:
    """Stores each file that the rows name and that is within the folder. Returns their hashes by path."""
    stored = {}
    for name in sorted({path for _, row in rows for field in procedure.file_inputs for path in paths_in(row[field])}):
        with suppress(OSError, ValueError):
            path = Path(os.path.realpath(folder / name))
            if path.is_relative_to(folder.resolve()) and path.is_file() and path.stat().st_size <= MAX_ATTACHMENT_BYTES:
                stored[name] = files.put_file(path)
    return stored
