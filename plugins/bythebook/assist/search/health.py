"""The five measures of a rulebook, and the work that they call for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from itertools import combinations
from typing import Literal

from bythebook.assist.search.index import SearchIndex
from bythebook.assist.search.search import Search, Searched
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Exact, Period, Record, Text, folded, half_up, tr
from bythebook.filing.opening.definitions import bindings, cells_resting_on
from bythebook.filing.rules_in_force import Rules
from bythebook.harness.entry import Outcome
from bythebook.harness.logbook import Logbook
from bythebook.rulebook.definitions import Dates, Definition
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.project import Project
from bythebook.rulebook.revisions import overtaken
from bythebook.rulebook.tables import load_tables

SEARCH_DAYS = 90
WARNING_DAYS = 90
MAX_GAPS = 50


class Proportion(Record):
    count: int
    of: int
    percent: Exact | None
    """The percentage is rounded down, so that 100 means all. With nothing to count there is none."""

    @classmethod
    def measured(cls, count: int, of: int) -> "Proportion":
        return cls(count=count, of=of, percent=half_up(Fraction(count * 1000 // of, 10), 1) if of else None)

    def __str__(self) -> str:
        return f"{self.percent}% ({self.count:,} of {self.of:,})" if self.of else "not measured"


class WorkItem(Record):
    do: Literal["fill", "review", "resolve", "retire"]
    subject: str
    why: Text


class RulebookHealth(Record):
    period: Period
    coverage: Proportion
    """The share of cells whose every definition is in force, confirmed and bound."""
    freshness: Proportion
    """The share of the definitions that cite an imported regulation whose provisions stand as they were read."""
    conflicts: int
    unused: int
    hit_rate: Proportion
    worklist: tuple[WorkItem, ...]

    @property
    def is_sound(self) -> bool:
        return 0 < self.coverage.of == self.coverage.count and not self.conflicts


def health(project: Project, period: Period, contradictions: Iterable[tuple[str, Text]]) -> RulebookHealth:
    index = SearchIndex(project, period)
    coverage, uncovered = _coverage(index)
    freshness, stale = _freshness(index)
    hit_rate, gaps = _hit_rate(index)
    conflicts, unused = list(_conflicts(index)), list(_unused(index))
    conflicts += [WorkItem(do="resolve", subject=place, why=why) for place, why in contradictions]
    return RulebookHealth(
        period=period,
        coverage=coverage,
        freshness=freshness,
        conflicts=len(conflicts),
        unused=len(unused),
        hit_rate=hit_rate,
        worklist=(*uncovered, *conflicts, *stale, *_ending(index), *gaps, *unused),
    )


def _coverage(index: SearchIndex) -> tuple[Proportion, list[WorkItem]]:
    project, rulebook, period = index.project, index.definitions, index.period
    covered, cells, tasks = 0, 0, dict[str, WorkItem]()
    for entity in project.settings.entities:
        rules = Rules(project, entity, period)
        for skill in (index.computes | rules.of(COMPUTE.kind)).values():
            if not entity.files(form_of(skill)) or entity.has_retired(skill.manifest.subject, period.end):
                continue
            lacking: set[str] = set()
            _, unknown = bindings(rulebook, skill, period, entity.scope, accept_shipped=project.is_test)
            for id_, reason in unknown.items():
                tasks.setdefault(id_, WorkItem(do="fill", subject=id_, why=reason))
                lacking.update(cells_resting_on(id_, skill, rulebook) or map(str, form_of(skill).cells))
            cells += len(form_of(skill).cells)
            covered += len(form_of(skill).cells) - len(lacking)
    return Proportion.measured(covered, cells), list(tasks.values())


def _freshness(index: SearchIndex) -> tuple[Proportion, list[WorkItem]]:
    imported = index.regulations.by_ref
    stale = [list(_staleness(index, one)) for one in index.in_force if one.cites.keys() & imported.keys()]
    tasks = [task for own in stale for task in own]
    for ref, count in Counter(ref for one in index.in_force for ref in one.cites if ref not in imported).items():
        why = tr("{count} definitions cite it, and it has not been imported", count=count)
        tasks.append(WorkItem(do="fill", subject=ref, why=why))
    return Proportion.measured(stale.count([]), len(stale)), tasks


def _staleness(index: SearchIndex, one: Definition) -> Iterator[WorkItem]:
    regulations = index.regulations
    for ref, citations in one.cites.items():
        cited = regulations.by_ref.get(ref)
        if cited and (lost := ", ".join(citation for citation in citations if not cited.under([citation]))):
            yield WorkItem(do="review", subject=one.ref, why=tr("{ref} has no {lost}", ref=ref, lost=lost))
    for ref, found in overtaken(one, regulations, index.period):
        count = tr("{ref} makes {count} changes to its provisions", ref=ref, count=len(found))
        why = Text(zh=count.zh, en=f"in {ref}, {'; '.join(map(str, found[:3]))}")
        yield WorkItem(do="review", subject=one.ref, why=why)


def _ending(index: SearchIndex) -> Iterator[WorkItem]:
    """The definitions that end soon, with no version to follow."""
    for one in index.in_force:
        until, versions = one.in_force.until, index.definitions.versions(one.id)
        if until is None or until > index.period.end + timedelta(days=WARNING_DAYS):
            continue
        if _serves_only_retired_forms(index, one, until + timedelta(days=1)):
            continue
        next_day = Dates.model_validate(dict.fromkeys(("from", "until"), until + timedelta(days=1)))
        if not any(own.in_force.overlaps(next_day) for own in versions):
            why = tr("it ends on {until}, and no version follows", until=until)
            yield WorkItem(do="fill", subject=one.ref, why=why)


def _serves_only_retired_forms(index: SearchIndex, definition: Definition, day: date) -> bool:
    skills, entity = index.registry.skills.values(), index.project.settings.entities[0]
    subjects = {skill.manifest.subject for skill in skills if definition.ref in skill.bundle.definitions}
    return bool(subjects) and all(entity.has_retired(subject, day) for subject in subjects)


def _conflicts(index: SearchIndex) -> Iterator[WorkItem]:
    """The definitions that conflict now or will. Two departments' views of a term are meant to differ."""
    views = [{view.definition for view in one.by.values()} for one in index.terms.views]
    end = index.period.end
    live = [one for one in index.definitions.by_ref.values() if (one.in_force.until or end) >= end]
    for a, b in combinations(live, 2):
        if not a.in_force.overlaps(b.in_force):
            continue
        shares_a_name = any(folded(x) == folded(y) for (_, x), (_, y) in zip(a.name, b.name, strict=True))
        if a.id == b.id:
            yield WorkItem(do="resolve", subject=f"{a.ref} {b.ref}", why=tr("two versions are in force together"))
        elif shares_a_name and a.meaning != b.meaning and not any({a.id, b.id} <= own for own in views):
            why = tr("both are called “{a}”, and they mean different things", a=a.name)
            yield WorkItem(do="resolve", subject=f"{a.ref} {b.ref}", why=why)


