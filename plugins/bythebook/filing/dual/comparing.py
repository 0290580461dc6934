"""Sets a manual return beside a run, cell by cell."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Cell, Refused, Text, folded, half_up, joined, listed, tr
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
from bythebook.harness.workflows.states import State
from bythebook.intake.damage import Damaged
from bythebook.intake.returns.figures import FilledReturn
from bythebook.intake.returns.filled import filled_forms
from bythebook.intake.values import SPREADSHEET_DIGITS
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellKind
from bythebook.store.durable import reading

MAX_BYTES = 256 << 20


Values = Mapping[Cell, Decimal | None]
Texts = Mapping[Cell, str]


def compare(run: Run, paths: Sequence[Path], actor: str, permit: Callable[[Iterable[str]], None]) -> list[Comparison]:
    """Each file makes a comparison, or none does. `permit` is given the forms that one holds, and may refuse them."""
    if run.state is State.RUNNING or Step.ADJUST not in run.steps:
        raise Refused("{run} is {state}, and has no figures to compare.", run=run.id, state=run.state)
    if run.request.rehearsal:
        raise Refused(
            "{run} is a rehearsal. `bythebook skills regress` sets a version beside the manual returns.", run=run.id
        )
    records = [_compared(run, path, permit) for path in paths]
    for form, count in Counter(form for record in records for form in record.forms).items():
        if count > 1:
            files = listed(record.file for record in records if form in record.forms)
            raise Refused("{form} is in each of {files}. Keep the one that was filed.", form=form, files=files)
    with run.project.store.transaction():
        comparisons = [Comparison.open(run.project, run.request.entity, actor, record) for record in records]
        for comparison in comparisons:
            _keep_as_history(comparison, actor)
    return comparisons


def _compared(run: Run, path: Path, permit: Callable[[Iterable[str]], None]) -> ComparisonRequest:
    skipped: list[Text] = []
    with reading(path):
        if path.stat().st_size > MAX_BYTES:
            raise Refused("it is over {limit} MiB", limit=MAX_BYTES >> 20)
        delivered = run.files.put_file(path)
        manual, texts, exports = _read(run, run.files.path(delivered), path.name, skipped)
    permit(manual)
    with drilling(run.project) as drill:
        differences = [one for form in manual for one in _differences(run, drill, form, manual[form], texts[form])]
    forms = {
        name: ManualForm(
            period=run.plan.periods[name],
            values=tuple(values.items()),
            texts=tuple(texts[name].items()),
            not_given=tuple(
                cell for cell in _filled(run, run.forms[name]) if cell not in values and cell not in texts[name]
            ),
            is_own=name in exports,
        )
        for name, values in manual.items()
    }
    return ComparisonRequest(
        run=run.id,
        file=path.name,
        delivered=delivered,
        is_trial=run.is_stopped,
        forms=forms,
        differences=tuple(differences),
        notes=tuple(skipped),
    )


def _read(
    run: Run, stored: Path, name: str, skipped: list[Text]
) -> tuple[dict[str, Values], dict[str, Texts], set[str]]:
    """Returns each form's figures, its texts, and the forms that are our own export."""
    texts: dict[str, Texts] = {}
    found, exports, notes = dict[str, Values](), set[str](), list[Text]()
    for form, titles, one in filled_forms(stored, name, run.forms, skipped, dash=Decimal(0)):
        period, values = run.plan.periods[form.form], dict(_values(run, form, one))
        if (ends := ends_in(form, *titles, year_end=period.year_end)) and period.end not in ends:
            dates = {"form": form.form, "day": min(ends), "period": period}
            notes.append(tr("the title of {form} is dated {day}, and the run is for {period}", **dates))
        if titles and _filled(run, form) and not any(v for c, v in values.items() if not form.cells[c].is_constant):
            notes.append(tr("{form} is blank", form=form.form))
            continue
        if found.setdefault(form.form, values) is not values:
            raise Refused("it holds {form} twice", form=form.form)
        worded = (cell for cell in form.filed_cells if not form.cells[cell].kind.is_number)
        texts[form.form] = {cell: one.texts[cell.row, cell.column] for cell in worded if cell[1:] in one.texts}
        if is_own_export(run, stored, name, form.form, titles, values):
            exports.add(form.form)
            notes.append(tr("{form} is our own export, unedited, and so counts for no clean period", form=form.form))
    if not any(found.values()):
        empty = tr("it has no figure of {forms}", forms=listed(run.forms))
        raise Refused(joined([empty, *skipped, *notes], "\n"))
    skipped += (joined([name, note], ": ") for note in notes)
    return found, texts, exports


def _filled(run: Run, form: Form) -> list[Cell]:
    """The cells in which we filed something that the blank form does not print."""
    return [cell for cell in form.filed_cells if run.as_filed[cell] and not form.cells[cell].is_constant]


def _values(run: Run, form: Form, one: FilledReturn) -> Iterator[tuple[Cell, Decimal | None]]:
    """The figures are taken as a spreadsheet would show them, to the form's places."""
    unused = form.unused(run.filed)
    for cell in form.filed_cells:
        rule = form.cells[cell]
        if (cell.row, cell.column) not in one.values or not rule.kind.is_number:
            continue
        value = one.values[cell.row, cell.column]
        if isinstance(value, Damaged):
            if rule.kind is not CellKind.PERCENT or value.shown != "#DIV/0!":
                raise Refused("{cell}: {value}", cell=cell, value=value)
            value = None
        # The blank form's formulas show zeros in the rows that a list does not reach.
        if cell in unused and not value:
            value = None
        if value and rule.kind is CellKind.PERCENT and (ours := run.filed[cell]):
            # 4.35% is 0.0435 in one workbook and 4.35 in the next.
            value = min(value, value.scaleb(2), key=lambda reading: abs(reading - ours))
        if value is not None and not (rule.kind is CellKind.COUNT and value % 1):
            value = half_up(value, form.places(cell))
        yield cell, value


