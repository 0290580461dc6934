"""The settings that can change a figure or silence a finding. A change since the last edition takes two people."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from operator import not_

from pydantic import Field

from bythebook.checks.book import Values
from bythebook.checks.controls import CONTROLS
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.checks.team_checks import OwnArguments
from bythebook.compute.figures import Figures
from bythebook.core import (
    MAX_ROWS,
    Cell,
    Finding,
    Number,
    Period,
    Record,
    Refused,
    Severity,
    Stored,
    Text,
    grouped,
    plain,
    shortest,
    tr,
)
from bythebook.core.period import DECEMBER
from bythebook.filing.context import FilingContext
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.steps.figures import compute_cells
from bythebook.filing.tables.steps import catalog_of, read_delivery, stage_tables
from bythebook.filing.tables.uploads import upload_of
from bythebook.harness.journal import Journal
from bythebook.harness.skills.plan import Call, Plan
from bythebook.harness.workflows.steps import Work, perform
from bythebook.intake.naming import TableNames
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.grid.cell_rules import CellKind
from bythebook.rulebook.project import Bands, Names
from bythebook.rulebook.sources import UNDECLARED, Registration, SourceDeclaration
from bythebook.store.store import Store

POLICY_CHANGED = "policy-changed"
UNSET = "–"
_QUOTED = 5
_LEFT_OUT = "absent.this_period"
_RETIRED = "retired"


class Policy(Record):
    settings: dict[str, str]
    """This has each value in words, by its path in the settings. One that is not set is left out."""
    sources: dict[str, dict[str, str]]
    """This has the same for each table that the run read, from its registration."""
    parameters: dict[str, str] = Field(default_factory=dict, exclude_if=not_)
    indicators: dict[str, str] = Field(default_factory=dict, exclude_if=not_)
    names: Names
    branches: tuple[str, ...]
    declarations: dict[str, SourceDeclaration] = Field(default_factory=dict, exclude_if=not_)
    """These three are kept whole, so that a later delivery can be computed under them."""

    @classmethod
    def of(cls, run: FilingRecords) -> "Policy":
        plan = run.plan
        settings = dict((*_of_names(plan.names), *_of_entity(plan.entity, run.request.period), *_of_calls(run)))
        settings |= _of_source(run, CONTROLS.table) if CONTROLS.table in plan.declarations else ()
        tables = (call.table for _, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS))
        return cls(
            settings={path: value for path, value in settings.items() if value},
            sources={table: dict(_of_source(run, table)) for table in tables},
            parameters={id_: plain(value) for id_, value in run.parameters.items()},
            indicators={one.indicator.id: str(one) for one in plan.indicators},
            names=plan.names,
            branches=plan.entity.branches,
            declarations=plan.declarations,
        )

    @property
    def whole(self) -> dict[str, str]:
        """The settings, with those of each source."""
        return self.settings | {path: words for own in self.sources.values() for path, words in own.items()}

    def before_declaring(self, later: "Policy", tables: Iterable[str]) -> "Policy":
        """This policy, as if its run had read those tables as the later one does, but with nothing declared."""
        sources = dict(self.sources)
        for table in tables:
            declared = {f"sources.{table}.{path}" for path in later.declarations[table].settings}
            sources[table] = {path: words for path, words in later.sources[table].items() if path not in declared}
        return self.model_copy(update={"sources": sources})

    def changes_since(self, old: "Policy") -> dict[str, tuple[str, str]]:
        """The old value and the new, by path. What only one of the runs read or worked out is no change."""
        was, now = dict(old.settings), dict(self.settings)
        for path in {_LEFT_OUT, _RETIRED} - now.keys():
            # A form that is left out of some periods is meant to be filed in the others.
            was.pop(path, None)
        for table in old.sources.keys() & self.sources.keys():
            was |= old.sources[table]
            now |= self.sources[table]
        for id_ in old.parameters.keys() & self.parameters.keys():
            was[f"parameters.{id_}"], now[f"parameters.{id_}"] = old.parameters[id_], self.parameters[id_]
        for id_ in old.indicators.keys() & self.indicators.keys():
            was[f"indicators.{id_}"], now[f"indicators.{id_}"] = old.indicators[id_], self.indicators[id_]
        paths = (path for path in sorted(was.keys() | now.keys()) if was.get(path) != now.get(path))
        return {path: (was.get(path, UNSET), now.get(path, UNSET)) for path in paths}


def _of_names(names: Names) -> Iterator[tuple[str, str]]:
    yield from ((f"names.files.{table}", _listed(words)) for table, words in names.files.items())
    yield from ((f"names.columns.{column}", _listed(words)) for column, words in names.columns.items())
    for column, codes in names.codes.items():
        yield from ((f"names.codes.{column}.{code}", _listed(words)) for code, words in codes.items())


def _of_entity(entity: Entity, period: Period) -> Iterator[tuple[str, str]]:
    yield "scope", entity.scope
    yield "also", _listed(entity.also)
    yield from ((f"kinds.{kind}", str(is_one).lower()) for kind, is_one in entity.kinds.items())
    yield "year_end", "" if entity.year_end == DECEMBER else str(entity.year_end)
    yield "forms", _listed(entity.forms or ())
    yield "branches", _listed(entity.branches)
    yield "part_of", entity.part_of or ""
    yield from ((f"parts.{id_}", _listed(codes)) for id_, codes in entity.parts.items())
    yield "own_tables", _listed(entity.own_tables)
    for form in sorted({nil.form for nil in entity.nil}):
        yield f"nil.{form}", _listed(row for nil in entity.nil if nil.form == form for row in nil.places)
    yield "absent", _listed(form for absent in entity.absent_in(None) for form in absent.forms)
    yield "absent.left_out", _listed(form for one in entity.absent_in(None) if one.left_out for form in one.forms)
    dated = (absent for absent in entity.absent_in(period) if absent.periods)
    yield _LEFT_OUT, _listed(form for absent in dated for form in absent.forms)
    yield _RETIRED, _listed(form for one in entity.absent_in(period) if one.retired_from for form in one.forms)
    for form, signers in entity.signoff.items():
        yield f"signoff.{form}", ", then ".join(map(str, signers.approvers))


def _of_calls(run: FilingRecords) -> Iterator[tuple[str, str]]:
    """The settings that a plan holds only as calls. Their skills are not loaded: a team's own may be gone by now."""
    own_checks = []
    for call in run.plan.plan.calls:
        if call.step == Step.ROUND:
            yield "rounding", call.skill.partition("@")[0]
        elif call.step == Step.COMPARE and "bands" in call.arguments:
            bands = Bands.model_validate(call.arguments["bands"])
            yield from ((f"variance.{name}", plain(shortest(value))) for name, value in bands)
        elif call.step == Step.COMPARE and call.arguments.keys() == OwnArguments.model_fields.keys():
            own_checks.append(call.skill)
    yield "own_checks", _listed(own_checks)


