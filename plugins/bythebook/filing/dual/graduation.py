"""Making a form gray, and the run of clean periods that lets it graduate."""

from collections.abc import Sequence
from dataclasses import dataclass

from bythebook.compute.forms import COMPUTE
from bythebook.core import Period, Refused, Text, joined, tr
from bythebook.filing.dual.comparison import Comparison, latest
from bythebook.filing.dual.gray import GRAY, Graduation, MadeGray, gray_forms
from bythebook.filing.dual.own_exports import is_own
from bythebook.filing.dual.rulings import still_wrong
from bythebook.harness.journal import Journal, words
from bythebook.harness.skills.registry import Registry
from bythebook.rulebook.project import Project


@dataclass(frozen=True)
class Streak:
    form: str
    needed: int
    clean: dict[Period, str]
    """These are the comparisons of the clean periods, back from the latest that was compared."""
    broken_by: Text


def make_gray(project: Project, entity: str, form: str, reason: str, actor: str) -> Journal:
    """For a form that is gray already, this starts its count again."""
    skills = Registry(project.root).skills.values()
    if not any((skill.manifest.kind, skill.manifest.subject) == (COMPUTE.kind, form) for skill in skills):
        raise Refused("There is no form {form!r}.", form=form)
    return Journal.open(project.store, GRAY, entity, actor, MadeGray(form=form, reason=words(reason)))


def streak(project: Project, comparisons: Sequence[Comparison], form: str, since: int) -> Streak:
    """Any period counts that was compared since the form went gray, however long ago the period was."""
    compared = latest([one for one in comparisons if one.journal.number > since], form)
    needed = project.settings.gray_periods
    if not compared:
        return Streak(form, needed, {}, tr("nothing has been compared"))
    period, clean = max(compared, key=lambda period: period.end), dict[Period, str]()
    while one := compared.get(period):
        if objection := _objection(one, form):
            return Streak(form, needed, clean, joined([f"{period} ({one.id})", objection], " "))
        clean[period], period = one.id, period.previous()
    return Streak(form, needed, clean, tr("{period} has not been compared", period=period))


def graduation(project: Project, entity: str, form: str) -> Graduation:
    since = gray_forms(project, entity).get(form)
    if since is None:
        raise Refused("{form} is not gray.", form=form)
    found = streak(project, Comparison.all(project, entity), form, since)
    if len(found.clean) < found.needed:
        about = {"form": form, "count": len(found.clean), "needed": found.needed, "broken_by": found.broken_by}
        raise Refused("{form} has {count} of {needed} clean periods in a row: {broken_by}.", **about)
    return Graduation(form=form, since=since, comparisons={str(period): id_ for period, id_ in found.clean.items()})


def require_still_earned(project: Project, entity: str, proposed: Graduation) -> None:
    if graduation(project, entity, proposed.form).since != proposed.since:
        raise Refused("{form} has been sent back since. Propose its graduation afresh.", form=proposed.form)


def _objection(comparison: Comparison, form: str) -> Text | None:
    if comparison.request.is_trial:
        return tr("is of a run that stopped")
    if comparison.run.plan.is_test and not comparison.project.is_test:
        return tr("is of a test run")
    if is_own(comparison, form):
        return tr("is with our own export, not with a manual return")
    if missing := comparison.request.forms[form].not_given:
        return tr("lacks {count} cells", count=len(missing))
    if unsettled := comparison.unsettled(form):
        n = len(unsettled)
        return tr("has {n} differences that are open, unclear, the system's or ruled on only by the maker", n=n)
    if wrong := still_wrong(comparison.run, [form], comparison.all_rulings):
        return tr("still has the {cell} that was ruled wrong in {id}", cell=wrong[0].cell, id=wrong[0].comparison)
    return None
