"""Answers a parked task from inside Airflow's own processes, as its REST API would."""

import time
from collections.abc import Callable, Sequence

from airflow.models.hitl import HITLDetail
from airflow.models.taskinstance import TaskInstance
from airflow.models.trigger import handle_event_submit
from airflow.sdk import timezone
from airflow.triggers.base import TriggerEvent
from airflow.utils.session import create_session
from airflow.utils.state import TaskInstanceState
from sqlalchemy import or_, select

from bythebook.orchestration.asking import Choice


def answer(
    subject: str,
    choice: Choice,
    login: str,
    may: Callable[[str], bool] = lambda _: True,
    settling: float = 0,
    paths: Sequence[str] = (),
) -> int:
    """Every task that is waiting on that subject, in the DAGs that `may` allows. Returns how many there were.

    With `paths`, only the tasks whose request links to one of those pages of the workbench.

    A scheduler fails a task that resumes before it has seen it park, so each is first left for `settling` seconds.
    """
    waiting = (
        select(TaskInstance, HITLDetail)
        .join(HITLDetail, HITLDetail.ti_id == TaskInstance.id)
        .where(TaskInstance.state == TaskInstanceState.AWAITING_INPUT, HITLDetail.subject == subject)
    )
    if paths:
        waiting = waiting.where(or_(*(HITLDetail.body.contains(f"{path})", autoescape=True) for path in paths)))
    with create_session(scoped=False) as session:
        parked = list(session.scalars(waiting.with_only_columns(TaskInstance.updated_at)))
    if not parked:
        return 0
    time.sleep(max(0, settling - (timezone.utcnow() - max(filter(None, parked))).total_seconds()))
    with create_session(scoped=False) as session:
        locked = session.execute(waiting.with_for_update(of=TaskInstance)).unique()
        tasks = [(task, detail) for task, detail in locked if may(task.dag_id)]
        for task, detail in tasks:
            detail.responded_by, detail.responded_at = {"id": login, "name": login}, timezone.utcnow()
            detail.chosen_options = [option for option in detail.options if option.startswith(choice)]
            event = TriggerEvent(detail.as_resume_event_payload())  # type: ignore[no-untyped-call]
            handle_event_submit(event, task_instance=task, session=session)
    return len(tasks)
