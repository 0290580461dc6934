"""What a DAG's own tasks may have a model do, and what it has spent. None of it can make or change a figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.assist import read_only_skills
from bythebook.core.errors import Refused
from bythebook.core.record import Stored, Text
from bythebook.harness import budget
from bythebook.harness.access import MASK, Clearance
from bythebook.harness.journal import MODEL_TASK, Journal
from bythebook.llm.briefs import Drafter, Language, MaskedFigure, Narration
from bythebook.llm.exchanges import ModelConnection, tokens_of
from bythebook.llm.gateway import Filling, Gateway, ModelInput
from bythebook.llm.slots import Slot
from bythebook.rulebook import documents
from bythebook.rulebook.project import Project
from bythebook.rulebook.tables import Table, table_path

SlotKind = str | Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Material:
    """What slots are filled from. Each field has the class of its column in `table`, or else `data_class`."""

    fields: Mapping[str, str]
    images: Sequence[str | Path]
    data_class: str | None
    table: str | None


@dataclass(frozen=True)
class FilledSlots:
    journal: str
    filling: Filling
    is_failing: bool
    """The model gave no reply, so another try may do better."""


@dataclass(frozen=True)
class Worded:
    journal: str
    narration: Narration


@dataclass(frozen=True)
class Usage:
    model: str | None
    month: str
    spent: Mapping[str, int]
    limits: Mapping[str, int]
    tasks: Mapping[str, int]
    """The tokens of each DAG run's journal."""


def fill_slots(actor: Actor, key: str, slots: Mapping[str, SlotKind], material: Material) -> FilledSlots:
    """All calls with one `key` share one journal, and so one budget."""
    project, name = actor.project, actor.acting(Duty.PREPARE)
    if project.settings.model is None:
        raise Refused("The settings name no model.")
    columns = documents.load(project.root, table_path(material.table), Table).columns if material.table else {}
    source = ModelInput(
        material.fields,
        material.data_class or MASK,
        {own: column.data_class for own, column in columns.items()},
        [project.root / image for image in material.images],
    )
    line = _line(project, key, name)
    filling = Gateway(line).fill(source, {own: _slot(own, kind, project) for own, kind in slots.items()})
    return FilledSlots(line.journal.run, filling, line.is_failing)


def word(actor: Actor, key: str, facts: Mapping[str, Sequence[str]], data_class: str, language: Language) -> Worded:
    """`facts` are whole clauses, by section."""
    line = _line(actor.project, key, actor.acting(Duty.PREPARE))
    draft = Drafter(language, Clearance.model(actor.project))
    for section, clauses in facts.items():
        if isinstance(clauses, str) or not all(str(clause).strip(" .。") for clause in clauses):
            raise Refused("The facts of {section} must be a list of clauses.", section=section)
        draft.section(section, Text.same(section))
        for clause in clauses:
            draft.fact(Text.same("{clause}"), clause=MaskedFigure(str(clause).rstrip(" .。"), [data_class]))
    return Worded(line.journal.run, Gateway(line).word(draft.brief))


def usage(actor: Actor) -> Usage:
    """This month's. It holds only counts, so it needs no name."""
    store, own, month = actor.project.store, actor.project.settings.model, budget.this_month()
    return Usage(
        model=own.name if own else None,
        month=month,
        spent=dict(budget.spent_in(store, month)),
        limits=dict(own.per_month) if own else {},
        tasks={journal.run: tokens_of(journal) for journal in Journal.all(store, MODEL_TASK)},
    )


def _line(project: Project, key: str, name: str) -> ModelConnection:
    return ModelConnection(project, Journal.only(project.store, MODEL_TASK, key, name, Stored()))


def _slot(name: str, kind: SlotKind, project: Project) -> Slot:
    about, today = name.replace("_", " "), project.settings.entities[0].today
    match kind:
        case "text":
            return Slot(about)
        case "amount":
            return Slot.amount(about)
        case "date":
            return Slot.day(about, today)
        case "period":
            return Slot.period(about, today)
        case "skill":
            names = sorted({skill.manifest.name for skill in read_only_skills.registry(project).skills.values()})
            return Slot.choice(about, {own: [own, own.replace("_", " ")] for own in names})
        case Mapping() if kind and all(own and not isinstance(own, str) and all(own) for own in kind.values()):
            return Slot.choice(about, kind)
    raise Refused(
        "The slot {name} must be text, amount, date, period, skill, or choices with lists of phrases.", name=name
    )
