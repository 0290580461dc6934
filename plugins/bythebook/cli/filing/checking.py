"""Commands that apply the regulator's notation to files. They need no project."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app.filing import checking
from bythebook.app.filing.checking import SHOWN, RuleLine, RuleTally, Tolerance, Unreadable, When
from bythebook.app.showing import printable
from bythebook.cli.common import REFUSED, answer
from bythebook.core import Invalid

Files = list[Path] | None
Kinds = list[str] | None


def parse(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Show how each line of a rules file is read, or why it is refused."""
    lines = checking.parse(file)
    refused = [line for line in lines if isinstance(line.rule, Unreadable)]
    text = [printable(f"{line.number}: {_reading(line)}") for line in lines]
    summary = f"{len(lines) - len(refused)} parsed, {len(refused)} refused"
    answer({"lines": [_line(line) for line in lines]}, "\n".join([*text, summary]))
    if refused:
        raise typer.Exit(REFUSED)


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE…", help="Workbooks, CSVs of cells, or filers' tables.")],
    rules: Annotated[Path, typer.Option("--rules", metavar="FILE", help="One rule a line.")],
    key: Annotated[str | None, typer.Option("--key", metavar="COLUMN", help="What names a filer.")] = None,
    tolerance: Annotated[Tolerance, typer.Option("--tolerance")] = Tolerance.EXACT,
    places: Annotated[int | None, typer.Option(min=0, max=20, help="The decimals of the rounded figures.")] = None,
    form: Annotated[str | None, typer.Option("--form", help="The form meant where a rule names none.")] = None,
    value: Annotated[str | None, typer.Option(metavar="COLUMN", help="The figures' column in a CSV of cells.")] = None,
    scope: Annotated[str | None, typer.Option(help="For rules that hold in one scope only.")] = None,
    is_of: Annotated[Kinds, typer.Option("--is", metavar="KIND", help="A kind of filer that this one is.")] = None,
    is_not_of: Annotated[Kinds, typer.Option("--is-not", metavar="KIND", help="A kind that it is not.")] = None,
    previous: Annotated[Files, typer.Option(metavar="FILE", help="The previous period's figures.")] = None,
    last_year: Annotated[Files, typer.Option(metavar="FILE", help="Those of the same period last year.")] = None,
    year_start: Annotated[Files, typer.Option(metavar="FILE", help="Those at the end of last year.")] = None,
) -> None:
    """Check figures that were made elsewhere. Exit 3 if a rule fails, meets damage, or is evaluated nowhere."""
    given = {None: files, When.PREVIOUS: previous, When.LAST_YEAR: last_year, When.YEAR_START: year_start}
    periods = {when: paths or () for when, paths in given.items()}
    try:
        tallies = checking.check(
            rules,
            periods,
            tolerance=tolerance,
            places=places,
            key=key,
            value=value,
            form=form,
            scope=scope,
            is_of=is_of or (),
            is_not_of=is_not_of or (),
        )
    except Invalid as error:
        raise typer.BadParameter(str(error)) from None
    data = {"tolerance": tolerance, "rules": [tally.model_dump(mode="json", exclude_none=True) for tally in tallies]}
    answer(data, "\n".join(printable(line) for tally in tallies for line in _describe(tally)))
    if any(tally.failed or tally.unreadable or not tally.passed for tally in tallies):
        raise typer.Exit(REFUSED)


def _reading(line: RuleLine) -> str:
    return f"refused {line.rule}" if isinstance(line.rule, Unreadable) else str(line.rule)


def _line(line: RuleLine) -> dict[str, object]:
    common = {"line": line.number, "text": line.text}
    if isinstance(line.rule, Unreadable):
        return common | {"status": "refused", "reason": str(line.rule), "position": line.rule.position}
    return common | {"status": "parsed", "canonical": str(line.rule)}


def _describe(tally: RuleTally) -> Iterator[str]:
    verdict = "PARTLY EVALUATED" if tally.not_evaluated else "passed"
    verdict = "FAILED" if tally.failed else verdict if tally.passed else "NOT EVALUATED"
    counts = f"{tally.passed:,} passed, {tally.failed:,} failed, {tally.not_evaluated:,} not evaluated"
    yield f"{verdict}  {tally.rule}  ({counts})"
    for detail in tally.details[:SHOWN]:
        found = detail.reason or f"left {detail.left}   right {detail.right}   difference {detail.difference}"
        yield f"  {detail.place}  {found}"
