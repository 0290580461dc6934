"""The steps of a filing."""

from enum import StrEnum


class Step(StrEnum):
    """The steps, in the order that they run."""

    PLAN = "plan"
    DEFINITIONS = "definitions"
    PRIORS = "priors"
    SNAPSHOT = "snapshot"
    STAGE = "stage"
    CHECK_INPUTS = "check_inputs"
    COMPUTE = "compute"
    ADJUST = "adjust"
    CHECK_CELLS = "check_cells"
    ROUND = "round"
    CHECK_FILED = "check_filed"
    COMPARE = "compare"
    PROVE = "prove"
    DIAGNOSE = "diagnose"
    REVIEW = "review"


CLOSING = (Step.DIAGNOSE, Step.REVIEW)
"""These run after a stop too."""
