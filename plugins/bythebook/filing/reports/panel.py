"""What the side panel says of each cell. A page holds it as JSON, which its script reads."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from bythebook.core import Cell, half_up, plain, shortest
from bythebook.filing.reports.form_review import FormReview
from bythebook.filing.reports.review import Review
from bythebook.filing.trace.chain import cells_read, parameters_read
from bythebook.lineage.graph import Layer
from bythebook.pages.host import number


def panel_of(review: Review, pages: Sequence[FormReview]) -> dict[str, Any]:
    """The figures have no units, since the script adds those in the reader's language."""
    checks: dict[Cell, dict[tuple[str, str], None]] = defaultdict(dict)
    for result in review.results:
        for cell in result.cells:
            checks[cell][result.check, result.status.value] = None
    cells = {cell: page for page in pages for cell in page.form.cells if cell in review.figures}
    layers, chains, chain_of = _chains({cell: review.chains[cell] for cell in cells})
    details = {
        str(cell): {
            **_unless_empty(_figures(review, page, cell) | _making(review, page, cell)),
            "checks": list(checks[cell]),
            "chain": chain_of[cell],
        }
        for cell, page in cells.items()
    }
    read = {check for cell in cells for check, _ in checks[cell]}
    rules = {check.id: check.rule for page in review.forms for check in page.checks.checks if check.id in read}
    return {"cells": details, "rules": rules, "layers": layers, "chains": chains}


def signed(value: Decimal | None) -> str:
    return f"+{number(value)}" if value and value > 0 else number(value)


def _unless_empty(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def _figures(review: Review, page: FormReview, cell: Cell) -> dict[str, object]:
    form, places = page.form, page.form.places(cell)
    previous, change, percent = page.against_prior(cell, review.figure_of(cell))
    found: dict[str, object] = {
        "kind": form.cells[cell].kind.value,
        "exact": number(review.figures[cell].exact),
        "previous": number(previous),
        "change": signed(change),
        "percent": signed(percent),
    }
    if rounded := review.moved.get(cell):
        found["half_up"] = number(rounded.half_up)
    if movement := review.movements.get(cell):
        earlier = {"last_year": movement.last_year, "year_start": movement.year_start}
        found |= {name: number(half_up(value, places)) for name, value in earlier.items() if value is not None}
    if move := review.moves.get(cell):
        found["proposals"] = ", ".join(move.proposals)
        if move.computed is not None:
            found["computed"] = number(half_up(form.in_filed_unit(cell, move.computed), places))
        if move.adjustment is not None:
            # An adjustment may be smaller than the form's last place.
            by = form.in_filed_unit(cell, move.adjustment)
            found["adjustment"] = signed(shortest(by, least=places, most=places + form.unit.power))
    return found


def _making(review: Review, page: FormReview, cell: Cell) -> dict[str, object]:
    rule, figure, chain = page.form.cells[cell], review.figures[cell], review.chains[cell]
    tables = page.upstream[rule.measure.fact].tables if rule.measure else ()
    return {
        "origin": figure.origin.value,
        "rule": str(rule),
        "rows": number(figure.source_rows),
        "tables": list(tables),
        "definition": rule.definition,
        "operands": list(map(str, cells_read(rule, page.compute, chain))),
        "parameters": ", ".join(f"{id_} = {plain(review.parameters[id_])}" for id_ in parameters_read(rule, chain)),
        "corrections": ", ".join(review.corrections_to(tables)),
    }


def _chains(chains: Mapping[Cell, list[Layer]]) -> tuple[list[dict[str, Any]], list[list[int]], dict[Cell, int]]:
    """Returns each distinct layer, each distinct chain as the numbers of its layers, and each cell's chain's number."""
    layers: dict[object, tuple[int, Layer]] = {}
    by_identity: dict[int, list[int]] = {}
    for chain in chains.values():
        if id(chain) not in by_identity:
            keys = ((one.name, one.kind, one.note, tuple(one.columns.items()), one.selects_by) for one in chain)
            by_identity[id(chain)] = [
                layers.setdefault(key, (len(layers), layer))[0] for key, layer in zip(keys, chain, strict=True)
            ]
    numbers = {identity: index for index, identity in enumerate(by_identity)}
    chain_of = {cell: numbers[id(chain)] for cell, chain in chains.items()}
    return [_layer(layer) for _, layer in layers.values()], list(by_identity.values()), chain_of


def _layer(layer: Layer) -> dict[str, Any]:
    columns = [f"{name} ← {', '.join(map(str, reads))}" if reads else name for name, reads in layer.columns.items()]
    selects_by = ", ".join(map(str, layer.selects_by))
    return {"name": layer.name, "kind": layer.kind, "note": layer.note, "columns": columns, "by": selects_by}
