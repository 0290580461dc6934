"""A folder's profile in words. For a terminal, they are in English and in the regime's other language."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter

from bythebook.core import Regime, Text, red_lines, tr
from bythebook.harness.access import MASK
from bythebook.intake.damage import DAMAGES
from bythebook.intake.files.listing import some
from bythebook.intake.profiling.records import MAX_CODES, ColumnProfile, FolderProfile, TableProfile
from bythebook.pages.terminal import printable
from bythebook.rulebook.tables import Column, Table

Wording = Callable[[Text], str]


@dataclass(frozen=True)
class TableDescription:
    title: Text
    state: Text
    details: list[Text]


def wording_of(regime: Regime) -> Wording:
    return lambda text: "  ".join(dict.fromkeys(getattr(text, one) for one in ("en", *regime.languages)))


def masked(one: TableProfile, hidden: Collection[str], *, hides_any: bool) -> TableProfile:
    """Takes out each value that could be a hidden column's. `hides_any` is whether any table has such a column.

    A column that is only guessed may truly be a hidden one, and a file that is only guessed may be another table.
    """
    if not (hidden or (one.is_guess and hides_any)):
        return one
    columns = {}
    for name, column in one.columns.items():
        is_unsure = name in hidden or column.is_guess or one.is_guess
        unmapped = Counter({MASK: column.unmapped.total()} if column.unmapped else {})
        own = replace(column, unmapped=unmapped, guesses={}) if is_unsure else column
        is_header_hidden = column.is_guess and not one.may_show_header
        columns[name] = replace(own, header=None, is_guess=False) if is_header_hidden else own
    return replace(one, columns=columns, unused=one.unused if one.may_show_header else [MASK] * len(one.unused))


def profile_text(found: FolderProfile, tables: Mapping[str, Table], say: Wording, *, has_drafts: bool) -> str:
    lines = [line for name, one in found.tables.items() for line in _table(one, tables[name], say)]
    lines += _labelled(say(tr("files that are not read")), some(found.unread))
    if not has_drafts:
        lines += ["", say(tr("There is no name or declaration to suggest."))]
    return "\n".join(map(printable, lines))


def described(one: TableProfile, table: Table) -> TableDescription:
    zh, en = (_details(one, table, attrgetter(language)) if one.file else () for language in ("zh", "en"))
    return TableDescription(table.title, _summary(one), [Text(zh=a, en=b) for a, b in zip(zh, en, strict=True)])


def _summary(one: TableProfile) -> Text:
    if one.file is None:
        return tr("no file")
    state = tr("it cannot be read") if red_lines(one.findings) else tr("{rows:,} rows", rows=one.rows)
    return tr("a guess, {state}", state=state) if one.is_guess else state


def _table(one: TableProfile, table: Table, say: Wording) -> Iterator[str]:
    if one.file is None:
        yield from _labelled(table.table, say(_summary(one)))
        return
    yield f"{table.table}: {one.file}, {say(_summary(one))}"
    yield from (f"  {line}" for line in _details(one, table, say))


def _details(one: TableProfile, table: Table, say: Wording) -> Iterator[str]:
    for finding in one.findings:
        yield f"{finding.rule}: {say(finding.message)}"
        yield f"  {say(finding.next_step)}"
    if one.lacks_header:
        yield say(tr("it has no header, so its columns are guessed from their values"))
    for name, column in one.columns.items():
        yield from (f"{name}: {line}" for line in _column(column, table.columns[name], one, say))
    yield from _labelled(say(tr("not used")), ", ".join(one.unused))
    yield from _labelled(say(tr("sheets that are not read")), ", ".join(one.unread))
    if one.unread_rows:
        yield say(tr("{count:,} rows hold something outside the table", count=one.unread_rows))


def _column(one: ColumnProfile, column: Column, table: TableProfile, say: Wording) -> Iterator[str]:
    yield from map(say, _state(one, column, table))
    yield from _labelled(say(tr("taken for blanks, as a guess")), _counts(one.markers))
    yield from _labelled(say(tr("unmapped codes")), _counts(one.unmapped))


def _labelled(label: str, items: str) -> list[str]:
    return [f"{label}: {items}"] if items else []


def _state(one: ColumnProfile, column: Column, table: TableProfile) -> Iterator[Text]:
    if one.header is None:
        yield tr("missing, as it may be") if column.may_be_absent else tr("missing")
    elif one.is_guess and not table.lacks_header:
        yield tr("missing; it may be {header}, which is counted in its place", header=one.header)
    if one.unit:
        yield tr("the file says “{unit}”, which is not declared", unit=one.unit)
    if one.blanks and column.optional:
        yield tr("{count:,} blank, as it may be", count=one.blanks)
    elif one.blanks:
        yield tr("{count:,} blank", count=one.blanks)
    for rule, count in one.damaged.items():
        yield tr("{count:,} × a value that {is_damaged}", count=count, is_damaged=DAMAGES[rule].what)


def _counts(found: Counter[str]) -> str:
    shown = ", ".join(f"{text} ({count:,})" for text, count in found.most_common(MAX_CODES))
    return f"{shown} …" if len(found) > MAX_CODES else shown
