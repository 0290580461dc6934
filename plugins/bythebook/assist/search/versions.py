"""Two versions of a definition or a regulation, with the cells and the money that lie between them."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from bythebook.compute.figures import Figure, Origin, complete, written
from bythebook.compute.skill import COMPUTE, form_of
from bythebook.core.amount import Exact, shortest
from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.core.period import Period
from bythebook.core.record import Record, Text
from bythebook.filing.opening.definitions import cells_resting_on
from bythebook.filing.opening.sources import unsourced
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.trace.drilldown import Drill, drilling
from bythebook.harness.access import Clearance
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.definitions import Definition, Definitions
from bythebook.rulebook.forms import CellKind
from bythebook.rulebook.project import Project
from bythebook.rulebook.regulations import Regulations
from bythebook.rulebook.revisions import Revision, edits, revisions, touching


class Money(Record):
    """In the base unit, before adjustments. With nothing `after`, it is only what rests on the change."""

    cell: str
    before: Exact | None
    after: Exact | None = None
    difference: Exact | None = None


class Affected(Record):
    cells: tuple[str, ...]
    run: str | None
    """Whose data the money was worked out on."""
    money: tuple[Money, ...]
    """Largest first."""
    notes: tuple[str, ...]


class TextEdit(Record):
    part: str
    removed: tuple[str, ...]
    added: tuple[str, ...]


class DefinitionDiff(Affected):
    edits: tuple[TextEdit, ...]


class RegulationDiff(Affected):
    revisions: tuple[Revision, ...]
    definitions: dict[str, tuple[str, ...]]
    """Each one that is flagged, with the changes to its provisions."""


def compare_definitions(reader: Clearance, old: str, new: str, run: Run | None) -> DefinitionDiff:
    project = reader.project
    rulebook = Definitions.load(project.root)
    if unknown := [ref for ref in (old, new) if ref not in rulebook.by_ref]:
        raise Refused("There is no definition or regulation {unknown}. Write id@version.", unknown=unknown[0])
    then, now = (_parts(rulebook.by_ref[ref]) for ref in (old, new))
    changed = [
        TextEdit(part=part, removed=found[0], added=found[1])
        for part in then
        if any(found := edits(then[part], now[part]))
    ]
    before, after = _binding(project, [old]), _binding(project, [new])
    cells = _cells(rulebook, [rulebook.by_ref[old].id, rulebook.by_ref[new].id], (before | after).values())
    run, notes = run or latest_run(project, before | after), []
    notes += [
        f"No frozen version of {form} binds {new}, so only what rests on it is given."
        for form in before.keys() - after.keys()
    ]
    money = _money(reader, run, before, after, cells, notes)
    return DefinitionDiff(
        edits=tuple(changed), cells=cells, run=run.id if run else None, money=money, notes=tuple(notes)
    )


def compare_regulations(reader: Clearance, old: str, new: str, only: Sequence[str], run: Run | None) -> RegulationDiff:
    """`only` holds forms, each with its parts."""
    project = reader.project
    regulations, rulebook = Regulations(project.root), Definitions.load(project.root)
    then, now = regulations.named(old), regulations.named(new)

    def is_wanted(revision: Revision) -> bool:
        document = (revision.old or revision.new or "").split()[0]
        return not only or any(document == name or document.startswith((f"{name}_", f"{name}(")) for name in only)

    found = tuple(filter(is_wanted, revisions(then.provisions, now.provisions)))
    flagged = {}
    for one in rulebook.by_ref.values():
        own = (
            touching(one.cites[old], then, now)
            if old in one.cites
            else [r.reversed for r in touching(one.cites.get(new, ()), now, then)]
        )
        if own := list(filter(is_wanted, own)):
            flagged[one.ref] = tuple(map(str, own))
    skills, notes = _binding(project, flagged), list[str]()
    cells = _cells(rulebook, [rulebook.by_ref[ref].id for ref in flagged], skills.values())
    run = run or latest_run(project, skills)
    money = _money(reader, run, skills, {}, cells, notes) if cells else ()
    return RegulationDiff(
        revisions=found, definitions=flagged, cells=cells, run=run.id if run else None, money=money, notes=tuple(notes)
    )


def latest_run(project: Project, forms: Iterable[str]) -> Run | None:
    """Of those that did not stop, and computed most of the forms, the last for the latest period."""
    whole = [run for run in Run.all(project) if Step.PROVE in run.steps and not run.is_stopped]
    wanted = set(forms)
    return max(
        whole,
        key=lambda run: (len(wanted & run.plan.periods.keys()), run.request.period.end, run.journal.number),
        default=None,
    )


def _binding(project: Project, refs: Iterable[str]) -> dict[str, Skill]:
    """By form: the highest version that binds one of them."""
    skills, wanted = sorted(Registry(project.root).skills.values(), key=lambda skill: skill.manifest.order), set(refs)
    return {
        s.manifest.subject: s
        for s in skills
        if s.manifest.kind == COMPUTE.kind and wanted & s.bundle.definitions.keys()
    }


def _cells(rulebook: Definitions, ids: Sequence[str], skills: Iterable[Skill]) -> tuple[str, ...]:
    found: list[str] = []
    for skill in skills:
        own = {cell for id_ in ids for cell in cells_resting_on(id_, skill, rulebook)}
        for rule in form_of(skill).in_order_of_need():
            own |= {str(rule.cell)} if own.intersection(map(str, rule.operands)) else set()
        found += (str(cell) for cell in form_of(skill).cells if str(cell) in own)
    return tuple(found)


def _parts(definition: Definition) -> dict[str, str]:
    texts = {"name": definition.name, "meaning": definition.meaning, "reading": definition.reading or Text.same("")}
    return {f"{part}.{language}": words for part, text in texts.items() for language, words in text} | {
        "citation": definition.citation,
        "cites": "\n".join(f"{ref} {citation}" for ref, own in definition.cites.items() for citation in own),
        "uses": "\n".join(definition.uses),
        "scopes": "\n".join(definition.scopes),
        "in_force": str(definition.in_force),
    }


def _money(
    reader: Clearance,
    run: Run | None,
    before: dict[str, Skill],
    after: dict[str, Skill],
    cells: Sequence[str],
    notes: list[str],
) -> tuple[Money, ...]:
    """Both versions on one run's data. Any cell that moves is given, whether it names the definition or not."""
    if run is None:
        notes.append("No run has figures yet, so there is no money to give.")
        return ()
    found: list[Money] = []
    with drilling(run.project) as drill:
        for form in before | after:
            try:
                if not reader.sees(form):
                    raise Refused("no role of yours covers it")
                found += _moved(drill, run, before.get(form), after.get(form), set(cells))
            except Refused as refusal:
                notes.append(f"No money is given for {form}: {refusal}")
    return tuple(sorted(found, key=lambda one: -abs(one.difference or one.before or Decimal(0))))


