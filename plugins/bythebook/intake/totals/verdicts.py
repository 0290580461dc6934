"""Holds each figure that a file or its flag states against the rows that it covers."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from bythebook.core import MAX_ROWS, Finding, Severity, Text, plain, shortest, tr
from bythebook.engine.engine import Source
from bythebook.intake.damage import DAMAGES, Damaged
from bythebook.intake.totals.measuring import Measured, TableState, TotalScope, measure
from bythebook.intake.totals.statements import CHECKSUM, DAY, SIZE, StatedFact, StatedFigure, StatedTotals
from bythebook.rulebook.sources import ROWS
from bythebook.rulebook.tables import DECIMALS, ColumnType, Table

DELIVER_AGAIN = tr("The file may be incomplete. Have its owner deliver it again, with its control totals.")


class FigureFate(Enum):
    AGREES = auto()
    DIFFERS = auto()
    UNCHECKED = auto()
    """It is no count and no sum of a column that is read: an average, a date, or the sum of another column."""


class JudgedFigure(NamedTuple):
    line: StatedTotals
    figure: StatedFigure
    fate: FigureFate
    measure: str = ROWS
    actual: Fraction | None = None


@dataclass
class TotalsChecked:
    passed: dict[str, bool] = field(default_factory=dict)
    """This goes by the id of each check."""
    findings: list[Finding] = field(default_factory=list)
    given: set[str] = field(default_factory=set)
    """These measures were stated of every row, or were stated wrongly, and so are not lacking."""

    def add(self, rule: str, finding: Finding | None = None) -> None:
        self.passed[rule] = self.passed.get(rule, True) and finding is None
        self.findings += [finding] if finding else []


def check_totals(table: Table, source: Source, count: int, lines: Sequence[StatedTotals], day: date) -> TotalsChecked:
    """The table has `count` rows as delivered, and its period ends on that `day`."""
    checked, judge = TotalsChecked(), _Judge(table, source, count, lines, day)
    by_measure, covered = defaultdict[str, list[JudgedFigure]](list), defaultdict[str, set[TotalScope]](set)
    unchecked = []
    for line in (line for line in lines if line.figures and line.kept_at is None):
        scope, figures = judge.best_reading(line)
        unchecked += [one for one in figures if one.fate is FigureFate.UNCHECKED]
        for one in (one for one in figures if one.fate is not FigureFate.UNCHECKED):
            by_measure[one.measure].append(one)
            covered[one.measure].add(scope)
    for name, figures in by_measure.items():
        wrong = [one for one in figures if one.fate is FigureFate.DIFFERS]
        checked.add(f"{table.table}.control.{name}", _mismatch(table, wrong) if wrong else None)
        if wrong or judge.rows_in(covered[name]) >= count:
            checked.given.add(name)
    for name in dict.fromkeys(fact.measure for line in lines for fact in line.facts):
        rule = f"{table.table}.control.{name}"
        untrue = ((line, fact) for line in lines for fact in line.facts if fact.measure == name and fact.instead)
        checked.add(rule, next((_untrue(rule, line, fact) for line, fact in untrue), None))
    checked.findings += [_total_or_row(line) for line in lines if judge.is_total_after_all(line)][:1]
    if taken := [line for line in lines if line.kept_at is None and not line.is_flag]:
        checked.findings.append(_not_counted(table, taken))
    if unchecked:
        # A name or a date that agrees does not show that the file is whole.
        is_whole = bool(by_measure) or f"{table.table}.control.{CHECKSUM}" in checked.passed
        is_harmless = is_whole or all(one.figure.day for one in unchecked)
        checked.findings.append(_not_checked(table, unchecked, Severity.NOTE if is_harmless else Severity.QUERY))
    return checked


class _Judge:
    def __init__(self, table: Table, source: Source, count: int, lines: Sequence[StatedTotals], day: date) -> None:
        self._table, self._count, self._day = table, count, day
        named = {name for line in lines for figure in line.figures for name in figure.readings}
        columns = [name for name, column in table.columns.items() if name in named and column.type in DECIMALS]
        scopes = {scope for line in lines if line.figures for scope in self._scopes(line)}
        scopes |= {TotalScope((line.kept_at, line.kept_at + 1)) for line in lines if line.kept_at is not None}
        self._measures = measure(replace(source, columns=columns), count, scopes)

    def best_reading(self, line: StatedTotals) -> tuple[TotalScope, list[JudgedFigure]]:
        """All the line's figures must hold for the same rows, in the same state."""
        readings = [
            (scope, self._judged(line, measured))
            for scope in self._scopes(line)
            for measured in self._measures[scope].values()
        ]
        sound = (one for one in readings if all(figure.fate is not FigureFate.DIFFERS for figure in one[1]))
        return next(sound, readings[0])

    def rows_in(self, scopes: Collection[TotalScope]) -> int:
        """So many rows are covered by totals of the whole of a file, or else by subtotals."""
        counts = defaultdict[tuple[int, int], int](int)
        for scope in scopes:
            own = int(self._measures[scope][TableState.DELIVERED].sums[ROWS])
            counts[scope.span] = min(counts[scope.span] + own, scope.span[1] - scope.span[0])
        rows = reached = 0
        for (start, stop), count in sorted(counts.items(), key=lambda item: (item[0][0], -item[0][1])):
            if start >= reached and count == stop - start:
                rows, reached = rows + count, stop
        return rows

    def is_total_after_all(self, line: StatedTotals) -> bool:
        """Whether a row that was kept has the sums of several others, and no correction has excluded it."""
        if line.kept_at is None:
            return False
        *_, own = self._measures[TotalScope((line.kept_at, line.kept_at + 1))].values()
        others = self._measures[TotalScope(line.spans[0])][TableState.DELIVERED]
        sums = [(Fraction(value), others.sums[name]) for one in line.figures for name, value in one.readings.items()]
        return bool(own.sums[ROWS]) and others.sums[ROWS] > 1 and any(said and said == found for said, found in sums)

    def _scopes(self, line: StatedTotals) -> list[TotalScope]:
        """A file that was cut into parts afterwards has the whole table's total in its first part or its last."""
        is_at_an_end = line.kept_at is None and any(0 in span or self._count in span for span in line.spans[-1:])
        spans = [*line.spans, *([(0, self._count)] if is_at_an_end and line.closes_file else [])]
        wheres = [tuple(line.where.items()), ()]
        return list(dict.fromkeys(TotalScope(span, where) for span in spans for where in wheres))

    def _judged(self, line: StatedTotals, measured: Measured) -> list[JudgedFigure]:
        actual = defaultdict(Fraction, measured.sums) | {name: Fraction(n) for name, n in line.known.items()}
        matches = [[name for name, value in one.readings.items() if value == actual[name]] for one in line.figures]
        has_count = any(ROWS in names for names in matches)
        taken, found = {name for names in matches for name in names if actual[name] or name == ROWS}, []
        for figure, names in zip(line.figures, matches, strict=True):
            # A wrong count must not pass for the sum of a column of blanks, or of days.
            is_telling = any(actual[name] and not _has_type(self._table, name, ColumnType.INTEGER) for name in names)
            is_miscount = ROWS in figure.readings and not has_count and not is_telling
            if names and not is_miscount:
                found += [JudgedFigure(line, figure, FigureFate.AGREES, name) for name in _meant(figure, names, actual)]
            elif self._is_no_total(figure, measured, is_flag=line.is_flag):
                found.append(JudgedFigure(line, figure, FigureFate.UNCHECKED))
            else:
                taken.add(name := self._likeliest(figure, actual, taken))
                found.append(JudgedFigure(line, figure, FigureFate.DIFFERS, name, actual[name]))
        return found

    def _is_no_total(self, figure: StatedFigure, measured: Measured, *, is_flag: bool) -> bool:
        """A trailer's date may be the day on which it was written, but no day before the period's end."""
        if figure.unread or (figure.day and figure.day >= self._day and not is_flag):
            return True
        name = figure.measure or ROWS
        if is_flag or name not in measured.ranges or name not in figure.readings:
            return False
        least, most = measured.ranges[name]  # An average lies between them.
        return not _has_type(self._table, name, ColumnType.MONEY) and least <= Fraction(figure.readings[name]) <= most

    def _likeliest(self, figure: StatedFigure, actual: Mapping[str, Fraction], taken: Collection[str]) -> str:
        """The measure that a figure which agrees with none was most likely meant for."""
        if figure.day:
            return DAY
        free = [name for name in figure.readings if name not in taken]
        counts = [name for name in free if name in (ROWS, SIZE)]
        if figure.measure and (not counts or figure.measure in figure.readings.keys() - self._table.columns):
            return figure.measure
        money = [name for name in free if _has_type(self._table, name, ColumnType.MONEY)]

        def distance(name: str) -> Fraction:
            stated = Fraction(figure.readings[name])
            return abs(stated - actual[name]) / (abs(stated) + abs(actual[name]) or 1)

        return min([*counts, *money] or free or figure.readings, key=distance, default=figure.measure or ROWS)


