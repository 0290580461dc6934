"""Scores narratives on labelled cases: the template's against its baseline, and a model's against the template's."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Literal

from bythebook.casework.sar.briefing import SLOTS, brief_of
from bythebook.casework.sar.cases import Case, cases_of
from bythebook.casework.sar.screening import Screening
from bythebook.casework.sar.tracing import untraced
from bythebook.core.amount import Exact, grouped, half_up
from bythebook.core.errors import Refused
from bythebook.core.period import Period
from bythebook.core.record import Record, Stored
from bythebook.filing.records import Rehearsal, Request
from bythebook.harness.access import Clearance
from bythebook.harness.journal import MODEL_TASK, SCREENING, Journal
from bythebook.harness.skills.registry import Lock
from bythebook.harness.steps import SYSTEM, Unobserved
from bythebook.llm.briefs import Brief, Language, Narrative, by_template
from bythebook.llm.exchanges import ModelConnection, tokens_of
from bythebook.llm.gateway import Gateway
from bythebook.rulebook import documents
from bythebook.rulebook.project import Project
from bythebook.store.store import Store

LABELS = "evals/labels.yaml"
BASELINE = "evals/baseline.yaml"
FLOOR = Fraction(1, 2)
"""Of any one text's readability."""
_LONGEST = {Language.ZH: 110, Language.EN: 220}
_OPENING = 10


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


class Scores(Record):
    """In percent: three means, and the share of texts that reach the floor."""

    coverage: Exact
    citations: Exact
    readability: Exact
    readable: Exact

    @classmethod
    def of(cls, marks: Sequence[tuple[Fraction, Fraction, Fraction]]) -> "Scores":
        columns = zip(*((*one, Fraction(one[2] >= FLOOR)) for one in marks), strict=True)
        means = (half_up(sum(column, Fraction(0)) * 100 / len(marks), 2) for column in columns)
        return cls.model_validate(dict(zip(cls.model_fields, means, strict=True)))

    def below(self, other: "Scores", *names: str) -> Iterator[str]:
        theirs = dict(other)
        return (
            f"{n} is {value}, below {theirs[n]}" for n, value in self if value < theirs[n] and n in (names or theirs)
        )


class EvalBaseline(Record):
    format: Literal["1"] = "1"
    cases: int
    template: Scores


class ModelScores(Record):
    name: str
    scores: Scores
    """With the template's text wherever the model's fell back."""
    passed: int
    fallbacks: dict[str, int]
    gain: Exact
    """In points, over the three means together."""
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

    def marks(self, narrative: Narrative) -> tuple[Fraction, Fraction, Fraction]:
        return (
            self._coverage(narrative),
            Fraction(self._cites_truly(narrative)),
            readability(narrative, self.case.language),
        )

    def _coverage(self, narrative: Narrative) -> Fraction:
        label, match, said = self.label, self.case.matches[self.label.rule], self.case.language.of
        wanted = {
            "introduction": [label.account, said(match.typology.name)],
            "who": [label.holder],
            "what": [grouped(label.amount)],
            "when": [str(label.first), str(label.last)],
            "where": [label.place],
            "why": [match.skill],
            "how": [said(match.typology.how).rstrip(".。")[1:]],
            "summary": [str(label.first), str(label.last), grouped(label.amount)],
        }
        texts = {paragraph.slot: paragraph.text for paragraph in narrative.paragraphs}
        return Fraction(sum(all(word in texts.get(slot, "") for word in wanted[slot]) for slot in SLOTS), len(SLOTS))

    def _cites_truly(self, narrative: Narrative) -> bool:
        cited = {id_ for fact in self.brief.facts.values() for id_ in fact.cites}
        return cited == set(self.label.evidence) and not untraced(self.case, narrative)


def readability(narrative: Narrative, language: Language) -> Fraction:
    """The share of sentences that are short enough and said once. One that begins as the last did counts half."""
    sentences = [s for p in narrative.paragraphs for s in re.split(r"(?<=。)|(?<=\.) (?=[A-Z])", p.text) if s]
    openings = [re.sub(r"[0-9]", "0", sentence[:_OPENING]) for sentence in sentences]
    times = Counter(sentences)
    good = (
        (len(sentence) <= _LONGEST[language] and times[sentence] == 1) * (1 if before == own else 2)
        for sentence, (before, own) in zip(sentences, pairwise(["", *openings]), strict=True)
    )
    return Fraction(sum(good), 2 * len(sentences))


