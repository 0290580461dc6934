"""What has happened since a batch was decided that it knows nothing of: in its file, later batches or the procedure.

One file's name may serve for each day's new cases, so only a case of this batch that now reads otherwise counts.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from pathlib import Path

from bythebook.casework import skills
from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.procedure import DECIDE, Procedure
from bythebook.casework.procedures.records import Row, attachments, paths_in, rows_of
from bythebook.core import Refused, Text, digest, tr
from bythebook.harness.approval import STALE, Obstacle
from bythebook.harness.workflows.states import State
from bythebook.store.durable import reading


def final_obstacles(batch: Batch) -> list[Obstacle]:
    """Why the batch will never be signed, or its decisions given out."""
    rejection = batch.closed() if batch.state is State.REJECTED else None
    return [rejection] if rejection else [*batch.changed_approvers(), *staleness(batch)]


def staleness(batch: Batch) -> Iterator[Obstacle]:
    """A new version of the procedure does not undo a signature. Shadows and triage take no effect, so have none."""
    if batch.request.shadows or batch.request.run:
        return
    looks = (_in_later_batches, _in_file) if batch.signoff.is_complete else (_in_procedure, _in_later_batches, _in_file)
    yield from (Obstacle(STALE, reason) for look in looks for reason in look(batch))


def _in_procedure(batch: Batch) -> Iterator[Text]:
    try:
        now = skills.in_force(batch.project, DECIDE.kind, batch.skill.manifest.subject).skill
    except Refused as refusal:
        yield tr("The rulebook has changed since {run}: {refusal}", run=batch.id, refusal=refusal)
        return
    if now.hash != batch.skill.hash:
        yield tr(
            "The procedure has changed since {run}, and is now {skill}. Run its cases again.",
            run=batch.id,
            skill=now.ref,
        )


def _in_later_batches(batch: Batch) -> Iterator[Text]:
    newest_first = reversed(Batch.finished(batch.project, batch.skill.manifest.subject))
    since = takewhile(lambda one: one.id != batch.id, newest_first)
    later = [one for one in since if one.state not in (State.REHEARSED, State.REJECTED)]
    if not later:
        return
    ours, answers = _materials_of(batch), {trace.key: trace.answer for trace in batch.traces()}
    for one in later:
        is_read_alike = one.procedure.inputs.keys() == batch.procedure.inputs.keys()
        key = _first_other(ours, _materials_of(one).items()) if is_read_alike else None
        if key is None and one.skill.hash != batch.skill.hash:
            key = _first_other(answers, ((trace.key, trace.answer) for trace in one.traces()))
        if key is not None:
            yield tr(
                "{run} is superseded: {later} has since decided {key} on other material, or otherwise.",
                run=batch.id,
                later=one.id,
                key=key,
            )


def _in_file(batch: Batch) -> Iterator[Text]:
    """A file that has been cleared away has not changed, since the store has the copy that was read."""
    source, file = batch.request.source, batch.request.file
    if source is None or not (path := batch.project.root / source).is_file():
        return
    try:
        key = _first_changed(batch, batch.procedure, path)
    except Refused as refusal:
        yield tr(
            "{file} has changed since {run} read it, and cannot be read: {why}", file=file, run=batch.id, why=refusal
        )
        return
    if key is not None:
        yield tr(
            "{key} in {file} has changed since {run} read it. Run its cases again.", key=key, file=file, run=batch.id
        )


def _first_changed(batch: Batch, procedure: Procedure, path: Path) -> str | None:
    files = batch.files
    with reading(path):
        is_same_file = files.put_file(path) == batch.request.delivered
        if is_same_file and not any(one.is_files for one in procedure.inputs.values()):
            return None
        attached = attachments(rows_of(path, path.suffix, procedure), procedure, path.parent, files)
        now = _materials(rows_of(path, path.suffix, procedure), procedure, attached)
    return _first_other(_materials_of(batch), now.items())


def _materials_of(batch: Batch) -> dict[str, str]:
    return _materials(batch.rows(), batch.procedure, batch.request.attached)


def _materials(rows: Iterable[tuple[str, Row]], procedure: Procedure, attached: Mapping[str, str]) -> dict[str, str]:
    """The hash of each case's inputs and of the files that they name, by its key."""
    columns = [name for name, one in procedure.inputs.items() if one.is_files]
    return {
        key: digest([dict(row), [attached.get(name) for column in columns for name in paths_in(row[column])]])
        for key, row in rows
    }


def _first_other(ours: Mapping[str, str], theirs: Iterable[tuple[str, str]]) -> str | None:
    return next((key for key, value in theirs if ours.get(key, value) != value), None)
