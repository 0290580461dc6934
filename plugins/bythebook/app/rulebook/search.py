"""Reading the rulebook: its regulations, definitions, terms and tables. Only what shows money needs a name."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from bythebook.app.actors import Actor
from bythebook.app.rulebook import manuals
from bythebook.assist import read_only_skills
from bythebook.assist.search import department_views, versions
from bythebook.assist.search import health as measuring
from bythebook.assist.search.applicability import Applicability
from bythebook.assist.search.index import IndexEntry, SearchIndex
from bythebook.assist.search.provisions import regulation_from
from bythebook.assist.search.search import SearchResult
from bythebook.assist.search.versions import DefinitionDiff, RegulationDiff
from bythebook.assist.search.versions import MoneyAffected as MoneyAffected
from bythebook.core.errors import Refused
from bythebook.core.period import Frequency, Period
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.rulebook.definitions import Dates, Definition
from bythebook.rulebook.regulations import Provision, Regulation, Regulations


class CitedDefinition(NamedTuple):
    """A version of a definition, and the provisions that it cites, each with its regulation."""

    definition: Definition
    provisions: Sequence[tuple[str, Provision]]


def import_regulation(actor: Actor, file: Path, name: str, version: str, start: date | None) -> tuple[Regulation, Path]:
    """The result is the regulation, cut into provisions, and its file. It can raise a query, but changes no figure."""
    regulation = regulation_from(file, name, version, start)
    return regulation, Regulations(actor.project.root).add(regulation)


def is_regulation(actor: Actor, ref: str) -> bool:
    return ref in Regulations(actor.project.root).by_ref


def provisions(actor: Actor, ref: str, citation: str = "") -> tuple[Dates, list[Provision]]:
    """The dates of a regulation, and its provisions: all of them, or only those under a citation."""
    regulations = Regulations(actor.project.root)
    regulation = regulations.by_ref[ref]
    found = regulation.under([citation]) if citation else list(regulation.provisions)
    if not found:
        raise Refused("{ref} has nothing under {citation}.", ref=ref, citation=citation)
    return regulations.dates(regulation), found


def definitions(actor: Actor, ref: str) -> list[CitedDefinition]:
    """The definition in one version, or in every version of an id."""
    regulations = Regulations(actor.project.root).by_ref.items()
    every = confirmed_definitions(actor.project).versions(ref.partition("@")[0])
    if not (named := [one for one in every if ref in (one.id, one.ref)]):
        raise Refused("There is no {ref}.", ref=ref)
    return [
        CitedDefinition(one, [(name, p) for name, own in regulations for p in own.under(one.cites.get(name, ()))])
        for one in named
    ]


def compare_definitions(actor: Actor, old: str, new: str, run: str | None) -> DefinitionDiff:
    return versions.compare_definitions(actor.reader, old, new, run)


def compare_regulations(actor: Actor, old: str, new: str, run: str | None, forms: Sequence[str]) -> RegulationDiff:
    return versions.compare_regulations(actor.reader, old, new, forms, run)


def applies(actor: Actor, definition: str, period: Period, entity: str | None) -> Applicability:
    given = read_only_skills.DefinitionArguments(definition=definition.strip(), period=period, entity=entity)
    return read_only_skills.definition_applies(actor.lister, given)


def term(actor: Actor, name: str, run_id: str | None) -> department_views.TermComparison:
    """Each department's definition of the term, with the money on the data of that run, or else of the latest."""
    project = actor.project
    own = department_views.views_of(project, name)
    run = versions.run_for(project, run_id, department_views.forms_of(own))
    entity = run.plan.entity if run else project.settings.entities[0]
    period = run.request.period if run else this_month(actor, entity.id)
    return department_views.side_by_side(actor.reader, own, entity, period, run)


def search(actor: Actor, question: str, period: Period, limit: int = 5) -> SearchResult:
    """A question with no answer is logged as a gap."""
    given = read_only_skills.SearchArguments(question=question, period=period, limit=limit)
    return read_only_skills.look_up(actor.lister, given)


def catalogue(actor: Actor, period: Period) -> Sequence[IndexEntry]:
    """The tables and their columns."""
    return list(SearchIndex(actor.project, period).of_tables())


def health(actor: Actor, period: Period) -> measuring.RulebookHealth:
    return measuring.health(actor.project, period, manuals.contradictions(actor.project, period))


def this_month(actor: Actor, entity: str) -> Period:
    """The month is in the entity's own time zone and fiscal year."""
    own = actor.project.entity(entity)
    return Period.containing(own.today, Frequency.MONTH, own.year_end)
