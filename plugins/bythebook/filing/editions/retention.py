"""Clears away the bulk that nothing rests on. Journals, records, reports and editions are small, and stay."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from bythebook.filing.dual.comparison import Comparison
from bythebook.filing.editions.history import IMPORT, Import
from bythebook.filing.editions.manifest import retained_until
from bythebook.filing.priors import Priors
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.events import FilesPruned, Marked, Released
from bythebook.harness.journal import Journal
from bythebook.harness.proposals import Proposals
from bythebook.intake.opening_tables import OpeningTables
from bythebook.rulebook.project import Project


@dataclass(frozen=True)
class Pruned:
    runs: list[str]
    files: int
    bytes: int


def prune(project: Project, now: datetime, days: int, actor: str | None, *, expired: bool) -> Pruned:
    """The tables of unreleased runs idle for `days`; with `expired`, of editions past retention. No actor, no act."""
    store, idle = project.store, now - timedelta(days=days)
    # The record comes first, so that a deletion which is cut short leaves no file missing without a reason.
    with store.transaction():
        tables = _spare_tables(project, now, idle, expired=expired)
        gone = store.files.untouched_since(idle, set[str]().union(*tables.values()))
        pruned = {run: sorted(names & gone.keys()) for run, names in tables.items() if names & gone.keys()}
        outcome = Pruned([run.id for run in pruned], len(gone), sum(gone.values()))
        if not actor:
            return outcome
        for run, names in pruned.items():
            run.journal.append(actor, FilesPruned(files={name: name for name in names}))
    # The lock keeps a run from being released between the choice and the deletion, so the choice is made again.
    with store.transaction():
        still_spare = set[str]().union(*_spare_tables(project, now, idle, expired=expired).values())
        for name in gone.keys() & store.files.untouched_since(idle, still_spare & gone.keys()).keys():
            store.files.delete(name)
    return outcome


def _spare_tables(project: Project, now: datetime, idle: datetime, *, expired: bool) -> dict[Run, set[str]]:
    """For each run that is spent, those of its files that nothing else rests on."""
    runs, years = Run.all(project), project.settings.retention_years
    compared = {
        one.request.run
        for one in Comparison.all(project, None)
        if not expired or now.date() <= retained_until(one.journal.opening.at, years)
    }
    spent = [run for run in runs if run.id not in compared and _is_spent(run, now, idle, expired=expired)]
    # A run that is taking its tables in has no record of them yet, and may have found the same files stored.
    reading = {run.request.period for run in runs if run not in spent and _is_taking_in(run)}
    spent = [run for run in spent if run.request.period not in reading]
    kept = {name for run in runs for name in _needed(run, is_spent=run in spent)} | set(_evidence(project))
    kept.update(_opening_tables(project, now, expired=expired))
    return {run: set(run.source_files) - kept for run in spent}


def _is_taking_in(run: Run) -> bool:
    return Step.SNAPSHOT not in run.steps and not run.is_stopped


def _is_spent(run: Run, now: datetime, idle: datetime, *, expired: bool) -> bool:
    if (event := run.journal.first(Released)) and (manifest := run.manifest):
        # Shortening the setting does not shorten what was promised at release.
        promised = manifest.retain_until
        return expired and now.date() > max(promised, retained_until(event.at, run.project.settings.retention_years))
    return max(entry.at for entry in run.journal.entries() if entry.act != FilesPruned.act) <= idle


def _needed(run: Run, *, is_spent: bool) -> Iterator[str]:
    """A released table that is a definition may be any later run's baseline, so it stays for good."""
    is_released = run.journal.has(Released)
    for table in run.snapshot.tables.values():
        if not is_spent or (is_released and table.contract.defines):
            yield from table.hashes
    if not is_spent and (priors := run.maybe(Step.PRIORS, Priors)):
        yield from priors.table_hashes


def _opening_tables(project: Project, now: datetime, *, expired: bool) -> Iterator[str]:
    """A run that was never released may be the only one that has read them so far."""
    for proposal in Proposals(project.store, None).all:
        is_past = expired and now.date() > retained_until(proposal.opening.at, project.settings.retention_years)
        if proposal.proposed.kind == OpeningTables.kind and not is_past:
            yield from proposal.change(OpeningTables).hashes


def _evidence(project: Project) -> Iterator[str]:
    """The same bytes may have come in as a table, and as something that stays."""
    store = project.store
    for proposal in Proposals(store, None).all:
        yield from proposal.proposed.grounds.evidence.values()
    for journal in Journal.all(store, IMPORT):
        yield from (one.delivered for one in journal.request(Import).returns)
    for run in Run.all(project):
        yield from (name for event in run.journal.events(Marked) for name in event.receipts.values())
