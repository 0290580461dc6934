"""Before a run opens: which period and forms to file, whether their data has come, and which files to keep."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.app.filing import runs
from bythebook.checks.controls import CONTROLS
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Frequency, Period, Refused, Text, Unavailable, as_text, folded, tr
from bythebook.filing.many.requests import owed
from bythebook.filing.opening.awaited_tables import tables_to_come
from bythebook.filing.opening.form_selection import FormSelection
from bythebook.filing.opening.run_forms import RunForms
from bythebook.filing.records import Request
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.tables.deliveries import WAREHOUSE
from bythebook.filing.tables.mending import FilesExchanged, exchanged, mended
from bythebook.filing.tables.usual_places import holds_anything, usual_places
from bythebook.harness.skills.registry import Registry
from bythebook.notation.spoken import period_at, plainly
from bythebook.rulebook.tables import load_tables

_OFFERED = {Frequency.MONTH: 6, Frequency.TEN_DAYS: 2, Frequency.WEEK: 2}


@dataclass(frozen=True)
class AwaitedData:
    tables: Mapping[str, Text]
    """The title of each table that has not come, by its name."""
    places: Sequence[str]
    """As the settings spell them: the place where the delivery has begun, or else each where it may come."""
    problem: Text | None = None
    """Why nobody can tell."""


@dataclass(frozen=True)
class FilingOffer:
    """What a person can start for an entity."""

    recent: Sequence[Period]
    period: Period | None = None
    forms: Mapping[date, Mapping[str, Text]] = field(default_factory=dict)
    """The title of each form that is owed, by its deadline and its id."""
    chosen: Collection[str] = ()
    released: Collection[str] = ()
    usual: AwaitedData | None = None
    problem: Text | None = None


def offer(actor: Actor, entity: str, typed: str, forms: Sequence[str], due: date | None) -> FilingOffer:
    """With no period, it is for the last that has ended."""
    recent = _recent_periods(actor, entity)
    try:
        if not (period := period_meant(actor, entity, typed) if typed.strip() else next(iter(recent), None)):
            return FilingOffer(recent)
        require_ended(actor, entity, period)
        by_day = _forms_by_deadline(actor, entity, period)
    except Refused as refusal:
        return FilingOffer(recent, problem=refusal.text)
    days = {form: day for day, own in by_day.items() for form in own}
    chosen = [form for form, day in days.items() if form in forms or (day <= due if due else not forms)]
    released = {edition.form for edition in Rules(actor.project, actor.project.entity(entity), period).editions}
    return FilingOffer(recent, period, by_day, chosen, released, usual_delivery(actor, entity, period, chosen))


def period_meant(actor: Actor, entity: str | None, text: str) -> Period:
    """Reads a period as people type it, such as 2026/9 or 202609."""
    own, typed = actor.project.entity(entity), plainly(text)
    said = period_at(typed, 0, own.today)
    if said is None or said.end < len(typed) or said.period is None:
        raise Refused("“{text}” is not a period. Write its year and its month, such as 2026-09.", text=text)
    return own.period(said.period)


def _recent_periods(actor: Actor, entity: str | None) -> list[Period]:
    """The last that have ended, months first. Each is named as the shortest of those that end on its day."""
    own, registry = actor.project.entity(entity), Registry(actor.project.root)
    skills = registry.in_force(COMPUTE.kind, Period.containing(own.today, Frequency.MONTH).previous()).values()
    filed = {form.frequency_in(own.scopes) for form in map(form_of, skills) if own.files(form)}
    closing = [one for one in Frequency if one in filed and one not in (Frequency.TEN_DAYS, Frequency.WEEK)]
    found = []
    for frequency in (*closing[:1], *(one for one in _OFFERED if one in filed and one not in closing)):
        period = Period.containing(own.today, frequency, own.year_end)
        for _ in range(_OFFERED.get(frequency, 4)):
            found.append(period := period.previous())
    return found


def _forms_by_deadline(actor: Actor, entity: str | None, period: Period) -> dict[date, dict[str, Text]]:
    """The title of each form that the entity owes for the period, by its id."""
    own = actor.project.entity(entity)
    skills, found = Registry(actor.project.root).in_force(COMPUTE.kind, period), dict[date, dict[str, Text]]()
    for form, day in sorted(owed(actor.project, [own], period)[own.id].items()):
        if actor.reader.sees(form):
            found.setdefault(day, {})[form] = form_of(skills[form]).title
    return dict(sorted(found.items()))


def simplified(actor: Actor, asked: Request) -> Request:
    """Forms that are just those due by a deadline are asked for by that, as a scheduled filing does."""
    if not asked.forms or asked.due:
        return asked
    deadlines = owed(actor.project, [actor.project.entity(asked.entity)], asked.period)[asked.entity]
    day = max(deadlines.get(form, date.min) for form in asked.forms)
    if set(asked.forms) != {form for form, own in deadlines.items() if own <= day}:
        return asked
    return asked.model_copy(update={"forms": (), "due": None if day == max(deadlines.values()) else day})


def require_ended(actor: Actor, entity: str | None, period: Period, within: timedelta = timedelta()) -> None:
    if period.end >= actor.project.entity(entity).today + within:
        raise Refused("{period} does not end until {end}, so it cannot be filed yet.", period=period, end=period.end)


def require_startable(actor: Actor, asked: Request) -> None:
    """Refuses at once what the DAG would refuse only later, with nobody looking."""
    actor.acting(Duty.PREPARE)
    require_ended(actor, asked.entity, asked.period)
    rules = Rules(actor.project, actor.project.entity(asked.entity), asked.period)
    RunForms.of(rules, FormSelection.of(rules), asked)


def usual_delivery(actor: Actor, entity: str, period: Period, forms: Sequence[str]) -> AwaitedData | None:
    """None if the entity has no usual place. A warehouse is not asked, since that may take long."""
    if (place := actor.project.entity(entity).data) in (None, WAREHOUSE):
        return AwaitedData({}, [place]) if place else None
    try:
        return awaited(actor, runs.request(actor, period, entity=entity, forms=forms))
    except (Refused, Unavailable) as problem:
        return AwaitedData({}, (), problem.text)


def awaited(actor: Actor, asked: Request, quiet_seconds: float = 0) -> AwaitedData:
    """What has not come of the entity's usual delivery."""
    project = actor.project
    lacking = tables_to_come(project, asked, quiet_seconds)
    titles = _titles(actor) if lacking else {}
    places = usual_places(project.entity(asked.entity), asked.period)
    begun = [place for place in places if holds_anything(project, place)] if len(places) > 1 else []
    return AwaitedData({name: titles.get(name, as_text(name)) for name in lacking}, begun[:1] or places)


