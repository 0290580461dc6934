"""Makes each kind of change, after trying it against the run or the rules that it is meant for."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from bythebook.checks import inputs
from bythebook.checks.amendments import AmendedRule, Amendment
from bythebook.checks.book import OutsideForms, Values
from bythebook.checks.cells import CHECK_CELLS
from bythebook.checks.totals import totals_of
from bythebook.compute.adjusting import Adjustment, Adjustments, with_followers
from bythebook.compute.figures import Figures, written
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.compute.staging import STAGE
from bythebook.core import Cell, Refused, Severity, Text, listed, plain, tr
from bythebook.engine.engine import Engine
from bythebook.filing.masking import Viewer
from bythebook.filing.rules_in_force import Rules, wordings
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.proposals import Proposals
from bythebook.harness.skills.errata import Erratum
from bythebook.harness.skills.skill import Skill
from bythebook.intake.correcting import CorrectableTable, resolve
from bythebook.intake.damage import Damaged
from bythebook.intake.files.short_lists import ListRow, refuse_all
from bythebook.intake.numbers import typed_number
from bythebook.intake.overlay import Corrections
from bythebook.intake.parser import Parser, Value
from bythebook.intake.parts.rows import RowNames
from bythebook.intake.read_mode import ReadMode
from bythebook.intake.returns.figures import (
    FILED_VALUES,
    FilledReturn,
    FormSheet,
    form_name,
    pages,
    read_cells,
    require_unit,
)
from bythebook.intake.snapshot import empty_sources
from bythebook.intake.units import split_scale
from bythebook.notation.parser import parse_rule
from bythebook.notation.text import Unreadable
from bythebook.rulebook.forms import Form, Unit
from bythebook.rulebook.grid.cell_rules import CellKind
from bythebook.rulebook.tables import Column, ColumnType
from bythebook.store.durable import reading

COLUMNS, REQUIRED = ("cell", "by", "to"), ("cell",)
"""A file of adjustments has these columns."""


class TypedIn(StrEnum):
    """The unit of an amount that is typed with none after it."""

    BASE = "base"
    FILED = "filed"


def corrections(viewer: Viewer, lines: Sequence[ListRow]) -> Corrections:
    run = viewer.run
    targets = [
        CorrectableTable(
            run.naming(name, ReadMode.of(run.plan.entity), table.as_delivered),
            run.files.path(table.parquet),
            RowNames(table.parts),
        )
        for name, table in run.snapshot.own.items()
    ]
    standing = Proposals(run.journal.store, run.plan.entity.delivered_with).in_force(run.request.period, Corrections)
    return resolve(lines, targets, standing, viewer.require_column)


def adjustable(run: Run) -> Mapping[str, Skill]:
    """The skills of the run's forms. One that stopped before computing still takes entries in cells with no source."""
    return run.computes if run.maybe(Step.COMPUTE, Figures) else _rules_of(run).of(COMPUTE.kind)


def _rules_of(run: Run) -> Rules:
    return Rules(run.project, run.project.entity(run.request.entity), run.request.period)


def adjustments(run: Run, lines: Sequence[ListRow]) -> Adjustments:
    rules, skills, figures = _rules_of(run), adjustable(run), run.maybe(Step.COMPUTE, Figures)
    forms = {name: form_of(skill) for name, skill in skills.items()}
    computed = figures.exact() if figures else {}
    problems: list[Text] = []
    found: dict[Cell, Adjustment] = {}
    for line in lines:
        with line.noting(problems):
            one = _adjustment(line, forms, computed)
            if found.setdefault(one.cell, one) is not one:
                raise Refused("an earlier line adjusts {cell} already", cell=one.cell)
    for name in dict.fromkeys(cell.form for cell in found):
        totals = totals_of(skills[name], rules.checks(name), rules.entity.scope)
        for total in (cell for cell in found if cell in totals):
            if total not in with_followers(found.keys() - {total}, totals):
                named = {"total": total, "parts": listed(totals[total][0])}
                problems.append(tr("{total} is a total, and follows its parts. Adjust one of: {parts}", **named))
    refuse_all(problems)
    return Adjustments(adjustments=tuple(found.values()))


