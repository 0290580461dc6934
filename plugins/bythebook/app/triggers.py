"""Who stands behind a DAG run, and so is the maker of whatever it opens."""

from bythebook.app.actors import Actor
from bythebook.assist.requests.questions import Question
from bythebook.filing.records import Request


def maker(scheduler: Actor, starter: Actor | None, named: str | None, question: str | None) -> Actor:
    """`starter` triggered the run, and `named` is its param `user`, which only a test project takes on trust.

    Whoever triggers a run is its maker, even with no role, which then refuses them. If they were passed over, they
    could approve it. Only a run that no person started is the scheduler's.
    """
    if named:
        return scheduler.named(named)
    if starter:
        return starter
    if question:
        return scheduler.as_scheduler(Question.find(scheduler.project, question).confirmer())
    return scheduler


def confirmed_request(scheduler: Actor, question: str) -> Request:
    """What a request in words asks to be run. It says nothing of the data."""
    return Question.find(scheduler.project, question).request("")
