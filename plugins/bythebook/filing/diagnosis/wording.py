"""The words of a diagnosis: where the sides part, what was found, and what to do."""

from collections.abc import Sequence

from bythebook.core.amount import grouped, half_up
from bythebook.core.cell import Cell
from bythebook.core.finding import Finding
from bythebook.core.period import Period
from bythebook.core.record import Text
from bythebook.filing.diagnosis.movements import PART_NAMES, Split
from bythebook.filing.diagnosis.reconciliation import Located
from bythebook.filing.diagnosis.records import told
from bythebook.filing.diagnosis.sides import FEW

Words = tuple[Text, Text, Text]

RECONCILE = Text(
    zh="请两张表的提供方核对这一部分；来不及重新提供的，用 `bythebook correct` 更正。",
    en="Have the owners of both tables reconcile that slice. If there is no time, use `bythebook correct`.",
)
REMAP = Text(
    zh="查看这些行的取值，使其在两边一致；用 `bythebook correct` 更正。",
    en="Look at those columns of these rows, and correct them so that both sides agree.",
)
UNSPLIT: Words = (
    Text(zh="在单元格之间", en="among the cells"),
    Text(
        zh="该校验不是各行之和的比较，无法定位到行。",
        en="The check does not compare sums of rows alone, so no slice can be said to hold the difference.",
    ),
    Text(
        zh="用 `bythebook trace --rows --by` 查看各单元格。",
        en="Look into its cells with `bythebook trace --rows --by`.",
    ),
)


def in_tables(files: Sequence[str]) -> Text:
    return Text(zh=f"在源数据 {'、'.join(files)} 中", en=f"in the source, {', '.join(files)}")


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
        sentences.append(Text(zh=f"差额全部在：{first}。", en=f"All of it is in {first}."))
    elif first:
        sentences.append(Text(zh=f"差额最大处：{first}。", en=f"The largest part is in {first}."))
    if rows := ", ".join(located.culprits[:FEW]):
        sentences.append(Text(zh=f"与差额相符的行：{rows}。", en=f"Rows that match the difference: {rows}."))
    sentences = sentences or [Text(zh="差额不集中于任何一部分。", en="The difference lies in no one slice.")]
    return Text(zh="".join(one.zh for one in sentences), en=" ".join(one.en for one in sentences))


def of_rows(located: Located, finding: Finding) -> Text:
    if len(located.tables) > 1:
        other, found = ", ".join(name for name in located.tables if name != finding.place), of_slices(located)
        return Text(zh=f"与 {other} 试算核对：{found.zh}", en=f"On trial figures, against {other}: {found.en}")
    if located.slices:
        shared = told(located.slices[0])
        return Text(zh=f"列出的行都属于：{shared}。", en=f"Every listed row is of {shared}.")
    return Text(zh="列出的行不属于同一部分。", en="What is listed lies in no one slice.")


def of_adjustments(proposals: Sequence[str]) -> Words:
    ids = ", ".join(proposals)
    return (
        Text(zh="在调整中", en="in the adjustments"),
        Text(zh=f"计算值满足该校验，调整（{ids}）之后不再满足。", en=f"It holds as computed, and not after {ids}."),
        Text(zh="补上另一边的调整，或撤回。", en="Adjust the other side too, or withdraw the adjustment."),
    )


def of_outside(forms: Sequence[str]) -> Words:
    names = ", ".join(forms)
    return (
        Text(zh=f"在本系统与别处编制的 {names} 之间", en=f"between this run and {names}, prepared elsewhere"),
        Text(zh=f"{names} 没有明细行，无法继续定位。", en=f"{names} has no rows here, so it can be traced no further."),
        Text(
            zh="把 `bythebook trace --rows` 的结果交给该表的编制人核对。",
            en="Give whoever prepared it the output of `bythebook trace --rows`.",
        ),
    )


def unsplit(period: Period, reason: str) -> Words:
    return (
        Text(zh=f"与 {period} 相比", en=f"since {period}"),
        Text(zh=f"变动无法分解：{reason}", en=f"The movement cannot be split: {reason.rstrip('.')}."),
        Text(zh=f"对 {period} 的数据运行一次，即可分解。", en=f"A run on the data of {period} would let it be split."),
    )


def of_movement(cell: Cell, period: Period, moved: Split) -> Words:
    parts = [(PART_NAMES[part], grouped(half_up(amount, 2))) for part, amount in moved.parts.items() if amount]
    most = told(moved.slices[0]) if moved.slices else ""
    most = ", ".join(moved.culprits) or most
    return (
        Text(zh=f"{cell} 与 {period} 相比", en=f"in {cell}, since {period}"),
        Text(
            zh="；".join(f"{name.zh} {amount}" for name, amount in parts) + "。" + f"主要是 {most}。" * bool(most),
            en="; ".join(f"{name.en} {amount}" for name, amount in parts)
            + "."
            + f" Most of it is {most}." * bool(most),
        ),
        Text(
            zh="向提供方核实这些行，再说明或更正。", en="Confirm these rows with their owner. Then explain, or correct."
        ),
    )
