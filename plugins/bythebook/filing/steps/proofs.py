"""The four proofs that every cell needs. They are read from the stored records, at the run's end and at release."""

from collections import defaultdict
from collections.abc import Iterator

from bythebook.checks.cells import CellResults
from bythebook.checks.inputs import InputResults
from bythebook.compute.figures import Figure, Origin
from bythebook.compute.forms import COMPUTE, form_of, upstream_of
from bythebook.core import Finding, tr
from bythebook.filing.context import FilingContext
from bythebook.filing.records import DefinitionsInForce
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.steps import second_sum
from bythebook.filing.steps.reuse import FilingReuse
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows.steps import Work
from bythebook.notation.verdicts import CheckStatus
from bythebook.rulebook.definitions import is_confirmed
from bythebook.rulebook.grid.cell_rules import CellRule

PROOFS = {
    "definition": tr("a definition in force"),
    "source": tr("a path to source rows"),
    "journal": tr("a journalled step with its basis"),
    "skill": tr("a frozen skill whose output was checked"),
}


def prove(context: FilingContext) -> Work:
    """The step `prove`, which also sums every cell a second way."""
    run, reuse = context.run, FilingReuse(context.run)
    summed = reuse.summed()
    findings = [*missing_proofs(run), *(second_sum.findings(context) if summed is None else summed)]
    inputs = run.hashes(Step.DEFINITIONS, Step.STAGE, Step.COMPUTE, Step.ADJUST, Step.CHECK_CELLS)
    return Work(findings=findings, inputs=inputs, reused=reuse.summary)


def missing_proofs(run: FilingRecords) -> list[Finding]:
    evidence = _Evidence(run)
    lacking: dict[tuple[str, str], list[str]] = defaultdict(list)
    for skill, _ in run.invocations(Step.COMPUTE, COMPUTE):
        for cell, rule in form_of(skill).cells.items():
            for proof in evidence.lacks(skill, rule):
                lacking[cell.form, proof].append(str(cell))
    return [
        Finding(
            rule=f"proof-{proof}",
            place=form,
            message=tr("{count} cells lack {proofs}", count=len(cells), proofs=PROOFS[proof]),
            next_step=tr("These figures cannot be proved, and must not be filed."),
            cells=tuple(cells),
        )
        for (form, proof), cells in lacking.items()
    ]


class _Evidence:
    """What the run's records prove of any cell."""

    def __init__(self, run: FilingRecords) -> None:
        definitions, period = run.record(Step.DEFINITIONS, DefinitionsInForce).definitions, run.request.rules_of
        self._refs = {id_: one.ref for id_, one in definitions.items()}
        self._in_force = {one.ref: one.fingerprint for one in definitions.values() if one.in_force.covers(period)}
        self._figures = run.figures.by_cell()
        self._entered = {move.cell for move in run.figures.moves}
        confirmed = (nil for nil in run.plan.entity.nil if is_confirmed(nil.confirmed, accept_shipped=run.plan.is_test))
        self._nil = list(confirmed)
        self._compute = run.steps[Step.COMPUTE]
        self._upstream = {form: upstream_of(skill) for form, skill in run.computes.items()}
        # An earlier period's table was checked in that period, or when it was imported.
        checked = {*run.record(Step.CHECK_INPUTS, InputResults).passed, *run.plan.earlier}
        snapshot = run.snapshot
        whole = {name for name, t in snapshot.tables.items() if name in checked and all(map(run.files.path, t.hashes))}
        self._tables = {
            name
            for name in whole
            if whole.issuperset(snapshot.tables[name].staged_from)
            and snapshot.datasets([name]).items() <= self._compute.inputs.items()
        }
        results = run.record(Step.CHECK_CELLS, CellResults).results
        adjust = run.steps[Step.ADJUST]
        of_these_figures = (
            adjust.inputs.get(Step.COMPUTE) == self._compute.record
            and run.steps[Step.CHECK_CELLS].inputs.get(Step.ADJUST) == adjust.record
        )
        evaluated = (result for result in results if result.status is not CheckStatus.NOT_EVALUATED)
        self._checked = {cell.form for result in evaluated for cell in result.cells} if of_these_figures else set()

    def lacks(self, skill: Skill, rule: CellRule) -> Iterator[str]:
        ref = self._refs.get(rule.definition, "")
        if ref not in self._in_force or skill.bundle.definitions.get(ref) != self._in_force[ref]:
            yield "definition"
        if not self._has_source(skill, rule, self._figures.get(rule.cell)):
            yield "source"
        if self._compute.skills.get(skill.ref) != skill.hash or ref not in self._compute.definitions:
            yield "journal"
        if rule.cell.form not in self._checked:
            yield "skill"

    def _has_source(self, skill: Skill, rule: CellRule, figure: Figure | None) -> bool:
        if figure is None:
            return False
        if figure.origin is Origin.CONSTANT:
            return rule.is_constant
        if figure.origin is Origin.UNUSED:
            ranked = (form_of(skill).cells[cell] for cell in form_of(skill).ranked_rows.get(rule.cell.row, ()))
            return any(map(self._has_rows, ranked))
        if rule.measure:
            return figure.origin is Origin.ROWS and self._has_rows(rule)
        if rule.formula:
            has_operands = not rule.is_constant and all(cell in self._figures for cell in rule.operands)
            return figure.origin is Origin.FORMULA and has_operands
        if figure.origin is Origin.MANUAL:
            return rule.cell in self._entered
        return figure.origin is Origin.NIL and any(nil.covers(rule.cell) for nil in self._nil)

    def _has_rows(self, rule: CellRule) -> bool:
        tables = self._upstream[rule.cell.form][rule.measure.fact].tables if rule.measure else ()
        return bool(tables) and self._tables.issuperset(tables)
