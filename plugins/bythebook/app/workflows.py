"""What can be done with a run of any workflow, given its id: sign it, release it, audit it and replay it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.app.outlets import outlet
from bythebook.core import Finding, Refused, Text
from bythebook.harness.approval import WHOLE, Obstacle, shown_explanations
from bythebook.harness.journal import Journal, attempt
from bythebook.harness.queries import explanations
from bythebook.harness.workflows import lifecycle
from bythebook.harness.workflows.audit import Audit as Audit, AuditorsCopies
from bythebook.harness.workflows.file_runs import FileRun
from bythebook.harness.workflows.releasing import fetched, released_files
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.harness.workflows.states import State as State
from bythebook.harness.workflows.workflow import Progress, R, Replay as Replay, Workflow, workflow_named, workflow_of
from bythebook.pages.terminal import step_text
from bythebook.store.places import is_url

Tell = Callable[[str], None]
"""Takes a line of progress."""


@dataclass(frozen=True)
class Decision:
    """How a run stands after somebody has approved or rejected it."""

    id: str
    noun: str
    """What a run of its workflow is called, such as `batch`."""
    state: State
    digest: str
    by: str
    awaiting: Mapping[str, str]
    waiting: Text
    """Who is next to sign: by part, and as a sentence."""


@dataclass(frozen=True)
class WorkflowStatus:
    id: str
    workflow: str
    state: State
    digest: str | None
    findings: Sequence[Finding]
    explained: Collection[str]
    obstacles: Sequence[Obstacle]


def kind_of(actor: Actor, id_: str) -> str:
    """The name of the kind of journal that has the id."""
    journal = Journal.stored_as(actor.project.store, id_)
    return (journal or workflow_of(actor.project.store, id_).run).kind.name


def require_kind(actor: Actor, id_: str, *kinds: str) -> str:
    """Refuses the id of another workflow, which in a command or on a page of one workflow is a slip. Returns the id."""
    journal = Journal.stored_as(actor.project.store, id_)
    if journal and journal.kind.name not in kinds:
        raise Refused("{id} is a {kind}, and not a {wanted}.", id=id_, kind=journal.kind.name, wanted=kinds[-1])
    return id_


def require_own(actor: Actor, id_: str, *kinds: str) -> str:
    """As `require_kind`, but it does not tell whether another kind has the id, since some kinds are secret."""
    journal = Journal.stored_as(actor.project.store, id_)
    if journal is None or journal.kind.name not in kinds:
        raise Refused("This page has nothing called {id}.", id=id_)
    return id_


def start(actor: Actor, name: str, files: Sequence[Path], tell: Tell) -> WorkflowStatus:
    """Runs a team's own workflow on some files. A repeated request finishes, or shows, the earlier run."""
    maker, workflow = actor.acting(Duty.PREPARE), workflow_named(name)
    if not issubclass(workflow.run, FileRun):
        raise Refused("A {name} does not start from files. It has a command of its own.", name=name)
    actor.require_forms([name.upper()], f"start {name}")
    run, _ = workflow.run.start(actor.project, workflow.steps, files, maker)
    return status(actor, workflow.finish(run, telling(tell)).id)


def status(actor: Actor, id_: str) -> WorkflowStatus:
    workflow, run = find(actor, id_, "status")
    digest = run.digest_to_sign if run.is_finished and not run.is_stopped else None
    obstacles = list(lifecycle.obstacles(workflow, run))
    return WorkflowStatus(run.id, run.kind.name, run.state, digest, run.findings, explanations(run.journal), obstacles)


def approve(
    actor: Actor,
    id_: str,
    shown: str | None = None,
    comment: str = "",
    forms: Sequence[str] = (),
    seen: str | None = None,
) -> Decision:
    """`shown` is the digest, or its start, on the page that the approver read; `seen` the hash of its explanations."""
    name, (workflow, run) = actor.acting(Duty.APPROVE), find(actor, id_, "approve")
    with refreshing(workflow, run), attempt(run.journal, name, "approve"):
        run.require_open()
        if seen not in (None, shown_explanations(run.journal)):
            raise Refused("An explanation has changed since you read the report. Read it again.")
        sign(actor, workflow, run, shown, comment, forms)
    return decided(run, name)


