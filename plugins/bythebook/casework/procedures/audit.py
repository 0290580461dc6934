"""The audit of a batch. Every pick is made again from the recorded readings, with no file and no model."""

from collections.abc import Iterator
from functools import partial

from bythebook.casework.audit import of_casework
from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.deciding import CaseTrace, VerifierReading, decide
from bythebook.casework.procedures.records import typed
from bythebook.casework.procedures.reviewing import reviewing
from bythebook.core.digest import digest
from bythebook.harness.audit import Audit, Check, audited


def audit(batch: Batch) -> Audit:
    def checks() -> dict[str, Check]:
        docket, files = batch.docket, [batch.docket.delivered, *batch.docket.attached.values()]
        promotions = None if docket.shadows or (docket.is_test and not docket.promotion) else docket.promotion or ""
        shared = of_casework(batch.journal, docket.plan, files, promotions, partial(reviewing, batch), docket.is_test)
        return shared | {"picks": partial(_of_picks, batch)}

    return audited(batch.journal, checks)


def differing(batch: Batch) -> list[str]:
    """The cases that come out otherwise when the verifiers too run again, with the journal in place of the model."""
    again = batch.deciding().traces(batch.docket.shown.__contains__)
    return [old.key for old, new in zip(batch.traces(), again, strict=True) if _essence(old) != _essence(new)]


def _essence(trace: CaseTrace) -> CaseTrace:
    """Why a model gave nothing is worded otherwise in a replay."""
    readings = {
        name: VerifierReading(has_failed=True) if one.has_failed else one for name, one in trace.readings.items()
    }
    return trace.model_copy(update={"readings": readings})


def _of_picks(batch: Batch) -> Iterator[str]:
    if batch.decided.digest != digest({"docket": batch.journal.opening.record, "traces": batch.decided.traces}):
        yield "the digest is not that of the docket and the traces"
    procedure, plan = batch.procedure, batch.arguments
    for trace, (key, row) in zip(batch.traces(), batch.rows(), strict=True):
        picked = [name for pick in trace.picks for name in pick]
        if not set(picked) <= set(plan.verifiers) or len(picked) > plan.budget:
            yield f"{key} ran a verifier that its plan does not permit, or more than its budget"
        again = decide(procedure, plan, key, typed(procedure, row), partial(_recorded, trace))
        if again.model_copy(update={"damaged": trace.damaged, "inputs": trace.inputs}) != trace:
            yield f"the picks or the conclusion of {key} do not follow from its inputs and its readings"


def _recorded(trace: CaseTrace, name: str) -> VerifierReading:
    return trace.readings.get(name, VerifierReading())
