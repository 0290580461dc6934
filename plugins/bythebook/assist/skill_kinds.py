"""Each skill that only reads has a contract of its own, and so is a kind of its own."""

from functools import partial

from bythebook.assist.read_only_skills import SERVICES
from bythebook.harness.skills.kinds import SkillFamily, SkillKind

SKILL_KINDS = [
    SkillKind(service.contract, SkillFamily(service.family), built_in=partial(tuple, [service.skill]))
    for service in SERVICES.values()
]
