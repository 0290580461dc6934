"""Finds the earlier periods' tables that a plan's forms read: in the editions in force, or else in an import."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from bythebook.core import Finding, Period, Severity, Text, clauses, listed, tr
from bythebook.engine.engine import Engine, identifier, literal
from bythebook.filing.editions.edition import Edition, editions_of
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.steps.needed_columns import readers_of
from bythebook.harness.events import Released
from bythebook.harness.proposals import AppliedProposal, Proposal, ProposalState
from bythebook.harness.skills.skill import Skill
from bythebook.intake.opening_tables import OpeningTables
from bythebook.intake.snapshot import SnapshotTable
from bythebook.rulebook.earlier_tables import EarlierName, earlier_among
from bythebook.rulebook.tables import ByBranch, Table

MISSING = "opening-tables-missing"
IN_DOUBT = "opening-tables-in-doubt"


class EarlierSnapshots:
    def __init__(self, rules: Rules, contracts: Mapping[str, Table], computes: Sequence[Skill]) -> None:
        """`contracts` are today's, by the names under which the skills read the tables."""
        self._rules, self._contracts = rules, contracts
        self._computes = [skill for skill in computes if contracts.keys() & set(skill.manifest.allow.tables)]
        self._columns = readers_of(self._computes).keys()
        self._missing: dict[Period, dict[EarlierName, list[Text]]] = defaultdict(dict)
        self._doubts: dict[Period, list[Text]] = defaultdict(list)
        self.tables: dict[str, SnapshotTable] = {}
        self.imports: dict[str, AppliedProposal] = {}
        """The proposals that some of the tables come from."""
        for name in earlier_among(contracts):
            self._find(name, name.look_back.before(rules.period))

    @property
    def findings(self) -> list[Finding]:
        return [*map(self._missing_line, self._missing), *map(self._query, self._doubts)]

    def _find(self, name: EarlierName, period: Period) -> None:
        why_not: list[Text] = []
        standing = (standing_editions(editions, period, name.table) for editions in self._editions)
        if editions := next(filter(None, standing), None):
            why_not = self._take(name, editions[0].run.handed_on(name.table))
            if not why_not:
                self._doubts_of(name.table, period, editions)
                return
        for proposal, change in self._imported(period, ProposalState.APPROVED):
            if table := change.tables.get(name.table):
                assert table.earlier
                origin = table.earlier.model_copy(update={"source": proposal.id, "is_imported": True})
                if not (flaws := self._take(name, table.model_copy(update={"earlier": origin}))):
                    self.imports[proposal.id] = proposal.approved(change)
                    return
                # An import that a later one has replaced is never gone back to.
                why_not += flaws
                break
        self._missing[period][name] = why_not

    def _take(self, name: EarlierName, table: SnapshotTable) -> list[Text]:
        """Takes the table under today's contract, or else returns why it cannot serve."""
        assert table.earlier
        contract, origin = self._contracts[name.name], table.earlier
        needed = {*contract.key, *(column for dataset, column in self._columns if dataset == name.name)}
        entity, is_shared = self._rules.entity, contract.by_branch is ByBranch.SHARED
        if contract.branch and entity.branches and name.table not in entity.own_tables and not is_shared:
            needed.add(contract.branch)
        old = table.contract.columns
        lacks = [
            column for column, spec in contract.columns.items() if column not in old or old[column].type != spec.type
        ]
        if flaws := list(self._flaws(table, contract, needed, lacks)):
            return [tr("{table} {origin}: {flaw}", table=name.table, origin=origin.text, flaw=clauses(flaws))]
        adapted = {
            "contract": contract,
            "file": f"{origin.period}/{table.file}",
            "headers": {column: header for column, header in table.headers.items() if column not in lacks},
            "earlier": origin.model_copy(update={"lacks": tuple(lacks)}),
        }
        self.tables[name.name] = table.model_copy(update=adapted)
        return []

    def _flaws(
        self, table: SnapshotTable, contract: Table, needed: Collection[str], lacks: Sequence[str]
    ) -> Iterator[Text]:
        files = self._rules.project.store.files
        if not all(map(files.has, table.hashes)):
            yield tr("its files have been pruned")
        elif table.contract.key != contract.key:
            yield tr("it has another key")
        elif absent := [column for column in lacks if column in needed]:
            yield tr("it has no column {columns} of today's type", columns=listed(absent))
        elif self._rules.entity.branches and contract.branch in needed and contract.branch not in table.headers:
            yield tr("it does not say which branch each row is of")
        elif tests := dict(_unmet(table.contract, contract, needed)):
            source = table.source(files, list(table.contract.columns), self._rules.entity.branches)
            with files.scratch() as scratch:
                counts = ", ".join(f"count(*) filter (where {test})" for test in tests)
                [found] = Engine(scratch, self._rules.period, {"earlier": source}).rows(f"select {counts} from earlier")
            for flaw, count in zip(tests.values(), found, strict=True):
                if count:
                    yield tr("{flaw} in {count:,} rows", flaw=flaw, count=count)

    def _doubts_of(self, table: str, period: Period, editions: Sequence[Edition]) -> None:
        used, *others = editions
        hashes = used.run.snapshot.tables[table].hashes
        if differing := [one.form for one in others if one.run.snapshot.tables[table].hashes != hashes]:
            named = {"table": table, "run": used.run.id, "forms": listed(differing)}
            self._doubts[period].append(tr("{table} is that of {run}, but {forms} was released from another", **named))
        if returned := [one.form for one in editions if one.is_returned and table in _tables_of(one)]:
            named = {"table": table, "forms": listed(returned)}
            self._doubts[period].append(tr("the regulator has returned {forms}, which was made from {table}", **named))

    @cached_property
    def _editions(self) -> list[list[Edition]]:
        """The editions of the entity whose tables it reads, so that both start from the same rows; then its own."""
        entity = self._rules.entity
        return [editions_of(self._rules.project, id_) for id_ in dict.fromkeys((entity.delivered_with, entity.id))]

    def _imported(self, period: Period, state: ProposalState) -> list[tuple[Proposal, OpeningTables]]:
        """The latest comes first. In production, what a test project took in does not count."""
        every = (
            one for own in (*self._rules.head_office_proposals, self._rules.proposals) for one in own.of(period, state)
        )
        proposals = (one for one in every if one.proposed.kind == OpeningTables.kind)
        changes = [(proposal, proposal.change(OpeningTables)) for proposal in proposals]
        return [(one, change) for one, change in reversed(changes) if self._rules.project.is_test or not change.is_test]

    def _missing_line(self, period: Period) -> Finding:
        why = self._missing[period]
        names = {one.name for one in why}
        forms = ", ".join(s.manifest.subject for s in self._computes if names.intersection(s.manifest.allow.tables))
        entity = (
            f" --entity {self._rules.entity.delivered_with}" if len(self._rules.project.settings.entities) > 1 else ""
        )
        command = f"`bythebook history import FOLDER --tables --period {period}{entity}`"
        way_in = tr("Give the opening tables once, with {command}, and have somebody approve them.", command=command)
        if waiting := self._imported(period, ProposalState.PROPOSED):
            way_in = tr("{id} imports opening tables, and waits for `bythebook approve {id}`.", id=waiting[0][0].id)
        keys = f"forms: [{forms}], periods: [{self._rules.period}], reason: {{zh: …, en: …}}, confirmed: shipped"
        declaration = f"`{{{keys}}}`"
        reasons = [reason for own in why.values() for reason in own]
        if nowhere := [name.table for name, own in why.items() if not own]:
            reasons.append(tr("no edition and no approved import has {table}", table=listed(nowhere)))
        about = {"forms": forms, "period": period, "why": clauses(reasons)}
        return Finding(
            rule=MISSING,
            place=forms,
            message=tr("{forms} cannot be computed without the tables of {period}: {why}", **about),
            next_step=tr(
                "{way_in} To file without {forms} instead, add {declaration} under `absent` in bythebook.yaml.",
                way_in=way_in,
                forms=forms,
                declaration=declaration,
            ),
        )

    def _query(self, period: Period) -> Finding:
        doubts = clauses(self._doubts[period])
        return Finding(
            severity=Severity.QUERY,
            rule=IN_DOUBT,
            place=str(period),
            message=tr("the run reads tables of {period} that may not be final: {why}", period=period, why=doubts),
            next_step=tr("If they are wrong, resubmit {period} and run again. Otherwise explain.", period=period),
        )


def standing_editions(editions: Sequence[Edition], period: Period, table: str) -> list[Edition]:
    """The period's editions in force whose runs read that table. The last to be released comes first."""
    closing = (one for one in editions if one.period.end == period.end and not one.is_superseded)
    having = (one for one in closing if table in one.run.snapshot.own)
    return sorted(having, key=lambda one: one.run.journal.events(Released)[0].at, reverse=True)


def _tables_of(edition: Edition) -> Collection[str]:
    return edition.run.computes[edition.form].manifest.allow.tables


def _unmet(old: Table, new: Table, needed: Collection[str]) -> Iterator[tuple[str, Text]]:
    """What today's contract forbids in a needed column and the earlier checks let pass: a test of rows, in words."""
    for name, spec in new.columns.items():
        if name not in needed:
            continue
        if not spec.optional and not old.columns[name].is_required:
            yield f"{identifier(name)} is null", tr("{column} is blank", column=name)
        if retired := sorted(set(old.columns[name].codes) - set(spec.codes)):
            test = f"list_has_any(string_split({identifier(name)}, '|'), [{', '.join(map(literal, retired))}])"
            yield test, tr("{column} has a code that is no longer used ({codes})", column=name, codes=listed(retired))