def _has_type(table: Table, measure: str, kind: ColumnType) -> bool:
    return measure in table.columns and table.columns[measure].type is kind


def _meant(figure: StatedFigure, names: Sequence[str], actual: Mapping[str, Fraction]) -> Sequence[str]:
    """A zero that has no name is shown as one check, however many columns sum to it."""
    return names if actual[names[0]] else [name for name in names if name == figure.measure] or names[:1]


def _place(line: StatedTotals) -> Text:
    return tr("{file}, row {row}", file=line.file, row=line.row)


def _mismatch(table: Table, wrong: Sequence[JudgedFigure]) -> Finding:
    line, figure, _, name, actual = wrong[0]
    finding = Finding(
        rule=f"{table.table}.control.{name}",
        place=line.file,
        message=tr("{place}: {what}", place=_place(line), what=_what_differs(wrong[0])),
        next_step=_next_step(wrong[0]),
        rows=tuple(
            {"file": one.line.file, "row": str(one.line.row), "stated": one.figure.said, "found": _found(one)}
            for one in wrong[:MAX_ROWS]
        ),
        count=len(wrong),
    )
    if name not in figure.readings or actual is None:
        return finding
    stated = Fraction(figure.readings[name])
    places = 2 if _has_type(table, name, ColumnType.MONEY) else 0
    figures = {"expected": stated, "actual": actual, "difference": actual - stated}
    return finding.model_copy(update={key: shortest(value, places) for key, value in figures.items()})


