"""The settings that can change a figure or silence a finding. A change since the last edition takes two people."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial

from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.checks.own import OwnArguments
from bythebook.compute.figures import Figures
from bythebook.core.amount import grouped, plain, shortest
from bythebook.core.cell import Cell
from bythebook.core.finding import MAX_ROWS, Finding, Severity
from bythebook.core.messages import tr
from bythebook.core.period import Period
from bythebook.core.record import Record, Stored, Text
from bythebook.filing.editions.history import History
from bythebook.filing.priors import Priors
from bythebook.filing.redelivery import redelivered
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.steps.computing import compute_cells
from bythebook.filing.tables import steps
from bythebook.harness.journal import Act
from bythebook.harness.steps import SYSTEM, Unobserved, Work, perform
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import CellKind
from bythebook.rulebook.project import Bands, Names

POLICY_CHANGED = "policy-changed"
UNSET = "–"
_QUOTED = 5

Exact = Mapping[Cell, Decimal | None]


class Policy(Record):
    settings: dict[str, str]
    """Each value in words, by its path in the settings. One that is not set is left out."""
    sources: dict[str, dict[str, str]]
    """The same for each table that the run read, from its registration."""
    names: Names
    branches: tuple[str, ...]
    """These two are kept whole, so that a later delivery can be computed under them."""

    @classmethod
    def of(cls, run: Run) -> "Policy":
        plan = run.plan
        settings = dict((*_of_names(plan.names), *_of_entity(plan.entity), *_of_calls(run)))
        tables = (call.table for _, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS))
        return cls(
            settings={path: value for path, value in settings.items() if value},
            sources={table: dict(_of_source(run, table)) for table in tables},
            names=plan.names,
            branches=plan.entity.branches,
        )

    def changes_since(self, old: "Policy") -> dict[str, tuple[str, str]]:
        """The old value and the new, by path. A table that only one of the two runs read is no change."""
        was, now = dict(old.settings), dict(self.settings)
        for table in old.sources.keys() & self.sources.keys():
            was |= old.sources[table]
            now |= self.sources[table]
        paths = (path for path in sorted(was.keys() | now.keys()) if was.get(path) != now.get(path))
        return {path: (was.get(path, UNSET), now.get(path, UNSET)) for path in paths}


class Precedent(Record):
    """The policy under which some of a run's forms were last released."""

    run: str
    period: Period
    forms: tuple[str, ...]
    policy: Policy


class Precedents(Stored):
    precedents: tuple[Precedent, ...]


def with_precedents(run: Run, priors: Priors) -> Priors:
    """Each form has its own, so that a change which one form's signers accepted is still put to another's."""
    editions = [] if run.request.rehearsal else History(run.project, run.request.entity).all_editions
    if not editions:
        return priors
    released = {edition.run.id: edition.run for edition in editions}
    released_at = {id_: one.journal.entries(Act.RELEASED)[0].at for id_, one in released.items()}
    in_order = sorted(editions, key=lambda edition: released_at[edition.run.id])
    last = {edition.form: edition.run.id for edition in in_order}
    forms: dict[str, list[str]] = defaultdict(list)
    for form in run.plan.filed:
        forms[last.get(form, in_order[-1].run.id)].append(form)
    precedents = (
        Precedent(run=id_, period=released[id_].request.period, forms=tuple(own), policy=Policy.of(released[id_]))
        for id_, own in forms.items()
    )
    return priors.model_copy(update={"policy": run.files.put_record(Precedents(precedents=tuple(precedents)))})


def _departures(run: Run) -> list[Precedent]:
    """The precedents that the run's own policy differs from, one for each distinct policy."""
    if run.priors.policy is None:
        return []
    own, found = Policy.of(run), dict[str, Precedent]()
    for precedent in run.files.record(run.priors.policy, Precedents).precedents:
        if changes := own.changes_since(precedent.policy):
            alike = found.get(repr(changes))
            forms = (*alike.forms, *precedent.forms) if alike else precedent.forms
            found[repr(changes)] = (alike or precedent).model_copy(update={"forms": forms})
    return list(found.values())


def changed_settings(run: Run) -> set[tuple[str, str, str]]:
    """Each form, with the path and the old value of each setting that has changed since its precedent."""
    own = Policy.of(run)
    return {
        (form, path, old)
        for precedent in _departures(run)
        for form in precedent.forms
        for path, (old, _) in own.changes_since(precedent.policy).items()
    }


def findings(run: Run) -> list[Finding]:
    return [_finding(run, precedent) for precedent in _departures(run)]


