"""A delivery that is in the store already: files that somebody uploaded, or those that a run has read."""

import shutil
from pathlib import Path

from bythebook.core import Refused, Sha256, Stored
from bythebook.intake.files.listing import Delivery
from bythebook.intake.snapshot import Snapshot
from bythebook.store.files import Files

UPLOAD = "upload:"


class Upload(Stored):
    files: dict[str, Sha256]
    account: Delivery | None = None
    """A replay needs what the run found besides those files, none of which was stored."""

    def keep(self, files: Files) -> str:
        """Stores the upload, and returns its place, which a request can give as its `data`."""
        return UPLOAD + files.put_record(self)

    def lay_out(self, files: Files, folder: Path) -> None:
        for name, stored in self.files.items():
            target = folder / Path(name).name
            if target.exists():
                raise Refused(
                    "Two of the uploaded files are called {target}. Upload one file for each table.", target=target.name
                )
            shutil.copyfile(files.path(stored), target)


def upload_of(snapshot: Snapshot) -> Upload:
    """The delivery that the snapshot was taken of, as its run found it."""
    files = {table.file: table.delivered for table in snapshot.delivered.values()}
    return Upload(files=files, account=snapshot.delivery)