def _adjustment(line: ListRow, forms: Mapping[str, Form], computed: Values) -> Adjustment:
    cell = Cell.parse(line.text("cell"))
    if cell.form not in forms or cell not in forms[cell.form].cells:
        raise Refused("the run has no cell {cell}", cell=cell)
    form = forms[cell.form]
    rule = form.cells[cell]
    if (
        not rule.kind.is_number
        or rule.is_constant
        or (cell in computed and computed[cell] is None and not rule.formula)
    ):
        raise Refused("{cell} is text, a printed constant or in an unused row, and cannot be adjusted", cell=cell)
    if rule.formula:
        raise Refused("{cell} {rule}, and follows those cells", cell=cell, rule=rule)
    if cell not in computed and not rule.unsourced:
        raise Refused("the run stopped before it computed {cell}", cell=cell)
    typed = {name: typed_amount(line, name, form.unit, rule.kind) for name in ("by", "to")}
    amounts = {name: value for name, value in typed.items() if value is not None}
    if len(amounts) != 1 or amounts.get("by") == 0:
        raise Refused("give either `by`, other than zero, or `to`")
    figure = computed.get(cell) or written(form, cell, Decimal(0))
    one = Adjustment.model_validate({"cell": cell, "computed": figure, **amounts})
    if rule.kind is CellKind.COUNT and one.delta(None) < -figure:
        raise Refused("{cell} is a count, and cannot fall below zero", cell=cell)
    return one


def typed_amount(line: ListRow, name: str, unit: Unit, kind: CellKind) -> Value | None:
    """A unit that follows the number decides. A bare number is in the base unit, unless its line names the form's."""
    parser = Parser(Column(type=ColumnType.INTEGER if kind is CellKind.COUNT else ColumnType.MONEY), {})
    text, base = line.text(name), unit.base
    if kind is not CellKind.AMOUNT or not text:
        return parser(line.values.get(name))
    bare = unit.power if line.text("unit") == TypedIn.FILED else 0
    number, power = split_scale(text, (base.zh, base.en)) or (text, bare)
    if not power:
        return parser(line.values[name] if number == text else number)
    try:
        return parser(plain(Decimal(f"{typed_number(number):f}E{power}")))
    except Damaged as damaged:
        raise Damaged(damaged.damage, text) from None


def repeated_adjustments(
    proposals: Mapping[str, Adjustments], lapsed: Collection[str] = ()
) -> Iterator[tuple[Cell, str, str]]:
    """Each cell that two proposals would move by the same amount from the same figure, with their ids."""
    first: dict[Adjustment, str] = {}
    for id_, change in proposals.items():
        for one in change.adjustments:
            if id_ not in lapsed and one.by is not None and first.setdefault(one, id_) != id_:
                yield one.cell, first[one], id_


def outside_forms(rules: Rules, path: Path, form: str | None) -> OutsideForms:
    """`form` names the one that is meant, where the file does not, or holds others too."""
    files = rules.project.store.files
    computed = {name: form_of(skill) for name, skill in rules.of(COMPUTE.kind).items()}
    readers = {name: one for name, one in computed.items() if rules.entity.owes(one, rules.period)}
    links = {name: rules.checks(name).linked_forms() - readers.keys() for name in readers}
    with reading(path):
        stored = files.put_file(path)
        values: dict[Cell, Decimal] = {}
        for name, page, one in _returns(files.path(stored), path, form):
            for reader in (reader for reader, linked in links.items() if name in linked):
                if page:
                    require_unit(readers[reader], page)
                one.require_unit(readers[reader])
                values |= dict(_values(name, one))
        if not values:
            names = sorted({name for linked in links.values() for name in linked})
            about = {"period": rules.period, "wanted": listed(names) if names else tr("nothing")}
            raise Refused("it has no figure of an outside form that the checks of {period} read: {wanted}", **about)
    return OutsideForms(file=stored, values=tuple(values.items()))


