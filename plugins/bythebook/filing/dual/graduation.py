"""Making a form gray, and the run of clean periods that lets it graduate."""

from dataclasses import dataclass

from bythebook.compute.forms import COMPUTE
from bythebook.core import Period, Refused
from bythebook.filing.dual.comparison import Comparison, latest
from bythebook.filing.dual.gray import GRAY, Graduation, MadeGray, gray_forms
from bythebook.filing.dual.own_exports import is_own
from bythebook.filing.dual.rulings import still_wrong
from bythebook.harness.journal import Journal, words
from bythebook.harness.skills.registry import Registry
from bythebook.rulebook.project import Project


@dataclass(frozen=True)
class Streak:
    clean: dict[Period, str]
    """Comparisons, back from the latest period that was compared."""
    broken_by: str


def make_gray(project: Project, entity: str, form: str, reason: str, actor: str) -> Journal:
    """For a form that is gray already, this starts its count again."""
    skills = Registry(project.root).skills.values()
    if not any((skill.manifest.kind, skill.manifest.subject) == (COMPUTE.kind, form) for skill in skills):
        raise Refused("There is no form {form!r}.", form=form)
    return Journal.open(project.store, GRAY, entity, actor, MadeGray(form=form, reason=words(reason)))


def streak(project: Project, entity: str, form: str, since: int) -> Streak:
    """Any period counts that was compared since the form went gray, however long ago the period was."""
    compared = latest([one for one in Comparison.all(project, entity) if one.journal.number > since], form)
    if not compared:
        return Streak({}, "nothing has been compared")
    period, clean = max(compared, key=lambda period: period.end), {}
    while (one := compared.get(period)) and not (objection := _objection(one, form)):
        clean[period], period = one.id, period.previous()
    return Streak(clean, f"{period} ({one.id}) {objection}" if one else f"{period} has not been compared")


def graduation(project: Project, entity: str, form: str) -> Graduation:
    since = gray_forms(project, entity).get(form)
    if since is None:
        raise Refused("{form} is not gray.", form=form)
    found, needed = streak(project, entity, form, since), project.settings.gray_periods
    if len(found.clean) < needed:
        raise Refused(
            "{form} has {count} of {needed} clean periods in a row: {broken_by}.",
            form=form,
            count=len(found.clean),
            needed=needed,
            broken_by=found.broken_by,
        )
    return Graduation(form=form, since=since, comparisons={str(period): id_ for period, id_ in found.clean.items()})


def require_still_earned(project: Project, entity: str, proposed: Graduation) -> None:
    if graduation(project, entity, proposed.form).since != proposed.since:
        raise Refused("{form} has been sent back since. Propose its graduation afresh.", form=proposed.form)


def _objection(comparison: Comparison, form: str) -> str | None:
    if comparison.request.is_trial:
        return "is of a run that stopped"
    if comparison.run.plan.is_test and not comparison.project.is_test:
        return "is of a test run"
    if is_own(comparison, form):
        return "is with our own export, not with a manual return"
    if missing := comparison.request.forms[form].not_given:
        return f"lacks {len(missing)} cells"
    if unsettled := comparison.unsettled(form):
        return f"has {len(unsettled)} differences that are open, unclear, the system's or ruled on only by the maker"
    if wrong := still_wrong(comparison.run, [form], comparison.all_rulings):
        return f"still has the {wrong[0].cell} that was ruled wrong in {wrong[0].comparison}"
    return None
