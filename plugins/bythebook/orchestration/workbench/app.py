"""The application that Airflow mounts."""

from collections.abc import Awaitable, Callable, Iterable

from airflow.api_fastapi.app import get_auth_manager
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from starlette.exceptions import HTTPException

from bythebook.core import Forbidden, Refused, Text, Unavailable, tr
from bythebook.orchestration.workbench import (
    branches,
    cases,
    cells,
    changes,
    drafts,
    dual,
    editions,
    filings,
    findings,
    history,
    home,
    indicators,
    knowledge,
    proposing,
    requests,
    runs,
    waiting,
)
from bythebook.orchestration.workbench.hosting import host_for

MAX_REQUEST_BYTES = 1 << 30
_HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "frame-ancestors 'self'",
}

app = FastAPI(openapi_url=None)
for room in (
    home,
    indicators,
    filings,
    waiting,
    requests,
    runs,
    findings,
    cells,
    changes,
    proposing,
    editions,
    dual,
    history,
    branches,
    knowledge,
    drafts,
    cases,
):
    app.include_router(room.router)


@app.middleware("http")
async def _guarded(request: Request, following: Callable[[Request], Awaitable[Response]]) -> Response:
    length = request.headers.get("content-length", "")
    if request.method == "POST" and not (length.isdecimal() and int(length) <= MAX_REQUEST_BYTES):
        return _refusal(request, 413, tr("A request must state its length, which is at most 1 GiB."))
    response = await following(request)
    response.headers.update(_HEADERS)
    if response.status_code == 303 and "x-workbench" in request.headers:
        # The page's script goes there itself. Its request would follow a redirect, and have the page made twice.
        response.status_code = 200
    return response


@app.exception_handler(Refused)
def _refused(request: Request, refusal: Refused) -> Response:
    return _refusal(request, 403 if isinstance(refusal, Forbidden) else 409, refusal.text)


@app.exception_handler(Unavailable)
def _unavailable(request: Request, outage: Unavailable) -> Response:
    return _refusal(request, 503, outage.text)


@app.exception_handler(RequestValidationError)
def _invalid(request: Request, error: RequestValidationError) -> Response:
    """The page's script puts each field's label in the place of its name."""
    fields = dict.fromkeys(str(problem["loc"][1]) for problem in error.errors() if len(problem["loc"]) > 1)
    return _refusal(request, 422, tr("This is missing, or was not understood:"), fields)


@app.exception_handler(Exception)
def _crashed(request: Request, _: Exception) -> Response:
    """Starlette still logs the error."""
    reason = tr("The workbench met a fault of its own. Tell your platform engineer, who will find it in Airflow's log.")
    return _refusal(request, 500, reason)


@app.exception_handler(HTTPException)
def _failed(request: Request, error: HTTPException) -> Response:
    known = {401: tr("You are not logged in."), 404: tr("The workbench has no such page.")}
    other = tr("The request was refused, with the status {status}.", status=error.status_code)
    return _refusal(request, error.status_code, known.get(error.status_code, other))


def _refusal(request: Request, status: int, reason: Text, fields: Iterable[str] = ()) -> Response:
    log_in = get_auth_manager().get_url_login() if status == 401 else None
    page = host_for(request).render(__package__, "refused.html", reason=reason, fields=fields, log_in=log_in)
    return HTMLResponse(page, status)
