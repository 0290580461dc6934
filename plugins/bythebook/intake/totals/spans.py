"""Which of a file's rows each of its totals covers."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from bythebook.intake.totals.lines import FoundTotal
from bythebook.intake.totals.statements import Span, TotalLevel


def spans_of(found: Sequence[FoundTotal], count: int) -> Iterator[tuple[Span, ...]]:
    """For each total, the rows that it should cover, then those that it may. The file has `count` rows."""
    totals = [one for one in found if not one.is_record]
    depths = Counter(one.position for one in totals)
    by_level = {level: sorted({one.position for one in totals if one.level >= level}) for level in TotalLevel}
    firsts = {one.level: one.position for one in reversed(totals)}
    seen = Counter[int]()
    for one in found:
        at = one.position
        if one.is_record:
            yield ((0, at) if at else (1, count),)
            continue
        # Totals of one level stand all above their rows, or all below.
        is_above = firsts[one.level] == 0 and at < count
        own = _span(at, by_level[one.level], count, is_above=is_above)
        if one.level > TotalLevel.SUBTOTAL and not is_above and at == by_level[TotalLevel.TOTAL][-1] < count:
            own = (own[0], count)  # Rows that were added below the last total must not escape it.
        # Where totals of one name follow each other, each may be that of a wider group than the last.
        rank = depths[at] - seen[at] if is_above else seen[at] + 1
        seen[at] += 1
        wider = [position for position, depth in depths.items() if depth >= rank] if rank > 1 else None
        others = [_span(at, sorted(wider), count, is_above=is_above)] if wider else []
        yield tuple(dict.fromkeys([own, *others, *([(0, count)] if at in (0, count) else [])]))


def _span(at: int, bounds: Sequence[int], count: int, *, is_above: bool) -> Span:
    if is_above:
        index = bisect_right(bounds, at)
        return at, bounds[index] if index < len(bounds) else count
    index = bisect_left(bounds, at)
    return bounds[index - 1] if index else 0, at
