"""A run as one reader may see it. Where it is not certain that a value is theirs to see, it is masked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Generic, TypeVar

from bythebook.checks.drift import DRIFT, STALE
from bythebook.checks.inputs import CHECK_INPUTS, suite_of
from bythebook.checks.variance import TRACED
from bythebook.compute.dbt import MODEL_FAILED
from bythebook.compute.forms import COMPUTE
from bythebook.compute.staging import STAGE
from bythebook.core import FORM, Cell, Finding, Refused, tr
from bythebook.filing.diagnosis.differences import ManualDifference
from bythebook.filing.diagnosis.records import Diagnosis
from bythebook.filing.records import FilingPlan
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.tables.records import IntakeRecords
from bythebook.filing.trace.graphs import origins
from bythebook.harness.access import MASK, Clearance
from bythebook.harness.proposals import Change
from bythebook.harness.skills.promotion import Promotion
from bythebook.lineage.models import models_of, starts_of
from bythebook.rulebook.earlier_tables import earlier_among
from bythebook.rulebook.grid.cell_rules import CellRule
from bythebook.rulebook.grid.headings import RANK
from bythebook.rulebook.tables import ColumnType, Table, load_tables

R = TypeVar("R", bound=IntakeRecords)

WITHHELD = tr("the details are masked, since they hold data that is not yours to see")


class HiddenColumns:
    """The columns that a reader may not see, by table. A class that a column has been given since counts too."""

    def __init__(self, reader: Clearance, tables: Iterable[Table] = ()) -> None:
        known = list(tables)
        with suppress(Refused):
            known += load_tables(reader.project.root).values()
        self._keys = {table.table: table.key for table in known}
        self.hidden: dict[str, set[str]] = defaultdict(set)
        for table in known:
            self.hidden[table.table] |= reader.hidden(table)
        for earlier in earlier_among(self.hidden):
            self.hidden[earlier.name] |= self.hidden[earlier.table]
        self.names = {name for names in self.hidden.values() for name in names}

    def hides_key(self, table: str) -> bool:
        return bool(self.hidden[table].intersection(self._keys.get(table, ())))

    def correction(self, line: Mapping[str, str]) -> dict[str, str]:
        """Masks a line that names a table, a key and a column. With no column, its values are whole rows."""
        hidden = self.hidden[line.get("table", "")]
        masked = {"which", "problem"} if hidden else set()
        if line.get("column") in hidden or (hidden and not line.get("column")):
            masked |= {"old", "new", "now"}
        if self.hides_key(line.get("table", "")):
            masked.add("key")
        return {name: MASK if value and name in masked else value for name, value in line.items()}


class FindingsViewer(Generic[R]):
    """Masks the findings of any run that takes in tables."""

    def __init__(self, run: R, reader: Clearance) -> None:
        self.run = run
        self.reader = reader
        self._tables = run.snapshot.tables
        self.columns = HiddenColumns(reader, (table.contract for table in self._tables.values()))

    @cached_property
    def findings(self) -> list[Finding]:
        return [self.finding(finding) for finding in self.run.findings]

    def finding(self, finding: Finding) -> Finding:
        if not all(map(self.reader.sees, self.forms_of(finding))):
            return _withheld(finding, ())
        if not self.columns.names:
            return finding
        if finding.rule.startswith("correction-"):
            return finding.model_copy(update={"rows": tuple(map(self.columns.correction, finding.rows))})
        if finding.rule in (DRIFT, STALE):
            hidden, hides_key = self.columns.hidden[finding.place], self.columns.hides_key(finding.place)
            rows = (_only(row, ["column"]) if hides_key or row["column"] in hidden else row for row in finding.rows)
            return finding.model_copy(update={"rows": tuple(rows)})
        if finding.rule == TRACED and self.hides_rows(self._tables):
            return _withheld(finding, [{name: v for name, v in row.items() if name != "share"} for row in finding.rows])
        if finding.rule == MODEL_FAILED:
            return _withheld(finding, ()) if self._computes_on_hidden else finding
        for name, table in self._tables.items():
            if finding.place in (f"{table.file}, {table.headers.get(column)}" for column in self.columns.hidden[name]):
                return _withheld(finding, [_only(row, ["row"]) for row in finding.rows])
            if name == finding.place and self._reads_hidden(finding, name):
                return self._of_table(finding, table.contract)
        return finding

    def forms_of(self, finding: Finding) -> set[str]:
        """The forms that it names."""
        named = set(re.findall(FORM, finding.place)).intersection(self._forms)
        return named | {cell.partition("[")[0] for cell in finding.cells}

    def hides_rows(self, tables: Iterable[str]) -> bool:
        """Whether a hidden column could be among the keys, slices and amounts that are shown of those tables."""
        for name in (name for name in tables if name in self._tables):
            contract = self._tables[name].contract
            hidden = self.columns.hidden[name]
            if hidden.intersection((*contract.key, *contract.dimensions)):
                return True
            if any(
                self._may_show(contract, one) for one in contract.columns_of(self._computed_classes) if one in hidden
            ):
                return True
        return False

    def _may_show(self, table: Table, column: str) -> bool:
        return True

    @cached_property
    def _computes_on_hidden(self) -> bool:
        """A model's error may quote any value that it reads."""
        contracts = ((name, table.contract) for name, table in self._tables.items())
        read = ((name, {*one.key, *one.columns_of(self._computed_classes)}) for name, one in contracts)
        return self.hides_rows(self._tables) or any(columns & self.columns.hidden[name] for name, columns in read)

    @cached_property
    def _forms(self) -> Sequence[str]:
        return ()

    @cached_property
    def _computed_classes(self) -> tuple[str, ...]:
        skills = [*self.run.invocations(Step.COMPUTE, COMPUTE), *self.run.invocations(Step.STAGE, STAGE)]
        return tuple(name for skill, _ in skills for name in skill.manifest.allow.data_classes)

    @cached_property
    def _queries(self) -> dict[str, str]:
        calls = self.run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)
        return {check.id: check.wording.rule for skill, call in calls for check in suite_of(skill, call.amended)}

    def _reads_hidden(self, finding: Finding, table: str) -> bool:
        """A query can give a column any name, so it is judged by what it mentions."""
        if finding.rule not in self._queries:
            return bool(self.columns.hidden[table])
        words = set(re.findall(r"\w+", self._queries[finding.rule].casefold()))
        return self.columns.hides_key(table) or not words.isdisjoint(self.columns.names)

    def _of_table(self, finding: Finding, table: Table) -> Finding:
        rows = tuple(_only(row, set(table.key) - self.columns.hidden[table.table]) for row in finding.rows)
        is_plain = finding.rule in self._queries and finding.count is not None
        return finding.model_copy(update={"rows": rows}) if is_plain else _withheld(finding, rows)


