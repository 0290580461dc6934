"""A kind of skill: its contract, and how its skills are frozen, tested by cases and tried on past runs.

The harness knows no kind by name. A room lists its own as `SKILL_KINDS` in a module `skill_kinds`, and a team's
package names such a list under the entry point `bythebook.skill_kinds`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, NamedTuple

from bythebook.core import Finding, Period, Refused, Text
from bythebook.harness.journal import Journal
from bythebook.harness.skills.declarations import Declaration, ImpliedSkill, declarations
from bythebook.harness.skills.promotion import PeriodTrial
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Allow, Bundle, Contract, Skill, SkillManifest
from bythebook.rulebook import documents
from bythebook.rulebook.parameters import Parameters
from bythebook.rulebook.project import Project, Settings
from bythebook.rulebook.tables import Table

Rows = list[dict[str, str]]
Progress = Callable[[str], None]


def quiet(_line: str) -> None:
    """The `Progress` of a caller who shows none."""


class SkillFamily(StrEnum):
    DEFINITION = "definition"
    COMPUTATION = "computation"
    VALIDATION = "validation"
    TRACE = "trace"
    REPLAY = "replay"
    REPORT = "report"


@dataclass(frozen=True)
class FreezeContext:
    """The project folder whose skills are being frozen, with scratch space in which to try them."""

    root: Path
    settings: Settings
    scratch: Path
    shared: dict[object, Any] = field(default_factory=dict)
    """A kind keeps here what is costly to make, for all the skills that are frozen together."""
    manifests: list[SkillManifest] = field(default_factory=list)
    """These are being frozen together."""

    def read(self, *paths: str) -> dict[str, str]:
        return {path: documents.read_text(self.root, path) for path in paths}


@dataclass(frozen=True)
class Needs:
    """What an implied skill's files say of its manifest."""

    allow: Allow
    definitions: Collection[str] = ()
    """These are ids. The rulebook says which versions are bound, and what they use."""
    start: date = date.min
    models: Mapping[str, int] = field(default_factory=dict)
    lookups: tuple[str, ...] = ()


class Implication(NamedTuple):
    """How skills of a kind come to be without a written manifest."""

    implied: Callable[[Path], Iterable[ImpliedSkill]]
    needs: Callable[[FreezeContext, str], Needs]
    """It is given the subject. Only freezing calls it, so it may be slow."""


class CaseContext(NamedTuple):
    """The period and the input rows of one case. The other fields last for all the cases that run together."""

    period: Period
    tables: Mapping[str, Table]
    rows: Mapping[str, Rows]
    given: Mapping[str, str]
    """The figures that the case takes as known, by their addresses."""
    parameters: Parameters
    scratch: Path
    shared: dict[object, Any]
    at_end: ExitStack


class CaseAssertion(NamedTuple):
    """One key of a case in rulebook/cases, under which the case says what skills of a kind must give."""

    key: str
    value_type: Any
    runs: Callable[[Skill, Any], bool]
    """Says whether a case with that value runs the skill."""
    failures: Callable[[CaseContext, Mapping[str, Skill], Any], Iterable[Text]]
    """Runs the skills in force, which are given by subject, and yields each way in which they miss the value."""
    is_required: bool = True
    """Whether a version that no case runs is refused promotion."""


class Regressed(NamedTuple):
    """One past run, made again under the versions on trial. `skills` are the hashes of those that ran to the end."""

    tried: PeriodTrial
    skills: Collection[str] = ()
    red_lines: Sequence[Finding] = ()
    new_subjects: Collection[str] = ()
    """The past run has no result for these."""


class RehearsalRun(NamedTuple):
    """A run that tried versions which were not in production. `skills` are their hashes."""

    journal: Journal
    skills: Collection[str]
    fault: Callable[[], Text | None]
    """Audits the run afresh, and says why it does not count, if it does not."""


@dataclass(frozen=True)
class SkillKind:
    contract: Contract[Any, Any]
    family: SkillFamily = SkillFamily.COMPUTATION
    built_in: Callable[[], Iterable[Skill]] = tuple
    """Lists the skills that are written in Python, which no project declares."""
    freeze: Callable[[FreezeContext, SkillManifest], Bundle] | None = None
    """Gathers all that a declared skill executes, and refuses what is unsound. Without it, none can be declared."""
    implication: Implication | None = None
    assertion: CaseAssertion | None = None
    own_cases: Callable[[Skill], int] | None = None
    """Counts the cases that a bundle holds itself, and passed when it was frozen."""
    regress: Callable[[Project, Sequence[Skill]], Iterable[Regressed]] | None = None
    """Makes the past runs of this kind again under the versions on trial, which may be of any kind."""
    rehearsals: Callable[[Project], Iterable[RehearsalRun]] | None = None
    rehearsal_command: str | None = "skills rehearse"
    """With none, a version reaches production without a rehearsal."""


@cache
def skill_kinds() -> dict[str, SkillKind]:
    """Returns every registered kind, by name."""
    rooms = sorted(path.parent.name for path in Path(__file__).parents[2].glob("*/skill_kinds.py"))
    lists = [import_module(f"bythebook.{room}.skill_kinds").SKILL_KINDS for room in rooms]
    lists += [point.load() for point in entry_points(group="bythebook.skill_kinds")]
    kinds: dict[str, SkillKind] = {}
    for kind in (kind for listed in lists for kind in listed):
        if kinds.setdefault(kind.contract.kind, kind) is not kind:
            raise Refused("Two installed packages register the kind of skill {kind}.", kind=kind.contract.kind)
    return kinds


def kind_of(skill: Skill) -> SkillKind:
    kind = skill.manifest.kind
    if kind not in skill_kinds():
        raise Refused("{skill} is of the kind {kind}, which no installed package has.", skill=skill.ref, kind=kind)
    return skill_kinds()[kind]


def all_skills(project: Project) -> Registry:
    """Returns the project's frozen skills, with the built-in skills of every kind."""
    return Registry(project.root, [skill for kind in skill_kinds().values() for skill in kind.built_in()])


def declared_skills(project: Project, registry: Registry) -> list[Declaration]:
    implications = (kind.implication for kind in skill_kinds().values() if kind.implication)
    return declarations(project, registry, [one for each in implications for one in each.implied(project.root)])
