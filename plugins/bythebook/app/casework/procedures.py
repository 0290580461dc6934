"""A written procedure itself: drafting one from a flowchart, and drawing the one in force."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from bythebook.app.actors import Actor
from bythebook.app.showing import write_new
from bythebook.casework import skills
from bythebook.casework.procedures import flowcharts, pages
from bythebook.casework.procedures.procedure import DECIDE, Procedure, procedure_of, procedure_path
from bythebook.core.record import Identifier
from bythebook.intake.returns.figures import reading
from bythebook.llm.briefs import Language
from bythebook.rulebook import documents


@dataclass(frozen=True)
class Drafted:
    path: Path
    questions: Sequence[Mapping[str, str]]
    """What its owner must answer before it can be frozen, each by language."""


def import_flowchart(actor: Actor, name: str, file: Path) -> Drafted:
    """It writes a file that decides nothing until it is frozen and promoted, so it takes no name."""
    path = actor.project.root / procedure_path(documents.validated(name, Identifier, "The procedure's name"))
    with reading(file):
        draft = flowcharts.drafted(documents.read_text(Path(), str(file)), name)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_new(path, yaml.safe_dump(draft, allow_unicode=True, sort_keys=False, width=120).encode(), is_public=True)
    return Drafted(path, draft["questions"])


def flowchart(actor: Actor, name: str, language: Language) -> str:
    """As Mermaid."""
    return flowcharts.drawn(_in_force(actor, name), language)


def page(actor: Actor, name: str) -> str:
    return pages.diagram(_in_force(actor, name))


def _in_force(actor: Actor, name: str) -> Procedure:
    return procedure_of(skills.in_force(actor.project, DECIDE.kind, name).skill)
