"""Puts people's words into dbt's YAML, which Jinja renders and the docs site then reads as Markdown."""

import re
from collections.abc import Iterable, Sequence


def words(text: object) -> str:
    """The text as both leave it alone, on one line."""
    return re.sub(r"[&<>\[\]{}*`|\\]|\b_|_\b", lambda mark: f"&#{ord(mark[0])};", " ".join(str(text).split()))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def grid(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(line)} |" for line in (header, ["---"] * len(header), *rows))
