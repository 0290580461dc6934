from decimal import Decimal

import pyarrow as pa
import pytest
from hypothesis import given, strategies as st

from bythebook.intake.columns import typed
from bythebook.intake.damage import Damaged
from bythebook.intake.parser import Parser
from bythebook.rulebook.tables import Column

fen = st.integers(-(10**15) + 1, 10**15 - 1).map(lambda units: Decimal(units).scaleb(-2))


def parser(kind, **more):
    return Parser(Column(type=kind, **more), {})


@pytest.mark.parametrize("kind", ["id", "text", "money"])
@given(values=st.lists(st.text("0123456789.-eE+, _'=\"a客１\u200b", max_size=7) | st.none(), min_size=1))
def test_the_fast_path_agrees_with_the_parser(kind, values):
    fast, fast_damage = typed(pa.array(values, pa.string()), parser(kind))
    slow, slow_damage = typed(values, parser(kind))
    assert fast.to_pylist() == slow.to_pylist()
    assert [(i, error.damage) for i, error in fast_damage] == [(i, error.damage) for i, error in slow_damage]


@given(fen)
def test_money_survives_each_way_of_saving_it(amount):
    money = parser("money")
    assert money(f"{amount:f}") == money(f"{amount:,f}") == money(float(amount)) == money(amount) == amount


def test_a_rate_may_be_a_percentage_but_has_no_thousands():
    assert parser("rate")("4.35%") == parser("rate")("0.0435") == Decimal("0.0435")
    with pytest.raises(Damaged, match="ambiguous"):
        parser("rate")("7,145")


def test_a_number_of_an_ids_full_width_has_lost_nothing():
    assert parser("id", digits=4)(4330) == "4330"
    with pytest.raises(Damaged, match="leading zeros"):
        parser("id", digits=4)(111)
