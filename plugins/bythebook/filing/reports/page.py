"""Renders the review report: one page that needs nothing from anywhere else."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from bythebook.compute.adjusting import Move
from bythebook.compute.periods import Movement
from bythebook.core import Cell, Regime, Text, half_up, plain, tr
from bythebook.filing.diagnosis.movements import PART_NAMES, MovementKind
from bythebook.filing.diagnosis.records import NOT_IN_THE_CHECK
from bythebook.filing.reports.review import FormReview, Review
from bythebook.filing.trace.chain import cells_read, parameters_read
from bythebook.lineage.graph import Layer
from bythebook.pages.host import Host, number
from bythebook.rulebook.grid.cell_rules import CellRule


def render(review: Review, host: Host | None = None) -> str:
    return (host or Host()).render(
        __package__,
        "review.html",
        "review.js",
        review=review,
        languages=Regime.named(review.entity.regime).languages,
        shown=partial(_shown, review),
        cells_of=partial(_cells_of, review),
        worded=_worded,
        details=_details(review),
        chains=_chains(review),
    )


def render_statement(review: Review) -> str:
    """The draft of a resubmission's statement, as a page of its own that opens in the regime's first language."""
    languages = Regime.named(review.entity.regime).languages[:1]
    return Host().render(__package__, "statement.html", review=review, languages=languages)


def _worded(column: str, value: str) -> Text:
    """A diagnosis stores its rows in English."""
    if column == "amount" and value.endswith(NOT_IN_THE_CHECK):
        return tr("{amount}, and not in the check", amount=value.removesuffix(NOT_IN_THE_CHECK))
    return PART_NAMES[MovementKind(value)] if column == "part" else Text.same(value)


def _cells_of(review: Review, page: FormReview, row: str) -> Iterator[tuple[str, str, str]]:
    """The address, the classes and the figure of each cell of the row. A grey one has none."""
    for column in page.form.columns:
        if (cell := Cell(page.form.form, row, column.id)) not in page.form.cells:
            yield "", "", ""
            continue
        figure, address = review.figures[cell], str(cell)
        has = {"text": figure.text, "moved": cell in review.moved, "adjusted": cell in review.moves}
        marks = (f" {name}" for name, is_so in has.items() if is_so)
        yield address, f"{figure.origin} {review.flagged.get(address, '')}{''.join(marks)}", _shown(review, page, cell)


def _shown(review: Review, page: FormReview, cell: Cell) -> str:
    """The filed figure; or, in a run that stopped before rounding, a trial one."""
    exact, text = review.figures[cell].exact, review.figures[cell].text
    if text:
        return text
    if cell in review.filed or exact is None:
        return number(review.filed.get(cell))
    return number(half_up(page.form.in_filed_unit(cell, exact), page.form.places(cell)))


def _details(review: Review) -> dict[str, Any]:
    """What the side panel says of each cell."""
    checks: dict[Cell, dict[tuple[str, str], None]] = defaultdict(dict)
    for result in review.results:
        for cell in result.cells:
            checks[cell][result.check, result.status.value] = None
    details = {}
    for page in review.forms:
        tables = {fact: upstream.tables for fact, upstream in page.upstream.items()}
        corrections = {fact: review.corrections_to(names) for fact, names in tables.items()}
        for cell, rule in page.form.cells.items():
            if figure := review.figures.get(cell):
                details[str(cell)] = {
                    "exact": number(figure.exact),
                    "origin": figure.origin.value,
                    "rule": str(rule),
                    "rows": number(figure.source_rows),
                    "tables": ", ".join(tables[rule.measure.fact]) if rule.measure else "",
                    "definition": rule.definition,
                    "skill": page.skill,
                    "checks": list(checks[cell]),
                    "half_up": number(review.moved[cell].half_up) if cell in review.moved else "",
                    "operands": list(map(str, cells_read(rule, page.compute, review.chains[cell]))),
                    "parameters": _parameters(review, rule),
                    "corrections": ", ".join(corrections[rule.measure.fact]) if rule.measure else "",
                    **_adjusted(review.moves.get(cell)),
                    **_against(review.movements.get(cell)),
                }
    return details


def _parameters(review: Review, rule: CellRule) -> str:
    ids = parameters_read(rule, review.chains[rule.cell])
    return ", ".join(f"{id_} = {plain(review.parameters[id_])}" for id_ in ids)


def _chains(review: Review) -> dict[str, Any]:
    """The page holds each distinct layer once, and each cell's chain as the numbers of its layers."""
    layers: dict[object, tuple[int, Layer]] = {}
    by_identity: dict[int, list[int]] = {}
    for chain in review.chains.values():
        if id(chain) not in by_identity:
            keys = ((one.name, one.kind, one.note, tuple(one.columns.items()), one.selects_by) for one in chain)
            by_identity[id(chain)] = [
                layers.setdefault(key, (len(layers), layer))[0] for key, layer in zip(keys, chain, strict=True)
            ]
    numbers = {identity: index for index, identity in enumerate(by_identity)}
    cells = {str(cell): numbers[id(chain)] for cell, chain in review.chains.items()}
    return {
        "layers": [_layer(layer) for _, layer in layers.values()],
        "chains": list(by_identity.values()),
        "cells": cells,
    }


def _layer(layer: Layer) -> dict[str, Any]:
    columns = [f"{name} ← {', '.join(map(str, reads))}" if reads else name for name, reads in layer.columns.items()]
    selects_by = ", ".join(map(str, layer.selects_by))
    return {"name": layer.name, "kind": layer.kind, "note": layer.note, "columns": columns, "by": selects_by}


def _adjusted(move: Move | None) -> dict[str, str]:
    if move is None:
        return {}
    return {"computed": number(move.computed), "adjustment": " ".join([number(move.adjustment), *move.proposals])}


def _against(movement: Movement | None) -> dict[str, str]:
    if movement is None:
        return {}
    earlier = {
        "previous": (movement.previous, movement.change_percent),
        "last_year": (movement.last_year, movement.year_on_year_percent),
        "year_start": (movement.year_start, None),
    }
    return {
        name: number(value) + ("" if percent is None else f" ({percent:+f}%)")
        for name, (value, percent) in earlier.items()
        if value is not None
    }
