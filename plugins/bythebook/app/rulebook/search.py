"""Reading the rulebook: its regulations, definitions, terms and tables. Only what shows money needs a name."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from bythebook.app.actors import Actor
from bythebook.app.rulebook import manuals
from bythebook.assist import read_only_skills
from bythebook.assist.search import department_views
from bythebook.assist.search import health as measuring
from bythebook.assist.search.applicability import Applies
from bythebook.assist.search.index import IndexEntry, SearchIndex
from bythebook.assist.search.provisions import regulation_from
from bythebook.assist.search.search import SearchResult
from bythebook.assist.search.versions import Affected as Affected
from bythebook.assist.search.versions import DefinitionDiff, RegulationDiff, latest_run
from bythebook.core.errors import Refused
from bythebook.core.period import Frequency, Period
from bythebook.filing.run import Run
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.rulebook.definitions import Dates, Definition
from bythebook.rulebook.regulations import Provision, Regulation, Regulations


@dataclass(frozen=True)
class Provisions:
    in_force: Dates
    provisions: Sequence[Provision]


@dataclass(frozen=True)
class Cited:
    """A version of a definition, and the provisions that it cites, each with its regulation."""

    definition: Definition
    provisions: Sequence[tuple[str, Provision]]


def import_regulation(actor: Actor, file: Path, name: str, version: str, start: date | None) -> tuple[Regulation, Path]:
    """Returns it, cut into provisions, and its file. It can raise a query, but changes no figure."""
    regulation = regulation_from(file, name, version, start)
    return regulation, Regulations(actor.project.root).add(regulation)


def is_regulation(actor: Actor, ref: str) -> bool:
    return ref in Regulations(actor.project.root).by_ref


def provisions(actor: Actor, ref: str, citation: str = "") -> Provisions:
    """Those of a regulation, or only those under a citation."""
    regulations = Regulations(actor.project.root)
    regulation = regulations.by_ref[ref]
    found = regulation.under([citation]) if citation else list(regulation.provisions)
    if not found:
        raise Refused("{ref} has nothing under {citation}.", ref=ref, citation=citation)
    return Provisions(regulations.dates(regulation), found)


def definitions(actor: Actor, ref: str) -> list[Cited]:
    """One version, or every version of an id."""
    regulations = Regulations(actor.project.root).by_ref.items()
    every = confirmed_definitions(actor.project).versions(ref.partition("@")[0])
    versions = [one for one in every if ref in (one.id, one.ref)]
    if not versions:
        raise Refused("There is no {ref}.", ref=ref)
    return [
        Cited(one, [(name, p) for name, own in regulations for p in own.under(one.cites.get(name, ()))])
        for one in versions
    ]


def compare_definitions(actor: Actor, old: str, new: str, run: str | None) -> DefinitionDiff:
    return read_only_skills.compare_definitions(actor.reader, read_only_skills.TwoVersions(old=old, new=new, run=run))


def compare_regulations(actor: Actor, old: str, new: str, run: str | None, forms: Sequence[str]) -> RegulationDiff:
    given = read_only_skills.TwoRegulations(old=old, new=new, run=run, only=tuple(forms))
    return read_only_skills.compare_regulations(actor.reader, given)


def applies(actor: Actor, definition: str, period: Period, entity: str | None) -> Applies:
    given = read_only_skills.OfDefinition(definition=definition.strip(), period=period, entity=entity)
    return read_only_skills.definition_applies(actor.lister, given)


def term(actor: Actor, name: str, run_id: str | None) -> department_views.SideBySide:
    """Each department's definition of it, with the money on the data of that run, or else of the latest."""
    project = actor.project
    own = department_views.views_of(project, name)
    run = Run.find(project, run_id) if run_id else latest_run(project, department_views.forms_of(own))
    entity = run.plan.entity if run else project.settings.entities[0]
    period = run.request.period if run else this_month(actor, entity.id)
    return department_views.side_by_side(actor.reader, own, entity, period, run)


def search(actor: Actor, question: str, period: Period, limit: int = 5) -> SearchResult:
    """A question with no answer is logged as a gap."""
    return read_only_skills.look_up(
        actor.lister, read_only_skills.SearchArguments(question=question, period=period, limit=limit)
    )


def catalogue(actor: Actor, period: Period) -> Sequence[IndexEntry]:
    """The tables and their columns."""
    return list(SearchIndex(actor.project, period).of_tables())


def health(actor: Actor, period: Period) -> measuring.Health:
    return measuring.health(actor.project, period, manuals.contradictions(actor.project, period))


def this_month(actor: Actor, entity: str) -> Period:
    """In the entity's own time zone."""
    own = actor.project.entity(entity)
    return Period.containing(own.today, Frequency.MONTH, own.year_end)
