"""What an examiner does with the evidence of an edition: the whole audit, and then a replay."""

import tempfile
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from bythebook.core.messages import listed, tr
from bythebook.filing.audit import FilingAuditor
from bythebook.filing.editions.evidence import unpack_evidence
from bythebook.filing.workflow import FILING
from bythebook.harness.audit import Audit, AuditorsCopies
from bythebook.harness.workflow import Progress


def verify(path: Path, keys: Collection[str], sent: Path | None, into: Path | None, progress: Progress) -> Audit:
    """`sent` is the released folder. The evidence is kept as a project in `into`, if that is given."""
    with tempfile.TemporaryDirectory() as scratch:
        run, evidence = unpack_evidence(path, into or Path(scratch, "evidence"))
        found = FilingAuditor(run, AuditorsCopies(evidence.seals, sent, keys, evidence.superseded)).audit()
        # A replay executes the archive's own SQL, so it waits until a trusted key has vouched for that.
        if not found.is_clean:
            return found
        parts = FILING.replayed(run, progress).differing
        differing = [tr("it differs in {parts}", parts=listed(parts))] if parts else []
        return replace(found, objections={**found.objections, "replay": differing})
