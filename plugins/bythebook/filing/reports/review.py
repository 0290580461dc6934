"""All that one reader is shown of a run, gathered from its records."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import repeat
from typing import TypeVar

from bythebook.checks.amendments import Amendment
from bythebook.checks.book import OutsideForms
from bythebook.checks.cells import CellResults, Check, CheckResult
from bythebook.checks.inputs import InputResults
from bythebook.compute.adjusting import Adjusted, Adjustments
from bythebook.compute.rounding import Filed
from bythebook.core import Cell, Finding, Record, Severity, Text, digest, half_up
from bythebook.filing.builtin_skills import CHANGES
from bythebook.filing.diagnosis.naming import Namer
from bythebook.filing.diagnosis.narration import offers
from bythebook.filing.diagnosis.records import Diagnosis, grouped_by_cause
from bythebook.filing.editions.resubmission import resubmission_of
from bythebook.filing.masking import Viewer
from bythebook.filing.priors import Priors
from bythebook.filing.records import DefinitionsInForce, FilingPlan, VarianceResults
from bythebook.filing.reports.form_review import FormReview
from bythebook.filing.reports.indicators import indicator_lines
from bythebook.filing.reports.listings import Lister
from bythebook.filing.reports.resubmission import Resubmission
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.steps.policy import Policy
from bythebook.filing.ties.records import recorded_tie
from bythebook.filing.trace.chain import chains_of
from bythebook.harness.access import MASK
from bythebook.harness.approval import OPEN_QUERIES, ApprovalChain, Obstacle, SignOff
from bythebook.harness.events import QueryExplained, Rejected
from bythebook.harness.proposals import AppliedProposal, Change, Proposals, ProposalState
from bythebook.harness.queries import assignments, explanations, replaced_explanations
from bythebook.harness.workflows.releasing import DoNotSend
from bythebook.intake.overlay import Corrections, Fate
from bythebook.lineage.graph import Layer
from bythebook.llm.briefs import Language
from bythebook.notation.verdicts import CheckStatus
from bythebook.pages.narratives import RecordedNarration
from bythebook.rulebook.grid.captions import CellCaption, caption_of
from bythebook.rulebook.parameters import Parameters

UNREACHED = "unreached"
T = TypeVar("T")
R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class ChangeReview:
    id: str
    title: Text
    approved: AppliedProposal
    lines: Sequence[Mapping[str, str]]
    """Each line has its `fate` in this run."""

    @property
    def by_fate(self) -> dict[str, list[dict[str, str]]]:
        found = defaultdict(list)
        for line in self.lines:
            found[line["fate"]].append({name: value for name, value in line.items() if name != "fate"})
        return dict(found)


class Review:
    """A run that stopped early lacks the later records, and what comes from them is then empty.

    What is slow to gather waits until a page asks for it.
    """

    def __init__(
        self,
        viewer: Viewer,
        digest: str,
        editions: Mapping[str, int],
        obstacles: Sequence[Obstacle] = (),
        labels: Mapping[str, Sequence[DoNotSend]] | None = None,
        to_sign: str | None = None,
    ) -> None:
        """`labels` say why a form's edition must not be sent. `to_sign` also covers any rewritten explanation."""
        self._viewer, run = viewer, viewer.run
        self.run, self.digest, self.to_sign = run.id, digest, to_sign or digest
        self.obstacles, self._labels, self._sees = obstacles, labels or {}, viewer.reader.sees
        self.period, self.maker = run.request.period, run.maker
        self.is_test, self.is_rehearsal, self.stopped = run.is_test, bool(run.request.rehearsal), run.is_stopped
        self.findings, self.withheld_changes = viewer.findings, 0
        self._read_basis(viewer)
        self._read_figures(viewer, editions)
        self._read_acts(run)
        if not viewer.sees_all_forms:
            self._withhold_what_quotes_figures()

    def _read_basis(self, viewer: Viewer) -> None:
        run = viewer.run
        plan, priors = run.maybe(Step.PLAN, FilingPlan), run.maybe(Step.PRIORS, Priors)
        in_force, inputs = run.maybe(Step.DEFINITIONS, DefinitionsInForce), run.maybe(Step.CHECK_INPUTS, InputResults)
        self.entity = plan.entity if plan else run.project.entity(run.request.entity)
        self.policy = Policy.of(run).whole if plan else {}
        self.sources = plan.sources if plan else {}
        self.skills = {call.skill: call for call in plan.plan.calls} if plan else {}
        self.changes = [_change(viewer, id_, approved) for id_, approved in plan.proposals.items()] if plan else []
        self.definitions = in_force.definitions if in_force else {}
        self.priors = priors.priors if priors else ()
        self.tables = run.snapshot.tables
        self.input_checks = inputs.passed if inputs else {}

    def _read_figures(self, viewer: Viewer, editions: Mapping[str, int]) -> None:
        """Only the forms that the reader may see are read, and their texts are masked."""
        run = viewer.run
        figures, filed = run.maybe(Step.ADJUST, Adjusted), run.maybe(Step.ROUND, Filed)
        checked, compared = run.maybe(Step.CHECK_CELLS, CellResults), run.maybe(Step.COMPARE, VarianceResults)
        names = filter(self._sees, run.forms) if run.hashes(Step.PLAN) else ()
        latest = {prior.form: prior for prior in sorted(self.priors, key=lambda prior: prior.period.end)}
        self.pages = {name: FormReview(run, name, filed, editions.get(name), latest.get(name)) for name in names}
        self.forms = list(self.pages.values())
        self._layouts = {name: page.form for name, page in self.pages.items()}
        self.parameters = run.parameters if figures else {}
        self.figures = self._seen(figures.by_cell() if figures else {})
        for cell, figure in self.figures.items():
            if figure.text:
                self.figures[cell] = figure.model_copy(update={"text": viewer.text(cell, figure.text)})
        self.moves = self._seen({move.cell: move for move in figures.moves} if figures else {})
        self.filed = self._seen(filed.by_cell() if filed else {})
        self.moved = self._seen({figure.cell: figure for figure in filed.moved} if filed else {})
        self.movements = self._seen({one.cell: one for one in compared.movements} if compared else {})
        self.indicators = indicator_lines(run, self._sees)
        self.results = checked.results if checked else ()
        self.way_round = run.way_round

    def _read_acts(self, run: Run) -> None:
        self.journal = run.journal.entries()
        self.tie = (tie := recorded_tie(run)) and tie.only(self._sees)
        self.explanations, self.assignments = explanations(run.journal), assignments(run.journal)
        self.rejections = [event for one in (*run.earlier_runs(), run) for event in one.journal.events(Rejected)]
        proposals = Proposals(run.journal.store, run.request.entity)
        self.pending = [proposal.id for proposal in proposals.of(self.period, ProposalState.PROPOSED)]
        is_signable = run.hashes(Step.ROUND) and not run.is_stopped
        chains = SignOff(run.journal, self.digest, run.findings, run.approvers).chains if is_signable else {}
        self.signers = {form: chain for form, chain in chains.items() if self._sees(form)}

    def _seen(self, by_cell: Mapping[Cell, T]) -> dict[Cell, T]:
        return {cell: value for cell, value in by_cell.items() if self._sees(cell.form)}

    def _withhold_what_quotes_figures(self) -> None:
        """Whatever people have written may quote the figures of a form that is not the reader's."""
        shown = [change for change in self.changes if all("table" in line for line in change.lines)]
        self.changes, self.withheld_changes = shown, len(self.changes) - len(shown)
        self.explanations = {id_: _masked(event, "text") for id_, event in self.explanations.items()}
        self.rejections = [_masked(event, "comment") for event in self.rejections]
        self.journal = [_masked(entry, "text") for entry in self.journal]

    @cached_property
    def diagnoses(self) -> list[Diagnosis]:
        return self._viewer.diagnoses

    @cached_property
    def narratives(self) -> dict[Language, dict[str, RecordedNarration]]:
        return {language: offers(self._viewer, language) for language in Language}

    @cached_property
    def chains(self) -> dict[Cell, list[Layer]]:
        return self._seen(chains_of(self._viewer.run) if self.figures else {})

    @cached_property
    def resubmission(self) -> Resubmission | None:
        return resubmission_of(self._viewer.run, self._viewer.text) if self._viewer.sees_all_forms else None

    @cached_property
    def lister(self) -> Lister:
        namer = Namer.of(self._viewer.run)
        return Lister(namer.tables, namer.names, self._layouts)

    @cached_property
    def parameter_names(self) -> dict[str, Text]:
        """These are today's, since a run keeps only the values."""
        return {id_: one.name for id_, one in Parameters.load(self._viewer.run.project.root).by_id.items()}

    @cached_property
    def replaced_explanations(self) -> dict[str, list[QueryExplained]]:
        found = replaced_explanations(self._viewer.run.journal)
        return found if self._viewer.sees_all_forms else {id_: [] for id_ in found}

    def caption(self, cell: Cell | str) -> CellCaption | None:
        """There is none for a cell of a form that the run or the reader lacks."""
        return caption_of(self._layouts, cell)

    def figure_of(self, cell: Cell) -> Decimal | None:
        """The filed figure; or, in a run that stopped before rounding, a trial one."""
        exact, form = self.figures[cell].exact, self._layouts[cell.form]
        if cell in self.filed or exact is None:
            return self.filed.get(cell)
        return half_up(form.in_filed_unit(cell, exact), form.places(cell))

    def findings_on(self, form: str) -> list[Finding]:
        return [finding for finding, forms in self._forms_named if form in forms]

    @cached_property
    def _forms_named(self) -> list[tuple[Finding, set[str]]]:
        return [(finding, self._viewer.forms_of(finding)) for finding in self.findings]

    @property
    def signed_alike(self) -> list[tuple[list[str], str | None, ApprovalChain]]:
        """The forms that have one owner, and the same signatures given and to come."""
        groups: dict[object, tuple[list[str], str | None, ApprovalChain]] = {}
        for form, chain in self.signers.items():
            owner = self.entity.signoff[form].owner if form in self.entity.signoff else None
            groups.setdefault(repr((owner, chain)), ([], owner, chain))[0].append(form)
        return list(groups.values())

    @cached_property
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
        if self.signers and all(chain.is_complete for chain in self.signers.values()):
            return "approved"
        return "queried" if self.open_queries else "ready"

    @property
    def labelled(self) -> dict[DoNotSend, list[str]]:
        """The forms that each label is on."""
        found = {label: [form for form, labels in self._labels.items() if label in labels] for label in DoNotSend}
        return {label: forms for label, forms in found.items() if forms}

    @property
    def mark(self) -> str:
        return mark_of(self.obstacles)

    @property
    def open_queries(self) -> list[Finding]:
        return [finding for finding in self.of(Severity.QUERY) if finding.id not in self.explanations]

    def by_cause(self, severity: str) -> list[tuple[list[Finding], Diagnosis | None]]:
        return grouped_by_cause(self.of(severity), self.diagnoses)

    def corrections_to(self, tables: Sequence[str]) -> list[str]:
        """The proposals that have changed rows of those tables, or of the sources that they are staged from."""
        if not self.changes:
            return []
        names = set(tables).union(*(self.tables[name].staged_from for name in tables if name in self.tables))
        return [
            change.id
            for change in self.changes
            if CHANGES[change.approved.kind] is Corrections
            and any(line.get("table") in names and line["fate"] == Fate.APPLIED for line in change.lines)
        ]

    def of(self, severity: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == severity]

    @cached_property
    def results_by_check(self) -> dict[str, list[CheckResult]]:
        found = defaultdict(list)
        for result in self.results:
            found[result.check].append(result)
        return dict(found)

    @property
    def unevaluated(self) -> dict[Text, list[Check]]:
        """The checks that could not be evaluated, by the reason."""
        found = defaultdict(list)
        for check in (check for page in self.forms for check in page.checks.checks):
            for reason in dict.fromkeys(one.reason for one in self.results_by_check.get(check.id, ()) if one.reason):
                found[reason].append(check)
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


