"""Commands for the people who review a run or a proposal."""

from typing import Annotated

import typer

from bythebook.cli.common import (
    AnyId,
    AsJson,
    Comment,
    Forms,
    RunId,
    Shown,
    User,
    acting,
    answer,
    form_names,
    is_proposal,
    project,
)
from bythebook.core.names import one_name
from bythebook.filing import signoff
from bythebook.filing.run import Run
from bythebook.governance.deciding import approve_proposal, approvers_of
from bythebook.harness.proposals import Proposals
from bythebook.harness.queries import open_queries
from bythebook.rulebook.policies import Duty

FindingId = Annotated[str, typer.Argument(metavar="FINDING", help="A finding's id.")]


def explain(
    run_id: RunId,
    finding: FindingId,
    text: Annotated[str, typer.Option("--text")],
    user: User,
    same_cause: Annotated[bool, typer.Option("--same-cause", help="And every query with its diagnosis.")] = False,
    as_json: AsJson = False,
) -> None:
    """Answer a query."""
    run = Run.find(project(), run_id)
    signoff.explain(run, finding, text, acting(user))
    alike = {
        id_ for diagnosis in run.diagnoses if same_cause and finding in diagnosis.findings for id_ in diagnosis.findings
    }
    for query in (query for query in open_queries(run.journal, run.findings) if query.id in alike):
        signoff.explain(run, query.id, text, acting(user))
    left = [query.id for query in open_queries(run.journal, run.findings)]
    answer(as_json, {"run": run.id, "open_queries": left}, f"{finding} is explained. Queries still open: {len(left)}.")


def assign(
    run_id: RunId,
    finding: FindingId,
    to: Annotated[str, typer.Option("--to", metavar="NAME")],
    user: User,
    comment: Comment = "",
    as_json: AsJson = False,
) -> None:
    """Give a finding to someone to clear."""
    run = Run.find(project(), run_id)
    entry = signoff.assign(run, finding, one_name(to), comment, acting(user))
    assignee = entry.details["to"]
    answer(as_json, {"run": run.id, "finding": finding, "assigned": assignee}, f"{finding} is with {assignee}.")


def approve(
    id_: AnyId,
    user: User,
    digest: Shown = None,
    comment: Comment = "",
    form: Forms = None,
    as_json: AsJson = False,
) -> None:
    """Sign the digest of a run or a proposal, as someone other than its maker."""
    here = project()
    actor = acting(user, Duty.APPROVE)
    if is_proposal(id_):
        proposal = Proposals(here.store, None).find(id_)
        entry = approve_proposal(here, proposal, actor, comment, digest)
        data = {"proposal": proposal.id, "state": entry.act, "digest": entry.subject, "approver": actor}
        answer(as_json, data, f"{actor} has approved {proposal.id}. It holds from the next run.")
        return
    run = Run.find(here, id_)
    entry = signoff.approve(run, actor, comment, digest, form_names(form))
    signed = run.signoff(entry.subject)
    answer(
        as_json,
        {"run": run.id, "state": run.state, "digest": entry.subject, "approver": actor, "awaiting": signed.awaited},
        f"{actor} has approved {run.id}, digest {entry.subject}. {signed.waiting}",
    )


def reject(id_: AnyId, comment: Comment, user: User, as_json: AsJson = False) -> None:
    """Send a run or a proposal back, with a comment. It cannot be approved afterwards."""
    here = project()
    actor = acting(user, Duty.APPROVE)
    if is_proposal(id_):
        proposal = Proposals(here.store, None).find(id_)
        entry = proposal.reject(actor, approvers_of(here, proposal), comment)
    else:
        entry = signoff.reject(Run.find(here, id_), actor, comment)
    data = {"proposal" if is_proposal(id_) else "run": entry.run, "state": entry.act}
    answer(as_json, data, f"{actor} has rejected {entry.run}.")
