"""How far a folder of files is from the tables that are wanted, and a guess at the names that would close the gap."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import reduce
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from bythebook.core import Refused
from bythebook.intake.columns import typed
from bythebook.intake.files.grid import BadFile, Grid, as_list
from bythebook.intake.files.readers import SUFFIXES, read_grid
from bythebook.intake.naming import TableNames
from bythebook.intake.table import looked_around
from bythebook.intake.values import label, name_key
from bythebook.rulebook.tables import ColumnType

MAX_CODES = 200
_ALIKE = 0.6
_SAMPLE = 2000


@dataclass
class ColumnProfile:
    header: str | None = None
    is_guess: bool = False
    blanks: int = 0
    damaged: Counter[str] = field(default_factory=Counter)
    """The damaged values are counted by the rule that they break."""
    unmapped: Counter[str] = field(default_factory=Counter)
    guesses: dict[str, str] = field(default_factory=dict)
    """This gives the code that each unmapped one looks like."""


@dataclass
class TableProfile:
    file: str | None = None
    is_guess: bool = False
    problem: str | None = None
    rows: int = 0
    columns: dict[str, ColumnProfile] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)
    """These are the file's other columns."""
    unread: list[str] = field(default_factory=list)
    """These are its other sheets."""


def profile(folder: Path, namings: Sequence[TableNames]) -> dict[str, TableProfile]:
    if not folder.is_dir():
        raise Refused("{folder} is not a folder.", folder=folder)
    named = {n.table.table: sorted(path for path in folder.iterdir() if n.is_called(path.name)) for n in namings}
    taken = {path for paths in named.values() for path in paths}
    spare = sorted(p for p in folder.iterdir() if p.suffix.lower() in SUFFIXES and p.is_file() and p not in taken)
    guessed = _guess_files([naming for naming in namings if not named[naming.table.table]], spare)
    found = {}
    for naming in namings:
        name = naming.table.table
        paths = named[name] or [path for table, path in guessed.items() if table == name]
        found[name] = table = TableProfile(", ".join(path.name for path in paths) or None, name in guessed)
        try:
            if len(paths) > 1:
                table.problem = "several files"
            elif paths:
                _read(paths[0], naming, table)
        except (BadFile, OSError) as error:
            table.problem = str(error)
            table.columns = {}  # nothing of it was counted, and a guess at its names could be the very fault
    return found


def _guess_files(namings: Sequence[TableNames], paths: Sequence[Path]) -> dict[str, Path]:
    scores = {}
    for naming in namings:
        for path in paths:
            try:
                header = _grid(path, naming).header
            except (BadFile, OSError):
                continue
            by_name = _likeness(path.stem, [naming.table.table, naming.table.title.zh])
            known = sum(any(_likeness(text, names) >= _ALIKE for text in header) for names in naming.aliases.values())
            scores[naming.table.table, str(path)] = max(by_name, known / max(len(naming.aliases), len(header) / 2))
    return {table: Path(path) for table, path in _matched(scores).items()}


def _grid(path: Path, naming: TableNames) -> Grid:
    def score(row: Sequence[str]) -> int:
        """Where no name is known, the header is the first of the fullest rows."""
        return naming.score(row) * 1000 + sum(bool(text.strip()) for text in row)

    return read_grid(path, path.suffix, score)


def _read(path: Path, naming: TableNames, table: TableProfile) -> None:
    grid = _grid(path, naming)
    positions = {name: found[0] for name, found in naming.positions(grid.header).items() if found}
    if twice := [name for name, found in naming.positions(grid.header).items() if len(found) > 1]:
        table.problem = f"several columns are {', '.join(twice)}"
    guessed = _guess_columns(_grid(path, naming), naming, positions)
    positions |= guessed
    table.unread = [*grid.others]
    table.unused = [text for index, text in enumerate(grid.header) if text.strip() and index not in positions.values()]
    table.columns = {
        name: ColumnProfile(grid.header[positions[name]].strip() if name in positions else None, name in guessed)
        for name in naming.table.columns
    }
    for batch in looked_around(grid, positions, naming, path.stem) if positions else ():
        read = {name: typed(batch.columns[index], naming.parsers[name]) for name, index in positions.items()}
        filled = {index for _, damaged in read.values() for index, _ in damaged}
        valid = reduce(pc.or_, (pc.is_valid(values) for values, _ in read.values()))
        rows = valid.true_count + sum(not valid[index].as_py() for index in filled)
        table.rows += rows
        for name, (values, damaged) in read.items():
            column = table.columns[name]
            column.blanks += rows - (len(values) - values.null_count) - len(damaged)
            column.damaged.update(error.damage.rule for _, error in damaged)
            column.unmapped.update(_unmapped(values, name, naming))
    for name, column in table.columns.items():
        codes = naming.code_names[name]
        for text, _ in column.unmapped.most_common(MAX_CODES):
            # A numbered code that is nearly another is no more likely to mean it.
            best = max(codes, key=lambda code: _likeness(text, codes[code]))
            if _likeness(text, codes[best]) >= _ALIKE and not any(char.isdigit() for char in text):
                column.guesses[text] = best


def _unmapped(values: pa.Array, name: str, naming: TableNames) -> Counter[str]:
    column, found = naming.table.columns[name], Counter[str]()
    for counted in values.drop_null().value_counts().to_pylist() if column.codes else ():
        for code in counted["values"].split("|") if column.type is ColumnType.LIST else [counted["values"]]:
            if code not in column.codes:
                found[code] += counted["counts"]
    return found


def _guess_columns(grid: Grid, naming: TableNames, known: Mapping[str, int]) -> dict[str, int]:
    """Guesses by a header's spelling, or by values that are the column's own codes."""
    first = next(grid.batches, None)
    scores = {}
    for index in (index for index in range(len(grid.header)) if index not in known.values()):
        sample = list(filter(None, map(label, as_list(first.columns[index][:_SAMPLE])))) if first else []
        for name in (name for name in naming.table.columns if name not in known):
            codes = naming.table.columns[name].codes
            coded = sum(naming.parsers[name](text) in codes for text in sample) / len(sample) if codes and sample else 0
            scores[name, str(index)] = max(_likeness(grid.header[index], naming.aliases[name]), coded * 0.9)
    return {name: int(index) for name, index in _matched(scores).items()}


def _likeness(text: str, names: Iterable[str]) -> float:
    return max(SequenceMatcher(None, name_key(text), name_key(name)).ratio() for name in names)


def _matched(scores: Mapping[tuple[str, str], float]) -> dict[str, str]:
    """Pairs the names one to one, the likest first."""
    found: dict[str, str] = {}
    for (ours, theirs), score in sorted(scores.items(), key=lambda item: -item[1]):
        if score >= _ALIKE and ours not in found and theirs not in found.values():
            found[ours] = theirs
    return found
