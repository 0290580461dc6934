"""Cuts YAML into the text of its entries and puts it together again, so that comments and spelling stay."""

import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import yaml

from bythebook.rulebook.packs.line_merge import has_conflict, lines_of


@dataclass(frozen=True)
class _Span:
    start: int
    end: int
    value: Any
    """Texts, lists and dicts. An alias is a tuple of its name."""
    children: tuple["_Span", ...] = ()
    is_flow: bool = False


@lru_cache(maxsize=4096)
def _parsed(text: str) -> _Span:
    events = (event for event in yaml.parse(text, yaml.BaseLoader) if _is_of_a_node(event))
    first = next(events, None)
    return _span(first, events, text) if first else _Span(0, 0, "")


def _is_of_a_node(event: yaml.Event) -> bool:
    return isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent)


def _span(event: Any, events: Iterator[Any], text: str) -> _Span:
    start, end = event.start_mark.index, event.end_mark.index
    if isinstance(event, yaml.AliasEvent):
        return _Span(start, end, (event.anchor,))
    if isinstance(event, yaml.ScalarEvent):
        return _Span(start, start + len(text[start:end].rstrip()), event.value)
    children = []
    while not isinstance(last := next(events), yaml.CollectionEndEvent):
        children.append(_span(last, events, text))
    values = [child.value for child in children]
    is_mapping = isinstance(event, yaml.MappingStartEvent)
    value = dict(zip(map(str, values[::2]), values[1::2], strict=True)) if is_mapping else values
    if event.flow_style:
        assert last.end_mark
        return _Span(end - 1, last.end_mark.index, value, tuple(children), is_flow=True)
    return _Span(start, children[-1].end, value, tuple(children))


@dataclass(frozen=True)
class YamlEntry:
    """A key with its value, or an item of a list, as whole lines at the margin with the comments above them."""

    text: str

    @property
    def key(self) -> str | None:
        whole = _parsed(self.text).value
        return next(iter(whole)) if isinstance(whole, dict) else None

    @property
    def value(self) -> Any:
        return _parsed(self.text).children[-1].value

    def opened(self) -> "OpenedEntry":
        text, inner = self.text, _parsed(self.text).children[-1]
        above = _comments_above(text)
        if inner.is_flow or not inner.children:
            remark = text[inner.end :].rstrip()
            return OpenedEntry(above, text[len(above) : inner.start].rstrip(), text[inner.start : inner.end], remark)
        line, _, below = text[len(above) :].partition("\n")
        if self.key is None and inner.children[0].start < len(above) + len(line):
            return OpenedEntry(above, "-", _dedented(f" {line[1:]}\n{below}"), "", indent=2)
        opening, remark = re.fullmatch(r"(.*?)(\s+#.*)?", line.rstrip()).groups("")  # type: ignore[union-attr]
        return OpenedEntry(above, opening, _dedented(below), remark, _margin(below))


@dataclass(frozen=True)
class OpenedEntry:
    above: str
    opening: str
    """The key and its colon, or the dash, with any anchor."""
    body: str
    remark: str
    """The comment at the end of the line."""
    indent: int | None = None
    """A body that has lines of its own is indented by this much."""

    @property
    def text(self) -> str:
        if self.indent is None:
            return f"{self.above}{self.opening} {self.body}".rstrip(" ") + f"{self.remark}\n"
        body = textwrap.indent(self.body, " " * self.indent)
        if self.opening == "-" and self.indent > 1 and not self.remark and not has_conflict(lines_of(body)[0]):
            return f"{self.above}-{body[1:]}"
        return f"{self.above}{self.opening}{self.remark}\n{body}"


@dataclass(frozen=True)
class YamlCollection:
    entries: tuple[YamlEntry, ...]
    is_mapping: bool
    is_flow: bool
    below: str = ""
    """The comments after the last entry."""

    @classmethod
    def of(cls, text: str) -> "YamlCollection | None":
        """None for a single value, and for brackets that have comments inside them."""
        whole = _parsed(text)
        if not isinstance(whole.value, dict | list):
            return None
        is_mapping = isinstance(whole.value, dict)
        if whole.is_flow:
            parts = [re.sub(r"\n *(?=\S)", "\n  ", text[one.start : one.end]) for one in whole.children]
            pairs = zip(parts[::2], parts[1::2], strict=False)
            lines = (f"{key}: {value}\n" for key, value in pairs) if is_mapping else (f"- {one}\n" for one in parts)
            return None if re.search(r"(^|\s)#", text) else cls(tuple(map(YamlEntry, lines)), is_mapping, True)
        ends = [text.index("\n", last.end) + 1 for last in (whole.children[1::2] if is_mapping else whole.children)]
        entries = tuple(YamlEntry(text[start:end]) for start, end in zip([0, *ends], ends, strict=False))
        return cls(entries, is_mapping, False, text[ends[-1] :])


def in_brackets(entries: Iterable[str], *, is_mapping: bool) -> str:
    inside = ", ".join((entry if is_mapping else entry.removeprefix("- ")).strip() for entry in entries)
    return f"{{{inside}}}" if is_mapping else f"[{inside}]"


def without_aliases(text: str) -> str:
    """Writes each alias out as the value that it stands for, and drops the anchors."""
    anchors: dict[str, yaml.Node] = {}
    nodes = {node.start_mark.index: node for node in _nodes(yaml.compose(text, yaml.BaseLoader), set())}
    edits = []
    for token in yaml.scan(text, yaml.BaseLoader):
        start, end = token.start_mark.index, token.end_mark.index
        if isinstance(token, yaml.AnchorToken):
            anchors[token.value] = nodes[start]
            edits.append((start - 1 if text[start - 1] == " " else start, end, ""))
        elif isinstance(token, yaml.AliasToken):
            value = yaml.BaseLoader("").construct_document(anchors[token.value])
            edits.append((start, end, _on_one_line(value)))
    for start, end, new in reversed(edits):
        text = text[:start] + new + text[end:]
    return text


def _on_one_line(value: Any) -> str:
    listed = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=sys.maxsize)
    return listed.strip()[1:-1]


def _nodes(node: Any, seen: set[int]) -> Iterator[yaml.Node]:
    if node is not None and id(node) not in seen:
        seen.add(id(node))
        yield node
        for child in () if isinstance(node, yaml.ScalarNode) else node.value:
            for one in child if isinstance(child, tuple) else [child]:
                yield from _nodes(one, seen)


def _comments_above(text: str) -> str:
    return re.match(r"(?:[ \t]*(?:#.*|---.*)?\n)*", text)[0]  # type: ignore[index]


def _margin(text: str) -> int:
    content = text[len(_comments_above(text)) :]
    return len(content) - len(content.lstrip(" "))


def _dedented(text: str) -> str:
    return re.sub(rf"^ {{0,{_margin(text)}}}", "", text, flags=re.MULTILINE)
