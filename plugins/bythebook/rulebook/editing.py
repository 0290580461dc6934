"""Changes one value in a person's YAML. Their comments, layout and line ends stay as they are."""

import math
from collections.abc import Sequence
from typing import Any

import yaml

Place = Sequence[str | int]
"""The keys and indexes that lead to a value."""


def with_scalar(text: str, place: Place, scalar: str) -> str:
    text = _unshared(text, place)
    node = _nodes_to(text, place)[-1]
    return text[: node.start_mark.index] + scalar + text[node.end_mark.index :]


def with_first_item(text: str, place: Place, item: str) -> str:
    """Puts `item`, which is one line of YAML, at the head of the list."""
    text = _unshared(text, place)
    sequence = _nodes_to(text, place)[-1]
    openings = (yaml.FlowSequenceStartToken, yaml.BlockEntryToken)
    tokens = (token for token in yaml.scan(text, yaml.BaseLoader) if isinstance(token, openings))
    opening = next(token for token in tokens if token.start_mark.index >= sequence.start_mark.index)
    if isinstance(opening, yaml.BlockEntryToken):
        at, added = opening.start_mark.index, f"- {item}{_line_end(text)}{' ' * opening.start_mark.column}"
    else:
        at, added = opening.end_mark.index, f"{item}, " if sequence.value else item
    return text[:at] + added + text[at:]


def with_lines(text: str, *lines: str) -> str:
    """Adds the lines at the end."""
    end = _line_end(text)
    return (text if text.endswith("\n") else text + end) + "".join(line + end for line in lines)


def in_one_line(value: object) -> str:
    """A list of one is written, since a scalar by itself would come with the mark of a document's end."""
    line = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=math.inf)
    return line.strip()[1:-1]


def _nodes_to(text: str, place: Place) -> list[yaml.Node]:
    nodes: list[yaml.Node] = list(yaml.compose_all(text, yaml.BaseLoader))
    for step in place:
        inner = nodes[-1].value
        nodes.append(inner[step] if isinstance(step, int) else {key.value: value for key, value in inner}[step])
    return nodes[1:]


def _unshared(text: str, place: Place) -> str:
    """Writes out each alias of a value on the way to the place, so that a change there changes nothing else."""
    on_the_way = {node.start_mark.index: node for node in _nodes_to(text, place)}
    events: list[Any] = [event for event in yaml.parse(text, yaml.BaseLoader) if isinstance(event, yaml.NodeEvent)]
    aliases: list[Any] = [event for event in events if isinstance(event, yaml.AliasEvent)]
    starts = {event.anchor: event.start_mark.index for event in events if event not in aliases}
    for alias in reversed(aliases):
        if node := on_the_way.get(starts[alias.anchor]):
            value = in_one_line(yaml.constructor.BaseConstructor().construct_document(node))
            text = text[: alias.start_mark.index] + value + text[alias.end_mark.index :]
    return text


def _line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
