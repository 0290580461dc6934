"""Validation skills that an institution writes in Python, in a package of its own."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from importlib.metadata import entry_points

from bythebook.core import Finding, Invalid, Period, Record, Refused, Severity, Text, tr
from bythebook.harness.skills.registry import python_skill
from bythebook.harness.skills.skill import Action, Arguments, Contract, Skill
from bythebook.rulebook.project import Project

GROUP = "bythebook.skills"

Cells = Mapping[str, Decimal | None]
"""Exact figures in the base unit, by address. None is a blank."""


class Objection(Record):
    cell: str
    zh: str
    en: str
    stops: bool = True
    """An objection that does not stop the run is a query."""


class OwnArguments(Arguments):
    period: Period


class Objections(Record):
    objections: tuple[Objection, ...]


OWN = Contract("own_check", OwnArguments, Objections, frozenset({Action.READ_CELLS}))


@dataclass(frozen=True)
class OwnCheck:
    """It is pinned by name and version, so give any change a new version, and keep the old."""

    name: str
    version: str
    function: Callable[[Cells, Period], Iterable[Objection]]

    @property
    def skill(self) -> Skill:
        return python_skill(self.name, self.version, OWN.kind, *OWN.actions)


@cache
def installed() -> dict[str, OwnCheck]:
    """Returns the checks that installed packages register, by name@version."""
    found: dict[str, OwnCheck] = {}
    for point in entry_points(group=GROUP):
        try:
            check = point.load()
            if not isinstance(check, OwnCheck) or found.setdefault(check.skill.ref, check) is not check:
                raise Invalid("it must be an OwnCheck, with a name and version of its own.")
        except (ImportError, AttributeError, ValueError) as error:
            raise Refused("The entry point {name} cannot be registered: {why}", name=point.value, why=error) from None
    return found


def own_checks(project: Project) -> list[Skill]:
    """Installing a package changes no run. The settings say which of its skills are called."""
    if absent := [ref for ref in project.settings.own_checks if ref not in installed()]:
        raise Refused("The settings call {absent}, which no installed package registers.", absent=absent[0])
    return [installed()[ref].skill for ref in project.settings.own_checks]


def findings_of(skill: Skill, arguments: OwnArguments, cells: Cells) -> list[Finding]:
    try:
        objections = list(installed()[skill.ref].function(dict(cells), arguments.period))
    except Exception as error:
        raise Refused("{skill} could not run: {name}", skill=skill.ref, name=type(error).__name__) from error
    return [
        Finding(
            severity=Severity.RED_LINE if one.stops else Severity.QUERY,
            rule=skill.manifest.name,
            place=one.cell,
            message=Text(zh=one.zh, en=one.en),
            next_step=tr("Correct the data; or, for a query, explain."),
            cells=(one.cell,) if one.cell in cells else (),
        )
        for one in OWN.accept(skill, arguments, {"objections": objections}).objections
    ]
