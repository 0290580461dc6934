"""Scores narratives on labelled cases: the template's against its baseline, and a model's against the template's."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple

from bythebook.casework.sar.briefing import SLOTS, brief_of
from bythebook.casework.sar.cases import Case, cases_of
from bythebook.casework.sar.screening import SCREENINGS, Screening
from bythebook.casework.sar.tracing import untraced
from bythebook.compute.dbt import warm_up
from bythebook.compute.standby import standby
from bythebook.core import Exact, Period, Record, Refused, Stored, grouped, half_up
from bythebook.filing.records import Rehearsal, Request
from bythebook.harness.access import Clearance
from bythebook.harness.journal import MODEL_TASK, Journal
from bythebook.harness.skills.registry import Lock
from bythebook.harness.workflows.steps import SYSTEM
from bythebook.llm.briefs import Brief, Language, Narrative, by_template
from bythebook.llm.exchanges import ModelConnection, tokens_of
from bythebook.llm.gateway import Gateway
from bythebook.rulebook import documents
from bythebook.rulebook.project import Project
from bythebook.store.store import Store

LABELS = "evals/labels.yaml"
BASELINE = "evals/baseline.yaml"
FLOOR = Fraction(1, 2)
"""The least readability at which a text counts as readable."""
_MAX_SENTENCE = {Language.ZH: 110, Language.EN: 220}
_OPENING_LENGTH = 10
_SENTENCE_END = re.compile(r"(?<=\N{IDEOGRAPHIC FULL STOP})|(?<=\.) (?=[A-Z])")


class LabelledCase(Record):
    account: str
    language: Language
    rule: str
    holder: str
    evidence: tuple[str, ...]
    amount: Exact
    first: date
    last: date
    place: str


class Labels(Record):
    format: Literal["1"]
    period: Period
    cases: tuple[LabelledCase, ...]


class Marks(NamedTuple):
    """How one text does, each from 0 to 1."""

    coverage: Fraction = Fraction(0)
    citations: Fraction = Fraction(0)
    readability: Fraction = Fraction(0)


class Scores(Record):
    """The mean of each mark, and the share of texts that reach the floor of readability, all in percent."""

    coverage: Exact
    citations: Exact
    readability: Exact
    readable: Exact

    @classmethod
    def of(cls, marks: Sequence[Marks]) -> "Scores":
        totals = {name: sum(getattr(text, name) for text in marks) for name in Marks._fields}
        totals["readable"] = sum(text.readability >= FLOOR for text in marks)
        return cls(**{name: half_up(Fraction(total * 100, len(marks)), 2) for name, total in totals.items()})

    def shortfalls(self, other: "Scores", names: Iterable[str]) -> Iterator[str]:
        for name in names:
            if getattr(self, name) < getattr(other, name):
                yield f"{name} is {getattr(self, name)}, below {getattr(other, name)}"


class EvalBaseline(Record):
    format: Literal["1"] = "1"
    cases: int
    template: Scores


class ModelScores(Record):
    name: str
    scores: Scores
    """The template's text is scored wherever the model's fell back."""
    passed: int
    fallbacks: dict[str, int]
    gain: Exact
    """The points that the model gains on the template, over the three means together."""
    tokens: int
    journal: str


class Evaluation(Record):
    cases: int
    template: Scores
    model: ModelScores | None
    regressions: tuple[str, ...]

    def lines(self) -> Iterator[str]:
        yield f"{self.cases} cases".ljust(12) + "".join(f"{name:>13}" for name in Scores.model_fields)
        yield "template".ljust(12) + "".join(f"{value:>12}%" for _, value in self.template)
        if model := self.model:
            yield "model".ljust(12) + "".join(f"{value:>12}%" for _, value in model.scores)
            yield f"{model.name}: {model.passed} passed the gates; net gain {model.gain:+}; {model.tokens:,} tokens."
            yield from (f"  {count} fell back: {why}" for why, count in model.fallbacks.items())
        yield from (f"Regression: {text}." for text in self.regressions)


@dataclass(frozen=True)
class _Sample:
    label: LabelledCase
    case: Case
    brief: Brief

    def marks(self, narrative: Narrative) -> Marks:
        citations = Fraction(self._cites_truly(narrative))
        return Marks(self._coverage(narrative), citations, readability(narrative, self.case.language))

    def _coverage(self, narrative: Narrative) -> Fraction:
        label, match, in_language = self.label, self.case.matches[self.label.rule], self.case.language.of
        wanted = {
            "introduction": [label.account, in_language(match.typology.name)],
            "who": [label.holder],
            "what": [grouped(label.amount)],
            "when": [str(label.first), str(label.last)],
            "where": [label.place],
            "why": [match.skill],
            "how": [in_language(match.typology.how).rstrip(".\N{IDEOGRAPHIC FULL STOP}")[1:]],
            "summary": [str(label.first), str(label.last), grouped(label.amount)],
        }
        texts = {paragraph.slot: paragraph.text for paragraph in narrative.paragraphs}
        return Fraction(sum(all(word in texts.get(slot, "") for word in wanted[slot]) for slot in SLOTS), len(SLOTS))

    def _cites_truly(self, narrative: Narrative) -> bool:
        cited = {id_ for fact in self.brief.facts.values() for id_ in fact.cites}
        return cited == set(self.label.evidence) and not untraced(self.case, narrative)


def readability(narrative: Narrative, language: Language) -> Fraction:
    """The share of sentences that are short enough and said once. One that begins as the last did counts half."""
    sentences = [text for paragraph in narrative.paragraphs for text in _SENTENCE_END.split(paragraph.text) if text]
    score, last_opening = Fraction(0), ""
    for sentence in sentences:
        opening = re.sub(r"[0-9]", "0", sentence[:_OPENING_LENGTH])
        if len(sentence) <= _MAX_SENTENCE[language] and sentences.count(sentence) == 1:
            score += Fraction(1, 2) if opening == last_opening else 1
        last_opening = opening
    return score / len(sentences)


def evaluate(project: Project, pack: Path, key: str | None, progress: Callable[[str], None]) -> Evaluation:
    """`pack` is the project whose rules and cases are used. The model, and its budget, are `project`'s.

    With no `key` no model is asked. Under the same key again, it is not asked what it has already answered.
    """
    labels = documents.load(pack, LABELS, Labels)
    samples, missed = _samples(project, Project.find(pack), labels)
    zeroes = [Marks() for _ in missed]
    template = Scores.of([sample.marks(by_template(sample.brief)) for sample in samples] + zeroes)
    regressions = [f"no rule finds the {label.rule} in {label.account}" for label in missed[:3]]
    if (pack / BASELINE).exists():
        baseline = documents.load(pack, BASELINE, EvalBaseline)
        shortfalls = template.shortfalls(baseline.template, Scores.model_fields)
        regressions += [f"the template's {text}" for text in shortfalls]
        if len(labels.cases) < baseline.cases:
            regressions.append(f"there are {len(labels.cases)} cases, and were {baseline.cases}")
    else:
        regressions.append(f"there is no {BASELINE}")
    model = None
    if key and project.settings.model:
        model = _score_model(project, key, samples, zeroes, template, progress)
        shortfalls = model.scores.shortfalls(template, ("coverage", "citations", "readable"))
        regressions += [f"the model's {text}" for text in shortfalls]
    return Evaluation(cases=len(labels.cases), template=template, model=model, regressions=tuple(regressions))


def _samples(project: Project, pack: Project, labels: Labels) -> tuple[list[_Sample], list[LabelledCase]]:
    """Screens the cases by the real rules, in a store that is thrown away. Returns those found, and those missed."""
    rehearsal = Rehearsal(skills=Lock.load(pack.root).skills, rules_of=labels.period)
    entity, data = pack.settings.entities[0].id, str(pack.root / "evals")
    request = Request(entity=entity, period=labels.period, data=data, rehearsal=rehearsal)
    with project.store.files.scratch() as scratch:
        apart = replace(pack, url_of=project.url_of, own_store=Store.local(scratch))
        with standby(warm_up):
            screening = SCREENINGS.rerun(Screening.open(apart, "evals", SYSTEM, request))
        if screening.is_stopped:
            raise Refused("The cases in evals could not be screened: {findings}.", findings=screening.findings[0])
        cases = {(c.holder.account_id, c.language): c for language in Language for c in cases_of(screening, language)}
    found = [(label, cases.get((label.account, label.language))) for label in labels.cases]
    reader = Clearance.model(project)
    samples = [_Sample(label, c, brief_of(c, reader)) for label, c in found if c and label.rule in c.matches]
    return samples, [label for label, case in found if not case or label.rule not in case.matches]


def _score_model(
    project: Project,
    key: str,
    samples: Sequence[_Sample],
    missed: Sequence[Marks],
    template: Scores,
    progress: Callable[[str], None],
) -> ModelScores:
    assert project.settings.model
    journal, connection = Journal.only(project.store, MODEL_TASK, key, SYSTEM, Stored()), None
    marks, fallbacks = [*missed], Counter[str]()
    for number, sample in enumerate(samples, 1):
        connection = ModelConnection(project, journal, part=f"/{number}", after=connection)
        narration = Gateway(connection).word(sample.brief)
        marks.append(sample.marks(narration.worded or narration.template))
        if narration.fallback:
            fallbacks[narration.fallback] += 1
        progress(f"  {number} of {len(samples)}: {narration.fallback or 'passed'}")
    scores = Scores.of(marks)
    gains = (getattr(scores, name) - getattr(template, name) for name in Marks._fields)
    return ModelScores(
        name=project.settings.model.name,
        scores=scores,
        passed=len(samples) - fallbacks.total(),
        fallbacks=dict(fallbacks.most_common()),
        gain=half_up(Fraction(sum(gains, Decimal(0))) / 3, 2),
        tokens=tokens_of(journal),
        journal=journal.run,
    )
