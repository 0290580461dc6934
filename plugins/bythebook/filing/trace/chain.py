"""A cell's chain, from its provision to its source files, as the run recorded it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from bythebook.checks.cells import CellResults
from bythebook.compute.cell_models import cells_relation, texts_model
from bythebook.compute.figures import Origin
from bythebook.compute.forms import form_of
from bythebook.compute.rounding import Filed
from bythebook.core import Cell, Refused, plain
from bythebook.engine.one_row import CELLS_TABLE, PARAMETERS_TABLE, cell_column
from bythebook.filing.masking import Viewer
from bythebook.filing.records import DefinitionsInForce
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.trace.drilldown import headings_of, rule_of
from bythebook.filing.trace.graphs import whole_graph
from bythebook.harness.access import MASK
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.graph import ColumnRef, Dataset, DatasetKind, Derivation, Graph, Layer, chain
from bythebook.lineage.models import models_of, starts_of
from bythebook.notation.syntax import parameters
from bythebook.rulebook.definitions import Definition
from bythebook.rulebook.grid.cell_rules import CellRule, EarlierCell
from bythebook.rulebook.parameters import Parameters


@dataclass(frozen=True)
class Trace:
    """Amounts are text. What does not apply is left out."""

    cell: str
    label: str = ""
    figures: dict[str, str] = field(default_factory=dict)
    """These run from the computed figure to the filed one."""
    rule: str = ""
    definitions: list[dict[str, str]] = field(default_factory=list)
    """The cell's own comes first, and then those that it rests on, each with its provision."""
    skill: dict[str, str] = field(default_factory=dict)
    layers: list[Layer] = field(default_factory=list)
    adjustments: list[dict[str, str]] = field(default_factory=list)
    checks: list[dict[str, str]] = field(default_factory=list)
    parameters: list[dict[str, str]] = field(default_factory=list)
    earlier: list[dict[str, str]] = field(default_factory=list)
    """Its formula reads these figures of earlier periods."""
    operands: list["Trace"] = field(default_factory=list)
    """Its formula reads these cells, or its facts do."""
    is_repeat: bool = False
    """The cell stands in full at an earlier place in the chain."""
    is_withheld: bool = False
    """The cell is of a form that the reader may not see."""


def trace(viewer: Viewer, cell: Cell) -> Trace:
    rule_of(viewer.run, cell)
    return _Tracer(viewer).of(cell)


class _Tracer:
    """A ratio may rest on hundreds of cells, so the run's records are read once for them all."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._run = viewer, viewer.run
        self._figures, self._chains = self._run.figures.by_cell(), Chains(whole_graph(self._run))
        self._moves = {move.cell: move for move in self._run.figures.moves}
        self._definitions = self._run.record(Step.DEFINITIONS, DefinitionsInForce).definitions
        filed = None if self._run.is_stopped else self._run.maybe(Step.ROUND, Filed)
        self._filed = {figure.cell: figure for figure in filed.figures} if filed else {}
        self._rounding = ", ".join(self._run.steps[Step.ROUND].skills) if filed else ""
        self._seen: set[Cell] = set()

    def of(self, cell: Cell) -> Trace:
        run = self._run
        if not self._viewer.reader.sees(cell.form):
            return Trace(str(cell), is_withheld=True)
        rule, skill = rule_of(run, cell), run.computes[cell.form]
        label = " · ".join(map(run.plan.entity.caption, headings_of(run.forms[cell.form], cell)))
        made_by = str(rule) or f"no source: {self._figures[cell].origin}"
        if self._figures[cell].origin is Origin.UNUSED:
            return Trace(str(cell), label, {"exact": ""}, "unused: the list has too few entries to reach this row")
        if cell in self._seen:
            return Trace(str(cell), label, self._figures_of(rule), made_by, is_repeat=True)
        self._seen.add(cell)
        layers, move = self._chains.of(rule, self._run.computes[cell.form]), self._moves.get(cell)
        approved = {id_: run.plan.proposals[id_] for id_ in move.proposals} if move else {}
        return Trace(
            cell=str(cell),
            label=label,
            figures=self._figures_of(rule),
            rule=made_by,
            definitions=[
                {"ref": one.ref, "name": str(one.name), "citation": one.citation, "meaning": str(one.meaning)}
                for one in resting_on(rule.definition, self._definitions)
            ],
            skill={"ref": skill.ref, "hash": skill.hash},
            layers=layers,
            adjustments=[
                {"proposal": id_, "maker": one.maker, "approver": one.approver, "reason": one.grounds.reason}
                for id_, one in approved.items()
            ],
            checks=list(self._checks.get(cell, {}).values()),
            parameters=list(map(self._parameter, parameters_read(rule, layers))),
            earlier=list(map(self._earlier, dict.fromkeys(rule.earlier_operands))),
            operands=list(map(self.of, cells_read(rule, skill, layers))),
        )

    def _figures_of(self, rule: CellRule) -> dict[str, str]:
        figure = self._figures[rule.cell]
        if not rule.kind.is_number:
            return {"text": self._viewer.text(rule.cell, figure.text or "")}
        move = self._moves.get(rule.cell)
        found = {"computed": plain(move.computed), "adjustment": plain(move.adjustment)} if move else {}
        found["exact"] = plain(figure.exact)
        if filed := self._filed.get(rule.cell):
            if filed.half_up is not None:
                found["half_up"] = plain(filed.half_up)
            found |= {"rounding": self._rounding, "filed": plain(filed.filed)}
        return found

    def _parameter(self, id_: str) -> dict[str, str]:
        """The run recorded the value. Today's rulebook names it only if it still gives that value for the period."""
        found = {"id": id_, "value": plain(self._run.parameters[id_]), "name": "", "citation": ""}
        with suppress(Refused):
            known = self._rulebook.named(id_)
            if (dated := known.in_force(self._run.request.rules_of)).value == self._run.parameters[id_]:
                found |= {"name": str(known.name), "citation": dated.citation or known.citation}
        return found

    def _earlier(self, one: EarlierCell) -> dict[str, str]:
        run, form = self._run, one.cell.form
        period = one.when.before(run.plan.periods[form])
        origin = next(prior.origin.en for prior in run.priors.priors if (prior.form, prior.period) == (form, period))
        exact = plain(run.formulas.earlier[one]) if self._viewer.reader.sees(form) else MASK
        return {"figure": str(one), "period": str(period), "exact": exact, "origin": origin}

    @cached_property
    def _rulebook(self) -> Parameters:
        return Parameters.load(self._run.project.root)

    @cached_property
    def _checks(self) -> dict[Cell, dict[object, dict[str, str]]]:
        rules = {check.id: check.rule for checks in self._run.checks.values() for check in checks.checks}
        results, found = (
            self._run.maybe(Step.CHECK_CELLS, CellResults),
            defaultdict[Cell, dict[object, dict[str, str]]](dict),
        )
        for result in results.results if results else ():
            said = {"id": result.check, "rule": rules[result.check], "status": result.status}
            for cell in result.cells:
                found[cell][result.check, result.status] = said
        return found


