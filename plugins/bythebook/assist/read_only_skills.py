"""The skills that only read: on definitions, traces, replays and reports. They share the registry with all others."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic

from pydantic import Field

from bythebook.assist.search import applicability, versions
from bythebook.assist.search.index import SearchIndex
from bythebook.assist.search.search import Search, SearchResult
from bythebook.core import Cell, Period, Record, Refused, Sha256, Text
from bythebook.filing.diagnosis import briefing
from bythebook.filing.diagnosis.differences import ManualDifference
from bythebook.filing.dual.comparison import Comparison, latest
from bythebook.filing.masking import Viewer
from bythebook.filing.reports import advice
from bythebook.filing.reports.gathering import review_for
from bythebook.filing.reports.page import render
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.trace import chain as tracing, impact
from bythebook.filing.trace.chain import Trace
from bythebook.filing.trace.drilldown import drilling
from bythebook.filing.trace.row_viewer import RowViewer
from bythebook.filing.workflow import FILING
from bythebook.harness.access import Clearance
from bythebook.harness.logbook import refusals_journalled
from bythebook.harness.skills.kinds import SkillFamily, all_skills
from bythebook.harness.skills.registry import python_skill
from bythebook.harness.skills.skill import A, Action, Arguments, Contract, R, Skill
from bythebook.llm.briefs import Language, Narrative, by_template
from bythebook.rulebook.forms import FormId
from bythebook.rulebook.project import Project

_Function = Callable[[Clearance, A], R]


class InPeriod(Arguments):
    period: Period
    entity: str | None = None

    def rules(self, project: Project) -> Rules:
        return Rules(project, project.entity(self.entity), self.period)


class SearchArguments(Arguments):
    question: str
    period: Period
    limit: int = Field(default=5, ge=1, le=20)


class DefinitionArguments(InPeriod):
    definition: str


class TargetArguments(InPeriod):
    target: str


class TwoVersions(Arguments):
    old: str
    new: str
    run: str | None = None


class TwoRegulations(TwoVersions):
    only: tuple[str, ...] = ()


class RunArguments(Arguments):
    run: str

    def viewer(self, reader: Clearance) -> Viewer:
        return Viewer(Run.find(reader.project, self.run), reader)


class CellArguments(RunArguments):
    cell: str


class RowsArguments(CellArguments):
    by: tuple[str, ...] = ()
    limit: int = Field(default=200, ge=1, le=10_000)


class CellInPeriod(InPeriod):
    cell: str

    def viewer(self, reader: Clearance) -> Viewer:
        form, project = Cell.parse(self.cell).form, reader.project
        reader.require_forms([form], f"read {self.cell}")
        return Viewer(briefing.run_of(project, project.entity(self.entity).id, form, self.period), reader)


class FormInPeriod(InPeriod):
    form: FormId
    cell: str | None = None
    """With a cell, only that one is compared."""

    def run(self, reader: Clearance) -> Run:
        reader.require_forms([self.form], f"compare {self.form}")
        if self.cell and Cell.parse(self.cell).form != self.form:
            raise Refused("{cell} is no cell of {form}.", cell=self.cell, form=self.form)
        return briefing.run_of(reader.project, reader.project.entity(self.entity).id, self.form, self.period)


class TwoPeriods(FormInPeriod):
    against: Period


class CellExplanation(Record):
    run: str
    narratives: dict[Language, Narrative]


class CellChanges(Record):
    run: str
    unit: Text
    rows: tuple[briefing.CellChange, ...]
    """The cells that differ, or the one that was asked for."""


class ManualDifferences(Record):
    run: str
    comparison: str
    unit: Text
    rows: tuple[ManualDifference, ...]


class TraceResult(Record):
    chain: Trace


class ImpactResult(Record):
    cells: tuple[str, ...]
    checks: tuple[str, ...]
    editions: tuple[str, ...]


class RowsResult(Record):
    rows: tuple[dict[str, str], ...]
    is_whole: bool


class ReplayResult(Record):
    recorded: Sha256
    digest: Sha256
    differing: tuple[str, ...]


class ReportResult(Record):
    html: str


@dataclass(frozen=True)
class ReadOnlySkill(Generic[A, R]):
    skill: Skill
    family: SkillFamily
    contract: Contract[A, R]
    function: _Function[A, R]


READ_ONLY: dict[str, ReadOnlySkill[Any, Any]] = {}


def _read_only(family: SkillFamily, *actions: Action) -> Callable[[_Function[A, R]], _Function[A, R]]:
    """The function's name is the skill's, and its annotations are the contract."""

    def register(function: _Function[A, R]) -> _Function[A, R]:
        name, types = function.__name__, function.__annotations__
        contract = Contract(name, types["given"], types["return"], frozenset(actions))
        READ_ONLY[name] = ReadOnlySkill(python_skill(name, "1.0.0", name, *actions), family, contract, function)
        return function

    return register


@_read_only(SkillFamily.DEFINITION, Action.READ_RULEBOOK)
def look_up(reader: Clearance, given: SearchArguments) -> SearchResult:
    return Search(SearchIndex(reader.project, given.period)).find_on_record(given.question, given.limit, reader.name)


@_read_only(SkillFamily.DEFINITION, Action.READ_RULEBOOK)
def definition_applies(reader: Clearance, given: DefinitionArguments) -> applicability.Applicability:
    return applicability.applies(given.rules(reader.project), given.definition.partition("@")[0])


@_read_only(SkillFamily.DEFINITION, Action.READ_RULEBOOK, Action.READ_SNAPSHOT, Action.RUN_SQL)
def compare_definitions(reader: Clearance, given: TwoVersions) -> versions.DefinitionDiff:
    return versions.compare_definitions(reader, given.old, given.new, given.run)


@_read_only(SkillFamily.DEFINITION, Action.READ_RULEBOOK, Action.READ_SNAPSHOT, Action.RUN_SQL)
def compare_regulations(reader: Clearance, given: TwoRegulations) -> versions.RegulationDiff:
    return versions.compare_regulations(reader, given.old, given.new, given.only, given.run)


@_read_only(SkillFamily.TRACE, Action.READ_CELLS)
def trace_cell(reader: Clearance, given: CellArguments) -> TraceResult:
    cell = Cell.parse(given.cell)
    reader.require_forms([cell.form], f"trace {given.run} {cell}")
    return TraceResult(chain=tracing.trace(Viewer(Run.find(reader.project, given.run), reader), cell))


@_read_only(SkillFamily.TRACE, Action.READ_CELLS, Action.READ_HISTORY)
def trace_in_period(reader: Clearance, given: CellInPeriod) -> TraceResult:
    return TraceResult(chain=tracing.trace(given.viewer(reader), Cell.parse(given.cell)))


@_read_only(SkillFamily.TRACE, Action.READ_CELLS, Action.READ_HISTORY, Action.READ_SNAPSHOT, Action.RUN_SQL)
def explain_cell(reader: Clearance, given: CellInPeriod) -> CellExplanation:
    viewer, cell = given.viewer(reader), Cell.parse(given.cell)
    told = {language: by_template(briefing.explanation(viewer, cell, language)) for language in Language}
    return CellExplanation(run=viewer.run.id, narratives=told)


@_read_only(SkillFamily.REPORT, Action.READ_CELLS, Action.READ_HISTORY)
def compare_periods(reader: Clearance, given: TwoPeriods) -> CellChanges:
    run = given.run(reader)
    form = run.forms[given.form]
    found = briefing.changes(run, [Cell.parse(given.cell)] if given.cell else list(form.cells), given.against)
    rows = tuple(one for one in found if given.cell or one.earlier != one.later)
    return CellChanges(run=run.id, unit=Text(zh=form.unit.zh, en=form.unit.en), rows=rows)


@_read_only(SkillFamily.REPORT, Action.READ_CELLS, Action.READ_HISTORY)
def compare_manual(reader: Clearance, given: FormInPeriod) -> ManualDifferences:
    """The differences are as the period's latest comparison found them."""
    run = given.run(reader)
    found = latest(Comparison.all(reader.project, run.request.entity), given.form).get(run.plan.periods[given.form])
    if found is None:
        raise Refused(
            "No manual {form} has been set beside {run}. Compare it with that file first.", form=given.form, run=run.id
        )
    own = (d for d in found.request.differences if d.cell.form == given.form and given.cell in (None, str(d.cell)))
    unit, rows = run.forms[given.form].unit, tuple(map(Viewer(found.run, reader).difference, own))
    return ManualDifferences(run=found.run.id, comparison=found.id, unit=Text(zh=unit.zh, en=unit.en), rows=rows)


