"""How a page is fitted to its visitor: their language, and the project's time."""

from typing import Any

from fastapi import Request

from bythebook.app.showing import Host, PageLanguage
from bythebook.orchestration.workbench.wording import Wording


def language_of(request: Request) -> PageLanguage:
    """The one that the visitor chose, or else the first of ours that their browser asks for."""
    wishes = [request.cookies.get("bythebook-language", ""), *request.headers.get("accept-language", "").split(",")]
    ours = (code for wish in wishes if (code := wish.strip()[:2].lower()) in ("zh", "en"))
    return "zh" if next(ours, None) == "zh" else "en"


def host_for(request: Request, zone: str = "UTC", /, **context: Any) -> Host:
    stranger = {"base": request.scope["root_path"], "login": None, "rooms": None, "zone_name": zone}
    language = language_of(request)
    return Host(__package__, stranger | context, language, zone, Wording(language, request.scope.get("project")))
