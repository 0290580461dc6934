"""What the product got wrong, as a person confirmed it. Nothing is changed on the strength of one."""

from collections.abc import Iterable
from dataclasses import dataclass

from bythebook.core import Record, Text


class BadCase(Record):
    run: str
    place: str
    step: str
    """The step at fault, which is always one that the run really took."""
    rule: str
    kind: str
    actual: str
    expected: str
    confirmed_by: str
    comment: str
    fix: Text
    """The smallest fix to consider."""


@dataclass(frozen=True)
class Pattern:
    step: str
    rule: str
    kind: str
    fix: Text
    cases: list[BadCase]


def patterns(cases: Iterable[BadCase]) -> list[Pattern]:
    """Groups the cases by step, rule and kind, with the commonest first."""
    found: dict[tuple[str, str, str], Pattern] = {}
    for case in cases:
        key = case.step, case.rule, case.kind
        found.setdefault(key, Pattern(*key, case.fix, [])).cases.append(case)
    return sorted(found.values(), key=lambda pattern: -len(pattern.cases))
