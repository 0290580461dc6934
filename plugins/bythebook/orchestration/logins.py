"""The names that Airflow hands a task: who triggered its run, and who answered it."""

from importlib import metadata

from bythebook.core.errors import Refused

_LAST_TO_GIVE_LOGINS = (3, 3)


def login_of(name: str) -> str:
    """From 3.4 Airflow gives a display name, which anybody may share, and which may be spelt like another's login."""
    version = metadata.version("apache-airflow-core")
    if tuple(map(int, version.split(".")[:2])) > _LAST_TO_GIVE_LOGINS:
        raise Refused(
            "Airflow {version} tells a task a person's display name and not their login, so nobody can tell who "
            "{name} is. Run bythebook on Airflow 3.3.",
            version=version,
            name=name,
        )
    return name
