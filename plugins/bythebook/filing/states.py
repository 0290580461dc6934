"""The steps of a filing."""

from enum import StrEnum

from bythebook.core import tr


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


STEP_NAMES = {
    Step.PLAN: tr("Plan the run"),
    Step.DEFINITIONS: tr("Find the definitions in force"),
    Step.PRIORS: tr("Gather earlier returns"),
    Step.SNAPSHOT: tr("Read the delivery"),
    Step.STAGE: tr("Stage the tables"),
    Step.CHECK_INPUTS: tr("Check the inputs"),
    Step.COMPUTE: tr("Compute the cells"),
    Step.ADJUST: tr("Apply adjustments"),
    Step.CHECK_CELLS: tr("Check the cells"),
    Step.ROUND: tr("Round the figures"),
    Step.CHECK_FILED: tr("Check the rounded figures"),
    Step.COMPARE: tr("Compare with earlier periods"),
    Step.PROVE: tr("Prove each cell"),
    Step.DIAGNOSE: tr("Diagnose the findings"),
    Step.REVIEW: tr("Write the review report"),
}

CLOSING = (Step.DIAGNOSE, Step.REVIEW)
"""These run after a stop too."""
