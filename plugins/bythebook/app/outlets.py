"""Where a copy for people goes, when a command or a task is given `out`."""

from pathlib import Path

from bythebook.app.actors import Actor
from bythebook.store.places import is_url


def outlet(actor: Actor, out: Path | str) -> Path | str:
    """A URL, or else a folder. A relative one is in the project.

    A team's workers each have a copy of the project, which nobody reads and which may not last. So a task's relative
    folder is in the shared storage, where the project has any.
    """
    shared = actor.project.settings.store
    if shared and actor.is_scheduler and not (is_url(str(out)) or Path(out).is_absolute()):
        out = f"{shared.files.rstrip('/')}/{Path(out).as_posix()}"
    return str(out) if is_url(str(out)) else actor.project.root / out


def publish(actor: Actor, out: Path | str, name: str, content: bytes) -> str:
    """Writes one file there, and returns its path or URL."""
    folder, files = outlet(actor, out), actor.project.store.files
    if isinstance(folder, Path):
        files.publish(folder / name, content)
        return str(folder / name)
    target = actor.project.place(folder) / name
    with files.scratch() as scratch:
        files.publish(scratch / name, content)
        target.put(scratch / name)
    return target.url
