"""What a skill's SQL may not do. A cast at the end would hide a float from dbt's contracts, so this reads the SQL."""

from collections.abc import Collection, Iterator

import sqlglot
from sqlglot import exp

DIALECTS = ("duckdb", "postgres", "spark")

# A list of what is known to be exact and repeatable, because the list of what isn't has no end.
_FUNCTIONS = (
    *(exp.And, exp.Or, exp.Case, exp.If, exp.Cast, exp.Coalesce, exp.Nullif, exp.Exists),
    *(exp.Sum, exp.Count, exp.Min, exp.Max, exp.LogicalAnd, exp.LogicalOr, exp.BitwiseOrAgg),
    *(exp.Abs, exp.Sign, exp.Greatest, exp.Least),
    *(exp.RowNumber, exp.Rank, exp.DenseRank, exp.Lag, exp.Lead),
    *(
        exp.Concat,
        exp.ConcatWs,
        exp.Length,
        exp.Left,
        exp.Right,
        exp.Substring,
        exp.StrPosition,
        exp.SplitPart,
    ),
    *(exp.Lower, exp.Upper, exp.Trim, exp.Replace, exp.Pad, exp.RegexpReplace),
    *(
        exp.Extract,
        exp.Year,
        exp.Month,
        exp.Day,
        exp.DateAdd,
        exp.DateDiff,
        exp.DateTrunc,
        exp.TimestampTrunc,
    ),
)
_FLOATS = {exp.DataType.Type.FLOAT, exp.DataType.Type.DOUBLE}


def objections(sql: str, tables: Collection[str]) -> list[str]:
    """Why this query may not be frozen. `tables` are the relations that it has declared."""
    trees = []
    for dialect in DIALECTS:
        try:
            trees.append(sqlglot.parse(sql, dialect=dialect))
        except sqlglot.errors.SqlglotError as error:
            return [f"it does not parse as {dialect} SQL: {str(error).splitlines()[0]}"]
    statements = [statement for statement in trees[0] if statement]
    if len(statements) != 1 or not isinstance(statements[0], exp.Query):
        return ["it must be one query"]
    query = statements[0]
    known = {*tables, *(cte.alias for cte in query.find_all(exp.CTE))}
    return list(dict.fromkeys(objection for node in query.walk() for objection in _objections(node, known)))


def undeclared(sql: str, tables: Collection[str]) -> list[str]:
    """For a dbt test, which makes no figure: only what it reads."""
    try:
        query = sqlglot.parse_one(sql, dialect=DIALECTS[0])
    except sqlglot.errors.SqlglotError as error:
        return [f"it does not parse: {str(error).splitlines()[0]}"]
    if not isinstance(query, exp.Query):
        return ["it must be one query"]
    known = {*tables, *(cte.alias for cte in query.find_all(exp.CTE))}
    return [objection for table in query.find_all(exp.Table) for objection in _objections(table, known)]


def _objections(node: object, tables: Collection[str]) -> Iterator[str]:
    match node:
        case exp.Div() | exp.Avg():
            yield "`/` and `avg` compute in floating point; give the form a formula instead"
        case exp.DataType() if node.this in _FLOATS:
            yield f"{node.sql()} is a floating-point type; use decimal"
        case exp.Literal() if node.is_number and "e" in node.name.lower():
            yield f"{node.name} is a floating-point number; write it out"
        case exp.Star() if not isinstance(node.parent, exp.Count):
            yield "`select *` loses column lineage; name the columns"
        case exp.Table() if not isinstance(node.this, exp.Identifier) or node.name not in tables:
            yield f"it reads {node.sql('duckdb')}, which it has not declared"
        case exp.GroupConcat():
            if not node.find(exp.Order):
                yield "`string_agg` is repeatable only with an `order by`"
        case exp.TableSample():
            yield "a sample is not repeatable"
        case exp.Func() if not isinstance(node, _FUNCTIONS):
            yield f"`{node.sql('duckdb')[:60]}` is not among the functions known to be exact and repeatable"
