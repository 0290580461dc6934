"""A whole filing as tasks, inside a team's own DAG."""

from pathlib import Path
from typing import Any

from airflow.sdk import BaseOperator, TriggerRule, chain

from bythebook.app.filing.states import INTAKE
from bythebook.core import Invalid
from bythebook.orchestration import operators as tasks
from bythebook.orchestration.hooks import open_project


class Filing:
    """Make one inside `with DAG(...)`. Any other keyword is a task's id, with more arguments for that task."""

    def __init__(self, project: str | Path, *, entity: str | None = None, **arguments: dict[str, Any]) -> None:
        self.tasks: dict[str, BaseOperator] = {}

        def add(kind: type[BaseOperator], task_id: str, **own: Any) -> BaseOperator:
            self.tasks[task_id] = kind(task_id=task_id, project=project, **own, **arguments.pop(task_id, {}))
            return self.tasks[task_id]

        add(tasks.WaitForDataSensor, "wait_for_data", entity=entity)
        add(tasks.ConfirmOperator, "confirm", entity=entity)
        first = add(tasks.OpenRunOperator, "open_run", entity=entity).output
        for step in INTAKE:
            add(tasks.StepOperator, step.value, step=step.value, run=first)
        run = add(tasks.CompleteDataOperator, "complete_data", run=first).output
        for name in tasks.STEPS[len(INTAKE) :]:
            add(tasks.StepOperator, name, step=name, run=run)
        add(tasks.ReviewOperator, "review", run=run)
        add(tasks.NarrateOperator, "narrate", run=run)
        add(tasks.SignOffOperator, "sign_off", run=run)
        add(tasks.ReleaseOperator, "release", run=run)
        add(tasks.AuditOperator, "audit", run=run)
        if arguments:
            raise TypeError(f"A filing has no task {', '.join(arguments)}.")
        chain(*self.tasks.values())
        self.on_run: dict[str, Any] = {"project": project, "run": run}
        """The arguments that an operator on this run takes."""

    def after(self, task_id: str, task: BaseOperator) -> None:
        """Puts a task after that one. What follows waits for it to succeed."""
        if task_id in ("open_run", *INTAKE):
            raise Invalid(
                "Completing the data repeats {task_id} in a new run. Put the task after complete_data.", task_id=task_id
            )
        ids = list(self.tasks)
        following = (self.tasks[id_] for id_ in ids[ids.index(task_id) + 1 :])
        self.tasks[task_id] >> task
        # The review and the audit run whatever has failed, so they would hide this task's failure.
        if held := next((one for one in following if one.trigger_rule == TriggerRule.ALL_SUCCESS), None):
            task >> held


def entities(project: str | Path) -> list[str]:
    """The entities' ids, to make a DAG for each."""
    from bythebook.app import projects

    return list(projects.entities(open_project(project)))
