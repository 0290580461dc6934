"""All that a reviewer is shown of a run."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import TypeVar

from bythebook.checks.cells import CheckResult, Checks
from bythebook.compute.adjusting import Move
from bythebook.compute.figures import Figure
from bythebook.compute.forms import Upstream
from bythebook.compute.periods import Movement
from bythebook.compute.rounding import FiledFigure
from bythebook.core import Cell, Finding, Period, Record, Severity, Text, digest
from bythebook.filing.diagnosis.records import Diagnosis, grouped_by_cause
from bythebook.filing.reports.official import FilledWorkbook
from bythebook.filing.reports.resubmission import Resubmission
from bythebook.harness.access import MASK
from bythebook.harness.approval import OPEN_QUERIES, ApprovalChain, Obstacle
from bythebook.harness.entry import Entry
from bythebook.harness.events import FindingAssigned, QueryExplained, Rejected
from bythebook.harness.proposals import AppliedProposal
from bythebook.harness.releasing import DoNotSend
from bythebook.intake.overlay import Fate
from bythebook.intake.snapshot import SnapshotTable
from bythebook.lineage.graph import Layer
from bythebook.llm.briefs import Language
from bythebook.notation.verdicts import CheckStatus
from bythebook.pages.narratives import RecordedNarration
from bythebook.rulebook.definitions import Definition
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form
from bythebook.rulebook.sources import Registration

UNREACHED = "unreached"
T = TypeVar("T")
Written = TypeVar("Written", bound=Record)


@dataclass(frozen=True)
class ChangeReview:
    id: str
    title: Text
    approved: AppliedProposal
    lines: Sequence[Mapping[str, str]]
    """Each with its `fate` in this run."""

    def applies_to(self, tables: Collection[str]) -> bool:
        return any(line.get("table") in tables and line["fate"] == Fate.APPLIED for line in self.lines)


@dataclass(frozen=True)
class FormReview:
    form: Form
    period: Period
    skill: str
    upstream: Mapping[str, Upstream]
    checks: Checks
    is_filed: bool
    """False where the form was computed only because a check ties it to one that is filed."""
    is_gray: bool
    edition: int | None
    is_held: bool
    official: FilledWorkbook | None
    due: date


@dataclass(frozen=True)
class Review:
    run: str
    digest: str
    to_sign: str
    """What `approve --digest` takes: the digest, or one that also covers an explanation that has been rewritten."""
    obstacles: Sequence[Obstacle]
    """Why it cannot be signed, as that stood when the review was gathered."""
    labels: Mapping[str, Sequence[DoNotSend]]
    """By form: why its edition must not be sent, as that stood then too."""
    policy: Mapping[str, str]
    entity: Entity
    period: Period
    is_test: bool
    is_rehearsal: bool
    stopped: bool
    findings: Sequence[Finding]
    diagnoses: Sequence[Diagnosis]
    chains: Mapping[Cell, Sequence[Layer]]
    explanations: Mapping[str, QueryExplained]
    assignments: Mapping[str, FindingAssigned]
    signers: Mapping[str, ApprovalChain]
    """By form. A stopped run has none."""
    rejections: Sequence[Rejected]
    """Of this run, and of the period's earlier ones."""
    changes: Sequence[ChangeReview]
    pending: Sequence[str]
    moves: Mapping[Cell, Move]
    resubmission: Resubmission | None
    sources: Mapping[str, Registration]
    journal: Sequence[Entry]
    forms: Sequence[FormReview]
    definitions: Mapping[str, Definition]
    tables: Mapping[str, SnapshotTable]
    input_checks: Mapping[str, Mapping[str, bool]]
    figures: Mapping[Cell, Figure]
    filed: Mapping[Cell, Decimal | None]
    moved: Sequence[FiledFigure]
    movements: Mapping[Cell, Movement]
    priors: Sequence[tuple[str, Period, str]]
    """Each earlier return that was used: its form, its period and its source."""
    results: Sequence[CheckResult]
    skills: Mapping[str, str]
    narratives: Mapping[Language, Mapping[str, RecordedNarration]]
    """Then by finding."""

    def only(self, sees: Callable[[str], bool]) -> "Review":
        """Without the other forms' figures, and without what people have written, which may quote them."""
        if all(sees(page.form.form) for page in self.forms):
            return self

        def own(by_cell: Mapping[Cell, T]) -> dict[Cell, T]:
            return {cell: value for cell, value in by_cell.items() if sees(cell.form)}

        def blank(record: Written, words: str = "text") -> Written:
            return record.model_copy(update={words: MASK if getattr(record, words) else ""})

        return replace(
            self,
            forms=[page for page in self.forms if sees(page.form.form)],
            chains=own(self.chains),
            moves=own(self.moves),
            figures=own(self.figures),
            filed=own(self.filed),
            movements=own(self.movements),
            moved=[figure for figure in self.moved if sees(figure.cell.form)],
            changes=[change for change in self.changes if all("table" in line for line in change.lines)],
            resubmission=None,
            explanations={id_: blank(entry) for id_, entry in self.explanations.items()},
            rejections=[blank(event, "comment") for event in self.rejections],
            journal=list(map(blank, self.journal)),
            signers={form: line for form, line in self.signers.items() if sees(form)},
        )

    @property
    def maker(self) -> str:
        return self.journal[0].actor

    @property
    def verdict(self) -> str:
        if self.stopped:
            return "stopped"
        if self.is_rehearsal:
            return "rehearsal"
        if any(form.edition for form in self.forms):
            return "released"
        if any(entry.run == self.run for entry in self.rejections):
            return "rejected"
        if self.forms and not any(form.is_filed for form in self.forms):
            return "gray"
        if any(obstacle.rule != OPEN_QUERIES for obstacle in self.obstacles):
            return "blocked"
        if self.signers and all(line.is_complete for line in self.signers.values()):
            return "approved"
        return "queried" if self.open_queries else "ready"

    @property
    def labelled(self) -> dict[DoNotSend, list[str]]:
        """The forms that each label is on."""
        found = {label: [form for form, own in self.labels.items() if label in own] for label in DoNotSend}
        return {label: forms for label, forms in found.items() if forms}

    @property
    def mark(self) -> str:
        return mark_of(self.obstacles)

    @property
    def open_queries(self) -> list[Finding]:
        return [finding for finding in self.of(Severity.QUERY) if finding.id not in self.explanations]

    def by_cause(self, severity: str) -> list[tuple[list[Finding], Diagnosis | None]]:
        return grouped_by_cause(self.of(severity), self.diagnoses)

    def beneath(self, tables: Sequence[str]) -> set[str]:
        """Those tables, and the sources that they are staged from."""
        return {
            *tables,
            *(source for name in tables if name in self.tables for source in self.tables[name].staged_from),
        }

    def of(self, severity: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == severity]

    @cached_property
    def results_by_check(self) -> dict[str, list[CheckResult]]:
        found = defaultdict(list)
        for result in self.results:
            found[result.check].append(result)
        return dict(found)

    def tally(self, check: str | None = None) -> Counter[CheckStatus]:
        return Counter(r.status for r in (self.results_by_check.get(check, ()) if check else self.results))

    @property
    def input_tally(self) -> Counter[bool]:
        return Counter(passed for checks in self.input_checks.values() for passed in checks.values())

    @cached_property
    def flagged(self) -> dict[str, Severity]:
        """The gravest finding on each cell."""
        ordered = (finding for severity in reversed(Severity) for finding in self.of(severity))
        return {cell: finding.severity for finding in ordered for cell in finding.cells}


def mark_of(obstacles: Sequence[Obstacle]) -> str:
    """A report carries it, so that a later reader can tell whether the page still gives the right obstacles."""
    return digest(["obstacles", *(obstacle.message.en for obstacle in obstacles)])
