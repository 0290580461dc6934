"""Writes a check's findings as lines for a terminal. The gravest come last, where they stay in view."""

from collections.abc import Iterator
from itertools import groupby

from bythebook.casework.documents import results
from bythebook.casework.documents.results import Checked, Conflict, Dismissed, Quote
from bythebook.core import Text, tr, tr_as


def lines(found: Checked, outcomes: results.Outcomes) -> Iterator[str]:
    left = (statement for statement in found.uncompared or () if outcomes.get(statement.id) != results.NO_CONFLICT)
    for why, statements in groupby(left, lambda statement: statement.why):
        yield _heading(tr("NOT COMPARED")) + f"  {why}"
        for statement in statements:
            yield f"  {statement.id}  {_place(statement.quote)}{_ruled(statement.id, outcomes)}"
            if statement.nearest:
                yield f"{'≈':>14}  {_place(statement.nearest)}"
        yield ""
    for doubt in results.doubts(found, outcomes):
        yield from _pair(_heading(tr_as("a pair of quotes", "OPEN")), doubt, doubt.why, outcomes)
    for pair in found.elsewhere:
        yield from _pair(f"{_label(pair)} " + _heading(tr("UNDER ANOTHER TOPIC")), pair, pair.reason, outcomes)
    for pair in found.conflicts:
        yield from _pair(_label(pair), pair, pair.reason, outcomes)
    yield from (f"{topic.verdict:14}{topic.name}" for topic in found.topics)
    yield from map(str, found.notes)


def _heading(text: Text) -> str:
    return f"{text.en} {text.zh}"


def _label(pair: Conflict) -> str:
    return "CONFLICT" if pair.is_confirmed else "PROPOSED"


def _pair(label: str, pair: Conflict | Dismissed, why: Text, outcomes: results.Outcomes) -> list[str]:
    head = f"{label}  {pair.topic}  {pair.id}  {why.en}{_ruled(pair.id, outcomes)}"
    return [head, f"  {why.zh}", f"  {_place(pair.left)}", f"  {_place(pair.right)}", ""]


def _place(quote: Quote) -> str:
    return f"{quote.file}:{quote.line}  {' '.join(quote.text.split())}" if quote.text else quote.file


def _ruled(id_: str, outcomes: results.Outcomes) -> str:
    ruled = _heading(tr_as("a pair of quotes", "ruled"))
    return f"  [{ruled}: {outcomes[id_]}]" if id_ in outcomes else ""
