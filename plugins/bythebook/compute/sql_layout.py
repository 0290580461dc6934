"""Lays generated SQL out as a person would write it."""

import re
import textwrap
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

WIDTH = 104
"""A line is wrapped here, which leaves room to indent it."""
_WORD = re.compile(r"(?:'[^']*'|\S)+")


def indented(text: str) -> str:
    return textwrap.indent(text, "    ")


def filled(parts: Iterable[str]) -> str:
    """Puts as many parts on a line as fit. Only a part longer than a line is broken, and never in a literal."""
    first, *rest = (word for part in parts for word in (_WORD.findall(part) if len(part) > WIDTH else [part]))
    lines = [first]
    for word in rest:
        if len(lines[-1]) + len(word) < WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(indented(word))
    return "\n".join(lines)


def with_commas(items: Iterable[str]) -> list[str]:
    *others, last = items
    return [*(f"{item}," for item in others), last]


def all_of(before: str, tests: Iterable[str]) -> str:
    first, *others = list(tests) or ["true"]
    return filled([f"{before} {first}", *(f"and {test}" for test in others)])


def comment(text: str) -> str:
    """Only what is inert in Jinja and in every engine is kept: no quote, brace, star, semicolon or line break."""
    words = re.sub(r"[^\w ,.:()/&+<>=-]", " ", text.replace("'", "").replace("%", " percent")).split()
    return " ".join(["--", *words])


def select(fields: Iterable[str], *clauses: str) -> str:
    """Plain columns share lines, and whatever is worked out has one to itself. An empty clause is left out."""
    fields = list(fields)
    head = f"select {', '.join(fields)}"
    if len(head) > WIDTH or "\n" in head:
        runs = groupby(with_commas(fields), key=lambda field: " " not in field)
        lines = (filled(run).replace("\n    ", "\n") if is_plain else "\n".join(run) for is_plain, run in runs)
        head = "select\n" + indented("\n".join(lines))
    return "\n".join([head, *filter(None, clauses)])


def where(tests: Sequence[str]) -> str:
    return all_of("where", tests) if tests else ""


def group_by(keys: Collection[str]) -> str:
    return filled(["group by", *with_commas(keys)]) if keys else ""


def case(subject: str, branches: Iterable[str]) -> str:
    return "\n".join([f"case {subject}".rstrip(), *map(indented, branches), "end"])


def union(queries: Iterable[str]) -> str:
    return "\nunion all\n".join(queries)


def step(name: str, query: str, about: str) -> str:
    return f"-- {about}\n{name} as (\n{indented(query)}\n)"


def model(heading: str, steps: Iterable[str], result: str) -> str:
    return f"{heading}\n\nwith\n\n" + ",\n\n".join(steps) + f"\n\n{result}\n"
