from decimal import ROUND_HALF_UP, Context, Decimal

import pytest
from hypothesis import given, strategies as st
from pydantic import TypeAdapter, ValidationError

from bythebook.core import Exact, digest, half_up, shortest

wide = st.integers(-(10**38), 10**38).map(lambda units: Decimal(f"{units}E-10"))


@given(wide | st.integers(-999, 999).map(lambda n: Decimal(f"{n}5E-3")))
def test_half_up_agrees_with_decimal_at_any_width(value):
    assert half_up(value, 2) == value.quantize(Decimal("0.01"), ROUND_HALF_UP, Context(prec=60))


@given(wide)
def test_shortest_keeps_the_value(value):
    assert shortest(value, 2) == value
    assert shortest(Decimal(f"{value:f}000"), 2).as_tuple() == shortest(value, 2).as_tuple()


def test_a_small_negative_rounds_to_plain_zero():
    assert f"{half_up(Decimal('-0.004'), 2):f}" == "0.00"


def test_floats_get_into_no_record_and_no_digest():
    with pytest.raises(ValidationError):
        TypeAdapter(Exact).validate_python(0.1)
    with pytest.raises(TypeError):
        digest({"cells": [0.1]})


def test_a_digest_ignores_the_order_of_keys():
    assert digest({"a": 1, "b": "二"}) == digest({"b": "二", "a": 1}) != digest({"a": 1, "b": "三"})
