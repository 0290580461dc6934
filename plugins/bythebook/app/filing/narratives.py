"""A run's anomalies, told in words."""

from collections.abc import Mapping
from dataclasses import dataclass

from bythebook.app.actors import Actor
from bythebook.app.filing.runs import viewer_of
from bythebook.core.errors import Refused
from bythebook.filing.diagnosis import narration
from bythebook.filing.states import Step
from bythebook.filing.workflow import narrate_and_report
from bythebook.llm.briefs import Language
from bythebook.pages.narratives import Offer


@dataclass(frozen=True)
class Narratives:
    run: str
    offers: Mapping[str, Offer]
    """By finding."""


def narrate(actor: Actor, run_id: str, language: Language) -> Narratives:
    """Only somebody with a duty has the model word what it has not yet. Anyone else is shown what there is."""
    viewer = viewer_of(actor, run_id)
    run = viewer.run
    if Step.REVIEW not in run.steps:
        raise Refused("{run} has not finished.", run=run.id)
    if actor.reader.duties:
        narrate_and_report(run, language)
    return Narratives(run.id, narration.offers(viewer, language))
