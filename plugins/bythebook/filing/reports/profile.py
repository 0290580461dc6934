"""A folder's profile for a terminal, and the draft of the `names` that it suggests."""

import json
from collections.abc import Iterator, Mapping

from bythebook.intake.damage import DAMAGES
from bythebook.intake.profile import MAX_CODES, ColumnProfile, TableProfile
from bythebook.pages.terminal import printable
from bythebook.rulebook.tables import Column, Table


def profile_text(profiles: Mapping[str, TableProfile], tables: Mapping[str, Table]) -> str:
    return "\n".join(printable(line) for name, one in profiles.items() for line in _table(one, tables[name]))


def _table(one: TableProfile, table: Table) -> Iterator[str]:
    if one.file is None:
        yield f"{table.table}: no file"
        return
    yield f"{table.table}: {one.file}{' (a guess)' if one.is_guess else ''}, {one.problem or f'{one.rows:,} rows'}"
    for name, column in one.columns.items():
        yield from (f"  {name}: {line}" for line in _column(column, table.columns[name]))
    if one.unused:
        yield f"  not used: {', '.join(one.unused)}"
    if one.unread:
        yield f"  sheets that are not read: {', '.join(one.unread)}"


def _column(one: ColumnProfile, column: Column) -> Iterator[str]:
    if one.header is None:
        yield "missing, as it may be" if column.may_be_absent else "missing"
    elif one.is_guess:
        yield f"missing; it may be {one.header}, which is counted in its place"
    if one.blanks:
        yield f"{one.blanks:,} blank{', as it may be' if column.optional else ''}"
    for rule, count in one.damaged.items():
        yield f"{count:,} × a value that {DAMAGES[rule].what.en}"
    if one.unmapped:
        listed = ", ".join(f"{text} ({count:,})" for text, count in one.unmapped.most_common(MAX_CODES))
        yield f"unmapped codes: {listed}{' …' if len(one.unmapped) > MAX_CODES else ''}"


def draft(profiles: Mapping[str, TableProfile]) -> str:
    """The draft is YAML, in which whatever could not be guessed is a comment with a ? in it."""
    files = [f"{name}: {_quoted(one.file)}" for name, one in profiles.items() if one.is_guess]
    files += [f"# {name}: ?" for name, one in profiles.items() if not one.file]
    columns, codes = [], []
    for table, one in profiles.items():
        for name, column in one.columns.items():
            if column.is_guess or not column.header:
                columns.append(f"{table}.{name}: {_quoted(column.header)}" if column.header else f"# {table}.{name}: ?")
            codes += _section(f"{table}.{name}", list(_codes(column)))
    parts = [*_section("files", files), *_section("columns", columns), *_section("codes", codes)]
    advice = "# Guesses. Check each one, then merge them into `names` in bythebook.yaml."
    return "\n".join([advice, *_section("names", parts), ""]) if parts else ""


def _section(name: str, lines: list[str]) -> list[str]:
    """A key with only comments under it would read as blank text, so it is a comment too."""
    mark = "# " if all(line.lstrip().startswith("#") for line in lines) else ""
    return [f"{mark}{name}:", *(f"  {line}" for line in lines)] if lines else []


def _codes(column: ColumnProfile) -> Iterator[str]:
    for code in dict.fromkeys(column.guesses.values()):
        yield f"{code}: {_quoted([text for text, guess in column.guesses.items() if guess == code])}"
    for text, count in column.unmapped.most_common(MAX_CODES):
        if text not in column.guesses:
            yield f"# ?: {_quoted(text)}  ({count:,} rows)"


def _quoted(value: object) -> str:
    return printable(json.dumps(value, ensure_ascii=False))
