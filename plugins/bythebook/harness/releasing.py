"""Copies released files out of the store, into a folder that is never seen half written."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from bythebook.core.digest import sha256
from bythebook.core.errors import Refused
from bythebook.core.record import Stored
from bythebook.harness.journal import Journal
from bythebook.harness.seals import SEAL, seals_in
from bythebook.store.durable import sync, writing
from bythebook.store.files import hash_of

MANIFEST = "manifest.json"


def stage(journal: Journal, manifest: Stored, files: Mapping[str, str], out: Path) -> Path:
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        staged = Path(tempfile.mkdtemp(prefix=_prefix(journal), dir=out))
        try:
            for name, content in files.items():
                shutil.copyfile(journal.store.files.path(content), staged / name)
            text = json.dumps(manifest.model_dump(mode="json"), ensure_ascii=False, indent=2)
            (staged / MANIFEST).write_text(text + "\n", "utf-8")
            for seal in seals_in(journal)[:1]:
                (staged / SEAL).write_bytes(seal.content)
            staged.chmod(out.stat().st_mode & 0o777)
            for path in (*staged.iterdir(), staged):
                sync(path)
        except BaseException:
            shutil.rmtree(staged)
            raise
    return staged


def publish(journal: Journal, staged: Path, target: Path) -> Path:
    """Call it after the commit. It clears away what other releases of the run have staged, whether killed or slower."""
    with journal.store.transaction(), writing(target):
        if not target.exists():
            staged.rename(target)
            sync(target.parent)
        same = _hashes(staged).items() <= _hashes(target).items()
        for left in target.parent.glob(f"{_prefix(journal)}*") if same else [staged]:
            shutil.rmtree(left)
    if not same:
        raise Refused(f"The release is recorded, but {target} holds other files. Release again to another folder.")
    return target


def _prefix(journal: Journal) -> str:
    """The opening holds a random id, since another store's r-0001 may be released into the same folder."""
    return f".partial-{sha256(journal.opening.text.encode())[:16]}-"


def _hashes(folder: Path) -> Mapping[str, str]:
    return {path.name: hash_of(path) for path in folder.glob("*") if path.is_file()}
