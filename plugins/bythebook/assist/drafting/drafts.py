"""Writes a form's draft. It binds only what matches exactly, and leaves a ? for each thing that a person must say."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from bythebook.assist.drafting.blanks import BlankForm, BlankRow
from bythebook.assist.search.index import EntryKind, SearchIndex
from bythebook.assist.search.search import Search
from bythebook.checks.outside import RuleLine
from bythebook.core.errors import Refused
from bythebook.core.names import folded
from bythebook.core.record import Record, Text
from bythebook.notation.text import Unreadable
from bythebook.rulebook.forms import DRAFT, Form, Heading, form_path

FOLDER = "rulebook/drafts"
OPEN = "?"
QUESTIONS = "questions.md"
_OF_WHICH = re.compile(r"^(?:其中|附注?|ofwhich):?")

Part = dict[str, Any]


class OpenQuestion(Record):
    place: str
    asks: Text
    suggestions: tuple[str, ...] = ()


class FormDraft(Record):
    folder: str
    bound: dict[str, str]
    """Each row or column, with its definition."""
    questions: tuple[OpenQuestion, ...]


@dataclass(frozen=True)
class _Known:
    definition: str
    said: Part
    """What an existing row or column of that name measures and tests."""


def write_draft(catalogue: SearchIndex, name: str, blank: BlankForm, checks: Sequence[RuleLine]) -> FormDraft:
    root = catalogue.project.root
    folder = root / FOLDER / name
    if folder.exists() or (root / form_path(name)).exists():
        raise Refused("{name} has a draft or a form already.", name=name)
    drafter = _Drafter(catalogue, name, blank)
    files = {
        "form.yaml": _dump(drafter.form()),
        "checks.yaml": _dump(drafter.checks(checks)),
        "cases.yaml": _dump(drafter.cases()),
    }
    files[QUESTIONS] = "\n".join(_questions(name, drafter.questions))
    folder.mkdir(parents=True)
    for file, text in files.items():
        (folder / file).write_text(text, "utf-8")
    return FormDraft(folder=str(folder), bound=drafter.bound, questions=tuple(drafter.questions))


class _Drafter:
    def __init__(self, catalogue: SearchIndex, name: str, blank: BlankForm) -> None:
        self._catalogue, self._name, self._blank = catalogue, name, blank
        self._search = Search(catalogue)
        self._known = _known(catalogue)
        self._rows = dict(_with_ids(blank.rows))
        self.bound: dict[str, str] = {}
        self.questions: list[OpenQuestion] = []

    def form(self) -> Part:
        self._ask("frequency, due_days", "多久报一次，期后几天内？", "How often is it filed, and within how many days?")
        self._ask("from", "从哪天起施行？", "From which day does it apply?")
        self._ask(
            "fact, measure",
            "单元格取自哪个事实模型的哪个度量？",
            "Which fact and measure do the cells take?",
            self._facts,
        )
        self._ask(
            "en", "每处 en 暂与中文相同，请翻译。", "Each `en` that no match gave repeats the Chinese. Translate it."
        )
        unit: Part = {"zh": OPEN, "en": OPEN, "base": {"zh": OPEN, "en": OPEN}, "power": OPEN, "places": OPEN}
        if self._blank.unit:
            written, power = self._blank.unit
            english = f"{10**power:,} yuan".removeprefix("1 ")
            unit |= {"zh": written, "en": english, "base": {"zh": "元", "en": "yuan"}, "power": power}
        self._ask("unit", "金额的单位和小数位数？", "What is the unit of amounts, and to how many places?")
        return {
            DRAFT: {"from": OPEN},
            "form": self._name,
            "title": {"zh": self._blank.title, "en": self._blank.title},
            "frequency": OPEN,
            "due_days": OPEN,
            "unit": unit,
            "fact": OPEN,
            "measure": OPEN,
            "columns": [
                {"id": id_, **self._heading(f"column {id_}", texts or [id_])}
                for id_, texts in self._blank.columns.items()
            ],
            "rows": [self._row(id_, row) for id_, row in self._rows.items()],
        }

    def checks(self, lines: Sequence[RuleLine]) -> Part:
        checks = []
        for number, line in enumerate(lines, 1):
            id_ = f"{self._name}-{number:03}"
            checks.append({"id": id_, "rule": OPEN if isinstance(line.rule, Unreadable) else line.text})
            if isinstance(line.rule, Unreadable):
                zh, en = (
                    f"第 {line.number} 行无法解析，请改写或删除",
                    f"Line {line.number} cannot be read. Reword it, or delete it",
                )
                self._ask(id_, f"{zh}：{line.text}", f"{en}: {line.rule}")
        self._ask("citation", "校验关系出自哪份文件？", "Which document do the checks come from?")
        return {"form": self._name, "citation": OPEN, "checks": checks}

    def cases(self) -> list[Part]:
        """One for each row that is no part of another."""
        self._ask(
            "cases",
            "为每个案例补上源数据行和预期值，或删除它。",
            "Give each case its source rows and its figure, or delete it.",
        )
        return [
            {
                "name": f"{self._name} {id_} {row.label}",
                "period": OPEN,
                "expect": {f"{self._name}[{id_}.{columns[0]}]": OPEN},
            }
            for id_, row in self._rows.items()
            if "." not in id_ and (columns := self._open_columns(row))
        ]

    def _row(self, id_: str, row: BlankRow) -> Part:
        columns = self._open_columns(row)
        if not columns:
            return {"zh": f"{row.number} {row.label}", "en": f"{row.number} {row.label}"}
        part = {"id": id_, **self._heading(f"row {id_}", [row.label])}
        part |= {"printed": row.number} if id_ != row.number else {}
        return part | ({"columns": columns} if row.grey else {})

    def _heading(self, place: str, texts: Sequence[str]) -> Part:
        """Beneath a wider heading a label means something narrower, so only a label that stands alone is bound."""
        text = " ".join(texts)
        known = self._known.get(_plain(text), [])
        if len({one.definition for one in known}) != 1:
            near = [one.definition for one in known] or self._near(text)
            zh, en = (
                ("有多个同名口径", "Several definitions have that name")
                if known
                else ("没有同名口径", "No definition has that name")
            )
            self._ask(
                place,
                f"“{text}”{zh}。用哪个口径，取哪些行？",
                f"“{text}”: {en}. Which holds, and over which rows?",
                near,
            )
            return {"zh": text, "en": text, "definition": OPEN, "where": OPEN}
        self.bound[place] = known[0].definition
        said = [one.said for one in known if one.said]
        part = {"zh": text, "en": text, "definition": known[0].definition}
        if said and all(one == said[0] for one in said):
            return part | said[0]
        self._ask(place, f"“{text}”取哪些行？", f"“{text}” is {known[0].definition}. Over which rows?")
        return part | {"where": OPEN}

    def _near(self, text: str) -> list[str]:
        hits = self._search.find(text[:200]).hits
        return [hit.id for hit in hits if hit.kind in (EntryKind.DEFINITION, EntryKind.ROW)][:3]

    def _open_columns(self, row: BlankRow) -> list[str]:
        return [column for column in self._blank.columns if column not in row.grey]

    @property
    def _facts(self) -> list[str]:
        rules = (rule for form in self._catalogue.forms.values() for rule in form.cells.values())
        return sorted({rule.measure.fact for rule in rules if rule.measure})

    def _ask(self, place: str, zh: str, en: str, suggestions: Sequence[str] = ()) -> None:
        self.questions.append(
            OpenQuestion(place=place, asks=Text(zh=zh, en=en), suggestions=tuple(dict.fromkeys(suggestions)))
        )


def _known(catalogue: SearchIndex) -> dict[str, list[_Known]]:
    """By a definition's own name, and by the label of each row or column that names its definition."""
    found: dict[str, list[_Known]] = defaultdict(list)
    for one in catalogue.in_force:
        for _, name in one.name:
            found[_plain(name)].append(_Known(one.id, {}))
    for form in catalogue.forms.values():
        for heading, definition in _headings(form):
            for text in (heading.zh, heading.en):
                found[_plain(text)].append(_Known(definition, _said(form, heading)))
    return found


