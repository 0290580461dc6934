"""Commands that take words, or give them."""

import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app import models, signing
from bythebook.app.actors import Actor
from bythebook.app.filing import confirmations, reports, runs
from bythebook.app.languages import Language
from bythebook.app.rulebook import requests as asking
from bythebook.app.rulebook.requests import RequestSlots, text_of
from bythebook.app.showing import printable
from bythebook.cli.common import (
    REFUSED,
    Data,
    EntityOption,
    LanguageOption,
    MaybePeriod,
    MaybeUser,
    RunId,
    Shown,
    User,
    actor,
    answer,
    note,
)
from bythebook.cli.filing.runs import describe_run
from bythebook.core import Period


def ask(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="In Chinese or English.")],
    entity: EntityOption = None,
    user: MaybeUser = None,
) -> None:
    """Turn a request into a plan, and run nothing. Exit 3, with a question, if it is unknown."""
    question = asking.ask(actor(user), text, entity)
    found, understood = question.answer, question.answer.understood
    data = {
        "id": question.id,
        "status": "planned" if understood else "unknown",
        "intent": understood and understood.intent,
        "slots": (understood.slots if understood else RequestSlots()).model_dump(mode="json"),
        "plan": found.steps,
        "digest": understood and found.digest,
        "unread": understood.unread if understood else (),
        "by_model": bool(understood and understood.is_helped),
        "question": found.ask_back and found.ask_back.model_dump(),
    }
    last = [f"If that is what you mean: bythebook confirm {question.id} --user NAME"] if understood else []
    answer(data, "\n".join(map(printable, [*found.lines(), *last])))
    if not understood:
        raise typer.Exit(REFUSED)


def confirm(
    user: User,
    id_: Annotated[str | None, typer.Argument(metavar="[QUESTION]", help="Such as q-0001.")] = None,
    data: Data = None,
    period: MaybePeriod = None,
    entity: EntityOption = None,
    digest: Shown = None,
    only: Annotated[list[str] | None, typer.Option("--only", help="Just this item of the period's.")] = None,
) -> None:
    """Confirm the plan that `ask` gave, and carry it out; or, with --period, its definitions and declarations."""
    if id_ and not (period or entity or only):
        _confirm_plan(actor(user), id_, data, digest)
    elif period and not (id_ or data):
        _confirm_period(actor(user), entity, period, digest, only or ())
    else:
        raise typer.BadParameter("Give QUESTION, with any --data; or --period, with any --entity and --only.")


def _confirm_plan(person: Actor, id_: str, data: str | None, digest: str | None) -> None:
    question = asking.planned(person, id_)
    if data and not question.is_run:
        raise typer.BadParameter(f"{question.id} runs nothing, so it takes no --data.")
    if request := asking.confirm_on_data(person, id_, digest, data, Path.cwd()):
        describe_run(runs.start(person, request, note))
        return
    results = asking.results(person, id_)
    dumped = [result.model_dump(mode="json") for result in results]
    answer({"id": question.id, "results": dumped}, "\n\n".join(map(text_of, results)))


def _confirm_period(person: Actor, entity: str | None, period: Period, digest: str | None, only: Sequence[str]) -> None:
    """Without a digest it only lists, since nobody can confirm what they have not been shown."""
    waiting = confirmations.waiting(person, entity, period, only)
    if digest is not None:
        confirmations.confirm(person, entity, period, digest, only)
        lines = [f"{person.name} has confirmed these {len(waiting.items):,}:", *(f"  {i.name}" for i in waiting.items)]
    elif waiting.items:
        lines = [line for item in waiting.items for line in (item.name, *(f"  {text}" for text in item.says))]
        lines += [
            "",
            f"Nothing is confirmed yet. To confirm these, repeat the command with --digest {waiting.digest[:12]}",
        ]
    else:
        lines = [f"Nothing of {period} waits for {person.name} to confirm it."]
    data = {
        "period": str(period),
        "digest": waiting.digest if waiting.items else None,
        "confirmed": digest is not None,
        "items": [
            {"name": item.name, "says": [text.model_dump() for text in item.says], "forms": sorted(item.forms)}
            for item in waiting.items
        ],
    }
    answer(data, "\n".join(map(printable, lines)))


def questions(user: MaybeUser = None) -> None:
    """List what has been asked, and what came of it."""
    rows = []
    for one in asking.listed(actor(user)):
        status = "confirmed" if one.confirmation else "planned" if one.answer.understood else "unknown"
        rows.append({"id": one.id, "status": status, "by": one.by, "text": one.text})
    answer({"questions": rows}, "\n".join(printable("  ".join(r.values())) for r in rows) or "None yet.")


def narrate(run_id: RunId, language: LanguageOption = Language.ZH, user: MaybeUser = None) -> None:
    """Tell a run's anomalies in words: the template's, and a model's if one is configured."""
    found = reports.narrate(actor(user), run_id, language)
    run, offers = found.run, found.offers
    texts = (f"{id_}\n{one.text(f'bythebook accept {run} {id_}')}" for id_, one in offers.items())
    data = {"run": run, "narratives": [{"finding": id_, **one.data()} for id_, one in offers.items()]}
    answer(data, "\n\n".join(texts) or f"{run} has no anomaly to tell of.")


def accept(run_id: RunId, finding: Annotated[str, typer.Argument(metavar="FINDING")], user: User) -> None:
    """Take a model's text of a finding in place of the template's. It answers no query."""
    name = signing.accept_narrative(actor(user), run_id, finding)
    answer({"run": run_id, "finding": finding, "accepted_by": name}, f"{finding} is accepted.")


def model() -> None:
    """Show the configured model, what it has spent this month, and the DAG tasks that called it."""
    found = models.usage(actor())
    lines = [f"{found.model}, in {found.month}:" if found.model else "No model is configured."]
    lines += [f"  {what:8}{found.spent[what]:>12,} of {most:,}" for what, most in found.limits.items()]
    lines += [f"{id_}  {tokens:,} tokens" for id_, tokens in found.tasks.items()]
    data = {"model": found.model, "month": found.month, "spent": found.spent, "tasks": found.tasks}
    answer(data, "\n".join(lines))


def evals(
    model: Annotated[bool, typer.Option("--model/--no-model", help="Score the configured model too.")] = True,
    rebase: Annotated[bool, typer.Option("--rebase", help="Take the template's scores as the baseline.")] = False,
) -> None:
    """Score narratives on the labelled cases. Exit 3 if anything has fallen below its baseline."""
    if rebase:
        found = models.rebase(actor(), note)
    else:
        found = models.evaluate(actor(), uuid.uuid4().hex if model else None, note)
    answer(found.model_dump(mode="json"), "\n".join(map(printable, found.lines())))
    if found.regressions:
        raise typer.Exit(REFUSED)
