"""Moves frozen skills to another installation, with their definitions and the record of their promotion."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import Field

from bythebook.core import Record, Refused, Sha256, Stored
from bythebook.harness.entry import INPUTS, SUBJECT, Event
from bythebook.harness.events import Approved
from bythebook.harness.journal import Journal
from bythebook.harness.logbook import Logbook
from bythebook.harness.proposals import PROPOSAL, Proposal
from bythebook.harness.seals import Seal, Seals
from bythebook.harness.skills.freezing import make_bundles, register
from bythebook.harness.skills.kinds import all_skills
from bythebook.harness.skills.promotion import Promotion, stages
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.definitions import FOLDER, Definition, Definitions
from bythebook.rulebook.project import Project
from bythebook.store import archives
from bythebook.store.store import Store

PARCEL = "parcel"


class JournalCopy(Record):
    """A journal, word for word, as an archive carries it."""

    number: int = Field(gt=-(10**9), lt=10**9)
    subject: str
    lines: tuple[str, ...] = Field(min_length=1)

    @classmethod
    def of(cls, journal: Journal) -> "JournalCopy":
        return cls(number=journal.number, subject=journal.opening.subject, lines=tuple(journal.lines()))


class SkillsImported(Event):
    act = "imported"

    key: Annotated[str, SUBJECT]
    skills: dict[str, Sha256]
    files: Annotated[dict[str, Sha256], INPUTS]


class ParcelContents(Stored):
    skills: dict[str, Sha256]
    definitions: tuple[Definition, ...]
    promotions: tuple[JournalCopy, ...]


class Parcel(Stored):
    parcel: Literal["skills"]
    seal: Seal
    """Its head is the hash of the `ParcelContents`."""


@dataclass(frozen=True)
class ReceivedParcel:
    skills: list[Skill]
    definitions: list[str]
    """The definitions that are new here, and wait to be confirmed."""
    key: str
    is_trusted: bool
    promotions: list[Promotion]
    """The promotions that took the skills furthest, as they were approved there."""


def send(project: Project, skills: Sequence[Skill], path: Path) -> Parcel:
    files, registry, reached = project.store.files, Registry(project.root), stages(project.store)
    rulebook = Definitions.load(project.root).by_ref
    bound = {ref: own for skill in skills for ref, own in skill.bundle.definitions.items()}
    if lost := [ref for ref, own in bound.items() if ref not in rulebook or rulebook[ref].fingerprint != own]:
        raise Refused("The rulebook no longer holds {lost} as it was frozen.", lost=lost[0])
    proposals = dict.fromkeys(reached[skill.hash].proposal for skill in skills if skill.hash in reached)
    contents = ParcelContents(
        skills={skill.ref: skill.hash for skill in skills},
        definitions=tuple(rulebook[ref] for ref in bound),
        promotions=tuple(JournalCopy.of(proposal.journal) for proposal in proposals),
    )
    for skill in skills:
        registry.copy(skill, files)
    head = files.put_bytes(contents.model_dump_json(by_alias=True).encode())
    parcel = Parcel(parcel="skills", seal=Seals(project).sign(PARCEL, 0, head))
    lines = [line for journal in contents.promotions for line in journal.lines]
    archives.pack(path, parcel, files, {head, *contents.skills.values(), *archives.named_in(lines, files)})
    return parcel


def receive(project: Project, path: Path, actor: str) -> ReceivedParcel:
    """Takes in all of the parcel, or none. The skills arrive at `test`, and the definitions unconfirmed."""
    with project.store.files.scratch() as scratch:
        store = Store.local(scratch)
        seal = archives.unpack(path, Parcel, store.files).seal
        if not seal.is_genuine or seal.subject != PARCEL:
            raise Refused("The seal of {path} is false.", path=path)
        contents = store.files.record(seal.head, ParcelContents)
        skills = [Skill.stored(store.files, name) for name in contents.skills.values()]
        promotions = [_promotion(store, copied, contents, seal.key) for copied in contents.promotions]
    new = _new_skills(project, skills)
    definitions = _new_definitions(project.root, contents.definitions)
    text = yaml.safe_dump([_unconfirmed(one) for one in definitions], allow_unicode=True, sort_keys=False)
    name = f"{FOLDER}/received_{seal.head[:12]}.yaml"
    for skill in new:
        _require_freezable(project, skill, skills, {name: text})
    if definitions:
        (project.root / FOLDER).mkdir(parents=True, exist_ok=True)
        (project.root / name).write_text(text, "utf-8")
    register(project.root, [skill.bundle for skill in new], received=contents.skills)
    kept = {path.name: project.store.files.put_file(path)}
    Logbook.SKILLS.append(project.store, actor, SkillsImported(key=seal.key, skills=contents.skills, files=kept))
    is_trusted = seal.key in Seals(project).trusted
    return ReceivedParcel(skills, [one.ref for one in definitions], seal.key, is_trusted, promotions)


def _promotion(store: Store, copied: JournalCopy, contents: ParcelContents, key: str) -> Promotion:
    journal = Journal(store, PROPOSAL, copied.number)
    journal.restore(copied.subject, copied.lines)
    proposal = Proposal(journal)
    if proposal.decision is None or proposal.decision.act != Approved.act:
        raise Refused("Its promotion {proposal} has no approval by a second person.", proposal=proposal.id)
    promotion = proposal.change(Promotion)
    own = {ref: name for ref, name in promotion.skills.items() if contents.skills.get(ref) == name}
    if not own:
        raise Refused("Its promotion {proposal} is of other skills.", proposal=proposal.id)
    basis = f"{promotion.basis}; {proposal.id}, by {proposal.opening.actor} and {proposal.decision.actor}"
    return promotion.model_copy(update={"skills": own, "origin": key, "basis": basis})


def _new_skills(project: Project, skills: Sequence[Skill]) -> list[Skill]:
    known = all_skills(project).skills
    for skill in skills:
        if Skill.of(skill.bundle).hash != skill.hash:
            raise Refused("{skill} was frozen by a release whose bundles this one cannot write.", skill=skill.ref)
        if skill.ref in known and known[skill.ref].hash != skill.hash:
            raise Refused("{skill} is another bundle here. A version always means the same bundle.", skill=skill.ref)
    return [skill for skill in skills if skill.ref not in known]


def _new_definitions(root: Path, definitions: Sequence[Definition]) -> list[Definition]:
    known = Definitions.load(root).by_ref
    if other := [one.ref for one in definitions if one.ref in known and known[one.ref].fingerprint != one.fingerprint]:
        raise Refused("{other} means something else here.", other=other[0])
    return [one for one in definitions if one.ref not in known]


def _unconfirmed(definition: Definition) -> dict[str, object]:
    return definition.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude={"confirmed"})


def _require_freezable(project: Project, skill: Skill, parcel: Sequence[Skill], more: dict[str, str]) -> None:
    """A bundle can be written by hand, so its own files are frozen again, under this installation's checks."""
    beside = {p: text for other in parcel for p, text in other.bundle.files.items() if p.startswith("rulebook/")}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        unneeded = shutil.ignore_patterns("regulations")
        shutil.copytree(project.root / "rulebook", folder / "rulebook", ignore=unneeded)
        for name, text in (beside | more | skill.bundle.files).items():
            if not (target := (folder / name).resolve()).is_relative_to(folder):
                raise Refused("{skill} has a file outside its project: {name}", skill=skill.ref, name=name)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(text, "utf-8")
        if make_bundles(folder, project.settings, [skill.manifest]) != [skill.bundle]:
            raise Refused(
                "{skill} is not what its files give when they are frozen here. Use the same release at both ends.",
                skill=skill.ref,
            )
