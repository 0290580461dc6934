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
    covering: dict[int, _Cover] = {}
    covered = values = 0
    for number, cells in rows:
        for merge in starting.get(number, ()):
            if not _is_blank(value := cells.get(merge.left - 1)):
                covering |= dict.fromkeys(range(merge.left - 1, min(merge.right, MAX_COLUMNS)), _Cover(merge, value))
        covering = {index: cover for index, cover in covering.items() if number <= cover.merge.bottom}
        check_covered(covered := covered + len(covering), values := values + len(cells))
        if covering and not all(map(_is_blank, cells.values())):
            cells.update({index: cover.over(cells.get(index), index) for index, cover in covering.items()})
        yield SheetRow(number, cells)


class _Cover:
    """What the cells under one merge hold."""

    def __init__(self, merge: Merge, shown: object) -> None:
        self.merge, self._shown = merge, shown
        self._below = SharedNumber(shown) if kind_of(label(shown)) is ValueKind.NUMBER else shown
        self._unknown = Damaged(MERGED, label(shown))

    def over(self, own: object, index: int) -> object:
        """Some programs keep a value of its own under the merge, out of sight."""
        if own == self._shown or isinstance(self._shown, Damaged):
            return self._shown
        return self._below if index == self.merge.left - 1 and _is_blank(own) else self._unknown


def _is_blank(value: object) -> bool:
    return not isinstance(value, Damaged) and not label(value)