def _of_source(run: FilingRecords, table: str) -> Iterator[tuple[str, str]]:
    registration = run.plan.sources.get(table)
    if registration and registration.controls:
        yield f"sources.{table}.controls", _listed(registration.controls)
    if registration and registration.query:
        yield f"sources.{table}.query", " ".join(registration.query.split())
    if registration:
        yield from ((f"sources.{table}.{path}", words) for path, words in registration.settings.items())


def _listed(values: Iterable[str]) -> str:
    return ", ".join(sorted(set(values)))


class Precedent(Record):
    """The policy under which some of a run's forms were last released."""

    run: str
    period: Period
    forms: tuple[str, ...]
    policy: Policy


class Precedents(Stored):
    precedents: tuple[Precedent, ...]


def policy_findings(context: FilingContext) -> list[Finding]:
    return [_finding(context, precedent) for precedent in _departures(context.run)]


def changed_settings(run: FilingRecords) -> set[tuple[str, str, str]]:
    """Each form, with the path and the old value of each setting that has changed since its precedent."""
    policy = Policy.of(run)
    return {
        (form, path, old)
        for precedent in _departures(run)
        for form in precedent.forms
        for path, (old, _) in policy.changes_since(precedent.policy).items()
    }


def _departures(run: FilingRecords) -> list[Precedent]:
    """The precedents that the run's own policy differs from, one for each distinct policy."""
    if run.priors.policy is None:
        return []
    policy, found = Policy.of(run), dict[str, Precedent]()
    precedents = run.files.record(run.priors.policy, Precedents).precedents
    # Nobody has accepted the declaration of a table that no precedent read.
    unseen = (policy.declarations.keys() & policy.sources.keys()).difference(*(p.policy.sources for p in precedents))
    for released in precedents:
        precedent = released.model_copy(update={"policy": released.policy.before_declaring(policy, unseen)})
        if changes := policy.changes_since(precedent.policy):
            alike = found.get(repr(changes))
            forms = (*alike.forms, *precedent.forms) if alike else precedent.forms
            found[repr(changes)] = (alike or precedent).model_copy(update={"forms": forms})
    return list(found.values())


