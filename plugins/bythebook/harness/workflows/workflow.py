"""A workflow is a kind of run: its steps, what stands in the way of signing it, what it releases and how it is audited.

A package registers one under the entry point `bythebook.workflows`, by the name of its kind of journal. The harness
then gives it the one driver of steps, sign-off, release, audit and replay, and knows nothing else of it.
"""

import re
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.metadata import EntryPoints, entry_points
from itertools import takewhile
from typing import Any, Generic, TypeVar

from bythebook.core import Refused, listed
from bythebook.harness.access import Clearance
from bythebook.harness.approval import Obstacle
from bythebook.harness.events import Released, StepFinished
from bythebook.harness.journal import Journal, one_reading
from bythebook.harness.skills.registry import Registry
from bythebook.harness.workflows.audit import Auditor
from bythebook.harness.workflows.file_runs import FileRun
from bythebook.harness.workflows.releasing import ReleaseManifest
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.harness.workflows.steps import SYSTEM, Observer, Work, perform
from bythebook.rulebook.entities import CASES, SAR
from bythebook.rulebook.project import Project
from bythebook.store.store import Store

GROUP = "bythebook.workflows"
_TAKEN_LETTERS = "bcdilmpqrs"
"""The product's own ids begin with these."""

R = TypeVar("R", bound=WorkflowRun)
Progress = Callable[[StepFinished], None]


@dataclass(frozen=True)
class Live(Generic[R]):
    """Marks a step that must look outside its run, and so gets the run with its project. It records what it took."""

    work: Callable[[R], Work]


@dataclass(frozen=True)
class Release(Generic[R]):
    make: Callable[[R], Released]
    """Stores the files and their manifest. The harness calls it once, after it has verified the signatures."""
    folder_name: Callable[[R], str]
    audits_first: bool = True
    withheld: Callable[[R], Iterable[Obstacle]] = lambda _: ()
    """Why even what has been released is not given out again."""

    @classmethod
    def of_files(cls, contents: Callable[[R], Mapping[str, bytes]]) -> "Release[R]":
        """Releases the files that `contents` gives by name."""

        def make(run: R) -> Released:
            signers = dict.fromkeys(one.actor for chain in run.signoff.chains.values() for one in chain.signed)
            files = {name: run.files.put_bytes(content) for name, content in contents(run).items()}
            manifest = ReleaseManifest(
                run=run.id,
                digest=run.digest,
                test_project=run.is_test,
                maker=run.maker,
                signers=tuple(signers),
                files=files,
            )
            return Released(digest=run.digest, manifest=run.files.put_record(manifest), outputs=files)

        return cls(make, lambda run: f"{run.kind.name}_{run.id}{'_TEST' if run.is_test else ''}")


@dataclass(frozen=True)
class Replay:
    differing: Sequence[str]
    """What came out otherwise."""
    recorded: str | None = None
    digest: str | None = None
    """The run's digest and the replay's, where a replay has one."""


def _permit_by_name(reader: Clearance, run: WorkflowRun, act: str) -> None:
    reader.require_forms([run.kind.name.upper()], f"{act} {run.id}")


