"""Each skill that only reads has a contract of its own, and so is a kind of its own."""

from functools import partial

from bythebook.assist.read_only_skills import READ_ONLY
from bythebook.harness.skills.kinds import SkillKind

SKILL_KINDS = [SkillKind(own.contract, own.family, built_in=partial(tuple, [own.skill])) for own in READ_ONLY.values()]