def _titles(actor: Actor) -> dict[str, Text]:
    """A table's name stands beside its title, since its files are named so."""
    tables = (*load_tables(actor.project.root).values(), CONTROLS)
    return {one.table: _titled(one.title, one.table) for one in tables}


def _titled(title: Text, name: str) -> Text:
    both = tr("{title} ({name})", title=title, name=name)
    return Text(zh=both.zh, en=name if folded(title.en) == name else both.en)


def upload_over(actor: Actor, run_id: str, files: Sequence[Path], *, is_whole: bool = False) -> str | None:
    """Keeps the run's delivery with those files in place of their own tables. Returns its place, if any came."""
    actor.acting(Duty.PREPARE)
    run = Run.find(actor.project, run_id)
    return mended(run, files, is_whole=is_whole).keep(run.files) if files else None


def files_exchanged(actor: Actor, run_id: str, place: str) -> list[tuple[Text | None, FilesExchanged]]:
    """For each table, with its title, what an upload has kept of the run's files. Those of no table come last."""
    titles = _titles(actor)
    return [(titles.get(one.table or ""), one) for one in exchanged(Run.find(actor.project, run_id), place)]


def runs_after(actor: Actor, run_id: str) -> list[Run]:
    """The later runs of the same entity and day."""
    run = Run.find(actor.project, run_id)
    closing = Run.closing(actor.project, run.request.entity, run.request.period)
    return [one for one in closing if one.opening.at > run.opening.at]
