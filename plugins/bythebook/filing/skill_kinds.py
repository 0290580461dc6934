"""The kinds of skill that a filing calls."""

from bythebook.checks.cells import CHECK_CELLS
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.checks.team_checks import OWN
from bythebook.checks.variance import VARIANCE
from bythebook.compute.adjusting import ADJUST
from bythebook.compute.forms import COMPUTE
from bythebook.compute.periods import PERIODS
from bythebook.compute.rounding import ROUND
from bythebook.compute.staging import STAGE
from bythebook.filing.builtin_skills import python_skills
from bythebook.filing.skills import cases, derivation, freezing
from bythebook.filing.skills.regression import regress, rehearsals
from bythebook.harness.skills.kinds import SkillFamily, SkillKind
from bythebook.intake.snapshot import READ

SKILL_KINDS = (
    *(SkillKind(contract, built_in=python_skills) for contract in (READ, ADJUST, ROUND, PERIODS)),
    *(SkillKind(contract, SkillFamily.VALIDATION, built_in=python_skills) for contract in (VARIANCE, OWN)),
    SkillKind(STAGE, freeze=freezing.freeze_staging),
    SkillKind(
        COMPUTE,
        freeze=freezing.freeze_form,
        implication=derivation.COMPUTATION,
        assertion=cases.EXPECT,
        regress=regress,
        rehearsals=rehearsals,
    ),
    SkillKind(
        CHECK_INPUTS,
        SkillFamily.VALIDATION,
        freeze=freezing.freeze_input_checks,
        implication=derivation.INPUT_CHECKS,
        assertion=cases.STOPS,
    ),
    SkillKind(
        CHECK_CELLS, SkillFamily.VALIDATION, freeze=freezing.freeze_cell_checks, implication=derivation.CELL_CHECKS
    ),
)
