"""Where a plan's figures come from: its tables, how each arrives, and the rows that no table fills."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from bythebook.checks.controls import CONTROLS
from bythebook.checks.inputs import CHECK_INPUTS, table_of
from bythebook.checks.totals import totals_of
from bythebook.compute.adjusting import Adjustments, with_followers
from bythebook.compute.forms import COMPUTE
from bythebook.compute.staging import STAGE
from bythebook.core import Cell, Finding, Refused, tr
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.tables.deliveries import WAREHOUSE
from bythebook.harness.skills.skill import Skill
from bythebook.intake.naming import TableNames
from bythebook.rulebook.definitions import is_confirmed
from bythebook.rulebook.earlier_tables import earlier_among, own_name
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Names
from bythebook.rulebook.sources import (
    SOURCES,
    Registration,
    SourceDeclaration,
    declarations_in,
    load_sources,
    owners_in,
)
from bythebook.rulebook.tables import Table


@dataclass(frozen=True)
class Inputs:
    """The suite that checks each table of a plan, and the skill that stages it if there is one."""

    suites: Mapping[str, Skill]
    stages: Mapping[str, Skill]
    earlier: Mapping[str, Table]
    """The contract of each earlier period's table. The delivery need not hold those, and no suite checks them."""

    @classmethod
    def of(cls, rules: Rules, readers: Iterable[Skill]) -> "Inputs":
        """Every table that is read, whether by a model or by another table's suite."""
        return cls.for_tables(rules, [table for skill in readers for table in skill.manifest.allow.tables])

    @classmethod
    def for_tables(cls, rules: Rules, read: Collection[str]) -> "Inputs":
        suites: dict[str, Skill] = {}
        stages = rules.of(STAGE.kind)
        earlier = {
            one.name: one.contract(table_of(rules.required(CHECK_INPUTS.kind, one.table)))
            for one in earlier_among(read)
        }
        waiting = [table for table in read if table not in earlier]
        while waiting:
            if (table := waiting.pop()) not in suites:
                rules.require_none_waiting(STAGE.kind, table)
                suites[table] = rules.required(CHECK_INPUTS.kind, table)
                waiting += suites[table].manifest.allow.tables
                waiting += stages[table].manifest.allow.tables if table in stages else ()
        staged = {table: stages[table] for table in sorted(suites) if table in stages}
        return cls(dict(sorted(suites.items())), staged, earlier)

    @cached_property
    def contracts(self) -> dict[str, Table]:
        return {name: table_of(suite) for name, suite in self.suites.items()} | dict(self.earlier)

    @property
    def delivered(self) -> list[str]:
        return [table for table in self.suites if table not in self.stages]

    def registered(self, rules: Rules, place: str) -> dict[str, Registration]:
        """The registrations of these tables, as they apply to a delivery from that place."""
        sources = load_sources(rules.project.root)
        known = {s.manifest.subject for s in rules.registry.skills.values() if s.manifest.kind == CHECK_INPUTS.kind}
        require_known(sources, known)
        for skill in self.stages.values():
            for table in skill.manifest.allow.tables:
                named = {"skill": skill.ref, "table": table, "sources": SOURCES}
                if table in self.stages:
                    raise Refused(
                        "{skill} reads {table}, which is staged too. Have it read that table's sources.", **named
                    )
                if table not in owners_in(sources):
                    raise Refused("{skill} reads {table}. Register that source, with its owner, in {sources}.", **named)
        declared = declarations_in(sources)
        self._require_sound(declared, rules.project.settings.names)
        tables = [*self.suites, *declared.keys() & {CONTROLS.table}]
        own = {table: sources[table] for table in tables if table in sources}
        return {table: source.from_warehouse for table, source in own.items()} if place == WAREHOUSE else own

    def _require_sound(self, declared: Mapping[str, SourceDeclaration], names: Names) -> None:
        contracts = self.contracts | {CONTROLS.table: CONTROLS}
        for table, declaration in declared.items():
            if table in self.stages:
                raise Refused(
                    "{file} says how to read {table}, which is not delivered: {skill} makes it. Declare that for the "
                    "tables that it is made from.",
                    file=SOURCES,
                    table=table,
                    skill=self.stages[table].ref,
                )
            if table == CONTROLS.table and declaration.units:
                raise Refused("{file} gives a unit for the control totals, which are in the base unit.", file=SOURCES)
            if table in contracts:
                TableNames(contracts[table], names, declared=declaration)

    def require_branches(self, skill: Skill, entity: Entity) -> None:
        """Without this, a whole bank's ledger would be filed as that of a few branches."""
        if found := self.without_branches(skill, entity):
            reader, table = found
            raise Refused(
                "{entity} is a set of branches, but {reader} reads {table}, which names no branch. Deliver it for "
                "those branches alone and list it under `own_tables`, or leave the form out.",
                entity=entity.id,
                reader=reader.ref,
                table=table,
            )

    def without_branches(self, skill: Skill, entity: Entity) -> tuple[Skill, str] | None:
        """The first table that cannot be narrowed to the entity's branches, with the skill that reads it."""
        counted = [table for table in skill.manifest.allow.tables if table not in skill.manifest.lookups]
        for table in counted if entity.branches else ():
            if self.contracts[table].branch or own_name(table) in entity.own_tables:
                continue
            stage = self.stages.get(own_name(table))
            if stage is None or set(stage.manifest.allow.tables) <= set(stage.manifest.lookups):
                return skill, table
            if found := self.without_branches(stage, entity):
                return found
        return None


