"""Delivers a run's stored files again, to a run that leaves no record."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from bythebook.filing.run import Run
from bythebook.harness.journal import Journal
from bythebook.store.store import Store

R = TypeVar("R", bound=Run)


def redelivered(run: R, scratch: Path, changes: Mapping[str, object]) -> R:
    """A run of the same kind on the same files, in a store of its own."""
    data = scratch / "data"
    data.mkdir()
    for table in run.snapshot.delivered.values():
        shutil.copyfile(run.files.path(table.delivered), data / table.file)
    request = run.request.model_copy(update={"data": str(data), **changes})
    store = Store.local(scratch / "store", run.files)
    return type(run)(run.project, Journal.open(store, run.journal.kind, run.id, run.maker, request))
