"""All that a filing can call or apply without the project having declared it."""

from collections.abc import Mapping
from typing import Any

from bythebook.checks.amendments import Amendment
from bythebook.checks.book import OutsideForms
from bythebook.checks.cells import CHECK_CELLS
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.checks.team_checks import OWN, installed
from bythebook.checks.variance import FIRST_VARIANCE_BANDS, VARIANCE, VARIANCE_BANDS
from bythebook.compute.adjusting import ADJUST, ADJUST_CELLS, Adjustments
from bythebook.compute.forms import COMPUTE
from bythebook.compute.periods import PERIOD_ARITHMETIC, PERIODS
from bythebook.compute.rounding import BALANCED, HALF_UP, ROUND
from bythebook.compute.staging import STAGE
from bythebook.filing.dual.gray import Graduation
from bythebook.harness.proposals import Change, Withdrawal
from bythebook.harness.skills.errata import Erratum
from bythebook.harness.skills.promotion import Promotion
from bythebook.harness.skills.skill import Contract, Skill
from bythebook.intake.opening_tables import OpeningTables
from bythebook.intake.overlay import Corrections
from bythebook.intake.snapshot import FIRST_READ_TABLE, READ, READ_TABLE

_BUILT_IN = (
    READ_TABLE,
    FIRST_READ_TABLE,
    ADJUST_CELLS,
    HALF_UP,
    BALANCED,
    PERIOD_ARITHMETIC,
    VARIANCE_BANDS,
    FIRST_VARIANCE_BANDS,
)
CONTRACTS: tuple[Contract[Any, Any], ...] = (
    READ,
    STAGE,
    CHECK_INPUTS,
    COMPUTE,
    ADJUST,
    CHECK_CELLS,
    ROUND,
    PERIODS,
    VARIANCE,
    OWN,
)
VALIDATING = (CHECK_INPUTS.kind, CHECK_CELLS.kind, VARIANCE.kind, OWN.kind)
CHANGES: Mapping[str, type[Change]] = {
    change.kind: change
    for change in (
        Corrections,
        Adjustments,
        OutsideForms,
        Amendment,
        OpeningTables,
        Erratum,
        Graduation,
        Promotion,
        Withdrawal,
    )
}


def python_skills() -> tuple[Skill, ...]:
    return (*_BUILT_IN, *(check.skill for check in installed().values()))
