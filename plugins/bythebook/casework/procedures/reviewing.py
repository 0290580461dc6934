"""People's part in a batch: ruling on cases, and taking the decisions out."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from bythebook.casework.procedures.batches import Batch
from bythebook.casework.rulings import ReviewerVerdict
from bythebook.core import Refused, folded, listed, tr
from bythebook.intake.files.short_lists import read_list
from bythebook.rulebook import documents
from bythebook.store.durable import reading


def rulings_in(path: Path, batch: Batch, column: str) -> dict[str, ReviewerVerdict]:
    """A row whose outcome is blank rules nothing."""
    key = batch.procedure.key
    with reading(path):
        lines = read_list(path, [key, column, "cause"], [key, column], case=key, decision=column)
        fields = [(one, {"outcome": one.text(column), "cause": one.text("cause") or None}) for one in lines]
        given = [(one.text(key), documents.validated(own, ReviewerVerdict, str(one.place))) for one, own in fields]
        rulings = {key: said for key, said in given if said.outcome}
        if twice := [key for key, said in given if said.outcome and said != rulings[key]]:
            raise Refused("it rules twice on {twice}", twice=twice[0])
    return rulings


def rule(batch: Batch, rulings: Mapping[str, ReviewerVerdict], comment: str, actor: str) -> None:
    """An outcome may go by its name in either language."""
    outcomes = {folded(text): name for name, one in batch.procedure.outcomes.items() for text in (one.zh, one.en, name)}
    if unknown := sorted(rulings.keys() - {trace.key for trace in batch.traces()}):
        raise Refused("{batch} has no case {unknown}.", batch=batch.id, unknown=unknown[0])
    known = listed(tr("{outcome} ({name})", outcome=one, name=name) for name, one in batch.procedure.outcomes.items())
    if not rulings:
        raise Refused("No case is given an outcome. Each ruling must be one of: {outcomes}.", outcomes=known)
    if odd := [key for key, said in rulings.items() if folded(said.outcome) not in outcomes]:
        raise Refused(
            "The outcome of {key} is not known. Each ruling must be one of: {outcomes}.", key=odd[0], outcomes=known
        )
    named = {
        key: ReviewerVerdict(outcome=outcomes[folded(said.outcome)], cause=said.cause) for key, said in rulings.items()
    }
    batch.put_rulings(named, comment, actor)


def decisions(batch: Batch) -> Iterator[list[str]]:
    """The batch's decisions, as a table. A person's ruling comes before the procedure's conclusion."""
    rulings = batch.rulings
    yield [batch.procedure.key, "outcome", "decided_by", "status", "basis"]
    for trace in batch.traces():
        ruling = rulings.get(trace.key)
        outcome, by = (ruling.said.outcome, ruling.event.actor) if ruling else (trace.answer, batch.skill.ref)
        yield [trace.key, outcome, by, trace.status, trace.node or ""]
