from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import pyarrow as pa
import pytest
from hypothesis import given, strategies as st

from bythebook.intake.columns import typed
from bythebook.intake.damage import Damaged
from bythebook.intake.parser import Parser
from bythebook.intake.read_mode import LENIENT, ReadMode
from bythebook.rulebook.tables import Column

THERE = ReadMode(ZoneInfo("Asia/Shanghai"))
fen = st.integers(-(10**15) + 1, 10**15 - 1).map(lambda units: Decimal(units).scaleb(-2))


def parser(kind, manner=THERE, nulls=(), power=0, **more):
    return Parser(Column(type=kind, **more), {}, manner, nulls, power, is_recent=True)


def outcome(parse, value):
    """What the value means, or the rule that refuses it."""
    try:
        return parse(value)
    except Damaged as damaged:
        return damaged.damage.rule


def assert_agree(array, parse):
    fast, fast_damage = typed(array, parse)
    slow, slow_damage = typed(array.to_pylist(), parse)
    assert fast.to_pylist() == slow.to_pylist()
    assert [(i, error.damage) for i, error in fast_damage] == [(i, error.damage) for i, error in slow_damage]


MANNERS = st.sampled_from([THERE, LENIENT])
NULLS = st.sampled_from([(), ("a", "0"), ("-1",)])
POWERS = st.sampled_from([0, 0, -2, -1, 3, 4, 8])
SCRAPS = st.text("0123456789.-eE+, _'=\"a客１\u200b", max_size=7) | st.sampled_from([None, "\\N", "a ", " 0", "-1.0"])
EXPORTED = st.from_regex(r" ?[-+]?0{0,20}[0-9]{0,18}(\.[0-9]{0,7}0{0,22})?-? ?", fullmatch=True)


@pytest.mark.parametrize("kind", ["id", "text"])
@given(values=st.lists(SCRAPS, min_size=1), manner=MANNERS, nulls=NULLS)
def test_the_fast_path_agrees_with_the_parser(kind, values, manner, nulls):
    assert_agree(pa.array(values, pa.string()), parser(kind, manner, nulls))


@given(st.lists(SCRAPS | EXPORTED, min_size=1, max_size=8), MANNERS, NULLS, POWERS)
def test_the_fast_path_for_money_agrees_with_the_parser(values, manner, nulls, power):
    for value in values:
        assert_agree(pa.array([value, "7"], pa.string()), parser("money", manner, nulls, power))


@given(st.sampled_from(["money", "rate", "integer"]), st.integers(0, 10), st.data(), NULLS, POWERS)
def test_the_fast_path_for_exact_numbers_agrees_with_the_parser(kind, scale, data, nulls, power):
    units = data.draw(st.lists(st.tuples(st.integers(-999, 999), st.integers(0, 24)), min_size=1, max_size=3))
    numbers = [Decimal(digits * 10**zeros).scaleb(-scale) for digits, zeros in units]
    assert_agree(pa.array(numbers, pa.decimal128(38, scale)), parser(kind, nulls=nulls, power=power))
    assert_agree(pa.array([digits for digits, _ in units], pa.int32()), parser(kind, nulls=nulls, power=power))


@given(st.sampled_from(["money", "rate"]), st.lists(st.floats() | fen.map(float) | st.none()), MANNERS, POWERS)
def test_the_fast_path_for_doubles_agrees_with_the_parser(kind, values, manner, power):
    assert_agree(pa.array([*values, 1e13, 9999999999999.99], pa.float64()), parser(kind, manner, power=power))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *[(zero, "0") for zero in ("0E-8", "0E-18", "0E+3", "0.00E+00", "+0000000.00", "-0.00", "0.00-")],
        *[(text, "1234.5") for text in ("+0001234.50", "1234.50+", "1234.50000000", "+1.23450000000000E+003")],
        *[(text, "-1234.5") for text in ("1234.50-", "1,234.50-", "1234.5 -", "0001234.50-", "１２３４．５－")],
        ("123.", "123"),
        (".5", "0.5"),
        ("-.5", "-0.5"),
        ("4.2E+6", "imprecise-number"),  # Excel's built-in ##0.0E+0 shows 4,180,000 so.
        ("1.23456789E7", "12345678.9"),
        ("-1.0E7", "-10000000"),
        *[(text, "imprecise-number") for text in ("4.18E+07", "1.23457E+11", "41.8E+6", "1.2346E+010", "1.0E13")],
        *[(text, "too-many-decimals") for text in ("1E-8", "1E-10", "1.0E-4", "1E-999")],
        *[(text, "not-a-number") for text in ("-5-", "(5)-", "5--", "-", "12E3", "Infinity", "1E+")],
        ("1.0E999", "too-large"),
        ("1.500-", "ambiguous-number"),
    ],
)
def test_money_as_databases_print_it(text, meant):
    assert outcome(parser("money"), text) == (meant if meant[0].isalpha() else Decimal(meant))


