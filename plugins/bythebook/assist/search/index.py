"""One index of all that holds in a period: definitions, provisions, forms, rows, tables and columns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, partial

from bythebook.checks.inputs import CHECK_INPUTS, suite_of, table_of
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Frequency, Period, tr_as
from bythebook.filing.trace.graphs import origins
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.models import models_of, starts_of
from bythebook.rulebook.definitions import Definition
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Project
from bythebook.rulebook.regulations import Regulations
from bythebook.rulebook.schedules import Schedule
from bythebook.rulebook.sources import load_sources, owners_in
from bythebook.rulebook.terms import Terms

_FREQUENCIES = {
    Frequency.WEEK: tr_as("search index", "weekly"),
    Frequency.TEN_DAYS: tr_as("search index", "every ten days"),
    Frequency.MONTH: tr_as("search index", "monthly"),
    Frequency.QUARTER: tr_as("search index", "quarterly"),
    Frequency.HALF: tr_as("search index", "half-yearly"),
    Frequency.YEAR: tr_as("search index", "yearly"),
}
_TABLE, _KEY = tr_as("search index", "table"), tr_as("search index", "key")
_COLUMNS, _CODES = tr_as("search index", "columns"), tr_as("search index", "codes")
_UNIT = tr_as("search index", "unit")


class EntryKind(StrEnum):
    DEFINITION = "definition"
    PROVISION = "provision"
    FORM = "form"
    ROW = "row"
    TABLE = "table"
    COLUMN = "column"


@dataclass(frozen=True)
class IndexEntry:
    id: str
    kind: EntryKind
    version: str
    title: str
    text: str
    citation: str
    context: str = ""
    """The words of what the entry stands in, such as its form's title."""
    forms: frozenset[str] = frozenset()
    neighbours: tuple[str, ...] = ()
    """The ids of what it rests on, or feeds."""
    facts: Mapping[str, str] = field(default_factory=dict)


