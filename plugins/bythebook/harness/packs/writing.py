"""Writes an upgrade into the project, so that a kill at any moment loses nothing and the next command finishes it."""

import json
import shutil
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from bythebook.core import Refused, Sha256, listed
from bythebook.harness.entry import SUBJECT, TEXT, Event, detail
from bythebook.harness.logbook import Logbook
from bythebook.harness.packs.workspace import MergeFolder
from bythebook.rulebook.packs.files import Tree, archived, read_tree, unarchived
from bythebook.rulebook.packs.release import PENDING
from bythebook.rulebook.project import Project
from bythebook.store import private
from bythebook.store.durable import whole, writing

_INTENT = "rulebook/.intent.json"
"""This member of the pending archive holds the event, and the names of the files to remove."""


class PackUpgraded(Event):
    act = "upgraded"

    pack: Annotated[str, SUBJECT]
    before: Annotated[str, detail("from")]
    source: Annotated[str, detail("source")]
    digest: Annotated[Sha256, detail("digest")]
    """The digest of the release's files."""
    summary: Annotated[str, TEXT]


def begin(root: Path, read: Tree, upgraded: Tree, event: PackUpgraded) -> None:
    """From here the upgrade is decided. `read` is the project as it was merged, which it must still be."""
    if changed := sorted({name for name, _ in read.items() ^ read_tree(root).items()}):
        raise Refused("{names} changed during the upgrade. Nothing is written. Upgrade again.", names=listed(changed))
    intent = {"event": event.model_dump(mode="json"), "removed": sorted(read.keys() - upgraded.keys())}
    written = {name: content for name, content in upgraded.items() if read.get(name) != content}
    with writing(root / PENDING), whole(root / PENDING, is_new=True, is_public=True) as pending:
        pending.write_bytes(archived({**written, _INTENT: json.dumps(intent).encode()}))


def finish(project: Project, actor: str) -> tuple[PackUpgraded, Path]:
    """Safe to repeat. Returns the event, and an archive of every file that it has replaced or removed."""
    root, written = project.root, unarchived(project.root / PENDING)
    intent = json.loads(written.pop(_INTENT))
    event, now = PackUpgraded.model_validate(intent["event"]), read_tree(root)
    removed = now.keys() & set(intent["removed"])
    written = {name: content for name, content in written.items() if now.get(name) != content}
    backup = _backup(project, {name: now[name] for name in now.keys() & {*written, *removed}})
    _replace(root, written, removed)
    with project.store.transaction():
        if event.model_dump() not in [
            one.model_dump() for one in Logbook.SKILLS.events(project.store, PackUpgraded)[-1:]
        ]:
            Logbook.SKILLS.append(project.store, actor, event)
    MergeFolder(root).remove()
    (root / PENDING).unlink(missing_ok=True)
    return event, backup


def _backup(project: Project, files: Tree) -> Path:
    path = project.store.root / "before-upgrades" / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.tar.gz"
    private.own_folder(path.parent)
    with writing(path), whole(path, is_new=True) as pending:
        pending.write_bytes(archived(files))
    return path


def _replace(root: Path, written: Tree, removed: Iterable[str]) -> None:
    for name, content in written.items():
        target = (root / name).resolve()
        with writing(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            with whole(target, is_public=True) as pending:
                pending.write_bytes(content)
                if target.exists():
                    shutil.copymode(target, pending)
    for name in removed:
        with writing(root / name):
            (root / name).unlink(missing_ok=True)
