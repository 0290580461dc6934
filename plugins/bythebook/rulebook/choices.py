"""Another choice of the shipped pack's forms, made by editing the shipped settings so that their comments stay."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import yaml

CHOICE = "choice.yaml"


@dataclass(frozen=True)
class _Edit:
    start: int
    end: int
    """The first line that is kept. Lines count from 0."""
    text: str = ""


def with_choice(settings: str, choice: str) -> str:
    """The choice's `forms` come off the entity's absences, its `absent` are added, and its `nil` replace their like."""
    lines, own = settings.splitlines(keepends=True), choice.splitlines(keepends=True)
    [entity] = _document(settings)["entities"].value
    shipped, chosen = _fields(entity), _document(choice)
    nil, absent = shipped["nil"], shipped["absent"]

    edits = list(_without(_texts(chosen["forms"]), absent, lines))
    end = _end(absent.value[-1])
    edits.append(_Edit(end, end, "".join(_moved(item, own, absent) for item in chosen["absent"].value)))
    replaced = {_subject(item): item for item in nil.value}
    for item in chosen["nil"].value:
        old = replaced[_subject(item)]
        edits.append(_Edit(old.start_mark.line, _end(old), _moved(item, own, nil)))

    for edit in sorted(edits, key=lambda edit: edit.start, reverse=True):
        lines[edit.start : edit.end] = [edit.text]
    return "".join(lines)


def with_entities(settings: str, entities: Sequence[str]) -> str:
    """Adds entities, each written on one line, after the last."""
    lines, listed = settings.splitlines(keepends=True), _document(settings)["entities"]
    end = _end(listed.value[-1])
    lines[end:end] = [f"{' ' * listed.start_mark.column}- {entity}\n" for entity in entities]
    return "".join(lines)


def _without(forms: tuple[str, ...], absent: yaml.Node, lines: list[str]) -> Iterator[_Edit]:
    for item in absent.value:
        listed = _fields(item)["forms"]
        kept = [form for form in _texts(listed) if form not in forms]
        if not kept:
            yield _Edit(_start_with_comment(item, lines), _end(item))
        elif len(kept) < len(listed.value):
            line, column = listed.start_mark.line, listed.start_mark.column
            yield _Edit(line, _end(listed), f"{lines[line][:column]}[{', '.join(kept)}]\n")


def _document(text: str) -> dict[str, yaml.Node]:
    [document] = yaml.compose_all(text, yaml.BaseLoader)
    return _fields(document)


def _fields(mapping: yaml.Node) -> dict[str, yaml.Node]:
    return {key.value: value for key, value in mapping.value}


def _texts(sequence: yaml.Node) -> tuple[str, ...]:
    return tuple(item.value for item in sequence.value)


def _subject(nil: yaml.Node) -> tuple[str, tuple[str, ...]]:
    fields = _fields(nil)
    return fields["form"].value, _texts(fields["rows"]) if "rows" in fields else ()


def _start_with_comment(item: yaml.Node, lines: list[str]) -> int:
    start: int = item.start_mark.line
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    return start


def _end(node: yaml.Node) -> int:
    """The line after the node's last. A block's own mark lies beyond the comments that follow it."""
    if isinstance(node, yaml.MappingNode) and not node.flow_style:
        return _end(node.value[-1][1])
    if isinstance(node, yaml.SequenceNode) and not node.flow_style:
        return _end(node.value[-1])
    line: int = node.end_mark.line
    return line + 1 if node.end_mark.column else line


def _moved(item: yaml.Node, lines: list[str], sequence: yaml.Node) -> str:
    """The item's own text, indented as a member of that sequence."""
    text = textwrap.dedent("".join(lines[item.start_mark.line : _end(item)]))
    return textwrap.indent(text, " " * sequence.start_mark.column)
