"""Reads a line of the regulator's notation. A line that is not wholly understood is refused."""

import re
from functools import cache
from importlib.resources import files

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from bythebook.notation.formula import Builder
from bythebook.notation.syntax import (
    BASIS_NAMES,
    Axis,
    Basis,
    Expression,
    Extent,
    IdRange,
    Rule,
    Statement,
    open_axis,
    references,
)
from bythebook.notation.text import TypedLine

_LIST_NUMBER = re.compile(r"\s*(?:\(?[0-9]{1,3}\)|[0-9]{1,3}(?:、|\.(?![0-9])))\s*")
_SCOPE_START = re.compile(
    r"\(?\s*(?:(?:[本此]?(?:校验|核对)?关系)?[仅只不]?(?:适用|覆盖)|不包括|不含|[仅只]在"
    r"|(?<=,)对|(?<=\()(?:境内|法人|并表)口径)"
)
# A scope's grammar skips brackets and full stops, and so would read 2.1(1) and 2。1 as two rows each.
_SPLIT_NUMBER = re.compile(r"(?<=[0-9A-Za-z.\]])(?:\s*\(\s*\[?[0-9A-Z]|。[0-9])")
_CHINESE = re.compile(r"[\s,;。(]*[\u4e00-\u9fff]")
_END = " \t\r\n\u3000\u00a0,;。"


def parse_rule(typed: str, *, is_frozen: bool = False) -> Rule:
    """A rule that `is_frozen` in a bundle keeps the meaning that it had, so that its editions replay."""
    line = TypedLine.of(typed)
    number = _LIST_NUMBER.match(line.plain)
    start = number.end() if number else 0
    scope = _SCOPE_START.search(line.plain, start)
    split = scope.start() if scope else len(line.plain)
    end = max(start, len(line.plain[:split].rstrip(_END)))
    statements: tuple[Statement, ...] = Builder(line, start).visit(_tree("statements", line, start, end))
    if not is_frozen and (inside := _SPLIT_NUMBER.search(line.plain, split)):
        reason = f"{line.excerpt(inside.start())} is no part of a row's number; to name another row, put 、 before it"
        raise line.refuse(inside.start(), reason)
    scopes, bases = _clauses(line, split) if scope else ((), ())
    _check_axes(line, statements, scopes, start, split)
    return Rule(statements, scopes, bases)


def parse_expression(typed: str) -> Expression:
    """The right-hand side of a formula that defines a cell."""
    line = TypedLine.of(typed)
    expression: Expression = Builder(line, 0).visit(_tree("sum", line, 0, len(line.plain)))
    return expression


@cache
def _parser(grammar: str, *starts: str) -> Lark:
    return Lark(files(__package__).joinpath(grammar).read_text("utf-8"), parser="lalr", start=list(starts))


def _tree(symbol: str, line: TypedLine, start: int, end: int) -> Tree[Token]:
    scope = symbol == "clauses"
    parser = _parser("scope.lark", "clauses") if scope else _parser("formula.lark", "statements", "sum")
    try:
        return parser.parse(line.plain[start:end], start=symbol)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            what = "its scope names rows, columns or a 口径" if scope else "it makes a whole comparison"
            raise line.refuse(end, f"the rule ends before {what}") from None
        at = start + (error.pos_in_stream or 0)
        if scope:
            reason = f"a scope names rows, columns or a 口径, and {line.excerpt(at)} does not fit"
        elif _CHINESE.match(line.plain, at):
            reason = f"{line.excerpt(at)} is prose where notation should be"
        else:
            reason = f"{line.excerpt(at)} cannot follow what stands before it"
        raise line.refuse(at, reason) from None


def _clauses(line: TypedLine, start: int) -> tuple[tuple[Extent, ...], tuple[Basis, ...]]:
    scopes, bases = [], []
    for clause in _tree("clauses", line, start, len(line.plain)).children:
        assert isinstance(clause, Tree)
        words = [child for child in clause.children if isinstance(child, Token)]
        if clause.data == "basis":
            bases += [basis for basis, name in BASIS_NAMES.items() if name in words]
            continue
        ends = [[str(end).rstrip(".") for end in span.children] for span in clause.find_data("span")]
        axes: set[Axis] = {"row" if end[0].isdigit() else "column" for pair in ends for end in pair}
        axes |= {"row" if word == "行" else "column" for word in words if word.type == "AXIS"}
        with_sub_rows = "及对应分项" in words
        if len(axes) != 1 or (with_sub_rows and axes != {"row"}):
            raise line.refuse(start, "the scope mixes rows with columns")
        spans = tuple(IdRange(pair[0], pair[-1]) for pair in ends)
        scopes.append(Extent(axes.pop(), spans, clause.data in ("all_but", "left_out"), with_sub_rows))
    return tuple(scopes), tuple(basis for basis in Basis if basis in bases)


def _check_axes(
    line: TypedLine, statements: tuple[Statement, ...], scopes: tuple[Extent, ...], start: int, split: int
) -> None:
    for statement in statements:
        refs = list(references(statement))
        if not refs:
            raise line.refuse(start, f"“{statement}” names no figure")
        if any(ref.row is None for ref in refs) and any(ref.column is None for ref in refs):
            raise line.refuse(start, "the rule mixes whole rows with whole columns")
        for scope in scopes:
            if scope.axis != open_axis(statement):
                raise line.refuse(split, f"the scope chooses {scope.axis}s, but the rule already names its own")