def _returns(stored: Path, path: Path, form: str | None) -> Iterator[tuple[str, FormSheet | None, FilledReturn]]:
    sheets = pages(stored, path.suffix)
    found: list[tuple[FormSheet | None, FilledReturn]] = [
        (page, page.read(form_name(page.name, *page.layout.titles) or "", page.layout.rows_by_number()))
        for page in sheets
    ]
    found = found or [(None, one) for one in read_cells(stored, path.suffix, FILED_VALUES) or ()]
    seen = set()
    for page, one in found:
        name = one.name or (form or form_name(path.stem) if len(found) == 1 else None)
        if name and form in (None, name):
            if name in seen:
                raise Refused("several sheets are {name}", name=name)
            seen.add(name)
            one.remove_dust()
            yield name, page, one


def _values(name: str, one: FilledReturn) -> Iterator[tuple[Cell, Decimal]]:
    for (row, column), value in one.values.items():
        if isinstance(value, Damaged):
            raise Refused("{cell}: {value}", cell=Cell(name, row, column), value=value)
        if value is not None:
            yield Cell(name, row, column), value


def amendment(periods: Sequence[Rules], check: str, rule: str | None, severity: Severity | None) -> Amendment:
    skills = [_skill_with_check(rules, check) for rules in periods]
    was, *others = (wordings(skill)[check] for skill in skills)
    if any(other != was for other in others):
        raise Refused("{check} is not worded alike in all those periods. Amend it for each apart.", check=check)
    standing = standing_wording(periods[0], check)
    now = AmendedRule(rule=rule.strip() if rule is not None else standing.rule, severity=severity or standing.severity)
    if now == standing or now.severity is Severity.NOTE:
        raise Refused("An amendment gives another rule, or makes a red line a query. No check is switched off.")
    try:
        for rules, skill in zip(periods, skills, strict=True):
            _try_out(rules, skill, check, now)
    except (Refused, Unreadable) as refusal:
        raise Refused("{check} cannot be amended so: {refusal}", check=check, refusal=refusal) from None
    return Amendment(subject=skills[0].manifest.subject, check=check, was=was, now=now)


def standing_wording(rules: Rules, check: str) -> AmendedRule:
    skill = _skill_with_check(rules, check)
    return rules.amended(skill).get(check, wordings(skill)[check])


def _skill_with_check(rules: Rules, check: str) -> Skill:
    for kind in (CHECK_CELLS.kind, inputs.CHECK_INPUTS.kind):
        for skill in rules.of(kind).values():
            if check in wordings(skill):
                return skill
    raise Refused(
        "There is no check {check!r} in {period}. A finding gives its id as its rule.", check=check, period=rules.period
    )


def _try_out(rules: Rules, skill: Skill, id_: str, wording: AmendedRule) -> None:
    if skill.manifest.kind == CHECK_CELLS.kind:
        parse_rule(wording.rule)
        rules.require_runnable(skill, id_, wording)
        return
    table, allow = inputs.table_of(skill), skill.manifest.allow
    if id_ in (check.id for check in inputs.implied(table)):
        raise Refused(
            "it is part of the contract of {table}, on which the models rely. Correct the rows.", table=table.table
        )
    tables = [inputs.table_of(rules.required(inputs.CHECK_INPUTS.kind, name)) for name in allow.tables]
    amended = [check for check in inputs.suite_of(skill, {id_: wording}) if check.id == id_]
    with TemporaryDirectory() as scratch:
        engine = Engine(Path(scratch), rules.period, empty_sources(tables, allow.data_classes, Path(scratch)))
        inputs.require_runnable(table.table, amended, allow, engine)
    rules.require_runnable(skill, id_, wording)


def erratum(rules: Rules, ref: str) -> Erratum:
    skill = rules.registry.named(ref)
    rules.require_promoted(skill)
    manifest = skill.manifest
    faulty = rules.pinned.get((manifest.kind, manifest.subject))
    was_delivered = manifest.kind == STAGE.kind and manifest.subject in rules.delivered
    if faulty.hash == skill.hash if faulty else not was_delivered:
        about = {"period": rules.period, "subject": manifest.subject, "ref": ref}
        raise Refused("No edition of {period} holds {subject} to another skill than {ref}.", **about)
    if not manifest.in_force.covers(rules.period):
        about = {"ref": ref, "period": rules.period}
        raise Refused("{ref} is not in force in {period}. A return is resubmitted under its period's rules.", **about)
    return Erratum(
        subject=manifest.subject, faulty=faulty.ref if faulty else "as delivered", skill=ref, hash=skill.hash
    )
