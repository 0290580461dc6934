"""How a task learns the login of whoever triggered its run, or answered it.

Airflow gives a task only a name. From 3.4 that is a display name, which two people may share, and which FAB lets people
choose for themselves. From Airflow's command line it is the machine's account. So in a DAG that has our tag, the API
server records the login in its place, with a stamp, and a task takes no other name for a login.

A stamped name has no space and starts with `login:`. FAB's display names always have a space, and the simple auth
manager's names never have a colon, so nobody can pass for another even on an API server that lacks our plugin.
"""

from typing import TYPE_CHECKING
from urllib.parse import unquote

if TYPE_CHECKING:
    from bythebook.app.actors import Actor

TAG = "bythebook"
_STAMP = "login:"


def stamped(login: str) -> str:
    return _STAMP + login.replace("%", "%25").replace(" ", "%20")


def person(scheduler: "Actor", name: str) -> "Actor":
    """The person behind a name that Airflow gave to a task."""
    if name.startswith(_STAMP) and " " not in name:
        return scheduler.logged_in(unquote(name.removeprefix(_STAMP)))
    return scheduler.shown_as(name)