def evaluate(project: Project, pack: Path, key: str | None, progress: Callable[[str], None]) -> Evaluation:
    """`pack` is the project whose rules and cases are used. The model, and its budget, are `project`'s.

    With no `key` no model is asked. Under the same one again, none is asked what it has already answered.
    """
    labels = documents.load(pack, LABELS, Labels)
    samples, missed = _samples(project, Project.find(pack), labels)
    nothing = [(Fraction(0), Fraction(0), Fraction(0))] * len(missed)
    template = Scores.of([*(one.marks(by_template(one.brief)) for one in samples), *nothing])
    regressions = [f"no rule finds the {label.rule} in {label.account}" for label in missed[:3]]
    if (pack / BASELINE).exists():
        baseline = documents.load(pack, BASELINE, EvalBaseline)
        regressions += [f"the template's {text}" for text in template.below(baseline.template)]
        regressions += [f"there are {len(labels.cases)} cases, and were {baseline.cases}"] * (
            len(labels.cases) < baseline.cases
        )
    else:
        regressions.append(f"there is no {BASELINE}")
    model = _model(project, key, samples, nothing, template, progress) if key and project.settings.model else None
    worse = model.scores.below(template, "coverage", "citations", "readable") if model else ()
    regressions += [f"the model's {text}" for text in worse]
    return Evaluation(cases=len(labels.cases), template=template, model=model, regressions=tuple(regressions))


def _samples(project: Project, pack: Project, labels: Labels) -> tuple[list[_Sample], list[LabelledCase]]:
    """Through the real rules, in a store that is thrown away."""
    rehearsal = Rehearsal(skills=Lock.load(pack.root).skills, rules_of=labels.period)
    entity, data = pack.settings.entities[0].id, str(pack.root / "evals")
    request = Request(entity=entity, period=labels.period, data=data, rehearsal=rehearsal)
    with project.store.files.scratch() as scratch:
        apart = replace(pack, url_of=project.url_of, own_store=Store.local(scratch))
        screening = Screening(apart, Journal.open(apart.store, SCREENING, "evals", SYSTEM, request))
        screening.advance(observer=Unobserved())
        if screening.is_stopped:
            raise Refused("The cases in evals could not be screened: {findings}.", findings=screening.findings[0])
        cases = {(c.holder.account_id, c.language): c for language in Language for c in cases_of(screening, language)}
    found = [(label, cases.get((label.account, label.language))) for label in labels.cases]
    reader = Clearance.model(project)
    samples = [_Sample(label, c, brief_of(c, reader)) for label, c in found if c and label.rule in c.matches]
    return samples, [label for label, case in found if not case or label.rule not in case.matches]


def _model(
    project: Project,
    key: str,
    samples: Sequence[_Sample],
    missed: Sequence[tuple[Fraction, Fraction, Fraction]],
    template: Scores,
    progress: Callable[[str], None],
) -> ModelScores:
    assert project.settings.model
    journal, line = Journal.only(project.store, MODEL_TASK, key, SYSTEM, Stored()), None
    marks, fallbacks = [*missed], Counter[str]()
    for number, sample in enumerate(samples, 1):
        narration = Gateway(line := ModelConnection(project, journal, part=f"/{number}", after=line)).word(sample.brief)
        marks.append(sample.marks(narration.worded or narration.template))
        fallbacks.update(filter(None, [narration.fallback]))
        progress(f"  {number} of {len(samples)}: {narration.fallback or 'passed'}")
    scores = Scores.of(marks)
    gains = (getattr(scores, name) - getattr(template, name) for name in ("coverage", "citations", "readability"))
    return ModelScores(
        name=project.settings.model.name,
        scores=scores,
        passed=len(samples) - fallbacks.total(),
        fallbacks=dict(fallbacks.most_common()),
        gain=half_up(Fraction(sum(gains, Decimal(0))) / 3, 2),
        tokens=tokens_of(journal),
        journal=journal.run,
    )