def test_a_small_rate_is_read_only_where_its_form_keeps_every_digit():
    exact = ["1E-8", "1.2E-7", "1.0E-4", "1.5e-05", "1.23E-06"]
    assert [parser("rate")(text) for text in exact] == [Decimal(text) for text in exact]
    assert outcome(parser("rate"), "4.35E-02") == "imprecise-number"


def test_a_column_shows_by_its_other_values_that_it_has_three_decimals():
    assert typed(pa.array(["1.500", "1234.500"]), parser("money"))[0].to_pylist() == [1.5, 1234.5]
    assert len(typed(pa.array(["1.500", "12.250"]), parser("money"))[1]) == 2


def test_a_unit_is_applied_before_the_test_of_decimals():
    wan, per_100 = parser("money", power=4), parser("rate", power=-2)
    assert [wan("0.609144"), wan("1.500"), wan(0.609144 - 0.60001)] == [Decimal("6091.44"), 15000, Decimal("91.34")]
    assert [outcome(wan, text) for text in ("0.6091445", "1" + "0" * 12)] == ["too-many-decimals", "too-large"]
    assert outcome(wan, "1.234567890123457E9") == outcome(wan, 1.234567890123457e9) == "imprecise-number"
    assert per_100("707.3472") == Decimal("7.073472")
    assert per_100("4.35") == per_100("4.35%") == Decimal("0.0435")


def test_a_null_marker_is_blank_however_its_value_is_written():
    day = parser("date", nulls=["1900-01-01", "0000-00-00"])
    assert {day(value) for value in ("1900/1/1 0:00", "01-JAN-1900", date(1900, 1, 1), "0000-00-00", "\\N")} == {None}
    assert typed(pa.array([-1, 2]), parser("money", nulls=["-1"], power=4))[0].to_pylist() == [None, 20000]


@given(st.integers(0, 10**13), st.integers(-(10**8), 10**8), st.sampled_from([float, "{:.15g}".format, repr]))
def test_dust_is_taken_off_the_difference_of_two_amounts(operand, difference, saved):
    computed = (operand + difference) / 100 - operand / 100
    assert parser("money")(saved(computed)) == Decimal(difference).scaleb(-2)


@given(st.integers(-(10**7), 10**7), st.integers(1, 9), st.integers(3, 6), st.sampled_from([float, str, Decimal]))
def test_a_true_fraction_of_a_fen_is_no_dust(amount, digit, place, saved):
    number = Decimal(amount).scaleb(-2) + Decimal(digit).scaleb(-place)
    assert outcome(parser("money"), saved(number)) == "too-many-decimals"


def test_dust_as_a_spreadsheet_saves_it():
    money = parser("money")
    assert [money(text) for text in ("91.3399999999992", "91.3399963378906", "9.09E-13", "-9.09495E-13")] == [
        *[Decimal("91.34")] * 2,
        *[0] * 2,
    ]
    assert parser("integer")(0.29 * 100 - 28) == 1
    assert outcome(money, Decimal("91.3399999999992")) == outcome(money, 100 / 3) == "too-many-decimals"


@pytest.mark.parametrize("value", ["t", "T", "true", "TRUE", True])
def test_a_boolean_is_yes_or_no_only_where_those_are_the_codes(value):
    yes_or_no = parser("code", codes=("Y", "N"))
    assert (yes_or_no(value), yes_or_no("f"), yes_or_no(False), yes_or_no("1")) == ("Y", "N", "N", "1")
    assert parser("code", codes=("Y", "N", "U"))(value) == str(value)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *[(text, "a|b c") for text in ('{a,"b c"}', '["a","b c"]', "[a, b c]", "['a', 'b c']", "a\x02b c")],
        *[(text, None) for text in ("{}", "[]")],
        *[(text, text) for text in ('{"a,b"}', "{{a},{b}}", "{a,b", "a,b")],
    ],
)
def test_an_array_as_databases_print_it(text, meant):
    assert parser("list", codes=("a", "b c"))(text) == meant


@pytest.mark.parametrize(
    ("kind", "value", "then"),
    [
        ("money", "0E-8", "imprecise-number"),
        ("money", "5-", "not-a-number"),
        ("money", 6091.44 - 6000.10, "too-many-decimals"),
        ("date", "30-SEP-26", "not-a-date"),
        ("date", "2026-09-30T00:00:00+08:00", "not-a-date"),
        ("code", "t", "t"),
        ("list", "{Y}", "{Y}"),
    ],
)
def test_the_first_reader_reads_as_it_did(kind, value, then):
    codes = ("Y", "N") if kind in ("code", "list") else ()
    assert outcome(parser(kind, LENIENT, codes=codes), value) == then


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