class Viewer(FindingsViewer[Run]):
    """Masks a filing: its findings and their diagnoses, and the rows behind its cells."""

    @classmethod
    def for_signers(cls, run: Run) -> "Viewer":
        return cls(run, Clearance.signers(run.project))

    @property
    def sees_all_forms(self) -> bool:
        return all(map(self.reader.sees, self._forms))

    @cached_property
    def diagnoses(self) -> list[Diagnosis]:
        """Their words name slices and rows, so one is shown whole or not at all."""
        masked = {shown.id for shown, whole in zip(self.findings, self.run.findings, strict=True) if shown != whole}
        return [d for d in self.run.diagnoses if masked.isdisjoint(d.findings) and not self.hides_rows(d.owners)]

    def text(self, cell: Cell, text: str) -> str:
        """What the reader is shown of a text that stands in that cell, or stood there in another edition or return."""
        rule = self.run.forms[cell.form].cells.get(cell)
        is_known = rule is not None and not rule.kind.is_number
        return MASK if text and (cell in self._hidden_texts if is_known else self.columns.names) else text

    def manual_text(self, cell: Cell, text: str) -> str:
        """People may have typed a name into any cell of a form that has names."""
        is_ours = text == self.run.as_filed.get(cell)
        return MASK if text and not is_ours and cell.form in self._forms_with_hidden_texts else self.text(cell, text)

    def require_texts(self, forms: Iterable[str], what: str) -> None:
        """A filed workbook or CSV holds its texts whole, so only a reader who may see them is given one."""
        if closed := sorted(self._forms_with_hidden_texts.intersection(forms)):
            self.refuse_data(what, closed[0])

    @cached_property
    def _forms_with_hidden_texts(self) -> set[str]:
        return {cell.form for cell in self._hidden_texts}

    @cached_property
    def _hidden_texts(self) -> set[Cell]:
        alike: dict[object, list[CellRule]] = defaultdict(list)
        for rule in (rule for form in self.run.forms.values() for rule in form.cells.values()):
            if rule.measure and not rule.kind.is_number:
                alike[rule.cell.form, rule.measure].append(rule)
        hidden = (
            rules for rules in alike.values() if (m := rules[0].measure) and self.hides_column(rules[0], m.column)
        )
        return {rule.cell for rules in hidden for rule in rules}

    def difference(self, difference: ManualDifference) -> ManualDifference:
        if difference.is_of_text:
            cell, ours, theirs = difference.cell, difference.system_text, difference.manual_text
            texts = {"system_text": self.text(cell, ours), "manual_text": self.manual_text(cell, theirs)}
            return difference.model_copy(update=texts)
        tables = self.run.computes[difference.cell.form].manifest.allow.tables
        is_hidden = difference.detail and self.hides_rows(tables)
        return difference.model_copy(update={"detail": WITHHELD}) if is_hidden else difference

    def require_column(self, table: str, column: str) -> None:
        if column in self.columns.hidden[table] or self.columns.hides_key(table):
            self.refuse_data(f"correct {self.run.id}", f"{table}.{column}" if column else table)

    def require_rows(self, form: str, what: str) -> None:
        self.reader.require_forms([form], what)
        if form in self._forms and self.hides_rows(self.run.computes[form].manifest.allow.tables):
            self.refuse_data(what, form)

    def require_everything(self, what: str) -> None:
        self.reader.require_all_forms(what)
        if any(self.columns.hidden[name] for name in self._tables):
            self.refuse_data(what, self.run.id)

    def refuse_data(self, what: str, place: str) -> None:
        reason = tr("No role of {name} covers all the classes of data in {place}.", name=self.reader.name, place=place)
        self.reader.refuse(what, reason)

    @cached_property
    def _forms(self) -> Sequence[str]:
        plan = self.run.maybe(Step.PLAN, FilingPlan)
        return list(plan.periods) if plan else []

    def _may_show(self, table: Table, column: str) -> bool:
        """A name or an id that forms only print, or order a list by, is in no sum, count or slice."""
        is_label = table.columns[column].type in (ColumnType.TEXT, ColumnType.ID)
        is_staged_from = any(table.table in one.staged_from for one in self._tables.values())
        return not is_label or is_staged_from or f"{table.table}.{column}" in self._measured_or_tested

    @cached_property
    def _measured_or_tested(self) -> set[str]:
        """The tables' columns that any figure of the run is measured from, or filtered by."""
        found = set[str]()
        for name, form in self.run.forms.items():
            models = models_of(self.run.computes[name])
            rules = {
                ref: rule for rule in form.cells.values() if rule.kind.is_number for ref in starts_of(rule, models)
            }
            found.update(*(origins(models, rule, ref.column) for ref, rule in rules.items() if ref.column != RANK))
        return found

    def hides_column(self, rule: CellRule, column: str) -> bool:
        """Whether that column of the cell's rows comes from a hidden one. A rank tells no more than the form does."""
        assert rule.measure
        if column == RANK and rule.measure.fact in self.run.forms[rule.cell.form].list_models:
            return False
        models = models_of(self.run.computes[rule.cell.form])
        if column not in models.models[models.facts[rule.measure.fact].relation].types:
            return column.rpartition(".")[2] in self.columns.names
        ends = (end.partition(".") for end in origins(models, rule, column))
        return any(name in self.columns.hidden[table] for table, _, name in ends)


def require_covered(reader: Clearance, change: Change, what: str) -> None:
    """A promotion's regression may hold the figures of any form."""
    if isinstance(change, Promotion):
        reader.require_all_forms(what)
    reader.require_forms((name for name in change.subjects if re.fullmatch(FORM, name)), what)


def _only(row: Mapping[str, str], names: Iterable[str]) -> dict[str, str]:
    return {name: value if name in names else MASK for name, value in row.items()}


def _withheld(finding: Finding, rows: Sequence[Mapping[str, str]]) -> Finding:
    figures = dict.fromkeys(("expected", "actual", "difference"))
    return finding.model_copy(update={"message": WITHHELD, "rows": tuple(rows), **figures})
