"""What an entity has filed: signed editions and, where there is none, imported returns."""

from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache

from bythebook.compute.rounding import Filed
from bythebook.core import Cell, Period, Record, Sha256, Stored
from bythebook.filing.dual.comparison import Comparison
from bythebook.filing.editions.edition import Edition, editions_of
from bythebook.filing.priors import FiledForm, Prior
from bythebook.filing.states import Step
from bythebook.harness.journal import Journal, JournalKind
from bythebook.rulebook.project import Project

IMPORT = JournalKind("import")
MAX_PERIODS = 60


class ImportedReturn(Record):
    form: str
    period: Period
    file: str
    delivered: Sha256
    figures: Sha256
    cells: int
    fingerprint: Sha256 | None = None
    """Of the figures, so that they need not be read for it."""


class Import(Stored):
    entity: str
    folder: str
    returns: tuple[ImportedReturn, ...]
    is_test: bool | None = None
    """Whether a test project took it in. None where the release that did so kept no note."""


class History:
    def __init__(self, project: Project, entity: str) -> None:
        self._project = project
        self._entity = entity
        self._files = project.store.files
        self._filed: dict[str, bytes] = {}

    @cached_property
    def all_editions(self) -> list[Edition]:
        return editions_of(self._project, self._entity)

    def editions(self, form: str) -> dict[Period, Edition]:
        """The latest of each period."""
        return {edition.period: edition for edition in self.all_editions if edition.form == form}

    def imported(self, form: str) -> dict[Period, ImportedReturn]:
        return {one.period: one for _, one in self._imports if one.form == form}

    @cached_property
    def imported_ends(self) -> set[date]:
        """The last day of each period that has an imported return."""
        return {one.period.end for _, one in self._imports}

    def journal_of(self, imported: ImportedReturn) -> Journal:
        run = next(run for run, one in self._imports if one is imported)
        return Journal.find(self._project.store, IMPORT, run)

    def of(self, form: str, before: Period | None = None) -> list[Prior]:
        """The form's returns, oldest first. With `before`, only the latest `MAX_PERIODS` before that period."""
        editions = self.editions(form)
        imports = {one.period: (run, one) for run, one in self._imports if one.form == form}
        periods = sorted(editions.keys() | imports.keys(), key=lambda period: period.end)
        if before:
            periods = [p for p in periods if p.frequency is before.frequency and p.end < before.start][-MAX_PERIODS:]
        return [self._signed(editions[p]) if p in editions else self._taken(*imports[p]) for p in periods]

    @cached_property
    def _imports(self) -> list[tuple[str, ImportedReturn]]:
        journals: Iterable[Journal] = Journal.all(self._project.store, IMPORT, self._entity)
        records = ((journal, journal.request(Import)) for journal in journals)
        counting = ((j, record) for j, record in records if self._project.is_test or not self._is_test(j, record))
        return [(journal.run, one) for journal, record in counting for one in record.returns]

    def _is_test(self, journal: Journal, record: Import) -> bool:
        """Without a note, a comparison's run tells; and in production nobody imports under a bare name."""
        if record.is_test is not None:
            return record.is_test
        if record.folder.startswith(f"{Comparison.kind.letter}-"):
            return Comparison.find(self._project, record.folder).run.plan.is_test
        return not journal.opening.entry.proof

    def _signed(self, edition: Edition) -> Prior:
        if (filed := self._filed.get(edition.run.id)) is None:
            stored = self._files.path(edition.run.hashes(Step.ROUND)[Step.ROUND])
            filed = self._filed[edition.run.id] = stored.read_bytes()
        figures, fingerprint = _by_form(filed).get(edition.form) or _as_history({})
        return Prior(
            form=edition.form,
            period=edition.period,
            run=edition.run.id,
            edition=edition.number,
            figures=self._files.put_bytes(figures),
            fingerprint=fingerprint,
            is_returned=edition.is_returned,
        )

    def _taken(self, run: str, one: ImportedReturn) -> Prior:
        fingerprint = one.fingerprint or self._files.record(one.figures, FiledForm).fingerprint
        return Prior(
            form=one.form,
            period=one.period,
            run=run,
            file=one.file,
            figures=one.figures,
            fingerprint=fingerprint,
        )


@lru_cache(maxsize=2 * MAX_PERIODS)
def _by_form(filed: bytes) -> dict[str, tuple[bytes, str]]:
    """Each look at a run that waits goes through all its history, so the very same bytes are divided only once."""
    forms: dict[str, dict[Cell, Decimal | None]] = {}
    for cell, value in Filed.model_validate_json(filed).by_cell().items():
        forms.setdefault(cell.form, {})[cell] = value
    return {form: _as_history(values) for form, values in forms.items()}


def _as_history(values: Mapping[Cell, Decimal | None]) -> tuple[bytes, str]:
    """One form's figures as they are stored, and their fingerprint."""
    figures = FiledForm.of(values)
    return figures.model_dump_json().encode(), figures.fingerprint
