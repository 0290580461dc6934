"""People's own keys, with which they act on the command line of a production project."""

from pathlib import Path

from bythebook.app.actors import Actor
from bythebook.core.names import folded
from bythebook.harness import identity, keys


def new_key(file: Path, passphrase: str) -> str:
    """Returns the public key."""
    return keys.create(file, passphrase)


def registered(actor: Actor) -> str | None:
    own = folded(actor.reader.name)
    return next((key for key, name in identity.holders(actor.project.store).items() if folded(name) == own), None)


def register(actor: Actor, public: str) -> None:
    """It takes the place of their earlier key. With none, it only revokes that."""
    identity.register(actor.project, actor.acting(), public)
