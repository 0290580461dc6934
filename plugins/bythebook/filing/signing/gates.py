"""A team's own gates. Each puts its verdict on the record, and a run is signed only once all of them have passed."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import StrEnum

from bythebook.core.errors import Refused
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.harness.journal import Act, Entry, words

Check = Callable[[Mapping[str, Decimal | None]], str | None]
"""Given the exact figures by address, it returns an objection, or None."""


class GateVerdict(StrEnum):
    ASKED = "asked"
    PASSED = "passed"
    OBJECTED = "objected"


def gate_id(dag: str, task: str) -> str:
    return f"{dag}/{task}"


def dag_of(gate: str) -> str:
    return gate.partition("/")[0]


def ask(run: FilingRecords, gate: str, check: Check) -> None:
    """The question is journalled before it is put, so that a gate which crashes or is killed stays unanswered."""
    cells = {str(cell): exact for cell, exact in run.figures.exact().items()}
    _record(run, gate, GateVerdict.ASKED)
    objection = check(cells)
    if not isinstance(objection, str | None):
        raise Refused(
            "{gate} returned a {name}. A gate returns an objection in words, or None.",
            gate=gate,
            name=type(objection).__name__,
        )
    if not objection:
        _record(run, gate, GateVerdict.PASSED)
        return
    with run.journal.store.transaction():
        entry = _record(run, gate, GateVerdict.OBJECTED)
        run.journal.append(entry.actor, Act.REJECTED, text=words(objection, "An objection"))
    raise Refused("{gate} has rejected {run}. Its journal says why.", gate=gate, run=run.id)


def unpassed(run: FilingRecords) -> list[str]:
    """The gates that the run was opened with, or that have been asked since, whose last word is no pass."""
    latest = {entry.subject: entry for entry in run.journal.entries(Act.GATED)}
    figures = run.hashes(Step.ADJUST)
    passed = {gate for gate, entry in latest.items() if entry.text == GateVerdict.PASSED and entry.inputs == figures}
    return [gate for gate in dict.fromkeys((*run.request.gates, *latest)) if gate not in passed]


def _record(run: FilingRecords, gate: str, verdict: GateVerdict) -> Entry:
    with run.journal.store.transaction():
        if run.journal.entries(Act.RELEASED):
            raise Refused("{run} has been released, so {gate} comes too late.", run=run.id, gate=gate)
        actor = f"gate {gate.rpartition('/')[2]}"
        return run.journal.append(actor, Act.GATED, subject=gate, text=verdict, inputs=run.hashes(Step.ADJUST))
