"""A run's anomalies, told in words."""

from collections.abc import Mapping
from dataclasses import dataclass

from bythebook.app.actors import Actor
from bythebook.app.runs import viewer_of
from bythebook.core.errors import Refused
from bythebook.filing import narrating
from bythebook.filing.course import Step
from bythebook.filing.steps import narrate_and_report
from bythebook.llm.briefs import Language
from bythebook.reports.narratives import Offer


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
        raise Refused(f"{run.id} has not finished.")
    if actor.reader.duties:
        narrate_and_report(run, language)
    return Narratives(run.id, narrating.offers(viewer, language))
