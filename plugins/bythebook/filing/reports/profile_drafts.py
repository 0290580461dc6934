"""What a folder's profile suggests, as YAML to paste. Whatever could not be guessed is a comment with a ? in it."""

from collections.abc import Iterator, Mapping

from bythebook.core import Text, listed, tr
from bythebook.filing.reports.profile import Wording
from bythebook.harness.access import MASK
from bythebook.intake.profiling.records import MAX_CODES, ColumnProfile, TableProfile
from bythebook.rulebook.documents import in_one_line
from bythebook.rulebook.project import SETTINGS
from bythebook.rulebook.sources import SKIPPED, SOURCES, Registration
from bythebook.rulebook.tables import Table

_GUESS = tr("a guess")


def names_draft(profiles: Mapping[str, TableProfile], tables: Mapping[str, Table], say: Wording) -> str:
    files = [f"{name}: {in_one_line(one.file_name)}" for name, one in profiles.items() if one.file_name]
    files += [f"# {name}: ?" for name, one in profiles.items() if not one.file]
    columns, codes = list[str](), list[str]()
    for table, one in profiles.items():
        for name, column in one.columns.items():
            if not one.declaration.columns:
                columns += _header(f"{table}.{name}", column, may_be_absent=tables[table].columns[name].may_be_absent)
            codes += _section(f"{table}.{name}", list(_codes(column)))
    parts = [*_section("files", files), *_section("columns", columns), *_section("codes", codes)]
    advice = tr("Guesses. Check each one, then merge them into `names` in {file}.", file=SETTINGS)
    return _document(say(advice), _section("names", parts))


def sources_draft(
    profiles: Mapping[str, TableProfile], tables: Mapping[str, Table], sources: Mapping[str, Registration], say: Wording
) -> str:
    """Each entry is whole, with all that is registered already, so that it can take the old one's place."""
    lines = []
    for name, one in profiles.items():
        registered = sources.get(name, Registration())
        if one.declaration != registered.declaration:
            lines += _section(name, list(_entry(one, tables[name], registered, say)))
    advice = tr("Guesses. Check each one, then put it in {file}, in place of any entry for its table.", file=SOURCES)
    return _document(say(advice), lines)


def _entry(one: TableProfile, table: Table, registered: Registration, say: Wording) -> Iterator[str]:
    was = registered.model_dump(exclude_defaults=True)
    for key, value in (was | one.declaration.model_dump(exclude_defaults=True)).items():
        if key == "columns" and one.lacks_header:
            yield from _section(key, list(_guessed_columns(one, table, say)))
        else:
            remark = "" if was.get(key) == value else f"  # {say(_GUESS)}"
            yield f"{key}: {in_one_line(value)}{remark}"


def _guessed_columns(one: TableProfile, table: Table, say: Wording) -> Iterator[str]:
    names = one.declaration.columns
    width = max(map(len, names))
    for number, name in enumerate(names, 1):
        yield f"- {name:{width}}  # {number}: {say(_how_sure(name, one))}"
    for name, column in one.columns.items():
        if column.header is None and not table.columns[name].may_be_absent:
            yield f"# ?: {name}"


def _how_sure(name: str, one: TableProfile) -> Text:
    if name == SKIPPED:
        return tr("not recognised, and not read")
    rivals = one.columns[name].rivals if name in one.columns else ()
    if SKIPPED in rivals:
        return tr("a guess by its place; a column that is not read fits as well")
    return tr("a guess by its place; it could be {rivals}", rivals=listed(rivals)) if rivals else _GUESS


def _header(path: str, column: ColumnProfile, *, may_be_absent: object) -> Iterator[str]:
    if column.is_guess:
        yield f"{path}: {in_one_line(column.header)}"
    elif column.header is None and not may_be_absent:
        yield f"# {path}: ?"


def _codes(column: ColumnProfile) -> Iterator[str]:
    for code in dict.fromkeys(column.guesses.values()):
        yield f"{in_one_line(code)}: {in_one_line([text for text, guess in column.guesses.items() if guess == code])}"
    for text, count in column.unmapped.most_common(MAX_CODES):
        if text not in (*column.guesses, MASK):
            yield f"# ?: {in_one_line(text)}  ({count:,})"


def _section(name: str, lines: list[str]) -> list[str]:
    """A key with only comments under it would read as blank text, so it is a comment too."""
    mark = "# " if all(line.lstrip().startswith("#") for line in lines) else ""
    return [f"{mark}{name}:", *(f"  {line}" for line in lines)] if lines else []


def _document(advice: str, lines: list[str]) -> str:
    return "\n".join([f"# {advice}", *lines, ""]) if lines else ""