def _headings(form: Form) -> Iterator[tuple[Heading, str]]:
    for heading in (*(row for row in form.rows if row.id), *form.columns):
        if definition := heading.definition or form.definition:
            yield heading, definition


def _said(form: Form, heading: Heading) -> Part:
    """With its fact, since a filter means nothing on another."""
    fact = heading.fact or form.fact
    if heading.formula or form.where or not fact or getattr(heading, "source", None):
        return {}
    own = heading.model_dump(mode="json", by_alias=True, exclude_defaults=True, include={"measure", "where", "accrues"})
    return {"en": heading.en, "fact": fact, **own}


def _with_ids(rows: Sequence[BlankRow]) -> Iterator[tuple[str, BlankRow]]:
    """A number that stands twice takes a letter the second time."""
    times = Counter[str]()
    for row in rows:
        yield row.number + (f".{chr(ord('a') + times[row.number] - 1)}" if times[row.number] else ""), row
        times[row.number] += 1


def _plain(label: str) -> str:
    return _OF_WHICH.sub("", folded(label))


def _dump(content: Mapping[str, Any] | Sequence[Part]) -> str:
    return yaml.safe_dump(content, allow_unicode=True, sort_keys=False, default_flow_style=None, width=120)


def _questions(name: str, questions: Sequence[OpenQuestion]) -> Iterator[str]:
    yield f"# {name}: 待确认的问题 Questions\n"
    yield f"Replace each `{OPEN}` in these files, or delete its key. Then: `bythebook rulebook confirm {name}`\n"
    for one in questions:
        yield f"- **{one.place}** {one.asks.zh} {one.asks.en}" + f" ({', '.join(one.suggestions)}?)" * bool(
            one.suggestions
        )
    yield ""
