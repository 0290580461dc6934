"""The other way along the chains: from a column, a model, a definition or a parameter to all that it reaches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from bythebook.checks.book import FigureBook
from bythebook.checks.cells import CHECK_CELLS, verdicts
from bythebook.checks.inputs import CHECK_INPUTS, suite_of, table_of
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.compute.staging import STAGE
from bythebook.core import Cell, Refused
from bythebook.filing.editions.edition import Edition, editions_of
from bythebook.filing.records import DefinitionsInForce
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.trace.chain import cells_read, layers_of, parameters_read, resting_on
from bythebook.filing.trace.graphs import staging_graph, whole_graph, with_upstream
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.graph import ANY, Graph, Layer
from bythebook.lineage.models import models_of, starts_of
from bythebook.lineage.upstream import PREFIX
from bythebook.rulebook.definitions import Definition, Definitions
from bythebook.rulebook.earlier_tables import own_name


@dataclass(frozen=True)
class Impact:
    cells: list[Cell]
    checks: list[str]
    editions: list[tuple[Edition, list[Cell]]]


def impact(rules: Rules, target: str) -> Impact:
    """Cells and checks are of the rules in force. Each edition is judged by the skills that it was made with."""
    rulebook, suites = Definitions.load(rules.project.root).by_ref, rules.of(CHECK_INPUTS.kind)
    stages = rules.of(STAGE.kind)
    tables = {
        name: (name, {c: c for c in table_of(skill).columns}) for name, skill in suites.items() if name not in stages
    }
    graph = with_upstream(staging_graph(stages.values()), rules.project, tables)
    in_force_now = rules.of(COMPUTE.kind).items()
    computes = {form: skill for form, skill in in_force_now if not rules.entity.leaves_out(form, rules.period)}
    bound = {
        form: {one.id: one for ref in skill.bundle.definitions if (one := rulebook.get(ref))}
        for form, skill in computes.items()
    }
    cells, editions, by_run = _reached(target, computes, graph, bound), [], dict[str, list[Cell]]()
    for edition in editions_of(rules.project, rules.entity.id):
        run = Run(rules.project, edition.run.journal)
        if run.id not in by_run:
            in_force = dict.fromkeys(run.computes, run.record(Step.DEFINITIONS, DefinitionsInForce).definitions)
            by_run[run.id] = _reached(target, run.computes, whole_graph(run), in_force)
        if held := [cell for cell in by_run[run.id] if cell.form == edition.form]:
            editions.append((edition, held))
    checks = [*_input_checks(target, suites), *_cell_checks(rules, computes, set(cells))]
    if not (cells or checks or editions):
        raise Refused(
            "No column, table, model, definition or parameter called {target} reaches a cell, a check or an edition.",
            target=target,
        )
    return Impact(cells, checks, editions)


def _reached(
    target: str, computes: Mapping[str, Skill], graph: Graph, definitions: Mapping[str, dict[str, Definition]]
) -> list[Cell]:
    """The cells that rest on the target themselves, or through the cells that their formulas or facts read."""
    wanted, cells = target.strip().casefold(), list[Cell]()
    found, readers = list[Cell](), defaultdict[Cell, list[Cell]](list)
    for name, skill in computes.items():
        models, by_columns = models_of(skill), dict[object, tuple[list[Layer], bool]]()
        names = {relation: model.name for relation, model in models.models.items()}
        for cell, rule in form_of(skill).cells.items():
            if (starts := tuple(starts_of(rule, models))) not in by_columns:
                layers = layers_of(rule, skill, graph)
                by_columns[starts] = layers, any(_is_in(wanted, layer, names) for layer in layers)
            layers, is_in_layers = by_columns[starts]
            rests = any(wanted in (one.id, one.ref) for one in resting_on(rule.definition, definitions[name]))
            if is_in_layers or rests or wanted.removeprefix("$") in parameters_read(rule, layers):
                found.append(cell)
            for read in (*cells_read(rule, skill, layers), *(one.cell for one in rule.earlier_operands)):
                readers[read].append(cell)
            cells.append(cell)
    reached = set(found)
    for cell in found:
        more = set(readers[cell]) - reached
        reached |= more
        found += more
    return [cell for cell in cells if cell in reached]


def _is_in(target: str, layer: Layer, models: Mapping[str, str]) -> bool:
    """A table is reached under the name that it has in a later period, too."""
    for name in (layer.name.removeprefix(PREFIX).casefold(), own_name(layer.name), models.get(layer.name)):
        column = target.removeprefix(f"{name}.")
        if name and (target == name or (column != target and {column, ANY} & set(map(str.casefold, layer.columns)))):
            return True
    return False


def _input_checks(target: str, suites: Mapping[str, Skill]) -> Iterator[str]:
    table, _, column = target.strip().casefold().partition(".")
    for name, skill in suites.items():
        for check in suite_of(skill):
            words = set(re.findall(r"\w+", check.wording.rule))
            reads = (name == table or table in words) and (not column or column in words)
            if reads or any(target in (ref, ref.partition("@")[0]) for ref in skill.bundle.definitions):
                yield check.id


def _cell_checks(rules: Rules, computes: Mapping[str, Skill], cells: set[Cell]) -> Iterable[str]:
    forms = {name: form_of(skill) for name, skill in computes.items()}
    book = FigureBook.of_ones(forms)
    found = (
        verdicts(rules.checks(form), book, rules.entity.filer) for form in rules.of(CHECK_CELLS.kind) if form in forms
    )
    return dict.fromkeys(
        check.id for of_form in found for check, verdict in of_form if cells.intersection(verdict.cells)
    )
