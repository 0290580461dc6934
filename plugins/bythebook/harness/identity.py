"""How it is known who acted: by Airflow's login, or by a key that the person registered while logged in."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from bythebook.core import Refused, folded, one_name
from bythebook.harness import keys
from bythebook.harness.entry import SUBJECT, Entry, Event
from bythebook.harness.logbook import Logbook
from bythebook.rulebook.project import Project
from bythebook.store.store import Store

BY = "by"
LOGIN = "login"
KEY = "key"


class KeyRegistered(Event):
    act = "registered"

    key: Annotated[str, SUBJECT]
    """The public key. An empty one only revokes the person's earlier key."""


def logged_in(project: Project, login: str) -> str:
    """Takes a name that Airflow has authenticated as proved."""
    project.store.witnesses[folded(one_name(login))] = lambda _: {BY: LOGIN}
    return one_name(login)


def with_key(project: Project, path: Path, passphrase: str) -> str:
    """Returns the key's holder. Each of their entries is then signed with it."""
    key = keys.load(path, passphrase)
    public = keys.public(key)
    if (name := holders(project.store).get(public)) is None:
        raise Refused("Nobody has registered the key in {path}, or it has been revoked.", path=path)
    project.store.witnesses[folded(name)] = lambda body: {BY: KEY, KEY: public, "signature": key.sign(body).hex()}
    return name


def register(project: Project, actor: str, public: str) -> None:
    """The key takes the place of the person's earlier one. An empty key only revokes that."""
    public = public.strip().lower()
    if public and not re.fullmatch(r"[0-9a-f]{64}", public):
        raise Refused("A public key is the 64 characters that `bythebook new-key` printed.")
    with project.store.transaction():
        if folded(holders(project.store).get(public, actor)) != folded(actor):
            raise Refused("That key is somebody else's.")
        Logbook.KEYS.append(project.store, actor, KeyRegistered(key=public))


def holders(store: Store, before: datetime | None = None) -> dict[str, str]:
    """The name of each public key's holder."""
    events, before = Logbook.KEYS.events(store, KeyRegistered), before or datetime.now(UTC)
    latest = {folded(one.actor): one for one in events if one.at < before and one.entry.proof.get(BY) == LOGIN}
    return {event.key: event.actor for event in latest.values() if event.key}


def is_proved(store: Store, entry: Entry) -> bool:
    if entry.proof.get(BY) != KEY:
        return entry.proof.get(BY) == LOGIN
    holder = holders(store, entry.at).get(entry.proof[KEY], "")
    return folded(holder) == folded(entry.actor) and keys.is_signed(
        entry.proof[KEY], entry.proof["signature"], entry.attested
    )
