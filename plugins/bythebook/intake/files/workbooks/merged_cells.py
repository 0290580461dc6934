"""A sheet's merged cells. A workbook keeps the value in the first alone, where a person sees it in them all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bythebook.intake.damage import MERGED, Damaged
from bythebook.intake.files.row_shapes import ValueKind, kind_of
from bythebook.intake.files.size_limits import MAX_COLUMNS, check_covered
from bythebook.intake.files.workbooks.sheet import Merge, SheetRow
from bythebook.intake.values import SharedNumber, label


def unmerged(rows: Iterable[SheetRow], merges: Iterable[Merge]) -> Iterator[SheetRow]:
    """The rows, with a value in each cell that a merge covers.

    A row with no value of its own is the lower half of a tall record, and stays blank.
    """
    starting = defaultdict(list)
    for merge in sorted(merges):
        starting[merge.top].append(merge)
    covering: dict[int, tuple[Merge, object]] = {}
    covered = values = 0
    for number, cells in rows:
        for merge in starting.get(number, ()):
            if not _is_blank(value := cells.get(merge.left - 1)):
                covering |= dict.fromkeys(range(merge.left - 1, min(merge.right, MAX_COLUMNS)), (merge, value))
        covering = {index: cover for index, cover in covering.items() if number <= cover[0].bottom}
        check_covered(covered := covered + len(covering), values := values + len(cells))
        if covering and not all(map(_is_blank, cells.values())):
            for index, (merge, value) in covering.items():
                cells[index] = _covered(cells.get(index), value, is_below=index == merge.left - 1)
        yield SheetRow(number, cells)


def _covered(own: object, shown: object, *, is_below: bool) -> object:
    """Some programs keep a value of its own under the merge, out of sight."""
    if own == shown or isinstance(shown, Damaged):
        return shown
    if not is_below or not _is_blank(own):
        return Damaged(MERGED, label(shown))
    return SharedNumber(shown) if kind_of(label(shown)) is ValueKind.NUMBER else shown


def _is_blank(value: object) -> bool:
    return not isinstance(value, Damaged) and not label(value)
