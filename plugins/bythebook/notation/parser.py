"""Reads a line of the check notation. A line that is not wholly understood is refused."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from lark import Lark, UnexpectedInput, UnexpectedToken

from bythebook.core import COLUMN, ROW, tr
from bythebook.notation import slips
from bythebook.notation.clauses import Clauses
from bythebook.notation.formula import SyntaxBuilder
from bythebook.notation.syntax import Expression, Rule, open_axis, references
from bythebook.notation.text import TypedLine


def parse_rule(typed: str, *, is_frozen: bool = False) -> Rule:
    """A rule that `is_frozen` in a bundle keeps the meaning that it had, so that its editions replay."""
    line = TypedLine.of(typed)
    notation = line.notation
    number = re.match(notation.list_number, line.plain)
    start = number.end() if number else 0
    scope = re.compile(notation.scope_start).search(line.plain, start)
    split = scope.start() if scope else len(line.plain)
    end = max(start, len(line.plain[:split].rstrip(notation.line_end)))
    statements = SyntaxBuilder(line, start).visit(_tree("statements", line, start, end))
    if not is_frozen and (inside := re.compile(notation.split_number).search(line.plain, split)):
        words = {"text": line.excerpt(inside.start()), "comma": notation.between_ids.strip()}
        reason = tr("{text} is no part of a row's number; to name another row, put {comma} before it", **words)
        raise line.refuse(inside.start(), reason)
    rule = Rule(statements, (), (), notation)
    if scope:
        clauses = Clauses(_tree("clauses", line, split, len(line.plain)), line, split)
        rule = Rule(statements, clauses.extents(), clauses.bases(), notation, clauses.kinds())
    if rule.kinds and statements[1:] and line.plain[split:].lstrip().startswith("("):
        raise line.refuse(split, tr("it is unclear whether the bracket limits the last statement, or all of them"))
    _check_axes(line, rule, start, split)
    return rule


@lru_cache(maxsize=4096)  # a formula serves every cell of its row or column
def parse_expression(typed: str) -> Expression:
    """Reads the right-hand side of a formula that defines a cell. A form's name covers only what it stands before."""
    line = TypedLine.of(typed)
    expression: Expression = SyntaxBuilder(line, 0, is_check=False).visit(_tree("sum", line, 0, len(line.plain)))
    return expression


@cache
def _parser(package: str, only_for: str, not_for: str, *, is_scope: bool) -> Lark:
    if is_scope:
        terminals = {
            "ID": rf"(?:{ROW}|{COLUMN})\.?(?![A-Za-z0-9])",
            "ONLY_FOR.3": only_for,
            "NOT_FOR.4": not_for,
        }
        added = "".join(f"{name}: /{pattern}/\n" for name, pattern in terminals.items())
        return Lark((files(package) / "scope.lark").read_text("utf-8") + added, parser="lalr", start="clauses")
    parts = (files(__package__) / "formula.lark", files(package) / "words.lark")
    grammar = "".join(part.read_text("utf-8") for part in parts if part.is_file())
    return Lark(grammar, parser="lalr", start=["statements", "sum"])


def _tree(symbol: str, line: TypedLine, start: int, end: int) -> Any:
    is_scope = symbol == "clauses"
    parser = _parser(line.notation.package, line.notation.only_for, line.notation.not_for, is_scope=is_scope)
    try:
        return parser.parse(line.plain[start:end], start=symbol)
    except UnexpectedInput as error:
        has_ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        at = end if has_ended else start + (error.pos_in_stream or 0)
        raise (slips.in_scope(line, at) if is_scope else slips.in_formula(line, start, at, end)) from None


def _check_axes(line: TypedLine, rule: Rule, start: int, split: int) -> None:
    for statement in rule.statements:
        refs = list(references(statement))
        if not refs:
            raise line.refuse(start, tr("“{statement}” names no figure", statement=statement))
        if any(ref.row is None for ref in refs) and any(ref.column is None for ref in refs):
            raise line.refuse(start, tr("the rule mixes whole rows with whole columns"))
        if any(scope.axis != open_axis(statement) for scope in rule.scopes):
            raise line.refuse(split, tr("the scope chooses rows or columns where the rule already names its own"))
