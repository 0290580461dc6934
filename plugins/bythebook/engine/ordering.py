"""Finds where a query's result hangs on the order in which the engine happens to meet its rows.

`limit`, `row_number` and their kin are repeatable only if no two rows tie. That is proved from the tables' keys,
through joins, groupings and earlier models. What cannot be proved is refused.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.scope import Scope

from bythebook.core import Text, tr
from bythebook.engine.guard import tree_of
from bythebook.engine.relations import Relations, TableShape, listed, outputs

_BY_POSITION = (exp.RowNumber, exp.Lag, exp.Lead)
_ORDERED = (exp.Limit, exp.Fetch, exp.Offset, exp.Window, exp.GroupConcat)


@lru_cache(maxsize=4096)
def order_objections(sql: str, relations: Relations) -> tuple[Text, ...]:
    try:
        query = tree_of(sql)
        if not query.find(*_ORDERED) and not any(one.args.get("on") for one in query.find_all(exp.Distinct)):
            return ()
        proofs = _Proofs(relations)
        tied = dict.fromkeys(word for scope in relations.scope_of(sql).traverse() for word in proofs.unsettled(scope))
    except sqlglot.errors.SqlglotError as error:
        reason = str(error).splitlines()[0]
        return (tr("it cannot be shown that the order of rows does not matter: {reason}", reason=reason),)
    return tuple(
        tr("`{sql}` takes tied rows in any order; order by the key of the rows as well", sql=word) for word in tied
    )


class _Proofs:
    def __init__(self, relations: Relations) -> None:
        self._relations = relations
        self._entered: set[int] = set()

    def unsettled(self, scope: Scope) -> Iterator[str]:
        """Yields the name of each clause or function that may meet rows which tie."""
        query = scope.expression
        if not isinstance(query, exp.Query):
            return
        order = _ordering(query)
        if (query.args.get("limit") or query.args.get("offset")) and not self._is_settled(scope, order):
            yield "limit"
        if not isinstance(query, exp.Select):
            return
        distinct = query.args.get("distinct")
        if distinct and (on := distinct.args.get("on")) and not self._is_settled(scope, [*on.expressions, *order]):
            yield "distinct on"
        for window in scope.find_all(exp.Window):
            parts = list(_definitions(window, query))
            by = [e for part in parts for e in (*part.args.get("partition_by", ()), *_ordering(part))]
            if window.arg_key != "windows" and _goes_by_position(window, parts) and not self._one_row(scope, by):
                yield window.this.sql("duckdb").partition("(")[0].lower()
        for joined in scope.find_all(exp.GroupConcat):
            ordered = joined.find(exp.Order)
            text = ordered.this if ordered else joined.this
            by = [one.this for one in ordered.expressions] if ordered else []
            is_by_itself = (text.expressions[0] if isinstance(text, exp.Distinct) else text) in by
            if not is_by_itself and not self._one_source_row(scope, [*by, *_grouping(query)]):
                yield "string_agg"

    def _is_settled(self, scope: Scope, order: list[exp.Expr]) -> bool:
        """Rows that tie do no harm if they are alike in all that is selected."""
        query = scope.expression
        if any(isinstance(one, exp.Var) and one.name.lower() == "all" for one in order):
            return True
        aliases = {one.name for one in order if isinstance(one, exp.Column) and not one.table}
        if not isinstance(query, exp.Select):
            return aliases >= set(outputs(scope))
        order = [*order, *(one.unalias() for one in query.selects if one.alias_or_name in aliases)]
        known = self._known(scope, order)
        return all(_follows(one.unalias(), known) for one in query.selects) or self._one_row(scope, order)

    def _one_row(self, scope: Scope, fixed: Collection[exp.Expr]) -> bool:
        """Says whether those values leave at most one row of the select, once it is grouped."""
        query = scope.expression
        assert isinstance(query, exp.Select)
        if query.args.get("group") or any(_aggregates(one) for one in query.selects):
            group = query.args.get("group")
            if group and group.find(exp.Rollup, exp.Cube, exp.GroupingSets):
                return False
            known = self._known(scope, fixed)
            return all(_follows(one, known) for one in _grouping(query))
        return self._one_source_row(scope, fixed)

    def _one_source_row(self, scope: Scope, fixed: Collection[exp.Expr]) -> bool:
        known = self._known(scope, fixed)
        return all(self._is_found(alias, source, known) for alias, source in _sources(scope).items())

    def _known(self, scope: Scope, fixed: Iterable[exp.Expr]) -> set[exp.Expr]:
        """Returns what those values settle: all that is set equal to them, and each column of a row that they find."""
        known, size = set(fixed), -1
        equalities = list(_equalities(scope.expression))
        while size < len(known):
            size = len(known)
            known.update([settled for given, settled in equalities if _follows(given, known)])
            for alias, source in _sources(scope).items():
                if self._is_found(alias, source, known):
                    known.update(column for column in scope.columns if column.table == alias)
        return known

    def _is_found(self, alias: str, source: exp.Table | Scope, known: Collection[exp.Expr]) -> bool:
        columns = {one.name for one in known if isinstance(one, exp.Column) and one.table == alias}
        behind = self._relations.behind(source)
        if isinstance(behind, TableShape):
            return columns >= set(behind.key)
        # A recursive CTE meets itself.
        if behind is None or id(behind.expression) in self._entered:
            return False
        self._entered.add(id(behind.expression))
        try:
            return self._is_key(behind, columns)
        finally:
            self._entered.remove(id(behind.expression))

    def _is_key(self, scope: Scope, columns: set[str]) -> bool:
        query, is_whole = scope.expression, columns >= set(outputs(scope))
        if isinstance(query, exp.Values):
            own = sorted(columns.intersection(outputs(scope)))
            rows = set(zip(*(listed(query, column) for column in own), strict=True))
            return max(len(rows), 1) == len(query.expressions)
        if not isinstance(query, exp.Select):
            return isinstance(query, exp.SetOperation) and bool(query.args.get("distinct")) and is_whole
        fixed = [_uncast(one.unalias(), scope) for one in query.selects if one.alias_or_name in columns]
        known, distinct = self._known(scope, fixed), query.args.get("distinct")
        if distinct:
            on = distinct.args.get("on")
            if all(_follows(one.unalias(), known) for one in (on.expressions if on else query.selects)):
                return True
        for window in (one for one in known if isinstance(one, exp.Window) and isinstance(one.this, exp.RowNumber)):
            parts = _definitions(window, query)
            if all(_follows(one, known) for part in parts for one in part.args.get("partition_by", ())):
                return True
        limit = query.args.get("limit")
        return bool(limit and limit.sql().lower() == "limit 1") or self._one_row(scope, fixed)


def _sources(scope: Scope) -> dict[str, exp.Table | Scope]:
    """Returns the sources that can multiply the scope's rows."""
    joins = scope.expression.args.get("joins") or ()
    filtering = {join.alias_or_name for join in joins if join.is_semi_or_anti_join}
    return {alias: source for alias, (_, source) in scope.selected_sources.items() if alias not in filtering}