@_read_only(SkillFamily.TRACE, Action.READ_RULEBOOK, Action.READ_HISTORY)
def trace_impact(reader: Clearance, given: TargetArguments) -> ImpactResult:
    found = impact.impact(given.rules(reader.project), given.target)
    editions = tuple(str(edition) for edition, _ in found.editions)
    return ImpactResult(cells=tuple(map(str, found.cells)), checks=tuple(found.checks), editions=editions)


@_read_only(SkillFamily.REPLAY, Action.READ_SNAPSHOT, Action.RUN_SQL)
def replay_rows(reader: Clearance, given: RowsArguments) -> RowsResult:
    viewer, cell = given.viewer(reader), Cell.parse(given.cell)
    with drilling(viewer.run.project) as drill:
        header, lines = RowViewer(viewer, cell).lines(drill, given.by)
        rows = [dict(zip(header, line, strict=True)) for line in islice(lines, given.limit + 1)]
    return RowsResult(rows=tuple(rows[: given.limit]), is_whole=len(rows) <= given.limit)


@_read_only(SkillFamily.REPLAY, Action.READ_DELIVERY, Action.READ_SNAPSHOT, Action.RUN_SQL)
def replay_run(reader: Clearance, given: RunArguments) -> ReplayResult:
    again = FILING.replayed(Run.find(reader.project, given.run))
    return ReplayResult(recorded=again.recorded or "", digest=again.digest or "", differing=tuple(again.differing))


