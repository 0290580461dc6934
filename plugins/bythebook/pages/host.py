"""Renders pages that need nothing from anywhere else: each carries its own style and script."""

import base64
import hashlib
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal
from zoneinfo import ZoneInfo

import jinja2
from markupsafe import Markup

from bythebook.core import Number, Text, grouped, tr, tr_as

PageLanguage = Literal["zh", "en"]


@dataclass(frozen=True)
class Host:
    """An application that serves the pages. It fills their slots with its own templates, styles and scripts."""

    package: str | None = None
    context: Mapping[str, Any] = field(default_factory=dict)
    language: PageLanguage | None = None
    """The reader's. A page with none holds both, and a switch between them."""
    zone: str = "UTC"
    """Where its times are told, unless the page gives a `zone` of its own."""
    reworded: Callable[[str], str] = str
    """Fits a message to the host's readers."""

    def render(self, package: str, template: str, /, *scripts: str, **context: Any) -> str:
        """Renders a template, with any scripts, from the package's `templates` folder."""
        code, styles = [_asset(package, name) for name in scripts], [_asset(__package__, "page.css")]
        policy = ["default-src 'none'", "style-src 'unsafe-inline'"]
        if self.package:
            code += _assets(self.package, "scripts")
            styles += _assets(self.package, "styles")
        if script := "\n".join(code):
            policy.append(f"script-src 'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'")
        if self.package:
            policy += ["connect-src 'self'", "form-action 'self'", "base-uri 'none'"]
        shared = {
            "style": Markup("\n".join(styles)),
            "script": Markup(script),
            "policy": Markup("; ".join(policy)),
            "page_language": self.language,
            "languages": (self.language,) if self.language else ("zh", "en"),
        }
        rendering = _rendering.set(_Rendering(self, context.get("zone", self.zone)))
        try:
            return (
                _environment(self.package, package).get_template(template).render({**shared, **self.context, **context})
            )
        finally:
            _rendering.reset(rendering)

    def say(self, text: Text) -> str:
        """The message as this host's reader is shown it."""
        return self.reworded(getattr(text, self.language)) if self.language else _in_both(text.zh, text.en)


@dataclass(frozen=True)
class _Rendering:
    host: Host
    zone: str


_rendering: ContextVar[_Rendering] = ContextVar("rendering")
"""The page that is being rendered. A template's macros do not all see its context."""


def number(value: Number | int | str | None) -> str:
    """A cell's text stands as it is."""
    if isinstance(value, str):
        return value
    return "" if value is None else grouped(Decimal(value) if isinstance(value, int) else value)


def _moment(at: datetime, zone: str | None = None) -> str:
    """A host names its own zone once, at the foot of the page. Any other time comes with its offset."""
    page = _rendering.get()
    zone = zone or page.zone
    local = at.astimezone(ZoneInfo(zone))
    if page.host.language and zone == page.host.zone:
        return f"{local:%Y-%m-%d %H:%M}"
    offset = local.isoformat()[-6:] if local.utcoffset() else ""
    return f"{local:%Y-%m-%d %H:%M} UTC{offset}"


@cache
def _environment(host: str | None, package: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in (host, package, __package__) if name]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_printed,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals |= {
        "both": _said,
        "tr": lambda *message, **values: _said(tr(*message, **values)),
        "tr_as": lambda *message, **values: _said(tr_as(*message, **values)),
    }
    environment.filters |= {"number": number, "moment": _moment}
    return environment


def _asset(package: str, name: str) -> str:
    return files(package).joinpath("templates", name).read_text("utf-8")


def _assets(package: str, folder: str) -> list[str]:
    found = files(package).joinpath("templates", folder).iterdir()
    return [asset.read_text("utf-8") for asset in sorted(found, key=lambda asset: asset.name)]


def _said(text: Text) -> str:
    return _rendering.get().host.say(text)


def _printed(value: object) -> object:
    return _said(value) if isinstance(value, Text) and _rendering.get().host.language else value


@lru_cache(maxsize=8192, typed=True)
def _in_both(zh: str, en: str) -> Markup:
    if zh == en:
        return Markup("{}").format(en)
    return Markup('<span class="t"><span lang="zh">{}</span> <span lang="en">{}</span></span>').format(zh, en)
