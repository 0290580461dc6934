"""A short list that somebody typed or saved: corrections, adjustments or explanations. It is read whole."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bythebook.core import Refused, Text, joined, listed, tr
from bythebook.core.spreadsheets import unguarded
from bythebook.intake.base_unit import in_base_unit
from bythebook.intake.damage import Damaged
from bythebook.intake.files.readers import read_grid
from bythebook.intake.totals.lists import without_totals
from bythebook.intake.values import as_text, name_key, unshared
from bythebook.intake.words import FileWords

MAX_LINES = 100_000
MAX_BYTES = 64 << 20
_SHOWN = 20


@dataclass(frozen=True)
class ListRow:
    place: Text | str
    values: Mapping[str, object]
    """A column that the file lacks is left out."""

    def text(self, name: str) -> str:
        return unguarded(as_text(unshared(self.values.get(name))))

    @contextmanager
    def noting(self, problems: list[Text]) -> Iterator[None]:
        try:
            yield
        except (Refused, Damaged) as problem:
            problems.append(tr("{place}: {problem}", place=self.place, problem=problem))


def read_list(
    path: Path, columns: Sequence[str], required: Sequence[str], *, has_amounts: bool = True, **called: str
) -> list[ListRow]:
    """Any other column is the writer's own. `case="merchant_id"` lets a regime's word for a case head that column.

    A list that `has_amounts` is refused if it states any unit but the base one.
    """
    if path.stat().st_size > MAX_BYTES:
        raise Refused("it is over {limit} MiB", limit=MAX_BYTES >> 20)
    headers = {word: called.get(name, name) for word, name in FileWords.known().list_headers.items()}
    known = {name_key(text): name for text, name in (headers | {n: n for n in columns}).items() if name in columns}
    grid = read_grid(path, path.suffix, lambda row: len(known.keys() & map(name_key, row)))
    header = [known.get(name_key(text)) for text in grid.header]
    if missing := [name for name in required if name not in header]:
        lists = {"missing": listed(missing), "required": listed(required)}
        raise Refused("it has no column {missing}. Its header must name {required}", **lists)
    if twice := [name for name in columns if header.count(name) > 1]:
        raise Refused("it has several columns {twice}", twice=twice[0])
    names = [name for name in header if name]
    positions = {header.index(name): name for name in names}
    batches = in_base_unit(grid, grid.whole(), positions if has_amounts else {}, positions, path.stem)
    rows = list(islice(without_totals(grid, [*positions], batches), MAX_LINES + 1))
    if not 0 < len(rows) <= MAX_LINES:
        raise Refused("it must have 1 to {limit:,} rows below its header", limit=MAX_LINES)
    return [ListRow(tr("row {row}", row=number), dict(zip(names, row, strict=True))) for number, row in rows]


def refuse_all(problems: Sequence[Text], heading: Text | None = None) -> None:
    if problems:
        more = [tr("… and {count:,} more", count=len(problems) - _SHOWN)] if len(problems) > _SHOWN else []
        heading = heading or tr("Nothing was proposed.")
        raise Refused(joined([heading, *problems[:_SHOWN], *more], "\n"))
