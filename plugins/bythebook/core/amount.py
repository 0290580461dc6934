"""Exact numbers.

Arithmetic is done on fractions, because Decimal rounds silently at its context's 28 digits.
"""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import gcd
from typing import TYPE_CHECKING, Annotated, TypeAlias, overload

from pydantic import BeforeValidator, PlainSerializer, ValidatorFunctionWrapHandler, WrapValidator

from bythebook.core.errors import Invalid


def _no_float(value: object) -> object:
    if isinstance(value, float):
        raise Invalid("a float is not exact; give the number as text")
    return value


Exact = Annotated[Decimal, BeforeValidator(_no_float), PlainSerializer(lambda d: f"{d:f}", when_used="json")]

Number: TypeAlias = Decimal | Fraction
"""An exact number. It is a fraction only where its decimals do not end."""


def _or_a_fraction(value: object, as_decimal: ValidatorFunctionWrapHandler) -> object:
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,1000}/[1-9][0-9]{0,1000}", value):
        value = Fraction(value)
    return exactly(value) if isinstance(value, Fraction) else as_decimal(_no_float(value))


if TYPE_CHECKING:
    ExactNumber: TypeAlias = Number
else:
    ExactNumber = Annotated[
        Decimal,
        WrapValidator(_or_a_fraction),
        PlainSerializer(lambda number, info: plain(number) if info.mode_is_json() else number),
    ]


def from_units(units: int, places: int) -> Decimal:
    """The number that is `units` of the last decimal place: (1234, 2) is 12.34."""
    return Decimal(f"{units}E{-places}")


@cache
def last_place(places: int) -> Fraction:
    """One unit of the last of that many decimal places."""
    return Fraction(1, 10**places)


def half_up(value: Fraction | Decimal, places: int) -> Decimal:
    """Round to `places`, with ties away from zero."""
    above, below = value.as_integer_ratio()
    units = (2 * abs(above) * 10**places + below) // (2 * below)
    return from_units(units if above >= 0 else -units, places)


def weighted_sum(terms: Iterable[tuple[Fraction, Number]], start: Fraction = Fraction(0)) -> Fraction:
    """Adds up each weight times its value. It keeps to integers until the end, which is several times as quick."""
    above, below = start.as_integer_ratio()
    for weight, value in terms:
        top, bottom = value.as_integer_ratio()
        if top:
            times, over = weight.as_integer_ratio()
            bottom *= over
            if below % bottom:
                more = bottom // gcd(below, bottom)
                above, below = above * more, below * more
            above += top * times * (below // bottom)
    return Fraction(above, below)


def shortest(value: Fraction | Decimal, least: int = 0, most: int = 40) -> Decimal:
    """The value with no more places than it needs, so that equal values are written alike."""
    places, (_, below) = least, value.as_integer_ratio()
    while places < most and 10**places % below:
        places += 1
    return half_up(value, places)


def exactly(value: Number, least: int = 0) -> Number:
    """The shortest decimal that equals the value, or the fraction itself where there is none."""
    decimal = shortest(value, least)
    return decimal if decimal == value else Fraction(value)


def grouped(value: Number) -> str:
    """Writes the value for people to read. A fraction that does not end is cut off."""
    if isinstance(value, Fraction):
        return f"{from_units(int(value * 10**6), 6):,f}…"
    return f"{value:,f}"


def plain(value: Number | None) -> str:
    """Writes the value with no exponent and no separators, or as n/d. An absent value is blank."""
    if isinstance(value, Fraction):
        return str(value)
    return "" if value is None else f"{value:f}"


@overload
def total(values: Sequence[Decimal]) -> Decimal: ...
@overload
def total(values: Sequence[Number]) -> Number: ...
def total(values: Sequence[Number]) -> Number:
    """The exact sum of the values, to as many places as any of them has."""
    places = (-int(value.as_tuple().exponent) for value in values if isinstance(value, Decimal))
    return exactly(sum((Fraction(value) for value in values), Fraction(0)), max(places, default=0))
