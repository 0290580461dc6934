"""Releasing a run, its editions, and the regulator's answer."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from bythebook.app import projects, workflows
from bythebook.app.filing import editions as kept
from bythebook.core import Refused
from bythebook.orchestration.workbench.triggering import wake_sign_off
from bythebook.orchestration.workbench.visits import (
    Acting,
    Files,
    FormText,
    Reading,
    download,
    zipped,
)

router = APIRouter()


@router.post("/runs/{run}/release")
def release_now(visit: Acting, run: str) -> Response:
    """Releases an approved run whose DAG is no longer waiting."""
    workflows.release(visit.actor, visit.id_of("filing", run))
    wake_sign_off(visit, run)
    return visit.back_to("/editions")


@router.get("/editions")
def editions(visit: Reading) -> Response:
    found = (edition for entity in projects.entities(visit.actor) for edition in kept.listed(visit.actor, entity))
    by_run: dict[str, list[kept.Edition]] = {}
    for edition in sorted(found, key=lambda one: (one.period.end, one.run.id), reverse=True):
        by_run.setdefault(edition.run.id, []).append(edition)
    return visit.page("editions.html", by_run=by_run, marks=list(kept.Mark))


@router.get("/editions/{run}/{name}")
def edition_file(visit: Reading, run: str, name: str) -> Response:
    """A form's own file; or `all.zip`, the whole folder with its report, manifest and seal."""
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
    return visit.back_to("/editions")
