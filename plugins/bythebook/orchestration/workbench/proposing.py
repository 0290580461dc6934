"""Making a proposal: corrections, adjustments, a form prepared elsewhere, or an amendment."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form
from fastapi.responses import Response

from bythebook.app.filing import changes, deliveries, proposal_pages
from bythebook.app.filing.changes import CellAdjustment, RowCorrection, TypedIn
from bythebook.app.proposals import Justification, ProposalReceipt
from bythebook.app.showing import as_workbook, one_reading
from bythebook.core import Refused, Severity
from bythebook.core.cell import form_id
from bythebook.orchestration.workbench.visits import Files, FormText, Preparing, Reading, Visit, download, period_of

FormTexts = Annotated[list[str], Form(default_factory=list)]

router = APIRouter()


@router.get("/runs/{run}/correct")
def correcting(
    visit: Reading, run: str, table: str = "", key: str = "", action: Literal["set", "exclude", "add", "file"] = "set"
) -> Response:
    tables, names = proposal_pages.correctable(visit.actor, run), proposal_pages.lister(visit.actor).names
    chosen = {"table": tables.get(table) or next(iter(tables.values()), None), "key": key, "action": action}
    return visit.page(
        "changes/correct.html", run=run, tables=tables, names=names, actions=proposal_pages.ACTION_NAMES, **chosen
    )


@router.get("/runs/{run}/offenders")
def offending_rows(visit: Reading, run: str) -> Response:
    found, _ = deliveries.offenders(visit.actor, run, visit.language)
    header = [getattr(proposal_pages.HEADINGS[name], visit.language) for name in found.header]
    return download(f"{run} corrections.xlsx", as_workbook([header, *found.rows[1:]]))


def _typed_row(
    key: FormTexts,
    column: FormTexts,
    new: FormTexts,
    table: FormText = "",
    action: FormText = "set",
    old: FormText = "",
    row: FormText = "",
) -> RowCorrection | None:
    """A key has a field for each of its parts, and a new row one for each of its columns."""
    place, values = (table, "|".join(key)), list(zip_longest(column, new, fillvalue=""))
    if not table:
        return None
    if action == "add":
        return RowCorrection(*place, add=[pair for pair in values if pair[1].strip()] or [("", "")])
    name, value = values[0] if values else ("", "")
    return RowCorrection(*place, name, old, value, row, exclude=action == "exclude")


@router.post("/runs/{run}/correct")
def correct(
    visit: Preparing,
    run: str,
    typed: Annotated[RowCorrection | None, Depends(_typed_row)],
    reason: FormText,
    files: Files,
    evidence: Files,
) -> Response:
    with visit.received(files) as paths, visit.received(evidence) as kept:
        if bool(typed) + len(paths) != 1:
            raise Refused("Give either one correction, or one file of them.")
        made, _ = changes.correct(visit.actor, run, typed or paths[0], Justification(reason, kept))
    return _show(visit, made)


@router.get("/runs/{run}/adjust")
@one_reading()
def adjusting(visit: Reading, run: str, cell: str = "") -> Response:
    return visit.page("changes/adjust.html", run=proposal_pages.adjustable(visit.actor, run), cell=cell)


@router.get("/runs/{run}/adjustable")
@one_reading()
def adjustable_cells(visit: Reading, run: str, form: str) -> Response:
    return visit.page("changes/cells.html", run=proposal_pages.adjustable(visit.actor, run, form), form=form)


def _typed_cells(
    cell: FormTexts, by: FormTexts, to: FormTexts, unit: Annotated[list[TypedIn], Form(default_factory=list)]
) -> list[CellAdjustment]:
    """An amount is in its form's own unit, unless its row says otherwise. A row that was left empty is passed over."""
    rows = (row for row in zip_longest(cell, by, to, unit) if any(text and text.strip() for text in row[:3]))
    return [CellAdjustment(cell or "", by, to, unit or TypedIn.FILED) for cell, by, to, unit in rows]


TypedCells = Annotated[list[CellAdjustment], Depends(_typed_cells)]


@router.post("/runs/{run}/adjust/preview")
def preview(visit: Preparing, run: str, typed: TypedCells, files: Files) -> Response:
    with _typed_or_file(visit, typed, files) as given:
        found = changes.try_adjusting(visit.actor, run, given)
    return visit.page("changes/preview.html", preview=found, lister=proposal_pages.lister(visit.actor, run), run=run)


@router.post("/runs/{run}/adjust")
def adjust(visit: Preparing, run: str, typed: TypedCells, reason: FormText, files: Files, evidence: Files) -> Response:
    with _typed_or_file(visit, typed, files) as given, visit.received(evidence) as kept:
        made, _ = changes.adjust(visit.actor, run, given, Justification(reason, kept))
    return _show(visit, made)


@router.get("/proposals/new/enter")
def entering(visit: Reading, entity: str = "", period: str = "") -> Response:
    return visit.entity_page("changes/enter.html", visit.entity_of(entity), period=period)


@router.post("/proposals/new/enter")
def enter(
    visit: Preparing,
    entity: FormText,
    period: FormText,
    reason: FormText,
    files: Files,
    evidence: Files,
    form: FormText = "",
) -> Response:
    with visit.received(files) as paths, visit.received(evidence) as kept:
        if len(paths) != 1:
            raise Refused("Choose one file.")
        why, named = Justification(reason, kept), form_id(form) or None
        made, _, _ = changes.enter(visit.actor, paths[0], period_of(period), why, entity=entity, form=named)
    return _show(visit, made)


@router.get("/proposals/new/amend")
def amending(visit: Reading, entity: str = "", period: str = "", check: str = "") -> Response:
    entity, check, wording, refusal = visit.entity_of(entity), check.strip(), None, None
    try:
        wording = proposal_pages.wording_of(visit.actor, check, period_of(period), entity) if check and period else None
    except Refused as refused:
        refusal = refused.text
    return visit.entity_page("changes/amend.html", entity, period=period, check=check, wording=wording, refusal=refusal)


@router.post("/proposals/new/amend")
def amend(
    visit: Preparing,
    entity: FormText,
    check: FormText,
    periods: FormText,
    rule: FormText,
    severity: Annotated[Severity, Form()],
    authority: FormText,
    reason: FormText,
    evidence: Files,
) -> Response:
    stated = [period_of(text) for text in re.findall(r"[\w-]+", periods) or [periods]]
    with visit.received(evidence) as kept:
        why, rule = Justification(reason, kept, authority), rule.replace("\r\n", "\n")
        made = changes.amend(visit.actor, check, stated, why, entity=entity, rule=rule, severity=severity)
    return _show(visit, made)


@contextmanager
def _typed_or_file(
    visit: Visit, typed: Sequence[CellAdjustment], files: Files
) -> Iterator[Sequence[CellAdjustment] | Path]:
    with visit.received(files) as paths:
        if bool(typed) + len(paths) > 1:
            raise Refused("Give either the rows above, or one file of them.")
        yield paths[0] if paths else typed


def _show(visit: Visit, made: ProposalReceipt) -> Response:
    return visit.back_to(f"/proposals/{made.id}" + ("?repeated=1" if made.is_repeat else ""))
