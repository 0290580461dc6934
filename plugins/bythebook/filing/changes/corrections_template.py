"""A run's offending rows, as a corrections file that is ready to fill in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from bythebook.checks import gx
from bythebook.checks.inputs import CHECK_INPUTS, InputCheck, batch_of, needed_checks, suite_of, table_of
from bythebook.core import Finding, Severity, Text, red_lines
from bythebook.engine.engine import ROW, Engine
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.tables.branch_rows import checked_sources
from bythebook.intake.columns import DAMAGED
from bythebook.intake.correcting import COLUMNS, UNFILLED
from bythebook.intake.damage import DAMAGES
from bythebook.intake.files.short_lists import MAX_LINES
from bythebook.intake.overlay import KEY_JOIN, CorrectedRow, CorrectionKind, Corrections, Key, Overlay
from bythebook.intake.snapshot import SnapshotTable
from bythebook.rulebook.tables import Table

HEADER = (*COLUMNS, "problem")


@dataclass
class Offenders:
    lines: dict[tuple[str, ...], dict[str, str]] = field(default_factory=dict)
    """The lines are kept by what they would change, since one value may break several rules."""
    beyond: list[Finding] = field(default_factory=list)
    """These red lines name no rows to correct, or too many."""

    def add(self, lines: Sequence[dict[str, str]], problem: str) -> bool:
        """Returns whether the problem now has lines, which it does not if there are none or too many."""
        if len(self.lines) + len(lines) > MAX_LINES:
            return False
        for line in lines:
            known = self.lines.setdefault(tuple(line.get(name, "") for name in ("table", "key", "row", "column")), line)
            known["problem"] = "; ".join(dict.fromkeys(filter(None, (known.get("problem"), problem))))
        return bool(lines)

    def listed(self) -> list[dict[str, str]]:
        """A row that is to be excluded needs no other correction."""
        gone = {(one["table"], one["row"]) for one in self.lines.values() if one["action"] == CorrectionKind.EXCLUDE}
        lines = (line for (table, _, row, column), line in self.lines.items() if not column or (table, row) not in gone)
        return [{name: line.get(name, "") for name in HEADER} for line in lines]


def offenders(run: Run, language: Literal["zh", "en"] = "en") -> Offenders:
    found, listed_rules = Offenders(), set[str]()
    for rule, problem, lines in _problems(run):
        if found.add(lines, getattr(problem, language)):
            listed_rules.add(rule)
    found.beyond = [finding for finding in red_lines(run.findings) if finding.rule not in listed_rules]
    return found


def _problems(run: Run) -> Iterator[tuple[str, Text, list[dict[str, str]]]]:
    """Each rule that rows have broken, with what it says and the lines that would mend them."""
    snapshot, failed = run.snapshot, {f.rule for f in run.findings if f.severity is not Severity.NOTE}
    if not snapshot.tables:
        return
    for table in snapshot.own.values():
        if table.damaged_rows:
            yield from ((rule, DAMAGES[rule].what, lines) for rule, lines in _damaged(run, table).items())
    for skill, call in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS):
        contract = table_of(skill)
        checks = (*suite_of(skill, call.amended), *needed_checks(contract).values())
        for check in (check for check in checks if check.id in failed):
            with run.context.querying(checked_sources(snapshot, skill, run.files), call.period) as engine:
                batch = batch_of(call.table, check)
                rows = gx.offending_rows(engine, batch, check.expectation, contract.key, MAX_LINES + 1)
            if len(rows) <= MAX_LINES:
                yield check.id, check.says, list(_lines(run, check, contract, rows))


def _damaged(run: Run, table: SnapshotTable) -> dict[str, list[dict[str, str]]]:
    contract, lines = table.as_delivered, dict[str, list[dict[str, str]]]()
    with run.files.scratch() as scratch:
        source = table.source(run.files, [*contract.columns, DAMAGED, ROW])
        engine = Engine(scratch, run.request.period, {"whole": source})
        stored = engine.records(f"select * from whole where {DAMAGED} is not null order by {ROW} limit {MAX_LINES + 1}")
    for row in (CorrectedRow.of(one, contract) for one in stored):
        for column, rule in row.damaged.items():
            lines.setdefault(rule, []).append(_set(table, row, column))
    return lines


def _lines(
    run: Run, check: InputCheck, table: Table, offending: Sequence[Mapping[str, str]]
) -> Iterator[dict[str, str]]:
    """A check says what to mend. Otherwise its id may: `loans.balance.positive` names a column."""
    _, second, *_ = [*check.id.split("."), ""]
    wanted: dict[str, list[str]] = {}
    for name, _, column in (target.partition(".") for target in check.mend):
        wanted.setdefault(name, []).extend(filter(None, [column]))
    if not wanted and (second in table.columns or second == "unique"):
        wanted = {table.table: [second] if second in table.columns else []}
    tables = run.snapshot.tables
    for name, columns in wanted.items():
        contract, least = tables[name].as_delivered, set(tables[name].contract.key)
        keys = sorted({tuple(row[k] for k in contract.key if k in row) for row in offending if row.keys() >= least})
        by_key = Overlay(contract, run.files.path(tables[name].parquet), run.changes(Corrections), keys).by_key()
        # A check of the branches' sum names no branch, so each branch's row is offered.
        of_branches = {key: [*own] for key, own in groupby(sorted(by_key), lambda key: key[:-1])}
        for key in keys:
            for own in [key] if len(key) == len(contract.key) else of_branches.get(key, [(*key, UNFILLED)]):
                yield from _mend(tables[name], own, by_key[own].rows, columns)


def _mend(
    read: SnapshotTable, key: Key, rows: Sequence[CorrectedRow], columns: Sequence[str]
) -> Iterator[dict[str, str]]:
    """Sets those columns; or, with none named, adds the row that is missing or excludes the rows too many."""
    table = read.as_delivered
    base = {"table": table.table, "key": KEY_JOIN.join(key)}
    if columns:
        for row in rows:
            yield from (_set(read, row, name) for name in [c for c in columns if not row.values[c]] or columns)
    elif not rows:
        lacking = (name for name, column in table.columns.items() if name not in table.key and column.is_required)
        yield from (base | {"action": CorrectionKind.ADD, "column": name, "new": UNFILLED} for name in lacking)
    elif differing := [name for name in table.columns if len({row.values[name] for row in rows}) > 1]:
        for row in rows:
            values = "; ".join(f"{name}={row.values[name]}" for name in differing)
            yield base | {"action": UNFILLED, "row": read.row_name(row.number), "problem": values}
    else:
        yield from (base | {"action": CorrectionKind.EXCLUDE, "row": read.row_name(row.number)} for row in rows[1:])


def _set(table: SnapshotTable, row: CorrectedRow, column: str) -> dict[str, str]:
    return {
        "table": table.contract.table,
        "key": KEY_JOIN.join(row.key(table.as_delivered)),
        "column": column,
        "old": row.values[column],
        "new": UNFILLED,
        "action": CorrectionKind.SET,
        "row": table.row_name(row.number),
    }
