"""Types a whole column. Each distinct value goes through the parser, unless Arrow can see that it is plain."""

from collections.abc import Iterable
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from bythebook.engine.engine import ROW
from bythebook.intake.damage import Damaged
from bythebook.intake.files.grid import Values
from bythebook.intake.files.parquet.timestamps import days_of
from bythebook.intake.parser import Parser
from bythebook.intake.values import SPREADSHEET_DIGITS
from bythebook.rulebook.tables import DECIMALS, ColumnType, Table

DAMAGED = "_damaged"
Typed = tuple[pa.Array, list[tuple[int, Damaged]]]

# Only the types whose values are mostly distinct have a fast path. Property tests hold each to the parser.
_PLAIN = {
    ColumnType.ID: r"^[0-9A-Za-z_]+$|^[0-9A-Za-z_]*[0-9](-[0-9A-Za-z_]+)+$",
    ColumnType.TEXT: r"^[\p{L}\p{N}()（）]+( [\p{L}\p{N}()（）]+)*$",
}
_THREE_DECIMALS = r"^[-+]?([0-9]{4,}|0[0-9]*)?\.[0-9]{3}$"
"""No point that marks thousands stands so. Beside 1234.500 or 0.000, then, 1.500 is one and a half."""
_SAMPLE = 2_000


def arrow_schema(table: Table) -> pa.Schema:
    return pa.schema({name: _arrow_type(column.type) for name, column in table.columns.items()})


def stored_schema(table: Table) -> pa.Schema:
    damage = pa.struct(dict.fromkeys(("column", "rule", "value"), pa.string()))
    return arrow_schema(table).append(pa.field(DAMAGED, pa.list_(damage))).append(pa.field(ROW, pa.int64()))


def sql_type(kind: ColumnType) -> str:
    if kind is ColumnType.INTEGER:
        return "bigint"
    if kind in DECIMALS:
        return "decimal({},{})".format(*DECIMALS[kind])
    return "date" if kind is ColumnType.DATE else "varchar"


def _arrow_type(kind: ColumnType) -> pa.DataType:
    if kind is ColumnType.INTEGER:
        return pa.int64()
    if kind in DECIMALS:
        return pa.decimal128(*DECIMALS[kind])
    return pa.date32() if kind is ColumnType.DATE else pa.string()


def typed(values: Values, parser: Parser) -> Typed:
    """Returns the column, null where a value is blank or damaged, and each damaged value with its index."""
    target = _arrow_type(parser.column.type)
    if isinstance(values, list):
        return _parsed(values, parser, target)
    column, damaged = _typed_array(values, parser, target)
    if parser.blanks and (is_blank := pc.is_in(column, pa.array(parser.blanks, target))).true_count:
        column = pc.if_else(is_blank, None, column)
    return column, damaged


def _typed_array(values: pa.Array, parser: Parser, target: pa.DataType) -> Typed:
    if pa.types.is_null(values.type):
        return pa.nulls(len(values), target), []
    if pa.types.is_string(values.type):
        return _typed_text(values, parser, target)
    if values.type == target and not parser.power:
        return values, []
    if parser.column.type in DECIMALS and (widened := _widened(values, target, parser.power)) is not None:
        return widened, []
    if pa.types.is_float64(values.type) and pa.types.is_decimal(target) and target.scale + parser.power >= 0:
        return _typed_doubles(values, parser, target)
    return _by_distinct_value(values, parser, target)


def _typed_text(values: pa.Array, parser: Parser, target: pa.DataType) -> Typed:
    kind = parser.column.type
    is_money = kind is ColumnType.MONEY and 0 < target.scale + parser.power < target.precision
    if not (is_money or kind in _PLAIN) or parser.column.digits:
        return _by_distinct_value(values, parser, target)
    if kind is ColumnType.ID and pc.ascii_is_alnum(values).false_count == 0:
        return values, []
    spelled = _respelled(values, has_signs=is_money and not parser.manner.is_lenient)
    plain = _plain_money(spelled, parser, target) if is_money else pc.match_substring_regex(spelled, _PLAIN[kind])
    if plain.false_count == 0:
        return _scaled(spelled, target, parser.power), []
    plain = pc.fill_null(plain, False)
    rest, damaged = _by_distinct_value(pc.if_else(plain, None, values), parser, target)
    return pc.coalesce(_scaled(pc.if_else(plain, spelled, None), target, parser.power), rest), damaged


