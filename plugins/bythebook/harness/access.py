"""Who may see which forms, and which classes of data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from bythebook.core import Forbidden, Text, folded, listed, tr
from bythebook.harness.logbook import refusals_journalled
from bythebook.rulebook.policies import Duty
from bythebook.rulebook.project import Project
from bythebook.rulebook.tables import Table

MASK = "***"
NOBODY = "(unnamed)"


@dataclass(frozen=True)
class Clearance:
    """What one reader may see and do. For forms and data classes, None stands for all."""

    project: Project
    name: str
    forms: frozenset[str] | None
    data_classes: frozenset[str] | None
    duties: frozenset[Duty] = frozenset()

    @classmethod
    def named(cls, project: Project, name: str | None) -> "Clearance":
        """A person has all that their roles give. Where the project has no roles, everyone sees everything."""
        access = project.settings.access
        if not access.roles:
            return cls(project, NOBODY if name is None else name, None, None, frozenset(Duty))
        nobody = cls(project, project.actor(name) if name else NOBODY, frozenset(), frozenset())
        roles = [role for role in access.roles.values() if name and folded(name) in map(folded, role.people)]
        if not roles:
            unnamed = tr("This project has roles. Say who asks, with --user.")
            nobody.refuse("access", tr("{name} has no role.", name=name) if name else unnamed)
        forms = None if any(r.forms is None for r in roles) else frozenset(f for r in roles for f in r.forms or ())
        data_classes = frozenset(access.open).union(*(role.data_classes for role in roles))
        return cls(project, nobody.name, forms, data_classes, frozenset(duty for role in roles for duty in role.duties))

    @classmethod
    def signers(cls, project: Project) -> "Clearance":
        """The clearance of the one report that all who sign share."""
        return cls(project, NOBODY, None, frozenset(project.settings.access.open))

    @classmethod
    def anyone(cls, project: Project) -> "Clearance":
        """The clearance of a log, which may see a form only if every role may."""
        limits = [frozenset(role.forms) for role in project.settings.access.roles.values() if role.forms is not None]
        forms = frozenset.intersection(*limits) if limits else None
        return cls(project, NOBODY, forms, frozenset(project.settings.access.open))

    @classmethod
    def model(cls, project: Project) -> "Clearance":
        """The clearance of a prompt."""
        anyone, model = cls.anyone(project), project.settings.model
        more = model.data_classes if model else ()
        return cls(project, NOBODY, anyone.forms, frozenset((*project.settings.access.open, *more)))

    def sees_class(self, data_class: str) -> bool:
        return self.data_classes is None or data_class in self.data_classes

    def sees(self, form: str) -> bool:
        return self.forms is None or form in self.forms

    def hidden(self, table: Table) -> set[str]:
        return {name for name, column in table.columns.items() if not self.sees_class(column.data_class)}

    def acting(self, *duties: Duty) -> str:
        """Returns the reader's name, for an act that needs one of those duties."""
        name = self.project.actor(self.name)
        if self.duties.isdisjoint(duties):
            duty = " or ".join(duties)
            self.refuse(duty, tr("No role of {name} has the duty to {duty}.", name=name, duty=duty))
        return name

    def require_forms(self, forms: Iterable[str], what: str) -> None:
        if closed := sorted({form for form in forms if not self.sees(form)}):
            self.refuse(what, tr("No role of {name} covers {forms}.", name=self.name, forms=listed(closed)))

    def some_of(self, forms: Sequence[str], what: str) -> list[str]:
        """Returns the forms that the reader may see, and refuses if there is none."""
        seen = list(filter(self.sees, forms))
        self.require_forms(() if seen else forms, what)
        return seen

    def require_all_forms(self, what: str) -> None:
        if self.forms is not None:
            self.refuse(what, tr("This needs a role that covers every form, and {name} has none.", name=self.name))

    def require_classes(self, data_classes: Iterable[str], what: str) -> None:
        if hidden := ", ".join(sorted({name for name in data_classes if not self.sees_class(name)})):
            self.refuse(what, tr("No role of {name} covers the data class {hidden}.", name=self.name, hidden=hidden))

    def passes(self, check: Callable[["Clearance"], None]) -> bool:
        """Whether the reader would pass. They have attempted nothing, so no refusal is journalled."""
        try:
            check(_Unrecorded(**vars(self)))
        except Forbidden:
            return False
        return True

    def refuse(self, what: str, reason: Text) -> NoReturn:
        with refusals_journalled(self.project, self.name, what):
            raise Forbidden(reason)


def people_who(project: Project, duty: Duty, form: str = "") -> list[str] | None:
    """Those whose roles give the duty, and cover the form. Where the project has no roles, it may be anybody: None."""
    roles = project.settings.access.roles.values()
    covering = (role for role in roles if not form or role.forms is None or form in role.forms)
    covered = {folded(name) for role in covering for name in role.people}
    names = (name for role in roles if duty in role.duties for name in role.people if folded(name) in covered)
    return list(dict.fromkeys(names)) if roles else None


def teams_of(project: Project, forms: Iterable[str]) -> dict[str, int]:
    """Gives one number to the forms on which the same people have duties. It is empty if that is so of them all."""
    people = {form: {folded(name) for duty in Duty for name in people_who(project, duty, form) or ()} for form in forms}
    teams = list(people.values())
    numbers = {form: teams.index(own) for form, own in people.items()}
    return numbers if any(numbers.values()) else {}


class _Unrecorded(Clearance):
    def refuse(self, what: str, reason: Text) -> NoReturn:
        raise Forbidden(reason)
