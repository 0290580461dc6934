"""Commands around Airflow: a local one, the calendar, a person's tasks, and a key for the day that it is down."""

import time
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import actors
from bythebook.app.filing.calendar import dues
from bythebook.app.home.tasks import tasks as tasks_of
from bythebook.app.showing import printable
from bythebook.cli.common import KEY_VARIABLE, EntityOption, User, actor, answer, ask_passphrase, note, obstacle_data
from bythebook.cli.ending import until_interrupted
from bythebook.orchestration.server import serving


def serve(port: Annotated[int, typer.Option("--port", min=1024, max=65535)] = 8080) -> None:
    """Start a local Airflow with the workbench, on 127.0.0.1, until you press Ctrl-C."""
    note("Starting Airflow…")
    with until_interrupted(), serving(actor(), port) as server:
        logins = (f"  {name:12}{password}" for name, password in server.passwords.items())
        typer.echo("\n".join([f"The workbench is at {server.url}/plugin/bythebook. Log in as:", *logins]))
        while True:
            server.require_running()
            time.sleep(1)


def calendar(entity: EntityOption = None) -> None:
    """List what falls due, with its status and the days left."""
    found = dues(actor(), entity) if entity else dues(actor())
    if found.warning:
        note(f"Warning: {found.warning.en}.")
    rows, lines = [], []
    for due in found.dues:
        obstacle = found.obstacles.get(due.run or "")
        left = "" if due.is_done or due.days_left is None else f"{due.days_left} days"
        words = [due.status, due.is_resubmission and "(resubmission)", due.run, obstacle and obstacle.message.en]
        status = printable(" ".join(word for word in words if word))
        rows.append(due.model_dump(mode="json") | {"obstacle": obstacle and obstacle_data(obstacle)})
        lines.append(f"{due.deadline or '?'!s:12}{left:>9}  {due.entity}  {due.form:12}{due.period!s:15}{status}")
    answer(
        {"due": rows, "warning": found.warning and found.warning.model_dump()}, "\n".join(lines) or "Nothing is due."
    )


def tasks(user: User, entity: EntityOption = None) -> None:
    """List what you have to do, the most urgent first."""
    rows, lines = [], []
    for task in tasks_of(actor(user), entity):
        said = {"title": task.title.model_dump(), "reason": task.reason and task.reason.model_dump()}
        days = {"period": task.period, "deadline": task.deadline, "due": task.due}
        rows.append(vars(task) | said | {name: day and str(day) for name, day in days.items()})
        about = " ".join(str(one) for one in (task.entity, task.period, task.subject) if one)
        lines.append(printable(f"{task.deadline or ''!s:12}{task.title.en}  [{about}]"))
    answer({"tasks": rows}, "\n".join(lines) or "Nothing waits for you.")


def new_key(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    locked: Annotated[bool, typer.Option("--passphrase/--no-passphrase", help="Ask for one to lock it with.")] = True,
) -> None:
    """Make your own key, to act with on the command line of a production project."""
    passphrase = ask_passphrase("Passphrase", twice=True) if locked else ""
    public = actors.new_key(file, passphrase)
    text = f"Register this in the workbench, under My key: {public}\nTo use it, name {file} in {KEY_VARIABLE}."
    answer({"file": str(file), "key": public}, text)