def _typed_doubles(values: pa.Array, parser: Parser, target: pa.DataType) -> Typed:
    """A double is plain if it is the nearest one to a number of at most 15 digits that fits the column."""
    one = 10.0 ** (target.scale + parser.power)
    units = pc.round(pc.multiply(values, one))
    plain = pc.and_(pc.equal(pc.divide(units, one), values), pc.less(pc.abs(units), 10.0**SPREADSHEET_DIGITS))
    whole = pc.if_else(plain, units, None).cast(pa.int64()).cast(pa.decimal128(38, 0))
    rest, damaged = _by_distinct_value(pc.if_else(plain, None, values), parser, target)
    return pc.coalesce(whole.view(target), rest), damaged


def _sample(values: pa.Array) -> pa.Array:
    """An export writes a column in one way throughout, so its two ends show how."""
    return pa.concat_arrays([values[:_SAMPLE], values[-_SAMPLE:]])


def _respelled(values: pa.Array, *, has_signs: bool) -> pa.Array:
    """Takes off the padding of a CHAR column, and puts a trailing minus first."""
    if pc.match_substring_regex(_sample(values), "^ | $").true_count:
        values = pc.ascii_trim(values, " ")
    if has_signs and pc.ends_with(_sample(values), "-").true_count:
        values = pc.replace_substring_regex(values, r"^([0-9.]+)-$", r"-\1")
    return values


def _plain_money(values: pa.Array, parser: Parser, target: pa.DataType) -> pa.Array:
    """Says which values are digits and a point that fit the column, whatever zeros a database pads them with."""
    places = target.scale + parser.power
    whole = rf"0{{0,16}}[0-9]{{1,{target.precision - places}}}"
    decimals = f"[0-9]{{1,{places}}}0{{0,18}}"
    has_three = not parser.manner.is_lenient and pc.match_substring_regex(_sample(values), _THREE_DECIMALS).true_count
    if places < 3 and not has_three:
        decimals = f"[0-9]{{1,{places}}}|[0-9]{{{places}}}0{{{4 - places},18}}"
    return pc.match_substring_regex(values, rf"^[-+]?({whole}\.?|({whole})?\.({decimals}))$")


def _scaled(values: pa.Array, target: pa.DataType, power: int) -> pa.Array:
    """A decimal is a whole number and the place of its point, so a power of ten changes none of its bytes."""
    if not power:
        return values.cast(target)
    return values.cast(pa.decimal128(target.precision, target.scale + power)).view(target)


def _widened(values: pa.Array, target: pa.DataType, power: int) -> pa.Array | None:
    """Casts exact numbers of another width or unit, if each of them fits."""
    with suppress(pa.ArrowInvalid):
        if pa.types.is_decimal(target) and (pa.types.is_decimal(values.type) or pa.types.is_integer(values.type)):
            return _scaled(values.cast(pa.decimal128(38, target.scale + power)), target, power)
        if pa.types.is_integer(values.type) and values.type.bit_width < 64 and not power:
            return values.cast(target)
    return None


def _by_distinct_value(values: pa.Array, parser: Parser, target: pa.DataType) -> Typed:
    encoded = values.dictionary_encode()
    given = encoded.dictionary.to_pylist()
    if pa.types.is_timestamp(values.type) and pa.types.is_date(target) and not parser.manner.is_lenient:
        given = days_of(given, parser.manner.zone)
    distinct, damaged = _parsed(given, parser, target)
    by_code = dict(damaged)
    codes = encoded.indices.to_pylist() if damaged else ()
    return distinct.take(encoded.indices), [(i, by_code[code]) for i, code in enumerate(codes) if code in by_code]


def _parsed(values: Iterable[object], parser: Parser, target: pa.DataType) -> Typed:
    results, damaged = [], []
    for index, value in enumerate(values):
        try:
            results.append(parser(value))
        except Damaged as error:
            results.append(None)
            damaged.append((index, error.with_traceback(None)))
    return pa.array(results, target), damaged
