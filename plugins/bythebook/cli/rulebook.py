"""Commands on the rulebook: its regulations, definitions, terms, tables and drafts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app.rulebook import drafting, retiring, search as knowledge
from bythebook.app.rulebook.drafting import QUESTIONS
from bythebook.app.rulebook.search import MoneyAffected
from bythebook.app.showing import as_csv, printable
from bythebook.cli.common import (
    REFUSED,
    EntityOption,
    Forms,
    FromOption,
    MaybePeriod,
    MaybeUser,
    Reason,
    User,
    actor,
    answer,
    form_names,
    note,
    this_month,
)
from bythebook.core import FORM, Record, grouped

SHOWN = 20

MaybeRun = Annotated[str | None, typer.Option("--run", help="Whose data gives the money. By default the latest.")]
FormName = Annotated[str, typer.Argument(metavar="FORM")]
TermName = Annotated[str, typer.Argument(metavar="TERM")]


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Markdown, text, docx, or a PDF that holds text.")],
    as_: Annotated[str, typer.Option("--as", metavar="NAME@VERSION", help="Such as 1104@2024.")],
    start: Annotated[
        datetime | None, typer.Option("--from", formats=["%Y-%m-%d"], help="Unless the text states it.")
    ] = None,
) -> None:
    """Take in a version of a regulation, cut into provisions."""
    name, _, version = as_.strip().partition("@")
    if not name or not version:
        raise typer.BadParameter("Write --as NAME@VERSION.")
    regulation, path = knowledge.import_regulation(actor(), file, name, version, start.date() if start else None)
    count = len(regulation.provisions)
    data = {"regulation": regulation.ref, "from": str(regulation.start), "provisions": count, "file": str(path)}
    answer(data, f"{regulation.ref} has {count:,} provisions, in force from {regulation.start}.")


def show(
    ref: Annotated[str, typer.Argument(metavar="REGULATION|DEFINITION", help="name@version, or a definition's id.")],
    citation: Annotated[list[str] | None, typer.Argument(metavar="[CITATION]", help="Only what is under this.")] = None,
) -> None:
    """Print a regulation's provisions with their citations, or a definition's versions with their provisions."""
    if knowledge.is_regulation(actor(), ref):
        dates, provisions = knowledge.provisions(actor(), ref, " ".join(citation or ()))
        data = {"in_force": dates.model_dump(mode="json", by_alias=True), "provisions": list(map(dict, provisions))}
        lines = [f"{one.citation}  {one.text}".replace("\n", " ") for one in provisions]
        answer(data, _text([f"{ref}, {dates}", *lines]))
        return
    lines, listed = [], []
    for one, cited in knowledge.definitions(actor(), ref):
        sources = [{"regulation": name, **provision.model_dump()} for name, provision in cited]
        listed.append(one.model_dump(mode="json", by_alias=True) | {"provisions": sources})
        meaning = [words for text in (one.meaning, one.reading) for _, words in text or ()]
        quoted = [f"{name} {p.citation}  {p.text}".replace("\n", " ") for name, p in cited[:SHOWN]]
        lines += [f"{one.ref}  {one.name}  {one.in_force}", *(f"  {x}" for x in (*meaning, one.citation, *quoted))]
    answer({"definitions": listed}, _text(lines))


def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A definition or a regulation, as name@version.")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
    form: Forms = None,
    run: MaybeRun = None,
    user: MaybeUser = None,
) -> None:
    """Compare two versions of a definition or of a regulation, with the cells and the money affected."""
    reader = actor(user)
    if not any(knowledge.is_regulation(reader, ref) for ref in (old, new)):
        edited = knowledge.compare_definitions(reader, old, new, run)
        lines = [line for edit in edited.edits for line in (edit.part, *_signed(edit.removed, edit.added))]
        _say(edited, [*lines, *_affected(edited)])
        return
    found = knowledge.compare_regulations(reader, old, new, run, form_names(form))
    lines = [line for one in found.revisions for line in (str(one), *_signed(one.removed, one.added))]
    counts = Counter(one.difference for one in found.revisions)
    lines += ["", ", ".join(f"{count:,} {kind}" for kind, count in counts.items()) or "No provision differs."]
    for ref, (first, *more) in found.definitions.items():
        lines.append(f"Flagged: {ref} ({first}, and {len(more)} more)" if more else f"Flagged: {ref} ({first})")
    _say(found, [*lines, *_affected(found)])


def applies(
    definition: Annotated[str, typer.Argument(metavar="DEFINITION")],
    period: MaybePeriod = None,
    entity: EntityOption = None,
) -> None:
    """Say whether a definition applies to an entity and a period, and why. Exit 3 if it does not."""
    period = period or this_month()
    found = knowledge.applies(actor(), definition, period, entity)
    lines = [f"{found.definition or definition} {'applies' if found.applies else 'does not apply'} in {period}."]
    _say(found, [*lines, *(f"- {reason.en}" for reason in found.reasons)], is_refused=not found.applies)


def term(name: TermName, run: MaybeRun = None, user: MaybeUser = None) -> None:
    """Set each department's definition of a term side by side, with the money between them."""
    found = knowledge.term(actor(user), name, run)
    lines = [f"{found.term}  {found.period}  {found.run or 'no run has figures yet'}"]
    for side in found.sides:
        lines.append(f"{side.view:12}{side.definition:28}{_amount(side.amount):>24}")
        lines += [f"  {text}" for text in (side.meaning.zh, side.meaning.en, side.made_by)]
    lines += [f"{f'{gap.second} − {gap.first}':40}{grouped(gap.difference):>24}" for gap in found.between]
    _say(found, lines)


