"""Turns the parse tree of a formula into its syntax, and settles what the grammar cannot."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from lark import Token, Tree
from lark.visitors import Interpreter

from bythebook.core import Text, tr
from bythebook.core.cell import opaque_in_lower_case
from bythebook.notation import glosses, slips, syntax
from bythebook.notation.names import BareNames, UnclearName
from bythebook.notation.series import MAX_REFERENCES, is_opaque, refs_between
from bythebook.notation.syntax import Expression, Ref, Relation, When, references
from bythebook.notation.text import TypedLine, Unreadable

_OPERATORS = {"<=": "≤", ">=": "≥", "<>": "≠", "!=": "≠", "==": "="}
PART_ONLY = re.compile(r"[IVX]+")
_PART_OF_FORM = re.compile(r"(.+?)_[IVX]+(?:_[IVX0-9]+)?")


class SyntaxBuilder(Interpreter[Token, Any]):
    """The builder walks from left to right, because in a check a form's prefix carries over to the end of its side."""

    def __init__(self, line: TypedLine, offset: int, *, is_check: bool = True) -> None:
        self._line = line
        self._is_check = is_check
        self._offset = offset
        self._form: str | None = None
        self._after_group = False
        self._when: When | None = None
        self._filled = 0
        self._memo: Token | None = None
        self._own = 0
        self._names_own_form = False
        self._names = BareNames((), (), ())
        self._read_name = self._names.name
        self._subject: Ref | None = None
        self._nested = False

    def statements(self, tree: Tree[Token]) -> tuple[syntax.Statement, ...]:
        self._survey(tree)
        statements = self._in_turn(tree.children)
        if self._memo and self._own:
            reason = tr("it is unclear whether {word} also covers the other references", word=self._memo)
            raise self._refuse(self._memo, reason)
        return tuple(statements)

    def with_example(self, tree: Any) -> Relation:
        """An example adds nothing to its rule, but one that differs from it shows a slip in either."""
        general, word, particular = tree.children
        rule: Relation = self.visit(general)
        self._read_name = self._names.in_example
        example = self.visit(particular)
        self._read_name = self._names.name
        if not glosses.is_example(example, rule):
            raise self._refuse(word, tr("the example is not what the rule says of any one row or column"))
        return rule

    def conditional(self, tree: Tree[Token]) -> syntax.Conditional:
        _, *parts = self.visit_children(tree)
        return syntax.Conditional(*parts, notation=self._line.notation)

    def taken(self, tree: Tree[Token]) -> Relation:
        self._form, self._after_group = None, False
        word, value, *other = self.visit_children(tree)
        if self._subject is None:
            raise self._refuse(word, tr("it is unclear which figure takes this value"))
        if other:
            value = syntax.Function(other[1].type, (value, other[0]))
        return Relation((self._subject, value), ("=",))

    def consequences(self, tree: Tree[Token]) -> tuple[Relation, ...]:
        return tuple(self.visit_children(tree))

    def comparison(self, tree: Tree[Token]) -> Relation:
        sides: list[Expression] = []
        operators: list[str] = []
        gap = None
        for child in tree.children:
            if isinstance(child, Token) and child.type in ("ELLIPSIS", "CHAIN_GAP"):
                gap = child
            elif isinstance(child, Token):
                operators.append(_OPERATORS.get(child) or self._line.notation.meaning(child))
            else:
                if self._is_check and not self._nested:
                    self._form, self._after_group = None, False
                side = self.visit(child)
                if gap:
                    if operators[-2:-1] != operators[-1:]:
                        raise self._refuse(gap, tr("the signs on either side of the range differ"))
                    if gap.type == "ELLIPSIS":
                        operators.pop()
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
            if isinstance(child, Token) and child.type in ("ELLIPSIS", "GAP"):
                gap = child
                if sign < 0 or terms[-1][0] < 0:
                    raise self._refuse(gap, tr("a range must be added on both sides"))
            elif isinstance(child, Token):
                sign = -1 if child == "-" else 1
            else:
                term = self.visit(child)
                if gap:
                    terms += [(1, ref) for ref in self._between(gap, [t for _, t in terms], term)]
                terms.append((sign, term))
                gap = None
        return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else syntax.Sum(tuple(terms))

    def product(self, tree: Tree[Token]) -> Expression:
        first, *rest = self.visit_children(tree)
        factors = [(1 if sign.type == "TIMES" else -1, f) for sign, f in zip(rest[::2], rest[1::2], strict=True)]
        return syntax.Product(((1, first), *factors)) if factors else first

    def group(self, tree: Tree[Token]) -> Expression:
        return self.visit_children(tree)[0]  # type: ignore[no-any-return]

    def number(self, tree: Tree[Token]) -> syntax.Number:
        return syntax.Number(Decimal(str(tree.children[0])), percent=len(tree.children) > 1)

    def parameter(self, tree: Tree[Token]) -> syntax.ParameterRef:
        (token,) = self.visit_children(tree)
        if self._is_check:
            raise self._refuse(token, tr("only a formula reads a parameter; have the check read that cell"))
        return syntax.ParameterRef(token.removeprefix("$"))

    def name(self, tree: Tree[Token]) -> Ref:
        (token,) = self.visit_children(tree)
        return self._bare(token, self._read_name)

    def reference(self, tree: Tree[Token]) -> Ref:
        *prefix, address = self.visit_children(tree)
        row, column = self._address(address)
        if prefix and prefix[0].type == "MEMO":
            self._memo = memo = prefix[0]
            if not row or not row[0].isdigit() or self._form or self._after_group:
                reason = tr("{word} must stand before a numbered row of the rule's own form", word=memo)
                raise self._refuse(memo, reason)
            return Ref(f"{memo}{row}", column, when=self._when)
        outer = self._form
        if prefix:
            self._enter(prefix[0])
        elif self._after_group:
            raise self._refuse(address, tr("after a form's brackets, it is unclear which form this belongs to"))
        self._own += self._form is None
        self._names_own_form |= self._form is None or bool(PART_ONLY.fullmatch(self._form))
        ref = Ref(row, column, self._form, self._when)
        if not self._is_check:
            self._form = outer
        return ref

    def form_group(self, tree: Any) -> Expression:
        prefix, inner = tree.children
        outer = self._form
        self._enter(prefix)
        expression: Expression = self.visit(inner)
        if self._is_check:
            self._after_group = True
        else:
            self._form = outer
        return expression

    def function(self, tree: Tree[Token]) -> syntax.Function:
        token, *arguments = self.visit_children(tree)
        name = token.upper()
        if name == "ABS" and len(arguments) > 1:
            raise self._refuse(token, tr("ABS takes one figure"))
        if name != "ABS" and len(arguments) == 1:
            raise self._refuse(token, tr("{name} takes two figures or more", name=name))
        return syntax.Function(name, tuple(arguments))

    def total(self, tree: Tree[Token]) -> Expression:
        token, *addends = self.visit_children(tree)
        if len(addends) > 1:
            return syntax.Sum(tuple((1, addend) for addend in addends))
        if not isinstance(addends[0], syntax.RangeSum):
            raise self._refuse(token, tr("{name} takes a range, or two figures or more", name=token))
        return addends[0]

    def span(self, tree: Tree[Token]) -> syntax.RangeSum:
        first, through, last = self.visit_children(tree)
        if not self._is_check:
            raise self._refuse(through, tr("only a check sums a range; in a formula, write [1]+…+[9]"))
        if isinstance(first, Token):
            first, last = (self._bare(end, self._names.range_end) for end in (first, last))
        if first.row != last.row and first.column != last.column:
            raise self._refuse(through, tr("the ends of the range share neither a row nor a column"))
        return syntax.RangeSum(tuple((1, ref) for ref in (first, *self._between(through, [first], last), last)))

    def choice(self, tree: Tree[Token]) -> syntax.If:
        outer, self._nested = self._nested, True
        choice = syntax.If(*self.visit_children(tree))
        self._nested = outer
        return choice

    def earlier(self, tree: Any) -> Expression:
        token, inner = tree.children
        if self._when:
            raise self._refuse(token, tr("one earlier period cannot stand inside another"))
        self._when = When(self._line.notation.meaning(token).upper())
        expression: Expression = self.visit(inner)
        self._when = None
        if not any(references(expression)):
            raise self._refuse(token, tr("{word} must stand before a reference", word=token))
        return expression

    def _survey(self, tree: Tree[Token]) -> None:
        """What a bare name stands for depends on the whole line."""
        tokens = list(tree.scan_values(lambda token: isinstance(token, Token)))
        self._names = BareNames(
            [token for token in tokens if token.type == "NAME"],
            [token for token in tokens if token.type in ("RANGE_START", "RANGE_END")],
            [Ref(*self._address(token)) for token in tokens if token.type == "ADDRESS"],
        )
        self._read_name = self._names.name

    def _in_turn(self, children: list[Any]) -> list[syntax.Statement]:
        """A restatement is checked as well as the rule that it restates, so neither is trusted to say the same."""
        statements: list[syntax.Statement] = []
        for child in children:
            if child.data == "restatement":
                (first, *others), (_, *restated) = statements, child.children
                self._subject = glosses.subject(first) if isinstance(first, Relation) and not others else None
                statements += self._in_turn(restated)
                continue
            statement = self.visit(child)
            if statements and isinstance(statement, syntax.Conditional):
                self._require_apart(statements[-1], child.children[0], statement)
            statements.append(statement)
        return statements

    def _require_apart(self, before: syntax.Statement, word: Token, statement: syntax.Conditional) -> None:
        """After a mere comma, a condition may belong to what stands before it."""
        if isinstance(before, syntax.Conditional):
            is_apart = word[0] != "," or glosses.exclude_each_other(before.condition, statement.condition)
        else:
            is_apart = word[0] != "," and not word[0].isalpha()
        if not is_apart:
            raise self._refuse(word, tr("it is unclear whether this condition belongs to what stands before it"))

    def _address(self, token: Token) -> tuple[str | None, str | None]:
        notation = self._line.notation
        inside = opaque_in_lower_case(re.sub(notation.around_address, "", token).strip())
        match = re.fullmatch(notation.address, inside)
        section = match and match.groupdict().get("section")
        if match and (match["row"] or (match["column"] and not section)):
            return match["row"] and (section or "") + match["row"], match["column"]
        raise self._refuse(token, slips.in_address(token, notation))

    def _bare(self, token: Token, read: Callable[[str], Ref]) -> Ref:
        if self._form:
            raise self._refuse(token, tr("a bare name cannot follow a form's name"))
        try:
            ref = read(str(token))
        except UnclearName as unclear:
            raise self._refuse(token, unclear.text) from None
        self._own += 1
        self._names_own_form = True
        return replace(ref, when=self._when)

    def _enter(self, prefix: Token) -> None:
        form = self._line.notation.form(prefix)
        is_part = prefix.type == "PART" or PART_ONLY.fullmatch(form)
        if is_part and self._form and not PART_ONLY.fullmatch(self._form):
            # In F1[1]=F2 part I[1]+part II[1], nothing is left to the rule's own form, so the parts are both F2's.
            whole = _PART_OF_FORM.fullmatch(self._form)
            if not whole or prefix.type != "PART" or self._names_own_form or not self._is_check:
                raise self._refuse(prefix, tr("it is unclear whether this is a part of {form}", form=self._form))
            form = f"{whole[1]}_{form}"
        elif is_part and not PART_ONLY.fullmatch(form):
            raise self._refuse(prefix, tr("a section of a part needs the name of its form before it"))
        self._form, self._after_group = form, False

    def _between(self, gap: Token, before: list[Expression], last: Expression) -> list[Expression]:
        """The references that `…` leaves out between two that differ by a count."""
        first, earlier = before[-1], before[-2] if len(before) > 1 else None
        unlike = tr("a range must count upwards between two like references")
        if not isinstance(first, Ref) or not isinstance(last, Ref):
            raise self._refuse(gap, unlike)
        if is_opaque(*({first.row, first.column} - {last.row, last.column})):
            raise self._refuse(gap, tr("ids such as r0010 are not counted, so write out each of them"))
        if self._is_check and (doubt := self._names.doubt_of_series(first, last)):
            raise self._refuse(gap, doubt)
        run = refs_between(first, last)
        if run is None:
            raise self._refuse(gap, unlike)
        if isinstance(earlier, Ref) and refs_between(earlier, first) and refs_between(earlier, last):
            raise self._refuse(gap, tr("the references before the range do not count in ones"))
        self._filled += len(run)
        if self._filled > MAX_REFERENCES:
            raise self._refuse(gap, tr("ranges may stand for at most {most:,} references", most=MAX_REFERENCES))
        return list(run)

    def _refuse(self, token: Token, reason: Text) -> Unreadable:
        return self._line.refuse(self._offset + (token.start_pos or 0), reason)
