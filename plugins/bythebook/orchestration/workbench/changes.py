"""Proposing corrections and adjustments, and deciding any proposal."""

from fastapi import APIRouter
from fastapi.responses import Response

from bythebook.app import proposals as proposing, workflows
from bythebook.app.filing import changes, deliveries
from bythebook.app.proposals import Justification
from bythebook.app.showing import as_workbook
from bythebook.core import Refused
from bythebook.orchestration.workbench.visits import Approving, Files, FormText, Preparing, Reading, download

LINES = 1000

router = APIRouter()


@router.get("/runs/{run}/offenders")
def offending_rows(visit: Reading, run: str) -> Response:
    found, _ = deliveries.offenders(visit.actor, run)
    return download(f"{run} corrections.xlsx", as_workbook(found.rows))


@router.post("/runs/{run}/correct")
def correct(
    visit: Preparing,
    run: str,
    reason: FormText,
    files: Files,
    evidence: Files,
    table: FormText = "",
    key: FormText = "",
    column: FormText = "",
    old: FormText = "",
    new: FormText = "",
) -> Response:
    """One value, or a file of corrections."""
    with visit.received(files) as paths, visit.received(evidence) as kept:
        if bool(table) + len(paths) != 1:
            raise Refused("Give either one correction, or one file of them.")
        given = paths[0] if paths else changes.RowCorrection(table, key, column, old, new)
        made, _ = changes.correct(visit.actor, run, given, Justification(reason, kept))
    return visit.back_to(f"/proposals/{made.id}")


@router.post("/runs/{run}/adjust")
def adjust(
    visit: Preparing, run: str, cell: FormText, reason: FormText, evidence: Files, by: FormText = "", to: FormText = ""
) -> Response:
    with visit.received(evidence) as kept:
        made, _ = changes.adjust(
            visit.actor, run, changes.CellAdjustment(cell, by or None, to or None), Justification(reason, kept)
        )
    return visit.back_to(f"/proposals/{made.id}")


@router.get("/proposals")
def proposals(visit: Reading) -> Response:
    newest_first = reversed(proposing.listed(visit.actor))
    return visit.page("proposals.html", proposals=sorted(newest_first, key=lambda one: one.state != "proposed"))


@router.get("/proposals/{id_}")
def proposal(visit: Reading, id_: str) -> Response:
    found = proposing.detail(visit.actor, id_)
    preview = changes.preview(visit.actor, id_)
    return visit.page("proposal.html", found=found, lines=found.lines[:LINES], preview=preview)


@router.get("/proposals/{id_}/lines")
def all_lines(visit: Reading, id_: str) -> Response:
    lines = proposing.detail(visit.actor, id_).lines
    return download(f"{id_}.xlsx", as_workbook([list(lines[0]), *(list(line.values()) for line in lines)]))


@router.get("/proposals/{id_}/evidence/{stored}")
def evidence_file(visit: Reading, id_: str, stored: str) -> Response:
    for name, path in proposing.detail(visit.actor, id_).evidence.items():
        if path.name == stored:
            return download(name, path.read_bytes())
    raise Refused("{id} has no such evidence.", id=id_)


@router.post("/proposals/{id_}/approve")
def approve(visit: Approving, id_: str, digest: FormText, comment: FormText = "") -> Response:
    return visit.back_to(
        f"/proposals/{workflows.approve(visit.actor, visit.id_of('proposal', id_), digest, comment).id}"
    )


@router.post("/proposals/{id_}/reject")
def reject(visit: Approving, id_: str, comment: FormText) -> Response:
    workflows.reject(visit.actor, visit.id_of("proposal", id_), comment)
    return visit.back_to(f"/proposals/{id_}")
