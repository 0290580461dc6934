"""A run's findings as they are shown: on a page, or in a terminal or a task's log with their diagnosed causes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bythebook.checks.variance import VARIANCE_RULES
from bythebook.core import MAX_ROWS, Finding, Text, grouped, half_up, joined, listed, plain, tr
from bythebook.filing.diagnosis.records import NO_SLICE, Diagnosis, grouped_by_cause
from bythebook.filing.reports.listings import Listing
from bythebook.filing.reports.review import Review
from bythebook.pages.terminal import SHOWN, finding_text, printable, row_text
from bythebook.rulebook.grid.captions import CellCaption, with_unit
from bythebook.rulebook.grid.cell_rules import CellKind

_PARAMETER = re.compile(r"the parameter (\w+)")
_AMOUNT = re.compile(r"-?[0-9][0-9,]*\.[0-9]+")


@dataclass(frozen=True)
class ShownFinding:
    """A finding on a page, with names in place of ids and a unit on each amount."""

    review: Review
    finding: Finding

    @property
    def title(self) -> Text:
        """A finding on one cell, one row or one table begins with its name."""
        place, message, lead = self.finding.place, self.finding.message, self._lead
        for id_ in _PARAMETER.findall(message.en) if self.is_variance else ():
            if id_ in self.review.parameter_names:
                name = tr("“{control}”", control=self.review.parameter_names[id_])
                message = Text(
                    zh=message.zh.replace(f" {id_} ", name.zh), en=message.en.replace(f" {id_} ", f" {name.en} ")
                )
        if lead and place.startswith(f"{lead.cell.form}[{lead.cell.row}]"):
            return tr("{place}: {problem}", place=lead.row, problem=message)
        if lead and place == lead.cell.form and self.finding.difference is not None:
            return tr("{place}: {problem}", place=lead.title, problem=message)
        if place in self.review.tables:
            lister = self.review.lister
            said = lister.in_own_words(message, place) if self.finding.rows else message
            is_named = message.en.startswith(f"{place} ")
            return said if is_named else tr("{place}: {problem}", place=lister.subject(place), problem=said)
        return message

    @property
    def is_variance(self) -> bool:
        return self.finding.rule in VARIANCE_RULES and bool(self.finding.cells)

    @property
    def forms(self) -> Text:
        return listed(dict.fromkeys(cell.partition("[")[0] for cell in self.finding.cells))

    @property
    def ids(self) -> list[str]:
        """The place of a traced cause is only a key, and a table is named in the title."""
        finding = self.finding
        place = [] if finding.place in self.review.tables else [finding.place]
        return [finding.id] if self.is_variance else [finding.rule, *place, finding.id]

    @property
    def citation(self) -> Text | None:
        """A table's own citation is no authority, and a definition that is cited goes by its name."""
        cited, table = self.finding.citation, self.review.lister.tables.get(self.finding.place)
        if not cited or (table and cited == table.citation):
            return None
        known = self.review.definitions
        return joined((known[one].name if one in known else one for one in cited.split("; ")), "; ")

    def summary(self, diagnosis: Diagnosis) -> Text | None:
        """The parts of a movement were stored with no unit."""
        if diagnosis.summary == NO_SLICE:
            return None
        said, unit = self.review.lister.in_own_words(diagnosis.summary, self.finding.place), self.money or Text.same("")
        parts = {(digits := grouped(half_up(by, 2))): with_unit(digits, unit) for by in diagnosis.parts.values()}
        return Text(
            zh=_AMOUNT.sub(lambda by: parts[by[0]].zh if by[0] in parts else by[0], said.zh),
            en=_AMOUNT.sub(lambda by: parts[by[0]].en if by[0] in parts else by[0], said.en),
        )

    @property
    def sides(self) -> list[tuple[Text, Text]]:
        finding, unit = self.finding, self.finding.unit or Text.same("")
        figures = (
            (tr("actual"), finding.actual),
            (tr("expected"), finding.expected),
            (tr("difference"), finding.difference),
        )
        return [(name, with_unit(grouped(figure), unit)) for name, figure in figures if figure is not None]

    @property
    def money(self) -> Text | None:
        """The unit of the amounts in its rows and its diagnosis. Those that add up to a count have none."""
        if self._lead and self._lead.kind is CellKind.COUNT:
            return None
        forms = [self._lead.form] if self._lead else self.review.lister.forms.values()
        return next((form.unit.base for form in forms), None)

    @property
    def listings(self) -> Iterator[tuple[Text, int, Listing]]:
        """Its rows and its cells, each with a heading and a count. Rows that are cells stand for both."""
        finding, lister = self.finding, self.review.lister
        are_cells, count = bool(finding.rows) and "cell" in finding.rows[0], finding.count or len(finding.rows)
        if finding.rows:
            name = tr("Cells: {count:,}", count=count) if are_cells else tr("Details: {count:,}", count=count)
            yield name, count, lister.listing(finding.rows, finding.place, self.money)
        if finding.cells and not are_cells:
            lines = [{"cell": cell, "now": self._figure(cell)} for cell in finding.cells[:MAX_ROWS]]
            yield tr("Cells: {count:,}", count=len(finding.cells)), len(finding.cells), lister.listing(lines)

    @cached_property
    def _lead(self) -> CellCaption | None:
        return self.review.caption(self.finding.cells[0]) if self.finding.cells else None

    def _figure(self, cell: str) -> str:
        figure = (caption := self.review.caption(cell)) and self.review.figures.get(caption.cell)
        return plain(figure.exact) if figure else ""


def findings_text(
    findings: Sequence[Finding], diagnoses: Sequence[Diagnosis], assigned: Mapping[str, str] | None = None
) -> list[str]:
    """Each cause gets one paragraph."""
    return [
        "\n  ".join([finding_text(first, (assigned or {}).get(first.id)), *map(printable, _cause(diagnosis, others))])
        for (first, *others), diagnosis in grouped_by_cause(findings, diagnoses)
    ]


def _cause(diagnosis: Diagnosis | None, others: Sequence[Finding]) -> Iterator[str]:
    if diagnosis is None:
        return
    said = () if diagnosis.summary == NO_SLICE else (diagnosis.summary.en, diagnosis.summary.zh)
    yield f"Cause, {diagnosis.layer.en}{':' if said or diagnosis.rows else '.'}"
    yield from (f"  {words}" for words in said)
    slices = diagnosis.slices if len(diagnosis.slices) > 1 else ()
    yield from (f"  {row_text(row)}" for row in (*slices[:SHOWN], *diagnosis.rows[:SHOWN]))
    yield from (f"  Owner of {table}: {owner}" for table, owner in diagnosis.owners.items() if owner)
    if diagnosis.next_step:
        yield f"  {diagnosis.next_step.en}"
    yield from (f"Same cause: {other.rule}  {other.place}  ({other.id})  {other.message.en}" for other in others)