def resting_on(id_: str, definitions: dict[str, Definition]) -> list[Definition]:
    """That definition, and all that it uses, however indirectly."""
    ids = [id_]
    for one in ids:
        if one in definitions:
            ids += [used for used in definitions[one].uses if used not in ids]
    return [definitions[one] for one in ids if one in definitions]


class Chains:
    """Cells that measure and test the same columns share one list of layers."""

    def __init__(self, beneath: Graph) -> None:
        self._graph = beneath
        self._shared: dict[object, list[Layer]] = {}

    def of(self, rule: CellRule, skill: Skill) -> list[Layer]:
        key = rule.cell.form, rule.kind.is_number, *starts_of(rule, models_of(skill))
        if key not in self._shared:
            self._shared[key] = layers_of(rule, skill, self._graph)
        return self._shared[key]


def chains_of(run: Run) -> dict[Cell, list[Layer]]:
    beneath = tuple((name, dataset.model_dump_json()) for name, dataset in whole_graph(run).items())
    return {cell: chain for skill in run.computes.values() for cell, chain in _of_form(skill, beneath).items()}


@lru_cache(maxsize=64)  # every report of every entity shows the same
def _of_form(skill: Skill, beneath: tuple[tuple[str, str], ...]) -> Mapping[Cell, list[Layer]]:
    chains = Chains({name: Dataset.model_validate_json(text) for name, text in beneath})
    return {cell: chains.of(rule, skill) for cell, rule in form_of(skill).cells.items()}


def layers_of(rule: CellRule, skill: Skill, beneath: Graph) -> list[Layer]:
    models = models_of(skill)
    if not (starts := starts_of(rule, models)):
        return []
    form, version = rule.cell.form, skill.manifest.order[0]
    name = cells_relation(form, version) if rule.kind.is_number else f"{texts_model(form)}_v{version}"
    cells = Dataset(
        kind=DatasetKind.MODEL, columns={"figure": Derivation(reads=(starts[0],))}, selects_by=tuple(starts[1:])
    )
    tables = {table: Dataset(kind=DatasetKind.TABLE) for table in skill.manifest.allow.tables}
    return chain({**tables, **beneath, **models.graph, name: cells}, [ColumnRef(name, "figure")])


def cells_read(rule: CellRule, skill: Skill, layers: Sequence[Layer]) -> list[Cell]:
    """This period's cells that the cell's formula reads, or that its facts do."""
    columns = set(_columns_of(CELLS_TABLE, layers))
    by_facts = (cell for cell in skill.manifest.allow.cells if cell_column(cell) in columns)
    return list(dict.fromkeys((*rule.operands, *by_facts)))


def parameters_read(rule: CellRule, layers: Sequence[Layer]) -> list[str]:
    by_formula = parameters(rule.formula) if rule.formula else ()
    return list(dict.fromkeys((*by_formula, *sorted(_columns_of(PARAMETERS_TABLE, layers)))))


def _columns_of(table: str, layers: Sequence[Layer]) -> Iterator[str]:
    return (column for layer in layers if layer.name == table for column in layer.columns)