@dataclass(frozen=True)
class Workflow(Generic[R]):
    run: type[R]
    steps: Mapping[str, Callable[[Any], Work] | Live[R]]
    """The steps in order. Each is a function of the run's `context`, unless it is `Live`."""
    obstacles: Callable[[R], Iterable[Obstacle]] = lambda _: ()
    """The workflow's own reasons why a finished run cannot be signed or released."""
    release: Release[R] | None = None
    auditor: type[Auditor[Any]] = Auditor
    replay: Callable[["Workflow[R]", R, Progress], Replay] | None = None
    """By default, each step that is not `Live` is performed again, and must make the same record."""
    observer: Callable[[R], Observer] = lambda _: Observer()
    permit: Callable[[Clearance, R, str], None] = _permit_by_name
    """Refuses an act, such as `approve`, that the person's roles do not cover."""
    nameless_acts: Collection[str] = ()
    """The acts that show no figure, and so need no name."""
    refresh: Callable[[R, bool], None] = lambda run, is_changed: None
    """Brings pages up to date after an act on the run, which either changed the run or was refused."""

    def work(self, step: str, run: R) -> Work:
        work = self.steps[step]
        return work.work(run) if isinstance(work, Live) else work(run.context)

    @one_reading()
    def advance(self, run: R, step: str, observer: Observer | None = None) -> StepFinished:
        """Performs one step, in its turn. A stopped run gets its closing steps, and nothing else."""
        finished, names = run.steps, list(run.step_names)
        if step not in names:
            raise Refused("{run} was made before there was the step {step}. Run again.", run=run.id, step=step)
        if not finished:
            _require_known_signers(run.project)
        if step not in finished:
            if run.is_stopped and step not in run.closing_steps:
                raise Refused("{run} has stopped, so {step} cannot run.", run=run.id, step=step)
            if not run.is_stopped and (
                missing := [name for name in names[: names.index(step)] if name not in finished]
            ):
                raise Refused("{step} cannot run before {missing}.", step=step, missing=missing[0])
        event = perform(run.journal, step, partial(self.work, step, run), observer or self.observer(run))
        if step == names[-1]:
            self.refresh(run, True)
        return event

    def finish(self, run: R, progress: Progress = lambda _: None, until: str | None = None) -> R:
        """Performs the steps that are left, up to a red line. With `until`, it ends before that step."""
        # One observer serves all the steps, so that a transport that is down is waited for once.
        observer = self.observer(run)
        for step in takewhile(lambda step: step != until, run.step_names):
            if step in run.closing_steps or not run.is_stopped:
                progress(self.advance(run, step, observer))
        return run

    def rerun(
        self,
        again: R,
        taken: Iterable[StepFinished] = (),
        until: str | None = None,
        progress: Progress = lambda _: None,
    ) -> R:
        """Performs a copy of a run in a scratch store, unobserved. It takes those steps over as they are recorded."""
        for event in taken:
            again.journal.append(SYSTEM, event)
        for step in takewhile(lambda step: step != until and not again.is_stopped, self.steps):
            if step not in again.steps:
                progress(perform(again.journal, step, partial(self.work, step, again)))
        return again

    def replayed(self, run: R, progress: Progress = lambda _: None) -> Replay:
        """Makes the run again from the store alone."""
        as_then = replace(self, steps={step: work for step, work in self.steps.items() if step in run.step_names})
        if self.replay:
            return self.replay(as_then, run, progress)
        if not (run.is_finished or run.is_stopped):
            raise Refused("{run} has not finished.", run=run.id)
        then = run.steps
        with run.files.scratch() as scratch:
            journal = Journal(Store.local(scratch / "store", run.files), run.kind, run.journal.number)
            journal.restore(run.opening.subject, run.journal.lines()[:1])
            live = (event for step, event in then.items() if isinstance(self.steps.get(step), Live))
            now = as_then.rerun(self.run(run.project, journal), live, progress=progress).steps
        results = [{step: (one.record, one.findings) for step, one in steps.items()} for steps in (then, now)]
        return Replay([step for step in then | now if results[0].get(step) != results[1].get(step)])


def workflow_named(name: str) -> Workflow[Any]:
    points = _registered(*sys.path)
    if name not in points.names:
        raise Refused(
            "{name} is no registered workflow. There are: {names}", name=name, names=listed(sorted(points.names))
        )
    try:
        workflow = points[name].load()
    except (ImportError, AttributeError) as error:
        raise Refused("The entry point {point} cannot be registered: {error}", point=name, error=error) from None
    if not isinstance(workflow, Workflow) or workflow.run.kind.name != name:
        raise Refused("The entry point {point} must be a Workflow whose kind has that name.", point=name)
    if issubclass(workflow.run, FileRun) and not re.fullmatch(f"(?![{_TAKEN_LETTERS}])[a-z]", workflow.run.kind.letter):
        raise Refused(
            "The ids of {name} need one letter from a to z, and none of {taken}.", name=name, taken=_TAKEN_LETTERS
        )
    return workflow


def _require_known_signers(project: Project) -> None:
    """Any second person signs a part that names nobody, so signers under a name that no run reads are refused."""
    first, *_ = entities = project.settings.entities
    named = {part for entity in entities for part in entity.signoff}
    others = named and named - {SAR, *(skill.manifest.subject for skill in Registry(project.root).skills.values())}
    for part in sorted(others):
        if part != CASES and not _is_own_workflow(part):
            raise Refused("The settings name who signs {part}, which is no frozen form and no workflow.", part=part)
        if any(entity.approvers_of(part) not in ((), first.approvers_of(part)) for entity in entities):
            raise Refused("Only the first entity says who signs {part}. Name the signers there.", part=part)


def _is_own_workflow(part: str) -> bool:
    """Whether roles and approvers know a team's own workflow by that name."""
    return part.lower() in _registered(*sys.path).names and issubclass(workflow_named(part.lower()).run, FileRun)


def workflow_of(store: Store, id_: str) -> Workflow[Any]:
    """The store says which workflow an id is of. Where it does not know the id, the letter says what was meant."""
    names, journal = _registered(*sys.path).names, Journal.stored_as(store, id_)
    if journal and journal.kind.name not in names:
        raise Refused("{id} is of the kind {kind}, which is no registered workflow.", id=id_, kind=journal.kind.name)
    for workflow in map(workflow_named, [journal.kind.name] if journal else sorted(names)):
        if id_.startswith(f"{workflow.run.kind.letter}-"):
            return workflow
    raise Refused("There is no run {id!r}. `bythebook runs` lists them.", id=id_)


@cache
def _registered(*_search_path: str) -> EntryPoints:
    """Reading every package's metadata takes a fiftieth of a second, so it is done once for a search path."""
    return entry_points(group=GROUP)