def _equalities(query: exp.Expr) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """Yields pairs in which the first settles the second. In a left join, only what is joined on is settled."""
    conditions = [(part.this, "") for key in ("where", "qualify") if (part := query.args.get(key))]
    for join in query.args.get("joins") or ():
        if join.side in ("", "LEFT") and join.args.get("on") and not join.is_semi_or_anti_join:
            conditions.append((join.args["on"], join.alias_or_name if join.side else ""))
    for condition, only in conditions:
        inner = condition.unnest()
        for test in inner.flatten() if isinstance(inner, exp.And) else [inner]:
            if isinstance(test, exp.EQ):
                for given, settled in ((test.left, test.right), (test.right, test.left)):
                    if not only or (isinstance(settled, exp.Column) and settled.table == only):
                        yield given, settled


def _follows(value: exp.Expr, known: Collection[exp.Expr]) -> bool:
    if value in known:
        return True
    if isinstance(value, exp.Column | exp.Window | exp.AggFunc | exp.Query | exp.Star):
        return False
    return all(_follows(part, known) for part in value.iter_expressions())


def _uncast(value: exp.Expr, scope: Scope) -> exp.Expr:
    """A seed is a `values` list of text, each column cast to its type."""
    is_seed = all(isinstance(s, Scope) and isinstance(s.expression, exp.Values) for s in _sources(scope).values())
    return value.this if is_seed and isinstance(value, exp.Cast) else value


def _aggregates(value: exp.Expr) -> bool:
    nodes = value.walk(prune=lambda node: isinstance(node, exp.Window | exp.Query))
    return any(isinstance(node, exp.AggFunc) for node in nodes)


def _grouping(query: exp.Select) -> list[exp.Expr]:
    group = query.args.get("group")
    if group and group.args.get("all"):
        return [one.unalias() for one in query.selects if not _aggregates(one) and not one.find(exp.Window)]
    return list(group.expressions) if group else []


def _ordering(node: exp.Expr) -> list[exp.Expr]:
    order = node.args.get("order")
    return [one.this for one in order.expressions] if order else []


def _definitions(window: exp.Window, query: exp.Select) -> Iterator[exp.Window]:
    """Yields the window, and the named ones that it builds on."""
    yield window
    for named in query.args.get("windows") or ():
        if named is not window and named.name == window.text("alias"):
            yield from _definitions(named, query)


def _goes_by_position(window: exp.Window, parts: Iterable[exp.Window]) -> bool:
    """A frame of `range`, which is the default, treats tied rows alike. One of `rows` does not, unless it is whole."""
    frames = (spec for part in parts if (spec := part.args.get("spec")) and spec.text("kind").lower() == "rows")
    is_cut = any({str(spec.args.get(end)).lower() for end in ("start", "end")} != {"unbounded"} for spec in frames)
    return is_cut or bool(window.this.find(*_BY_POSITION))
