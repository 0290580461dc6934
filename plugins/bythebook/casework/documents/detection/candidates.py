"""Two places that seem to disagree, and what review may say of them."""

from dataclasses import dataclass
from enum import Enum

from bythebook.casework.documents.reading.statements import Labels, Statement
from bythebook.casework.documents.results import Finder, Kind, Quote
from bythebook.core.digest import digest
from bythebook.core.messages import tr
from bythebook.core.record import Text

_KINDS: dict[Kind, tuple[str, str]] = {
    "period": ("期限", "The period"),
    "amount": ("金额", "The amount"),
    "ratio": ("比例", "The ratio"),
    "age": ("年龄", "The age"),
    "count": ("数量", "The number"),
    "start": ("起始时间", "The starting time"),
    "date": ("日期", "The date"),
    "code": ("编号", "The code"),
    "term": ("用语", "The term"),
    "item": ("所列项目", "An item"),
}


class DropReason(Enum):
    """Why review drops a pair, and whether the pair is then still open."""

    APART = ("两处说的是不同的计划、责任或情形。", "They speak of different plans, covers or cases.", False)
    MATCHED = ("各自在对方文件中另有一致的表述。", "Each has a counterpart that agrees in the other's document.", False)
    RIVALLED = (
        "其中一处另有一致的表述，另一处可能指别的情形。",
        "One has a counterpart that agrees, so the other may speak of another case.",
        True,
    )
    OTHER_CASE = (
        "条件或对象也不同，可能是两种情形。",
        "The condition or subject differs too: they may be two cases.",
        True,
    )
    CONVERSE = ("条件相反，结果也不同。", "The condition is the opposite one, and so the outcome differs.", False)
    LESS_COMPLETE = ("一处只是不如另一处完整。", "One is merely less complete than the other.", False)
    LESS_SPECIFIC = ("只有一处指明了适用的情形。", "Only one says which case it is for.", True)
    ILLUSTRATION = ("其中一处是举例。", "One is an illustration.", False)
    SAME = ("两处的意思相同。", "They say the same.", False)

    @property
    def text(self) -> Text:
        return Text(zh=self.value[0], en=self.value[1])

    @property
    def leaves_doubt(self) -> bool:
        return self.value[2]


@dataclass(frozen=True)
class Site:
    """A stretch of a statement's text."""

    statement: Statement
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.statement.wording.text[self.start : self.end]

    @property
    def labels(self) -> Labels:
        return self.statement.labels(self.start)

    @property
    def place(self) -> tuple[str, int]:
        return self.statement.source.document.path, self.statement.span.start + self.start

    def quote(self) -> Quote:
        span = self.statement.span
        return self.statement.source.quote(span.start, span.end, (span.start + self.start, span.start + self.end))


@dataclass(frozen=True)
class Candidate:
    kind: Kind
    left: Site
    right: Site
    reason: Text
    dropped: DropReason | None = None
    topic: str | None = None
    """That of the attribute in which they differ."""
    found_by: Finder = "code"
    is_confirmed: bool = True

    @property
    def id(self) -> str:
        sides = [(s.place[0], s.statement.wording.words, _values(s)) for s in (self.left, self.right)]
        return digest(sorted(sides))[:12]


def differing(what: Kind | Text, left: Site, right: Site) -> Text:
    zh, en = (what.zh, what.en[:1].upper() + what.en[1:]) if isinstance(what, Text) else _KINDS[what]
    return Text(
        zh=f"{zh}不一致：一处为“{left.text}”，另一处为“{right.text}”。",
        en=f"{en} differs: “{left.text}” in one, “{right.text}” in the other.",
    )


def one_sided(item: str) -> Text:
    return tr("The lists are nearly the same, but only one has “{item}”.", item=item)


def _values(site: Site) -> list[str]:
    wording = site.statement.wording
    position = sum(end <= site.start for _, end in wording.spans)
    return [str(position), *(str(min(one.readings)[1]) for one in wording.quantities.values())]
