"""What people do to a finished run of any workflow: approve or reject it, and then release it."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from bythebook.core import Refused
from bythebook.harness.approval import Obstacle, require_shown
from bythebook.harness.events import Approved, Released
from bythebook.harness.journal import attempt
from bythebook.harness.losses import Losses
from bythebook.harness.seals import Seals
from bythebook.harness.workflows.audit import unproved_approvals
from bythebook.harness.workflows.releasing import Manifest, publish, send, stage
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.harness.workflows.workflow import R, Workflow


def obstacles(workflow: Workflow[R], run: R) -> Iterator[Obstacle]:
    """Whether the run can be signed, and why not. A run with no obstacle can be."""

    def own() -> Iterator[Obstacle]:
        yield from workflow.obstacles(run)

    return run.obstacles(own())


def approve(
    workflow: Workflow[R],
    run: R,
    actor: str,
    comment: str,
    shown: str | None,
    parts: Sequence[str] = (),
    among: str | None = None,
) -> Approved:
    """`shown` is the digest, or its start, on the page that the approver read. Call it inside `attempt`."""
    _require_signable(workflow, run)
    # An approval binds what the signer saw, so words that have replaced those on their page need another reading.
    if run.is_reworded_for(actor):
        if shown is None and not run.is_test:
            raise Refused(
                "{run} has been reworded since it was made: an explanation or a ruling has been changed, or a model's "
                "text was accepted. Read it again, and approve with the --digest that it gives.",
                run=run.id,
            )
        if shown is not None and not run.digest_to_sign.startswith(shown.lower()):
            raise Refused(
                "{run} has been reworded, and {shown} is not its digest now. Read it again, and approve with the "
                "--digest that it gives.",
                run=run.id,
                shown=shown,
            )
    require_shown(run.id, run.digest_to_sign, shown)
    return run.signoff.approve(actor, comment, parts, among)


def release(workflow: Workflow[R], run: R, out: Path, actor: str) -> Path:
    """Returns the released folder. Releasing again writes the same files, and records nothing new."""
    if workflow.release is None:
        raise Refused("{run} has nothing to release.", run=run.id)
    seals, event, began = Seals(run.project), None, datetime.now(UTC)
    with attempt(run.journal, actor, "release"):
        if not run.journal.has(Released):
            _require_releasable(workflow, run, audits=workflow.release.audits_first)
            event = run.journal.append(actor, workflow.release.make(run))
            seals.seal(run.journal)
        elif obstacle := next(iter(workflow.release.withheld(run)), None):
            raise obstacle.refusal
        # Copied before the commit and renamed after it: a folder that cannot be written releases nothing,
        # and no file is ever seen without its record.
        staged = stage(run.journal, manifest_of(run), out)
    if event:
        # Told only now, so that no catalogue is waited for while the records are locked.
        observer = workflow.observer(run)
        observer.started(event.step, began)
        observer.finished(event)
    target = publish(run.journal, staged, out / workflow.release.folder_name(run))
    seals.copy_out(run.journal)
    return target


def release_to(workflow: Workflow[R], run: R, url: str | None, actor: str) -> str:
    """Releases into the store alone, or to a URL too. Returns the folder's name."""
    out = run.project.place(url) if url else None
    if out:
        out.info()  # A place that is mistyped or out of reach releases nothing.
    with run.files.scratch() as scratch:
        folder = release(workflow, run, scratch, actor)
        if out:
            send(folder, out / folder.name)
    return folder.name


def manifest_of(run: WorkflowRun) -> Manifest:
    if (manifest := run.manifest) is None:
        raise Refused("{run} has not been released.", run=run.id)
    return manifest


def _require_signable(workflow: Workflow[R], run: R) -> None:
    if obstacle := next(obstacles(workflow, run), None):
        raise obstacle.refusal


def _require_releasable(workflow: Workflow[R], run: R, *, audits: bool) -> None:
    Losses(run.project).require_none()
    _require_signable(workflow, run)
    # Anyone who may edit a DAG can mark its sign-off task successful, so only our own record counts.
    run.signoff.verify()
    if doubt := next(unproved_approvals(run), None):
        raise Refused("In production, {doubt}. Make it again, and approve it with a login or a key.", doubt=doubt)
    if audits:
        workflow.auditor(run).audit().require_clean()
