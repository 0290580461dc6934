"""One catalogue of all that holds in a period: definitions, provisions, forms, rows, tables and columns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from bythebook.checks.inputs import CHECK_INPUTS, suite_of, table_of
from bythebook.compute.skill import COMPUTE, form_of
from bythebook.core.period import Frequency, Period
from bythebook.filing.trace.graphs import origins, starts_of
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.lineage.models import models_of
from bythebook.rulebook.definitions import Definition
from bythebook.rulebook.forms import Form, Row
from bythebook.rulebook.project import Project
from bythebook.rulebook.regulations import Regulations
from bythebook.rulebook.sources import load_sources
from bythebook.rulebook.tables import Table
from bythebook.rulebook.terms import Terms

_FREQUENCIES = {
    Frequency.WEEK: "周报 weekly",
    Frequency.TEN_DAYS: "旬报 every ten days",
    Frequency.MONTH: "月报 monthly",
    Frequency.QUARTER: "季报 quarterly",
    Frequency.HALF: "半年报 half-yearly",
    Frequency.YEAR: "年报 yearly",
}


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
    """Words of what it stands in, such as its form's title."""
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
        return [*map(self._definition, self.in_force), *self._of_forms(), *self.of_tables(), *self._provisions()]

    def of_tables(self) -> Iterator[IndexEntry]:
        sources, names = load_sources(self.project.root), self.project.settings.names
        for name, skill in self.registry.in_force(CHECK_INPUTS.kind, self.period).items():
            table, version, suite = table_of(skill), skill.ref, suite_of(skill)
            title = " ".join(dict.fromkeys((name, str(table.title), *names.files.get(name, ()))))
            owner = {"owner": sources[name].owner if name in sources else ""}
            text = f"表 table; 主键 key: {', '.join(table.key)}; 字段 columns: {', '.join(table.columns)}"
            yield IndexEntry(name, EntryKind.TABLE, version, title, text, table.citation, facts=owner)
            for column, spec in table.columns.items():
                id_ = f"{name}.{column}"
                codes = (" ".join(names.of_code(name, column, code)) for code in spec.codes)
                says = (
                    str(check.says)
                    for check in suite
                    if check.id.startswith(f"{id_}.") and not check.id.endswith(("blank", "codes"))
                )
                yield IndexEntry(
                    id_,
                    EntryKind.COLUMN,
                    version,
                    " ".join(names.of_column(name, column)),
                    "; ".join((*["取值 codes"] * bool(spec.codes), *codes, *says)),
                    table.citation,
                    context=f"{title} 字段",
                    neighbours=tuple(sorted(self._fed_by.get(id_, ()))),
                    facts=owner | _about(table, column),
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
            citation = self._citation(form.definition)
            columns = "; ".join(f"{column.id} {column.zh} {column.en}" for column in form.columns)
            text = f"{_FREQUENCIES[form.frequency]}; 报送期限 {form.due_days} 天; 单位 unit {form.unit}; {columns}"
            yield IndexEntry(name, EntryKind.FORM, version, str(form.title), text, citation, forms=own)
            for row in (row for row in form.rows if row.id):
                rules = [rule for cell, rule in form.cells.items() if cell.row == row.id]
                ids = tuple(dict.fromkeys(rule.definition for rule in rules))
                yield IndexEntry(
                    f"{name}[{row.id}]",
                    EntryKind.ROW,
                    version,
                    f"{row.zh} {row.en}",
                    "",
                    self._citation(next(iter(ids), None)),
                    context=" ".join(
                        [*_above(form, row), str(form.title), *dict.fromkeys(c.zh + " " + c.en for c in form.columns)]
                    ),
                    forms=own,
                    neighbours=ids,
                    facts={"rule": str(rules[0]) if rules else ""},
                )

    def _provisions(self) -> Iterator[IndexEntry]:
        for regulation in self.regulations.in_force(self.period).values():
            dates = {"in_force": str(self.regulations.dates(regulation))}
            for one in regulation.provisions:
                opening = one.text[:24].replace("：", ":").replace("\n", ":").partition(":")[0]
                yield IndexEntry(
                    f"{regulation.name} {one.citation}",
                    EntryKind.PROVISION,
                    regulation.ref,
                    opening,
                    one.text,
                    f"{regulation.ref} {one.citation}",
                    forms=frozenset([one.document]),
                    facts=dates,
                )

    def _citation(self, id_: str | None) -> str:
        return next((one.citation for one in self.in_force if one.id == id_), "")

    @cached_property
    def _headings(self) -> dict[str, list[str]]:
        """Of the forms and columns whose cells each definition gives their meaning."""
        found: dict[str, list[str]] = defaultdict(list)
        for form in self.forms.values():
            columns = {column.id: f"{column.zh} {column.en}" for column in form.columns}
            for cell, rule in form.cells.items():
                found[rule.definition] += [str(form.title), columns[cell.column]]
        return found

    @cached_property
    def _fed_by(self) -> dict[str, set[str]]:
        """The definitions whose cells measure or test each source column."""
        found = defaultdict(set)
        for name, skill in self.computes.items():
            models, rules = models_of(skill), self.forms[name].cells.values()
            starts = {(rule.definition, ref): rule for rule in rules for ref in starts_of(rule, models)}
            for (definition, ref), rule in starts.items():
                for column in origins(models, rule, ref.column):
                    found[column].add(definition)
        return found


def _above(form: Form, row: Row) -> Iterator[str]:
    return (f"{other.zh} {other.en}" for other in form.rows if other.id and (row.id or "").startswith(f"{other.id}."))


def _about(table: Table, column: str) -> dict[str, str]:
    spec = table.columns[column]
    return {
        "type": spec.type + ", optional" * spec.optional,
        "data_class": spec.data_class,
        "references": spec.references or "",
    }


def _confirmed(definition: Definition) -> str:
    own = definition.confirmed
    return "no" if own is None else own if isinstance(own, str) else f"{own.by}, {own.on}"
