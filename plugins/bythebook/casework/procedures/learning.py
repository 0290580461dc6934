"""What reviewers' rulings show: how often conclusions are adopted, why some were not, and what a candidate would do."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.deciding import CaseTrace, holds
from bythebook.casework.procedures.procedure import CaseStatus, Mode
from bythebook.casework.procedures.records import Row, typed
from bythebook.casework.rulings import RulingCause
from bythebook.core import Record, tr
from bythebook.harness.badcases import BadCase
from bythebook.harness.skills.promotion import ChangedResult, Turn
from bythebook.harness.skills.skill import Skill

FIXES = {
    RulingCause.RULE_BOUNDARY: tr("Look again at this condition's thresholds, weights or phrases."),
    RulingCause.MISSING_RULE: tr("Add a branch or an exception for such cases."),
    RulingCause.INPUT: tr("Have this material delivered whole and readable."),
    RulingCause.NODE_FAILURE: tr("Look into this verifier, and its model."),
    RulingCause.ROUTING: tr("Change the order of branches, the verifiers or the budget."),
}


class Adoption(Record):
    """Only a conclusion that was reached and then reviewed can be adopted, so `reviewed` is the denominator."""

    cases: int = 0
    decided: int = 0
    reviewed: int = 0
    adopted: int = 0


def adoption(batches: Iterable[Batch]) -> dict[Mode, Adoption]:
    """The modes take different cases, so they are never added together."""
    counts: dict[Mode, Counter[str]] = {}
    for batch in (batch for batch in batches if not batch.request.shadows):
        own, rulings = counts.setdefault(batch.procedure.mode, Counter()), batch.rulings
        own.update(
            cases=sum(batch.decided.statuses.values()), decided=batch.decided.statuses.get(CaseStatus.DECIDED, 0)
        )
        for trace in batch.traces() if rulings else ():
            if trace.status is CaseStatus.DECIDED and trace.key in rulings:
                own.update(reviewed=1, adopted=int(rulings[trace.key].said.outcome == trace.outcome))
    return {mode: Adoption(**own) for mode, own in counts.items()}


def bad_cases(batch: Batch) -> Iterator[BadCase]:
    """A case that the procedure itself sends to a person is none."""
    rulings = batch.rulings
    for trace, (_, row) in zip(batch.traces(), batch.rows(), strict=True) if rulings else ():
        ruling = rulings.get(trace.key)
        if ruling and ruling.said.outcome != trace.outcome and (trace.status is CaseStatus.DECIDED or not trace.node):
            cause, step = _attributed(batch, trace, row, ruling.said.outcome)
            cause = ruling.said.cause or cause
            yield BadCase(
                run=batch.id,
                place=trace.key,
                step=step,
                rule=batch.skill.ref,
                kind=cause,
                actual=trace.answer,
                expected=ruling.said.outcome,
                confirmed_by=ruling.event.actor,
                comment=ruling.event.comment,
                fix=FIXES[cause],
            )


def _attributed(batch: Batch, trace: CaseTrace, row: Row, right: str) -> tuple[RulingCause, str]:
    """With the node, the verifier or the input that it lies at: always one that the case really met."""
    procedure = batch.procedure
    if trace.node is None:
        failed = [name for name in trace.wanting if name in trace.readings and trace.readings[name].has_failed]
        unpicked = [name for name in trace.wanting if name in procedure.verifiers and name not in trace.readings]
        lacks = (
            (RulingCause.NODE_FAILURE, failed),
            (RulingCause.ROUTING, unpicked),
            (RulingCause.INPUT, trace.wanting),
        )
        return next(
            ((cause, names[0]) for cause, names in lacks if names), (RulingCause.MISSING_RULE, [*trace.path][-1])
        )
    fitting = [node for node in procedure.nodes if node.outcome == right and node.when != "otherwise"]
    verify, values = batch.deciding().verifying(trace.key, row), typed(procedure, row)
    if any(holds(procedure, node, values, verify) for node in fitting if node.id not in trace.path):
        return RulingCause.ROUTING, trace.node
    if by_model := [name for name, one in trace.readings.items() if one.model and one.value]:
        return RulingCause.NODE_FAILURE, by_model[-1]
    missed = [node.id for node in fitting if node.id in trace.path]
    is_default = any(node.id == trace.node and node.when == "otherwise" for node in procedure.nodes)
    if is_default and not missed:
        return RulingCause.MISSING_RULE, trace.node
    return RulingCause.RULE_BOUNDARY, missed[-1] if missed else trace.node


def under(batch: Batch, candidate: Skill) -> list[ChangedResult]:
    return list(turns(batch, batch.deciding(candidate).traces(lambda _: False)))


def turns(batch: Batch, after: Iterable[CaseTrace]) -> Iterator[ChangedResult]:
    """Each case that comes out otherwise. Right and wrong are as the reviewers ruled."""
    rights: Mapping[str, str] = {key: one.said.outcome for key, one in batch.rulings.items()}
    for old, new in zip(batch.traces(), after, strict=True):
        if old.answer != new.answer:
            right = rights.get(old.key)
            turn = (
                {old.answer: Turn.BROKEN, new.answer: Turn.FIXED}.get(right, Turn.STILL_WRONG)
                if right
                else Turn.CHANGED
            )
            yield ChangedResult(cell=old.key, turn=turn, before=old.answer, after=new.answer, right=right)
