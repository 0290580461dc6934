"""Releasing a run, its editions, and the regulator's answer."""

import base64
from contextlib import ExitStack
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Form
from fastapi.responses import FileResponse, Response

from bythebook.app import auditing, projects, workflows
from bythebook.app.filing import editions as kept, releases
from bythebook.app.showing import one_reading
from bythebook.core import Refused
from bythebook.orchestration.workbench.triggering import wake_sign_off
from bythebook.orchestration.workbench.visits import (
    Acting,
    Files,
    FormText,
    Reading,
    Witnessing,
    download,
    period_of,
    zipped,
)

router = APIRouter()


@router.post("/runs/{run}/release")
def release_now(visit: Acting, run: str) -> Response:
    """Releases an approved run whose DAG is no longer waiting."""
    workflows.release(visit.actor, visit.id_of("filing", run))
    wake_sign_off(visit, run)
    return visit.back_to(f"/editions/{run}")


@router.get("/editions")
@one_reading()
def editions(visit: Reading, entity: str = "", period: str = "", form: str = "") -> Response:
    entity = visit.entity_of(entity)
    found = releases.listed(visit.actor, entity, period_of(period) if period else None, form)
    return visit.entity_page("editions/editions.html", entity, found=found, period=period, form=form)


@router.get("/editions/{run}")
@one_reading()
def release(visit: Reading, run: str) -> Response:
    found = releases.detail(visit.actor, run)
    return visit.entity_page("editions/release.html", found.run.request.entity, release=found, marks=list(kept.Mark))


@router.post("/editions/{run}/audit")
def audit(visit: Witnessing, run: str) -> Response:
    return visit.page("editions/audit.html", audit=workflows.audit(visit.actor, visit.id_of("filing", run)))


@router.get("/editions/{run}/evidence")
def evidence(
    visit: Reading, run: str, afterwards: BackgroundTasks, other_branches: bool = False, whole_archives: bool = False
) -> Response:
    """It holds a whole delivery, so it is sent from a file."""
    with ExitStack() as stack:
        out = stack.enter_context(projects.scratch(visit.actor)) / "evidence.zip"
        auditing.evidence(visit.actor, run, out, with_other_branches=other_branches, with_whole_archives=whole_archives)
        afterwards.add_task(stack.pop_all().close)
    return FileResponse(out, filename=f"{run}_{out.name}")


@router.get("/editions/{run}/receipts/{stored}")
def receipt(visit: Reading, run: str, stored: str) -> Response:
    return download(*releases.receipt(visit.actor, run, stored))


@router.get("/editions/{run}/{name}")
def edition_file(visit: Reading, run: str, name: str) -> Response:
    """One released file; or `all.zip`, the whole folder with its report, manifest and seal."""
    if name == "all.zip":
        folder, files = workflows.released_folder(visit.actor, visit.id_of("filing", run))
        return download(f"{folder}.zip", zipped(files))
    return download(*kept.file(visit.actor, run, name))


@router.post("/editions/{run}/mark")
def mark(
    visit: Acting,
    run: str,
    to: Annotated[kept.Mark, Form()],
    form: Annotated[list[str], Form(default_factory=list)],
    files: Files,
    comment: FormText = "",
) -> Response:
    if not form:
        raise Refused("Tick each form that the regulator's answer is about.")
    with visit.received(files) as receipts:
        kept.mark(visit.actor, run, to, form, receipts, comment)
    return visit.back_to(f"/editions/{run}")


@router.post("/editions/{run}/fill")
def fill(visit: Acting, run: str, form: FormText, files: Files) -> Response:
    """The workbook comes inside a page, which says whether any of its formulas gave way."""
    with visit.received(files) as blanks, projects.scratch(visit.actor) as folder:
        if len(blanks) != 1:
            raise Refused("Choose the regulator's blank workbook.")
        edition, replaced = kept.fill(visit.actor, run, form, blanks[0], out := folder / "filled.xlsx")
        content = base64.b64encode(out.read_bytes()).decode()
    return visit.page("editions/filled.html", edition=edition, replaced=replaced, content=content)