def _unused(index: SearchIndex) -> Iterator[WorkItem]:
    """What a past period's skill binds stays, since that period may be made again."""
    skills = index.registry.skills.values()
    bound = {ref for skill in skills for ref in skill.bundle.definitions}
    viewed = {view.definition for one in index.terms.views for view in one.by.values()}
    for one in index.definitions.by_ref.values():
        if one.ref not in bound and one.id not in viewed and one.in_force.start <= index.period.end:
            yield WorkItem(do="retire", subject=one.ref, why=tr("no skill binds it"))
    read = {own_name(table) for s in skills for table in s.manifest.allow.tables if table != s.manifest.subject}
    for table in sorted(load_tables(index.project.root).keys() - read):
        yield WorkItem(do="retire", subject=table, why=tr("no form reads the table"))


def _hit_rate(index: SearchIndex) -> tuple[Proportion, Sequence[WorkItem]]:
    """A gap leaves the list once the rulebook can answer it."""
    since = datetime.now(UTC) - timedelta(days=SEARCH_DAYS)
    searches = [one for one in Logbook.SEARCHES.events(index.project.store, Searched) if one.at >= since]
    missed, search = Counter(one.question for one in searches if one.outcome is not Outcome.DONE), Search(index)
    gaps = [
        WorkItem(do="fill", subject=question, why=tr("asked {times} times, with no answer", times=times))
        for question, times in missed.most_common(MAX_GAPS)
        if not search.knows(question)
    ]
    return Proportion.measured(len(searches) - missed.total(), len(searches)), gaps