def search(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION")],
    period: MaybePeriod = None,
    limit: Annotated[int, typer.Option("--limit", min=1, max=20)] = 5,
) -> None:
    """Find what the rulebook says, as it holds in a period. Exit 3, and a gap is logged, if it is unknown."""
    found = knowledge.search(actor(), " ".join(question), period or this_month(), limit)
    for line in found.notes:
        note(line)
    lines = []
    for hit in found.hits:
        lines.append(f"{hit.id}  {hit.title}  ({hit.kind}, {hit.version})")
        lines += [f"  {text}" for text in (" ".join(hit.excerpt.split()), hit.citation) if text.strip()]
    lines += [f"Caution: {caution}" for caution in found.cautions]
    unknown = f"unknown: the rulebook of {found.period} has no answer to that."
    _say(found, lines or [unknown], is_refused=not found.hits)


def catalogue(period: MaybePeriod = None) -> None:
    """List the tables and columns, with their owners, types, data classes and the definitions that they feed."""
    entries = knowledge.catalogue(actor(), period or this_month())
    names = ("owner", "type", "data_class", "references")
    rows = [
        {"id": e.id, "names": e.title, **{n: e.facts.get(n, "") for n in names}, "feeds": " ".join(e.neighbours)}
        for e in entries
    ]
    table = [["id", "names", *names, "feeds"], *(list(row.values()) for row in rows)]
    answer({"catalogue": rows}, as_csv(table).rstrip())


def health(period: MaybePeriod = None) -> None:
    """Report the five measures, and a worklist. Exit 3 unless coverage is whole and nothing conflicts."""
    found = knowledge.health(actor(), period or this_month())
    lines = [f"{name.replace('_', ' '):11}{value}" for name, value in found if name != "worklist"]
    lines += [f"{task.do:9}{task.subject}: {task.why.en}" for task in found.worklist]
    _say(found, lines, is_refused=not found.is_sound)


def draft(
    form: FormName,
    workbook: Annotated[Path, typer.Argument(metavar="WORKBOOK", help="The blank .xlsx or .xls.")],
    checks: Annotated[Path, typer.Option("--checks", metavar="FILE", help="Its checks, one a line.")],
    sheet: Annotated[str | None, typer.Option("--sheet")] = None,
    period: MaybePeriod = None,
) -> None:
    """Draft a form, its checks and its cases from a blank workbook, and list the questions for a person."""
    found = drafting.draft(actor(), _form_name(form), workbook, sheet, checks, period or this_month())
    asked = f"{len(found.questions)} questions are in {Path(found.folder, QUESTIONS)}"
    summary = f"{len(found.bound)} rows and columns are bound. {asked}"
    _say(found, [*(f"{place}: {definition}" for place, definition in found.bound.items()), summary])


def confirm(form: FormName, user: User) -> None:
    """Take a draft into the rulebook, once its questions are answered."""
    files = drafting.confirm(actor(user), _form_name(form))
    answer({"files": files}, "\n".join([*files, "Next: bythebook skills freeze"]))


def retire(
    forms: Annotated[list[str], typer.Argument(metavar="FORM…")], since: FromOption, reason: Reason, user: User
) -> None:
    """Stop filing forms from a period on. Earlier periods can still be run, resubmitted and replayed."""
    found = retiring.retire(actor(user), form_names(forms), since, reason)
    names, start = ", ".join(found.retirement.forms), found.retirement.start
    lines = [f"{names}: retired from {start}, under `retired` in bythebook.yaml."]
    if not found.is_in_effect:
        lines.append(f"It takes a second person: bythebook confirm --period {since} --user NAME")
    if found.checks:
        lines.append(f"These checks of other forms are then not evaluated: {', '.join(found.checks)}")
    if found.indicators:
        lines.append(f"These indicators are then not worked out: {', '.join(found.indicators)}")
    if found.lost_definitions:
        lines.append(f"To run an earlier period, restore the definitions {', '.join(found.lost_definitions)}.")
    data = {
        "forms": found.retirement.forms,
        "from": str(start),
        "in_effect": found.is_in_effect,
        "checks": found.checks,
        "indicators": found.indicators,
        "lost_definitions": found.lost_definitions,
    }
    answer(data, _text(lines))


def _form_name(typed: str) -> str:
    [name] = form_names([typed])
    if not re.fullmatch(FORM, name) or len(name) > 31:
        raise typer.BadParameter("A form's name is like G01 or G01_II.")
    return name


def _signed(removed: Iterable[str], added: Iterable[str]) -> list[str]:
    return [*(f"  - {text}" for text in removed), *(f"  + {text}" for text in added)]


def _affected(found: MoneyAffected) -> Iterator[str]:
    by_form = Counter(cell.partition("[")[0] for cell in found.cells)
    yield f"Cells that rest on it: {', '.join(f'{count:,} of {form}' for form, count in by_form.items()) or 'none'}."
    if found.money:
        yield f"The money in {len(found.money):,} cells, on the data of {found.run}, largest first:"
    for one in found.money[:SHOWN]:
        yield f"  {one.cell:20}{_amount(one.before):>26}{_amount(one.after):>26}{_amount(one.difference):>26}".rstrip()
    yield from found.notes


def _amount(amount: Decimal | None) -> str:
    return "" if amount is None else grouped(amount)


def _text(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines))


def _say(result: Record, lines: Iterable[str], *, is_refused: bool = False) -> None:
    answer(result.model_dump(mode="json"), _text(lines))
    if is_refused:
        raise typer.Exit(REFUSED)
