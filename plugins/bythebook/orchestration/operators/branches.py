"""The tasks that file for a head office and its branches together. They pass the runs' ids, the head office's first."""

from collections.abc import Sequence
from typing import Any

from airflow.sdk import Context, XComArg

from bythebook.core import Refused, joined, tr
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.operators.base import OnProject, OnRun
from bythebook.orchestration.operators.interrupt import Interrupt, PersonsAnswer
from bythebook.orchestration.operators.opening import OfRequest, maker_of
from bythebook.orchestration.operators.people import NO_COMMENT


class OpenRunsOperator(OfRequest):
    """Opens a run for the head office and for each branch, and reads their delivery once. Returns the ids."""

    def execute(self, context: Context) -> list[str]:
        from bythebook.app.filing import entities

        with self.requested(context) as (scheduler, request):
            return entities.open_all(maker_of(scheduler, context), entities.with_branches(scheduler, request))


class FinishRunOperator(OnRun):
    """Takes one entity's run from its snapshot to its review report. A retry goes on at the step that was cut short."""

    def execute(self, context: Context) -> str:
        from bythebook.app.filing import branch_steps, runs

        with self.opened() as scheduler:
            context["entity"] = runs.requested(scheduler, self.run_id).entity  # type: ignore[typeddict-unknown-key]
            done = branch_steps.finish(scheduler, self.run_id)
            self._lineage = done.lineage
            if done.is_stopped:
                heading = tr("{run} has stopped.", run=self.run_id)
                raise Refused(joined([heading, *done.red_lines], "\n\n"))
            return self.run_id


class OnRuns(OnProject):
    template_fields: Sequence[str] = ("runs",)

    def __init__(self, *, runs: XComArg | Sequence[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.runs = runs

    @property
    def run_ids(self) -> Sequence[str]:
        if not isinstance(self.runs, Sequence):
            raise Refused("No run was opened.")
        return self.runs


class TieOperator(OnRuns):
    """Adds the branches' cells up, and fails unless they come to the head office's, with each remainder named."""

    def execute(self, context: Context) -> None:
        from bythebook.app.filing import runs, ties

        with self.opened() as scheduler:
            if len(self.run_ids) == 1:
                return
            head_office = runs.requested(scheduler, self.run_ids[0])
            for tie in ties.tie(scheduler, head_office.period, head_office.entity):
                if not tie.holds:
                    raise Refused(tie.summary)
                self.log.info("%s", tie.summary)


class ExplainQueriesOperator(OnRuns, Interrupt):
    """Waits until no query is open. The one digest covers the explanations, so it can be shown only after them."""

    template_fields: Sequence[str] = OnRuns.template_fields
    takes_answers = False

    def decide(self, context: Context, answer: PersonsAnswer | None) -> None:
        from bythebook.app.filing import branch_steps

        with self.opened() as scheduler:
            if awaited := branch_steps.unexplained(scheduler, self.run_ids):
                subject = Ask.EXPLAIN.subject(awaited.entity, awaited.period)
                self.ask(context, subject, awaited.digest, "/", awaited.lines)


class SignOffRunsOperator(OnRuns, Interrupt):
    """Waits until everyone has signed every run. One answer signs them all, or none, and then the task waits on."""

    template_fields: Sequence[str] = OnRuns.template_fields

    def decide(self, context: Context, answer: PersonsAnswer | None) -> Sequence[str]:
        from bythebook.app import many, workflows
        from bythebook.app.filing import branch_steps

        with self.opened() as scheduler:
            runs = self.run_ids
            if answer and not answer.is_yes:
                for run in runs:
                    workflows.reject(answer.actor(scheduler), run, answer.comment or NO_COMMENT)
            elif answer:
                try:
                    many.approve(answer.actor(scheduler), runs, answer.shown, answer.comment)
                except Refused as refusal:
                    self.log.warning("Not signed: %s", refusal)
            awaited = branch_steps.unsigned(scheduler, runs)
            if awaited is None:
                return runs
            subject = Ask.SIGN_ALL.subject(awaited.entity, awaited.period)
            return self.ask(context, subject, awaited.digest, f"/runs/{runs[0]}", awaited.lines)


class AuditReleaseOperator(OnRun):
    """Audits one entity's run, however it ended. It fails too if there was no release, since it ends the DAG."""

    def execute(self, context: Context) -> None:
        from bythebook.app import signing, workflows

        with self.opened() as scheduler:
            workflows.audit(scheduler, self.run_id).require_clean()
            if not signing.is_released(scheduler, self.run_id):
                raise Refused("{run} has not been released.", run=self.run_id)
