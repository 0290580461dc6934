"""The names of a filing's steps and states. A DAG reads them as it is parsed, so this module loads nothing else."""

from itertools import takewhile

from bythebook.filing.states import CLOSING, Step as Step
from bythebook.harness.workflows.states import State as State

STEPS = tuple(step.value for step in Step if step not in CLOSING)
"""The steps before the review, in order. A DAG that loops over them follows a release that adds one."""

INTAKE = tuple(takewhile(lambda step: step is not Step.COMPUTE, Step))
"""The steps that are repeated in a new run once the data has been completed."""
