"""Sets a head office's figures against the sum of its branches', and names each part of the difference.

No remainder is named by default. Rows that no run has filed are summed from the head office's own tables, and so are
those of a branch whose run read other tables. What is then left is unexplained, unless the form declares it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from bythebook.core import Cell, Number, Text, exactly, half_up, listed, tr
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.tables.branch_rows import codes_in
from bythebook.filing.ties.additivity import Additivity
from bythebook.filing.ties.records import Remainder, RemainderKind, Tie, TiedForm, TiedTotal
from bythebook.filing.trace.drilldown import Drill
from bythebook.lineage.models import models_of
from bythebook.lineage.rows import by_fact
from bythebook.lineage.second_sum import Totals
from bythebook.rulebook.tables import ByBranch

Amounts = dict[Cell, Fraction]
"""Cells that are zero may be left out."""
_NAMED = 10
"""Up to so many uncovered codes are summed one by one. More are summed together, since each takes a pass."""


def tie_of(head: FilingRecords, runs: Mapping[str, Mapping[str, FilingRecords]], drill: Drill) -> Tie:
    """`runs` are those of the branches, by form and entity."""
    additivity = Additivity(head)
    every = {run.id: run for by_entity in runs.values() for run in by_entity.values()}
    figures = {id_: _RunFigures(run) for id_, run in ({head.id: head} | every).items()}
    forms = (
        _FormTie(figures[head.id], {e: figures[run.id] for e, run in own.items()}, form, additivity, drill).result()
        for form, own in runs.items()
    )
    digests = {id_: one.run.digest for id_, one in figures.items()}
    return Tie(entity=head.request.entity, period=head.request.period, run=head.id, digests=digests, forms=tuple(forms))


class _RunFigures:
    """A run's figures by form, so that thirty runs are each read through once."""

    def __init__(self, run: FilingRecords) -> None:
        self.run, self.tables = run, run.snapshot.tables
        self.adjusted = _by_form((figure.cell, figure.exact) for figure in run.figures.figures)
        self.adjustments = _by_form((move.cell, move.adjustment) for move in run.figures.moves)


def _by_form(values: Iterable[tuple[Cell, Number | None]]) -> dict[str, Amounts]:
    found = defaultdict[str, Amounts](dict)
    for cell, value in values:
        if value:
            found[cell.form][cell] = Fraction(value)
    return found


