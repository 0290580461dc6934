"""Lets a written manifest read the parameters that the pack's facts have come to read.

A parameter is a number of the rules, and no customer's data. Tables and data classes are never added.
"""

import copy
from collections.abc import Iterator, Mapping, Sequence

import yaml

from bythebook.core import Text, listed, tr
from bythebook.harness.skills.declarations import ImpliedSkill, manifests_by_file
from bythebook.harness.skills.freezing import freezing_in, needs_of
from bythebook.harness.skills.kinds import all_skills, declared_skills, skill_kinds
from bythebook.harness.skills.skill import SkillManifest
from bythebook.rulebook import documents
from bythebook.rulebook.packs.yaml_merge import YamlMerge
from bythebook.rulebook.packs.yaml_text import without_aliases
from bythebook.rulebook.project import Project


def allow_parameters(staged: Project) -> list[Text]:
    """Edits the staged project's manifests, and says what it has added."""
    lacking = dict(_lacking(staged))
    for name, manifests in manifests_by_file(staged.root).items():
        if added := {index: lacking[one] for index, own in enumerate(manifests) if (one := own.ref) in lacking}:
            (staged.root / name).write_bytes(_with_parameters(documents.read_text(staged.root, name), added).encode())
    return [
        tr("{skill} may now read the parameters {parameters}.", skill=name, parameters=listed(added))
        for name, added in {ref.partition("@")[0]: ids for ref, ids in lacking.items()}.items()
    ]


def _lacking(staged: Project) -> Iterator[tuple[str, list[str]]]:
    edited = (one.source for one in declared_skills(staged, all_skills(staged)) if one.edits or not one.frozen)
    with freezing_in(staged.root, staged.settings) as context:
        for own in (source for source in edited if isinstance(source, SkillManifest)):
            if own.kind in skill_kinds() and skill_kinds()[own.kind].implication:
                read = needs_of(context, ImpliedSkill(own.name, own.kind, own.subject, ())).allow.parameters
                if lacking := [id_ for id_ in read if id_ not in own.allow.parameters]:
                    yield own.ref, lacking


def _with_parameters(text: str, added: Mapping[int, Sequence[str]]) -> str:
    """The change is made to the values, and merged into the text so that its comments stay."""
    text = without_aliases(text)
    before = yaml.load(text, yaml.CBaseLoader)
    after = copy.deepcopy(before)
    for index, parameters in added.items():
        after[index]["allow"].setdefault("parameters", []).extend(parameters)
    base, theirs = (yaml.safe_dump(one, default_flow_style=None, sort_keys=False) for one in (before, after))
    return YamlMerge().document(base, text, theirs)