def _finding(context: FilingContext, precedent: Precedent) -> Finding:
    run = context.run
    changes = Policy.of(run).changes_since(precedent.policy)
    now, then = run.record(Step.COMPUTE, Figures).exact(), _figures_under(context, precedent.policy)
    moved = _largest_first(run, [cell for cell in now if cell.form in precedent.forms], then or now, now)
    quoted = "; ".join(f"{path}: {old} → {new}" for path, (old, new) in list(changes.items())[:_QUOTED])
    quoted += "; …" if len(changes) > _QUOTED else ""
    about = {"period": precedent.period, "run": precedent.run, "quoted": quoted, "effect": _effect(moved, then, now)}
    rows = [{"what": path, "old": old, "new": new} for path, (old, new) in changes.items()]
    rows += [{"what": str(cell), "old": plain((then or now)[cell]), "new": plain(now[cell])} for cell in moved]
    return Finding(
        severity=Severity.QUERY,
        takes_two=True,
        rule=POLICY_CHANGED,
        place=", ".join(sorted(precedent.forms)),
        message=tr("the policy has changed since {period} was released ({run}): {quoted}. {effect}", **about),
        next_step=tr(
            "If the change is meant, give its reason with `bythebook explain`, and have somebody else approve. "
            "Otherwise undo it, and run again."
        ),
        cells=tuple(map(str, moved)),
        rows=tuple(rows[: len(changes) + MAX_ROWS]),
        count=len(rows),
    )


def _effect(moved: list[Cell], then: Values | None, now: Values) -> Text:
    if then is None:
        return tr("The old policy cannot read this delivery, so any cell may rest on the change")
    if not moved:
        return tr("It moves no computed figure")
    largest = "; ".join(f"{cell}: {_amount(then[cell])} → {_amount(now[cell])}" for cell in moved[:_QUOTED])
    about = {"count": len(moved), "largest": largest}
    return tr("It moves {count:,} cells. The largest moves, in the base unit, are {largest}", **about)


def _amount(value: Number | None) -> str:
    return UNSET if value is None else grouped(value)


def _largest_first(run: FilingRecords, cells: list[Cell], then: Values, now: Values) -> list[Cell]:
    """The cells that differ, with amounts of money before counts and ratios."""

    def weight(cell: Cell) -> tuple[bool, Fraction]:
        is_money = run.forms[cell.form].cells[cell].kind is CellKind.AMOUNT
        return is_money, abs(Fraction(now[cell] or 0) - Fraction(then[cell] or 0))

    return sorted((cell for cell in cells if then[cell] != now[cell]), key=weight, reverse=True)


def _figures_under(context: FilingContext, old: Policy) -> Values | None:
    """Computes the run's files again under the old names, declarations, branches and parameters, if it can."""
    run = context.run
    unchanged = run.record(Step.COMPUTE, Figures).exact()
    # The files that the run kept are called what they are called today.
    names = old.names.model_copy(update={"files": run.plan.names.files})
    calls = tuple(_with_parameters(call, old) for call in run.plan.plan.calls)
    entity, sources = run.plan.entity.model_copy(update={"branches": old.branches}), _sources_under(run, old)
    plan = run.plan.model_copy(update={"names": names, "entity": entity, "plan": Plan(calls=calls), "sources": sources})
    if plan == run.plan:
        return unchanged
    try:
        for table, declaration in plan.declarations.items():
            TableNames(run.contracts[table], names, declared=declaration)
    except Refused:
        return None
    with run.files.scratch() as scratch:
        journal = Journal.open(
            Store.local(scratch / "store", run.files), run.journal.kind, run.id, run.maker, run.request
        )
        again = replace(context, run=run.on(journal))
        listed = upload_of(run.snapshot).listed(run.files)
        perform(journal, Step.PLAN, lambda: Work(plan))
        perform(journal, Step.PRIORS, lambda: Work(run.priors))
        catalog = catalog_of(again.run, listed)
        # A code that the old names lack is left blank, so the money that a new name places shows as moved.
        perform(journal, Step.SNAPSHOT, lambda: replace(read_delivery(again.run, catalog, None), findings=()))
        if not again.run.snapshot.tables.keys() >= run.snapshot.delivered.keys():
            return None
        perform(journal, Step.STAGE, partial(stage_tables, again))
        if again.run.is_stopped:
            return None
        if _content(again.run) == _content(run) and calls == run.plan.plan.calls:
            return unchanged
        perform(journal, Step.COMPUTE, partial(compute_cells, again))
        figures = again.run.maybe(Step.COMPUTE, Figures)
        return figures.exact() if figures else None


def _sources_under(run: FilingRecords, old: Policy) -> dict[str, Registration]:
    """A table of which the old policy says nothing is read as it is today."""
    sources = dict(run.plan.sources)
    for table in old.sources.keys() & run.snapshot.delivered.keys():
        if table in sources or table in old.declarations:
            sources[table] = sources.get(table, Registration()).read_as(old.declarations.get(table, UNDECLARED))
    return sources


def _with_parameters(call: Call, old: Policy) -> Call:
    if call.step != Step.COMPUTE or "parameters" not in call.arguments:
        return call
    values = {id_: old.parameters.get(id_, value) for id_, value in call.arguments["parameters"].items()}
    return call.model_copy(update={"arguments": call.arguments | {"parameters": values}})


def _content(run: FilingRecords) -> object:
    return run.snapshot.datasets(run.snapshot.tables), run.snapshot.branches
