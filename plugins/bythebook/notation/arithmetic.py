"""The exact value of an expression, and its bounds where figures are known only to their last unit."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

from bythebook.core import Text, TranslatedError, tr, weighted_sum
from bythebook.notation.syntax import Expression, Function, If, Number, Product, Ref, Relation, Sum

ZERO = Fraction(0)

COMPARE = {"=": eq, "≠": ne, "≤": le, "≥": ge, "<": lt, ">": gt}


class Approximation(NamedTuple):
    """A figure that stands for anything within `slack` of `value`, ends included."""

    value: Fraction
    slack: Fraction = ZERO


class Bounds(NamedTuple):
    low: Fraction
    high: Fraction


class NoValue(TranslatedError):
    """A value that cannot be had. `fault` marks a wrong rule or a damaged figure, and not an absent one."""

    def __init__(self, reason: Text, *, fault: bool = False) -> None:
        super().__init__(reason)
        self.fault = fault


@dataclass(frozen=True)
class Linear:
    weights: dict[Ref, Fraction]
    constant: Fraction = ZERO

    def scaled(self, factor: Fraction) -> "Linear":
        return Linear({ref: weight * factor for ref, weight in self.weights.items()}, self.constant * factor)


Read = Callable[[Ref], Approximation]


def value(node: Expression, read: Read) -> Fraction:
    return bounds(node, lambda ref: Approximation(read(ref).value)).low


def bounds(node: Expression, read: Read) -> Bounds:
    """The bounds are tight for a linear expression. Otherwise they are safe, but wide if a figure occurs twice."""
    if (form := linear(node)) is not None:
        readings = [(weight, read(ref)) for ref, weight in form.weights.items()]
        centre = weighted_sum([(weight, reading.value) for weight, reading in readings], form.constant)
        if loose := [(abs(weight), reading.slack) for weight, reading in readings if reading.slack is not ZERO]:
            slack = weighted_sum(loose)
            return Bounds(centre - slack, centre + slack)
        return Bounds(centre, centre)
    match node:
        case Sum(terms):
            ends = [sorted(sign * end for end in bounds(term, read)) for sign, term in terms]
            return Bounds(sum((low for low, _ in ends), ZERO), sum((high for _, high in ends), ZERO))
        case Product(factors):
            return _product([(power, bounds(factor, read)) for power, factor in factors])
        case Function(name, arguments):
            return _function(name, [bounds(argument, read) for argument in arguments])
        case If(condition, then, otherwise):
            return bounds(then if is_met(condition, read) else otherwise, read)
    raise AssertionError(f"{node} is linear")


@lru_cache(maxsize=1 << 16)  # a rule is applied to every row or column that it covers
def linear(node: Expression) -> Linear | None:
    """The expression as weights on its references, or None where it is not linear."""
    match node:
        case Ref():
            return Linear({node: Fraction(1)})
        case Number(number, percent):
            return Linear({}, Fraction(number) / (100 if percent else 1))
        case Sum(terms):
            return _linear_sum(terms)
        case Product(factors):
            return _linear_product(factors)
    return None


def difference(left: Expression, right: Expression) -> Sum:
    return Sum(((1, left), (-1, right)))


def can_hold(left: Expression, sign: str, right: Expression, read: Read) -> bool:
    """Whether the comparison is true for some values that the figures stand for."""
    low, high = bounds(difference(left, right), read)
    least, most = low.numerator, high.numerator
    return (sign == "=" and least <= 0 <= most) or COMPARE[sign](least, 0) or COMPARE[sign](most, 0)


def is_met(condition: Relation, read: Read) -> bool:
    """A condition chooses a branch, so it is read on the figures as stated."""
    return all(COMPARE[sign](value(left, read), value(right, read)) for left, sign, right in condition.links())


def _linear_sum(terms: tuple[tuple[int, Expression], ...]) -> Linear | None:
    weights: dict[Ref, Fraction] = {}
    constant = ZERO
    for sign, term in terms:
        if (part := linear(term)) is None:
            return None
        constant += sign * part.constant
        for ref, weight in part.weights.items():
            weights[ref] = weights.get(ref, ZERO) + sign * weight
    return Linear(weights, constant)


def _linear_product(factors: tuple[tuple[int, Expression], ...]) -> Linear | None:
    result = Linear({}, Fraction(1))
    for power, factor in factors:
        if (part := linear(factor)) is None:
            return None
        if not part.weights and (power > 0 or part.constant):
            result = result.scaled(part.constant**power)
        elif power > 0 and not result.weights:
            result = part.scaled(result.constant)
        else:
            return None
    return result


def _product(factors: list[tuple[int, Bounds]]) -> Bounds:
    result = Bounds(Fraction(1), Fraction(1))
    for power, factor in factors:
        if power < 0 and factor.low <= 0 <= factor.high:
            raise NoValue(tr("the divisor is zero"))
        corners = [a * b**power for a in result for b in factor]
        result = Bounds(min(corners), max(corners))
    return result


def _function(name: str, arguments: list[Bounds]) -> Bounds:
    if name == "ABS":
        low, high = arguments[0]
        return Bounds(max(low, -high, ZERO), max(-low, high))
    pick = min if name == "MIN" else max
    return Bounds(pick(low for low, _ in arguments), pick(high for _, high in arguments))
