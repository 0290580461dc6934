"""Types a whole column. Each distinct value goes through the parser, unless Arrow can see that it is plain."""

from collections.abc import Iterable
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from bythebook.engine.engine import ROW
from bythebook.intake.damage import Damaged
from bythebook.intake.files.grid import Values
from bythebook.intake.files.timestamps import days_of
from bythebook.intake.parser import Parser
from bythebook.rulebook.tables import DECIMALS, ColumnType, Table

DAMAGED = "_damaged"
Typed = tuple[pa.Array, list[tuple[int, Damaged]]]

# Only for the types whose values are mostly distinct. A property test holds these to the parser.
_PLAIN = {
    ColumnType.ID: r"^[0-9A-Za-z_]+$|^[0-9A-Za-z_]*[0-9](-[0-9A-Za-z_]+)+$",
    ColumnType.TEXT: r"^[\p{L}\p{N}()（）]+( [\p{L}\p{N}()（）]+)*$",
    ColumnType.MONEY: r"^-?[0-9]{1,16}(\.[0-9]{1,2})?$",
}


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
    if pa.types.is_null(values.type):
        return pa.nulls(len(values), target), []
    if parser.scale != 1 or parser.manner.nulls:
        return _by_distinct_value(values, parser, target)
    if values.type == target and not pa.types.is_string(target):
        return values, []
    if parser.column.type in DECIMALS and (widened := _widened(values, target)) is not None:
        return widened, []
    if not pa.types.is_string(values.type) or parser.column.type not in _PLAIN or parser.column.digits:
        return _by_distinct_value(values, parser, target)
    if parser.column.type is ColumnType.ID and pc.ascii_is_alnum(values).false_count == 0:
        return values, []
    plain = pc.match_substring_regex(values, _PLAIN[parser.column.type])
    if plain.false_count == 0:
        return values.cast(target), []
    plain = pc.fill_null(plain, False)
    rest, damaged = _by_distinct_value(pc.if_else(plain, None, values), parser, target)
    return pc.coalesce(pc.if_else(plain, values, None).cast(target), rest), damaged


def _widened(values: pa.Array, target: pa.DataType) -> pa.Array | None:
    """Casts exact numbers of another width, if each of them fits."""
    with suppress(pa.ArrowInvalid):
        if pa.types.is_decimal(target) and (pa.types.is_decimal(values.type) or pa.types.is_integer(values.type)):
            return values.cast(pa.decimal128(38, target.scale)).cast(target)
        if pa.types.is_integer(values.type) and values.type.bit_width < 64:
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