def _differences(run: Run, drill: Drill, name: str, manual: Values, texts: Texts) -> list[ManualDifference]:
    form, exacts = run.forms[name], run.figures.exact()
    pairs, found = dict[Cell, ComparedCell](), dict[Cell, ManualDifference]()
    for cell, value in manual.items():
        system, exact, is_count = run.filed[cell], exacts[cell], form.cells[cell].kind is CellKind.COUNT
        if value is not None and system is not None and exact is not None:
            pairs[cell] = ComparedCell(
                cell, form.in_filed_unit(cell, exact), system, value, form.places(cell), is_count
            )
        elif (value is None) != (system is None):
            detail = tr("one is blank, and a blank is not a zero")
            found[cell] = ManualDifference(
                cell=cell, system=system, manual=value, cause=Cause.UNEXPLAINED, detail=detail
            )
    found |= {one.cell: one for one in _text_differences(run, form, texts)}
    totals, versions = run.totals(name), dict(_versions(run, drill, form))
    earlier, facts = _last_period(run, form), drill.facts(run, name)
    found |= Causes(form, pairs, totals, earlier, versions, facts, run.formulas, exacts).differences()
    return [found[cell] for cell in form.cells if cell in found]


def _text_differences(run: Run, form: Form, texts: Texts) -> Iterator[ManualDifference]:
    """Spaces, case, the width of characters and the way of writing a day make no difference."""
    for cell, text in texts.items():
        rule, ours = form.cells[cell], str(run.as_filed[cell] or "")
        is_printed = rule.is_constant and not (ours and text)
        if not is_printed and folded(_as_a_day(text) if rule.kind is CellKind.DATE else text) != folded(ours):
            is_cut = ours.isdigit() and len(ours) > SPREADSHEET_DIGITS and text.isdigit() and text.endswith("000")
            detail = tr("it may have been typed as a number, which keeps only 15 digits") if is_cut else None
            yield ManualDifference(
                cell=cell, system=None, manual=None, system_text=ours, manual_text=text, cause=Cause.TEXT, detail=detail
            )


def _as_a_day(text: str) -> str:
    parts = re.fullmatch(r"([0-9]{4})[^0-9]?([0-9]{1,2})[^0-9]?([0-9]{1,2})[^0-9]?", folded(text))
    return "{}-{:0>2}-{:0>2}".format(*parts.groups()) if parts else text


def _last_period(run: Run, form: Form) -> dict[Cell, set[Decimal]]:
    """Each cell's figure of the period before: as it was filed, and as we computed it."""
    period, found = run.plan.periods[form.form], defaultdict[Cell, set[Decimal]](set)
    for prior in History(run.project, run.request.entity).of(form.form, period):
        if prior.period == period.previous():
            for cell, value in run.files.record(prior.figures, FiledForm).values:
                found[cell].add(value)
    if earlier := run_for(run, form.form, period.previous()):
        for cell, exact in earlier.figures.exact().items():
            if cell in form.cells and exact is not None:
                rounded = half_up(form.in_filed_unit(cell, exact), form.places(cell))
                found[cell] |= {rounded, earlier.filed[cell] or rounded}
    return found


def _versions(run: Run, drill: Drill, form: Form) -> Iterator[tuple[str, dict[Cell, Fraction]]]:
    """The form's cells under each skill that binds other definitions, with the names of those definitions."""
    adjusted = {move.cell: Fraction(move.adjustment or 0) for move in run.figures.moves}
    for skill in Registry(run.project.root).skills.values():
        others = sorted(skill.bundle.definitions.keys() - run.computes[form.form].bundle.definitions.keys())
        if (skill.manifest.kind, skill.manifest.subject) == (COMPUTE.kind, form.form) and others:
            # A version that needs a column which this snapshot lacks cannot have been used on it.
            with suppress(Refused):
                cells = drill.facts(run, form.form, skill=skill).cells(form_of(skill)).items()
                values = {
                    c: form.in_filed_unit(c, Fraction(v) + adjusted.get(c, 0)) for c, v in cells if c in form.cells
                }
                yield ", ".join(others), values


def _keep_as_history(comparison: Comparison, actor: str) -> None:
    """A gray form is filed by hand, so that is what later periods start from."""
    run, record = comparison.run, comparison.request
    history, gray, returns = History(run.project, run.request.entity), gray_forms(run.project, run.request.entity), []
    for name, form in record.forms.items():
        cells = run.forms[name].cells
        figures = FiledForm.of({cell: value for cell, value in form.values if cells[cell].kind is not CellKind.PERCENT})
        stored, known = run.files.put_record(figures), history.imported(name).get(form.period)
        if name in gray and not form.not_given and not form.is_own and not (known and known.figures == stored):
            about = {"form": name, "period": form.period, "file": record.file, "delivered": record.delivered}
            returns.append(ImportedReturn.model_validate(about | {"figures": stored, "cells": len(figures.values)}))
    if returns:
        is_test = run.plan.is_test or run.project.is_test
        kept = Import(entity=run.request.entity, folder=comparison.id, returns=tuple(returns), is_test=is_test)
        keep_import(run.project, kept, actor)
