"""People's part in a batch: ruling on cases, signing, and taking the decisions out."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.procedure import CaseStatus
from bythebook.casework.procedures.staleness import obstacles
from bythebook.casework.rulings import ReviewerVerdict, Reviewing, approvers_of
from bythebook.core.errors import Refused
from bythebook.core.names import folded
from bythebook.harness.audit import of_identities
from bythebook.harness.journal import Entry, attempt
from bythebook.intake.files.short_lists import read_list
from bythebook.intake.returns.figures import reading
from bythebook.rulebook import documents


def reviewing(batch: Batch) -> Reviewing:
    return Reviewing(batch.journal, batch.decided.digest, approvers_of(batch.project), is_test=batch.docket.is_test)


def rulings_in(path: Path, batch: Batch, column: str) -> dict[str, ReviewerVerdict]:
    """A row whose outcome is blank rules nothing."""
    key = batch.procedure.key
    with reading(path):
        lines = read_list(path, [key, column, "cause"], [key, column], case=key, decision=column)
        fields = [(one, {"outcome": one.text(column), "cause": one.text("cause") or None}) for one in lines]
        given = [(one.text(key), documents.validated(own, ReviewerVerdict, one.place)) for one, own in fields]
        rulings = {key: said for key, said in given if said.outcome}
        if twice := [key for key, said in given if said.outcome and said != rulings[key]]:
            raise Refused("it rules twice on {twice}", twice=twice[0])
    return rulings


def rule(batch: Batch, rulings: Mapping[str, ReviewerVerdict], comment: str, actor: str) -> Entry:
    """An outcome may go by its name in either language."""
    _require_effective(batch)
    outcomes = {folded(text): name for name, one in batch.procedure.outcomes.items() for text in (one.zh, one.en, name)}
    if unknown := sorted(rulings.keys() - {trace.key for trace in batch.traces()}):
        raise Refused("{batch} has no case {unknown}.", batch=batch.id, unknown=unknown[0])
    if not rulings or not outcomes.keys() >= {folded(said.outcome) for said in rulings.values()}:
        raise Refused("Each ruling must be one of: {outcomes}.", outcomes=", ".join(batch.procedure.outcomes))
    named = {
        key: ReviewerVerdict(outcome=outcomes[folded(said.outcome)], cause=said.cause) for key, said in rulings.items()
    }
    return reviewing(batch).rule(named, comment, actor)


def approve(batch: Batch, actor: str, comment: str = "", shown: str | None = None) -> Entry:
    _require_effective(batch)
    with attempt(batch.journal, actor, "approve"):
        _require_current(batch, is_signed=False)
    referred = [trace.key for trace in batch.traces() if trace.status is not CaseStatus.DECIDED]
    return reviewing(batch).approve(referred, actor, comment, shown)


def decisions(batch: Batch) -> Iterator[list[str]]:
    """Of a signed batch, as a table. A person's ruling comes before the procedure's conclusion."""
    review = reviewing(batch)
    if not review.signoff.is_complete:
        raise Refused("{batch} has not been approved. {waiting}", batch=batch.id, waiting=review.signoff.waiting)
    for doubt in () if batch.docket.is_test else of_identities([batch.journal]):
        raise Refused("In production, {doubt}.", doubt=doubt)
    _require_current(batch, is_signed=True)
    rulings = review.rulings
    yield [batch.procedure.key, "outcome", "decided_by", "status", "basis"]
    for trace in batch.traces():
        ruling = rulings.get(trace.key)
        outcome, by = (ruling.said.outcome, ruling.entry.actor) if ruling else (trace.answer, batch.skill.ref)
        yield [trace.key, outcome, by, trace.status, trace.node or ""]


def _require_effective(batch: Batch) -> None:
    if batch.docket.shadows:
        raise Refused(
            "{batch} is a shadow of {shadows}, and nothing of it takes effect.",
            batch=batch.id,
            shadows=batch.docket.shadows,
        )


def _require_current(batch: Batch, *, is_signed: bool) -> None:
    if obstacle := next(obstacles(batch, is_signed=is_signed), None):
        raise Refused(obstacle.message.en)
