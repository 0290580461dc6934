"""A cell's whole chain, and how a terminal shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bythebook.lineage.graph import Layer
from bythebook.pages.terminal import printable


@dataclass(frozen=True)
class Trace:
    """Amounts are text. What does not apply is left out."""

    cell: str
    label: str
    figures: dict[str, str]
    """From the computed one to the filed one."""
    rule: str
    definitions: list[dict[str, str]]
    """The cell's own, then those that it rests on, each with its provision."""
    skill: dict[str, str]
    layers: list[Layer]
    adjustments: list[dict[str, str]]
    checks: list[dict[str, str]]
    operands: list["Trace"] = field(default_factory=list)


def trace_text(trace: Trace) -> str:
    return "\n".join(map(printable, _lines(trace)))


def _lines(trace: Trace) -> Iterator[str]:
    yield f"{trace.cell}  {trace.label}"
    yield from (f"  {name:12}{value}" for name, value in trace.figures.items())
    yield from (
        "  adjusted by {proposal} ({maker}, approved by {approver}): {reason}".format_map(a) for a in trace.adjustments
    )
    for definition in trace.definitions:
        yield "definition  {ref}  {name}".format_map(definition)
        yield "  provision {citation}".format_map(definition)
    yield "skill       {ref}  {hash}".format_map(trace.skill)
    yield f"made by     {trace.rule}"
    yield from layer_lines(trace.layers)
    yield from ("check       {id}  {status}  {rule}".format_map(check) for check in trace.checks)
    for operand in trace.operands:
        yield ""
        yield from (f"    {line}" for line in _lines(operand))


def layer_lines(layers: Sequence[Layer]) -> Iterator[str]:
    for layer in layers:
        yield f"{layer.depth:>3} {layer.kind:9}{layer.name}  {layer.note}".rstrip()
        for column, reads in layer.columns.items():
            yield f"{'':15}{column}" + (f" ← {', '.join(map(str, reads))}" if reads else "")
        if layer.selects_by:
            yield f"{'':15}rows chosen and joined by {', '.join(map(str, layer.selects_by))}"
