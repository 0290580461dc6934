"""A batch's report, and a procedure's diagram."""

from collections.abc import Iterator
from itertools import chain, islice

from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.deciding import CaseTrace
from bythebook.casework.procedures.learning import adoption, bad_cases
from bythebook.casework.procedures.procedure import CaseStatus, Procedure
from bythebook.casework.procedures.staleness import final_obstacles
from bythebook.core import tr
from bythebook.harness.badcases import patterns
from bythebook.pages.host import Host

MOST_CASES = 200
STATUS_NAMES = {
    CaseStatus.DECIDED: tr("decided"),
    CaseStatus.INSUFFICIENT_EVIDENCE: tr("too little evidence"),
    CaseStatus.SERVICE_FAILED: tr("a service failed"),
    CaseStatus.HIGH_RISK: tr("high risk"),
    CaseStatus.OUT_OF_SCOPE: tr("out of scope"),
}


def report(batch: Batch) -> str:
    """The cases that go to a person come first."""
    referred = (trace for trace in batch.traces() if trace.status is not CaseStatus.DECIDED)
    decided = (trace for trace in batch.traces() if trace.status is CaseStatus.DECIDED)
    return Host().render(
        "bythebook.casework",
        "batch.html",
        batch=batch,
        procedure=batch.procedure,
        traces=list(islice(chain(referred, decided), MOST_CASES)),
        rulings=batch.rulings,
        signoff=batch.signoff,
        obstacles=final_obstacles(batch),
        adoption=adoption([batch]).get(batch.procedure.mode),
        patterns=patterns(bad_cases(batch)),
        status_names=STATUS_NAMES,
    )


def diagram(procedure: Procedure) -> str:
    return Host().render("bythebook.casework", "procedure.html", procedure=procedure, status_names=STATUS_NAMES)


def lines(procedure: Procedure, trace: CaseTrace) -> Iterator[str]:
    marks = {True: "yes", False: "no", None: "unknown"}
    yield f"{trace.key}  {trace.status}  {trace.outcome or ''}"
    yield from (f"basis    {node.id}: {node.basis}" for node in procedure.nodes if node.id == trace.node)
    if trace.wanting:
        yield f"wanting  {', '.join(trace.wanting)}"
    yield from (f"damaged  {name} {why.en}" for name, why in trace.damaged.items())
    for name, weighed in trace.facts.items():
        fact = procedure.facts[name]
        yield f"fact     {marks[weighed.value]:8}{fact.says}"
        tests = zip(fact.evidence, weighed.evidence, strict=False)
        yield from (f"{'':11}{marks[met]:8}+{one.weight}  {one.test}" for one, met in tests)
    for number, pick in enumerate(trace.picks, 1):
        for name, one in ((name, trace.readings[name]) for name in pick):
            found = f"{one.value}  “{one.quote}” {one.place}" if one.quote and one.value else one.value or one.why
            source = f" ({one.model} by a model)" if one.model and one.value else ""
            yield f"round {number}  {name}: {found}{source}"
