"""The five measures of a rulebook, and the work that they call for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import combinations
from typing import Literal

from bythebook.assist.search.index import SearchIndex
from bythebook.assist.search.search import Search
from bythebook.compute.skill import COMPUTE, form_of
from bythebook.core.amount import Exact, half_up
from bythebook.core.messages import tr
from bythebook.core.names import folded
from bythebook.core.period import Period
from bythebook.core.record import Record, Text
from bythebook.filing.opening.definitions import bindings, cells_resting_on
from bythebook.filing.rules_in_force import Rules
from bythebook.harness.journal import Outcome
from bythebook.harness.logbook import Logbook
from bythebook.rulebook.definitions import Dates, Definition
from bythebook.rulebook.project import Project
from bythebook.rulebook.revisions import overtaken
from bythebook.rulebook.tables import load_tables

SEARCH_DAYS = 90
WARNING_DAYS = 90
MAX_GAPS = 50


class Share(Record):
    count: int
    of: int
    percent: Exact | None
    """Rounded down, so that 100 means all. With nothing to count there is none."""

    @classmethod
    def measured(cls, count: int, of: int) -> "Share":
        return cls(count=count, of=of, percent=half_up(Fraction(count * 1000 // of, 10), 1) if of else None)

    def __str__(self) -> str:
        return f"{self.percent}% ({self.count:,} of {self.of:,})" if self.of else "not measured"


class Task(Record):
    do: Literal["fill", "review", "resolve", "retire"]
    subject: str
    why: Text


class Health(Record):
    period: Period
    coverage: Share
    """Cells whose every definition is in force, confirmed and bound."""
    freshness: Share
    """Of the definitions that cite an imported regulation, those whose provisions stand as they were read."""
    conflicts: int
    unused: int
    hit_rate: Share
    worklist: tuple[Task, ...]

    @property
    def is_sound(self) -> bool:
        return 0 < self.coverage.of == self.coverage.count and not self.conflicts


def health(project: Project, period: Period, contradictions: Iterable[tuple[str, Text]]) -> Health:
    catalogue = SearchIndex(project, period)
    coverage, uncovered = _coverage(catalogue)
    freshness, stale = _freshness(catalogue)
    hit_rate, gaps = _hit_rate(catalogue)
    conflicts, unused = list(_conflicts(catalogue)), list(_unused(catalogue))
    conflicts += [Task(do="resolve", subject=place, why=why) for place, why in contradictions]
    return Health(
        period=period,
        coverage=coverage,
        freshness=freshness,
        conflicts=len(conflicts),
        unused=len(unused),
        hit_rate=hit_rate,
        worklist=(*uncovered, *conflicts, *stale, *_ending(catalogue), *gaps, *unused),
    )


def _coverage(catalogue: SearchIndex) -> tuple[Share, list[Task]]:
    project, rulebook, period = catalogue.project, catalogue.definitions, catalogue.period
    covered, cells, tasks = 0, 0, dict[str, Task]()
    for entity in project.settings.entities:
        rules = Rules(project, entity, period)
        for form, skill in (catalogue.computes | rules.of(COMPUTE.kind)).items():
            if form not in (entity.forms or [form]):
                continue
            lacking: set[str] = set()
            _, unknown = bindings(rulebook, skill, period, entity.scope, accept_shipped=project.is_test)
            for id_, reason in unknown.items():
                tasks.setdefault(id_, Task(do="fill", subject=id_, why=reason))
                lacking.update(cells_resting_on(id_, skill, rulebook) or map(str, form_of(skill).cells))
            cells += len(form_of(skill).cells)
            covered += len(form_of(skill).cells) - len(lacking)
    return Share.measured(covered, cells), list(tasks.values())


def _freshness(catalogue: SearchIndex) -> tuple[Share, list[Task]]:
    regulations, fresh, citing, tasks = catalogue.regulations, 0, 0, list[Task]()
    for one in catalogue.in_force:
        if any(ref in regulations.by_ref for ref in one.cites):
            own = list(_staleness(catalogue, one))
            citing, fresh, tasks = citing + 1, fresh + (not own), [*tasks, *own]
    absent = Counter(ref for one in catalogue.in_force for ref in one.cites if ref not in regulations.by_ref)
    for ref, count in absent.items():
        why = tr("{count} definitions cite it, and it has not been imported", count=count)
        tasks.append(Task(do="fill", subject=ref, why=why))
    return Share.measured(fresh, citing), tasks


def _staleness(catalogue: SearchIndex, one: Definition) -> Iterator[Task]:
    regulations = catalogue.regulations
    for ref, citations in one.cites.items():
        if ref in regulations.by_ref and (
            lost := ", ".join(c for c in citations if not regulations.by_ref[ref].under([c]))
        ):
            yield Task(do="review", subject=one.ref, why=tr("{ref} has no {lost}", ref=ref, lost=lost))
    for ref, found in overtaken(one, regulations, catalogue.period):
        why = Text(zh=f"其条文在 {ref} 中有 {len(found)} 处变动", en=f"in {ref}, {'; '.join(map(str, found[:3]))}")
        yield Task(do="review", subject=one.ref, why=why)


def _ending(catalogue: SearchIndex) -> Iterator[Task]:
    """Soon, with no version to follow."""
    for one in catalogue.in_force:
        until, versions = one.in_force.until, catalogue.definitions.versions(one.id)
        if until is None or until > catalogue.period.end + timedelta(days=WARNING_DAYS):
            continue
        next_day = Dates.model_validate(dict.fromkeys(("from", "until"), until + timedelta(days=1)))
        if not any(own.in_force.overlaps(next_day) for own in versions):
            why = tr("it ends on {until}, and no version follows", until=until)
            yield Task(do="fill", subject=one.ref, why=why)


def _conflicts(catalogue: SearchIndex) -> Iterator[Task]:
    """Now or later. Two departments' views of a term are meant to differ."""
    views = [{view.definition for view in one.by.values()} for one in catalogue.terms.views]
    live = [
        d
        for d in catalogue.definitions.by_ref.values()
        if (d.in_force.until or catalogue.period.end) >= catalogue.period.end
    ]
    for a, b in combinations(live, 2):
        if not a.in_force.overlaps(b.in_force):
            continue
        shares_a_name = any(folded(x) == folded(y) for (_, x), (_, y) in zip(a.name, b.name, strict=True))
        if a.id == b.id:
            why = tr("two versions are in force together")
            yield Task(do="resolve", subject=f"{a.ref} {b.ref}", why=why)
        elif shares_a_name and a.meaning != b.meaning and not any({a.id, b.id} <= own for own in views):
            why = tr("both are called “{a}”, and they mean different things", a=a.name)
            yield Task(do="resolve", subject=f"{a.ref} {b.ref}", why=why)


