"""Applies the check notation to figures that were made elsewhere. That needs no project, and so no actor."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bythebook.checks.external_returns import (
    ExternalReturn,
    RuleLine as RuleLine,
    RuleTally as RuleTally,
    Tolerance as Tolerance,
    sheet_of,
)
from bythebook.core import Invalid, Refused, Text, joined, listed, tr
from bythebook.core.cell import form_id
from bythebook.core.regime import known_scopes
from bythebook.filing.external_returns import read_returns, read_rules
from bythebook.notation.syntax import Rule, When as When
from bythebook.notation.text import Unreadable as Unreadable
from bythebook.notation.verdicts import FilerProfile
from bythebook.pages.terminal import SHOWN as SHOWN, printable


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
    scope: str | None = None,
    is_of: Sequence[str] = (),
    is_not_of: Sequence[str] = (),
) -> list[RuleTally]:
    """The files of the period itself are under None. One line of the rules that cannot be read refuses them all."""
    lines = read_rules(rules)
    if refused := [line for line in lines if isinstance(line.rule, Unreadable)]:
        said = [tr("{file}, line {number}, {why}", file=rules, number=line.number, why=line.rule) for line in refused]
        raise Refused(joined((Text(zh=printable(one.zh), en=printable(one.en)) for one in said), "\n"))
    parsed = [line.rule for line in lines if isinstance(line.rule, Rule)]
    if scope and scope not in (scopes := {*known_scopes(), *(base for rule in parsed for base in rule.bases)}):
        raise Invalid("There is no scope {scope}. Give one of: {scopes}.", scope=scope, scopes=listed(sorted(scopes)))
    filer = FilerProfile((scope,) if scope else (), _kinds(parsed, is_of, is_not_of))
    several = sum(map(len, files.values())) > 1
    sheets = {
        when: {
            name: sheet_of(
                found.values,
                tolerance,
                places,
                filers=found.of_filers,
                units=found.units,
                column_order=found.column_order,
            )
            for name, found in read_returns(paths, parsed, key, value, needs_key=several).items()
        }
        for when, paths in files.items()
    }
    outside = ExternalReturn(sheets, form and form_id(form), filer, tolerance)
    return [outside.tally(line) for line in lines]


def _kinds(rules: Sequence[Rule], is_of: Sequence[str], is_not_of: Sequence[str]) -> dict[str, bool]:
    named = sorted({kind.words for rule in rules for kind in rule.kinds})
    for kind in (*is_of, *is_not_of):
        if kind not in named:
            kinds = listed(named) if named else tr("no kind at all")
            raise Invalid("No rule names the kind of filer “{kind}”. They name {kinds}.", kind=kind, kinds=kinds)
        if kind in is_of and kind in is_not_of:
            raise Invalid("The filer is said both to be “{kind}” and not to be.", kind=kind)
    return dict.fromkeys(is_of, True) | dict.fromkeys(is_not_of, False)
