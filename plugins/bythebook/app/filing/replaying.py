"""Computing the past again: a run as it was, a request's answer, or periods under a candidate version of a skill."""

from collections.abc import Sequence

from bythebook.app.actors import Actor
from bythebook.assist.requests.questions import Question
from bythebook.compute.forms import COMPUTE
from bythebook.core import Refused
from bythebook.filing.dual.regression import baselines, regress
from bythebook.filing.run import Run
from bythebook.harness.skills.promotion import PeriodTrial as PeriodTrial, Turn as Turn
from bythebook.harness.skills.registry import Registry


def replays_to_its_answer(actor: Actor, question_id: str) -> bool:
    """Under today's rulebook, with the journal in place of the model."""
    question = Question.find(actor.project, question_id)
    return question.answered(is_replay=True) == question.answer


def try_candidate(actor: Actor, ref: str, run_ids: Sequence[str], entity: str | None = None) -> list[PeriodTrial]:
    """On those runs, or with none named on every period's baseline."""
    project, reader = actor.project, actor.reader
    skill = Registry(project.root).skills.get(ref)
    if skill is None or skill.manifest.kind != COMPUTE.kind:
        raise Refused(
            "{ref} is no frozen computation skill. Write name@version, as `bythebook skills list` does.", ref=ref
        )
    form = skill.manifest.subject
    reader.require_forms([form], f"replay {ref}")
    runs = [Run.find(project, id_) for id_ in run_ids]
    runs = runs or list(baselines(project, project.entity(entity).id, form).values())
    if not runs or any(form not in run.forms for run in runs):
        raise Refused("{value} computed {form}.", value="Not all those runs" if runs else "No run has", form=form)
    return [regress(skill, run) for run in runs]
