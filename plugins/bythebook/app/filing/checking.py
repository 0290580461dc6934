"""Applying the regulator's notation to figures that were made elsewhere. It needs no project, and so no actor."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bythebook.checks.outside import ExternalReturn, sheet_of
from bythebook.checks.outside import RuleLine as RuleLine
from bythebook.checks.outside import RuleTally as RuleTally
from bythebook.checks.outside import Tolerance as Tolerance
from bythebook.core.errors import Refused
from bythebook.filing.external_returns import read_returns, read_rules
from bythebook.notation.syntax import Basis as Basis
from bythebook.notation.syntax import Rule
from bythebook.notation.syntax import When as When
from bythebook.notation.text import Unreadable as Unreadable
from bythebook.pages.terminal import SHOWN as SHOWN
from bythebook.pages.terminal import printable


def parse(rules: Path) -> Sequence[RuleLine]:
    return read_rules(rules)


def check(
    rules: Path,
    files: Mapping[When | None, Sequence[Path]],
    *,
    tolerance: Tolerance = Tolerance.EXACT,
    places: int | None = None,
    key: str | None = None,
    value: str | None = None,
    form: str | None = None,
    scope: Basis | None = None,
) -> list[RuleTally]:
    """The files of the period itself are under None. One line of the rules that cannot be read refuses them all."""
    lines = read_rules(rules)
    if refused := [f"{rules}, line {line.number}, {line.rule}" for line in lines if isinstance(line.rule, Unreadable)]:
        raise Refused("\n".join(map(printable, refused)))
    parsed = [line.rule for line in lines if isinstance(line.rule, Rule)]
    several = sum(map(len, files.values())) > 1
    sheets = {
        when: {
            name: sheet_of(found.values, tolerance, places, filers=found.of_filers, units=found.units)
            for name, found in read_returns(paths, parsed, key, value, needs_key=several).items()
        }
        for when, paths in files.items()
    }
    outside = ExternalReturn(sheets, form and form.upper(), scope)
    return [outside.tally(line) for line in lines]
