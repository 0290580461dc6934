"""Reads ahead what a server's pages are slow to read the first time: the forms, their SQL and the latest runs."""

from contextlib import suppress
from itertools import islice

from bythebook.app.actors import Actor
from bythebook.app.rulebook import search
from bythebook.core import Refused
from bythebook.filing.opening.planning import make_plan
from bythebook.filing.run import Run
from bythebook.filing.signing.obstacles import obstacles
from bythebook.filing.trace.chain import chains_of
from bythebook.harness.journal import one_reading

_LATEST = 2


@one_reading()
def read_ahead(actor: Actor) -> None:
    """It journals nothing, and keeps only parsed rules and records, which are the same for every reader."""
    project = actor.project
    whole = (run for run in reversed(Run.all(project)) if run.is_finished and not run.is_stopped)
    for run in islice(whole, _LATEST):
        list(obstacles(run, ask_warehouse=False))
        chains_of(run)
        # Even a released run is planned again, since the next will have much the same rules.
        with suppress(Refused):
            make_plan(project, run.request)
    search.catalogue(actor, search.this_month(actor, project.settings.entities[0].id))
