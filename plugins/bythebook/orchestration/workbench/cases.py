"""Batches of cases and inspections of documents: starting them, ruling on them, signing and exporting them."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, UploadFile
from fastapi.responses import Response

from bythebook.app import workflows
from bythebook.app.casework import batches, inspections, reviews
from bythebook.app.casework.batches import RulingCause
from bythebook.app.casework.reviews import CaseFilter
from bythebook.app.showing import as_csv
from bythebook.core import Refused
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.workbench.drafts import Ticked, casework_page
from bythebook.orchestration.workbench.visits import (
    Acting,
    Approving,
    Files,
    FormText,
    Preparing,
    Reading,
    Visit,
    download,
    zipped,
)

BATCH, INSPECTION = "batch", "inspection"
Cause = Annotated[RulingCause | None, Form()]

router = APIRouter()


@router.get("/cases")
def desk(visit: Reading) -> Response:
    return casework_page(visit, "cases/desk.html", desk=reviews.desk(visit.actor))


@router.post("/cases")
def decide(visit: Preparing, procedure: FormText, file: UploadFile, files: Files, loose: Files) -> Response:
    """`files` and `loose` are the attachments that the cases name, with a folder and without."""
    if not file.filename:
        raise Refused("Choose the file of cases.")
    with visit.received_folder([file, *files, *loose]) as folder:
        batch = batches.decide(visit.actor, procedure, folder / file.filename, is_upload=True)
    return visit.back_to(f"/cases/{batch.id}")


@router.post("/cases/documents")
def check(visit: Preparing, catalogue: FormText, data_class: FormText, topic: Ticked, files: Files) -> Response:
    with visit.received_folder(files) as folder:
        chosen, *others = folder.iterdir()
        pack = inspections.PackToInspect(folder if others or chosen.is_file() else chosen, topic, catalogue, data_class)
        return visit.back_to(f"/cases/{inspections.check(visit.actor, pack).id}")


@router.get("/cases/{id_}")
def read(
    visit: Reading, id_: str, show: CaseFilter | None = None, page: Annotated[int, Query(ge=1, le=10_000)] = 1
) -> Response:
    if _kind(visit, id_) == INSPECTION:
        review = reviews.of_inspection(visit.actor, id_)
        return casework_page(visit, "cases/inspection.html", review=review)
    found = reviews.of_batch(visit.actor, id_, show, page)
    return casework_page(
        visit, "cases/batch.html", review=found, page=page, size=reviews.PAGE, status_names=reviews.STATUS_NAMES
    )


@router.get("/cases/{batch}/case")
def case(visit: Reading, batch: str, key: str) -> Response:
    found = batches.case(visit.actor, batch, key)
    return casework_page(visit, "cases/case.html", case=found, status_names=reviews.STATUS_NAMES)


@router.get("/cases/{batch}/file")
def attachment(visit: Reading, batch: str, key: str, path: str) -> Response:
    return download(path.rpartition("/")[2], batches.attachment(visit.actor, batch, key, path))


@router.get("/cases/{batch}/rulings.csv")
def rulings_sheet(visit: Reading, batch: str) -> Response:
    return download(f"{batch}_rulings.csv", as_csv(reviews.rulings_sheet(visit.actor, batch)).encode("utf-8-sig"))


@router.post("/cases/{id_}/rule")
def rule(
    visit: Approving, id_: str, key: Ticked, outcome: FormText, comment: FormText, cause: Cause = None
) -> Response:
    if not key:
        raise Refused("Tick what this ruling is on.")
    if _kind(visit, id_) == INSPECTION:
        inspections.rule(visit.actor, id_, ",".join(key), outcome, cause, comment)
    else:
        batches.rule(visit.actor, id_, key, outcome, cause, comment)
    return visit.back_to(f"/cases/{id_}")


@router.post("/cases/{batch}/rulings")
def rule_from_file(visit: Approving, batch: str, file: UploadFile, comment: FormText) -> Response:
    with visit.received([file]) as paths:
        if not paths:
            raise Refused("Choose the file of rulings.")
        batches.rule_from_file(visit.actor, batch, paths[0], "outcome", comment)
    return visit.back_to(f"/cases/{batch}")


@router.post("/cases/{id_}/approve")
def approve(visit: Approving, id_: str, digest: FormText, comment: FormText = "") -> Response:
    return _decided(visit, workflows.approve(visit.actor, _own(visit, id_), digest, comment))


@router.post("/cases/{id_}/reject")
def reject(visit: Approving, id_: str, comment: FormText) -> Response:
    return _decided(visit, workflows.reject(visit.actor, _own(visit, id_), comment))


@router.post("/cases/{id_}/export")
def export(visit: Acting, id_: str) -> Response:
    workflows.release(visit.actor, _own(visit, id_))
    return visit.back_to(f"/cases/{id_}")


@router.get("/cases/{id_}/all.zip")
def released(visit: Reading, id_: str) -> Response:
    name, contents = workflows.released_folder(visit.actor, _own(visit, id_))
    return download(f"{name}.zip", zipped(contents))


def _own(visit: Visit, id_: str) -> str:
    return workflows.require_own(visit.actor, id_, BATCH, INSPECTION)


def _kind(visit: Visit, id_: str) -> str:
    return workflows.kind_of(visit.actor, _own(visit, id_))


def _decided(visit: Visit, done: workflows.Decision) -> Response:
    if done.noun == BATCH:
        visit.wake(f"{Ask.REVIEW}: {done.id}")
    return visit.back_to(f"/cases/{done.id}")
