"""A filing run together with its project. Use cases hold this, and a step gets only its `context`."""

from functools import cached_property
from pathlib import Path

from bythebook.filing.context import FilingContext
from bythebook.filing.records import Reviewed
from bythebook.filing.run_records import KIND, FilingRecords
from bythebook.filing.states import State, Step
from bythebook.filing.tables.run import IntakeRun, context_of
from bythebook.harness.approval import SignOff
from bythebook.harness.journal import Act


class Run(IntakeRun, FilingRecords):
    kind = KIND

    @cached_property
    def context(self) -> FilingContext:
        return context_of(FilingRecords(self.journal), self.project)

    def signoff(self, digest: str) -> SignOff:
        approvers = {form: self.plan.entity.approvers_of(form) for form in self.issuing}
        return SignOff(self.journal, digest, self.findings, approvers)

    @property
    def state(self) -> State:
        if self.is_stopped:
            return State.STOPPED
        if self.journal.entries(Act.RELEASED):
            return State.RELEASED
        if self.journal.entries(Act.REJECTED):
            return State.REJECTED
        if reviewed := self.maybe(Step.REVIEW, Reviewed):
            if self.request.rehearsal:
                return State.REHEARSED
            return State.APPROVED if self.signoff(reviewed.digest).is_complete else State.AWAITING_SIGNOFF
        return State.RUNNING

    @property
    def report_path(self) -> Path:
        return self.project.store.root / "reports" / f"{self.id}.html"
