"""Who may see which forms, and which classes of data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from bythebook.core.errors import Forbidden
from bythebook.core.names import folded
from bythebook.core.record import Text
from bythebook.harness.logbook import refusals_journalled
from bythebook.rulebook.policies import Duty
from bythebook.rulebook.project import Project
from bythebook.rulebook.tables import Table

MASK = "***"
NOBODY = "(unnamed)"


@dataclass(frozen=True)
class Clearance:
    """None stands for all."""

    project: Project
    name: str
    forms: frozenset[str] | None
    data_classes: frozenset[str] | None
    duties: frozenset[Duty] = frozenset()

    @classmethod
    def named(cls, project: Project, name: str | None) -> "Clearance":
        """With all that their roles give. Where the project has no roles, everyone sees everything."""
        access = project.settings.access
        if not access.roles:
            return cls(project, NOBODY if name is None else name, None, None, frozenset(Duty))
        nobody = cls(project, project.actor(name) if name else NOBODY, frozenset(), frozenset())
        roles = [role for role in access.roles.values() if name and folded(name) in map(folded, role.people)]
        if not roles:
            nobody.refuse(
                "access", f"{name} has no role." if name else "This project has roles. Say who asks, with --user."
            )
        forms = None if any(r.forms is None for r in roles) else frozenset(f for r in roles for f in r.forms or ())
        data_classes = frozenset(access.open).union(*(role.data_classes for role in roles))
        return cls(project, nobody.name, forms, data_classes, frozenset(duty for role in roles for duty in role.duties))

    @classmethod
    def signers(cls, project: Project) -> "Clearance":
        """Of the one report that all who sign share."""
        return cls(project, NOBODY, None, frozenset(project.settings.access.open))

    @classmethod
    def anyone(cls, project: Project) -> "Clearance":
        """Of a log, which may see a form only if every role may."""
        limits = [frozenset(role.forms) for role in project.settings.access.roles.values() if role.forms is not None]
        forms = frozenset.intersection(*limits) if limits else None
        return cls(project, NOBODY, forms, frozenset(project.settings.access.open))

    @classmethod
    def model(cls, project: Project) -> "Clearance":
        """Of a prompt."""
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
        """Their name, for an act that needs one of those duties."""
        name = self.project.actor(self.name)
        if self.duties.isdisjoint(duties):
            self.refuse(" or ".join(duties), f"No role of {name} has the duty to {' or '.join(duties)}.")
        return name

    def require_forms(self, forms: Iterable[str], what: str) -> None:
        if closed := sorted({form for form in forms if not self.sees(form)}):
            self.refuse(what, f"No role of {self.name} covers {', '.join(closed)}.")

    def some_of(self, forms: Sequence[str], what: str) -> list[str]:
        """Those that they may see, which must not be none."""
        seen = list(filter(self.sees, forms))
        self.require_forms(() if seen else forms, what)
        return seen

    def require_all_forms(self, what: str) -> None:
        if self.forms is not None:
            self.refuse(what, f"This needs a role that covers every form, and {self.name} has none.")

    def refuse(self, what: str, reason: Text) -> NoReturn:
        with refusals_journalled(self.project, self.name, what):
            raise Forbidden(reason)
