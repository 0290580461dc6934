"""What the owners of the data should fix upstream: all that had to be corrected here."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from bythebook.core import Period
from bythebook.filing.run import Run
from bythebook.harness.proposals import Proposals, ProposalState
from bythebook.intake.overlay import Corrections, Fate
from bythebook.rulebook.project import Project
from bythebook.rulebook.sources import load_sources, owners_in

HEADER = (
    *("owner", "period", "table", "key", "action", "column", "old", "new", "reason", "evidence", "proposal"),
    *("periods_of_row", "periods_of_column"),
)


def fixes(project: Project, entity: str, period: Period | None) -> list[dict[str, str]]:
    """The corrections of that period or the latest, by owner and repeat offenders first, but none since fixed."""
    owners = owners_in(load_sources(project.root))
    lines = list(_corrected(project, entity))
    end = period.end if period else max((when.end for when, _, _ in lines), default=date.min)
    times: dict[tuple[str, ...], set[date]] = defaultdict(set)
    for when, line, _ in lines:
        if when.end <= end:
            for place in _places(line):
                times[place].add(when.end)
    listed = []
    for when, line, fate in lines:
        if when.end == end and fate is not Fate.FIXED:
            of_row, of_column = (len(times[place]) for place in _places(line))
            owner = owners.get(line["table"], "")
            counts = {"periods_of_row": str(of_row), "periods_of_column": str(of_column)}
            listed.append(((owner, -of_row, -of_column), {"owner": owner, "period": str(when), **line, **counts}))
    return [line for _, line in sorted(listed, key=lambda pair: pair[0])]


def _places(line: dict[str, str]) -> tuple[tuple[str, ...], ...]:
    column = line["table"], line["action"], line["column"]
    return (*column, line["key"]), column


def _corrected(project: Project, entity: str) -> Iterator[tuple[Period, dict[str, str], Fate | None]]:
    """Each approved correction, with its period and its fate in the latest run that reached it."""
    runs = [run for run in Run.all(project) if run.request.entity == entity]
    tables = (item for run in runs for item in run.snapshot.own.items())
    fates = {(id_, name): of_lines for name, table in tables for id_, of_lines in table.fates.items()}
    for proposal, standing in Proposals(project.store, entity).all.items():
        proposed = proposal.proposed
        if standing is ProposalState.APPROVED and proposed.kind == Corrections.kind:
            change = proposal.change(Corrections)
            by_table = {name: iter(fates.get((proposal.id, name), ())) for name in change.subjects}
            for one in change.corrections:
                line = one.line() | {"reason": one.reason or proposed.grounds.reason, "proposal": proposal.id}
                yield proposed.periods[0], line, next(by_table[one.table], None)