def _masked(record: R, field: str) -> R:
    return record.model_copy(update={field: MASK if getattr(record, field) else ""})


def _change(viewer: Viewer, id_: str, approved: AppliedProposal) -> ChangeReview:
    change = viewer.run.files.record(approved.change, CHANGES[approved.kind])
    fated = zip(change.lines(), _fates(viewer.run, id_, change), strict=False)
    lines = [viewer.columns.correction(line | {"fate": fate}) for line, fate in fated]
    return ChangeReview(id_, change.title, approved, lines)


def _fates(run: Run, id_: str, change: Change) -> Iterator[str]:
    """What became of each line. A run that stopped early has not reached them all."""
    match change:
        case Corrections():
            fates = {name: iter(table.fates.get(id_, ())) for name, table in run.snapshot.tables.items()}
            return (next(fates.get(one.table, iter(())), UNREACHED) for one in change.corrections)
        case Adjustments():
            adjusted = run.maybe(Step.ADJUST, Adjusted)
            fate = Fate.LAPSED if adjusted and id_ in adjusted.lapsed else Fate.APPLIED
            return (fate if adjusted and one.cell.form in run.forms else UNREACHED for one in change.adjustments)
        case Amendment():
            calls = (call.arguments.get("amended", {}).get(change.check) for call in run.plan.plan.calls)
            return repeat(Fate.APPLIED if change.now.model_dump(mode="json") in calls else Fate.LAPSED)
        case OutsideForms():
            later = [other for other_id, other in run.changes(OutsideForms).items() if other_id > id_]
            replaced = {*run.forms, *(form for other in later for form in other.subjects)}
            return (Fate.LAPSED if cell.form in replaced else Fate.APPLIED for cell, _ in change.values)
    return repeat(Fate.APPLIED)
