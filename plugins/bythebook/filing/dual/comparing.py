"""Sets a manual return beside a run, cell by cell."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path

from bythebook.checks.book import Values
from bythebook.checks.totals import totals_of
from bythebook.compute.adjusting import Totals
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Cell, Refused, half_up, tr
from bythebook.filing.diagnosis.causes import Causes
from bythebook.filing.diagnosis.differences import Cause, ComparedCell, ManualDifference
from bythebook.filing.dual.comparison import Comparison, ComparisonRequest, ManualForm
from bythebook.filing.dual.gray import gray_forms
from bythebook.filing.dual.own_exports import is_own_export
from bythebook.filing.editions.history import History, Import, ImportedReturn
from bythebook.filing.editions.imports import ends_in, keep_import
from bythebook.filing.priors import FiledForm
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.trace.drilldown import Drill, drilling
from bythebook.filing.trace.movement import run_for
from bythebook.harness.skills.registry import Registry
from bythebook.harness.states import State
from bythebook.intake.returns.figures import FilledReturn
from bythebook.intake.returns.filled import filled_forms
from bythebook.intake.values import Damaged
from bythebook.rulebook.forms import CellKind, Form
from bythebook.store.durable import reading

MAX_BYTES = 256 << 20


def compare(run: Run, path: Path, actor: str, permit: Callable[[Iterable[str]], None] = lambda _: None) -> Comparison:
    """`permit` is given the forms that the file holds, and may refuse them."""
    if run.state is State.RUNNING or Step.ADJUST not in run.steps:
        raise Refused("{run} is {state}, and has no figures to compare.", run=run.id, state=run.state)
    if run.request.rehearsal:
        raise Refused(
            "{run} is a rehearsal. `bythebook skills regress` sets a version beside the manual returns.", run=run.id
        )
    skipped: list[str] = []
    with reading(path):
        if path.stat().st_size > MAX_BYTES:
            raise Refused("it is over {limit} MiB", limit=MAX_BYTES >> 20)
        delivered = run.files.put_file(path)
        manual, own = _read(run, run.files.path(delivered), path.name, skipped)
    permit(manual)
    with drilling(run.project) as drill:
        twin = ManualComparer(run, drill)
        differences = [one for form, values in manual.items() for one in twin.differences(form, values)]
    forms = {
        name: ManualForm(
            period=run.plan.periods[name],
            values=tuple(values.items()),
            not_given=tuple(cell for cell in run.forms[name].cells if cell not in values and run.filed[cell]),
            is_own=name in own,
        )
        for name, values in manual.items()
    }
    record = ComparisonRequest(
        run=run.id,
        file=path.name,
        delivered=delivered,
        is_trial=run.is_stopped,
        forms=forms,
        differences=tuple(differences),
        skipped=tuple(skipped),
    )
    with run.project.store.transaction():
        comparison = Comparison.open(run.project, run.request.entity, actor, record)
        _keep_as_history(comparison, actor)
    return comparison


class ManualComparer:
    """Finds a run's differences from any number of manual forms."""

    def __init__(self, run: Run, drill: Drill) -> None:
        self._run, self._drill = run, drill
        self._exact = run.figures.exact()
        self._known = cache(self._about)

    def differences(self, name: str, manual: Values) -> list[ManualDifference]:
        form, filed = self._run.forms[name], self._run.filed
        pairs = {
            cell: ComparedCell(
                cell,
                form.in_filed_unit(cell, exact),
                system,
                value,
                form.places(cell),
                form.cells[cell].kind is CellKind.COUNT,
            )
            for cell, value in manual.items()
            if value is not None and (system := filed[cell]) is not None and (exact := self._exact[cell]) is not None
        }
        found = Causes(form, pairs, *self._known(name), self._drill.facts(self._run, name)).differences()
        for cell, value in manual.items():
            if (value is None) != (filed[cell] is None):
                found[cell] = ManualDifference(
                    cell=cell, system=filed[cell], manual=value, cause=Cause.UNEXPLAINED, detail=_BLANK
                )
        return [found[cell] for cell in form.cells if cell in found]

    def _about(self, name: str) -> tuple[Totals, dict[Cell, set[Decimal]], dict[str, dict[Cell, Fraction]]]:
        run = self._run
        return (
            totals_of(run.forms[name], run.checks[name], run.plan.entity.scope),
            self._earlier(name),
            dict(self._versions(name)),
        )

    def _earlier(self, name: str) -> dict[Cell, set[Decimal]]:
        """As it was filed, and as we computed it."""
        run, form, found = self._run, self._run.forms[name], dict[Cell, set[Decimal]]()
        previous = run.plan.periods[name].previous()
        for prior in History(run.project, run.request.entity).of(name, run.plan.periods[name]):
            for cell, value in run.files.record(prior.figures, FiledForm).values if prior.period == previous else ():
                found.setdefault(cell, set()).add(value)
        earlier = run_for(run, name, previous)
        for cell, exact in earlier.figures.exact().items() if earlier else ():
            if earlier and cell in form.cells and exact is not None:
                plain = half_up(form.in_filed_unit(cell, exact), form.places(cell))
                found.setdefault(cell, set()).update({plain, earlier.filed[cell] or plain})
        return found

    def _versions(self, name: str) -> Iterator[tuple[str, dict[Cell, Fraction]]]:
        run, form, own = self._run, self._run.forms[name], self._run.computes[name]
        adjusted = {move.cell: move.adjustment or 0 for move in run.figures.moves}
        for skill in Registry(run.project.root).skills.values():
            others = sorted(skill.bundle.definitions.keys() - own.bundle.definitions.keys())
            if (skill.manifest.kind, skill.manifest.subject) == (COMPUTE.kind, name) and others:
                # A version that needs a column which this snapshot lacks cannot have been used on it.
                with suppress(Refused):
                    cells = self._drill.facts(run, name, skill=skill).cells(form_of(skill)).items()
                    values = {c: form.in_filed_unit(c, v + adjusted.get(c, 0)) for c, v in cells if c in form.cells}
                    yield ", ".join(others), values


