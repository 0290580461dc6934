"""What an examiner does with the evidence of an edition: the whole audit, and then a replay."""

import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

from bythebook.filing.audit import AuditorsCopies, audit
from bythebook.filing.editions.evidence import unpack_evidence
from bythebook.filing.replay import replay
from bythebook.harness.audit import Audit
from bythebook.harness.journal import Entry


def verify(
    path: Path, keys: Collection[str], sent: Path | None, into: Path | None, progress: Callable[[Entry], None]
) -> Audit:
    """`sent` is the released folder. The evidence is kept as a project in `into`, if that is given."""
    with tempfile.TemporaryDirectory() as scratch:
        run, evidence = unpack_evidence(path, into or Path(scratch, "evidence"))
        found = audit(run, AuditorsCopies(evidence.seals, sent, keys, evidence.superseded))
        # A replay executes the archive's own SQL, so it waits until a trusted key has vouched for that.
        if not found.is_clean:
            return found
        again = replay(run, progress)
        differing = () if again.digest == again.recorded else (f"it differs in {', '.join(again.differing)}",)
        return found.model_copy(update={"problems": found.problems | {"replay": differing}})