def _next_step(one: JudgedFigure) -> Text:
    if one.figure.damage:
        return DAMAGES[one.figure.damage].next_step
    if one.measure == ROWS and Fraction(one.figure.readings.get(ROWS, 0)) - (one.actual or 0) in (1, 2):
        return tr(
            "Rows are lost, or the count includes the header or the trailer. Have the file's owner deliver it again, "
            "with a count of the records alone."
        )
    return DELIVER_AGAIN


def _found(one: JudgedFigure) -> str:
    return plain(shortest(one.actual)) if one.actual is not None and one.measure in one.figure.readings else ""


def _what_differs(one: JudgedFigure) -> Text:
    said, name = one.figure.said, one.measure
    if one.figure.damage:
        why = Damaged(DAMAGES[one.figure.damage], said)
        return tr("the control total {measure} cannot be checked, because {why}", measure=name, why=why)
    if name == DAY:
        return tr("its date, {said}, is not the period's", said=said)
    if not one.line.is_labelled:
        return tr("the last row has no key, and its {measure} is not the sum of the rows above it", measure=name)
    if list(one.figure.readings) != [name]:
        names = {"said": said, "measure": name}
        return tr("the control total {said} is no count or sum of what was read, and is nearest {measure}", **names)
    return tr("the control total {measure} is not that of the rows which were delivered", measure=name)


def _untrue(rule: str, line: StatedTotals, fact: StatedFact) -> Finding:
    message = tr("{place}: it says “{said}”, but {instead}", place=_place(line), said=fact.said, instead=fact.instead)
    next_step = tr("The flag may be that of another delivery. Have its owner deliver the files and the flag again.")
    return Finding(rule=rule, place=line.file, message=message, next_step=next_step)


def _total_or_row(line: StatedTotals) -> Finding:
    return Finding(
        rule="total-or-row",
        place=line.file,
        message=tr("{place} is filled like a record, but has a total's label and the others' sum", place=_place(line)),
        next_step=tr(
            "If it is a total, exclude it with `bythebook correct`, or leave only its label and figures. If it is a "
            "record, move it among the others."
        ),
    )


def _not_counted(table: Table, lines: Sequence[StatedTotals]) -> Finding:
    first = tr("{place} …", place=_place(lines[0])) if len(lines) > 1 else _place(lines[0])
    return Finding(
        severity=Severity.NOTE,
        rule="total-rows",
        place=table.table,
        message=tr("these lines are totals or trailers, and were not counted as rows: {first}", first=first),
        next_step=tr("Nothing."),
        rows=tuple({"file": line.file, "row": str(line.row)} for line in lines[:MAX_ROWS]),
        count=len(lines),
    )


def _not_checked(table: Table, figures: Sequence[JudgedFigure], severity: Severity) -> Finding:
    said = {"place": _place(figures[0].line), "said": figures[0].figure.said}
    return Finding(
        severity=severity,
        rule="totals-unchecked",
        place=table.table,
        message=tr("{place}: {said} is no count, and no sum of a column that is read, so it was not checked", **said),
        next_step=tr("If it is an average, a date or the sum of another column, nothing is wrong."),
        rows=tuple(
            {"file": line.file, "row": str(line.row), "column": one.unread or one.measure or "", "stated": one.said}
            for line, one, *_ in figures[:MAX_ROWS]
        ),
        count=len(figures),
    )