_BLANK = tr("one is blank, and a blank is not a zero")


def _read(run: Run, stored: Path, name: str, skipped: list[str]) -> tuple[dict[str, Values], set[str]]:
    """Returns each form's figures, and the forms that are our own export."""
    found: dict[str, Values] = {}
    own = set()
    for form, titles, one in filled_forms(stored, name, run.forms, skipped, dash=Decimal(0)):
        period, values = run.plan.periods[form.form], dict(_values(run, form, one))
        if (ends := ends_in(form, *titles, year_end=period.year_end)) and period.end not in ends:
            skipped.append(f"{name}: the title of {form.form} is dated {min(ends)}, and the run is for {period}")
        if not any(values.values()) and any(run.filed[cell] for cell in form.cells) and titles:
            skipped.append(f"{name}: {form.form} is blank")
        elif found.setdefault(form.form, values) is not values:
            raise Refused("it holds {form} twice", form=form.form)
        elif is_own_export(run, stored, name, form.form, titles, values):
            own.add(form.form)
            skipped.append(f"{name}: {form.form} is our own export, unedited, and so counts for no clean period")
    if not any(found.values()):
        raise Refused("\n".join([f"it has no figure of {', '.join(run.forms)}", *skipped]))
    return found, own


def _values(run: Run, form: Form, one: FilledReturn) -> Iterator[tuple[Cell, Decimal | None]]:
    """As a spreadsheet would show them, to the form's places."""
    for cell, rule in form.cells.items():
        if (cell.row, cell.column) not in one.values:
            continue
        value = one.values[cell.row, cell.column]
        if isinstance(value, Damaged):
            raise Refused("{cell}: {value}", cell=cell, value=value)
        if value and rule.kind is CellKind.PERCENT and (ours := run.filed[cell]):
            # 4.35% is 0.0435 in one workbook and 4.35 in the next.
            value = min(value, value.scaleb(2), key=lambda reading: abs(reading - ours))
        yield (
            cell,
            value
            if value is None or (rule.kind is CellKind.COUNT and value % 1)
            else half_up(value, form.places(cell)),
        )


def _keep_as_history(comparison: Comparison, actor: str) -> None:
    """A gray form is filed by hand, so that is what later periods start from."""
    run, record = comparison.run, comparison.request
    history, gray, returns = History(run.project, run.request.entity), gray_forms(run.project, run.request.entity), []
    for name, form in record.forms.items():
        cells = run.forms[name].cells
        figures = FiledForm.of({cell: value for cell, value in form.values if cells[cell].kind is not CellKind.PERCENT})
        stored, known = run.files.put_record(figures), history.imported(name).get(form.period)
        if name in gray and not form.not_given and not form.is_own and not (known and known.figures == stored):
            about = {
                "file": record.file,
                "delivered": record.delivered,
                "figures": stored,
                "cells": len(figures.values),
            }
            returns.append(ImportedReturn.model_validate({"form": name, "period": form.period, **about}))
    if returns:
        is_test = run.plan.is_test or run.project.is_test
        kept = Import(entity=run.request.entity, folder=comparison.id, returns=tuple(returns), is_test=is_test)
        keep_import(run.project, kept, actor)
