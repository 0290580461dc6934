from fractions import Fraction
from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given, strategies as st

from bythebook.casework.procedures.conditions import ValueType, compiled

TYPES = {name: ValueType("truth", role="input") for name in "abc"} | {
    "n": ValueType("number", role="input"),
    "day": ValueType("date", role="input"),
    "size": ValueType("code", frozenset(["small", "large"]), "input"),
    "note": ValueType("text", role="input"),
}
CONDITIONS = st.recursive(
    st.sampled_from("abc"),
    lambda inner: (
        inner.map("(not {})".format) | st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=8,
)


def value(text, **values):
    return compiled(text, TYPES)(SimpleNamespace(value=values.get, wanting=[], can_learn=lambda _: False))


@given(CONDITIONS, st.lists(st.sampled_from([True, False, None]), min_size=3, max_size=3))
def test_a_condition_is_settled_only_as_every_way_of_filling_the_gaps_would_settle_it(text, known):
    filled = product(*([True, False] if one is None else [one] for one in known))
    possible = {eval(text, dict(zip("abc", values, strict=True))) for values in filled}  # noqa: S307
    found = value(text, **dict(zip("abc", known, strict=True)))
    assert possible == {found} or (found is None and None in known)


def test_numbers_are_exact():
    assert value("n + 0.2 == 0.3 and 0 < n <= 0.1 and max(n, -1) * 10 == 1", n=Fraction("0.1")) is True


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("size == 'medium'", "is never"),
        ("size in ('small', 'Large')", "is never"),
        ("n", "where a truth is needed"),
        ("day > 5", "cannot be compared"),
        ("note == note", "cannot be compared"),
        ("n / 2 > 1", "nothing that a condition may hold"),
        ("missing", "no input"),
        ("a.real", "nothing that a condition may hold"),
        ("print(a)", "the functions are"),
        ("n > 1e999999999", "no input"),
        ("a and", "cannot be read"),
        ("not " * 40 + "a", "nested"),
        ("a or " * 300 + "a", "characters"),
    ],
)
def test_a_condition_that_could_not_mean_anything_is_refused(text, why):
    with pytest.raises(ValueError, match=why):
        compiled(text, TYPES)
