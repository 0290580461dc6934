"""Which of a period's forms one run files, which it computes beside them, and which it leaves for a later run."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from bythebook.compute.adjusting import Adjustments
from bythebook.compute.forms import form_of
from bythebook.core import Refused, Text, clauses, listed, tr
from bythebook.filing.opening.form_selection import FormSelection
from bythebook.filing.records import Request
from bythebook.filing.rules_in_force import Rules
from bythebook.rulebook.calendar import Calendar

Links = Mapping[str, Collection[str]]


@dataclass(frozen=True)
class RunForms:
    deadlines: Mapping[str, date]
    """Each form that the entity owes for the period has one."""
    filed: tuple[str, ...]
    computed: tuple[str, ...]
    later: Mapping[str, date]
    """These are due after all that the run files. A check that ties one to this run is evaluated when it is filed."""

    @classmethod
    def of(cls, rules: Rules, selection: FormSelection, request: Request) -> "RunForms":
        deadlines = dict(_deadlines(rules, selection))
        filed = _filed(request, deadlines, selection.reasons)
        last_day, released = max(deadlines[form] for form in filed), {edition.form for edition in rules.editions}
        later = {form: day for form, day in deadlines.items() if day > last_day and form not in released}
        # An adjustment lapses as a whole, so all its forms are computed together.
        adjusted = [change.subjects for change in rules.proposals.in_force(request.period, Adjustments).values()]
        needs = {form: selection.needs[form].union(*(a for a in adjusted if form in a)) for form in selection.computes}
        reads = {form: selection.checked_against[form] - later.keys() for form in selection.computes}
        uses = {form: needs[form] | reads[form] for form in selection.computes}
        # Only these bring their checks to the run: a form that just a later one reads waits with it.
        current = _reached(deadlines.keys() - later.keys(), uses) - later.keys()
        readers = {form: {other for other in current if form in reads[other]} for form in selection.computes}
        reached = _reached(filed, {form: uses[form] | readers[form] for form in uses})
        computed = tuple(form for form in selection.computes if form in reached)
        return cls(deadlines, filed, computed, {form: day for form, day in later.items() if form not in computed})


def _reached(start: Iterable[str], links: Links) -> set[str]:
    reached = set(start)
    while more := {other for form in reached for other in links[form] if other in links} - reached:
        reached |= more
    return reached


def _deadlines(rules: Rules, selection: FormSelection) -> Iterator[tuple[str, date]]:
    calendar = Calendar.load(rules.project.root)
    for form in selection.due:
        yield form, form_of(selection.computes[form]).deadline(selection.periods[form], calendar, rules.entity.scopes)


def _filed(request: Request, deadlines: Mapping[str, date], reasons: Mapping[str, Text]) -> tuple[str, ...]:
    """The forms that the request files. Each that is due has a deadline, and each that is not has a reason."""
    due, period, day = list(deadlines), request.period, request.due
    if not due and not reasons:
        raise Refused("The project has no form yet. Write one in rulebook/forms, then run `bythebook skills freeze`.")
    if asked := next((form for form in request.forms if form not in due), None):
        why = reasons.get(asked) or tr("There is no form {form!r}", form=asked)
        raise Refused("{why}. Due in {period}: {due}.", why=why, period=period, due=listed(due or [tr("nothing")]))
    if not due:
        raise Refused("Nothing is due in {period}: {why}.", period=period, why=clauses(reasons.values()))
    chosen = request.forms if day or request.forms else due
    if filed := tuple(form for form in due if form in chosen or (day and deadlines[form] <= day)):
        return filed
    first = min(deadlines.values())
    raise Refused("Nothing of {period} is due by {day}. The first is on {first}.", period=period, day=day, first=first)
