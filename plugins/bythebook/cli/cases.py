"""Commands on cases that a procedure decides."""

from pathlib import Path
from typing import Annotated

import typer
import yaml

from bythebook.casework import skills
from bythebook.casework.procedures import audit as auditing
from bythebook.casework.procedures import flowcharts, learning, pages, reviewing
from bythebook.casework.procedures.batches import Batch, require_cleared
from bythebook.casework.procedures.procedure import DECIDE, procedure_of, procedure_path
from bythebook.casework.procedures.triage import triage as triaged
from bythebook.casework.rulings import Cause, Said
from bythebook.cli.casework import Candidate, listing, record_audit, tell_approval, tell_turns
from bythebook.cli.common import (
    REFUSED,
    AsJson,
    Comment,
    LanguageOption,
    MaybeUser,
    Out,
    Page,
    RunId,
    Shown,
    User,
    acting,
    answer,
    give_table,
    project,
    write_new,
)
from bythebook.cli.dual import tell_patterns
from bythebook.core.errors import Refused
from bythebook.core.record import Identifier
from bythebook.filing.run import Run
from bythebook.harness.access import Reader
from bythebook.harness.promotion import Turn
from bythebook.intake.returns import reading
from bythebook.llm.briefs import Language
from bythebook.reports.text import printable
from bythebook.rulebook import documents
from bythebook.rulebook.policies import Duty

LISTED = 50
Name = Annotated[str, typer.Argument(metavar="PROCEDURE")]
BatchId = Annotated[str, typer.Argument(metavar="BATCH", help="Such as b-0001.")]


def run(
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The cases, one a row.")],
    user: User,
    without: Annotated[
        list[str] | None, typer.Option("--without", metavar="VERIFIER", help="Do not permit it.")
    ] = None,
    budget: Annotated[int | None, typer.Option("--budget", help="Fewer verifiers a case.")] = None,
    page: Page = None,
    as_json: AsJson = False,
) -> None:
    """Decide each case of a file, or send it to a person."""
    maker, chosen = acting(user, Duty.PREPARE), skills.in_force(project(), DECIDE.kind, name)
    _describe(Batch.open(project(), chosen, file, maker, without=without or (), budget=budget).perform(), page, as_json)


def triage(run_id: RunId, page: Page = None, user: MaybeUser = None, as_json: AsJson = False) -> None:
    """Put a filing's findings to the project's triage procedure."""
    Reader.named(project(), user).require_all_forms("case triage")
    if (batch := triaged(Run.find(project(), run_id))) is None:
        raise Refused("The project has no procedure called triage.")
    _describe(batch, page, as_json)


def list_(user: MaybeUser = None, as_json: AsJson = False) -> None:
    """List the batches, and the share of conclusions that reviewers adopted in each mode."""
    Reader.named(project(), user)
    batches = Batch.all(project())
    rows = [
        {"batch": b.id, "procedure": b.skill.ref, "of": b.docket.shadows or b.docket.run or b.docket.file}
        for b in batches
    ]
    rates = learning.adoption(batches)
    lines = listing(rows)
    lines += [
        f"{mode}: {a.adopted:,} adopted of {a.reviewed:,} reviewed, among {a.decided:,} decided of {a.cases:,} cases"
        for mode, a in rates.items()
    ]
    answer(
        as_json, {"batches": rows, "adoption": {m: dict(a) for m, a in rates.items()}}, "\n".join(lines) or "None yet."
    )


