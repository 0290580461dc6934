"""Renders pages that need nothing from anywhere else: each carries its own style, script and both languages."""

import base64
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from bythebook.core import Number, Text, grouped, tr, tr_as


@dataclass(frozen=True)
class Host:
    """An application that serves the pages. It fills their slots with its own templates, and may add a script."""

    package: str | None = None
    context: Mapping[str, Any] = field(default_factory=dict)

    def render(self, package: str, template: str, /, *scripts: str, **context: Any) -> str:
        """Renders a template, with any scripts, from the package's `templates` folder.

        A page opens in both languages, unless the context gives just one as its `languages`.
        """
        code, styles = [_asset(package, name) for name in scripts], [_asset(__package__, "page.css")]
        policy = ["default-src 'none'", "style-src 'unsafe-inline'"]
        if self.package:
            code.append(_asset(self.package, "host.js"))
            styles.append(_asset(self.package, "host.css"))
        if script := "\n".join(code):
            policy.append(f"script-src 'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'")
        if self.package:
            policy += ["connect-src 'self'", "form-action 'self'", "base-uri 'none'"]
        shared = {"style": Markup("\n".join(styles)), "script": Markup(script), "policy": Markup("; ".join(policy))}
        return _environment(self.package, package).get_template(template).render(**shared, **self.context, **context)


def number(value: Number | int | str | None) -> str:
    """A cell's text stands as it is."""
    if isinstance(value, str):
        return value
    return "" if value is None else grouped(Decimal(value) if isinstance(value, int) else value)


@cache
def _environment(host: str | None, package: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in (host, package, __package__) if name]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals |= {
        "languages": ("zh", "en"),
        "both": _both,
        "tr": lambda *message, **values: _both(tr(*message, **values)),
        "tr_as": lambda *message, **values: _both(tr_as(*message, **values)),
    }
    environment.filters |= {"number": number, "moment": lambda at: f"{at:%Y-%m-%d %H:%M} UTC"}
    return environment


def _asset(package: str, name: str) -> str:
    return files(package).joinpath("templates", name).read_text("utf-8")


def _both(text: Text) -> Markup:
    return _in_both(text.zh, text.en)


@lru_cache(maxsize=8192, typed=True)
def _in_both(zh: str, en: str) -> Markup:
    if zh == en:
        return Markup("{}").format(en)
    return Markup('<span class="t"><span lang="zh">{}</span> <span lang="en">{}</span></span>').format(zh, en)
