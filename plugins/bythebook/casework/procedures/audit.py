"""The audit and the replay of a batch. The audit makes every pick again from the recorded readings, with no model."""

from collections.abc import Iterator
from functools import partial

from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.deciding import CaseTrace, VerifierReading, decide
from bythebook.casework.procedures.records import typed
from bythebook.casework.rulings import CaseworkAuditor
from bythebook.core.digest import digest
from bythebook.core.messages import tr
from bythebook.core.record import Text
from bythebook.harness.audit import AuditCheck


class BatchAuditor(CaseworkAuditor[Batch]):
    def checks(self) -> dict[str, AuditCheck]:
        return super().checks() | {"picks": partial(_of_picks, self.run)}


def differing(batch: Batch) -> list[str]:
    """The cases that come out otherwise when the verifiers too run again, with the journal in place of the model."""
    again = batch.deciding().traces(batch.request.shown.__contains__)
    return [old.key for old, new in zip(batch.traces(), again, strict=True) if _essence(old) != _essence(new)]


def _essence(trace: CaseTrace) -> CaseTrace:
    """Why a model gave nothing is worded otherwise in a replay."""
    readings = {
        name: VerifierReading(has_failed=True) if one.has_failed else one for name, one in trace.readings.items()
    }
    return trace.model_copy(update={"readings": readings})


def _of_picks(batch: Batch) -> Iterator[Text]:
    if batch.decided.digest != digest({"docket": batch.opening.request, "traces": batch.decided.traces}):
        yield tr("the digest is not that of the request and the traces")
    procedure, plan = batch.procedure, batch.arguments
    for trace, (key, row) in zip(batch.traces(), batch.rows(), strict=True):
        picked = [name for pick in trace.picks for name in pick]
        if not set(picked) <= set(plan.verifiers) or len(picked) > plan.budget:
            yield tr("{key} ran a verifier that its plan does not permit, or more than its budget", key=key)
        again = decide(procedure, plan, key, typed(procedure, row), partial(_recorded, trace))
        if again.model_copy(update={"damaged": trace.damaged, "inputs": trace.inputs}) != trace:
            yield tr("the picks or the conclusion of {key} do not follow from its inputs and its readings", key=key)


def _recorded(trace: CaseTrace, name: str) -> VerifierReading:
    return trace.readings.get(name, VerifierReading())
