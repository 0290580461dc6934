"""Holds what a line adds to its rule, an example or a further condition, against the rule itself."""

from dataclasses import replace

from bythebook.notation.syntax import Expression, Ref, Relation, open_axis, rewritten

_OUTCOMES = {"<": "<", "≤": "<=", "=": "=", "≥": "=>", ">": ">", "≠": "<>"}


def is_example(example: Relation, rule: Relation) -> bool:
    """Whether it is the rule, written out for one of the rows or columns that the rule leaves open."""
    if open_axis(rule) is None or open_axis(example) is not None:
        return False
    pairs = zip(rule.refs, example.refs, strict=False)
    at = next((own for general, own in pairs if not (general.row and general.column)), Ref())

    def placed(part: Expression) -> Expression:
        return replace(part, row=part.row or at.row, column=part.column or at.column) if isinstance(part, Ref) else part

    return example == Relation(tuple(rewritten(side, placed) for side in rule.sides), rule.operators)


def exclude_each_other(one: Relation, other: Relation) -> bool:
    """Whether two conditions are like X=0 and X>0, so that neither can be meant as a case of the other."""
    if one.sides != other.sides or len(one.operators) > 1:
        return False
    return set(_OUTCOMES[one.operators[0]]).isdisjoint(_OUTCOMES[other.operators[0]])


def subject(statement: Relation) -> Ref | None:
    """The figure that a statement such as [3]=[1]+[2] defines."""
    left = statement.sides[0]
    return left if isinstance(left, Ref) and statement.operators == ("=",) else None
