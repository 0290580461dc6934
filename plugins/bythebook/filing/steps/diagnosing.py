"""The step that finds the cause of each failed check and variance query. It decides nothing, and stops nothing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property

from bythebook.checks.book import FigureBook, Values
from bythebook.checks.cells import CellResults, Check, place_of, verdicts
from bythebook.checks.inputs import InputResults
from bythebook.compute.figures import Figures
from bythebook.compute.formulas import Formulas
from bythebook.core import Cell, Finding, Period, Refused, Severity, Text, joined, red_lines, tr, tr_as
from bythebook.engine.engine import Session, Source, identifier, literal
from bythebook.filing.context import FilingContext
from bythebook.filing.diagnosis.reconciliation import Located, locate
from bythebook.filing.diagnosis.records import (
    NO_SLICE,
    Diagnoses,
    Diagnosis,
    MarkedDiagnosis,
    Slice,
    by_cause,
    slice_text,
)
from bythebook.filing.diagnosis.sides import WEIGHT_PLACES, Term
from bythebook.filing.records import VarianceResults
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.steps.figures import book_of
from bythebook.filing.steps.reuse import FilingReuse
from bythebook.filing.trace.addends import Addends, Sums
from bythebook.filing.trace.cell_rows import store_shared_facts
from bythebook.filing.trace.drilldown import Drill, corrected_keys, rule_of
from bythebook.filing.trace.graphs import origins
from bythebook.filing.trace.movement import as_numbered_in, run_for
from bythebook.harness.workflows.steps import Work
from bythebook.lineage.models import models_of
from bythebook.notation.constraints import Constraint, constraints
from bythebook.notation.verdicts import CheckStatus, Verdict
from bythebook.rulebook.grid.cell_rules import CellRule
from bythebook.rulebook.sources import owners_in
from bythebook.rulebook.tables import Table

MAX_FINDINGS = 100
"""So many of each kind are diagnosed, since each costs a few passes over its rows."""


def diagnose(context: FilingContext) -> Work:
    run, reuse = context.run, FilingReuse(context.run)
    if (found := reuse.diagnosed()) is None:
        with context.session() as session:
            found = Diagnoses(diagnoses=Diagnostician(run, Drill(session)).diagnoses())
    return Work(found, inputs=run.hashes(Step.CHECK_INPUTS, Step.CHECK_CELLS, Step.COMPARE), reused=reuse.summary)


class Diagnostician:
    """Diagnoses a run's findings of three kinds: on its inputs, on its cells, and on their movements."""

    def __init__(self, run: FilingRecords, drill: Drill) -> None:
        self._run = run
        self._drill = drill
        self._open = [finding for finding in run.findings if finding.severity is not Severity.NOTE]
        self._earlier: dict[str, FilingRecords] = {}
        self._run_for = cache(self._find_run)

    def diagnoses(self) -> tuple[Diagnosis, ...]:
        """The causes of what stopped the run come first, before those of any query on its inputs."""
        stops = {finding.id for finding in red_lines(self._open)}
        found = *by_cause(self._of_inputs()), *by_cause(self._of_checks()), *self._of_variances()
        return tuple(sorted(found, key=lambda one: stops.isdisjoint(one.findings)))

    def _of_inputs(self) -> Iterator[MarkedDiagnosis]:
        results = self._run.maybe(Step.CHECK_INPUTS, InputResults)
        failed = [f for f in self._open if results and results.passed.get(f.place, {}).get(f.rule) is False]
        for finding in failed[:MAX_FINDINGS]:
            table = self._run.snapshot.tables[finding.place]
            contract = table.as_modelled
            keys = [tuple(row[k] for k in contract.key) for row in finding.rows if row.keys() >= set(contract.key)]
            located = Located([contract.table], marks={(contract.table, "|".join(key)) for key in keys})
            with suppress(Refused):
                if keys:
                    source = table.source(self._run.files, list(dict.fromkeys((*contract.key, *contract.dimensions))))
                    located.slices = _shared_values(self._drill.session, contract, source, keys)
                elif red_lines(failed) == [finding]:
                    located = self._against_other_tables(contract.table) or located
            if others := ", ".join(name for name in located.tables if name != contract.table):
                summary = tr("On trial figures, against {other}: {found}", other=others, found=located.summary)
            elif located.slices:
                summary = tr("Every listed row is of {shared}.", shared=slice_text(located.slices[0]))
            else:
                summary = NO_SLICE
            layer = tr("in the source, {files}", files=table.staged_by or table.file)
            yield self._found(finding, located, layer, summary, None)

    def _against_other_tables(self, table: str) -> Located | None:
        """A table that does not balance names no row. A check that ties it to another table may, on trial figures."""
        book = FigureBook.of_ones(self._run.forms)
        for checks in self._run.checks.values():
            for check, verdict in verdicts(checks, book, self._run.plan.entity.filer):
                if verdict.status is CheckStatus.NOT_EVALUATED or len({cell.form for cell in verdict.cells}) < 2:
                    continue
                for tie in (one for one in _sums_in(check, verdict, book) if one.sign == "="):
                    # A fact that reads other forms' cells has no rows until those are computed.
                    with suppress(Refused):
                        if found := self._broken_tie(table, tie):
                            return found
        return None

    def _broken_tie(self, table: str, tie: Constraint) -> Located | None:
        computes = self._run.computes
        forms = {part.form for part in self._added(tie.weights).cells}
        if not any(table in computes[form].manifest.allow.tables for form in forms):
            return None
        terms = self._terms(tie.weights)
        subjects = {term.subject for term in terms}
        is_tied = table in subjects and len(subjects) > 1
        return found if is_tied and (found := locate(terms, "=", self._as_it_was)).slices else None

    def _of_checks(self) -> Iterator[MarkedDiagnosis]:
        checked = self._run.maybe(Step.CHECK_CELLS, CellResults)
        if not checked or not any(result.status is CheckStatus.FAILED for result in checked.results):
            return
        run, by_place = self._run, {(finding.rule, finding.place): finding for finding in self._open}
        book = book_of(run, run.figures.exact(), "exact")
        failed = [
            (by_place[key], check, verdict)
            for checks in run.checks.values()
            for check, verdict in verdicts(checks, book, run.plan.entity.filer)
            if verdict.status is CheckStatus.FAILED and (key := (check.id, place_of(check, verdict))) in by_place
        ]
        for finding, check, verdict in failed[:MAX_FINDINGS]:
            parts = _sums_in(check, verdict, book)
            with suppress(Refused):
                yield self._of_check(finding, [constraint.given(book.outside) for constraint in parts])

    def _of_check(self, finding: Finding, parts: Sequence[Constraint]) -> MarkedDiagnosis:
        run, cells = self._run, [Cell.parse(cell) for cell in finding.cells]
        forms, adjusted = {cell.form for cell in cells}, run.figures.exact()
        broken = next((part for part in parts if not self._holds(part, adjusted)), None)
        if broken and self._holds(broken, run.record(Step.COMPUTE, Figures).exact()):
            ids = sorted({id_ for move in run.figures.moves if move.cell.form in forms for id_ in move.proposals})
            located, layer = Located([], marks={("adjustment", id_) for id_ in ids}), tr("in the adjustments")
            summary = tr("It holds as computed, and not after {ids}.", ids=", ".join(ids))
            advice = tr("Adjust the other side too, or withdraw the adjustment.")
        elif outside := sorted(forms - run.forms.keys()):
            located, names = Located([], marks={("form", form) for form in outside}), ", ".join(outside)
            layer = tr("between this run and {names}, prepared elsewhere", names=names)
            summary = tr("{names} has no rows here, so it can be traced no further.", names=names)
            advice = tr("Give whoever prepared it the output of `bythebook trace --rows`.")
        elif broken and (terms := self._terms(broken.weights)) and not broken.constant:
            return self._of_rows(finding, terms, broken.sign)
        else:
            located, layer = Located(self._tables_behind(cells)), tr("among the cells")
            summary = tr(
                "The check does not compare sums of rows alone, so no slice can be said to hold the difference."
            )
            advice = tr("Look into its cells with `bythebook trace --rows --by`.")
        return self._found(finding, located, layer, summary, advice)

    def _of_rows(self, finding: Finding, terms: Sequence[Term], sign: str) -> MarkedDiagnosis:
        """Either two tables disagree, or the check's two sides take one table's rows differently."""
        located, tables = locate(terms, sign, self._as_it_was), self._run.snapshot.tables
        if len(located.tables) > 1:
            files = (tables[name].staged_by or tables[name].file for name in located.tables)
            both = joined(files, tr_as("between two files", " and "))
            layer = tr("in the sources: {files} disagree", files=both)
            advice = tr(
                "Have the owners of both tables reconcile that slice. If there is no time, use `bythebook correct`."
            )
            return self._found(finding, located, layer, located.summary, advice)
        facts = ", ".join(dict.fromkeys(term.rule.measure.fact for term in terms if term.rule.measure))
        layer = tr("in {facts}, where the two sides take the same rows differently", facts=facts)
        if columns := self._deciding_columns(terms):
            layer = tr("{layer}, by {columns}", layer=layer, columns=", ".join(columns))
            deciding = (name for column in columns if (name := column.partition(".")[0]) in tables)
            located.tables = list(dict.fromkeys([*located.tables, *deciding]))
        advice = tr("Look at those columns of these rows, and correct them so that both sides agree.")
        return self._found(finding, located, layer, located.summary, advice)

    def _of_variances(self) -> Iterator[Diagnosis]:
        """Their causes were found when they were raised."""
        compared = self._run.maybe(Step.COMPARE, VarianceResults)
        for cause in compared.causes if compared else ():
            yield self._with_owners(cause, list(cause.owners))

    def _found(
        self, finding: Finding, located: Located, layer: Text, summary: Text, next_step: Text | None
    ) -> MarkedDiagnosis:
        diagnosis = Diagnosis(
            findings=(finding.id,),
            layer=layer,
            summary=summary,
            slices=tuple(located.slices),
            rows=tuple(located.rows),
            count=located.count,
            next_step=next_step,
        )
        return MarkedDiagnosis(self._with_owners(diagnosis, located.tables), located.marks)

    def _with_owners(self, diagnosis: Diagnosis, tables: Sequence[str]) -> Diagnosis:
        """Adds who owns those tables, and who has corrected its rows."""
        run = self._run
        beneath = [name for table in tables for name in (table, *run.snapshot.tables[table].staged_from)]
        corrected = {table: corrected_keys(run, table) for table in tables}
        rows = [row | {"corrected by": corrected.get(row["table"], {}).get(row["key"], "")} for row in diagnosis.rows]
        owners = {name: owners_in(run.plan.sources).get(name, "") for name in beneath}
        shown = tuple(rows) if any(row["corrected by"] for row in rows) else diagnosis.rows
        return diagnosis.model_copy(update={"rows": shown, "owners": owners})

    def _terms(self, weights: Mapping[Cell, Fraction]) -> list[Term]:
        """The measured cells that the weighted cells add up, table by table. There are none if that is not all."""
        run, added = self._run, self._added(weights)
        rules = [rule_of(run, part) for part in added.cells]
        is_exact = all(10**WEIGHT_PLACES % weight.denominator == 0 for weight in added.cells.values())
        if added.earlier or added.constant or not is_exact or any(rule.formula for rule in rules):
            return []
        store_shared_facts(self._drill, run, [rule for rule in rules if self._is_united(rule)])
        return [
            Term(added.cells[rule.cell], facts, own)
            for rule in rules
            if rule.measure and (facts := self._drill.facts(run, rule.cell.form))
            for own in facts.by_table(rule)
        ]

    def _added(self, weights: Mapping[Cell, Fraction]) -> Addends:
        found = Addends()
        for cell, weight in weights.items():
            if cell.form in self._run.forms:
                found = found.plus(self._sums.addends(cell), weight)
        return found

    def _is_united(self, rule: CellRule) -> bool:
        facts = models_of(self._run.computes[rule.cell.form]).facts
        return bool(rule.measure and facts[rule.measure.fact].is_union)

    def _tables_behind(self, cells: Sequence[Cell]) -> list[str]:
        sums = (one for cell in cells if cell.form in self._run.forms for one in self._sums.behind(cell).values())
        rules = [rule for one in sums for part in one.cells if (rule := rule_of(self._run, part)).measure]
        facts = ((self._drill.facts(self._run, rule.cell.form), rule) for rule in rules)
        return sorted({rows.table_of(own).table for rows, rule in facts for own in rows.by_table(rule)})

    @cached_property
    def _sums(self) -> Sums:
        """A run that stopped before it had figures has only its layouts."""
        run = self._run
        return Sums.of(run) if run.hashes(Step.ADJUST) else Sums(Formulas(run.forms, run.parameters), {})

    def _deciding_columns(self, terms: Sequence[Term]) -> list[str]:
        """The source columns that the terms' filters differ on. Keys are named only where nothing else is."""
        columns = set[str]()
        shared = set.intersection(*(set(term.rule.row_filter + term.rule.column_filter) for term in terms))
        for term in terms:
            for test in set(term.rule.row_filter + term.rule.column_filter) - shared:
                columns |= origins(models_of(self._run.computes[term.rule.cell.form]), term.rule, test.column)
        keys = {key for table in self._run.snapshot.tables.values() for key in table.contract.key}
        return sorted([column for column in columns if column.partition(".")[2] not in keys] or columns)

    def _find_run(self, form: str, period: Period) -> FilingRecords | None:
        """Forms that one run released share its records, which are then read once."""
        found = run_for(self._run, form, period)
        return self._earlier.setdefault(found.id, found) if found else None

    def _as_it_was(self, term: Term) -> Term | None:
        cell = term.rule.cell
        earlier = self._run_for(cell.form, self._run.plan.periods[cell.form].previous())
        with suppress(Refused):
            if earlier and (rule := rule_of(earlier, as_numbered_in(earlier, self._run, cell))).measure:
                facts = self._drill.facts(earlier, cell.form)
                return Term(term.weight, facts, rule if term.counts else facts.narrowed(rule, term.subject))
        return None

    def _holds(self, constraint: Constraint, exact: Values) -> bool:
        forms = self._run.forms
        values = {cell: forms[cell.form].in_filed_unit(cell, exact[cell] or Decimal(0)) for cell in constraint.weights}
        return constraint.holds(values)


def _shared_values(session: Session, table: Table, source: Source, keys: Sequence[tuple[str, ...]]) -> list[Slice]:
    """Each value that the rows of those keys all have, and that not every row has."""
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


def _sums_in(check: Check, verdict: Verdict, book: FigureBook) -> list[Constraint]:
    return [one for one in constraints(check.id, verdict.statement, verdict.place, book) if not one.has_a_rate]
