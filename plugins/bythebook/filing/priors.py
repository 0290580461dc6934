"""All that a run takes from earlier filings. Later steps read this record, so a replay needs nothing newer."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from pydantic import Field

from bythebook.core import Cell, Exact, Period, Record, Sha256, Stored, Text, digest, shortest, tr
from bythebook.engine.engine import Source
from bythebook.intake.branches import narrowed, summed
from bythebook.intake.snapshot import SnapshotTable
from bythebook.rulebook.tables import Table
from bythebook.store.files import Files


class FiledForm(Stored):
    values: tuple[tuple[Cell, Exact], ...]

    @classmethod
    def of(cls, values: Mapping[Cell, Decimal | None]) -> "FiledForm":
        return cls(values=tuple(sorted((cell, shortest(v)) for cell, v in values.items() if v is not None)))

    @property
    def fingerprint(self) -> str:
        return digest({str(cell): f"{value:f}" for cell, value in self.values})


class Prior(Record):
    form: str
    period: Period
    run: str
    """This run released it, or imported it."""
    edition: int | None = None
    file: str | None = None
    figures: Sha256
    fingerprint: Sha256
    is_returned: bool = False
    """The regulator has sent that edition back, and no other has replaced it yet."""

    @property
    def origin(self) -> Text:
        if not self.edition:
            return tr("{file}, imported by {run}", file=self.file, run=self.run)
        edition = tr("edition {number}, {run}", number=self.edition, run=self.run)
        return tr("{edition}, returned by the regulator", edition=edition) if self.is_returned else edition


class StandingEdition(Record):
    """The edition that stands for a form, in the run's own period."""

    number: int
    run: str
    is_returned: bool
    exact: Sha256
    filed: Sha256


class EarlierMapping(Record):
    """A table that is a definition, as the last edition had it."""

    period: Period
    table: SnapshotTable


class EarlierTable(Record):
    """An input table as an earlier period's edition read it. It names no delivered file, so evidence carries none."""

    period: Period
    contract: Table
    parquet: Sha256
    patch: Sha256 | None
    is_numbered: bool

    @classmethod
    def of(cls, table: SnapshotTable, period: Period) -> "EarlierTable":
        return cls(
            period=period,
            contract=table.contract if table.branch else table.as_delivered,
            parquet=table.parquet,
            patch=table.patch,
            is_numbered=table.is_numbered,
        )

    @property
    def hashes(self) -> list[str]:
        return [self.parquet, *filter(None, [self.patch])]

    def source(self, files: Files, columns: Sequence[str], branches: Sequence[str]) -> Source:
        patch = files.path(self.patch) if self.patch else None
        whole = Source(files.path(self.parquet), columns, patch, is_numbered=self.is_numbered)
        return summed(narrowed(whole, self.contract, branches), self.contract)


class Priors(Stored):
    priors: tuple[Prior, ...]
    editions: dict[str, StandingEdition]
    apart: dict[str, dict[str, list[Sha256]]]
    """These are the period's other released forms, each with the hashes of the tables that it was made from."""
    mappings: dict[str, EarlierMapping]
    policy: Sha256 | None = None
    """This is the record of the policy that the entity's last edition was made under."""
    tables: dict[str, EarlierTable] = Field(default_factory=dict)
    """This period's inputs are set against these."""

    @property
    def table_hashes(self) -> list[str]:
        """The stored files of earlier editions that a replay of the run reads."""
        mappings = (name for baseline in self.mappings.values() for name in baseline.table.hashes)
        return [*mappings, *(name for table in self.tables.values() for name in table.hashes)]

    def series(self, files: Files) -> dict[Cell, dict[Period, Decimal]]:
        series: dict[Cell, dict[Period, Decimal]] = defaultdict(dict)
        for prior in self.priors:
            for cell, value in files.record(prior.figures, FiledForm).values:
                series[cell][prior.period] = value
        return dict(series)
