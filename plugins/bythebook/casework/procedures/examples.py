"""A procedure's own cases, which must pass before it is frozen."""

from collections.abc import Iterator
from functools import partial
from typing import NoReturn

from bythebook.casework.procedures.deciding import VerifierReading, decide
from bythebook.casework.procedures.procedure import DecideArguments, ExampleCase, Procedure
from bythebook.casework.procedures.records import typed
from bythebook.casework.procedures.verifying import CaseVerifiers
from bythebook.core import Refused


def failures(procedure: Procedure) -> Iterator[str]:
    plan = DecideArguments(verifiers=tuple(procedure.verifiers), budget=procedure.budget)
    for case in procedure.cases:
        if unknown := (case.given.keys() - procedure.inputs.keys()) | (case.found.keys() - procedure.verifiers.keys()):
            yield f"the case “{case.name}” names {', '.join(sorted(unknown))}, which the procedure lacks"
            continue
        trace = decide(procedure, plan, case.name, typed(procedure, case.given), partial(_verified, procedure, case))
        if trace.answer != case.expect:
            yield f"the case “{case.name}” comes to {trace.answer}, and not {case.expect}"


def _verified(procedure: Procedure, case: ExampleCase, name: str) -> VerifierReading:
    return (
        VerifierReading(value=case.found[name])
        if name in case.found
        else CaseVerifiers(procedure, case.given, {}, None, _none)(name)
    )


def _none() -> NoReturn:
    raise Refused("a procedure's own cases ask no model")
