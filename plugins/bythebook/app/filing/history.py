"""What an entity filed before: the returns that it imports, and where each earlier period's figures come from."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path

from bythebook.app.actors import Actor
from bythebook.core import Cell, Period, Refused, half_up, total
from bythebook.filing.editions.edition import Edition
from bythebook.filing.editions.history import History, ImportedReturn
from bythebook.filing.editions.imports import ImportResult, import_history, layout_of, newest_layouts
from bythebook.filing.priors import FiledForm, Prior
from bythebook.filing.reports.listings import Lister
from bythebook.harness.events import Opened
from bythebook.harness.skills.registry import Registry
from bythebook.rulebook.forms import Form
from bythebook.rulebook.tables import load_tables


@dataclass(frozen=True)
class ImportedFigures:
    source: ImportedReturn
    opening: Opened
    """Who imported it, and when."""
    form: Form
    values: Mapping[Cell, Decimal]


def import_returns(
    actor: Actor, folder: Path, entity: str | None = None, *, replace: bool = False, period: Period | None = None
) -> ImportResult:
    """`period` is that of all the files. One whose name or title gives another is refused."""
    project, own = actor.project, actor.project.entity(entity)
    permit, given = partial(actor.require_forms, what="history import"), period and own.period(period)
    return import_history(project, own, folder, actor.acting(), replace=replace, period=given, permit=permit)


def earlier_returns(actor: Actor, entity: str | None = None) -> list[Prior]:
    """Each form's earlier periods, with where their figures come from."""
    project = actor.project
    history = History(project, project.entity(entity).id)
    subjects = sorted({skill.manifest.subject for skill in Registry(project.root).skills.values()})
    return [prior for form in subjects for prior in history.of(form)]


def own_forms(actor: Actor, entity: str) -> dict[str, Form]:
    """The forms that the entity files and the actor may see."""
    own, forms = actor.project.entity(entity), newest_layouts(Registry(actor.project.root))
    return {name: forms[name] for name in sorted(forms) if own.files(forms[name]) and actor.reader.sees(name)}


def sources(actor: Actor, entity: str) -> dict[str, dict[Period, Edition | ImportedReturn]]:
    """Where each earlier period of those forms comes from. An edition takes the place of an import."""
    history = History(actor.project, entity)
    return {form: {**history.imported(form), **history.editions(form)} for form in own_forms(actor, entity)}


def imported(actor: Actor, entity: str, form: str, period: Period) -> ImportedFigures:
    """What was read from the file that was last imported for a form and a period."""
    actor.require_forms([form], "history")
    project = actor.project
    history = History(project, project.entity(entity).id)
    if not (found := history.imported(form).get(period)):
        raise Refused("No {form} has been imported for {period}.", form=form, period=period)
    layout = layout_of(Registry(project.root), form, period)
    stored = project.store.files.record(found.figures, FiledForm)
    # Adding a zero gives each figure at least the form's places.
    values = {c: total([v, half_up(Decimal(0), layout.places(c))]) for c, v in stored.values if c in layout.cells}
    return ImportedFigures(found, history.journal_of(found).opening, layout, values)


def lister(actor: Actor) -> Lister:
    """It names the tables and columns in the findings of opening tables, which belong to no run."""
    return Lister(load_tables(actor.project.root), actor.project.settings.names, {})
