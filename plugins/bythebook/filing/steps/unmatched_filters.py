"""Filters on text that miss their rows: a mistyped value, or one code of a list. Each would be filed as too little."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from typing import Any

from bythebook.checks.totals import Split
from bythebook.compute.dbt import PROJECT
from bythebook.compute.forms import form_of
from bythebook.core import MAX_ROWS, Cell, Finding, Refused, Severity, Text, clauses, tr
from bythebook.engine.relations import Relations
from bythebook.engine.text_values import vocabulary_of
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.skills.repeatability import relations_in
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.models import models_of
from bythebook.lineage.second_sum import Totals
from bythebook.rulebook.forms import Form
from bythebook.rulebook.tables import Table

_FLAG_IT = tr("Give the model a boolean column for the code, filter on that, and freeze a new version.")


def require_possible_values(skill: Skill, tables: Sequence[Table]) -> None:
    """Where a column's SQL shows all that it can hold, a filter must keep to that or to the column's own codes."""
    relations = relations_in(skill, tables)
    for (fact, column), tested in _text_filters(skill).items():
        derived = vocabulary_of(models_of(skill).facts[fact].relation, column, relations)
        if derived.is_list:
            raise Refused("{on_a_list}. {flag_it}", on_a_list=_on_a_list(fact, column), flag_it=_FLAG_IT)
        if derived.is_closed and (
            never := sorted(tested.keys() - derived.known - _declared_codes(skill, fact, column))
        ):
            about = {"fact": fact, "column": column, "never": never[0], "known": ", ".join(sorted(derived.known))}
            raise Refused("{fact}.{column} is never “{never}”. Its values are: {known}.", **about)


def unmatched_filters(run: FilingRecords, totals: Mapping[tuple[str, str], Totals]) -> Iterator[Finding]:
    """A value that no row has is in doubt, unless it is one of the column's codes or a check would miss its rows."""
    for name, form in run.forms.items():
        skill = run.computes[name]
        relations = relations_in(skill, (table.contract for table in run.snapshot.tables.values()))
        yield from _filters_on_lists(form, skill, relations)
        if doubted := list(_doubted(run, name, totals, relations)):
            yield _unmatched(name, doubted)


@lru_cache(maxsize=64)
def _text_filters(skill: Skill) -> dict[tuple[str, str], dict[str, list[Cell]]]:
    """For each fact and column, this gives each value that is tested for, with the cells that test for it."""
    models = models_of(skill)
    found: dict[tuple[str, str], dict[str, list[Cell]]] = defaultdict(lambda: defaultdict(list))
    for rule in form_of(skill).cells.values():
        for test in rule.row_filter + rule.column_filter:
            assert rule.measure
            types = models.models[models.facts[rule.measure.fact].relation].types
            if types[test.column] == "varchar" and not test.is_bound:
                for value in test.values:
                    found[rule.measure.fact, test.column][value].append(rule.cell)
    return found


def _declared_codes(skill: Skill, fact: str, column: str) -> set[str]:
    """The column's `meta.codes`, in the model's YAML."""
    fact = form_of(skill).own_fact(fact)
    paths = (path for path in skill.bundle.files if path.startswith(PROJECT) and path.endswith((".yml", ".yaml")))
    texts = (path for path in paths if "codes" in skill.bundle.files[path])
    models = (model for path in texts for model in skill.document(path, dict[str, Any]).get("models", ()))
    parts = (part for m in models if isinstance(m, dict) and m["name"] == fact for part in (m, *m.get("versions", ())))
    columns = (one for part in parts for one in part.get("columns", ()) if one.get("name") == column)
    return {
        code for one in columns for at in (one, one.get("config", {})) for code in at.get("meta", {}).get("codes", ())
    }


