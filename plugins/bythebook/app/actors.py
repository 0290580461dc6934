"""Who is at the door: a project, the name that they give, and the login or key that proves the name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NoReturn

from bythebook.core import Forbidden, Refused, Text, folded
from bythebook.harness import identity, keys
from bythebook.harness.access import Clearance
from bythebook.harness.workflows.steps import SCHEDULER, SYSTEM
from bythebook.rulebook.policies import Duty as Duty, trial_access
from bythebook.rulebook.project import Project, from_environment
from bythebook.rulebook.tables import load_tables


@dataclass(frozen=True)
class Actor:
    """A front end makes one and passes it to use cases. Only they look at its project."""

    project: Project
    claimed: str | None = None
    """The name that was given. Commands that show no figure take none."""
    is_scheduler: bool = False

    @classmethod
    def at(cls, start: Path, url_of: Callable[[str], str] = from_environment) -> "Actor":
        """Makes an actor with no name yet, in the project that holds that folder."""
        return cls(Project.find(start, url_of))

    def named(self, name: str | None) -> "Actor":
        """Gives a name that was typed. A production project takes it only once it has been proved."""
        return Actor(self.project, name)

    def logged_in(self, login: str) -> "Actor":
        """Gives a name that Airflow has authenticated."""
        return Actor(self.project, identity.logged_in(self.project, login))

    def shown_as(self, name: str) -> "Actor":
        """Gives a name that Airflow shows, and that may be anybody's. It is worth no more than a typed one."""
        if not self.project.is_test:
            raise Refused(
                "Airflow gave the name {name}, which proves no login. Act in Airflow's UI or REST API, on a DAG that "
                "has the tag bythebook, and with bythebook installed on the API server.",
                name=name,
            )
        return self.named(name)

    def in_workbench(self, login: str) -> "Actor":
        """A visitor always needs a role. A test project that has none gets the trial ones."""
        project = self.project
        if not project.settings.access.roles:
            if not project.is_test:
                raise Forbidden("The project's settings give nobody a role.")
            access = trial_access(*self._classes_of_casework())
            project = replace(project, settings=project.settings.model_copy(update={"access": access}))
        visitor = Actor(project).logged_in(login)
        _ = visitor.reader
        return visitor

    def as_scheduler(self, on_behalf_of: str | None = None) -> "Actor":
        """Airflow itself. It drives runs and releases what is signed, and its logs show only what anyone may see.

        It acts on behalf of a person only where our own record shows that they asked for it.
        """
        return Actor(self.project, on_behalf_of, is_scheduler=True)

    def prove_with_key(self, path: Path, passphrase: str) -> None:
        """From now on the key's holder is proved, and it signs each entry in their name."""
        identity.with_key(self.project, path, passphrase)

    def close(self) -> None:
        self.project.close()

    @cached_property
    def reader(self) -> Clearance:
        """All that their roles give. Where the project has roles, this refuses somebody with none."""
        return Clearance.anyone(self.project) if self.is_scheduler else Clearance.named(self.project, self.claimed)

    @property
    def name(self) -> str:
        return self.reader.name

    @property
    def lister(self) -> Clearance:
        """The clearance for a list, which needs no name. Without one, it shows what every role may see."""
        return self.reader if self.claimed else Clearance.anyone(self.project)

    @property
    def is_for_reports(self) -> bool:
        """Whether the project screens transactions, and files no returns."""
        rulebook = self.project.root / "rulebook"
        return (rulebook / "typologies").is_dir() and not (rulebook / "forms").is_dir()

    @property
    def is_for_casework(self) -> bool:
        """Whether the project screens transactions, decides cases or checks documents, and files no returns."""
        held = {path.name for path in (self.project.root / "rulebook").glob("*")}
        return "forms" not in held and not held.isdisjoint(("typologies", "procedures", "catalogues"))

    def _classes_of_casework(self) -> set[str]:
        """A reviewer must read a case to rule on it, so a trial gives all that the project's skills may read."""
        from bythebook.harness.skills.registry import Registry

        if not self.is_for_casework:
            return set()
        root = self.project.root
        columns = (column for table in load_tables(root).values() for column in table.columns.values())
        allowed = (skill.manifest.allow.data_classes for skill in Registry(root).skills.values())
        return {column.data_class for column in columns}.union(*allowed)

    def may(self, duty: Duty) -> bool:
        return duty in self.reader.duties

    def acting(self, *duties: Duty) -> str:
        """Returns the actor's name for the record, if they have one of those duties. With none given, any will do."""
        if not self.is_scheduler:
            return self.reader.acting(*(duties or Duty))
        if duties == (Duty.APPROVE,):
            raise Forbidden("Only a person can approve or reject.")
        return self.claimed or SCHEDULER

    def acting_if_named(self) -> str:
        """Returns the name for an act that needs no person behind it, such as releasing what is already signed."""
        return self.acting() if self.claimed or self.is_scheduler else SYSTEM

    def witness(self) -> str:
        """Returns the name for the record of a reading, such as an audit, which needs no duty."""
        if self.is_scheduler:
            return SCHEDULER
        return self.project.actor(self.claimed) if self.claimed else SYSTEM

    def require_forms(self, forms: Iterable[str], what: str) -> None:
        """Refuses an act on forms that are not theirs. The scheduler acts on any, whatever it is shown."""
        if not self.is_scheduler:
            self.reader.require_forms(forms, what)

    def require_all_forms(self, what: str) -> None:
        if not self.is_scheduler:
            self.reader.require_all_forms(what)

    def refuse(self, what: str, reason: Text) -> NoReturn:
        """Journals a refusal that the front end itself has had to make, such as of a forged form."""
        self.reader.refuse(what, reason)


def is_locked(key: Path) -> bool:
    """Whether a person's key needs a passphrase."""
    try:
        return b"ENCRYPTED" in key.read_bytes()[:100]
    except OSError as error:
        raise Refused("{key} cannot be read: {strerror}.", key=key, strerror=error.strerror) from None


def new_key(file: Path, passphrase: str) -> str:
    """Returns the public key."""
    return keys.create(file, passphrase)


def registered_key(actor: Actor) -> str | None:
    own = folded(actor.reader.name)
    return next((key for key, name in identity.holders(actor.project.store).items() if folded(name) == own), None)


def register_key(actor: Actor, public: str) -> None:
    """The key takes the place of the actor's earlier one. An empty key only revokes that."""
    identity.register(actor.project, actor.acting(), public)
