"""The words of a diagnosis: where the sides part, what was found, and what to do."""

from collections.abc import Sequence

from bythebook.core.amount import grouped, half_up
from bythebook.core.cell import Cell
from bythebook.core.finding import Finding
from bythebook.core.messages import listed, tr
from bythebook.core.period import Period
from bythebook.core.record import Text
from bythebook.filing.diagnosis.movements import PART_NAMES, MovementSplit
from bythebook.filing.diagnosis.reconciliation import Located
from bythebook.filing.diagnosis.records import told
from bythebook.filing.diagnosis.sides import FEW

Words = tuple[Text, Text, Text]

RECONCILE = tr("Have the owners of both tables reconcile that slice. If there is no time, use `bythebook correct`.")
REMAP = tr("Look at those columns of these rows, and correct them so that both sides agree.")
UNSPLIT: Words = (
    tr("among the cells"),
    tr("The check does not compare sums of rows alone, so no slice can be said to hold the difference."),
    tr("Look into its cells with `bythebook trace --rows --by`."),
)


def in_tables(files: Sequence[str]) -> Text:
    return tr("in the source, {files}", files=listed(files))


def between_tables(files: Sequence[str]) -> Text:
    return Text(zh=f"在源数据中：{' 与 '.join(files)} 不符", en=f"in the sources: {' and '.join(files)} disagree")


def in_models(models: Sequence[str], columns: Sequence[str]) -> Text:
    facts, by = ", ".join(models), ", ".join(columns)
    return Text(
        zh=f"在 {facts} 中：同一批行被两边区别对待" + f"，取决于 {by}" * bool(by),
        en=f"in {facts}, where the two sides take the same rows differently" + f", by {by}" * bool(by),
    )


def of_slices(located: Located) -> Text:
    sentences = []
    if gone := told(located.absent):
        zh, en = (
            f"上期该校验取到 {gone} 的记录，本期没有。",
            f"Last period the check read rows of {gone}; now it reads none.",
        )
        sentences.append(Text(zh=zh, en=en))
    first = next(filter(None, map(told, located.slices)), None)
    if first and located.is_whole:
        sentences.append(tr("All of it is in {first}.", first=first))
    elif first:
        sentences.append(tr("The largest part is in {first}.", first=first))
    if rows := ", ".join(located.culprits[:FEW]):
        sentences.append(tr("Rows that match the difference: {rows}.", rows=rows))
    sentences = sentences or [tr("The difference lies in no one slice.")]
    return Text(zh="".join(one.zh for one in sentences), en=" ".join(one.en for one in sentences))


def of_rows(located: Located, finding: Finding) -> Text:
    if len(located.tables) > 1:
        other, found = ", ".join(name for name in located.tables if name != finding.place), of_slices(located)
        return tr("On trial figures, against {other}: {found}", other=other, found=found)
    if located.slices:
        shared = told(located.slices[0])
        return tr("Every listed row is of {shared}.", shared=shared)
    return tr("What is listed lies in no one slice.")


def of_adjustments(proposals: Sequence[str]) -> Words:
    ids = ", ".join(proposals)
    return (
        tr("in the adjustments"),
        tr("It holds as computed, and not after {ids}.", ids=ids),
        tr("Adjust the other side too, or withdraw the adjustment."),
    )


def of_outside(forms: Sequence[str]) -> Words:
    names = ", ".join(forms)
    return (
        tr("between this run and {names}, prepared elsewhere", names=names),
        tr("{names} has no rows here, so it can be traced no further.", names=names),
        tr("Give whoever prepared it the output of `bythebook trace --rows`."),
    )


def unsplit(period: Period, reason: str) -> Words:
    return (
        tr("since {period}", period=period),
        Text(zh=f"变动无法分解：{reason}", en=f"The movement cannot be split: {reason.rstrip('.')}."),
        tr("A run on the data of {period} would let it be split.", period=period),
    )


def of_movement(cell: Cell, period: Period, moved: MovementSplit) -> Words:
    parts = [(PART_NAMES[part], grouped(half_up(amount, 2))) for part, amount in moved.parts.items() if amount]
    most = told(moved.slices[0]) if moved.slices else ""
    most = ", ".join(moved.culprits) or most
    return (
        tr("in {cell}, since {period}", cell=cell, period=period),
        Text(
            zh="；".join(f"{name.zh} {amount}" for name, amount in parts) + "。" + f"主要是 {most}。" * bool(most),
            en="; ".join(f"{name.en} {amount}" for name, amount in parts)
            + "."
            + f" Most of it is {most}." * bool(most),
        ),
        tr("Confirm these rows with their owner. Then explain, or correct."),
    )
