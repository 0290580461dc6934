"""The application that Airflow mounts."""

import gc
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing, suppress
from urllib.parse import urlencode

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from starlette.datastructures import URL
from starlette.exceptions import HTTPException

from bythebook.app.home.warming import read_ahead
from bythebook.core import Forbidden, Refused, Text, Unavailable, tr
from bythebook.orchestration.links import PREFIX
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
from bythebook.orchestration.workbench.visits import served_project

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


def warm_up() -> None:
    """Does the slow reading before the first visitor comes. If the project cannot be read, their page will say why."""
    with suppress(Refused, Unavailable), closing(served_project()) as scheduler:
        read_ahead(scheduler)
    # Python would otherwise look through all that was read for garbage, for a second in every few pages.
    gc.freeze()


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
    # Airflow answers 403 to a login that it cannot verify, as after a change of its secret. Our own is `Forbidden`.
    if error.status_code in (401, 403):
        return _to_login(request)
    if error.status_code == 404:
        return _refusal(request, 404, tr("The workbench has no such page."))
    other = tr("The request was refused, with the status {status}.", status=error.status_code)
    return _refusal(request, error.status_code, other)


def _to_login(request: Request) -> Response:
    """A page goes on to Airflow's login, which leads back to it. A form stays, so that nothing typed is lost."""
    is_page = request.method == "GET"
    asked = request.url if is_page else URL(request.headers.get("referer", f"{request.scope['root_path']}/"))
    back = urlencode({"next": f"{asked.path}?{asked.query}".removesuffix("?")})
    log_in = f"{request.scope['root_path'].removesuffix(PREFIX)}/api/v2/auth/login?{back}"
    unsent = tr("Your login has ended. To keep what you typed, log in to Airflow in another tab and send this again.")
    reason = tr("You are not logged in.") if is_page else unsent
    page = host_for(request).render(__package__, "refused.html", reason=reason, fields=(), log_in=log_in)
    return HTMLResponse(page, 401, {"Refresh": f"0; url={log_in}"} if is_page else None)


def _refusal(request: Request, status: int, reason: Text, fields: Iterable[str] = ()) -> Response:
    page = host_for(request).render(__package__, "refused.html", reason=reason, fields=fields, log_in=None)
    return HTMLResponse(page, status)