@_read_only(SkillFamily.REPORT, Action.READ_CELLS)
def data_quality(reader: Clearance, given: RunArguments) -> advice.Quality:
    return advice.quality(review_for(given.viewer(reader)))


@_read_only(SkillFamily.REPORT, Action.READ_CELLS)
def review_report(reader: Clearance, given: RunArguments) -> ReportResult:
    return ReportResult(html=render(review_for(given.viewer(reader))))


@_read_only(SkillFamily.REPORT, Action.READ_CELLS)
def review_advice(reader: Clearance, given: RunArguments) -> advice.Advice:
    return advice.advice(review_for(given.viewer(reader)))


def named(project: Project, ref: str) -> Skill:
    """A name by itself stands for the highest version."""
    if ref in READ_ONLY:
        return READ_ONLY[ref].skill
    registry = all_skills(project)
    versions = [skill for skill in registry.skills.values() if skill.manifest.name == ref]
    return max(versions, key=lambda skill: skill.manifest.order) if versions else registry.named(ref)


def call(reader: Clearance, ref: str, arguments: Mapping[str, Any]) -> Record:
    with refusals_journalled(reader.project, reader.name, f"skills call {ref}"):
        skill = named(reader.project, ref)
        if (own := READ_ONLY.get(skill.manifest.kind)) is None:
            raise Refused("{skill} makes or checks figures, so only a run's plan can call it.", skill=skill.ref)
        given = own.contract.admit(skill, arguments)
    result: Record = own.function(reader, given)
    return result