def _filters_on_lists(form: Form, skill: Skill, relations: Relations) -> Iterator[Finding]:
    """Freezing refuses these, and a bundle outlives the release that froze it."""
    for (fact, column), tested in _text_filters(skill).items():
        if vocabulary_of(models_of(skill).facts[fact].relation, column, relations).is_list:
            yield Finding(
                rule="filter-on-list",
                place=f"{form.form} {fact}.{column}",
                message=_on_a_list(fact, column),
                next_step=_FLAG_IT,
                cells=tuple(dict.fromkeys(str(cell) for cells in tested.values() for cell in cells)),
            )


def _on_a_list(fact: str, column: str) -> Text:
    about = {"fact": fact, "column": column}
    return tr("{fact}.{column} is a list of codes, so a filter on it misses each row that holds several", **about)


def _doubted(
    run: FilingRecords, name: str, totals: Mapping[tuple[str, str], Totals], relations: Relations
) -> Iterator[tuple[str, str, list[Cell]]]:
    """Each doubted value, between its column and its cells. The cheaper proofs are tried first."""
    skill = run.computes[name]
    splits = run.totals(name)
    for (fact, column), tested in _text_filters(skill).items():
        present = totals[name, fact].values(column) if (name, fact) in totals else set()
        known = set(vocabulary_of(models_of(skill).facts[fact].relation, column, relations).known)
        lacking = sorted(tested.keys() - present - known) if present else []
        unguarded = {
            value: cells
            for value in lacking
            if (cells := _unguarded(tested[value], _taking_up(skill, column, value), splits))
        }
        if not unguarded:
            continue
        codes = _declared_codes(skill, fact, column)
        # Codes that the rows do not keep to vouch for nothing.
        if codes.intersection(unguarded) and totals[name, fact].keeps_to(column, codes | known):
            known |= codes
        yield from ((f"{fact}.{column}", value, cells) for value, cells in unguarded.items() if value not in known)


def _unguarded(cells: Collection[Cell], takers: Set[Cell], splits: dict[Cell, list[Split]]) -> list[Cell]:
    """Rows that a cell has lost show in a checked total which has not lost them, unless another part takes them up."""

    losing, guarded = set(cells), set[Cell]()
    for total, ways in reversed(splits.items()):
        if total not in losing or total in guarded:
            guarded.update(*(split for split in ways if takers.isdisjoint(split)))
    return [cell for cell in dict.fromkeys(cells) if cell not in guarded]


def _taking_up(skill: Skill, column: str, value: str) -> Set[Cell]:
    return _excluding(skill).get((column, value), frozenset())


@lru_cache(maxsize=64)
def _excluding(skill: Skill) -> Mapping[tuple[str, str], Set[Cell]]:
    """By a column and a value, the cells that hold all but that value, and so would take up a mistyped one's rows."""
    found = defaultdict[tuple[str, str], set[Cell]](set)
    for rule in form_of(skill).cells.values():
        for test in rule.row_filter + rule.column_filter:
            for value in test.values if test.operator == "not in" else ():
                found[test.column, value].add(rule.cell)
    return dict(found)


def _unmatched(form: str, doubted: list[tuple[str, str, list[Cell]]]) -> Finding:
    column, value, _ = doubted[0]
    about = {"column": column, "value": value}
    message = tr(
        "no row has “{value}” in {column}, and no list of codes vouches for it, so it may be mistyped", **about
    )
    if len(doubted) > 1:
        message = clauses([message, tr("so may {more} more", more=len(doubted) - 1)])
    rows = [{"column": column, "value": value, "cells": " ".join(map(str, cells))} for column, value, cells in doubted]
    return Finding(
        severity=Severity.QUERY,
        rule="filter-unmatched",
        place=form,
        message=message,
        next_step=tr(
            "Mend the form's `where`. If it is right, list the column's values as `meta.codes` in the model's YAML, "
            "or explain."
        ),
        cells=tuple(dict.fromkeys(str(cell) for *_, cells in doubted for cell in cells)),
        rows=tuple(rows[:MAX_ROWS]),
        count=len(doubted),
    )