def _moved(drill: Drill, run: Run, old: Skill | None, new: Skill | None, resting: set[str]) -> Iterator[Money]:
    then = _amounts(drill, run, old) if old else {}
    if new is None:
        yield from (
            Money(cell=str(cell), before=amount) for cell, amount in then.items() if amount and str(cell) in resting
        )
        return
    now = _amounts(drill, run, new)
    if old and form_of(new).renumbered != form_of(old).renumbered:
        then = form_of(new).carried(then, Period.containing(old.manifest.in_force.start, form_of(old).frequency))
    for cell in now | then:
        if difference := Fraction(now.get(cell) or 0) - Fraction(then.get(cell) or 0):
            yield Money(cell=str(cell), before=then.get(cell), after=now.get(cell), difference=shortest(difference, 2))


def _amounts(drill: Drill, run: Run, skill: Skill) -> dict[Cell, Decimal | None]:
    form = form_of(skill)
    measured = drill.facts(run, form.form, skill=skill).cells(form)
    figures = complete(
        form,
        [Figure(cell=c, exact=written(form, c, v), origin=Origin.ROWS) for c, v in measured.items()],
        unsourced(form),
    )
    return {figure.cell: figure.exact for figure in figures if form.cells[figure.cell].kind is CellKind.AMOUNT}
