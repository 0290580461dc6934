"""A delivery that is in the store already: files that somebody uploaded, or those that a run has read."""

from bythebook.core import Sha256, Stored
from bythebook.intake.files.listing import DeliveredFile, Delivery, is_listed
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

    def listed(self, files: Files) -> dict[str, DeliveredFile]:
        """The files are read where they are stored, and nothing is written under their names."""
        found = {name: DeliveredFile.at(files.path(stored)) for name, stored in sorted(self.files.items())}
        return {name: file for name, file in found.items() if is_listed(name)}


def upload_of(snapshot: Snapshot) -> Upload:
    """The delivery that the snapshot was taken of, as its run found it."""
    files = {name: stored for table in snapshot.delivered.values() for name, stored in table.files.items()}
    return Upload(files=files, account=snapshot.delivery)
