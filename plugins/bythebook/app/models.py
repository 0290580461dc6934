"""What a DAG's tasks may have a model do, how well it does, and what it has spent. None of it touches a figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from bythebook.app.actors import Actor, Duty
from bythebook.app.workflows import Tell
from bythebook.casework.sar import evals
from bythebook.core import FULL_STOP, Refused, Stored, Text
from bythebook.harness import budget
from bythebook.harness.access import MASK, Clearance
from bythebook.harness.journal import MODEL_TASK, Journal
from bythebook.harness.skills.kinds import all_skills
from bythebook.llm.briefs import BriefBuilder, Language, MaskedFigure, Narration
from bythebook.llm.exchanges import ModelConnection, tokens_of
from bythebook.llm.gateway import Gateway, ModelInput, SlotValues
from bythebook.llm.slots import Slot
from bythebook.rulebook import documents
from bythebook.rulebook.project import Project
from bythebook.rulebook.tables import Table, table_path
from bythebook.rulebook.template import evals_of

SlotKind = str | Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class SlotSource:
    """What slots are filled from. Each field has the class of its column in `table`, or else `data_class`."""

    fields: Mapping[str, str]
    images: Sequence[str | Path]
    data_class: str | None
    table: str | None


@dataclass(frozen=True)
class FilledSlots:
    journal: str
    filling: SlotValues
    is_failing: bool
    """The model gave no reply, so another try may do better."""


@dataclass(frozen=True)
class WordedFacts:
    journal: str
    narration: Narration


@dataclass(frozen=True)
class ModelUsage:
    model: str | None
    month: str
    spent: Mapping[str, int]
    limits: Mapping[str, int]
    tasks: Mapping[str, int]
    """The tokens of each DAG run's journal."""


def fill_slots(actor: Actor, key: str, slots: Mapping[str, SlotKind], material: SlotSource) -> FilledSlots:
    """All calls with one `key` share one journal, and so one budget."""
    project, name = actor.project, actor.acting(Duty.PREPARE)
    if project.settings.model is None:
        raise Refused("The settings name no model.")
    columns = documents.load(project.root, table_path(material.table), Table).columns if material.table else {}
    classes = {own: column.data_class for own, column in columns.items()}
    images = [project.root / image for image in material.images]
    source = ModelInput(material.fields, material.data_class or MASK, classes, images)
    connection = _connection(project, key, name)
    filling = Gateway(connection).fill(source, {own: _slot(own, kind, project) for own, kind in slots.items()})
    return FilledSlots(connection.journal.run, filling, connection.is_failing)


def word(
    actor: Actor, key: str, facts: Mapping[str, Sequence[str]], data_class: str, language: Language
) -> WordedFacts:
    """`facts` are whole clauses, by section."""
    connection = _connection(actor.project, key, actor.acting(Duty.PREPARE))
    draft = BriefBuilder(language, Clearance.model(actor.project))
    for section, clauses in facts.items():
        bare = [str(clause).rstrip(f" .{FULL_STOP}") for clause in clauses]
        if isinstance(clauses, str) or not all(bare):
            raise Refused("The facts of {section} must be a list of clauses.", section=section)
        draft.section(section, Text.same(section))
        for clause in bare:
            draft.fact(Text.same("{clause}"), clause=MaskedFigure(clause, [data_class]))
    return WordedFacts(connection.journal.run, Gateway(connection).word(draft.brief))


def usage(actor: Actor) -> ModelUsage:
    """This month's usage holds only counts, so it needs no name."""
    store, own, month = actor.project.store, actor.project.settings.model, budget.this_month()
    spent, limits = dict(budget.spent_in(store, month)), dict(own.per_month) if own else {}
    tasks = {journal.run: tokens_of(journal) for journal in Journal.all(store, MODEL_TASK)}
    return ModelUsage(own.name if own else None, month, spent, limits, tasks)


def _connection(project: Project, key: str, name: str) -> ModelConnection:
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
            names = sorted({skill.manifest.name for skill in all_skills(project).skills.values()})
            return Slot.choice(about, {own: [own, own.replace("_", " ")] for own in names})
        case Mapping() if kind and all(own and not isinstance(own, str) and all(own) for own in kind.values()):
            return Slot.choice(about, kind)
    raise Refused(
        "The slot {name} must be text, amount, date, period, skill, or choices with lists of phrases.", name=name
    )


def evaluate(actor: Actor, key: str | None, tell: Tell) -> evals.Evaluation:
    """Scores the template and, under the budget of that `key` if there is one, the configured model."""
    return evals.evaluate(actor.project, evals_of(actor.project), key, tell)


def rebase(actor: Actor, tell: Tell) -> evals.Evaluation:
    """Takes the template's scores as the baseline of the project's own cases."""
    pack = evals_of(actor.project)
    if pack != actor.project.root:
        raise Refused("This project has no cases of its own, in evals.")
    found = evals.evaluate(actor.project, pack, None, tell)
    baseline = evals.EvalBaseline(cases=found.cases, template=found.template).model_dump(mode="json")
    (pack / evals.BASELINE).write_text(yaml.safe_dump(baseline, sort_keys=False), "utf-8")
    return found.model_copy(update={"regressions": ()})
