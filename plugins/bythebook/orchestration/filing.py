"""A whole filing as tasks, inside a team's own DAG."""

from collections.abc import Container, Mapping
from pathlib import Path
from typing import Any

from airflow.sdk import BaseOperator, TaskGroup, TriggerRule, XComArg, chain

from bythebook.app.filing.states import INTAKE
from bythebook.core import Invalid
from bythebook.orchestration import operators as tasks
from bythebook.orchestration.hooks import open_project
from bythebook.orchestration.operators.rerun import CompleteAgainOperator, OpenRerunOperator, RerunStepOperator

_COMPLETE, _COMPLETE_AGAIN = "complete_data", "complete_data_again"


class Filing:
    """Make one inside `with DAG(...)`. Any other keyword is a task's id, with more arguments for that task."""

    def __init__(self, project: str | Path, *, entity: str | None = None, **arguments: dict[str, Any]) -> None:
        self.tasks: dict[str, BaseOperator] = {}
        self._project, self._arguments = project, arguments
        self._add(tasks.WaitForDataSensor, "wait_for_data", entity=entity)
        self._add(tasks.ConfirmOperator, "confirm", entity=entity)
        first = self._add(tasks.OpenRunOperator, "open_run", entity=entity).output
        for step in INTAKE:
            self._add(tasks.StepOperator, step.value, step=step.value, run=first)
        run = self._add_rerun(first)
        for name in tasks.STEPS[len(INTAKE) :]:
            self._add(tasks.StepOperator, name, step=name, run=run)
        self._add(tasks.ReviewOperator, "review", run=run)
        self._add(tasks.NarrateOperator, "narrate", run=run)
        self._add(tasks.SignOffOperator, "sign_off", run=run)
        self._add(tasks.ReleaseOperator, "release", run=run)
        self._add(tasks.AuditOperator, "audit", run=run)
        require_known_tasks(arguments, self.tasks)
        chain(*self.tasks.values())
        self.on_run: dict[str, Any] = {"project": project, "run": run}
        """The arguments that an operator on this run takes."""

    def after(self, task_id: str, task: BaseOperator) -> None:
        """Puts a task after that one. What follows waits for it to succeed."""
        ids = list(self.tasks)
        if task_id in ids[ids.index("open_run") : ids.index(_COMPLETE_AGAIN)] and task_id != _COMPLETE:
            raise Invalid(
                "Completing the data repeats {task_id} in a new run. Put the task after complete_data.", task_id=task_id
            )
        last = _COMPLETE_AGAIN if task_id == _COMPLETE else task_id
        following = (self.tasks[id_] for id_ in ids[ids.index(last) + 1 :])
        self.tasks[last] >> task
        # The review and the audit run whatever has failed, so they would hide this task's failure.
        if held := next((one for one in following if one.trigger_rule == TriggerRule.ALL_SUCCESS), None):
            task >> held

    def _add_rerun(self, first: XComArg) -> XComArg:
        """Returns the run that got through its input checks. A repeated task takes the arguments of its original."""
        second = self._add(OpenRerunOperator, _COMPLETE, run=first).output
        with TaskGroup("rerun"):
            for step in INTAKE:
                self.tasks[f"rerun.{step}"] = self._task(
                    RerunStepOperator, step.value, step=step.value, run=second, first=first
                )
        again = {**self._arguments.get(_COMPLETE, {}), "run": second, "first": first}
        return self._add(CompleteAgainOperator, _COMPLETE_AGAIN, **again).output

    def _add(self, kind: type[BaseOperator], task_id: str, **own: Any) -> BaseOperator:
        self.tasks[task_id] = self._task(kind, task_id, **own)
        return self.tasks[task_id]

    def _task(self, kind: type[BaseOperator], task_id: str, **own: Any) -> BaseOperator:
        return kind(task_id=task_id, project=self._project, **own | self._arguments.get(task_id, {}))


class FilingGroup(TaskGroup):
    """A `Filing` whose tasks' ids begin with the group's, so that several can share a DAG."""

    def __init__(
        self, group_id: str, project: str | Path, *, entity: str | None = None, **arguments: dict[str, Any]
    ) -> None:
        super().__init__(group_id)
        with self:
            self._filing = Filing(project, entity=entity, **arguments)
        self.tasks, self.on_run = self._filing.tasks, self._filing.on_run

    def after(self, task_id: str, task: BaseOperator) -> None:
        """Puts a task after that one, which is named without the group's id."""
        self._filing.after(task_id, task)


def require_known_tasks(arguments: Mapping[str, object], known: Container[str]) -> None:
    if unknown := [task_id for task_id in arguments if task_id not in known or "." in task_id]:
        raise TypeError(f"A filing has no task {', '.join(unknown)}.")


def entities(project: str | Path) -> list[str]:
    """The entities' ids, to make a DAG for each."""
    from bythebook.app import projects

    return list(projects.entities(open_project(project)))
