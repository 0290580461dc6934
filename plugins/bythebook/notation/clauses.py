"""The end of a line: the rows, columns, scopes and kinds of filer to which its rule applies."""

import re
from typing import Any

from lark import Token, Tree

from bythebook.core import ROW, Text, tr
from bythebook.core.regime import known_scopes
from bythebook.notation.series import ids_between, is_opaque
from bythebook.notation.syntax import Axis, Extent, FilerKind, IdRange
from bythebook.notation.text import TypedLine, Unreadable

MAX_COUNTED = 1_000
"""The canonical form writes each of them out, and must still fit in a line."""


class Clauses:
    def __init__(self, tree: Tree[Any], line: TypedLine, offset: int) -> None:
        self._clauses, self._line, self._offset = tree.children, line, offset
        self._filled = 0

    def extents(self) -> tuple[Extent, ...]:
        return tuple(self._extent(clause) for clause in self._clauses if clause.data not in ("basis", "kind"))

    def bases(self) -> tuple[str, ...]:
        named = [self._line.notation.meaning(word) for clause in self._clauses for word in _tokens(clause, "BASIS")]
        return tuple(sorted(set(named), key=[*known_scopes(), *named].index))

    def kinds(self) -> tuple[FilerKind, ...]:
        notation = self._line.notation
        only_for = [word for clause in self._clauses for word in _tokens(clause, "ONLY_FOR")]
        not_for = [word for clause in self._clauses for word in _tokens(clause, "NOT_FOR")]
        if only_for[1:]:
            raise self._refuse(only_for[1], tr("it is unclear whether a filer must be of both kinds, or of either"))
        return (
            *(FilerKind(_captured(notation.only_for, word)) for word in only_for),
            *(FilerKind(_captured(notation.not_for, word), is_excluded=True) for word in not_for),
        )

    def _extent(self, clause: Tree[Any]) -> Extent:
        ids = _tokens(clause, "ID")
        axis = self._axis(ids, _tokens(clause, "AXIS"))
        sub_rows = _tokens(clause, "SUB_ROWS")
        if sub_rows and axis != "row":
            raise self._refuse(sub_rows[0], tr("the scope mixes rows with columns"))
        if sub_rows and is_opaque(*map(_id, ids)):
            raise self._line.refuse(self._offset, tr("ids such as r0010 are not counted, so write out each of them"))
        spans = [span for listed in clause.find_data("spans") for span in self._spans(listed)]
        return Extent(axis, tuple(spans), clause.data in ("all_but", "left_out"), bool(sub_rows))

    def _axis(self, ids: list[Token], words: list[Token]) -> Axis:
        said: list[Axis] = ["row" if self._line.notation.meaning(word) == "row" else "column" for word in words]
        axis = said[0] if said else _axis_of(ids[0])
        if len(set(said)) > 1:
            raise self._line.refuse(self._offset, tr("the scope mixes rows with columns"))
        if stray := next((id_ for id_ in ids if _axis_of(id_) != axis), None):
            no_row = tr("the scope names rows, and {id} is written as a column is", id=stray)
            no_column = tr("the scope names columns, and {id} is written as a row is", id=stray)
            raise self._refuse(stray, no_row if axis == "row" else no_column)
        return axis

    def _spans(self, listed: Tree[Any]) -> list[IdRange]:
        spans: list[IdRange] = []
        gap = None
        for child in listed.children:
            if isinstance(child, Tree):
                ends = [_id(end) for end in _tokens(child, "ID")]
                span = IdRange(ends[0], ends[-1])
                spans += [*self._between(gap, spans, span), span] if gap else [span]
                gap = None
            elif child.type == "ELLIPSIS":
                gap = child
        return spans

    def _between(self, gap: Token, before: list[IdRange], last: IdRange) -> list[IdRange]:
        """`…` goes on counting, and so takes no sub-row, as it takes none in a sum."""
        first = before[-1]
        if is_opaque(first.last, last.first):
            raise self._refuse(gap, tr("ids such as r0010 are not counted, so write out each of them"))
        run = ids_between(first.last, last.first)
        if run is None or first.first != first.last or last.first != last.last:
            raise self._refuse(gap, tr("a range must count upwards between two like references"))
        if before[1:] and ids_between(before[-2].last, first.first) and ids_between(before[-2].last, last.last):
            raise self._refuse(gap, tr("the references before the range do not count in ones"))
        self._filled += len(run)
        if self._filled > MAX_COUNTED:
            raise self._refuse(gap, tr("ranges may stand for at most {most:,} references", most=MAX_COUNTED))
        return [IdRange(id_, id_) for id_ in run]

    def _refuse(self, token: Token, reason: Text) -> Unreadable:
        return self._line.refuse(self._offset + (token.start_pos or 0), reason)


def _tokens(clause: Tree[Any], kind: str) -> list[Token]:
    return list(clause.scan_values(lambda token: isinstance(token, Token) and token.type == kind))


def _id(token: Token) -> str:
    return str(token).rstrip(".")


def _axis_of(token: Token) -> Axis:
    return "row" if re.fullmatch(ROW, _id(token)) else "column"


def _captured(pattern: str, clause: str) -> str:
    match = re.fullmatch(pattern, clause)
    assert match, "the grammar found the clause by this pattern"
    return str(next(filter(None, match.groups())))
