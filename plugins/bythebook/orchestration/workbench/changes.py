"""Reading, deciding and withdrawing proposals, and the list of what to fix upstream."""

from fastapi import APIRouter
from fastapi.responses import Response

from bythebook.app import projects, proposals as proposing, workflows
from bythebook.app.filing import changes, deliveries, proposal_pages
from bythebook.app.showing import as_workbook, one_reading
from bythebook.core import Refused
from bythebook.orchestration.workbench.visits import Acting, Approving, FormText, Reading, download, period_of

LINES = 1000

router = APIRouter()


@router.get("/proposals")
@one_reading()
def proposals(visit: Reading) -> Response:
    found, entities = proposal_pages.every_one(visit.actor), projects.entities(visit.actor)
    zones = {entity: projects.timezone(visit.actor, entity) for entity in entities}
    return visit.page("changes/proposals.html", proposals=found, entities=entities, zones=zones)


@router.get("/proposals/fixes")
def fixes(visit: Reading, entity: str = "", period: str = "", workbook: bool = False) -> Response:
    entity = visit.entity_of(entity)
    lines = deliveries.fixes(visit.actor, period_of(period) if period else None, entity=entity).lines
    listing = proposal_pages.lister(visit.actor).listing(lines if workbook else lines[:LINES])
    if workbook and lines:
        rows = [[getattr(value.text, visit.language) for value in row] for row in (listing.headings, *listing.rows)]
        return download(f"{entity} {lines[0]['period']} fixes.xlsx", as_workbook(rows))
    return visit.entity_page("changes/fixes.html", entity, period=period, listing=listing, count=len(lines))


@router.get("/proposals/{id_}")
@one_reading()
def proposal(visit: Reading, id_: str, repeated: bool = False) -> Response:
    page, preview = proposal_pages.page(visit.actor, id_), changes.preview(visit.actor, id_)
    entity = page.found.summary.entity
    entity = visit.entity_of(entity if entity in projects.entities(visit.actor) else "")
    listing = page.lister.listing(page.found.lines[:LINES])
    return visit.entity_page(
        "changes/proposal.html", entity, page=page, listing=listing, preview=preview, repeated=repeated
    )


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


@router.post("/proposals/{id_}/withdraw")
def withdraw(visit: Acting, id_: str, reason: FormText) -> Response:
    withdrawal = proposing.withdraw(visit.actor, visit.id_of("proposal", id_), reason)
    return visit.back_to(f"/proposals/{withdrawal.id if withdrawal else id_}")
