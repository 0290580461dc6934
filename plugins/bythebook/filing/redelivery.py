"""Delivers a run's stored files again, to a run that leaves no record."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from bythebook.filing.run import Run
from bythebook.filing.tables.deliveries import as_read
from bythebook.harness.journal import Journal
from bythebook.store.store import Store

R = TypeVar("R", bound=Run)


def redelivered(run: R, scratch: Path, changes: Mapping[str, object]) -> R:
    """A run of the same kind on the same files, in a store of its own."""
    store = Store.local(scratch / "store", run.files)
    request = run.request.model_copy(update={"data": as_read(run, store.files), **changes})
    return type(run)(run.project, Journal.open(store, run.journal.kind, run.id, run.maker, request))
