"""A piece of casework that one skill does in one step: a batch of cases, or an inspection."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

from bythebook.core.errors import Refused
from bythebook.filing.states import Step
from bythebook.harness.journalled import Journalled
from bythebook.harness.skills.plan import Call
from bythebook.harness.skills.skill import Skill
from bythebook.harness.steps import Unobserved, Work, findings_of, finished_steps, perform

STEP = Step.REVIEW.value
"""Its one step, whose result is what people review."""


class CaseworkRun(Journalled, ABC):
    @property
    @abstractmethod
    def call(self) -> Call:
        """Its plan's only one."""

    @cached_property
    def skill(self) -> Skill:
        return Skill.stored(self.project.store.files, self.call.hash)

    @property
    def result(self) -> str | None:
        """The hash of the step's record, once there is one."""
        entry = finished_steps(self.journal).get(STEP)
        return entry.record if entry else None

    def _perform(self, work: Callable[[], Work]) -> None:
        for finding in findings_of(self.journal, [perform(self.journal, STEP, work, Unobserved())]):
            raise Refused("{id} has stopped: {message}", id=self.id, message=finding.message)