def sign(
    actor: Actor,
    workflow: Workflow[R],
    run: R,
    shown: str | None,
    comment: str,
    forms: Sequence[str],
    among: str | None = None,
) -> None:
    """The approval itself. Call it inside a transaction, which a refusal must undo."""
    name = actor.acting(Duty.APPROVE)
    run.require_open()
    theirs = [part for part, chain in run.signoff.chains.items() if chain.awaits(name) and actor.reader.sees(part)]
    approved = lifecycle.approve(workflow, run, name, comment, shown, forms or theirs, among)
    actor.require_forms(approved.parts, "approve")


def reject(actor: Actor, id_: str, comment: str) -> Decision:
    name, (workflow, run) = actor.acting(Duty.APPROVE), find(actor, id_, "reject")
    with refreshing(workflow, run), attempt(run.journal, name, "reject"):
        run.reject(name, comment)
        if not any(map(actor.reader.sees, parts := [part for part in run.approvers if part != WHOLE])):
            actor.require_forms(parts, "reject")
    return decided(run, name)


def release(actor: Actor, id_: str, out: Path | str | None = None) -> Path:
    """Returns the released folder; or just its name, if the copy went to a URL or none was asked for."""
    (workflow, run), name = find(actor, id_, "release"), actor.acting_if_named()
    target = None if out is None else outlet(actor, out)
    with refreshing(workflow, run):
        if isinstance(target, Path):
            return lifecycle.release(workflow, run, target, name)
        return Path(lifecycle.release_to(workflow, run, target, name))


def released_names(actor: Actor, id_: str) -> list[str]:
    """The names of the files in the released folder."""
    _, run = find(actor, id_, "release")
    return list(released_files(run.journal, lifecycle.manifest_of(run)))


def released_folder(actor: Actor, id_: str) -> tuple[str, dict[str, bytes]]:
    """The name of the released folder, and all its files by name."""
    workflow, run = find(actor, id_, "download")
    files = released_files(run.journal, lifecycle.manifest_of(run))
    assert workflow.release
    if obstacle := next(iter(workflow.release.withheld(run)), None):
        raise obstacle.refusal
    return workflow.release.folder_name(run), files


def audit(actor: Actor, id_: str, folder: Path | str | None = None, keys: Sequence[str] | None = None) -> Audit:
    """`folder` is a released folder or its URL, and `keys` are trusted in place of the project's."""
    workflow, run = find(actor, id_, "audit")
    with ExitStack() as stack:
        if folder and is_url(str(folder)):
            folder = fetched(actor.project.place(str(folder)), stack.enter_context(run.files.scratch()))
        found = workflow.auditor(run, AuditorsCopies(folder=Path(folder) if folder else None, keys=keys)).audit()
    return found.on_record(actor.project.store, actor.witness())


def replay(actor: Actor, id_: str, tell: Tell) -> Replay:
    workflow, run = find(actor, id_, "replay")
    return workflow.replayed(run, telling(tell))


def find(actor: Actor, id_: str, act: str) -> tuple[Workflow[WorkflowRun], WorkflowRun]:
    """Returns the run with that id and its workflow, if the actor's roles cover the act."""
    workflow = workflow_of(actor.project.store, id_)
    return workflow, permitted(actor, workflow, id_, act)


def permitted(actor: Actor, workflow: Workflow[R], id_: str, act: str = "read") -> R:
    reader = None if actor.is_scheduler or act in workflow.nameless_acts else actor.reader
    run = workflow.run.find(actor.project, id_)
    if reader:
        workflow.permit(reader, run, act)
    return run


def telling(tell: Tell) -> Progress:
    return lambda event: tell(step_text(event))


@contextmanager
def refreshing(workflow: Workflow[R], run: R) -> Iterator[None]:
    """A refusal too may show that a page is out of date."""
    try:
        yield
    except Refused:
        workflow.refresh(run, False)
        raise
    workflow.refresh(run, True)


def decided(run: WorkflowRun, name: str) -> Decision:
    now, noun = run.signoff, run.kind.noun or run.kind.name
    return Decision(run.id, noun, run.state, run.digest, name, now.awaited, now.waiting)
