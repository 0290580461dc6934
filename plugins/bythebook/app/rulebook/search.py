"""Reading the rulebook: its regulations, definitions, terms and tables. Only what shows money needs a name."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from bythebook.app.actors import Actor
from bythebook.assist import read_only_skills
from bythebook.assist.search import department_views, health as measuring, versions
from bythebook.assist.search.applicability import Applicability
from bythebook.assist.search.index import IndexEntry, SearchIndex
from bythebook.assist.search.provisions import regulation_from
from bythebook.assist.search.reference import Reference
from bythebook.assist.search.search import SearchResult
from bythebook.assist.search.versions import DefinitionDiff, MoneyAffected as MoneyAffected, RegulationDiff
from bythebook.casework import skills
from bythebook.casework.documents.catalogue_choice import REGULATORY
from bythebook.casework.documents.packs import Document, read_pack
from bythebook.casework.documents.runs import INSPECT, arguments_for, checked
from bythebook.core import Frequency, Period, Refused, Text, tr
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.rulebook.definitions import Dates, Definition
from bythebook.rulebook.project import Project
from bythebook.rulebook.regulations import Provision, Regulation, Regulations

MANUALS = "rulebook/manuals"


def contradictions(project: Project, period: Period) -> Iterator[tuple[str, Text]]:
    """Each contradiction's place in a manual, and what the two sides say. No model is asked."""
    folder = project.root / MANUALS
    if not folder.is_dir() or not any(folder.iterdir()):
        return
    documents = [
        doc.model_copy(update={"path": f"{MANUALS}/{doc.path}", "type": "manual"}) for doc in read_pack(folder)
    ]
    citations = {}
    by_part = attrgetter("document")
    for regulation in Regulations(project.root).in_force(period).values():
        for part, group in groupby(sorted(regulation.provisions, key=by_part), by_part):
            provisions, path = list(group), f"{regulation.ref} {part}"
            citations[path] = [f"{regulation.ref} {provision.citation}" for provision in provisions]
            documents.append(Document.of(path, "regulation", "\n\n".join(_one_line(p.text) for p in provisions)))
    skill = skills.in_force(project, INSPECT.kind, REGULATORY).skill
    arguments = arguments_for(skill, (), skill.manifest.allow.data_classes[0])
    for pair in checked(skill, arguments, documents, None).conflicts:
        manual, rule = sorted((pair.left, pair.right), key=lambda quote: quote.file in citations)
        if rule.file in citations and manual.file not in citations:
            # Each provision takes one line, and a blank one.
            cited, said, ruled = citations[rule.file][rule.line // 2], _one_line(manual.text), _one_line(rule.text)
            why = tr("it says “{said}”, and {cited} says “{ruled}”", said=said, cited=cited, ruled=ruled)
            yield f"{manual.file}:{manual.line}", why


def _one_line(text: str) -> str:
    return " ".join(text.split())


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
    if (regulation := regulations.by_ref.get(ref)) is None:
        raise Refused("There is no {ref}.", ref=ref)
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


def reference(actor: Actor, period: Period) -> Reference:
    """The rulebook as it holds in a period. It shows no figure."""
    return Reference(SearchIndex(actor.project, period))


def catalogue(actor: Actor, period: Period) -> Sequence[IndexEntry]:
    """The tables and their columns."""
    return list(SearchIndex(actor.project, period).of_tables())


def health(actor: Actor, period: Period) -> measuring.RulebookHealth:
    return measuring.health(actor.project, period, contradictions(actor.project, period))


def this_month(actor: Actor, entity: str) -> Period:
    """The month is in the entity's own time zone and fiscal year."""
    own = actor.project.entity(entity)
    return Period.containing(own.today, Frequency.MONTH, own.year_end)
