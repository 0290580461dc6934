"""What has happened since a batch was decided that it knows nothing of: in its file, later batches or the procedure.

One file's name may serve for each day's new cases, so only a case of this batch that now reads otherwise counts.
"""

from collections.abc import Iterable, Iterator, Mapping

from bythebook.casework import skills
from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.procedure import DECIDE, Procedure
from bythebook.casework.procedures.records import Row, paths_in
from bythebook.core.digest import digest
from bythebook.core.errors import Refused, Unavailable
from bythebook.core.record import Text
from bythebook.filing.staleness import STALE
from bythebook.harness.approval import Obstacle


def obstacles(batch: Batch, *, is_signed: bool) -> Iterator[Obstacle]:
    """A new version of the procedure does not undo a signature. Shadows and triage take no effect, so have none."""
    if batch.docket.shadows or batch.docket.run:
        return
    if not is_signed:
        yield from _in_procedure(batch)
    yield from _in_later_batches(batch)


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
    every = Batch.all(batch.project, batch.skill.manifest.subject)
    later = [
        one for one in every if one.journal.number > batch.journal.number and one.result and not one.docket.shadows
    ]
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
