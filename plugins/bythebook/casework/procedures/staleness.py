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
from bythebook.core.digest import digest
from bythebook.core.errors import Refused, Unavailable
from bythebook.core.record import Text
from bythebook.filing.signing.staleness import STALE
from bythebook.harness.approval import Obstacle
from bythebook.intake.returns.figures import reading


def obstacles(batch: Batch, *, is_signed: bool) -> Iterator[Obstacle]:
    """A new version of the procedure does not undo a signature. Shadows and triage take no effect, so have none."""
    if batch.docket.shadows or batch.docket.run:
        return
    if not is_signed:
        yield from _in_procedure(batch)
    yield from _in_later_batches(batch)
    yield from _in_file(batch)


def _in_procedure(batch: Batch) -> Iterator[Obstacle]:
    try:
        now = skills.in_force(batch.project, DECIDE.kind, batch.skill.manifest.subject).skill
    except Unavailable:
        raise
    except Refused as refusal:
        yield _stale(f"{batch.id} 之后规则库有改动：{refusal}", f"The rulebook has changed since {batch.id}: {refusal}")
        return
    if now.hash != batch.skill.hash:
        yield _stale(
            f"{batch.id} 之后规程有改动，现为 {now.ref}。请重新判定。",
            f"The procedure has changed since {batch.id}, and is now {now.ref}. Run its cases again.",
        )


def _in_later_batches(batch: Batch) -> Iterator[Obstacle]:
    newest_first = reversed(Batch.all(batch.project, batch.skill.manifest.subject))
    since = takewhile(lambda one: one.id != batch.id, newest_first)
    later = [one for one in since if one.result and not one.docket.shadows]
    if not later:
        return
    ours, answers = _materials_of(batch), {trace.key: trace.answer for trace in batch.traces()}
    for one in later:
        is_read_alike = one.procedure.inputs.keys() == batch.procedure.inputs.keys()
        key = _first_other(ours, _materials_of(one).items()) if is_read_alike else None
        if key is None and one.skill.hash != batch.skill.hash:
            key = _first_other(answers, ((trace.key, trace.answer) for trace in one.traces()))
        if key is not None:
            yield _stale(
                f"{batch.id} 已被取代：{one.id} 此后按不同的材料或规程判定了 {key}。",
                f"{batch.id} is superseded: {one.id} has since decided {key} on other material, or otherwise.",
            )


def _in_file(batch: Batch) -> Iterator[Obstacle]:
    """A file that has been cleared away has not changed, since the store has the copy that was read."""
    docket, procedure = batch.docket, batch.procedure
    if docket.source is None or not (path := batch.project.root / docket.source).is_file():
        return
    try:
        key = _first_changed(batch, procedure, path)
    except Unavailable:
        raise
    except Refused as refusal:
        yield _stale(
            f"{batch.id} 之后 {docket.file} 有改动，且无法读取：{refusal}",
            f"{docket.file} has changed since {batch.id} read it, and cannot be read: {refusal}",
        )
        return
    if key is not None:
        yield _stale(
            f"{batch.id} 之后，{docket.file} 中的 {key} 有改动。请重新判定。",
            f"{key} in {docket.file} has changed since {batch.id} read it. Run its cases again.",
        )


def _first_changed(batch: Batch, procedure: Procedure, path: Path) -> str | None:
    files = batch.project.store.files
    with reading(path):
        is_same_file = files.put_file(path) == batch.docket.delivered
        if is_same_file and not any(one.is_files for one in procedure.inputs.values()):
            return None
        attached = attachments(rows_of(path, path.suffix, procedure), procedure, path.parent, files)
        now = _materials(rows_of(path, path.suffix, procedure), procedure, attached)
    return _first_other(_materials_of(batch), now.items())


def _materials_of(batch: Batch) -> dict[str, str]:
    return _materials(batch.rows(), batch.procedure, batch.docket.attached)


def _materials(rows: Iterable[tuple[str, Row]], procedure: Procedure, attached: Mapping[str, str]) -> dict[str, str]:
    """The hash of each case's inputs and of the files that they name, by its key."""
    columns = [name for name, one in procedure.inputs.items() if one.is_files]
    return {
        key: digest([dict(row), [attached.get(name) for column in columns for name in paths_in(row[column])]])
        for key, row in rows
    }


def _first_other(ours: Mapping[str, str], theirs: Iterable[tuple[str, str]]) -> str | None:
    return next((key for key, value in theirs if ours.get(key, value) != value), None)


def _stale(zh: str, en: str) -> Obstacle:
    return Obstacle(STALE, Text(zh=zh, en=en))