class _FormTie:
    def __init__(
        self, head: _RunFigures, branches: Mapping[str, _RunFigures], form: str, additivity: Additivity, drill: Drill
    ) -> None:
        self._head, self._branches, self._name, self._drill = head, branches, form, drill
        self._forms, self._parts = head.run.forms, head.run.plan.entity.parts
        self._weights, self._not_tied = additivity.of_form(form)
        beneath = dict.fromkeys(cell for weights in self._weights.values() for cell in weights)
        self._measured = defaultdict[str, list[Cell]](list)
        for cell in (cell for cell in beneath if self._forms[cell.form].cells[cell].measure):
            self._measured[cell.form].append(cell)

    def result(self) -> TiedForm:
        ours = self._head.adjusted[self._name]
        theirs = _total(one.adjusted[self._name] for one in self._branches.values())
        named = self._with_amounts([*self._uncovered(), *self._not_run(), *self._adjusted(), *self._apart()])
        explained = ({cell: Fraction(amount) for cell, amount in one.amounts} for one in named)
        remainders = [*named, *self._with_amounts(self._rest(_total([ours], less=[theirs, *explained])))]
        differing = {cell for one in remainders for cell, _ in one.amounts}
        totals = (
            TiedTotal(cell=cell, head_office=_written(ours.get(cell)), branches=_written(theirs.get(cell)))
            for cell in self._weights
            if cell in differing
        )
        return TiedForm(
            form=self._name,
            runs={entity: one.run.id for entity, one in self._branches.items()},
            additive=len(self._weights),
            not_tied=self._not_tied,
            totals=tuple(totals),
            remainders=tuple(remainders),
            rounding=self._rounding(_total([ours], less=[theirs])),
        )

    def _uncovered(self) -> Iterator[Remainder]:
        run = self._head.run
        tables = [self._head.tables[name] for name in self._counted] if not self._unsplit else []
        own = (table for table in tables if table.contract.by_branch is not ByBranch.SHARED)
        present = {code for table in own for code in codes_in(self._drill.session, run, table)}
        if run.snapshot.branches:
            present &= set(run.snapshot.branches)
        codes = sorted(present.difference(*self._parts.values()))
        groups: list[tuple[str, ...]] = [(code,) for code in codes] if len(codes) <= _NAMED else [tuple(codes)]
        for group in groups:
            names = _some([code or tr("(blank)") for code in group])
            says = tr("rows of the branch {codes}, which no entity covers", codes=names)
            yield self._remainder(RemainderKind.UNCOVERED, group, says, self._summed(group))

    def _not_run(self) -> Iterator[Remainder]:
        if self._missing and not self._unsplit:
            codes = tuple(code for entity in self._missing for code in self._parts[entity])
            says = tr("rows of {entities}, with no finished run of the form", entities=_some(self._missing))
            yield self._remainder(RemainderKind.NOT_RUN, self._missing, says, self._summed(codes))

    def _adjusted(self) -> Iterator[Remainder]:
        head = self._head.run.request.entity
        for entity, figures in ({head: self._head} | dict(self._branches)).items():
            if moved := figures.adjustments[self._name]:
                says = tr("approved adjustments of {entity}", entity=entity)
                amounts = moved if entity == head else _total([], less=[moved])
                yield self._remainder(RemainderKind.ADJUSTED, [entity], says, amounts)

    def _apart(self) -> Iterator[Remainder]:
        """What the head office's own tables give a branch, beyond what its run computed from others."""
        for entity, figures in self._branches.items() if not self._unsplit else ():
            if differences := list(dict.fromkeys(self._differences(entity, figures))):
                about = {"entity": entity, "run": figures.run.id, "what": listed(differences)}
                says = tr("{entity} ({run}) and its head office were run with different {what}", **about)
                own = [self._summed(self._parts[entity]), figures.adjustments[self._name]]
                amounts = _total(own, less=[figures.adjusted[self._name]])
                yield self._remainder(RemainderKind.UNEXPLAINED, [entity], says, amounts)

    def _differences(self, entity: str, figures: _RunFigures) -> Iterator[str]:
        head, run = self._head.run, figures.run
        if set(run.plan.entity.branches) != set(self._parts[entity]):
            yield "`branches`"
        yield from (f"${id_}" for id_, value in run.parameters.items() if head.parameters.get(id_, value) != value)
        for form in dict.fromkeys((self._name, *self._measured)):
            skill = head.computes[form]
            if form not in run.computes or run.computes[form].hash != skill.hash:
                yield skill.manifest.name
                continue
            tables = skill.manifest.allow.tables
            yield from (name for name in tables if figures.tables[name].hashes != self._head.tables[name].hashes)

    def _rest(self, amounts: Amounts) -> Iterator[Remainder]:
        """A formula takes a reason from the cells beneath it, once those of them that have none are at zero."""
        by_reason = defaultdict[Text | None, Amounts](dict)
        for cell in (cell for cell in self._weights if cell in amounts):
            moved = [part for part in self._weights[cell] if part in amounts or part.form != self._name] or [cell]
            reasons = [self._declared(part) for part in moved]
            by_reason[reasons[0] if all(reasons) else self._declared(cell)][cell] = amounts[cell]
        for reason, own in by_reason.items():
            if reason:
                yield self._remainder(RemainderKind.ACROSS_BRANCHES, (), reason, own)
            else:
                yield self._remainder(RemainderKind.UNEXPLAINED, (), self._why_unexplained(), own)

    def _declared(self, cell: Cell) -> Text | None:
        return next((one.reason for one in self._forms[cell.form].across_branches if cell.row in one.rows), None)

    def _why_unexplained(self) -> Text:
        if self._unsplit:
            return tr("the head office's {tables} names no branch, so it cannot be split", tables=listed(self._unsplit))
        return tr("the form's models do not add up by branch, and its `across_branches` does not say why")

    def _rounding(self, differences: Amounts) -> Decimal:
        form, filed = self._forms[self._name], self._head.run.filed
        theirs, largest = [one.run.filed for one in self._branches.values()], Fraction(0)
        for cell in self._weights:
            apart = (filed.get(cell) or 0) - sum(one.get(cell) or 0 for one in theirs)
            if apart or cell in differences:
                exact = form.in_filed_unit(cell, differences.get(cell, Fraction(0)))
                largest = max(largest, abs(Fraction(apart) - exact))
        return half_up(largest, form.unit.places)

    def _summed(self, codes: tuple[str, ...]) -> Amounts:
        """The additive cells, from those branches' rows in the head office's tables."""
        run, measured = self._head.run, Amounts()
        for name, cells in self._measured.items():
            facts, models = self._drill.facts(run, name, branches=codes), models_of(run.computes[name])
            for rules in by_fact(self._forms[name].cells[cell] for cell in cells):
                assert rules[0].measure
                relation = models.facts[rules[0].measure.fact].relation
                rows, types = facts.relation(relation), models.models[relation].types
                measured |= Totals(self._drill.session, rows, types, rules).cells()
        return {
            cell: sum((weight * measured.get(part, 0) for part, weight in weights.items()), Fraction(0))
            for cell, weights in self._weights.items()
        }

    @cached_property
    def _missing(self) -> list[str]:
        return [entity for entity in self._parts if entity not in self._branches]

    @cached_property
    def _counted(self) -> list[str]:
        manifests = (self._head.run.computes[form].manifest for form in self._measured)
        return sorted({table for one in manifests for table in one.allow.tables if table not in one.lookups})

    @cached_property
    def _unsplit(self) -> list[str]:
        return [name for name in self._counted if not self._head.tables[name].branch]

    def _remainder(self, kind: RemainderKind, whose: Sequence[str], says: Text, amounts: Amounts) -> Remainder:
        own = ((cell, _written(amounts[cell])) for cell in self._weights if amounts.get(cell))
        return Remainder(kind=kind, whose=tuple(whose), says=says, amounts=tuple(own))

    @staticmethod
    def _with_amounts(remainders: Iterable[Remainder]) -> list[Remainder]:
        return [one for one in remainders if one.amounts]


def _total(plus: Iterable[Amounts], less: Iterable[Amounts] = ()) -> Amounts:
    total = defaultdict[Cell, Fraction](Fraction)
    for amounts in plus:
        for cell, amount in amounts.items():
            total[cell] += amount
    for amounts in less:
        for cell, amount in amounts.items():
            total[cell] -= amount
    return {cell: amount for cell, amount in total.items() if amount}


def _some(names: Sequence[str | Text]) -> Text:
    return listed(names if len(names) <= _NAMED else [*names[:3], "…", f"{names[-1]} ({len(names)})"])


def _written(amount: Fraction | None) -> Number:
    return exactly(amount or Fraction(0), least=2)
