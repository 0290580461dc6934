"""The step that finds the cause of each failed check and variance query. It decides nothing, and stops nothing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import islice

from bythebook.checks.book import FigureBook
from bythebook.checks.cells import CellResults, place_of, verdicts
from bythebook.checks.inputs import InputResults
from bythebook.checks.variance import Oddity
from bythebook.compute.figures import Figures
from bythebook.core import Cell, Finding, Period, Refused, Severity, Text, red_lines, shortest
from bythebook.engine.engine import Session, Source, identifier, literal
from bythebook.filing.context import FilingContext
from bythebook.filing.diagnosis import reconciliation
from bythebook.filing.diagnosis.reconciliation import Located, locate
from bythebook.filing.diagnosis.records import Diagnoses, Diagnosis, MarkedDiagnosis, Slice, by_cause
from bythebook.filing.diagnosis.sides import Term
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.steps.figures import book_of
from bythebook.filing.steps.reuse import FilingReuse
from bythebook.filing.trace.drilldown import Drill, corrected_keys, parts_of, rule_of
from bythebook.filing.trace.graphs import origins
from bythebook.filing.trace.movement import as_numbered_in, movement_of, run_for
from bythebook.harness.steps import Work
from bythebook.lineage.models import models_of
from bythebook.notation.constraints import Constraint, constraints
from bythebook.notation.verdicts import CheckStatus
from bythebook.rulebook.tables import Table

MAX_FINDINGS = 100
"""Of each kind. Each costs a few passes over its rows."""


def shared_by(session: Session, table: Table, source: Source, keys: Sequence[tuple[str, ...]]) -> list[Slice]:
    """Each value that they all have, and that not every row has."""
    if not table.dimensions:
        return []
    key = f"concat_ws('|', {', '.join(map(identifier, table.key))})"
    offends = f"{key} in ({', '.join(literal('|'.join(filter(None, one))) for one in keys)})"
    fields = ", ".join(
        f"min({name}) filter ({offends}), max({name}) filter ({offends}), min({name}) <> max({name})"
        for name in (f"coalesce(cast({identifier(column)} as varchar), '')" for column in table.dimensions)
    )
    [row] = session.rows(f"select {fields} from {session.view_of(source)}")
    found = zip(table.dimensions, row[::3], row[1::3], row[2::3], strict=True)
    shared = {name: least for name, least, most, varies in found if least and least == most and varies}
    return [shared] if shared else []


def diagnose(context: FilingContext) -> Work:
    run, reuse = context.run, FilingReuse(context.run)
    if (found := reuse.diagnosed()) is None:
        with context.session() as session:
            found = Diagnoses(diagnoses=Doctor(run, Drill(session)).diagnoses())
    return Work(found, inputs=run.hashes(Step.CHECK_INPUTS, Step.CHECK_CELLS, Step.COMPARE), reused=reuse.summary)


class Doctor:
    def __init__(self, run: FilingRecords, drill: Drill) -> None:
        self._run = run
        self._drill = drill
        self._open = [finding for finding in run.findings if finding.severity is not Severity.NOTE]
        self._earlier: dict[tuple[str, Period], FilingRecords | None] = {}

    def diagnoses(self) -> tuple[Diagnosis, ...]:
        """The causes of what stopped the run come first, before those of any query on its inputs."""
        stops = {finding.id for finding in red_lines(self._open)}
        kinds = self._of_inputs(), self._of_checks(), self._of_variances()
        found = (one for kind in kinds for one in by_cause(kind))
        return tuple(sorted(found, key=lambda one: stops.isdisjoint(one.findings)))

    def _of_inputs(self) -> Iterator[MarkedDiagnosis]:
        results = self._run.maybe(Step.CHECK_INPUTS, InputResults)
        failed = [f for f in self._open if results and results.passed.get(f.place, {}).get(f.rule) is False]
        for finding in failed[:MAX_FINDINGS]:
            table = self._run.snapshot.tables[finding.place]
            contract = table.contract
            keys = [tuple(row[k] for k in contract.key) for row in finding.rows if row.keys() >= set(contract.key)]
            located = Located([contract.table], marks={(contract.table, "|".join(key)) for key in keys})
            with suppress(Refused):
                if keys:
                    source = table.source(self._run.files, list(dict.fromkeys((*contract.key, *contract.dimensions))))
                    located.slices = shared_by(self._drill.session, contract, source, keys)
                elif tied := self._against_other_tables(contract.table) if red_lines(failed) == [finding] else None:
                    located = tied
            layer = reconciliation.in_tables([table.staged_by or table.file])
            yield self._found(finding, located, layer, reconciliation.of_rows(located, finding), None)

    def _against_other_tables(self, table: str) -> Located | None:
        """A table that does not balance names no row. A check that ties it to another table may, on trial figures."""
        book = FigureBook.of_ones(self._run.forms)
        for checks in self._run.checks.values():
            for check, verdict in verdicts(checks, book, self._run.plan.entity.scope):
                if verdict.status is CheckStatus.NOT_EVALUATED or len({cell.form for cell in verdict.cells}) < 2:
                    continue
                for tie in (c for c in constraints(check.id, verdict.statement, verdict.place, book) if c.sign == "="):
                    terms = self._terms(tie)
                    subjects = {term.subject for term in terms}
                    if (
                        table in subjects
                        and len(subjects) > 1
                        and (found := locate(terms, "=", self._as_it_was)).slices
                    ):
                        return found
        return None

    def _of_checks(self) -> Iterator[MarkedDiagnosis]:
        if not self._run.maybe(Step.CHECK_CELLS, CellResults) or not self._open:
            return
        run, by_place = self._run, {(finding.rule, finding.place): finding for finding in self._open}
        book = book_of(run, run.figures.exact(), "exact")
        failed = (
            (
                by_place[check.id, place_of(check, verdict)],
                constraints(check.id, verdict.statement, verdict.place, book),
            )
            for checks in run.checks.values()
            for check, verdict in verdicts(checks, book, run.plan.entity.scope)
            if verdict.status is CheckStatus.FAILED and (check.id, place_of(check, verdict)) in by_place
        )
        for finding, own in islice(failed, MAX_FINDINGS):
            with suppress(Refused):
                yield self._of_check(finding, [constraint.given(book.outside) for constraint in own])

    def _of_check(self, finding: Finding, own: Sequence[Constraint]) -> MarkedDiagnosis:
        run, cells = self._run, [Cell.parse(cell) for cell in finding.cells]
        broken = next((c for c in own if not self._holds(c, self._adjusted)), None)
        if broken and self._holds(broken, self._computed):
            proposals = sorted(
                {
                    id_
                    for move in run.figures.moves
                    if move.cell.form in {c.form for c in cells}
                    for id_ in move.proposals
                }
            )
            located = Located([], marks={("adjustment", id_) for id_ in proposals})
            return self._found(finding, located, *reconciliation.of_adjustments(proposals))
        if outside := sorted({cell.form for cell in cells} - run.forms.keys()):
            return self._found(
                finding, Located([], marks={("form", form) for form in outside}), *reconciliation.of_outside(outside)
            )
        terms = self._terms(broken) if broken else []
        if not broken or not terms or broken.constant:
            read = self._terms(Constraint("", dict.fromkeys(cells, Fraction(1)), Fraction(0), "="))
            names = {term.facts.table_of(term.rule).table for term in read}
            return self._found(finding, Located(sorted(names)), *reconciliation.UNSPLIT)
        located = locate(terms, broken.sign, self._as_it_was)
        if len(located.tables) > 1:
            tables = run.snapshot.tables
            layer = reconciliation.between_tables(
                [tables[name].staged_by or tables[name].file for name in located.tables]
            )
            return self._found(finding, located, layer, reconciliation.of_slices(located), reconciliation.RECONCILE)
        models, columns = self._deciding(terms)
        located.tables += [
            column.partition(".")[0] for column in columns if column.partition(".")[0] not in located.tables
        ]
        return self._found(
            finding,
            located,
            reconciliation.in_models(models, columns),
            reconciliation.of_slices(located),
            reconciliation.REMAP,
        )

    def _of_variances(self) -> Iterator[MarkedDiagnosis]:
        for finding in [f for f in self._open if f.rule in tuple(Oddity) and f.rows][:MAX_FINDINGS]:
            row = max(finding.rows, key=lambda row: abs(Fraction(row["now"]) - Fraction(row["earlier"])))
            cell, period = Cell.parse(row["cell"]), Period.parse(row["in"])
            try:
                if (earlier := self._run_for(cell.form, period)) is None:
                    raise Refused("{period} is known only as filed, with no rows", period=period)
                moved = movement_of(self._drill, self._run, earlier, cell)
            except Refused as refusal:
                yield self._found(
                    finding, Located([], marks={("period", str(period))}), *reconciliation.unsplit(period, str(refusal))
                )
                continue
            table = self._drill.facts(self._run, cell.form).table_of(self._run.forms[cell.form].cells[cell]).table
            located = Located([table], moved.slices, moved.rows, moved.count, {(table, key) for key in moved.culprits})
            found = self._found(finding, located, *reconciliation.of_movement(cell, period, moved))
            parts = {part.value: shortest(amount, 2) for part, amount in moved.parts.items()}
            yield replace(found, diagnosis=found.diagnosis.model_copy(update={"parts": parts}))

    def _found(
        self, finding: Finding, located: Located, layer: Text, summary: Text, next_step: Text | None
    ) -> MarkedDiagnosis:
        run, tables = self._run, self._run.snapshot.tables
        beneath = [name for table in located.tables for name in (table, *tables[table].staged_from)]
        corrected = {table: corrected_keys(run, table) for table in located.tables}
        rows = [row | {"corrected by": corrected.get(row["table"], {}).get(row["key"], "")} for row in located.rows]
        diagnosis = Diagnosis(
            findings=(finding.id,),
            layer=layer,
            summary=summary,
            slices=tuple(located.slices),
            rows=tuple(rows if any(row["corrected by"] for row in rows) else located.rows),
            count=located.count,
            owners={name: source.owner if (source := run.plan.sources.get(name)) else "" for name in beneath},
            next_step=next_step,
        )
        return MarkedDiagnosis(diagnosis, frozenset(located.marks))

    def _terms(self, constraint: Constraint) -> list[Term]:
        forms = self._run.forms
        return [
            Term(weight * own, self._drill.facts(self._run, part.form), rule)
            for cell, weight in constraint.weights.items()
            if weight and cell.form in forms
            for part, own in parts_of(forms[cell.form], cell).items()
            if (rule := forms[part.form].cells[part]).measure
        ]

    def _deciding(self, terms: Sequence[Term]) -> tuple[list[str], list[str]]:
        """The facts in which one table's rows part, and the source columns, not keys, that the tests differ on."""
        columns = set[str]()
        shared = set.intersection(*(set(term.rule.row_filter + term.rule.column_filter) for term in terms))
        for term in terms:
            for test in set(term.rule.row_filter + term.rule.column_filter) - shared:
                columns |= origins(models_of(self._run.computes[term.rule.cell.form]), term.rule, test.column)
        keys = {key for table in self._run.snapshot.tables.values() for key in table.contract.key}
        told = [column for column in columns if column.partition(".")[2] not in keys] or columns
        return list(dict.fromkeys(term.rule.measure.fact for term in terms if term.rule.measure)), sorted(told)

    def _as_it_was(self, term: Term) -> Term | None:
        cell = term.rule.cell
        earlier = self._run_for(cell.form, self._run.plan.periods[cell.form].previous())
        with suppress(Refused):
            if earlier and (rule := rule_of(earlier, as_numbered_in(earlier, self._run, cell))).measure:
                return Term(term.weight, self._drill.facts(earlier, cell.form), rule)
        return None

    def _run_for(self, form: str, period: Period) -> FilingRecords | None:
        if (form, period) not in self._earlier:
            self._earlier[form, period] = run_for(self._run, form, period)
        return self._earlier[form, period]

    def _holds(self, constraint: Constraint, exact: Mapping[Cell, Decimal | None]) -> bool:
        forms = self._run.forms
        return constraint.holds(
            {cell: forms[cell.form].in_filed_unit(cell, exact[cell] or Decimal(0)) for cell in constraint.weights}
        )

    @cached_property
    def _adjusted(self) -> Mapping[Cell, Decimal | None]:
        return self._run.figures.exact()

    @cached_property
    def _computed(self) -> Mapping[Cell, Decimal | None]:
        return self._run.record(Step.COMPUTE, Figures).exact()