def require_known(sources: Collection[str], tables: Collection[str]) -> None:
    if unknown := ", ".join(sorted(set(sources) - {*tables, CONTROLS.table})):
        raise Refused("{file} registers {tables}, which is no table of the rulebook.", file=SOURCES, tables=unknown)


def unsourced(form: Form) -> tuple[Cell, ...]:
    return tuple(cell for cell, rule in form.cells.items() if rule.unsourced)


def undeclared(form: Form, rules: Rules) -> Iterator[Finding]:
    """Finds the cells with no source that are neither declared nil nor entered by hand."""
    declarations = [declaration for declaration in rules.entity.nil if declaration.form == form.form]
    cells = unsourced(form)
    for declaration in declarations:
        covered = list(filter(declaration.covers, cells))
        if wrong := sorted(set(declaration.rows) - {cell.row for cell in covered}):
            about = {"id": form.form, "row": wrong[0]}
            raise Refused("{id} row {row} is declared nil, but it is not a row without a source.", **about)
        if wrong := sorted(set(declaration.columns) - {cell.column for cell in covered}):
            about = {"id": form.form, "column": wrong[0]}
            raise Refused("{id} column {column} is declared nil, but it has no cell without a source.", **about)
    confirmed = [d for d in declarations if is_confirmed(d.confirmed, accept_shipped=rules.project.is_test)]
    if missing := [cell for cell in cells if not any(declaration.covers(cell) for declaration in confirmed)]:
        changes = rules.proposals.in_force(rules.period, Adjustments).values()
        totals = totals_of(rules.of(COMPUTE.kind)[form.form], rules.checks(form.form), rules.entity.scope)
        entered = with_followers((one.cell for change in changes for one in change.adjustments), totals)
        if missing := [cell for cell in missing if cell not in entered]:
            yield _no_source(form.form, missing)


def _no_source(form: str, cells: list[Cell]) -> Finding:
    rows = ", ".join(dict.fromkeys(cell.row for cell in cells))
    return Finding(
        rule="no-source",
        place=form,
        message=tr("rows {rows} have no source, and no confirmed declaration that they are nil", rows=rows),
        next_step=tr(
            "Enter each cell with `bythebook adjust --to`; or, if there is nothing to report, declare that under "
            "`nil` in bythebook.yaml, with the reason, and confirm it in the workbench or with `bythebook confirm`."
        ),
        cells=tuple(map(str, cells)),
    )
