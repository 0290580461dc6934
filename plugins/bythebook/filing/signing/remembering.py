"""Keeps what a server has found against a run, for as long as nothing that it was found from has changed."""

import time
from collections.abc import Callable, Hashable
from pathlib import Path

import sqlalchemy as sa

from bythebook.filing.run import Run
from bythebook.harness.approval import Obstacle
from bythebook.harness.journal import heads_digest
from bythebook.harness.logbook import Logbook
from bythebook.store import schema
from bythebook.store.files import SETTLED_SECONDS

_RULES = ("rulebook", "expectations", "dbt_project")

_known: dict[tuple[Path, str], tuple[Hashable, Obstacle | None]] = {}


def remembered(run: Run, find: Callable[[], Obstacle | None]) -> Obstacle | None:
    """`find` may read the settings, the rules' files, the run's steps, and the journals of `_bearing_on`."""
    project, key = run.project, (run.project.root, run.opening.uuid)
    settings, records = (
        project.settings.model_dump_json(exclude={"access"}),
        heads_digest(project.store, _bearing_on(run)),
    )
    stamp = hash(settings), records, _files_stamp(run), run.plan.entity.today
    if (known := _known.get(key)) is None or known[0] != stamp:
        known = _known[key] = stamp, find()
    return known[1]


def _bearing_on(run: Run) -> sa.ColumnElement[bool]:
    """The period's other runs, the released ones, the confirmations, and all proposals and imports."""
    journals, editions, entity = schema.runs.c, schema.editions.c, run.plan.entity
    return sa.or_(
        sa.and_(journals.subject == run.opening.subject, journals.number != run.journal.number),
        journals.number.in_(sa.select(editions.run).where(editions.entity.in_([entity.id, entity.head_office]))),
        journals.subject.startswith(f"{Logbook.CONFIRMATIONS}/"),
        sa.and_(journals.kind != run.kind.name, journals.number > 0),
    )


def _files_stamp(run: Run) -> Hashable:
    """A file that has only just changed could change again and keep its times, so then no stamp equals another."""
    root = run.project.root
    paths = [path for folder in _RULES for path in (root / folder).rglob("*")]
    paths += [root / name for name in run.project.settings.workbooks.values()]
    changed = {path: path.stat().st_ctime for path in paths if path.exists()}
    is_settled = time.time() - max(changed.values(), default=0) >= SETTLED_SECONDS
    return hash(frozenset(changed.items())) if is_settled else object()
