"""What a skill's SQL may not do. A cast at the end would hide a float from dbt's contracts, so this reads the SQL."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

import sqlglot
from sqlglot import exp

from bythebook.core import Refused, Text, clauses, tr

DIALECTS = ("duckdb", "postgres", "spark")

# A list of what is known to be exact and repeatable, because the list of what isn't has no end.
_FUNCTIONS = (
    *(exp.And, exp.Or, exp.Case, exp.If, exp.Cast, exp.Coalesce, exp.Nullif, exp.Exists),
    *(exp.Sum, exp.Count, exp.Min, exp.Max, exp.LogicalAnd, exp.LogicalOr, exp.BitwiseOrAgg),
    *(exp.Abs, exp.Sign, exp.Greatest, exp.Least),
    *(exp.RowNumber, exp.Rank, exp.DenseRank, exp.Lag, exp.Lead),
    *(exp.Concat, exp.ConcatWs, exp.Length, exp.Left, exp.Right, exp.Substring, exp.StrPosition, exp.SplitPart),
    *(exp.Lower, exp.Upper, exp.Trim, exp.Replace, exp.Pad, exp.RegexpReplace),
    *(exp.Extract, exp.Year, exp.Month, exp.Day, exp.DateAdd, exp.DateDiff, exp.DateTrunc, exp.TimestampTrunc),
)
_FLOATS = {exp.DataType.Type.FLOAT, exp.DataType.Type.DOUBLE}

_CHANCE = (
    *(exp.CurrentDate, exp.CurrentDatetime, exp.CurrentTime, exp.CurrentTimestamp, exp.Localtime, exp.Localtimestamp),
    *(exp.Rand, exp.Uuid, exp.TableSample),
)
_CHANCE_FUNCTIONS = re.compile(r"now|today|age|\w*(current|clock|statement|transaction)_\w*(date|time)\w*|\w*uuid\w*")
# An engine answers to these where no column has the name.
_PSEUDO_COLUMNS = re.compile(r"rowid|ctid|_row|file_row_number|current_(date|time|timestamp)|localtime(stamp)?")
_CLOCK_WORDS = ("now", "today", "tomorrow", "yesterday")
_JINJA = re.compile(r"\{#.*?#\}|(\{\{.*?\}\}|\{%.*?%\})", re.DOTALL)
_CHANCE_IN_JINJA = re.compile(
    r"\b(run_started_at|invocation_id|thread_id|lipsum|py_current_timestring)\b"
    r"|(?:\.\s*|\[\s*['\"]|attr\(\s*['\"])(now|utcnow|today|created_at|generated_at)\b(?=['\"]?[\])]?\s*[(|}%-])"
    r"|\|\s*(random|shuffle)\b"
)


def require_none(found: Collection[Text], place: str) -> None:
    if found:
        raise Refused("{objections}.", objections=in_place(place, found))


def in_place(place: str, found: Iterable[Text]) -> Text:
    return tr("in {place}, {objections}", place=place, objections=clauses(found))


def objections(sql: str, tables: Collection[str], *, is_test: bool = False) -> list[Text]:
    """Says why a query may not be frozen. A dbt test makes no figure, so it need only keep to the declared `tables`."""
    trees = []
    for dialect in DIALECTS[:1] if is_test else DIALECTS:
        try:
            trees.append(sqlglot.parse(sql, dialect=dialect))
        except sqlglot.errors.SqlglotError as error:
            return [
                tr("it does not parse as {dialect} SQL: {error}", dialect=dialect, error=str(error).splitlines()[0])
            ]
    statements = [statement for statement in trees[0] if statement]
    if len(statements) != 1 or not isinstance(query := statements[0], exp.Query):
        return [tr("it must be one query")]
    known = {*tables, *(cte.alias for cte in query.find_all(exp.CTE))}
    nodes = query.find_all(exp.Table) if is_test else query.walk()
    return list(dict.fromkeys(objection for node in nodes for objection in _objections(node, known)))


@lru_cache(maxsize=4096)
def chance_in_sql(sql: str) -> tuple[Text, ...]:
    """Says where a query that parses reads the clock, draws lots or goes by a row's position."""
    return tuple(dict.fromkeys(objection for node in tree_of(sql).walk() for objection in _chance(node)))


@lru_cache(maxsize=4096)
def tree_of(sql: str) -> exp.Expr:
    """Every plan reads the same queries. Callers share the tree, so none may change it."""
    return sqlglot.parse_one(sql, dialect=DIALECTS[0])


def chance_in_jinja(text: str) -> list[Text]:
    """Jinja leaves only a constant in the SQL, so its own text must be read."""
    found = (match for block in _JINJA.findall(text) for match in _CHANCE_IN_JINJA.finditer(block))
    return [_reads_the_clock(name) for name in dict.fromkeys(match[match.lastindex or 0] for match in found)]


def _reads_the_clock(sql: str) -> Text:
    return tr("`{sql}` reads the clock or chance, so it is not repeatable; take dates from reporting_period", sql=sql)


def _chance(node: object) -> Iterator[Text]:
    match node:
        case exp.Expr() if isinstance(node, _CHANCE):
            yield _reads_the_clock(node.sql("duckdb").strip())
        case exp.Anonymous() if _CHANCE_FUNCTIONS.fullmatch(node.name.lower()):
            yield _reads_the_clock(node.name)
        case exp.Cast() if node.to.is_type(*exp.DataType.TEMPORAL_TYPES) and node.name.strip().lower() in _CLOCK_WORDS:
            if isinstance(node.this, exp.Literal):
                yield _reads_the_clock(node.sql("duckdb"))
        case exp.Column() if _PSEUDO_COLUMNS.fullmatch(node.name.lower()):
            yield tr(
                "`{sql}` is the engine's own column, which depends on the time or the order of rows", sql=node.name
            )
        case exp.Join() if node.method in ("ASOF", "POSITIONAL"):
            yield tr("a join by `{method}` depends on the order of rows", method=node.method.lower())
        case exp.AnyValue() | exp.First() | exp.Last() | exp.ArgMax() | exp.ArgMin():
            yield tr("`{sql}` depends on the order of rows", sql=node.sql("duckdb")[:60])


def _objections(node: object, tables: Collection[str]) -> Iterator[Text]:
    match node:
        case exp.Div() | exp.Avg():
            yield tr("`/` and `avg` compute in floating point; give the form a formula instead")
        case exp.DataType() if node.this in _FLOATS:
            yield tr("{type} is a floating-point type; use decimal", type=node.sql())
        case exp.Literal() if node.is_number and "e" in node.name.lower():
            yield tr("{number} is a floating-point number; write it out", number=node.name)
        case exp.Star() if not isinstance(node.parent, exp.Count):
            yield tr("`select *` loses column lineage; name the columns")
        case exp.Table() if not isinstance(node.this, exp.Identifier) or node.name not in tables:
            yield tr("it reads {table}, which it has not declared", table=node.sql("duckdb"))
        case exp.GroupConcat():
            if not node.find(exp.Order):
                yield tr("`string_agg` is repeatable only with an `order by`")
        case exp.TableSample():
            yield tr("a sample is not repeatable")
        case exp.Func() if not isinstance(node, _FUNCTIONS):
            yield tr("`{sql}` is not among the functions known to be exact and repeatable", sql=node.sql("duckdb")[:60])
