"""Puts a filing's findings to the project's triage procedure. It advises, and neither stops nor clears anything."""

from collections.abc import Iterator

from bythebook.casework import skills
from bythebook.casework.procedures.batches import Batch, BatchRequest
from bythebook.casework.procedures.procedure import DECIDE
from bythebook.casework.procedures.workflow import decided
from bythebook.core import Severity, Text, plain
from bythebook.filing.diagnosis.records import slice_text
from bythebook.filing.run import Run
from bythebook.harness.workflows.steps import SYSTEM
from bythebook.pages.tables import as_csv

TRIAGE = "triage"
COLUMNS = ("finding", "step", "severity", "rule", "takes_two", "difference", "rows", "cells", "is_located", "tables")


def triage(run: Run) -> Batch | None:
    """Triages a run once, if the project has such a procedure. A rehearsal's triage is a shadow."""
    project, rehearsal = run.project, run.request.rehearsal
    if done := Batch.finished(project, run.id):
        return done[0]
    if TRIAGE not in skills.subjects(project, DECIDE.kind):
        return None
    tried = skills.among(project, DECIDE.kind, TRIAGE, rehearsal.skills) if rehearsal else None
    if rehearsal and not tried:
        return None
    chosen = skills.ChosenSkill(tried, None) if tried else skills.in_force(project, DECIDE.kind, TRIAGE)
    with run.files.scratch() as scratch:
        (path := scratch / "findings.csv").write_text(as_csv([COLUMNS, *_rows(run)]), "utf-8")
        request = BatchRequest.of(project, chosen, path)
    request = request.model_copy(update={"run": run.id, "shadows": run.id if tried else None, "source": None})
    return decided(Batch.open(project, run.id, SYSTEM, request))


def advice(run: Run) -> dict[str, Text]:
    """The outcome of triage for each finding, by its id."""
    batches = Batch.finished(run.project, run.id)[:1]
    return {t.key: b.procedure.outcomes[t.outcome] for b in batches for t in b.traces() if t.outcome}


def _rows(run: Run) -> Iterator[list[str]]:
    diagnoses = {id_: diagnosis for diagnosis in run.diagnoses for id_ in diagnosis.findings}
    found = {f.id: (step, f) for step, event in run.steps.items() for f in run.findings_in(event)}
    for step, finding in (own for own in found.values() if own[1].severity is not Severity.NOTE):
        diagnosis = diagnoses.get(finding.id)
        is_located = bool(diagnosis and (diagnosis.rows or any(map(slice_text, diagnosis.slices))))
        counts = (
            finding.count or len(finding.rows),
            len(finding.cells),
            is_located,
            len(diagnosis.owners) if diagnosis else 0,
        )
        gap = plain(finding.difference and abs(finding.difference))
        yield [finding.id, step, finding.severity, finding.rule, str(finding.takes_two), gap, *map(str, counts)]
