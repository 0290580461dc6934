"""Brings in the returns that were filed before bythebook, each kept with its provenance."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Cell, Frequency, Period, Refused, Text, joined, listed, sentences, tr
from bythebook.core.period import PARTS_OF_A_YEAR
from bythebook.filing.editions.history import IMPORT, History, Import, ImportedReturn
from bythebook.filing.editions.manifest import EditionManifest
from bythebook.filing.priors import FiledForm
from bythebook.filing.reports.workbook import TEST_PROJECT, is_draft
from bythebook.harness.events import Imported
from bythebook.harness.journal import Journal
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows.releasing import MANIFEST, DoNotSend
from bythebook.intake.damage import Damaged
from bythebook.intake.files.listing import as_text_name
from bythebook.intake.files.workbook import sheet_tops
from bythebook.intake.files.workbooks.kinds import WORKBOOKS, is_plain_text
from bythebook.intake.returns.figures import FilledReturn
from bythebook.intake.returns.filled import filled_forms
from bythebook.intake.words import FileWords
from bythebook.pages.tables import TEST_COLUMN
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellKind
from bythebook.rulebook.project import Project
from bythebook.store.durable import reading

_YEAR = r"(?<![0-9])((?:19|20)[0-9]{2})"
_NAMED = re.compile(rf"{_YEAR}[-_ ]?(Q[1-4]|H[12]|W[0-9]{{2}}|[0-9]{{2}}-T[1-3])(?![0-9])")
_FISCAL = re.compile(r"FYE[0-9]{4}-[0-9]{2}(?:-[QH][0-9])?")
_WORDS = FileWords.known()
_DATED = re.compile(
    rf"{_YEAR}(?:\s*(?:_|{_WORDS.after_year})\s*([0-9]{{1,2}})(?:\s*(?:_|{_WORDS.after_month})\s*([0-9]{{1,2}}))?"
    r"|([0-9]{2})([0-9]{2})?)(?![0-9])"
)


@dataclass(frozen=True)
class ImportResult:
    run: str
    imported: list[ImportedReturn]
    skipped: list[Text]


def import_history(
    project: Project,
    entity: Entity,
    folder: Path,
    actor: str,
    *,
    replace: bool,
    period: Period | None = None,
    permit: Callable[[Iterable[str]], None] = lambda _: None,
) -> ImportResult:
    """All of the folder, or none of it: a history with a silent hole or a misread period would bend the bands.

    `permit` is given the forms that the folder holds, and may refuse them.
    """
    if not folder.is_dir():
        raise Refused("{folder} is not a folder.", folder=folder)
    reader = _ReturnReader(project, entity, period)
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        reader.read(path, as_text_name(os.fsencode(path.relative_to(folder).as_posix())))
    permit(sorted({form for form, _ in reader.found}))
    history = History(project, entity.id)
    for new in reader.found.values():
        old = history.imported(new.form).get(new.period)
        if old and old.figures != new.figures and not replace:
            named = {"file": new.file, "form": new.form, "period": new.period, "old": old.file}
            differs = tr("{file}: {form} for {period} differs from {old}, imported before.", **named)
            reader.problems.append(
                sentences([differs, tr("To take the new figures, ask to replace it (`--replace`).")])
            )
    if reader.problems:
        heading = tr("Nothing was imported.")
        raise Refused(joined([heading, *reader.problems], "\n"))
    if not reader.found:
        empty = tr("None of the files holds a form of this project.")
        raise Refused(joined([empty, *reader.skipped], "\n"))
    returns = tuple(reader.found.values())
    record = Import(entity=entity.id, folder=str(folder.resolve()), returns=returns, is_test=project.is_test)
    return ImportResult(keep_import(project, record, actor).run, list(record.returns), reader.skipped)


def keep_import(project: Project, record: Import, actor: str) -> Journal:
    with project.store.transaction():
        journal = Journal.open(project.store, IMPORT, record.entity, actor, record)
        inputs = {one.file: one.delivered for one in record.returns}
        journal.append(actor, Imported(subject=record.entity, files=inputs))
    return journal


def newest_layouts(registry: Registry) -> dict[str, Form]:
    newest = {skill.manifest.subject: skill for skill in _versions(registry)}
    return {form: form_of(skill) for form, skill in newest.items()}


def layout_of(registry: Registry, form: str, period: Period) -> Form:
    """A period that is older than every version of the form is read by the first."""
    versions = [skill for skill in _versions(registry) if skill.manifest.subject == form]
    begun = [skill for skill in versions if skill.manifest.in_force.start <= period.end]
    return form_of(begun[-1] if begun else versions[0])


def _versions(registry: Registry) -> list[Skill]:
    computes = (skill for skill in registry.skills.values() if skill.manifest.kind == COMPUTE.kind)
    return sorted(computes, key=lambda skill: skill.manifest.order)


class _ReturnReader:
    def __init__(self, project: Project, entity: Entity, period: Period | None) -> None:
        self._entity = entity
        self._given = period
        self._files = project.store.files
        self._is_test = project.is_test
        self._registry = Registry(project.root)
        self._forms = newest_layouts(self._registry)
        self.found: dict[tuple[str, Period], ImportedReturn] = {}
        self.skipped: list[Text] = []
        self.problems: list[Text] = []

    def read(self, path: Path, name: str) -> None:
        if path.suffix.lower() not in (*WORKBOOKS, ".csv") or path.name.startswith(("~$", ".")):
            self.skipped.append(tr("{file}: not a workbook or a CSV", file=name))
            return
        try:
            with reading(name):
                delivered = self._files.put_file(path)
                returns = self._returns(self._files.path(delivered), name)
                if returns and not self._is_test and _is_test_edition(path):
                    raise Refused("it is a test edition, and no return that was filed")
                for form, period, one in returns:
                    self._keep(form, period, one, name, delivered)
            if not returns:
                self.skipped.append(tr("{place}: no form of this project", place=name))
        except Refused as refusal:
            self.problems.append(refusal.text)

    def _returns(self, path: Path, name: str) -> list[tuple[Form, Period, FilledReturn]]:
        """The newest layouts find each return's period, and then that period's own layout reads it."""
        notes: list[Text] = []
        filled = list(filled_forms(path, name, self._forms, notes))
        if any(is_draft(titles) for _, titles, _ in filled):
            raise Refused("it is a draft, and no return that was filed")
        found = [(form, _period(form, self._entity, name, titles, self._given), one) for form, titles, one in filled]
        for index, (form, period, _) in enumerate(found):
            own = layout_of(self._registry, form.form, period)
            if own != form:
                notes = []
                found[index] = own, period, [*filled_forms(path, name, self._forms | {own.form: own}, notes)][index][2]
        self.skipped += notes
        return found

    def _keep(self, form: Form, period: Period, one: FilledReturn, name: str, delivered: str) -> None:
        one.remove_dust()
        values: dict[Cell, Decimal] = {}
        for cell, rule in form.cells.items():
            # A percentage is 4.35 in one workbook and 0.0435 in the next. No later period reads a text.
            is_taken = rule.kind in (CellKind.AMOUNT, CellKind.COUNT)
            value = one.values.get((cell.row, cell.column)) if is_taken else None
            if isinstance(value, Damaged):
                raise Refused("{cell}: {value}", cell=cell, value=value)
            if value is not None:
                values[cell] = value
        if not any(value for cell, value in values.items() if not form.cells[cell].is_constant):
            self.skipped.append(tr("{file}: {form} is blank", file=name, form=form.form))
            return
        filed = FiledForm.of(values)
        figures = self._files.put_record(filed)
        new = ImportedReturn(
            form=form.form,
            period=period,
            file=name,
            delivered=delivered,
            figures=figures,
            cells=len(values),
            fingerprint=filed.fingerprint,
        )
        if (old := self.found.setdefault((form.form, period), new)).figures != figures:
            raise Refused(
                "{form} for {period} differs from that in {file}; keep the one that was filed last",
                form=form.form,
                period=period,
                file=old.file,
            )


def _is_test_edition(path: Path) -> bool:
    """The manifest beside it says so, or else the file itself does."""
    with suppress(OSError, ValidationError):
        return EditionManifest.model_validate_json(path.with_name(MANIFEST).read_bytes()).test_project
    if path.suffix.lower() not in WORKBOOKS or is_plain_text(path):
        return TEST_COLUMN.encode() in path.read_bytes()
    texts = (str(text) for top in sheet_tops(path).values() for row in top.rows for text in row if text)
    return any(mark in text for text in texts for mark in (TEST_PROJECT, TEST_COLUMN, DoNotSend.TEST.text.en))


def _period(form: Form, entity: Entity, name: str, titles: tuple[str, ...], given: Period | None) -> Period:
    """The period that the file's name, or failing that its folders, and the sheet's titles agree on."""
    named = partial(ends_in, form, year_end=entity.year_end)
    ends = (named(Path(name).name) or named(name)) | named(*titles)
    if given and ends - {given.end}:
        raise Refused(
            "{id} is dated {day}, and so is not of {period}", id=form.form, day=min(ends - {given.end}), period=given
        )
    ends = {given.end} if given else ends
    if len(ends) != 1:
        found = tr("several periods ({ends})", ends=listed(sorted(ends))) if ends else tr("no period")
        raise Refused(
            "its path and titles give {found} for {id}. Put one in its name, as in 2026-09", found=found, id=form.form
        )
    [end] = ends
    frequency = form.frequency_in(entity.scopes)
    period = Period.containing(end, frequency, entity.year_end)
    if period.end != end:
        raise Refused("{id} has periods such as {period}, and none ends on {end}", id=form.form, period=period, end=end)
    return period


def ends_in(form: Form, *texts: str, year_end: int) -> set[date]:
    """The last days of the periods that those texts name."""
    return {end for text in texts for end in _ends(unicodedata.normalize("NFKC", text).upper(), form, year_end)}


def _ends(text: str, form: Form, year_end: int) -> Iterator[date]:
    for pattern, spelling in {_WORDS.written_on: "", **_WORDS.period_names}.items():
        text = re.sub(pattern, spelling, text)
    spellings, text = _FISCAL.findall(text), _FISCAL.sub("", text)
    spellings += [f"{year}-{rest}" for year, rest in _NAMED.findall(text)]
    text = _NAMED.sub("", text)
    for year, *parts in _DATED.findall(text):
        month, *day = (int(part) for part in parts if part)
        with suppress(ValueError):
            yield date(int(year), month, *day) if day else Period.parse(f"{year}-{month:02}").end
    if form.frequency is Frequency.YEAR:
        spellings += re.findall(rf"{_YEAR}(?![0-9])", _DATED.sub("", text))
    for spelling in spellings:
        with suppress(ValueError):
            period = Period.parse(spelling)
            # Beside a fiscal year, 2026-Q1 could be either the calendar's quarter or the entity's.
            if period.year_end == year_end or period.frequency not in PARTS_OF_A_YEAR:
                yield period.end
