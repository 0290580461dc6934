"""Earlier periods: importing the returns already filed and the opening tables, and profiling a bank's own files."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from bythebook.app import proposals
from bythebook.app.filing import changes, deliveries, history
from bythebook.app.showing import one_reading
from bythebook.orchestration.workbench.visits import Acting, Files, FormText, Preparing, Reading, period_of

router = APIRouter(prefix="/history")


@router.get("")
@one_reading()
def earlier_periods(visit: Reading, entity: str = "", year: str = "") -> Response:
    actor, entity = visit.actor, visit.entity_of(entity)
    found = {"forms": history.own_forms(actor, entity), "sources": history.sources(actor, entity)}
    proposed = proposals.listed(actor, entity)
    return visit.entity_page("editions/history.html", entity, year=year, proposals=proposed, **found)


@router.get("/imported")
def imported(visit: Reading, entity: str, form: str, period: str) -> Response:
    found = history.imported(visit.actor, entity, form, period_of(period))
    return visit.entity_page("editions/imported.html", entity, found=found)


@router.post("/returns")
def import_returns(
    visit: Acting, entity: FormText, files: Files, period: FormText = "", replace: Annotated[bool, Form()] = False
) -> Response:
    given = period_of(period) if period.strip() else None
    with visit.received_folder(files) as folder:
        result = history.import_returns(visit.actor, folder, entity, replace=replace, period=given)
    return visit.entity_page("editions/import.html", entity, result=result)


@router.post("/tables")
def import_tables(visit: Preparing, entity: FormText, period: FormText, reason: FormText, files: Files) -> Response:
    why, given = proposals.Justification(reason), period_of(period)
    with visit.received_folder(files) as folder:
        proposal, findings = changes.import_tables(
            visit.actor, _within(folder), given, why, lambda _: None, entity=entity
        )
    return visit.page("editions/tables.html", proposal=proposal, findings=findings, lister=history.lister(visit.actor))


@router.post("/profile")
def profile(visit: Acting, entity: FormText, files: Files, period: FormText = "") -> Response:
    given = period_of(period) if period.strip() else None
    with visit.received_folder(files) as folder:
        return visit.page(
            "editions/profile.html", profile=deliveries.profile(visit.actor, _within(folder), given, entity)
        )


def _within(folder: Path) -> Path:
    """A browser names the chosen folder too, and that is the delivery."""
    first, *others = folder.iterdir()
    return first if first.is_dir() and not others else folder
