"""From the parse tree of a formula to its syntax, settling what the grammar cannot."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from lark import Token, Tree
from lark.visitors import Interpreter

from bythebook.core.cell import COLUMN, ROW
from bythebook.notation.syntax import (
    Conditional,
    Expression,
    Function,
    If,
    Number,
    Product,
    Ref,
    Relation,
    Statement,
    Sum,
    When,
    references,
)
from bythebook.notation.text import TypedLine, Unreadable

MAX_REFERENCES = 5_000

_OPERATORS = {"<=": "≤", ">=": "≥", "<>": "≠", "!=": "≠", "==": "=", "为": "="}
_WHEN = {"上期": When.PREVIOUS, "上年同期": When.LAST_YEAR, "年初": When.YEAR_START}
_ROMAN = dict(zip("一二三四五六七八九十", ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"], strict=True))
_ADDRESS = re.compile(
    rf"(?:(?P<section>[IVX]+_(?=[0-9])|附注(?=项目|\.|[0-9]))(?:项目)?\.?)?(?:(?P<row>{ROW}|合计)\.?)?"
    rf"[\s_]*(?:(?P<column>{COLUMN})\.?)?"
)
PART_ONLY = re.compile(r"[IVX]+")


class Builder(Interpreter[Token, Any]):
    """Walks from left to right, because a form's prefix carries over to the end of its side."""

    def __init__(self, line: TypedLine, offset: int) -> None:
        self._line = line
        self._offset = offset
        self._form: str | None = None
        self._after_group = False
        self._when: When | None = None
        self._filled = 0
        self._memo: Token | None = None
        self._own = 0
        self._names: list[Token] = []
        self._nested = False

    def statements(self, tree: Tree[Token]) -> tuple[Statement, ...]:
        tokens = list(tree.scan_values(lambda token: isinstance(token, Token)))
        self._names = [token for token in tokens if token.type == "NAME"]
        if self._names and any(token.type == "ADDRESS" for token in tokens):
            name = self._names[0]
            raise self._refuse(name, f"“{name}” stands bare among bracketed references, so it is unclear")
        statements = tuple(self.visit_children(tree))
        if self._memo and self._own:
            raise self._refuse(self._memo, "it is unclear whether 附注 also covers the other references")
        return statements

    def conditional(self, tree: Tree[Token]) -> Conditional:
        return Conditional(*self.visit_children(tree))

    def consequences(self, tree: Tree[Token]) -> tuple[Relation, ...]:
        return tuple(self.visit_children(tree))

    def comparison(self, tree: Tree[Token]) -> Relation:
        sides: list[Expression] = []
        operators: list[str] = []
        gap = None
        for child in tree.children:
            if isinstance(child, Token) and child.type == "ELLIPSIS":
                gap = child
            elif isinstance(child, Token):
                operators.append(_OPERATORS.get(child, str(child)))
            else:
                if not self._nested:
                    self._form, self._after_group = None, False
                side = self.visit(child)
                if gap:
                    if operators.pop() != operators[-1]:
                        raise self._refuse(gap, "the signs on either side of the range differ")
                    between = self._between(gap, sides, side)
                    sides += between
                    operators += [operators[-1]] * len(between)
                sides.append(side)
                gap = None
        return Relation(tuple(sides), tuple(operators))

    def sum(self, tree: Tree[Token]) -> Expression:
        terms: list[tuple[int, Expression]] = []
        sign, gap = 1, None
        for child in tree.children:
            if isinstance(child, Token) and child.type == "ELLIPSIS":
                gap = child
                if sign < 0 or terms[-1][0] < 0:
                    raise self._refuse(gap, "a range must be added on both sides")
            elif isinstance(child, Token):
                sign = -1 if child == "-" else 1
            else:
                term = self.visit(child)
                if gap:
                    terms += [(1, ref) for ref in self._between(gap, [t for _, t in terms], term)]
                terms.append((sign, term))
                gap = None
        return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Sum(tuple(terms))

    def product(self, tree: Tree[Token]) -> Expression:
        first, *rest = self.visit_children(tree)
        factors = [(1 if sign.type == "TIMES" else -1, f) for sign, f in zip(rest[::2], rest[1::2], strict=True)]
        return Product(((1, first), *factors)) if factors else first

    def group(self, tree: Tree[Token]) -> Expression:
        return self.visit_children(tree)[0]  # type: ignore[no-any-return]

    def number(self, tree: Tree[Token]) -> Number:
        return Number(Decimal(str(tree.children[0])), percent=len(tree.children) > 1)

    def name(self, tree: Tree[Token]) -> Ref:
        (token,) = self.visit_children(tree)
        if self._form:
            raise self._refuse(token, "a bare name cannot follow a form's name")
        item_codes = not all(re.fullmatch(COLUMN, name) for name in self._names)
        return Ref(column=str(token), when=self._when, bare=item_codes)

    def reference(self, tree: Tree[Token]) -> Ref:
        *prefix, address = self.visit_children(tree)
        match = _ADDRESS.fullmatch(address[1:-1].strip())
        if not match or not (match["row"] or (match["column"] and not match["section"])):
            raise self._refuse(address, f"“{address[:30]}” is not a row, a column or a cell")
        row = match["row"] and (match["section"] or "") + match["row"]
        if prefix and prefix[0].type == "MEMO":
            if not row or match["section"] or row == "合计" or self._form or self._after_group:
                raise self._refuse(prefix[0], "附注 must stand before a numbered row of the rule's own form")
            self._memo = prefix[0]
            return Ref(f"附注{row}", match["column"], when=self._when)
        if prefix:
            self._enter(prefix[0])
        elif self._after_group:
            raise self._refuse(address, "after a form's brackets, it is unclear which form this belongs to")
        self._own += self._form is None
        return Ref(row, match["column"], self._form, self._when)

    def form_group(self, tree: Tree[Token]) -> Expression:
        prefix, inner = tree.children
        assert isinstance(prefix, Token)
        assert isinstance(inner, Tree)
        self._enter(prefix)
        expression: Expression = self.visit(inner)
        self._after_group = True
        return expression

    def function(self, tree: Tree[Token]) -> Function:
        token, *arguments = self.visit_children(tree)
        name = token.upper()
        if (name == "ABS") != (len(arguments) == 1):
            raise self._refuse(token, f"{name} takes {'one figure' if name == 'ABS' else 'two figures or more'}")
        return Function(name, tuple(arguments))

    def choice(self, tree: Tree[Token]) -> If:
        outer, self._nested = self._nested, True
        choice = If(*self.visit_children(tree))
        self._nested = outer
        return choice

    def earlier(self, tree: Tree[Token]) -> Expression:
        token, inner = tree.children
        assert isinstance(token, Token)
        assert isinstance(inner, Tree)
        if self._when:
            raise self._refuse(token, "one earlier period cannot stand inside another")
        self._when = _WHEN.get(token) or When(token.upper())
        expression: Expression = self.visit(inner)
        self._when = None
        if not any(references(expression)):
            raise self._refuse(token, f"{token} must stand before a reference")
        return expression

    def _enter(self, prefix: Token) -> None:
        name = re.sub(r"第(.+)部分", lambda part: "_" + _ROMAN.get(part[1], part[1]), prefix)
        form = re.sub(r"_+", "_", re.sub(r"[《》:\s]", "", name)).strip("_")
        if PART_ONLY.fullmatch(form) and self._form and not PART_ONLY.fullmatch(self._form):
            raise self._refuse(prefix, f"it is unclear whether this is a part of {self._form}")
        if not re.fullmatch(r"[^()]+(\(.{1,2}\))?", form):
            raise self._refuse(prefix, f"“{prefix}” names a part of a lettered annex, which has no address")
        self._form, self._after_group = form, False

    def _between(self, gap: Token, before: list[Expression], last: Expression) -> list[Expression]:
        """What `…` leaves out between two references that differ by a count."""
        first = before[-1]
        run = _run(first, last) if isinstance(first, Ref) and isinstance(last, Ref) else None
        if run is None:
            raise self._refuse(gap, "a range must count upwards between two like references")
        if len(before) > 1 and isinstance(before[-2], Ref) and isinstance(first, Ref) and _run(before[-2], first):
            raise self._refuse(gap, "the references before the range do not count in ones")
        self._filled += len(run)
        if self._filled > MAX_REFERENCES:
            raise self._refuse(gap, f"ranges may stand for at most {MAX_REFERENCES:,} references")
        return list(run)

    def _refuse(self, token: Token, reason: str) -> Unreadable:
        return self._line.refuse(self._offset + (token.start_pos or 0), reason)


def _run(first: Ref, last: Ref) -> list[Ref] | None:
    """The references strictly between two, or None where they are not in one ascending series."""
    if first.row and last.row and replace(first, row=last.row) == last:
        start, end = (re.fullmatch(r"(.*?)(0|[1-9][0-9]{0,3})", row) for row in (first.row, last.row))
        if start and end and start[1] == end[1] and int(start[2]) < int(end[2]):
            return [replace(first, row=f"{start[1]}{n}") for n in range(int(start[2]) + 1, int(end[2]))]
    elif first.column and last.column and not first.bare and replace(first, column=last.column) == last:
        a, b, suffix = first.column[0], last.column[0], first.column[1:]
        if a < b and suffix == last.column[1:] and not suffix.isalpha():
            return [replace(first, column=chr(n) + suffix) for n in range(ord(a) + 1, ord(b))]
    return None
