"""The filings of a head office and all its branches as tasks, which are mapped over the entities."""

from pathlib import Path
from typing import Any

from airflow.sdk import TriggerRule, chain

from bythebook.orchestration import operators as tasks
from bythebook.orchestration.filing import require_known_tasks
from bythebook.orchestration.hooks import open_project
from bythebook.orchestration.operators import branches

_TASKS = ("wait_for_data", "confirm", "open_runs", "run", "tie", "explain_queries", "sign_off", "release", "audit")


class BranchFiling:
    """Make one inside `with DAG(...)`. `entity` is the head office, and any other keyword is as for a `Filing`."""

    def __init__(self, project: str | Path, *, entity: str | None = None, **arguments: dict[str, Any]) -> None:
        require_known_tasks(arguments, _TASKS)

        def of(task_id: str) -> dict[str, Any]:
            return {"task_id": task_id, "project": str(project), **arguments.get(task_id, {})}

        opened = branches.OpenRunsOperator(**of("open_runs"), entity=entity)
        runs = opened.output
        chain(
            tasks.WaitForDataSensor(**of("wait_for_data"), entity=entity),
            tasks.ConfirmOperator(**of("confirm"), entity=entity),
            opened,
            branches.FinishRunOperator.partial(**of("run"), map_index_template="{{ entity }}").expand(run=runs),
            branches.TieOperator(**of("tie"), runs=runs),
            branches.ExplainQueriesOperator(**of("explain_queries"), runs=runs),
            branches.SignOffRunsOperator(**of("sign_off"), runs=runs),
            tasks.ReleaseOperator.partial(**of("release")).expand(run=runs),
            branches.AuditReleaseOperator.partial(**of("audit"), trigger_rule=TriggerRule.ALL_DONE).expand(run=runs),
        )


def head_offices(project: str | Path) -> dict[str, list[str]]:
    """The ids of each entity that is no branch, with those of its branches."""
    from bythebook.app import projects

    return projects.head_offices(open_project(project))