class SearchIndex:
    def __init__(self, project: Project, period: Period) -> None:
        self.project = project
        self.period = period
        self.registry = Registry(project.root)
        self.definitions = confirmed_definitions(project)
        self.regulations = Regulations(project.root)
        self.terms = Terms.load(project.root)

    @cached_property
    def computes(self) -> dict[str, Skill]:
        return self.registry.in_force(COMPUTE.kind, self.period)

    @cached_property
    def forms(self) -> dict[str, Form]:
        return {name: form_of(skill) for name, skill in self.computes.items()}

    @cached_property
    def in_force(self) -> list[Definition]:
        return [one for one in self.definitions.by_ref.values() if one.in_force.covers(self.period)]

    @cached_property
    def entries(self) -> list[IndexEntry]:
        """What only a form that is left out needs is no answer for this project."""
        of_forms = (*map(self._definition, self.in_force), *self._of_forms())
        return [
            *(entry for entry in of_forms if not entry.forms or not entry.forms <= self._unfiled),
            *(entry for entry in self.of_tables() if entry.id.partition(".")[0] not in self.unread_tables),
            *self._provisions(),
        ]

    @cached_property
    def left_out(self) -> set[str]:
        entities = self.project.settings.entities
        return {name for name in self.computes if all(entity.leaves_out(name) for entity in entities)}

    @cached_property
    def _unfiled(self) -> set[str]:
        entity = self.project.settings.entities[0]
        return self.left_out | {name for name in self.computes if entity.has_retired(name, self.period.end)}

    @cached_property
    def unread_tables(self) -> set[str]:
        tables = {name: set(skill.manifest.allow.tables) for name, skill in self.computes.items()}
        read = {table for name, own in tables.items() if name not in self._unfiled for table in own}
        return {table for name in self._unfiled for table in tables[name]} - read

    def of_tables(self) -> Iterator[IndexEntry]:
        owners, names = owners_in(load_sources(self.project.root)), self.project.settings.names
        for name, skill in self.registry.in_force(CHECK_INPUTS.kind, self.period).items():
            table, suite = table_of(skill), suite_of(skill)
            entry = partial(IndexEntry, version=skill.ref, citation=table.citation)
            title = " ".join(dict.fromkeys((name, str(table.title), *names.files.get(name, ()))))
            owner = {"owner": owners.get(name, "")}
            text = f"{_TABLE}; {_KEY}: {', '.join(table.key)}; {_COLUMNS}: {', '.join(table.columns)}"
            yield entry(name, EntryKind.TABLE, title=title, text=text, facts=owner)
            for column, spec in table.columns.items():
                id_, kind = f"{name}.{column}", f"{spec.type}, optional" if spec.optional else str(spec.type)
                codes = [" ".join(names.of_code(name, column, code)) for code in spec.codes]
                checks = (
                    one for one in suite if one.id.startswith(f"{id_}.") and not one.id.endswith(("blank", "codes"))
                )
                yield entry(
                    id_,
                    EntryKind.COLUMN,
                    title=" ".join(names.of_column(name, column)),
                    text="; ".join(map(str, [*([_CODES] if codes else []), *codes, *(one.says for one in checks)])),
                    context=f"{title} {_COLUMNS.zh}",
                    neighbours=tuple(sorted(self.fed_by.get(id_, ()))),
                    facts=owner | {"type": kind, "data_class": spec.data_class, "references": spec.references or ""},
                )

    def _definition(self, one: Definition) -> IndexEntry:
        in_force = self.regulations.in_force(self.period).values()
        cited = (f"{r.name} {p.citation}" for r in in_force for p in r.under(one.cites.get(r.ref, ())))
        return IndexEntry(
            one.id,
            EntryKind.DEFINITION,
            one.ref,
            str(one.name),
            " ".join(str(text) for text in (one.meaning, one.reading) if text),
            one.citation,
            context=" ".join(dict.fromkeys(self._headings[one.id])),
            forms=frozenset(name for name, skill in self.computes.items() if one.ref in skill.bundle.definitions),
            neighbours=(*one.uses, *cited),
            facts={"in_force": str(one.in_force), "confirmed": _confirmed(one)},
        )

    def _of_forms(self) -> Iterator[IndexEntry]:
        for name, form in self.forms.items():
            version, own = self.computes[name].ref, frozenset([name])
            columns = {column.id: f"{column.zh} {column.en}" for column in form.columns}
            schedules = dict.fromkeys(map(_schedule_text, form.schedules()))
            headings = (f"{id_} {heading}" for id_, heading in columns.items())
            text = "; ".join([*schedules, f"{_UNIT} {form.unit}", *headings])
            citation = self._citation(form.definition)
            yield IndexEntry(name, EntryKind.FORM, version, str(form.title), text, citation, forms=own)
            labels = {row.id: f"{row.zh} {row.en}" for row in form.printed_rows if row.id}
            for row, label in labels.items():
                rules = [rule for cell, rule in form.cells.items() if cell.row == row]
                ids = tuple(dict.fromkeys(rule.definition for rule in rules))
                above = (words for other, words in labels.items() if row.startswith(f"{other}."))
                context = " ".join([*above, str(form.title), *dict.fromkeys(columns.values())])
                citation = self._citation(next(iter(ids), None))
                yield IndexEntry(f"{name}[{row}]", EntryKind.ROW, version, label, "", citation, context, own, ids)

    def _provisions(self) -> Iterator[IndexEntry]:
        for regulation in self.regulations.in_force(self.period).values():
            dates = {"in_force": str(self.regulations.dates(regulation))}
            for one in regulation.provisions:
                id_, citation = f"{regulation.name} {one.citation}", f"{regulation.ref} {one.citation}"
                title, forms = re.split("[:：\n]", one.text[:24])[0], frozenset([one.document])
                yield IndexEntry(
                    id_, EntryKind.PROVISION, regulation.ref, title, one.text, citation, "", forms, facts=dates
                )

    def definition(self, id_: str | None) -> Definition | None:
        """The version that is in force."""
        return next((one for one in self.in_force if one.id == id_), None)

    def meaning_of(self, row: IndexEntry) -> Definition | None:
        """The definition of a row's first cell."""
        return self.definition(next(iter(row.neighbours), None)) if row.kind is EntryKind.ROW else None

    def _citation(self, id_: str | None) -> str:
        return one.citation if (one := self.definition(id_)) else ""

    @cached_property
    def _headings(self) -> dict[str, list[str]]:
        """The headings of the forms and columns to whose cells each definition gives their meaning."""
        found: dict[str, list[str]] = defaultdict(list)
        for form in self.forms.values():
            columns = {column.id: f"{column.zh} {column.en}" for column in form.columns}
            for cell, rule in form.cells.items():
                found[rule.definition] += [str(form.title), columns[cell.column]]
        return found

    @cached_property
    def fed_by(self) -> dict[str, set[str]]:
        """The definitions whose cells measure or test each source column."""
        found = defaultdict(set)
        for name, skill in self.computes.items():
            models, rules = models_of(skill), self.forms[name].cells.values()
            starts = {(rule.definition, ref): rule for rule in rules for ref in starts_of(rule, models)}
            for (definition, ref), rule in starts.items():
                for column in origins(models, rule, ref.column):
                    found[column].add(definition)
        return found


def _confirmed(definition: Definition) -> str:
    own = definition.confirmed
    return "no" if own is None else own if isinstance(own, str) else f"{own.by}, {own.on}"


def _schedule_text(schedule: Schedule) -> str:
    due = tr_as("search index", "due in {days} days", days=schedule.due_days)
    return f"{_FREQUENCIES[schedule.frequency]}; {due.zh}"