def _unused(catalogue: SearchIndex) -> Iterator[Task]:
    """What a past period's skill binds stays, since that period may be made again."""
    skills = catalogue.registry.skills.values()
    bound = {ref for skill in skills for ref in skill.bundle.definitions}
    viewed = {view.definition for one in catalogue.terms.views for view in one.by.values()}
    for one in catalogue.definitions.by_ref.values():
        if one.ref not in bound and one.id not in viewed and one.in_force.start <= catalogue.period.end:
            yield Task(do="retire", subject=one.ref, why=tr("no skill binds it"))
    read = {table for s in skills for table in s.manifest.allow.tables if table != s.manifest.subject}
    for table in sorted(load_tables(catalogue.project.root).keys() - read):
        yield Task(do="retire", subject=table, why=tr("no form reads the table"))


def _hit_rate(catalogue: SearchIndex) -> tuple[Share, Sequence[Task]]:
    """A gap leaves the list once the rulebook can answer it."""
    since = datetime.now(UTC) - timedelta(days=SEARCH_DAYS)
    searches = [entry for entry in Logbook.SEARCHES.entries(catalogue.project.store) if entry.at >= since]
    missed, search = (
        Counter(entry.subject for entry in searches if entry.outcome is not Outcome.DONE),
        Search(catalogue),
    )
    gaps = [
        Task(
            do="fill",
            subject=question,
            why=tr("asked {times} times, with no answer", times=times),
        )
        for question, times in missed.most_common(MAX_GAPS)
        if not search.knows(question)
    ]
    return Share.measured(len(searches) - missed.total(), len(searches)), gaps
