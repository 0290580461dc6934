"""Checking a pack's documents against each other, and people's rulings and signatures on what that found."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.app import workflows
from bythebook.app.actors import Actor, Duty
from bythebook.app.casework.batches import acting
from bythebook.app.outlets import publish
from bythebook.casework import skills
from bythebook.casework.documents import catalogue_choice, runs, terminal
from bythebook.casework.documents.packs import read_pack
from bythebook.casework.documents.results import Checked
from bythebook.casework.documents.runs import INSPECT, Inspection
from bythebook.casework.rulings import ReviewerVerdict, RulingCause
from bythebook.core import Refused, Text
from bythebook.harness.badcases import Pattern, patterns
from bythebook.harness.skills.promotion import ChangedResult
from bythebook.harness.workflows.states import State
from bythebook.rulebook import documents
from bythebook.rulebook.project import SETTINGS
from bythebook.store.durable import reading


@dataclass(frozen=True)
class PackToInspect:
    """A folder of documents, and what to check in it. No rule means every topic."""

    folder: Path
    rules: Sequence[str] = ()
    catalogue: str | None = None
    data_class: str = "internal"
    stop_at_first: bool = False


@dataclass(frozen=True)
class InspectionStatus:
    title: str
    found: Checked
    """What the check found, with the verdicts as they stand after the rulings."""
    reason: Text
    rulings: Mapping[str, str]
    id: str | None = None
    digest: str | None = None
    """Outside a project an inspection has neither an id nor a digest."""
    rejection: Text | None = None

    @property
    def lines(self) -> list[str]:
        return list(terminal.lines(self.found, self.rulings))


@dataclass(frozen=True)
class InspectionSummary:
    id: str
    pack: str
    verdict: str


@dataclass(frozen=True)
class InspectionReplay:
    id: str
    skill: str
    turned: Sequence[ChangedResult]


def is_in_a_project(folder: Path) -> bool:
    return any((own / SETTINGS).is_file() for own in (folder, *folder.parents))


def check(actor: Actor | None, pack: PackToInspect) -> InspectionStatus:
    """Outside a project there is no actor, nothing is recorded, and no model is asked."""
    maker = _maker(actor, pack) if actor else ""
    chosen, title = (
        catalogue_choice.chosen(actor.project if actor else None, pack.catalogue, pack.rules),
        pack.folder.resolve().name,
    )
    given = runs.arguments_for(chosen.skill, pack.rules, pack.data_class, stop_at_first=pack.stop_at_first)
    if actor:
        return _inspected(Inspection.made(actor.project, chosen, given, title, read_pack(pack.folder), maker))
    found = runs.checked(chosen.skill, given, read_pack(pack.folder), None)
    return InspectionStatus(title, found, runs.reason(found), {})


def page(actor: Actor | None, inspected: InspectionStatus) -> str:
    return runs.page(inspected.found, inspected.title, _find(actor, inspected.id) if actor and inspected.id else None)


def publish_report(actor: Actor, id_: str, out: str) -> None:
    """Writes the report, and refuses any verdict but `consistent`, since a DAG's green task is read as a pass."""
    inspection = _find(actor, id_)
    page = runs.page(inspection.found, inspection.request.pack, inspection)
    inspection.require_consistent(publish(actor, out, f"{inspection.id}.html", page.encode()))


def questions_in(file: Path) -> list[dict[str, str]]:
    """Each line's `material_id`, `rule_id` and `rule`, from JSON Lines."""
    with reading(file):
        lines, found = documents.read_text(Path(), str(file)).split("\n"), []
        for number, text in ((number, text) for number, text in enumerate(lines, 1) if text.strip()):
            try:
                line = {name: json.loads(text)[name] for name in ("material_id", "rule_id", "rule")}
            except (ValueError, KeyError, TypeError, RecursionError):
                raise Refused(
                    "line {number} is not a JSON object with material_id, rule_id and rule", number=number
                ) from None
            pack = line["material_id"]
            if not (
                isinstance(line["rule"], str) and isinstance(pack, str) and pack.strip(".") and Path(pack).name == pack
            ):
                raise Refused(
                    "line {number} must have a rule, and a material_id that is a folder's own name", number=number
                )
            found.append(line)
    if not found:
        raise Refused("{file} is empty.", file=file)
    return found


def listed(actor: Actor) -> list[InspectionSummary]:
    actor.require_forms((), "docs list")
    return [
        InspectionSummary(one.id, one.request.pack, one.found.verdict) for one in Inspection.finished(actor.project)
    ]


def status(actor: Actor, id_: str) -> InspectionStatus:
    return _inspected(_find(actor, id_))


def rule(actor: Actor, id_: str, items: str, outcome: str, cause: RulingCause | None, comment: str) -> InspectionStatus:
    """`items` is the id of a pair or a statement, several with commas between them, or `uncompared`."""
    inspection = _find(actor, id_)
    inspection.rule(
        items, ReviewerVerdict(outcome=outcome, cause=cause), comment, acting(actor, "docs rule", Duty.APPROVE)
    )
    return _inspected(inspection)


def bad_cases(actor: Actor) -> list[Pattern]:
    """A reviewer's comment may quote the documents, so these are only of the classes that the actor sees."""
    sees = actor.reader.sees_class
    seen = (one for one in Inspection.finished(actor.project) if sees(one.arguments.data_class))
    return list(patterns(case for one in seen for case in one.bad_cases()))


def replay(actor: Actor, id_: str, candidate: str | None = None) -> InspectionReplay:
    """Checks the documents again with no model, under their own catalogue or a candidate version of it."""
    inspection = _find(actor, id_)
    own = inspection.skill
    skill = skills.candidate(actor.project, INSPECT.kind, candidate, own.manifest.subject) if candidate else own
    return InspectionReplay(inspection.id, skill.ref, inspection.turns(skill))


def _maker(actor: Actor, pack: PackToInspect) -> str:
    """Only a test project takes no name, since whoever gave none could go on to sign their own inspection."""
    is_nameless = actor.project.is_test and not (actor.claimed or actor.is_scheduler)
    name = actor.name if is_nameless else acting(actor, "docs check", Duty.PREPARE)
    if not actor.is_scheduler:
        actor.reader.require_classes([pack.data_class], "docs check")
    return name


def _find(actor: Actor, id_: str) -> Inspection:
    return workflows.permitted(actor, runs.INSPECTIONS, id_)


def _inspected(inspection: Inspection) -> InspectionStatus:
    found, digest = inspection.found, inspection.digest
    reason = runs.reason(found, inspection)
    closed = inspection.closed() if inspection.state is State.REJECTED else None
    rejection = closed.message if closed else None
    return InspectionStatus(
        inspection.request.pack, found, reason, inspection.outcomes, inspection.id, digest, rejection
    )