def _finding(run: Run, precedent: Precedent) -> Finding:
    changes = Policy.of(run).changes_since(precedent.policy)
    now, then = run.record(Step.COMPUTE, Figures).exact(), _figures_under(run, precedent.policy)
    moved = _largest_first(run, [cell for cell in now if cell.form in precedent.forms], then or now, now)
    quoted = "; ".join(f"{path}: {old} → {new}" for path, (old, new) in list(changes.items())[:_QUOTED])
    quoted += "; …" if len(changes) > _QUOTED else ""
    effect = _effect(moved, then, now)
    rows = [{"what": path, "old": old, "new": new} for path, (old, new) in changes.items()]
    rows += [{"what": str(cell), "old": plain((then or now)[cell]), "new": plain(now[cell])} for cell in moved]
    return Finding(
        severity=Severity.QUERY,
        takes_two=True,
        rule=POLICY_CHANGED,
        place=", ".join(sorted(precedent.forms)),
        message=tr(
            "the policy has changed since {period} was released ({run}): {quoted}. {effect}",
            period=precedent.period,
            run=precedent.run,
            quoted=quoted,
            effect=effect,
        ),
        next_step=tr(
            "If the change is meant, give its reason with `bythebook explain`, and have somebody else approve. "
            "Otherwise undo it, and run again."
        ),
        cells=tuple(map(str, moved)),
        rows=tuple(rows[: len(changes) + MAX_ROWS]),
        count=len(rows),
    )


def _effect(moved: list[Cell], then: Exact | None, now: Exact) -> Text:
    if then is None:
        return tr("The old policy cannot read this delivery, so any cell may rest on the change")
    if not moved:
        return tr("It moves no computed figure")
    largest = "; ".join(f"{cell}: {_amount(then[cell])} → {_amount(now[cell])}" for cell in moved[:_QUOTED])
    return tr(
        "It moves {count:,} cells. The largest moves, in the base unit, are {largest}",
        count=len(moved),
        largest=largest,
    )


def _amount(value: Decimal | None) -> str:
    return UNSET if value is None else grouped(value)


def _largest_first(run: Run, cells: list[Cell], then: Exact, now: Exact) -> list[Cell]:
    """The cells that differ, with amounts of money before counts and ratios."""

    def weight(cell: Cell) -> tuple[bool, Fraction]:
        is_money = run.forms[cell.form].cells[cell].kind is CellKind.AMOUNT
        return is_money, abs(Fraction(now[cell] or 0) - Fraction(then[cell] or 0))

    return sorted((cell for cell in cells if then[cell] != now[cell]), key=weight, reverse=True)


def _figures_under(run: Run, old: Policy) -> Exact | None:
    """The run's own files and skills, with the old names and branches. None if those give no figures."""
    own = run.record(Step.COMPUTE, Figures).exact()
    # The files that the run kept are called what they are called today.
    names = old.names.model_copy(update={"files": run.plan.names.files})
    if (names, old.branches) == (run.plan.names, run.plan.entity.branches):
        return own
    entity = run.plan.entity.model_copy(update={"branches": old.branches})
    plan = run.plan.model_copy(update={"names": names, "entity": entity})
    with run.files.scratch() as scratch:
        again = redelivered(run, scratch, {})
        again.journal.append(SYSTEM, Act.STEP, subject=Step.PLAN, record=again.files.put_record(plan))
        for step, work in ((Step.SNAPSHOT, _read_what_can_be), (Step.STAGE, steps.stage_tables)):
            perform(again.journal, step, partial(work, again), Unobserved())
            if again.is_stopped or not again.snapshot.tables.keys() >= run.snapshot.delivered.keys():
                return None
        if _content(again) == _content(run):
            return own
        perform(again.journal, Step.COMPUTE, partial(compute_cells, again), Unobserved())
        figures = again.maybe(Step.COMPUTE, Figures)
        return figures.exact() if figures else None


def _read_what_can_be(run: Run) -> Work:
    """A code that the old names lack is left blank, so the money that a new name places shows as moved."""
    return replace(steps.take_snapshot(run), findings=())


def _content(run: Run) -> object:
    return run.snapshot.datasets(run.snapshot.tables), run.snapshot.branches


def _of_names(names: Names) -> Iterator[tuple[str, str]]:
    yield from ((f"names.files.{table}", _listed(own)) for table, own in names.files.items())
    yield from ((f"names.columns.{column}", _listed(own)) for column, own in names.columns.items())
    for column, codes in names.codes.items():
        yield from ((f"names.codes.{column}.{code}", _listed(own)) for code, own in codes.items())


def _of_entity(entity: Entity) -> Iterator[tuple[str, str]]:
    yield "scope", entity.scope.value
    yield "forms", _listed(entity.forms or ())
    yield "branches", _listed(entity.branches)
    yield "own_tables", _listed(entity.own_tables)
    for form in {nil.form for nil in entity.nil}:
        yield f"nil.{form}", _listed(tuple(row for nil in entity.nil if nil.form == form for row in nil.rows))
    yield "absent", _listed(tuple(form for absent in entity.absent for form in absent.forms))
    for form, signers in entity.signoff.items():
        yield f"signoff.{form}", ", then ".join(map(str, signers.approvers))


def _of_calls(run: Run) -> Iterator[tuple[str, str]]:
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
    yield "own_checks", _listed(tuple(own_checks))


def _of_source(run: Run, table: str) -> Iterator[tuple[str, str]]:
    registration = run.plan.sources.get(table)
    if registration and registration.controls:
        yield f"sources.{table}.controls", _listed(registration.controls)
    if registration and registration.query:
        yield f"sources.{table}.query", " ".join(registration.query.split())


def _listed(values: tuple[str, ...]) -> str:
    return ", ".join(sorted(set(values)))