def show(
    id_: BatchId,
    case: Annotated[str | None, typer.Argument(metavar="[CASE]")] = None,
    page: Page = None,
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Show a batch; or one case's facts, evidence and basis, with all that your roles may see."""
    batch = _find(id_, user)
    if case is None:
        _describe(batch, page, as_json)
        return
    row = next((row for key, row in batch.rows() if key == case), None)
    if row is None:
        raise Refused(f"{batch.id} has no case {case}.")
    trace = batch.deciding().trace(case, row, Reader.named(project(), user).sees_class)
    basis = next((node.basis.model_dump() for node in batch.procedure.nodes if node.id == trace.node), None)
    text = "\n".join(map(printable, pages.lines(batch.procedure, trace)))
    answer(as_json, {"batch": batch.id, **trace.model_dump(mode="json"), "basis": basis}, text)


def rule(
    id_: BatchId,
    comment: Comment,
    user: User,
    case: Annotated[str | None, typer.Argument(metavar="[CASE]")] = None,
    outcome: Annotated[str | None, typer.Argument(metavar="[OUTCOME]")] = None,
    cause: Annotated[Cause | None, typer.Option("--cause", help="Why the procedure erred, if you know.")] = None,
    file: Annotated[Path | None, typer.Option("--file", help="Many rulings, by the procedure's key.")] = None,
    column: Annotated[str, typer.Option("--column", help="The file's column of outcomes.")] = "outcome",
    as_json: AsJson = False,
) -> None:
    """Say what a case's outcome is, as someone other than the batch's maker."""
    if bool(file) == bool(case and outcome):
        raise typer.BadParameter("Give CASE and OUTCOME, or --file.")
    batch = _find(id_, user)
    rulings = (
        reviewing.rulings_in(file, batch, column) if file else {case or "": Said(outcome=outcome or "", cause=cause)}
    )
    reviewing.rule(batch, rulings, comment, acting(user, Duty.APPROVE))
    answer(as_json, {"batch": batch.id, "ruled": len(rulings)}, f"{len(rulings):,} rulings are on the record.")


def approve(id_: BatchId, user: User, digest: Shown = None, comment: Comment = "", as_json: AsJson = False) -> None:
    """Sign a batch's conclusions and rulings, once every case that went to a person has one."""
    entry = reviewing.approve(_find(id_, user), acting(user, Duty.APPROVE), comment, digest)
    tell_approval(entry, {"batch": id_}, as_json)


def export(id_: BatchId, out: Out = None, user: MaybeUser = None, as_json: AsJson = False) -> None:
    """Give the decisions of a signed batch."""
    header, *rows = reviewing.decisions(_find(id_, user))
    data = {"batch": id_, "decisions": [dict(zip(header, row, strict=True)) for row in rows] if as_json else ()}
    answer(as_json, data, give_table([header, *rows], out))


def badcases(user: MaybeUser = None, as_json: AsJson = False) -> None:
    """List the cases that reviewers ruled otherwise, by where and why they went wrong."""
    Reader.named(project(), user).require_all_forms("case badcases")
    tell_patterns((case for batch in Batch.all(project()) for case in learning.bad_cases(batch)), as_json)


def replay(
    id_: BatchId,
    candidate: Candidate = None,
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Decide a batch again with no model. Exit 3 if it differs, or if a candidate turns a case wrong."""
    batch = _find(id_, user)
    if candidate:
        skill = skills.candidate(project(), DECIDE.kind, candidate, batch.skill.manifest.subject)
        turned = learning.under(batch, skill)
        tell_turns(turned, {"batch": batch.id, "candidate": candidate}, as_json)
        is_sound = not any(one.turn is Turn.BROKEN for one in turned)
    else:
        is_sound = not (keys := auditing.differing(batch))
        text = f"{batch.id} replays to its traces." if is_sound else f"{len(keys):,} cases differ, such as {keys[0]}."
        answer(as_json, {"batch": batch.id, "same": is_sound, "differing": keys}, printable(text))
    if not is_sound:
        raise typer.Exit(REFUSED)


def shadow(
    id_: BatchId, ref: Annotated[str, typer.Argument(metavar="SKILL")], user: User, as_json: AsJson = False
) -> None:
    """Run a candidate on a batch's cases, with the model, on the record and to no effect."""
    batch = _find(id_, user)
    skill = skills.candidate(project(), DECIDE.kind, ref, batch.skill.manifest.subject)
    beside = batch.shadow(skill, acting(user)).perform()
    tell_turns(list(learning.turns(batch, beside.traces())), {"batch": beside.id, "candidate": ref}, as_json)


def audit(id_: BatchId, user: MaybeUser = None, as_json: AsJson = False) -> None:
    """Verify a batch, and every pick in it, from its stored records."""
    Reader.named(project(), user)
    found = auditing.audit(Batch.find(project(), id_))
    record_audit(found, user, as_json)


def import_(name: Name, file: Annotated[Path, typer.Argument(metavar="FILE")], as_json: AsJson = False) -> None:
    """Draft a procedure from a Mermaid flowchart, with the questions that its owner must answer."""
    path = project().root / procedure_path(documents.validated(name, Identifier, "The procedure's name"))
    with reading(file):
        draft = flowcharts.drafted(documents.read_text(Path(), str(file)), name)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_new(path, yaml.safe_dump(draft, allow_unicode=True, sort_keys=False, width=120).encode())
    lines = [f"The draft is in {path}. Before it can be frozen:", *(f"- {one['en']}" for one in draft["questions"])]
    answer(as_json, {"file": str(path), "questions": draft["questions"]}, "\n".join(map(printable, lines)))


def draw(name: Name, page: Page = None, language: LanguageOption = Language.ZH, as_json: AsJson = False) -> None:
    """Print a procedure as a Mermaid flowchart."""
    procedure = procedure_of(skills.in_force(project(), DECIDE.kind, name).skill)
    if page:
        write_new(page, pages.diagram(procedure).encode())
    answer(as_json, {"mermaid": (text := flowcharts.drawn(procedure, language))}, text.rstrip())


def _find(id_: str, user: str | None) -> Batch:
    require_cleared(Reader.named(project(), user), batch := Batch.find(project(), id_))
    return batch


def _describe(batch: Batch, page: Path | None, as_json: bool) -> None:
    if page:
        write_new(page, pages.report(batch).encode())
    cases = [{"case": t.key, "status": t.status, "outcome": t.outcome, "basis": t.node} for t in batch.traces()]
    digest, statuses = reviewing.reviewing(batch).signoff.digest, batch.decided.statuses
    lines = [printable("  ".join(filter(None, one.values()))) for one in cases[:LISTED]]
    lines += [
        f"{batch.id}: " + ", ".join(f"{count:,} {status}" for status, count in statuses.items()),
        f"digest  {digest}",
    ]
    data = {"batch": batch.id, "procedure": batch.skill.ref, "digest": digest, "statuses": statuses, "cases": cases}
    answer(as_json, data, "\n".join(lines))
