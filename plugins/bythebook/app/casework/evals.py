"""Scoring narratives on the labelled cases, which are generated, so that it needs no name."""

import yaml

from bythebook.app.actors import Actor
from bythebook.app.workflows import Tell
from bythebook.casework.sar import evals
from bythebook.core.errors import Refused
from bythebook.rulebook.template import evals_of


def evaluate(actor: Actor, key: str | None, tell: Tell) -> evals.Evaluation:
    """Scores the template and, under the budget of that `key` if there is one, the configured model."""
    return evals.evaluate(actor.project, evals_of(actor.project), key, tell)


def rebase(actor: Actor, tell: Tell) -> evals.Evaluation:
    """Takes the template's scores as the baseline of the project's own cases."""
    pack = evals_of(actor.project)
    if pack != actor.project.root:
        raise Refused("This project has no cases of its own, in evals.")
    found = evals.evaluate(actor.project, pack, None, tell)
    baseline = evals.EvalBaseline(cases=found.cases, template=found.template).model_dump(mode="json")
    (pack / evals.BASELINE).write_text(yaml.safe_dump(baseline, sort_keys=False), "utf-8")
    return found.model_copy(update={"regressions": ()})
