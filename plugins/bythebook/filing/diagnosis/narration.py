"""Tells a run's anomalies in words. That changes no figure, enters no digest, and never holds a filing up."""

import time
from collections.abc import Iterator

from bythebook.core import Refused, Severity
from bythebook.filing.diagnosis.briefing import brief_of
from bythebook.filing.diagnosis.naming import Namer
from bythebook.filing.diagnosis.records import grouped_by_cause
from bythebook.filing.masking import Viewer
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness import acceptance
from bythebook.harness.access import Clearance
from bythebook.harness.budget import Exhausted
from bythebook.harness.events import Narrated, NarrationAccepted
from bythebook.harness.journal import attempt
from bythebook.harness.workflows.steps import SYSTEM
from bythebook.llm.briefs import Brief, BriefBuilder, Language
from bythebook.llm.exchanges import ModelConnection
from bythebook.llm.gateway import Gateway, by_template_alone
from bythebook.pages.narratives import RecordedNarration

PATIENCE_SECONDS = 120
"""All of a run's narratives together may take so long."""


def briefs(viewer: Viewer, language: Language) -> Iterator[tuple[str, Brief]]:
    """Each cause has one brief, under the id of its first finding."""
    run, model = viewer.run, Clearance.model(viewer.run.project)
    findings = [finding for finding in viewer.findings if finding.severity is not Severity.NOTE]
    forms, namer = run.forms if Step.COMPUTE in run.steps else {}, Namer.of(run)
    for [finding, *_], diagnosis in grouped_by_cause(findings, viewer.diagnoses):
        if brief := brief_of(finding, diagnosis, forms, namer, BriefBuilder(language, model)):
            yield finding.id, brief


def narrate(run: Run, language: Language | None = None) -> bool:
    """Has a model word each, from what anyone may see. An accepted text stays. Returns whether there was a model."""
    model = run.project.settings.model
    if model is None or not acceptance.is_unsigned(run.journal):
        return False
    language = language or Language(model.language)
    gateway, deadline = Gateway(ModelConnection(run.project, run.journal)), time.monotonic() + PATIENCE_SECONDS
    offers, ended = RecordedNarration.all(run.journal), None
    for id_, brief in briefs(Viewer(run, Clearance.anyone(run.project)), language):
        if id_ in offers and offers[id_].accepted:
            continue
        if not ended and time.monotonic() > deadline:
            ended = "the model had taken its time"
        try:
            narration = by_template_alone(brief, ended) if ended else gateway.word(brief)
        except Exhausted as exhausted:
            narration = by_template_alone(brief, ended := str(exhausted))
        record = run.files.put_record(narration)
        with run.project.store.transaction():
            if acceptance.is_unsigned(run.journal) and (id_ not in offers or offers[id_].hash != record):
                run.journal.append(SYSTEM, Narrated(topic=id_, narration=record, fallback=narration.fallback or ""))
    return True


def offers(viewer: Viewer, language: Language) -> dict[str, RecordedNarration]:
    """A narration is the model's where it has one in that language, or else the template's of what the reader sees."""
    recorded, found = RecordedNarration.all(viewer.run.journal), {}
    for id_, brief in briefs(viewer, language):
        one = recorded.get(id_)
        if one is None or one.narration.brief.language is not language:
            one = RecordedNarration(by_template_alone(brief, None), "", None)
        elif not one.narration.worded:
            one = RecordedNarration(by_template_alone(brief, one.narration.fallback), "", None)
        found[id_] = one
    return found


def accept(run: Run, finding: str, actor: str, shown: str | None = None) -> NarrationAccepted:
    with attempt(run.journal, actor, "accept"):
        offer = RecordedNarration.all(run.journal).get(finding)
        if offer is None or offer.narration.worded is None:
            raise Refused(
                "No model has worded {finding} of {run}. See `bythebook narrate {run}`.", finding=finding, run=run.id
            )
        return acceptance.accept(run.journal, finding, actor, shown)
