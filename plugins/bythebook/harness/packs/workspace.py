"""The folder in which people mend a merge that did not go through. The project itself waits, unchanged."""

import shutil
import tempfile
from pathlib import Path

from bythebook.core import Record, Refused, Sha256, listed, sha256
from bythebook.rulebook import documents
from bythebook.rulebook.packs.files import Tree, cleaned, read_tree, write_tree
from bythebook.rulebook.packs.release import SKILLS_LOCK, merged_files
from bythebook.store.durable import whole, writing

FOLDER = "pack-upgrade"
INDEX = ".merge.json"


class MergeIndex(Record):
    source: str
    files: dict[str, Sha256]
    """Each file as the merge gave it, by which people's edits are told."""


class MergeFolder:
    def __init__(self, root: Path) -> None:
        self.path = root / FOLDER
        if self.path.exists() and not (self.path / INDEX).is_file():
            raise Refused("An upgrade needs the name {path}. Move what is there.", path=self.path)
        self.index = documents.load(self.path, INDEX, MergeIndex) if self.path.exists() else None

    @property
    def source(self) -> str | None:
        return self.index.source if self.index else None

    def mended(self, merged: Tree) -> dict[str, bytes]:
        """Lays people's edits over the merge. An edit to a file that now merges otherwise would undo something."""
        edits, then, now = self._edits(), self.index.files if self.index else {}, _hashes(merged)
        if stale := [name for name in edits if then.get(name) != now.get(name) and edits[name] != merged.get(name)]:
            raise Refused(
                "{names} has changed in the project or the pack since you edited it in {folder}. Move that folder "
                "away, upgrade again, and repeat your edits.",
                names=listed(stale),
                folder=FOLDER,
            )
        return {name: content for name, content in {**merged, **edits}.items() if content is not None}

    def offer(self, source: str, merged: Tree) -> None:
        """Writes the merge, and leaves people's edits as they are."""
        index = MergeIndex(source=source, files=_hashes(merged)).model_dump_json(indent=1).encode()
        with writing(self.path):
            if self.index is None:
                with tempfile.TemporaryDirectory(dir=self.path.parent, prefix=".partial-") as scratch:
                    write_tree(Path(scratch, FOLDER), {**merged, INDEX: index, ".gitignore": b"*\n"})
                    Path(scratch, FOLDER).rename(self.path)
                return
            edits = self._edits()
            write_tree(
                self.path,
                {n: merged[n] for n, own in _hashes(merged).items() - self.index.files.items() if n not in edits},
            )
            for name in self.index.files.keys() - merged.keys() - edits.keys():
                (self.path / name).unlink()
            with whole(self.path / INDEX, is_public=True) as pending:
                pending.write_bytes(index)

    def remove(self) -> None:
        """It goes at once, since files that were missing from it would count as deleted."""
        if self.index:
            with tempfile.TemporaryDirectory(dir=self.path.parent, prefix=".partial-") as scratch:
                shutil.move(self.path, scratch)

    def _edits(self) -> dict[str, bytes | None]:
        if self.index is None:
            return {}
        files = merged_files(cleaned(read_tree(self.path)))
        files.pop(SKILLS_LOCK, None)
        changed = {name for name, _ in _hashes(files).items() ^ self.index.files.items()}
        return {name: files.get(name) or None for name in sorted(changed)}


def _hashes(files: Tree) -> dict[str, str]:
    return {name: sha256(content) for name, content in files.items()}
